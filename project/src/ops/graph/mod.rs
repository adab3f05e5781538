//! Edits to graphs.

mod clipboard;
mod layers;
mod layout;
mod location;
mod rename;
mod write;

pub use layout::{Comment, GraphLayout, graph_layout};
pub use location::Location;
pub use rename::Mention;
pub(super) use write::{actions_node, put};

use super::{title_of, unused_name};
use crate::read::{LAYER_FIELDS, STATE_FIELDS};
use crate::{Node, Project, read};
use glam::DVec2;
use myrio_runtime::graph::{GraphDef, LinkDef, MachineDef, MotionDef, StateDef, SubGraph};
use myrio_runtime::{Name, Step, place};
use write::{motion_node, names_node, point, write_link, write_state};

/// Edits to the states and links of one layer or sub-graph, and to the variables and layers of its file.
pub struct GraphEdits<'a> {
    /// Gets the edits, in its open undo step.
    pub project: &'a mut Project,
    /// The layer or sub-graph to edit.
    pub location: &'a Location,
}

/// Something on a graph's canvas, by its index in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// The box that links from `"*"` leave.
    AnyState,
    /// A state or a sub-graph.
    State(usize),
    /// An arrow between states.
    Link(usize),
    /// A note behind the boxes.
    Comment(usize),
}

/// Visits a node and then all inside it.
pub(super) fn walk(node: &mut Node, visit: &mut impl FnMut(&mut Node)) {
    visit(node);
    match node {
        Node::List(items) | Node::Tuple(_, items) => items.iter_mut().for_each(|item| walk(item, visit)),
        Node::Map(entries) | Node::Struct(_, entries) => entries.iter_mut().for_each(|(_, item)| walk(item, visit)),
        _ => {}
    }
}

/// The state that a path such as `Jump/Land` begins with.
pub fn first_of_path(path: &str) -> &str {
    path.bytes().position(|byte| byte == b'/').map_or(path, |slash| &path[..slash])
}

fn retain_rows(machine: &mut Node, key: &str, mut keeps: impl FnMut(usize, &mut Node) -> bool) {
    let mut rows = 0..;
    if let Some(Node::List(items)) = machine.at_mut(&place![key]) {
        items.retain_mut(|item| keeps(rows.next().unwrap_or_default(), item));
    }
}

/// `machine` is a layer or a state.
fn put_in_machine(machine: &mut Node, key: &str, value: Option<Node>) {
    put(machine, &[&STATE_FIELDS[..], &LAYER_FIELDS].concat(), key, value);
}

fn pin_layout(machine: &mut Node, layout: GraphLayout) {
    put_in_machine(machine, "any_position", Some(point(layout.any)));
    for (state, position) in machine.list_mut("states").iter_mut().zip(layout.states) {
        put(state, &STATE_FIELDS, "position", Some(point(position)));
    }
}

