//! One tick of physics.

use crate::bodies::Bodies;
use crate::colliders::Colliders;
use crate::{Body, Gravity};
use myrio_runtime::{EventKind, System, Touches, World};
use rapier3d::prelude::{ColliderHandle, PhysicsWorld};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Simulation {
    rapier: PhysicsWorld,
    bodies: Bodies,
    colliders: Colliders,
    contacts: Touches,
    triggers: Touches,
}

/// `None` while there is no Body, so that a scene without physics pays nothing for it.
#[derive(Default)]
pub(crate) struct Physics(Option<Box<Simulation>>);

impl Simulation {
    fn tick(&mut self, world: &mut World, seconds: f64) {
        let Self { rapier, bodies, colliders, contacts, triggers } = self;
        let gravity = world.all::<Gravity>().max_by_key(|(entity, _)| *entity).map(|(_, gravity)| *gravity);
        let gravity = gravity.unwrap_or_default().acceleration.as_vec3();
        if std::mem::replace(&mut rapier.gravity, gravity) != gravity {
            rapier.wake_up_all(true);
        }
        rapier.integration_parameters.dt = seconds as f32;
        // Recycled contacts lag, and what lies on a turntable creeps outwards.
        rapier.integration_parameters.contact_recycling = false;
        bodies.read(world, rapier);
        colliders.read(world, bodies, rapier);
        rapier.step();
        bodies.write(world, rapier);
        let sides = |one: ColliderHandle, other| {
            let [one, other] = [one, other].map(|collider| colliders.side_of(collider));
            [one.min(other), one.max(other)]
        };
        let touching = rapier.contact_pairs().filter(|pair| pair.has_any_active_contact());
        let mut touching = touching.map(|pair| sides(pair.collider1, pair.collider2)).collect();
        contacts.report(world, &mut touching, [EventKind::ContactBegin, EventKind::ContactEnd]);
        let inside = rapier
            .intersection_pairs()
            .filter(|(_, one, _, other, is_in)| *is_in && one.is_sensor() != other.is_sensor());
        let mut inside =
            inside.map(|(one, _, other, ..)| sides(one, other)).filter(|[one, other]| one != other).collect();
        triggers.report(world, &mut inside, [EventKind::TriggerEnter, EventKind::TriggerExit]);
    }
}

fn has_bodies(world: &World) -> bool {
    world.all::<Body>().next().is_some()
}

impl System for Physics {
    fn needs_ticks(&self, world: &World) -> bool {
        self.0.is_some() || has_bodies(world)
    }

    fn tick(&mut self, world: &mut World, seconds: f64) {
        self.0.get_or_insert_default().tick(world, seconds);
        self.0.take_if(|last| !has_bodies(world) && last.contacts.is_empty() && last.triggers.is_empty());
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.0).expect("Rapier's state is plain data")
    }

    fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        postcard::from_bytes(bytes).ok().map(|saved| self.0 = saved)
    }
}
