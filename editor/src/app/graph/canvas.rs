//! The mouse on the canvas: selecting, moving, linking, panning and zooming.

use super::diagram::{Diagram, FAR_ZOOM, comment_rect, snapped, to_canvas};
use super::{arrows, editing};
use crate::app::commands::Command;
use crate::app::session::Session;
use crate::app::theme::{self, tokens};
use crate::app::widgets::{self, Dragged};
use crate::app::words::tr;
use egui::{Align2, DragPanButtons, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use glam::DVec2;
use myrio_project::FileKind;
use myrio_project::ops::{Comment, Location, Part};
use myrio_runtime::Name;
use myrio_runtime::graph::{ANY_STATE, LinkDef, MotionDef, StateDef, SubGraph};
use std::collections::HashMap;

#[derive(Default)]
pub struct Canvas {
    /// How the layers and sub-graphs that are not shown were last seen.
    earlier_views: HashMap<Location, Rect>,
    /// Where each part that is being dragged began.
    dragged: Vec<(Part, DVec2)>,
    /// What was selected when a box began to be drawn, if that is being added to.
    kept: Vec<Part>,
    menu_at: Option<Pos2>,
}

/// The pointer, in the canvas's own space.
#[derive(Clone, Copy)]
struct Pointer {
    now: Option<Pos2>,
    pressed_at: Option<Pos2>,
    zoom: f32,
    adds: bool,
}

impl Pointer {
    fn over(ui: &Ui) -> Self {
        let to_canvas = ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default();
        ui.input(|input| Self {
            now: input.pointer.interact_pos().map(|pointer| to_canvas * pointer),
            pressed_at: input.pointer.press_origin().map(|pointer| to_canvas * pointer),
            zoom: 1.0 / to_canvas.scaling,
            adds: input.modifiers.shift || input.modifiers.command,
        })
    }
}

fn click(session: &mut Session, part: Part, adds: bool) {
    let mut parts = if adds { session.graph.selection.clone() } else { Vec::new() };
    match parts.iter().position(|known| *known == part) {
        Some(index) => _ = parts.remove(index),
        None => parts.push(part),
    }
    session.graph.select(parts);
}

fn extent(session: &Session, diagram: &Diagram, is_wanted: impl Fn(&Part) -> bool) -> Option<Rect> {
    let comments = session
        .graph
        .layout
        .comments
        .iter()
        .enumerate()
        .map(|(index, comment)| (Part::Comment(index), comment_rect(comment)));
    let links = diagram.arrows.iter().map(|arrow| (Part::Link(arrow.link), Rect::from_points(&arrow.line)));
    let parts = diagram.boxes.iter().copied().chain(comments).chain(links);
    parts.filter(|(part, _)| is_wanted(part)).map(|(_, rect)| rect.expand(30.0)).reduce(Rect::union)
}

impl Canvas {
    fn view(&mut self, session: &mut Session, diagram: &Diagram, size: Vec2) -> Rect {
        let around = |content: Rect| Rect::from_center_size(content.center(), content.size().max(size));
        let remembered = match session.canvas.view.take() {
            Some((location, view)) if location == session.graph.location => Some(view),
            Some((location, view)) => {
                self.earlier_views.insert(location, view);
                self.earlier_views.remove(&session.graph.location)
            }
            None => None,
        };
        let whole = || {
            extent(session, diagram, |_| true).map_or(Rect::from_min_size(vec2(-110.0, -60.0).to_pos2(), size), around)
        };
        let view = remembered.unwrap_or_else(whole);
        let selection =
            extent(session, diagram, |part| session.graph.wants_reveal && session.graph.selection.contains(part));
        session.graph.wants_reveal = false;
        selection.filter(|rect| !view.contains_rect(*rect) || view.width() > size.x * 2.0).map_or(view, around)
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (outer, diagram) = (ui.available_rect_before_wrap(), Diagram::new(ui, session));
        ui.painter().rect_filled(outer, 0, tokens(ui).well);
        widgets::name_widget(&ui.interact(outer, ui.id().with("canvas"), Sense::hover()), "Graph canvas");
        if diagram.boxes.is_empty() {
            let advice = "Open a model in Assets and drag its clips here, or right-click to add a blend.";
            ui.painter().text(outer.center(), Align2::CENTER_CENTER, tr(advice), theme::font(), tokens(ui).weak);
        }
        let (location, mut view) = (session.graph.location.clone(), self.view(session, &diagram, outer.size()));
        let pans = ui.input(|input| input.modifiers.alt || input.key_down(egui::Key::Space));
        let buttons = if pans { DragPanButtons::all() } else { DragPanButtons::MIDDLE | DragPanButtons::SECONDARY };
        let scene = egui::Scene::new().zoom_range(0.05..=1.5).drag_pan_buttons(buttons);
        let shown = scene.show(ui, &mut view, |ui| (self.contents(ui, session, &diagram), ui.painter().clone()));
        let ((pointer, painter), background) = (shown.inner, shown.response);
        widgets::name_widget(&background, "Graph background");
        let is_over = ui.ctx().pointer_hover_pos().is_some_and(|pointer| outer.contains(pointer));
        (session.canvas.view, session.canvas.pointer) = (Some((location, view)), pointer.now.filter(|_| is_over));
        if is_over {
            session.hint = "Drag from a dot to link. Drag the background to select; the right button pans; Ctrl and the wheel zoom. Double-click to go inside.";
        }
        if background.clicked() {
            match pointer.now.and_then(|pointer| diagram.link_at(pointer)) {
                Some(link) => click(session, Part::Link(link), pointer.adds),
                None => session.select(None),
            }
        }
        if let Some(area) = self.box_select(session, &diagram, &background, pointer).filter(|_| !pans) {
            painter.rect(
                area,
                0,
                tokens(ui).accent.gamma_multiply(0.12),
                (1.0 / pointer.zoom, tokens(ui).accent),
                egui::StrokeKind::Inside,
            );
        }
        self.menu_at = if background.secondary_clicked() { pointer.now } else { self.menu_at };
        background.context_menu(|ui| {
            editing::add_menu(ui, session, self.menu_at);
            ui.separator();
            session.canvas.pointer = self.menu_at;
            session.command_items(ui, &[Command::Paste, Command::SelectAll, Command::Arrange]);
        });
        self.accept_drop(ui, session, outer, pointer);
    }

    fn accept_drop(&mut self, ui: &Ui, session: &mut Session, outer: Rect, pointer: Pointer) {
        let is_graph = |path: &Name| {
            session.project.kind_of(path) == Some(FileKind::Graph) && *path != session.graph.location.file
        };
        let accepts =
            |dragged: &Dragged| session.is_clip(dragged) || matches!(dragged, Dragged::Asset(path) if is_graph(path));
        let state = match widgets::drop_target(ui, outer, accepts) {
            Some(Dragged::Asset(path)) if is_graph(&path) => {
                StateDef { sub_graph: Some(SubGraph::File(path)), ..StateDef::default() }
            }
            Some(Dragged::Asset(clip)) => {
                StateDef { motion: Some(MotionDef::Clip(session.playable(&clip))), ..StateDef::default() }
            }
            _ => return,
        };
        session.add_state(&state, pointer.now);
    }

    fn box_select(
        &mut self,
        session: &mut Session,
        diagram: &Diagram,
        background: &Response,
        pointer: Pointer,
    ) -> Option<Rect> {
        let pans = background.ctx.input(|input| input.modifiers.alt || input.key_down(egui::Key::Space));
        let area = Rect::from_two_pos(
            pointer.pressed_at?,
            pointer.now.filter(|_| background.dragged_by(PointerButton::Primary) && !pans)?,
        );
        if background.drag_started() {
            self.kept = if pointer.adds { session.graph.selection.clone() } else { Vec::new() };
        }
        let boxes = diagram.boxes.iter().filter(|(_, rect)| area.intersects(*rect)).map(|(part, _)| *part);
        let comments = session
            .graph
            .layout
            .comments
            .iter()
            .enumerate()
            .filter(|(_, comment)| area.contains_rect(comment_rect(comment)));
        let inside =
            boxes.chain(comments.map(|(index, _)| Part::Comment(index))).filter(|part| !self.kept.contains(part));
        let parts: Vec<_> = self.kept.iter().copied().chain(inside).collect();
        session.graph.select(parts);
        Some(area)
    }

    /// Everything is painted before anything is acted on, since an action may open another sub-graph.
    fn contents(&mut self, ui: &Ui, session: &mut Session, diagram: &Diagram) -> Pointer {
        let (pointer, layout, mut bodies, mut ports) =
            (Pointer::over(ui), session.graph.layout.clone(), Vec::new(), Vec::new());
        for (index, comment) in layout.comments.iter().enumerate() {
            let (part, rect) = (Part::Comment(index), comment_rect(comment));
            Diagram::paint_comment(ui, comment, session.graph.selection.contains(&part));
            let title = ui.interact(rect.with_max_y(rect.top() + 26.0), ui.id().with(part), Sense::CLICK | Sense::DRAG);
            widgets::name_widget(&title, &tr!("Comment {text}", text = comment.text));
            let corner = ui.interact(
                Rect::from_min_max(rect.max - vec2(16.0, 16.0), rect.max),
                title.id.with("corner"),
                Sense::DRAG,
            );
            widgets::name_widget(&corner, "Resize the comment");
            if let Some(to) = pointer.now.filter(|_| corner.on_hover_cursor(egui::CursorIcon::ResizeNwSe).dragged()) {
                let size = (snapped(to) - comment.position).max(DVec2::new(80.0, 30.0));
                session.graph_edits().set_comment(index, &Comment { size, ..comment.clone() });
            }
            bodies.push((part, title));
        }
        diagram.paint_links(ui, session, pointer.now.and_then(|pointer| diagram.link_at(pointer)), pointer.zoom);
        // One that is held may be out of sight.
        let held = ui.ctx().dragged_id().or(ui.ctx().drag_stopped_id());
        let is_held =
            |part: Part| held.is_some_and(|held| [ui.id().with(part), ui.id().with(part).with("port")].contains(&held));
        for &(part, rect) in
            diagram.boxes.iter().filter(|(part, rect)| ui.is_rect_visible(rect.expand(20.0)) || is_held(*part))
        {
            let name = name_of(session, part);
            let body = ui.interact(rect, ui.id().with(part), Sense::CLICK | Sense::DRAG);
            widgets::name_widget(&body, &tr!("State {name}", name));
            let is_visible = ui.is_rect_visible(rect.expand(20.0));
            is_visible.then(|| diagram.paint_box(ui, session, (part, rect), body.hovered(), pointer.zoom));
            let port = body.id.with("port");
            if pointer.zoom >= FAR_ZOOM || ui.ctx().is_being_dragged(port) {
                let port =
                    ui.interact(Rect::from_center_size(rect.right_center(), vec2(20.0, 20.0)), port, Sense::DRAG);
                widgets::name_widget(&port, &tr!("Link from {name}", name));
                let color = if port.hovered() || port.dragged() { tokens(ui).accent } else { tokens(ui).weak };
                let radius = if port.hovered() { 6.0 } else { 4.5 };
                is_visible.then(|| ui.painter().circle(rect.right_center(), radius, color, (1.5, tokens(ui).well)));
                ports.push((part, port));
            }
            bodies.push((part, body));
        }
        ports.iter().for_each(|(part, port)| draw_link(ui, session, diagram, *part, port, pointer));
        bodies.iter().for_each(|(part, body)| self.handle(session, diagram, *part, body, pointer));
        pointer
    }

    fn handle(&mut self, session: &mut Session, diagram: &Diagram, part: Part, body: &Response, pointer: Pointer) {
        let is_grabbed = body.drag_started_by(PointerButton::Primary);
        if body.clicked() || ((is_grabbed || body.secondary_clicked()) && !session.graph.selection.contains(&part)) {
            click(session, part, pointer.adds);
        }
        if is_grabbed {
            self.dragged = grabbed(session, diagram);
        }
        if let Some((from, to)) =
            pointer.pressed_at.zip(pointer.now).filter(|_| body.dragged_by(PointerButton::Primary))
        {
            let moves: Vec<_> =
                self.dragged.iter().map(|(part, start)| (*part, snapped(to_canvas(*start) + (to - from)))).collect();
            session.graph_edits().move_parts(&moves);
        }
        body.context_menu(|ui| {
            if let Part::State(index) = part {
                state_menu(ui, session, index);
            }
            session.command_items(ui, &[Command::Cut, Command::Copy, Command::Duplicate, Command::Delete]);
        });
        match part {
            Part::State(index) if body.double_clicked() => session.graph.enter(&session.project, index),
            Part::Comment(_) if body.double_clicked() => session.wants_rename = true,
            _ => {}
        }
    }
}

fn name_of(session: &Session, part: Part) -> Name {
    let state = if let Part::State(index) = part { session.graph.machine.states.get(index) } else { None };
    state.map_or(ANY_STATE.into(), |state| state.name.clone())
}

/// The selection, with the boxes that lie in a selected comment.
fn grabbed(session: &Session, diagram: &Diagram) -> Vec<(Part, DVec2)> {
    let view = &session.graph;
    let comments =
        view.layout.comments.iter().enumerate().filter(|(index, _)| view.selection.contains(&Part::Comment(*index)));
    let is_taken = |(part, rect): &&(Part, Rect)| {
        view.selection.contains(part) || comments.clone().any(|(_, comment)| comment_rect(comment).contains_rect(*rect))
    };
    let boxes = diagram
        .boxes
        .iter()
        .filter(is_taken)
        .map(|(part, rect)| (*part, DVec2::new(rect.center().x.into(), rect.center().y.into())));
    boxes.chain(comments.clone().map(|(index, comment)| (Part::Comment(index), comment.position))).collect()
}

fn state_menu(ui: &mut Ui, session: &mut Session, index: usize) {
    let name = name_of(session, Part::State(index));
    ui.button(tr("Start here")).clicked().then(|| session.graph_edits().set_start(&name));
    if let Some(entity) = session.live_graph().and_then(|live| live.entity.clone()) {
        let state = session.graph.full_name(&name);
        if ui.button(tr("Travel here")).clicked() {
            session.send(myrio_runtime::Input::Travel { entity, state });
        } else if ui.button(tr("Play this now")).clicked() {
            session.send(myrio_runtime::Input::CrossFade { entity, state, seconds: 0.2 });
        }
    }
    ui.separator();
}

/// From one of several selected states, the link leaves them all.
fn draw_link(ui: &Ui, session: &mut Session, diagram: &Diagram, part: Part, port: &Response, pointer: Pointer) {
    let Some(end) = pointer.now.filter(|_| port.dragged() || port.drag_stopped()) else { return };
    let is_state = |part: &Part| matches!(part, Part::State(_));
    let is_among_selected = is_state(&part) && session.graph.selection.contains(&part);
    let sources =
        if is_among_selected { session.graph.selection.iter().copied().filter(is_state).collect() } else { vec![part] };
    for (_, rect) in diagram.boxes.iter().filter(|(part, _)| sources.contains(part)) {
        arrows::paint(ui.painter(), &[rect.right_center(), end], 2.0, tokens(ui).accent);
    }
    let is_dropped = port.drag_stopped() && !port.rect.contains(end) && ui.input(|input| input.pointer.any_released());
    let target =
        diagram.boxes.iter().rev().find(|(part, rect)| is_dropped && is_state(part) && rect.expand(6.0).contains(end));
    if let Some((to, _)) = target {
        let from = sources
            .iter()
            .filter(|source| sources.len() == 1 || *source != to)
            .map(|part| name_of(session, *part))
            .collect();
        let link = LinkDef { from, to: name_of(session, *to), at: Some(1.0), fade: 0.2, ..LinkDef::default() };
        let index = session.graph_edits().add_link(&link);
        session.graph.select([Part::Link(index)]);
        session.graph.new_link = Some(index);
    }
}
