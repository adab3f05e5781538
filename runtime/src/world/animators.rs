//! All of a world's Animators: binding them, waking each when it is due, and the calls that drive them.

use super::fields::missing_entity;
use super::playback::{Playback, PlaybackState, Wiring};
use super::store::Column;
use crate::asset::{AssetId, Handle, ModelAsset};
use crate::components::{Animator, Model};
use crate::graph::{FieldChannel, Graph, GraphDef, Instance, LayerStatus, Notice};
use crate::pose::{Mixer, Pose};
use crate::{ComponentId, Entity, EventKind, Fault, Flicks, Name, Refusal, Result, Value, World, place};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

#[derive(Default)]
pub(super) struct Animators {
    pub playbacks: Column<Playback>,
    /// Entities whose Animator or Model was touched, and may need binding again.
    pub unchecked: Vec<Entity>,
    /// By the graph's asset, or by the model's for an Animator without a graph.
    pub graphs: FxHashMap<AssetId, Arc<Graph>>,
    stirred: Vec<Entity>,
    /// May hold times that no longer apply; a playback's own `due` decides.
    agenda: BinaryHeap<Reverse<(Flicks, Entity)>>,
    notices: Vec<Notice>,
    mixer: Mixer,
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

    pub fn has_work(&self) -> bool {
        !self.stirred.is_empty()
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
        self.drive(entity, |instance, graph, _| instance.set(graph, variable, &value.into()))
    }

    pub fn fire(&mut self, entity: Entity, trigger: &str) -> Result<()> {
        self.drive(entity, |instance, graph, now| instance.fire(graph, trigger, now))
    }

    /// A link made on the spot, and taken before any other. Naming the current state restarts it.
    pub fn cross_fade(&mut self, entity: Entity, state: &str, seconds: f64) -> Result<()> {
        self.drive(entity, |instance, graph, _| instance.cross_fade(graph, state, seconds))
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
        let model = self.assets().get(self.get::<Model>(entity)?.file)?;
        let animated = self
            .animators
            .playbacks
            .get(entity)
            .filter(|playback| playback.model.as_ref().is_some_and(|posed| Arc::ptr_eq(posed, model)));
        Some((model, animated.map_or(model.rig.rest_pose(), |playback| &playback.pose)))
    }

    /// How many threads may pose characters. Leave it at 1 on the web.
    pub fn set_threads(&mut self, threads: usize) {
        self.animators.threads = threads;
    }

    /// Samples, blends and composes the joints of every animated model.
    pub fn refresh_poses(&mut self) {
        const FEWEST_PER_THREAD: usize = 128;
        self.bind_animators();
        let (now, Animators { playbacks, mixer, threads, .. }) = (self.clock.now, &mut self.animators);
        let playbacks = playbacks.values_mut();
        let animate = |playbacks: &mut [Playback], mixer: &mut Mixer| {
            playbacks.iter_mut().for_each(|playback| playback.animate_joints(now, mixer));
        };
        let per_thread = playbacks.len().div_ceil((*threads).max(1)).max(FEWEST_PER_THREAD);
        match playbacks.split_at_mut_checked(per_thread) {
            Some((own, others)) if !others.is_empty() => std::thread::scope(|scope| {
                for share in others.chunks_mut(per_thread) {
                    scope.spawn(|| animate(share, &mut Mixer::default()));
                }
                animate(own, mixer);
            }),
            _ => animate(playbacks, mixer),
        }
    }

    pub(super) fn playback(&self, entity: Entity) -> Result<&Playback, Refusal> {
        self.require_component(entity, ComponentId::ANIMATOR)?;
        self.animators.playbacks.get(entity).ok_or_else(|| Refusal::new("bad-value", "the Animator has not begun"))
    }

    fn drive(
        &mut self,
        entity: Entity,
        act: impl FnOnce(&mut Instance, &Graph, Flicks) -> Result<bool, Refusal>,
    ) -> Result<()> {
        self.bind_animators();
        self.require_component(entity, ComponentId::ANIMATOR)?;
        if let Some(Playback { state, graph, .. }) = self.animators.playbacks.get_mut(entity)
            && act(&mut state.instance, graph, self.clock.now)?
            && !std::mem::replace(&mut state.is_stirred, true)
        {
            self.animators.stirred.push(entity);
        }
        Ok(())
    }

    pub(super) fn run_graphs(&mut self) {
        self.bind_animators();
        let (now, mut woken) = (self.clock.now, std::mem::take(&mut self.animators.stirred));
        woken.retain(|entity| self.animators.playbacks.get(*entity).is_some_and(|playback| playback.state.is_stirred));
        while self.animators.next_due() <= now {
            woken.extend(self.animators.agenda.pop().map(|Reverse((_, entity))| entity));
        }
        woken.sort_unstable();
        woken.dedup();
        woken.drain(..).for_each(|entity| self.run_graph(entity));
        self.animators.stirred = woken;
    }

