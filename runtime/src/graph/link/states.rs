//! States, with sub-graphs flattened.

use super::{Linker, copies};
use crate::graph::linked::{Amount, Layer, Origin, State, unknown_state};
use crate::graph::tree::Tree;
use crate::graph::{ANY_STATE, GraphDef, MachineDef, Repeat, StateDef, SubGraph};
use crate::{Name, Refusal, limits, part, place};

/// The states and links of a layer or of one sub-graph.
pub(super) struct Scope<'a> {
    pub definition: &'a MachineDef,
    pub origin: Origin,
    /// The sub-graph's own state.
    pub state: Option<usize>,
}

impl<'a> Linker<'a> {
    /// A name as it is written inside a sub-graph, or else in the layer.
    pub(super) fn find_state(&self, layer: &Layer, scope: Option<usize>, name: &str) -> Result<usize, Refusal> {
        // Looking for a likely name is slow among many, so only the first faults get one.
        const MOST_HINTS: usize = 100;
        let prefix = scope.map_or(String::new(), |scope| format!("{}/", layer.states[scope].name));
        let found = layer.state_by_name.get(&*format!("{prefix}{name}")).copied();
        let likely = if self.faults.len() < MOST_HINTS { &layer.states[..] } else { &[] };
        found.ok_or_else(|| unknown_state(name, likely.iter().filter_map(|state| state.name.strip_prefix(&prefix))))
    }

    /// Returns the state that plays first, if there is any.
    pub(super) fn add_states(
        &mut self,
        layer: &mut Layer,
        definition: &'a MachineDef,
        origin: Origin,
        parent: Option<usize>,
        scopes: &mut Vec<Scope<'a>>,
    ) -> Option<usize> {
        let (first, list) = (layer.states.len(), origin.then("states"));
        scopes.push(Scope { definition, origin: origin.clone(), state: parent });
        self.state_count += definition.states.len();
        for (row, state) in definition.states.iter().enumerate() {
            if self.is_too_large() {
                return None;
            }
            self.add_state(layer, state, list.then(row), parent, scopes);
        }
        let named = (!definition.start.is_empty()).then(|| self.find_state(layer, parent, &definition.start));
        let start = named.and_then(|named| self.accept(named, || origin.then("start"))).unwrap_or(first);
        layer.states.get(start).map(|start| start.entry)
    }

    fn add_state(
        &mut self,
        layer: &mut Layer,
        definition: &'a StateDef,
        origin: Origin,
        parent: Option<usize>,
        scopes: &mut Vec<Scope<'a>>,
    ) {
        let (index, own) = (layer.states.len(), &definition.name);
        let name: Name = parent.map_or(own.clone(), |parent| format!("{}/{own}", layer.states[parent].name).into());
        let is_valid = !own.is_empty() && &**own != ANY_STATE && !own.contains('/');
        if self.require(is_valid, &origin, "name", "a state needs a name, with no / in it and not \"*\"")
            && *layer.state_by_name.entry(name.clone()).or_insert(index) != index
        {
            self.refuse("duplicate", &origin.then("name"), format!("two states are named \"{name}\""));
        }
        let is_both = definition.motion.is_some() && definition.sub_graph.is_some();
        self.require(!is_both, &origin, "motion", "a sub-graph has no motion of its own; its states do");
        let state = self.state(definition, name, origin.clone(), parent, index);
        layer.states.push(state);
        let Some(sub_graph) = &definition.sub_graph else { return };
        if !part::sub_graphs() {
            return;
        }
        let depth = self.files.len();
        if let Some((machine, inside)) = self.open_sub_graph(layer, sub_graph, &origin, index) {
            let entry = self.add_states(layer, machine, inside, Some(index), scopes);
            self.require(entry.is_some(), &origin, "name", &format!("the sub-graph \"{own}\" has no states"));
            (layer.states[index].span.end, layer.states[index].entry) = (layer.states.len(), entry.unwrap_or(index));
        }
        self.files.truncate(depth);
    }

    fn open_sub_graph(
        &mut self,
        layer: &Layer,
        sub_graph: &'a SubGraph,
        origin: &Origin,
        index: usize,
    ) -> Option<(&'a MachineDef, Origin)> {
        if layer.sub_graphs_around(index, None).count() >= limits::NESTING {
            self.refuse("limit", origin, format!("sub-graphs nest more than {} deep", limits::NESTING));
            return None;
        }
        let path = match sub_graph {
            SubGraph::Inline(machine) => return Some((machine, origin.clone())),
            SubGraph::File(path) => path,
        };
        let (file, graph) = self.accept(self.assets.load::<GraphDef>(path), || origin.then("graph"))?;
        if self.files.contains(file) {
            self.refuse("graph-cycle", &origin.then("graph"), format!("\"{file}\" contains itself"));
            return None;
        }
        let message = format!("a graph used as a sub-graph has one layer, and \"{file}\" has {}", graph.layers.len());
        self.require(graph.layers.len() == 1, origin, "graph", &message);
        self.copied_parts += copies::parts_of(graph);
        if self.is_too_large() {
            return None;
        }
        self.files.push(file.clone());
        self.add_variables(file, graph);
        Some((&graph.layers.first()?.machine, Origin { file: file.clone(), place: place!["layers", 0] }))
    }

    fn state(
        &mut self,
        definition: &StateDef,
        name: Name,
        origin: Origin,
        parent: Option<usize>,
        index: usize,
    ) -> State {
        let motion = definition.motion.as_ref().filter(|_| definition.sub_graph.is_none());
        let tree = motion.map_or_else(Tree::default, |motion| self.tree(definition, motion, &origin));
        let is_finite = self.require(definition.speed.is_finite(), &origin, "speed", "a speed must be finite");
        let by = self.number_variable(&definition.speed_by, &origin, "speed_by");
        let speed = Amount { factor: if is_finite { definition.speed } else { 1.0 }, by };
        self.require(definition.repeat != Repeat::Times(0), &origin, "repeat", "a state plays at least once");
        let mut cycles =
            if let Repeat::Times(times) = definition.repeat { Some(i64::from(times.max(1))) } else { None };
        let shortest = limits::SHORTEST_CYCLE.0 as f64 * speed.factor.abs();
        if cycles != Some(1)
            && by.is_none()
            && tree.leaves.iter().any(|leaf| leaf.length > 0 && (leaf.length as f64) < shortest)
        {
            self.refuse("limit", &origin.then("motion"), format!("a cycle of \"{name}\" would last under 1 ms"));
            cycles = Some(1);
        }
        State {
            name,
            parent,
            span: index..index + 1,
            entry: index,
            has_motion: motion.is_some(),
            tree,
            speed,
            cycles: cycles.filter(|_| motion.is_some()),
            by_code: definition.by_code,
            on_enter: self.actions(&definition.on_enter, || origin.then("on_enter")),
            on_exit: self.actions(&definition.on_exit, || origin.then("on_exit")),
            links: Vec::new(),
            origin,
        }
    }
}
