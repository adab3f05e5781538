//! Copying states, links and comments. The clipboard's text is a small graph file.

use super::rename::{for_each_variable_name, rename_in_paths};
use super::write::{names_node, point};
use super::{GraphEdits, Part, first_of_path, graph_layout, pin_layout, put_in_machine, retain_rows, unused_name};
use crate::read::MACHINE_FIELDS;
use crate::{Document, Error, FileKind, Node, Result};
use glam::DVec2;
use myrio_runtime::graph::{ANY_STATE, StateDef, SubGraph};
use myrio_runtime::{Name, place};
use std::collections::{BTreeMap, BTreeSet};

impl GraphEdits<'_> {
    /// A graph of one layer, with the variables that it names.
    fn graph_of(&self, source: &Node) -> Document {
        let (mut layer, mut named) = (Node::record(None, [("name", "Base".into())]), BTreeSet::new());
        MACHINE_FIELDS.into_iter().for_each(|key| put_in_machine(&mut layer, key, source.get(key).cloned()));
        for_each_variable_name(&mut layer, &|entity| entity.is_empty(), &mut |name| {
            named.insert(name.to_owned());
            None
        });
        let declared = self.project.document(&self.location.file).and_then(|document| document.root().get("variables"));
        let variables = declared.into_iter().flat_map(Node::entries).filter(|(name, _)| named.contains(&**name));
        Document::new(
            FileKind::Graph,
            [("variables", Node::Map(variables.cloned().collect())), ("layers", Node::List(vec![layer]))],
        )
    }

    /// The states and comments among `parts`, with the links between those states and from any state to them.
    pub fn copy(&self, parts: &[Part]) -> Option<String> {
        let (mut machine, definition) = (self.location.node(self.project)?.clone(), self.definition());
        let layout = graph_layout(&machine);
        pin_layout(&mut machine, layout);
        let chosen = definition.states.iter().enumerate().filter(|(index, _)| parts.contains(&Part::State(*index)));
        let chosen: BTreeSet<_> = chosen.map(|(_, state)| &*state.name).collect();
        let is_chosen = |path: &&Name| chosen.contains(first_of_path(path));
        retain_rows(&mut machine, "states", |row, _| parts.contains(&Part::State(row)));
        retain_rows(&mut machine, "comments", |row, _| parts.contains(&Part::Comment(row)));
        retain_rows(&mut machine, "links", |row, node| {
            let link = &definition.links[row];
            let from: Vec<_> =
                link.from.iter().filter(|name| is_chosen(name) || &***name == ANY_STATE).cloned().collect();
            node.set("from", Some(names_node(&from)));
            !from.is_empty() && is_chosen(&&link.to)
        });
        ["start", "any_position"].into_iter().for_each(|key| machine.set(key, None));
        (!chosen.is_empty() || !machine.items_at("comments").is_empty()).then(|| self.graph_of(&machine).text())
    }

    /// Adds what [`GraphEdits::copy`] gave, around `centre`, with any variables that are missing here.
    /// Returns the new states and comments.
    pub fn paste(&mut self, text: &str, centre: DVec2) -> Result<Vec<Part>> {
        let document = Document::parse(&Name::default(), FileKind::Graph, text.as_bytes()).ok();
        let copied =
            document.as_ref().and_then(|document| Some((document.root(), document.at(&place!["layers", 0])?.clone())));
        let (root, mut copied) = copied.ok_or_else(|| Error::Refused("the clipboard holds no states".into()))?;
        let mut layout = graph_layout(&copied);
        let centres =
            layout.comments.iter().map(|comment| comment.position + comment.size / 2.0).chain(layout.states.clone());
        let [low, high] =
            centres.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)]);
        let shift = ((centre - (low + high) / 2.0) / 10.0).round() * 10.0;
        layout.states.iter_mut().for_each(|position| *position += shift);
        let comments: Vec<_> = layout
            .comments
            .iter()
            .map(|comment| super::Comment { position: comment.position + shift, ..comment.clone() }.to_node())
            .collect();
        pin_layout(&mut copied, layout);

        let mut taken: BTreeSet<_> = self.definition().states.into_iter().map(|state| state.name).collect();
        let (had_states, mut renamed) = (self.definition().states.len(), BTreeMap::new());
        for state in copied.list_mut("states") {
            let old = state.text_at("name").cloned().unwrap_or_default();
            let new = unused_name(&old, " ", |name| taken.contains(name));
            state.set("name", Some((&new).into()));
            taken.insert(new.clone());
            renamed.insert(old, new);
        }
        rename_in_paths(&mut copied, &|path| {
            renamed.get(first_of_path(path)).map(|new| format!("{new}{}", &path[first_of_path(path).len()..]))
        });
        self.update_root("Paste", |own| {
            for (name, variable) in root.get("variables").into_iter().flat_map(Node::entries) {
                if own.get("variables").and_then(|variables| variables.get(name)).is_none() {
                    own.map_mut("variables").set(name, Some(variable.clone()));
                }
            }
        });
        let mut added: Vec<_> = (had_states..had_states + copied.items_at("states").len()).map(Part::State).collect();
        self.restructure("Paste", |machine| {
            let had_comments = machine.items_at("comments").len();
            added.extend((had_comments..had_comments + comments.len()).map(Part::Comment));
            if had_states == 0 {
                machine.set("any_position", Some(point(low + shift - DVec2::Y * 100.0)).filter(|_| shift.is_finite()));
            }
            let lists =
                [("states", copied.items_at("states")), ("links", copied.items_at("links")), ("comments", &comments)];
            for (key, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
                put_in_machine(machine, key, Some(Node::List([machine.items_at(key), items].concat())));
            }
        });
        Ok(added)
    }

    /// Moves an inline sub-graph to a graph file, which other graphs can then use too. Returns the file.
    pub fn move_to_file(&mut self, state: usize) -> Option<Name> {
        let (node, old) = (
            self.location.node(self.project)?.items_at("states").get(state)?,
            self.definition().states.swap_remove(state),
        );
        let document = node.get("states").map(|_| self.graph_of(node))?;
        let file = self.project.add_document("Move to a file", "graphs/", &old.name, document);
        self.set_state(state, &StateDef { sub_graph: Some(SubGraph::File(file.clone())), ..old });
        Some(file)
    }
}
