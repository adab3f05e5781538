//! Conditions with one kind of atom: `a < b` or `a <= b`. A flag is a number that is above 0 while it is set.

use crate::graph::condition::{Comparison, Condition, Operand};
use crate::graph::linked::Link;
use std::{ops::Not, rc::Rc};

#[derive(Clone, Copy)]
pub(super) struct Order {
    pub low: Operand,
    pub high: Operand,
    pub is_strict: bool,
}

impl Not for Order {
    type Output = Self;

    fn not(self) -> Self {
        Self { low: self.high, high: self.low, is_strict: !self.is_strict }
    }
}

/// Cheap to clone and to negate.
#[derive(Clone)]
pub(super) enum Formula {
    Order(Order),
    /// Whether all the parts hold is as the flag says.
    All(Rc<[Formula]>, bool),
}

impl Not for &Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        match self {
            Formula::Order(order) => Formula::Order(!*order),
            Formula::All(parts, do_hold) => Formula::All(parts.clone(), !do_hold),
        }
    }
}

impl Formula {
    pub fn constant(holds: bool) -> Self {
        Self::Order(Order { low: Operand::Constant(0.0), high: Operand::Constant(0.0), is_strict: !holds })
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::All(parts.into_iter().collect(), true)
    }

    /// The link's `when`, with the flags that `is_unset` picks taken as false.
    pub fn of_link(link: &Link, is_unset: &impl Fn(usize) -> bool) -> Self {
        link.when.as_ref().map_or(Self::constant(true), |when| Self::new(when, is_unset))
    }

    fn new(condition: &Condition, is_unset: &impl Fn(usize) -> bool) -> Self {
        let order = |low, high, is_strict| Self::Order(Order { low, high, is_strict });
        let equal = |left, right| Self::all([order(left, right, false), order(right, left, false)]);
        match *condition {
            Condition::Flag(variable) if is_unset(variable) => Self::constant(false),
            Condition::Flag(variable) => order(Operand::Constant(0.0), Operand::Variable(variable), true),
            Condition::Not(ref inner) => !&Self::new(inner, is_unset),
            Condition::All(ref parts) => Self::all(parts.iter().map(|part| Self::new(part, is_unset))),
            Condition::Any(ref parts) => !&Self::all(parts.iter().map(|part| !&Self::new(part, is_unset))),
            Condition::Compare(left, comparison, right) => match comparison {
                Comparison::Equal => equal(left, right),
                Comparison::NotEqual => !&equal(left, right),
                Comparison::LessOrEqual => order(left, right, false),
                Comparison::GreaterOrEqual => order(right, left, false),
                Comparison::Less => order(left, right, true),
                Comparison::Greater => order(right, left, true),
            },
        }
    }
}

impl Operand {
    pub(super) fn variable(self) -> Option<usize> {
        if let Self::Variable(variable) = self { Some(variable) } else { None }
    }
}

impl Condition {
    pub(super) fn for_each_variable(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Self::Flag(variable) => visit(*variable),
            Self::Compare(left, _, right) => left.variable().into_iter().chain(right.variable()).for_each(visit),
            Self::Not(inner) => inner.for_each_variable(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.for_each_variable(visit)),
        }
    }
}
