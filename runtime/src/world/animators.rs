//! All of a world's Animators: waking each when it is due, and the calls that drive them.

use super::binding::Shared;
use super::playback::{Body, Playback, PlaybackState};
use super::posing::Posers;
use super::skeletons::Figures;
use super::store::Column;
use crate::asset::ModelAsset;
use crate::components::Model;
use crate::graph::{Actions, Fade, Graph, Instance, LayerStatus, LinkId, Motion, Notice, Reason, Scratch};
use crate::pose::{Mixer, Pose};
use crate::sort::SmallSort;
use crate::{ComponentId, Entity, Event, EventKind, Flicks, Name, Refusal, Result, Value, World, part};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, BinaryHeap};
use std::{cmp::Reverse, sync::Arc};

/// Something that an Animator did, for a timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// `layer` is its index in the graph file.
    Entered {
        /// Counted from 0.
        layer: usize,
        /// With the sub-graphs that it is in, as in `Jump/Land`.
        state: Name,
        /// How it takes over from the state before, if it does.
        fade: Option<Fade>,
    },
    /// A variable changed. A Trigger that is fired has no value.
    Changed {
        /// As its graph names it.
        variable: Name,
        /// What it is now.
        value: Value,
    },
}

#[derive(Default)]
pub(super) struct Animators {
    pub playbacks: Column<Playback>,
    /// Entities whose Animator or Model was touched, and may need binding again.
    pub unchecked: Vec<Entity>,
    pub shared: Shared,
    /// For each entity that Animators list among their `models`, those Animators in order.
    pub leaders: FxHashMap<Entity, Vec<Entity>>,
    /// Those with root motion.
    pub striders: BTreeSet<Entity>,
    pub stirred: Vec<Entity>,
    /// Set off at this instant, and not yet run.
    pub actions: Vec<(Entity, Actions)>,
    /// May hold times that no longer apply; a playback's own `due` decides.
    agenda: BinaryHeap<Reverse<(Flicks, Entity)>>,
    /// `None` until somebody asks for them.
    notes: Option<Vec<(Flicks, Name, Note)>>,
    pub scratch: Scratch,
    pub motions: Vec<(Motion, f64)>,
    mixer: Mixer,
    posers: Posers,
    pub figures: Figures,
    pub threads: usize,
}

impl Animators {
    pub fn next_due(&mut self) -> Flicks {
        while let Some(&Reverse((time, entity))) = self.agenda.peek() {
            if self.playbacks.get(entity).is_some_and(|playback| playback.due == time) {
                return time;
            }
            self.agenda.pop();
        }
        Flicks::NEVER
    }

    /// Dates at `now` the notes that a replay has left with earlier times.
    pub fn restamp_notes(&mut self, now: Flicks, first: usize) {
        self.notes.iter_mut().flatten().skip(first).for_each(|(time, ..)| *time = now);
    }

    pub fn note_count(&self) -> usize {
        self.notes.as_ref().map_or(0, Vec::len)
    }

    pub fn has_work(&self) -> bool {
        !self.stirred.is_empty() || !self.actions.is_empty()
    }

    /// Drops the work that is waiting at this instant, and returns an entity that had some.
    pub fn give_up(&mut self) -> Option<Entity> {
        let first = self.stirred.first().copied();
        self.stirred.retain(|entity| match self.playbacks.get_mut(*entity) {
            Some(playback) if playback.state.instance.has_begun => {
                playback.state.instance.drop_cross_fades();
                playback.state.is_stirred = false;
                false
            }
            playback => playback.is_some(),
        });
        first
    }

    fn reschedule(&mut self, entity: Entity, now: Flicks) {
        let Some(playback) = self.playbacks.get_mut(entity) else { return };
        let due = playback.state.instance.next_due(&playback.graph, now);
        if std::mem::replace(&mut playback.due, due) != due && due != Flicks::NEVER {
            self.agenda.push(Reverse((due, entity)));
        }
    }

    /// Puts a saved state in place of the fresh one, if it was saved with the same wiring.
    pub fn adopt(&mut self, entity: Entity, state: PlaybackState, now: Flicks) -> Result<(), &'static str> {
        match self.playbacks.get_mut(entity).filter(|playback| playback.state.wiring == state.wiring) {
            Some(playback) if state.instance.fits(&playback.graph) => playback.state = state,
            Some(_) => return Err("a graph has changed since it was saved"),
            None => {}
        }
        self.reschedule(entity, now);
        Ok(())
    }
}

