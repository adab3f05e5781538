//! Stands between an attached editor and a page, which cannot listen.

use myrio_attach::Listener;
use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A page that is silent for this long gives way to an older one.
const SILENCE: Duration = Duration::from_secs(2);
const GREET_EVERY: Duration = Duration::from_millis(100);
const LONGEST_REPORTS: u64 = 64 << 20;

struct Line {
    listener: Listener,
    /// The page that the editor sees, and when it last spoke.
    speaker: (u64, Instant),
}

pub struct Relay {
    line: Mutex<Line>,
    pages: AtomicU64,
}

impl Relay {
    /// It lets an editor in even while no page is open, until the process ends.
    pub fn start(listener: Listener) -> Arc<Self> {
        let line = Mutex::new(Line { listener, speaker: (0, Instant::now()) });
        let relay = Arc::new(Self { line, pages: AtomicU64::new(0) });
        let greeter = relay.clone();
        std::thread::spawn(move || {
            loop {
                greeter.line().listener.greet();
                std::thread::sleep(GREET_EVERY);
            }
        });
        relay
    }

    fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn next_page(&self) -> u64 {
        self.pages.fetch_add(1, Ordering::Relaxed)
    }

    /// Passes on a page's reports, and returns the editor's requests. Only the newest page that speaks is heard.
    pub fn exchange(&self, page: u64, body: impl Read) -> Option<Vec<u8>> {
        let mut reports = Vec::new();
        body.take(LONGEST_REPORTS).read_to_end(&mut reports).ok()?;
        let mut line = self.line();
        if page < line.speaker.0 && line.speaker.1.elapsed() < SILENCE {
            return Some(Vec::new());
        }
        line.speaker = (page, Instant::now());
        Some(line.listener.relay(&reports))
    }
}
