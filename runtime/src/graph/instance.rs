//! The state of one Animator: its variables, and a machine for each layer.

use super::machine::{Machine, Motion, Notice, Run};
use super::playhead::Playhead;
use super::{Graph, VariableDef};
use crate::{Flicks, Name, Refusal, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Variable {
    Number(f64),
    Boolean(bool),
    /// A layer that spends it hides it only from itself, until every layer has had the instant.
    Trigger {
        set_until: Option<Flicks>,
        spent_by: Option<usize>,
    },
}

const UNFIRED: Variable = Variable::Trigger { set_until: None, spent_by: None };

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Variables(Vec<Variable>);

impl Variables {
    pub fn number(&self, variable: usize, layer: usize, now: Flicks) -> f64 {
        match self.0[variable] {
            Variable::Number(number) => number,
            Variable::Boolean(flag) => flag.into(),
            Variable::Trigger { set_until, spent_by } => (set_until >= Some(now) && spent_by != Some(layer)).into(),
        }
    }

    /// Returns whether any of them was set.
    pub fn spend(&mut self, triggers: &[usize], layer: usize, now: Flicks) -> bool {
        let mut any = false;
        for &trigger in triggers {
            let is_set = self.number(trigger, layer, now) != 0.0;
            if let (true, Variable::Trigger { spent_by, .. }) = (is_set, &mut self.0[trigger]) {
                (*spent_by, any) = (Some(layer), true);
            }
        }
        any
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StateStatus {
    pub name: Name,
    pub weight: f64,
    /// How far through its clip, from 0 to 1.
    pub progress: f64,
}

/// What one layer of an Animator is playing.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerStatus {
    /// The layer's index in the graph file.
    pub layer: usize,
    pub current: StateStatus,
    /// Oldest first.
    pub outgoing: Vec<StateStatus>,
    /// The index of the link that led to the current state.
    pub link: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Instance {
    variables: Variables,
    layers: Vec<Machine>,
    pub has_begun: bool,
}

impl Instance {
    /// `start` replaces the start state of its layer.
    pub fn new(graph: &Graph, start: Option<(usize, usize)>, now: Flicks) -> Self {
        let variables = graph.variables.iter().map(|(_, definition)| match *definition {
            VariableDef::Number(number) => Variable::Number(number),
            VariableDef::Boolean(flag) => Variable::Boolean(flag),
            VariableDef::Trigger { .. } => UNFIRED,
        });
        let layers = graph.layers.iter().enumerate().map(|(index, layer)| {
            let start = start.filter(|(layer, _)| *layer == index).map_or(layer.start, |(_, state)| state);
            Machine::new(layer, start, now)
        });
        Self { variables: Variables(variables.collect()), layers: layers.collect(), has_begun: false }
    }

    pub fn fits(&self, graph: &Graph) -> bool {
        (self.variables.0.len(), self.layers.len()) == (graph.variables.len(), graph.layers.len())
            && self.layers.iter().zip(&graph.layers).all(|(machine, layer)| machine.fits(layer))
    }

    /// A Trigger reads as whether it is set.
    pub fn get(&self, variable: usize, now: Flicks) -> Value {
        match self.variables.0[variable] {
            Variable::Number(number) => number.into(),
            Variable::Boolean(flag) => flag.into(),
            Variable::Trigger { set_until, .. } => (set_until >= Some(now)).into(),
        }
    }

    /// Returns whether the variable changed.
    pub fn set(&mut self, graph: &Graph, name: &str, value: &Value) -> Result<bool, Refusal> {
        let index = graph.find_variable(name)?;
        let new = match (graph.variables[index].1, value, value.as_number()) {
            (VariableDef::Number(_), _, Some(number)) if number.is_finite() => Variable::Number(number),
            (VariableDef::Boolean(_), Value::Bool(flag), _) => Variable::Boolean(*flag),
            (kind, ..) => {
                return Err(Refusal::new(
                    "bad-value",
                    format!("\"{name}\" is a {}, and cannot be set to {value}", kind.label()),
                ));
            }
        };
        Ok(self.change(index, new))
    }

    pub fn fire(&mut self, graph: &Graph, name: &str, now: Flicks) -> Result<bool, Refusal> {
        let index = graph.find_variable(name)?;
        let VariableDef::Trigger { buffer } = graph.variables[index].1 else {
            return Err(Refusal::new("bad-value", format!("\"{name}\" is not a Trigger; set it instead")));
        };
        Ok(self
            .change(index, Variable::Trigger { set_until: Some(now + Flicks::from_seconds(buffer)), spent_by: None }))
    }

    fn change(&mut self, index: usize, new: Variable) -> bool {
        let changed = std::mem::replace(&mut self.variables.0[index], new) != new;
        self.layers.iter_mut().for_each(|machine| machine.resting &= !changed);
        changed
    }

    pub fn cross_fade(&mut self, graph: &Graph, state: &str, seconds: f64) -> Result<bool, Refusal> {
        let (layer, state) = graph.find_state(state)?;
        if !(seconds.is_finite() && seconds >= 0.0) {
            return Err(Refusal::new("bad-value", format!("a fade cannot last {seconds} seconds")));
        }
        self.layers[layer].forced.push((state, Flicks::from_seconds(seconds)));
        Ok(true)
    }

    pub fn drop_cross_fades(&mut self) {
        self.layers.iter_mut().for_each(|machine| machine.forced.clear());
    }

    /// Does all that is due at this instant.
    pub fn run(&mut self, graph: &Graph, now: Flicks, notices: &mut Vec<Notice>) {
        let begins = !std::mem::replace(&mut self.has_begun, true);
        for (layer_index, machine) in self.layers.iter_mut().enumerate() {
            let mut run =
                Run { graph, layer_index, now, variables: &mut self.variables, notices, exits_belong_at: None };
            if begins {
                machine.begin(&mut run);
            }
            machine.run(&mut run);
        }
        let spent = |variable: &&mut Variable| matches!(variable, Variable::Trigger { spent_by: Some(_), .. });
        self.variables.0.iter_mut().filter(spent).for_each(|trigger| *trigger = UNFIRED);
    }

    pub fn next_due(&self, graph: &Graph, now: Flicks) -> Flicks {
        let layers = self.layers.iter().zip(&graph.layers);
        layers.map(|(machine, layer)| machine.next_due(graph, layer, now)).fold(Flicks::NEVER, Flicks::min)
    }

    #[inline]
    pub fn for_each_motion(&self, graph: &Graph, layer: usize, now: Flicks, visit: impl FnMut(Motion, f64)) {
        self.layers[layer].for_each_motion(&graph.layers[layer], now, visit);
    }

    pub fn current_state<'a>(&self, graph: &'a Graph, layer: usize) -> Option<&'a Name> {
        Some(&graph.layers.get(layer)?.states[self.layers[layer].current.state].name)
    }

    pub fn status(&self, graph: &Graph, now: Flicks) -> Vec<LayerStatus> {
        let layers = self.layers.iter().zip(&graph.layers).map(|(machine, layer)| {
            let status = |playhead: &Playhead, weight| {
                let state = &layer.states[playhead.state];
                let progress = playhead.clip_time(state, now).0 as f64 / state.length.0.max(1) as f64;
                StateStatus { name: state.name.clone(), weight, progress }
            };
            let weight = machine.weight(now);
            let outgoing = machine.outgoing.iter().map(|(playhead, share)| status(playhead, share * (1.0 - weight)));
            let current = status(&machine.current, weight);
            LayerStatus { layer: layer.index_in_file, current, outgoing: outgoing.collect(), link: machine.last_link }
        });
        layers.collect()
    }
}
