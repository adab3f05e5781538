//! The playhead of a preview.

use crate::app::running::{Solo, frame_time};
use crate::app::time_bar::TimeBar;
use crate::app::widgets::icon_button;
use egui::{Response, Ui};
use egui_phosphor::regular as icon;
use myrio_runtime::Flicks;

#[derive(Default)]
pub struct Transport {
    pub seconds: f64,
    pub is_playing: bool,
}

impl Transport {
    pub fn paused_at(time: Flicks) -> Self {
        Self { seconds: time.seconds(), is_playing: false }
    }

    /// Returns whether it was used.
    pub fn button(&mut self, ui: &mut Ui) -> bool {
        let (symbol, name) =
            if self.is_playing { (icon::PAUSE, "Pause the preview") } else { (icon::PLAY, "Play the preview") };
        let is_clicked = icon_button(ui, symbol, name, false).clicked();
        self.is_playing ^= is_clicked;
        is_clicked
    }

    /// While it plays, it goes round between these seconds.
    pub fn advance(&mut self, ui: &Ui, (begin, end): (f64, f64)) {
        if self.is_playing {
            let since = self.seconds.clamp(begin, end) - begin + frame_time(ui.ctx()).seconds();
            self.seconds = begin + since % (end - begin).max(0.001);
            ui.ctx().request_repaint();
        }
    }

    /// The solo's time 0 is at `begin`.
    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        bar: &TimeBar,
        scrubbed: &Response,
        (begin, end): (f64, f64),
        solo: Option<&mut Solo>,
    ) {
        if let Some(pointer) = scrubbed.interact_pointer_pos() {
            (self.seconds, self.is_playing) = (bar.seconds(pointer.x), false);
        }
        self.advance(ui, (begin, end));
        self.seconds = self.seconds.clamp(begin, end);
        bar.paint_playhead(ui, self.seconds);
        let time = Flicks::from_seconds(self.seconds - begin);
        if let Some(solo) = solo {
            // The viewport may have been drawn already.
            (solo.world.time() != time).then(|| ui.ctx().request_repaint());
            solo.go_to(time);
        }
    }
}
