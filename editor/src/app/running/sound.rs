//! The sounds of the game that the editor plays.

use super::Running;
use myrio_player::{Cue, Soundtrack, Speaker};
use myrio_runtime::Event;

#[derive(Default)]
pub struct Sound {
    speaker: Speaker,
    track: Soundtrack,
    was_paused: bool,
}

impl Sound {
    /// `events` are those of this frame. A preview is silent.
    pub fn follow(&mut self, running: &Running, events: &[Event]) {
        let Running::Game(play) = running else { return self.reset() };
        if std::mem::replace(&mut self.was_paused, play.is_paused) != play.is_paused {
            self.speaker.obey(if play.is_paused { Cue::Pause } else { Cue::Resume });
        }
        self.track.hear(play.recording.world(), events, true).into_iter().for_each(|cue| self.speaker.obey(cue));
    }

    pub fn reset(&mut self) {
        self.track = Soundtrack::default();
        self.speaker.obey(Cue::StopAll);
    }
}
