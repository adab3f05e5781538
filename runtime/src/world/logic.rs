//! Checking the logic of a bundle's graphs, each in the contexts that it is played in.

use crate::asset::{Asset, AssetId, AssetKind, Assets, ComponentDef, SceneAsset};
use crate::graph::{ClipSet, GraphDef, SubGraph, Surroundings, check_logic};
use crate::{Name, World};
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
                Asset::Prefab(scene) => surroundings.played.extend(states_named(scene)),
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

/// It reads what is written, so that an override counts as well as the value that it replaces.
fn states_named(scene: &SceneAsset) -> impl Iterator<Item = &str> {
    scene.entities.iter().flat_map(|entity| &entity.components).flat_map(|ComponentDef(component, fields)| {
        let names_a_state = |field: &str| matches!((&**component, field), ("Animator", "start") | ("Detector", "play"));
        fields.iter().filter(move |(field, _)| names_a_state(field)).filter_map(|(_, value)| Some(&**value.as_text()?))
    })
}

/// What stands in quotes or backticks outside comments, which are taken to be as in C and Rhai.
fn string_literals(mut source: &str) -> Vec<&str> {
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
