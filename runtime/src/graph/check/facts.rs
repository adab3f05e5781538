//! What is assumed about the variables, and all that follows from it.
//!
//! Over the reals, `a < b` follows from a set of orders exactly when a chain of them leads from `a` to `b`, perhaps
//! by way of two constants. So an order that is undecided here can be assumed either way without contradiction.

use super::formula::{Formula, Order};
use crate::graph::condition::Operand;
use std::cell::Cell;
use std::collections::BTreeSet;

/// A number, and whether it is itself ruled out. A ceiling is kept negated, so that greater is always tighter.
type Bound = (f64, bool);

const FLOOR: usize = 0;
const CEILING: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Range([Bound; 2]);

impl Range {
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !lies_below(self.0[CEILING], other.0[FLOOR], true) && !lies_below(other.0[CEILING], self.0[FLOOR], true)
    }
}

/// Whether all that is under the ceiling is less than all that is over the floor, or no greater unless `is_strict`.
#[inline]
fn lies_below((ceiling, is_below): Bound, (floor, is_above): Bound, is_strict: bool) -> bool {
    -ceiling < floor || (-ceiling == floor && (is_below || is_above || !is_strict))
}

/// A moment to go back to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mark(usize, usize);

pub(super) struct Facts {
    bounds: Vec<[Bound; 2]>,
    /// The orders between two variables.
    chains: Vec<Order>,
    /// Each bound that was replaced, with its variable and side.
    trail: Vec<(usize, usize, Bound)>,
    /// The steps of work that are left. Once they run out, no answer means anything.
    pub budget: Cell<i64>,
}

impl Facts {
    pub fn new(variables: usize) -> Self {
        let bounds = vec![[(f64::NEG_INFINITY, true); 2]; variables];
        Self { bounds, chains: Vec::new(), trail: Vec::new(), budget: Cell::new(0) }
    }

    /// Returns whether there was that much left.
    pub fn spend(&self, steps: usize) -> bool {
        self.budget.set(self.budget.get() - steps as i64);
        self.budget.get() >= 0
    }

    pub fn mark(&self) -> Mark {
        Mark(self.trail.len(), self.chains.len())
    }

    pub fn undo(&mut self, Mark(trail, chains): Mark) {
        for (variable, side, bound) in self.trail.drain(trail..).rev() {
            self.bounds[variable][side] = bound;
        }
        self.chains.truncate(chains);
    }

    /// Those of which anything is assumed.
    pub fn variables(&self) -> BTreeSet<usize> {
        let chained = self.chains.iter().flat_map(|order| [order.low, order.high]).filter_map(Operand::variable);
        self.trail.iter().map(|(variable, ..)| *variable).chain(chained).collect()
    }

    /// The ends of a variable's range, which may not be in it.
    pub fn range(&self, variable: usize) -> (f64, f64) {
        (self.bounds[variable][FLOOR].0, -self.bounds[variable][CEILING].0)
    }

    pub fn ranges(&self) -> impl Iterator<Item = (usize, Range)> {
        self.variables().into_iter().map(|variable| (variable, Range(self.bounds[variable])))
    }

    pub fn relates_variables(&self) -> bool {
        !self.chains.is_empty()
    }

    /// The variable and its bounds, as part of a key.
    pub fn fingerprint(&self, variable: usize) -> [u64; 3] {
        let [(floor, is_above), (ceiling, is_below)] = self.bounds[variable];
        [(variable as u64) << 2 | u64::from(is_above) << 1 | u64::from(is_below), floor.to_bits(), ceiling.to_bits()]
    }

    pub fn allows(&self, variable: usize, number: f64) -> bool {
        self.bounds[variable][FLOOR] <= (number, false) && self.bounds[variable][CEILING] <= (-number, false)
    }

    #[inline]
    fn bound(&self, operand: Operand, side: usize) -> Bound {
        match operand {
            Operand::Constant(number) => (if side == FLOOR { number } else { -number }, false),
            Operand::Variable(variable) => self.bounds[variable][side],
        }
    }

