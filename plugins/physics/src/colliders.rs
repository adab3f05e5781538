//! Keeps each Collider and its twin in Rapier alike.

use crate::bodies::{Bodies, FURTHEST, split};
use crate::{Body, Collider, Form};
use myrio_runtime::components::Transform;
use myrio_runtime::glam::{DAffine3, DVec3, Vec3};
use myrio_runtime::{Entity, World};
use rapier3d::prelude::{
    ActiveCollisionTypes, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, PhysicsWorld, Pose, RigidBodyHandle, SharedShape,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const THINNEST: f64 = 1e-4;

impl Form {
    /// With sizes that Rapier holds exactly, so that the noise in a turning entity's scale is no change.
    pub(crate) fn scaled(self, scale: DVec3) -> Self {
        let (scale, usable) = (scale.abs(), |length: f64| f64::from(length.clamp(THINNEST, FURTHEST) as f32));
        match self {
            Self::Box { size } => Self::Box { size: (size * scale).map(usable) },
            Self::Sphere { radius } => Self::Sphere { radius: usable(radius * scale.max_element()) },
            Self::Capsule { radius, height } => {
                let radius = usable(radius * scale.x.max(scale.z));
                Self::Capsule { radius, height: usable(height * scale.y).max(2.0 * radius) }
            }
            Self::Plane => Self::Plane,
        }
    }

    fn volume(self) -> f64 {
        let disc = |radius: f64| std::f64::consts::PI * radius * radius;
        match self {
            Self::Box { size } => size.element_product(),
            Self::Sphere { radius } => disc(radius) * radius * 4.0 / 3.0,
            Self::Capsule { radius, height } => disc(radius) * (height - radius * 2.0 / 3.0),
            Self::Plane => 0.0,
        }
    }

    fn shape(self) -> SharedShape {
        match self {
            Self::Box { size } => SharedShape::cuboid(size.x as f32 / 2.0, size.y as f32 / 2.0, size.z as f32 / 2.0),
            Self::Sphere { radius } => SharedShape::ball(radius as f32),
            Self::Capsule { radius, height } if height <= 2.0 * radius => SharedShape::ball(radius as f32),
            Self::Capsule { radius, height } => SharedShape::capsule_y((height / 2.0 - radius) as f32, radius as f32),
            Self::Plane => SharedShape::halfspace(Vec3::Y),
        }
    }
}

/// All of a collider but its place.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Build {
    /// The entity with its Body, or else its own.
    side: Entity,
    body: Option<RigidBodyHandle>,
    form: Form,
    is_trigger: bool,
    friction: f32,
    bounce: f32,
    layer: u32,
    ignored: u32,
    mass: f32,
}

impl Build {
    /// With its place on its body, or in the world.
    fn of(world: &World, bodies: &Bodies, entity: Entity, collider: &Collider) -> Option<(Self, Pose)> {
        let ancestry = || std::iter::successors(Some(entity), |below| world.parent(*below));
        let (side, body, frame) = match ancestry().find(|above| world.get::<Body>(*above).is_some()) {
            Some(owner) => {
                let (twin, between) = (bodies.0.get(&owner)?, ancestry().take_while(|above| *above != owner));
                let locals =
                    between.filter_map(|above| world.get::<Transform>(above)).map(Transform::parent_from_local);
                let on_body = locals.fold(DAffine3::IDENTITY, |below, local| local * below);
                (owner, Some(twin.handle), DAffine3::from_scale(twin.scale.as_vec3().as_dvec3()) * on_body)
            }
            None => (entity, None, world.world_from_local(entity)),
        };
        let (pose, scale) = split(frame * DAffine3::from_translation(collider.offset))?;
        let bit = |layer: &i64| 1 << layer.clamp(&0, &31);
        let build = Self {
            side,
            body,
            form: collider.shape.scaled(scale),
            is_trigger: collider.trigger,
            friction: collider.friction as f32,
            bounce: collider.bounce as f32,
            layer: bit(&collider.layer),
            ignored: collider.ignores.iter().fold(0, |bits, layer| bits | bit(layer)),
            mass: 0.0,
        };
        Some((build, pose))
    }

    fn solid_volume(&self) -> f64 {
        if self.is_trigger { 0.0 } else { self.form.volume() }
    }

    fn collider(&self) -> ColliderBuilder {
        let [own, others] = [self.layer, !self.ignored].map(Group::from_bits_retain);
        let meets = match self.is_trigger {
            true => ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED,
            false => ActiveCollisionTypes::default(),
        };
        ColliderBuilder::new(self.form.shape())
            .sensor(self.is_trigger)
            .mass(self.mass)
            .friction(self.friction)
            .restitution(self.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(own, others, InteractionTestMode::And))
            .active_collision_types(meets)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Colliders {
    twins: BTreeMap<Entity, (ColliderHandle, Build, Pose)>,
    /// By the index of a collider's handle.
    sides: Vec<Entity>,
}

impl Colliders {
    pub fn side_of(&self, collider: ColliderHandle) -> Entity {
        self.sides[collider.into_raw_parts().0 as usize]
    }

    pub fn read(&mut self, world: &World, bodies: &Bodies, rapier: &mut PhysicsWorld) {
        let enabled = world.all::<Collider>().filter(|(_, collider)| collider.enabled);
        let mut present: BTreeMap<_, _> = enabled
            .filter_map(|(entity, collider)| Some((entity, Build::of(world, bodies, entity, collider)?)))
            .collect();
        share_masses(&mut present, bodies, rapier);
        let is_outdated =
            |entity: &Entity, (_, old, _): &mut (_, Build, _)| present.get(entity).is_none_or(|(new, _)| new != old);
        for (_, (handle, ..)) in self.twins.extract_if(.., is_outdated) {
            rapier.remove_collider(handle);
        }
        for (entity, (build, pose)) in present {
            let (handle, _, was) = self.twins.entry(entity).or_insert_with(|| {
                let handle = rapier.insert_collider(build.collider().position(pose), build.body);
                let index = handle.into_raw_parts().0 as usize;
                self.sides.resize(self.sides.len().max(index + 1), Entity::NONE);
                self.sides[index] = build.side;
                (handle, build, pose)
            });
            match (std::mem::replace(was, pose) == pose, build.body) {
                (true, _) => {}
                (false, Some(_)) => rapier.colliders[*handle].set_position_wrt_parent(pose),
                (false, None) => rapier.colliders[*handle].set_position(pose),
            }
        }
    }
}

fn share_masses(present: &mut BTreeMap<Entity, (Build, Pose)>, bodies: &Bodies, rapier: &mut PhysicsWorld) {
    let mut volumes = BTreeMap::<Entity, f64>::new();
    present.values().for_each(|(build, _)| *volumes.entry(build.side).or_default() += build.solid_volume());
    for (build, _) in present.values_mut().filter(|(build, _)| build.solid_volume() > 0.0) {
        let whole = bodies.0.get(&build.side).map_or(0.0, |twin| twin.body.mass);
        build.mass = (whole * build.solid_volume() / volumes[&build.side]) as f32;
    }
    // One with no solid collider would weigh nothing, and not fall.
    for (entity, twin) in &bodies.0 {
        let own = if volumes.get(entity).is_some_and(|volume| *volume > 0.0) { 0.0 } else { twin.body.mass as f32 };
        if rapier.bodies[twin.handle].user_data != own.to_bits().into() {
            let rigid = &mut rapier.bodies[twin.handle];
            rigid.user_data = own.to_bits().into();
            rigid.set_additional_mass(own, true);
        }
    }
}
