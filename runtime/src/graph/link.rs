//! Turns a graph's names into indices, and reports each one that does not resolve.
//! What is at fault is left out, so that the rest still plays.

use super::condition::{Condition, find_variable};
use super::keys::{FieldChannel, Keys, link_track};
use super::{ANY_STATE, GraphDef, LayerDef, LinkDef, Repeat, StateDef, VariableDef, is_variable_name};
use crate::asset::{Assets, Clip};
use crate::{Address, Fault, Flicks, Name, Refusal, Registry, Step, did_you_mean, limits, place};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Graph {
    pub path: Name,
    pub variables: Vec<(Name, VariableDef)>,
    pub(super) layers: Vec<Layer>,
    pub clips: Vec<LinkedClip>,
    pub channels: Vec<FieldChannel>,
}

pub(super) struct Layer {
    pub index_in_file: usize,
    pub start: usize,
    pub states: Vec<State>,
    pub state_by_name: FxHashMap<Name, usize>,
    pub from_any: Vec<Link>,
}

pub(super) struct State {
    pub name: Name,
    pub has_motion: bool,
    pub clip: Option<usize>,
    pub length: Flicks,
    pub speed: f64,
    pub cycles: Option<i64>,
    pub links: Vec<Link>,
}

pub(super) struct Link {
    pub index_in_file: usize,
    pub to: usize,
    pub when: Option<Condition>,
    pub triggers: Vec<usize>,
    pub at: Option<f64>,
    pub fade: Flicks,
    pub interruptible: bool,
}

pub(crate) struct LinkedClip {
    pub path: Name,
    pub clip: Arc<Clip>,
    /// The first state that plays it, for messages.
    pub place: Vec<Step>,
    /// In order of time.
    pub events: Vec<(Flicks, Name)>,
    /// By channel.
    pub tracks: Vec<(usize, Keys)>,
}

impl Graph {
    pub fn link(path: &Name, definition: &GraphDef, registry: &Registry, assets: &Assets) -> (Self, Vec<Fault>) {
        let graph = Self { path: path.clone(), variables: definition.variables.clone(), ..Self::default() };
        let (faults, clip_by_path, channel_by_target) = Default::default();
        let mut linker = Linker { graph, registry, assets, faults, clip_by_path, channel_by_target };
        linker.check_variables();
        if definition.layers.iter().map(|layer| layer.states.len()).sum::<usize>() > limits::STATES {
            linker.refuse("limit", place!["layers"], format!("a graph has at most {} states", limits::STATES));
        } else {
            definition.layers.iter().enumerate().for_each(|(index, layer)| linker.add_layer(index, layer));
        }
        (linker.graph, linker.faults)
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn find_variable(&self, name: &str) -> Result<usize, Refusal> {
        find_variable(&self.variables, name)
    }

    /// The layer and index of the first state of that name.
    pub fn find_state(&self, name: &str) -> Result<(usize, usize), Refusal> {
        let within = |(index, layer): (usize, &Layer)| Some((index, *layer.state_by_name.get(name)?));
        let states = self.layers.iter().flat_map(|layer| &layer.states);
        self.layers.iter().enumerate().find_map(within).ok_or_else(|| unknown_state(name, states))
    }
}

fn unknown_state<'a>(name: &str, states: impl Iterator<Item = &'a State>) -> Refusal {
    let hint = did_you_mean(name, states.map(|state| &*state.name));
    let message = format!("the graph has no state \"{name}\"{hint}");
    Refusal::new("unknown-state", if name.is_empty() { "a state must be named here".into() } else { message })
}

struct Linker<'a> {
    graph: Graph,
    registry: &'a Registry,
    assets: &'a Assets,
    faults: Vec<Fault>,
    clip_by_path: FxHashMap<Name, usize>,
    channel_by_target: FxHashMap<(Option<Name>, Address), usize>,
}

fn is_duration(seconds: f64) -> bool {
    seconds.is_finite() && seconds >= 0.0
}

