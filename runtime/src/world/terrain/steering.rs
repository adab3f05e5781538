//! A Terrain's speed and its camera's zoom, where a clip or a tween moves them.

use super::Travel;
use crate::components::Camera;
use crate::{ComponentId, Entity, Flicks, World, part};

impl World {
    fn speed_tween_end(&self, terrain: Entity) -> Option<Flicks> {
        self.tween_end(terrain, ComponentId::TERRAIN, |field| field == "speed")
    }

    fn camera_component(&self, travel: &Travel) -> Option<(Entity, ComponentId)> {
        travel.sight.lens.zip(self.registry().id_of_type::<Camera>())
    }

    fn lens_tween_end(&self, travel: &Travel) -> Option<Flicks> {
        self.camera_component(travel).and_then(|(lens, camera)| self.tween_end(lens, camera, |_| true))
    }

    /// The end of a tween of a speed or a zoom is an event, so that its last value is taken up at that very time.
    pub(super) fn next_end_of_steering(&self) -> Flicks {
        let ends =
            self.terrains.iter().map(|(terrain, travel)| [self.speed_tween_end(*terrain), self.lens_tween_end(travel)]);
        ends.flatten().flatten().fold(Flicks::NEVER, Flicks::min)
    }

    pub(super) fn speed_is_animated(&self, terrain: Entity) -> bool {
        let is_keyed = self.is_keyed(terrain, ComponentId::TERRAIN)
            && self.registry().address("Terrain.speed").is_ok_and(|speed| self.driven.contains(terrain, speed));
        is_keyed || self.speed_tween_end(terrain).is_some()
    }

    pub(super) fn lens_is_animated(&self, travel: &Travel) -> bool {
        self.camera_component(travel).is_some_and(|(lens, camera)| self.is_keyed(lens, camera))
            || self.lens_tween_end(travel).is_some()
    }

    /// A keyed or tweened speed or zoom is followed tick by tick.
    pub(in crate::world) fn terrains_need_ticks(&self) -> bool {
        part::terrain()
            && self
                .terrains
                .iter()
                .any(|(terrain, travel)| self.speed_is_animated(*terrain) || self.lens_is_animated(travel))
    }
}
