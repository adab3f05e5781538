//! The open file's entities as a tree, with those inside its instances. The rows are cached, and one screenful is drawn.

use super::commands::Command;
use super::selection::ancestry;
use super::session::Session;
use super::theme::{self, ROW, tokens};
use super::widgets::{self, Dragged, Row, component_symbol};
use super::words::{component_label, tr};
use egui::{Align2, Rect, Response, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use myrio_runtime::components::{Mount, Terrain};
use myrio_runtime::{Entity, Name, World};
use std::collections::HashSet;

#[derive(Clone, Copy)]
struct Line {
    entity: Entity,
    depth: u16,
    /// `None` without children.
    is_open: Option<bool>,
}

#[derive(Default)]
pub struct Hierarchy {
    lines: Vec<Line>,
    /// The session's outline and the world's hierarchy, when the lines were made.
    revision: Option<[u64; 2]>,
    /// Instances that are open, and other entities that are closed.
    toggled: HashSet<Name>,
    search: String,
    /// While a search goes on, how many entities it has looked at.
    searched: Option<usize>,
    renaming: Option<Name>,
    revealed: Option<Name>,
}

fn component_names(world: &World, entity: Entity) -> impl Iterator<Item = &Name> {
    world.components(entity).map(|component| &world.registry().table(component).name)
}

fn is_instance(session: &Session, id: &str) -> bool {
    session.document().and_then(|document| document.entity(id)?.get("prefab")).is_some()
}

/// A Terrain's blocks and a Mount's prefab are in the world too, but are not edited from here.
fn listed(session: &Session) -> impl Fn(&Entity) -> bool {
    let world = session.live.world();
    let has_guests = world.all::<Terrain>().next().is_some() || world.all::<Mount>().next().is_some();
    let is_own = move |id: &Name| {
        session.document().is_some_and(|document| document.entity(id).is_some())
            || session.project.has_entity(session.live.file(), id)
    };
    move |entity| !has_guests || world.id(*entity).is_some_and(is_own)
}

/// Whether an entity has each word in its name, or in that of a component.
fn matching<'a>(world: &'a World, search: &'a str) -> impl FnMut(&Entity) -> bool {
    let components_with = |word: &str| {
        let used = world.registry().ids().filter(|component| !world.entities_with(*component).is_empty());
        Vec::from_iter(used.filter(|component| {
            let name = &world.registry().table(*component).name;
            [name.to_string(), component_label(name)].iter().any(|name| name.to_lowercase().contains(word))
        }))
    };
    let (words, mut name) =
        (Vec::from_iter(search.split_whitespace().map(|word| (word, components_with(word)))), String::new());
    move |entity| {
        name.clear();
        match world.name(*entity).map_or("", |name| name) {
            plain if plain.is_ascii() => name.push_str(plain),
            other => name = other.to_lowercase(),
        }
        name.make_ascii_lowercase();
        words
            .iter()
            .all(|(word, components)| components.iter().any(|it| world.has(*entity, *it)) || name.contains(word))
    }
}

fn revision(session: &Session) -> Option<[u64; 2]> {
    Some([session.outline_revision, session.live.world().hierarchy_revision()])
}

impl Hierarchy {
    fn rebuild(&mut self, session: &Session) {
        let (world, is_listed) = (session.live.world(), listed(session));
        self.revision = revision(session);
        self.lines.clear();
        self.searched = (!self.search.trim().is_empty()).then_some(0);
        if self.searched.is_some() {
            return;
        }
        let mut levels = vec![world.children(None).iter()];
        while let Some(level) = levels.last_mut() {
            let Some(entity) = level.find(|entity| is_listed(entity)).copied() else {
                levels.pop();
                continue;
            };
            let children = world.children(Some(entity));
            let is_open =
                world.id(entity).filter(|_| children.iter().any(&is_listed)).map(|id| self.is_open(session, id));
            self.lines.push(Line { entity, depth: levels.len() as u16 - 1, is_open });
            levels.extend((is_open == Some(true)).then(|| children.iter()));
        }
    }

    /// A large scene takes a few frames.
    fn search_on(&mut self, ui: &Ui, session: &Session) {
        const EACH_FRAME: usize = 20_000;
        let (Some(searched), world) = (self.searched, session.live.world()) else { return };
        let (rest, search) = (world.entities_from(searched), self.search.to_lowercase());
        self.searched =
            (rest.len() > EACH_FRAME).then_some(searched + EACH_FRAME).inspect(|_| ui.ctx().request_repaint());
        let found = rest.take(EACH_FRAME).filter(matching(world, &search)).filter(listed(session));
        self.lines.extend(found.map(|entity| Line { entity, depth: 0, is_open: None }));
    }

