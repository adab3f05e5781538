//! Whether some formulas can hold together, and for which values.

use super::facts::{Facts, Mark};
use super::formula::{Formula, Order};
use crate::graph::VariableDef;
use crate::graph::condition::Operand;
use crate::graph::linked::{Graph, Layer};
use std::collections::BTreeMap;

// Work is counted in steps of about one comparison, so that the findings are the same on every machine.
const STEPS_PER_QUESTION: i64 = 30_000;
const STEPS_PER_GOAL: i64 = 32;
const STEPS_PER_PASS: i64 = 1_000_000;
const STEPS_PER_STATE_OR_LINK: i64 = 500;

/// Values of variables. Those that it leaves out may have any.
pub(super) type Example = BTreeMap<usize, f64>;

pub(super) struct Solver {
    facts: Facts,
    initial: Vec<f64>,
    /// The steps that one pass over the layer may take.
    pub allowance: i64,
    left: i64,
}

impl Solver {
    pub fn new(graph: &Graph, layer: &Layer) -> Self {
        let initial = graph.variables.iter().map(|(_, definition)| match *definition {
            VariableDef::Number(number) => number,
            VariableDef::Boolean(flag) => flag.into(),
            VariableDef::Trigger { .. } => 0.0,
        });
        let allowance = STEPS_PER_PASS + STEPS_PER_STATE_OR_LINK * (layer.states.len() + layer.links.len()) as i64;
        Self { facts: Facts::new(graph.variables.len()), initial: initial.collect(), allowance, left: allowance }
    }

    pub fn initial(&self, variable: usize) -> f64 {
        self.initial[variable]
    }

    /// So that one pass that is too hard does not silence the next.
    pub fn begin_pass(&mut self) {
        self.left = self.allowance;
    }

    /// Returns whether the pass had that much left.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.left -= steps as i64;
        self.left >= 0
    }

    /// Whether they are proved never to hold together.
    pub fn rules_out(&mut self, goals: &[Formula]) -> bool {
        self.ask(goals, |solver| solver.search(goals)) == Some(false)
    }

    /// Values for which they all hold: the initial ones where those serve, and otherwise round ones.
    pub fn example(&mut self, goals: &[Formula]) -> Option<Example> {
        self.ask(goals, |solver| solver.search(goals).then(|| solver.pick_values())?)?
    }

    /// `None` if the work ran out.
    fn ask<T>(&mut self, goals: &[Formula], question: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let steps = self.left.min(STEPS_PER_QUESTION + STEPS_PER_GOAL * goals.len() as i64);
        if steps <= 0 {
            return None;
        }
        self.facts.budget.set(steps);
        let answer = question(self);
        self.facts.undo(Mark::default());
        self.left -= steps - self.facts.budget.get();
        self.facts.spend(0).then_some(answer)
    }

    /// Leaves facts from which the goals follow, if there are any.
    fn search(&mut self, goals: &[Formula]) -> bool {
        let facts = &mut self.facts;
        if !goals.iter().all(|goal| facts.force(goal, true, false)) {
            return false;
        }
        // The first guess usually serves, and takes one sweep.
        let needed = facts.mark();
        if goals.iter().all(|goal| facts.force(goal, true, true)) {
            return true;
        }
        facts.undo(needed);
        let mut choices = Vec::new();
        while facts.spend(1) {
            let before = facts.mark();
            if !goals.iter().all(|goal| facts.force(goal, true, false)) {
                let Some((mark, other_way)) = choices.pop() else { break };
                facts.undo(mark);
                facts.assume(other_way);
            } else if facts.mark() == before {
                match goals.iter().map(|goal| facts.decide(goal, true)).find(|answer| !matches!(answer, Ok(true))) {
                    None => return true,
                    Some(Err(order)) => {
                        choices.push((before, !order));
                        facts.assume(order);
                    }
                    // `force` would have met it, had the work not run out.
                    Some(Ok(_)) => break,
                }
            }
        }
        false
    }

    /// `None` if a range is too narrow to hold an `f64`.
    fn pick_values(&mut self) -> Option<Example> {
        let variables = self.facts.variables();
        let pick = |variable: usize| {
            let mut candidates = round_numbers(self.initial[variable], self.facts.range(variable));
            let number = candidates.find(|number| self.facts.allows(variable, *number))? + 0.0;
            let (low, high) = (Operand::Constant(number), Operand::Variable(variable));
            self.facts.assume(Order { low, high, is_strict: false });
            self.facts.assume(Order { low: high, high: low, is_strict: false });
            Some((variable, number))
        };
        variables.into_iter().map(pick).collect()
    }
}

/// Numbers that may lie in the range, the most readable first.
fn round_numbers(initial: f64, (floor, ceiling): (f64, f64)) -> impl Iterator<Item = f64> {
    let (edge, inwards) = if initial <= floor { (floor, 1.0) } else { (ceiling, -1.0) };
    let decimals = [1.0, 2.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6].into_iter().flat_map(move |scale| {
        let nearest = inwards * libm::ceil(inwards * edge * scale);
        [nearest / scale, (nearest + inwards) / scale]
    });
    let last_resorts = [edge, floor.midpoint(ceiling), edge * 2.0, edge / 2.0, floor.next_up(), ceiling.next_down()];
    [initial].into_iter().chain(decimals).chain(last_resorts)
}
