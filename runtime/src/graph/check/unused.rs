//! Variables that nothing reads.

use super::{Finding, Kind, Surroundings};
use crate::graph::linked::{Graph, Origin};
use crate::place;

impl Graph {
    pub(super) fn declarations(&self, variable: usize) -> impl Iterator<Item = Origin> {
        let name = &self.variables[variable].0;
        self.variable_files[variable]
            .iter()
            .map(move |file| Origin { file: file.clone(), place: place!["variables", name] })
    }

    pub(super) fn unused_variables(&self, surroundings: &Surroundings) -> Vec<Finding> {
        let mut is_read: Vec<_> =
            self.variables.iter().map(|(name, _)| surroundings.literals.contains(&**name)).collect();
        let mut read = |variable: usize| is_read[variable] = true;
        for layer in &self.layers {
            layer.states.iter().filter_map(|state| state.speed.by).chain(layer.weight.by).for_each(&mut read);
            layer.states.iter().flat_map(|state| &state.tree.root).for_each(|root| root.for_each_variable(&mut read));
            layer.links.iter().flat_map(|link| &link.when).for_each(|when| when.for_each_variable(&mut read));
        }
        let findings = |variable: usize| {
            let name = &self.variables[variable].0;
            let message = format!("no condition, speed, weight, blend or script reads \"{name}\"; use it or remove it");
            self.declarations(variable).map(move |origin| Finding {
                kind: Kind::UnusedVariable,
                origin,
                message: Some(message.clone()),
            })
        };
        (0..self.variables.len()).filter(|variable| !is_read[*variable]).flat_map(findings).collect()
    }
}