impl Linker<'_> {
    fn refuse(&mut self, code: &'static str, place: Vec<Step>, message: impl Into<String>) {
        self.faults.push(Fault::error(code, &self.graph.path, place, message));
    }

    fn accept<T>(&mut self, result: Result<T, Refusal>, place: impl FnOnce() -> Vec<Step>) -> Option<T> {
        result.map_err(|refusal| self.faults.push(refusal.at(&self.graph.path, place()))).ok()
    }

    fn find_state(&self, layer: &Layer, name: &str) -> Result<usize, Refusal> {
        // Looking for a likely name is slow among many, so only the first faults get one.
        const MOST_HINTS: usize = 100;
        let likely = if self.faults.len() < MOST_HINTS { &layer.states[..] } else { &[] };
        layer.state_by_name.get(name).copied().ok_or_else(|| unknown_state(name, likely.iter()))
    }

    fn check_variables(&mut self) {
        for (name, definition) in self.graph.variables.clone() {
            let here = || place!["variables", &name];
            if !is_variable_name(&name) {
                let message = format!("no condition could name \"{name}\": use letters, digits and _");
                self.refuse("bad-value", here(), message);
            }
            match definition {
                VariableDef::Number(number) if !number.is_finite() => {
                    self.refuse("bad-value", here(), "it is not finite")
                }
                VariableDef::Trigger { buffer } if !is_duration(buffer) => {
                    self.refuse("bad-value", here(), "a buffer cannot be negative");
                }
                _ => {}
            }
        }
    }

    fn add_layer(&mut self, index: usize, definition: &LayerDef) {
        let (states, state_by_name, from_any) = Default::default();
        let mut layer = Layer { index_in_file: index, start: 0, states, state_by_name, from_any };
        for (row, state) in definition.states.iter().enumerate() {
            let here = |key: &str| place!["layers", index, "states", row, key];
            if state.name.is_empty() || &*state.name == ANY_STATE {
                self.refuse("bad-value", here("name"), "a state needs a name, and not \"*\"");
            } else if *layer.state_by_name.entry(state.name.clone()).or_insert(row) != row {
                self.refuse("duplicate", here("name"), format!("two states are named \"{}\"", state.name));
            }
            layer.states.push(self.state(state, &here));
        }
        if !definition.start.is_empty() {
            layer.start = self
                .accept(self.find_state(&layer, &definition.start), || place!["layers", index, "start"])
                .unwrap_or(0);
        }
        for (row, link) in definition.links.iter().enumerate() {
            let here = |key: &str| place!["layers", index, "links", row, key];
            let from = if &*link.from == ANY_STATE { Ok(None) } else { self.find_state(&layer, &link.from).map(Some) };
            match (self.accept(from, || here("from")), self.link(row, link, &layer, &here)) {
                (Some(Some(from)), Some(link)) => layer.states[from].links.push(link),
                (Some(None), Some(link)) => layer.from_any.push(link),
                _ => {}
            }
        }
        if !layer.states.is_empty() {
            self.graph.layers.push(layer);
        }
    }

    fn state(&mut self, definition: &StateDef, here: &dyn Fn(&str) -> Vec<Step>) -> State {
        let clip = definition.motion.as_ref().and_then(|path| self.clip(path, here("motion")));
        let length = clip.map_or(Flicks::ZERO, |clip| self.graph.clips[clip].clip.length.max(Flicks::ZERO));
        let mut speed = definition.speed;
        if !is_duration(speed) {
            self.refuse("bad-value", here("speed"), "a speed cannot be negative");
            speed = 1.0;
        }
        if definition.repeat == Repeat::Times(0) {
            self.refuse("bad-value", here("repeat"), "a state plays at least once");
        }
        let mut cycles =
            if let Repeat::Times(times) = definition.repeat { Some(i64::from(times.max(1))) } else { None };
        if cycles != Some(1) && length > Flicks::ZERO && (length.0 as f64) < limits::SHORTEST_CYCLE.0 as f64 * speed {
            self.refuse("limit", here("motion"), format!("a cycle of \"{}\" would last under 1 ms", definition.name));
            cycles = Some(1);
        }
        let has_motion = definition.motion.is_some();
        let cycles = cycles.filter(|_| has_motion);
        State { name: definition.name.clone(), has_motion, clip, length, speed, cycles, links: Vec::new() }
    }

    fn link(&mut self, row: usize, link: &LinkDef, layer: &Layer, here: &dyn Fn(&str) -> Vec<Step>) -> Option<Link> {
        let require = |holds: bool, message: &str| if holds { Ok(()) } else { Err(Refusal::new("bad-value", message)) };
        let to = self.accept(self.find_state(layer, &link.to), || here("to"));
        let when = (!link.when.trim().is_empty()).then(|| Condition::parse(&link.when, &self.graph.variables));
        let when = self.accept(when.transpose(), || here("when"));
        let is_fraction = link.at.is_none_or(|at| at > 0.0 && at <= 1.0);
        let at =
            self.accept(require(is_fraction, "`at` is a fraction of the clip, above 0 and up to 1"), || here("at"));
        self.accept(require(is_duration(link.fade), "a fade cannot be negative"), || here("fade")).and(at)?;
        let (when, triggers) = when?.unzip();
        Some(Link {
            index_in_file: row,
            to: to?,
            when,
            triggers: triggers.unwrap_or_default(),
            at: link.at,
            fade: Flicks::from_seconds(link.fade),
            interruptible: link.interruptible,
        })
    }

    fn clip(&mut self, path: &str, place: Vec<Step>) -> Option<usize> {
        let (path, clip) = self.accept(self.assets.load::<Clip>(path), || place.clone())?;
        if let Some(known) = self.clip_by_path.get(path) {
            return Some(*known);
        }
        let mut events = Vec::new();
        for (row, (time, name)) in clip.events.iter().enumerate() {
            if (Flicks::ZERO..=clip.length).contains(time) {
                events.push((*time, name.clone()));
            } else {
                let message = format!("\"{name}\" at {} s is outside the clip", time.seconds());
                self.faults.push(Fault::error("bad-value", path, place!["events", row], message));
            }
        }
        events.sort_by_key(|(time, _)| *time);
        let tracks = self.tracks(path, clip);
        self.clip_by_path.insert(path.clone(), self.graph.clips.len());
        self.graph.clips.push(LinkedClip { path: path.clone(), clip: clip.clone(), place, events, tracks });
        Some(self.graph.clips.len() - 1)
    }

    fn tracks(&mut self, path: &Name, clip: &Clip) -> Vec<(usize, Keys)> {
        let mut by_channel = std::collections::BTreeMap::new();
        for (row, track) in clip.tracks.iter().enumerate() {
            let linked = link_track(track, self.registry, self.assets);
            let linked = linked.map_err(|refusal| self.faults.push(refusal.at(path, place!["tracks", row])));
            for (address, keys) in linked.unwrap_or_default() {
                let channels = &mut self.graph.channels;
                let channel = *self.channel_by_target.entry((track.entity.clone(), address)).or_insert_with(|| {
                    channels.push(FieldChannel { entity: track.entity.clone(), address, origin: (path.clone(), row) });
                    channels.len() - 1
                });
                if by_channel.insert(channel, keys).is_some() {
                    let message = format!("an earlier track keys {} too", track.field);
                    self.faults.push(Fault::error("duplicate", path, place!["tracks", row], message));
                }
            }
        }
        by_channel.into_iter().collect()
    }
}
