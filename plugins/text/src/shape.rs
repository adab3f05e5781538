//! A paragraph's characters to glyphs. Lengths are in ems.

use crate::face::Font;
use harfrust::{BufferFlags, Direction, UnicodeBuffer};
use myrio_runtime::{asset::Lettering, glam::Vec2};
use skrifa::charmap::Charmap;
use std::ops::Range;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// Of the box that stands for a missing glyph.
pub(crate) const BOX_ADVANCE: f32 = 0.7;
const MISSING_SPACE_ADVANCE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Glyph {
    /// Its place in the chain of fonts.
    pub font: usize,
    /// 0 is a missing one.
    pub id: u32,
}

/// Glyphs that are never parted.
pub(crate) struct Cluster {
    /// In the paragraph.
    pub bytes: Range<usize>,
    pub advance: f32,
    pub level: Level,
    /// In [`Shaped::glyphs`].
    pub glyphs: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Shaped {
    /// In reading order.
    pub clusters: Vec<Cluster>,
    /// Each with its place in its cluster.
    pub glyphs: Vec<(Glyph, Vec2)>,
}

/// A stretch of one font, script and direction.
struct Run {
    bytes: Range<usize>,
    font: usize,
    script: Option<Script>,
    level: Level,
}

fn font_for(grapheme: &str, charmaps: &[Charmap]) -> usize {
    let needed = || grapheme.chars().filter(|character| Lettering::needs_glyph(*character));
    let first_with = |count| {
        charmaps.iter().position(|charmap| needed().take(count).all(|character| charmap.map(character).is_some()))
    };
    first_with(usize::MAX).or_else(|| first_with(1)).unwrap_or(0)
}

fn runs(paragraph: &str, charmaps: &[Charmap]) -> Vec<Run> {
    let (levels, mut runs) = (ParagraphBidiInfo::new(paragraph, None).levels, Vec::<Run>::new());
    for (start, grapheme) in paragraph.grapheme_indices(true) {
        let mut scripts = grapheme.chars().map(|character| character.script());
        let script = scripts.find(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown));
        let (end, font, level) = (start + grapheme.len(), font_for(grapheme, charmaps), levels[start]);
        let has_same_script = |run: &Run| run.script.zip(script).is_none_or(|(one, other)| one == other);
        match runs.last_mut() {
            Some(run) if (run.font, run.level) == (font, level) && has_same_script(run) => {
                (run.bytes.end, run.script) = (end, run.script.or(script));
            }
            _ => runs.push(Run { bytes: start..end, font, script, level }),
        }
    }
    runs
}

impl Shaped {
    /// `charmaps` are those of `fonts`.
    pub fn new(paragraph: &str, fonts: &[Font], charmaps: &[Charmap]) -> Self {
        let mut shaped = Self::default();
        runs(paragraph, charmaps).iter().for_each(|run| shaped.add(paragraph, run, &fonts[run.font]));
        shaped
    }

    fn add(&mut self, paragraph: &str, run: &Run, font: &Font) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&paragraph[run.bytes.clone()]);
        buffer.set_direction(if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
        let script = run.script.and_then(|script| script.short_name().parse().ok());
        buffer.set_script(script.unwrap_or(harfrust::script::LATIN));
        // Neither may depend on a glyph that the text does not name, as a cut font would lack it.
        buffer.set_flags(BufferFlags::DO_NOT_INSERT_DOTTED_CIRCLE | BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let (buffer, unit) = font.shape(buffer);
        let glyphs: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        let mut groups: Vec<_> = glyphs.chunk_by(|one, other| one.0.cluster == other.0.cluster).collect();
        groups.sort_by_key(|group| group[0].0.cluster);
        for (index, group) in groups.iter().enumerate() {
            let start_of = |index: usize| Some(run.bytes.start + groups.get(index)?[0].0.cluster as usize);
            let bytes = start_of(index).unwrap_or_default()..start_of(index + 1).unwrap_or(run.bytes.end);
            let (first, mut advance) = (self.glyphs.len(), 0.0);
            for (info, position) in *group {
                let glyph = Glyph { font: run.font, id: info.glyph_id };
                if glyph.id != 0 {
                    let offset = Vec2::new(position.x_offset as f32, position.y_offset as f32) * unit;
                    self.glyphs.push((glyph, Vec2::X * advance + offset));
                    advance += position.x_advance as f32 * unit;
                } else if paragraph[bytes.clone()].contains(Lettering::needs_glyph) {
                    self.glyphs.push((glyph, Vec2::X * advance));
                    advance += BOX_ADVANCE;
                } else {
                    advance += MISSING_SPACE_ADVANCE;
                }
            }
            self.clusters.push(Cluster { bytes, advance, level: run.level, glyphs: first..self.glyphs.len() });
        }
    }
}
