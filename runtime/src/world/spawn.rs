//! Turning scenes into entities. Loading a scene, spawning a prefab and an edit all come this way:
//! first every entity is made, then parents are linked, then components are filled in, so order does not matter.

use super::fields::missing_entity;
use super::sizes::{Size, Sizes};
use super::tree::Node;
use crate::asset::{Assets, Columns, EntityDef, SceneAsset};
use crate::sort::SmallSort;
use crate::{Entity, Fault, Name, Refusal, Result, Step, World, limits, place};
use rustc_hash::{FxHashMap, FxHashSet};

/// One use of a scene or a prefab.
pub(super) struct Placed<'a> {
    pub scene: &'a Columns,
    pub file: &'a Name,
    /// What goes before its ids.
    pub scope: Name,
    /// By row. `Entity::NONE` for one that was left out.
    pub entities: Vec<Entity>,
    links: Vec<Link>,
    /// The parent of those that name none.
    holder: Option<Entity>,
}

#[derive(Clone, Copy)]
enum Link {
    New,
    /// An edited entity, which has a place already.
    Edited,
    /// A prefab's root, which is merged into its instance, or a row that was left out.
    None,
}

impl<'a> Placed<'a> {
    fn new(scene: &'a Columns, file: &'a Name, scope: Name, holder: Option<Entity>) -> Self {
        let rows = scene.ids.len();
        Self { scene, file, scope, entities: Vec::with_capacity(rows), links: Vec::with_capacity(rows), holder }
    }

    fn push(&mut self, entity: Entity, link: Link) {
        self.entities.push(entity);
        self.links.push(link);
    }

    pub fn fault(&self, row: usize, refusal: Refusal, rest: Vec<Step>) -> Fault {
        let own = match row.checked_sub(self.scene.ids.len()).map(|index| &self.scene.overrides[index]) {
            Some((instance, inner)) => place!["entities", &self.scene.ids[*instance as usize], "overrides", inner],
            None => place!["entities", &self.scene.ids[row]],
        };
        refusal.at(self.file, [own, rest].concat())
    }

    /// For the next row, which is left out.
    fn refuse_duplicate(&mut self) -> Fault {
        let row = self.entities.len();
        self.push(Entity::NONE, Link::None);
        let message = format!("the id \"{}\" is given twice", self.scene.ids[row]);
        self.fault(row, Refusal::new("duplicate", message), place![])
    }
}

impl World {
    /// Makes an entity with only a Transform.
    pub fn spawn_empty(&mut self, name: &str, parent: Option<Entity>) -> Result<Entity> {
        let id = self.next_spawned_id(name);
        self.spawn_instance(EntityDef { id, name: name.into(), ..EntityDef::default() }, parent)
    }

    /// Makes an instance of a prefab, and returns its root. Its scripts and graphs begin at this instant.
    pub fn spawn(&mut self, prefab: &str, parent: Option<Entity>) -> Result<Entity> {
        let file_name = prefab.rsplit('/').next().unwrap_or(prefab);
        let id = self.next_spawned_id(file_name.split('.').next().unwrap_or(file_name));
        let (before, root) = (self.tree.count(), self.spawn_prefab(prefab, id, parent)?);
        self.add_effort((self.tree.count() - before) as u64 * limits::EFFORT_OF_SPAWNING);
        Ok(root)
    }

    fn next_spawned_id(&mut self, stem: &str) -> Name {
        self.clock.spawned += 1;
        format!("{stem}#{}", self.clock.spawned).into()
    }

    pub(super) fn spawn_prefab(&mut self, prefab: &str, id: Name, parent: Option<Entity>) -> Result<Entity> {
        let (path, scene) = self.assets().load::<SceneAsset>(prefab)?;
        let name = scene.columns().single_root().map_or_else(|| id.clone(), |root| scene.columns().name(root));
        self.spawn_instance(EntityDef { id, name, prefab: Some(path.clone()), ..EntityDef::default() }, parent)
    }

