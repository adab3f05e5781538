//! Measures the time of a frame.

use std::time::Duration;

use crate::job::Job;

const ROUNDS: usize = 12;
/// A round lasts for about a time, not a count of frames, so that a fast contender is measured as well as a slow one.
const ROUND_TIME: Duration = Duration::from_millis(40);
const WARM_UP_FRAMES: usize = 5;

/// Each contender's time for a frame in its best round. Rounds interleave, so a busy spell falls on all alike.
pub fn least_frame_times<C>(
    job: &Job,
    contenders: &mut [C],
    play: impl Fn(&mut C, &[i64]) -> Duration,
) -> Vec<Duration> {
    let frame_time = |contender: &mut C, frames: usize| play(contender, &job.steps(frames)) / frames as u32;
    let mut least_times: Vec<_> = contenders.iter_mut().map(|each| frame_time(each, WARM_UP_FRAMES)).collect();
    for _ in 0..ROUNDS {
        for (contender, least) in contenders.iter_mut().zip(&mut least_times) {
            *least = frame_time(contender, ROUND_TIME.div_duration_f64(*least).ceil() as usize).min(*least);
        }
    }
    least_times
}
