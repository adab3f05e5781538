//! Where each link leads at the very instant that a state is entered, with no Trigger set.
//!
//! That depends on how the state was entered, so the nodes here are ways of entering.

use super::Checker;
use super::facts::Facts;
use super::formula::Formula;
use super::rivals::Rivals;
use super::timing::Clock;
use crate::Flicks;
use crate::graph::linked::{Layer, Link};
use std::collections::BTreeMap;

/// Bounds the memory that many any-state links among many states can take.
const MOST_EDGES: usize = 1_000_000;
/// With more, comparing each with every way out costs more than it saves.
const FEW_WAYS_IN: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    state: usize,
    offset: i64,
    syncs: bool,
    // A state without motion passes these on to the next.
    fades: bool,
    locks: bool,
}

impl Entry {
    /// `carried` is how the state without motion that it leaves was entered. `None` if the fade blocks all links.
    fn by(layer: &Layer, link: &Link, carried: Option<Self>) -> Option<Self> {
        let carried = carried.unwrap_or_default();
        let (state, syncs) = (layer.states[link.to].entry, carried.syncs || link.sync);
        let (fades, locks) =
            (carried.fades || link.fade.length > Flicks::ZERO, carried.locks || !link.fade.interruptible);
        if !layer.states[state].has_motion {
            return Some(Self { state, offset: 0, syncs, fades, locks });
        }
        let offset = Clock::offset(&layer.states[state], link.offset);
        (!(fades && locks)).then_some(Self { state, offset, syncs, ..Self::default() })
    }
}

/// A link that may be open on entry.
pub(super) struct Edge {
    pub link: usize,
    /// Whether it is not an any-state link.
    pub is_own: bool,
    pub wins: Formula,
    /// `None` if taking it may take time.
    pub to: Option<usize>,
}

#[derive(Default)]
pub(super) struct Entries {
    nodes: Vec<Entry>,
    node_of: BTreeMap<Entry, usize>,
    /// By node, in the order that they are tried.
    pub edges: Vec<Vec<Edge>>,
}

impl Entries {
    fn node(&mut self, entry: Entry) -> usize {
        *self.node_of.entry(entry).or_insert_with(|| {
            self.nodes.push(entry);
            self.nodes.len() - 1
        })
    }

    pub fn state(&self, node: usize) -> usize {
        self.nodes[node].state
    }

    pub fn has_offset(&self, node: usize) -> bool {
        self.nodes[node].offset > 0
    }

    pub fn nodes_of(&self, state: usize) -> impl Iterator<Item = usize> {
        let first = |state| Entry { state, ..Entry::default() };
        self.node_of.range(first(state)..first(state + 1)).map(|(_, node)| *node)
    }
}

impl Checker<'_> {
    /// `whens` has no Trigger set, and `facts` assumes nothing. `None` if there is too much to hold.
    pub(super) fn entries(&mut self, whens: &[Formula], facts: &Facts) -> Option<Entries> {
        let (layer, mut entries, mut count) = (self.layer, Entries::default(), 0);
        let can_hold: Vec<_> = whens.iter().map(|when| !matches!(facts.decide(when, true), Ok(false))).collect();
        // Each state of a loop is entered by a link.
        let target =
            |(link, can_hold): (&Link, &bool)| Some(entries.node(Entry::by(layer, link, None).filter(|_| *can_hold)?));
        let targets: Vec<_> = layer.links.iter().zip(&can_hold).map(target).collect();
        let mut ways_in = vec![Vec::new(); layer.states.len()];
        for (index, link) in layer.links.iter().enumerate().filter(|(index, _)| can_hold[*index]) {
            ways_in[layer.states[link.to].entry].push(index);
        }
        while let Some(&entry) = entries.nodes.get(entries.edges.len()) {
            if count > MOST_EDGES || !self.can_afford_rivals(entry.state) {
                return None;
            }
            // Variables stay as they are round a loop, so a way out must be open together with some way in.
            let ways_in = &ways_in[entry.state];
            let may_follow =
                |link| ways_in.len() > FEW_WAYS_IN || ways_in.iter().any(|way| self.overlaps.between(*way, link));
            let is_wanted = |link: usize| can_hold[link] && !self.damage.lacks_links[entry.state] && may_follow(link);
            let Rivals { state, list, .. } =
                Rivals::new(layer, whens, self.overlaps, (entry.state, entry.offset), is_wanted);
            let (mut edges, carried) = (Vec::with_capacity(list.len()), (!state.has_motion).then_some(entry));
            for rival in list.into_iter().filter(|rival| !rival.is_holder) {
                let to = match rival.opening.filter(|_| !(entry.syncs && state.delays(rival.link))) {
                    Some(Flicks::ZERO) if carried.is_none() => targets[rival.index],
                    Some(Flicks::ZERO) => Entry::by(layer, rival.link, carried).map(|next| entries.node(next)),
                    Some(_) => continue,
                    None => None,
                };
                edges.push(Edge { link: rival.index, is_own: !rival.link.is_from_any, wins: rival.wins, to });
            }
            count += edges.len();
            entries.edges.push(edges);
        }
        Some(entries)
    }
}
