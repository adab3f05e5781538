//! Triggers that are gone before the exit point of the link that needs them.

use super::formula::Formula;
use super::reach::Use;
use super::rivals::{Rival, Rivals};
use super::words::seconds;
use super::{Checker, Kind};
use crate::Flicks;
use crate::graph::VariableDef;

/// A link that stays open for this share of its clip makes a combo window, which is meant to ignore early presses.
const SHORTEST_WINDOW: f64 = 0.25;

impl Checker<'_> {
    pub(super) fn check_expiry(&mut self, uses: &[Use]) {
        let layer = self.layer;
        self.solver.begin_pass();
        let links = layer.links.iter().zip(uses);
        let mut is_suspect: Vec<_> =
            links.map(|(link, known)| *known == Use::Taken && link.at.is_some() && !link.triggers.is_empty()).collect();
        if !is_suspect.contains(&true) {
            return;
        }
        for (from, state) in layer.states.iter().enumerate() {
            let has_known_pace = state.tree.length > 0 && state.speed.by.is_none() && !self.damage.is_broken[from];
            if !has_known_pace || !self.visit(from) || !layer.links_of(from).any(|(index, _)| is_suspect[index]) {
                continue;
            }
            let Some(rivals) = self.rivals(from) else { return };
            let left_by = self.deadline(&rivals).map_or(Flicks::NEVER, |deadline| deadline.time);
            for (_, rival) in rivals.ways_out() {
                if is_suspect[rival.index] && self.solver.spend(rivals.list.len() * rival.link.triggers.len()) {
                    let wait = wait(&rivals, rival, left_by);
                    is_suspect[rival.index] = !wait.is_some_and(|wait| self.report_expiry(rival, from, wait));
                }
            }
        }
    }

    /// Returns whether the link needs a Trigger that does not last for `wait`.
    fn report_expiry(&mut self, Rival { index, link, .. }: &Rival, from: usize, wait: Flicks) -> bool {
        let variables = &self.graph.variables;
        let short_buffer = |variable: usize| match variables[variable].1 {
            VariableDef::Trigger { buffer } => (Flicks::from_seconds(buffer) < wait).then_some(buffer),
            _ => None,
        };
        let first = link.triggers.iter().find_map(|trigger| Some((&variables[*trigger].0, short_buffer(*trigger)?)));
        let without = Formula::of_link(link, &|variable| short_buffer(variable).is_some());
        let Some((name, buffer)) = first.filter(|_| self.solver.rules_out(&[without])) else { return false };
        let (wait, buffer) = (seconds(wait.seconds()), seconds(buffer));
        let message = format!(
            "{} waits {wait} for its exit point, but \"{name}\" stays set for only {buffer}, so firing it early does \
             nothing; raise its `buffer` to {wait}, lower or remove `at`, or use a Boolean",
            self.layer.describe(*index, from)
        );
        self.report(Kind::ExpiringTrigger, &link.origin, message);
        true
    }
}

/// How long a Trigger must last to reach the link's exit point. `None` if that is unknown, or is not meant to be.
fn wait(rivals: &Rivals, rival: &Rival, left_by: Flicks) -> Option<Flicks> {
    let (state, cycle) = (rivals.state, rivals.clock.time_of(1, 0));
    let opening = rival.opening.filter(|opening| *opening <= left_by && *opening != Flicks::NEVER)?;
    let window = state.cycles.map_or(Flicks::ZERO, |cycles| rivals.clock.time_of(cycles, 0).min(left_by) - opening);
    if window.0 as f64 >= cycle.0 as f64 * SHORTEST_WINDOW {
        return None;
    }
    // An earlier exit point for the same Trigger, as at each footfall, takes the firings before it.
    let shares_a_trigger = |other: &&Rival| other.link.triggers.iter().any(|own| rival.link.triggers.contains(own));
    let others = rivals.list.iter().filter(shares_a_trigger).filter_map(|other| other.opening);
    let wait = opening - others.filter(|other| *other < opening).max().unwrap_or_default();
    // A blend is given the benefit of its quickest clip.
    let quickest = state.tree.leaves.iter().map(|leaf| leaf.length).filter(|length| *length > 0).min()?;
    let scale = if state.is_steady() { 1.0 } else { quickest as f64 / state.speed.factor.abs() / cycle.0 as f64 };
    Some(Flicks::nearest(wait.0 as f64 * scale))
}
