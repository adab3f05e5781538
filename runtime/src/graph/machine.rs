//! The state machine of one layer. `docs/playback.md` states the rules that this follows.

use super::instance::Variables;
use super::link::{Graph, Layer, Link, State};
use super::playhead::Playhead;
use crate::{EventKind, Flicks, Name};
use serde::{Deserialize, Serialize};

const MOST_OUTGOING: usize = 8;

/// One thing that a layer shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    /// One of the graph's clips, at a time.
    Clip(usize, Flicks),
    /// A state without a clip: everything at rest.
    Rest,
    /// The pose that the oldest outgoing states were merged into.
    Frozen,
}

pub(crate) enum Notice {
    Event(EventKind, Name),
    /// `motion` must be merged into the layer's frozen pose, making up `share` of it.
    Freeze {
        layer: usize,
        motion: Motion,
        share: f64,
    },
    EndlessLoop,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fade {
    pub length: Flicks,
    pub interruptible: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Machine {
    pub current: Playhead,
    began: Flicks,
    /// The file index of the link that led to the current state.
    pub last_link: Option<usize>,
    /// Runs from the moment that the current state was entered.
    fade: Option<Fade>,
    /// With `frozen_share`, these shares add up to 1.
    pub outgoing: Vec<(Playhead, f64)>,
    frozen_share: f64,
    /// States that have yet to report `exit`, oldest first.
    leaving: Vec<usize>,
    /// Links made by `cross_fade`, waiting to be taken.
    pub forced: Vec<(usize, Flicks)>,
    /// States entered at the instant `current.entered`, since a Trigger was last spent.
    just_entered: Vec<usize>,
    /// Set by a loop that takes no time.
    pub resting: bool,
    // An instant may be run several times, and must report its events once.
    reported_due: Option<Flicks>,
    reported_opening: Option<Flicks>,
}

/// One layer at one instant.
pub(super) struct Run<'a> {
    pub graph: &'a Graph,
    pub layer_index: usize,
    pub now: Flicks,
    pub variables: &'a mut Variables,
    pub notices: &'a mut Vec<Notice>,
    /// Where `exit`s belong if a way through states without motion turns out to have no fade.
    pub exits_belong_at: Option<usize>,
}

impl<'a> Run<'a> {
    fn layer(&self) -> &'a Layer {
        &self.graph.layers[self.layer_index]
    }

    fn state(&self, index: usize) -> &'a State {
        &self.layer().states[index]
    }

    fn report(&mut self, kind: EventKind, state: usize) {
        self.notices.push(Notice::Event(kind, self.state(state).name.clone()));
    }
}

fn events_of<'a>(graph: &'a Graph, state: &State) -> &'a [(Flicks, Name)] {
    state.clip.map_or(&[], |clip| &graph.clips[clip].events)
}

fn exit_points<'a>(layer: &'a Layer, state: &'a State) -> impl Iterator<Item = f64> + 'a {
    layer.from_any.iter().chain(&state.links).filter_map(|link| link.at)
}

fn motion_of(layer: &Layer, playhead: &Playhead, now: Flicks) -> Motion {
    let state = &layer.states[playhead.state];
    state.clip.map_or(Motion::Rest, |clip| Motion::Clip(clip, playhead.clip_time(state, now)))
}

impl Machine {
    pub fn new(layer: &Layer, start: usize, now: Flicks) -> Self {
        Self {
            current: Playhead { state: start, entered: now, cycles: layer.states[start].cycles },
            began: now,
            last_link: None,
            fade: None,
            outgoing: Vec::new(),
            frozen_share: 0.0,
            leaving: Vec::new(),
            forced: Vec::new(),
            just_entered: Vec::new(),
            resting: false,
            reported_due: None,
            reported_opening: None,
        }
    }

    pub fn fits(&self, layer: &Layer) -> bool {
        let playing = self.outgoing.iter().map(|(playhead, _)| playhead.state).chain([self.current.state]);
        let waiting = self.leaving.iter().copied().chain(self.forced.iter().map(|(state, _)| *state));
        playing.chain(waiting).all(|state| state < layer.states.len())
    }

    pub fn begin(&mut self, run: &mut Run) {
        self.enter(run, self.current.state);
    }

