//! What a scene shares with its host: the store, the game's state, switches, and requests for sounds and scenes.

use crate::asset::SoundAsset;
use crate::components::{Animator, Effect};
use crate::graph::{Graph, Instance};
use crate::sort::SmallSort;
use crate::{Entity, EventKind, GameState, Name, Refusal, Result, Value, World, did_you_mean, limits};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Hosting {
    store: BTreeMap<Name, Value>,
    /// Of all its keys and values.
    weight: usize,
    /// The keys that an input set last.
    given: BTreeSet<Name>,
    state: GameState,
    effects_off: BTreeSet<Name>,
}

impl World {
    /// [`Value::None`] for a key that is not set.
    pub fn stored(&self, key: &str) -> Value {
        self.clock.hosting.store.get(key).cloned().unwrap_or_default()
    }

    /// What the scene itself has stored, without what it was given and has left alone.
    pub fn stored_by_scene(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.clock.hosting.store.iter().filter(|(key, _)| !self.clock.hosting.given.contains(*key))
    }

    pub(super) fn give_stored(&mut self, key: Name, value: Value) -> Result<()> {
        self.set_stored(&key, value)?;
        self.clock.hosting.given.extend(self.clock.hosting.store.contains_key(&key).then_some(key));
        Ok(())
    }

    /// A change gives a `stored` event, and runs that hook of every script. [`Value::None`] removes the key.
    pub fn set_stored(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        // It outlives this world, so it holds ids and paths in place of handles.
        let value = self.with_names(value.into());
        value.require_finite()?;
        let Hosting { store, weight, given, .. } = &mut self.clock.hosting;
        given.remove(key);
        let old = store.get(key).unwrap_or(&Value::None);
        if value == *old {
            return Ok(());
        }
        let weight_of = |value: &Value| if *value == Value::None { 0 } else { key.len() + value.weight() };
        let new_weight = weight.saturating_sub(weight_of(old)).saturating_add(weight_of(&value));
        if value == Value::None {
            store.remove(key);
        } else if store.len() >= limits::STORED_VALUES && !store.contains_key(key) {
            return Err(format!("the store has {} values already", limits::STORED_VALUES).into());
        } else if new_weight > limits::STORED_BYTES {
            return Err(format!("the store holds at most {} MiB", limits::STORED_BYTES >> 20).into());
        } else {
            store.insert(key.into(), value.clone());
        }
        *weight = new_weight;
        self.emit(Entity::NONE, EventKind::Stored, key.into(), value.clone());
        let mut bound = Vec::new();
        for (entity, animator) in self.all::<Animator>().filter(|_| value != Value::None) {
            let own = animator.stored.iter().filter(|(_, known)| **known == *key);
            bound.extend(own.map(|(variable, _)| (entity, variable.clone())));
        }
        bound.small_sort();
        for (entity, variable) in bound {
            self.set(entity, &variable, value.clone())
                .unwrap_or_else(|error| self.emit_error(entity, "bad-stored", error));
        }
        Ok(())
    }

    /// Gives a new playback the stored values that its Animator asks for.
    pub(super) fn recall_stored(&mut self, entity: Entity, graph: &Graph, instance: &mut Instance) {
        for (variable, key) in self.get::<Animator>(entity).map(|it| it.stored.clone()).unwrap_or_default() {
            let value = self.stored(&key);
            if let Err(refusal) =
                graph.accepts(&variable, Some(&true.into())).or_else(|_| graph.accepts(&variable, Some(&0.0.into())))
            {
                self.faults.extend(self.component_fault(entity, "Animator", "stored", refusal));
            } else if value != Value::None
                && let Err(refusal) = instance.set(graph, &variable, &value)
            {
                self.emit_error(entity, "bad-stored", refusal.message);
            }
        }
    }

    /// As the host or a script last set it. It begins as `Playing`.
    pub fn game_state(&self) -> GameState {
        self.clock.hosting.state
    }

    /// For scripts. While it is `paused`, a player lets no time pass.
    pub fn set_game_state(&mut self, name: &str) -> Result<()> {
        let found = GameState::ALL.into_iter().find(|(known, state)| *known == name && *state != GameState::Background);
        let (_, state) = found.ok_or_else(|| format!("\"{name}\" is not idle, playing, tutorial, over or paused"))?;
        self.enter_game_state(state);
        Ok(())
    }

    pub(super) fn enter_game_state(&mut self, state: GameState) {
        if std::mem::replace(&mut self.clock.hosting.state, state) != state {
            self.emit(Entity::NONE, EventKind::GameState, state.label().into(), Value::None);
        }
    }

    pub(super) fn switch_effect(&mut self, name: Name, is_on: bool) {
        let off = &mut self.clock.hosting.effects_off;
        _ = if is_on { off.remove(&name) } else { off.insert(name) };
    }

    pub(super) fn is_switched_off(&self, effect: &Effect) -> bool {
        self.tier() > effect.lowest_tier || self.clock.hosting.effects_off.contains(&effect.name)
    }

    /// The path in its normal form.
    pub(super) fn check_sound(&self, path: &str, volume: f64) -> Result<Name, Refusal> {
        if !(0.0..=1.0).contains(&volume) {
            return Err(Refusal::new("bad-value", format!("a volume is from 0 to 1, and not {volume}")));
        }
        Ok(self.assets().load::<SoundAsset>(path)?.0.clone())
    }

    /// Gives the event that has a player play it. A sound loops only once at a time, so asking again sets its volume.
    pub fn play_sound(&mut self, entity: Entity, path: &str, volume: f64, loops: bool) -> Result<()> {
        let kind = if loops { EventKind::SoundLoop } else { EventKind::Sound };
        self.emit(entity, kind, self.check_sound(path, volume)?, volume.into());
        Ok(())
    }

    /// Gives the event that has a player stop it. Refused if the path is not a sound's.
    pub fn stop_sound(&mut self, entity: Entity, path: &str) -> Result<()> {
        self.emit(entity, EventKind::SoundStop, self.check_sound(path, 0.0)?, Value::None);
        Ok(())
    }

    pub(super) fn check_scene(&self, bundle: &str) -> Result<(), Refusal> {
        let known = || self.settings().scenes.iter().map(|name| &**name);
        known().any(|name| name == bundle).then_some(()).ok_or_else(|| {
            let hint = did_you_mean(bundle, known());
            Refusal::new("unknown-bundle", format!("there is no bundle \"{bundle}\" with a scene{hint}"))
        })
    }

    /// Gives the event that has a player change scene.
    pub fn go_to(&mut self, entity: Entity, bundle: &str) -> Result<()> {
        self.check_scene(bundle)?;
        self.emit(entity, EventKind::Go, bundle.into(), Value::None);
        Ok(())
    }

    /// Those of a scene that covers a change of scene.
    pub const COVER_STATES: [&str; 3] = ["Start", "Loop", "End"];

    /// The first Animator that has them all.
    pub fn cover_animator(&self) -> Result<Entity> {
        let has_states = |entity: &Entity| {
            self.playback(*entity)
                .is_ok_and(|it| Self::COVER_STATES.iter().all(|state| it.graph.find_state(state).is_ok()))
        };
        let found = self.all::<Animator>().map(|(entity, _)| entity).filter(has_states).min();
        let scene = &self.settings().start;
        Ok(found.ok_or_else(|| format!("the cover \"{scene}\" has no Animator with the states Start, Loop and End"))?)
    }
}
