//! When the `at`s of a state's links are reached. The times come from a real playhead, so they round as in play.

use crate::Flicks;
use crate::graph::linked::{Graph, Layer, Link, State};
use crate::graph::machine::Machine;
use crate::graph::playhead::Playhead;

impl State {
    /// Whether no variable or chance changes its pace.
    pub(super) fn is_steady(&self) -> bool {
        self.tree.root.is_none() && self.speed.by.is_none()
    }

    /// Whether the link has an `at` that is not always reached here.
    pub(super) fn delays(&self, link: &Link) -> bool {
        link.at.is_some() && self.tree.length > 0
    }
}

impl Link {
    /// How long before its `at` it opens.
    pub(super) fn lead(&self) -> Flicks {
        if self.end_with_clip { self.fade.length } else { Flicks::ZERO }
    }
}

impl Graph {
    /// How long a state plays with every variable at 1, and whether it loops, in which case that is one cycle.
    pub fn length_of(&self, state: &str) -> Option<(Flicks, bool)> {
        let (layer, named) = self.find_state(state).ok().map(|(layer, named)| (&self.layers[layer], named))?;
        let clock = Clock::new(layer, layer.states[named].entry, 0);
        let length =
            if clock.state.tree.length > 0 { clock.time_of(clock.state.cycles.unwrap_or(1), 0) } else { Flicks::ZERO };
        Some((length, clock.state.cycles.is_none()))
    }
}

/// A state that was entered at time 0, with every variable at 1. Unless it is steady, only the order of times holds.
pub(super) struct Clock<'a> {
    state: &'a State,
    machine: Machine,
}

impl<'a> Clock<'a> {
    /// `offset` is one of [`Clock::offset`].
    pub fn new(layer: &'a Layer, index: usize, offset: i64) -> Self {
        let (state, mut machine) = (&layer.states[index], Machine::new(layer, index, Flicks::ZERO));
        machine.current.draws.resize(state.tree.draws, 0.0);
        machine.current.tune(state, Flicks::ZERO, &|_| 1.0, std::iter::empty(), &mut Vec::new());
        if offset > 0 {
            machine.current.put_at(state, Flicks::ZERO, (0, offset), false);
        }
        Self { state, machine }
    }

    /// Where a link's `offset` puts the playhead.
    pub fn offset(state: &State, fraction: f64) -> i64 {
        if fraction > 0.0 { Playhead::offset_of(state, fraction).min(state.tree.length - 1).max(0) } else { 0 }
    }

    /// When the link's `at` is first reached. `None` if that depends on the pace.
    pub fn opening(&self, link: &Link) -> Option<Flicks> {
        if !self.state.delays(link) {
            return Some(Flicks::ZERO);
        }
        let is_known = self.state.is_steady() || link.lead() == Flicks::ZERO;
        is_known.then(|| match self.machine.exit(self.state, link, Flicks::ZERO) {
            Some(_) => Flicks::ZERO,
            None => self.machine.next_exit(self.state, link, Flicks::ZERO),
        })
    }

    pub fn time_of(&self, cycle: i64, offset: i64) -> Flicks {
        self.machine.current.time_of(self.state, (cycle, offset))
    }
}

/// The most by which links can put off the moment that a state's own links are first tried.
#[derive(Clone, Copy, Default)]
struct Delay {
    offset: f64,
    lock: Flicks,
    syncs: bool,
}

pub(super) struct Arrivals {
    /// By state.
    delays: Vec<Delay>,
    /// Whether a link into a state without motion is uninterruptible. That carries on to the state after.
    branches_lock: bool,
}

impl Arrivals {
    pub fn new(layer: &Layer) -> Self {
        let branches = || layer.states.iter().filter(|state| !state.has_motion && !state.is_sub_graph());
        let mut leaves_a_branch = vec![false; layer.links.len()];
        branches().flat_map(|state| &state.links).for_each(|run| leaves_a_branch[run.start] = true);
        let into_branches = || layer.links.iter().filter(|link| !layer.states[layer.states[link.to].entry].has_motion);
        let (has_branches, branches_sync) = (branches().next().is_some(), into_branches().any(|link| link.sync));
        let branches_lock = into_branches().any(|link| !link.fade.interruptible);
        let mut arrivals = Self { delays: vec![Delay::default(); layer.states.len()], branches_lock };
        for (link, leaves_a_branch) in layer.links.iter().zip(leaves_a_branch) {
            let from_branch = leaves_a_branch || (link.is_from_any && has_branches);
            let lock = arrivals.lock(link, from_branch);
            let delay = &mut arrivals.delays[layer.states[link.to].entry];
            (delay.offset, delay.lock) = (delay.offset.max(link.offset), delay.lock.max(lock));
            delay.syncs |= link.sync || (from_branch && branches_sync);
        }
        arrivals
    }

    /// The longest that the link can block those of its target.
    pub fn lock(&self, link: &Link, from_branch: bool) -> Flicks {
        match (from_branch, link.fade.interruptible) {
            (false, false) => link.fade.length,
            (false, true) => Flicks::ZERO,
            (true, true) if !self.branches_lock => Flicks::ZERO,
            // It takes over the fade into the branch, which `cross_fade` can make as long as it likes.
            (true, _) => Flicks::NEVER,
        }
    }

    /// The time on a clock without offset by which the state's links have surely begun to be tried.
    pub fn latest(&self, index: usize, clock: &Clock) -> Flicks {
        let Delay { offset, lock, syncs } = self.delays[index];
        if syncs || (lock > Flicks::ZERO && !clock.state.is_steady()) {
            return Flicks::NEVER;
        }
        clock.time_of(0, Clock::offset(clock.state, offset)) + lock
    }
}
