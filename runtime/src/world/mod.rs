//! A playing scene.
//!
//! A world stores only what cannot be computed: rest values, graph states and the moments at which things
//! began. Keyed fields, travel and poses follow from those and the clock, so the size of a step changes nothing.

mod actions;
mod adjustments;
mod animators;
mod attachments;
mod binding;
mod canvas;
mod changes;
mod data;
mod driven;
mod fields;
mod filling;
mod fitting;
mod hosting;
mod load;
mod logic;
mod materials;
mod mounts;
mod opening;
mod pictures;
mod playback;
mod posing;
mod profile;
mod puppets;
mod ranking;
mod renumbering;
mod replay;
mod root_motion;
mod save;
mod scripts;
mod shown;
mod sizes;
mod skeletons;
mod slips;
mod spawn;
mod step;
mod store;
mod terrain;
mod tree;
mod tweens;

pub use animators::Note;
pub use changes::Change;
pub(crate) use materials::{Layers, Overrides};
pub use opening::Opening;
pub use profile::{Spent, Task};
pub(crate) use save::Checkpoint;
pub(crate) use shown::Shown;
pub(crate) use store::{Column, Store};
pub use terrain::{BlockPlan, Course, Marker, Scenery, TerrainMap, Theme};
pub use tree::Entity;
pub use tweens::Timing;

use crate::asset::Assets;
use crate::components::{Transform, Visibility};
use crate::{Event, EventKind, Fault, Flicks, Name, Refusal, Registry, Result, Settings, Value, did_you_mean, limits};
use glam::DAffine3;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

/// What a world was made from. Its scratch worlds share it.
#[derive(Clone)]
struct Library {
    settings: Settings,
    registry: Registry,
    assets: Assets,
    materials: materials::Materials,
}

