//! Where a state is in its cycle. Every time is computed from the last entry or change of pace, and rounded once.
//!
//! Offsets here count progress, so they rise even while a state plays backwards.

use super::linked::State;
use super::tree::{Cue, Spot, beat_at};
use crate::{EventKind, Flicks, limits};
use serde::{Deserialize, Serialize};

/// The time of whatever was passed before the last change of pace.
const PAST: Flicks = Flicks(i64::MIN);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Playhead {
    pub state: usize,
    pub entered: Flicks,
    /// After this many cycles it holds its last frame.
    pub cycles: Option<i64>,
    anchor: (Flicks, Spot),
    /// The last spots that were passed before the anchor's instant, and by its end. Rounding the anchor could
    /// otherwise send an event twice, or never.
    passed: [Spot; 2],
    speed: f64,
    pub is_reversed: bool,
    /// In a tree, by leaf, and then the rest pose's.
    pub weights: Vec<f64>,
    /// In a tree, the flicks from the cycle's start to each beat, at speed 1.
    pace: Vec<f64>,
    pub draws: Vec<f64>,
}

impl Playhead {
    /// It stands still until it is tuned.
    pub fn new(index: usize, state: &State, now: Flicks) -> Self {
        let (is_reversed, passed) = (state.speed.factor < 0.0, [(0, -1), (0, 0)]);
        let (anchor, cycles) = ((now, (0, 0)), state.cycles);
        Self { state: index, entered: now, cycles, anchor, passed, is_reversed, ..Self::default() }
    }

    /// Jumps to a spot. What lies exactly there is due now, unless it `is_passed`.
    pub fn put_at(&mut self, state: &State, now: Flicks, spot: Spot, is_passed: bool) {
        let before = if is_passed { spot } else { (spot.0, spot.1 - 1) };
        let spot = if spot.1 >= state.tree.length && state.tree.length > 0 { (spot.0 + 1, 0) } else { spot };
        (self.anchor, self.passed) = ((now, spot), [before, spot]);
    }

    /// Progress as an offset of the clip, or the other way round.
    #[inline]
    pub fn mirror(&self, state: &State, offset: i64) -> i64 {
        if self.is_reversed { state.tree.length - offset } else { offset }
    }

    /// The flicks that a cycle lasts at speed 1.
    #[inline]
    fn duration(&self, state: &State) -> f64 {
        self.pace.last().map_or(state.tree.length as f64, |whole| *whole)
    }

    /// The flicks that it takes to reach an offset at speed 1.
    #[inline]
    fn flicks_to(&self, state: &State, offset: i64) -> f64 {
        let [_, .., whole] = self.pace[..] else { return offset as f64 };
        let offset = self.mirror(state, offset);
        let (cuts, beat) = (&state.tree.cuts, beat_at(&state.tree.cuts, offset));
        let fraction = (offset - cuts[beat]) as f64 / (cuts[beat + 1] - cuts[beat]).max(1) as f64;
        let flicks = self.pace[beat] + (self.pace[beat + 1] - self.pace[beat]) * fraction;
        if self.is_reversed { whole - flicks } else { flicks }
    }

    fn offset_after(&self, state: &State, flicks: f64) -> i64 {
        let [_, .., whole] = self.pace[..] else { return Flicks::nearest(flicks).0 };
        let flicks = (if self.is_reversed { whole - flicks } else { flicks }).clamp(0.0, whole);
        let (cuts, beat) = (&state.tree.cuts, beat_at(&self.pace, flicks));
        let fraction = (flicks - self.pace[beat]) / (self.pace[beat + 1] - self.pace[beat]);
        self.mirror(state, cuts[beat] + Flicks::nearest(fraction * (cuts[beat + 1] - cuts[beat]) as f64).0)
    }

    /// Whether offsets are flicks, so that whole numbers serve however long it plays.
    #[inline]
    fn is_exact(&self) -> bool {
        self.speed == 1.0 && self.pace.is_empty()
    }

