//! Which part of which graph is open and selected, and its content as of the latest edit.

use myrio_project::ops::{GraphLayout, Location, Part, graph_layout};
use myrio_project::{Project, read};
use myrio_runtime::graph::{GraphDef, LinkId, MachineDef, VariableDef};
use myrio_runtime::{Name, Step};
use std::{collections::BTreeSet, rc::Rc, sync::Arc};

/// An event, a range or a marker of a clip, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Event(usize),
    Range(usize),
    Marker(usize),
}

/// What the inspector shows in place of the selected boxes.
#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Layer,
    /// With the clip's path.
    Cue(Name, Cue),
}

#[derive(Default)]
pub struct GraphView {
    pub file: Option<Name>,
    pub layer: usize,
    /// The sub-graphs that have been entered, each by its index among the states around it.
    trail: Vec<usize>,
    /// The state whose blend tree is shown in place of the canvas.
    pub tree_of: Option<usize>,
    pub selection: Vec<Part>,
    pub detail: Option<Detail>,
    /// A link that has just been drawn, and has had no condition yet.
    pub new_link: Option<usize>,
    /// A variable that a problem or a search has pointed at.
    pub marked_variable: Option<Name>,
    /// Asks the canvas to bring the selection into view.
    pub wants_reveal: bool,
    /// Variables as the blend space has set them, for previews.
    pub trial_values: Vec<(Name, f64)>,
    /// Whether the clip strip has the viewport, when a blend tree is open too.
    pub strip_leads: bool,

    pub root: Arc<GraphDef>,
    pub location: Location,
    /// The names of the sub-graphs in the trail.
    pub crumbs: Vec<Name>,
    pub machine: Rc<MachineDef>,
    pub layout: Rc<GraphLayout>,
    /// Those of the location's file.
    pub variables: Vec<(Name, VariableDef)>,
    /// Those of the graph and of all its sub-graph files.
    pub all_variables: Vec<(Name, VariableDef)>,
}

impl GraphView {
    pub fn of(file: Option<Name>, project: &Project) -> Self {
        let mut view = Self { file, ..Self::default() };
        view.read(project);
        view
    }

    pub fn read(&mut self, project: &Project) {
        self.read_with(project, project.graph(&self.file.clone().unwrap_or_default()).into());
    }

    /// `root` is the file's graph. Whatever an edit or an undo has taken away is let go.
    pub fn read_with(&mut self, project: &Project, root: Arc<GraphDef>) {
        self.file = self.file.take().filter(|file| project.file_named(file).is_some());
        let file = self.file.clone().unwrap_or_default();
        let is_same_graph = *std::mem::replace(&mut self.root, root) == *self.root;
        let last_location = self.location.clone();
        self.layer = self.layer.min(self.root.layers.len().saturating_sub(1));
        (self.location, self.crumbs) = (Location::of_layer(&file, self.layer), Vec::new());
        for &state in &self.trail {
            let name = self.location.node(project).and_then(|node| node.items_at("states").get(state)?.text_at("name"));
            let inside = self.location.inside(project, state).filter(|inside| inside.node(project).is_some());
            let Some((name, inside)) = name.zip(inside) else { break };
            self.crumbs.push(name.clone());
            self.location = inside;
        }
        self.trail.truncate(self.crumbs.len());
        let node = self.location.node(project);
        if !is_same_graph || last_location != self.location || self.location.file != file {
            let layer = self.root.layers.get(self.layer).filter(|_| self.trail.is_empty());
            self.machine =
                layer.map(|it| it.machine.clone()).or_else(|| node.map(read::machine)).unwrap_or_default().into();
        }
        self.layout = node.map(graph_layout).unwrap_or_default().into();
        self.variables = if self.location.file == file {
            self.root.variables.clone()
        } else {
            project.graph(&self.location.file).variables
        };
        self.all_variables.clone_from(&self.root.variables);
        let inside = project.layers_of(&file).into_iter().flat_map(|layer| layer.with_sub_graphs(project));
        let others: BTreeSet<_> = inside.map(|(location, _)| location.file).filter(|other| *other != file).collect();
        for variable in others.iter().flat_map(|other| project.graph(other).variables) {
            if self.all_variables.iter().all(|(known, _)| *known != variable.0) {
                self.all_variables.push(variable);
            }
        }
        let (machine, comments) = (&self.machine, self.layout.comments.len());
        self.selection.retain(|part| match *part {
            Part::AnyState => true,
            Part::State(index) => index < machine.states.len(),
            Part::Link(index) => index < machine.links.len(),
            Part::Comment(index) => index < comments,
        });
        self.tree_of =
            self.tree_of.filter(|state| machine.states.get(*state).is_some_and(|state| state.sub_graph.is_none()));
    }

