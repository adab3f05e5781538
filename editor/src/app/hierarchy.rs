//! The open file's entities as a tree. The rows are cached, and one screenful is drawn.

use super::commands::Command;
use super::session::Session;
use super::theme::{ROW, tokens};
use super::widgets::{self, Dragged, Row, component_symbol};
use egui::{Rect, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use myrio_project::Node;
use myrio_runtime::Name;
use myrio_runtime::components::Transform;
use std::collections::HashSet;

#[derive(Clone)]
struct Line {
    id: Name,
    depth: usize,
    has_children: bool,
}

#[derive(Default)]
pub struct Hierarchy {
    lines: Vec<Line>,
    revision: u64,
    collapsed: HashSet<Name>,
    renaming: Option<Name>,
    revealed: Option<Name>,
}

fn symbol_of(entity: &Node) -> &'static str {
    let mut names = entity
        .items_at("components")
        .iter()
        .filter_map(Node::name)
        .filter(|name| !["Transform", "Visibility"].contains(&&***name));
    if entity.get("prefab").is_some() {
        icon::PACKAGE
    } else {
        names.next().map_or(icon::CIRCLE_DASHED, |name| component_symbol(name))
    }
}

/// It keeps its place in the world.
fn reparent(session: &mut Session, id: &Name, parent: Option<&Name>, before: Option<&Name>) {
    let world = session.live.world();
    let (entity, new_parent) = (world.find_by_id(id), parent.and_then(|parent| world.find_by_id(parent)));
    let frame = |entity: Option<_>| entity.map(|entity| world.world_from_local(entity)).unwrap_or_default();
    let (old_frame, new_frame) = (frame(entity.and_then(|entity| world.parent(entity))), frame(new_parent));
    let local = new_frame.inverse() * frame(entity);
    let kept =
        entity.and_then(|entity| world.get::<Transform>(entity)).filter(|_| local.is_finite()).map(
            |old| match old_frame.matrix3 == new_frame.matrix3 {
                true => Transform { position: local.translation, ..*old },
                false => Transform::from_matrix(local),
            },
        );
    session.attempt(|session| {
        session.edits().reparent(id, parent, before)?;
        kept.map_or(Ok(()), |kept| session.edits().set_transform(id, &kept))
    });
}

