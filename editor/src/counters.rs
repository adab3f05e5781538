//! What frames cost. `myrio profile` and the Profiler panel both count with this.

use crate::sizes::gpu_bytes;
use myrio_render::Batches;
use myrio_runtime::asset::Asset;
use myrio_runtime::draw::DrawList;
use myrio_runtime::{Name, Spent, Task, World};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Graphs,
    Fields,
    Poses,
    Scripts,
    Systems,
    Terrain,
    Other,
    Transforms,
    DrawList,
    Batches,
}

impl Phase {
    /// Each with its key in reports.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Graphs, "graphs"),
        (Self::Fields, "fields"),
        (Self::Poses, "poses"),
        (Self::Scripts, "scripts"),
        (Self::Systems, "systems"),
        (Self::Terrain, "terrain"),
        (Self::Other, "other"),
        (Self::Transforms, "transforms"),
        (Self::DrawList, "draw_list"),
        (Self::Batches, "batches"),
    ];

    fn of(task: Task) -> Self {
        match task {
            Task::Graphs => Self::Graphs,
            Task::Fields => Self::Fields,
            Task::Terrain => Self::Terrain,
            Task::Systems => Self::Systems,
            Task::Poses => Self::Poses,
            Task::Transforms => Self::Transforms,
            Task::Other => Self::Other,
            Task::Script(_) => Self::Scripts,
        }
    }
}

/// One frame, or several added up.
#[derive(Clone, Default)]
pub struct Counts {
    frames: u32,
    phases: [Duration; Phase::ALL.len()],
    /// The time and the calls of each.
    scripts: BTreeMap<Name, (Duration, u64)>,
    worst: Duration,
    /// These two are the most in any frame.
    pub draw_calls: usize,
    pub triangles: usize,
}

impl Counts {
    pub fn add(&mut self, other: &Self) {
        self.frames += other.frames;
        self.phases.iter_mut().zip(other.phases).for_each(|(sum, more)| *sum += more);
        for (script, (time, calls)) in &other.scripts {
            let sums = self.scripts.entry(script.clone()).or_default();
            *sums = (sums.0 + *time, sums.1 + calls);
        }
        self.worst = self.worst.max(other.worst);
        (self.draw_calls, self.triangles) =
            (self.draw_calls.max(other.draw_calls), self.triangles.max(other.triangles));
    }

    fn mean_ms(&self, total: Duration) -> f64 {
        total.as_secs_f64() * 1e3 / f64::from(self.frames.max(1))
    }

    pub fn frame_ms(&self) -> f64 {
        self.mean_ms(self.phases.iter().sum())
    }

    pub fn worst_frame_ms(&self) -> f64 {
        self.worst.as_secs_f64() * 1e3
    }

    pub fn phase_ms(&self, phase: Phase) -> f64 {
        self.mean_ms(self.phases[phase as usize])
    }

    /// Each with its milliseconds and its calls in the mean frame, the slowest first.
    pub fn scripts(&self) -> Vec<(&Name, f64, f64)> {
        let mean = |(name, &(time, calls))| (name, self.mean_ms(time), calls as f64 / f64::from(self.frames));
        let mut scripts = Vec::from_iter(self.scripts.iter().map(mean));
        scripts.sort_by(|one, other| other.1.total_cmp(&one.1));
        scripts
    }
}

/// Does a frame's drawing as far as the GPU, to time it.
#[derive(Default)]
pub struct Counter {
    list: DrawList,
    batches: Batches,
}

impl Counter {
    /// `spent` is the world's profile of the step that it has just taken.
    pub fn count(&mut self, world: &World, spent: &[Spent]) -> Counts {
        let (mut counts, began) = (Counts { frames: 1, ..Counts::default() }, Instant::now());
        self.list.build(world, world.visible_size().x / world.visible_size().y);
        let listed = Instant::now();
        self.batches.build(&self.list, world.assets(), Some([0.0; 4]), true);
        counts.phases[Phase::Batches as usize] = listed.elapsed();
        counts.phases[Phase::DrawList as usize] = listed - began;
        for &Spent { task, time, calls } in spent {
            counts.phases[Phase::of(task) as usize] += time;
            if let Task::Script(script) = task {
                counts.scripts.insert(world.registry().table(script).name.clone(), (time, calls));
            }
        }
        (counts.draw_calls, counts.triangles) =
            self.batches.calls(world.assets()).fold((0, 0), |(calls, sum), (_, more)| (calls + 1, sum + more));
        Counts { worst: counts.phases.iter().sum(), ..counts }
    }
}

/// What this whole process has in RAM, if the system says.
pub fn process_mb() -> Option<f64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as f64 / 1e6)
}

/// What a world's pictures and models take on a GPU.
pub fn gpu_mb(world: &World) -> f64 {
    let mut atlases = BTreeSet::new();
    let is_counted = |asset: &&Asset| match asset {
        Asset::Image(image) => image.packed.as_ref().is_none_or(|(atlas, _)| atlases.insert(Arc::as_ptr(atlas))),
        _ => true,
    };
    world.assets().iter().map(|(_, asset)| asset).filter(is_counted).map(gpu_bytes).fold(0.0, |sum, more| sum + more)
        / 1e6
}
