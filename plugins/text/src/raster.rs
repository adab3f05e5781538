//! One glyph's outline to pixels.

use crate::face::Font;
use crate::shape::BOX_ADVANCE;
use myrio_runtime::glam::Vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, Rect, Stroke, Transform};

/// A glyph that would be larger is drawn with fewer pixels.
const LONGEST_SIDE: f32 = 1000.0;

pub(crate) struct Bitmap {
    /// With a clear pixel all round, so that it blends with no neighbour.
    pub coverage: Mask,
    /// Its bottom left and top right, in ems from the glyph's origin.
    pub area: (Vec2, Vec2),
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// In ems. A font's own mark for a missing glyph is often blank, so it is not used.
fn missing_box() -> Option<Path> {
    let frame = PathBuilder::from_rect(Rect::from_ltrb(0.12, 0.03, BOX_ADVANCE - 0.12, 0.72)?);
    frame.stroke(&Stroke { width: 0.06, ..Stroke::default() }, 1.0)
}

/// In ems, with y up. `None` for a blank glyph.
pub(crate) fn path(font: &Font, glyph: u32) -> Option<Path> {
    if glyph == 0 {
        return missing_box();
    }
    let (file, mut pen) = (font.file(), Pen(PathBuilder::new()));
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    if file.outline_glyphs().get(GlyphId::new(glyph)).is_none_or(|outline| outline.draw(settings, &mut pen).is_err()) {
        return missing_box();
    }
    let unit = 1.0 / f32::from(file.metrics(Size::unscaled(), LocationRef::default()).units_per_em.max(1));
    pen.0.finish()?.transform(Transform::from_scale(unit, unit))
}

/// `border` widens the glyph all round, in ems.
pub(crate) fn draw(path: Path, pixels_per_em: f32, border: f32) -> Option<Bitmap> {
    let reach = path.bounds().outset(border, border)?;
    let scale = pixels_per_em.min(LONGEST_SIDE / reach.width().max(reach.height()));
    let low = (Vec2::new(reach.left(), reach.top()) * scale).floor() - 1.0;
    let high = (Vec2::new(reach.right(), reach.bottom()) * scale).ceil() + 1.0;
    let mut coverage = Mask::new((high.x - low.x) as u32, (high.y - low.y) as u32)?;
    let path = path.transform(Transform::from_row(scale, 0.0, 0.0, -scale, -low.x, high.y))?;
    let stroke = Stroke { width: 2.0 * border * scale, line_join: LineJoin::Round, ..Stroke::default() };
    let rim = (border > 0.0).then(|| path.stroke(&stroke, 1.0)).flatten();
    for shape in rim.iter().chain([&path]) {
        coverage.fill_path(shape, FillRule::Winding, true, Transform::identity());
    }
    Some(Bitmap { coverage, area: (low / scale, high / scale) })
}
