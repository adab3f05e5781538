//! Recorded play that can be wound back to any moment, and played on from there.
//!
//! The same inputs give the same play, so a recording is its inputs, with checkpoints to start from.

mod round;
mod timeline;

pub(crate) use round::Deed;
pub use round::{Replayed, Round, Rules};
pub use timeline::{Lanes, Stint, Timeline};

use crate::asset::Asset;
use crate::world::Checkpoint;
use crate::{Change, Event, Flicks, Input, Name, Result, World};
use std::collections::VecDeque;

/// Checkpoints are spaced so that this much play fits in the memory that they are allowed.
const USUAL_LENGTH: Flicks = Flicks(Flicks::SECOND.0 * 30 * 60);
const CLOSEST_CHECKPOINTS: Flicks = Flicks(Flicks::SECOND.0 / 2);

enum Entry {
    Input(Input),
    Assets(Vec<(Name, Asset)>),
}

impl Entry {
    /// Roughly. Art is shared with the project, and is not counted.
    fn bytes(&self) -> usize {
        size_of::<(Flicks, Self)>()
            + match self {
                Self::Input(input) => crate::bundle::to_binary(input).len() * 2,
                Self::Assets(assets) => {
                    let bytes = |asset: &Asset| {
                        if let Asset::Graph(graph) = asset { crate::bundle::to_binary(graph).len() * 8 } else { 1024 }
                    };
                    assets.iter().map(|(_, asset)| bytes(asset)).sum()
                }
            }
    }
}

/// A world whose play is recorded. Drive it only through here, or it will not replay the same.
pub struct Recording {
    world: World,
    /// In order of time, and never empty.
    checkpoints: VecDeque<(Flicks, Checkpoint)>,
    /// With the time at which each was given.
    entries: VecDeque<(Flicks, Entry)>,
    /// How many of the entries the world has been given.
    given: usize,
    /// Whether the entries go back to the start of play.
    is_whole: bool,
    last_edit: Option<Flicks>,
    timeline: Timeline,
    end: Flicks,
    budget: usize,
    checkpoint_bytes: usize,
    entry_bytes: usize,
    /// What it held at the latest checkpoint, less what has been forgotten since.
    bytes_at_checkpoint: usize,
}

impl Recording {
    /// In bytes, for [`Recording::new`].
    pub const DEFAULT_BUDGET: usize = 256 << 20;

    /// Begins play at once. Past about `budget` bytes, the oldest play is forgotten.
    pub fn new(mut world: World, budget: usize) -> Self {
        let (mut timeline, end) = (Timeline::default(), world.time());
        world.take_notes();
        world.step(Flicks::ZERO);
        timeline.add(world.take_notes(), world.events());
        let checkpoint = world.checkpoint();
        Self {
            checkpoint_bytes: checkpoint.bytes.len(),
            bytes_at_checkpoint: checkpoint.bytes.len(),
            checkpoints: [(end, checkpoint)].into(),
            entries: VecDeque::new(),
            given: 0,
            last_edit: None,
            is_whole: end == Flicks::ZERO,
            world,
            timeline,
            end,
            budget,
            entry_bytes: 0,
        }
    }

    /// At the moment that was last played or sought.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// As [`World::take_profile`].
    pub fn take_profile(&mut self) -> Vec<crate::Spent> {
        self.world.take_profile()
    }

    /// As [`World::stop_profile`].
    pub fn stop_profile(&mut self) {
        self.world.stop_profile();
    }

    /// Of all that is recorded, even past the moment that the world is at.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The first and last moments that can be reached.
    pub fn span(&self) -> (Flicks, Flicks) {
        (self.checkpoints[0].0, self.end)
    }

    /// About how much memory it holds, besides the world.
    pub fn bytes(&self) -> usize {
        self.checkpoint_bytes + self.entry_bytes + self.timeline.bytes()
    }

    /// Has an input applied one flick from now, since this instant has already been played.
    /// Whatever was recorded after this moment is dropped.
    pub fn input(&mut self, input: Input) {
        self.record(Entry::Input(input));
    }

    /// Whether an input is waiting for time to pass.
    pub fn has_waiting_input(&self) -> bool {
        let given = self.entries.range(..self.given).rev();
        given.take_while(|(time, _)| *time == self.world.time()).any(|(_, entry)| matches!(entry, Entry::Input(_)))
    }

    /// Whether it has been wound back to before an edit, and so plays what was there then.
    pub fn is_before_an_edit(&self) -> bool {
        self.last_edit.is_some_and(|time| self.world.time() < time)
    }

    /// Adds or replaces assets, as [`Change::Assets`] does. Animators keep their states.
    /// Whatever was recorded after this moment is dropped.
    pub fn replace_assets(&mut self, assets: Vec<(Name, Asset)>) {
        self.record(Entry::Assets(assets));
        self.timeline.add(self.world.take_notes(), self.world.events());
        self.world.refresh();
    }

