//! A run as a host schedules it.

use crate::{Name, Refusal, limits};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Times are seconds on the host's own clock, such as Unix time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// When the run begins.
    pub start: f64,
    /// At most [`limits::RUN_SECONDS`] after the start.
    pub end: f64,
    /// The host's time as it gives the schedule. Past the start, the run is joined under way.
    pub now: f64,
    /// In any order.
    pub items: Vec<ScheduledItem>,
}

/// Something that is to turn up during a run, such as a prize.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct ScheduledItem {
    /// Unique in its schedule. It is the name of the item's events.
    pub id: Name,
    /// When it is due, on the schedule's clock.
    pub time: f64,
    /// Picks a prefab among the Terrain's `items`. A kind with none is handed to the host.
    pub kind: Name,
    /// Give the schedule again to change it.
    pub status: ItemStatus,
}

crate::part::read_only_with!(terrain, ScheduledItem, "the scene has no Terrain");

/// Only a pending item is shown or reported. Another still takes its slot, so that the rest keep theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemStatus {
    /// Still to be had.
    #[default]
    Pending,
    /// The player has taken it.
    Collected,
    /// The player can no longer take it.
    Missed,
}

impl ItemStatus {
    /// Each with its word in files.
    pub const ALL: [(&str, Self); 3] =
        [("Pending", Self::Pending), ("Collected", Self::Collected), ("Missed", Self::Missed)];
}

impl Schedule {
    /// Refuses times that are not finite, an end before the start, a run past the limits, and an id that comes twice.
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
