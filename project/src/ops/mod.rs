//! What a designer can do, as edits. The editor's panels and the tests both call these.

mod animate;
mod clip;
mod components;
mod copies;
mod data;
mod fields;
mod files;
mod graph;
mod key_text;
mod keys;
mod lineage;
mod overrides;
mod prefabs;
mod references;
mod scene;
mod terrain;
mod tracks;

pub use data::DataEdits;
pub use fields::{ComponentView, FieldView, Presence, components_of};
pub use files::Usage;
pub use graph::{Comment, GraphEdits, GraphLayout, Location, Mention, Part, first_of_path, graph_layout};
pub use keys::{KeyEdits, KeySet};
pub use overrides::{Change, Override};
pub use scene::SceneEdits;
pub use terrain::Preset;

use crate::{Document, Edit, FileKind, Node, Project};
use myrio_runtime::Name;
use std::ops::RangeFrom;

/// A component's node, as in `Sprite(image: "hill.png")`.
pub fn component<const N: usize>(name: &str, fields: [(&str, Node); N]) -> Node {
    Node::record(Some(name), fields)
}

pub(crate) fn entity(id: &str, name: &str, parent: Option<&Name>, components: Vec<Node>) -> Node {
    let mut entity =
        Node::record(None, [("id", id.into()), ("name", name.into()), ("components", Node::List(components))]);
    entity.set("parent", parent.map(Node::from));
    entity
}

/// Random, so that entities added on two branches do not collide.
pub(crate) fn new_id() -> Name {
    std::iter::repeat_with(|| fastrand::digit(36)).take(10).collect::<String>().into()
}

/// A name made safe for a file on every system.
pub(crate) fn file_stem(name: &str) -> String {
    let words: Vec<_> =
        name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("_").to_lowercase() }
}

/// A file's name without its folder and suffixes, or a clip's name: `Hills` for `blocks/Hills.prefab.ron`.
pub fn title_of(path: &str) -> &str {
    if let Some((_, clip)) = path.split_once('#') {
        return clip;
    }
    let name = path.rsplit('/').next().unwrap_or(path);
    let suffixes = if name.to_lowercase().ends_with(".ron") { 2 } else { 1 };
    name.rsplitn(suffixes + 1, '.').last().unwrap_or(name)
}

/// What comes before the number in `Tree 12`, or else the whole name.
fn name_stem<'a>(name: &'a str, separator: &str) -> &'a str {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    stem.strip_suffix(separator).filter(|base| !base.is_empty() && stem.len() < name.len()).unwrap_or(name)
}

/// `wanted`, or if that is taken, `wanted 2` and so on.
pub fn unused_name(wanted: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    next_name(wanted, separator, &mut (2..), is_taken)
}

fn next_name(wanted: &str, separator: &str, numbers: &mut RangeFrom<usize>, is_taken: impl Fn(&str) -> bool) -> Name {
    let stem = name_stem(wanted, separator);
    let mut candidates =
        [wanted.to_owned()].into_iter().chain(numbers.map(|number| format!("{stem}{separator}{number}")));
    candidates.find(|name| !is_taken(name)).unwrap_or_default().into()
}

impl Project {
    pub(crate) fn add_document(&mut self, label: &str, folder: &str, name: &str, document: Document) -> Name {
        let suffix = document.kind().suffixes().next().unwrap_or_default();
        let path = self.unused_path(&format!("{folder}{}", file_stem(name)), suffix);
        self.edit(label, &path, Edit::File(Some(Box::new(document))));
        path
    }

    fn add_prefab(&mut self, label: &str, folder: &str, name: &str, entities: Vec<Node>) -> Name {
        self.add_document(label, folder, name, Document::new(FileKind::Prefab, [("entities", Node::List(entities))]))
    }

    /// Like any edit, a new file reaches the disk at the next save.
    pub fn new_scene(&mut self, name: &str) -> Name {
        self.add_document("New scene", "", name, Document::new(FileKind::Scene, [("entities", Node::List(Vec::new()))]))
    }

    /// Adds a prefab of one empty entity under `prefabs/`, and returns its path.
    pub fn new_prefab(&mut self, name: &str) -> Name {
        self.add_prefab(
            "New prefab",
            "prefabs/",
            name,
            vec![entity(&new_id(), name, None, vec![component("Transform", [])])],
        )
    }

    /// A terrain block, two design screens wide.
    pub fn new_block(&mut self, name: &str) -> Name {
        let block = component("Block", [("width", (2.0 * f64::from(self.settings().screen.0)).into())]);
        self.add_prefab(
            "New block",
            "blocks/",
            name,
            vec![entity(&new_id(), name, None, vec![component("Transform", []), block])],
        )
    }

    /// Adds a graph of one empty layer under `graphs/`, and returns its path.
    pub fn new_graph(&mut self, name: &str) -> Name {
        let layer = Node::record(
            None,
            [("name", "Base".into()), ("states", Node::List(Vec::new())), ("links", Node::List(Vec::new()))],
        );
        self.add_document(
            "New graph",
            "graphs/",
            name,
            Document::new(FileKind::Graph, [("layers", Node::List(vec![layer]))]),
        )
    }
}
