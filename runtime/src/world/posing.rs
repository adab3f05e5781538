//! Poses the models of all Animators, a batch at a time, on one thread or several.

use super::playback::{Part, Playback, locate};
use crate::Flicks;
use crate::pose::Mixer;

const BATCH: usize = 16;

/// What one thread needs.
#[derive(Default)]
// Threads must not write to the same cache lines.
#[repr(align(128))]
struct Poser {
    mixer: Mixer,
    plan: Vec<Part>,
}

impl Poser {
    /// Reading a graph and finding keys are long chains of loads and divisions. In a pass of their own, the
    /// processor overlaps several characters' chains.
    fn pose(&mut self, batch: &mut [Playback], now: Flicks) {
        let mut starts = [0; BATCH + 1];
        self.plan.clear();
        for (index, playback) in batch.iter().enumerate() {
            if !playback.bodies.is_empty() {
                playback.plan_joints(playback.graph.layers.len(), now, &mut self.plan);
            }
            starts[index + 1] = self.plan.len();
        }
        for (index, playback) in batch.iter().enumerate() {
            if let Some(body) = playback.bodies.first() {
                locate(&mut self.plan[starts[index]..starts[index + 1]], &body.fitting);
            }
        }
        for (index, playback) in batch.iter_mut().enumerate() {
            playback.animate_joints(&mut self.plan[starts[index]..starts[index + 1]], &mut self.mixer);
        }
    }
}

#[derive(Default)]
pub(super) struct Posers {
    own: Poser,
    #[cfg(not(target_family = "wasm"))]
    crew: crew::Crew,
}

impl Posers {
    #[cfg_attr(target_family = "wasm", expect(unused_variables))]
    pub fn pose(&mut self, playbacks: &mut [Playback], now: Flicks, threads: usize) {
        #[cfg(not(target_family = "wasm"))]
        if self.crew.share(&mut self.own, playbacks, now, threads) {
            return;
        }
        playbacks.chunks_mut(BATCH).for_each(|batch| self.own.pose(batch, now));
    }
}

#[cfg(not(target_family = "wasm"))]
mod crew {
    use super::{BATCH, Flicks, Playback, Poser};
    use rayon_core::{ThreadPool, ThreadPoolBuilder};
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::{Mutex, PoisonError};

    /// Fewer are posed sooner than a thread wakes.
    const FEWEST_PER_THREAD: usize = 128;

    /// The threads that work beside the caller's.
    #[derive(Default)]
    pub(super) struct Crew {
        pool: Option<ThreadPool>,
        posers: Vec<Poser>,
    }

    /// Counts a thread as finished even if it panics.
    struct Finishing<'a>(&'a AtomicUsize);

    impl Drop for Finishing<'_> {
        fn drop(&mut self) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    impl Crew {
        /// Returns false, with nothing done, if one thread had better do it all.
        pub fn share(&mut self, own: &mut Poser, playbacks: &mut [Playback], now: Flicks, threads: usize) -> bool {
            let others = threads.min(playbacks.len() / FEWEST_PER_THREAD).saturating_sub(1);
            if others > self.posers.len() {
                self.posers.resize_with(others, Poser::default);
                self.pool = ThreadPoolBuilder::new().num_threads(others).build().ok();
            }
            let Some(pool) = self.pool.as_ref().filter(|_| others > 0) else { return false };
            let (batches, finished) = (Mutex::new(playbacks.chunks_mut(BATCH)), AtomicUsize::new(0));
            let take = |from_back: bool| {
                let mut batches = batches.lock().unwrap_or_else(PoisonError::into_inner);
                if from_back { batches.next_back() } else { batches.next() }
            };
            // Working from opposite ends keeps most characters in the same core's cache from frame to frame.
            let work = |poser: &mut Poser, from_back: bool| {
                std::iter::from_fn(|| take(from_back)).for_each(|batch| poser.pose(batch, now));
            };
            pool.in_place_scope(|scope| {
                for poser in &mut self.posers[..others] {
                    scope.spawn(|_| {
                        let _finishing = Finishing(&finished);
                        work(poser, true);
                    });
                }
                work(own, false);
                // The scope would put this thread to sleep, and waking takes longer than the last batch does.
                while finished.load(Ordering::Relaxed) < others {
                    std::thread::yield_now();
                }
            });
            true
        }
    }
}
