//! Bounds on what a file may make. Parts of a file may name each other many times over, so its size bounds nothing.

use super::Unusable;
use serde_json::Value;

/// So much of one thing, spent before the thing is made.
pub(super) struct Allowance {
    most: u64,
    spent: u64,
    what: &'static str,
}

impl Allowance {
    /// `what` ends the sentence "it has more than 100 …".
    pub const fn of(most: u64, what: &'static str) -> Self {
        Self { most, spent: 0, what }
    }

    pub fn spend(&mut self, amount: impl TryInto<u64>) -> Result<(), Unusable> {
        self.spent = self.spent.saturating_add(amount.try_into().unwrap_or(u64::MAX));
        let too_much = || Unusable::limit(format!("it has more than {} {}", self.most, self.what));
        (self.spent <= self.most).then_some(()).ok_or_else(too_much)
    }
}

/// For a count that is known all at once.
pub(super) fn at_most(most: u64, count: usize, what: &'static str) -> Result<(), Unusable> {
    Allowance::of(most, what).spend(count)
}

/// How many values a copy of some JSON makes. Long text counts for more.
pub(super) fn weight(json: &Value) -> usize {
    let of_text = |text: &str| text.len() / size_of::<Value>();
    1 + match json {
        Value::String(text) => of_text(text),
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(entries) => entries.iter().map(|(key, item)| of_text(key) + weight(item)).sum(),
        _ => 0,
    }
}
