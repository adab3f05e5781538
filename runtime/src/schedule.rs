//! A run as a host schedules it.

use crate::{Name, Refusal, limits};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Times are seconds on the host's own clock, such as Unix time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub start: f64,
    pub end: f64,
    pub now: f64,
    pub items: Vec<ScheduledItem>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScheduledItem {
    pub id: Name,
    pub time: f64,
    pub kind: Name,
    pub status: ItemStatus,
}

/// Only a pending item is shown or reported. Another still takes its slot, so that the rest keep theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemStatus {
    #[default]
    Pending,
    Collected,
    Missed,
}

impl ItemStatus {
    pub const ALL: [(&str, Self); 3] =
        [("Pending", Self::Pending), ("Collected", Self::Collected), ("Missed", Self::Missed)];
}

impl Schedule {
    pub fn validate(&self) -> Result<(), Refusal> {
        let refuse = |message: String| Err(Refusal::new("bad-value", message));
        let mut times = [self.start, self.end, self.now].into_iter().chain(self.items.iter().map(|item| item.time));
        if !times.all(f64::is_finite) {
            return refuse("a schedule's times must be finite numbers".into());
        }
        if self.end < self.start {
            return refuse(format!("the schedule ends at {}, before it starts at {}", self.end, self.start));
        }
        if self.end - self.start > limits::RUN_SECONDS || self.items.len() > limits::SCHEDULED_ITEMS {
            let (hours, items) = (limits::RUN_SECONDS / 3600.0, limits::SCHEDULED_ITEMS);
            let message = format!("a run has at most {hours} hours and {items} items; are its times in seconds?");
            return Err(Refusal::new("limit", message));
        }
        let mut ids = BTreeSet::new();
        match self.items.iter().find(|item| !ids.insert(&item.id)) {
            Some(item) => Err(Refusal::new("duplicate", format!("the schedule has two items \"{}\"", item.id))),
            None => Ok(()),
        }
    }
}