    pub fn time_of(&self, state: &State, spot: Spot) -> Flicks {
        let (since, from) = self.anchor;
        if state.tree.length == 0 {
            return self.entered;
        }
        if spot <= self.passed[1] {
            return if spot <= self.passed[0] { PAST } else { since };
        }
        // The end of one cycle and the start of the next must round alike.
        let spot = if spot.1 == state.tree.length { (spot.0.saturating_add(1), 0) } else { spot };
        let wait = if self.is_exact() {
            Flicks((spot.0 - from.0).saturating_mul(state.tree.length)) + Flicks(spot.1 - from.1)
        } else {
            let within = self.flicks_to(state, spot.1) - self.flicks_to(state, from.1);
            Flicks::nearest(((spot.0 - from.0) as f64 * self.duration(state) + within) / self.speed)
        };
        since + wait.max(Flicks(1))
    }

    /// The flicks played at speed 1 since the anchor's cycle began.
    #[inline]
    fn played(&self, state: &State, now: Flicks) -> f64 {
        self.flicks_to(state, self.anchor.1.1) + (now - self.anchor.0).0 as f64 * self.speed
    }

    /// How many cycles are complete. One that ends now counts.
    #[inline]
    pub fn cycle(&self, state: &State, now: Flicks) -> i64 {
        let (since, from) = self.anchor;
        if state.tree.length == 0 {
            return self.cycles.unwrap_or(0);
        }
        let cycle = if self.is_exact() {
            from.0 + (now - since + Flicks(from.1)).0 / state.tree.length
        } else {
            self.paced_cycle(state, now)
        };
        cycle.min(self.cycles.unwrap_or(i64::MAX))
    }

    fn paced_cycle(&self, state: &State, now: Flicks) -> i64 {
        let (played, duration) = (self.played(state, now), self.duration(state));
        let whole_cycles = (played / duration) as i64;
        let estimate = self.anchor.1.0.saturating_add(whole_cycles);
        let next = estimate.saturating_add(1);
        // Rounding may leave the estimate one out, but only within a few flicks of a cycle's end.
        let (within, doubt) = (played - whole_cycles as f64 * duration, 4.0 * (self.speed + 1.0) + played * 1e-12);
        if doubt < within && within < duration - doubt && self.anchor.0 < now && self.passed[1] < (next, 0) {
            return estimate;
        }
        [next, estimate].into_iter().find(|cycle| self.time_of(state, (*cycle, 0)) <= now).unwrap_or(estimate - 1)
    }

    #[inline]
    pub fn plays(&self, cycle: i64) -> bool {
        (0..self.cycles.unwrap_or(i64::MAX)).contains(&cycle)
    }

    #[inline]
    pub fn progress(&self, state: &State, now: Flicks) -> Spot {
        let (cycle, (since, from), length) = (self.cycle(state, now), self.anchor, state.tree.length);
        if !self.plays(cycle) {
            return (cycle - 1, length);
        }
        let offset = match self.is_exact() {
            true => (now - since + Flicks(from.1)).0 - (cycle - from.0) * length,
            false => self.offset_after(state, self.played(state, now) - (cycle - from.0) as f64 * self.duration(state)),
        };
        (cycle, offset.clamp(0, length))
    }

    /// Where its clips are. Backwards, the cycles count down.
    #[inline]
    pub fn spot(&self, state: &State, now: Flicks) -> Spot {
        let (cycle, offset) = self.progress(state, now);
        (if self.is_reversed { -cycle } else { cycle }, self.mirror(state, offset))
    }

    /// The nearest spot that a state reaches, if it does not loop.
    pub fn within_play(&self, state: &State, spot: Spot) -> Spot {
        let Some(last) = state.cycles.map(|cycles| cycles - 1) else { return spot };
        let (first, last) = if self.is_reversed { (-last, 0) } else { (0, last) };
        spot.clamp((first, 0), (last, state.tree.length))
    }

    /// How long a cycle lasts at the present pace.
    pub fn cycle_seconds(&self, state: &State) -> f64 {
        if state.tree.length == 0 { 0.0 } else { self.duration(state) / self.speed / Flicks::SECOND.0 as f64 }
    }

    pub fn end(&self, state: &State) -> Option<Flicks> {
        self.cycles.map(|cycles| self.time_of(state, (cycles, 0)))
    }

    /// Whether it is at that spot at exactly `now`.
    pub fn passes(&self, state: &State, spot: Spot, now: Flicks) -> bool {
        self.plays(spot.0) && self.time_of(state, spot) == now
    }