impl Hierarchy {
    fn rebuild(&mut self, session: &Session) {
        self.revision = session.outline_revision;
        self.lines.clear();
        let (world, Some(document)) = (session.live.world(), session.document()) else { return };
        let own_id = |entity| world.id(entity).filter(|id| document.entity(id).is_some());
        let mut waiting: Vec<_> = world.children(None).iter().rev().map(|root| (*root, 0)).collect();
        while let Some((entity, depth)) = waiting.pop() {
            let (id, children) = (own_id(entity), world.children(Some(entity)));
            self.lines.extend(id.map(|id| Line {
                id: id.clone(),
                depth,
                has_children: children.iter().any(|child| own_id(*child).is_some()),
            }));
            if id.is_none_or(|id| !self.collapsed.contains(id)) {
                waiting.extend(children.iter().rev().map(|child| (*child, depth + usize::from(id.is_some()))));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::toolbar(ui, |ui| widgets::menu(ui, icon::PLUS, "Add", |ui| session.add_menu(ui, None)));
        let must_reveal = self.revealed != session.selected || session.wants_rename;
        if must_reveal {
            let (world, entity) = (session.live.world(), session.selected_entity());
            let ancestors = std::iter::successors(entity, |entity| world.parent(*entity))
                .skip(1)
                .filter_map(|entity| world.id(entity));
            self.revision *= u64::from(ancestors.filter(|id| self.collapsed.remove(*id)).count() == 0);
            self.revealed = session.selected.clone();
        }
        if self.revision != session.outline_revision {
            self.rebuild(session);
        }
        let area = ui.available_rect_before_wrap();
        if ui.rect_contains_pointer(area) {
            session.hint =
                "Drag a row onto another to reparent it, or between rows to reorder. Double-click to rename.";
        }
        let background = ui.interact(area, ui.id().with("background"), egui::Sense::CLICK);
        background.clicked().then(|| session.select(None));
        background.context_menu(|ui| session.add_menu(ui, None));
        if self.lines.is_empty() {
            widgets::empty(ui, "Add an entity, or drag art in from Assets.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.lines.len(), |ui, rows| {
            if let Some(index) = must_reveal
                .then(|| self.lines.iter().position(|line| Some(&line.id) == session.selected.as_ref()))
                .flatten()
            {
                let top = ui.max_rect().top() + (index as f32 - rows.start as f32) * ROW;
                ui.scroll_to_rect(Rect::from_x_y_ranges(area.x_range(), top..=top + ROW), None);
            }
            self.lines[rows].to_vec().iter().for_each(|line| self.line(ui, session, line));
            let below = area.with_min_y(ui.cursor().top());
            Self::accept_drop(ui, session, below, session.default_parent(), None);
        });
    }

    fn accept_drop(ui: &Ui, session: &mut Session, rect: Rect, parent: Option<Name>, before: Option<&Name>) {
        let accepts = |dragged: &Dragged| match dragged {
            Dragged::Entity(id) => Some(id) != parent.as_ref(),
            Dragged::Asset(path) => session.can_place(path),
        };
        match widgets::drop_target(ui, rect, accepts) {
            Some(Dragged::Entity(id)) => reparent(session, &id, parent.as_ref(), before),
            Some(Dragged::Asset(path)) => session.place_asset(&path, parent, session.camera.target),
            None => {}
        }
    }

    fn line(&mut self, ui: &mut Ui, session: &mut Session, Line { id, depth, has_children }: &Line) {
        let Some(node) = session.document().and_then(|document| document.entity(id)) else { return };
        let (name, parent) =
            (node.text_at("name").cloned().unwrap_or_else(|| "Entity".into()), node.text_at("parent").cloned());
        let has_problem =
            session.checker.within(session.live.file(), &myrio_runtime::place!["entities", id]).next().is_some();
        let tint = has_problem.then_some(tokens(ui).error).or(node.get("prefab").map(|_| tokens(ui).accent));
        let (is_selected, is_open) =
            (session.selected.as_ref() == Some(id), has_children.then(|| !self.collapsed.contains(id)));
        let row = Row { depth: *depth, is_open, is_selected, tint, ..Row::new(symbol_of(node), &name) }.show(ui, id);
        let (response, rect) = (&row.response, row.response.rect);
        if row.toggled {
            _ = self.collapsed.remove(id) || self.collapsed.insert(id.clone());
            self.revision = 0;
        }
        if response.clicked() || response.secondary_clicked() {
            session.select(Some(id.clone()));
        }
        let field = ui.id().with("rename");
        if response.double_clicked()
            || (is_selected && !session.graph.has_focus() && std::mem::take(&mut session.wants_rename))
        {
            self.renaming = Some(id.clone());
            widgets::begin_typing(ui.ctx(), field, &name);
        }
        if self.renaming.as_ref() == Some(id) {
            let room = rect.with_min_x(row.symbol_rect.right()).shrink(1.0);
            let typed =
                widgets::finished_text(&mut ui.new_child(UiBuilder::new().max_rect(room)), field, &name, room.width());
            typed
                .filter(|typed| !typed.trim().is_empty())
                .into_iter()
                .for_each(|typed| session.edits().rename(id, typed.trim()));
            self.renaming = self.renaming.take().filter(|_| ui.memory(|memory| memory.has_focus(field)));
        }
        response.context_menu(|ui| {
            ui.menu_button("Add child", |ui| session.add_menu(ui, Some(id.clone())));
            for command in [Command::Rename, Command::Duplicate, Command::Delete, Command::MakePrefab] {
                command.menu_item(ui, Some(session)).then(|| session.run(command));
            }
        });
        widgets::drag_source(response, &name, || Dragged::Entity(id.clone()));
        let (gap, body) = rect.split_top_bottom_at_y(rect.top() + 5.0);
        Self::accept_drop(ui, session, gap, parent, Some(id));
        Self::accept_drop(ui, session, body, Some(id.clone()), None);
    }
}
