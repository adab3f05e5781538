//! The project's files by folder, with the clips inside models.

use super::commands::Command;
use super::session::Session;
use super::theme::{ROW, tokens};
use super::widgets::{self, Dragged, Row};
use egui::{Color32, Rect, Ui, pos2};
use egui_phosphor::regular as icon;
use myrio_project::FileKind;
use myrio_runtime::{Name, asset::Asset};
use std::collections::HashSet;

#[derive(Clone)]
struct Line {
    path: Name,
    label: String,
    /// `None` for a folder.
    kind: Option<FileKind>,
    depth: usize,
}

#[derive(Default)]
pub struct AssetList {
    lines: Vec<Line>,
    revision: u64,
    search: String,
    new_name: String,
    /// Folders that are closed, and models that are open.
    toggled: HashSet<Name>,
    /// Images whose thumbnails have been made. One is added each frame, so that a large folder does not stall.
    pictured: HashSet<Name>,
}

pub fn symbol_of(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Scene => icon::FILM_SLATE,
        FileKind::Prefab => icon::PACKAGE,
        FileKind::Graph => icon::FLOW_ARROW,
        FileKind::Clip => icon::FILM_STRIP,
        FileKind::Image => icon::IMAGE,
        FileKind::Model => icon::CUBE,
        FileKind::Script => icon::CODE,
        FileKind::Data => icon::TABLE,
        FileKind::Test => icon::CHECK_SQUARE,
        FileKind::Settings | FileKind::Inputs => icon::FILE,
    }
}

impl Session {
    pub fn files_of(&self, is_wanted: impl Fn(FileKind) -> bool) -> Vec<Name> {
        let mut files: Vec<_> =
            self.project.files().filter(|(_, kind)| is_wanted(*kind)).map(|(path, _)| path.clone()).collect();
        files.sort_by_cached_key(|path| {
            (path.rsplit_once('/').map(|(folder, _)| folder.to_lowercase()), path.to_lowercase())
        });
        files
    }

    /// The paths of the clips inside a model.
    pub fn clips_in(&mut self, model: &Name) -> Vec<Name> {
        let Ok(Asset::Model(asset)) = self.compiler.asset(&self.project, model) else { return Vec::new() };
        asset.clips.iter().map(|clip| format!("{model}#{clip}").into()).collect()
    }
}

