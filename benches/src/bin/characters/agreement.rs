//! Measures how far a contender's poses are from the exact ones, so that none is timed doing less work.

use glam::{DVec3, Vec3};

use crate::{
    Result, exact,
    job::{CHARACTERS, Contender, Job},
};

/// Long enough for a walk to loop.
const FRAMES: usize = 90;
/// It shares no factor with the number of pairs, so that these characters play different ones.
const CHECKED_EVERY: usize = 37;
/// A fraction of the rig's size. Runtimes differ in how they compress keys and interpolate rotations.
const TOLERANCE: f64 = 0.02;

/// In millimetres, over every joint. The contender must not have played yet.
pub fn worst_error(job: &Job, contender: &mut dyn Contender) -> Result<f64> {
    let (mut elapsed, mut worst) = (0, 0.0_f64);
    for (frame, step) in job.steps(FRAMES).into_iter().enumerate() {
        contender.play(&[step]);
        elapsed += step;
        for character in (0..CHARACTERS).step_by(CHECKED_EVERY) {
            let (expected, found) =
                (exact::joint_positions(job, character, elapsed), contender.joint_positions(character));
            let tolerance = TOLERANCE * size(&expected);
            for (index, joint) in job.rig.joints.iter().enumerate() {
                let (expected, found) = (expected[index], Vec3::from(found[index]).as_dvec3());
                if !found.is_finite() || expected.distance(found) > tolerance {
                    let place = format!("{}, frame {frame}, character {character}, {}", job.rig.file.name, joint.name);
                    return Err(format!("{place}: {} gives {found}, not {expected}", contender.name()).into());
                }
                worst = worst.max(expected.distance(found));
            }
        }
    }
    Ok(worst * f64::from(job.rig.file.metres_per_unit) * 1e3)
}

/// The diagonal of the box around the joints.
fn size(pose: &[DVec3]) -> f64 {
    let corner = |pick| pose.iter().copied().fold(pose[0], pick);
    corner(DVec3::min as fn(_, _) -> _).distance(corner(DVec3::max))
}
