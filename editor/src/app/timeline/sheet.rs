//! The dope sheet: a diamond for each key that is seen.

use super::Canvas;
use super::clip::rounded;
use super::marks::diamond;
use super::rows::Row;
use crate::app::theme::tokens;
use crate::app::words::tr;
use egui::{Color32, Pos2, Rect, Sense, Shape, WidgetInfo, WidgetType, pos2, vec2};
use myrio_project::ops::KeySet;
use myrio_runtime::Flicks;
use myrio_runtime::asset::Ease;

/// Keys that are nearer to each other than this would only be a blur.
const LEAST_GAP: f32 = 4.0;

/// A key as it is drawn, or all of an entity's keys at one time.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Pos2,
    pub row: Row,
    pub time: Flicks,
}

impl Canvas<'_> {
    pub fn time_at(&self, x: f32) -> Flicks {
        Flicks::from_seconds(self.bar.seconds(x))
    }

    /// Those of `items`, which are in order of time, that are on the screen and clear of each other.
    pub fn seen<'a, T>(&self, items: &'a [T], time_of: impl Fn(&T) -> Flicks) -> Vec<&'a T> {
        let (mut seen, mut x) = (Vec::new(), self.rect.left() - LEAST_GAP);
        let mut rest = items;
        loop {
            let earliest = self.time_at(x);
            rest = &rest[rest.partition_point(|item| time_of(item) < earliest)..];
            let Some((item, later)) = rest.split_first() else { return seen };
            (x, rest) = (self.bar.x(time_of(item).seconds()) + LEAST_GAP, later);
            if x > self.rect.right() + LEAST_GAP * 2.0 {
                return seen;
            }
            seen.push(item);
        }
    }

    /// For screen readers and tests. The pointer is matched to keys by [`super::gestures`].
    pub fn name_spot(&self, Spot { at, row, time }: Spot) {
        let response = self.ui.interact(
            Rect::from_center_size(at, vec2(8.0, 8.0)),
            self.ui.id().with((row, time)),
            Sense::empty(),
        );
        response.widget_info(|| {
            let (first, seconds) = (row.tracks(self.open)[0], rounded(time.seconds(), 3));
            let (entity, field) =
                (self.open.group_of(first).map_or("", |group| &group.label), &self.open.tracks[first].field);
            let name = match row {
                Row::Group(_) => tr!("Keys of {entity} at {seconds} s", entity, seconds),
                Row::Track(_) => tr!("Key of {entity} {field} at {seconds} s", entity, field, seconds),
                Row::Axis(_, axis) => tr!(
                    "Key of {entity} {field} at {seconds} s, on curve {number}",
                    entity,
                    field,
                    seconds,
                    number = axis + 1
                ),
            };
            WidgetInfo::labeled(WidgetType::Button, true, name)
        });
    }

    pub fn paint_sheet(&self, selection: &KeySet) -> Vec<Spot> {
        let (painter, tokens, open) = (self.ui.painter_at(self.rect), tokens(self.ui), self.open);
        let mut spots = Vec::new();
        for &(row, label) in self.rows.iter().filter(|(_, label)| label.intersects(self.rect.expand2(vec2(1e4, 0.0)))) {
            let lane = Rect::from_x_y_ranges(self.rect.x_range(), label.y_range());
            let (tracks, place) = (row.tracks(open), |time: Flicks| pos2(self.bar.x(time.seconds()), lane.center().y));
            painter.hline(lane.x_range(), lane.bottom(), (1.0, tokens.line.gamma_multiply(0.3)));
            let keys: Vec<(Flicks, Option<&Ease>)> = match row {
                Row::Group(group) => {
                    painter.rect_filled(lane, 0, tokens.control.gamma_multiply(0.35));
                    self.seen(open.times_of(group), |time| *time).into_iter().map(|time| (*time, None)).collect()
                }
                Row::Track(index) | Row::Axis(index, _) => {
                    let track = &open.tracks[index];
                    if let Some((first, last)) = track.keys.first().zip(track.keys.last()) {
                        painter.line_segment([place(first.time), place(last.time)], (2.0, tokens.line));
                    }
                    let ease = |key| if open.axes(index) == 0 { &Ease::Step } else { track.ease_of(key) };
                    self.seen(&track.keys, |key| key.time).into_iter().map(|key| (key.time, Some(ease(key)))).collect()
                }
            };
            for (time, ease) in keys {
                let is_selected =
                    !selection.is_empty() && tracks.iter().any(|track| selection.contains(&(*track, time)));
                let plain = if ease.is_some() { tokens.text } else { tokens.weak };
                painter.add(key_shape(place(time), ease, if is_selected { tokens.accent } else { plain }, tokens.well));
                spots.push(Spot { at: place(time), row, time });
            }
        }
        spots
    }

    pub fn keys_in_sheet(&self, area: Rect) -> KeySet {
        let rows = self.rows.iter().filter(|(_, label)| area.y_range().intersects(label.y_range().shrink(7.0)));
        self.open.keys_in(
            rows.flat_map(|(row, _)| row.tracks(self.open)),
            self.time_at(area.left()),
            self.time_at(area.right()),
        )
    }
}

/// A square holds its value, a diamond leaves in a straight line, and a round key is on a curve.
fn key_shape(centre: Pos2, ease: Option<&Ease>, fill: Color32, outline: Color32) -> Shape {
    match ease {
        None | Some(Ease::Linear) => diamond(centre, 6.0, fill, (1.0, outline)),
        Some(Ease::Step) => Shape::rect_filled(Rect::from_center_size(centre, vec2(8.0, 8.0)), 1, fill),
        Some(_) => {
            egui::epaint::CircleShape { center: centre, radius: 4.5, fill, stroke: (1.0, outline).into() }.into()
        }
    }
}
