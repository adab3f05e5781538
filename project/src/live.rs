//! A paused world that follows a scene or prefab as it is edited. An edit costs what it touches.

use crate::{Changes, Compiler, Document, Node, Project, read};
use myrio_runtime::asset::{Asset, ComponentDef, EntityDef, SceneAsset};
use myrio_runtime::components::{Block, Terrain};
use myrio_runtime::{Change, Entity, Name, Settings, Value, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A paused world that shows one scene or prefab. [`LiveScene::sync`] keeps it in step with edits.
pub struct LiveScene {
    file: Name,
    world: World,
    /// The files that its entities have named.
    used: BTreeSet<Name>,
    /// For an id, the entities that have named it; for `id/`, those that have named something inside it.
    referrers: FxHashMap<Name, FxHashSet<Name>>,
    /// Each instance, as the world has it.
    instances: FxHashMap<Name, Arc<Node>>,
    hidden: BTreeSet<Name>,
}

impl LiveScene {
    /// Shows as much of `file` as loads.
    pub fn new(project: &Project, compiler: &mut Compiler, file: &Name) -> Self {
        let mut bundle = compiler.compile_files(project, [file.clone()]).bundle;
        bundle.settings.start = file.clone();
        let mut world = World::draft(&bundle, project.registry());
        world.lay_out_terrains();
        world.refresh();
        let mut live = Self {
            file: file.clone(),
            world,
            used: BTreeSet::new(),
            referrers: FxHashMap::default(),
            instances: FxHashMap::default(),
            hidden: BTreeSet::new(),
        };
        if let Some((Asset::Prefab(scene), document)) = bundle.assets.get(file).zip(project.document(file)) {
            live.index(project, document, scene);
        }
        live
    }

    /// The scene or prefab that it shows.
    pub fn file(&self) -> &Name {
        &self.file
    }

    /// At time 0, with no script run.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The id of the document's entity that `entity` is, or is inside of.
    pub fn owner(&self, document: &Document, entity: Entity) -> Option<&Name> {
        let ancestry = std::iter::successors(Some(entity), |entity| self.world.parent(*entity));
        ancestry.filter_map(|entity| self.world.id(entity)).find(|id| document.entity(id).is_some())
    }

    /// The entities that are out of sight here, though not in the file or the game.
    pub fn hidden(&self) -> &BTreeSet<Name> {
        &self.hidden
    }

    /// Lays the scene out for a screen, as the game would.
    pub fn set_screen(&mut self, screen: myrio_runtime::canvas::Screen) {
        if screen != self.world.screen() && self.world.set_screen(screen).is_ok() {
            self.world.refresh();
        }
    }

    /// Puts the entities with these ids out of sight, and brings all others back.
    pub fn set_hidden(&mut self, project: &Project, compiler: &mut Compiler, hidden: BTreeSet<Name>) {
        let (mut changes, document) = (Changes::default(), project.document(&self.file));
        for id in self.hidden.difference(&hidden) {
            changes.entities(&self.file, document.map(|document| document.split_id(id).0.into()));
        }
        self.hidden = hidden;
        self.sync(project, compiler, &changes);
    }

    /// Returns whether it could follow in small changes. If not, it has been built again.
    pub fn sync(&mut self, project: &Project, compiler: &mut Compiler, changes: &Changes) -> bool {
        let followed = changes.is_empty() || self.follow(project, compiler, changes).is_some();
        if !followed {
            *self = Self { hidden: std::mem::take(&mut self.hidden), ..Self::new(project, compiler, &self.file) };
        }
        if !self.hidden.is_empty() {
            let entities: Vec<_> = self.hidden.iter().filter_map(|id| self.world.find_by_id(id)).collect();
            entities.into_iter().for_each(|entity| _ = self.world.set_visible(entity, false));
            self.world.refresh();
        }
        followed
    }

    fn follow(&mut self, project: &Project, compiler: &mut Compiler, changes: &Changes) -> Option<()> {
        let document = project.document(&self.file).filter(|_| !changes.files.contains_key(Settings::FILE))?;
        let nothing = BTreeSet::new();
        let touched = changes.files.get(&self.file).map_or(Some(&nothing), Option::as_ref)?;
        let is_alone = changes.files.len() == 1;
        let touched = &touched.iter().filter(|id| !(is_alone && self.set_numbers(document, id))).cloned().collect();
        let (put, removed) = self.affected(document, touched);
        let files_used = self.used.len();
        self.index(project, document, &put);
        if self.used.len() > files_used || changes.files.keys().any(|file| *file != self.file) {
            self.follow_assets(project, compiler)?;
        }
        for id in removed {
            self.instances.remove(&id);
            self.world.apply(Change::Remove(id));
        }
        self.world.apply(Change::Put(put.clone()));
        // Where a loop of parents is broken depends on where loading meets it.
        if self.world.faults().any(|fault| fault.code == "parent-cycle") {
            return None;
        }
        let entities =
            put.entities().filter_map(|definition| Some((self.world.find_by_id(&definition.id)?, definition)));
        let parents = entities.flat_map(|(entity, definition)| {
            let own = definition.prefab.is_some().then_some(Some(entity));
            own.into_iter()
                .chain((changes.hierarchy || !touched.contains(&definition.id)).then(|| self.world.parent(entity)))
        });
        parents.collect::<BTreeSet<_>>().into_iter().for_each(|parent| self.order_children(document, parent));
        self.world.lay_out_terrains();
        self.world.refresh();
        Some(())
    }

    /// If an instance has only been given other numbers, sets them. That keeps what is inside it, and so the hierarchy.
    fn set_numbers(&mut self, document: &Document, id: &Name) -> bool {
        let Some((known, node)) = self.instances.get_mut(id).zip(document.entities.get(id)) else { return false };
        let [old, new] = [&*known, node].map(|node| read::entity(&self.file, id, node).0);
        if old == new || !has_only_other_numbers(&old, &new) || self.world.all::<Terrain>().next().is_some() {
            return false;
        }
        self.world.apply(Change::Set(SceneAsset::new([new])));
        known.clone_from(node);
        // A value that is refused would leave the old one, and not the prefab's.
        !self.world.faults().any(|fault| fault.is_error() && fault.place.get(1) == Some(&id.into()))
    }

    /// What must be put again, in file order, and what must be removed.
    fn affected(&self, document: &Document, touched: &BTreeSet<Name>) -> (SceneAsset, Vec<Name>) {
        let (mut waiting, mut seen): (Vec<_>, FxHashSet<_>) = (touched.iter().collect(), FxHashSet::default());
        let (mut put, mut removed) = (BTreeMap::new(), Vec::new());
        while let Some(id) = waiting.pop() {
            if !seen.insert(id) {
                continue;
            }
            let found = document.position_of(id).zip(document.entity(id));
            let comes_or_goes = found.is_some() != self.world.find_by_id(id).is_some();
            let keys = [Some(format!("{id}/")), comes_or_goes.then(|| id.to_string())];
            waiting.extend(keys.iter().flatten().filter_map(|key| self.referrers.get(key.as_str())).flatten());
            match found {
                Some((position, node)) => _ = put.insert(position, read::entity(&self.file, id, node).0),
                None => removed.push(id.clone()),
            }
        }
        (SceneAsset::new(put.into_values()), removed)
    }

    fn index(&mut self, project: &Project, document: &Document, scene: &SceneAsset) {
        let mut texts = FxHashSet::default();
        for definition @ EntityDef { id, prefab, .. } in scene.entities() {
            definition.for_each_reference(&mut |text: &Name| {
                let key = text.find('/').map_or(&**text, |slash| &text[..=slash]);
                match self.referrers.get_mut(key) {
                    Some(referrers) => _ = referrers.insert(id.clone()),
                    None => _ = self.referrers.insert(key.into(), FxHashSet::from_iter([id.clone()])),
                }
                crate::compile::mention(&mut texts, text);
            });
            match prefab.as_ref().and_then(|_| document.entities.get(id)) {
                Some(node) => _ = self.instances.insert(id.clone(), node.clone()),
                None => _ = self.instances.remove(id),
            }
        }
        // A path is kept as typed, so that a file which comes later is found.
        self.used.extend(texts.into_iter().filter(|text| project.file_named(text) != Some(&self.file)));
    }

    /// `None` if a change reaches entities that were not edited, as one to a prefab or to a table of fields does.
    fn follow_assets(&mut self, project: &Project, compiler: &mut Compiler) -> Option<()> {
        let files = self.used.iter().filter_map(|text| project.unit_named(text));
        let mut assets = compiler.compile_files(project, files).bundle.assets;
        let mut changes = Vec::new();
        for (path, old) in self.world.assets().iter().filter(|(path, _)| **path != self.file) {
            match assets.remove(path)? {
                // Moving a graph's box changes its file, but not the graph.
                new if new.is_same(old) || (matches!(new, Asset::Graph(_)) && new == *old) => {}
                Asset::Prefab(_) | Asset::Script(_) => return None,
                Asset::Shader(new) if !matches!(old, Asset::Shader(old) if old.table == new.table) => return None,
                new => changes.push((path.clone(), new)),
            }
        }
        let was_missed = |path: &Name| self.world.faults().any(|fault| fault.missing_file.as_ref() == Some(path));
        if assets.iter().any(|(path, new)| {
            matches!(new, Asset::Script(_) | Asset::Shader(_)) || was_missed(path) || *path == self.file
        }) {
            return None;
        }
        changes.extend(assets);
        (!changes.is_empty()).then(|| self.world.apply(Change::Assets(changes)));
        Some(())
    }

    /// As on loading: a prefab's own entities, then the file's in file order, then a Terrain's blocks.
    fn order_children(&mut self, document: &Document, parent: Option<Entity>) {
        let world = &self.world;
        let is_terrain = parent.is_some_and(|parent| world.get::<Terrain>(parent).is_some());
        let children = world.children(parent);
        let positions = document.positions(children.iter().filter_map(|child| world.id(*child)));
        let key = |(position, child): (Option<usize>, &Entity)| match position {
            Some(position) => position + 1,
            None if is_terrain && world.get::<Block>(*child).is_some() => usize::MAX,
            None => 0,
        };
        self.world.sort_children(parent, &Vec::from_iter(positions.zip(children).map(key)));
    }
}

/// Whether `new` gives all that `old` does, and differs only in numbers and vectors.
fn has_only_other_numbers(old: &EntityDef, new: &EntityDef) -> bool {
    let is_numbers = |value: &Value| matches!(value, Value::Number(_) | Value::Vec2(_) | Value::Vec3(_));
    let are_alike = |ComponentDef(old_name, old): &ComponentDef, ComponentDef(name, new): &ComponentDef| {
        old_name == name
            && old.iter().all(|(field, _)| new.iter().any(|(kept, _)| kept == field))
            && new.iter().all(|given| is_numbers(&given.1) || old.contains(given))
    };
    let outline = |entity: &EntityDef| {
        let inner = entity.overrides.iter().map(|it| (it.id.clone(), it.remove.clone(), it.components.len()));
        let own = (entity.name.clone(), entity.remove.clone(), entity.components.len());
        (entity.parent.clone(), entity.prefab.clone(), Vec::from_iter(inner.chain([own])))
    };
    outline(old) == outline(new) && old.all_components().zip(new.all_components()).all(|(old, new)| are_alike(old, new))
}
