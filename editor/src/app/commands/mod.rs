//! The one table of commands, behind menus, buttons and shortcuts.

mod keys;
mod run;

use super::align::Edge;
use super::dock::Workspace;
use super::running::Running;
use super::session::Session;
use super::viewport::Tool;
use super::words::tr;
use super::{Language, widgets};
use egui::{Key, KeyboardShortcut, Modifiers, Ui};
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
    DetectorsFromNames,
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
    ("Entity", &[&[Group, MakePrefab, EditInPlace, NewVariant], &[TakeView, Hide, Lock], &[DetectorsFromNames]]),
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
            DetectorsFromNames => ("Make detectors from names", keys![]),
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
            Delete => session.selected.is_some() || graph.has_focus() || session.file_to_trash().is_some(),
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
