//! The rows under the panorama: the actor's clips, its z, and when items show.

use super::View;
use super::grip::Part;
use super::panorama::GUTTER;
use crate::app::theme::{self, CORNER, ROW, tokens};
use crate::app::widgets::{self, round_step};
use crate::app::words::tr;
use egui::{Align2, Color32, Rangef, Rect, Sense, StrokeKind, pos2, vec2};

const RULER: f32 = 18.0;
const Z_ROW: f32 = 44.0;
pub const HEIGHT: f32 = RULER + 2.0 * ROW + Z_ROW + 6.0;

impl View<'_> {
    pub(super) fn strip(&mut self, rect: Rect) {
        let (tokens, whole_clip) = (tokens(self.ui), self.ui.clip_rect());
        let response = self.ui.interact(rect, self.ui.id().with("strip"), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Terrain strip");
        self.scrub(&response);
        let mut top = rect.top() + RULER;
        let [clips, depths, items] = [(tr("Clips"), ROW), ("Z", Z_ROW), (tr("Items"), ROW)].map(|(name, height)| {
            let row = Rangef::new(top, top + height);
            top += height;
            self.ui.painter().hline(rect.x_range(), row.min, (1.0, tokens.line));
            self.ui.painter().text(
                pos2(rect.left() + 8.0, row.center()),
                Align2::LEFT_CENTER,
                name,
                theme::font(),
                tokens.weak,
            );
            row.shrink(3.0)
        });
        self.ui.shrink_clip_rect(rect.with_min_x(rect.left() + GUTTER));
        self.ruler(rect);
        self.depths(depths);
        for index in 0..self.rehearsal.map.theme.markers.len() {
            self.clip(index, clips);
            self.item(index, items);
        }
        self.ui.painter().vline(self.scale.screen_x(self.rehearsal.x()), rect.y_range(), (1.5, tokens.accent));
        self.ui.set_clip_rect(whole_clip);
    }

    fn ruler(&self, rect: Rect) {
        let (round, scale, tokens) = (&self.rehearsal.round, self.scale, tokens(self.ui));
        let [first, last] =
            [scale.rect.left(), scale.rect.right()].map(|edge| round.time_at(scale.x_at(edge)).max(0.0));
        if round.x_at(last) <= round.x_at(first) {
            return;
        }
        let step = round_step((last - first) * 64.0 / f64::from(scale.rect.width()));
        for time in
            (0..100).map(|tick| ((first / step).ceil() + f64::from(tick)) * step).take_while(|time| *time < last)
        {
            let (x, label) = (scale.screen_x(round.x_at(time)), format!("{} s", (time * 1000.0).round() / 1000.0));
            self.ui.painter().vline(x, rect.top() + 10.0..=rect.top() + RULER, (1.0, tokens.weak));
            self.ui.painter().text(
                pos2(x + 3.0, rect.top() + 2.0),
                Align2::LEFT_TOP,
                label,
                egui::FontId::proportional(11.0),
                tokens.weak,
            );
        }
    }

    /// From `from` to `to` seconds after a marker.
    fn span(&self, index: usize, [from, to]: [f64; 2], row: Rangef) -> Rect {
        let marker = &self.rehearsal.map.theme.markers[index];
        let [left, right] =
            [from, to].map(|seconds| self.scale.screen_x(self.rehearsal.round.x_after(marker, seconds)));
        Rect::from_x_y_ranges(left..=right.max(left + 6.0), row)
    }

    fn bar(&self, rect: Rect, color: Color32, is_filled: bool, is_lit: bool) {
        let (painter, tokens) = (self.ui.painter(), tokens(self.ui));
        let fill = if is_filled { color.gamma_multiply(0.55) } else { Color32::TRANSPARENT };
        painter.rect(rect, CORNER, fill, (1.0, if is_lit { tokens.text } else { color }), StrokeKind::Inside);
    }

    fn clip(&mut self, index: usize, row: Rangef) {
        let (markers, outcome, tokens) = (&self.rehearsal.map.theme.markers, self.outcome(index), tokens(self.ui));
        let (detector, rect) =
            (&markers[index].detector, self.span(index, [0.0, outcome.clip_seconds.unwrap_or(0.0)], row));
        let is_lit = self.handle(rect, index, Part::Clip);
        let is_missing = outcome.clip_seconds.is_none() && !detector.play.is_empty();
        let lock = if detector.protect { egui_phosphor::regular::LOCK_SIMPLE } else { "" };
        let color = if is_missing { tokens.error } else { tokens.detector };
        self.bar(rect, color, outcome.has_fired, is_lit);
        let room = markers.get(index + 1).map_or(rect.right(), |next| self.scale.screen_x(next.x).min(rect.right()));
        let (painter, ink) = (
            self.ui.painter().with_clip_rect(rect.with_max_x(room - 2.0)),
            if outcome.has_fired { tokens.text } else { tokens.weak },
        );
        painter.text(
            rect.left_center() + vec2(5.0, 0.0),
            Align2::LEFT_CENTER,
            format!("{lock}{}", detector.play),
            theme::font(),
            ink,
        );
        let cuts = |next: &usize| self.outcome(*next).has_fired && !markers[*next].detector.play.is_empty();
        let cut = (index + 1..markers.len())
            .find(cuts)
            .map(|next| self.span(next, [markers[next].detector.fade; 2], row).left());
        if let Some(cut) = cut.filter(|cut| outcome.has_fired && *cut < rect.right() - 1.0) {
            self.ui.painter().hline(cut..=rect.right(), row.max + 1.0, (3.0, tokens.warning));
        }
    }

    /// The scenery's layers are faint lines, evenly spaced, and the actor's z steps between them.
    fn depths(&mut self, row: Rangef) {
        let (theme, scale, tokens) = (&self.rehearsal.map.theme, self.scale, tokens(self.ui));
        let ladder = Ladder::of(self.rehearsal);
        let height_of = |z: f64| row.max - row.span() * (ladder.rung_of(z) + 1.0) as f32 / (ladder.0.len() + 1) as f32;
        for z in ladder.0.iter().filter(|_| ladder.0.len() <= 12) {
            self.ui.painter().hline(scale.rect.x_range(), height_of(*z), (1.0, tokens.line.gamma_multiply(0.5)));
        }
        for (index, marker) in theme.markers.iter().enumerate() {
            let next = (index + 1..theme.markers.len()).find(|next| self.outcome(*next).has_fired);
            let [from, to] =
                [marker.x, next.map_or(theme.length, |next| theme.markers[next].x)].map(|x| scale.screen_x(x));
            let at = pos2(from, height_of(marker.detector.z));
            self.outcome(index).has_fired.then(|| self.ui.painter().hline(from..=to, at.y, (2.0, tokens.live)));
            let label = self.ui.painter().layout_no_wrap(
                marker.detector.z.to_string(),
                egui::FontId::proportional(11.0),
                tokens.text,
            );
            let chip = Rect::from_center_size(
                pos2(at.x, at.y.clamp(row.min + 6.0, row.max - 6.0)),
                label.size() + vec2(10.0, 2.0),
            );
            let is_lit = self.handle(chip, index, Part::Depth);
            self.ui.painter().rect(
                chip,
                CORNER,
                tokens.panel,
                (1.0, if is_lit { tokens.text } else { tokens.live }),
                StrokeKind::Inside,
            );
            self.ui.painter().galley(chip.center() - label.size() / 2.0, label, tokens.text);
        }
    }

    fn item(&mut self, index: usize, row: Rangef) {
        let (marker, outcome, tokens) =
            (&self.rehearsal.map.theme.markers[index], self.outcome(index), tokens(self.ui));
        if marker.slot.is_none() {
            return;
        }
        let (appear, hide) = (marker.detector.appear, marker.detector.hide);
        let rect = self.span(index, [appear.min(hide), appear.max(hide)], row);
        let end = |x: f32| Rect::from_x_y_ranges(x - 4.0..=x + 4.0, row);
        let parts = [(rect, Part::Item), (end(rect.left()), Part::Appear), (end(rect.right()), Part::Hide)];
        let is_lit = parts.map(|(rect, part)| self.handle(rect, index, part)).contains(&true);
        let color = if hide > appear { tokens.warning } else { tokens.error };
        self.bar(rect, color, outcome.item.is_some(), is_lit);
        // The bars are short, so the id goes beside one.
        let (at, id) = (rect.right_center() + vec2(4.0, 0.0), outcome.item.unwrap_or_default());
        self.ui.painter().text(at, Align2::LEFT_CENTER, id, egui::FontId::proportional(11.0), tokens.weak);
    }
}

