//! The Console panel: what scripts print, their errors, and the events of the latest Play.

use super::session::Session;
use super::theme::tokens;
use super::widgets::{self, icon_button};
use super::words::tr;
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use myrio_runtime::{EventKind, Flicks, Name};

pub struct LogLine {
    pub time: Flicks,
    pub kind: EventKind,
    pub text: String,
    /// A script, and a line of it.
    pub origin: Option<(Name, usize)>,
}

#[derive(Default)]
pub struct Console {
    hides_events: bool,
    search: String,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::toolbar(ui, |ui| {
            icon_button(ui, icon::BROOM, "Clear the console", false).clicked().then(|| session.log.clear());
            ui.checkbox(&mut self.hides_events, tr("Only prints and errors"));
            widgets::text_field(ui, &mut self.search, "Filter", ui.available_width().min(220.0));
        });
        if session.log.is_empty() {
            return widgets::empty(ui, "Press Play to see prints, errors, states and clip events as they happen.");
        }
        let (search, mut chosen) = (self.search.trim().to_lowercase(), None);
        let is_shown = |line: &&LogLine| {
            (!self.hides_events || matches!(line.kind, EventKind::Log | EventKind::Error))
                && (search.is_empty() || line.text.to_lowercase().contains(&search))
        };
        let lines: Vec<_> = session.log.iter().filter(is_shown).collect();
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| {
            let (height, area) =
                (ui.text_style_height(&egui::TextStyle::Monospace), egui::ScrollArea::both().auto_shrink(false));
            area.stick_to_bottom(true).show_rows(ui, height, lines.len(), |ui, rows| {
                for line in &lines[rows] {
                    let color = match line.kind {
                        EventKind::Error => tokens(ui).error,
                        EventKind::Log | EventKind::Message => tokens(ui).text,
                        _ => tokens(ui).weak,
                    };
                    let label =
                        egui::Label::new(RichText::new(line.text.replace('\n', " ")).monospace().color(color)).extend();
                    let source = line.origin.clone().filter(|(file, _)| session.project.file_named(file).is_some());
                    let row = ui.add(label.sense(egui::Sense::CLICK));
                    if source.is_some() && row.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        chosen = source;
                    }
                }
            });
        });
        chosen.into_iter().for_each(|(file, line)| session.open_at_line(&file, line));
    }
}
