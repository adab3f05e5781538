//! The Clips panel: the selected state's clip with its events, or the selected link's two clips.

mod clip;
mod cues;
mod link;
mod transport;

pub use cues::{CueLanes, LANES};
pub use transport::Transport;

use super::session::Session;
use super::widgets;
use egui::Ui;
use myrio_project::ops::Part;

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
