//! The curve view: values over time, with the tangents of the selected keys.

use super::Canvas;
use super::clip::{OpenClip, rounded};
use super::rows::{Row, curve_color};
use super::sheet::Spot;
use crate::app::theme::{self, tokens};
use crate::app::widgets;
use egui::{Align2, Pos2, Rect, Sense, pos2, vec2};
use glam::DVec2;
use myrio_project::ops::KeySet;
use myrio_runtime::Flicks;
use myrio_runtime::asset::Tangent;
use std::collections::BTreeSet;

/// With more keys selected than this, their handles would hide the curves.
const MOST_WITH_HANDLES: usize = 16;
const MARGIN: f32 = 14.0;

/// A tangent's handle as it is drawn.
#[derive(Clone, Copy)]
pub struct Handle {
    pub at: Pos2,
    pub key: (usize, Flicks),
    pub axis: usize,
    /// 0 for arriving and 1 for leaving.
    pub side: usize,
}

#[derive(Default)]
pub struct CurveView {
    /// Each by its track's row and its axis.
    shown: BTreeSet<(usize, usize)>,
    /// The values at the bottom and the top.
    range: (f64, f64),
    pub handles: Vec<Handle>,
}

impl OpenClip {
    pub fn number_at(&self, (row, axis): (usize, usize), time: Flicks) -> f64 {
        self.curves(row).get(axis).and_then(|curve| curve.at(time).as_number()).unwrap_or(0.0)
    }

    /// The handles by which a key's curve arrives and leaves, where it has them.
    fn handles(&self, (row, time): (usize, Flicks), axis: usize) -> [Option<DVec2>; 2] {
        let (index, curve) = (self.tracks[row].between(time, time).start, &self.curves(row)[axis]);
        let before = index.checked_sub(1).and_then(|previous| curve.handles_after(previous));
        [before.map(|[_, arriving]| arriving), curve.handles_after(index).map(|[leaving, _]| leaving)]
    }

    /// Those that give a key's curves the shape that they have.
    pub fn tangents(&self, key: (usize, Flicks)) -> [Tangent; 2] {
        let mut tangents = [Tangent::default(); 2];
        for axis in 0..self.axes(key.0) {
            let [arriving, leaving] = self.handles(key, axis);
            let both = [arriving.or(leaving.map(|handle| -handle)), leaving.or(arriving.map(|handle| -handle))];
            for (tangent, handle) in tangents.iter_mut().zip(both.map(Option::unwrap_or_default)) {
                (tangent.seconds, tangent.rise[axis]) = (handle.x, handle.y);
            }
        }
        tangents
    }
}

impl CurveView {
    pub fn y(&self, rect: Rect, value: f64) -> f32 {
        let fraction = ((value - self.range.0) / (self.range.1 - self.range.0)).clamp(-50.0, 50.0);
        rect.bottom() - MARGIN - (rect.height() - MARGIN * 2.0) * fraction as f32
    }

    pub fn units_per_point(&self, rect: Rect) -> f64 {
        (self.range.1 - self.range.0) / f64::from((rect.height() - MARGIN * 2.0).max(1.0))
    }

    pub fn value(&self, rect: Rect, y: f32) -> f64 {
        self.range.0 + f64::from(rect.bottom() - MARGIN - y) * self.units_per_point(rect)
    }

    /// As many as a drag can tell apart.
    pub fn decimals(&self, rect: Rect) -> i32 {
        (-self.units_per_point(rect).log10().floor() as i32).clamp(-9, 9)
    }

    /// Shows the `chosen` curves, or with none, those of the rows that are seen. The view fits them, unless it `holds`.
    pub fn paint(
        &mut self,
        canvas: &Canvas,
        chosen: &BTreeSet<(usize, usize)>,
        selection: &KeySet,
        holds: bool,
    ) -> Vec<Spot> {
        let (Canvas { ui, bar, rect, open, .. }, painter) = (canvas, canvas.ui.painter_at(canvas.rect));
        let of_rows =
            canvas.rows.iter().filter(|(row, _)| !matches!(row, Row::Group(_))).flat_map(|(row, _)| row.curves(open));
        self.shown = if chosen.is_empty() { of_rows.collect() } else { chosen.clone() };
        let lines: Vec<_> = self.shown.iter().map(|curve| (*curve, sample(canvas, *curve))).collect();
        let handles = self.handles_of(open, selection);
        if !holds || self.range.0 >= self.range.1 {
            let on_lines = lines.iter().flat_map(|(_, line)| line).map(|(_, value)| *value);
            self.fit(on_lines.chain(handles.iter().map(|(_, key, offset)| key.y + offset.y)));
        }
        self.paint_scale(canvas);
        let place = |point: DVec2| pos2(bar.x(point.x), self.y(*rect, point.y));
        let mut spots = Vec::new();
        for (curve @ (row, axis), line) in lines {
            let color = curve_color(ui, open, curve);
            painter.line(
                line.iter().map(|(time, value)| place(DVec2::new(time.seconds(), *value))).collect(),
                (1.5, color),
            );
            for key in canvas.seen(&open.tracks[row].keys, |key| key.time) {
                let at = place(DVec2::new(key.time.seconds(), open.number_at(curve, key.time)));
                let is_selected = selection.contains(&(row, key.time));
                painter.circle(
                    at,
                    if is_selected { 4.5 } else { 3.5 },
                    if is_selected { tokens(ui).text } else { color },
                    (1.0, tokens(ui).well),
                );
                spots.push(Spot {
                    at,
                    row: if open.axes(row) > 1 { Row::Axis(row, axis) } else { Row::Track(row) },
                    time: key.time,
                });
            }
        }
        let drawn = handles.into_iter().map(|(handle, key, offset)| {
            let at = place(key + offset);
            painter.line_segment([place(key), at], (1.0, tokens(ui).weak));
            painter.rect_filled(Rect::from_center_size(at, vec2(6.0, 6.0)), 1, tokens(ui).warning);
            let id = ui.id().with((handle.key, handle.axis, handle.side));
            let response = ui.interact(Rect::from_center_size(at, vec2(8.0, 8.0)), id, Sense::empty());
            widgets::name_widget(&response, ["Arriving tangent", "Leaving tangent"][handle.side]);
            Handle { at, ..handle }
        });
        self.handles = drawn.collect();
        spots
    }

