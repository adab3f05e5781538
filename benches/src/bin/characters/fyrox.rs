//! fyrox-animation: a `Machine` for each character, posing plain arrays in place of Fyrox's scene graph.

use std::time::Duration;

use fyrox_animation::{
    Animation, AnimationContainer,
    container::{TrackDataContainer, TrackValueKind},
    core::{
        algebra::{Matrix4, Quaternion, UnitQuaternion, Vector3},
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::ErasedHandle,
    },
    machine::{BlendPose, Machine, PoseNode, State},
    track::{Track, TrackBinding},
    value::{BoundValue, TrackValue, ValueBinding},
};

use crate::{
    job::{CHARACTERS, Contender, FRAME, Job, WEIGHTS, cpu_time_of},
    rig::{Channel, Clip, Interpolation, Joint, Property, Rig, seconds},
};

/// Its index is the joint's.
type JointHandle = ErasedHandle;

pub struct Fyrox {
    parents: Vec<Option<usize>>,
    characters: Vec<Character>,
}

impl Fyrox {
    pub fn new(rig: &Rig, job: &Job) -> Self {
        let animations = job.pairs[0].map(|clip| build_animation(&rig.clips[clip]));
        // Fyrox samples before it advances, so it starts a frame ahead.
        let times = |character| job.pairs[0].map(|clip| job.time_in(clip, character, FRAME) as f32);
        Self {
            parents: rig.joints.iter().map(|joint| joint.parent).collect(),
            characters: (0..CHARACTERS).map(|index| Character::new(rig, &animations, times(index))).collect(),
        }
    }
}

impl Contender for Fyrox {
    fn name(&self) -> &str {
        "fyrox-animation 1.0"
    }

    fn play(&mut self, steps: &[i64]) -> Duration {
        cpu_time_of(steps, |step| {
            for character in &mut self.characters {
                character.animate(seconds(step) as f32);
                character.update_matrices(&self.parents);
            }
        })
    }

    fn joint_positions(&mut self, character: usize) -> Vec<[f32; 3]> {
        self.characters[character].matrices.iter().map(|matrix| matrix.column(3).xyz().into()).collect()
    }
}

struct Character {
    animations: AnimationContainer<JointHandle>,
    machine: Machine<JointHandle>,
    transforms: Vec<Transform>,
    matrices: Vec<Matrix4<f32>>,
}

impl Character {
    fn new(rig: &Rig, shared_animations: &[Animation<JointHandle>; 2], times: [f32; 2]) -> Self {
        let mut animations = AnimationContainer::new();
        let mut machine = Machine::new();
        let layer = &mut machine.layers_mut()[0];

        // Clones share their tracks.
        let [first, second] = [0, 1].map(|side| {
            let mut animation = shared_animations[side].clone();
            animation.set_time_position(times[side]);
            layer.add_node(PoseNode::make_play_animation(animations.add(animation)))
        });
        // Fyrox takes the first pose whole, then moves towards the second by its weight.
        let blend = layer.add_node(PoseNode::make_blend_animations(vec![
            BlendPose::with_constant_weight(1.0, first),
            BlendPose::with_constant_weight(WEIGHTS[1] / (WEIGHTS[0] + WEIGHTS[1]), second),
        ]));
        let state = layer.add_state(State::new("Blend", blend));
        layer.set_entry_state(state);

        let transforms = rig.joints.iter().map(Transform::at_rest).collect();
        Self { animations, machine, transforms, matrices: vec![Matrix4::identity(); rig.joints.len()] }
    }

    fn animate(&mut self, seconds: f32) {
        for (joint, pose) in self.machine.evaluate_pose(&mut self.animations, seconds).poses() {
            let transform = &mut self.transforms[joint.index() as usize];
            for value in &pose.values.values {
                transform.apply(value);
            }
        }
    }

    fn update_matrices(&mut self, parents: &[Option<usize>]) {
        for (joint, (transform, parent)) in self.transforms.iter().zip(parents).enumerate() {
            let local = transform.matrix();
            self.matrices[joint] = parent.map_or(local, |parent| self.matrices[parent] * local);
        }
    }
}

struct Transform {
    translation: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    scale: Vector3<f32>,
}

impl Transform {
    fn at_rest(joint: &Joint) -> Self {
        let rotation = UnitQuaternion::from_quaternion(Quaternion::from(joint.rotation));
        Self { translation: joint.translation.into(), rotation, scale: joint.scale.into() }
    }

    fn apply(&mut self, bound: &BoundValue) {
        match (&bound.binding, &bound.value) {
            (ValueBinding::Position, &TrackValue::Vector3(translation)) => self.translation = translation,
            (ValueBinding::Rotation, &TrackValue::UnitQuaternion(rotation)) => self.rotation = rotation,
            (ValueBinding::Scale, &TrackValue::Vector3(scale)) => self.scale = scale,
            _ => unreachable!("`build_track` makes no other kind of track"),
        }
    }

    fn matrix(&self) -> Matrix4<f32> {
        let rotation = self.rotation.to_rotation_matrix().into_inner();
        let axis = |index: usize| (rotation.column(index) * self.scale[index]).push(0.0);
        Matrix4::from_columns(&[axis(0), axis(1), axis(2), self.translation.push(1.0)])
    }
}

fn build_animation(clip: &Clip) -> Animation<JointHandle> {
    let mut animation = Animation::default();
    for channel in &clip.channels {
        let joint = JointHandle::new(channel.joint as u32, 1);
        animation.add_track_with_binding(TrackBinding::new(joint), build_track(channel));
    }
    animation.set_time_slice(0.0..clip.duration);
    animation.set_loop(true);
    animation
}

/// One curve for each component, as Fyrox's glTF importer makes.
fn build_track(channel: &Channel) -> Track {
    let (value_kind, binding) = match channel.property {
        Property::Translation => (TrackValueKind::Vector3, ValueBinding::Position),
        Property::Rotation => (TrackValueKind::UnitQuaternion, ValueBinding::Rotation),
        Property::Scale => (TrackValueKind::Vector3, ValueBinding::Scale),
    };
    let key_kind = match channel.interpolation {
        Interpolation::Step => CurveKeyKind::Constant,
        Interpolation::Linear => CurveKeyKind::Linear,
        Interpolation::Cubic => unreachable!("it plays only the plain job"),
    };
    let mut values = channel.values.clone();
    if channel.property == Property::Rotation {
        align_quaternion_signs(&mut values);
    }
    let mut curves = TrackDataContainer::new(value_kind);
    for (component, curve) in curves.curves_mut().iter_mut().enumerate() {
        let components = values.iter().skip(component).step_by(channel.property.width());
        let keys =
            channel.times.iter().zip(components).map(|(&time, &value)| CurveKey::new(time, value, key_kind.clone()));
        *curve = Curve::from(keys.collect::<Vec<_>>());
    }
    Track::new(curves, binding)
}

/// Fyrox interpolates each component alone, so it would turn the long way between keys of opposite sign.
fn align_quaternion_signs(values: &mut [f32]) {
    let (keys, _) = values.as_chunks_mut::<4>();
    for index in 1..keys.len() {
        if Quaternion::from(keys[index - 1]).dot(&Quaternion::from(keys[index])) < 0.0 {
            keys[index] = keys[index].map(|component| -component);
        }
    }
}
