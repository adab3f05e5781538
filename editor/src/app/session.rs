//! An open project, with what is open and selected in it.

use super::code::Code;
use super::console::LogLine;
use super::dialogs::Dialog;
use super::disk::DiskWatch;
use super::dock::{Tab, Workspace};
use super::graph::{CanvasState, GraphView};
use super::host::Host;
use super::problems::Checker;
use super::running::{Running, Solo, Tuned};
use super::safety::Safety;
use super::tabs::Tabs;
use super::terrain::TerrainState;
use super::thumbnails::Thumbnails;
use super::timeline::Timeline;
use super::viewport::{EditorCamera, Snapping, Tool};
use myrio_attach::{Inspection, Watch};
use myrio_project::ops::{GraphEdits, Location, SceneEdits};
use myrio_project::{Compiler, Document, FileKind, LiveScene, Project};
use myrio_runtime::asset::Asset;
use myrio_runtime::components::Animator;
use myrio_runtime::{Name, Value};
use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// Once it has been seen, the next edit clears it.
    is_new: bool,
}

pub struct Session {
    pub project: Project,
    pub compiler: Compiler,
    /// The open scene or prefab.
    pub live: LiveScene,
    pub tabs: Tabs,
    pub code: Option<Code>,
    pub disk: DiskWatch,
    pub safety: Safety,
    /// Those that wait for their turn.
    pub dialogs: VecDeque<Dialog>,
    /// The entity that the inspector and the gizmo go by.
    pub selected: Option<Name>,
    pub also_selected: BTreeSet<Name>,
    pub locked: BTreeSet<Name>,
    /// A file or folder that the inspector shows instead.
    pub inspected: Option<Name>,
    pub tuned: Tuned,
    pub graph: GraphView,
    pub canvas: CanvasState,
    pub timeline: Timeline,
    pub terrain: TerrainState,
    pub host: Host,
    pub running: Running,
    pub sound: super::running::Sound,
    /// What is running, as of the start of this frame.
    pub inspection: Option<Inspection>,
    pub last_watch: Watch,
    /// The entity that was picked in the debugger.
    pub watched: Option<Name>,
    /// Files whose edits have yet to reach what is running.
    pub unpushed: BTreeSet<Name>,
    pub solo: Option<Solo>,
    /// Rises with each edit that a preview may show, other than those to the open graph.
    pub stage_revision: u64,
    pub checker: Checker,
    pub thumbnails: Thumbnails,
    pub camera: EditorCamera,
    pub tool: Tool,
    /// Whether the gizmo follows the entity's own axes, instead of the world's.
    pub uses_local_axes: bool,
    pub snapping: Snapping,
    pub device: super::viewport::Device,
    pub notice: Option<Notice>,
    pub log: VecDeque<LogLine>,
    /// What the mouse does where it is.
    pub hint: &'static str,
    /// Rises when the open file's hierarchy, or the project's list of files, may have changed.
    pub outline_revision: u64,
    /// Rises with each change to the project.
    pub revision: u64,
    pub workspace: Workspace,
    pub wants_tabs: Vec<Tab>,
    /// In the last frame. The game then gets the plain keys.
    pub game_was_shown: bool,
    pub wants_rename: bool,
    pub wants_search: bool,
    pub wants_attach: bool,
    pub wants_delete_nodes: bool,
    /// Text for the system's clipboard.
    pub wants_copied: Option<String>,
    last_focus: Option<egui::Id>,
}

impl Session {
    /// `cache` is a folder for imported art.
    pub fn new(project: Project, context: &egui::Context, cache: Option<PathBuf>) -> Self {
        let (disk, context) = (DiskWatch::new(project.root(), context), context.clone());
        let mut compiler = Compiler::in_background(cache, move || context.request_repaint());
        let live = LiveScene::new(&project, &mut compiler, &project.settings().start);
        let world = live.world();
        let played =
            world.entities().find_map(|entity| world.assets().path(world.get::<Animator>(entity)?.graph.id()?));
        let graph = GraphView::of(
            played.cloned().or_else(|| project.files_of_kind(FileKind::Graph).into_iter().next()),
            &project,
        );
        Self {
            sound: Default::default(),
            host: Host::of(&project),
            terrain: TerrainState::default(),
            camera: EditorCamera::default(),
            tabs: Tabs::default(),
            code: None,
            disk,
            safety: Safety::default(),
            dialogs: VecDeque::new(),
            also_selected: BTreeSet::new(),
            locked: BTreeSet::new(),
            inspected: None,
            tuned: Tuned::new(),
            uses_local_axes: false,
            snapping: Snapping::default(),
            device: Default::default(),
            project,
            compiler,
            live,
            selected: None,
            graph,
            canvas: CanvasState::default(),
            timeline: Timeline::default(),
            running: Running::Nothing,
            inspection: None,
            last_watch: Watch::default(),
            watched: None,
            unpushed: BTreeSet::new(),
            solo: None,
            stage_revision: 0,
            checker: Checker::default(),
            thumbnails: Thumbnails::default(),
            tool: Tool::Move,
            notice: None,
            log: VecDeque::new(),
            hint: "",
            outline_revision: 1,
            revision: 1,
            workspace: Workspace::Scene,
            wants_tabs: Vec::new(),
            game_was_shown: false,
            wants_rename: false,
            wants_search: false,
            wants_attach: false,
            wants_delete_nodes: false,
            wants_copied: None,
            last_focus: None,
        }
    }