    #[inline]
    fn implies(&self, order: Order) -> bool {
        lies_below(self.bound(order.low, CEILING), self.bound(order.high, FLOOR), order.is_strict)
            || (matches!((order.low, order.high), (Operand::Variable(_), Operand::Variable(_)))
                && self.chain_gives(order))
    }

    fn chain_gives(&self, order: Order) -> bool {
        if self.chains.is_empty() {
            return order.low == order.high && !order.is_strict;
        }
        let (mut reached, mut next) = (vec![(order.low, false)], 0);
        while let Some(&(from, is_strict)) = reached.get(next).filter(|_| self.spend(self.chains.len())) {
            if from == order.high && (is_strict || !order.is_strict) {
                return true;
            }
            for link in self.chains.iter().filter(|link| link.low == from) {
                let step = (link.high, is_strict || link.is_strict);
                if !reached.contains(&step) {
                    reached.push(step);
                }
            }
            next += 1;
        }
        false
    }

    /// The order must not be known to be false.
    pub fn assume(&mut self, order: Order) {
        self.chains.extend(order.low.variable().and(order.high.variable()).map(|_| order));
        let mut has_changed = self.tighten(order);
        while has_changed && self.spend(self.chains.len()) {
            has_changed = (0..self.chains.len()).fold(false, |any, index| self.tighten(self.chains[index]) | any);
        }
    }

    /// Passes the floor up and the ceiling down. Returns whether a bound changed.
    fn tighten(&mut self, Order { low, high, is_strict }: Order) -> bool {
        let before = self.trail.len();
        for (from, to, side) in [(low, high, FLOOR), (high, low, CEILING)] {
            let Operand::Variable(variable) = to else { continue };
            let ((number, was_strict), old) = (self.bound(from, side), self.bounds[variable][side]);
            if (number, was_strict || is_strict) > old {
                self.trail.push((variable, side, old));
                self.bounds[variable][side] = (number, was_strict || is_strict);
            }
        }
        self.trail.len() > before
    }

    /// Whether it holds, or else an undecided order that would help it to be `wanted`.
    pub fn decide(&self, formula: &Formula, wanted: bool) -> Result<bool, Order> {
        // Any answer will do to end the work quickly.
        if !self.spend(1) {
            return Ok(false);
        }
        match formula {
            Formula::Order(order) if self.implies(*order) => Ok(true),
            Formula::Order(order) if self.implies(!*order) => Ok(false),
            Formula::Order(order) => Err(if wanted { *order } else { !*order }),
            Formula::All(parts, do_hold) => {
                let mut answer = Ok(*do_hold);
                for part in parts.iter() {
                    match self.decide(part, wanted == *do_hold) {
                        Ok(false) => return Ok(!do_hold),
                        Err(order) if answer.is_ok() => answer = Err(order),
                        _ => {}
                    }
                }
                answer
            }
        }
    }

    /// Adds the orders on which the formula still depends.
    pub fn list_undecided(&self, formula: &Formula, orders: &mut Vec<Order>) {
        match formula {
            _ if self.decide(formula, true).is_ok() => {}
            Formula::Order(order) => orders.push(*order),
            Formula::All(parts, _) => parts.iter().for_each(|part| self.list_undecided(part, orders)),
        }
    }

    /// Assumes what the formula needs in order to be `wanted`. Where there is a choice it assumes nothing, unless it
    /// `guesses`. Returns false on a contradiction.
    pub fn force(&mut self, formula: &Formula, wanted: bool, guesses: bool) -> bool {
        match formula {
            Formula::Order(_) => self.decide(formula, wanted).map_err(|order| self.assume(order)) != Ok(!wanted),
            Formula::All(parts, do_hold) if wanted == *do_hold => {
                self.spend(1) && parts.iter().all(|part| self.force(part, true, guesses))
            }
            Formula::All(parts, _) => {
                let mut open = None;
                for part in parts.iter() {
                    match self.decide(part, false) {
                        Ok(false) => return true,
                        Err(_) if open.is_some() && !guesses => return true,
                        Err(_) => open = open.or(Some(part)),
                        Ok(true) => {}
                    }
                }
                open.is_some_and(|part| self.force(part, false, guesses))
            }
        }
    }
}
