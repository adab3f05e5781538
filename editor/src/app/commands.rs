//! The one table of commands, behind menus, buttons and shortcuts.

use super::dialogs::Dialog;
use super::session::{GraphPart, Session};
use super::viewport::Tool;
use super::{App, widgets};
use egui::{Key, KeyboardShortcut, Modifiers, Ui};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    NewProject,
    OpenProject,
    Import,
    Save,
    Export,
    Quit,
    Undo,
    Redo,
    Rename,
    Duplicate,
    Delete,
    MakePrefab,
    Use(Tool),
    Frame,
    Flat,
    Theme,
    Play,
    Pause,
    Step,
}

use Command::*;

pub const MENUS: [(&str, &[&[Command]]); 4] = [
    ("File", &[&[NewProject, OpenProject], &[Import, Save, Export], &[Quit]]),
    ("Edit", &[&[Undo, Redo], &[Rename, Duplicate, Delete], &[MakePrefab]]),
    ("View", &[&[Use(Tool::Move), Use(Tool::Rotate), Use(Tool::Scale)], &[Frame, Flat], &[Theme]]),
    ("Run", &[&[Play, Pause, Step]]),
];

impl Command {
    pub fn describe(self) -> (&'static str, &'static [KeyboardShortcut]) {
        const CTRL: Modifiers = Modifiers::COMMAND;
        const SHIFT_CTRL: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
        const BARE: Modifiers = Modifiers::NONE;
        macro_rules! keys {
            ($($modifiers:ident $key:ident),*) => { const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] } };
        }
        match self {
            NewProject => ("New project…", keys![CTRL N]),
            OpenProject => ("Open project…", keys![CTRL O]),
            Import => ("Import files…", keys![CTRL I]),
            Save => ("Save", keys![CTRL S]),
            Export => ("Export…", keys![CTRL E]),
            Quit => ("Quit", keys![CTRL Q]),
            Undo => ("Undo", keys![CTRL Z]),
            Redo => ("Redo", keys![SHIFT_CTRL Z, CTRL Y]),
            Rename => ("Rename", keys![BARE F2]),
            Duplicate => ("Duplicate", keys![CTRL D]),
            Delete => ("Delete", keys![BARE Delete, BARE Backspace]),
            MakePrefab => ("Make prefab", &[]),
            Use(Tool::Move) => ("Move", keys![BARE W]),
            Use(Tool::Rotate) => ("Rotate", keys![BARE E]),
            Use(Tool::Scale) => ("Scale", keys![BARE R]),
            Frame => ("Frame selection", keys![BARE F]),
            Flat => ("Switch 2D and 3D", keys![BARE Num2]),
            Theme => ("Switch light and dark", &[]),
            Play => ("Play or stop", keys![CTRL P, BARE F5]),
            Pause => ("Pause", keys![SHIFT_CTRL P, BARE F6]),
            Step => ("Step one tick", keys![BARE F10]),
        }
    }

    pub fn is_possible(self, session: Option<&Session>) -> bool {
        let Some(session) = session else { return matches!(self, NewProject | OpenProject | Quit | Theme) };
        match self {
            Undo => session.project.undo_label().is_some(),
            Redo => session.project.redo_label().is_some(),
            Rename if matches!(session.graph_part, Some(GraphPart::State(_))) => true,
            Rename | Duplicate | MakePrefab => session.selected.is_some() && session.graph_part.is_none(),
            Delete => session.selected.is_some() || session.graph_part.is_some(),
            Pause => session.play.is_some(),
            _ => true,
        }
    }

    /// Returns whether it was chosen.
    pub fn menu_item(self, ui: &mut Ui, session: Option<&Session>) -> bool {
        let (name, keys) = self.describe();
        let step = session.and_then(|session| match self {
            Undo => session.project.undo_label(),
            Redo => session.project.redo_label(),
            _ => None,
        });
        let label = step.map_or(name.to_owned(), |step| format!("{name}: {step}"));
        let shortcut = keys.first().map(|shortcut| ui.ctx().format_shortcut(shortcut)).unwrap_or_default();
        let response = ui.add_enabled(self.is_possible(session), egui::Button::new(label).shortcut_text(shortcut));
        widgets::name_widget(&response, name);
        response.clicked()
    }
}

impl App {
    pub(super) fn run_shortcuts(&mut self, context: &egui::Context) {
        let all = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten());
        let mut bound: Vec<_> =
            all.flat_map(|command| command.describe().1.iter().map(move |keys| (keys, *command))).collect();
        // egui lets Ctrl+Z match Ctrl+Shift+Z, so the longer goes first.
        bound.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        let is_typing = context.text_edit_focused();
        let game_has_keys = self.session().is_some_and(|session| session.play.is_some());
        for (keys, command) in bound {
            let is_global = matches!(command, Save | Export | Quit | Play | Pause | Step);
            let is_taken = is_typing || context.dragged_id().is_some() || (game_has_keys && keys.modifiers.is_none());
            if (is_global || !is_taken) && context.input_mut(|input| input.consume_shortcut(keys)) {
                // A field being typed in gives up its text in this frame, and the command runs in the next.
                context.memory_mut(|memory| memory.stop_text_input());
                self.queued.push((command, is_typing));
            }
        }
        for (command, waits) in std::mem::take(&mut self.queued) {
            if waits {
                self.queued.push((command, false));
                context.request_repaint();
            } else {
                self.run(command, context);
            }
        }
    }

    pub(super) fn run(&mut self, command: Command, context: &egui::Context) {
        if !command.is_possible(self.session()) {
            return;
        }
        match (command, &mut self.open) {
            (NewProject | OpenProject, _) => self.choose_project(command == NewProject),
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
    pub fn run(&mut self, command: Command) {
        match (command, self.selected.clone(), self.graph_part) {
            (Import, ..) => rfd::FileDialog::new()
                .set_title("Import files")
                .pick_files()
                .into_iter()
                .flatten()
                .for_each(|file| self.import(&file)),
            (Save, ..) => _ = self.save(),
            (Undo | Redo, ..) => {
                let file = if command == Undo { self.project.undo() } else { self.project.redo() };
                self.sync();
                file.filter(|file| self.project.document(file).is_some()).into_iter().for_each(|file| self.open(&file));
            }
            (Rename, ..) => self.wants_rename = true,
            (Duplicate, Some(id), _) => self
                .attempt(|session| session.edits().duplicate(&id))
                .into_iter()
                .for_each(|copy| self.select(Some(copy))),
            (Delete, _, Some(part)) => {
                self.graph_edits().into_iter().for_each(|mut edits| match part {
                    GraphPart::State(index) => edits.remove_state(index),
                    GraphPart::Link(index) => edits.remove_link(index),
                });
                (self.graph_part, self.selected) = (None, None);
            }
            (Delete, Some(id), None) => _ = self.attempt(|session| session.edits().delete(&[id])),
            (MakePrefab, Some(id), _) => self
                .attempt(|session| session.edits().make_prefab(&id))
                .into_iter()
                .for_each(|path| self.say(format!("Made {path}"))),
            (Use(tool), ..) => self.tool = tool,
            (Frame, ..) => self.camera.wants_frame = Some(self.selected_entity()),
            (Flat, ..) => self.camera.is_flat = !self.camera.is_flat,
            (Play, ..) if self.play.take().is_none() => self.start_play(false),
            (Pause, ..) => self.play.iter_mut().for_each(|play| play.is_paused = !play.is_paused),
            (Step, ..) => self.step_once(),
            _ => {}
        }
    }
}
