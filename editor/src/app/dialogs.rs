use super::theme::{GAP, tokens};
use super::words::tr;
use super::{App, dock::Tab, session::Session, widgets, work::Work};
use crate::web::{self, Server, has_players};
use anyhow::Context;
use egui::{RichText, Ui};
use myrio_project::export::{Checked, Exported};
use myrio_project::{Error, Project, Side, merge::set_up_git, ops::unused_name, recovery::Leftover};
use myrio_runtime::Name;
use std::collections::hash_map::Entry;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

pub enum Dialog {
    /// Before the open project gives way.
    Unsaved(Next),
    /// The file was changed both here and on disk.
    Conflict(Name),
    /// With the folder, and whether it is for the web.
    Export(String, bool),
    Exporting(Work<(Exported, PathBuf)>),
    /// With a folder that has a page, and a remark on its players.
    Exported(PathBuf, Option<String>),
    Failure(String),
    Alert {
        heading: &'static str,
        text: String,
        advice: &'static str,
    },
    Restore(Leftover),
    /// With how many places name what is there.
    Trash(Name, usize),
}

pub enum Next {
    Quit,
    StartScreen,
    Project(Box<Project>),
}

impl Dialog {
    pub fn export(project: &Project) -> Self {
        let folder = project.root().join("export");
        Self::Export(
            std::path::absolute(&folder).as_ref().unwrap_or(&folder).display().to_string(),
            has_players(&folder),
        )
    }
}

/// The first is the main one, at the right. Returns the one that was clicked.
fn buttons(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    ui.add_space(GAP * 1.5);
    let row = |ui: &mut Ui| {
        let button = |(index, label): &(usize, &&'static str)| {
            let main = egui::Button::new(RichText::new(tr(label)).color(tokens(ui).on_accent)).fill(tokens(ui).accent);
            ui.add(if *index == 0 { main } else { egui::Button::new(tr(label)) }.min_size([88.0, 26.0].into()))
                .clicked()
        };
        labels.iter().enumerate().filter(button).fold(None, |_, (_, label)| Some(*label))
    };
    ui.horizontal(|ui| widgets::right_side(ui, row)).inner
}

/// Enter takes the main one, unless another has the focus.
fn buttons_or_enter(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    buttons(ui, labels).or(ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some(labels[0]))
}

fn heading(ui: &mut Ui, words: &'static str) {
    ui.heading(tr(words));
    ui.add_space(GAP);
}

fn list(ui: &mut Ui, files: &[Name]) {
    const MOST: usize = 12;
    files.iter().take(MOST).for_each(|file| _ = ui.weak(&**file));
    (files.len() > MOST).then(|| ui.weak(tr!("and {count} more", count = files.len() - MOST)));
}

/// A folder that holds other things, such as the home folder, gets a new one inside it.
fn folder_of_its_own(chosen: PathBuf) -> PathBuf {
    let is_shared = chosen
        .read_dir()
        .is_ok_and(|mut entries| entries.any(|entry| entry.is_ok_and(|entry| entry.file_name() != ".git")));
    if is_shared { chosen.join(&*unused_name("New project", " ", |name| chosen.join(name).exists())) } else { chosen }
}

impl App {
    pub(super) fn choose_project(&mut self, is_new: bool, context: &egui::Context) {
        let title = if is_new { "Choose a folder for the new project" } else { "Choose a project's folder" };
        match rfd::FileDialog::new().set_title(tr(title)).pick_folder() {
            Some(folder) if is_new => {
                {
                    let project = Project::create(&folder_of_its_own(folder), &self.registry);
                    // A designer without git loses nothing, and `myrio merge --install` can be run later.
                    project.iter().for_each(|project| _ = set_up_git(project.root()));
                    self.take_project(project, context)
                }
            }
            Some(folder) => self.open_folder(&folder, context),
            None => {}
        }
    }

    pub(super) fn open_folder(&mut self, folder: &Path, context: &egui::Context) {
        self.take_project(Project::open(folder, &self.registry), context);
    }

