//! A bundle's scene: getting it ready, and what belongs to it while it plays.

use super::Shared;
use super::loader::Loader;
use super::pace::Budget;
use crate::{Soundtrack, gathered};
use myrio_runtime::{Bundle, Error, Flicks, Input, Name, Opening, Result, WhenHidden, World};
use serde::Deserialize;

/// A change of scene.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Visit {
    /// Empty for the one with the project's start scene.
    pub bundle: Name,
    /// The bundle that covers the change. `None` is the project's, and empty is none.
    pub cover: Option<Name>,
    /// For a new scene's random numbers. A kept scene goes on with its own.
    pub seed: u64,
    /// From the moment that the scene comes on. Those at 0 are in place before a new scene's first state is entered.
    pub inputs: Vec<(Flicks, Input)>,
}

impl Visit {
    /// With the project's cover, a seed of 0 and no inputs.
    pub fn to(bundle: &str) -> Self {
        Self { bundle: bundle.into(), ..Self::default() }
    }
}

pub(super) struct Scene {
    pub bundle: Name,
    pub world: World,
    pub when_hidden: WhenHidden,
    /// Time that has passed, and has yet to be played.
    pub owed: Flicks,
    pub soundtrack: Soundtrack,
}

impl Scene {
    pub fn new(bundle: Name, world: World, when_hidden: WhenHidden) -> Self {
        Self { bundle, world, when_hidden, owed: Flicks::ZERO, soundtrack: Soundtrack::default() }
    }

    /// At once, or it would undo what the host does before the next step. It is for inputs that are known to be good.
    pub fn give(&mut self, input: Input) {
        _ = self.world.input(input);
    }

    fn take_inputs(&mut self, visit: &Visit) {
        let now = self.world.time();
        visit.inputs.iter().for_each(|(time, input)| self.world.schedule(now + *time, input.clone()));
    }
}

/// A world that is not yet a scene.
enum Draft {
    Opening(Opening),
    Open(Box<World>),
}

/// A scene on its way.
pub(super) struct Arrival {
    pub visit: Visit,
    draft: Option<Draft>,
    pub scene: Option<Scene>,
    /// Whether the scene has played before.
    is_kept: bool,
    /// What must be in before the next stage.
    awaited: Vec<Name>,
    /// The pictures and sounds, the most pressing first.
    late: Vec<Name>,
    /// What a new scene was told as it opened. It is not told again, which would undo what its scripts began with.
    told: Vec<Input>,
    pub waited: Flicks,
}

impl Arrival {
    pub fn new(visit: Visit, kept: Option<Scene>, loader: &mut Loader) -> Self {
        loader.forget_failures(&visit.bundle);
        let (awaited, late) = (loader.part(&visit.bundle, false), loader.part(&visit.bundle, true));
        loader.want(&awaited);
        Self {
            visit,
            draft: None,
            is_kept: kept.is_some(),
            scene: kept,
            awaited,
            late,
            told: Vec::new(),
            waited: Flicks::ZERO,
        }
    }

    /// Whether all that its first frame needs is in.
    pub fn is_ready(&mut self, loader: &mut Loader, shared: &mut Shared, budget: &Budget) -> Result<bool> {
        if self.scene.is_none()
            && loader.has(&self.awaited)?
            && let Some(world) = self.open(loader, shared, budget)?
        {
            self.told = shared.inputs();
            let scene = self.begin(world, loader, shared)?;
            let needed = scene.world.sort_by_need(&mut self.late);
            (self.awaited, self.scene, shared.has_new_art) = (self.late[..needed].to_vec(), Some(scene), true);
            loader.want(&Vec::from_iter(self.awaited.iter().filter(|path| loader.is_required(path)).cloned()));
        }
        Ok(self.scene.is_some() && loader.has(&self.awaited)?)
    }

    /// Does a piece of the work, and more while the budget lasts.
    fn open(&mut self, loader: &Loader, shared: &Shared, budget: &Budget) -> Result<Option<World>> {
        loop {
            self.draft = Some(match self.draft.take() {
                None => Draft::Opening(Opening::new(self.bundle(loader, shared)?, shared.registry.clone())),
                Some(Draft::Opening(opening)) => {
                    opening.advance().map_or_else(Draft::Opening, |world| Draft::Open(world.into()))
                }
                Some(Draft::Open(world)) => return Ok(Some(*world)),
            });
            if budget.is_spent() {
                return Ok(None);
            }
        }
    }

    pub fn open_afresh(&mut self) {
        self.draft = None;
    }

    fn bundle(&self, loader: &Loader, shared: &Shared) -> Result<Bundle> {
        let (name, mut settings) = (&self.visit.bundle, loader.manifest.settings.clone());
        settings.start = loader.listing(name)?.scene.clone().unwrap_or_default();
        let assets = gathered(shared.additions.iter().chain([name]).flat_map(|bundle| loader.assets(bundle)));
        Ok(Bundle { settings, assets })
    }

    /// Plays its first instant.
    fn begin(&self, mut world: World, loader: &Loader, shared: &Shared) -> Result<Scene> {
        // Art that came while it was being opened.
        for (path, asset) in loader.loaded().filter(|(_, asset)| asset.kind().may_come_late()) {
            if world.assets().find(path, asset.kind()).is_ok() {
                world.receive(path, asset.clone());
            }
        }
        let errors: Vec<_> = world.faults().filter(|fault| fault.is_error()).cloned().collect();
        if !errors.is_empty() && !shared.options.plays_unfinished {
            return Err(Error::Faults(errors));
        }
        let mut scene = Scene::new(self.visit.bundle.clone(), world, loader.listing(&self.visit.bundle)?.when_hidden);
        (if shared.options.records { World::begin_round } else { World::set_seed })(&mut scene.world, self.visit.seed);
        self.told.iter().for_each(|input| scene.give(input.clone()));
        let failed = self.late.iter().filter(|path| loader.failure(path).is_some());
        failed.for_each(|path| scene.give(Input::LoadFailed { path: path.clone() }));
        scene.take_inputs(&self.visit);
        scene.world.step(Flicks::ZERO);
        Ok(scene)
    }

    pub fn into_kept(self) -> Option<Scene> {
        self.scene.filter(|_| self.is_kept)
    }

    /// The scene, with the events of its first instant as its latest. The rest of its art is asked for.
    pub fn finish(self, loader: &mut Loader, shared: &Shared) -> Option<Scene> {
        let mut scene = self.scene?;
        loader.want(&self.late);
        shared.inputs().into_iter().filter(|input| !self.told.contains(input)).for_each(|input| scene.give(input));
        if self.is_kept {
            scene.take_inputs(&self.visit);
            scene.world.step(Flicks::ZERO);
        }
        // The host's clock ran on while the scene was loading.
        let schedules =
            self.visit.inputs.iter().filter(|(time, _)| *time == Flicks::ZERO && self.waited > Flicks::ZERO);
        for (_, input) in schedules {
            if let Input::Schedule(schedule) = input {
                scene.give(Input::Clock { now: schedule.now + self.waited.seconds() });
            }
        }
        Some(scene)
    }
}
