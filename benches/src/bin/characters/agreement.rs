//! Checks that the contenders compute the same poses, so that none is timed doing less work.

use crate::{
    job::{CHARACTERS, Contender},
    rig::Rig,
};

/// Long enough for every clip to loop.
const FRAMES: usize = 90;
const CHECKED_CHARACTERS: [usize; 6] = [1, 37, 250, 501, 777, CHARACTERS - 1];
/// A fraction of the rig's size. Runtimes differ a little in how they interpolate rotations.
const TOLERANCE: f32 = 0.01;

pub fn assert_same_poses(rig: &Rig, contenders: &mut [Box<dyn Contender>]) {
    let (reference, others) = contenders.split_first_mut().expect("there is a contender");
    for frame in 1..=FRAMES {
        reference.frame();
        for other in others.iter_mut() {
            other.frame();
            for character in CHECKED_CHARACTERS {
                assert_same_pose(rig, reference.as_ref(), other.as_ref(), character, frame);
            }
        }
    }
}

fn assert_same_pose(rig: &Rig, reference: &dyn Contender, other: &dyn Contender, character: usize, frame: usize) {
    let pose: Vec<_> = (0..rig.joints.len()).map(|joint| reference.joint_position(character, joint)).collect();
    let tolerance = TOLERANCE * size(&pose);
    for (joint, &expected) in pose.iter().enumerate() {
        let found = other.joint_position(character, joint);
        assert!(
            distance(expected, found) < tolerance,
            "{}, frame {frame}, character {character}, joint {}: {} gives {expected:?} but {} gives {found:?}",
            rig.path.display(),
            rig.joints[joint].name,
            reference.name(),
            other.name(),
        );
    }
}

/// The greatest distance between two joints.
fn size(pose: &[[f32; 3]]) -> f32 {
    pose.iter().flat_map(|&a| pose.iter().map(move |&b| distance(a, b))).fold(0.0, f32::max)
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}
