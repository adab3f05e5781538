//! The pointer among the keys: selecting, moving and stretching them, and dragging tangents.

use super::clip::{numbers_mut, rounded, span_of};
use super::curves::Handle;
use super::key_bar::key_menu;
use super::rows::Row;
use super::sheet::Spot;
use super::{Canvas, TimelinePanel};
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets;
use egui::{PointerButton, Pos2, Rect, Response, Sense, vec2};
use myrio_project::ops::KeySet;
use myrio_runtime::asset::{Ease, Key, Tangent};
use myrio_runtime::{Flicks, Value};

const REACH: f32 = 8.0;

#[derive(Clone, Copy)]
enum Grip {
    Box,
    /// In the curve view, an axis moves up and down too.
    Key {
        time: Flicks,
        axis: Option<usize>,
    },
    /// One end of the selection.
    Edge {
        fixed: Flicks,
        moving: Flicks,
    },
    Tangent {
        handle: Handle,
        origin: Pos2,
        tangents: [Tangent; 2],
    },
}

pub struct Gesture {
    grip: Grip,
    from: Pos2,
    /// The selection as it began.
    keys: KeySet,
    /// The time and the amount that were last applied.
    applied: (Flicks, f64),
}

fn nearest<T: Copy>(items: &[T], pointer: Pos2, place: impl Fn(&T) -> Pos2) -> Option<T> {
    let distance = |item: &T| place(item).distance(pointer);
    items
        .iter()
        .filter(|item| distance(item) <= REACH)
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
        .copied()
}

/// Moves one handle to `(seconds, rise)`. The other turns with it to keep the curve smooth, unless it `breaks`.
fn dragged_tangents(
    mut tangents: [Tangent; 2],
    Handle { axis, side, .. }: Handle,
    (seconds, rise): (f64, f64),
    breaks: bool,
) -> [Tangent; 2] {
    let held = &mut tangents[side];
    // A key's axes share the handle's time, and the others keep their slopes.
    let growth = if held.seconds == 0.0 { 0.0 } else { seconds / held.seconds };
    *held = Tangent { seconds, rise: held.rise.map(|rise| rise * growth) };
    held.rise[axis] = rise;
    if !breaks {
        tangents[1 - side].rise[axis] = rise / seconds * tangents[1 - side].seconds;
    }
    tangents.map(|tangent| Tangent {
        seconds: rounded(tangent.seconds, 4),
        rise: tangent.rise.map(|rise| rounded(rise, 4)),
    })
}

fn raise(key: &mut Key, axis: usize, amount: f64, decimals: i32) {
    let is_color = matches!(key.value, Value::Color(_));
    if let Some(number) = numbers_mut(&mut key.value).get_mut(axis).filter(|_| amount != 0.0) {
        let raised = rounded(*number + amount, decimals.max(0));
        *number = if is_color { raised.clamp(0.0, 1.0) } else { raised };
    }
}

