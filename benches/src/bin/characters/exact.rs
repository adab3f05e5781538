//! The poses that the keys call for, in f64. Keys are read as glTF says, and clips are blended by normalised lerp.

use glam::{DMat4, DQuat, DVec3, DVec4};

use crate::{
    job::{Job, WEIGHTS},
    rig::{Channel, Interpolation, Property},
};

#[derive(Clone, Copy)]
struct Local {
    translation: DVec4,
    rotation: DVec4,
    scale: DVec4,
}

pub fn joint_positions(job: &Job, character: usize, elapsed: i64) -> Vec<DVec3> {
    let now = |clip| pose(job, clip, job.time_in(clip, character, elapsed));
    let [mut locals, second] = job.pair_of(character).map(now);
    locals.iter_mut().zip(second).for_each(|(local, second)| *local = local.towards(second, WEIGHTS[1].into()));
    for layer in &job.layers {
        let (over, first) = (now(layer.clip), pose(job, layer.clip, 0.0));
        for (joint, local) in locals.iter_mut().enumerate().filter(|(joint, _)| job.covers(layer, *joint)) {
            *local = match layer.adds {
                true => local.plus_change(first[joint], over[joint], layer.weight.into()),
                false => local.towards(over[joint], layer.weight.into()),
            };
        }
    }
    let mut matrices = Vec::<DMat4>::new();
    for (joint, Local { translation, rotation, scale }) in job.rig.joints.iter().zip(locals) {
        let rotation = DQuat::from_vec4(rotation);
        let local = DMat4::from_scale_rotation_translation(scale.truncate(), rotation, translation.truncate());
        matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
    }
    matrices.iter().map(|matrix| matrix.w_axis.truncate()).collect()
}

fn pose(job: &Job, clip: usize, time: f64) -> Vec<Local> {
    let rest = job.rig.joints.iter().map(|joint| Local {
        translation: vector(&joint.translation),
        rotation: vector(&joint.rotation).normalize(),
        scale: vector(&joint.scale),
    });
    let mut locals: Vec<_> = rest.collect();
    for channel in &job.rig.clips[clip].channels {
        let local = &mut locals[channel.joint];
        *match channel.property {
            Property::Translation => &mut local.translation,
            Property::Rotation => &mut local.rotation,
            Property::Scale => &mut local.scale,
        } = sample(channel, time);
    }
    locals
}

pub fn sample(channel: &Channel, time: f64) -> DVec4 {
    let (width, is_rotation) = (channel.property.width(), channel.property == Property::Rotation);
    let value = |index: usize| vector(&channel.values[index * width..][..width]);
    let key = |key: usize| value(if channel.interpolation == Interpolation::Cubic { key * 3 + 1 } else { key });
    let unit = |value: DVec4| if is_rotation { value.normalize() } else { value };
    let next = channel.times.partition_point(|key| f64::from(*key) <= time);
    if next == 0 || next == channel.times.len() {
        return unit(key(next.saturating_sub(1)));
    }
    let [start, end] = [next - 1, next].map(|key| f64::from(channel.times[key]));
    let (from, to, t) = (key(next - 1), key(next), (time - start) / (end - start));
    unit(match channel.interpolation {
        Interpolation::Step => from,
        Interpolation::Linear if is_rotation => {
            DQuat::from_vec4(unit(from)).slerp(DQuat::from_vec4(unit(to)), t).into()
        }
        Interpolation::Linear => from.lerp(to, t),
        Interpolation::Cubic => {
            let (leaving, arriving) = (value(next * 3 - 1), value(next * 3));
            from.lerp(to, t * t * (3.0 - 2.0 * t))
                + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t) * (end - start)
        }
    })
}

/// The same rotation, on the other's side of the sphere.
pub fn beside(rotation: DVec4, other: DVec4) -> DVec4 {
    if rotation.dot(other) < 0.0 { -rotation } else { rotation }
}

fn vector(numbers: &[f32]) -> DVec4 {
    DVec4::from_array(std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0).into()))
}

fn nlerp(from: DVec4, to: DVec4, t: f64) -> DVec4 {
    from.lerp(beside(to, from), t).normalize()
}

impl Local {
    fn towards(self, other: Self, t: f64) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, t),
            rotation: nlerp(self.rotation, other.rotation, t),
            scale: self.scale.lerp(other.scale, t),
        }
    }

    fn plus_change(self, from: Self, to: Self, share: f64) -> Self {
        let turn = DQuat::from_vec4(from.rotation).inverse() * DQuat::from_vec4(to.rotation);
        Self {
            translation: self.translation + (to.translation - from.translation) * share,
            rotation: (DQuat::from_vec4(self.rotation) * DQuat::from_vec4(nlerp(DVec4::W, turn.into(), share))).into(),
            scale: self.scale + (to.scale - from.scale) * share,
        }
    }
}
