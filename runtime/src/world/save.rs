//! Saving and restoring a whole world. Equal worlds save to equal bytes.

use super::binding::Shared;
use super::playback::PlaybackState;
use super::scripts::ScriptState;
use super::shown::TickMove;
use super::terrain::{BlockCache, Travel};
use super::{Clock, Column, Library, tree::Tree};
use crate::bundle::{from_binary, to_binary};
use crate::{Address, ComponentId, Entity, Error, Flicks, Result, Value, World};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, sync::Arc};

const HEADER: &[u8] = b"myrio-world 1\n";

#[derive(Serialize, Deserialize)]
struct SavedWorld<'a> {
    /// Components and assets are saved by index, so the world must be restored among the same ones.
    library: u32,
    clock: Cow<'a, Clock>,
    tree: Cow<'a, Tree>,
    components: Vec<(ComponentId, Entity, Vec<Value>)>,
    rest_values: Vec<(Entity, Address, Value)>,
    playbacks: Vec<(Entity, PlaybackState)>,
    travels: Vec<(Entity, Travel)>,
    scripts: Cow<'a, ScriptState>,
    systems: Vec<Vec<u8>>,
    last_tick: Flicks,
    moves: Vec<(Entity, TickMove)>,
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
            let values = |entity| fields.clone().filter_map(|field| store.get(entity, field)).collect();
            components.extend(store.entities().iter().map(|&entity| (component, entity, values(entity))));
        }
        components.sort_unstable_by_key(|(component, entity, _)| (*component, *entity));
        let saved = SavedWorld {
            library: self.library_signature(),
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
        [HEADER, &to_binary(&saved)].concat()
    }

    /// Goes back, or forward, to a world saved with the same bundle and registry. On an error nothing changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        self.restore_among(self.library.clone(), self.animators.shared.clone(), self.blocks.clone(), bytes)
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
        self.restore_among(library.clone(), shared.clone(), blocks.clone(), bytes)
    }

    fn restore_among(&mut self, library: Arc<Library>, shared: Shared, blocks: BlockCache, bytes: &[u8]) -> Result<()> {
        let unreadable = |cause: &str| Error::Unreadable { file: "the saved world".into(), cause: cause.into() };
        let content = bytes.strip_prefix(HEADER).ok_or_else(|| unreadable("it is not a saved world of version 1"))?;
        let saved: SavedWorld = from_binary(content).map_err(|cause| unreadable(&cause))?;
        let mut world = Self::blank(library);
        if saved.library != world.library_signature() {
            return Err(unreadable("it was saved with other assets or components"));
        }
        (world.animators.shared, world.animators.threads) = (shared, self.animators.threads);
        (world.blocks, world.faults) = (blocks, self.faults.clone());
        world.fill(saved).map_err(unreadable)?;
        *self = world;
        Ok(())
    }

    fn fill(&mut self, saved: SavedWorld) -> Result<(), &'static str> {
        (self.clock, self.tree) = (saved.clock.into_owned(), saved.tree.into_owned());
        self.tree.reindex();
        let unmounted = self.clock.unmounted.clone();
        for (component, entity, values) in saved.components {
            self.add_missing(entity, component);
            let store = &mut self.stores[component.index()];
            values.into_iter().enumerate().for_each(|(field, value)| store.set(entity, field, value));
        }
        self.clock.unmounted = unmounted;
        saved.rest_values.into_iter().for_each(|(entity, address, rest)| self.store(entity, address, rest));
        self.bind_animators();
        for (entity, state) in saved.playbacks {
            self.animators.adopt(entity, state, self.clock.now)?;
        }
        saved.travels.into_iter().for_each(|(entity, travel)| self.adopt_travel(entity, travel));
        (self.scripts.state, self.shown.last_tick) = (saved.scripts.into_owned(), saved.last_tick);
        let mut systems = self.systems.iter_mut().zip(&saved.systems);
        systems.try_for_each(|(system, bytes)| system.restore(bytes)).ok_or("it was saved with other plugins")?;
        saved.moves.into_iter().for_each(|(entity, moved)| self.shown.moves.insert(entity, moved));
        self.settle();
        self.refresh();
        Ok(())
    }

    fn library_signature(&self) -> u32 {
        let tables = self.registry().ids().map(|component| self.registry().table(component));
        let fields: Vec<_> =
            tables.flat_map(|table| table.fields.iter().map(|field| (&table.name, &field.name))).collect();
        let paths: Vec<_> = self.assets().iter().map(|(path, _)| path).collect();
        crc32fast::hash(&postcard::to_allocvec(&(self.stores.len(), fields, paths)).unwrap_or_default())
    }
}
