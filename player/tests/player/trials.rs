//! Running bad input where a panic, a hang or a huge allocation is a finding, and the run goes on.

use std::collections::BTreeMap;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// A trial takes milliseconds, or seconds on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(300);
const MOST_BYTES: u64 = 256 << 20;

/// By message, less its numbers, the trials that failed.
#[derive(Default)]
pub struct Trials {
    failures: BTreeMap<String, Vec<String>>,
    count: usize,
    played: usize,
}

impl Trials {
    /// `trial` returns whether its input was accepted and played.
    pub fn run(&mut self, name: String, trial: impl FnOnce() -> bool + Send + 'static) {
        let (done, outcome) = channel();
        let measured = move || {
            let mut has_played = false;
            let bytes = allocation_counter::measure(|| has_played = trial()).bytes_max;
            assert!(bytes < MOST_BYTES, "it took {bytes} bytes");
            _ = done.send(has_played);
        };
        // A panic or a stack overflow prints the thread's name.
        let thread = std::thread::Builder::new().name(name.clone()).stack_size(8 << 20).spawn(measured).unwrap();
        self.count += 1;
        match outcome.recv_timeout(PATIENCE) {
            Ok(has_played) => self.played += usize::from(has_played),
            Err(RecvTimeoutError::Timeout) => panic!("{name} hangs, after {:#?}", self.failures),
            Err(RecvTimeoutError::Disconnected) => {
                let panic = thread.join().unwrap_err();
                let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                let kind = message.unwrap_or_default().replace(|it: char| it.is_ascii_digit(), "");
                self.failures.entry(kind).or_default().push(name);
            }
        }
    }

    #[track_caller]
    pub fn finish(self, what: &str) {
        println!("{what}: {} tried, {} played", self.count, self.played);
        assert!(self.failures.is_empty(), "{:#?}", self.failures);
        assert!(self.count < 100 || self.played > 0, "none got past loading");
    }
}
