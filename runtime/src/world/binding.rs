//! Making a playback from an Animator's fields, and making it again when they or the assets change.

use super::fields::missing_entity;
use super::fitting::Fitting;
use super::playback::{Body, Playback, PlaybackState};
use super::puppets::{Puppet, Strings};
use crate::asset::{Asset, AssetId, AssetKind, Clip, Handle, ModelAsset, SkeletonAsset};
use crate::components::{Animator, Model};
use crate::graph::{Art, ClipSet, FieldChannel, Graph, GraphDef, Instance, clip_name};
use crate::skeleton::Skeleton;
use crate::sort::SmallSort;
use crate::{ComponentId, Entity, Fault, Flicks, Name, Refusal, World, did_you_mean, part, place};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The fields from which a playback was made. When they change, it is made again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Wiring {
    pub graph: Option<AssetId>,
    pub start: Name,
    clips: ClipSet,
    model: Option<Art>,
    followers: Vec<(Entity, Option<Art>)>,
}

/// The graph's asset, or the model's for an Animator without a graph.
type GraphKey = (AssetId, ClipSet);

/// What Animators share. It follows from the assets alone.
#[derive(Clone, Default)]
pub(super) struct Shared {
    pub graphs: FxHashMap<GraphKey, Arc<Graph>>,
    /// By graph, model, and whether that is a follower's.
    fittings: FxHashMap<(GraphKey, AssetId, bool), Arc<Fitting>>,
    strings: FxHashMap<(GraphKey, Art, bool), Arc<Strings>>,
}

impl World {
    /// The model, skeleton, sheet or Lottie file whose clips an Animator on the entity plays.
    pub fn art_of(&self, entity: Entity) -> Option<AssetId> {
        let model = self.get::<Model>(entity).and_then(|model| model.file.id());
        model.or_else(|| self.painters_of(entity).find_map(|painter| painter.art(self, entity)))
    }

    /// With which of a skeleton file's rigs it shows.
    fn rigged_art_of(&self, entity: Entity) -> Option<Art> {
        let file = self.art_of(entity)?;
        if !part::skeletons() {
            return Some(Art { file, rig: None });
        }
        let skeleton = self.get::<Skeleton>(entity).filter(|skeleton| skeleton.file.id() == Some(file));
        Some(Art { file, rig: skeleton.and_then(|skeleton| skeleton.art(self.assets())).map(|(_, rig)| rig) })
    }

    fn wiring(&self, entity: Entity) -> Option<Wiring> {
        let (animator, model) = (self.get::<Animator>(entity)?, |entity| self.rigged_art_of(entity));
        let replacements = animator.clips.iter().filter_map(|(name, clip)| Some((name.clone(), clip.id()?))).collect();
        let followers = animator.models.iter().flatten().filter(|follower| **follower != entity);
        // A skeleton's clips key its own slots and meshes, so it prefers them to any others of the same names.
        let own = model(entity).filter(|art| art.rig.is_some());
        let namesakes = own.or(animator.clips_from.id().map(|file| Art { file, rig: None }));
        Some(Wiring {
            graph: animator.graph.id(),
            start: animator.start.clone(),
            clips: ClipSet { replacements, model: namesakes },
            model: model(entity),
            followers: followers.map(|follower| (*follower, model(*follower))).collect(),
        })
    }

    /// The Animators that list this entity among their `models`.
    pub(super) fn leaders_of(&self, follower: Entity) -> impl DoubleEndedIterator<Item = Entity> {
        self.animators.leaders.get(&follower).map_or(&[][..], Vec::as_slice).iter().copied()
    }

    /// Those that may pose an entity, the one that counts first.
    pub(super) fn playbacks_over(&self, entity: Entity) -> impl Iterator<Item = &Playback> {
        let animators = [entity].into_iter().chain(self.leaders_of(entity).rev());
        animators.filter_map(|animator| self.animators.playbacks.get(animator))
    }

    /// The Animator that an entity plays in step with. Of several, the last in the scene.
    pub fn leader_of(&self, follower: Entity) -> Option<Entity> {
        self.leaders_of(follower).next_back()
    }

    pub(super) fn bind_animators(&mut self) {
        if !part::animators() {
            return self.animators.unchecked.clear();
        }
        while let Some(touched) = self.animators.unchecked.pop() {
            for entity in [touched].into_iter().chain(self.leaders_of(touched).collect::<Vec<_>>()) {
                let wiring = self.wiring(entity);
                if wiring.as_ref() != self.animators.playbacks.get(entity).map(|playback| &playback.state.wiring) {
                    self.rebind(entity, wiring);
                }
            }
        }
    }

    /// After a change of assets. Every Animator goes on from where it is.
    pub(super) fn rebind_animators(&mut self) {
        if !part::animators() {
            return;
        }
        self.animators.shared = Shared::default();
        let mut entities = self.stores[ComponentId::ANIMATOR.index()].entities().to_vec();
        entities.small_sort();
        entities.into_iter().for_each(|entity| self.rebind(entity, self.wiring(entity)));
    }

