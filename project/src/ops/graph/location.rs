//! Finding a layer or a sub-graph, which may be written in another file than the graph that plays it.

use crate::{Node, Project, read};
use myrio_runtime::graph::GraphDef;
use myrio_runtime::{Name, Step, limits, place};

/// Where the states and links of a layer or sub-graph are written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// The graph file.
    pub file: Name,
    /// The way to the layer, or to the state that holds an inline sub-graph.
    pub place: Vec<Step>,
}

impl Location {
    /// A file's layer, by its index.
    pub fn of_layer(file: &Name, layer: usize) -> Self {
        Self { file: file.clone(), place: place!["layers", layer] }
    }

    /// What is written there. `None` if the file cannot be read or has no such place.
    pub fn node<'a>(&self, project: &'a Project) -> Option<&'a Node> {
        project.document(&self.file)?.at(&self.place)
    }

    /// The place of one of its states, links or comments.
    pub fn place_of(&self, list: &str, index: usize) -> Vec<Step> {
        [self.place.clone(), place![list, index]].concat()
    }

    /// `None` if that state is no sub-graph, or its file is missing.
    pub fn inside(&self, project: &Project, state: usize) -> Option<Self> {
        let node = self.node(project)?.items_at("states").get(state)?;
        match node.get("states") {
            Some(_) => Some(Self { file: self.file.clone(), place: self.place_of("states", state) }),
            None => Some(Self::of_layer(project.file_named(node.text_at("graph")?)?, 0)),
        }
    }

    /// Itself and every sub-graph in it, each with what goes before the names of its states: nothing, `Jump/`…
    pub fn with_sub_graphs(self, project: &Project) -> Vec<(Self, String)> {
        let (mut found, mut next) = (vec![(self, String::new())], 0);
        // A file that contains itself is a listed problem, and must not hang the editor meanwhile.
        while let Some((location, prefix)) = found.get(next).cloned().filter(|_| found.len() < limits::STATES) {
            let states = location.node(project).map_or(&[][..], |node| node.items_at("states")).iter().enumerate();
            let inner = |(index, state): (usize, &Node)| {
                Some((location.inside(project, index)?, format!("{prefix}{}/", state.text_at("name")?)))
            };
            found.extend(states.filter(|_| prefix.matches('/').count() < limits::NESTING).filter_map(inner));
            next += 1;
        }
        found
    }

    /// The path of every state and sub-graph in it.
    pub fn state_paths(self, project: &Project) -> Vec<Name> {
        let paths = |(location, prefix): (Self, String)| {
            let states = location.node(project).map_or(&[][..], |node| node.items_at("states"));
            states.iter().filter_map(move |state| Some(format!("{prefix}{}", state.text_at("name")?).into()))
        };
        self.with_sub_graphs(project).into_iter().flat_map(paths).collect()
    }
}

impl Project {
    /// Empty if the file cannot be read.
    pub fn graph(&self, file: &Name) -> GraphDef {
        self.document(file).map(|document| read::graph(file, document).0).unwrap_or_default()
    }

    /// In file order. Empty if the file cannot be read.
    pub fn layers_of(&self, file: &Name) -> Vec<Location> {
        let count = self.document(file).map_or(0, |document| document.root().items_at("layers").len());
        (0..count).map(|layer| Location::of_layer(file, layer)).collect()
    }

    /// The path of every state and sub-graph of a graph.
    pub fn states_of(&self, file: &Name) -> Vec<Name> {
        self.layers_of(file).into_iter().flat_map(|layer| layer.state_paths(self)).collect()
    }
}
