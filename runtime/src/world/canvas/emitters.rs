//! The little that particles need remembered: when emission began and stopped, and where a trail has been.

use crate::canvas::{Particles, Space};
use crate::{Address, Entity, Flicks, World, part};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Past it, the particles of the oldest spell vanish early.
const MOST_SPELLS: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Emitter {
    /// When each began, and when it stopped or else never. The oldest is first.
    pub spells: VecDeque<(Flicks, Flicks)>,
    /// In world space: where the entity was at each tick of the last lifetime.
    trail: VecDeque<(Flicks, DVec3)>,
}

impl Emitter {
    fn is_on(&self) -> bool {
        self.spells.back().is_some_and(|(_, stopped)| *stopped == Flicks::NEVER)
    }

    fn begin(&mut self, now: Flicks) {
        self.spells.push_back((now, Flicks::NEVER));
        self.spells.drain(..self.spells.len().saturating_sub(MOST_SPELLS));
    }

    fn stop(&mut self, now: Flicks) {
        self.spells.back_mut().into_iter().for_each(|(_, stopped)| *stopped = now.min(*stopped));
    }

    fn extend_trail(&mut self, now: Flicks, place: DVec3, lifetime: Flicks) {
        self.trail.pop_back_if(|(time, _)| *time == now);
        self.trail.push_back((now, place));
        let stale = self.trail.partition_point(|(time, _)| *time < now - lifetime);
        self.trail.drain(..stale.saturating_sub(1));
    }

    /// Where the entity was at a moment before the present one, which is given with its place.
    pub fn place_at(&self, time: Flicks, present: (Flicks, DVec3)) -> DVec3 {
        let next = self.trail.partition_point(|(other, _)| *other <= time);
        let (later, to) = self.trail.get(next).copied().unwrap_or(present);
        match next.checked_sub(1).map(|index| self.trail[index]) {
            Some((earlier, from)) => from.lerp(to, (time - earlier).0 as f64 / (later - earlier).0.max(1) as f64),
            None => to,
        }
    }
}

impl World {
    /// `None` until the entity has lived through an instant.
    pub(crate) fn emitter(&self, entity: Entity) -> Option<&Emitter> {
        self.clock.canvas.emitters.get(&entity)
    }

    /// `None` if there are no emitters.
    fn emitting_field(&self) -> Option<Address> {
        self.all::<Particles>().next().and_then(|_| self.registry().address("Particles.emitting").ok())
    }

    /// A trail and a keyed switch are followed tick by tick.
    pub(in crate::world) fn emitters_need_ticks(&self) -> bool {
        if !part::particles() {
            return false;
        }
        self.emitting_field().is_some_and(|emitting| {
            self.all::<Particles>()
                .any(|(entity, settings)| settings.space == Space::World || self.driven.contains(entity, emitting))
        })
    }

    pub(in crate::world) fn run_emitters(&mut self, is_tick: bool) {
        if !part::particles() {
            return;
        }
        let Some(emitting) = self.emitting_field() else { return self.clock.canvas.emitters.clear() };
        let may_begin = |(entity, settings): (Entity, &Particles)| {
            settings.emitting && !self.emitter(entity).is_some_and(Emitter::is_on)
        };
        if (is_tick && self.emitters_need_ticks()) || self.all::<Particles>().any(may_begin) {
            self.settle();
        }
        let (now, mut emitters, mut spent) =
            (self.clock.now, std::mem::take(&mut self.clock.canvas.emitters), Vec::new());
        emitters.retain(|entity, _| self.get::<Particles>(*entity).is_some());
        for (entity, settings) in self.all::<Particles>() {
            let (emitter, is_keyed) = (emitters.entry(entity).or_default(), self.driven.contains(entity, emitting));
            let is_on = if is_tick || !is_keyed { settings.emitting } else { emitter.is_on() };
            let begins = is_on && !emitter.is_on();
            let is_spent = begins && settings.is_one_burst() && !is_keyed;
            begins.then(|| emitter.begin(now));
            (is_spent || !is_on).then(|| emitter.stop(now));
            spent.extend(is_spent.then_some(entity));
            if settings.space == Space::World && (is_tick || begins) {
                emitter.extend_trail(
                    now,
                    self.world_from_local(entity).translation,
                    Flicks::from_seconds(settings.lifetime),
                );
            }
        }
        self.clock.canvas.emitters = emitters;
        spent.into_iter().for_each(|entity| self.store(entity, emitting, false.into()));
    }
}