impl AssetList {
    fn rebuild(&mut self, session: &mut Session) {
        self.revision = session.outline_revision;
        self.lines.clear();
        let (search, mut current_folder) = (self.search.trim().to_lowercase(), String::new());
        for path in session.files_of(|kind| !matches!(kind, FileKind::Settings | FileKind::Inputs)) {
            let ((folder, name), kind) = (path.rsplit_once('/').unwrap_or(("", &path)), session.project.kind_of(&path));
            let shows_clips = kind == Some(FileKind::Model) && (self.toggled.contains(&path) || !search.is_empty());
            let mut clips = if shows_clips { session.clips_in(&path) } else { Vec::new() };
            clips.retain(|clip| clip[path.len()..].to_lowercase().contains(&search));
            if clips.is_empty() && !path.to_lowercase().contains(&search) {
                continue;
            }
            if current_folder != folder {
                current_folder = folder.into();
                self.lines.push(Line { path: folder.into(), label: folder.into(), kind: None, depth: 0 });
            }
            if !self.toggled.contains(folder) {
                let depth = usize::from(!folder.is_empty());
                self.lines.push(Line {
                    path: path.clone(),
                    label: name.strip_suffix(".ron").unwrap_or(name).into(),
                    kind,
                    depth,
                });
                let line = |clip: Name| Line {
                    label: clip[path.len() + 1..].into(),
                    path: clip,
                    kind: Some(FileKind::Clip),
                    depth: depth + 1,
                };
                self.lines.extend(clips.into_iter().map(line));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::toolbar(ui, |ui| {
            let menu = egui::Popup::menu(&widgets::action(ui, icon::PLUS, "New"));
            menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| new_menu(ui, session, &mut self.new_name));
            widgets::icon_button(ui, icon::DOWNLOAD_SIMPLE, "Import files", false)
                .clicked()
                .then(|| session.run(Command::Import));
            if widgets::text_field(ui, &mut self.search, "Search", ui.available_width()).changed() {
                self.revision = 0;
            }
        });
        if self.revision != session.outline_revision {
            self.rebuild(session);
        }
        if ui.rect_contains_pointer(ui.max_rect()) {
            session.hint =
                "Drag art or a prefab into the viewport, and a clip into the graph. Double-click a file to open it.";
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let pictured = self.pictured.len();
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.lines.len(), |ui, rows| {
            for row in rows {
                self.line(ui, session, &self.lines[row].clone(), self.pictured.len() == pictured);
            }
            if self.lines.len() < 2 && self.search.is_empty() {
                widgets::empty(ui, "Drop images and models on the window to bring them in.");
            }
        });
    }

    fn line(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        Line { path, label, kind, depth }: &Line,
        may_picture: bool,
    ) {
        if *kind == Some(FileKind::Image) && may_picture && self.pictured.insert(path.clone()) {
            ui.ctx().request_repaint();
        }
        let image = self.pictured.contains(path).then(|| session.compiler.asset(&session.project, path).ok()).flatten();
        let picture = if let Some(Asset::Image(image)) = image {
            Some(session.thumbnails.get(ui.ctx(), image).texture.clone())
        } else {
            None
        };
        let is_open = kind.map_or(Some(!self.toggled.contains(path)), |kind| {
            (kind == FileKind::Model).then(|| self.toggled.contains(path))
        });
        let symbol = if picture.is_some() { "" } else { kind.map_or(icon::FOLDER, symbol_of) };
        let is_showing = path == session.live.file() || session.graph.file.as_ref() == Some(path);
        let has_problem = session.checker.within(path, &[]).next().is_some();
        let tint = has_problem.then_some(tokens(ui).error).or(is_showing.then_some(tokens(ui).accent));
        let row = Row { depth: *depth, is_open, tint, ..Row::new(symbol, label) }.show(ui, path);
        if let Some(picture) = picture {
            let fitted = Rect::from_center_size(
                row.symbol_rect.center(),
                picture.size_vec2() * (18.0 / picture.size_vec2().max_elem()),
            );
            ui.painter().image(
                picture.id(),
                fitted,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        if session.project.is_unsaved(path) {
            ui.painter().circle_filled(row.response.rect.right_center() - egui::vec2(14.0, 0.0), 2.5, tokens(ui).weak);
        }
        if row.toggled || (is_open.is_some() && row.response.clicked()) {
            _ = self.toggled.remove(path) || self.toggled.insert(path.clone());
            self.revision = 0;
        }
        if row.response.double_clicked() && *kind == Some(FileKind::Script) {
            session.say(format!("Edit {path} in a text editor; changes show here when you come back"));
        } else if row.response.double_clicked() {
            session.open(path);
        }
        if kind.is_some() {
            widgets::drag_source(&row.response, label, || Dragged::Asset(path.clone()));
        }
    }
}

/// `name` is what the file will be called; empty for a stock name.
fn new_menu(ui: &mut Ui, session: &mut Session, name: &mut String) {
    widgets::text_field(ui, name, "Name", 150.0);
    let mut chosen = |symbol, label, stock: &str| {
        widgets::action(ui, symbol, label).clicked().then(|| ui.close())?;
        Some(Some(std::mem::take(name).trim().to_owned()).filter(|name| !name.is_empty()).unwrap_or(stock.into()))
    };
    let project = &mut session.project;
    let made = [
        chosen(icon::FILM_SLATE, "Scene", "Scene").map(|name| project.new_scene(&name)),
        chosen(icon::PACKAGE, "Prefab", "Prefab").map(|name| project.new_prefab(&name)),
        chosen(icon::RECTANGLE_DASHED, "Terrain block", "Block").map(|name| project.new_block(&name)),
        chosen(icon::FLOW_ARROW, "Animation graph", "Graph").map(|name| project.new_graph(&name)),
    ];
    made.iter().flatten().for_each(|file| session.open(file));
    if let Some(name) = chosen(icon::CODE, "Rhai script", "spin")
        && let Some(path) = session.attempt(|session| session.project.create_script(&name, "rhai"))
    {
        session.say(format!("Made {path}. Edit it in a text editor, and add it to an entity as a component"));
    }
}
