//! The one table of commands, behind menus, buttons and shortcuts.

use super::dialogs::Dialog;
use super::dock::{Tab, Workspace};
use super::running::Running;
use super::session::Session;
use super::viewport::Tool;
use super::{App, widgets};
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};
use myrio_project::ops::Part;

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
    Cut,
    Copy,
    Paste,
    SelectAll,
    Find,
    Arrange,
    Rename,
    Duplicate,
    Delete,
    MakePrefab,
    Use(Tool),
    Frame,
    Flat,
    Theme,
    Show(Workspace),
    Play,
    Preview,
    Pause,
    Step,
    StepBack,
    Attach,
}

use Command::*;

pub const MENUS: [(&str, &[&[Command]]); 4] = [
    ("File", &[&[NewProject, OpenProject], &[Import, Save, Export], &[Quit]]),
    (
        "Edit",
        &[&[Undo, Redo], &[Cut, Copy, Paste], &[Rename, Duplicate, Delete], &[MakePrefab], &[SelectAll, Find, Arrange]],
    ),
    (
        "View",
        &[
            &[Use(Tool::Move), Use(Tool::Rotate), Use(Tool::Scale)],
            &[Frame, Flat],
            &[Show(Workspace::Scene), Show(Workspace::Animate)],
            &[Theme],
        ],
    ),
    ("Run", &[&[Play, Preview], &[Pause, Step, StepBack], &[Attach]]),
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
            Cut => ("Cut states", keys![CTRL X]),
            Copy => ("Copy states", keys![CTRL C]),
            Paste => ("Paste states", keys![CTRL V]),
            SelectAll => ("Select all states", keys![CTRL A]),
            Find => ("Find in graph", keys![CTRL F]),
            Arrange => ("Arrange states", &[]),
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
            Preview => ("Start or stop the live preview", keys![BARE F7]),
            Show(Workspace::Scene) => ("Scene layout", keys![CTRL Num1]),
            Show(Workspace::Animate) => ("Animate layout", keys![CTRL Num2]),
            Attach => ("Attach to a game…", &[]),
            StepBack => ("Step back one tick", keys![BARE F9]),
            Pause => ("Pause", keys![SHIFT_CTRL P, BARE F6]),
            Step => ("Step one tick", keys![BARE F10]),
        }
    }

    pub fn is_possible(self, session: Option<&Session>) -> bool {
        let Some(session) = session else { return matches!(self, NewProject | OpenProject | Quit | Theme) };
        let (graph, has_canvas) = (&session.graph, session.graph.file.is_some() && session.graph.tree_of.is_none());
        match self {
            _ if session.timeline_takes(self) => true,
            Undo => session.project.undo_label().is_some(),
            Redo => session.project.redo_label().is_some(),
            Rename if graph.has_focus() => {
                graph.detail.is_some() || matches!(graph.only(), Some(Part::State(_) | Part::Comment(_)))
            }
            Cut | Copy | Duplicate if graph.has_focus() => {
                has_canvas && graph.selection.iter().any(|part| matches!(part, Part::State(_) | Part::Comment(_)))
            }
            Cut | Copy => false,
            Rename | Duplicate | MakePrefab => session.selected.is_some() && !graph.has_focus(),
            Delete => session.selected.is_some() || graph.has_focus(),
            Paste => has_canvas && session.canvas.copied.is_some(),
            SelectAll | Arrange => has_canvas,
            Find => graph.file.is_some(),
            Attach => matches!(session.running, Running::Nothing | Running::Preview(..)),
            Preview => graph.file.is_some() && matches!(session.running, Running::Nothing | Running::Preview(..)),
            Pause | StepBack => session.running.play().is_some(),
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
        let game_has_keys =
            self.session().is_some_and(|session| session.running.is_game() && !session.graph.has_focus());
        if !is_typing {
            self.take_clipboard_events(context);
        }
        for (keys, command) in bound {
            let is_global = matches!(command, Save | Export | Quit | Play | Preview | Pause | Step | StepBack);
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

    /// The window system turns these three shortcuts into events of their own.
    fn take_clipboard_events(&mut self, context: &egui::Context) {
        let Some((session, _)) = &mut self.open else { return };
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Cut => self.queued.push((Cut, false)),
                Event::Copy => self.queued.push((Copy, false)),
                Event::Paste(text) if session.timeline_takes(Paste) => session.paste_keys(&text),
                Event::Paste(text) if session.canvas.pointer.is_some() || session.graph.has_focus() => {
                    session.canvas.copied = Some(text);
                    self.queued.push((Paste, false));
                }
                _ => {}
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
    pub fn command_items(&mut self, ui: &mut Ui, commands: &[Command]) {
        commands.iter().for_each(|command| _ = command.menu_item(ui, Some(self)).then(|| self.run(*command)));
    }

    /// Shows the file that was changed, unless that is a sub-graph's which is open already.
    fn undo(&mut self, redoes: bool) {
        let file = if redoes { self.project.redo() } else { self.project.undo() };
        self.sync();
        let is_unseen =
            |file: &myrio_runtime::Name| self.project.document(file).is_some() && *file != self.graph.location.file;
        match file {
            Some(file) if is_unseen(&file) => self.open(&file),
            Some(file) if file == self.graph.location.file => self.wants_tabs.push(Tab::Graph),
            _ => {}
        }
    }

    pub fn run(&mut self, command: Command) {
        match (command, self.selected.clone(), self.graph.has_focus()) {
            _ if self.timeline_takes(command) => self.run_in_timeline(command),
            (Import, ..) => rfd::FileDialog::new()
                .set_title("Import files")
                .pick_files()
                .into_iter()
                .flatten()
                .for_each(|file| self.import(&file)),
            (Save, ..) => _ = self.save(),
            (Undo | Redo, ..) => self.undo(command == Redo),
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
            (Duplicate, Some(id), _) => self
                .attempt(|session| session.edits().duplicate(&id))
                .into_iter()
                .for_each(|copy| self.select(Some(copy))),
            (Delete, _, true) => self.delete_parts(),
            (Delete, Some(id), false) => _ = self.attempt(|session| session.edits().delete(&[id])),
            (MakePrefab, Some(id), _) => self
                .attempt(|session| session.edits().make_prefab(&id))
                .into_iter()
                .for_each(|path| self.say(format!("Made {path}"))),
            (Use(tool), ..) => self.tool = tool,
            (Frame, ..) => self.camera.wants_frame = Some(self.selected_entity()),
            (Flat, ..) => self.camera.is_flat = !self.camera.is_flat,
            (Show(workspace), ..) => self.workspace = workspace,
            (Play, ..) if self.running.is_game() => self.running = Running::Nothing,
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