    fn run_graph(&mut self, entity: Entity) {
        let Animators { playbacks, notices, mixer, .. } = &mut self.animators;
        let (Some(playback), Some(node)) = (playbacks.get_mut(entity), self.tree.node(entity)) else { return };
        let time = self.clock.now;
        playback.state.is_stirred = false;
        playback.state.instance.run(&playback.graph, time, notices);
        for notice in notices.drain(..) {
            let (kind, name) = match notice {
                Notice::Event(kind, name) => (kind, name),
                Notice::Freeze { layer, motion, share } => {
                    playback.freeze(layer, motion, share, time, mixer);
                    continue;
                }
                Notice::EndlessLoop if std::mem::replace(&mut playback.state.has_reported_loop, true) => continue,
                Notice::EndlessLoop => (EventKind::Error, "endless-loop".into()),
            };
            self.events.push(crate::Event { time, entity, id: node.id.clone(), kind, name, value: Value::None });
        }
        self.animators.reschedule(entity, time);
    }

    pub(super) fn bind_animators(&mut self) {
        while let Some(entity) = self.animators.unchecked.pop() {
            let model = self.get::<Model>(entity).and_then(|model| model.file.id());
            let wiring = self.get::<Animator>(entity).map(|animator| Wiring {
                graph: animator.graph.id(),
                model,
                start: animator.start.clone(),
            });
            if wiring.as_ref() != self.animators.playbacks.get(entity).map(|playback| &playback.state.wiring) {
                self.unbind_animator(entity);
                wiring.into_iter().for_each(|wiring| self.bind_animator(entity, wiring));
            }
        }
    }

    pub(super) fn unbind_animator(&mut self, entity: Entity) {
        let targets = self.animators.playbacks.remove(entity).map(|playback| playback.targets);
        targets.into_iter().flatten().flatten().for_each(|target| self.release_driven(target));
    }

    fn bind_animator(&mut self, entity: Entity, wiring: Wiring) {
        let model = wiring.model.and_then(|id| self.assets().get(Handle::<ModelAsset>::new(id))).cloned();
        let graph = match (wiring.graph, wiring.model.zip(model.as_ref())) {
            (Some(id), _) => self.graph(Handle::new(id)),
            (None, Some((id, model))) => self.link_graph(id, |path| GraphDef::of_clips(path, &model.clips)),
            (None, None) => Arc::default(),
        };
        let start =
            (!wiring.start.is_empty()).then(|| graph.find_state(&wiring.start)).transpose().unwrap_or_else(|refusal| {
                self.faults.extend(self.component_fault(entity, "Animator", "start", refusal));
                None
            });
        let targets = graph.channels.iter().map(|channel| self.bind_channel(entity, channel)).collect();
        let model = model.filter(|model| self.clips_move(&graph, model, wiring.model));
        let pose = model.as_ref().map(|model| model.rig.rest_pose().clone()).unwrap_or_default();
        let state = PlaybackState::new(wiring, Instance::new(&graph, start, self.clock.now));
        self.animators.playbacks.insert(entity, Playback { state, graph, targets, model, pose, due: Flicks::NEVER });
        self.animators.stirred.push(entity);
    }

    /// Whether any clip moves this model's joints. Those made for another rig are faults.
    fn clips_move(&mut self, graph: &Graph, model: &ModelAsset, model_id: Option<AssetId>) -> bool {
        let mut any = false;
        for linked in &graph.clips {
            let Some(joints) = &linked.clip.joints else { continue };
            any |= model.rig.fits(joints);
            if !model.rig.fits(joints) {
                let model_path = model_id.and_then(|id| self.assets().path(id)).map_or("", |path| path);
                let message = format!("\"{}\" was made for other joints than those of \"{model_path}\"", linked.path);
                self.faults.insert(Fault::error("wrong-rig", &graph.path, linked.place.clone(), message));
            }
        }
        any
    }

    fn bind_channel(&mut self, animator: Entity, channel: &FieldChannel) -> Option<usize> {
        let find = |id: &Name| self.tree.by_id_near(animator, id).ok_or_else(|| missing_entity(id));
        let target = channel.entity.as_ref().map_or(Ok(animator), find);
        if let Err(refusal) =
            target.clone().and_then(|target| self.require_component(target, channel.address.component))
        {
            let (clip, track) = &channel.origin;
            self.faults.insert(refusal.at(clip, place!["tracks", *track]));
        }
        // Bound even without the component, so that adding it later has the same effect in a restored world.
        Some(self.acquire_driven(target.ok()?, channel.address))
    }

    pub(super) fn graph(&mut self, handle: Handle<GraphDef>) -> Arc<Graph> {
        match handle.id().zip(self.assets().get(handle).cloned()) {
            Some((id, definition)) => self.link_graph(id, |_| definition),
            None => Arc::default(),
        }
    }

    fn link_graph<D: std::borrow::Borrow<GraphDef>>(
        &mut self,
        id: AssetId,
        define: impl FnOnce(&Name) -> D,
    ) -> Arc<Graph> {
        let (library, faults) = (&self.library, &mut self.faults);
        let link = || {
            let path = library.assets.path(id).cloned().unwrap_or_default();
            let (graph, found) = Graph::link(&path, define(&path).borrow(), &library.registry, &library.assets);
            faults.extend(found);
            Arc::new(graph)
        };
        self.animators.graphs.entry(id).or_insert_with(link).clone()
    }
}
