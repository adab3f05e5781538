//! Turning entity definitions into entities. Loading a scene, spawning a prefab and an edit all come this way:
//! first every entity is made, then parents are linked, then components are filled in, so order does not matter.

use super::fields::missing_entity;
use super::tree::Node;
use crate::asset::{Assets, ComponentDef, EntityDef, OverrideDef, SceneAsset};
use crate::{Address, ComponentId, Entity, Fault, Name, Part, Refusal, Result, Severity, Step, World, limits, place};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The file that definitions come from, and what goes before their ids.
#[derive(Clone)]
struct Origin<'a> {
    file: &'a Name,
    scope: Name,
}

struct Placed<'a> {
    entity: Entity,
    definition: &'a EntityDef,
    origin: Origin<'a>,
    link: Link,
}

#[derive(Clone, Copy)]
enum Link {
    /// A new entity, with the parent that it gets if it names none.
    New(Option<Entity>),
    /// An edited entity, which has a place already.
    Edited,
    /// A prefab's root, merged into its instance.
    Merged,
}

/// The entity that components go to, and the way to them from the placed entity's definition.
type Target<'a> = (Entity, &'a [Step]);

impl Placed<'_> {
    fn fault(&self, refusal: Refusal, rest: Vec<Step>) -> Fault {
        let place = place!["entities", &self.definition.id].into_iter().chain(rest).collect();
        refusal.at(self.origin.file, place)
    }
}

/// Counts what prefabs expand to before any is expanded, so that one that multiplies is refused quickly.
#[derive(Default)]
struct Sizes<'a> {
    /// `None` while it is being counted.
    known: FxHashMap<&'a Name, Option<Size>>,
}

/// Entities, and depth of nesting.
type Size = Result<(usize, usize), Refusal>;

impl<'a> Sizes<'a> {
    fn of(&mut self, assets: &'a Assets, path: &str, depth: usize) -> Size {
        let too_deep = || Refusal::new("limit", format!("prefabs nest more than {} deep", limits::NESTING));
        let Ok((path, prefab)) = assets.load::<SceneAsset>(path) else { return Ok((0, 0)) };
        match self.known.get(path) {
            Some(Some(size)) => return size.clone(),
            Some(None) => return Err(Refusal::new("prefab-cycle", format!("\"{path}\" contains itself"))),
            None if depth >= limits::NESTING => return Err(too_deep()),
            None => self.known.insert(path, None),
        };
        let own = prefab.entities.len() - usize::from(prefab.single_root().is_some());
        let mut nested = prefab.entities.iter().filter_map(|entity| entity.prefab.as_ref());
        let size = nested.try_fold((own, 1), |(count, deepest), inner| {
            let (inner_count, inner_depth) = self.of(assets, inner, depth + 1)?;
            let size = (count.saturating_add(inner_count), deepest.max(inner_depth + 1));
            if size.1 > limits::NESTING { Err(too_deep()) } else { Ok(size) }
        });
        self.known.insert(path, Some(size.clone()));
        size
    }
}

