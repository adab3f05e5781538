//! A world with only the open graph's entity in it, for previews.

use crate::app::session::Session;
use crate::app::viewport::corners;
use crate::preview::{component, showing};
use glam::DVec3;
use myrio_project::read;
use myrio_runtime::asset::{EntityDef, SceneAsset};
use myrio_runtime::components::Animator;
use myrio_runtime::graph::{GraphDef, MotionDef};
use myrio_runtime::{Entity, Name, World};
use std::collections::BTreeSet;

/// How to look at a stage.
pub struct Framing {
    pub graph: Name,
    pub actor: Entity,
    /// Where the actor begins.
    pub origin: DVec3,
    /// Around all that is on it, as seen from there.
    pub bounds: Vec<DVec3>,
}

impl Session {
    /// The entity of the open file that plays the graph.
    pub fn graph_host(&self) -> Option<Entity> {
        self.watch().players(self.live.world()).first().copied()
    }

    /// The first model that has a clip of the open graph.
    pub fn model_of_clips(&self) -> Option<Name> {
        let states = self.graph.root.all_states().map(|(_, state)| state).chain(&self.graph.machine.states);
        let source = |clip: &Name| {
            self.project.document(clip).and_then(|clip| clip.root().text_at("source")).unwrap_or(clip).clone()
        };
        let mut clips = states.flat_map(|state| &state.motion).flat_map(MotionDef::clips).map(source);
        clips.find_map(|clip| self.project.file_named(&clip).filter(|model| **model != clip).cloned())
    }

    /// The graph's entity with its children and its other models, or else the model that its clips are in.
    fn cast(&mut self, graph: &Name) -> (Name, Vec<EntityDef>) {
        let world = self.live.world();
        if let Some((host, document)) = self.graph_host().zip(self.document()) {
            let others = world.get::<Animator>(host).into_iter().flat_map(|animator| animator.models.iter().flatten());
            let owners =
                others.chain([&host]).filter_map(|entity| world.find_by_id(self.live.owner(document, *entity)?));
            let ids: BTreeSet<_> =
                owners.flat_map(|owner| world.descendants(owner)).filter_map(|entity| world.id(entity)).collect();
            let members = ids.into_iter().filter_map(|id| Some(read::entity(graph, id, document.entity(id)?).0));
            return (world.id(host).cloned().unwrap_or_default(), members.collect());
        }
        let model = self
            .model_of_clips()
            .and_then(|file| showing(&file, self.compiler.asset(&self.project, &file).ok()?, None));
        let components = [component("Animator", "graph", graph)].into_iter().chain(model).collect();
        (
            "actor".into(),
            vec![EntityDef { id: "actor".into(), name: "Actor".into(), components, ..EntityDef::default() }],
        )
    }

    /// With `instead`, that graph plays in place of the open one, from its own start.
    pub(super) fn stage(&mut self, instead: Option<GraphDef>) -> Option<(World, Framing)> {
        let graph = self.graph.file.clone()?;
        let (id, entities) = self.cast(&graph);
        let mut files = vec![graph.clone()];
        entities.iter().for_each(|entity| {
            entity.for_each_reference(&mut |text| files.extend(self.project.file_named(text).cloned()))
        });
        let mut bundle = self.compiler.waiting(|compiler| compiler.compile_files(&self.project, files)).bundle;
        let is_replaced = instead.is_some();
        bundle.assets.extend(instead.map(|instead| (graph.clone(), instead.into())));
        bundle.settings.start = "stage".into();
        bundle.assets.insert("stage".into(), SceneAsset::new(entities).into());
        let mut world = World::draft(&bundle, &self.project.registry().without_scripts());
        let actor = world.find_by_id(&id)?;
        world
            .get_mut::<Animator>(actor)
            .filter(|_| is_replaced)
            .into_iter()
            .for_each(|animator| animator.start = Name::default());
        let origin = world.world_from_local(actor).translation;
        let bounds = world
            .entities()
            .filter_map(|entity| corners(&world, entity))
            .flatten()
            .map(|corner| corner - origin)
            .collect();
        Some((world, Framing { graph, actor, origin, bounds }))
    }
}
