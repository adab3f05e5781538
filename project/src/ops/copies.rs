//! Copies of entities: duplicates, and the clipboard. References among those copied lead to the copies.

use super::references::map_references;
use super::scene::with_descendants;
use super::{SceneEdits, name_stem, new_id, next_name};
use crate::{Document, Error, FileKind, Node, Result};
use myrio_runtime::Name;
use rustc_hash::{FxHashMap, FxHashSet};

impl SceneEdits<'_> {
    /// Adds copies of `originals`, which are entities of `source`. Returns those whose parents were not copied.
    fn insert_copies(
        &mut self,
        label: &str,
        source: &Document,
        originals: &[(&Name, &Node)],
        at: usize,
        parent_of_top: impl Fn(Option<&Name>) -> Option<Name>,
    ) -> Result<Vec<Name>> {
        // What is cut and pasted keeps its ids, and so all that refers to it.
        let document = self.document()?;
        let id_of_copy = |id: &Name| if document.entity(id).is_some() { new_id() } else { id.clone() };
        let copies: FxHashMap<&str, Name> = originals.iter().map(|(id, _)| (&***id, id_of_copy(id))).collect();
        let copy_of = |id: &str| match source.split_id(id) {
            (own, None) => copies.get(own).cloned(),
            (outer, Some(inner)) => Some(format!("{}/{inner}", copies.get(outer)?).into()),
        };
        let place = |node: &Node| Some((node.text_at("parent").cloned(), node.text_at("name")?.clone()));
        let mut taken: FxHashSet<_> = self.document()?.entities().filter_map(|(_, node)| place(node)).collect();
        let (mut entities, mut tops, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
        let prefabs: FxHashSet<_> = originals.iter().filter_map(|(_, node)| node.text_at("prefab")).collect();
        prefabs.into_iter().try_for_each(|prefab| self.refuse_cycle(prefab))?;
        for (original, old) in originals {
            let mut node = Node::clone(old);
            node.set("id", copy_of(original).map(Node::Text));
            map_references(self.registry, source, &mut node, &copy_of);
            if old.text_at("parent").is_none_or(|parent| copy_of(parent).is_none()) {
                node.set("parent", parent_of_top(old.text_at("parent")).map(Node::Text));
                if let Some((parent, name)) = place(&node) {
                    let numbers = numbers.entry((parent.clone(), name_stem(&name, " ").to_owned())).or_insert(2..);
                    let name = next_name(&name, " ", numbers, |name| taken.contains(&(parent.clone(), name.into())));
                    node.set("name", Some((&name).into()));
                    taken.insert((parent, name));
                }
                tops.extend(copy_of(original));
            }
            entities.push(node);
        }
        self.project.fork_animations(label, &mut entities, &copy_of);
        self.splice(label, Vec::new(), at, entities);
        Ok(tops)
    }

    /// Copies entities with their children, and returns the copies' ids.
    pub fn duplicate(&mut self, ids: &[Name]) -> Result<Vec<Name>> {
        let document = self.own(ids, "duplicated")?.clone();
        let after = ids.iter().filter_map(|id| document.position_of(id)).max().map_or(0, |last| last + 1);
        self.insert_copies("Duplicate", &document, &with_descendants(&document, ids), after, |parent| parent.cloned())
    }

    /// Entities with their children, as the text of a prefab.
    pub fn copy(&self, ids: &[Name]) -> Result<String> {
        let entities = with_descendants(self.own(ids, "copied")?, ids).into_iter().map(|(_, node)| node.clone());
        let fields = [("version", crate::version::VERSION.into()), ("entities", Node::List(entities.collect()))];
        Ok(Node::record(FileKind::Prefab.root_name(), fields).to_string())
    }

    /// What was copied goes under the parent that it had if the file has that, and otherwise under `parent`.
    pub fn paste(&mut self, text: &str, parent: Option<&Name>) -> Result<Vec<Name>> {
        let source = Document::parse(&"the clipboard".into(), FileKind::Prefab, text.as_bytes());
        let source = source.map_err(|_| Error::Refused("the clipboard holds no entities".into()))?;
        let originals: Vec<_> = source.entities().collect();
        let parents = originals.iter().filter_map(|(_, node)| node.text_at("parent"));
        let here: FxHashSet<_> = parents.filter(|parent| self.project.has_entity(self.file, parent)).collect();
        let end = self.document()?.entities().len();
        self.insert_copies("Paste", &source, &originals, end, |old| {
            old.filter(|old| here.contains(old)).or(parent).cloned()
        })
    }
}