    /// The first time after `now` that it is at `offset`.
    pub fn next_pass(&self, state: &State, offset: i64, now: Flicks) -> Flicks {
        let cycle = self.cycle(state, now);
        let cycles = [cycle, cycle.saturating_add(1)].into_iter().filter(|&cycle| self.plays(cycle));
        cycles.map(|cycle| self.time_of(state, (cycle, offset))).find(|time| *time > now).unwrap_or(Flicks::NEVER)
    }

    pub fn offset_of(state: &State, at: f64) -> i64 {
        Flicks::nearest(state.tree.length as f64 * at).0.max(1).min(state.tree.length)
    }

    /// If a link's `at` is reached now: the cycle in which, and since when.
    pub fn reached(&self, state: &State, at: f64, now: Flicks) -> Option<(i64, Flicks)> {
        let offset = Self::offset_of(state, at);
        if let Some(cycles) = self.cycles.or((state.tree.length == 0).then_some(1)) {
            let since = self.time_of(state, (cycles - 1, offset));
            return (since <= now).then_some((cycles - 1, since));
        }
        let cycle = self.cycle(state, now);
        [cycle - 1, cycle].into_iter().find(|&cycle| self.passes(state, (cycle, offset), now)).map(|cycle| (cycle, now))
    }

    /// The first time after `now` that a link's `at` becomes reached.
    pub fn next_reached(&self, state: &State, at: f64, now: Flicks) -> Flicks {
        let offset = Self::offset_of(state, at);
        match self.cycles.map(|cycles| self.time_of(state, (cycles - 1, offset))) {
            Some(time) if time > now => time,
            Some(_) => Flicks::NEVER,
            None => self.next_pass(state, offset, now),
        }
    }

    /// The leaf that sends events: the heaviest, and of equals the first. `None` if none has any weight.
    fn leader(&self) -> Option<usize> {
        let Some((_, leaves)) = self.weights.split_last() else { return Some(0) };
        let weighted = leaves.iter().enumerate().rev().filter(|(_, weight)| **weight > 0.0);
        weighted.max_by(|one, other| one.1.total_cmp(other.1)).map(|(leaf, _)| leaf)
    }

