//! Turns a graph's names into indices, and reports each one that does not resolve.
//! What is at fault is left out, so that the rest still plays.

mod clips;
mod copies;
mod links;
mod motions;
mod states;

pub(crate) use clips::{Art, ClipSet, clip_name};

use super::linked::{Actions, Amount, Graph, Layer, Origin};
use super::{GraphDef, LayerDef, RootMotion, VariableDef, is_variable_name};
use crate::asset::Assets;
use crate::{Action, Address, Fault, Name, Refusal, Registry, limits, part, place};
use rustc_hash::FxHashMap;

struct Linker<'a> {
    graph: Graph,
    registry: &'a Registry,
    assets: &'a Assets,
    clip_set: &'a ClipSet,
    faults: Vec<Fault>,
    clip_by_path: FxHashMap<(Name, RootMotion), usize>,
    channel_by_target: FxHashMap<(Option<Name>, Address), usize>,
    /// The graph files that the state being linked is inside of.
    files: Vec<Name>,
    state_count: usize,
    copied_parts: usize,
    /// Of links from sub-graphs, once for each state in them.
    link_count: usize,
    /// How many blends the motion being linked is inside of.
    blend_depth: usize,
}

fn is_duration(seconds: f64) -> bool {
    seconds.is_finite() && seconds >= 0.0
}

impl Graph {
    pub fn link(
        path: &Name,
        definition: &GraphDef,
        clip_set: &ClipSet,
        registry: &Registry,
        assets: &Assets,
    ) -> (Self, Vec<Fault>) {
        let (graph, files) = (Self { path: path.clone(), ..Self::default() }, vec![path.clone()]);
        let (faults, clip_by_path, channel_by_target, state_count, link_count) = Default::default();
        let mut linker = Linker {
            graph,
            registry,
            assets,
            clip_set,
            faults,
            clip_by_path,
            channel_by_target,
            files,
            state_count,
            link_count,
            copied_parts: 0,
            blend_depth: 0,
        };
        linker.add_variables(path, definition);
        definition.layers.iter().enumerate().for_each(|(index, layer)| linker.add_layer(index, layer));
        if linker.is_too_large() && part::checks() {
            linker.graph.layers.clear();
            let message = if linker.state_count > limits::STATES {
                format!("with its sub-graphs, a graph has at most {} states", limits::STATES)
            } else {
                let parts = format!("{} states, motions, actions, links and variables", limits::COPIED_PARTS);
                format!("its sub-graph files, counted once for each use, have more than {parts}")
            };
            linker.faults = vec![Fault::error("limit", path, place!["layers"], message)];
        }
        (linker.graph, linker.faults)
    }
}

impl<'a> Linker<'a> {
    fn is_too_large(&self) -> bool {
        self.state_count > limits::STATES || self.copied_parts > limits::COPIED_PARTS
    }

    fn refuse(&mut self, code: &'static str, origin: &Origin, message: impl Into<String>) {
        self.faults.push(origin.fault(Refusal::new(code, message)));
    }

    /// Returns whether it holds.
    #[inline(always)]
    fn require(&mut self, holds: bool, origin: &Origin, key: &str, message: &str) -> bool {
        if !holds && part::checks() {
            self.refuse_value(origin, key, message);
        }
        holds
    }

    fn refuse_value(&mut self, origin: &Origin, key: &str, message: &str) {
        self.refuse("bad-value", &origin.then(key), message);
    }

    fn accept<T>(&mut self, result: Result<T, Refusal>, origin: impl FnOnce() -> Origin) -> Option<T> {
        result.map_err(|refusal| self.faults.push(origin().fault(refusal))).ok()
    }

    /// A sub-graph's file shares the variables of the graph that uses it, by name.
    fn add_variables(&mut self, file: &Name, definition: &GraphDef) {
        let list = Origin { file: file.clone(), place: place!["variables"] };
        let known: FxHashMap<_, _> = self.graph.variables.iter().map(|(name, _)| name.clone()).zip(0usize..).collect();
        for (name, variable) in &definition.variables {
            let message = format!("no condition could name \"{name}\": use letters, digits and _");
            self.require(is_variable_name(name), &list, name, &message);
            match *variable {
                VariableDef::Number(number) => self.require(number.is_finite(), &list, name, "it is not finite"),
                VariableDef::Trigger { buffer } => {
                    self.require(is_duration(buffer), &list, name, "a buffer cannot be negative")
                }
                VariableDef::Boolean(_) => true,
            };
            let Some(&index) = known.get(name) else {
                self.graph.variables.push((name.clone(), *variable));
                self.graph.variable_files.push(vec![file.clone()]);
                continue;
            };
            let (kind, files) = (self.graph.variables[index].1.label(), &mut self.graph.variable_files[index]);
            if !files.contains(file) {
                files.push(file.clone());
            }
            let message = format!("\"{name}\" is a {} here, but a {kind} in \"{}\"", variable.label(), files[0]);
            self.require(kind == variable.label(), &list, name, &message);
        }
    }

    /// A variable that gives a number. `None` if it is not named, or is at fault.
    fn number_variable(&mut self, name: &str, origin: &Origin, key: &str) -> Option<usize> {
        let found = (!name.is_empty()).then(|| self.graph.find_variable(name))?;
        let variable = self.accept(found, || origin.then(key))?;
        let is_trigger = matches!(self.graph.variables[variable].1, VariableDef::Trigger { .. });
        let message = format!("\"{name}\" is a Trigger; a Number or a Boolean is needed here");
        self.require(!is_trigger, origin, key, &message).then_some(variable)
    }

    /// A weight, from 0 to 1, with its `weight_by`.
    fn weight(&mut self, weight: f64, by: &str, origin: &Origin) -> Amount {
        let is_valid = self.require((0.0..=1.0).contains(&weight), origin, "weight", "a weight goes from 0 to 1");
        Amount { factor: if is_valid { weight } else { 1.0 }, by: self.number_variable(by, origin, "weight_by") }
    }

    /// Only a world can check them, since it knows the entities.
    fn actions(&mut self, actions: &[Action], origin: impl FnOnce() -> Origin) -> Actions {
        let actions: Actions = if actions.is_empty() { Actions::default() } else { actions.into() };
        self.graph.actions.extend((!actions.is_empty()).then(|| (origin(), actions.clone())));
        actions
    }

    fn add_layer(&mut self, index: usize, definition: &'a LayerDef) {
        let origin = Origin { file: self.graph.path.clone(), place: place!["layers", index] };
        let mut mask = definition.mask.clone();
        let message = "a joint's weight goes from 0 to 1";
        mask.retain(|(joint, weight)| self.require((0.0..=1.0).contains(weight), &origin.then("mask"), joint, message));
        let (states, state_by_name, links) = Default::default();
        let mut layer = Layer {
            name: definition.name.clone(),
            index_in_file: index,
            weight: self.weight(definition.weight, &definition.weight_by, &origin),
            blend: definition.blend,
            mask,
            start: 0,
            states,
            state_by_name,
            links,
        };
        let mut scopes = Vec::new();
        let start = self.add_states(&mut layer, &definition.machine, origin, None, &mut scopes);
        if let Some(start) = start.filter(|_| !self.is_too_large()) {
            layer.start = start;
            // Inner lists come first here, because a link from a sub-graph needs to know its last states.
            scopes.iter().rev().for_each(|scope| self.add_links(&mut layer, scope));
            layer.states.iter_mut().for_each(|state| state.links.reverse());
            self.graph.layers.push(layer);
        }
    }
}