    pub fn go(&mut self, project: &Project, layer: usize, trail: Vec<usize>) {
        (self.layer, self.trail, self.tree_of) = (layer, trail, None);
        self.select([]);
        self.read(project);
    }

    /// Leaves all but the first `depth` sub-graphs.
    pub fn go_up(&mut self, project: &Project, depth: usize) {
        self.go(project, self.layer, self.trail[..depth.min(self.trail.len())].to_vec());
    }

    /// Shows a sub-graph's states, or a state's blend tree.
    pub fn enter(&mut self, project: &Project, state: usize) {
        if self.machine.states.get(state).is_some_and(|state| state.sub_graph.is_some()) {
            return self.go(project, self.layer, [&self.trail[..], &[state]].concat());
        }
        self.select([Part::State(state)]);
        (self.tree_of, self.strip_leads) = (Some(state), false);
    }

    /// Opens a sub-graph by its path, such as `Jump/Air`.
    pub fn go_to_path(&mut self, project: &Project, layer: usize, path: &str) {
        self.go(project, layer, Vec::new());
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let state = self.machine.states.iter().position(|state| *state.name == *name);
            state.into_iter().for_each(|state| self.enter(project, state));
        }
    }

    /// Selects what is at a place of the open file.
    pub fn go_to_place(&mut self, project: &Project, place: &[Step]) {
        let (layer, mut rest) = match place {
            [_, Step::Key(variable), ..] => return self.marked_variable = Some(variable.clone()),
            [_, Step::Index(layer), rest @ ..] => (*layer, rest),
            _ => return,
        };
        let mut trail = Vec::new();
        while let [_, Step::Index(state), Step::Key(list), Step::Index(_), ..] = rest
            && ["states", "links"].contains(&&**list)
        {
            trail.push(*state);
            rest = &rest[2..];
        }
        self.go(project, layer, trail);
        match rest {
            [Step::Key(list), Step::Index(index), ..] => {
                self.reveal(if &**list == "links" { Part::Link(*index) } else { Part::State(*index) });
            }
            _ => self.detail = Some(Detail::Layer),
        }
    }

    pub fn select(&mut self, parts: impl IntoIterator<Item = Part>) {
        (self.selection, self.detail, self.marked_variable) = (parts.into_iter().collect(), None, None);
    }

    pub fn reveal(&mut self, part: Part) {
        self.select([part]);
        (self.tree_of, self.wants_reveal) = (None, true);
    }

    /// Whether the inspector shows something of the graph, instead of the entity.
    pub fn has_focus(&self) -> bool {
        !self.selection.is_empty() || self.detail.is_some()
    }

    pub fn only(&self) -> Option<Part> {
        if let [only] = self.selection[..] { Some(only) } else { None }
    }

    /// The open sub-graph's path, or empty.
    pub fn path(&self) -> Name {
        self.crumbs.join("/").into()
    }

    /// A state's name as the game knows it.
    pub fn full_name(&self, state: &str) -> Name {
        self.crumbs.iter().map(|name| &**name).chain([state]).collect::<Vec<_>>().join("/").into()
    }

    pub fn link_id(&self, row: usize) -> LinkId {
        LinkId { layer: self.layer, sub_graph: self.path(), row }
    }

    pub fn selected_link(&self) -> Option<LinkId> {
        if let Part::Link(row) = self.only()? { Some(self.link_id(row)) } else { None }
    }

    /// The variables that can give a speed, a weight or a place in a blend.
    pub fn amounts(&self) -> Vec<Name> {
        let amounts = self.variables.iter().filter(|(_, variable)| !matches!(variable, VariableDef::Trigger { .. }));
        amounts.map(|(name, _)| name.clone()).collect()
    }
}