    pub fn document(&self) -> Option<&Document> {
        self.project.document(self.live.file())
    }

    pub fn edits(&mut self) -> SceneEdits<'_> {
        SceneEdits { project: &mut self.project, registry: self.live.world().registry(), file: self.live.file() }
    }

    /// To the layer or sub-graph that is open.
    pub fn graph_edits(&mut self) -> GraphEdits<'_> {
        GraphEdits { project: &mut self.project, location: &self.graph.location }
    }

    /// To the open graph's own file, even from inside a sub-graph that has another.
    pub fn layer_edits<T>(&mut self, edit: impl FnOnce(&mut GraphEdits) -> T) -> T {
        let location = Location::of_layer(&self.graph.file.clone().unwrap_or_default(), self.graph.layer);
        edit(&mut GraphEdits { project: &mut self.project, location: &location })
    }

    /// What to show of a field, if that is not what the file says.
    pub fn shown_value(&self, id: &Name, component: &Name, field: &Name) -> Option<Value> {
        self.playing_value(id, component, field).or_else(|| self.posed_value(id, component, field))
    }

    /// Tunes the game while that plays, and otherwise sets a key or edits the file.
    pub fn set_field(&mut self, id: &Name, component: &Name, field: &Name, value: Value) {
        if self.playing_value(id, component, field).is_some() {
            return self.tune(id, component, field, value);
        }
        self.key_or_set(id, component, field, value);
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false, is_new: true });
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: true, is_new: true });
    }

    /// For what the user must not miss.
    pub fn alert(&mut self, heading: &'static str, text: impl ToString, advice: &'static str) {
        self.dialogs.push_back(Dialog::Alert { heading, text: text.to_string(), advice });
    }

    /// Shows a refusal in the status bar.
    pub fn attempt<T>(&mut self, act: impl FnOnce(&mut Self) -> myrio_project::Result<T>) -> Option<T> {
        act(self).map_err(|error| self.warn(error)).ok()
    }

    /// Brings everything that is derived from the documents up to date. Returns whether anything had changed.
    pub fn sync(&mut self) -> bool {
        let changes = self.project.take_changes();
        if changes.is_empty() {
            return false;
        }
        let scene = self.live.file().clone();
        self.follow_files(&changes.moves);
        (scene == *self.live.file()).then(|| self.live.sync(&self.project, &mut self.compiler, &changes));
        self.outline_revision += u64::from(changes.hierarchy);
        self.revision += 1;
        self.prune_selection();
        self.code.as_ref().is_some_and(|code| changes.files.contains_key(&code.file)).then(|| self.reload_code());
        if changes.files.keys().any(|file| self.project.kind_of(file) == Some(FileKind::Graph)) {
            match self.graph.file.as_ref().map(|file| self.compiler.asset(&self.project, file)) {
                Some(Ok(Asset::Graph(compiled))) => self.graph.read_with(&self.project, compiled.clone()),
                _ => self.graph.read(&self.project),
            }
        }
        self.stage_revision += u64::from(changes.files.keys().any(|file| Some(file) != self.graph.file.as_ref()));
        self.sync_timeline(&changes);
        self.unpushed.extend(changes.files.into_keys());
        self.checker.invalidate();
        self.notice = self.notice.take().filter(|notice| notice.is_new || !self.project.has_open_step());
        true
    }

    pub fn begin_frame(&mut self, context: &egui::Context) {
        for dropped in context.input(|input| input.raw.dropped_files.clone()) {
            self.import(dropped.path());
        }
        self.game_was_shown = false;
        self.terrain.begin_frame();
        self.follow_disk(context);
        self.inspected.take_if(|_| self.graph.has_focus());
        self.sync();
        self.advance_running(context);
    }

    /// A gesture is one undo step: it ends when the button is let go or typing ends, and Escape rolls it back.
    pub fn end_frame(&mut self, context: &egui::Context) {
        let (is_pressed, escapes) =
            context.input(|input| (input.pointer.any_down(), input.key_pressed(egui::Key::Escape)));
        let focus = context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused());
        let left_a_field = std::mem::replace(&mut self.last_focus, focus).is_some_and(|last| Some(last) != focus);
        self.store_code_at_a_pause(context);
        if escapes {
            self.project.cancel();
            context.stop_dragging();
        } else if left_a_field || (!is_pressed && focus.is_none()) {
            self.project.commit();
        }
        let has_let_go = self.solo.take_if(|solo| !std::mem::take(&mut solo.is_wanted)).is_some();
        let has_input = self.running.play().is_some_and(|play| play.recording.has_waiting_input());
        let is_stale = self.terrain.is_stale() || (self.inspection.is_some() && self.last_watch != self.watch());
        if self.sync() || has_let_go || has_input || is_stale || !self.wants_tabs.is_empty() {
            context.request_repaint();
        }
        self.end_timeline_frame(context);
        self.wants_copied.take().into_iter().for_each(|text| context.copy_text(text));
        if let Some(notice) = self.notice.as_mut().filter(|notice| notice.is_new) {
            notice.is_new = false;
            context.request_repaint();
        }
        self.checker.poll(context, &self.project, &mut self.compiler);
    }
}
