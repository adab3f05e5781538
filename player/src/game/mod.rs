//! A whole export in play: the scene that is on, those on their way, and what outlives them.

mod assets;
mod changes;
mod cover;
mod loader;
mod pace;
mod policy;
mod scene;

pub use assets::Alive;
pub use cover::CoverStage;
pub use loader::Request;
pub use pace::Clock;
pub use policy::{CachePolicy, Device};
pub use scene::Visit;

use crate::patch::Release;
use crate::{Cue, LONGEST_FRAME};
use cover::Cover;
use loader::Loader;
use myrio_runtime::canvas::Screen;
use myrio_runtime::components::Tier;
use myrio_runtime::{
    Event, EventKind, Flicks, GameState, Input, Manifest, Name, Registry, Result, Settings, Value, WhenHidden, World,
};
use pace::Budget;
use scene::{Arrival, Scene};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

/// How much of the time that it missed a scene plays in one frame.
const MOST_CAUGHT_UP: Flicks = Flicks(Flicks::SECOND.0 * 30);

/// What a [`Game`] is told once, as it is made.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Decides which files are fetched, and what Mounts and Effects show.
    pub tier: Tier,
    /// When a scene that is left is kept.
    pub cache: CachePolicy,
    /// What that policy is judged against.
    pub device: Device,
    /// Whether each scene records its [round](World::round).
    pub records: bool,
    /// Whether the GPU reads ASTC, as `Gpu::reads_astc` says. If not, every picture is fetched as WebP.
    pub reads_astc: bool,
    /// Whether a scene with errors plays all the same.
    #[serde(skip)]
    pub plays_unfinished: bool,
}

/// What a game tells its host, through [`Game::take_notices`].
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Of the scene or the cover, with names in place of handles.
    Event {
        /// The one whose scene it happened in.
        bundle: Name,
        /// Its time is on that scene's own clock.
        event: Event,
    },
    /// In bytes of required assets.
    Progress {
        /// The one that is being loaded or gone to.
        bundle: Name,
        /// Those that are in.
        loaded: u64,
        /// Those that it has in all, for this tier.
        total: u64,
    },
    /// What [`Game::load`] asked for is in.
    Loaded {
        /// As it was named in that call.
        bundle: Name,
    },
    /// Its scene is now the one that plays.
    Entered {
        /// What [`Game::scene`] now gives.
        bundle: Name,
    },
    /// It could not be loaded or entered, and what was playing goes on.
    Failed {
        /// The one that was to be loaded or entered.
        bundle: Name,
        /// In words, for people.
        cause: String,
    },
    /// Play goes on without a picture, a sound or the cover.
    Lacks {
        /// What is missing. In safe mode, the patches that were given up.
        path: Name,
        /// In words, for people.
        cause: String,
    },
    /// The cover has come to this stage.
    Cover(CoverStage),
    /// What [`Game::state`] gives has changed to this.
    State(GameState),
    /// A value of the store has changed, by the host or by a scene. A host that keeps saves writes it down.
    Stored {
        /// The same in every scene.
        key: Name,
        /// [`Value::None`] if it was removed.
        value: Value,
    },
    /// What a speaker should do now.
    Sound(Cue),
}

/// What every scene is told.
struct Shared {
    registry: Registry,
    options: Options,
    screen: Option<Screen>,
    store: BTreeMap<Name, Value>,
    effects: Vec<(Name, bool)>,
    /// The one that an interruption gives way to.
    state: GameState,
    is_paused: bool,
    is_paused_by_scene: bool,
    is_hidden: bool,
    /// Bundles with no scene that are in.
    additions: BTreeSet<Name>,
    has_new_art: bool,
}

impl Shared {
    fn state(&self) -> GameState {
        match (self.is_hidden, self.is_paused || self.is_paused_by_scene) {
            (true, _) => GameState::Background,
            (_, true) => GameState::Paused,
            _ => self.state,
        }
    }

    /// The one that the next scene begins in: a scene's own pause ends with it, as does its being over.
    fn lasting_state(&self) -> GameState {
        if self.state == GameState::Over { GameState::Playing } else { self.state }
    }

