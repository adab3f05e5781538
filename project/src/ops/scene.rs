use super::{component, entity, new_id, unused_name};
use crate::{Document, Edit, Error, Node, Project, Result};
use myrio_runtime::{Name, Registry, place};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Edits to one scene or prefab. The registry has the project's scripts in it.
pub struct SceneEdits<'a> {
    /// Gets the edits, in its open undo step.
    pub project: &'a mut Project,
    /// Gives the components their fields.
    pub registry: &'a Registry,
    /// The scene's or prefab's path.
    pub file: &'a Name,
}

/// The entities with these ids and everything under them, in file order.
pub(super) fn with_descendants<'a>(document: &'a Document, ids: &[Name]) -> Vec<(&'a Name, &'a Node)> {
    let mut children = FxHashMap::<&str, Vec<&str>>::default();
    for (id, node) in document.entities() {
        let parent = node.text_at("parent").map(|parent| document.split_id(parent).0);
        parent.into_iter().for_each(|parent| children.entry(parent).or_default().push(id));
    }
    let (mut waiting, mut found): (Vec<_>, FxHashSet<_>) = (ids.iter().map(|id| &**id).collect(), FxHashSet::default());
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            waiting.extend(children.get(id).into_iter().flatten());
        }
    }
    document.entities().filter(|(id, _)| found.contains(&***id)).collect()
}

impl SceneEdits<'_> {
    pub(super) fn document(&self) -> Result<&Document> {
        self.project.document(self.file).ok_or_else(|| Error::Refused(format!("{} cannot be edited", self.file)))
    }

    /// Refuses entities that are inside an instance, which belong to its prefab.
    pub fn own(&self, ids: &[Name], done: &str) -> Result<&Document> {
        let document = self.document()?;
        let all: FxHashSet<&str> = ids.iter().map(|id| &**id).collect();
        let instances =
            ids.iter().map(|id| document.split_id(id)).filter(|(outer, inner)| inner.is_some() && !all.contains(outer));
        match instances.filter_map(|(outer, _)| self.project.prefab_of(self.file, outer)).next() {
            Some(prefab) => Err(Error::Refused(format!("that is part of {prefab}, and can be {done} only there"))),
            None => Ok(document),
        }
    }

    pub(super) fn update_entity(&mut self, label: &str, id: &str, change: impl FnOnce(&mut Node)) {
        self.project.update(label, self.file, place!["entities", id], change);
    }

    pub(super) fn splice(&mut self, label: &str, remove: Vec<Name>, at: usize, entities: Vec<Node>) {
        let insert = (at..).zip(entities.into_iter().map(Arc::new)).collect();
        self.project.edit(label, self.file, Edit::Entities { remove, insert });
    }

    fn name_among_siblings(&self, name: &str, parent: Option<&Name>) -> Result<Name> {
        let siblings = self.document()?.entities().filter(|(_, node)| node.text_at("parent") == parent);
        let taken: FxHashSet<_> = siblings.filter_map(|(_, node)| node.text_at("name")).map(|name| &**name).collect();
        Ok(unused_name(name, " ", |name| taken.contains(name)))
    }

    /// Adds an entity as the last child of `parent`, and returns its id.
    pub fn add(&mut self, name: &str, parent: Option<&Name>, components: Vec<Node>) -> Result<Name> {
        let (id, name) = (new_id(), self.name_among_siblings(name, parent)?);
        let components = [component("Transform", [])].into_iter().chain(components).collect();
        let end = self.document()?.entities().len();
        self.splice(&format!("Add {name}"), Vec::new(), end, vec![entity(&id, &name, parent, components)]);
        Ok(id)
    }

    /// Changes its name and not its id. Refuses an entity inside an instance.
    pub fn rename(&mut self, id: &Name, name: &str) -> Result<()> {
        self.own(std::slice::from_ref(id), "renamed")?;
        self.update_entity("Rename", id, |node| node.set("name", Some(name.into())));
        Ok(())
    }

    /// Deletes entities with their children.
    pub fn delete(&mut self, ids: &[Name]) -> Result<()> {
        let doomed: Vec<_> =
            with_descendants(self.own(ids, "deleted")?, ids).into_iter().map(|(id, _)| id.clone()).collect();
        if !doomed.is_empty() {
            self.splice("Delete", doomed, 0, Vec::new());
        }
        Ok(())
    }

    /// Puts entities under `parent`, just before its child `before` or else last. They keep their local transforms.
    pub fn reparent(&mut self, ids: &[Name], parent: Option<&Name>, before: Option<&Name>) -> Result<()> {
        let document = self.own(ids, "moved")?;
        let owner = parent.map(|parent| document.split_id(parent).0);
        if with_descendants(document, ids).iter().any(|(inside, _)| Some(&***inside) == owner) {
            return Err(Error::Refused("an entity cannot be put under itself".into()));
        }
        let moved: FxHashSet<_> = ids.iter().collect();
        let (moved, others): (Vec<_>, Vec<_>) =
            document.entities().enumerate().partition(|(_, (id, _))| moved.contains(id));
        let siblings =
            || others.iter().filter(|(_, (_, node))| node.text_at("parent") == parent).map(|(index, _)| *index);
        let next_after = |position: usize| siblings().find(|index| *index > position);
        let wanted = before
            .and_then(|before| document.position_of(before))
            .and_then(|before| siblings().find(|index| *index >= before));
        // They stay where they are in the file if that is the right order already, so that the diff is a line each.
        let are_in_order =
            moved.first().into_iter().chain(moved.last()).all(|(position, _)| next_after(*position) == wanted);
        let target = wanted.or(siblings().next_back().map(|last| last + 1)).unwrap_or_default();
        let at = target - moved.iter().filter(|(position, _)| *position < target).count();
        let (ids, mut nodes): (Vec<_>, Vec<_>) =
            moved.into_iter().map(|(_, (id, node))| (id.clone(), node.clone())).unzip();
        nodes.iter_mut().for_each(|node| node.set("parent", parent.map(Node::from)));
        if are_in_order {
            ids.iter().zip(nodes).for_each(|(id, new)| self.update_entity("Move in hierarchy", id, |node| *node = new));
        } else {
            self.splice("Move in hierarchy", ids, at, nodes);
        }
        Ok(())
    }
}