impl TimelinePanel {
    pub(super) fn keys(&mut self, canvas: &Canvas, session: &mut Session, response: &Response) {
        let selection = &session.timeline.selection;
        self.curves.handles.clear();
        let spots = match self.shows_curves {
            true => self.curves.paint(canvas, &self.rows.chosen, selection, self.gesture.is_some()),
            false => canvas.paint_sheet(selection),
        };
        spots.iter().for_each(|spot| canvas.name_spot(*spot));
        let edges = paint_selection(canvas, &spots, selection);
        let (pressed_at, adds) =
            canvas.ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift || input.modifiers.command));
        let spot_at = |pointer: Pos2| nearest(&spots, pointer, |spot| spot.at);
        let keys_of = |spot: Spot| canvas.open.keys_in(spot.row.tracks(canvas.open), spot.time, spot.time);
        if let Some(from) = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            let edge = edges.iter().find(|(rect, _)| rect.contains(from)).map(|(_, grip)| *grip);
            let grip = match (nearest(&self.curves.handles, from, |handle| handle.at), spot_at(from)) {
                (Some(handle), spot) if spot.is_none_or(|spot| handle.at.distance(from) < spot.at.distance(from)) => {
                    let value = canvas.open.number_at((handle.key.0, handle.axis), handle.key.1);
                    let origin = egui::pos2(canvas.bar.x(handle.key.1.seconds()), self.curves.y(canvas.rect, value));
                    Grip::Tangent { handle, origin, tangents: canvas.open.tangents(handle.key) }
                }
                _ if let Some(edge) = edge => edge,
                (_, Some(spot)) => {
                    session.pick_keys(keys_of(spot), adds);
                    let axis = if let Row::Axis(_, axis) = spot.row { axis } else { 0 };
                    Grip::Key { time: spot.time, axis: self.shows_curves.then_some(axis) }
                }
                _ if let [(left, Grip::Edge { moving, .. }), (right, _)] = edges[..]
                    && left.union(right).contains(from)
                    && !adds
                    && !self.shows_curves =>
                {
                    Grip::Key { time: moving, axis: None }
                }
                _ => {
                    session.pick_keys(KeySet::new(), adds);
                    Grip::Box
                }
            };
            self.gesture =
                Some(Gesture { grip, from, keys: session.timeline.selection.clone(), applied: (Flicks::NEVER, 0.0) });
        }
        self.continue_gesture(canvas, session, response);
        if let Some(pointer) = response.interact_pointer_pos() {
            let keys = spot_at(pointer).map(keys_of).unwrap_or_default();
            if response.double_clicked() {
                self.double_click(canvas, session, pointer, spot_at(pointer));
            } else if response.clicked()
                && nearest(&self.curves.handles, pointer, |handle| handle.at).is_none_or(|_| !keys.is_empty())
            {
                session.graph.select([]);
                let selection = &mut session.timeline.selection;
                *selection = if !adds {
                    keys
                } else if keys.is_subset(selection) {
                    &*selection - &keys
                } else {
                    &*selection | &keys
                };
            } else if response.secondary_clicked() && !keys.is_empty() {
                session.pick_keys(keys, false);
            }
        }
        response.context_menu(|ui| key_menu(ui, session));
        if let Some(pointer) = response.hover_pos() {
            edges
                .iter()
                .any(|(rect, _)| rect.contains(pointer))
                .then(|| canvas.ui.ctx().set_cursor_icon(egui::CursorIcon::ResizeHorizontal));
            session.hint = match (self.gesture.as_ref().map(|gesture| gesture.grip), self.shows_curves) {
                (Some(Grip::Tangent { .. }), _) => "Hold Alt to move this handle alone. Escape puts it back.",
                (Some(Grip::Key { .. }), true) => "Hold Shift to move along one axis only. Escape puts it back.",
                (Some(_), _) => "Escape puts it back.",
                (None, true) => {
                    "Drag keys and their handles. Double-click a curve to add a key. Click a row to see its curve alone."
                }
                (None, false) => {
                    "Click or drag a box to select keys. Double-click to add one. Ctrl and the wheel zoom; F frames."
                }
            };
        }
    }

    /// On a key it brings the playhead there. Elsewhere it adds one.
    fn double_click(&self, canvas: &Canvas, session: &mut Session, pointer: Pos2, spot: Option<Spot>) {
        let time = session.timeline.grid.snap(canvas.bar.seconds(pointer.x)).min(canvas.open.last_time());
        let time = spot.map_or(time, |spot| spot.time);
        let row = match self.shows_curves {
            true => self.curves.row_under(canvas, pointer).map(Row::Track),
            false => canvas.rows.iter().find(|(_, label)| label.y_range().contains(pointer.y)).map(|(row, _)| *row),
        };
        if let Some(tracks) = row.filter(|_| spot.is_none()).map(|row| row.tracks(canvas.open)) {
            session.insert_keys(&tracks, time);
            session.timeline.selection = tracks.into_iter().map(|row| (row, time)).collect();
        }
        session.timeline.go_to(time);
    }

    fn continue_gesture(&mut self, canvas: &Canvas, session: &mut Session, response: &Response) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let (Canvas { ui, bar, rect, open, .. }, grid) = (canvas, session.timeline.grid);
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            session.project.cancel();
            session.timeline.selection = gesture.keys;
            return;
        }
        let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) else { return };
        let (modifiers, keys, mut moved) = (ui.input(|input| input.modifiers), &gesture.keys, pointer - gesture.from);
        let later = |time: Flicks, by: f32| grid.snap(time.seconds() + bar.seconds(by) - bar.seconds(0.0));
        // Each move starts again from the keys as they were, so that passing over others does not wipe them out.
        let mut apply = |amounts: (Flicks, f64), label: &str, keys: &KeySet, change: &dyn Fn(&mut Key)| {
            if std::mem::replace(&mut gesture.applied, amounts) != amounts {
                session.project.cancel();
                session.change_keys(label, keys, |_, key| change(key));
                ui.ctx().request_repaint();
            }
        };
        match gesture.grip {
            Grip::Box => {
                let area = Rect::from_two_pos(gesture.from, pointer);
                let inside =
                    if self.shows_curves { self.curves.keys_in(canvas, area) } else { canvas.keys_in_sheet(area) };
                session.timeline.selection = keys | &inside;
                let accent = tokens(ui).accent;
                ui.painter_at(*rect).rect(
                    area,
                    0,
                    accent.gamma_multiply(0.12),
                    (1.0, accent),
                    egui::StrokeKind::Inside,
                );
            }
            Grip::Key { time, axis } => {
                if modifiers.shift && axis.is_some() {
                    moved = if moved.x.abs() > moved.y.abs() { vec2(moved.x, 0.0) } else { vec2(0.0, moved.y) };
                }
                let (first, last) = span_of(keys).unwrap_or_default();
                let shift = if moved.x == 0.0 { Flicks::ZERO } else { later(time, moved.x) - time };
                let shift = shift.min((open.last_time() - last).max(Flicks::ZERO)).max(Flicks::ZERO - first);
                let rise = axis.map_or(0.0, |_| f64::from(-moved.y) * self.curves.units_per_point(*rect));
                apply((shift, rise), "Move keys", keys, &|key| {
                    key.time = key.time + shift;
                    axis.into_iter().for_each(|axis| raise(key, axis, rise, self.curves.decimals(*rect)));
                });
            }
            Grip::Edge { fixed, moving } => {
                let end = later(moving, moved.x).min(open.last_time());
                let factor = (end - fixed).seconds() / (moving - fixed).seconds();
                if factor > 0.0 {
                    apply((end, 0.0), "Stretch keys", keys, &|key| {
                        if key.time != fixed && end != moving {
                            key.time = grid.snap(fixed.seconds() + (key.time - fixed).seconds() * factor);
                        }
                        if let Some(Ease::Bezier(tangents)) = &mut key.ease {
                            tangents
                                .iter_mut()
                                .for_each(|tangent| tangent.seconds = rounded(tangent.seconds * factor, 6));
                        }
                    });
                }
            }
            Grip::Tangent { handle, origin, tangents } => {
                let (to, sign) = (handle.at + moved, [-1.0, 1.0][handle.side]);
                let seconds = ((bar.seconds(to.x) - bar.seconds(origin.x)) * sign).max(0.001) * sign;
                let rise = f64::from(origin.y - to.y) * self.curves.units_per_point(*rect);
                let tangents = dragged_tangents(tangents, handle, (seconds, rise), modifiers.alt);
                apply((Flicks::from_seconds(seconds), rise), "Edit tangent", &[handle.key].into(), &|key| {
                    key.ease = Some(Ease::Bezier(tangents.into()));
                });
                session.timeline.selection.clone_from(keys);
            }
        }
        self.gesture = Some(gesture);
    }
}

