//! An open project, with what is open and selected in it.

use super::dock::Tab;
use super::play::Play;
use super::problems::Checker;
use super::thumbnails::Thumbnails;
use super::viewport::{EditorCamera, Tool};
use myrio_project::ops::{GraphEdits, SceneEdits};
use myrio_project::{Compiler, Document, FileKind, LiveScene, Project, read};
use myrio_runtime::components::Animator;
use myrio_runtime::graph::{GraphDef, LayerDef};
use myrio_runtime::{Entity, Name};
use std::collections::{HashMap, VecDeque};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphPart {
    State(usize),
    Link(usize),
}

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
    pub selected: Option<Name>,
    pub graph_file: Option<Name>,
    pub graph: GraphDef,
    pub layer: usize,
    /// While there is one, the inspector shows it instead of the entity.
    pub graph_part: Option<GraphPart>,
    /// A link that has just been drawn, and has had no condition yet.
    pub new_link: Option<usize>,
    pub play: Option<Play>,
    pub checker: Checker,
    pub thumbnails: Thumbnails,
    pub camera: EditorCamera,
    /// How each file that was open before was being looked at.
    earlier_views: HashMap<Name, EditorCamera>,
    pub tool: Tool,
    pub notice: Option<Notice>,
    pub log: VecDeque<String>,
    /// What the mouse does where it is.
    pub hint: &'static str,
    /// Rises when the open file's hierarchy, or the project's list of files, may have changed.
    pub outline_revision: u64,
    pub wants_tab: Option<Tab>,
    pub wants_rename: bool,
    last_focus: Option<egui::Id>,
    last_disk_check: f64,
}

impl Session {
    pub fn new(project: Project) -> Self {
        let mut compiler = Compiler::default();
        let live = LiveScene::new(&project, &mut compiler, &project.settings().start);
        let graph_file = project.files().find(|(_, kind)| *kind == FileKind::Graph).map(|(path, _)| path.clone());
        let mut session = Self {
            camera: EditorCamera::default(),
            earlier_views: HashMap::new(),
            project,
            compiler,
            live,
            selected: None,
            graph_file,
            graph: GraphDef::default(),
            layer: 0,
            graph_part: None,
            new_link: None,
            play: None,
            checker: Checker::default(),
            thumbnails: Thumbnails::default(),
            tool: Tool::Move,
            notice: None,
            log: VecDeque::new(),
            hint: "",
            outline_revision: 1,
            wants_tab: None,
            wants_rename: false,
            last_focus: None,
            last_disk_check: 0.0,
        };
        session.read_graph();
        session
    }

    pub fn document(&self) -> Option<&Document> {
        self.project.document(self.live.file())
    }

