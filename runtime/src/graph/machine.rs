//! The state machine of one layer: what it holds, and the order of an instant.
//! `docs/playback.md` states the rules that this follows.

use super::Fade;
use super::linked::{Actions, Layer, State};
use super::plan::Motion;
use super::playhead::Playhead;
use super::variables::Variables;
use crate::{EventKind, Flicks, Name};
use serde::{Deserialize, Serialize};

pub(crate) enum Notice {
    Event(EventKind, Name, Option<Actions>),
    /// For a timeline: a state became current.
    Entered {
        layer: usize,
        state: Name,
        fade: Option<Fade>,
    },
    /// `motions` must be merged into the layer's frozen pose, making up `share` of it.
    Freeze {
        layer: usize,
        motions: Vec<(Motion, f64)>,
        share: f64,
    },
    EndlessLoop,
}

/// Buffers that every run shares.
#[derive(Default)]
pub(crate) struct Scratch {
    pub notices: Vec<Notice>,
    pub(super) weights: Vec<f64>,
}

/// How an outgoing state keeps in step with the one that came after it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Follow {
    pub by_markers: bool,
    pub marks_ahead: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outgoing {
    pub playhead: Playhead,
    pub share: f64,
    pub follows: Option<Follow>,
}

/// A state that was left, by a link or else by `cross_fade`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Departure {
    pub from: usize,
    pub link: Option<usize>,
    /// The links that were open too, and came later in the order.
    pub beaten: Vec<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Machine {
    pub current: Playhead,
    pub began: Option<Flicks>,
    /// The layer's weight when it last ran, for root motion since then.
    pub last_weight: f64,
    /// Those of the instant at which the current state was entered, for a debugger.
    pub departures: Vec<Departure>,
    /// Runs from the moment that the current state was entered.
    pub fade: Option<Fade>,
    /// Oldest first. With `frozen_share`, their shares add up to 1.
    pub outgoing: Vec<Outgoing>,
    pub frozen_share: f64,
    /// States and sub-graphs that have yet to report `exit`, oldest first.
    pub leaving: Vec<usize>,
    /// Links made by `cross_fade`, waiting to be taken.
    pub forced: Vec<(usize, Flicks)>,
    /// The links that `travel` has yet to take, the last one first.
    pub route: Vec<usize>,
    /// States entered since a Trigger was last spent: at one instant, or by `at`s within the shortest cycle.
    pub just_entered: Vec<usize>,
    pub first_entered: Flicks,
    /// Set by a loop that takes no time, or next to none.
    pub resting: bool,
    pub open_ranges: Vec<Name>,
    /// Set when the playhead may have come into or out of a range without passing its ends.
    pub has_jumped: bool,
    // An instant may be run several times, and must report its events once.
    pub reported_due: Option<Flicks>,
    pub reported_opening: Option<Flicks>,
}

/// One layer at one instant.
pub(super) struct Run<'a> {
    pub layer: &'a Layer,
    pub layer_index: usize,
    pub now: Flicks,
    pub variables: &'a mut Variables,
    pub random: &'a mut u64,
    pub scratch: &'a mut Scratch,
    /// If a way through states without motion turns out to have no fade: where among the notices `exit`s belong,
    /// and how many. Those of sub-graphs that are left on the way come after it.
    pub exits_belong_at: Option<(usize, usize)>,
    /// Whether a link on such a way had `sync`.
    pub carries_phase: bool,
}

impl State {
    pub(super) fn notice(&self, kind: EventKind) -> Notice {
        let actions = match kind {
            EventKind::Enter => Some(&self.on_enter),
            EventKind::Exit => Some(&self.on_exit),
            _ => None,
        };
        Notice::Event(kind, self.name.clone(), actions.filter(|actions| !actions.is_empty()).cloned())
    }
}

impl<'a> Run<'a> {
    pub fn state(&self, index: usize) -> &'a State {
        &self.layer.states[index]
    }

    pub fn report(&mut self, kind: EventKind, state: usize) {
        self.scratch.notices.push(self.state(state).notice(kind));
    }
}

impl Machine {
    pub fn new(layer: &Layer, start: usize, now: Flicks) -> Self {
        Self { current: Playhead::new(start, &layer.states[start], now), ..Self::default() }
    }

    pub fn fits(&self, layer: &Layer) -> bool {
        let mut playing = self.outgoing.iter().map(|outgoing| &outgoing.playhead).chain([&self.current]);
        let requested = self.forced.iter().map(|(state, _)| *state);
        let left = self.departures.iter().map(|departure| departure.from);
        let taken = self.departures.iter().flat_map(|departure| departure.link.iter().chain(&departure.beaten));
        let has_marks = |playhead: &Playhead| !layer.states[playhead.state].tree.marks.is_empty();
        let leaders = self.outgoing.iter().skip(1).map(|outgoing| &outgoing.playhead).chain([&self.current]);
        let can_follow = |(outgoing, leader): (&Outgoing, &Playhead)| {
            outgoing.follows.is_none_or(|follow| {
                follow.marks_ahead.unsigned_abs() < 1 << 61
                    && (!follow.by_markers || (has_marks(&outgoing.playhead) && has_marks(leader)))
            })
        };
        playing.all(|playhead| playhead.fits(&layer.states))
            && self.outgoing.iter().zip(leaders).all(can_follow)
            && (self.began.is_none() || self.current.draws.len() == layer.states[self.current.state].tree.draws)
            && self.leaving.iter().copied().chain(requested).chain(left).all(|state| state < layer.states.len())
            && taken.chain(&self.route).all(|link| *link < layer.links.len())
    }