    fn record(&mut self, entry: Entry) {
        let now = self.world.time();
        self.entry_bytes -= self.entries.drain(self.given..).map(|(_, entry)| entry.bytes()).sum::<usize>();
        while let Some((_, dropped)) = self.checkpoints.pop_back_if(|(time, _)| *time > now) {
            self.checkpoint_bytes -= dropped.bytes.len();
        }
        if std::mem::replace(&mut self.end, now) > now {
            self.timeline.forget_after(now);
            self.bytes_at_checkpoint = self.bytes_at_checkpoint.min(self.bytes());
        }
        self.last_edit =
            matches!(entry, Entry::Assets(_)).then_some(now).or(self.last_edit.filter(|time| *time <= now));
        self.entry_bytes += entry.bytes();
        self.entries.push_back((now, entry));
        self.give_next();
    }

    fn give_next(&mut self) {
        match &self.entries[self.given] {
            (time, Entry::Input(input)) => self.world.schedule(*time + Flicks(1), input.clone()),
            (_, Entry::Assets(assets)) => {
                self.world.apply(Change::Assets(assets.clone()));
                self.world.advance(Flicks::ZERO);
            }
        }
        self.given += 1;
    }

    /// Plays on. Before the end of the recording, it replays what was recorded.
    /// Returns the events that are new to the recording.
    pub fn step(&mut self, duration: Flicks) -> Vec<Event> {
        let (goal, mut events) = (self.world.time() + duration.as_step(), Vec::new());
        self.replay_to(goal.min(self.end));
        while self.end < goal && self.given < self.entries.len() {
            self.give_next();
        }
        while self.end < goal {
            self.end = goal.min(self.next_checkpoint().max(self.end + Flicks(1)));
            self.world.advance(self.end - self.world.time());
            self.timeline.add(self.world.take_notes(), self.world.events());
            events.extend_from_slice(self.world.events());
            // Play can be forgotten only up to a checkpoint, so a busy game needs them sooner.
            if self.end >= self.next_checkpoint() || self.bytes() > self.bytes_at_checkpoint + self.budget / 8 {
                self.add_checkpoint();
            }
            self.keep_to_budget();
        }
        self.world.refresh();
        events
    }

    /// Brings the whole world to a moment of the recording, or as near as the recording goes.
    pub fn seek(&mut self, time: Flicks) -> Result<()> {
        let time = time.clamp(self.span().0, self.end);
        let (since, checkpoint) = &self.checkpoints[self.checkpoints.partition_point(|(since, _)| *since <= time) - 1];
        if !(*since..=time).contains(&self.world.time()) {
            self.world.return_to(checkpoint)?;
            self.given = self.entries.partition_point(|(given, _)| given < since);
        }
        self.replay_to(time);
        self.world.refresh();
        Ok(())
    }

    /// An input given at exactly `time` is still in the future, unless an edit followed it.
    fn replay_to(&mut self, time: Flicks) {
        let from_now = self.entries.range(self.given..).take_while(|(given, _)| *given <= time);
        let is_due =
            |(_, (given, entry)): &(usize, &(Flicks, Entry))| *given < time || matches!(entry, Entry::Assets(_));
        for _ in 0..from_now.enumerate().filter(is_due).last().map_or(0, |(index, _)| index + 1) {
            self.advance_to(self.entries[self.given].0);
            self.give_next();
        }
        self.advance_to(time);
        self.world.take_notes();
    }

    fn advance_to(&mut self, time: Flicks) {
        if time > self.world.time() {
            self.world.advance(time - self.world.time());
        }
    }

    fn next_checkpoint(&self) -> Flicks {
        let (time, last) = &self.checkpoints[self.checkpoints.len() - 1];
        let share = last.bytes.len() as f64 / (self.budget as f64 * 0.6);
        *time + Flicks::nearest(USUAL_LENGTH.0 as f64 * share.min(0.5)).max(CLOSEST_CHECKPOINTS)
    }

    fn add_checkpoint(&mut self) {
        let checkpoint = self.world.checkpoint();
        self.checkpoint_bytes += checkpoint.bytes.len();
        self.checkpoints.push_back((self.end, checkpoint));
        self.bytes_at_checkpoint = self.bytes();
    }

    fn keep_to_budget(&mut self) {
        let before = self.bytes();
        while self.bytes() > self.budget && self.checkpoints.len() > 1 {
            let dropped = self.checkpoints.drain(..self.checkpoints.len().div_ceil(16));
            self.checkpoint_bytes -= dropped.map(|(_, checkpoint)| checkpoint.bytes.len()).sum::<usize>();
            let start = self.span().0;
            self.timeline.forget_all_before(start, |id| self.world.find_by_id(id).is_some());
            // Inputs are small, and a test needs them all, so they go last.
            while self.entry_bytes > self.budget / 4
                && let Some((_, entry)) = self.entries.pop_front_if(|(time, _)| *time < start)
            {
                (self.entry_bytes, self.given, self.is_whole) =
                    (self.entry_bytes - entry.bytes(), self.given - 1, false);
            }
        }
        self.bytes_at_checkpoint = self.bytes_at_checkpoint.saturating_sub(before - self.bytes());
    }

    /// Every input from the start of play up to the present moment, as [`World::schedule`] takes them.
    /// `None` if the first have been forgotten.
    pub fn inputs(&self) -> Option<Vec<(Flicks, Input)>> {
        let inputs = self.entries.iter().filter_map(|(time, entry)| match entry {
            Entry::Input(input) if *time < self.world.time() => Some((*time + Flicks(1), input.clone())),
            _ => None,
        });
        self.is_whole.then(|| inputs.collect())
    }
}
