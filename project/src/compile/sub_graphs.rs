//! Refusing graphs whose sub-graph files multiply. Linking copies a file for each use, and though it stops at a
//! number of states, one state can hold any amount of blends, actions and conditions.

use crate::{Document, Project};
use myrio_runtime::asset::{Asset, AssetType};
use myrio_runtime::graph::{GraphDef, MachineDef, SubGraph};
use myrio_runtime::{Fault, Name, limits, place};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Of the text that a graph would gain if each use of a sub-graph file were written out in place.
const MOST_COPIED_BYTES: usize = 16 << 20;

struct Copies<'a> {
    project: &'a Project,
    assets: &'a BTreeMap<Name, Asset>,
    /// A graph that is being measured has 0 here, since linking reports one that contains itself.
    by_graph: FxHashMap<&'a Name, usize>,
}

impl<'a> Copies<'a> {
    fn of_graph(&mut self, path: &'a Name, depth: usize) -> usize {
        if let Some(known) = self.by_graph.get(path) {
            return *known;
        }
        let Some(graph) = self.assets.get(path).and_then(GraphDef::within).filter(|_| depth <= limits::NESTING) else {
            return 0;
        };
        self.by_graph.insert(path, 0);
        let bytes =
            graph.layers.iter().map(|layer| self.of_machine(&layer.machine, depth)).fold(0, usize::saturating_add);
        self.by_graph.insert(path, bytes);
        bytes
    }

    fn of_machine(&mut self, machine: &MachineDef, depth: usize) -> usize {
        let of_sub_graph = |sub_graph: &SubGraph| match sub_graph {
            SubGraph::Inline(inner) => self.of_machine(inner, depth + 1),
            SubGraph::File(path) => self.project.file_named(path).map_or(0, |file| {
                self.of_graph(file, depth + 1).saturating_add(self.project.document(file).map_or(0, Document::length))
            }),
        };
        machine
            .states
            .iter()
            .filter_map(|state| state.sub_graph.as_ref())
            .map(of_sub_graph)
            .fold(0, usize::saturating_add)
    }
}

/// Takes those graphs out of `assets`, and returns a fault for each.
pub(super) fn refuse_multiplying(project: &Project, assets: &mut BTreeMap<Name, Asset>) -> Vec<Fault> {
    let mut copies = Copies { project, assets, by_graph: FxHashMap::default() };
    let refused = Vec::from_iter(assets.keys().filter(|path| copies.of_graph(path, 0) > MOST_COPIED_BYTES).cloned());
    let message = format!(
        "its sub-graph files, counted once for each use, come to more than {} MiB of text",
        MOST_COPIED_BYTES >> 20
    );
    refused.iter().for_each(|path| _ = assets.remove(path));
    refused.iter().map(|path| Fault::error("limit", path, place!["layers"], &message)).collect()
}
