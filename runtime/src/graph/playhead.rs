//! Where a state is in its clip. Every time is computed from the moment of entry and rounded once.

use super::link::State;
use crate::Flicks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Playhead {
    pub state: usize,
    pub entered: Flicks,
    /// After this many cycles it holds its last frame.
    pub cycles: Option<i64>,
}

impl Playhead {
    /// When the clip is at `offset` in the given cycle.
    pub fn time_of(&self, state: &State, cycle: i64, offset: Flicks) -> Flicks {
        let played = Flicks(cycle.saturating_mul(state.length.0)) + offset;
        let is_exact = state.speed == 1.0 || played == Flicks::ZERO;
        self.entered + if is_exact { played } else { Flicks::nearest(played.0 as f64 / state.speed) }
    }

    /// How many cycles are complete. One that ends now counts.
    pub fn cycle(&self, state: &State, now: Flicks) -> i64 {
        if state.length == Flicks::ZERO {
            return self.cycles.unwrap_or(0);
        }
        let elapsed = (now - self.entered).0;
        let cycle = if state.speed == 1.0 {
            elapsed / state.length.0
        } else {
            // Rounding may leave the estimate one out.
            let estimate = (elapsed as f64 * state.speed / state.length.0 as f64) as i64;
            let has_begun = |cycle| self.time_of(state, cycle, Flicks::ZERO) <= now;
            [estimate.saturating_add(1), estimate].into_iter().find(|&cycle| has_begun(cycle)).unwrap_or(estimate - 1)
        };
        cycle.min(self.cycles.unwrap_or(i64::MAX))
    }

    fn plays(&self, cycle: i64) -> bool {
        (0..self.cycles.unwrap_or(i64::MAX)).contains(&cycle)
    }

    pub fn clip_time(&self, state: &State, now: Flicks) -> Flicks {
        let cycle = self.cycle(state, now);
        if !self.plays(cycle) {
            return state.length;
        }
        let elapsed = now - self.entered;
        let played = if state.speed == 1.0 { elapsed } else { Flicks::nearest(elapsed.0 as f64 * state.speed) };
        (played - Flicks(cycle.saturating_mul(state.length.0))).clamp(Flicks::ZERO, state.length)
    }

    pub fn end(&self, state: &State) -> Option<Flicks> {
        self.cycles.map(|cycles| self.time_of(state, cycles, Flicks::ZERO))
    }

    /// Whether the clip is at `offset` of that cycle at exactly `now`.
    pub fn passes(&self, state: &State, cycle: i64, offset: Flicks, now: Flicks) -> bool {
        self.plays(cycle) && self.time_of(state, cycle, offset) == now
    }

    /// The first time after `now` that the clip is at `offset`.
    pub fn next_pass(&self, state: &State, offset: Flicks, now: Flicks) -> Flicks {
        let cycle = self.cycle(state, now);
        let cycles = [cycle, cycle.saturating_add(1)].into_iter().filter(|&cycle| self.plays(cycle));
        cycles.map(|cycle| self.time_of(state, cycle, offset)).find(|time| *time > now).unwrap_or(Flicks::NEVER)
    }

    fn offset_of(state: &State, at: f64) -> Flicks {
        Flicks::nearest(state.length.0 as f64 * at).max(Flicks(1)).min(state.length)
    }

    /// If a link's `at` is reached now: the cycle in which, and since when.
    pub fn reached(&self, state: &State, at: f64, now: Flicks) -> Option<(i64, Flicks)> {
        let offset = Self::offset_of(state, at);
        if let Some(cycles) = self.cycles.or((state.length == Flicks::ZERO).then_some(1)) {
            let since = self.time_of(state, cycles - 1, offset);
            return (since <= now).then_some((cycles - 1, since));
        }
        let cycle = self.cycle(state, now);
        [cycle - 1, cycle].into_iter().find(|&cycle| self.passes(state, cycle, offset, now)).map(|cycle| (cycle, now))
    }

    /// The first time after `now` that a link's `at` becomes reached.
    pub fn next_reached(&self, state: &State, at: f64, now: Flicks) -> Flicks {
        let offset = Self::offset_of(state, at);
        match self.cycles.map(|cycles| self.time_of(state, cycles - 1, offset)) {
            Some(time) if time > now => time,
            Some(_) => Flicks::NEVER,
            None => self.next_pass(state, offset, now),
        }
    }
}
