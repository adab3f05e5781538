//! The way that a Terrain takes. Everything is worked out as if it were straight, and bent last.

use super::Travel;
use crate::components::{Bend, Heading, Transform};
use crate::{Address, ComponentId, Entity, Part, World};
use glam::{DAffine3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The line that a Terrain travels, in its own space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The way that it sets off.
    pub heading: Heading,
    /// How it curves from there.
    pub bend: Bend,
}

impl Heading {
    /// As a unit vector, in the Terrain's space.
    pub fn along(self) -> DVec3 {
        if self == Self::X { DVec3::X } else { DVec3::NEG_Z }
    }
}

impl Course {
    /// The unit vector along which it sets off.
    pub fn along(self) -> DVec3 {
        self.heading.along()
    }

    /// The way to the arc's centre, and how far that is. `None` if it is straight.
    pub(super) fn arc(self) -> Option<(DVec3, f64)> {
        let arc = match self.bend {
            Bend::Straight => return None,
            Bend::Over { radius } => (DVec3::NEG_Y, radius),
            Bend::Round { radius } => (self.along().cross(DVec3::Y), radius),
        };
        (arc.1.abs() >= 1.0).then_some(arc)
    }

    /// Carries a pose in the Terrain's space onto the arc.
    pub fn bent(self, straight: DAffine3) -> DAffine3 {
        let Some((inwards, radius)) = self.arc() else { return straight };
        let (distance, centre) = (straight.translation.dot(self.along()), inwards * radius);
        let turn = DQuat::from_axis_angle(self.along().cross(inwards), distance / radius);
        DAffine3::from_rotation_translation(turn, centre)
            * DAffine3::from_translation(-centre - self.along() * distance)
            * straight
    }
}

pub(super) const fn position_axis(axis: u8) -> Address {
    Address { component: ComponentId::TRANSFORM, field: 0, part: Part::Axis(axis) }
}

/// An entity that moves with the camera, or at some share of its speed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Traveller {
    pub entity: Entity,
    /// Where the camera is when this is at `start`.
    from_x: f64,
    rate: f64,
    /// Its local position, and how that changes for each unit along the Terrain.
    start: DVec3,
    direction: DVec3,
    /// The same start in the Terrain's space, before any bending.
    pub straight: DAffine3,
}

impl World {
    pub(super) fn terrain_from_local(&self, terrain: Entity, entity: Entity) -> DAffine3 {
        self.world_from_local(terrain).inverse() * self.world_from_local(entity)
    }

    pub(super) fn parent_from_terrain(&self, terrain: Entity, entity: Entity) -> DAffine3 {
        let frame = self.world_from_local(terrain);
        self.parent(entity).map_or(frame, |parent| self.world_from_local(parent).inverse() * frame)
    }

    /// For an entity that has not been bent.
    pub(super) fn traveller(
        &self,
        terrain: Entity,
        course: Course,
        entity: Entity,
        (from_x, rate): (f64, f64),
    ) -> Option<Traveller> {
        let (start, straight) = (self.get::<Transform>(entity)?.position, self.terrain_from_local(terrain, entity));
        let direction = self.parent_from_terrain(terrain, entity).transform_vector3(course.along());
        (direction.is_finite() && straight.is_finite()).then_some(Traveller {
            entity,
            from_x,
            rate,
            start,
            direction,
            straight,
        })
    }

    /// Whether an entity is the other, or inside it.
    pub(super) fn rides(&self, entity: Entity, other: Option<Entity>) -> bool {
        self.tree.ancestry(Some(entity)).any(|above| Some(above) == other)
    }

    /// Brings them to the present, and tells whether any moved.
    pub(super) fn move_all(&mut self, terrain: Entity, travel: &Travel, travellers: &[Traveller]) -> bool {
        let (x, mut has_moved) = (travel.x_at(self.clock.now - travel.origin), false);
        for traveller in travellers {
            let before = self.get::<Transform>(traveller.entity).copied();
            self.move_traveller(terrain, travel.route.course, traveller, x);
            has_moved |= before.as_ref() != self.get(traveller.entity);
        }
        has_moved
    }

    /// On a straight course only the axes of travel are written, so that clips and scripts keep the others.
    fn move_traveller(&mut self, terrain: Entity, course: Course, traveller: &Traveller, x: f64) {
        let (Traveller { entity, start, direction, .. }, moved) = (traveller, (x - traveller.from_x) * traveller.rate);
        // It would push the Terrain ahead of itself.
        if self.rides(terrain, Some(*entity)) {
            return;
        }
        if course.arc().is_some() {
            let straight = DAffine3::from_translation(course.along() * moved) * traveller.straight;
            return self.bend_onto(terrain, course, *entity, straight);
        }
        for axis in (0..3).filter(|axis| direction[*axis] != 0.0) {
            self.store(*entity, position_axis(axis as u8), (start[axis] + direction[axis] * moved).into());
        }
    }

    pub(super) fn bend_onto(&mut self, terrain: Entity, course: Course, entity: Entity, straight: DAffine3) {
        let bent = Transform::from_matrix(self.parent_from_terrain(terrain, entity) * course.bent(straight));
        if let Some(local) = self.get_mut::<Transform>(entity).filter(|_| (bent.position + bent.rotation).is_finite()) {
            *local = bent;
        }
    }
}

impl Traveller {
    /// Has it go on from a new place, given in its parent's space and in the Terrain's.
    pub fn restart(&mut self, x: f64, local: DVec3, straight: DVec3) {
        (self.from_x, self.start, self.straight.translation) = (x, local, straight);
    }
}
