//! What linking errors have taken out of a layer, so that no finding merely follows from them.

use super::Surroundings;
use crate::asset::Assets;
use crate::graph::linked::{Graph, Layer, Origin};
use crate::graph::{GraphDef, LinkDef, MachineDef, StateDef, SubGraph};
use crate::{Fault, Name, Step, did_you_mean};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

pub(super) struct Damage {
    /// By state: it has an error of its own, so its length or speed may not be the one that is meant.
    pub is_broken: Vec<bool>,
    /// By state: it is broken, or a link from it may have been left out.
    pub lacks_links: Vec<bool>,
    /// Where the links that were left out lead.
    pub targets: Vec<usize>,
    /// Whether a start or a target was lost that could be any state.
    pub has_lost_target: bool,
}

/// Those in the graph's file and its sub-graphs' files.
pub(super) fn errors_of<'a>(graph: &Graph, surroundings: &Surroundings<'a>) -> Vec<&'a Fault> {
    let states = graph.layers.iter().flat_map(|layer| &layer.states);
    let files: BTreeSet<_> = states.map(|state| &state.origin.file).chain([&graph.path]).collect();
    files.into_iter().filter_map(|file| surroundings.errors.get(file)).flatten().copied().collect()
}

fn is_key(step: &Step, keys: &[&str]) -> bool {
    matches!(step, Step::Key(key) if keys.contains(&&**key))
}

/// The state in whose own fields an error is.
fn state_at_fault(error: &Fault) -> Option<Origin> {
    let list = error.place.iter().rposition(|step| is_key(step, &["states"]))?;
    let (place, rest) = error.place.split_at_checked(list + 2)?;
    let is_own = !rest.first().is_some_and(|step| is_key(step, &["links", "start", "on_enter", "on_exit"]));
    is_own.then(|| Origin { file: error.file.clone(), place: place.to_vec() })
}

fn machine_of<'a>(assets: &'a Assets, file: &str, layer: usize) -> Option<&'a MachineDef> {
    Some(&assets.load::<GraphDef>(file).ok()?.1.layers.get(layer)?.machine)
}

/// What is written for the sub-graph whose state is at `origin`.
fn sub_graph_at<'a>(assets: &'a Assets, origin: &Origin) -> Option<&'a MachineDef> {
    let inside = |state: &'a StateDef| match state.sub_graph.as_ref()? {
        SubGraph::Inline(machine) => Some(machine),
        SubGraph::File(file) => machine_of(assets, file, 0),
    };
    let mut rows = origin.place.iter().filter_map(|step| if let Step::Index(row) = step { Some(*row) } else { None });
    let layer = machine_of(assets, &origin.file, rows.next()?)?;
    rows.try_fold(layer, |machine, row| inside(machine.states.get(row)?))
}

impl Damage {
    pub fn new(graph: &Graph, layer: &Layer, errors: &[&Fault], assets: &Assets) -> Self {
        let broken: FxHashSet<_> = errors.iter().copied().filter_map(state_at_fault).collect();
        let is_broken: Vec<_> = layer.states.iter().map(|state| broken.contains(&state.origin)).collect();
        let has_lost_target =
            errors.iter().any(|error| error.place.last().is_some_and(|step| is_key(step, &["start"])));
        let mut damage = Self { lacks_links: is_broken.clone(), is_broken, targets: Vec::new(), has_lost_target };
        if errors.is_empty() {
            return damage;
        }
        let kept: FxHashSet<_> = layer.links.iter().map(|link| (link.scope, link.id.row)).collect();
        let sub_graphs = layer.states.iter().enumerate().filter(|(_, state)| state.is_sub_graph());
        let scopes = sub_graphs.map(|(index, state)| (Some(index), sub_graph_at(assets, &state.origin)));
        let scopes = scopes.chain([(None, machine_of(assets, &graph.path, layer.index_in_file))]);
        let lost = scopes.flat_map(|(scope, machine)| {
            let links = machine.into_iter().flat_map(|machine| &machine.links).enumerate();
            links.map(move |(row, link)| (scope, row, link))
        });
        // Guessing at names is slow, and a layer with this many errors has enough to read.
        const MOST_LOST: usize = 20;
        for (count, (scope, _, link)) in lost.filter(|(scope, row, _)| !kept.contains(&(*scope, *row))).enumerate() {
            if count == MOST_LOST {
                damage.lacks_links.fill(true);
                damage.has_lost_target = true;
                break;
            }
            damage.add_lost_link(layer, scope, link);
        }
        damage
    }

    fn add_lost_link(&mut self, layer: &Layer, scope: Option<usize>, link: &LinkDef) {
        let prefix = scope.map_or(String::new(), |scope| format!("{}/", layer.states[scope].name));
        let named = |name: &str| layer.state_by_name.get(&*format!("{prefix}{name}")).copied();
        let known = || layer.states.iter().filter_map(|state| state.name.strip_prefix(&prefix));
        let meant = |name: &Name| named(name).or_else(|| named(did_you_mean(name, known()).split('"').nth(1)?));
        // Any very short name is close to any other.
        match named(&link.to).or_else(|| meant(&link.to).filter(|_| link.to.len() > 2)) {
            Some(target) => self.targets.push(target),
            None => self.has_lost_target = true,
        }
        let sources = link.from.iter().map(meant).collect::<Option<Vec<_>>>();
        match sources.filter(|sources| !sources.is_empty() && !link.is_from_any()) {
            Some(sources) => {
                sources.iter().for_each(|from| self.lacks_links[layer.states[*from].span.clone()].fill(true))
            }
            None => self.lacks_links.fill(true),
        }
    }
}
