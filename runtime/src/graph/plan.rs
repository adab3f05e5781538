//! A layer's blend plan: which clips show, at what times and with what weights.

use super::linked::{Layer, State};
use super::machine::Machine;
use super::playhead::Playhead;
use super::tree::Spot;
use crate::Flicks;

/// One thing that a layer shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    /// One of the graph's clips. `lap` goes up by one each time that it wraps, and down if it plays backwards.
    Clip { clip: usize, lap: i64, time: Flicks },
    /// No clip: everything at rest.
    Rest,
    /// The pose that the oldest outgoing states were merged into.
    Frozen,
}

/// The weights add up to 1. The rest pose's is below 0 where a direct blend's come to more.
#[inline]
pub(super) fn for_each_leaf(state: &State, playhead: &Playhead, spot: Spot, mut visit: impl FnMut(Motion, f64)) {
    let motion = |leaf: usize| match state
        .tree
        .leaves
        .get(leaf)
        .and_then(|leaf| Some((leaf.clip?, leaf.time_at(&state.tree.cuts, spot))))
    {
        Some((clip, (lap, time))) => Motion::Clip { clip, lap, time },
        None => Motion::Rest,
    };
    if playhead.weights.is_empty() {
        return visit(motion(0), 1.0);
    }
    let weighted = playhead.weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0);
    weighted.for_each(|(leaf, weight)| visit(motion(leaf), *weight));
}

impl Machine {
    /// The weight of the current state.
    #[inline]
    pub fn weight(&self, now: Flicks) -> f64 {
        self.fade.map_or(1.0, |fade| fade.weight_after(now - self.current.entered))
    }

    /// The current state and then the outgoing ones, newest first, each with its spot and its weight.
    #[inline]
    pub fn for_each_playing(&self, layer: &Layer, now: Flicks, mut visit: impl FnMut(&Playhead, Spot, f64)) {
        let (weight, mut newer) = (self.weight(now), &layer.states[self.current.state]);
        let mut spot = self.current.spot(newer, now);
        visit(&self.current, spot, weight);
        for outgoing in self.outgoing.iter().rev() {
            let state = &layer.states[outgoing.playhead.state];
            spot = match outgoing.follows {
                Some(follow) => {
                    let (mark, fraction) = newer.tree.phase_at(spot, follow.by_markers);
                    let spot = state.tree.spot_at((mark + follow.marks_ahead, fraction), follow.by_markers);
                    outgoing.playhead.within_play(state, spot)
                }
                None => outgoing.playhead.spot(state, now),
            };
            newer = state;
            visit(&outgoing.playhead, spot, outgoing.share * (1.0 - weight));
        }
    }

    /// Newest first, with weights that add up to 1. The same motions come until the machine next runs, so at
    /// the ends of a fade some have no weight.
    #[inline]
    pub fn for_each_motion(&self, layer: &Layer, now: Flicks, mut visit: impl FnMut(Motion, f64)) {
        self.for_each_playing(layer, now, |playhead, spot, weight| {
            for_each_leaf(&layer.states[playhead.state], playhead, spot, |motion, share| visit(motion, share * weight));
        });
        if self.frozen_share > 0.0 {
            visit(Motion::Frozen, self.frozen_share * (1.0 - self.weight(now)));
        }
    }
}
