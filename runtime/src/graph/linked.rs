//! A graph with its names turned into indices. Sub-graphs are flattened: each is a state that never plays,
//! followed by the states inside it.

use super::condition::{Condition, find_variable};
use super::keys::{FieldChannel, Keys};
use super::tree::Tree;
use super::{Fade, LayerBlend, RootMotion, VariableDef};
use crate::asset::Clip;
use crate::{Action, Fault, Flicks, Name, Refusal, Step, did_you_mean};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

#[derive(Default)]
pub(crate) struct Graph {
    pub path: Name,
    /// Its own, then those that only its sub-graph files declare.
    pub variables: Vec<(Name, VariableDef)>,
    /// For each variable, the files that declare it.
    pub variable_files: Vec<Vec<Name>>,
    pub layers: Vec<Layer>,
    pub clips: Vec<LinkedClip>,
    /// Each path and name by which an Animator can replace a clip.
    pub clip_names: FxHashSet<Name>,
    pub channels: Vec<FieldChannel>,
    /// Every list of actions, with where it is written.
    pub actions: Vec<(Origin, Actions)>,
}

pub(crate) type Actions = Arc<[Action]>;

/// Where something is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Origin {
    pub file: Name,
    pub place: Vec<Step>,
}

impl Origin {
    pub fn then(&self, step: impl Into<Step>) -> Self {
        Self { file: self.file.clone(), place: self.place.iter().cloned().chain([step.into()]).collect() }
    }

    pub fn fault(&self, refusal: Refusal) -> Fault {
        refusal.at(&self.file, self.place.clone())
    }
}

/// Names a link of a graph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkId {
    /// The layer's index in the graph file.
    pub layer: usize,
    /// The path of the sub-graph that lists it, or empty.
    pub sub_graph: Name,
    /// Its index in that list.
    pub row: usize,
}

/// A number, perhaps times a variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Amount {
    pub factor: f64,
    pub by: Option<usize>,
}

impl Amount {
    pub fn value(self, read: &impl Fn(usize) -> f64) -> f64 {
        self.factor * self.by.map_or(1.0, read)
    }
}

pub(crate) struct Layer {
    pub name: Name,
    pub index_in_file: usize,
    pub weight: Amount,
    pub blend: LayerBlend,
    pub mask: Vec<(Name, f64)>,
    pub(super) start: usize,
    pub(super) states: Vec<State>,
    pub(super) state_by_name: FxHashMap<Name, usize>,
    pub(super) links: Vec<Link>,
}

pub(super) struct State {
    /// With the sub-graphs that it is in, as in `Jump/Land`.
    pub name: Name,
    pub origin: Origin,
    pub parent: Option<usize>,
    /// Itself, and for a sub-graph all that is inside.
    pub span: Range<usize>,
    /// The state that plays when this is entered: itself, or for a sub-graph its start.
    pub entry: usize,
    pub has_motion: bool,
    pub tree: Tree,
    pub speed: Amount,
    pub cycles: Option<i64>,
    pub by_code: bool,
    pub on_enter: Actions,
    pub on_exit: Actions,
    /// Runs of the layer's links, in the order that they are tried.
    pub links: Vec<Range<usize>>,
}

pub(super) struct Link {
    pub id: LinkId,
    pub origin: Origin,
    /// The sub-graph that lists it.
    pub scope: Option<usize>,
    pub is_from_any: bool,
    /// The state or sub-graph that it names.
    pub to: usize,
    pub when: Option<Condition>,
    pub triggers: Vec<usize>,
    pub at: Option<f64>,
    pub fade: Fade,
    pub end_with_clip: bool,
    pub offset: f64,
    pub sync: bool,
}

pub(crate) struct LinkedClip {
    /// The path of `joints`.
    pub path: Name,
    /// The clip that has the joints' motion: the one that was named, or its source.
    pub joints: Arc<Clip>,
    pub root_motion: RootMotion,
    /// The first state that plays it, for messages.
    pub origin: Origin,
    pub length: Flicks,
    /// The clip file that plays only a stretch of `joints`, with the fractions at which that begins and ends.
    pub window: Option<(Name, [f64; 2])>,
    pub(super) events: Vec<(Flicks, Name, Actions)>,
    pub(super) ranges: Vec<(Flicks, Flicks, Name)>,
    /// In order of time, each before the clip's end.
    pub(super) markers: Vec<(Flicks, Name)>,
    /// By channel.
    pub tracks: Vec<(usize, Keys)>,
}

impl State {
    pub fn is_sub_graph(&self) -> bool {
        self.entry != self.span.start
    }
}

impl Link {
    /// Whether it keeps the later any-state links of its list from being tried, while it is open and leads to
    /// the current state.
    pub fn holds_its_state(&self) -> bool {
        self.is_from_any && self.triggers.is_empty() && self.at.is_none()
    }
}

impl Layer {
    /// With their indices, in the order that they are tried.
    pub(super) fn links_of(&self, state: usize) -> impl Iterator<Item = (usize, &Link)> + Clone {
        self.states[state].links.iter().cloned().flatten().map(|index| (index, &self.links[index]))
    }

    /// An any-state link is never taken from the state, or from inside the sub-graph, that it leads to.
    pub(super) fn leads_away(&self, link: &Link, from: usize) -> bool {
        !(link.is_from_any && self.states[link.to].span.contains(&from))
    }

    /// The sub-graphs around `state` that `other` is not in, innermost first.
    pub(super) fn sub_graphs_around(&self, state: usize, other: Option<usize>) -> impl Iterator<Item = usize> {
        let around = std::iter::successors(self.states[state].parent, |inner| self.states[*inner].parent);
        around.take_while(move |group| other.is_none_or(|other| !self.states[*group].span.contains(&other)))
    }

    /// As `Idle → Run`.
    pub(super) fn describe(&self, link: usize, from: usize) -> String {
        let link = &self.links[link];
        let from = if link.is_from_any { "Any state" } else { &self.states[from].name };
        format!("{from} → {}", self.states[link.to].name)
    }
}

impl Graph {
    pub fn find_variable(&self, name: &str) -> Result<usize, Refusal> {
        find_variable(&self.variables, name)
    }

    pub fn state_names(&self) -> impl Iterator<Item = &Name> {
        self.layers.iter().flat_map(|layer| &layer.states).map(|state| &state.name)
    }

    /// The layer and index of the first state or sub-graph of that name.
    pub fn find_state(&self, name: &str) -> Result<(usize, usize), Refusal> {
        let within = |(index, layer): (usize, &Layer)| Some((index, *layer.state_by_name.get(name)?));
        let states = self.layers.iter().flat_map(|layer| &layer.states).map(|state| &*state.name);
        self.layers.iter().enumerate().find_map(within).ok_or_else(|| unknown_state(name, states))
    }
}

pub(super) fn unknown_state<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Refusal {
    let nested = known.clone().find(|path| path.rsplit('/').next() == Some(name));
    let hint = nested.map_or_else(|| did_you_mean(name, known), |path| format!("; did you mean \"{path}\"?"));
    let message = format!("the graph has no state \"{name}\"{hint}");
    Refusal::new("unknown-state", if name.is_empty() { "a state must be named here".into() } else { message })
}
