//! What the left button does in the scene: selecting, and dragging what is selected.

use super::camera::Lens;
use super::gizmo::{Gizmo, Handle, Subject, Tool};
use super::picking::{self, Markers};
use super::rectangle::{Grip, Rectangle};
use super::snapping::{Guides, Magnet, Neighbours, Snapping};
use crate::app::align::Bounds;
use crate::app::session::Session;
use crate::app::theme::tokens;
use egui::{Key, PointerButton, Pos2, Rect, Response, Ui};
use myrio_runtime::Name;

enum Held {
    Gizmo(Box<Gizmo>, Handle, Vec<Subject>, Bounds),
    Rectangle(Box<Rectangle>, Grip),
    /// With what was selected before, and stays so.
    Box(Vec<Name>),
}

struct Drag {
    held: Held,
    from: Pos2,
    neighbours: Neighbours,
}

#[derive(Default)]
pub struct Gestures {
    drag: Option<Drag>,
    guides: Guides,
}

fn gizmo_of(session: &Session, lens: Lens) -> Option<Gizmo> {
    let entity = session.selected_entity().filter(|entity| !session.is_locked(*entity))?;
    Gizmo::new(session.shown_world(), entity, session.tool, session.uses_local_axes, lens)
}

fn rectangle_of(session: &Session, lens: Lens) -> Option<Rectangle> {
    Rectangle::new(session, lens).filter(|_| session.tool == Tool::Rectangle)
}

impl Gestures {
    /// Before the scene is drawn, so that it never lags behind the pointer.
    pub fn continue_drag(&mut self, ui: &Ui, session: &mut Session, response: &Response, lens: Lens) {
        let (pointer, keys, escapes) =
            ui.input(|input| (input.pointer.interact_pos(), input.modifiers, input.key_pressed(Key::Escape)));
        self.drag.take_if(|_| escapes);
        self.guides.clear();
        let Some((Drag { held, from, neighbours }, to)) = self.drag.as_mut().zip(pointer) else { return };
        if !neighbours.range.contains(to) && !matches!(held, Held::Box(_)) {
            *neighbours = Neighbours::new(session, &lens, to);
        }
        let snapping = Snapping { to_grid: session.snapping.to_grid != keys.command, ..session.snapping };
        let magnet = Magnet { snapping, neighbours, lens };
        match held {
            Held::Gizmo(gizmo, handle, subjects, bounds) => {
                let motion;
                (motion, self.guides) = gizmo.motion(*handle, [*from, to], *bounds, &magnet);
                subjects.iter().for_each(|subject| session.set_transform(&subject.id, &gizmo.carry(subject, motion)));
            }
            Held::Rectangle(rectangle, grip) => {
                self.guides = rectangle.drag(session, *grip, [*from, to], &magnet, keys.shift)
            }
            Held::Box(kept) if !response.dragged() => {
                let inside = picking::entities_within(session, &lens, Rect::from_two_pos(*from, to));
                session.select_all(kept.iter().cloned().chain(inside));
            }
            Held::Box(_) => {}
        }
        session.sync();
        self.drag.take_if(|_| !response.dragged());
    }