    pub fn edits(&mut self) -> SceneEdits<'_> {
        SceneEdits { project: &mut self.project, registry: self.live.world().registry(), file: self.live.file() }
    }

    pub fn graph_edits(&mut self) -> Option<GraphEdits<'_>> {
        Some(GraphEdits { project: &mut self.project, file: self.graph_file.as_ref()?, layer: self.layer })
    }

    pub fn graph_layer(&self) -> LayerDef {
        self.graph.layers.get(self.layer).cloned().unwrap_or_default()
    }

    pub fn selected_entity(&self) -> Option<Entity> {
        self.live.world().find_by_id(self.selected.as_ref()?)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false, is_new: true });
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: true, is_new: true });
    }

    /// Shows a refusal in the status bar.
    pub fn attempt<T>(&mut self, act: impl FnOnce(&mut Self) -> myrio_project::Result<T>) -> Option<T> {
        act(self).map_err(|error| self.warn(error)).ok()
    }

    /// The Graph panel follows an entity that has a graph.
    pub fn select(&mut self, id: Option<Name>) {
        self.sync();
        (self.selected, self.graph_part) = (id, None);
        let world = self.live.world();
        let graph =
            self.selected_entity().and_then(|entity| world.assets().path(world.get::<Animator>(entity)?.graph.id()?));
        graph.cloned().into_iter().for_each(|graph| self.show_graph(graph));
    }

    fn show_graph(&mut self, file: Name) {
        if self.graph_file.as_ref() != Some(&file) {
            (self.graph_file, self.layer, self.graph_part) = (Some(file), 0, None);
            self.read_graph();
        }
    }

    /// Opens a scene, prefab or graph in its panel.
    pub fn open(&mut self, file: &Name) {
        self.sync();
        match self.project.kind_of(file) {
            Some(FileKind::Graph) => {
                self.show_graph(file.clone());
                self.wants_tab = Some(Tab::Graph);
            }
            Some(kind) if kind.has_entities() && file != self.live.file() => {
                self.earlier_views.insert(self.live.file().clone(), self.camera);
                self.live = LiveScene::new(&self.project, &mut self.compiler, file);
                (self.selected, self.graph_part, self.camera, self.wants_tab) =
                    (None, None, self.earlier_views.remove(file).unwrap_or_default(), Some(Tab::Viewport));
                self.outline_revision += 1;
            }
            _ => {}
        }
    }

    fn read_graph(&mut self) {
        let document = self.graph_file.as_ref().and_then(|file| Some((file, self.project.document(file)?)));
        self.graph = document.map(|(file, document)| read::graph(file, document).0).unwrap_or_default();
        self.layer = self.layer.min(self.graph.layers.len().saturating_sub(1));
        let layer = self.graph.layers.get(self.layer);
        self.graph_part = self.graph_part.filter(|part| match *part {
            GraphPart::State(index) => layer.is_some_and(|layer| index < layer.states.len()),
            GraphPart::Link(index) => layer.is_some_and(|layer| index < layer.links.len()),
        });
    }

    /// Brings everything that is derived from the documents up to date. Returns whether anything had changed.
    pub fn sync(&mut self) -> bool {
        let changes = self.project.take_changes();
        if changes.is_empty() {
            return false;
        }
        let is_gone = |file: &Name| self.project.file_named(file).is_none();
        self.graph_file = self.graph_file.take().filter(|file| !is_gone(file));
        if is_gone(self.live.file()) {
            self.live = LiveScene::new(&self.project, &mut self.compiler, &self.project.settings().start);
            self.camera = EditorCamera::default();
        } else {
            self.live.sync(&self.project, &mut self.compiler, &changes);
        }
        self.outline_revision += u64::from(changes.hierarchy);
        self.selected =
            self.selected.take().filter(|id| self.document().is_some_and(|document| document.entity(id).is_some()));
        if self.graph_file.as_ref().is_none_or(|file| changes.files.contains_key(file)) {
            self.read_graph();
        }
        self.checker.invalidate();
        self.notice = self.notice.take().filter(|notice| notice.is_new);
        true
    }

    /// Returns whether all was saved.
    pub fn save(&mut self) -> bool {
        let Some(saved) = self.attempt(|session| session.project.save()) else { return false };
        self.say(
            saved
                .removed
                .first()
                .map_or("Saved".into(), |file| format!("Saved, and removed {file}, whose making was undone")),
        );
        if let Some((file, aside)) = saved.set_aside.first() {
            self.warn(format!("Saved. {file} had changed on disk too; that version is kept as {aside}"));
        }
        true
    }

    pub fn import(&mut self, source: &Path) {
        if let Some(path) = self.attempt(|session| session.project.copy_in(source)) {
            self.say(format!("Imported {path}"));
            self.wants_tab = Some(Tab::Assets);
        }
    }

    pub fn begin_frame(&mut self, context: &egui::Context) {
        const SECONDS_BETWEEN_DISK_CHECKS: f64 = 1.5;
        for dropped in context.input(|input| input.raw.dropped_files.clone()) {
            self.import(dropped.path());
        }
        let now = context.input(|input| input.time);
        if now > self.last_disk_check + SECONDS_BETWEEN_DISK_CHECKS && !self.project.has_open_step() {
            self.last_disk_check = now;
            self.project.refresh();
        }
        self.sync();
        self.step_play(context);
    }

    /// A gesture is one undo step: it ends when the button is let go or typing ends, and Escape rolls it back.
    pub fn end_frame(&mut self, context: &egui::Context) {
        let (is_pressed, escapes) =
            context.input(|input| (input.pointer.any_down(), input.key_pressed(egui::Key::Escape)));
        let focus = context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused());
        let left_a_field = std::mem::replace(&mut self.last_focus, focus).is_some_and(|last| Some(last) != focus);
        if escapes {
            self.project.cancel();
            context.stop_dragging();
        } else if left_a_field || (!is_pressed && focus.is_none()) {
            self.project.commit();
        }
        if self.sync() {
            context.request_repaint();
        }
        if let Some(notice) = self.notice.as_mut().filter(|notice| notice.is_new) {
            notice.is_new = false;
            context.request_repaint();
        }
        self.checker.poll(context, &self.project, &mut self.compiler);
    }
}
