//! Where an entity's components are written: in its own file, and in each prefab that it comes from.

use crate::{Document, Node, Project};
use myrio_runtime::{Name, Step, limits, place};

/// What one file says of an entity.
pub(super) struct Source<'a> {
    pub file: &'a Name,
    /// As that file knows it.
    pub id: &'a str,
    /// What goes before that file's ids, to give those of the outermost file.
    pub scope: String,
    /// What holds `components` and `remove`. `None` inside an instance that does not override the entity.
    pub holder: Option<&'a Node>,
}

impl Source<'_> {
    pub fn component(&self, name: &str) -> Option<&Node> {
        self.holder?.at(&place!["components", name])
    }

    pub fn removes(&self, name: &str) -> bool {
        self.holder.is_some_and(|holder| removed_from(holder).any(|known| **known == *name))
    }
}

pub(super) fn removed_from(holder: &Node) -> impl Iterator<Item = &Name> {
    holder.items_at("remove").iter().filter_map(Node::text)
}

impl Document {
    /// The file's entity that an id names or leads into, and the rest of the id.
    pub fn split_id<'a>(&self, id: &'a str) -> (&'a str, Option<&'a str>) {
        let inside = id.split_once('/').filter(|_| self.entity(id).is_none());
        inside.map_or((id, None), |(outer, inner)| (outer, Some(inner)))
    }

    /// The place of what holds an entity's components.
    pub fn place_of(&self, id: &str) -> Vec<Step> {
        match self.split_id(id) {
            (own, None) => place!["entities", own],
            (instance, Some(inner)) => place!["entities", instance, "overrides", inner],
        }
    }

    /// The id of the only entity without a parent, if there is just one.
    pub fn single_root(&self) -> Option<&Name> {
        let mut roots = self.entities().filter(|(_, node)| node.text_at("parent").is_none());
        roots.next().filter(|_| roots.next().is_none()).map(|(id, _)| id)
    }
}

impl Project {
    /// The prefab that one of a file's own entities is an instance of.
    pub fn prefab_of(&self, file: &str, id: &str) -> Option<&Name> {
        self.file_named(self.document(file)?.entity(id)?.text_at("prefab")?)
    }

    /// The outermost first. Empty if there is no such entity.
    pub(super) fn lineage<'a>(&'a self, file: &'a Name, id: &'a str) -> Vec<Source<'a>> {
        let (mut sources, mut next) = (Vec::new(), Some((file, id, String::new())));
        while let Some((file, id, scope)) = next.take().filter(|_| sources.len() <= limits::NESTING) {
            let Some(document) = self.document(file) else { break };
            let ((own, inner), prefab) = (document.split_id(id), self.prefab_of(file, document.split_id(id).0));
            if document.entity(own).is_none() || (inner.is_some() && prefab.is_none()) {
                return Vec::new();
            }
            let within = |prefab: &'a Name| inner.or_else(|| Some(self.document(prefab)?.single_root()?));
            next = prefab.and_then(|prefab| Some((prefab, within(prefab)?, format!("{scope}{own}/"))));
            sources.push(Source { file, id, scope, holder: document.at(&document.place_of(id)) });
        }
        sources
    }

    /// Whether the id names one of the file's entities, or one inside a prefab that it places.
    pub fn has_entity(&self, file: &Name, id: &str) -> bool {
        !self.lineage(file, id).is_empty()
    }

    /// Whether `outer` is `inner`, or places it at any depth.
    pub(super) fn holds_prefab(&self, outer: &Name, inner: &Name) -> bool {
        let (mut waiting, mut seen) = (vec![outer], rustc_hash::FxHashSet::default());
        while let Some(file) = waiting.pop().filter(|file| *file != inner) {
            let entities = self.document(file).filter(|_| seen.insert(file)).into_iter().flat_map(Document::entities);
            waiting.extend(entities.filter_map(|(_, node)| self.file_named(node.text_at("prefab")?)));
            if waiting.is_empty() {
                return false;
            }
        }
        true
    }
}