    fn spawn_instance(&mut self, definition: EntityDef, parent: Option<Entity>) -> Result<Entity> {
        let library = self.library.clone();
        parent.map(|parent| self.require(parent)).transpose()?;
        self.require_room_under(parent, 1)?;
        let inner = definition.prefab.as_ref().map(|path| Sizes::default().of(&library.assets, path, 0)).transpose()?;
        Size::default().with(&definition.id, inner.unwrap_or_default()).require_room(self.tree.count() + 1)?;
        if self.tree.by_id(&definition.id).is_some() {
            return Err(format!("the id \"{}\" is taken", definition.id).into());
        }
        let file = definition.prefab.clone().unwrap_or_else(|| library.settings.start.clone());
        let scene = Columns::of(&[&definition]);
        let (mut placed, mut batch) = (Placed::new(&scene, &file, Name::default(), parent), Vec::new());
        let entity = self.make_node(&mut placed, scene.ids[0].clone());
        self.expand(&library.assets, &placed, &mut batch);
        batch.push(placed);
        self.finish(batch);
        Ok(entity)
    }

    /// Adds the entities of a scene file. One whose id is there already is replaced, and keeps its handle.
    pub(super) fn put(&mut self, file: &Name, scene: &Columns) {
        let (library, mut sizes) = (self.library.clone(), Sizes::default());
        let sizes = Vec::from_iter(scene.prefabs.0.iter().map(|path| sizes.of(&library.assets, path, 0)));
        let instances =
            scene.prefabs.picks().filter_map(|(row, pick)| Some((&scene.ids[row], *sizes[pick].as_ref().ok()?)));
        let total = instances.fold(Size::of_own(scene), |total, (id, inner)| total.with(id, inner));
        if let Err(refusal) = total.require_room(self.tree.count()) {
            return self.faults.extend([refusal.at(file, place!["entities"])]);
        }
        self.tree.reserve(total.entities);
        let (mut placed, mut batch) = (Placed::new(scene, file, Name::default(), None), Vec::new());
        // Only an id that is taken needs it, so loading a sound scene never fills it.
        let (mut seen, mut rows_seen) = (FxHashSet::default(), 0);
        for (row, id) in scene.ids.iter().enumerate() {
            if let Some(entity) = self.tree.by_id(id) {
                seen.extend(placed.entities[std::mem::replace(&mut rows_seen, row)..].iter().copied());
                if seen.contains(&entity) {
                    self.faults.insert(placed.refuse_duplicate());
                    continue;
                }
                placed.push(self.reset(entity, &scene.name(row)), Link::Edited);
            } else {
                self.make_node(&mut placed, id.clone());
            }
            match scene.prefabs.pick(row).map(|pick| &sizes[pick]) {
                Some(Ok(_)) => self.expand(&library.assets, &placed, &mut batch),
                Some(Err(refusal)) => _ = self.faults.insert(placed.fault(row, refusal.clone(), place!["prefab"])),
                None => {}
            }
        }
        batch.push(placed);
        self.finish(batch);
    }

    /// Fills the scene's values into the entities that have its ids.
    pub(super) fn refill(&mut self, file: &Name, scene: &Columns) {
        let mut placed = Placed::new(scene, file, Name::default(), None);
        scene.ids.iter().for_each(|id| placed.push(self.tree.by_id(id).unwrap_or(Entity::NONE), Link::None));
        self.fill_in(&mut placed);
        self.bind_animators();
    }

    /// For the next row.
    fn make_node(&mut self, placed: &mut Placed, id: Name) -> Entity {
        let (name, file) = (placed.scene.name(placed.entities.len()), placed.file.clone());
        let (aliases, parent, children) = Default::default();
        let entity =
            self.tree.insert(Node { id, name, file, scope_length: placed.scope.len(), aliases, parent, children });
        self.shown.jump(entity);
        placed.push(entity, Link::New);
        entity
    }