impl Library {
    fn new(settings: Settings, registry: Registry, assets: Assets) -> Arc<Self> {
        Arc::new(Self { settings, registry, assets, materials: Default::default() })
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Clock {
    now: Flicks,
    random: u64,
    /// Counts prefabs spawned during play, to give them ids.
    spawned: u64,
    /// In order of time.
    inputs: std::collections::VecDeque<(Flicks, crate::Input)>,
    orders: Vec<terrain::Order>,
    tier: crate::components::Tier,
    /// The paths of assets that failed to load.
    failed: BTreeSet<Name>,
    /// Mounts that may hold the wrong prefab.
    unmounted: Vec<Entity>,
    canvas: canvas::CanvasState,
    hosting: hosting::Hosting,
    tweens: tweens::Tweens,
}

/// A playing scene: its entities, their components and a clock. The same bundle, seed and inputs give the same play.
pub struct World {
    library: Arc<Library>,
    clock: Clock,
    tree: tree::Tree,
    stores: Vec<Box<dyn Store>>,
    animators: animators::Animators,
    driven: driven::DrivenFields,
    terrains: BTreeMap<Entity, terrain::Travel>,
    blocks: terrain::BlockCache,
    scripts: scripts::Scripts,
    systems: Vec<Box<dyn crate::System>>,
    pub(crate) round: Option<Box<crate::recording::Round>>,
    shown: shown::ShownTree,
    profiler: Option<Box<profile::Profiler>>,
    events: Vec<Event>,
    /// How many of `events` the host has been given.
    delivered: usize,
    faults: BTreeSet<Fault>,
}

/// SplitMix64.
pub fn next_bits(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

pub(crate) fn next_random(state: &mut u64) -> f64 {
    (next_bits(state) >> 11) as f64 / (1u64 << 53) as f64
}

impl World {
    fn blank(library: Arc<Library>) -> Self {
        Self {
            stores: library.registry.new_stores(),
            systems: library.registry.new_systems(),
            round: None,
            library,
            clock: Clock::default(),
            tree: Default::default(),
            animators: Default::default(),
            driven: Default::default(),
            terrains: BTreeMap::new(),
            blocks: Default::default(),
            scripts: Default::default(),
            shown: Default::default(),
            profiler: None,
            events: Vec::new(),
            delivered: 0,
            faults: BTreeSet::new(),
        }
    }

    /// A world with nothing in it, cheap to make. A language swaps it with the real one while a script runs.
    pub fn vacant() -> Self {
        static NOTHING: LazyLock<Arc<Library>> =
            LazyLock::new(|| Library::new(Settings::default(), Registry::empty(), Assets::default()));
        Self::blank(NOTHING.clone())
    }

    /// Those of the bundle that it was made from.
    pub fn settings(&self) -> &Settings {
        &self.library.settings
    }

    /// The registry that the world was given, with the bundle's scripts added.
    pub fn registry(&self) -> &Registry {
        &self.library.registry
    }

    /// What its handles refer to, and what a renderer draws it with.
    pub fn assets(&self) -> &Assets {
        &self.library.assets
    }

    /// How long it has played. In a hook, the instant of that hook.
    pub fn time(&self) -> Flicks {
        self.clock.now
    }

    /// The mistakes met so far in the content.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter()
    }

    /// Starts its random numbers afresh. Scripts, random blends and random themes all draw from them.
    pub fn set_seed(&mut self, seed: u64) {
        self.clock.random = seed;
    }

    /// From 0 up to 1, and the same for the same seed everywhere.
    pub fn random(&mut self) -> f64 {
        next_random(&mut self.clock.random)
    }

    /// Adds an event at this instant, for scripts to hear and for the host to get with a step's others.
    pub fn emit(&mut self, entity: Entity, kind: EventKind, name: Name, value: Value) {
        if let Err(refusal) = value.require_finite() {
            return self.emit_error(entity, refusal.code, refusal.about(name).message);
        }
        let id = self.id(entity).cloned().unwrap_or_default();
        self.events.push(Event { time: self.clock.now, entity, id, kind, name, value });
    }

    fn emit_error(&mut self, entity: Entity, code: &str, cause: impl ToString) {
        self.emit(entity, EventKind::Error, code.into(), cause.to_string().into());
    }

    /// False once the entity has been destroyed, and for [`Entity::NONE`].
    pub fn contains(&self, entity: Entity) -> bool {
        self.tree.node(entity).is_some()
    }

    /// With those inside prefabs and blocks. It does not walk the tree.
    pub fn entity_count(&self) -> usize {
        self.tree.count()
    }

    /// Every entity, parents before their children, in the order of the hierarchy.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.tree.walk(self.tree.roots())
    }

    /// `entity` and everything under it.
    pub fn descendants(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.tree.walk(&[entity])
    }

    /// Inside a prefab it is a path of ids, as in `house/door`.
    pub fn id(&self, entity: Entity) -> Option<&Name> {
        self.tree.node(entity).map(|node| &node.id)
    }

    /// What people call it, which need not be unique. `None` once it has been destroyed.
    pub fn name(&self, entity: Entity) -> Option<&Name> {
        self.tree.node(entity).map(|node| &node.name)
    }

    /// `None` for a root, and for an entity that has been destroyed.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.tree.node(entity)?.parent
    }

    /// The children of `parent`, or with `None` the roots.
    pub fn children(&self, parent: Option<Entity>) -> &[Entity] {
        parent.map_or(self.tree.roots(), |parent| self.tree.node(parent).map_or(&[], |node| &node.children))
    }

    /// A hash lookup, where finding by name walks the tree. It takes what [`World::id`] gives.
    pub fn find_by_id(&self, id: &str) -> Option<Entity> {
        self.tree.by_id(id)
    }

    /// The entity that an id means in a clip that `animator` plays.
    pub fn find_near(&self, animator: Entity, id: &str) -> Option<Entity> {
        self.tree.by_id_near(animator, id)
    }

