//! For a game that cannot listen, such as one in a page. Its host carries bytes between its [`Probe`] and a
//! [`Listener`](crate::Listener) elsewhere.

use crate::Watch;
use crate::message::{Report, Request, answer};
use myrio_runtime::World;

/// A page that is slow to be heard is not left to fill its memory.
const MOST_UNSENT: usize = 1024;

/// The game's end of a relay. It does nothing until it hears that an editor is attached.
#[derive(Default)]
pub struct Probe {
    /// `None` without an editor.
    requests: Option<Vec<Request>>,
    watch: Watch,
    reports: Vec<Report>,
}

impl Probe {
    /// Call it once after each step.
    pub fn serve(&mut self, world: &mut World) {
        match self.requests.as_mut().filter(|_| self.reports.len() < MOST_UNSENT) {
            Some(requests) => self.reports.push(answer(requests.drain(..), &mut self.watch, world)),
            None => world.stop_notes(),
        }
    }

    /// For [`Listener::relay`](crate::Listener::relay).
    pub fn take_reports(&mut self) -> Vec<u8> {
        postcard::to_allocvec(&std::mem::take(&mut self.reports)).unwrap_or_default()
    }

    /// What that returned. Anything else counts as the editor having gone.
    pub fn hear(&mut self, reply: &[u8]) {
        let (earlier, new) = (self.requests.take(), postcard::from_bytes::<Option<Vec<Request>>>(reply).ok().flatten());
        self.requests = new.map(|new| earlier.into_iter().flatten().chain(new).collect());
    }
}
