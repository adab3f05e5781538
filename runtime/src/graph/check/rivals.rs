//! The links of one state, and which of them keep which from being taken. This mirrors `Machine::standings`.

use super::Checker;
use super::formula::Formula;
use super::overlaps::Overlaps;
use super::timing::Clock;
use crate::Flicks;
use crate::graph::VariableDef;
use crate::graph::linked::{Layer, Link, State};

pub(super) struct Rival<'a> {
    pub index: usize,
    pub link: &'a Link,
    /// Its condition holds, and no earlier any-state link holds the state against it.
    pub wins: Formula,
    /// It leads to this state, so it is not taken, but it stops the later any-state links of its list.
    pub is_holder: bool,
    pub opening: Option<Flicks>,
}

pub(super) struct Rivals<'a> {
    pub from: usize,
    pub state: &'a State,
    pub clock: Clock<'a>,
    /// In the order that they are tried.
    pub list: Vec<Rival<'a>>,
    overlaps: &'a Overlaps,
}

/// A moment by which a state has always been left.
pub(super) struct Deadline {
    pub time: Flicks,
    /// The rival at whose exit point some link is always open.
    pub row: usize,
}

impl<'a> Rivals<'a> {
    /// Of the ways out, only those links for which `is_wanted`.
    pub fn new(
        layer: &'a Layer,
        whens: &[Formula],
        overlaps: &'a Overlaps,
        (from, offset): (usize, i64),
        is_wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let (clock, mut list) = (Clock::new(layer, from, offset), Vec::with_capacity(layer.link_count(from)));
        let mut holders = Vec::<usize>::new();
        for (index, link) in layer.links_of(from) {
            let is_holder = !layer.leads_away(link, from);
            if !(if is_holder { link.holds_its_state() } else { is_wanted(index) }) {
                continue;
            }
            let when = whens[index].clone();
            let can_stop = |holder: &&usize| {
                let is_later = link.is_from_any && !is_holder && layer.links[**holder].scope == link.scope;
                is_later && overlaps.between(**holder, index)
            };
            let mut closed = holders.iter().filter(can_stop).map(|holder| !&whens[*holder]).peekable();
            let wins = if closed.peek().is_some() { Formula::all([when].into_iter().chain(closed)) } else { when };
            holders.extend(is_holder.then_some(index));
            list.push(Rival { index, link, wins, is_holder, opening: clock.opening(link) });
        }
        Self { from, state: &layer.states[from], clock, list, overlaps }
    }

    /// With their rows: those that can be taken from here.
    pub fn ways_out(&self) -> impl Iterator<Item = (usize, &Rival<'a>)> {
        self.list.iter().enumerate().filter(|(_, rival)| !rival.is_holder)
    }

    /// Whether the `at` of `one` is reached whenever that of `other` is.
    fn covers(&self, one: &Rival, other: &Rival) -> bool {
        let Some(at) = one.link.at.filter(|_| self.state.delays(one.link)) else { return true };
        let (lead, other_lead) = (one.link.lead(), other.link.lead());
        if self.state.cycles.is_none() {
            // With a lead and no `when`, a link stays open until its `at`.
            let lasts_as_long = lead == Flicks::ZERO || one.link.when.is_none() || other.link.when.is_some();
            return other.link.at == Some(at) && lead == other_lead && lasts_as_long;
        }
        let times = one.opening.zip(other.opening).filter(|(_, other)| *other != Flicks::NEVER);
        other.link.at.is_some_and(|other_at| at <= other_at && lead >= other_lead)
            || (self.state.is_steady() && times.is_some_and(|(one, other)| one <= other))
    }

    /// The earlier links that win over this one whenever their conditions hold.
    pub fn ahead_of(&self, row: usize) -> impl Iterator<Item = &Rival<'a>> {
        let own = &self.list[row];
        let earlier = self.list[..row].iter().filter(|earlier| self.overlaps.between(earlier.index, own.index));
        earlier.filter(move |earlier| match earlier.is_holder {
            true => own.link.is_from_any && own.link.scope == earlier.link.scope,
            false => self.covers(earlier, own),
        })
    }

    /// The links whose exit points are reached at this one's, itself included.
    pub fn alongside(&self, row: usize) -> impl Iterator<Item = &Rival<'a>> {
        self.ways_out().map(|(_, rival)| rival).filter(move |rival| self.covers(rival, &self.list[row]))
    }

    /// What must hold for the link to be taken.
    pub fn goals(&self, row: usize) -> Vec<Formula> {
        [self.list[row].wins.clone()].into_iter().chain(self.ahead_of(row).map(|earlier| !&earlier.wins)).collect()
    }
}

impl Layer {
    pub(super) fn link_count(&self, state: usize) -> usize {
        self.states[state].links.iter().map(ExactSizeIterator::len).sum()
    }
}

impl<'a> Checker<'a> {
    /// Pays for looking through the links of a state. Returns whether the pass could afford it.
    pub(super) fn visit(&mut self, state: usize) -> bool {
        self.solver.spend(self.layer.link_count(state))
    }

    /// `None` if the pass cannot afford them.
    pub(super) fn rivals(&mut self, state: usize) -> Option<Rivals<'a>> {
        self.can_afford_rivals(state).then(|| Rivals::new(self.layer, &self.whens, self.overlaps, (state, 0), |_| true))
    }

    pub(super) fn can_afford_rivals(&mut self, state: usize) -> bool {
        let layer = self.layer;
        let holders = || layer.links_of(state).filter(|(_, link)| !layer.leads_away(link, state)).count();
        self.visit(state) && self.solver.spend(holders().saturating_sub(1) * layer.link_count(state))
    }

    /// The first exit point at which the state is left whatever the variables are.
    pub(super) fn deadline(&mut self, rivals: &Rivals) -> Option<Deadline> {
        self.deadline_from(rivals, self.arrivals.latest(rivals.from, &rivals.clock))
    }

    /// The same, if its links begin to be tried no later than `latest`.
    pub(super) fn deadline_from(&mut self, rivals: &Rivals, latest: Flicks) -> Option<Deadline> {
        let state = rivals.state;
        if latest == Flicks::NEVER || rivals.list.iter().all(|rival| !state.delays(rival.link)) {
            return None;
        }
        // Turning round mirrors the playhead, which so jumps over exit points.
        let can_turn = state.speed.by.is_some_and(|by| matches!(self.graph.variables[by].1, VariableDef::Number(_)));
        let moment = |(row, rival): (usize, &Rival)| {
            let (opening, is_timed) = (rival.opening?, state.delays(rival.link));
            let can_be_missed = is_timed && (can_turn || (state.cycles.is_none() && opening < latest));
            (!can_be_missed && opening != Flicks::NEVER).then_some((opening, is_timed, row))
        };
        let mut moments: Vec<_> = rivals.ways_out().filter_map(moment).collect();
        moments.sort_unstable();
        moments.dedup_by(|(_, is_timed, _), (_, was_timed, _)| !*is_timed && !*was_timed);
        let (opening, _, row) = moments.into_iter().find(|(.., row)| {
            let all_closed = || rivals.alongside(*row).map(|rival| !&rival.wins).collect::<Vec<_>>();
            self.solver.spend(rivals.list.len()) && self.solver.rules_out(&all_closed())
        })?;
        Some(Deadline { time: opening.max(latest), row })
    }
}

impl Deadline {
    pub fn comes_before(&self, rival: &Rival) -> bool {
        rival.opening.is_some_and(|opening| opening > self.time)
    }
}
