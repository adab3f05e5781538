//! The Assets panel: the project's files as a tree or as tiles, with the clips inside models.

mod details;
mod listing;
mod pictures;
mod specimen;

pub use details::Details;

use super::commands::Command;
use super::dialogs::Dialog;
use super::session::Session;
use super::surface::Graphics;
use super::theme::{self, CORNER, ROW, tokens};
use super::widgets::{self, Dragged, Row, icon_button};
use super::words::tr;
use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, Vec2, pos2, vec2};
use egui_phosphor::regular as icon;
use listing::{Item, folder_of};
use myrio_project::FileKind;
use myrio_runtime::{Name, Settings};
use std::{collections::HashSet, path::Path};

const TILE: Vec2 = vec2(78.0, 106.0);

#[derive(Default)]
pub struct Browser {
    items: Vec<Item>,
    revision: u64,
    search: String,
    new_name: String,
    /// Folders that are closed, and models that are open.
    toggled: HashSet<Name>,
    /// The folder whose tiles are shown in place of the tree, with its last slash.
    tiled: Option<String>,
    pictures: pictures::Pictures,
}

pub fn symbol_of(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Scene => icon::FILM_SLATE,
        FileKind::Prefab => icon::PACKAGE,
        FileKind::Graph => icon::FLOW_ARROW,
        FileKind::Clip => icon::FILM_STRIP,
        FileKind::Image => icon::IMAGE,
        FileKind::Model => icon::CUBE,
        FileKind::Skeleton => icon::BONE,
        FileKind::Flipbook => icon::IMAGES,
        FileKind::Lottie => icon::BEZIER_CURVE,
        FileKind::Sound => icon::SPEAKER_HIGH,
        FileKind::Font => icon::TEXT_AA,
        FileKind::Script => icon::CODE,
        FileKind::Material => icon::PAINT_BRUSH,
        FileKind::Shader => icon::SPARKLE,
        FileKind::Data => icon::TABLE,
        FileKind::Test => icon::CHECK_SQUARE,
        FileKind::Settings | FileKind::Inputs => icon::FILE,
    }
}

impl Session {
    /// The file or folder that is selected, unless that is a clip inside a file, or the project's settings.
    pub fn file_to_trash(&self) -> Option<&Name> {
        self.inspected.as_ref().filter(|path| !path.contains('#') && ***path != *Settings::FILE)
    }

    pub fn ask_to_trash(&mut self) {
        let Some(path) = self.file_to_trash().cloned() else { return };
        let is_inside = |file: &Name| Path::new(&**file).starts_with(&*path);
        let files = Vec::from_iter(self.project.files().map(|(file, _)| file.clone()).filter(is_inside));
        let usages = files.iter().flat_map(|file| self.project.usages(&mut self.compiler, file));
        let outside = usages.filter(|usage| !is_inside(&usage.file)).count();
        self.dialogs.push_back(Dialog::Trash(path, outside));
    }

    pub fn move_path(&mut self, from: &Name, to: &str) {
        if self.attempt(|session| session.project.move_path(&mut session.compiler, from, to)).is_some() {
            self.inspected = Some(myrio_runtime::asset::normal_path(to).into());
            self.say(tr!("Moved to {to}, and all that uses it follows. The disk follows when you save", to));
        }
    }
}

