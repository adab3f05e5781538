//! Saving and restoring a whole world. Equal worlds save to equal bytes.

use super::binding::Shared;
use super::playback::PlaybackState;
use super::renumbering::{Layout, Renumbering, layout_of};
use super::scripts::ScriptState;
use super::shown::TickMove;
use super::terrain::{BlockCache, Travel};
use super::{Clock, Column, Library, tree::Tree};
use crate::bundle::{from_binary, to_binary};
use crate::{Address, ComponentId, Entity, Error, Flicks, Format, Registry, Result, Value, World};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

const UNSOUND: &str = "its parts do not fit each other";

fn header() -> Vec<u8> {
    format!("myrio-world version: {}\n", Format::SavedWorld.version()).into()
}

fn unreadable(cause: impl Into<String>) -> Error {
    Error::Unreadable { file: "the saved world".into(), cause: cause.into() }
}

/// Each with the index of its field.
type FieldValues = Vec<(usize, Value)>;

#[derive(Serialize, Deserialize)]
struct SavedWorld<'a> {
    /// Assets are saved by index, so the world must be restored among the same ones.
    assets: u32,
    /// Of the components that it uses.
    layouts: Vec<Layout>,
    clock: Cow<'a, Clock>,
    tree: Cow<'a, Tree>,
    components: Vec<(ComponentId, Entity, FieldValues)>,
    rest_values: Vec<(Entity, Address, Value)>,
    playbacks: Vec<(Entity, PlaybackState)>,
    travels: Vec<(Entity, Travel)>,
    scripts: Cow<'a, ScriptState>,
    systems: Vec<Vec<u8>>,
    last_tick: Flicks,
    moves: Vec<(Entity, TickMove)>,
}

impl SavedWorld<'_> {
    fn read(bytes: &[u8]) -> Result<Self> {
        let bytes = Format::SavedWorld.migrate(bytes).map_err(unreadable)?;
        from_binary(bytes.strip_prefix(&*header()).ok_or_else(|| unreadable("it is not a saved world"))?)
            .map_err(unreadable)
    }

    fn renumber(&mut self, registry: &Registry) -> Result<(), String> {
        let numbers = Renumbering::new(registry, &self.layouts)?;
        for (component, _, values) in &mut self.components {
            (*values, *component) =
                (numbers.fields(*component, std::mem::take(values))?, numbers.component(*component)?);
        }
        for (_, address, rest) in &mut self.rest_values {
            (*address, *rest) = numbers.setting(*address, std::mem::take(rest))?;
        }
        self.clock.to_mut().tweens.renumber(&numbers)?;
        self.scripts.to_mut().renumber(&numbers)
    }

    /// A checksum shows only that it is whole. Anybody can write one.
    fn is_sound(&self) -> bool {
        let owners = self.components.iter().map(|(_, entity, _)| entity);
        let mut entities = owners.chain(self.travels.iter().map(|(entity, _)| entity));
        self.tree.is_sound()
            && entities.all(|entity| self.tree.node(*entity).is_some())
            && (Flicks::ZERO..Flicks::NEVER).contains(&self.clock.now)
            && self.clock.spawned < u64::MAX / 2
            && self.scripts.is_sound(self.clock.now)
    }
}

/// A saved world with the assets that it had, which edits may since have replaced.
pub(crate) struct Checkpoint {
    library: Arc<Library>,
    shared: Shared,
    blocks: BlockCache,
    pub bytes: Vec<u8>,
}

fn in_entity_order<T, U>(column: &Column<T>, copy: impl Fn(&T) -> U) -> Vec<(Entity, U)> {
    let mut rows: Vec<_> = column.iter().map(|(entity, value)| (entity, copy(value))).collect();
    rows.sort_unstable_by_key(|(entity, _)| *entity);
    rows
}

