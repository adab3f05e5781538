//! Mistakes in a graph's logic: what can never happen, and what would happen for ever.
//!
//! A finding rests on a proof. Where a question costs too much work, or depends on something that only play can
//! tell, such as a phase or a speed, there is no finding.

mod at_once;
mod cycles;
mod damage;
mod entries;
mod expiry;
mod facts;
mod formula;
mod knots;
mod loops;
mod overlaps;
mod reach;
mod rivals;
mod shadows;
mod solver;
mod timing;
mod unused;
mod words;

use super::linked::{Graph, Layer, Origin};
use crate::asset::Assets;
use crate::{Fault, Name};
use damage::Damage;
use formula::Formula;
use overlaps::Overlaps;
use rustc_hash::{FxHashMap, FxHashSet};
use solver::Solver;
use std::collections::BTreeMap;
use timing::Arrivals;

/// What the rest of a bundle says about its graphs.
pub(crate) struct Surroundings<'a> {
    pub assets: &'a Assets,
    /// The errors found so far, by file.
    pub errors: BTreeMap<&'a Name, Vec<&'a Fault>>,
    /// The states that Animators start in and Detectors play.
    pub played: FxHashSet<&'a str>,
    /// The string literals of scripts.
    pub literals: FxHashSet<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    EndlessLoop,
    UnreachableState,
    ImpossibleCondition,
    ShadowedLink,
    LeftAtOnce,
    ExpiringTrigger,
    UnusedVariable,
}

impl Kind {
    fn fault(self, Origin { file, place }: Origin, message: String) -> Fault {
        let code = match self {
            Self::EndlessLoop => return Fault::error("endless-loop", &file, place, message),
            Self::UnreachableState => "unreachable-state",
            Self::ImpossibleCondition => "impossible-condition",
            Self::ShadowedLink => "shadowed-link",
            Self::LeftAtOnce => "left-at-once",
            Self::ExpiringTrigger => "expiring-trigger",
            Self::UnusedVariable => "unused-variable",
        };
        Fault::warning(code, &file, place, message)
    }

    /// Whether it says that something is of no use, which one use in any context disproves.
    fn must_hold_everywhere(self) -> bool {
        matches!(self, Self::UnreachableState | Self::ShadowedLink | Self::UnusedVariable)
    }
}

struct Finding {
    kind: Kind,
    origin: Origin,
    /// `None` where it holds, but another finding says so.
    message: Option<String>,
}

/// The check of one layer.
struct Checker<'a> {
    graph: &'a Graph,
    layer: &'a Layer,
    /// By link.
    whens: Vec<Formula>,
    overlaps: &'a Overlaps,
    damage: Damage,
    arrivals: Arrivals,
    solver: Solver,
    findings: &'a mut Vec<Finding>,
}

impl Checker<'_> {
    fn report(&mut self, kind: Kind, origin: &Origin, message: String) {
        self.findings.push(Finding { kind, origin: origin.clone(), message: Some(message) });
    }
}

impl Graph {
    fn find_mistakes(&self, surroundings: &Surroundings, findings: &mut Vec<Finding>) {
        let errors = damage::errors_of(self, surroundings);
        for layer in &self.layers {
            let whens: Vec<_> = layer.links.iter().map(|link| Formula::of_link(link, &|_| false)).collect();
            let overlaps = &Overlaps::new(&whens, self.variables.len());
            let mut checker = Checker {
                graph: self,
                layer,
                whens,
                overlaps,
                damage: Damage::new(self, layer, &errors, surroundings.assets),
                arrivals: Arrivals::new(layer),
                solver: Solver::new(self, layer),
                findings,
            };
            let uses = checker.check_reach(surroundings);
            checker.check_loops();
            checker.check_left_at_once(&uses);
            checker.check_expiry(&uses);
        }
        // What is at fault was left out, and may have read any variable.
        if errors.is_empty() {
            findings.extend(self.unused_variables(surroundings));
        }
    }

    /// All that the check sees of its clips. Links of one file that agree in this have the same findings.
    pub fn clip_lengths(&self) -> Vec<i64> {
        let trees = self.layers.iter().flat_map(|layer| &layer.states).map(|state| &state.tree);
        trees.flat_map(|tree| tree.leaves.iter().map(|leaf| leaf.length).chain([tree.length])).collect()
    }

    fn for_each_origin(&self, mut visit: impl FnMut(&Origin)) {
        for layer in &self.layers {
            layer.states.iter().for_each(|state| visit(&state.origin));
            layer.links.iter().for_each(|link| visit(&link.origin));
        }
        (0..self.variables.len()).flat_map(|variable| self.declarations(variable)).for_each(|origin| visit(&origin));
    }
}

/// A file may be in several of `graphs`, as a sub-graph or with other clips. Each of its mistakes is listed once.
pub(crate) fn check_logic(graphs: &[&Graph], surroundings: &Surroundings) -> Vec<Fault> {
    let mut findings = Vec::new();
    graphs.iter().for_each(|graph| graph.find_mistakes(surroundings, &mut findings));
    let doubted = findings.iter().filter(|finding| finding.kind.must_hold_everywhere());
    let mut contexts: FxHashMap<_, usize> = doubted.map(|finding| (finding.origin.clone(), 0)).collect();
    if !contexts.is_empty() {
        for graph in graphs {
            graph.for_each_origin(|origin| contexts.get_mut(origin).into_iter().for_each(|count| *count += 1));
        }
    }
    let mut merged = BTreeMap::<_, (usize, Option<String>)>::new();
    for Finding { kind, origin, message } in findings {
        let (count, first) = merged.entry((kind, origin)).or_default();
        (*count, *first) = (*count + 1, first.take().or(message));
    }
    merged.retain(|(kind, origin), (count, _)| !kind.must_hold_everywhere() || contexts[origin] == *count);
    merged.into_iter().filter_map(|((kind, origin), (_, message))| Some(kind.fault(origin, message?))).collect()
}
