//! Paints particles.

use super::build::Builder;
use super::{Brush, Fill, FlatImage, Painter, Picture};
use crate::canvas::{Flight, Particles, Space};
use crate::{Entity, Flicks, World};
use glam::{DVec2, Vec2};
use std::sync::{Arc, LazyLock};

static SOFT_DOT: LazyLock<Arc<Picture>> = LazyLock::new(|| {
    const SIDE: u32 = 128;
    let pixel = |index: u32| {
        let from_centre = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
        let depth = (1.0 - from_centre.length()).max(0.0);
        [(depth * depth * (3.0 - 2.0 * depth) * 255.0).round() as u8; 4]
    };
    Arc::new(Picture { size: [SIDE; 2], pixels: (0..SIDE * SIDE).flat_map(pixel).collect() })
});

struct Spray<'a> {
    settings: &'a Particles,
    /// The seconds for which an editor has been showing it off.
    rehearsed: Option<f64>,
}

impl Spray<'_> {
    /// A world that has not begun is an editor's, where an emitter is shown in full flow.
    fn unplayed_age(&self) -> Option<f64> {
        let Particles { lifetime, rate, emitting, .. } = *self.settings;
        match self.rehearsed {
            Some(seconds) if self.settings.is_one_burst() => Some(seconds % (lifetime + 0.3)),
            Some(seconds) => Some(lifetime + seconds),
            None => emitting.then_some(if rate > 0.0 { lifetime } else { lifetime / 4.0 }),
        }
    }

    /// `left_behind` is how far from the entity a particle of some age was born.
    fn paint_flight(&self, world: &World, flight: &Flight, left_behind: impl Fn(f64) -> DVec2, brush: &mut Brush) {
        let Particles { image, blend, streak, .. } = *self.settings;
        let shape = world.assets().get(image).map_or(DVec2::ONE, |image| image.size / image.size.x);
        let image = image.id().map_or_else(|| FlatImage::Picture(SOFT_DOT.clone()), FlatImage::Asset);
        let mut fill = Fill { image, blend, ..Fill::default() };
        for particle in flight.particles() {
            let path = particle.velocity * streak.min(particle.age);
            let along = (path != DVec2::ZERO).then(|| path.try_normalize()).flatten();
            let along = along.unwrap_or_else(|| DVec2::from_angle(particle.angle));
            let (right, up) = (along * particle.size + path, along.perp() * particle.size * shape.y);
            let centre = particle.position + left_behind(particle.age) - path / 2.0;
            let corner =
                |uv: Vec2| ((centre + right * f64::from(uv.x - 0.5) + up * f64::from(0.5 - uv.y)).as_vec2(), uv);
            let corners = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(corner);
            if corners.iter().all(|(position, _)| position.is_finite()) {
                fill.color = particle.color.premultiplied();
                brush.quad(&fill, corners);
            }
        }
    }
}

impl Painter for Spray<'_> {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush) {
        let (settings, stretch, time) = (self.settings, world.stretch(entity), world.time());
        let seed = u64::from(crate::bundle::checksum(world.id(entity).map_or(&[][..], |id| id.as_bytes()))) << 32;
        let Some(emitter) = world.emitter(entity).filter(|_| self.rehearsed.is_none()) else {
            let Some(now) = self.unplayed_age() else { return };
            return self.paint_flight(
                world,
                &Flight { settings, seed, now, until: now, stretch },
                |_| DVec2::ZERO,
                brush,
            );
        };
        let frame = world.shown(entity).world_from_local;
        let local_from_world = frame.matrix3.inverse();
        let left_behind = |age| match settings.space {
            Space::Local => DVec2::ZERO,
            Space::World => {
                let born_at = emitter.place_at(time - Flicks::from_seconds(age), (time, frame.translation));
                (local_from_world * (born_at - frame.translation)).truncate()
            }
        };
        for &(began, stopped) in
            emitter.spells.iter().filter(|(_, stopped)| (time - *stopped).seconds() < settings.lifetime)
        {
            let (now, until) = ((time - began).seconds(), (stopped.min(time) - began).seconds());
            let flight = Flight { settings, seed: seed ^ began.0 as u64, now, until, stretch };
            self.paint_flight(world, &flight, left_behind, brush);
        }
    }
}

impl Builder<'_> {
    pub(super) fn add_particles(&mut self, rehearsal: Option<(Entity, f64)>) {
        for (entity, settings) in self.world.all::<Particles>() {
            let Some(shown) = self.seen(entity) else { continue };
            let rehearsed = rehearsal.filter(|(chosen, _)| *chosen == entity).map(|(_, seconds)| seconds);
            self.paint(entity, shown, &Spray { settings, rehearsed });
        }
    }
}
