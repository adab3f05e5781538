//! Knots: the sets of links that may still lie on a cycle, given what is assumed about the variables.

use super::cycles::components;
use super::entries::{Edge, Entries};
use super::facts::Facts;
use super::formula::Order;
use crate::graph::condition::Operand;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// What placing an edge in its knot costs, beside deciding its condition.
const STEPS_PER_EDGE: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Arrow<'a> {
    pub from: usize,
    pub edge: &'a Edge,
    /// `None` once it is known to be on no cycle. It still beats the later ones.
    pub to: Option<usize>,
}

/// Those of one node are together, and in the order that they are tried.
pub(super) type Arrows<'a> = Vec<Arrow<'a>>;

pub(super) fn arrows_of(entries: &Entries, from: usize) -> impl Iterator<Item = Arrow<'_>> {
    entries.edges[from].iter().map(move |edge| Arrow { from, edge, to: edge.to })
}

pub(super) struct Search<'a> {
    pub entries: &'a Entries,
    pub facts: Facts,
    /// By link: every loop through it has been looked for, or one has been reported at it.
    pub is_done: Vec<bool>,
    /// By node: its row among those being sorted into knots.
    rows: Vec<Option<usize>>,
    /// The links at which a loop has been reported.
    pub reported: Vec<usize>,
    /// The knots met so far, each with what was then assumed of its variables.
    pub seen: FxHashSet<Vec<u64>>,
}

impl<'a> Search<'a> {
    pub fn new(entries: &'a Entries, facts: Facts, links: usize) -> Self {
        let (is_done, rows) = (vec![false; links], vec![None; entries.edges.len()]);
        Self { entries, facts, is_done, rows, reported: Vec::new(), seen: FxHashSet::default() }
    }

    /// Both sides of a split hold the knots that it does not touch, and one look at those is enough.
    pub fn is_new(&mut self, knot: &[Arrow], undecided: &[Order]) -> bool {
        let arrows = knot.iter().filter(|arrow| arrow.to.is_some()).map(|arrow| (arrow.from, arrow.edge.link));
        let mut key: Vec<_> = arrows.map(|(from, link)| (from as u64) << 32 | link as u64).collect();
        key.sort_unstable();
        for operand in undecided.iter().flat_map(|order| [order.low, order.high]) {
            match operand {
                Operand::Constant(number) => key.push(number.to_bits()),
                Operand::Variable(variable) => key.extend(self.facts.fingerprint(variable)),
            }
        }
        self.seen.insert(key)
    }

    /// The comparison to split a knot on. `None` if it has been split before.
    pub fn split(&mut self, knot: &[Arrow]) -> Option<Order> {
        let mut orders = Vec::new();
        for arrow in knot.iter().filter(|arrow| arrow.to.is_some()) {
            self.facts.list_undecided(&arrow.edge.wins, &mut orders);
        }
        (self.facts.relates_variables() || self.is_new(knot, &orders)).then(|| best_split(orders))?
    }

    /// Adds those of one node that the facts leave a chance.
    pub fn keep_open(&self, arrows: impl Iterator<Item = Arrow<'a>>, open: &mut Arrows<'a>) {
        for arrow in arrows {
            let (answer, to) = (self.facts.decide(&arrow.edge.wins, true), arrow.to);
            if !matches!(answer, Ok(false)) {
                open.push(Arrow { to: to.filter(|_| !self.is_done[arrow.edge.link]), ..arrow });
            }
            if matches!(answer, Ok(true)) {
                break;
            }
        }
    }

    /// The open arrows of `nodes`, and of all that they lead to.
    pub fn spread(&mut self, mut nodes: Vec<usize>) -> Arrows<'a> {
        let (mut open, mut next) = (Vec::new(), 0);
        nodes.iter().for_each(|node| self.rows[*node] = Some(0));
        while let Some(&node) = nodes.get(next) {
            let first = open.len();
            self.keep_open(arrows_of(self.entries, node), &mut open);
            let targets = open[first..].iter().filter_map(|arrow| arrow.to);
            nodes.extend(targets.filter(|to| self.rows[*to].replace(0).is_none()));
            next += 1;
        }
        nodes.iter().for_each(|node| self.rows[*node] = None);
        open
    }

    /// Sorts arrows into sets in which each node leads to every other, the largest first.
    pub fn knots(&mut self, arrows: &[Arrow<'a>]) -> Vec<Arrows<'a>> {
        self.facts.spend(arrows.len() * STEPS_PER_EDGE);
        let nodes: Vec<_> = arrows.chunk_by(|one, other| one.from == other.from).collect();
        nodes.iter().enumerate().for_each(|(row, own)| self.rows[own[0].from] = Some(row));
        let target = |arrow: &Arrow| self.rows[arrow.to?];
        let component = components(nodes.len(), |row| nodes[row].iter().filter_map(target));
        let mut knots = BTreeMap::<usize, Arrows>::new();
        for (row, own) in nodes.iter().enumerate() {
            let stays = |arrow: &Arrow| target(arrow).is_some_and(|other| component[other] == component[row]);
            let Some(last) = own.iter().rposition(stays) else { continue };
            let kept = own[..=last].iter().map(|arrow| Arrow { to: arrow.to.filter(|_| stays(arrow)), ..*arrow });
            // Arrows that lead out only cut the search short, and those from any state are too many to be worth it.
            knots
                .entry(component[row])
                .or_default()
                .extend(kept.filter(|arrow| arrow.to.is_some() || arrow.edge.is_own));
        }
        nodes.iter().for_each(|own| self.rows[own[0].from] = None);
        let mut knots: Vec<_> = knots.into_values().collect();
        knots.sort_by_key(|knot| std::cmp::Reverse(knot.len()));
        knots
    }
}

/// The arrows of a knot that is a single ring, from its first state on.
pub(super) fn as_ring<'a>(knot: &[Arrow<'a>], entries: &Entries) -> Option<Arrows<'a>> {
    let mut by_node = BTreeMap::new();
    if !knot.iter().filter(|arrow| arrow.to.is_some()).all(|arrow| by_node.insert(arrow.from, *arrow).is_none()) {
        return None;
    }
    let first = by_node.values().min_by_key(|arrow| entries.state(arrow.from));
    Some(std::iter::successors(first, |arrow| by_node.get(&arrow.to?)).take(by_node.len()).copied().collect())
}

/// Its first variable, and its constant.
fn subject(order: &Order) -> (Option<usize>, f64) {
    match (order.low, order.high) {
        (Operand::Variable(variable), Operand::Constant(number))
        | (Operand::Constant(number), Operand::Variable(variable)) => (Some(variable), number),
        (low, _) => (low.variable(), 0.0),
    }
}

/// The middle comparison of the variable that is compared most often.
fn best_split(mut orders: Vec<Order>) -> Option<Order> {
    orders.sort_by_key(|order| subject(order).0);
    let most =
        orders.chunk_by_mut(|one, other| subject(one).0 == subject(other).0).max_by_key(|orders| orders.len())?;
    most.sort_by(|one, other| subject(one).1.total_cmp(&subject(other).1));
    Some(most[most.len() / 2])
}
