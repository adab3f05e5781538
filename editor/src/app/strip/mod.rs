//! The Clips panel: the selected state's clip with its events, or the selected link's two clips.

mod clip;
mod link;

use super::running::{Solo, frame_time};
use super::session::Session;
use super::time_bar::TimeBar;
use super::widgets::{self, icon_button};
use egui::{Response, Ui};
use egui_phosphor::regular as icon;
use myrio_project::ops::Part;
use myrio_runtime::Flicks;

/// The playhead of a preview.
#[derive(Default)]
struct Transport {
    seconds: f64,
    is_playing: bool,
}

impl Transport {
    /// Returns whether it was used.
    fn button(&mut self, ui: &mut Ui) -> bool {
        let (symbol, name) =
            if self.is_playing { (icon::PAUSE, "Pause the preview") } else { (icon::PLAY, "Play the preview") };
        let is_clicked = icon_button(ui, symbol, name, false).clicked();
        self.is_playing ^= is_clicked;
        is_clicked
    }

    fn follow(&mut self, ui: &Ui, bar: &TimeBar, scrubbed: &Response, length: f64, solo: Option<&mut Solo>) {
        if let Some(pointer) = scrubbed.interact_pointer_pos() {
            (self.seconds, self.is_playing) = (bar.seconds(pointer.x), false);
        } else if self.is_playing {
            self.seconds = (self.seconds + frame_time(ui.ctx()).seconds()) % length.max(0.001);
            ui.ctx().request_repaint();
        }
        self.seconds = self.seconds.clamp(0.0, length);
        bar.paint_playhead(ui, self.seconds);
        let time = Flicks::from_seconds(self.seconds);
        if let Some(solo) = solo {
            // The viewport may have been drawn already.
            (solo.world.time() != time).then(|| ui.ctx().request_repaint());
            solo.go_to(time);
        }
    }
}

#[derive(Default)]
pub struct Strips {
    clip: clip::ClipStrip,
    link: link::LinkStrip,
}

impl Strips {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let shown = match session.graph.only() {
            Some(Part::State(index)) => self.clip.show(ui, session, index),
            Some(Part::Link(index)) => self.link.show(ui, session, index),
            _ => None,
        };
        if shown.is_none() {
            widgets::empty(
                ui,
                "Select a state to edit its clip's events, ranges and markers, or a link to preview its fade.",
            );
        }
    }
}
