//! Checking the logic of a bundle's graphs, each in the contexts that it is played in.

use crate::asset::{Asset, AssetId, AssetKind, Assets, SceneAsset};
use crate::graph::{ClipSet, GraphDef, SubGraph, Surroundings, check_logic};
use crate::{Name, Value, World};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

impl World {
    /// `played` holds the graphs that Animators play, with their clips.
    pub(super) fn check_graph_logic(&mut self, played: Vec<(AssetId, ClipSet)>) {
        let library = self.library.clone();
        let graphs: Vec<_> = contexts(&library.assets, played).iter().map(|key| self.graph(key)).collect();
        let (mut graphs, mut seen) = (Vec::from_iter(graphs.iter().map(|graph| &**graph)), BTreeSet::new());
        graphs.retain(|graph| seen.insert((&graph.path, graph.clip_lengths())));
        let (errors, played, literals) = (BTreeMap::new(), FxHashSet::default(), FxHashSet::default());
        let mut surroundings = Surroundings { assets: &library.assets, errors, played, literals };
        for error in self.faults.iter().filter(|fault| fault.is_error()) {
            surroundings.errors.entry(&error.file).or_default().push(error);
        }
        for (_, asset) in library.assets.iter() {
            match asset {
                Asset::Prefab(scene) => {
                    surroundings.played.extend(states_named(scene));
                    let is_break = |next: char| !next.is_alphanumeric() && next != '_';
                    surroundings
                        .literals
                        .extend(texts_at(scene, "Detector", "when").flat_map(|when| when.split(is_break)));
                }
                Asset::Script(script) => surroundings.literals.extend(string_literals(&script.source)),
                _ => {}
            }
        }
        let found = check_logic(&graphs, &surroundings);
        self.faults.extend(found);
    }
}

/// Each graph file as Animators play it, or as it is written if none does and it is no sub-graph either.
fn contexts(assets: &Assets, mut played: Vec<(AssetId, ClipSet)>) -> Vec<(AssetId, ClipSet)> {
    let id = |path: &Name| assets.find(path, AssetKind::Graph).ok();
    played.retain(|(id, _)| matches!(assets.asset(*id), Some(Asset::Graph(_))));
    let mut covered: BTreeSet<_> = played.iter().map(|(id, _)| *id).collect();
    for (_, asset) in assets.iter() {
        if let Asset::Graph(graph) = asset {
            covered.extend(sub_graph_files(graph).filter_map(id));
        }
    }
    let unplayed = assets.iter().filter(|(_, asset)| asset.kind() == AssetKind::Graph).filter_map(|(path, _)| id(path));
    played.extend(unplayed.filter(|id| !covered.contains(id)).map(|id| (id, ClipSet::default())));
    played.sort_by_cached_key(|(id, clips)| (*id, clips.model, clips.replacements.clone()));
    played
}

fn sub_graph_files(graph: &GraphDef) -> impl Iterator<Item = &Name> {
    graph.all_states().filter_map(|(_, state)| match &state.sub_graph {
        Some(SubGraph::File(path)) => Some(path),
        _ => None,
    })
}

/// What is written in a field, or under its name in a Detector's cues, so that an override counts as well as
/// the value that it replaces.
fn texts_at<'a>(scene: &'a SceneAsset, component: &'a str, field: &'a str) -> impl Iterator<Item = &'a str> {
    let values = scene.values_of(component).flat_map(move |(name, value)| {
        let cues = if let Value::List(cues) = value { &cues[..] } else { &[] };
        cues.iter().filter_map(move |cue| cue.get(field)).chain((**name == *field).then_some(value))
    });
    values.filter_map(|value| Some(&**value.as_text()?))
}

fn states_named(scene: &SceneAsset) -> impl Iterator<Item = &str> {
    let has_items = scene.values_of("Terrain").any(|(field, _)| &**field == "items");
    let phases = ["appear", "idle", "hide", "Appear", "Idle", "Hide"].into_iter().filter(move |_| has_items);
    texts_at(scene, "Animator", "start").chain(texts_at(scene, "Detector", "play")).chain(phases)
}

/// What stands in quotes or backticks outside comments, which are taken to be as in C and Rhai.
pub(super) fn string_literals(mut source: &str) -> Vec<&str> {
    let mut literals = Vec::new();
    while let Some(start) = source.find(['"', '\'', '`', '/']) {
        let (opening, rest) = source[start..].split_at(1);
        let after = |end: &str| rest.split_once(end).map_or("", |(_, after)| after);
        source = match opening {
            "/" if rest.starts_with('/') => after("\n"),
            "/" if rest.starts_with('*') => after("*/"),
            "/" => rest,
            quote => {
                let mut is_escaped = false;
                let closes = |next: char| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && next == '\\' && quote != "`";
                    !was_escaped && quote.starts_with(next)
                };
                let Some((literal, after)) = rest.split_once(closes) else { break };
                // Between backticks there may be code, with literals of its own.
                literals.extend(literal.split('"').skip(1).step_by(2).chain([literal]));
                after
            }
        };
    }
    literals
}
