//! The open documents: their tabs, and going from one to another.

use super::dock::Tab;
use super::graph::GraphView;
use super::session::Session;
use super::theme::{self, tokens};
use super::viewport::EditorCamera;
use super::widgets::{self, icon_button};
use super::words::tr;
use egui::{Frame, Margin, Panel, RichText, Ui};
use egui_phosphor::regular as icon;
use glam::DAffine3;
use myrio_project::ops::title_of;
use myrio_project::{FileKind, LiveScene};
use myrio_runtime::Name;
use std::collections::{BTreeSet, HashMap};

/// How a scene or prefab was being looked at.
#[derive(Default)]
struct View {
    camera: EditorCamera,
    selection: Vec<Name>,
    hidden: BTreeSet<Name>,
    locked: BTreeSet<Name>,
}

/// The scene around a prefab that is edited in place.
pub struct Surroundings {
    pub host: LiveScene,
    pub host_from_prefab: DAffine3,
}

#[derive(Default)]
pub struct Tabs {
    pub files: Vec<Name>,
    pub front: Name,
    /// The one that the Table panel shows.
    pub table: Option<Name>,
    pub surroundings: Option<Surroundings>,
    views: HashMap<Name, View>,
}

impl Session {
    pub(super) fn show_graph(&mut self, file: Name) {
        if self.graph.file.as_ref() != Some(&file) {
            self.graph = GraphView::of(Some(file), &self.project);
        }
    }

    /// Opens a document in its panel.
    pub fn open(&mut self, file: &Name) {
        self.sync();
        let panel = match self.project.kind_of(file) {
            Some(FileKind::Graph) => {
                self.show_graph(file.clone());
                Tab::Graph
            }
            Some(FileKind::Material) => return self.inspect(file.clone()),
            Some(FileKind::Data) => {
                self.tabs.table = Some(file.clone());
                Tab::Table
            }
            Some(kind) if kind.is_code() => {
                self.show_code(file);
                Tab::Code
            }
            Some(kind) if kind.has_entities() => {
                (file != self.live.file()).then(|| self.show_scene(file));
                Tab::Viewport
            }
            Some(FileKind::Inputs) => {
                self.choose_scenario(Some(file.clone()));
                return self.wants_tabs.push(Tab::Host);
            }
            _ => return self.reveal_clip(file),
        };
        self.wants_tabs.push(panel);
        self.tabs.files.extend((!self.tabs.files.contains(file)).then(|| file.clone()));
        self.tabs.front = file.clone();
    }

    pub(super) fn show_scene(&mut self, file: &Name) {
        let view = View {
            camera: self.camera,
            selection: self.selected_ids(),
            hidden: self.live.hidden().clone(),
            locked: std::mem::take(&mut self.locked),
        };
        self.tabs.views.insert(self.live.file().clone(), view);
        let View { camera, selection, hidden, locked } = self.tabs.views.remove(file).unwrap_or_default();
        self.live = LiveScene::new(&self.project, &mut self.compiler, file);
        self.live.set_hidden(&self.project, &mut self.compiler, hidden);
        (self.camera, self.locked, self.tabs.surroundings, self.inspected) = (camera, locked, None, None);
        (self.selected, self.also_selected) = (selection.first().cloned(), selection.into_iter().skip(1).collect());
        self.prune_selection();
        self.graph.select([]);
        (self.outline_revision, self.stage_revision) = (self.outline_revision + 1, self.stage_revision + 1);
    }

    /// The instance that the selected entity is, or is inside of, with its prefab.
    pub fn selected_instance(&self) -> Option<(Name, Name)> {
        let (instance, _) = self.document()?.split_id(self.selected.as_ref()?);
        Some((instance.into(), self.project.prefab_of(self.live.file(), instance)?.clone()))
    }

    /// The one that is selected in Assets, or that of the selected instance.
    pub fn selected_prefab(&self) -> Option<Name> {
        let file = self.inspected.clone().filter(|file| self.project.kind_of(file) == Some(FileKind::Prefab));
        file.or_else(|| Some(self.selected_instance()?.1))
    }