    /// The leader's cues in the order that they are met, with their offsets and kinds as this direction has them.
    pub fn cues<'a>(&self, state: &'a State) -> impl Iterator<Item = (i64, EventKind, &'a Cue)> + Clone + use<'a> {
        let cues = self.leader().and_then(|leaf| state.tree.leaves.get(leaf)).map_or(&[][..], |leaf| &leaf.cues);
        let (is_reversed, length) = (self.is_reversed, state.tree.length);
        (0..cues.len()).map(move |index| {
            let cue = &cues[if is_reversed { cues.len() - 1 - index } else { index }];
            match (is_reversed, cue.kind) {
                (false, kind) => (cue.offset, kind, cue),
                (true, EventKind::Begin) => (length - cue.offset, EventKind::End, cue),
                (true, EventKind::End) => (length - cue.offset, EventKind::Begin, cue),
                (true, kind) => (length - cue.offset, kind, cue),
            }
        })
    }

    /// Follows the variables from this instant on. `exits` are the `at`s of the state's links.
    /// Returns whether anything changed.
    pub fn tune(
        &mut self,
        state: &State,
        now: Flicks,
        read: &impl Fn(usize) -> f64,
        exits: impl Iterator<Item = f64>,
        weights: &mut Vec<f64>,
    ) -> bool {
        weights.clear();
        if let Some(root) = &state.tree.root {
            weights.resize(state.tree.leaves.len() + 1, 0.0);
            root.weigh(1.0, read, &self.draws, weights);
        }
        let wanted = state.speed.value(read);
        let turns = wanted != 0.0 && (wanted < 0.0) != self.is_reversed;
        if !turns && *weights == self.weights && self.limited(state, wanted) == self.speed {
            return false;
        }
        if self.anchor.0 != now {
            self.anchor_at(state, now, exits);
        }
        if turns {
            self.turn(state, now);
        }
        std::mem::swap(&mut self.weights, weights);
        self.set_pace(state);
        self.speed = self.limited(state, wanted);
        true
    }

    /// A cycle that variables can shorten still lasts a millisecond.
    fn limited(&self, state: &State, wanted: f64) -> f64 {
        let is_fixed = state.tree.length == 0 || (state.speed.by.is_none() && state.tree.root.is_none());
        wanted.abs().min(if is_fixed { 1e9 } else { self.duration(state) / limits::SHORTEST_CYCLE.0 as f64 })
    }

    fn anchor_at(&mut self, state: &State, now: Flicks, exits: impl Iterator<Item = f64>) {
        let cycle = self.cycle(state, now);
        let cues = state.tree.leaves.iter().flat_map(|leaf| &leaf.cues).map(|cue| self.mirror(state, cue.offset));
        let (mut passed, mut met) = ([(cycle - 2, i64::MAX); 2], None::<i64>);
        for offset in cues.chain(exits.map(|at| Self::offset_of(state, at))).chain([0]) {
            for spot in [(cycle - 1, offset), (cycle, offset)] {
                let time = self.time_of(state, spot);
                passed[0] = if time < now { passed[0].max(spot) } else { passed[0] };
                passed[1] = if time <= now { passed[1].max(spot) } else { passed[1] };
                met = if (time, spot.0) == (now, cycle) { Some(met.unwrap_or(offset).min(offset)) } else { met };
            }
        }
        // It stands exactly on what it meets at this instant, or after a turn it might meet that again.
        let offset = met.unwrap_or_else(|| self.progress(state, now).1).min(state.tree.length - 1).max(0);
        let offset = if self.plays(cycle) { offset } else { 0 };
        (self.anchor, self.passed) = ((now, (cycle, offset)), passed);
    }

    /// Goes back the way that it came. A state that has only just begun starts from its other end instead.
    fn turn(&mut self, state: &State, now: Flicks) {
        let (cycle, offset) = self.anchor.1;
        let is_past_an_end = !self.plays(cycle) || self.time_of(state, (cycle, 0)) == now;
        self.is_reversed = !self.is_reversed;
        if (self.entered, self.anchor.1) != (now, (0, 0)) {
            let back = self.cycles.map_or(cycle, |cycles| cycles - 1 - cycle);
            let spot = if is_past_an_end { (back + 1, 0) } else { (back, state.tree.length - offset) };
            self.put_at(state, now, spot, true);
        }
    }

    /// Each beat lasts the weighted mean of its clips' beats. Held poses have no say.
    fn set_pace(&mut self, state: &State) {
        self.pace.clear();
        let moving = || state.tree.leaves.iter().zip(&self.weights).filter(|(leaf, _)| !leaf.beats.is_empty());
        let is_still = moving().all(|(_, weight)| *weight == 0.0);
        let weighted = || moving().map(|(leaf, weight)| (&leaf.beats, if is_still { 1.0 } else { *weight }));
        let total: f64 = weighted().map(|(_, weight)| weight).sum();
        let flicks_to = |beat: usize| {
            weighted().map(|(beats, weight)| (beats[beat] - beats[0]) as f64 * (weight / total)).sum::<f64>()
        };
        self.pace.extend((0..moving().next().map_or(0, |(leaf, _)| leaf.beats.len())).map(flicks_to));
    }

    pub fn fits(&self, states: &[State]) -> bool {
        let Some(state) = states.get(self.state) else { return false };
        let (leaves, (_, (cycle, offset))) =
            (state.tree.root.as_ref().map_or(0, |_| state.tree.leaves.len() + 1), self.anchor);
        let mut counts = [cycle, offset, self.passed[0].0, self.passed[1].0].into_iter().chain(self.cycles);
        let fastest =
            self.limited(state, state.speed.factor).max(self.duration(state) / limits::SHORTEST_CYCLE.0 as f64);
        (self.weights.is_empty() || (self.weights.len(), self.draws.len()) == (leaves, state.tree.draws))
            && (self.pace.is_empty()
                || (leaves > 0 && self.pace.len() == state.tree.cuts.len() && self.pace.is_sorted()))
            && self.weights.iter().chain(&self.pace).all(|number| number.is_finite())
            && self.draws.iter().all(|draw| (0.0..1.0).contains(draw))
            && counts.all(|count| count.unsigned_abs() < 1 << 61)
            && (state.tree.length == 0 || (0.0..=fastest).contains(&self.speed))
    }
}
