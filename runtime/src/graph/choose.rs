//! Which link is taken, and when.

use super::Fade;
use super::linked::{Layer, Link, State};
use super::machine::{Departure, Machine, Notice, Run};
use super::take::Move;
use super::variables::Spending;
use crate::{Flicks, limits};

/// A link whose `at` is reached.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The cycle in which, if it has an `at`.
    cycle: Option<i64>,
    since: Flicks,
    fade: Flicks,
}

/// How a link stands at one instant.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    Closed,
    /// An any-state link that is open, but leads to the current state.
    AtHome,
    /// Not tried, because this earlier any-state link holds the current state.
    HeldBy(usize),
    Open(Exit),
}

impl Machine {
    /// `None` while the link must wait for its `at`.
    pub fn exit(&self, state: &State, link: &Link, now: Flicks) -> Option<Exit> {
        let fade = link.fade.length;
        let Some(at) = link.at else { return Some(Exit { cycle: None, since: self.current.entered, fade }) };
        let reached = |time| self.current.reached(state, at, time);
        if !link.end_with_clip {
            return reached(now).map(|(cycle, since)| Exit { cycle: Some(cycle), since, fade });
        }
        if link.when.is_some() {
            return reached(now + fade).map(|(cycle, end)| Exit { cycle: Some(cycle), since: end - fade, fade });
        }
        // With nothing else to wait for, a start that was missed only shortens the fade.
        let end = reached(now).map_or_else(|| self.current.next_reached(state, at, now), |(_, since)| since);
        let (cycle, _) = (end <= now + fade && end != Flicks::NEVER).then(|| reached(end.max(now)))??;
        Some(Exit { cycle: Some(cycle), since: end - fade, fade: if end > now { end - now } else { fade } })
    }

    /// The first time after `now` that the link's `at` becomes reached.
    pub fn next_exit(&self, state: &State, link: &Link, now: Flicks) -> Flicks {
        let early = if link.end_with_clip { link.fade.length } else { Flicks::ZERO };
        let end = link.at.map(|at| self.current.next_reached(state, at, now + early));
        end.filter(|end| *end != Flicks::NEVER).map_or(Flicks::NEVER, |end| end - early)
    }

    /// Whether the current state has no motion and was entered at this instant.
    pub fn is_passing_through(&self, layer: &Layer, now: Flicks) -> bool {
        self.current.entered == now && !layer.states[self.current.state].has_motion
    }

    pub fn is_locked(&self, layer: &Layer, now: Flicks) -> bool {
        self.fade.is_some_and(|fade| !fade.interruptible) && !self.is_passing_through(layer, now)
    }

    /// Each link of the current state, in the order that they are tried.
    pub fn standings<'a>(
        &'a self,
        layer: &'a Layer,
        read: &'a impl Fn(usize) -> f64,
        now: Flicks,
    ) -> impl Iterator<Item = (usize, Standing)> + 'a {
        let (from, mut holder) = (self.current.state, None::<usize>);
        layer.links_of(from).map(move |(index, link)| {
            let held = holder.filter(|holder| link.is_from_any && layer.links[*holder].scope == link.scope);
            let holds = |_: &Exit| link.when.as_ref().is_none_or(|when| when.holds(read));
            let standing = match (held, self.exit(&layer.states[from], link, now).filter(holds)) {
                (Some(holder), _) => Standing::HeldBy(holder),
                (None, None) => Standing::Closed,
                (None, Some(exit)) if layer.leads_away(link, from) => Standing::Open(exit),
                (None, Some(_)) => {
                    holder = link.holds_its_state().then_some(index).or(holder);
                    Standing::AtHome
                }
            };
            (index, standing)
        })
    }

    pub fn follow_links(&mut self, run: &mut Run) {
        for index in 0..self.forced.len() {
            let (to, length) = self.forced[index];
            self.forget_entries(run.now, false);
            self.depart(run, None, Vec::new());
            self.take(run, Move { to, fade: Fade::linear(length), last_cycle: None, offset: 0.0, sync: false });
            self.resting = false;
        }
        self.forced.clear();
        if self.resting {
            let state = run.state(self.current.state);
            let mut timed = run.layer.links_of(self.current.state).filter(|(_, link)| link.at.is_some());
            let begins_now = |link| self.exit(state, link, run.now).is_some_and(|exit| exit.since == run.now);
            self.resting = self.route.is_empty() && !timed.any(|(_, link)| begins_now(link));
        }
        while let Some((index, exit, beaten)) = self.choose(run) {
            let link = &run.layer.links[index];
            let spending = Spending { time: run.now, layer: run.layer_index, link: index, from: self.current.state };
            self.forget_entries(run.now, link.at.is_some());
            if self.route.pop_if(|next| *next == index).is_some() {
                self.just_entered.clear();
            } else {
                if run.variables.spend(&link.triggers, spending) {
                    self.just_entered.clear();
                } else if self.just_entered.contains(&run.state(link.to).entry) {
                    self.resting = true;
                    run.scratch.notices.push(Notice::EndlessLoop);
                    break;
                }
                self.route.clear();
            }
            self.depart(run, Some(index), beaten);
            let (fade, last_cycle) =
                (Fade { length: exit.fade, ..link.fade }, exit.cycle.filter(|_| link.when.is_none()));
            self.take(run, Move { to: link.to, fade, last_cycle, offset: link.offset, sync: link.sync });
        }
        if self.fade_end() <= run.now {
            self.end_fade(run);
        }
    }

    /// Time that has passed ends a loop, unless it is so little that a loop of `at`s would all but stop the clock.
    fn forget_entries(&mut self, now: Flicks, is_timed: bool) {
        if self.current.entered != now && !(is_timed && now - self.first_entered < limits::SHORTEST_CYCLE) {
            self.just_entered.clear();
        }
    }

    /// The link to take, and the later ones that are open too.
    fn choose(&self, run: &Run) -> Option<(usize, Exit, Vec<usize>)> {
        if self.resting || self.is_locked(run.layer, run.now) {
            return None;
        }
        let read = |variable| run.variables.number(variable, run.layer_index, run.now);
        // On a journey, only an any-state link can cut in.
        let is_tried = |index: usize| self.route.is_empty() || run.layer.links[index].is_from_any;
        let mut open = self.standings(run.layer, &read, run.now).filter_map(|(index, standing)| match standing {
            Standing::Open(exit) if is_tried(index) => Some((index, exit)),
            _ => None,
        });
        match open.next() {
            Some((index, exit)) => Some((index, exit, open.map(|(index, _)| index).collect())),
            None => self.next_hop(run).map(|(index, exit)| (index, exit, Vec::new())),
        }
    }

    /// A link with no `at` waits for the fade before it, so that each state on the way is seen.
    fn next_hop(&self, run: &Run) -> Option<(usize, Exit)> {
        let (index, state) = (*self.route.last()?, run.state(self.current.state));
        let link = &run.layer.links[index];
        let waits = link.at.is_none() && self.fade.is_some() && !self.is_passing_through(run.layer, run.now);
        self.exit(state, link, run.now).filter(|_| !waits).map(|exit| (index, exit))
    }

    fn depart(&mut self, run: &Run, link: Option<usize>, beaten: Vec<usize>) {
        if self.current.entered != run.now {
            self.departures.clear();
        }
        self.departures.push(Departure { from: self.current.state, link, beaten });
    }
}
