//! States as boxes and links as arrows, on a canvas that pans and zooms.

use super::arrows;
use crate::app::commands::Command;
use crate::app::session::{GraphPart, Session};
use crate::app::theme::{self, tokens};
use crate::app::widgets::{self, Dragged};
use egui::{Align2, FontId, PointerButton, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use glam::DVec2;
use myrio_project::ops::{graph_layout, title_of};
use myrio_runtime::graph::{ANY_STATE, LayerDef, LayerStatus, LinkDef, Repeat};
use myrio_runtime::{Name, place};
use std::collections::HashMap;

const STATE: Vec2 = vec2(140.0, 44.0);
const ANY: Vec2 = vec2(96.0, 30.0);

#[derive(Default)]
pub struct Canvas {
    /// The graph and layer that `view` is for, and the part of the canvas that is seen.
    view: Option<((Name, usize), Rect)>,
    /// From the pointer to the centre of the box being dragged.
    grab: Vec2,
}

/// One layer as it is drawn in this frame. A box is a state's index, or `None` for any state.
struct Diagram<'a> {
    layer: LayerDef,
    boxes: Vec<(Option<usize>, Rect)>,
    status: Option<&'a LayerStatus>,
    pointer: Option<Pos2>,
}

fn to_canvas(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

fn snapped(point: Pos2) -> DVec2 {
    (DVec2::new(point.x.into(), point.y.into()) / 10.0).round() * 10.0
}

fn boxes(session: &Session) -> Vec<(Option<usize>, Rect)> {
    let layer = session
        .graph_file
        .as_ref()
        .and_then(|file| session.project.document(file)?.at(&place!["layers", session.layer]));
    let Some(layout) = layer.map(graph_layout).filter(|layout| !layout.states.is_empty()) else { return Vec::new() };
    let states = layout
        .states
        .into_iter()
        .enumerate()
        .map(|(index, centre)| (Some(index), Rect::from_center_size(to_canvas(centre), STATE)));
    [(None, Rect::from_center_size(to_canvas(layout.any), ANY))].into_iter().chain(states).collect()
}

impl Canvas {
    pub fn fit(&mut self) {
        self.view = None;
    }

    /// Without a position, it goes in the first free place from the middle of the view.
    pub fn add_state(&mut self, session: &mut Session, clip: Option<&Name>, position: Option<Pos2>) {
        let (taken, middle) = (boxes(session), self.view.as_ref().map_or(Pos2::ZERO, |(_, view)| view.center()));
        let is_free = |centre: &Pos2| taken.iter().all(|(_, rect)| !rect.expand2(STATE / 2.0).contains(*centre));
        let position = position
            .or_else(|| (0..100).map(|step| middle + vec2(0.0, 30.0 * step as f32)).find(is_free))
            .unwrap_or(middle);
        session.graph_part =
            session.graph_edits().map(|mut edits| GraphPart::State(edits.add_state(clip, snapped(position))));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, status: Option<&LayerStatus>) {
        let (outer, key) =
            (ui.available_rect_before_wrap(), (session.graph_file.clone().unwrap_or_default(), session.layer));
        ui.painter().rect_filled(outer, 0, tokens(ui).well);
        widgets::name_widget(&ui.interact(outer, ui.id().with("canvas"), Sense::hover()), "Graph canvas");
        let mut diagram = Diagram { layer: session.graph_layer(), boxes: boxes(session), status, pointer: None };
        if diagram.boxes.is_empty() {
            ui.painter().text(
                outer.center(),
                Align2::CENTER_CENTER,
                "Open a model in Assets, and drag its clips here.",
                theme::font(),
                tokens(ui).weak,
            );
        }
        let whole = || {
            let content = diagram
                .boxes
                .iter()
                .map(|(_, rect)| rect.expand(24.0))
                .reduce(Rect::union)
                .unwrap_or(Rect::from_min_size(vec2(-90.0, -60.0).to_pos2(), outer.size()));
            Rect::from_center_size(content.center(), content.size().max(outer.size()))
        };
        let mut view = self.view.take().filter(|(shown, _)| *shown == key).map_or_else(whole, |(_, view)| view);
        let shown = egui::Scene::new().zoom_range(0.15..=1.5).show(ui, &mut view, |ui| {
            let to_canvas = ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default();
            diagram.pointer = ui.ctx().pointer_interact_pos().map(|pointer| to_canvas * pointer);
            let hovered_link = diagram.links(ui, session);
            diagram.boxes.iter().for_each(|(index, rect)| self.state_box(ui, session, &diagram, *index, *rect));
            hovered_link
        });
        self.view = Some((key, view));
        if ui.ctx().pointer_hover_pos().is_some_and(|pointer| outer.contains(pointer)) {
            session.hint = "Drag from a state's dot to another state to link them. Drag the background to pan; Ctrl and the wheel zoom.";
        }
        if shown.response.clicked() {
            session.graph_part = shown.inner.map(GraphPart::Link);
            session.selected = session.selected.take().filter(|_| shown.inner.is_some());
        }
        if let Some(Dragged::Asset(clip)) = widgets::drop_target(ui, outer, |dragged| session.is_clip(dragged)) {
            self.add_state(session, Some(&clip), diagram.pointer);
        }
    }

    fn state_box(&mut self, ui: &Ui, session: &mut Session, diagram: &Diagram, index: Option<usize>, rect: Rect) {
        let name: Name = index
            .and_then(|index| diagram.layer.states.get(index))
            .map_or(ANY_STATE.into(), |state| state.name.clone());
        let body = ui.interact(rect, ui.id().with(("state", index)), Sense::CLICK | Sense::DRAG);
        let port = ui.interact(
            Rect::from_center_size(rect.right_center(), vec2(20.0, 20.0)),
            body.id.with("port"),
            Sense::DRAG,
        );
        widgets::name_widget(&body, &format!("State {name}"));
        widgets::name_widget(&port, &format!("Link from {name}"));
        if body.clicked() || body.secondary_clicked() || body.drag_started() {
            session.graph_part = index.map(GraphPart::State);
        }
        if let Some(pressed) = ui.input(|input| input.pointer.press_origin()).filter(|_| body.drag_started()) {
            self.grab =
                rect.center() - ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default() * pressed;
        }
        if let Some((pointer, mut edits)) =
            diagram.pointer.filter(|_| body.dragged_by(PointerButton::Primary)).zip(session.graph_edits())
        {
            edits.move_state(index, snapped(pointer + self.grab));
        }
        if index.is_some() {
            body.context_menu(|ui| {
                ui.button("Start here")
                    .clicked()
                    .then(|| session.graph_edits().map(|mut edits| edits.set_start(&name)));
                Command::Delete.menu_item(ui, Some(session)).then(|| session.run(Command::Delete));
            });
        }
        if ui.is_rect_visible(rect) {
            diagram.paint_box(ui, session, index, rect, body.hovered());
            let color = if port.hovered() || port.dragged() { tokens(ui).accent } else { tokens(ui).weak };
            ui.painter().circle(
                rect.right_center(),
                if port.hovered() { 6.0 } else { 4.5 },
                color,
                (1.5, tokens(ui).well),
            );
        }
        let Some(pointer) = diagram.pointer else { return };
        if port.dragged() {
            arrows::paint(ui.painter(), &[rect.right_center(), pointer], 2.0, tokens(ui).accent);
        }
        let is_dropped =
            port.drag_stopped() && !port.rect.contains(pointer) && ui.input(|input| input.pointer.any_released());
        let target = diagram
            .boxes
            .iter()
            .rev()
            .filter(|(_, rect)| is_dropped && rect.expand(6.0).contains(pointer))
            .find_map(|(index, _)| diagram.layer.states.get((*index)?));
        if let Some((to, mut edits)) = target.zip(session.graph_edits()) {
            let link = edits.add_link(&LinkDef {
                from: name,
                to: to.name.clone(),
                at: Some(1.0),
                fade: 0.2,
                ..LinkDef::default()
            });
            (session.graph_part, session.new_link) = (Some(GraphPart::Link(link)), Some(link));
        }
    }
}

fn has_problem(session: &Session, list: &str, index: usize) -> bool {
    session
        .checker
        .within(session.graph_file.as_deref().unwrap_or_default(), &place!["layers", session.layer, list, index])
        .next()
        .is_some()
}

impl Diagram<'_> {
    /// Paints them, and returns the one under the pointer.
    fn links(&self, ui: &Ui, session: &Session) -> Option<usize> {
        let name_of =
            |index: Option<usize>| index.map_or(Some(ANY_STATE), |index| Some(&*self.layer.states.get(index)?.name));
        let rects: HashMap<_, _> =
            self.boxes.iter().filter_map(|(index, rect)| Some((name_of(*index)?, *rect))).collect();
        let (mut lanes, mut lines) = (HashMap::new(), Vec::new());
        for (index, link) in self.layer.links.iter().enumerate() {
            let (Some(from), Some(to)) = (rects.get(&*link.from), rects.get(&*link.to)) else { continue };
            let lane = *lanes.entry((&link.from, &link.to)).and_modify(|lane| *lane += 1).or_insert(0);
            lines.extend(
                ui.is_rect_visible(from.union(*to).expand(40.0))
                    .then(|| (index, link, lane, arrows::route(*from, *to, lane))),
            );
        }
        let distances = self.pointer.into_iter().flat_map(|pointer| {
            lines.iter().map(move |(index, .., line)| (*index, widgets::distance_to_line(pointer, line)))
        });
        let hovered = distances
            .filter(|(_, distance)| *distance < 8.0)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(index, _)| index);
        let tokens = tokens(ui);
        for (index, link, lane, line) in lines {
            let fading = self.status.filter(|status| status.link == Some(index) && status.current.weight < 1.0);
            let (width, color) = match () {
                () if fading.is_some() => (3.0, tokens.live),
                () if session.graph_part == Some(GraphPart::Link(index)) => (2.5, tokens.accent),
                () if has_problem(session, "links", index) => (2.0, tokens.error),
                () => (1.5, if hovered == Some(index) { tokens.text } else { tokens.weak }),
            };
            arrows::paint(ui.painter(), &line, width, color);
            fading.map(|status| {
                ui.painter().circle_filled(line[0].lerp(line[line.len() - 1], status.current.weight as f32), 5.0, color)
            });
            let words = [
                (!link.when.is_empty()).then(|| link.when.chars().take(28).collect()),
                link.at.map(|at| format!("at {:.0}%", at * 100.0)),
            ];
            let (at, align) = arrows::caption_place(&line);
            ui.painter().text(
                at + vec2(0.0, -4.0 * lane as f32),
                align,
                words.into_iter().flatten().collect::<Vec<String>>().join(", "),
                FontId::proportional(11.0),
                color,
            );
        }
        hovered
    }

    fn paint_box(&self, ui: &Ui, session: &Session, index: Option<usize>, rect: Rect, is_hovered: bool) {
        let (tokens, painter) = (tokens(ui), ui.painter());
        let Some((index, state)) = index.and_then(|index| Some((index, self.layer.states.get(index)?))) else {
            painter.rect(rect, 15, tokens.panel, (1.0, tokens.detector), StrokeKind::Inside);
            painter.text(rect.center(), Align2::CENTER_CENTER, "Any state", theme::font(), tokens.text);
            return;
        };
        let playing = self.status.and_then(|status| {
            [&status.current].into_iter().chain(&status.outgoing).find(|playing| playing.name == state.name)
        });
        let fill = (if is_hovered { tokens.hover } else { tokens.control })
            .lerp_to_gamma(tokens.live, playing.map_or(0.0, |playing| playing.weight as f32 * 0.4));
        let stroke = match () {
            () if session.graph_part == Some(GraphPart::State(index)) => (2.0, tokens.accent),
            () if has_problem(session, "states", index) => (2.0, tokens.error),
            () => (1.0, tokens.line),
        };
        painter.rect(rect, 6, fill, stroke, StrokeKind::Inside);
        if let Some(playing) = playing {
            let left = rect.left_bottom() + vec2(6.0, -4.0);
            painter.line_segment(
                [left, left + vec2((rect.width() - 12.0) * playing.progress as f32, 0.0)],
                (2.5, tokens.live),
            );
        }
        if self.layer.start == state.name || (self.layer.start.is_empty() && index == 0) {
            painter.text(
                rect.left_top() + vec2(4.0, -2.0),
                Align2::LEFT_BOTTOM,
                "Start",
                FontId::proportional(11.0),
                tokens.warning,
            );
        }
        let repeat = if let Repeat::Times(times) = state.repeat { format!("{times}×") } else { "loops".into() };
        let detail = state.motion.as_ref().map_or("no clip".into(), |clip| format!("{} · {repeat}", title_of(clip)));
        let inside = painter.with_clip_rect(rect.shrink2(vec2(6.0, 0.0)));
        inside.text(
            rect.left_center() + vec2(10.0, -8.0),
            Align2::LEFT_CENTER,
            &*state.name,
            FontId::proportional(13.0),
            tokens.text,
        );
        inside.text(
            rect.left_center() + vec2(10.0, 8.0),
            Align2::LEFT_CENTER,
            detail,
            FontId::proportional(11.0),
            tokens.weak,
        );
    }
}
