//! What the editor's commands and the keyboard do in the timeline.

use super::clip::span_of;
use super::{Timeline, ruler};
use crate::app::commands::Command;
use crate::app::session::Session;
use egui::{Key, Modifiers, Ui};
use myrio_project::ops::KeyEdits;
use myrio_runtime::Flicks;

impl Session {
    /// Whether a command means the timeline's keys: some are selected, or the pointer is over the panel.
    pub fn timeline_takes(&self, command: Command) -> bool {
        let timeline = &self.timeline;
        let (is_hovered, has_keys) = (timeline.is_hovered, !timeline.selection.is_empty());
        let is_taken = match command {
            Command::Cut | Command::Copy | Command::Duplicate | Command::Delete => {
                has_keys || (is_hovered && !self.graph.has_focus())
            }
            Command::Paste | Command::SelectAll => is_hovered || (has_keys && self.canvas.pointer.is_none()),
            Command::Frame => is_hovered,
            _ => false,
        };
        is_taken && timeline.is_visible && timeline.open.is_some()
    }

    pub fn run_in_timeline(&mut self, command: Command) {
        let (Some(open), keys) = (self.timeline.open.clone(), self.timeline.selection.clone()) else { return };
        let mut copy = || {
            KeyEdits { project: &mut self.project, registry: self.live.world().registry(), file: &open.file }
                .copy(&keys)
        };
        match command {
            Command::Cut | Command::Copy if let Some(text) = copy() => {
                (self.timeline.copied, self.wants_copied) = (Some(text.clone()), Some(text));
                (command == Command::Cut).then(|| self.delete_keys(&keys));
            }
            Command::Duplicate if let Some((text, (_, last))) = copy().zip(span_of(&keys)) => {
                self.paste_keys_at(&text, self.timeline.grid.frames_from(last, 1.0).max(self.timeline.time()));
            }
            Command::Paste if let Some(text) = self.timeline.copied.clone() => self.paste_keys(&text),
            Command::Delete => self.delete_keys(&keys),
            Command::SelectAll => {
                self.graph.select([]);
                self.timeline.selection = open.keys_in(0..open.tracks.len(), Flicks::ZERO, Flicks::NEVER);
            }
            Command::Frame => self.timeline.view = Some(ruler::view_of(&open, &keys)),
            _ => {}
        }
    }

    /// At the playhead.
    pub fn paste_keys(&mut self, text: &str) {
        self.timeline.pause();
        self.paste_keys_at(text, self.timeline.time());
    }

    fn paste_keys_at(&mut self, text: &str, time: Flicks) {
        if let Some(pasted) = self.edit_keys(|edits| edits.paste(text, time)) {
            self.graph.select([]);
            self.timeline.selection = pasted;
        }
    }
}

impl Timeline {
    /// To the nearest key after the playhead or before it, or else to that end of the clip.
    pub(super) fn go_to_key(&mut self, is_later: bool) {
        let (Some(open), now) = (self.open.clone(), self.time()) else { return };
        let (begin, end) = open.cues.played();
        let times = (0..open.groups.len()).flat_map(|group| open.times_of(group)).copied().chain([begin, end]);
        let nearest =
            if is_later { times.filter(|time| *time > now).min() } else { times.filter(|time| *time < now).max() };
        self.go_to(nearest.unwrap_or(now));
    }

    pub(super) fn use_keyboard(&mut self, ui: &Ui) {
        let is_pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        for (key, frames) in [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)] {
            if is_pressed(Modifiers::SHIFT, key) {
                self.go_to_key(frames > 0.0);
            } else if is_pressed(Modifiers::NONE, key) {
                self.go_to(self.grid.frames_from(self.time(), frames));
            }
        }
        let (begin, end) = self.open.as_ref().map(|open| open.cues.played()).unwrap_or_default();
        is_pressed(Modifiers::NONE, Key::Home).then(|| self.go_to(begin));
        is_pressed(Modifiers::NONE, Key::End).then(|| self.go_to(end));
        is_pressed(Modifiers::NONE, Key::Space).then(|| self.toggle_play());
    }
}
