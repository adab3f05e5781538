//! Draws each [`Text`] as one rectangle for each glyph.

use crate::atlas::{Atlas, Key, PAGE_AREA};
use crate::face::{BUILT_IN, Faces, Font};
use crate::layout::{Layout, Request};
use crate::recent::Recent;
use crate::{MOST_CHARACTERS, Text, raster};
use myrio_runtime::asset::Lettering;
use myrio_runtime::draw::{Brush, Fill, FlatImage, Painter};
use myrio_runtime::{Entity, World, glam::Vec2};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const FEWEST_PIXELS_PER_EM: f32 = 4.0;
const MOST_PIXELS_PER_EM: f32 = 512.0;
/// Sizes are rounded up to one of these, so that text that grows is not drawn anew at each frame.
const SIZES_IN_AN_OCTAVE: f32 = 4.0;
/// In ems.
const WIDEST_OUTLINE: f64 = 0.5;

#[derive(Default)]
struct Caches {
    faces: Faces,
    layouts: Recent,
    atlas: Atlas,
    /// These are kept only for their memory. `fonts` is emptied after each use, so that it holds no asset.
    fonts: Vec<Font>,
    request: Request,
    keys: Vec<Key>,
}

#[derive(Default)]
pub(crate) struct TextPainter(Mutex<Caches>);

impl Caches {
    fn lay_out(&mut self, text: &Text, world: &World, entity: Entity) -> Arc<Layout> {
        self.fonts.clear();
        self.fonts.extend(self.faces.chain(text, world.assets()));
        self.request.set(text, &self.fonts, world.stretch(entity).x);
        self.layouts.get(&self.request, world.time(), |request| Layout::new(request, &self.fonts))
    }
}

impl TextPainter {
    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn shown(world: &World, entity: Entity) -> Option<&Text> {
    world.get::<Text>(entity).filter(|text| text.size > 0.0 && (text.size as f32).is_finite())
}

/// In ems.
fn outline(text: &Text) -> f32 {
    if text.outline > 0.0 { (text.outline / text.size).min(WIDEST_OUTLINE) as f32 } else { 0.0 }
}

/// In ems from the entity's position.
fn top_left(text: &Text, layout: &Layout) -> Vec2 {
    (Vec2::Y - text.pivot.as_vec2()) * layout.size
}

fn pixels_per_em(on_screen: f32, different_glyphs: usize, outline: f32) -> f32 {
    // Glyphs do not sit on whole pixels, which would blur small ones that had no pixels to spare.
    let wanted = (on_screen * 1.5).min(on_screen + 16.0);
    // One text may not crowd all others out of the atlas.
    let square_ems = 1.0 + if outline > 0.0 { (1.0 + 2.0 * outline).powi(2) } else { 0.0 };
    let affordable = (3.0 * PAGE_AREA as f32 / (different_glyphs as f32 * square_ems)).sqrt();
    let step = (wanted.min(affordable).log2() * SIZES_IN_AN_OCTAVE).ceil();
    (step / SIZES_IN_AN_OCTAVE).exp2().round().clamp(FEWEST_PIXELS_PER_EM, MOST_PIXELS_PER_EM)
}

impl Painter for TextPainter {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush) {
        let Some(text) = shown(world, entity).filter(|text| text.color.0[3] > 0.0) else { return };
        let mut caches = self.caches();
        let layout = caches.lay_out(text, world, entity);
        let Caches { atlas, fonts, keys, .. } = &mut *caches;
        let (size, count, top_left) = (text.size as f32, layout.glyphs.len(), top_left(text, &layout));
        let pixels = pixels_per_em(size * brush.pixels_per_unit(), count, outline(text));
        let (border, color) = ((outline(text) * pixels * 4.0).round() as u16, text.color.premultiplied());
        // All outlines go under all letters, so that none covers a neighbour.
        let outlines = (border > 0).then(|| (border, text.outline_color.premultiplied().map(|part| part * color[3])));
        let passes = || outlines.into_iter().chain([(0, color)]);
        let keys_for = |(border, _)| {
            let (fonts, pixels_per_em) = (&fonts, pixels as u16);
            layout.glyphs.iter().map(move |glyph| Key {
                face: fonts[glyph.font].id(),
                glyph: glyph.id,
                pixels_per_em,
                border,
            })
        };
        keys.clear();
        keys.extend(passes().flat_map(keys_for));
        atlas.admit(entity, keys, |index| {
            let glyph = layout.glyphs[index % count];
            let border = f32::from(keys[index].border) / 4.0 / pixels;
            raster::draw(raster::path(&fonts[glyph.font], glyph.id)?, pixels, border)
        });
        for ((_, color), keys) in passes().zip(keys.chunks(count.max(1))) {
            let mut fill = Fill { color, ..Fill::default() };
            for (glyph, origin) in &layout.places {
                let Some(slot) = atlas.slot(&keys[*glyph]) else { continue };
                let picture = atlas.picture(&slot);
                if !matches!(&fill.image, FlatImage::Picture(last) if Arc::ptr_eq(last, picture)) {
                    fill.image = FlatImage::Picture(picture.clone());
                }
                let place = |corner: Vec2| (top_left + *origin + corner) * size;
                brush.rectangle(&fill, (place(slot.area.0), place(slot.area.1)), slot.uv);
            }
        }
        fonts.clear();
    }

    /// Its box, widened for lines that stick out and for the outline.
    fn bounds(&self, world: &World, entity: Entity) -> Option<(Vec2, Vec2)> {
        let text = shown(world, entity)?;
        let mut caches = self.caches();
        let layout = caches.lay_out(text, world, entity);
        caches.fonts.clear();
        let place = |corner: Vec2| (top_left(text, &layout) + corner) * text.size as f32;
        Some((place(layout.reach.0 - outline(text)), place(layout.reach.1 + outline(text))))
    }

    fn lettering(&self) -> Option<Lettering> {
        Some(Lettering {
            text: "text",
            declared: "extra_characters",
            font: "font",
            fallbacks: "fallback_fonts",
            built_in: BUILT_IN,
            most_characters: MOST_CHARACTERS,
        })
    }
}