impl World {
    /// Everything needed to go on from this instant, scripts and timers included.
    pub fn save(&self) -> Vec<u8> {
        let mut components = Vec::new();
        for (component, store) in self.registry().ids().zip(&self.stores) {
            let fields = 0..self.registry().table(component).fields.len();
            let values = |entity| fields.clone().filter_map(|field| Some((field, store.get(entity, field)?))).collect();
            components.extend(store.entities().iter().map(|&entity| (component, entity, values(entity))));
        }
        components.sort_unstable_by_key(|(component, entity, _)| (*component, *entity));
        let held = self.registry().ids().filter(|component| !self.entities_with(*component).is_empty());
        let used =
            BTreeSet::from_iter(held.chain(self.clock.tweens.components()).chain(self.scripts.state.components()));
        let saved = SavedWorld {
            assets: self.signature_of_assets(),
            layouts: used.into_iter().map(|component| layout_of(self.registry(), component)).collect(),
            clock: Cow::Borrowed(&self.clock),
            tree: Cow::Borrowed(&self.tree),
            components,
            rest_values: self.rest_values().collect(),
            playbacks: in_entity_order(&self.animators.playbacks, |playback| playback.state.clone()),
            travels: self.terrains.iter().map(|(entity, travel)| (*entity, travel.clone())).collect(),
            scripts: Cow::Borrowed(&self.scripts.state),
            systems: self.systems.iter().map(|system| system.save()).collect(),
            last_tick: self.shown.last_tick,
            moves: in_entity_order(&self.shown.moves, |moved| *moved),
        };
        [header(), to_binary(&saved)].concat()
    }

    /// Goes back, or forward, to a world saved with the same bundle and plugins. On an error nothing changes.
    ///
    /// Components and fields are found by name, and those that are new since then are at their defaults.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let mut saved = SavedWorld::read(bytes)?;
        if saved.assets != self.signature_of_assets() {
            return Err(unreadable("it was saved with other assets"));
        } else if !saved.is_sound() {
            return Err(unreadable(UNSOUND));
        }
        saved.renumber(self.registry()).map_err(unreadable)?;
        self.restore_among(self.library.clone(), self.animators.shared.clone(), self.blocks.clone(), saved)
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            library: self.library.clone(),
            shared: self.animators.shared.clone(),
            blocks: self.blocks.clone(),
            bytes: self.save(),
        }
    }

    pub(crate) fn return_to(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        let Checkpoint { library, shared, blocks, bytes } = checkpoint;
        self.restore_among(library.clone(), shared.clone(), blocks.clone(), SavedWorld::read(bytes)?)
    }

    fn restore_among(
        &mut self,
        library: Arc<Library>,
        shared: Shared,
        blocks: BlockCache,
        saved: SavedWorld,
    ) -> Result<()> {
        let mut world = Self::blank(library);
        (world.animators.shared, world.animators.threads) = (shared, self.animators.threads);
        (world.blocks, world.faults) = (blocks, self.faults.clone());
        world.fill(saved).map_err(unreadable)?;
        *self = world;
        Ok(())
    }

    fn fill(&mut self, mut saved: SavedWorld) -> Result<(), &'static str> {
        (self.clock, self.tree) = (saved.clock.into_owned(), saved.tree.into_owned());
        self.tree.reindex();
        saved.rest_values.retain(|(entity, ..)| self.contains(*entity));
        saved.moves.retain(|(entity, _)| self.contains(*entity));
        let unmounted = self.clock.unmounted.clone();
        for (component, entity, values) in saved.components {
            self.add_missing(entity, component);
            let store = &mut self.stores[component.index()];
            values.into_iter().for_each(|(field, value)| store.set(entity, field, value));
        }
        self.clock.unmounted = unmounted;
        saved.rest_values.into_iter().for_each(|(entity, address, rest)| self.store(entity, address, rest));
        self.bind_animators();
        for (entity, state) in saved.playbacks {
            self.animators.adopt(entity, state, self.clock.now)?;
        }
        saved.travels.into_iter().for_each(|(entity, travel)| self.adopt_travel(entity, travel));
        if self.screen().validate().is_err() || !self.terrains.values().all(|travel| travel.is_sound(self.clock.now)) {
            return Err(UNSOUND);
        }
        (self.scripts.state, self.shown.last_tick) = (saved.scripts.into_owned(), saved.last_tick);
        let mut systems = self.systems.iter_mut().zip(&saved.systems);
        systems.try_for_each(|(system, bytes)| system.restore(bytes)).ok_or("it was saved with other plugins")?;
        saved.moves.into_iter().for_each(|(entity, moved)| self.shown.moves.insert(entity, moved));
        self.settle();
        self.refresh();
        Ok(())
    }

    fn signature_of_assets(&self) -> u32 {
        let paths: Vec<_> = self.assets().iter().map(|(path, _)| path).collect();
        crate::bundle::checksum(&postcard::to_allocvec(&paths).unwrap_or_default())
    }
}
