//! Words on a canvas that zooms.

use egui::emath::TSTransform;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Vec2};
use std::ops::RangeInclusive;

/// The least size on screen that can be read.
const LEGIBLE: f32 = 10.5;

/// egui would scale glyphs that it made at their usual size, which breaks them up. These are made at the size they show.
pub struct Lettering {
    pub painter: Painter,
    pub zoom: f32,
}

impl Lettering {
    /// In the smallest of `sizes` that can be read, or else the largest. Those are on the canvas, as is the size that
    /// `anchor` is given and the place returned.
    pub fn write_by(
        &self,
        anchor: impl FnOnce(Vec2) -> (Pos2, Align2),
        words: &str,
        sizes: RangeInclusive<f32>,
        color: Color32,
    ) -> Rect {
        let on_screen = LEGIBLE.clamp(sizes.start() * self.zoom, sizes.end() * self.zoom);
        // In steps, so that zooming does not fill the font atlas.
        let font = FontId::proportional((on_screen * 2.0).round().max(1.0) / 2.0);
        let galley = self.painter.layout_no_wrap(words.into(), font, color);
        let size = galley.size() / self.zoom;
        let (at, align) = anchor(size);
        let place = align.anchor_size(at, size);
        let mut shape = Shape::galley(Pos2::ZERO, galley, color);
        shape.transform(TSTransform::new(place.min.to_vec2(), self.zoom.recip()));
        self.painter.add(shape);
        place
    }

    pub fn write(&self, anchor: (Pos2, Align2), words: &str, sizes: RangeInclusive<f32>, color: Color32) {
        self.write_by(|_| anchor, words, sizes, color);
    }
}
