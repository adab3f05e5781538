//! Saying which links beat one that is never taken.

use super::formula::Formula;
use super::reach::Use;
use super::rivals::Rival;
use super::{Checker, Kind};

impl Checker<'_> {
    pub(super) fn report_shadows(&mut self, uses: &[Use]) {
        self.solver.begin_pass();
        for (index, known) in uses.iter().enumerate() {
            let Use::Beaten(from) = *known else { continue };
            let cause = self.why_beaten(index, from);
            let cause =
                cause.as_deref().unwrap_or("other links always win; reorder the links, or change their conditions");
            let message = format!("{} is never taken: {cause}", self.layer.describe(index, from));
            self.report(Kind::ShadowedLink, &self.layer.links[index].origin, message);
        }
    }

    /// `None` if the pass has no work left to tell.
    fn why_beaten(&mut self, index: usize, from: usize) -> Option<String> {
        let rivals = self.rivals(from)?;
        let (row, when) = (rivals.list.iter().position(|rival| rival.index == index)?, self.whens[index].clone());
        if self.solver.rules_out(&rivals.goals(row)) {
            let winners = self.fewest(&when, rivals.ahead_of(row));
            let example = self
                .solver
                .example(&[when])
                .map(|example| self.in_words(&example, winners.iter().copied().chain([index])));
            let (link, layer) = (rivals.list[row].link, self.layer);
            let is_beside = |other: &usize| {
                (layer.links[*other].scope, layer.links[*other].is_from_any) == (link.scope, link.is_from_any)
            };
            let advice = match winners.iter().all(is_beside) {
                true => "move it up, or narrow the earlier condition",
                false => {
                    "outer and any-state links are always tried first, so give that one a narrower condition or an `at`"
                }
            };
            return Some(format!(
                "whenever it is open, {} comes first and wins{}; {advice}",
                self.either(&winners, from),
                example.unwrap_or_default()
            ));
        }
        let deadline = self.deadline(&rivals)?;
        let winners = self.fewest(&Formula::constant(true), rivals.alongside(deadline.row));
        Some(format!(
            "{} always leaves \"{}\" before this link's exit point; lower this `at`, or make the other link wait",
            self.either(&winners, from),
            rivals.state.name
        ))
    }

    /// One of `rivals` wins whenever `when` holds. Returns the links without which that would not be so.
    fn fewest<'b>(&mut self, when: &Formula, rivals: impl Iterator<Item = &'b Rival<'b>>) -> Vec<usize> {
        let mut needed: Vec<_> =
            rivals.filter(|rival| !self.solver.rules_out(&[when.clone(), rival.wins.clone()])).collect();
        for row in (0..needed.len()).rev() {
            if !self.solver.spend(needed.len()) {
                break;
            }
            let others = needed[..row].iter().chain(&needed[row + 1..]).map(|rival| !&rival.wins);
            if self.solver.rules_out(&[when.clone()].into_iter().chain(others).collect::<Vec<_>>()) {
                needed.remove(row);
            }
        }
        needed.iter().map(|rival| rival.index).collect()
    }
}
