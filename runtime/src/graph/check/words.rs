//! The parts that messages share.

use super::Checker;
use super::solver::Example;
use crate::graph::VariableDef;
use std::collections::BTreeSet;

impl Checker<'_> {
    /// As `, for example when speed = 6, grounded = true`. It gives the variables that the links read, and any
    /// other that is not at its initial value.
    pub(super) fn in_words(&self, example: &Example, links: impl IntoIterator<Item = usize>) -> String {
        let value = |variable: usize| example.get(&variable).copied().unwrap_or(self.solver.initial(variable));
        let mut shown: BTreeSet<_> =
            example.keys().copied().filter(|variable| value(*variable) != self.solver.initial(*variable)).collect();
        for when in links.into_iter().filter_map(|link| self.layer.links[link].when.as_ref()) {
            when.for_each_variable(&mut |variable| _ = shown.insert(variable));
        }
        let setting = |variable: usize| match (&self.graph.variables[variable], value(variable)) {
            ((name, VariableDef::Number(_)), number) if number.abs() >= 1e15 => Some(format!("{name} = {number:e}")),
            ((name, VariableDef::Number(_)), number) => Some(format!("{name} = {number}")),
            ((name, VariableDef::Boolean(_)), number) => Some(format!("{name} = {}", number > 0.0)),
            ((name, VariableDef::Trigger { .. }), number) => (number > 0.0).then(|| format!("{name} is fired")),
        };
        let settings: Vec<_> = shown.into_iter().filter_map(setting).collect();
        if settings.is_empty() { String::new() } else { format!(", for example when {}", settings.join(", ")) }
    }

    /// As `Idle → Walk or Idle → Run`.
    pub(super) fn either(&self, links: &[usize], from: usize) -> String {
        const MOST_NAMED: usize = 5;
        let named = links.iter().take(MOST_NAMED).map(|link| self.layer.describe(*link, from));
        let rest = (links.len() > MOST_NAMED).then(|| format!("one of {} more", links.len() - MOST_NAMED));
        named.chain(rest).collect::<Vec<_>>().join(" or ")
    }
}

/// To the millisecond, as `0.15 s`.
pub(super) fn seconds(seconds: f64) -> String {
    format!("{} s", libm::round(seconds * 1000.0) / 1000.0)
}
