//! States that an any-state link leaves at the instant that they are entered.

use super::formula::Formula;
use super::reach::Use;
use super::rivals::{Rival, Rivals};
use super::solver::Example;
use super::{Checker, Kind};
use crate::Flicks;

impl<'a> Checker<'a> {
    pub(super) fn check_left_at_once(&mut self, uses: &[Use]) {
        let layer = self.layer;
        if !layer.links.iter().any(|link| link.holds_its_state()) {
            return;
        }
        self.solver.begin_pass();
        let target = |index: usize| layer.states[layer.links[index].to].entry;
        let shows = |state: usize| layer.states[state].has_motion && !self.damage.lacks_links[state];
        let mut is_suspect: Vec<_> =
            (0..uses.len()).map(|index| uses[index] == Use::Taken && shows(target(index))).collect();
        // By link: a state that it leaves, and values for which it does.
        let mut examples = vec![None::<(usize, Example)>; uses.len()];
        for from in 0..layer.states.len() {
            if !is_suspect.contains(&true) {
                return;
            }
            if self.visit(from) && !layer.links_of(from).any(|(index, _)| is_suspect[index]) {
                continue;
            }
            // A link is suspect until the last of its states has been seen, so half a pass proves nothing.
            let Some(rivals) = self.rivals(from) else { return };
            for (row, Rival { index, link, .. }) in rivals.ways_out() {
                is_suspect[*index] &= self.arrivals.lock(link, !rivals.state.has_motion) == Flicks::ZERO;
                if !is_suspect[*index] {
                    continue;
                }
                let Some(leavers) = self.leavers(*index) else { return };
                let mut goals = rivals.goals(row);
                goals.push(Formula::all(leavers.iter().map(|leaver| !&leaver.wins)));
                is_suspect[*index] = !leavers.is_empty() && self.solver.spend(row) && self.solver.rules_out(&goals);
                if is_suspect[*index] && examples[*index].is_none() {
                    examples[*index] = self.solver.example(&goals[..goals.len() - 1]).map(|example| (from, example));
                }
            }
        }
        for (index, found) in examples.into_iter().enumerate().filter(|(index, _)| is_suspect[*index]) {
            found.into_iter().for_each(|(from, example)| self.report_left(index, from, target(index), &example));
        }
    }

    /// The any-state links that need nothing but their condition to leave the state that the link enters.
    fn leavers(&mut self, entering: usize) -> Option<Vec<Rival<'a>>> {
        let (layer, overlaps) = (self.layer, self.overlaps);
        let state =
            Some(layer.states[layer.links[entering].to].entry).filter(|state| self.can_afford_rivals(*state))?;
        let can_leave = |link: usize| layer.links[link].holds_its_state() && overlaps.between(entering, link);
        let mut leavers = Rivals::new(layer, &self.whens, overlaps, (state, 0), can_leave).list;
        leavers.retain(|rival| !rival.is_holder);
        Some(leavers)
    }

    fn report_left(&mut self, entering: usize, from: usize, state: usize, example: &Example) {
        let (layer, leavers) = (self.layer, self.leavers(entering).unwrap_or_default());
        let read = |variable| example.get(&variable).copied().unwrap_or(self.solver.initial(variable));
        let is_open = |leaver: &&Rival| leaver.link.when.as_ref().is_none_or(|when| when.holds(&read));
        let Some(leaving) = leavers.iter().find(is_open) else { return };
        let message = format!(
            "whenever {} enters \"{}\", {} leaves it at that same instant{}; \
             narrow the condition of the any-state link, or give it a Trigger",
            layer.describe(entering, from),
            layer.states[state].name,
            layer.describe(leaving.index, state),
            self.in_words(example, [entering, leaving.index])
        );
        self.report(Kind::LeftAtOnce, &layer.states[state].origin, message);
    }
}