    /// Opens the selected instance's prefab, with this scene drawn around it.
    pub fn edit_in_place(&mut self) {
        let Some((instance, prefab)) = self.selected_instance() else { return };
        let (world, camera) = (self.live.world(), self.camera);
        let Some(host_from_root) = world.find_by_id(&instance).map(|root| world.world_from_local(root)) else { return };
        let inner = self.selected.as_ref().and_then(|id| id.get(instance.len() + 1..)).map(Name::from);
        let mut host = LiveScene::new(&self.project, &mut self.compiler, self.live.file());
        host.set_hidden(
            &self.project,
            &mut self.compiler,
            self.live.hidden().iter().cloned().chain([instance]).collect(),
        );
        self.open(&prefab);
        let (world, root) = (self.live.world(), self.document().and_then(|prefab| prefab.single_root()).cloned());
        let prefab_from_root =
            root.as_ref().and_then(|root| world.find_by_id(root)).map(|root| world.world_from_local(root));
        let host_from_prefab = host_from_root * prefab_from_root.unwrap_or_default().inverse();
        if host_from_prefab.inverse().is_finite() {
            self.camera = camera.seen_through(host_from_prefab.inverse());
            self.tabs.surroundings = Some(Surroundings { host, host_from_prefab });
        }
        self.select(inner.or(root));
    }

    /// Its unsaved edits stay in the project.
    pub fn close(&mut self, file: &Name) {
        self.tabs.files.retain(|open| open != file);
        if file == self.live.file() {
            let scene =
                self.tabs.files.iter().rfind(|open| self.project.kind_of(open).is_some_and(FileKind::has_entities));
            self.open(&scene.cloned().unwrap_or(self.project.settings().start));
        } else if *file == self.tabs.front {
            self.open(&self.live.file().clone());
        }
    }

    /// Keeps what is open in step with files that have moved or gone.
    pub(super) fn follow_files(&mut self, moves: &[(Name, Name)]) {
        let mut scene = self.live.file().clone();
        for (from, to) in moves {
            let panels = self
                .graph
                .file
                .iter_mut()
                .chain(&mut self.inspected)
                .chain(&mut self.tabs.table)
                .chain(self.code.iter_mut().map(|code| &mut code.file));
            let files = self.tabs.files.iter_mut().chain([&mut self.tabs.front, &mut scene]).chain(panels);
            files.filter(|file| *file == from).for_each(|file| *file = to.clone());
        }
        let exists = |file: &Name| self.project.file_named(file).is_some();
        self.tabs.files.retain(exists);
        self.tabs.table.take_if(|file| !exists(file));
        self.code.take_if(|code| !exists(&code.file));
        let (has_moved, camera) = (scene != *self.live.file() && exists(&scene), self.camera);
        let scene = if exists(&scene) { scene } else { self.project.settings().start };
        if scene != *self.live.file() {
            let inspected = self.inspected.take();
            self.show_scene(&scene);
            (self.camera, self.inspected) = (if has_moved { camera } else { self.camera }, inspected);
            self.tabs.files.extend((!self.tabs.files.contains(&scene)).then(|| scene.clone()));
            self.tabs.front = scene;
        }
    }
}

pub fn bar(ui: &mut Ui, session: &mut Session) {
    let frame = Frame::new().fill(tokens(ui).well).inner_margin(Margin { left: 6, right: 6, top: 2, bottom: 0 });
    Panel::top("documents").frame(frame).show_separator_line(false).show(ui, |ui| {
        egui::ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                session.tabs.files.clone().iter().for_each(|file| tab(ui, session, file));
            });
        });
    });
}

fn tab(ui: &mut Ui, session: &mut Session, file: &Name) {
    let (tokens, is_front) = (tokens(ui), *file == session.tabs.front);
    let corners = egui::CornerRadius { nw: theme::CORNER, ne: theme::CORNER, ..Default::default() };
    let frame = Frame::new().fill(if is_front { tokens.control } else { tokens.bar }).corner_radius(corners);
    frame.inner_margin(Margin { left: 8, right: 0, top: 0, bottom: 0 }).show(ui, |ui| {
        let symbol = session.project.kind_of(file).map_or("", super::assets::symbol_of);
        let label = format!("{symbol}  {}{}", title_of(file), if session.project.is_unsaved(file) { " •" } else { "" });
        let text = RichText::new(label).color(if is_front { tokens.text } else { tokens.weak });
        let button = ui.add(egui::Button::new(text).frame(false)).on_hover_text(&**file);
        widgets::name_widget(&button, &tr!("Tab {file}", file));
        button.clicked().then(|| session.open(file));
        if icon_button(ui, icon::X, &tr!("Close {file}", file), false).clicked() || button.middle_clicked() {
            session.close(file);
        }
    });
}