fn paint_picture(ui: &Ui, picture: egui::TextureId, rect: Rect) {
    ui.painter().image(picture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
}

/// Takes a file or a folder that is let go over `rect` into `folder`, which has its last slash.
fn accept_drop(ui: &Ui, session: &mut Session, rect: Rect, folder: &str) {
    let accepts = |dragged: &Dragged| matches!(dragged, Dragged::Asset(path) if !path.contains('#') && folder_of(path) != folder && !folder.starts_with(&format!("{path}/")));
    if let Some(Dragged::Asset(path)) = widgets::drop_target(ui, rect, accepts) {
        session.move_path(&path, &format!("{folder}{}", &path[folder_of(&path).len()..]));
    }
}

impl Browser {
    fn rebuild(&mut self, session: &mut Session) {
        (self.revision, self.items) = (session.outline_revision, listing::tree(session, &self.search, &self.toggled));
        let is_searching = !self.search.trim().is_empty();
        let is_in_closed_folder =
            |path: &str| path.match_indices('/').any(|(end, _)| self.toggled.contains(&path[..end]));
        self.items.retain(|item| match &self.tiled {
            Some(_) if is_searching => item.kind.is_some(),
            Some(folder) => folder_of(&item.path) == folder && !item.path.contains('#'),
            None => is_searching || !is_in_closed_folder(&item.path),
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let menu = egui::Popup::menu(&widgets::action(ui, icon::PLUS, "New"));
        menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| new_menu(ui, session, &mut self.new_name));
        icon_button(ui, icon::DOWNLOAD_SIMPLE, "Import files", false).clicked().then(|| session.run(Command::Import));
        if icon_button(ui, icon::SQUARES_FOUR, "Show tiles", self.tiled.is_some()).clicked() {
            let here = session.inspected.as_deref().map_or("", folder_of);
            (self.tiled, self.revision) = (self.tiled.take().xor(Some(here.into())), 0);
        }
        let field = widgets::text_field(ui, &mut self.search, "Search", ui.available_width());
        widgets::name_field(&field, "Search the assets");
        self.revision *= u64::from(!field.changed());
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| self.toolbar(ui, session));
        if let Some(folder) = self.tiled.clone().filter(|folder| !folder.is_empty() && self.search.trim().is_empty()) {
            let (row, above) = (
                Row { is_flush: true, ..Row::new(icon::ARROW_BEND_LEFT_UP, &folder) }.show(ui, "up").response,
                folder_of(folder.trim_end_matches('/')),
            );
            accept_drop(ui, session, row.rect, above);
            row.clicked().then(|| (self.tiled, self.revision) = (Some(above.into()), 0));
        }
        if self.revision != session.outline_revision {
            self.rebuild(session);
        }
        if ui.rect_contains_pointer(ui.max_rect()) {
            session.hint = "Drag art or a prefab into the viewport, a clip into the graph, or a file onto a folder. Double-click to open.";
        }
        self.pictures.begin_frame(ui);
        let columns = if self.tiled.is_some() { ((ui.available_width() - 10.0) / TILE.x).max(1.0) as usize } else { 1 };
        let (height, area) =
            (if self.tiled.is_some() { TILE.y } else { ROW }, egui::ScrollArea::vertical().auto_shrink(false));
        area.id_salt(&self.tiled).show_rows(ui, height, self.items.len().div_ceil(columns), |ui, rows| {
            for row in
                self.items[rows.start * columns..self.items.len().min(rows.end * columns)].to_vec().chunks(columns)
            {
                if self.tiled.is_none() {
                    self.line(ui, session, graphics, &row[0]);
                    continue;
                }
                let (_, strip) = ui.allocate_space(vec2(ui.available_width(), TILE.y));
                let size = vec2((strip.width() - 10.0) / columns as f32, TILE.y);
                for (column, item) in row.iter().enumerate() {
                    self.tile(
                        ui,
                        session,
                        graphics,
                        item,
                        Rect::from_min_size(strip.min + vec2(3.0 + size.x * column as f32, 0.0), size),
                    );
                }
            }
            if self.items.len() < 2 && self.search.is_empty() && self.tiled.is_none() {
                widgets::empty(ui, "Drop images and models on the window to bring them in.");
            }
        });
    }

    fn tile(&mut self, ui: &Ui, session: &mut Session, graphics: &mut Graphics, item: &Item, rect: Rect) {
        let (tokens, response) = (tokens(ui), ui.interact(rect, ui.id().with(&item.path), Sense::CLICK | Sense::DRAG));
        widgets::name_widget(&response, &item.label);
        let is_selected = session.inspected.as_ref() == Some(&item.path);
        if is_selected || response.hovered() {
            ui.painter().rect_filled(
                rect.shrink(1.0),
                CORNER,
                if is_selected { tokens.selected } else { tokens.control },
            );
        }
        let square = Rect::from_center_size(rect.center_top() + vec2(0.0, 38.0), Vec2::splat(68.0));
        ui.painter().rect_filled(square, CORNER, tokens.well);
        match self.pictures.get(ui, session, graphics, &item.path) {
            Some(picture) => paint_picture(ui, picture, square),
            None => {
                _ = ui.painter().text(
                    square.center(),
                    Align2::CENTER_CENTER,
                    item.kind.map_or(icon::FOLDER, symbol_of),
                    FontId::proportional(30.0),
                    tokens.weak,
                )
            }
        }
        let color = session.checker.tint(ui, &item.path, &[]).unwrap_or(tokens.text);
        let mut text = egui::text::LayoutJob::simple_singleline(item.label.clone(), theme::small_font(), color);
        text.wrap =
            egui::text::TextWrapping { max_rows: 2, ..egui::text::TextWrapping::truncate_at_width(rect.width() - 6.0) };
        let galley = ui.painter().layout_job(text);
        ui.painter().galley(
            Align2::CENTER_TOP.anchor_size(square.center_bottom() + vec2(0.0, 4.0), galley.size()).min,
            galley,
            color,
        );
        if item.kind.is_none() && response.double_clicked() {
            (self.tiled, self.revision) = (Some(format!("{}/", item.path)), 0);
        }
        respond(ui, session, &response.on_hover_text(&*item.path), item);
    }

    fn line(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics, item: &Item) {
        let Item { path, label, kind, depth } = item;
        let picture = kind.filter(|kind| kind.is_art()).and_then(|_| self.pictures.get(ui, session, graphics, path));
        let has_clips = kind.is_some_and(FileKind::has_clips)
            && session.compiler.is_ready(&session.project, path)
            && !session.clips_in(path).is_empty();
        let is_open = (kind.is_none() || has_clips).then(|| self.toggled.contains(path) == has_clips);
        let symbol = if picture.is_some() { "" } else { kind.map_or(icon::FOLDER, symbol_of) };
        let is_showing = path == session.live.file() || session.graph.file.as_ref() == Some(path);
        let tint = session.checker.tint(ui, path, &[]).or(is_showing.then_some(tokens(ui).accent));
        let row = Row {
            depth: *depth,
            is_open,
            tint,
            is_selected: session.inspected.as_ref() == Some(path),
            ..Row::new(symbol, label)
        }
        .show(ui, path);
        picture.into_iter().for_each(|picture| paint_picture(ui, picture, row.symbol_rect.expand(1.0)));
        if session.project.is_unsaved(path) {
            ui.painter().circle_filled(row.response.rect.right_center() - vec2(14.0, 0.0), 2.5, tokens(ui).weak);
        }
        if row.toggled || (is_open.is_some() && row.response.double_clicked()) {
            _ = self.toggled.remove(path) || self.toggled.insert(path.clone());
            self.revision = 0;
        }
        respond(ui, session, &row.response, item);
    }
}

fn respond(ui: &Ui, session: &mut Session, response: &Response, Item { path, label, kind, .. }: &Item) {
    (response.clicked() || response.secondary_clicked()).then(|| session.inspect(path.clone()));
    response.double_clicked().then(|| session.open(path));
    response.context_menu(|ui| {
        ui.button(tr("Find usages")).clicked().then(|| session.wants_tabs.push(super::dock::Tab::Inspector));
        session.command_items(ui, &[Command::Rename, Command::NewVariant, Command::Delete]);
    });
    widgets::drag_source(response, label, || Dragged::Asset(path.clone()));
    kind.is_none().then(|| accept_drop(ui, session, response.rect, &format!("{path}/")));
}

/// `name` is what the file will be called; empty for a stock name.
fn new_menu(ui: &mut Ui, session: &mut Session, name: &mut String) {
    widgets::text_field(ui, name, "Name", 150.0);
    let mut chosen = |symbol, label: &'static str, stock: &str| {
        widgets::action(ui, symbol, label).clicked().then(|| ui.close())?;
        Some(Some(std::mem::take(name).trim().to_owned()).filter(|name| !name.is_empty()).unwrap_or(stock.into()))
    };
    let project = &mut session.project;
    let made = [
        chosen(icon::FILM_SLATE, "Scene", "Scene").map(|name| project.new_scene(&name)),
        chosen(icon::PACKAGE, "Prefab", "Prefab").map(|name| project.new_prefab(&name)),
        chosen(icon::RECTANGLE_DASHED, "Terrain block", "Block").map(|name| project.new_block(&name)),
        chosen(icon::FLOW_ARROW, "Animation graph", "Graph").map(|name| project.new_graph(&name)),
        chosen(icon::TABLE, "Data table", "Table").map(|name| project.new_data(&name)),
        chosen(icon::PAINT_BRUSH, "Material", "Material").map(|name| project.new_material(&name)),
    ];
    made.iter().flatten().for_each(|file| session.open(file));
    if let Some(name) = chosen(icon::SPARKLE, "Shader", "ripple")
        && let Some(path) = session.attempt(|session| session.project.create_shader(&name))
    {
        session.say(tr!("Made {path}. Drop it on an entity, or choose it in a material", path));
        session.open(&path);
    }
    if let Some(name) = chosen(icon::CODE, "Rhai script", "spin")
        && let Some(path) = session.attempt(|session| session.project.create_script(&name, "rhai"))
    {
        session.say(tr!("Made {path}. Add it to an entity as a component", path));
        session.open(&path);
    }
}