    /// Queues the prefab of the latest row. It comes before the file that uses it, whose fields so override its own.
    fn expand<'a>(&mut self, assets: &'a Assets, outer: &Placed, batch: &mut Vec<Placed<'a>>) {
        let row = outer.entities.len() - 1;
        let (file, prefab) = match outer.scene.prefabs.get(row).map(|path| assets.load::<SceneAsset>(path)) {
            Some(Ok((file, prefab))) => (file, prefab.columns()),
            Some(Err(refusal)) => return self.faults.extend([outer.fault(row, refusal, place!["prefab"])]),
            None => return,
        };
        let (instance, root) = (outer.entities[row], prefab.single_root());
        let scope = [&outer.scope, &outer.scene.ids[row], "/"].concat();
        let mut placed = Placed::new(prefab, file, scope.into(), Some(instance));
        for (row, id) in prefab.ids.iter().enumerate() {
            let id = Name::from([&*placed.scope, id].concat());
            if self.tree.by_id(&id).is_some() {
                self.faults.insert(placed.refuse_duplicate());
                continue;
            } else if root == Some(row) {
                self.tree.add_alias(instance, id);
                placed.push(instance, Link::None);
            } else {
                self.make_node(&mut placed, id);
            }
            self.expand(assets, &placed, batch);
        }
        batch.push(placed);
    }

    fn finish(&mut self, mut batch: Vec<Placed>) {
        // A prefab's own children come before those that an outer file adds, wherever that file lists them.
        let mut innermost_first = Vec::from_iter(batch.iter().enumerate().map(|(index, it)| [!it.scope.len(), index]));
        innermost_first.small_sort();
        innermost_first.into_iter().for_each(|[_, index]| self.link_parents(&batch[index]));
        let mut depths = FxHashMap::default();
        batch.iter().for_each(|placed| self.check_ancestry(placed, &mut depths));
        batch.iter_mut().for_each(|placed| self.fill_in(placed));
        if self.has_materials() {
            batch.iter().flat_map(|placed| &placed.entities).for_each(|entity| self.add_shader_component(*entity));
        }
        self.bind_animators();
    }

    fn link_parents(&mut self, placed: &Placed) {
        for (row, (&entity, link)) in placed.entities.iter().zip(&placed.links).enumerate() {
            let named = placed.scene.parent(row).and_then(|(id, own_row)| {
                let listed = own_row.map(|row| placed.entities[row]).filter(|parent| *parent != Entity::NONE);
                let parent = listed.or_else(|| self.tree.by_scoped_id(&placed.scope, id));
                if parent.is_none() {
                    self.faults.insert(placed.fault(row, missing_entity(id), place!["parent"]));
                }
                parent
            });
            match link {
                Link::New => self.tree.attach_new(entity, named.or(placed.holder)),
                Link::Edited if named != self.parent(entity) => self.tree.attach(entity, named),
                Link::Edited | Link::None => {}
            }
        }
    }

    /// Breaks loops of parents and reports trees that are too deep, climbing each branch only once.
    fn check_ancestry(&mut self, placed: &Placed, depths: &mut FxHashMap<Entity, usize>) {
        const CLIMBING: usize = usize::MAX;
        let (mut branch, parents) = (Vec::new(), &placed.scene.parents);
        // One that follows a sibling is as sound as that is.
        for row in (0..parents.len()).filter(|&row| parents[row] != 0 && (row == 0 || parents[row - 1] != parents[row]))
        {
            let mut next = Some(placed.entities[row]);
            while let Some(entity) = next.filter(|entity| !depths.contains_key(entity)) {
                depths.insert(entity, CLIMBING);
                branch.push(entity);
                next = self.parent(entity);
            }
            let mut depth = next.map_or(0, |known| depths[&known]);
            if let (CLIMBING, Some(&top)) = (depth, branch.last()) {
                let message = format!("\"{}\" is among its own ancestors", self.id(top).map_or("", |id| id));
                self.faults.insert(placed.fault(row, Refusal::new("parent-cycle", message), place!["parent"]));
                self.tree.attach(top, None);
                depth = 0;
            }
            if (depth..depth + branch.len()).contains(&limits::TREE_DEPTH) {
                let message = format!("the tree is more than {} deep", limits::TREE_DEPTH);
                self.faults.insert(placed.fault(row, Refusal::new("limit", message), place!["parent"]));
            }
            depths.extend(branch.drain(..).rev().zip(depth + 1..));
        }
    }

    /// A fault in an entity's component, in the file that declares the entity.
    pub(super) fn component_fault(
        &self,
        entity: Entity,
        component: &str,
        field: &str,
        refusal: Refusal,
    ) -> Option<Fault> {
        Some(self.component_origin(entity, component)?.then(field).fault(refusal))
    }

    pub(super) fn component_origin(&self, entity: Entity, component: &str) -> Option<crate::graph::Origin> {
        let node = self.tree.node(entity)?;
        let place = place!["entities", &node.id[node.scope_length..], "components", component];
        Some(crate::graph::Origin { file: node.file.clone(), place })
    }
}