    /// What a scene has to be told.
    fn inputs(&self) -> Vec<Input> {
        let store = self.store.iter().map(|(key, value)| Input::Store { key: key.clone(), value: value.clone() });
        let effects = self.effects.iter().map(|(name, on)| Input::Effect { name: name.clone(), on: *on });
        let state = if self.is_hidden || self.is_paused { self.state() } else { self.lasting_state() };
        let rest = [Input::Tier(self.options.tier), Input::State(state)];
        self.screen.map(Input::Screen).into_iter().chain(rest).chain(store).chain(effects).collect()
    }
}

/// An export in play. It does no input or output: the host answers its [`Request`]s, steps it and takes its
/// [`Notice`]s.
pub struct Game {
    loader: Loader,
    shared: Shared,
    current: Option<Scene>,
    kept: Option<Scene>,
    next: Option<Arrival>,
    cover: Option<Cover>,
    next_cover: Option<Arrival>,
    /// The bundles that the host has asked for.
    loads: BTreeSet<Name>,
    /// Those of them that are not yet in. A map with a flag would be a second kind of tree for a web player to download.
    loading: BTreeSet<Name>,
    notices: Vec<Notice>,
    told_state: GameState,
    has_sound: bool,
    /// Of the latest visit.
    seed: u64,
    /// Whether a display is still putting art on the GPU. `None` without a display.
    is_uploading: Option<bool>,
    clock: Option<Clock>,
}

impl Game {
    /// Nothing plays or loads until [`Game::go`].
    pub fn new(mut release: Release, registry: &Registry, options: Options) -> Self {
        if options.reads_astc {
            release.manifest.prefer_astc(options.tier);
        }
        let (screen, store, effects, state, is_paused, is_paused_by_scene, is_hidden, additions, has_new_art) =
            Default::default();
        let (current, kept, next, cover, next_cover, loads, loading, notices, told_state, is_uploading) =
            Default::default();
        let (loader, registry) = (Loader::new(release, options.tier), registry.clone());
        let shared = Shared {
            registry,
            options,
            screen,
            store,
            effects,
            state,
            is_paused,
            is_paused_by_scene,
            is_hidden,
            additions,
            has_new_art,
        };
        Self {
            loader,
            shared,
            current,
            kept,
            next,
            cover,
            next_cover,
            loads,
            loading,
            notices,
            told_state,
            has_sound: true,
            seed: 0,
            is_uploading,
            clock: None,
        }
    }

    /// With that one scene, and nothing to load.
    pub fn of_world(world: World) -> Self {
        let release = Release { manifest: Manifest::new(world.settings().clone()), files: BTreeMap::new() };
        let mut game = Self::new(release, world.registry(), Options { tier: world.tier(), ..Options::default() });
        game.current = Some(Scene::new(Name::default(), world, WhenHidden::Pause));
        game
    }

    /// The project's, which are known before any scene has loaded.
    pub fn settings(&self) -> &Settings {
        &self.loader.manifest.settings
    }

    /// The bundle whose scene plays.
    pub fn scene(&self) -> Option<&Name> {
        self.current.as_ref().map(|scene| &scene.bundle)
    }

    /// That of the scene that plays. `None` until the first has been entered.
    pub fn world(&self) -> Option<&World> {
        self.current.as_ref().map(|scene| &scene.world)
    }

    /// As [`Game::world`]. What is to hold for later scenes too goes through [`Game::input`] instead.
    pub fn world_mut(&mut self) -> Option<&mut World> {
        self.current.as_mut().map(|scene| &mut scene.world)
    }

    /// What is to be drawn, from the back: the scene, then any cover.
    pub fn worlds(&self) -> impl Iterator<Item = &World> {
        self.world().into_iter().chain(self.cover.as_ref().map(|cover| &cover.scene.world))
    }

