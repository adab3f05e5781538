//! A hero with a small rig, and ways to see its pose.

use crate::support::*;
use myrio_runtime::asset::{Clip, ComponentDef, ModelAsset};
use myrio_runtime::glam::{Mat4, Quat, Vec3, Vec4};
use myrio_runtime::graph::GraphDef;
use myrio_runtime::pose::Rig;
use myrio_runtime::{Bundle, World};

pub const ROOT: usize = 0;
pub const SPINE: usize = 1;
pub const ARM: usize = 2;
pub const LEG: usize = 3;

/// The spine is 1 above the root and the leg 1 below it. The arm is 1 along x from the spine.
pub fn skeleton(anchor: Mat4) -> Rig {
    let (spine, arm, leg) = (("Spine", Some(0), Vec3::Y), ("Arm", Some(1), Vec3::X), ("Leg", Some(0), -Vec3::Y));
    rig_of(&[("Root", None, Vec3::ZERO), spine, arm, leg], anchor)
}

pub fn with_model(bundle: Bundle, path: &str, rig: Rig, clips: Vec<(&str, Clip)>) -> Bundle {
    let model =
        ModelAsset { rig, clips: clips.iter().map(|(name, _)| (*name).into()).collect(), ..ModelAsset::default() };
    clips
        .into_iter()
        .fold(bundle.with(path, model), |bundle, (name, clip)| bundle.with(&format!("{path}#{name}"), clip))
}

pub fn hero(model: &str, animator: ComponentDef) -> Def {
    entity("hero").with(component!(Model, file: model)).with(animator)
}

/// Its clips are at `man#NAME`.
pub fn figure(states: GraphDef, rig: Rig, clips: Vec<(&str, Clip)>) -> Bundle {
    with_model(bundle([hero("man", component!(Animator, graph: "graph"))]).with("graph", states), "man", rig, clips)
}

pub fn place(x: f32, y: f32, z: f32) -> Vec4 {
    Vec4::new(x, y, z, 0.0)
}

pub fn about(axis: Vec3, degrees: f32) -> Vec4 {
    Quat::from_axis_angle(axis, degrees.to_radians()).into()
}

/// Where a joint is in the world.
pub fn joint(world: &World, id: &str, name: &str) -> Vec3 {
    let (model, pose) = world.pose(world.the(id)).unwrap();
    let index = model.rig.names().iter().position(|known| **known == *name).unwrap();
    world.world_from_local(world.the(id)).transform_point3(pose.joints[index].w_axis.truncate().as_dvec3()).as_vec3()
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.distance(expected) < 2e-3, "found {found}, expected {expected}");
}