    /// The first in the hierarchy.
    pub fn find_by_name(&self, name: &str) -> Option<Entity> {
        self.entities().find(|entity| self.name(*entity).is_some_and(|known| **known == *name))
    }

    /// Follows names, such as `Hero/Hand/Sword`, down from `parent` or from the roots.
    pub fn find_by_path(&self, parent: Option<Entity>, path: &str) -> Option<Entity> {
        let child = |parent: Option<Entity>, name: &str| {
            let is_named = |child: &Entity| self.name(*child).is_some_and(|known| **known == *name);
            self.children(parent).iter().copied().find(is_named).map(Some)
        };
        path.split('/').try_fold(parent, child).flatten()
    }

    /// Tries `what` as an id, then as a path of names, then as a name.
    pub fn find(&self, what: &str) -> Result<Entity> {
        let found = self.find_by_id(what).or_else(|| self.find_by_path(None, what)).or_else(|| self.find_by_name(what));
        Ok(found.ok_or_else(|| {
            let known = self.entities().flat_map(|entity| self.id(entity).into_iter().chain(self.name(entity)));
            format!("there is no entity \"{what}\"{}", did_you_mean(what, known.map(|name| &**name)))
        })?)
    }

    fn require(&self, entity: Entity) -> Result<&tree::Node, Refusal> {
        self.tree.node(entity).ok_or_else(|| Refusal::new("missing-entity", "the entity has been destroyed"))
    }

    /// Makes `entity` the last child of `parent`. It keeps its local transform.
    pub fn reparent(&mut self, entity: Entity, parent: Option<Entity>) -> Result<()> {
        let name = &self.require(entity)?.name;
        parent.map(|parent| self.require(parent)).transpose()?;
        if self.tree.ancestry(parent).any(|ancestor| ancestor == entity) {
            return Err(format!("\"{name}\" cannot be put under itself").into());
        }
        self.require_room_under(parent, self.tree.height(entity))?;
        self.tree.attach(entity, parent);
        self.shown.jump(entity);
        Ok(())
    }

    fn require_room_under(&self, parent: Option<Entity>, levels: usize) -> Result<(), Refusal> {
        if self.tree.ancestry(parent).count() + levels > limits::TREE_DEPTH {
            return Err(Refusal::new("limit", format!("the tree is at most {} deep", limits::TREE_DEPTH)));
        }
        Ok(())
    }

    /// Destroys an entity and everything under it.
    pub fn destroy(&mut self, entity: Entity) {
        let doomed: Vec<_> = self.descendants(entity).collect();
        doomed.iter().for_each(|entity| self.strip(*entity));
        self.tree.remove(entity, &doomed);
    }

    /// The exact transform at this instant, without the smoothing between ticks that drawing has.
    pub fn world_from_local(&self, entity: Entity) -> DAffine3 {
        if let Some(placement) = self.placement(entity, canvas::Moment::Exact) {
            return placement.world_from_local;
        }
        let parent_from_local = |entity| {
            let local = self.get::<Transform>(entity)?.parent_from_local();
            Some(self.parent_from_joint(entity).map_or(local, |joint| joint * local))
        };
        let locals = self.tree.ancestry(Some(entity)).filter_map(parent_from_local);
        locals.fold(DAffine3::IDENTITY, |below, local| local * below)
    }

    /// Whether it and all its ancestors are visible.
    pub fn is_visible(&self, entity: Entity) -> bool {
        let is_shown = |entity| self.get::<Visibility>(entity).is_none_or(|visibility| visibility.visible);
        self.contains(entity) && self.tree.ancestry(Some(entity)).all(is_shown)
    }

    /// Shows or hides it with its children, and adds a Visibility if it has none.
    pub fn set_visible(&mut self, entity: Entity, visible: bool) -> Result<()> {
        self.add(entity, crate::ComponentId::VISIBILITY)?;
        self.set_field(entity, "Visibility.visible", visible)
    }
}
