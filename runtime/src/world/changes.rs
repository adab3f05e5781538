//! Edits that reach a world as small changes, so that each costs what it touches.

use crate::asset::{Asset, AssetKind, EntityDef};
use crate::{Entity, Name, World};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Change {
    /// Adds entities of the start scene, or replaces those with the same ids.
    Put(Vec<Arc<EntityDef>>),
    /// Removes one entity. Its children become roots, until they too are removed or put elsewhere.
    Remove(Name),
    /// Puts the children of an entity, or the roots, in the order of these ids.
    Order { parent: Option<Name>, children: Vec<Name> },
    /// Adds assets, or replaces any but scripts, all at once. Animators and Terrains go on from where they are.
    /// Instances of a prefab that exist already stay as they are.
    Assets(Vec<(Name, Asset)>),
}

impl World {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Put(definitions) => self.put(&self.settings().start.clone(), &definitions),
            Change::Remove(id) => self.tree.by_id(&id).into_iter().for_each(|entity| self.remove_alone(entity)),
            Change::Order { parent, children } => self.order(parent.and_then(|id| self.tree.by_id(&id)), &children),
            Change::Assets(changed) => {
                let was_prefab = changed.iter().any(|(path, _)| self.assets().find(path, AssetKind::Prefab).is_ok());
                let assets = &mut Arc::make_mut(&mut self.library).assets;
                changed.into_iter().for_each(|(path, asset)| assets.replace(&path, Some(asset)));
                self.link_materials();
                self.rebind_animators();
                if was_prefab {
                    self.measure_blocks_again();
                }
            }
        }
    }

    fn order(&mut self, parent: Option<Entity>, ids: &[Name]) {
        let ranks: FxHashMap<_, _> = ids.iter().filter_map(|id| self.tree.by_id(id)).zip(0usize..).collect();
        self.tree.children_mut(parent).sort_by_key(|child| ranks.get(child));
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
