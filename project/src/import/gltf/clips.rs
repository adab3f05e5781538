use super::data::{Data, lookup, valid};
use super::{Result, Skeleton, Unusable};
use crate::ops::unused_name;
use glam::Vec4;
use gltf::json::animation::{self, Property};
use gltf::json::{Animation, validation::Checked};
use myrio_runtime::asset::{Clip, Interpolation};
use myrio_runtime::pose::{Curve, JointClip, Target};
use myrio_runtime::{Flicks, Name};
use rustc_hash::FxHashSet;

/// A clip without a name goes by its index.
pub(super) fn read_all(data: &mut Data, skeleton: &Skeleton) -> Result<Vec<(Name, Clip)>> {
    let (root, mut taken) = (data.root, FxHashSet::<Name>::default());
    let named = root.animations.iter().enumerate().map(|(index, animation)| {
        // A clip's name is part of a path.
        let name =
            animation.name.as_deref().map(|name| name.trim().replace(['/', '\\'], "_")).filter(|name| !name.is_empty());
        let name = unused_name(&name.unwrap_or_else(|| index.to_string()), " ", |name| taken.contains(name));
        taken.insert(name.clone());
        let clip = read(data, skeleton, animation);
        Ok((
            name.clone(),
            clip.map_err(|error| Unusable { cause: format!("clip \"{name}\": {}", error.cause), ..error })?,
        ))
    });
    named.collect()
}

fn read(data: &mut Data, skeleton: &Skeleton, animation: &Animation) -> Result<Clip> {
    let (mut curves, mut length) = (Vec::new(), Flicks::ZERO);
    for channel in &animation.channels {
        let Checked::Valid(property) = channel.target.path else { continue };
        let sampler = lookup(&animation.samplers, channel.sampler, "sampler")?;
        let interpolation = match valid(sampler.interpolation, "interpolation")? {
            animation::Interpolation::Step => Interpolation::Step,
            animation::Interpolation::Linear => Interpolation::Linear,
            animation::Interpolation::CubicSpline => Interpolation::Cubic,
        };
        let times: Vec<_> = data.read(sampler.input)?.iter().map(|time| Flicks::from_art_seconds(time.x)).collect();
        length = times.iter().copied().fold(length, Flicks::max);
        let (values, node) = (data.read(sampler.output)?, channel.target.node.value());
        let mut add = |target, values| curves.push(Curve { target, interpolation, times: times.clone(), values });
        match property {
            Property::Translation => add(Target::Translation(skeleton.joint(node)), values),
            Property::Rotation => add(Target::Rotation(skeleton.joint(node)), values),
            Property::Scale => add(Target::Scale(skeleton.joint(node)), values),
            Property::MorphTargetWeights => {
                let morphs = skeleton.morphs[node].clone();
                for (offset, morph) in morphs.clone().enumerate() {
                    add(
                        Target::Morph(morph),
                        values.iter().skip(offset).step_by(morphs.len()).map(|weight| Vec4::X * weight.x).collect(),
                    );
                }
            }
        }
    }
    Ok(Clip { length, joints: Some(JointClip::bake(&skeleton.rig, &curves)?), ..Clip::default() })
}
