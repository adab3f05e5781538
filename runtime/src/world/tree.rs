//! Entities and their hierarchy. Nothing here recurses, because a tree may be 10,000 deep.

use crate::Name;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;

/// A handle to an entity of one world. It never comes to mean another after the entity is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entity {
    slot: u32,
    generation: u32,
}

impl Entity {
    /// Stands in for the entity of an event that concerns none.
    pub const NONE: Self = Self { slot: u32::MAX, generation: 0 };

    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Node {
    pub id: Name,
    pub name: Name,
    /// The file that declares it.
    pub file: Name,
    /// How much of `id` is the path of the prefab instance that it is in, with the last slash.
    pub scope_length: usize,
    /// The ids of the prefab roots that this entity stands for.
    pub aliases: Vec<Name>,
    pub parent: Option<Entity>,
    pub children: Vec<Entity>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tree {
    /// With the generation of each.
    slots: Vec<(u32, Option<Node>)>,
    free: Vec<u32>,
    roots: Vec<Entity>,
    /// Slots, by the ids that their nodes hold. So small a table stays in the cache while a large scene loads.
    #[serde(skip)]
    by_id: HashTable<u32>,
    #[serde(skip)]
    by_alias: FxHashMap<Name, Entity>,
    /// Set when the order of the hierarchy may have changed.
    #[serde(skip)]
    pub reordered: bool,
}

fn id_in(slots: &[(u32, Option<Node>)], slot: u32) -> &str {
    slots[slot as usize].1.as_ref().map_or("", |node| &node.id)
}

fn hash_of(id: &str) -> u64 {
    FxBuildHasher.hash_one(id)
}

impl Tree {
    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn roots(&self) -> &[Entity] {
        &self.roots
    }

    #[inline]
    pub fn node(&self, entity: Entity) -> Option<&Node> {
        self.slots.get(entity.slot()).filter(|(generation, _)| *generation == entity.generation)?.1.as_ref()
    }

    pub fn node_mut(&mut self, entity: Entity) -> Option<&mut Node> {
        self.slots.get_mut(entity.slot()).filter(|(generation, _)| *generation == entity.generation)?.1.as_mut()
    }

    pub fn in_slot(&self, slot: usize) -> Option<Entity> {
        let (generation, node) = self.slots.get(slot)?;
        node.as_ref().map(|_| Entity { slot: slot as u32, generation: *generation })
    }

    /// In slot order, which for a scene just loaded is file order.
    pub fn all(&self) -> impl Iterator<Item = (Entity, &Node)> {
        let slots = self.slots.iter().zip(0..);
        slots.filter_map(|((generation, node), slot)| Some((Entity { slot, generation: *generation }, node.as_ref()?)))
    }

    pub fn by_id(&self, id: &str) -> Option<Entity> {
        match self.by_id.find(hash_of(id), |slot| id_in(&self.slots, *slot) == id) {
            Some(&slot) => Some(Entity { slot, generation: self.slots[slot as usize].0 }),
            None if self.by_alias.is_empty() => None,
            None => self.by_alias.get(id).copied(),
        }
    }

    pub fn by_scoped_id(&self, scope: &str, id: &str) -> Option<Entity> {
        if scope.is_empty() { self.by_id(id) } else { self.by_id(&format!("{scope}{id}")) }
    }

    /// Finds an id as seen from `entity`: in the prefabs that it is the root of, then beside it.
    pub fn by_id_near(&self, entity: Entity, id: &str) -> Option<Entity> {
        let node = self.node(entity)?;
        let inside = node.aliases.iter().rev().chain([&node.id]).find_map(|own| self.by_id(&format!("{own}/{id}")));
        inside.or_else(|| self.by_scoped_id(&node.id[..node.scope_length], id))
    }

    pub fn reserve(&mut self, more: usize) {
        self.slots.reserve(more);
        self.by_id.reserve(more, |slot| hash_of(id_in(&self.slots, *slot)));
    }

    fn index(&mut self, slot: u32) {
        let hash = |slot: &u32| hash_of(id_in(&self.slots, *slot));
        self.by_id.insert_unique(hash(&slot), slot, hash);
    }

    /// Its id is not taken. The node has no place in the hierarchy until `attach_new`.
    pub fn insert(&mut self, node: Node) -> Entity {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let entity = Entity { slot, generation: self.slots[slot as usize].0 };
        self.slots[slot as usize].1 = Some(node);
        self.index(slot);
        entity
    }

    pub fn add_alias(&mut self, entity: Entity, alias: Name) {
        self.by_alias.insert(alias.clone(), entity);
        self.node_mut(entity).into_iter().for_each(|node| node.aliases.push(alias.clone()));
    }

    pub fn clear_aliases(&mut self, entity: Entity) {
        for alias in self.node_mut(entity).map(|node| std::mem::take(&mut node.aliases)).unwrap_or_default() {
            self.by_alias.remove(&alias);
        }
    }

    pub fn children_mut(&mut self, parent: Option<Entity>) -> &mut Vec<Entity> {
        self.reordered = true;
        match parent.and_then(|parent| self.slots[parent.slot()].1.as_mut()) {
            Some(node) => &mut node.children,
            None => &mut self.roots,
        }
    }

    fn detach(&mut self, entity: Entity) {
        let siblings = self.children_mut(self.node(entity).and_then(|node| node.parent));
        if let Some(index) = siblings.iter().rposition(|sibling| *sibling == entity) {
            siblings.remove(index);
        }
    }

    /// Gives a place to an entity that has just been inserted.
    pub fn attach_new(&mut self, entity: Entity, parent: Option<Entity>) {
        if let Some(node) = self.node_mut(entity) {
            node.parent = parent;
            self.children_mut(parent).push(entity);
        }
    }

    pub fn attach(&mut self, entity: Entity, parent: Option<Entity>) {
        self.detach(entity);
        self.attach_new(entity, parent);
    }

    /// `subtree` is `top` and everything under it.
    pub fn remove(&mut self, top: Entity, subtree: &[Entity]) {
        self.detach(top);
        for &entity in subtree {
            self.clear_aliases(entity);
            let (generation, node) = &mut self.slots[entity.slot()];
            *generation = generation.wrapping_add(1);
            let listed =
                node.take().and_then(|node| self.by_id.find_entry(hash_of(&node.id), |slot| *slot == entity.slot).ok());
            listed.map(|listed| listed.remove());
            self.free.push(entity.slot);
        }
    }

    /// `from`, its parent, and so on.
    pub fn ancestry(&self, from: Option<Entity>) -> impl Iterator<Item = Entity> {
        std::iter::successors(from, |entity| self.node(*entity)?.parent)
    }

    /// How many levels `top` and everything under it take up.
    pub fn height(&self, top: Entity) -> usize {
        let next_level = |level: &Vec<Entity>| {
            let children = level.iter().filter_map(|entity| self.node(*entity)).flat_map(|node| &node.children);
            Some(children.copied().collect::<Vec<_>>()).filter(|level| !level.is_empty())
        };
        std::iter::successors(Some(vec![top]), next_level).count()
    }

    pub fn walk<'a>(&'a self, tops: &[Entity]) -> impl Iterator<Item = Entity> + use<'a> {
        let mut stack: Vec<_> = tops.iter().rev().copied().collect();
        std::iter::from_fn(move || {
            let entity = stack.pop()?;
            stack.extend(self.node(entity)?.children.iter().rev());
            Some(entity)
        })
    }

