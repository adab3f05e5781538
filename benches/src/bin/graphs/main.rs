//! Times the graph checker, and seeking in a long recording. No peer has either.

mod checking;
mod seeking;

use cpu_time::ThreadTime;
use std::time::Duration;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = ThreadTime::now();
    (std::hint::black_box(work()), start.elapsed())
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn main() -> Result<()> {
    checking::report()?;
    println!();
    seeking::report()
}