impl World {
    /// Sets a Number or Boolean variable of an entity's graph. Links are tried at this same instant.
    pub fn set(&mut self, entity: Entity, variable: &str, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        if self.drive(entity, |instance, graph, _| instance.set(graph, variable, &value))? {
            self.note(entity, || Note::Changed { variable: variable.into(), value });
        }
        Ok(())
    }

    /// Sets a Trigger of an entity's graph, until a link spends it or its buffer runs out.
    pub fn fire(&mut self, entity: Entity, trigger: &str) -> Result<()> {
        if self.drive(entity, |instance, graph, now| instance.fire(graph, trigger, now))? {
            self.note(entity, || Note::Changed { variable: trigger.into(), value: Value::None });
        }
        Ok(())
    }

    /// A link made on the spot, and taken before any other. Naming the current state restarts it.
    pub fn cross_fade(&mut self, entity: Entity, state: &str, seconds: f64) -> Result<()> {
        self.drive(entity, |instance, graph, _| instance.cross_fade(graph, state, seconds)).map(drop)
    }

    /// Goes to a state by the fewest links, whatever their conditions, keeping their exit points and fades.
    /// An any-state link that opens on the way ends the journey. Refused if no links lead there.
    pub fn travel(&mut self, entity: Entity, state: &str) -> Result<()> {
        self.drive(entity, |instance, graph, _| instance.travel(graph, state)).map(drop)
    }

    /// Why a link of an entity's graph is not being taken at this instant, or what became of it when its state
    /// was last left.
    pub fn explain(&self, entity: Entity, link: &LinkId) -> Vec<Reason> {
        let explain = |playback: &Playback| playback.state.instance.explain(&playback.graph, link, self.clock.now);
        self.animators.playbacks.get(entity).map(explain).unwrap_or_default()
    }

    /// Every variable of an entity's graph, its sub-graph files' included.
    pub fn variables(&self, entity: Entity) -> Vec<(Name, Value)> {
        let Some(Playback { graph, state, .. }) = self.animators.playbacks.get(entity) else { return Vec::new() };
        let names = graph.variables.iter().map(|(name, _)| name.clone());
        names.enumerate().map(|(index, name)| (name, state.instance.get(index, self.clock.now))).collect()
    }

    /// What Animators have done since this was last called, with times and ids. Notes are kept only from the
    /// first call on, and until [`World::stop_notes`].
    pub fn take_notes(&mut self) -> Vec<(Flicks, Name, Note)> {
        self.animators.notes.replace(Vec::new()).unwrap_or_default()
    }

    /// Drops the notes that are waiting, and keeps no more until [`World::take_notes`] is called again.
    pub fn stop_notes(&mut self) {
        self.animators.notes = None;
    }

    fn note(&mut self, entity: Entity, note: impl FnOnce() -> Note) {
        if let Some((notes, node)) = self.animators.notes.as_mut().zip(self.tree.node(entity)) {
            notes.push((self.clock.now, node.id.clone(), note()));
        }
    }

    /// A Trigger reads as whether it is set.
    pub fn variable(&self, entity: Entity, name: &str) -> Result<Value> {
        let playback = self.playback(entity)?;
        Ok(playback.state.instance.get(playback.graph.find_variable(name)?, self.clock.now))
    }

    /// The current state of the first layer.
    pub fn state(&self, entity: Entity) -> Option<&Name> {
        self.state_of_layer(entity, 0)
    }

    pub(super) fn state_of_layer(&self, entity: Entity, layer: usize) -> Option<&Name> {
        let playback = self.animators.playbacks.get(entity)?;
        playback.state.instance.current_state(&playback.graph, layer)
    }

    /// What each layer is playing, with weights.
    pub fn status(&self, entity: Entity) -> Vec<LayerStatus> {
        let status = |playback: &Playback| playback.state.instance.status(&playback.graph, self.clock.now);
        self.animators.playbacks.get(entity).map(status).unwrap_or_default()
    }

    /// An entity's model, with its pose as of the latest step.
    pub fn pose(&self, entity: Entity) -> Option<(&Arc<ModelAsset>, &Pose)> {
        if !part::models() {
            return None;
        }
        let model = self.assets().get(self.get::<Model>(entity)?.file)?;
        let body = self.body_of(entity, model);
        Some((model, body.map_or(model.rig.rest_pose(), |(playback, body)| &playback.bodies[body].pose)))
    }