    pub fn run(&mut self, run: &mut Run) {
        if self.fade_end() <= run.now {
            self.end_fade(run);
        }
        self.report_due(run);
        self.follow_links(run);
        self.report_opening(run);
    }

    /// The first time after `now` at which this layer has something to do.
    pub fn next_due(&self, graph: &Graph, layer: &Layer, now: Flicks) -> Flicks {
        let state = &layer.states[self.current.state];
        let events = events_of(graph, state).iter().map(|(offset, _)| self.current.next_pass(state, *offset, now));
        let exits = exit_points(layer, state).map(|at| self.current.next_reached(state, at, now));
        let end = self.current.end(state).filter(|end| *end > now);
        events.chain(exits).chain(end).fold(self.fade_end(), Flicks::min)
    }

    /// The weight of the current state.
    pub fn weight(&self, now: Flicks) -> f64 {
        match self.fade {
            Some(fade) if now < self.fade_end() => (now - self.current.entered).0 as f64 / fade.length.0 as f64,
            _ => 1.0,
        }
    }

    /// The blend plan: what shows, newest first, with weights that add up to 1.
    #[inline]
    pub fn for_each_motion(&self, layer: &Layer, now: Flicks, mut visit: impl FnMut(Motion, f64)) {
        let weight = self.weight(now);
        if weight > 0.0 {
            visit(motion_of(layer, &self.current, now), weight);
        }
        if weight < 1.0 {
            for (playhead, share) in self.outgoing.iter().rev() {
                visit(motion_of(layer, playhead, now), share * (1.0 - weight));
            }
            if self.frozen_share > 0.0 {
                visit(Motion::Frozen, self.frozen_share * (1.0 - weight));
            }
        }
    }

    fn fade_end(&self) -> Flicks {
        self.fade.map_or(Flicks::NEVER, |fade| self.current.entered + fade.length)
    }

    fn end_fade(&mut self, run: &mut Run) {
        let (at, layer) = (run.exits_belong_at.take().unwrap_or(run.notices.len()), run.layer());
        let exits =
            self.leaving.drain(..).map(|state| Notice::Event(EventKind::Exit, layer.states[state].name.clone()));
        run.notices.splice(at..at, exits);
        self.outgoing.clear();
        self.frozen_share = 0.0;
        self.fade = None;
    }

    fn report_events(&self, run: &mut Run, cycle: i64) {
        let state = run.state(self.current.state);
        for (offset, name) in events_of(run.graph, state) {
            if self.current.passes(state, cycle, *offset, run.now) {
                run.notices.push(Notice::Event(EventKind::Clip, name.clone()));
            }
        }
    }

    /// The cycle that is playing, and whether it begins at this instant.
    fn cycle_now(&self, run: &Run) -> (i64, bool) {
        let state = run.state(self.current.state);
        let cycle = self.current.cycle(state, run.now);
        (cycle, self.current.time_of(state, cycle, Flicks::ZERO) == run.now)
    }

    fn report_due(&mut self, run: &mut Run) {
        if self.reported_due.replace(run.now) == Some(run.now) {
            return;
        }
        let (cycle, begins_now) = self.cycle_now(run);
        self.report_events(run, if begins_now { cycle - 1 } else { cycle });
        if self.current.end(run.state(self.current.state)) == Some(run.now) {
            run.report(EventKind::Finished, self.current.state);
        }
    }

    fn report_opening(&mut self, run: &mut Run) {
        let (cycle, begins_now) = self.cycle_now(run);
        if begins_now && self.reported_opening.replace(run.now) != Some(run.now) {
            self.report_events(run, cycle);
        }
    }

    fn follow_links(&mut self, run: &mut Run) {
        for index in 0..self.forced.len() {
            let (to, length) = self.forced[index];
            self.take(run, to, Fade { length, interruptible: true }, None);
            (self.resting, self.last_link) = (false, None);
        }
        self.forced.clear();
        if self.resting {
            let state = run.state(self.current.state);
            let reached_now = |at| self.current.reached(state, at, run.now).is_some_and(|(_, since)| since == run.now);
            self.resting = !exit_points(run.layer(), state).any(reached_now);
        }
        while let Some((link, cycle)) = self.open_link(run) {
            if run.variables.spend(&link.triggers, run.layer_index, run.now) {
                self.just_entered.clear();
            } else if self.current.entered == run.now && self.just_entered.contains(&link.to) {
                self.resting = true;
                run.notices.push(Notice::EndlessLoop);
                break;
            }
            let fade = Fade { length: link.fade, interruptible: link.interruptible };
            self.take(run, link.to, fade, cycle.filter(|_| link.when.is_none()));
            self.last_link = Some(link.index_in_file);
        }
        if self.fade_end() <= run.now {
            self.end_fade(run);
        }
    }