impl GraphEdits<'_> {
    fn graph(&self) -> GraphDef {
        self.project.graph(&self.location.file)
    }

    fn definition(&self) -> MachineDef {
        self.location.node(self.project).map(read::machine).unwrap_or_default()
    }

    fn row(&self, list: &str, index: usize) -> Option<&Node> {
        self.location.node(self.project)?.items_at(list).get(index)
    }

    fn update(&mut self, label: &str, within: Vec<Step>, change: impl FnOnce(&mut Node)) {
        self.project.update(label, &self.location.file, [self.location.place.clone(), within].concat(), change);
    }

    /// Writes down where every state is shown, so that a change to the links does not move those laid out for it.
    fn restructure(&mut self, label: &str, change: impl FnOnce(&mut Node)) {
        self.project.update(label, &self.location.file, place![], |root| {
            if root.items_at("layers").is_empty() {
                root.list_mut("layers").push(Node::record(None, [("name", "Base".into())]));
            }
        });
        self.update(label, place![], |old| {
            let mut machine = old.clone();
            pin_layout(&mut machine, graph_layout(old));
            let laid_out = machine.clone();
            change(&mut machine);
            if machine != laid_out {
                *old = machine;
            }
        });
    }

    /// Without a name, it is named after what it plays. Returns its index.
    pub fn add_state(&mut self, new: &StateDef, position: DVec2) -> usize {
        let wanted = match (&new.motion, &new.sub_graph) {
            _ if !new.name.is_empty() => &new.name,
            (Some(MotionDef::Clip(path)), _) | (_, Some(SubGraph::File(path))) => title_of(path),
            (Some(_), _) => "Blend",
            (_, Some(_)) => "Sub-graph",
            _ => "State",
        };
        let states = self.definition().states;
        let name = unused_name(wanted, " ", |name| states.iter().any(|state| *state.name == *name));
        let mut state = Node::record(None, [("name", (&name).into()), ("position", point(position))]);
        write_state(&mut state, &StateDef::default(), new);
        self.restructure("Add state", |machine| {
            if states.is_empty() {
                put_in_machine(machine, "start", Some((&name).into()));
                machine.set("any_position", Some(point(position + DVec2::Y * 100.0)));
            }
            machine.list_mut("states").push(state);
        });
        states.len()
    }

    /// Puts each box's centre, or a comment's corner, at its position.
    pub fn move_parts(&mut self, moves: &[(Part, DVec2)]) {
        if let [(Part::State(index), position)] = *moves {
            return self.update("Move", place!["states", index], |state| state.set("position", Some(point(position))));
        }
        self.update("Move", place![], |machine| {
            for (part, position) in moves {
                let (within, key) = match *part {
                    Part::AnyState => (place![], "any_position"),
                    Part::State(index) => (place!["states", index], "position"),
                    Part::Comment(index) => (place!["comments", index], "position"),
                    Part::Link(_) => continue,
                };
                machine.at_mut(&within).into_iter().for_each(|node| node.set(key, Some(point(*position))));
            }
        });
    }

    /// Lays every state out afresh.
    pub fn arrange(&mut self) {
        self.update("Arrange", place![], |machine| pin_layout(machine, layout::arranged(machine)));
    }

    /// Changes all but its name, which [`GraphEdits::rename_state`] does.
    pub fn set_state(&mut self, index: usize, new: &StateDef) {
        if let Some(old) = &self.row("states", index).and_then(read::lone_state) {
            self.update("Edit state", place!["states", index], |node| write_state(node, old, new));
        }
    }

    /// `spare` are the nodes that are not wired to anything, which are kept for later.
    pub fn set_blend_tree(&mut self, index: usize, motion: Option<&MotionDef>, spare: &[MotionDef]) {
        self.update("Edit blend tree", place!["states", index], |state| {
            put(state, &STATE_FIELDS, "motion", motion.map(motion_node));
            put(
                state,
                &STATE_FIELDS,
                "spare",
                (!spare.is_empty()).then(|| Node::List(spare.iter().map(motion_node).collect())),
            );
        });
    }

    /// A state's links go with it, except those that still leave other states.
    pub fn remove(&mut self, parts: &[Part]) {
        let MachineDef { start, states, links } = self.definition();
        let gone = states.iter().enumerate().filter(|(index, _)| parts.contains(&Part::State(*index)));
        let gone: Vec<_> = gone.map(|(_, state)| &*state.name).collect();
        let is_gone = |path: &Name| gone.contains(&first_of_path(path));
        self.restructure("Delete", |machine| {
            retain_rows(machine, "states", |row, _| !parts.contains(&Part::State(row)));
            retain_rows(machine, "comments", |row, _| !parts.contains(&Part::Comment(row)));
            retain_rows(machine, "links", |row, node| {
                let from: Vec<_> = links[row].from.iter().filter(|name| !is_gone(name)).cloned().collect();
                let has_lost = from.len() < links[row].from.len();
                has_lost.then(|| node.set("from", Some(names_node(&from))));
                !(parts.contains(&Part::Link(row)) || is_gone(&links[row].to) || (has_lost && from.is_empty()))
            });
            if is_gone(&start) {
                machine.set("start", machine.items_at("states").first().and_then(|first| first.get("name")).cloned());
            }
        });
    }

    /// Makes play begin in the state of this name.
    pub fn set_start(&mut self, name: &Name) {
        self.restructure("Set start state", |machine| machine.set("start", Some(name.into())));
    }

    /// Returns its index.
    pub fn add_link(&mut self, link: &LinkDef) -> usize {
        let (index, mut node) = (self.definition().links.len(), Node::record(None, []));
        write_link(&mut node, &LinkDef::default(), link);
        self.restructure("Add link", |machine| machine.list_mut("links").push(node));
        index
    }

    /// Writes only the fields that differ.
    pub fn set_link(&mut self, index: usize, new: &LinkDef) {
        if let Some(old) = &self.row("links", index).and_then(read::lone_link) {
            self.update("Edit link", place!["links", index], |node| write_link(node, old, new));
        }
    }

    /// Changes which of two links is tried first.
    pub fn swap_links(&mut self, one: usize, other: usize) {
        if one.max(other) < self.definition().links.len() {
            self.restructure("Reorder links", |machine| machine.list_mut("links").swap(one, other));
        }
    }

    /// Returns its index.
    pub fn add_comment(&mut self, comment: &Comment) -> usize {
        let index = self.location.node(self.project).map_or(0, |machine| machine.items_at("comments").len());
        self.restructure("Add comment", |machine| {
            let list = machine.get("comments").cloned().unwrap_or(Node::List(Vec::new()));
            put_in_machine(machine, "comments", Some(list));
            machine.list_mut("comments").push(comment.to_node());
        });
        index
    }

    /// Changes its text, position and size.
    pub fn set_comment(&mut self, index: usize, new: &Comment) {
        self.update("Edit comment", place!["comments", index], |node| *node = new.to_node());
    }
}