    /// The playback that poses an entity's model, and which of its bodies that is.
    pub(super) fn body_of(&self, entity: Entity, model: &Arc<ModelAsset>) -> Option<(&Playback, usize)> {
        let is_it = |body: &Body| body.entity == entity && Arc::ptr_eq(&body.fitting.model, model);
        self.playbacks_over(entity).find_map(|playback| Some((playback, playback.bodies.iter().position(is_it)?)))
    }

    /// How many threads may pose characters. The web has only one.
    pub fn set_threads(&mut self, threads: usize) {
        self.animators.threads = threads;
    }

    /// Samples, blends and composes the joints of every animated model and skeleton.
    pub fn refresh_poses(&mut self) {
        self.bind_animators();
        self.refresh_figures();
        let Animators { playbacks, posers, threads, .. } = &mut self.animators;
        if part::models() {
            posers.pose(playbacks.values_mut(), self.clock.now, *threads);
        }
    }

    pub(super) fn playback(&self, entity: Entity) -> Result<&Playback, Refusal> {
        self.require_component(entity, ComponentId::ANIMATOR)?;
        self.animators.playbacks.get(entity).ok_or_else(|| Refusal::new("bad-value", "the Animator has not begun"))
    }

    /// Returns whether it changed anything.
    fn drive(
        &mut self,
        entity: Entity,
        act: impl FnOnce(&mut Instance, &Graph, Flicks) -> Result<bool, Refusal>,
    ) -> Result<bool> {
        self.bind_animators();
        self.require_component(entity, ComponentId::ANIMATOR)?;
        let Some(Playback { state, graph, .. }) = self.animators.playbacks.get_mut(entity) else { return Ok(false) };
        if !part::animators() {
            return Ok(false);
        }
        let changed = act(&mut state.instance, graph, self.clock.now)?;
        if changed && !std::mem::replace(&mut state.is_stirred, true) {
            self.animators.stirred.push(entity);
        }
        Ok(changed)
    }

    pub(super) fn run_graphs(&mut self) {
        if !part::animators() {
            return;
        }
        self.bind_animators();
        let (now, mut woken) = (self.clock.now, std::mem::take(&mut self.animators.stirred));
        woken.retain(|entity| self.animators.playbacks.get(*entity).is_some_and(|playback| playback.state.is_stirred));
        while self.animators.next_due() <= now {
            woken.extend(self.animators.agenda.pop().map(|Reverse((_, entity))| entity));
        }
        woken.small_sort();
        woken.dedup();
        woken.drain(..).for_each(|entity| self.run_graph(entity));
        self.animators.stirred = woken;
    }

    pub(super) fn run_graph(&mut self, entity: Entity) {
        let (now, Animators { playbacks, scratch, motions, striders, .. }) = (self.clock.now, &mut self.animators);
        let Some(playback) = playbacks.get_mut(entity) else { return };
        if striders.contains(&entity) {
            playback.count_stride(now, motions);
        }
        playback.state.is_stirred = false;
        playback.state.instance.run(&playback.graph, now, &mut self.clock.random, scratch);
        self.pass_on_notices(entity);
        self.animators.reschedule(entity, now);
    }

    pub(super) fn pass_on_notices(&mut self, entity: Entity) {
        let (time, mut notices) = (self.clock.now, std::mem::take(&mut self.animators.scratch.notices));
        for notice in notices.drain(..) {
            let Animators { playbacks, mixer, actions, .. } = &mut self.animators;
            let (kind, name) = match (notice, playbacks.get_mut(entity)) {
                (Notice::Event(kind @ (EventKind::Begin | EventKind::End), name, _), Some(playback)) => {
                    if !playback.state.count_range(kind, &name) {
                        continue;
                    }
                    (kind, name)
                }
                (Notice::Event(kind, name, set_off), _) => {
                    actions.extend(set_off.filter(|list| !list.is_empty()).map(|list| (entity, list)));
                    (kind, name)
                }
                (Notice::Entered { layer, state, fade }, _) => {
                    self.note(entity, || Note::Entered { layer, state, fade });
                    continue;
                }
                (Notice::Freeze { layer, motions, share }, Some(playback)) => {
                    playback.freeze(layer, &motions, share, time, mixer);
                    continue;
                }
                (Notice::EndlessLoop, Some(playback)) if !playback.state.has_reported_loop => {
                    playback.state.has_reported_loop = true;
                    (EventKind::Error, "endless-loop".into())
                }
                _ => continue,
            };
            let id = self.id(entity).cloned().unwrap_or_default();
            self.events.push(Event { time, entity, id, kind, name, value: Value::None });
        }
        self.animators.scratch.notices = notices;
    }
}