    /// Whether the roots lead to each node once, by way of its parent, and the other slots are free.
    pub fn is_sound(&self) -> bool {
        let mut is_met = vec![false; self.slots.len()];
        let mut meet = |slot: u32| is_met.get_mut(slot as usize).is_some_and(|is_met| !std::mem::replace(is_met, true));
        let mut waiting = Vec::from_iter(self.roots.iter().map(|root| (None, *root)));
        while let Some((parent, entity)) = waiting.pop() {
            let fits = |node: &&Node| node.parent == parent && node.id.is_char_boundary(node.scope_length);
            let Some(node) = self.node(entity).filter(fits).filter(|_| meet(entity.slot)) else { return false };
            waiting.extend(node.children.iter().map(|child| (Some(entity), *child)));
        }
        self.free.iter().all(|slot| meet(*slot) && self.slots[*slot as usize].1.is_none()) && !is_met.contains(&false)
    }

    /// Rebuilds what a saved tree leaves out.
    pub fn reindex(&mut self) {
        let aliases = self.all().flat_map(|(entity, node)| node.aliases.iter().map(move |id| (id.clone(), entity)));
        (self.by_alias, self.by_id) = (aliases.collect(), HashTable::with_capacity(self.count()));
        Vec::from_iter(self.all().map(|(entity, _)| entity.slot)).into_iter().for_each(|slot| self.index(slot));
        self.reordered = true;
    }
}
