//! Where a world's time goes. It reads the system's clock, so it is off until it is asked for.

use crate::{ComponentId, World};
use std::time::{Duration, Instant};

/// A part of a world's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Trying links, and sending clip events.
    Graphs,
    /// Keyed fields and tweens.
    Fields,
    /// Laying blocks, and firing detectors.
    Terrain,
    /// Physics, zones and a game's own systems.
    Systems,
    /// Joints and bones.
    Poses,
    /// Working out where each entity is drawn.
    Transforms,
    /// Inputs, actions, timers and emitters.
    Other,
    /// The hooks of one script, on all of its entities.
    Script(ComponentId),
}

/// A task's own time, without that of the tasks that it sets off.
#[derive(Clone, Copy, Debug)]
pub struct Spent {
    /// Each comes once in a profile.
    pub task: Task,
    /// Wall time, summed over its calls.
    pub time: Duration,
    /// How often it was begun.
    pub calls: u64,
}

pub(super) struct Profiler {
    spent: Vec<Spent>,
    /// The innermost is last.
    running: Vec<usize>,
    since: Instant,
}

impl Profiler {
    fn charge(&mut self) {
        let now = Instant::now();
        let lap = now - std::mem::replace(&mut self.since, now);
        self.running.last().into_iter().for_each(|row| self.spent[*row].time += lap);
    }

    #[inline(never)]
    fn begin(&mut self, task: Task) {
        self.charge();
        let row = self.spent.iter().position(|spent| spent.task == task).unwrap_or_else(|| {
            self.spent.push(Spent { task, time: Duration::ZERO, calls: 0 });
            self.spent.len() - 1
        });
        self.spent[row].calls += 1;
        self.running.push(row);
    }

    #[inline(never)]
    fn end(&mut self) {
        self.charge();
        self.running.pop();
    }
}

impl World {
    /// What has been spent since this was last called. Time is kept from the first call on, and until
    /// [`World::stop_profile`]. A web page has no clock for it.
    pub fn take_profile(&mut self) -> Vec<Spent> {
        let fresh = Profiler { spent: Vec::new(), running: Vec::new(), since: Instant::now() };
        self.profiler.replace(fresh.into()).map(|old| old.spent).unwrap_or_default()
    }

    /// Drops what has been measured, and reads the system's clock no more.
    pub fn stop_profile(&mut self) {
        self.profiler = None;
    }

    #[inline(always)]
    pub(super) fn timed<T>(&mut self, task: Task, work: impl FnOnce(&mut Self) -> T) -> T {
        const HAS_CLOCK: bool = cfg!(not(target_arch = "wasm32"));
        self.profiler.iter_mut().filter(|_| HAS_CLOCK).for_each(|profiler| profiler.begin(task));
        let result = work(self);
        self.profiler.iter_mut().filter(|_| HAS_CLOCK).for_each(|profiler| profiler.end());
        result
    }
}
