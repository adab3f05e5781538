//! The state of one Animator: its variables, and a machine for each layer.

use super::condition::Condition;
use super::machine::{Machine, Notice, Run, Scratch};
use super::plan::Motion;
use super::variables::{Variable, Variables};
use super::{Graph, VariableDef};
use crate::{Flicks, Name, Refusal, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Instance {
    pub(super) variables: Variables,
    pub(super) layers: Vec<Machine>,
    pub has_begun: bool,
}

impl Instance {
    /// `start` replaces the start state of its layer.
    pub fn new(graph: &Graph, start: Option<(usize, usize)>, now: Flicks) -> Self {
        let variables = graph.variables.iter().map(|(_, definition)| Variable::initial(*definition));
        let layers = graph.layers.iter().enumerate().map(|(index, layer)| {
            let start = start.filter(|(layer, _)| *layer == index).map_or(layer.start, |(_, state)| state);
            Machine::new(layer, layer.states[start].entry, now)
        });
        Self { variables: Variables(variables.collect()), layers: layers.collect(), has_begun: false }
    }

    pub fn with_variables_of(mut self, other: &Self) -> Self {
        let pairs = self.variables.0.iter_mut().zip(&other.variables.0);
        pairs.filter(|(own, _)| !matches!(own, Variable::Trigger(_))).for_each(|(own, other)| *own = *other);
        self
    }

    pub fn fits(&self, graph: &Graph) -> bool {
        (self.variables.0.len(), self.layers.len()) == (graph.variables.len(), graph.layers.len())
            && self.layers.iter().zip(&graph.layers).all(|(machine, layer)| machine.fits(layer))
    }

    /// A Trigger reads as whether it is set.
    pub fn get(&self, variable: usize, now: Flicks) -> Value {
        match self.variables.0[variable] {
            Variable::Number(number) => number.into(),
            _ => (self.variables.number(variable, usize::MAX, now) != 0.0).into(),
        }
    }

    /// Returns whether the variable changed.
    pub fn set(&mut self, graph: &Graph, name: &str, value: &Value) -> Result<bool, Refusal> {
        Ok(self.change(graph.setting(name, value)?))
    }

    pub fn fire(&mut self, graph: &Graph, name: &str, now: Flicks) -> Result<bool, Refusal> {
        Ok(self.change(graph.firing(name, now)?))
    }

    fn change(&mut self, (index, new): (usize, Variable)) -> bool {
        let changed = std::mem::replace(&mut self.variables.0[index], new) != new;
        self.layers.iter_mut().for_each(|machine| machine.resting &= !changed);
        changed
    }

    pub fn cross_fade(&mut self, graph: &Graph, state: &str, seconds: f64) -> Result<bool, Refusal> {
        let (layer, state) = graph.find_state(state)?;
        if !(seconds.is_finite() && seconds >= 0.0) {
            return Err(Refusal::new("bad-value", format!("a fade cannot last {seconds} seconds")));
        }
        self.layers[layer].route.clear();
        self.layers[layer].forced.push((state, Flicks::from_seconds(seconds)));
        Ok(true)
    }

    pub fn travel(&mut self, graph: &Graph, state: &str) -> Result<bool, Refusal> {
        let (layer, goal) = graph.find_state(state)?;
        self.layers[layer].travel(&graph.layers[layer], goal).map(|()| true)
    }

    pub fn drop_cross_fades(&mut self) {
        self.layers.iter_mut().for_each(|machine| machine.forced.clear());
    }

    /// Does all that is due at this instant. `random` is the world's generator.
    pub fn run(&mut self, graph: &Graph, now: Flicks, random: &mut u64, scratch: &mut Scratch) {
        self.has_begun = true;
        for (layer_index, machine) in self.layers.iter_mut().enumerate() {
            let (layer, variables) = (&graph.layers[layer_index], &mut self.variables);
            machine.run(&mut Run {
                layer,
                layer_index,
                now,
                variables,
                random,
                scratch,
                exits_belong_at: None,
                carries_phase: false,
            });
        }
        for layer in 0..self.layers.len() {
            self.layers[layer].last_weight = self.layer_weight(graph, layer);
        }
        self.variables.clear_spent();
    }

    /// For an Animator that is removed or given another graph.
    pub fn stop(self, graph: &Graph, notices: &mut Vec<Notice>) {
        self.layers.into_iter().zip(&graph.layers).for_each(|(machine, layer)| machine.stop(layer, notices));
    }

    /// For an Animator whose entity is destroyed: the ranges that it has begun must still end.
    pub fn close_ranges(&mut self, notices: &mut Vec<Notice>) {
        self.layers.iter_mut().for_each(|machine| machine.close_ranges(notices));
    }

    pub fn next_due(&self, graph: &Graph, now: Flicks) -> Flicks {
        let layers = self.layers.iter().zip(&graph.layers);
        layers.map(|(machine, layer)| machine.next_due(layer, now)).fold(Flicks::NEVER, Flicks::min)
    }

    /// From 0 to 1.
    #[inline]
    pub fn layer_weight(&self, graph: &Graph, layer: usize) -> f64 {
        let read = |variable| self.variables.number(variable, layer, Flicks::ZERO);
        graph.layers[layer].weight.value(&read).clamp(0.0, 1.0)
    }

    /// As it was before any change of variables since the graph last ran.
    pub fn last_layer_weight(&self, layer: usize) -> f64 {
        self.layers[layer].last_weight
    }

    #[inline]
    pub fn for_each_motion(&self, graph: &Graph, layer: usize, now: Flicks, visit: impl FnMut(Motion, f64)) {
        self.layers[layer].for_each_motion(&graph.layers[layer], now, visit);
    }

    pub fn current_state<'a>(&self, graph: &'a Graph, layer: usize) -> Option<&'a Name> {
        Some(&graph.layers.get(layer)?.states[self.layers[layer].current.state].name)
    }
}

/// A condition from outside a graph. It reads the values in `given`, and then an Animator's variables.
pub(crate) fn condition_holds(
    text: &str,
    given: &[(Name, VariableDef)],
    animator: Option<(&Graph, &Instance)>,
    now: Flicks,
) -> Result<bool, Refusal> {
    let variables = [given, animator.map_or(&[], |(graph, _)| &graph.variables)].concat();
    let own = Variables(given.iter().map(|(_, definition)| Variable::initial(*definition)).collect());
    let read = |variable: usize| match (variable.checked_sub(given.len()), animator) {
        (Some(variable), Some((_, instance))) => instance.variables.number(variable, usize::MAX, now),
        _ => own.number(variable, usize::MAX, now),
    };
    Ok(Condition::parse(text, &variables)?.0.holds(&read))
}