    /// Each with its key's place and its own from there, in seconds and units.
    fn handles_of(&self, open: &OpenClip, selection: &KeySet) -> Vec<(Handle, DVec2, DVec2)> {
        let mut handles = Vec::new();
        for &key @ (row, time) in selection.iter().filter(|_| selection.len() <= MOST_WITH_HANDLES) {
            for &curve @ (_, axis) in self.shown.range((row, 0)..(row + 1, 0)) {
                let point = DVec2::new(time.seconds(), open.number_at(curve, time));
                for (side, offset) in open.handles(key, axis).into_iter().enumerate() {
                    handles.extend(offset.map(|offset| (Handle { at: Pos2::ZERO, key, axis, side }, point, offset)));
                }
            }
        }
        handles
    }

    fn fit(&mut self, values: impl Iterator<Item = f64>) {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        self.range = match high - low {
            span if span > 1e-9 => (low - span * 0.05, high + span * 0.05),
            span if span >= 0.0 => (low - (low.abs() / 2.0).max(1.0), high + (high.abs() / 2.0).max(1.0)),
            _ => (0.0, 1.0),
        };
    }

    fn paint_scale(&self, Canvas { ui, rect, .. }: &Canvas) {
        let (painter, step) = (ui.painter_at(*rect), widgets::round_step(self.units_per_point(*rect) * 32.0));
        let [bottom, top] = [rect.bottom(), rect.top()].map(|y| self.value(*rect, y) / step);
        for mark in (bottom.ceil() as i64..=top.floor() as i64).take(64).filter(|_| !self.shown.is_empty()) {
            let (value, y) = (rounded(mark as f64 * step, 9), self.y(*rect, mark as f64 * step));
            painter.hline(rect.x_range(), y, (1.0, tokens(ui).line.gamma_multiply(if mark == 0 { 0.9 } else { 0.35 })));
            painter.text(
                pos2(rect.right() - 6.0, y - 1.0),
                Align2::RIGHT_BOTTOM,
                value,
                theme::small_font(),
                tokens(ui).weak,
            );
        }
    }

    /// The keys whose points are inside an area.
    pub fn keys_in(&self, canvas: &Canvas, area: Rect) -> KeySet {
        let of_curve = |curve: &(usize, usize)| {
            let mut keys = canvas.open.keys_in([curve.0], canvas.time_at(area.left()), canvas.time_at(area.right()));
            keys.retain(|(_, time)| area.y_range().contains(self.y(canvas.rect, canvas.open.number_at(*curve, *time))));
            keys
        };
        self.shown.iter().flat_map(of_curve).collect()
    }

    /// The track whose curve passes under a point.
    pub fn row_under(&self, canvas: &Canvas, point: Pos2) -> Option<usize> {
        let time = canvas.time_at(point.x);
        let gap = |curve: &(usize, usize)| (self.y(canvas.rect, canvas.open.number_at(*curve, time)) - point.y).abs();
        self.shown
            .iter()
            .filter(|curve| gap(curve) < 10.0)
            .min_by(|one, other| gap(one).total_cmp(&gap(other)))
            .map(|(row, _)| *row)
    }
}

/// Evenly across the panel, and on both sides of each key, so that corners and steps are sharp.
fn sample(canvas: &Canvas, curve: (usize, usize)) -> Vec<(Flicks, f64)> {
    const STEP: f32 = 3.0;
    let even = (0..=(canvas.rect.width() / STEP) as u32 + 1)
        .map(|step| canvas.time_at(canvas.rect.left() + step as f32 * STEP));
    let keys = canvas.seen(&canvas.open.tracks[curve.0].keys, |key| key.time);
    let mut times: Vec<_> = even.chain(keys.iter().flat_map(|key| [key.time - Flicks(1), key.time])).collect();
    times.sort();
    times.into_iter().map(|time| (time, canvas.open.number_at(curve, time))).collect()
}
