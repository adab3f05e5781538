//! What happened to each entity over time, for a debugger to draw.

use crate::graph::Fade;
use crate::{Event, Flicks, Name, Note, Value};
use std::collections::BTreeMap;

/// A state's time as the current one. It lasts until the next begins.
#[derive(Clone, Debug, PartialEq)]
pub struct Stint {
    /// With the sub-graphs that it is in, as in `Jump/Land`.
    pub state: Name,
    /// How it took over from the state before, if it did.
    pub fade: Option<Fade>,
}

/// Each list is in order of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lanes {
    /// By the layer's index in the graph file.
    pub layers: BTreeMap<usize, Vec<(Flicks, Stint)>>,
    /// Each change. A Trigger that is fired has no value.
    pub variables: BTreeMap<Name, Vec<(Flicks, Value)>>,
    /// Those that concern the entity.
    pub events: Vec<Event>,
}

/// The states, variables and events of every entity over time, by id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    by_id: BTreeMap<Name, Lanes>,
    items: usize,
}

impl Lanes {
    fn len(&self) -> usize {
        self.layers.values().map(Vec::len).sum::<usize>()
            + self.variables.values().map(Vec::len).sum::<usize>()
            + self.events.len()
    }
}

/// Keeps the last one before `start`, which still holds there.
fn forget_before<T>(lane: &mut Vec<(Flicks, T)>, start: Flicks) {
    lane.drain(..lane.partition_point(|(time, _)| *time <= start).saturating_sub(1));
}

impl Timeline {
    /// By an entity's id.
    pub fn lanes(&self, id: &str) -> Option<&Lanes> {
        self.by_id.get(id)
    }

    /// Roughly.
    pub fn bytes(&self) -> usize {
        self.items * size_of::<Event>() * 3 / 2 + self.by_id.len() * 1024
    }

    /// `notes` are from [`crate::World::take_notes`].
    pub fn add(&mut self, notes: Vec<(Flicks, Name, Note)>, events: &[Event]) {
        self.items += notes.len() + events.len();
        for (time, id, note) in notes {
            let lanes = self.by_id.entry(id).or_default();
            match note {
                Note::Entered { layer, state, fade } => {
                    lanes.layers.entry(layer).or_default().push((time, Stint { state, fade }))
                }
                Note::Changed { variable, value } => lanes.variables.entry(variable).or_default().push((time, value)),
            }
        }
        events.iter().for_each(|event| self.by_id.entry(event.id.clone()).or_default().events.push(event.clone()));
    }

    /// Frees what is older, but for the states and values that still hold at `start`.
    pub fn forget_before(&mut self, start: Flicks) {
        // Only blocks and spawned prefabs come and go without end, and only their ids have these marks.
        self.forget_all_before(start, |id| !id.contains(['/', '#']));
    }

    /// An entity that has done nothing since `start` is forgotten too, unless it `is_there`.
    pub(super) fn forget_all_before(&mut self, start: Flicks, is_there: impl Fn(&str) -> bool) {
        for lanes in self.by_id.values_mut() {
            lanes.layers.values_mut().for_each(|lane| forget_before(lane, start));
            lanes.variables.values_mut().for_each(|lane| forget_before(lane, start));
            lanes.events.drain(..lanes.events.partition_point(|event| event.time < start));
        }
        let has_changes =
            |lanes: &Lanes| lanes.variables.values().any(|lane| lane.last().is_some_and(|(time, _)| *time >= start));
        self.by_id.retain(|id, lanes| !lanes.events.is_empty() || has_changes(lanes) || is_there(id));
        self.items = self.by_id.values().map(Lanes::len).sum();
    }

    /// Drops what is later, for play that goes on differently from there.
    pub fn forget_after(&mut self, end: Flicks) {
        for lanes in self.by_id.values_mut() {
            lanes.layers.values_mut().for_each(|lane| lane.retain(|(time, _)| *time <= end));
            lanes.variables.values_mut().for_each(|lane| lane.retain(|(time, _)| *time <= end));
            lanes.events.retain(|event| event.time <= end);
        }
        self.by_id.retain(|_, lanes| lanes.len() > 0);
        self.items = self.by_id.values().map(Lanes::len).sum();
    }
}
