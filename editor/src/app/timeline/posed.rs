//! The open scene as the clip poses it. It is a world of its own, so scrubbing cannot change a document.

use super::Timeline;
use super::clip::OpenClip;
use crate::app::session::Session;
use crate::app::words::tr;
use myrio_project::LiveScene;
use myrio_runtime::asset::{Asset, AssetKind, Clip, Handle};
use myrio_runtime::components::{Animator, Terrain};
use myrio_runtime::graph::{GraphDef, LayerDef, MachineDef, MotionDef, Repeat, StateDef};
use myrio_runtime::{Bundle, Change, Entity, Flicks, Name, Result, World};
use std::collections::BTreeMap;

/// No file has these names, since they have no suffix.
const GRAPH: &str = "timeline graph";
const CLIP: &str = "timeline clip";

pub struct Posed {
    scene: Name,
    world: World,
    host: Entity,
    time: Option<Flicks>,
}

/// A copy in which every entity has the handle that it has in `live`, and no script runs.
fn lifeless_copy(live: &World) -> Result<World> {
    let registry = live.registry().without_scripts();
    let mut world = World::draft(&Bundle { settings: live.settings().clone(), ..Bundle::default() }, &registry);
    world.apply(Change::Assets(live.assets().iter().map(|(path, asset)| (path.clone(), asset.clone())).collect()));
    world.restore(&live.save())?;
    Ok(world)
}

/// All of the clip's motion, whatever its window, and none of its events.
fn motion_of(open: &OpenClip) -> Asset {
    let tracks = open.tracks.iter().filter(|track| !track.field.starts_with("Terrain.")).cloned().collect();
    Clip { length: open.extent(), source: open.cues.source.clone(), tracks, ..Clip::default() }.into()
}

impl Posed {
    /// Nothing in it moves but what the host's clip moves.
    fn new(live: &LiveScene, host: Entity) -> Result<Self> {
        let mut world = lifeless_copy(live.world())?;
        let own = world.get::<Animator>(host).cloned().unwrap_or_default();
        let component = world.registry().require("Animator")?;
        let animators: Vec<_> = world.all::<Animator>().map(|(entity, _)| entity).collect();
        animators.into_iter().for_each(|entity| world.remove(entity, component));
        for entity in world.all::<Terrain>().map(|(entity, _)| entity).collect::<Vec<_>>() {
            world
                .get_mut::<Terrain>(entity)
                .into_iter()
                .for_each(|terrain| (terrain.speed, terrain.actor) = (0.0, None));
        }
        world.lay_out_terrains();
        let motion = Some(MotionDef::Clip(CLIP.into()));
        let states = vec![StateDef { name: CLIP.into(), motion, repeat: Repeat::Times(1), ..StateDef::default() }];
        let layer = LayerDef { machine: MachineDef { states, ..MachineDef::default() }, ..LayerDef::default() };
        world.apply(Change::Assets(vec![(
            GRAPH.into(),
            GraphDef { layers: vec![layer], ..GraphDef::default() }.into(),
        )]));
        let graph = Handle::new(world.assets().find(GRAPH, AssetKind::Graph)?);
        world
            .insert(host, Animator { graph, models: own.models, clips_from: own.clips_from, ..Animator::default() })?;
        Ok(Self { scene: live.file().clone(), world, host, time: None })
    }

    /// `needed` are the assets that the clip names, which the scene may not have.
    fn play(&mut self, open: &OpenClip, mut needed: BTreeMap<Name, Asset>) {
        needed.retain(|path, asset| {
            !matches!(asset, Asset::Script(_)) && self.world.assets().find(path, asset.kind()).is_err()
        });
        needed.insert(CLIP.into(), motion_of(open));
        self.world.apply(Change::Assets(needed.into_iter().collect()));
        self.time = None;
    }

    /// The clip starts again and plays up to there, which costs the same however large the scene is.
    fn go_to(&mut self, time: Flicks) -> bool {
        let has_moved = self.time.replace(time) != Some(time);
        if has_moved {
            self.world.advance(Flicks::ZERO);
            _ = self.world.cross_fade(self.host, CLIP, 0.0);
            self.world.step(time);
        }
        has_moved
    }
}

impl Timeline {
    /// The posed scene if there is one, and otherwise the live one. An entity has the same handle in both.
    pub fn world<'a>(&'a self, live: &'a LiveScene) -> &'a World {
        self.posed.as_ref().filter(|posed| posed.scene == *live.file()).map_or(live.world(), |posed| &posed.world)
    }
}

impl Session {
    /// What the viewport draws, and its gizmos stand on.
    pub fn shown_world(&self) -> &World {
        self.timeline.world(&self.live)
    }

    fn play_open_clip(&mut self) {
        if let (Some(posed), Some(open)) = (&mut self.timeline.posed, &self.timeline.open) {
            let file = self.project.file_named(&open.file).cloned();
            posed.play(open, self.compiler.compile_files(&self.project, file).bundle.assets);
        }
    }

    /// Makes, moves or drops the posed scene, as the panel now asks. Returns whether the viewport looks different.
    pub(super) fn pose(&mut self) -> bool {
        let host = self.timeline_host().filter(|_| self.timeline.is_visible && self.timeline.open.is_some());
        let Some(host) = host else { return self.timeline.posed.take().is_some() };
        if self.timeline.posed.is_none() {
            match Posed::new(&self.live, host) {
                Ok(posed) => self.timeline.posed = Some(posed),
                Err(error) => {
                    self.timeline.host = None;
                    self.warn(tr!("The clip cannot be previewed: {error}", error));
                }
            }
            self.play_open_clip();
        }
        let time = self.timeline.time();
        self.timeline.posed.as_mut().is_some_and(|posed| posed.go_to(time))
    }

    /// After an edit. One to the clip alone keeps the copy of the scene, unless the live scene had to be made anew.
    pub(super) fn pose_again(&mut self, is_clip_alone: bool) {
        let live = self.live.world();
        let is_alike = |posed: &Posed| live.entities().all(|entity| posed.world.id(entity) == live.id(entity));
        let keeps = is_clip_alone && self.timeline.posed.as_ref().is_some_and(is_alike);
        self.timeline.posed.take_if(|_| !keeps);
        self.play_open_clip();
        self.pose();
    }
}