/// The z of each of a theme's flat layers, farthest first.
pub struct Ladder(pub Vec<f64>);

impl Ladder {
    pub fn of(rehearsal: &super::Rehearsal) -> Self {
        let scenery = rehearsal.map.theme.blocks.iter().flat_map(|(_, plan)| &plan.scenery);
        let mut depths: Vec<_> = scenery.map(|art| (art.low.z.midpoint(art.high.z) * 1e3).round() / 1e3).collect();
        depths.sort_by(f64::total_cmp);
        depths.dedup();
        Self(depths)
    }

    /// Whole at a layer, and half way for any z between two.
    pub fn rung_of(&self, z: f64) -> f64 {
        self.0.partition_point(|layer| *layer < z) as f64 - if self.0.contains(&z) { 0.0 } else { 0.5 }
    }

    /// A round number in gap `gap`, where gap 0 is behind every layer.
    pub fn z_in_gap(&self, gap: usize) -> f64 {
        let (below, above) = (gap.checked_sub(1).and_then(|index| self.0.get(index)), self.0.get(gap));
        match (below, above) {
            (Some(below), Some(above)) if above - below > 1.0 => below.midpoint(*above).round(),
            (Some(below), Some(above)) => below.midpoint(*above),
            (Some(nearest), None) => nearest.floor() + 1.0,
            (None, farthest) => farthest.map_or(0.0, |farthest| farthest.ceil() - 1.0),
        }
    }
}