    fn scenes_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        let arriving = self.next.iter_mut().chain(&mut self.next_cover).flat_map(|arrival| &mut arrival.scene);
        self.current
            .iter_mut()
            .chain(&mut self.kept)
            .chain(self.cover.as_mut().map(|cover| &mut cover.scene))
            .chain(arriving)
    }

    /// Has [`Game::step`] open a scene over several frames, about 2 ms in each, while another is on show. Without a clock
    /// it opens in one. The window and the page set theirs.
    pub fn set_clock(&mut self, clock: Clock) {
        self.clock = Some(clock);
    }

    /// Whether there are frames to keep on time.
    pub(crate) fn is_paced(&self) -> bool {
        self.clock.is_some() && self.worlds().next().is_some()
    }

    pub(crate) fn take_new_art(&mut self) -> bool {
        std::mem::take(&mut self.shared.has_new_art)
    }

    pub(crate) fn for_each_world(&mut self, mut visit: impl FnMut(&World)) {
        self.scenes_mut().for_each(|scene| visit(&scene.world));
    }

    /// The worlds that are open, and not yet on show.
    pub(crate) fn arriving(&self) -> impl Iterator<Item = &World> {
        self.next_cover.iter().chain(&self.next).flat_map(|arrival| &arrival.scene).map(|scene| &scene.world)
    }

    /// No scene comes on while its display is busy.
    pub(crate) fn wait_for_display(&mut self, is_busy: bool) {
        self.is_uploading = Some(is_busy);
    }

    /// Applies an input to the scene that plays, at its present instant. The screen, the store, the state and switches
    /// of effects hold for later scenes too. A press does not reach a scene that is being covered.
    pub fn input(&mut self, input: Input) -> Result<()> {
        match &input {
            Input::Screen(screen) => {
                screen.validate()?;
                self.shared.screen = Some(*screen);
            }
            Input::Effect { name, on } => {
                self.shared.effects.retain(|(known, _)| known != name);
                self.shared.effects.push((name.clone(), *on));
            }
            Input::Store { key, value } => {
                value.require_finite()?;
                self.note_stored(key, value.clone());
            }
            Input::State(GameState::Paused) => return self.interrupt(|shared| shared.is_paused = true),
            Input::State(GameState::Background) => return self.interrupt(|shared| shared.is_hidden = true),
            &Input::State(state) => return self.interrupt(|shared| shared.state = state),
            Input::Tap { .. } | Input::Pointer(myrio_runtime::canvas::Pointer::Press(_)) if self.cover.is_some() => {
                return Ok(());
            }
            _ => return self.world_mut().ok_or_else(|| "no scene plays yet".to_owned())?.input(input),
        }
        self.cover.iter_mut().for_each(|cover| cover.scene.give(input.clone()));
        self.world_mut().map_or(Ok(()), |world| world.input(input))
    }

    /// `Background` while it is hidden, else `Paused` while it is paused, else as the host or a scene last set it.
    pub fn state(&self) -> GameState {
        self.shared.state()
    }

    /// No time passes in a paused game, but it still takes taps. Resuming returns to the state before.
    pub fn set_paused(&mut self, is_paused: bool) {
        _ = self.interrupt(|shared| {
            (shared.is_paused, shared.is_paused_by_scene) = (is_paused, shared.is_paused_by_scene && is_paused)
        });
    }

    /// For a page or a window that is out of sight. Step it once more, so that its scripts hear.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        _ = self.interrupt(|shared| shared.is_hidden = is_hidden);
    }

    fn interrupt(&mut self, change: impl FnOnce(&mut Shared)) -> Result<()> {
        change(&mut self.shared);
        let state = self.state();
        let before = std::mem::replace(&mut self.told_state, state);
        self.notices.extend((state != before).then_some(Notice::State(state)));
        if state.is_interruption() != before.is_interruption() {
            self.notices.push(Notice::Sound(if state.is_interruption() { Cue::Pause } else { Cue::Resume }));
        }
        self.world_mut().map_or(Ok(()), |world| world.input(Input::State(state)))
    }

    /// From the store that outlives scenes. [`Value::None`] for a key that is not set.
    pub fn stored(&self, key: &str) -> Value {
        self.shared.store.get(key).cloned().unwrap_or_default()
    }

    /// A removed value stays as `None`, so that a kept scene hears of it.
    fn note_stored(&mut self, key: &Name, value: Value) {
        if self.stored(key) != value {
            self.shared.store.insert(key.clone(), value.clone());
            self.notices.push(Notice::Stored { key: key.clone(), value });
        }
    }

    /// Switching it off stops every sound. Loops begin again when it is switched on.
    pub fn set_sound(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.has_sound, is_on) && !is_on {
            self.silence();
        }
    }

    fn silence(&mut self) {
        self.notices.push(Notice::Sound(Cue::StopAll));
        self.scenes_mut().for_each(|scene| scene.soundtrack.silenced());
    }

    /// For a live host, once a frame. `elapsed` is wall time: a scene that pauses when hidden drops what a stall took,
    /// and one that catches up plays it over the next frames.
    pub fn step(&mut self, elapsed: Flicks) {
        let (elapsed, Shared { is_paused, is_paused_by_scene, is_hidden, .. }) = (elapsed.as_step(), &self.shared);
        let frame = if *is_hidden { Flicks::ZERO } else { elapsed.min(LONGEST_FRAME) };
        let played = match self.current.as_mut().filter(|scene| scene.when_hidden == WhenHidden::CatchUp) {
            _ if *is_paused || *is_paused_by_scene => Flicks::ZERO,
            Some(scene) => {
                let paid = if *is_hidden { Flicks::ZERO } else { (scene.owed + elapsed).min(MOST_CAUGHT_UP) };
                scene.owed = scene.owed + elapsed - paid;
                paid
            }
            None => frame,
        };
        self.play(elapsed, played, frame, self.clock.filter(|_| self.is_paced()));
    }

    /// Plays exactly this long, however long that is and even out of sight, unless the game is paused.
    pub fn advance(&mut self, duration: Flicks) {
        let duration = duration.as_step();
        if self.shared.is_paused_by_scene {
            // A tap that is waiting may end the pause.
            self.play(Flicks::ZERO, Flicks::ZERO, Flicks::ZERO, None);
        }
        let is_paused = self.shared.is_paused || self.shared.is_paused_by_scene;
        self.play(duration, if is_paused { Flicks::ZERO } else { duration }, duration, None);
    }

    fn play(&mut self, elapsed: Flicks, in_scene: Flicks, in_cover: Flicks, clock: Option<Clock>) {
        self.next.iter_mut().for_each(|arrival| arrival.waited = arrival.waited + elapsed);
        self.take_in_assets();
        if let Some(scene) = &mut self.current {
            scene.world.step(in_scene);
            self.hear_scene();
        }
        self.step_cover(in_cover);
        self.change_scene(&Budget::for_a_frame(clock));
    }

    fn report(scene: &mut Scene, has_sound: bool, notices: &mut Vec<Notice>) {
        notices.extend(scene.world.named_events().map(|event| Notice::Event { bundle: scene.bundle.clone(), event }));
        notices.extend(
            scene.soundtrack.hear(&scene.world, scene.world.events(), has_sound).into_iter().map(Notice::Sound),
        );
    }

    fn hear_scene(&mut self) -> Option<()> {
        let scene = self.current.as_mut()?;
        Self::report(scene, self.has_sound, &mut self.notices);
        let is_shared = |event: &&Event| matches!(event.kind, EventKind::Stored | EventKind::GameState | EventKind::Go);
        for Event { kind, name, .. } in Vec::from_iter(scene.world.events().iter().filter(is_shared).cloned()) {
            let (value, state) = (self.world()?.stored(&name), self.world()?.game_state());
            match kind {
                EventKind::Stored => self.note_stored(&name, value),
                EventKind::GameState if !state.is_interruption() => {
                    _ = self.interrupt(|shared| (shared.state, shared.is_paused_by_scene) = (state, false))
                }
                EventKind::GameState if state == GameState::Paused && !self.shared.is_paused => {
                    _ = self.interrupt(|shared| shared.is_paused_by_scene = true)
                }
                // A second tap on the button must not begin the change again.
                EventKind::Go if self.next.as_ref().is_none_or(|next| next.visit.bundle != name) => {
                    // So that playing again is another round. Drawing it from the world would change that world's play.
                    self.seed = myrio_runtime::next_bits(&mut self.seed) >> 32;
                    let refusal = self.go(Visit { seed: self.seed, ..Visit::to(&name) }).err();
                    self.notices.extend(refusal.map(|error| Notice::Failed { bundle: name, cause: error.to_string() }));
                }
                _ => {}
            }
        }
        None
    }

    /// What has happened since it was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}