    fn take_project(&mut self, project: Result<Project, Error>, context: &egui::Context) {
        match project {
            Ok(project) => self.leave_project(Next::Project(project.into()), context),
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
    }

    /// Asks first, if work would be lost.
    pub(super) fn leave_project(&mut self, next: Next, context: &egui::Context) {
        if self.has_unsaved_work() { self.dialog = Some(Dialog::Unsaved(next)) } else { self.go_on_to(next, context) }
    }

    fn go_on_to(&mut self, next: Next, context: &egui::Context) {
        self.session_mut().into_iter().for_each(Session::stop_keeping);
        match next {
            Next::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Next::StartScreen => {
                self.remember_project();
                self.open = None;
            }
            Next::Project(mut project) => {
                project.refresh();
                self.show_project(*project, context);
            }
        }
    }

    fn resolve(&mut self, file: &Name, side: Side) {
        let Some((session, _)) = &mut self.open else { return };
        match session.project.resolve(file, side) {
            Ok(aside) => session.say(tr!("The other version is kept as {aside}", aside)),
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
    }

    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let conflict = self.project().and_then(|project| project.conflicts().first()).cloned().map(Dialog::Conflict);
        let waiting = || self.open.as_mut()?.0.dialogs.pop_front();
        let Some(mut dialog) = self.dialog.take().or_else(waiting).or(conflict) else { return };
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(GAP * 2.5);
        let modal = egui::Modal::new("dialog".into()).frame(frame).show(context, |ui| {
            ui.set_width(440.0);
            self.dialog_contents(ui, &mut dialog)
        });
        match (modal.inner, dialog) {
            (Some("Keep mine"), Dialog::Conflict(file)) => self.resolve(&file, Side::Mine),
            (Some(_), Dialog::Conflict(file)) => self.resolve(&file, Side::Theirs),
            // It comes again for as long as there is a conflict.
            (None, Dialog::Conflict(_)) => {}
            (_, Dialog::Exporting(work)) if work.is_done() => self.finish_export(work),
            (_, dialog @ Dialog::Exporting(_)) | (None, dialog @ Dialog::Restore(_)) => self.dialog = Some(dialog),
            (None, dialog) if !modal.should_close() => self.dialog = Some(dialog),
            (Some("Export bundle"), Dialog::Export(folder, is_for_web)) => {
                self.export(Path::new(folder.trim()), is_for_web, context)
            }
            (Some("Open in a browser"), Dialog::Exported(folder, _)) => {
                self.dialog = self.open_page(folder).err().map(|error| Dialog::Failure(format!("{error:#}")));
            }
            (Some("Restore"), Dialog::Restore(leftover)) => {
                _ = self.session_mut().map(|session| session.restore(leftover))
            }
            (Some("Discard"), Dialog::Restore(leftover)) => {
                self.dialog = leftover.discard().err().map(|error| Dialog::Failure(error.to_string()));
            }
            (Some("Move to the trash"), Dialog::Trash(path, _)) => {
                self.session_mut().into_iter().for_each(|session| session.move_to_trash(&path));
            }
            (Some(answer @ ("Save" | "Don't save")), Dialog::Unsaved(next)) => {
                let save = |(session, _): &mut (Session, _)| {
                    session.keep_tuned();
                    session.save()
                };
                (answer != "Save" || self.open.as_mut().is_some_and(save)).then(|| self.go_on_to(next, context));
            }
            _ => {}
        }
    }

    fn dialog_contents(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<&'static str> {
        match dialog {
            Dialog::Unsaved(_) => {
                heading(ui, "Save your changes?");
                list(ui, &Vec::from_iter(self.project().into_iter().flat_map(Project::unsaved)));
                self.session()
                    .filter(|session| !session.tuned.is_empty())
                    .map(|_| ui.weak(tr("The values that you tuned while playing")));
                buttons(ui, &["Save", "Cancel", "Don't save"])
            }
            Dialog::Conflict(file) => {
                heading(ui, "This file has changed on disk");
                ui.label(tr!("Another program has changed {file}, and you have unsaved edits to it too.", file));
                ui.weak(tr("Whichever you go on with, the other is kept in a file beside it."));
                buttons(ui, &["Keep mine", "Load theirs"])
            }
            Dialog::Exporting(work) => {
                heading(ui, "Export");
                work.show(ui);
                None
            }
            Dialog::Export(folder, is_for_web) => {
                ui.heading(tr("Export"));
                ui.weak(tr("Writes the bundle that a game loads. Other files in the folder are left alone."));
                ui.add_space(GAP);
                ui.horizontal(|ui| {
                    widgets::text_field(ui, folder, "Folder", 350.0);
                    let chosen = ui
                        .button(tr("Browse…"))
                        .clicked()
                        .then(|| rfd::FileDialog::new().set_title(tr("Export")).pick_folder())
                        .flatten();
                    chosen.into_iter().for_each(|chosen| *folder = chosen.display().to_string());
                });
                let is_a_page = self.project().is_some_and(|project| has_players(&project.root().join(folder.trim())));
                let ticked = if is_a_page { &mut true } else { is_for_web };
                ui.add_enabled(!is_a_page, egui::Checkbox::new(ticked, tr("Add a web page and its players")));
                is_a_page.then(|| ui.weak(tr("This folder has a page already, so its players are kept up to date.")));
                buttons_or_enter(ui, &["Export bundle", "Cancel"])
            }
            Dialog::Exported(_, remark) => {
                heading(ui, "The page is ready");
                ui.label(tr("Upload the whole folder to any web host. To try it here, the editor can serve it to this machine alone."));
                remark.iter().for_each(|remark| _ = ui.colored_label(tokens(ui).warning, remark));
                buttons(ui, &["Open in a browser", "Close"])
            }
            Dialog::Failure(cause) => {
                ui.label(cause.as_str());
                buttons(ui, &["OK"])
            }
            Dialog::Alert { heading: title, text, advice } => {
                heading(ui, title);
                ui.label(text.as_str());
                ui.weak(tr(advice));
                buttons(ui, &["OK"])
            }
            Dialog::Restore(leftover) => {
                heading(ui, "Restore your unsaved edits?");
                ui.label(tr("The editor ended before these were saved:"));
                list(ui, &leftover.files);
                buttons_or_enter(ui, &["Restore", "Later", "Discard"])
            }
            Dialog::Trash(path, usages) => {
                heading(ui, "Move this to the trash?");
                ui.label(&**path);
                (*usages > 0).then(|| ui.colored_label(tokens(ui).error, tr!("Places that use it: {usages}", usages)));
                ui.weak(tr("Undo does not bring it back, but your system's trash can."));
                let is_unsaved = self.project().is_some_and(|project| project.has_unsaved_in(path));
                is_unsaved.then(|| ui.weak(tr("It has unsaved changes, so the project is saved first.")));
                buttons_or_enter(ui, &["Move to the trash", "Cancel"])
            }
        }
    }

    /// A browser does not play a page straight from the disk.
    fn open_page(&mut self, folder: PathBuf) -> anyhow::Result<()> {
        let address = match self.served.entry(folder) {
            Entry::Occupied(served) => served.into_mut(),
            Entry::Vacant(new) => {
                let address = Server::new(new.key(), None).listen((Ipv4Addr::LOCALHOST, 0).into(), true)?;
                new.insert(address)
            }
        };
        open::that_detached(&address).with_context(|| tr!("No browser could be started for {address}", address))
    }

    fn finish_export(&mut self, work: Work<(Exported, PathBuf)>) {
        let remark = work.remark();
        match (work.finish(), &mut self.open) {
            (Ok((exported, folder)), Some((session, _))) => {
                let size = exported.bytes.div_ceil(1000);
                session.say(tr!("Exported {size} kB to {folder}", size, folder = folder.display()));
                self.dialog = has_players(&folder).then_some(Dialog::Exported(folder, remark));
            }
            (outcome, _) => self.dialog = outcome.err().map(Dialog::Failure),
        }
    }

    fn export(&mut self, folder: &Path, is_for_web: bool, context: &egui::Context) {
        let Some((session, _)) = &mut self.open else { return };
        let (root, folder) = (session.project.root().to_owned(), session.project.root().join(folder));
        match Checked::new(&session.project, &mut session.compiler) {
            Ok(checked) => {
                self.dialog = Some(Dialog::Exporting(Work::start(context, move |reporter| {
                    let extras = web::extras_for(&folder, is_for_web, &checked, &root, &|news| reporter.tell(news))?;
                    Ok((checked.write(&folder, extras, &|done, total| reporter.packing(done, total))?, folder))
                })));
            }
            Err(Error::Faults(_)) => {
                session.wants_tabs.push(Tab::Problems);
                self.dialog = Some(Dialog::Failure(
                    tr("Nothing was exported, because the project has errors. See the Problems panel.").into(),
                ));
            }
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
    }
}
