//! Keeps each Body and its twin in Rapier alike.

use crate::{Body, BodyKind};
use myrio_runtime::components::Transform;
use myrio_runtime::glam::{DAffine3, DQuat, DVec3};
use myrio_runtime::{Entity, World};
use rapier3d::prelude::{PhysicsWorld, Pose, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Rapier's numbers are too coarse for anything further out or larger.
pub(crate) const FURTHEST: f64 = 1e6;

/// A place without its scale, and the scale. `None` for one that is flattened or too far out, which physics leaves alone.
pub(crate) fn split(frame: DAffine3) -> Option<(Pose, DVec3)> {
    (frame.is_finite() && frame.matrix3.determinant().is_normal()).then_some(())?;
    let (scale, rotation, position) = frame.to_scale_rotation_translation();
    let is_usable = rotation.normalize().is_finite() && position.abs().max_element() < FURTHEST;
    is_usable.then(|| (Pose::from_parts(position.as_vec3(), rotation.normalize().as_quat()), scale))
}

/// An entity's parent, position and rotation.
type Spot = (Option<Entity>, DVec3, DVec3);

fn spot_of(world: &World, entity: Entity) -> Spot {
    let local = world.get::<Transform>(entity).copied().unwrap_or_default();
    (world.parent(entity), local.position, local.rotation)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Twin {
    pub handle: RigidBodyHandle,
    pub scale: DVec3,
    /// As physics left them. What differs at the next tick has been set from outside.
    pub body: Body,
    spot: Spot,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Bodies(pub BTreeMap<Entity, Twin>);

fn configure(rigid: &mut RigidBody, body: &Body) {
    let kind = match body.kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
        BodyKind::Static => RigidBodyType::Fixed,
    };
    rigid.set_body_type(kind, true);
    rigid.set_gravity_scale(body.gravity_scale as f32, true);
    rigid.set_linear_damping(body.damping as f32);
    rigid.set_angular_damping(body.spin_damping as f32);
    rigid.lock_rotations(body.upright, true);
    rigid.enable_ccd(body.continuous);
    rigid.set_linvel(body.velocity.as_vec3(), true);
    rigid.set_angvel(body.spin.map(f64::to_radians).as_vec3(), true);
    rigid.wake_up(true);
}

impl Bodies {
    pub fn read(&mut self, world: &World, rapier: &mut PhysicsWorld) {
        let placed = |(entity, body): (Entity, &Body)| Some((entity, (*body, split(world.world_from_local(entity))?)));
        let present: BTreeMap<_, _> = world.all::<Body>().filter_map(placed).collect();
        for (_, gone) in self.0.extract_if(.., |entity, _| !present.contains_key(entity)) {
            rapier.remove_body(gone.handle);
        }
        for (entity, (body, (pose, scale))) in present {
            let spot = spot_of(world, entity);
            let twin = self.0.entry(entity).or_insert_with(|| {
                let mut rigid = RigidBodyBuilder::dynamic().pose(pose).build();
                configure(&mut rigid, &body);
                Twin { handle: rapier.insert_body(rigid), scale, body, spot }
            });
            let was = *rapier.bodies[twin.handle].position();
            if body != twin.body {
                configure(&mut rapier.bodies[twin.handle], &body);
            }
            match body.kind {
                BodyKind::Dynamic if spot != twin.spot => rapier.bodies[twin.handle].set_position(pose, true),
                BodyKind::Kinematic if pose != was => rapier.bodies[twin.handle].set_next_kinematic_position(pose),
                BodyKind::Static if pose != was => rapier.bodies[twin.handle].set_position(pose, true),
                _ => {}
            }
            (twin.body, twin.scale) = (body, scale);
        }
    }

    pub fn write(&mut self, world: &mut World, rapier: &PhysicsWorld) {
        // Parents first, since a body is placed from its parent.
        let depth = |entity: &Entity| std::iter::successors(Some(*entity), |above| world.parent(*above)).count();
        let mut twins: Vec<_> = self.0.iter_mut().collect();
        twins.sort_by_cached_key(|(entity, _)| depth(entity));
        for (&entity, twin) in twins {
            let rigid = &rapier.bodies[twin.handle];
            if twin.body.kind == BodyKind::Dynamic {
                place(world, entity, rigid.position());
                let (velocity, spin) = (rigid.linvel().as_dvec3(), rigid.angvel().as_dvec3().map(f64::to_degrees));
                twin.body = Body { velocity, spin, asleep: rigid.is_sleeping(), ..twin.body };
                world.get_mut(entity).into_iter().for_each(|body| *body = twin.body);
            }
            twin.spot = spot_of(world, entity);
        }
    }
}

fn place(world: &mut World, entity: Entity, pose: &Pose) -> Option<()> {
    let parent = world.parent(entity).map_or(DAffine3::IDENTITY, |parent| world.world_from_local(parent));
    let (mut local, parent_from_world) = (*world.get::<Transform>(entity)?, parent.inverse());
    let turn_of = |frame: DAffine3| -> DQuat { frame.to_scale_rotation_translation().1.normalize() };
    local.position = parent_from_world.transform_point3(pose.translation.as_dvec3());
    // A pose holds a mirroring as half a turn.
    let mirroring = turn_of(DAffine3::from_scale(local.scale.signum()));
    local.set_orientation(turn_of(parent).inverse() * pose.rotation.as_dquat().normalize() * mirroring.inverse());
    if local.position.is_finite() && local.rotation.is_finite() && world.get(entity) != Some(&local) {
        *world.get_mut(entity)? = local;
    }
    Some(())
}
