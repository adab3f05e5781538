//! All that a live scene was given, from which a server can play it again.

use crate::asset::AssetKind;
use crate::bundle::{from_ron, to_ron};
use crate::components::Tier;
use crate::{Bundle, EventKind, Flicks, Format, GameState, Input, Name, Registry, Result, Settings, World, limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Deed {
    Give(Input),
    Schedule(Flicks, Input),
    /// One that took no time, between two deeds.
    Step,
}

/// A scene's seed and timed inputs, from [`World::begin_round`] on. A server replays them to check a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    version: u32,
    /// Its path from the project's root.
    pub scene: Name,
    /// That of the world's random numbers.
    pub seed: u64,
    /// The world's time at the end of its latest step.
    pub length: Flicks,
    deeds: Vec<(Flicks, Deed)>,
    #[serde(skip)]
    has_stepped: bool,
}

/// What a replay accepts.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Besides what a person and a device can do: the names of messages, store keys, variables, triggers, states and
    /// fields, and the words `state`, `theme`, `friend` and `schedule`.
    pub allowed: Vec<Name>,
    /// In place of the round's own.
    pub tier: Option<Tier>,
}

/// What came of [`Round::replay`].
pub struct Replayed {
    /// As the round ended.
    pub world: World,
    /// The inputs that needed allowing, each with its time and the name that allowed it.
    pub given: Vec<(Flicks, Name, Input)>,
    /// The codes of its `error` events, each once.
    pub errors: Vec<Name>,
}

impl Round {
    pub(crate) fn note(&mut self, now: Flicks, deed: Deed) {
        let last = self.deeds.last().map_or(Flicks::ZERO, |(time, _)| *time);
        let step = (std::mem::take(&mut self.has_stepped) && last == now).then_some(Deed::Step);
        // One more than the limit, so that a round which was cut short is refused.
        if self.deeds.len() <= limits::ROUND_INPUTS {
            self.deeds.extend(step.into_iter().chain([deed]).map(|deed| (now, deed)));
        }
    }

    pub(crate) fn note_step(&mut self, end: Flicks) {
        (self.has_stepped, self.length) = (true, end);
    }

    /// As RON.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_ron(self)
    }

    /// Refuses one that is damaged, of another version, or past [`limits::ROUND_BYTES`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() as u64 > limits::ROUND_BYTES {
            return Err(format!("a round is at most {} MiB", limits::ROUND_BYTES >> 20).into());
        }
        Ok(from_ron(&Format::Round.migrate(bytes)?)?)
    }

    /// Trusts nothing in the round. The caller checks its `scene` and `seed`, and what is `given`.
    pub fn replay(&self, bundle: &Bundle, registry: &Registry, rules: &Rules) -> Result<Replayed> {
        if self.length.seconds() > limits::ROUND_SECONDS || self.deeds.len() > limits::ROUND_INPUTS {
            let (seconds, inputs) = (limits::ROUND_SECONDS, limits::ROUND_INPUTS);
            return Err(format!("a round has at most {seconds} s and {inputs} inputs").into());
        }
        let settings = Settings { start: self.scene.clone(), ..bundle.settings.clone() };
        let mut world = World::new(&Bundle { settings, ..bundle.clone() }, registry)?;
        world.set_seed(self.seed);
        rules.tier.into_iter().for_each(|tier| world.set_tier(tier));
        let replayed = Replayed { world, given: Vec::new(), errors: Vec::new() };
        let mut judge = Judge { replayed, rules, resumes_to: GameState::default(), is_held: false };
        for (time, deed) in self.deeds.iter().chain([&(self.length, Deed::Step)]) {
            if !(judge.replayed.world.time()..=self.length).contains(time) {
                return Err("the round's inputs are out of order".to_owned().into());
            }
            judge.follow(*time, deed).map_err(|error| format!("at {:.3} s, {error}", time.seconds()))?;
        }
        Ok(judge.replayed)
    }
}

struct Judge<'a> {
    replayed: Replayed,
    rules: &'a Rules,
    /// The latest state that was no interruption.
    resumes_to: GameState,
    /// Whether an input has interrupted the game, so that no time may pass.
    is_held: bool,
}

impl Judge<'_> {
    fn follow(&mut self, time: Flicks, deed: &Deed) -> Result<()> {
        while self.replayed.world.time() < time {
            if self.is_held {
                return Err("time passes while the game is paused".to_owned().into());
            }
            self.step((time - self.replayed.world.time()).min(Flicks::SECOND));
        }
        match deed {
            Deed::Step => self.step(Flicks::ZERO),
            Deed::Give(Input::Tier(_)) | Deed::Schedule(_, Input::Tier(_)) if self.rules.tier.is_some() => {}
            Deed::Give(input) => {
                self.admit(time, input, false)?;
                self.replayed.world.input(input.clone())?;
                self.is_held = if let Input::State(state) = input { state.is_interruption() } else { self.is_held };
            }
            Deed::Schedule(time, input) => {
                self.admit(*time, input, true)?;
                self.replayed.world.schedule(*time, input.clone());
            }
        }
        Ok(())
    }

    fn step(&mut self, duration: Flicks) {
        let Replayed { world, errors, .. } = &mut self.replayed;
        for event in world.advance(duration) {
            let state =
                GameState::ALL.into_iter().find(|(label, state)| **label == *event.name && !state.is_interruption());
            match (event.kind, state) {
                (EventKind::GameState, Some((_, state))) => self.resumes_to = state,
                (EventKind::Error, _) if !errors.contains(&event.name) => errors.push(event.name.clone()),
                _ => {}
            }
        }
    }

    fn admit(&mut self, time: Flicks, input: &Input, is_for_later: bool) -> Result<()> {
        let world = &self.replayed.world;
        let is_decoration =
            |path| [AssetKind::Image, AssetKind::Sound].iter().any(|kind| world.assets().find(path, *kind).is_ok());
        let name: &str = match input {
            Input::Tap { .. } | Input::Pointer(_) | Input::Key { .. } => return Ok(()),
            Input::Screen(_) | Input::Tier(_) | Input::Effect { .. } => return Ok(()),
            Input::State(state) if !is_for_later && (state.is_interruption() || *state == self.resumes_to) => {
                return Ok(());
            }
            Input::LoadFailed { path } if is_decoration(path) => return Ok(()),
            Input::State(_) => "state",
            Input::Theme { .. } => "theme",
            Input::Friend { .. } => "friend",
            Input::Schedule(_) | Input::Clock { .. } => "schedule",
            Input::Set { variable: name, .. }
            | Input::Fire { trigger: name, .. }
            | Input::CrossFade { state: name, .. }
            | Input::Travel { state: name, .. }
            | Input::SetField { field: name, .. }
            | Input::LoadFailed { path: name }
            | Input::Store { key: name, .. }
            | Input::Send { name, .. } => name,
        };
        if !self.rules.allowed.iter().any(|allowed| **allowed == *name) {
            return Err(format!("the host gives \"{}\", which is not allowed", name.escape_debug()).into());
        }
        self.replayed.given.push((time, name.into(), input.clone()));
        Ok(())
    }
}

impl World {
    /// Sets the seed of a world that has not begun, and records all that [`World::input`] and [`World::schedule`] are given.
    pub fn begin_round(&mut self, seed: u64) {
        self.set_seed(seed);
        let (version, scene, length) = (Format::Round.version(), self.settings().start.clone(), Flicks::ZERO);
        self.round = Some(Box::new(Round { version, scene, seed, length, deeds: Vec::new(), has_stepped: false }));
    }

    /// So far. `None` unless it was begun, and after a restore.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_deref()
    }
}
