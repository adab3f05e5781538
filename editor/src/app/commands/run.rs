//! What each command does.

use super::{Command, Command::*, holds_entities};
use crate::app::dialogs::{Dialog, Next};
use crate::app::dock::{Tab, Workspace};
use crate::app::{App, palette, running::Running, session::Session, words::tr};
use egui::Ui;
use myrio_project::ops::Part;

impl App {
    pub(in crate::app) fn run(&mut self, command: Command, context: &egui::Context) {
        if !command.is_possible(self.session()) {
            return;
        }
        if matches!(command, NewProject | OpenProject | Import) {
            // No frame runs while the system's dialog is up.
            self.session_mut().into_iter().for_each(Session::keep_edits_now);
        }
        match (command, &mut self.open) {
            (NewProject | OpenProject, _) => self.choose_project(command == NewProject, context),
            (CloseProject, _) => self.leave_project(Next::StartScreen, context),
            (Palette, _) => self.palette = Some(palette::Palette::opening(context)),
            (ResetLayout, _) => self.preferences.docks = Default::default(),
            (Speak(language), _) => {
                self.preferences.language = Some(language);
                self.open.iter_mut().for_each(|(session, _)| session.notice = None);
                context.request_repaint();
            }
            (ZoomIn, _) => egui::gui_zoom::zoom_in(context),
            (ZoomOut, _) => egui::gui_zoom::zoom_out(context),
            (Quit, _) => context.send_viewport_cmd(egui::ViewportCommand::Close),
            (Theme, _) => context.set_theme(if context.theme() == egui::Theme::Dark {
                egui::Theme::Light
            } else {
                egui::Theme::Dark
            }),
            (Export, Some((session, _))) => self.dialog = Some(Dialog::export(&session.project)),
            (_, Some((session, _))) => session.run(command),
            (_, None) => {}
        }
    }
}

impl Session {
    pub fn command_items(&mut self, ui: &mut Ui, commands: &[Command]) {
        commands.iter().for_each(|command| _ = command.menu_item(ui, Some(self)).then(|| self.run(*command)));
    }

    /// Whether a command that suits both is meant for the graph, and not the scene.
    pub(super) fn graph_has_keys(&self) -> bool {
        self.graph.file.is_some()
            && (self.graph.has_focus() || self.canvas.pointer.is_some() || self.workspace == Workspace::Animate)
    }

    pub fn run(&mut self, command: Command) {
        match (command, self.selected_ids(), self.graph.has_focus()) {
            _ if self.timeline_takes(command) => self.run_in_timeline(command),
            (Import, ..) => rfd::FileDialog::new()
                .set_title(tr("Import files"))
                .pick_files()
                .into_iter()
                .flatten()
                .for_each(|file| self.import(&file)),
            (Save, ..) => _ = self.save(),
            (Undo | Redo, ..) if self.running.is_game() && !self.tuned.is_empty() => {
                self.warn(tr("Keep or discard the tuned values first"))
            }
            (Undo | Redo, ..) => self.travel(if command == Redo { 1 } else { -1 }),
            (Cut | Copy, ids, false) => {
                self.wants_copied = self.attempt(|session| session.edits().copy(&ids));
                self.canvas.copied.clone_from(&self.wants_copied);
                (command == Cut && self.wants_copied.is_some()).then(|| self.run(Delete));
            }
            (Paste, ..) if let Some(text) = self.canvas.copied.clone().filter(|text| holds_entities(text)) => {
                self.paste_entities(&text)
            }
            (SelectAll, ..) if !self.graph_has_keys() => {
                let ids: Vec<_> = self
                    .document()
                    .into_iter()
                    .flat_map(|document| document.entities())
                    .map(|(id, _)| id.clone())
                    .collect();
                self.select_all(ids);
            }
            (Find, ..) if !self.graph_has_keys() => (self.wants_search, self.wants_tabs) = (true, vec![Tab::Hierarchy]),
            (Cut | Copy, ..) => {
                self.canvas.copied = self.copy_parts();
                self.wants_copied.clone_from(&self.canvas.copied);
                (command == Cut && self.graph.detail.is_none()).then(|| self.delete_parts());
            }
            (Paste, ..) => {
                self.canvas.copied.clone().into_iter().for_each(|text| self.paste_parts(&text, self.canvas.pointer))
            }
            (SelectAll, ..) => {
                let (states, comments) = (0..self.graph.machine.states.len(), 0..self.graph.layout.comments.len());
                self.graph.select(states.map(Part::State).chain(comments.map(Part::Comment)).chain([Part::AnyState]));
            }
            (Find, ..) => {
                self.canvas.wants_search = true;
                self.wants_tabs.push(Tab::Graph);
            }
            (Arrange, ..) => {
                self.graph_edits().arrange();
                self.sync();
                self.canvas.view = None;
            }
            (Rename, ..) => self.wants_rename = true,
            (Duplicate, _, true) => self.duplicate_parts(),
            (Duplicate, ids, _) => self
                .attempt(|session| session.edits().duplicate(&ids))
                .into_iter()
                .for_each(|copies| self.select_all(copies)),
            (Delete, _, true) => self.delete_parts(),
            (Delete, ..) if self.file_to_trash().is_some() => self.ask_to_trash(),
            (Delete, ids, false) => _ = self.attempt(|session| session.edits().delete(&ids)),
            (Group, ..) => _ = self.group_selection("Group"),
            (MakePrefab, ..) => self.make_prefab(),
            (EditInPlace, ..) => self.edit_in_place(),
            (NewVariant, ..) => self
                .selected_prefab()
                .map(|base| self.project.new_variant(&base))
                .iter()
                .for_each(|variant| self.open(variant)),
            (DetectorsFromNames, ..) => self.detectors_from_names(),
            (TakeView, ..) => self.take_view(),
            (Hide, ids, _) => self.toggle_hidden(&ids),
            (Lock, ids, _) => self.toggle_locked(&ids),
            (Align(axis, edge), ..) => self.align(axis, edge),
            (Distribute(axis), ..) => self.distribute(axis),
            (SwitchAxes, ..) => self.uses_local_axes ^= true,
            (CloseTab, ..) => self.close(&self.tabs.front.clone()),
            (Use(tool), ..) => self.tool = tool,
            (Frame, ..) => self.camera.wants_frame = true,
            (Flat, ..) => self.camera.is_flat = !self.camera.is_flat,
            (Show(workspace), ..) => self.workspace = workspace,
            (Play, ..) if self.running.is_game() => self.stop(),
            (Play, ..) => self.start_play(false),
            (Preview, ..) if self.running.is_preview() => self.running = Running::Nothing,
            (Preview, ..) => self.start_preview(),
            (Pause, ..) => self.running.play_mut().into_iter().for_each(|play| play.is_paused = !play.is_paused),
            (Attach, ..) => {
                (self.wants_attach, self.workspace, self.wants_tabs) = (true, Workspace::Animate, vec![Tab::Debugger])
            }
            (Step, ..) => self.step_once(),
            (StepBack, ..) => {
                let world = self.running.play().map(|play| play.recording.world());
                world.map(|world| world.time() - world.tick_length()).into_iter().for_each(|time| self.seek(time));
            }
            _ => {}
        }
    }
}