    pub fn paint(&self, ui: &Ui, session: &Session, response: &Response, lens: Lens) {
        let (painter, tokens, held) = (ui.painter_at(lens.rect), tokens(ui), self.drag.as_ref().map(|drag| &drag.held));
        for ends in self.guides.iter().filter_map(|[from, to]| lens.segment(*from, *to)) {
            painter.line_segment(ends, (1.0, tokens.error));
        }
        if let Some((Drag { held: Held::Box(_), from, .. }, to)) =
            self.drag.as_ref().zip(response.interact_pointer_pos())
        {
            painter.rect(
                Rect::from_two_pos(*from, to),
                0,
                tokens.accent.gamma_multiply(0.15),
                (1.0, tokens.accent),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(rectangle) = rectangle_of(session, lens) {
            let hovered = || rectangle.grip_at(response.hover_pos()?);
            rectangle.paint(ui, if let Some(Held::Rectangle(_, grip)) = held { Some(*grip) } else { hovered() });
        } else if let Some(gizmo) = gizmo_of(session, lens) {
            let hovered = || gizmo.handle_at(response.hover_pos()?);
            gizmo.paint(ui, if let Some(Held::Gizmo(_, handle, ..)) = held { Some(*handle) } else { hovered() });
        }
    }

    pub fn use_pointer(&mut self, ui: &Ui, session: &mut Session, response: &Response, lens: Lens, markers: &Markers) {
        if response.hovered() {
            session.hint = match (&self.drag, lens.camera.is_flat) {
                (Some(_), _) => "Ctrl turns the grid on or off; Shift keeps a sprite's shape. Escape puts it back.",
                (None, true) => {
                    "Click to select, again for what is behind; Shift adds, or drags a box. Right or middle button pans; the wheel zooms."
                }
                (None, false) => {
                    "Click to select; Shift adds, or drags a box. The right button orbits, the middle one pans, and the wheel zooms."
                }
            };
        }
        let (pressed_at, keys, has_space) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers, input.key_down(Key::Space)));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let hits = picking::entities_at(session, &lens, markers, pointer);
            click(ui, session, response, hits);
        } else if let Some(from) =
            pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary) && !keys.alt && !has_space)
        {
            self.drag = Some(Drag { held: grab(ui, session, lens, markers, from), from, neighbours: Neighbours::NONE });
        }
    }
}

/// `hits` are as the world knows them, and stand for the instances that they are in.
fn click(ui: &Ui, session: &mut Session, response: &Response, hits: Vec<Name>) {
    let owners = picking::owners(session, &hits);
    let behind = owners.iter().skip_while(|hit| Some(*hit) != session.selected.as_ref()).nth(1);
    match (ui.input(|input| input.modifiers.shift || input.modifiers.command), owners.first()) {
        (true, first) => first.into_iter().for_each(|first| session.toggle_selected(first)),
        (false, first) if response.double_clicked() && first != hits.first() => session.select(hits.first().cloned()),
        (false, first) => session.select(behind.filter(|_| session.also_selected.is_empty()).or(first).cloned()),
    }
}

fn grab(ui: &Ui, session: &mut Session, lens: Lens, markers: &Markers, from: Pos2) -> Held {
    let rectangle = rectangle_of(session, lens);
    let mut handle = gizmo_of(session, lens).filter(|_| rectangle.is_none()).and_then(|gizmo| gizmo.handle_at(from));
    if let Some((grip, rectangle)) = rectangle.and_then(|rectangle| Some((rectangle.grip_at(from)?, rectangle))) {
        return Held::Rectangle(rectangle.into(), grip);
    }
    let adds = ui.input(|input| input.modifiers.shift);
    if handle.is_none() && !adds && matches!(session.tool, Tool::Move | Tool::Rectangle) {
        let hits = picking::entities_at(session, &lens, markers, from);
        let (world, owners) = (session.shown_world(), picking::owners(session, &hits));
        let above = hits
            .iter()
            .filter_map(|hit| world.find_by_id(hit))
            .flat_map(|hit| crate::app::selection::ancestry(world, hit));
        if !above.filter_map(|entity| world.id(entity)).any(|id| session.is_selected(id)) {
            session.select(owners.first().cloned());
        }
        handle = owners.first().map(|_| None);
    }
    let Some((gizmo, handle)) = gizmo_of(session, lens).zip(handle) else {
        return Held::Box(if adds { session.selected_ids() } else { Vec::new() });
    };
    let (world, mut tops) = (session.shown_world(), session.selected_tops());
    tops.retain(|(_, entity)| !session.is_locked(*entity));
    let bounds = tops.iter().map(|(_, entity)| Bounds::of(world, *entity)).reduce(Bounds::union);
    let subjects = tops.into_iter().filter_map(|(id, entity)| Subject::new(world, id, entity)).collect();
    Held::Gizmo(gizmo.into(), handle, subjects, bounds.unwrap_or(Bounds::point(glam::DVec3::ZERO)))
}