    /// A variant's root is open to begin with, since it is all that there is.
    fn is_open(&self, session: &Session, id: &Name) -> bool {
        let begins_closed = is_instance(session, id) && session.default_parent().as_ref() != Some(id);
        self.toggled.contains(id) == begins_closed
    }

    fn toggle(&mut self, id: &Name) {
        _ = self.toggled.remove(id) || self.toggled.insert(id.clone());
        self.revision = None;
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::menu(ui, icon::PLUS, "Add", |ui| session.add_menu(ui, None));
        let field = widgets::text_field(ui, &mut self.search, "Name or component", ui.available_width());
        widgets::name_field(&field, "Search the hierarchy");
        std::mem::take(&mut session.wants_search).then(|| field.request_focus());
        self.revision.take_if(|_| field.changed());
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::toolbar(ui, |ui| self.toolbar(ui, session));
        let must_reveal = self.revealed != session.selected || session.wants_rename;
        if let Some(entity) = session.selected_entity().filter(|_| must_reveal) {
            let ancestors =
                ancestry(session.live.world(), entity).skip(1).filter_map(|entity| session.live.world().id(entity));
            ancestors.for_each(|id| _ = (!self.is_open(session, id)).then(|| self.toggle(id)));
        }
        self.revealed.clone_from(&session.selected);
        if self.revision != revision(session) {
            self.rebuild(session);
        }
        self.search_on(ui, session);
        let area = ui.available_rect_before_wrap();
        if ui.rect_contains_pointer(area) {
            session.hint =
                "Ctrl or Shift selects more. Drag rows onto another to reparent them, or between rows to reorder.";
        }
        let background = ui.interact(area, ui.id().with("background"), egui::Sense::CLICK);
        widgets::name_widget(&background, "Hierarchy background");
        background.clicked().then(|| session.select(None));
        background.context_menu(|ui| session.add_menu(ui, None));
        if self.lines.is_empty() && self.searched.is_none() {
            widgets::empty(
                ui,
                if self.search.is_empty() {
                    "Add an entity, or drag art in from Assets."
                } else {
                    "Nothing has that name or component."
                },
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = egui::ScrollArea::vertical().id_salt(&self.search);
        scroll.auto_shrink(false).show_rows(ui, ROW, self.lines.len(), |ui, rows| {
            if let Some(index) = must_reveal.then(|| self.row_of(session.selected_entity()?)).flatten() {
                let top = ui.max_rect().top() + (index as f32 - rows.start as f32) * ROW;
                ui.scroll_to_rect(Rect::from_x_y_ranges(area.x_range(), top..=top + ROW), None);
            }
            self.lines[rows].to_vec().iter().for_each(|line| self.line(ui, session, line));
            let below = area.with_min_y(ui.cursor().top());
            accept_drop(ui, session, below, session.default_parent(), None);
        });
    }

    fn row_of(&self, entity: Entity) -> Option<usize> {
        self.lines.iter().position(|line| line.entity == entity)
    }

    fn select(&self, ui: &Ui, session: &mut Session, response: &Response, id: &Name) {
        let keys = ui.input(|input| input.modifiers);
        if response.clicked() && keys.command {
            session.toggle_selected(id);
        } else if let Some((from, to)) = (response.clicked() && keys.shift)
            .then(|| self.row_of(session.selected_entity()?).zip(self.row_of(session.live.world().find_by_id(id)?)))
            .flatten()
        {
            let lines = self.lines[from.min(to)..=from.max(to)].iter();
            let between = Vec::from_iter(lines.filter_map(|line| session.live.world().id(line.entity).cloned()));
            session.select_all(session.selected.clone().into_iter().chain(between));
        } else if response.clicked() || (response.secondary_clicked() && !session.is_selected(id)) {
            session.select(Some(id.clone()));
        }
    }

    fn line(&mut self, ui: &mut Ui, session: &mut Session, &Line { entity, depth, is_open }: &Line) {
        let (world, Some(document)) = (session.live.world(), session.document()) else { return };
        let Some((id, name)) = world.id(entity).cloned().zip(world.name(entity).cloned()) else { return };
        let id = &id;
        let (is_own, parent) =
            (document.entity(id).is_some(), world.parent(entity).and_then(|parent| world.id(parent)).cloned());
        let from_prefab = (!is_own || is_instance(session, id)).then_some(tokens(ui).accent);
        let tint = session.checker.tint(ui, session.live.file(), &document.place_of(id)).or(from_prefab);
        let main = component_names(world, entity)
            .filter(|name| !["Transform", "Visibility"].contains(&&***name))
            .min_by_key(|name| {
                ["Layer", "Group", "Animator", "Tappable", "Anchor", "Follow", "Attachment", "Effect"]
                    .contains(&&***name)
            });
        let symbol = if is_instance(session, id) {
            icon::PACKAGE
        } else {
            main.map_or(icon::CIRCLE_DASHED, |name| component_symbol(name))
        };
        let is_changed = (!is_own && document.at(&document.place_of(id)).is_some())
            || (is_own && parent.as_ref().is_some_and(|parent| is_instance(session, document.split_id(parent).0)));
        let row = Row {
            depth: depth.into(),
            is_open,
            is_selected: session.is_selected(id),
            tint,
            is_faint: !world.is_visible(entity),
            ..Row::new(symbol, &name)
        };
        let row = row.show(ui, id);
        let (response, rect) = (&row.response, row.response.rect);
        is_changed.then(|| ui.painter().vline(rect.left() + 2.0, rect.y_range().shrink(5.0), (2.0, tokens(ui).accent)));
        row.toggled.then(|| self.toggle(id));
        self.select(ui, session, response, id);
        let field = ui.id().with("rename");
        let is_asked = session.selected.as_ref() == Some(id)
            && !session.graph.has_focus()
            && std::mem::take(&mut session.wants_rename);
        if is_own && (response.double_clicked() || is_asked) {
            self.renaming = Some(id.clone());
            widgets::begin_typing(ui.ctx(), field, &name);
        }
        if self.renaming.as_ref() == Some(id) {
            let room = rect.with_min_x(row.symbol_rect.right()).shrink(1.0);
            let typed =
                widgets::finished_text(&mut ui.new_child(UiBuilder::new().max_rect(room)), field, &name, room.width());
            widgets::name_field_by_id(ui.ctx(), field, "Entity name");
            if let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) {
                session.attempt(|session| session.edits().rename(id, typed.trim()));
            }
            self.renaming = self.renaming.take().filter(|_| ui.memory(|memory| memory.has_focus(field)));
        } else {
            switches(ui, session, response, id, &name);
        }
        response.context_menu(|ui| {
            ui.menu_button(tr("Add child"), |ui| session.add_menu(ui, Some(id.clone())));
            session.command_items(
                ui,
                &[Command::Rename, Command::Duplicate, Command::Cut, Command::Copy, Command::Paste, Command::Delete],
            );
            ui.separator();
            session.command_items(ui, &[Command::Group, Command::MakePrefab, Command::EditInPlace]);
        });
        widgets::drag_source(response, &name, || Dragged::Entity(id.clone()));
        let (gap, body) = rect.split_top_bottom_at_y(rect.top() + 5.0);
        is_own.then(|| accept_drop(ui, session, gap, parent, Some(id)));
        accept_drop(ui, session, body, Some(id.clone()), None);
    }
}

/// The eye and the lock, which show while they are on or the pointer is near.
fn switches(ui: &Ui, session: &mut Session, row: &Response, id: &Name, name: &str) {
    let switch = |place: f32, is_on: bool, symbols: [&str; 2], label: String| {
        let rect = Rect::from_center_size(row.rect.right_center() - vec2(place, 0.0), vec2(20.0, 20.0));
        let response = ui.interact(rect, row.id.with(symbols[0]), egui::Sense::CLICK);
        widgets::name_widget(&response, &label);
        if is_on || ui.rect_contains_pointer(row.rect) {
            let color = if is_on || response.hovered() { tokens(ui).text } else { tokens(ui).weak };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                symbols[usize::from(is_on)],
                theme::icon_font(),
                color,
            );
        }
        response.on_hover_text(label).clicked()
    };
    let ids = std::slice::from_ref(id);
    switch(
        40.0,
        session.live.hidden().contains(id),
        [icon::EYE, icon::EYE_SLASH],
        tr!("Hide {name} in the editor", name),
    )
    .then(|| session.toggle_hidden(ids));
    switch(
        20.0,
        session.locked.contains(id),
        [icon::LOCK_SIMPLE_OPEN, icon::LOCK_SIMPLE],
        tr!("Lock {name} in the viewport", name),
    )
    .then(|| session.toggle_locked(ids));
}

fn accept_drop(ui: &Ui, session: &mut Session, rect: Rect, parent: Option<Name>, before: Option<&Name>) {
    let accepts = |dragged: &Dragged| match dragged {
        Dragged::Entity(id) => Some(id) != parent.as_ref(),
        Dragged::Asset(path) => {
            session.can_place(path)
                || (session.is_material(path) && parent.is_some() && rect.height() < ROW && before.is_none())
        }
    };
    match widgets::drop_target(ui, rect, accepts) {
        Some(Dragged::Entity(id)) => {
            let ids = if session.is_selected(&id) {
                session.selected_tops().into_iter().map(|(id, _)| id).collect()
            } else {
                vec![id]
            };
            session.reparent(&ids, parent.as_ref(), before);
        }
        Some(Dragged::Asset(path)) if session.is_material(&path) => {
            parent.iter().for_each(|id| session.drop_material(id, &path))
        }
        Some(Dragged::Asset(path)) => session.place_asset(&path, parent, session.camera.target),
        None => {}
    }
}
