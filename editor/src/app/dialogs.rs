use super::theme::{GAP, tokens};
use super::{App, dock::Tab, widgets};
use egui::{RichText, Ui};
use myrio_project::{Error, Project, export, ops::unused_name};
use std::path::{Path, PathBuf};

pub enum Dialog {
    /// Before quitting, or before this other project takes the open one's place.
    Unsaved(Option<Box<Project>>),
    Export(String),
    Failure(String),
}

impl Dialog {
    pub fn export(project: &Project) -> Self {
        let folder = project.root().join("export");
        Self::Export(std::path::absolute(&folder).unwrap_or(folder).display().to_string())
    }
}

/// The first is the main one, at the right. Returns the one that was clicked.
fn buttons<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(GAP * 1.5);
    let row = |ui: &mut Ui| {
        let button = |(index, label): &(usize, &&str)| {
            let main = egui::Button::new(RichText::new(**label).color(tokens(ui).on_accent)).fill(tokens(ui).accent);
            ui.add(if *index == 0 { main } else { egui::Button::new(**label) }.min_size([88.0, 26.0].into())).clicked()
        };
        labels.iter().enumerate().filter(button).fold(None, |_, (_, label)| Some(*label))
    };
    ui.horizontal(|ui| widgets::right_side(ui, row)).inner
}

/// A folder that holds other things, such as the home folder, gets a new one inside it.
fn folder_of_its_own(chosen: PathBuf) -> PathBuf {
    let is_shared = chosen
        .read_dir()
        .is_ok_and(|mut entries| entries.any(|entry| entry.is_ok_and(|entry| entry.file_name() != ".git")));
    if is_shared { chosen.join(&*unused_name("New project", " ", |name| chosen.join(name).exists())) } else { chosen }
}

impl App {
    pub(super) fn choose_project(&mut self, is_new: bool) {
        let title = if is_new { "Choose a folder for the new project" } else { "Choose a project's folder" };
        let Some(folder) = rfd::FileDialog::new().set_title(title).pick_folder() else { return };
        match if is_new {
            Project::create(&folder_of_its_own(folder), &self.registry)
        } else {
            Project::open(&folder, &self.registry)
        } {
            Ok(project) if self.has_unsaved_work() => self.dialog = Some(Dialog::Unsaved(Some(project.into()))),
            Ok(project) => self.show_project(project),
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
    }

    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(GAP * 2.5);
        let modal = egui::Modal::new("dialog".into()).frame(frame).show(context, |ui| {
            ui.set_width(440.0);
            self.dialog_contents(ui, &mut dialog)
        });
        match (modal.inner, dialog) {
            (None, dialog) if !modal.should_close() => self.dialog = Some(dialog),
            (Some("Export bundle"), Dialog::Export(folder)) => self.export(Path::new(folder.trim())),
            (Some(answer @ ("Save" | "Don't save")), Dialog::Unsaved(next)) => {
                if answer == "Save" && !self.open.as_mut().is_some_and(|(session, _)| session.save()) {
                    return;
                }
                self.may_close = next.is_none();
                match next {
                    Some(mut project) => {
                        project.refresh();
                        self.show_project(*project);
                    }
                    None => context.send_viewport_cmd(egui::ViewportCommand::Close),
                }
            }
            _ => {}
        }
    }

    fn dialog_contents(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<&'static str> {
        match dialog {
            Dialog::Unsaved(_) => {
                ui.heading("Save your changes?");
                ui.add_space(GAP);
                self.project().into_iter().flat_map(Project::unsaved).take(12).for_each(|file| _ = ui.weak(&*file));
                buttons(ui, &["Save", "Cancel", "Don't save"])
            }
            Dialog::Export(folder) => {
                ui.heading("Export");
                ui.weak("Writes the bundle that a game loads. Other files in the folder are left alone.");
                ui.add_space(GAP);
                ui.horizontal(|ui| {
                    widgets::text_field(ui, folder, "Folder", 350.0);
                    let chosen = ui.button("Browse…").clicked().then(|| rfd::FileDialog::new().pick_folder()).flatten();
                    chosen.into_iter().for_each(|chosen| *folder = chosen.display().to_string());
                });
                buttons(ui, &["Export bundle", "Cancel"])
                    .or(ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some("Export bundle"))
            }
            Dialog::Failure(cause) => {
                ui.label(cause.as_str());
                buttons(ui, &["OK"])
            }
        }
    }

    fn export(&mut self, folder: &Path) {
        let Some((session, _)) = &mut self.open else { return };
        let folder = session.project.root().join(folder);
        match export(&session.project, &mut session.compiler, &folder) {
            Ok(exported) => {
                session.say(format!("Exported {} KiB to {}", exported.bytes.div_ceil(1024), folder.display()))
            }
            Err(Error::Faults(_)) => {
                session.wants_tabs.push(Tab::Problems);
                self.dialog = Some(Dialog::Failure(
                    "Nothing was exported, because the project has errors. See the Problems panel.".into(),
                ));
            }
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
    }
}
