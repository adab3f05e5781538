//! The one table of commands, behind menus, buttons and shortcuts.

use super::align::Edge;
use super::dialogs::{Dialog, Next};
use super::dock::{Tab, Workspace};
use super::running::Running;
use super::session::Session;
use super::viewport::Tool;
use super::words::tr;
use super::{App, Language, widgets};
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};
use glam::DVec3;
use myrio_project::ops::Part;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    NewProject,
    OpenProject,
    CloseProject,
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
    Group,
    MakePrefab,
    EditInPlace,
    NewVariant,
    TakeView,
    Hide,
    Lock,
    /// Along an axis.
    Align(usize, Edge),
    Distribute(usize),
    SwitchAxes,
    Palette,
    CloseTab,
    ResetLayout,
    ZoomIn,
    ZoomOut,
    Use(Tool),
    Frame,
    Flat,
    Theme,
    Speak(Language),
    Show(Workspace),
    Play,
    Preview,
    Pause,
    Step,
    StepBack,
    Attach,
}

use Command::*;

pub const ALIGNMENTS: &[&[Command]] = &[
    &[Align(0, Edge::Low), Align(0, Edge::Middle), Align(0, Edge::High), Distribute(0)],
    &[Align(1, Edge::High), Align(1, Edge::Middle), Align(1, Edge::Low), Distribute(1)],
    &[Align(2, Edge::High), Align(2, Edge::Middle), Align(2, Edge::Low), Distribute(2)],
];

pub const MENUS: [(&str, &[&[Command]]); 5] = [
    ("File", &[&[NewProject, OpenProject], &[Import, Save, Export], &[CloseTab, CloseProject, Quit]]),
    ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste], &[Rename, Duplicate, Delete], &[SelectAll, Find, Arrange]]),
    ("Entity", &[&[Group, MakePrefab, EditInPlace, NewVariant], &[TakeView, Hide, Lock]]),
    (
        "View",
        &[
            &[Palette],
            &[Use(Tool::Move), Use(Tool::Rotate), Use(Tool::Scale), Use(Tool::Rectangle), SwitchAxes],
            &[Frame, Flat],
            &[Show(Workspace::Scene), Show(Workspace::Animate), ResetLayout],
            &[Theme, ZoomIn, ZoomOut],
            &[Speak(Language::English), Speak(Language::SimplifiedChinese)],
        ],
    ),
    ("Run", &[&[Play, Preview], &[Pause, Step, StepBack], &[Attach]]),
];

pub fn all_commands() -> impl Iterator<Item = Command> {
    MENUS.into_iter().flat_map(|(_, groups)| groups).chain(ALIGNMENTS).copied().flatten().copied()
}