    /// Whether the current state has no motion and was entered at this instant.
    fn is_passing_through(&self, run: &Run) -> bool {
        self.current.entered == run.now && !run.state(self.current.state).has_motion
    }

    /// The first open link, with the cycle in which its `at` is reached.
    fn open_link<'a>(&self, run: &Run<'a>) -> Option<(&'a Link, Option<i64>)> {
        let is_locked = self.fade.is_some_and(|fade| !fade.interruptible) && !self.is_passing_through(run);
        if self.resting || is_locked {
            return None;
        }
        let state = run.state(self.current.state);
        let read = |variable| run.variables.number(variable, run.layer_index, run.now);
        let open = |link: &'a Link| {
            let cycle = match link.at {
                Some(at) => Some(self.current.reached(state, at, run.now)?.0),
                None => None,
            };
            link.when.as_ref().is_none_or(|when| when.holds(&read)).then_some((link, cycle))
        };
        for (link, cycle) in run.layer().from_any.iter().filter_map(open) {
            if link.to != self.current.state {
                return Some((link, cycle));
            }
            if link.triggers.is_empty() && link.at.is_none() {
                break;
            }
        }
        state.links.iter().find_map(open)
    }

    /// `last_cycle` stops the state that is left from wrapping while it fades.
    fn take(&mut self, run: &mut Run, to: usize, mut fade: Fade, last_cycle: Option<i64>) {
        if self.is_passing_through(run) {
            run.report(EventKind::Exit, self.current.state);
            fade = match self.fade.filter(|_| run.now != self.began) {
                Some(into) => Fade {
                    length: fade.length.max(into.length),
                    interruptible: fade.interruptible && into.interruptible,
                },
                // Nothing has been shown yet, so there is nothing to fade from.
                None => Fade { length: Flicks::ZERO, ..fade },
            };
        } else {
            self.send_current_out(run, last_cycle);
        }
        self.fade = Some(fade);
        if !run.state(to).has_motion {
            run.exits_belong_at.get_or_insert(run.notices.len());
        } else if fade.length == Flicks::ZERO {
            self.end_fade(run);
        } else {
            run.exits_belong_at = None;
        }
        if let Some(index) = self.leaving.iter().position(|state| *state == to) {
            run.report(EventKind::Exit, self.leaving.remove(index));
        }
        self.enter(run, to);
    }

    fn send_current_out(&mut self, run: &mut Run, last_cycle: Option<i64>) {
        let weight = self.weight(run.now);
        self.frozen_share *= 1.0 - weight;
        self.outgoing.iter_mut().for_each(|(_, share)| *share *= 1.0 - weight);
        let cycles = self.current.cycles.or(last_cycle.map(|cycle| cycle + 1));
        self.outgoing.push((Playhead { cycles, ..self.current }, weight));
        self.outgoing.retain(|(_, share)| *share > 0.0);
        self.leaving.push(self.current.state);
        if self.outgoing.len() > MOST_OUTGOING {
            let (oldest, share) = self.outgoing.remove(0);
            self.frozen_share += share;
            let motion = motion_of(run.layer(), &oldest, run.now);
            run.notices.push(Notice::Freeze { layer: run.layer_index, motion, share: share / self.frozen_share });
        }
    }

    fn enter(&mut self, run: &mut Run, state: usize) {
        if self.current.entered != run.now {
            self.just_entered.clear();
        }
        self.just_entered.push(state);
        self.current = Playhead { state, entered: run.now, cycles: run.state(state).cycles };
        (self.reported_due, self.reported_opening) = (None, None);
        run.report(EventKind::Enter, state);
        // A state that plays a held pose has finished as soon as it begins.
        self.report_due(run);
    }
}
