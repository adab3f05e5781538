//! Which entities are selected, hidden and locked, and what is done to all the selected ones at once.

use super::session::Session;
use super::words::tr;
use glam::{DAffine3, DVec3};
use myrio_runtime::components::{Animator, Transform};
use myrio_runtime::{Entity, Name, World};
use std::collections::BTreeSet;

/// The entity, its parent, and so on.
pub fn ancestry(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |entity| world.parent(*entity))
}

impl Session {
    pub fn selected_entity(&self) -> Option<Entity> {
        self.live.world().find_by_id(self.selected.as_ref()?)
    }

    pub fn is_selected(&self, id: &Name) -> bool {
        self.selected.as_ref() == Some(id) || self.also_selected.contains(id)
    }

    /// The one that the inspector and the gizmo go by comes first.
    pub fn selection(&self) -> impl Iterator<Item = &Name> {
        self.selected.iter().chain(&self.also_selected)
    }

    pub fn selected_ids(&self) -> Vec<Name> {
        self.selection().cloned().collect()
    }

    /// Those that are not under another that is selected.
    pub fn selected_tops(&self) -> Vec<(Name, Entity)> {
        let world = self.live.world();
        let is_top = |entity: Entity| {
            !ancestry(world, entity).skip(1).filter_map(|above| world.id(above)).any(|id| self.is_selected(id))
        };
        let entities = self.selection().filter_map(|id| Some((id.clone(), world.find_by_id(id)?)));
        entities.filter(|(_, entity)| is_top(*entity)).collect()
    }

    pub fn select(&mut self, id: Option<Name>) {
        self.select_all(id);
    }

    /// The Graph panel follows the first, if that has a graph.
    pub fn select_all(&mut self, ids: impl IntoIterator<Item = Name>) {
        self.sync();
        let mut ids = ids.into_iter();
        (self.selected, self.watched, self.graph.tree_of, self.inspected) = (ids.next(), None, None, None);
        self.also_selected = ids.filter(|id| self.selected.as_ref() != Some(id)).collect();
        self.graph.select([]);
        let world = self.live.world();
        let graph =
            self.selected_entity().and_then(|entity| world.assets().path(world.get::<Animator>(entity)?.graph.id()?));
        graph.cloned().into_iter().for_each(|graph| self.show_graph(graph));
    }

    pub fn toggle_selected(&mut self, id: &Name) {
        let others = self.selection().filter(|other| *other != id).cloned();
        let ids: Vec<_> = (!self.is_selected(id)).then(|| id.clone()).into_iter().chain(others).collect();
        self.select_all(ids);
    }

    /// Shows a file or folder in the inspector, in place of any entity.
    pub fn inspect(&mut self, path: Name) {
        self.select(None);
        self.inspected = Some(path);
    }

    /// Lets go of what an edit or an undo has taken away.
    pub(super) fn prune_selection(&mut self) {
        let world = self.live.world();
        self.also_selected.retain(|id| world.find_by_id(id).is_some());
        self.selected =
            self.selected.take().filter(|id| world.find_by_id(id).is_some()).or_else(|| self.also_selected.pop_first());
    }

    /// Whether it, or something above it, is locked against the pointer in the viewport.
    pub fn is_locked(&self, entity: Entity) -> bool {
        let world = self.live.world();
        !self.locked.is_empty()
            && ancestry(world, entity).filter_map(|entity| world.id(entity)).any(|id| self.locked.contains(id))
    }

    pub fn toggle_hidden(&mut self, ids: &[Name]) {
        let mut hidden = self.live.hidden().clone();
        toggle(&mut hidden, ids);
        self.live.set_hidden(&self.project, &mut self.compiler, hidden);
    }

    pub fn toggle_locked(&mut self, ids: &[Name]) {
        toggle(&mut self.locked, ids);
    }

    /// They keep their places in the world.
    pub fn reparent(&mut self, ids: &[Name], parent: Option<&Name>, before: Option<&Name>) {
        let world = self.live.world();
        let new_frame = parent.and_then(|parent| world.find_by_id(parent)).map(|parent| world.world_from_local(parent));
        let kept = |id: &Name| kept_transform(world, world.find_by_id(id)?, new_frame.unwrap_or_default());
        let moves: Vec<_> = ids.iter().filter_map(|id| Some((id, kept(id)?))).collect();
        self.attempt(|session| {
            session.edits().reparent(ids, parent, before)?;
            moves.iter().try_for_each(|(id, kept)| session.edits().set_transform(id, kept))
        });
    }

    /// Puts the selection under a new entity in its middle, and returns that.
    pub fn group_selection(&mut self, name: &str) -> Option<Name> {
        let (tops, world) = (self.selected_tops(), self.live.world());
        let (_, first) = tops.first()?;
        let ids: Vec<_> = tops.iter().map(|(id, _)| id.clone()).collect();
        let parent = world.parent(*first).and_then(|parent| world.id(parent)).cloned();
        let middle = tops.iter().map(|(_, entity)| world.world_from_local(*entity).translation).sum::<DVec3>()
            / tops.len() as f64;
        let position = world.world_from_parent(*first).inverse().transform_point3(middle);
        let transform =
            Transform { position: if position.is_finite() { position } else { DVec3::ZERO }, ..Transform::default() };
        let group = self.attempt(|session| {
            session.edits().own(&ids, "moved")?;
            let group = session.edits().add(name, parent.as_ref(), Vec::new())?;
            session.edits().reparent(std::slice::from_ref(&group), parent.as_ref(), ids.first())?;
            session.edits().set_transform(&group, &transform).map(|()| group)
        })?;
        self.sync();
        self.reparent(&ids, Some(&group), None);
        // One of its members had the name until now.
        (name != "Group").then(|| self.attempt(|session| session.edits().rename(&group, name)));
        self.select(Some(group.clone()));
        Some(group)
    }

    pub fn make_prefab(&mut self) {
        let root = match &self.selected_tops()[..] {
            [(only, _)] => Some(only.clone()),
            several => {
                let name =
                    several.first().and_then(|(_, first)| self.live.world().name(*first)).cloned().unwrap_or_default();
                self.group_selection(&name)
            }
        };
        if let Some(path) = root.as_ref().and_then(|root| self.attempt(|session| session.edits().make_prefab(root))) {
            self.select(root);
            self.say(tr!("Made {path}", path));
        }
    }

    pub fn paste_entities(&mut self, text: &str) {
        let parent = self.default_parent();
        self.attempt(|session| session.edits().paste(text, parent.as_ref()))
            .into_iter()
            .for_each(|ids| self.select_all(ids));
    }
}

/// Takes them all out if all are in, and otherwise puts them in.
fn toggle(set: &mut BTreeSet<Name>, ids: &[Name]) {
    if ids.iter().all(|id| set.contains(id)) {
        ids.iter().for_each(|id| _ = set.remove(id));
    } else {
        set.extend(ids.iter().cloned());
    }
}

/// What leaves an entity where it is, under a parent with this frame.
fn kept_transform(world: &World, entity: Entity, new_frame: DAffine3) -> Option<Transform> {
    let local = Some(new_frame.inverse() * world.world_from_local(entity)).filter(DAffine3::is_finite)?;
    Some(match world.world_from_parent(entity).matrix3 == new_frame.matrix3 {
        true => Transform { position: local.translation, ..*world.get::<Transform>(entity)? },
        false => Transform::from_matrix(local),
    })
}