    pub fn run(&mut self, run: &mut Run) {
        if self.began.is_none() {
            self.began = Some(run.now);
            self.enter(run, None, self.current.state, |_, _| {});
        }
        if self.fade_end() <= run.now {
            self.end_fade(run);
        }
        self.report_due(run);
        self.follow_links(run);
        // A state that is left keeps the pace and proportions that it had, so only now are variables followed.
        let (was_reversed, phase) = (self.current.is_reversed, self.followed_phase(run));
        if self.draws_again(run) {
            self.draw(run);
        }
        if self.tune(run) {
            self.has_jumped = true;
            if self.current.is_reversed != was_reversed {
                self.after_turning(run, phase);
            }
            self.follow_links(run);
        }
        self.report_opening(run);
    }

    /// In marks. It is 0 unless an outgoing state keeps in step with the current one.
    fn followed_phase(&self, run: &Run) -> f64 {
        let Some(follow) = self.outgoing.last().and_then(|last| last.follows) else { return 0.0 };
        let state = run.state(self.current.state);
        let (mark, fraction) = state.tree.phase_at(self.current.spot(state, run.now), follow.by_markers);
        mark as f64 + fraction
    }

    /// A turn numbers the cycles anew, which must not move a follower. It may also finish the state.
    fn after_turning(&mut self, run: &mut Run, earlier_phase: f64) {
        let shift = libm::round(earlier_phase - self.followed_phase(run)) as i64;
        if let Some(follow) = self.outgoing.last_mut().and_then(|last| last.follows.as_mut()) {
            follow.marks_ahead += shift;
        }
        if self.current.entered != run.now {
            self.reported_due = None;
            self.report_due(run);
        }
    }

    /// For a layer that is gone, or begins again: everything that it has entered reports its end.
    pub fn stop(mut self, layer: &Layer, notices: &mut Vec<Notice>) {
        self.close_ranges(notices);
        let current = self.began.map(|_| self.current.state);
        let around = current.into_iter().flat_map(|state| layer.sub_graphs_around(state, None));
        let states = self.leaving.into_iter().chain(current).chain(around);
        notices.extend(states.map(|state| layer.states[state].notice(EventKind::Exit)));
    }

    /// The first time after `now` at which this layer has something to do.
    pub fn next_due(&self, layer: &Layer, now: Flicks) -> Flicks {
        let state = &layer.states[self.current.state];
        let cues = self.current.cues(state).map(|(offset, ..)| offset).chain((state.tree.draws > 0).then_some(0));
        let cues = cues.map(|offset| self.current.next_pass(state, offset, now));
        let exits = layer.links_of(self.current.state).map(|(_, link)| self.next_exit(state, link, now));
        let end = self.current.end(state).filter(|end| *end > now);
        cues.chain(exits).chain(end).fold(self.fade_end(), Flicks::min)
    }

    pub fn fade_end(&self) -> Flicks {
        self.fade.map_or(Flicks::NEVER, |fade| self.current.entered + fade.length)
    }

    pub fn end_fade(&mut self, run: &mut Run) {
        let ((at, count), layer) = (run.exits_belong_at.take().unwrap_or_default(), run.layer);
        let mut exits = self.leaving.drain(..).map(|state| layer.states[state].notice(EventKind::Exit));
        run.scratch.notices.splice(at..at, exits.by_ref().take(count));
        run.scratch.notices.extend(exits);
        self.outgoing.clear();
        self.frozen_share = 0.0;
        self.fade = None;
    }

    /// A random choice is made on entry, and again as each later cycle begins.
    fn draws_again(&self, run: &Run) -> bool {
        let is_due = || matches!(self.cycle_now(run), (cycle, true) if self.current.plays(cycle));
        !self.current.draws.is_empty()
            && self.current.entered != run.now
            && self.reported_opening != Some(run.now)
            && is_due()
    }

    pub fn draw(&mut self, run: &mut Run) {
        let draws = run.state(self.current.state).tree.draws;
        self.current.draws.clear();
        self.current.draws.extend(std::iter::repeat_with(|| crate::world::next_random(run.random)).take(draws));
    }

    pub fn tune(&mut self, run: &mut Run) -> bool {
        let (state, variables) = (run.state(self.current.state), &*run.variables);
        let read = |variable| variables.number(variable, run.layer_index, run.now);
        let exits = run.layer.links_of(self.current.state).filter_map(|(_, link)| link.at);
        self.current.tune(state, run.now, &read, exits, &mut run.scratch.weights)
    }
}
