//! A quick test that two links are never open together, which spares the solver most pairs of any-state links.

use super::facts::{Facts, Mark, Range};
use super::formula::Formula;

/// Reading one condition needs no more.
const STEPS_PER_LINK: i64 = 1000;

/// By link: the ranges that its condition confines variables to.
pub(super) struct Overlaps(Vec<Vec<(usize, Range)>>);

impl Overlaps {
    pub fn new(whens: &[Formula], variables: usize) -> Self {
        let mut facts = Facts::new(variables);
        let ranges = |when| {
            facts.undo(Mark::default());
            facts.budget.set(STEPS_PER_LINK);
            let is_known = facts.force(when, true, false) && facts.spend(0);
            facts.ranges().filter(|_| is_known).collect()
        };
        Self(whens.iter().map(ranges).collect())
    }

    /// False only if their conditions cannot hold together.
    #[inline]
    pub fn between(&self, one: usize, other: usize) -> bool {
        self.0[one].iter().all(|(variable, range)| {
            self.0[other].iter().all(|(other_variable, other)| variable != other_variable || range.meets(other))
        })
    }
}
