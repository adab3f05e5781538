//! bevy_animation: an entity for each joint, and an `AnimationPlayer` for each character on one shared graph.

use std::{fmt::Debug, time::Duration};

use bevy_animation::{
    AnimatedBy, AnimationTargetId, advance_animations, animate_targets, animated_field,
    gltf_curves::SteppedKeyframeCurve, prelude::*,
};
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, Assets};
use bevy_curve::{ConstantCurve, Interval, UnevenSampleAutoCurve};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::Time;
use bevy_transform::{prelude::*, systems::propagate_parent_transforms};

use crate::{
    job::{CHARACTERS, Contender, Job, WEIGHTS, cpu_time_of},
    rig::{Channel, Clip, Interpolation, Joint, Property, Rig, seconds},
};

pub struct Bevy {
    app: App,
    /// Only the systems that the job needs, in place of the app's whole frame.
    schedule: Schedule,
    /// Each character's joint entities.
    characters: Vec<Vec<Entity>>,
}

impl Bevy {
    pub fn new(rig: &Rig, job: &Job) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), AnimationPlugin)).init_resource::<Time>();

        let world = app.world_mut();
        let clips = job.pairs[0].map(|clip| build_clip(rig, &rig.clips[clip]));
        let clips = clips.map(|clip| world.resource_mut::<Assets<AnimationClip>>().add(clip));
        let (graph, clip_nodes) = AnimationGraph::from_clips(clips);
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));

        // A private system prepares the graph, one update after the asset is announced.
        app.update();
        app.update();

        let world = app.world_mut();
        let characters = (0..CHARACTERS)
            .map(|character| {
                let root = world.spawn((build_player(job, &clip_nodes, character), graph.clone())).id();
                spawn_joints(world, rig, root)
            })
            .collect();

        // Bevy's `multi_threaded` feature is off, so these run on the calling thread.
        let mut schedule = Schedule::default();
        schedule.add_systems((advance_animations, animate_targets, propagate_parent_transforms).chain());
        Self { app, schedule, characters }
    }
}

impl Contender for Bevy {
    fn name(&self) -> &str {
        "bevy_animation 0.20"
    }

    fn play(&mut self, steps: &[i64]) -> Duration {
        let world = self.app.world_mut();
        cpu_time_of(steps, |step| {
            world.resource_mut::<Time>().advance_by(Duration::from_secs_f64(seconds(step)));
            self.schedule.run(world);
        })
    }

    fn joint_positions(&mut self, character: usize) -> Vec<[f32; 3]> {
        let transform = |joint: &Entity| self.app.world().get::<GlobalTransform>(*joint);
        let transforms = self.characters[character].iter().filter_map(transform);
        transforms.map(|transform| transform.translation().to_array()).collect()
    }
}

fn build_player(job: &Job, clip_nodes: &[AnimationNodeIndex], character: usize) -> AnimationPlayer {
    let mut player = AnimationPlayer::default();
    for ((clip, &node), weight) in job.pairs[0].into_iter().zip(clip_nodes).zip(WEIGHTS) {
        player.play(node).repeat().set_weight(weight).set_seek_time(job.time_in(clip, character, 0) as f32);
    }
    player
}

/// The player's entity doubles as the root joint, which saves a transform.
fn spawn_joints(world: &mut World, rig: &Rig, root: Entity) -> Vec<Entity> {
    let mut entities = Vec::new();
    for (index, joint) in rig.joints.iter().enumerate() {
        let mut entity = match joint.parent {
            Some(parent) => world.spawn(ChildOf(entities[parent])),
            None => world.entity_mut(root),
        };
        entity.insert(Transform {
            translation: Vec3::from_array(joint.translation),
            rotation: Quat::from_array(joint.rotation),
            scale: Vec3::from_array(joint.scale),
        });
        if rig.clips.iter().flat_map(|clip| &clip.channels).any(|channel| channel.joint == index) {
            entity.insert((target_id(joint), AnimatedBy(root)));
        }
        entities.push(entity.id());
    }
    entities
}

fn target_id(joint: &Joint) -> AnimationTargetId {
    AnimationTargetId::from_iter([&joint.name])
}

fn build_clip(rig: &Rig, clip: &Clip) -> AnimationClip {
    let mut built = AnimationClip::default();
    for channel in &clip.channels {
        let curve = match channel.property {
            Property::Translation => build_curve(channel, animated_field!(Transform::translation), Vec3::from_slice),
            Property::Rotation => build_curve(channel, animated_field!(Transform::rotation), Quat::from_slice),
            Property::Scale => build_curve(channel, animated_field!(Transform::scale), Vec3::from_slice),
        };
        built.add_variable_curve_to_target(target_id(&rig.joints[channel.joint]), curve);
    }
    built.set_duration(clip.duration);
    built
}

/// Picks the curve types that bevy_gltf does.
fn build_curve<P, T>(channel: &Channel, property: P, to_value: fn(&[f32]) -> T) -> VariableCurve
where
    P: AnimatableProperty<Property = T> + Clone,
    T: Animatable + Clone + Debug,
    ConstantCurve<T>: AnimationCompatibleCurve<T>,
    SteppedKeyframeCurve<T>: AnimationCompatibleCurve<T>,
    UnevenSampleAutoCurve<T>: AnimationCompatibleCurve<T>,
{
    let keys = channel.keys().map(|(time, value)| (time, to_value(value)));
    match channel.interpolation {
        _ if channel.times.len() == 1 => {
            let curve = ConstantCurve::new(Interval::EVERYWHERE, to_value(&channel.values));
            VariableCurve::new(AnimatableCurve::new(property, curve))
        }
        Interpolation::Step => {
            let curve = SteppedKeyframeCurve::new(keys).expect("there are two keys or more");
            VariableCurve::new(AnimatableCurve::new(property, curve))
        }
        Interpolation::Linear => {
            let curve = UnevenSampleAutoCurve::new(keys).expect("there are two keys or more");
            VariableCurve::new(AnimatableCurve::new(property, curve))
        }
        Interpolation::Cubic => unreachable!("it plays only the plain job"),
    }
}
