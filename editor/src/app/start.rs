//! The start screen: recent projects, and the samples.

use super::App;
use super::commands::Command;
use super::dialogs::Dialog;
use super::theme::{CORNER, GAP, tokens};
use super::widgets;
use super::words::tr;
use crate::installation::{Installation, Sample};
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use std::path::{Path, PathBuf};

const COLUMN: f32 = 340.0;
const SHOWCASE: &str = "fortune";

pub fn samples() -> Vec<Sample> {
    Installation::find().map(|installation| installation.samples()).unwrap_or_default()
}

/// Returns the folder that was clicked.
fn list<'a>(
    ui: &mut Ui,
    title: &'static str,
    advice: &'static str,
    projects: impl Iterator<Item = (&'a str, &'a Path)>,
) -> Option<PathBuf> {
    ui.weak(tr(title));
    let (mut chosen, mut is_empty) = (None, true);
    for (name, folder) in projects {
        let name = if name.is_empty() { folder.file_name().unwrap_or_default().to_string_lossy() } else { name.into() };
        let card = ui.scope_builder(egui::UiBuilder::new().id_salt((title, folder)).sense(egui::Sense::CLICK), |ui| {
            let fill = if ui.response().hovered() { tokens(ui).hover } else { tokens(ui).control };
            egui::Frame::new().fill(fill).corner_radius(CORNER).inner_margin(GAP).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.label(format!("{}  {name}", icon::FOLDER_OPEN));
                ui.add(egui::Label::new(RichText::new(folder.display().to_string()).small().weak()).truncate());
            });
        });
        widgets::name_widget(&card.response, &tr!("Open {name}", name));
        (chosen, is_empty) = (chosen.or(card.response.clicked().then(|| folder.to_owned())), false);
    }
    is_empty.then(|| ui.label(tr(advice)));
    chosen
}

impl App {
    /// At the very first start, with no project, it opens the showcase.
    pub(super) fn welcome(&mut self, context: &egui::Context) {
        let is_first = self.open.is_none() && self.preferences.recent.is_empty();
        let showcase = self.samples.iter().find(|sample| is_first && sample.name == SHOWCASE).cloned();
        showcase.into_iter().for_each(|sample| self.open_listed(&sample.folder, context));
    }

    fn open_listed(&mut self, folder: &Path, context: &egui::Context) {
        match self.samples.iter().filter(|sample| sample.folder == folder).try_for_each(Sample::make_editable) {
            Ok(()) => self.open_folder(folder, context),
            Err(error) => self.dialog = Some(Dialog::Failure(format!("{error:#}"))),
        }
    }

    pub(super) fn start_screen(&mut self, ui: &mut Ui) {
        egui::CentralPanel::default_margins().show(ui, |ui| {
            let room = ui.max_rect();
            let page = room
                .shrink2(egui::vec2((room.width() / 2.0 - COLUMN).max(0.0), 0.0))
                .with_min_y(room.top() + room.height() * 0.12);
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(page));
            ui.horizontal(|ui| {
                ui.label(RichText::new(icon::MOUNTAINS).size(52.0).color(tokens(ui).accent));
                ui.vertical(|ui| {
                    ui.label(RichText::new("Myriorama").size(28.0));
                    ui.weak(tr("Lay out scenes, wire animation graphs and build endless terrain."));
                });
            });
            ui.add_space(GAP * 2.0);
            ui.horizontal(|ui| {
                for command in [Command::NewProject, Command::OpenProject] {
                    ui.add_sized([150.0, 32.0], egui::Button::new(tr(command.describe().0)))
                        .clicked()
                        .then(|| self.run(command, ui.ctx()));
                }
            });
            ui.add_space(GAP * 3.0);
            ui.spacing_mut().item_spacing.x = GAP * 3.0;
            let chosen = egui::ScrollArea::vertical().show(ui, |ui| {
                ui.columns_const(|[left, right]| {
                    let recent = self.preferences.recent.iter().map(|recent| (&*recent.name, &*recent.folder));
                    let samples = self.samples.iter().map(|sample| ("", &*sample.folder));
                    let recent = list(left, "Recent projects", "Those that you open are listed here.", recent);
                    list(right, "Samples", "None were found beside the program.", samples).or(recent)
                })
            });
            chosen.inner.into_iter().for_each(|folder| self.open_listed(&folder, ui.ctx()));
        });
    }
}
