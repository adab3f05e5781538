//! Where each glyph of a text goes. Lengths are in ems, from the top left of its box.

use crate::face::{FaceId, Font};
use crate::shape::{Glyph, Shaped};
use crate::{Align, MOST_CHARACTERS, Text, wrap};
use myrio_runtime::{Name, glam::Vec2};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use unicode_bidi::BidiInfo;

/// All that a layout depends on. Numbers are kept as their bits, to be hashed.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    pub text: Name,
    fonts: Vec<FaceId>,
    wrap_width: Option<u32>,
    line_spacing: u32,
    align: Align,
}

impl Request {
    /// `stretch` is what an Anchor adds to the width.
    pub fn set(&mut self, text: &Text, fonts: &[Font], stretch: f64) {
        let ems = ((text.wrap_width + stretch).max(f64::from(f32::EPSILON)) / text.size) as f32;
        let wrap_width = Some(ems).filter(|ems| text.wrap_width > 0.0 && *ems > 0.0 && ems.is_finite());
        self.fonts.clear();
        self.fonts.extend(fonts.iter().map(Font::id));
        (self.text, self.wrap_width) = (text.text.clone(), wrap_width.map(f32::to_bits));
        (self.line_spacing, self.align) = ((text.line_spacing as f32).to_bits(), text.align);
    }
}

/// One line of a text, as it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Its characters.
    pub text: String,
    /// In the scene's units.
    pub width: f32,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub size: Vec2,
    /// The bottom left and top right of the box, with lines that are wider or taller than their room in it.
    pub reach: (Vec2, Vec2),
    pub lines: Vec<Line>,
    /// Each once.
    pub glyphs: Vec<Glyph>,
    /// An index into `glyphs`, and where that glyph's origin goes.
    pub places: Vec<(usize, Vec2)>,
}

/// With `\n` as the only line ending, spaces for tabs, and no other controls.
fn plain(text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars().take(MOST_CHARACTERS).peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\t' => plain.push_str("    "),
            _ if character.is_control() => {}
            _ => plain.push(character),
        }
    }
    plain
}

/// How far the baseline is below the middle of a line, and the height from accents to tails.
fn baseline_and_height(font: &Font) -> (f32, f32) {
    let metrics = font.file().metrics(Size::unscaled(), LocationRef::default());
    let [ascent, descent] = [metrics.ascent, metrics.descent].map(|it| it / f32::from(metrics.units_per_em.max(1)));
    ((ascent + descent) / 2.0, ascent - descent)
}

impl Layout {
    pub fn new(request: &Request, fonts: &[Font]) -> Self {
        let (wrap_width, spacing) = (request.wrap_width.map(f32::from_bits), f32::from_bits(request.line_spacing));
        let share = match request.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let charmaps: Vec<_> = fonts.iter().map(|font| font.file().charmap()).collect();
        let (mut layout, mut indices) = (Self::default(), FxHashMap::default());
        let (baseline, letter_height) = fonts.first().map(baseline_and_height).unwrap_or_default();
        for paragraph in plain(&request.text).split('\n') {
            let shaped = Shaped::new(paragraph, fonts, &charmaps);
            for line in wrap::lines(paragraph, &shaped.clusters, wrap_width) {
                let clusters = &shaped.clusters[line];
                let width: f32 = clusters.iter().map(|cluster| cluster.advance).sum();
                let mut pen = -Vec2::new(width * share, (layout.lines.len() as f32 + 0.5) * spacing + baseline);
                let levels: Vec<_> = clusters.iter().map(|cluster| cluster.level).collect();
                for cluster in BidiInfo::reorder_visual(&levels).into_iter().map(|index| &clusters[index]) {
                    for (glyph, offset) in &shaped.glyphs[cluster.glyphs.clone()] {
                        let index = *indices.entry(*glyph).or_insert_with(|| {
                            layout.glyphs.push(*glyph);
                            layout.glyphs.len() - 1
                        });
                        layout.places.push((index, pen + *offset));
                    }
                    pen.x += cluster.advance;
                }
                let text = clusters.iter().map(|cluster| &paragraph[cluster.bytes.clone()]).collect();
                layout.lines.push(Line { text, width });
            }
        }
        let widest = layout.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let width = wrap_width.unwrap_or(widest);
        layout.size = Vec2::new(width, layout.lines.len() as f32 * spacing);
        let (wider, taller) = ((widest - width).max(0.0), (letter_height - spacing).max(0.0) / 2.0);
        layout.reach =
            (-Vec2::new(wider * share, layout.size.y + taller), Vec2::new(width + wider * (1.0 - share), taller));
        layout.places.iter_mut().for_each(|(_, origin)| origin.x += width * share);
        layout
    }
}