impl Session {
    /// Selects keys to act on. If they are selected already, the rest of the selection stays too.
    fn pick_keys(&mut self, keys: KeySet, adds: bool) {
        self.graph.select([]);
        let selection = &mut self.timeline.selection;
        if !adds && (keys.is_empty() || !keys.is_subset(selection)) {
            selection.clear();
        }
        selection.extend(keys);
    }
}

/// A box around keys that span some time. Returns the grips at its two ends, which stretch it.
fn paint_selection(canvas: &Canvas, spots: &[Spot], selection: &KeySet) -> Vec<(Rect, Grip)> {
    let Some((first, last)) = span_of(selection).filter(|(first, last)| first < last) else { return Vec::new() };
    let is_selected = |spot: &&Spot| match spot.row {
        Row::Track(row) | Row::Axis(row, _) => selection.contains(&(row, spot.time)),
        Row::Group(group) => canvas.open.groups[group].rows.iter().any(|row| selection.contains(&(*row, spot.time))),
    };
    let around = Rect::from_points(&spots.iter().filter(is_selected).map(|spot| spot.at).collect::<Vec<_>>());
    if !around.is_finite() {
        return Vec::new();
    }
    let (ui, accent) = (canvas.ui, tokens(canvas.ui).accent);
    let [left, right] = [first, last].map(|time| canvas.bar.x(time.seconds()));
    let (rect, painter) =
        (Rect::from_x_y_ranges(left..=right, around.y_range()).expand2(vec2(12.0, 10.0)), ui.painter_at(canvas.rect));
    painter.rect_filled(rect, 3, accent.gamma_multiply(0.1));
    let ends =
        [("Begin of the selection", rect.left(), last, first), ("End of the selection", rect.right(), first, last)];
    let grip = |(name, x, fixed, moving): (&'static str, f32, Flicks, Flicks)| {
        let grip = Rect::from_x_y_ranges(x - 4.0..=x + 4.0, rect.y_range());
        painter.rect_filled(grip.shrink2(vec2(2.5, 0.0)), 1, accent);
        widgets::name_widget(&ui.interact(grip, ui.id().with(name), Sense::empty()), name);
        (grip, Grip::Edge { fixed, moving })
    };
    ends.map(grip).into()
}