impl Command {
    /// Its name in English, and its keys.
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
            Cut => ("Cut", keys![CTRL X]),
            Copy => ("Copy", keys![CTRL C]),
            Paste => ("Paste", keys![CTRL V]),
            SelectAll => ("Select all", keys![CTRL A]),
            Find => ("Find", keys![CTRL F]),
            Arrange => ("Arrange states", &[]),
            Rename => ("Rename", keys![BARE F2]),
            Duplicate => ("Duplicate", keys![CTRL D]),
            Delete => ("Delete", keys![BARE Delete, BARE Backspace]),
            Group => ("Group", keys![CTRL G]),
            MakePrefab => ("Make prefab", &[]),
            EditInPlace => ("Edit prefab in place", keys![BARE P]),
            NewVariant => ("New variant", &[]),
            TakeView => ("Move to the view", keys![SHIFT_CTRL F]),
            Hide => ("Hide or show", keys![BARE H]),
            Lock => ("Lock or unlock", keys![BARE L]),
            Align(axis, edge) => {
                let sideways = ["Align left edges", "Align centres across", "Align right edges"];
                let upright = ["Align bottom edges", "Align centres vertically", "Align top edges"];
                (
                    [sideways, upright, ["Align backs", "Align centres in depth", "Align fronts"]][axis][edge as usize],
                    &[],
                )
            }
            Distribute(axis) => (["Distribute across", "Distribute vertically", "Distribute in depth"][axis], &[]),
            SwitchAxes => ("Switch local and world axes", keys![BARE X]),
            Palette => ("Command palette…", keys![CTRL K]),
            CloseTab => ("Close tab", keys![CTRL W]),
            CloseProject => ("Close project", &[]),
            ResetLayout => ("Reset the layouts", &[]),
            ZoomIn => ("Larger interface", keys![CTRL Plus]),
            ZoomOut => ("Smaller interface", keys![CTRL Minus]),
            Use(Tool::Rectangle) => ("Size and pivot", keys![BARE T]),
            Use(Tool::Move) => ("Move", keys![BARE W]),
            Use(Tool::Rotate) => ("Rotate", keys![BARE E]),
            Use(Tool::Scale) => ("Scale", keys![BARE R]),
            Frame => ("Frame selection", keys![BARE F]),
            Flat => ("Switch 2D and 3D", keys![BARE Num2]),
            Theme => ("Switch light and dark", &[]),
            Speak(Language::English) => ("Language: English", &[]),
            Speak(Language::SimplifiedChinese) => ("Language: 简体中文", &[]),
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
        let Some(session) = session else {
            return matches!(self, NewProject | OpenProject | Quit | Theme | Speak(_) | Palette | ZoomIn | ZoomOut);
        };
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
            Rename => session.selected.is_some() || session.inspected.is_some(),
            Cut | Copy | Duplicate | Group | MakePrefab | Hide | Lock => {
                session.selected.is_some() && !graph.has_focus()
            }
            EditInPlace => session.selected_instance().is_some(),
            NewVariant => session.selected_prefab().is_some(),
            TakeView => session.selected.is_some() && !session.camera.is_flat,
            Align(..) => !session.also_selected.is_empty(),
            Distribute(_) => session.also_selected.len() > 1,
            Delete => session.selected.is_some() || graph.has_focus(),
            Paste => session.canvas.copied.as_ref().is_some_and(|text| has_canvas || holds_entities(text)),
            SelectAll => has_canvas || !session.graph_has_keys(),
            Arrange => has_canvas,
            Attach => matches!(session.running, Running::Nothing | Running::Preview(..)),
            Preview => graph.file.is_some() && matches!(session.running, Running::Nothing | Running::Preview(..)),
            Pause | StepBack => session.running.play().is_some(),
            _ => true,
        }
    }

    pub fn keys(self, context: &egui::Context) -> String {
        self.describe().1.first().map(|shortcut| context.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Returns whether it was chosen.
    pub fn menu_item(self, ui: &mut Ui, session: Option<&Session>) -> bool {
        let (name, _) = self.describe();
        let step = session.and_then(|session| match self {
            Undo => session.project.undo_label().map(|step| session.step_label(step)),
            Redo => session.project.redo_label().map(|step| session.step_label(step)),
            _ => None,
        });
        let label = step.map_or(tr(name).to_owned(), |step| tr!("{name}: {step}", name = tr(name), step));
        let response =
            ui.add_enabled(self.is_possible(session), egui::Button::new(label).shortcut_text(self.keys(ui.ctx())));
        widgets::name_widget(&response, name);
        response.clicked()
    }
}

fn holds_entities(clipboard: &str) -> bool {
    clipboard.trim_start().starts_with("Prefab(")
}

impl App {
    pub(super) fn run_shortcuts(&mut self, context: &egui::Context) {
        let mut bound: Vec<_> =
            all_commands().flat_map(|command| command.describe().1.iter().map(move |keys| (keys, command))).collect();
        // egui lets Ctrl+Z match Ctrl+Shift+Z, so the longer goes first.
        bound.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        let is_typing = context.text_edit_focused();
        let game_has_keys = self
            .session()
            .is_some_and(|session| session.running.is_game() && session.game_was_shown && !session.graph.has_focus());
        if !is_typing {
            self.take_clipboard_events(context);
            (!game_has_keys).then(|| self.nudge(context));
        }
        // Keys that fall in one frame act in the order that they were pressed.
        let pressed = |key: Key| {
            context.input(|input| {
                input
                    .events
                    .iter()
                    .position(|event| matches!(event, Event::Key { key: known, pressed: true, .. } if *known == key))
            })
        };
        bound.sort_by_key(|(keys, _)| pressed(keys.logical_key));
        for (keys, command) in bound {
            let is_global =
                matches!(command, Save | Export | Quit | Palette | Play | Preview | Pause | Step | StepBack);
            let is_taken = is_typing || context.dragged_id().is_some() || (game_has_keys && keys.modifiers.is_none());
            if (is_global || !is_taken) && context.input_mut(|input| input.consume_shortcut(keys)) {
                // A field being typed in gives up its text in this frame, and the command runs in the next.
                // Code is stored without that, and the next keys must not reach the scene.
                let keeps_typing = command == Save && super::code::has_focus(context);
                (!keeps_typing).then(|| context.memory_mut(|memory| memory.stop_text_input()));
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

    /// The arrow keys move the selection by a tenth of the grid's step, or with Shift by a whole one.
    fn nudge(&mut self, context: &egui::Context) {
        let is_free = context.memory(|memory| memory.focused().is_none());
        let Some((session, _)) = self
            .open
            .as_mut()
            .filter(|(session, _)| is_free && session.selected.is_some() && !session.graph.has_focus())
        else {
            return;
        };
        let (is_flat, is_far) = (session.camera.is_flat, context.input(|input| input.modifiers.shift));
        let (step, up) = (
            session.snapping.steps[usize::from(is_flat)] / if is_far { 1.0 } else { 10.0 },
            if is_flat { DVec3::Y } else { DVec3::NEG_Z },
        );
        for (key, way) in
            [(Key::ArrowLeft, DVec3::NEG_X), (Key::ArrowRight, DVec3::X), (Key::ArrowUp, up), (Key::ArrowDown, -up)]
        {
            if context.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                session.nudge(way * step);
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
                Event::Paste(text) if session.graph_has_keys() || holds_entities(&text) => {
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
            (NewProject | OpenProject, _) => self.choose_project(command == NewProject, context),
            (CloseProject, _) => self.leave_project(Next::StartScreen, context),
            (Palette, _) => self.palette = Some(Default::default()),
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
    fn graph_has_keys(&self) -> bool {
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
            (Delete, ids, false) => _ = self.attempt(|session| session.edits().delete(&ids)),
            (Group, ..) => _ = self.group_selection("Group"),
            (MakePrefab, ..) => self.make_prefab(),
            (EditInPlace, ..) => self.edit_in_place(),
            (NewVariant, ..) => self
                .selected_prefab()
                .map(|base| self.project.new_variant(&base))
                .iter()
                .for_each(|variant| self.open(variant)),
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
