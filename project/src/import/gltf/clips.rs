use super::data::{Data, lookup, valid};
use super::{Result, Skeleton, Warning};
use crate::import::allowance::at_most;
use crate::ops::unused_name;
use glam::Vec4;
use gltf::json::animation::{self, Property};
use gltf::json::{Animation, validation::Checked};
use myrio_runtime::asset::{Clip, Interpolation};
use myrio_runtime::pose::{Curve, JointClip, Target};
use myrio_runtime::{Flicks, Name, limits};
use rustc_hash::FxHashSet;

/// Tools that count frames from 1 put one frame before the first key, which nobody sees as a pause.
const UNNOTICED_PAUSE: Flicks = Flicks(Flicks::SECOND.0 / 20);
const LATEST_SECONDS: f32 = 1e6;

/// A clip without a name goes by its index.
pub(super) fn read_all(data: &mut Data, skeleton: &Skeleton, warnings: &mut Vec<Warning>) -> Result<Vec<(Name, Clip)>> {
    let (root, mut taken) = (data.root, FxHashSet::<Name>::default());
    at_most(limits::STATES as u64, root.animations.len(), "clips")?;
    let named = root.animations.iter().enumerate().map(|(index, animation)| {
        // A clip's name is part of a path.
        let name =
            animation.name.as_deref().map(|name| name.trim().replace(['/', '\\'], "_")).filter(|name| !name.is_empty());
        let name = unused_name(&name.unwrap_or_else(|| index.to_string()), " ", |name| taken.contains(name));
        taken.insert(name.clone());
        let (clip, first_key) =
            read(data, skeleton, animation).map_err(|error| error.within(format_args!("clip \"{name}\"")))?;
        if first_key > UNNOTICED_PAUSE && first_key < clip.length {
            let pause = format!("clip \"{name}\" stands still until its first key, at {:.3} s", first_key.seconds());
            warnings.push(("opening-pause", format!("{pause}; trim it if that is not meant")));
        }
        Ok((name, clip))
    });
    named.collect()
}

/// Also returns the time of its first key.
fn read(data: &mut Data, skeleton: &Skeleton, animation: &Animation) -> Result<(Clip, Flicks)> {
    let (mut curves, mut length) = (Vec::new(), Flicks::ZERO);
    for channel in &animation.channels {
        let Checked::Valid(property) = channel.target.path else { continue };
        let sampler = lookup(&animation.samplers, channel.sampler, "sampler")?;
        let interpolation = match valid(sampler.interpolation, "interpolation")? {
            animation::Interpolation::Step => Interpolation::Step,
            animation::Interpolation::Linear => Interpolation::Linear,
            animation::Interpolation::CubicSpline => Interpolation::Cubic,
        };
        let times = data.read(sampler.input)?;
        if let Some(far) = times.iter().find(|time| time.x.abs() > LATEST_SECONDS) {
            return Err(format!("it has a key at {:e} s, and the latest may be at {LATEST_SECONDS} s", far.x).into());
        }
        let times: Vec<_> = times.iter().map(|time| Flicks::from_art_seconds(time.x)).collect();
        length = times.iter().copied().fold(length, Flicks::max);
        let (values, node) = (data.read(sampler.output)?, channel.target.node.value());
        let mut add = |target, values| curves.push(Curve { target, interpolation, times: times.clone(), values });
        match property {
            Property::Translation => add(Target::Translation(skeleton.joint(node)), values),
            Property::Rotation => add(Target::Rotation(skeleton.joint(node)), values),
            Property::Scale => add(Target::Scale(skeleton.joint(node)), values),
            Property::MorphTargetWeights => {
                let morphs = skeleton.morphs[node].clone();
                data.spend(times.len().saturating_mul(morphs.len()))?;
                for (offset, morph) in morphs.clone().enumerate() {
                    add(
                        Target::Morph(morph),
                        values.iter().skip(offset).step_by(morphs.len()).map(|weight| Vec4::X * weight.x).collect(),
                    );
                }
            }
        }
    }
    // Compiled, it has a value for every joint, and every channel that moves has a key wherever any has.
    data.spend(skeleton.rig.joint_count() + skeleton.rig.morph_count() / 8)?;
    let most_keys = curves.iter().map(|curve| curve.times.len()).max().unwrap_or(0);
    data.spend_unpacked(most_keys as u64 * curves.len() as u64 * size_of::<Vec4>() as u64)?;
    let first_key = curves.iter().filter_map(|curve| curve.times.first()).copied().fold(length, Flicks::min);
    Ok((Clip { length, joints: Some(JointClip::bake(&skeleton.rig, &curves)?), ..Clip::default() }, first_key))
}