    /// For an entity that is destroyed or made anew. Its states report no `exit`.
    pub(super) fn unbind_animator(&mut self, entity: Entity) {
        if !part::animators() {
            return;
        }
        if let Some(old) = self.animators.playbacks.get_mut(entity) {
            old.state.instance.close_ranges(&mut self.animators.scratch.notices);
        }
        self.release_playback(entity);
    }

    /// Passes on its last notices, and lets go of what it drove. Returns the ranges that are still open.
    fn release_playback(&mut self, entity: Entity) -> Vec<Name> {
        self.pass_on_notices(entity);
        let Some(old) = self.animators.playbacks.remove(entity) else { return Vec::new() };
        for (follower, _) in &old.state.wiring.followers {
            let Some(leaders) = self.animators.leaders.get_mut(follower) else { continue };
            leaders.retain(|leader| *leader != entity);
            if leaders.is_empty() {
                self.animators.leaders.remove(follower);
            }
        }
        if part::models() {
            self.animators.striders.remove(&entity);
        }
        old.targets.into_iter().flatten().for_each(|target| self.release_driven(target));
        old.state.open_ranges
    }

    /// With the same graph and start, it keeps its variables and states.
    fn rebind(&mut self, entity: Entity, wiring: Option<Wiring>) {
        let (now, mut playback) = (self.clock.now, wiring.map(|wiring| self.new_playback(entity, wiring)));
        if let Some(old) = self.animators.playbacks.get_mut(entity) {
            old.count_stride(now, &mut self.animators.motions);
            let (notices, was) = (&mut self.animators.scratch.notices, &old.state.wiring);
            let instance = std::mem::take(&mut old.state.instance);
            match playback
                .as_mut()
                .filter(|new| (new.state.wiring.graph, &new.state.wiring.start) == (was.graph, &was.start))
            {
                Some(Playback { state, graph, .. }) => {
                    state.instance.carry_on(graph, instance, &old.graph, now, notices);
                    state.stride = old.state.stride;
                }
                None => instance.stop(&old.graph, notices),
            }
        }
        let open_ranges = self.release_playback(entity);
        let Some(mut playback) = playback else { return };
        playback.state.open_ranges = open_ranges;
        for (follower, _) in &playback.state.wiring.followers {
            let leaders = self.animators.leaders.entry(*follower).or_default();
            if let Err(place) = leaders.binary_search(&entity) {
                leaders.insert(place, entity);
            }
        }
        if playback.has_root_motion() && part::models() {
            self.animators.striders.insert(entity);
        }
        self.animators.playbacks.insert(entity, playback);
        self.animators.stirred.push(entity);
    }

    fn new_playback(&mut self, entity: Entity, wiring: Wiring) -> Playback {
        let key = wiring.graph.or(wiring.model.map(|art| art.file)).map(|id| (id, wiring.clips.clone()));
        let graph = key.as_ref().map(|key| self.graph(key)).unwrap_or_default();
        let start =
            (!wiring.start.is_empty()).then(|| graph.find_state(&wiring.start)).transpose().unwrap_or_else(|refusal| {
                self.faults.extend(self.component_fault(entity, "Animator", "start", refusal));
                None
            });
        let targets = graph.channels.iter().map(|channel| self.bind_channel(entity, channel)).collect();
        let models = [(entity, wiring.model)].into_iter().chain(wiring.followers.iter().copied());
        let body = |(owner, model): (Entity, Option<Art>)| {
            let fitting = self.fitting(&graph, (key.clone()?, model?.file, owner != entity))?;
            let pose = fitting.model.rig.rest_pose().clone();
            fitting.clips.iter().any(Option::is_some).then_some(Body { entity: owner, fitting, pose })
        };
        let bodies: Vec<_> = if part::models() { models.clone().filter_map(body).collect() } else { Vec::new() };
        let puppet = |(owner, art): (Entity, Option<Art>)| {
            let strings = self.strings(&graph, (key.clone()?, art?, owner != entity))?;
            strings.moves_anything().then_some(Puppet { entity: owner, strings })
        };
        let puppets: Vec<_> = if part::skeletons() { models.filter_map(puppet).collect() } else { Vec::new() };
        if part::checks() {
            let joints = bodies.iter().flat_map(|body| body.fitting.model.rig.names());
            let bones = puppets.iter().flat_map(|puppet| &puppet.strings.rig().bones).map(|bone| &bone.name);
            self.check_wiring(entity, &wiring, &graph, &joints.chain(bones).collect::<Vec<_>>());
            self.check_kinds_of_art(&wiring, &graph);
        }
        let mut instance = Instance::new(&graph, start, self.clock.now);
        self.recall_stored(entity, &graph, &mut instance);
        let state = PlaybackState::new(wiring, instance, self.clock.now);
        Playback { state, graph, targets, bodies, puppets, due: Flicks::NEVER }
    }

