//! A time axis with a ruler, for the debugger and the clip strips.

use super::theme::{self, tokens};
use super::widgets;
use egui::{Align2, Color32, Rect, Response, Sense, Ui, pos2, vec2};

const LABELS: f32 = 120.0;
pub const RULER: f32 = 20.0;
pub const LANE: f32 = 22.0;

#[derive(Clone, Copy)]
pub struct TimeBar {
    /// The lanes, with the ruler along their top. Their labels are to the left.
    pub rect: Rect,
    /// The seconds at its two ends.
    pub from: f64,
    pub to: f64,
    labels: f32,
}

impl TimeBar {
    /// Takes the rest of the panel. The response is for scrubbing.
    pub fn allocate(ui: &mut Ui, name: &'static str, from: f64, to: f64) -> (Self, Response) {
        Self::beside_labels(ui, name, LABELS, from, to)
    }

    /// As [`TimeBar::allocate`], with labels of this width.
    pub fn beside_labels(ui: &mut Ui, name: &'static str, labels: f32, from: f64, to: f64) -> (Self, Response) {
        let room = ui.available_rect_before_wrap();
        let rect =
            Rect::from_min_max(room.min + vec2(labels, 0.0), room.max.max(room.min + vec2(labels + 40.0, RULER)));
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, name);
        let bar = Self { rect, from, to: to.max(from + 1e-6), labels };
        bar.paint_ruler(ui);
        (bar, response)
    }

    pub fn x(&self, seconds: f64) -> f32 {
        // Far outside the panel, a position would lose its precision as an f32.
        let fraction = ((seconds - self.from) / (self.to - self.from)).clamp(-1.0, 2.0);
        self.rect.left() + self.rect.width() * fraction as f32
    }

    pub fn seconds(&self, x: f32) -> f64 {
        self.from + (self.to - self.from) * f64::from((x - self.rect.left()) / self.rect.width())
    }

    pub fn painter(&self, ui: &Ui) -> egui::Painter {
        ui.painter_at(self.rect.with_min_y(self.rect.top() + RULER))
    }

    fn paint_ruler(&self, ui: &Ui) {
        let (painter, tokens) = (ui.painter_at(self.rect), tokens(ui));
        painter.rect_filled(self.rect, 0, tokens.well);
        painter.rect_filled(self.rect.with_max_y(self.rect.top() + RULER), 0, tokens.bar);
        let step = widgets::round_step((self.to - self.from) * 80.0 / f64::from(self.rect.width()));
        for mark in (self.from.max(0.0) / step).ceil() as i64..=(self.to / step).floor() as i64 {
            let seconds = (mark as f64 * step * 1e6).round() / 1e6;
            painter.vline(self.x(seconds), self.rect.y_range(), (1.0, tokens.line.gamma_multiply(0.45)));
            painter.text(
                pos2(self.x(seconds) + 4.0, self.rect.top() + RULER / 2.0),
                Align2::LEFT_CENTER,
                format!("{seconds} s"),
                theme::small_font(),
                tokens.weak,
            );
        }
    }

    /// A row that begins `down` from the ruler, with its label.
    pub fn lane(&self, ui: &Ui, down: f32, height: f32, label: &str) -> Rect {
        let lane = Rect::from_min_size(self.rect.min + vec2(0.0, RULER + down), vec2(self.rect.width(), height));
        let labels = Rect::from_x_y_ranges(
            self.rect.left() - self.labels..=self.rect.left() - 4.0,
            self.rect.top() + RULER..=self.rect.bottom(),
        );
        ui.painter_at(labels).text(
            pos2(labels.left() + 8.0, lane.center().y),
            Align2::LEFT_CENTER,
            label,
            theme::font(),
            tokens(ui).weak,
        );
        self.painter(ui).hline(lane.x_range(), lane.bottom(), (1.0, tokens(ui).line.gamma_multiply(0.45)));
        lane
    }

    /// Dims what does not play.
    pub fn shade_outside(&self, ui: &Ui, (begin, end): (f64, f64)) {
        for outside in [self.rect.with_max_x(self.x(begin)), self.rect.with_min_x(self.x(end))] {
            self.painter(ui).rect_filled(outside, 0, tokens(ui).panel.gamma_multiply(0.6));
        }
    }

    pub fn span(&self, lane: Rect, from: f64, to: f64) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to), lane.y_range().shrink(2.0))
    }

    /// An area whose height follows `weight` of each moment.
    pub fn paint_weight(&self, ui: &Ui, span: Rect, color: Color32, weight: impl Fn(f64) -> f64) {
        let (mut mesh, visible) = (egui::Mesh::default(), span.intersect(self.rect));
        let steps = (visible.width() / 4.0).clamp(1.0, 32.0) as u32;
        for step in 0..=steps {
            let x = egui::lerp(visible.x_range(), step as f32 / steps as f32);
            mesh.colored_vertex(pos2(x, span.bottom()), color);
            mesh.colored_vertex(
                pos2(x, span.bottom() - span.height() * weight(self.seconds(x)).clamp(0.0, 1.0) as f32),
                color,
            );
            if step > 0 {
                mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| step * 2 - 2 + corner));
            }
        }
        self.painter(ui).add(mesh);
    }

    /// Inside `span`, and at the panel's edge if that begins before it.
    pub fn paint_label(&self, ui: &Ui, span: Rect, label: &str) {
        let visible = span.intersect(self.rect);
        if visible.width() > 14.0 {
            self.painter(ui).with_clip_rect(visible).text(
                visible.left_center() + vec2(5.0, 0.0),
                Align2::LEFT_CENTER,
                label,
                theme::small_font(),
                tokens(ui).text,
            );
        }
    }

    pub fn paint_playhead(&self, ui: &Ui, seconds: f64) {
        let (x, painter, color) = (self.x(seconds), ui.painter_at(self.rect), tokens(ui).text);
        painter.vline(x, self.rect.y_range(), (1.5, color));
        let head = [(-5.0, 0.0), (5.0, 0.0), (0.0, 8.0)].map(|(across, down)| pos2(x + across, self.rect.top() + down));
        painter.add(egui::Shape::convex_polygon(head.into(), color, egui::Stroke::NONE));
    }
}