fn too_many_entities() -> Refusal {
    Refusal::new("limit", format!("with prefabs expanded, there would be more than {} entities", limits::ENTITIES))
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
        self.spawn_prefab(prefab, id, parent)
    }

    fn next_spawned_id(&mut self, stem: &str) -> Name {
        self.clock.spawned += 1;
        format!("{stem}#{}", self.clock.spawned).into()
    }

    pub(super) fn spawn_prefab(&mut self, prefab: &str, id: Name, parent: Option<Entity>) -> Result<Entity> {
        let (path, scene) = self.assets().load::<SceneAsset>(prefab)?;
        let name = scene.single_root().map_or(&id, |root| &root.name).clone();
        self.spawn_instance(EntityDef { id, name, prefab: Some(path.clone()), ..EntityDef::default() }, parent)
    }

    fn spawn_instance(&mut self, definition: EntityDef, parent: Option<Entity>) -> Result<Entity> {
        let library = self.library.clone();
        parent.map(|parent| self.require(parent)).transpose()?;
        self.require_room_under(parent, 1)?;
        let size =
            definition.prefab.as_ref().map_or(Ok((0, 0)), |path| Sizes::default().of(&library.assets, path, 0))?;
        if self.tree.count().saturating_add(size.0) >= limits::ENTITIES {
            return Err(too_many_entities().into());
        }
        if self.tree.by_id(&definition.id).is_some() {
            return Err(format!("the id \"{}\" is taken", definition.id).into());
        }
        let origin =
            Origin { file: definition.prefab.as_ref().unwrap_or(&library.settings.start), scope: Name::default() };
        let entity = self.make_node(&definition, &origin, definition.id.clone());
        let mut batch = Vec::new();
        self.place(
            &library.assets,
            Placed { entity, definition: &definition, origin, link: Link::New(parent) },
            &mut batch,
        );
        self.finish(&batch);
        Ok(entity)
    }

    /// Adds the entities of a scene file. One whose id is there already is replaced, and keeps its handle.
    pub(super) fn put(&mut self, file: &Name, definitions: &[Arc<EntityDef>]) {
        let library = self.library.clone();
        let mut sizes = Sizes::default();
        let mut size_of = |definition: &EntityDef| match &definition.prefab {
            Some(path) => sizes.of(&library.assets, path, 0).map(|(count, _)| count),
            None => Ok(0),
        };
        let counts = definitions.iter().map(|definition| size_of(definition).unwrap_or(0).saturating_add(1));
        let total = counts.fold(0, usize::saturating_add);
        if total.saturating_add(self.tree.count()) > limits::ENTITIES {
            self.faults.insert(too_many_entities().at(file, place!["entities"]));
            return;
        }
        self.tree.reserve(total);
        let origin = Origin { file, scope: Name::default() };
        let (mut batch, mut seen) = (Vec::with_capacity(total), FxHashSet::default());
        for definition in definitions {
            let (entity, link) = match self.tree.by_id(&definition.id) {
                Some(entity) if seen.contains(&entity) => {
                    self.faults.insert(duplicate_id(definition, file));
                    continue;
                }
                Some(entity) => (self.reset(entity, &definition.name), Link::Edited),
                None => (self.make_node(definition, &origin, definition.id.clone()), Link::New(None)),
            };
            seen.insert(entity);
            let placed = Placed { entity, definition, origin: origin.clone(), link };
            match size_of(definition) {
                Ok(_) => self.place(&library.assets, placed, &mut batch),
                Err(refusal) => {
                    self.faults.insert(placed.fault(refusal, place!["prefab"]));
                    batch.push(placed);
                }
            }
        }
        self.finish(&batch);
    }

    fn make_node(&mut self, definition: &EntityDef, origin: &Origin, id: Name) -> Entity {
        let (name, file, scope_length) = (definition.name.clone(), origin.file.clone(), origin.scope.len());
        let entity = self.tree.insert(Node { id, name, file, scope_length, ..Node::default() });
        self.shown.jump(entity);
        entity
    }

    /// Expands the entity's prefab, then queues the entity itself, so that its own fields override the prefab's.
    fn place<'a>(&mut self, assets: &'a Assets, placed: Placed<'a>, batch: &mut Vec<Placed<'a>>) {
        match placed.definition.prefab.as_ref().map(|path| assets.load::<SceneAsset>(path)) {
            Some(Ok((file, prefab))) => {
                let scope: Name = format!("{}{}/", placed.origin.scope, placed.definition.id).into();
                let (origin, root) = (Origin { file, scope }, prefab.single_root());
                for definition in &prefab.entities {
                    let id: Name = format!("{}{}", origin.scope, definition.id).into();
                    let (entity, link) = if self.tree.by_id(&id).is_some() {
                        self.faults.insert(duplicate_id(definition, file));
                        continue;
                    } else if root.is_some_and(|root| Arc::ptr_eq(root, definition)) {
                        self.tree.add_alias(placed.entity, id);
                        (placed.entity, Link::Merged)
                    } else {
                        (self.make_node(definition, &origin, id), Link::New(Some(placed.entity)))
                    };
                    self.place(assets, Placed { entity, definition, origin: origin.clone(), link }, batch);
                }
            }
            Some(Err(refusal)) => self.faults.extend([placed.fault(refusal, place!["prefab"])]),
            None => {}
        }
        batch.push(placed);
    }

    fn finish(&mut self, batch: &[Placed]) {
        // A prefab's own children come before those that an outer file adds, wherever that file lists them.
        let mut innermost_first: Vec<_> = batch.iter().collect();
        innermost_first.sort_by_key(|placed| std::cmp::Reverse(placed.origin.scope.len()));
        innermost_first.into_iter().for_each(|placed| self.link_parent(placed));
        self.check_ancestry(batch);
        for placed in batch {
            self.add_missing(placed.entity, ComponentId::TRANSFORM);
            let EntityDef { id, components, remove, overrides, .. } = placed.definition;
            self.fill_entity(placed, (placed.entity, &[]), components, remove);
            for OverrideDef { id: inner, components, remove } in overrides {
                let within = place!["overrides", inner];
                match self.tree.by_id(&format!("{}{id}/{inner}", placed.origin.scope)) {
                    Some(entity) => self.fill_entity(placed, (entity, &within), components, remove),
                    None => self.report_orphan(placed, inner, within),
                }
            }
        }
        batch.iter().for_each(|placed| self.add_shader_component(placed.entity));
        self.bind_animators();
    }

    fn link_parent(&mut self, placed: &Placed) {
        let named = placed.definition.parent.as_ref().and_then(|id| {
            let parent = self.tree.by_scoped_id(&placed.origin.scope, id);
            self.faults.extend(parent.is_none().then(|| placed.fault(missing_entity(id), place!["parent"])));
            parent
        });
        match placed.link {
            Link::New(fallback) => self.tree.attach_new(placed.entity, named.or(fallback)),
            Link::Edited if named != self.parent(placed.entity) => self.tree.attach(placed.entity, named),
            Link::Edited | Link::Merged => {}
        }
    }

    /// Breaks loops of parents and reports trees that are too deep, climbing each branch only once.
    fn check_ancestry(&mut self, batch: &[Placed]) {
        const CLIMBING: usize = usize::MAX;
        let mut depths = FxHashMap::<Entity, usize>::default();
        let mut branch = Vec::new();
        for placed in batch.iter().filter(|placed| placed.definition.parent.is_some()) {
            let mut next = Some(placed.entity);
            while let Some(entity) = next.filter(|entity| !depths.contains_key(entity)) {
                depths.insert(entity, CLIMBING);
                branch.push(entity);
                next = self.parent(entity);
            }
            let mut depth = next.map_or(0, |known| depths[&known]);
            if let (CLIMBING, Some(&top)) = (depth, branch.last()) {
                let message = format!("\"{}\" is among its own ancestors", self.id(top).map_or("", |id| id));
                self.faults.insert(placed.fault(Refusal::new("parent-cycle", message), place!["parent"]));
                self.tree.attach(top, None);
                depth = 0;
            }
            if (depth..depth + branch.len()).contains(&limits::TREE_DEPTH) {
                let message = format!("the tree is more than {} deep", limits::TREE_DEPTH);
                self.faults.insert(placed.fault(Refusal::new("limit", message), place!["parent"]));
            }
            depths.extend(branch.drain(..).rev().zip(depth + 1..));
        }
    }

    fn report_orphan(&mut self, placed: &Placed, inner: &str, within: Vec<Step>) {
        let prefab = placed.definition.prefab.as_deref();
        // A prefab that did not load has a fault of its own.
        if prefab.is_none_or(|path| self.assets().load::<SceneAsset>(path).is_ok()) {
            let message = format!(
                "its prefab has no entity \"{inner}\", so these overrides do nothing; they are kept until you revert them"
            );
            let fault = placed.fault(Refusal::new("orphaned-override", message), within);
            self.faults.insert(Fault { severity: Severity::Warning, ..fault });
        }
    }

    fn fill_entity(&mut self, placed: &Placed, target: Target, components: &[ComponentDef], remove: &[Name]) {
        for name in remove {
            self.registry().id_of(name).into_iter().for_each(|component| self.remove(target.0, component));
        }
        components.iter().for_each(|component| self.fill_component(placed, target, component));
    }

    fn fill_component(&mut self, placed: &Placed, (entity, within): Target, ComponentDef(name, fields): &ComponentDef) {
        let fault = |refusal, rest: Vec<Step>| placed.fault(refusal, [within, &rest].concat());
        // What this runtime does not know may belong to a newer one, or to a game's own code.
        let warning = |refusal, rest| Fault { severity: Severity::Warning, ..fault(refusal, rest) };
        let component = match self.registry().require(name) {
            Ok(component) => component,
            Err(refusal) => return self.faults.extend([warning(refusal, place!["components", name])]),
        };
        self.add_missing(entity, component);
        for (key, value) in fields {
            let here = || place!["components", name, key];
            let table = self.library.registry.table(component);
            let field = match table.require(key) {
                Ok(field) => field,
                Err(refusal) => {
                    self.faults.insert(warning(refusal, here()));
                    continue;
                }
            };
            let declared = &table.fields[field];
            self.faults
                .extend(declared.kind.unknown_members(value).into_iter().map(|refusal| warning(refusal, here())));
            let find = |id: &str| self.tree.by_scoped_id(&placed.origin.scope, id);
            match declared.conform(value.clone()).and_then(|value| self.resolve(&declared.kind, value, &find)) {
                Ok(value) => self.store(entity, Address { component, field, part: Part::Whole }, value),
                Err(refusal) => self.faults.extend([fault(refusal.about(format!("{name}.{key}")), here())]),
            }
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

fn duplicate_id(definition: &EntityDef, file: &Name) -> Fault {
    let message = format!("the id \"{}\" is given twice", definition.id);
    Fault::error("duplicate", file, place!["entities", &definition.id], message)
}