    /// A model's clip moves no skeleton, and a skeleton's no model. Other clips are keys, which name their components.
    fn check_kinds_of_art(&mut self, wiring: &Wiring, graph: &Graph) {
        let assets = &self.library.assets;
        let shown = || wiring.followers.iter().filter_map(|(_, art)| *art).chain(wiring.model).map(|art| art.file);
        let Some((own, own_art)) = shown().next_back().and_then(|id| assets.path(id).zip(assets.asset(id))) else {
            return;
        };
        for clip in &graph.clips {
            let is_from =
                |kind| clip.path.match_indices('#').any(|(end, _)| assets.find(&clip.path[..end], kind).is_ok());
            let is_shown = |kind| shown().any(|id| assets.asset(id).is_some_and(|art| art.kind() == kind));
            let mut kinds = [AssetKind::Model, AssetKind::Skeleton].into_iter();
            // A follower plays its own clip of the same name.
            let has_namesake = || {
                shown().any(|id| {
                    assets
                        .path(id)
                        .is_some_and(|art| assets.load::<Clip>(&format!("{art}#{}", clip_name(&clip.path))).is_ok())
                })
            };
            if let Some(kind) = kinds
                .find(|kind| is_from(*kind) && !is_shown(*kind))
                .filter(|_| wiring.model.is_some() || !has_namesake())
            {
                let message = format!(
                    "\"{}\" moves {}, and \"{own}\" is {}",
                    clip.path,
                    kind.describe(),
                    own_art.kind().describe()
                );
                self.faults.insert(clip.origin.fault(Refusal::new("wrong-rig", message)));
            }
        }
    }

    fn check_wiring(&mut self, entity: Entity, wiring: &Wiring, graph: &Graph, joints: &[&Name]) {
        for (name, _) in wiring.clips.replacements.iter().filter(|(name, _)| !graph.clip_names.contains(name)) {
            let hint = did_you_mean(name, graph.clip_names.iter().map(|name| &**name));
            let refusal = Refusal::new("bad-value", format!("the graph plays no clip \"{name}\" to replace{hint}"));
            self.faults.extend(self.component_fault(entity, "Animator", "clips", refusal));
        }
        for (follower, _) in wiring.followers.iter().filter(|(_, art)| art.is_none()) {
            let refusal = self.require_component(*follower, ComponentId::MODEL).err();
            self.faults.extend(refusal.and_then(|refusal| self.component_fault(entity, "Animator", "models", refusal)));
        }
        for layer in graph.layers.iter().filter(|_| !joints.is_empty()) {
            for (name, _) in layer.mask.iter().filter(|(name, _)| !joints.contains(&name)) {
                let message = format!(
                    "the model has no joint \"{name}\"{}",
                    did_you_mean(name, joints.iter().map(|name| &***name))
                );
                self.faults.insert(Fault::error(
                    "unknown-joint",
                    &graph.path,
                    place!["layers", layer.index_in_file, "mask", name],
                    message,
                ));
            }
        }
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

    fn fitting(&mut self, graph: &Graph, key: (GraphKey, AssetId, bool)) -> Option<Arc<Fitting>> {
        let (assets, faults, id, follows) = (&self.library.assets, &mut self.faults, key.1, key.2);
        let model = assets.path(id).zip(assets.get(Handle::<ModelAsset>::new(id)))?;
        let fit = || {
            let (fitting, found) = Fitting::new(graph, model, follows, assets);
            faults.extend(found);
            Arc::new(fitting)
        };
        Some(self.animators.shared.fittings.entry(key).or_insert_with(fit).clone())
    }

    fn strings(&mut self, graph: &Graph, key: (GraphKey, Art, bool)) -> Option<Arc<Strings>> {
        let (assets, faults, Art { file, rig }, follows) = (&self.library.assets, &mut self.faults, key.1, key.2);
        let rig = (assets.path(file)?, assets.get(Handle::<SkeletonAsset>::new(file))?, rig?);
        let tie = || {
            let (strings, found) = Strings::new(graph, rig, follows, assets);
            faults.extend(found);
            Arc::new(strings)
        };
        Some(self.animators.shared.strings.entry(key).or_insert_with(tie).clone())
    }

    pub(super) fn graph(&mut self, key @ (id, clips): &GraphKey) -> Arc<Graph> {
        let (library, faults) = (&self.library, &mut self.faults);
        let link = || {
            let path = library.assets.path(*id).cloned().unwrap_or_default();
            let of_art = || {
                Some(Arc::new(match library.assets.asset(*id)? {
                    Asset::Skeleton(file) if part::skeletons() => GraphDef::of_rig(&path, file, clips.model?.rig?),
                    art => GraphDef::of_clips(&path, art.clips()?),
                }))
            };
            let definition = library.assets.get(Handle::new(*id)).cloned().or_else(of_art);
            let (graph, found) =
                Graph::link(&path, &definition.unwrap_or_default(), clips, &library.registry, &library.assets);
            faults.extend(found);
            Arc::new(graph)
        };
        self.animators.shared.graphs.entry(key.clone()).or_insert_with(link).clone()
    }
}
