//! Fields that code has set moving. Like keyed ones, they follow from the clock.

use super::renumbering::Renumbering;
use crate::sort::SmallSort;
use crate::{Address, ComponentId, Easing, Entity, Flicks, Kind, Part, Result, Value, World, limits, part};
use serde::{Deserialize, Serialize};

/// When and how a tween plays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// How long the move takes. At 0 the field jumps.
    pub seconds: f64,
    /// How its pace changes on the way.
    pub easing: Easing,
    /// The seconds before it begins.
    pub delay: f64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Tween {
    entity: Entity,
    address: Address,
    start: Flicks,
    length: Flicks,
    easing: Easing,
    from: Value,
    to: Value,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tweens {
    /// In the order in which they began.
    running: Vec<Tween>,
    /// The next to begin is last.
    waiting: Vec<Tween>,
}

impl Tweens {
    pub fn components(&self) -> impl Iterator<Item = ComponentId> {
        self.running.iter().chain(&self.waiting).map(|tween| tween.address.component)
    }

    pub fn renumber(&mut self, numbers: &Renumbering) -> Result<(), String> {
        for tween in self.running.iter_mut().chain(&mut self.waiting) {
            (tween.address, tween.to) = numbers.setting(tween.address, std::mem::take(&mut tween.to))?;
            tween.from.require_finite().map_err(|refusal| refusal.message)?;
        }
        Ok(())
    }

    pub fn next_start(&self) -> Flicks {
        self.waiting.last().map_or(Flicks::NEVER, |tween| tween.start)
    }
}

impl Tween {
    fn end(&self) -> Flicks {
        self.start + self.length
    }

    fn moves(&self, entity: Entity, address: Address) -> bool {
        let own =
            if address.part == Part::Whole { Address { part: Part::Whole, ..self.address } } else { self.address };
        (self.entity, own) == (entity, address)
    }

    /// `None` once it is over.
    fn value_at(&self, now: Flicks) -> Option<Value> {
        let passed = Some((now - self.start).max(Flicks::ZERO)).filter(|passed| *passed < self.length)?;
        let share = self.easing.at(passed.0 as f64 / self.length.0 as f64);
        let mix = |from: f64, to: f64| (from * (1.0 - share) + to * share).clamp(f64::MIN, f64::MAX);
        let mut value = self.to.clone();
        match &mut value {
            Value::Number(to) => *to = mix(self.from.as_number()?, *to),
            Value::Integer(to) => *to = mix(self.from.as_number()?, *to as f64).round() as i64,
            vector => vector.axes_mut().iter_mut().zip(self.from.axes()).for_each(|(to, from)| *to = mix(*from, *to)),
        }
        Some(value)
    }
}

impl World {
    /// The earliest end of the running tweens of those fields of a component that `is_meant` picks.
    pub(super) fn tween_end(
        &self,
        entity: Entity,
        component: ComponentId,
        is_meant: fn(&str) -> bool,
    ) -> Option<Flicks> {
        if !part::scripts() || !self.has(entity, component) {
            return None;
        }
        let own = |tween: &&Tween| (tween.entity, tween.address.component) == (entity, component);
        let running = self.clock.tweens.running.iter().filter(own);
        running.filter(|tween| is_meant(&self.registry().field(tween.address).name)).map(Tween::end).min()
    }

    /// Moves a number, vector or colour, such as `Transform.position.x`, from the value that it has as the tween begins.
    pub fn tween(&mut self, entity: Entity, path: &str, to: impl Into<Value>, timing: Timing) -> Result<()> {
        let (address, Timing { seconds, easing, delay }) = (self.registry().address(path)?, timing);
        let (kind, Tweens { running, waiting }) =
            (address.part.kind(self.registry().field(address)), &self.clock.tweens);
        if !matches!(kind, Kind::Number | Kind::Integer | Kind::Vec2 | Kind::Vec3 | Kind::Color) {
            return Err(format!(
                "{path} is {}, and only a number, a vector or a colour can be tweened",
                kind.describe()
            )
            .into());
        } else if let Some(time) = [seconds, delay].into_iter().find(|time| !(0.0..=limits::RUN_SECONDS).contains(time))
        {
            return Err(format!("a tween lasts or waits from 0 s to a day, and not {time} s").into());
        } else if running.len() + waiting.len() >= limits::TWEENS {
            return Err(format!("there are {} tweens already", limits::TWEENS).into());
        }
        let (start, length) = (self.clock.now + Flicks::from_seconds(delay), Flicks::from_seconds(seconds));
        let to = self.conformed(entity, address, to.into())?;
        let waiting = &mut self.clock.tweens.waiting;
        let row = waiting.partition_point(|other| other.start > start);
        waiting.insert(row, Tween { entity, address, start, length, easing, from: Value::None, to });
        self.begin_tweens();
        Ok(())
    }

    /// Leaves the field where it is, and drops its tweens that have yet to begin too.
    pub fn stop_tween(&mut self, entity: Entity, path: &str) -> Result<()> {
        let address = self.registry().address(path)?;
        let Tweens { running, waiting } = &mut self.clock.tweens;
        [running, waiting].into_iter().for_each(|tweens| tweens.retain(|tween| !tween.moves(entity, address)));
        Ok(())
    }

    /// With the world settled.
    pub(super) fn begin_tweens(&mut self) {
        if !part::scripts() {
            return;
        }
        let now = self.clock.now;
        while let Some(mut tween) = self.clock.tweens.waiting.pop_if(|tween| tween.start <= now) {
            let Some(from) = self.rest_value(tween.entity, tween.address) else { continue };
            tween.from = from;
            self.clock.tweens.running.retain(|other| !other.moves(tween.entity, tween.address));
            let is_instant = tween.length == Flicks::ZERO;
            self.clock.tweens.running.push(tween);
            if is_instant {
                self.play_tweens();
            }
        }
    }

    pub(super) fn play_tweens(&mut self) {
        if !part::scripts() {
            return;
        }
        let mut running = std::mem::take(&mut self.clock.tweens.running);
        // As they would have ended had the world been looked at all along, since one may move a part of another's field.
        let mut over = Vec::from_iter(running.extract_if(.., |tween| tween.end() <= self.clock.now));
        over.small_stable_sort_by_key(Tween::end);
        over.iter().for_each(|tween| self.play_tween(tween));
        running.retain(|tween| self.has(tween.entity, tween.address.component));
        running.iter().for_each(|tween| self.play_tween(tween));
        self.clock.tweens.running = running;
    }

    fn play_tween(&mut self, tween: &Tween) {
        if self.has(tween.entity, tween.address.component) {
            let value = tween.value_at(self.clock.now).unwrap_or_else(|| tween.to.clone());
            self.driven.set_rest(tween.entity, tween.address, &value);
            self.store(tween.entity, tween.address, value);
        }
    }
}
