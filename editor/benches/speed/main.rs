//! The benchmarks that need no peer's crates. Each prints Markdown tables.
//!
//! `cargo bench --bench speed -- [NAME]...` runs those that are named, or else all.

mod art;
mod checking;
mod commands;
mod editing;
mod godot;
mod projects;
mod scenes;
mod seeking;
mod terrain;
mod window;

use cpu_time::ThreadTime;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

type Report = fn() -> Result<()>;

const REPORTS: [(&str, Report); 12] = [
    ("loading", scenes::report_loading),
    ("frames", scenes::report_frames),
    ("window", window::report_frames),
    ("opening", window::report_waits),
    ("godot", godot::report),
    ("commands", commands::report_commands),
    ("imports", commands::report_imports),
    ("playing", commands::report_playing),
    ("editing", editing::report),
    ("checking", checking::report),
    ("seeking", seeking::report),
    ("terrain", terrain::report),
];

/// In this thread's CPU time.
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = ThreadTime::now();
    (std::hint::black_box(work()), start.elapsed())
}

/// In wall time.
fn waited<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed())
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    milliseconds(times[times.len() / 2])
}

fn main() -> Result<()> {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    if let Some(name) = names.iter().find(|name| REPORTS.iter().all(|(known, _)| known != name)) {
        return Err(format!("there is no benchmark {name}; there are {:?}", REPORTS.map(|(name, _)| name)).into());
    }
    for (name, report) in REPORTS.into_iter().filter(|(name, _)| names.is_empty() || names.iter().any(|it| it == name))
    {
        println!("\n## {name}\n");
        report()?;
    }
    Ok(())
}
