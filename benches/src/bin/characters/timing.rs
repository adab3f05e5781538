//! Measures the CPU time of a frame.

use std::{hint::black_box, time::Duration};

use cpu_time::ProcessTime;

use crate::job::Contender;

const ROUNDS: usize = 6;
/// A round lasts for a time, not a count of frames, so that a fast contender is measured as well as a slow one.
const ROUND_TIME: Duration = Duration::from_millis(500);
const FRAMES_BETWEEN_CLOCK_READS: u32 = 10;

/// Each contender's time for a frame in its best round. Rounds interleave, so a busy spell falls on all alike.
pub fn least_frame_times(contenders: &mut [Box<dyn Contender>]) -> Vec<Duration> {
    for contender in contenders.iter_mut() {
        let _warm_up = mean_frame_time(contender.as_mut());
    }
    let mut least_times = vec![Duration::MAX; contenders.len()];
    for _ in 0..ROUNDS {
        for (contender, least) in contenders.iter_mut().zip(&mut least_times) {
            *least = mean_frame_time(contender.as_mut()).min(*least);
        }
    }
    least_times
}

fn mean_frame_time(contender: &mut dyn Contender) -> Duration {
    // The whole process's time, so that work handed to another thread would still count.
    let start = ProcessTime::now();
    let mut frames = 0;
    while start.elapsed() < ROUND_TIME {
        for _ in 0..FRAMES_BETWEEN_CLOCK_READS {
            black_box(&mut *contender).frame();
        }
        frames += FRAMES_BETWEEN_CLOCK_READS;
    }
    start.elapsed() / frames
}
