//! Edits that reach a world as small changes, so that each costs what it touches.

use crate::asset::{Asset, AssetKind, SceneAsset};
use crate::{Entity, Name, World};
use std::sync::Arc;

/// An edit to a world's content, for [`World::apply`].
#[derive(Clone, Debug)]
pub enum Change {
    /// Adds entities of the start scene, or replaces those with the same ids.
    Put(SceneAsset),
    /// Gives entities of the start scene these values, and leaves the rest of them as they are.
    Set(SceneAsset),
    /// Removes one entity. Its children become roots, until they too are removed or put elsewhere.
    Remove(Name),
    /// Adds assets, or replaces any but scripts, all at once. Animators and Terrains go on from where they are.
    /// Instances of a prefab that exist already stay as they are.
    Assets(Vec<(Name, Asset)>),
}

impl World {
    /// Makes an edit without loading the scene again. Its mistakes join [`World::faults`].
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Put(scene) => self.put(&self.settings().start.clone(), scene.columns()),
            Change::Set(scene) => self.refill(&self.settings().start.clone(), scene.columns()),
            Change::Remove(id) => self.tree.by_id(&id).into_iter().for_each(|entity| self.remove_alone(entity)),
            Change::Assets(changed) => {
                let was_prefab = changed.iter().any(|(path, _)| self.assets().find(path, AssetKind::Prefab).is_ok());
                let assets = &mut Arc::make_mut(&mut self.library).assets;
                changed.into_iter().for_each(|(path, asset)| assets.replace(&path, Some(asset)));
                self.shown.journal.restart();
                self.link_materials();
                self.rebind_animators();
                if was_prefab {
                    self.measure_blocks_again();
                }
            }
        }
    }

    /// Puts the children of an entity, or the roots, in the order of a key for each.
    pub fn sort_children(&mut self, parent: Option<Entity>, keys: &[usize]) {
        if !keys.is_sorted() && keys.len() == self.children(parent).len() {
            let children = self.tree.children_mut(parent);
            let mut keyed = Vec::from_iter(keys.iter().zip(children.drain(..)));
            keyed.sort_by_key(|(key, _)| *key);
            children.extend(keyed.into_iter().map(|(_, child)| child));
        }
    }

    /// Whether `entity` came from the prefab or terrain of the entity with this id.
    fn is_inside(&self, entity: Entity, owner: &str) -> bool {
        self.id(entity).and_then(|id| id.strip_prefix(owner)).is_some_and(|rest| rest.starts_with('/'))
    }

    /// Takes an entity back to a bare name, with the children that the scene gives it.
    pub(super) fn reset(&mut self, entity: Entity, name: &Name) -> Entity {
        let id = self.id(entity).cloned().unwrap_or_default();
        let mut contents = self.children(Some(entity)).to_vec();
        contents.retain(|child| self.is_inside(*child, &id));
        for content in contents {
            let is_guest = |inner: &Entity| {
                !self.is_inside(*inner, &id) && self.parent(*inner).is_some_and(|parent| self.is_inside(parent, &id))
            };
            for guest in self.descendants(content).filter(is_guest).collect::<Vec<_>>() {
                self.release(guest);
            }
            self.destroy(content);
        }
        self.tree.clear_aliases(entity);
        self.strip(entity);
        self.tree.node_mut(entity).into_iter().for_each(|node| node.name = name.clone());
        entity
    }

    fn release(&mut self, entity: Entity) {
        self.tree.attach(entity, None);
        self.shown.jump(entity);
    }

    fn remove_alone(&mut self, entity: Entity) {
        self.reset(entity, &Name::default());
        let children = std::mem::take(self.tree.children_mut(Some(entity)));
        children.into_iter().for_each(|child| self.release(child));
        self.destroy(entity);
    }
}
