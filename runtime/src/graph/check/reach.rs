//! Which links can be taken, and so which states can be reached.

use super::formula::Formula;
use super::{Checker, Finding, Kind, Surroundings};

/// What is known of a link.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// It leads away from no state so far.
    Untried,
    Impossible,
    /// In every state so far, of which this is the first.
    Beaten(usize),
    /// Nothing rules out that it is taken.
    Taken,
}

impl Checker<'_> {
    /// Returns what became of each link.
    pub(super) fn check_reach(&mut self, surroundings: &Surroundings) -> Vec<Use> {
        let layer = self.layer;
        let mut uses = self.check_conditions();
        self.solver.begin_pass();
        let is_root = |index: &usize| {
            let (state, name) = (&layer.states[*index], &*layer.states[*index].name);
            state.by_code || surroundings.played.contains(name) || surroundings.literals.contains(name)
        };
        let roots = (0..layer.states.len()).filter(is_root).chain(self.damage.targets.iter().copied());
        let mut waiting: Vec<_> = roots.chain([layer.start]).collect();
        let (mut is_reached, mut given_up) = (vec![false; layer.states.len()], vec![false; layer.links.len()]);
        while let Some(state) = waiting.pop().map(|named| layer.states[named].entry) {
            if !std::mem::replace(&mut is_reached[state], true) {
                self.try_links(state, &mut uses, &mut given_up, &mut waiting);
            }
        }
        // Code can enter the others too, so their links may be of use.
        for state in (0..layer.states.len()).filter(|state| !is_reached[*state]) {
            self.try_links(state, &mut uses, &mut given_up, &mut waiting);
        }
        self.report_unreachable(is_reached);
        self.report_shadows(&uses);
        uses
    }

    fn check_conditions(&mut self) -> Vec<Use> {
        let layer = self.layer;
        let mut first_source = vec![layer.start; layer.links.len()];
        for (index, state) in layer.states.iter().enumerate().rev() {
            state.links.iter().for_each(|run| first_source[run.start] = index);
        }
        let check = |(index, from): (usize, usize)| {
            if !self.solver.rules_out(&self.whens[index..=index]) {
                return Use::Untried;
            }
            self.whens[index] = Formula::constant(false);
            let message = format!(
                "the condition of {} holds for no values, so the link is never taken; \
                 correct its comparisons, or see whether an && should be ||",
                layer.describe(index, from)
            );
            self.report(Kind::ImpossibleCondition, &layer.links[index].origin.then("when"), message);
            Use::Impossible
        };
        first_source.into_iter().enumerate().map(check).collect()
    }

    /// Adds the target of each link that is newly found to be taken.
    fn try_links(&mut self, state: usize, uses: &mut [Use], given_up: &mut [bool], targets: &mut Vec<usize>) {
        let layer = self.layer;
        let is_in_doubt = |known: Use| matches!(known, Use::Untried | Use::Beaten(_));
        if self.visit(state) && !layer.links_of(state).any(|(index, _)| is_in_doubt(uses[index])) {
            return;
        }
        let Some(rivals) = self.rivals(state).filter(|_| !self.damage.is_broken[state]) else {
            // Once for each run of links, so that giving up is quick.
            let runs = layer.states[state].links.iter();
            for index in runs.filter(|run| !std::mem::replace(&mut given_up[run.start], true)).cloned().flatten() {
                if is_in_doubt(uses[index]) {
                    uses[index] = Use::Taken;
                    targets.push(layer.links[index].to);
                }
            }
            return;
        };
        let deadline = self.deadline(&rivals);
        for (row, rival) in rivals.ways_out() {
            if !is_in_doubt(uses[rival.index]) {
                continue;
            }
            let is_beaten = deadline.as_ref().is_some_and(|deadline| deadline.comes_before(rival))
                || (self.solver.spend(row) && self.solver.rules_out(&rivals.goals(row)));
            if !is_beaten {
                uses[rival.index] = Use::Taken;
                targets.push(rival.link.to);
            } else if uses[rival.index] == Use::Untried {
                uses[rival.index] = Use::Beaten(state);
            }
        }
    }

    fn report_unreachable(&mut self, mut is_reached: Vec<bool>) {
        if self.damage.has_lost_target {
            return;
        }
        let states = &self.layer.states;
        // A sub-graph comes before all that is in it.
        for (index, state) in states.iter().enumerate().rev() {
            is_reached[index] |= self.damage.is_broken[index];
            if let Some(parent) = state.parent {
                is_reached[parent] |= is_reached[index];
            }
        }
        for (state, _) in states.iter().zip(&is_reached).filter(|(_, is_reached)| !**is_reached) {
            let message = state.parent.is_none_or(|parent| is_reached[parent]).then(|| {
                format!(
                    "no link that can be taken leads from the start to {}\"{}\"; \
                     add one, or mark it as played by code (`by_code: true`) if the game plays it by name",
                    if state.is_sub_graph() { "the sub-graph " } else { "" },
                    state.name
                )
            });
            self.findings.push(Finding { kind: Kind::UnreachableState, origin: state.origin.clone(), message });
        }
    }
}
