//! Fonts, each with what shaping has worked out about it.

use crate::Text;
use harfrust::{FontRef, GlyphBuffer, ShapeOptions, ShapePlan, ShaperData, UnicodeBuffer};
use myrio_runtime::asset::{Assets, FontAsset};
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub(crate) const BUILT_IN: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;

/// Never given out twice, so what is cached for a font cannot outlive a change to its file.
pub(crate) type FaceId = u64;

struct Face {
    id: FaceId,
    tables: ShaperData,
    plans: Mutex<Vec<ShapePlan>>,
}

#[derive(Clone)]
pub(crate) struct Font {
    /// `None` is the built-in one.
    asset: Option<Arc<FontAsset>>,
    face: Arc<Face>,
}

fn read(asset: Option<&Arc<FontAsset>>) -> Option<FontRef<'_>> {
    FontRef::new(asset.map_or(BUILT_IN, |asset| &asset.bytes)).ok()
}

impl Font {
    pub fn id(&self) -> FaceId {
        self.face.id
    }

    pub fn file(&self) -> FontRef<'_> {
        read(self.asset.as_ref()).expect("it was read when its face was made")
    }

    /// Also returns the length of one of the font's units, in ems.
    pub fn shape(&self, mut buffer: UnicodeBuffer) -> (GlyphBuffer, f32) {
        let file = self.file();
        let shaper = self.face.tables.shaper(&file).build();
        buffer.guess_segment_properties();
        let (script, direction) = (Some(buffer.script()), buffer.direction());
        let mut plans = self.face.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let known = plans.iter().position(|plan| (plan.script(), plan.direction()) == (script, direction));
        let index = known.unwrap_or_else(|| {
            plans.push(ShapePlan::new(&shaper, direction, script, None, &[]));
            plans.len() - 1
        });
        let glyphs = shaper.shape(buffer, ShapeOptions::new().plan(Some(&plans[index])));
        (glyphs, 1.0 / shaper.units_per_em().max(1) as f32)
    }
}

#[derive(Default)]
pub(crate) struct Faces {
    /// The weak handle keeps an asset's address from being given to another.
    known: Vec<(Option<Weak<FontAsset>>, Arc<Face>)>,
    made: FaceId,
}

impl Faces {
    /// A text's font, or else the built-in one, then its fallbacks.
    pub fn chain(&mut self, text: &Text, assets: &Assets) -> impl Iterator<Item = Font> {
        let first = self.font(assets.get(text.font)).or_else(|| self.font(None));
        let fallbacks = text.fallback_fonts.iter().filter_map(move |font| self.font(Some(assets.get(*font)?)));
        first.into_iter().chain(fallbacks)
    }

    /// `None` if it is not a font, as in a hand-made bundle.
    fn font(&mut self, asset: Option<&Arc<FontAsset>>) -> Option<Font> {
        let known = self.known.iter().find(|(known, _)| known.as_ref().map(Weak::as_ptr) == asset.map(Arc::as_ptr));
        let face = match known {
            Some((_, face)) => face.clone(),
            None => {
                let (tables, plans) = (ShaperData::new(&read(asset)?), Mutex::default());
                self.made += 1;
                let face = Arc::new(Face { id: self.made, tables, plans });
                self.known.retain(|(asset, _)| asset.as_ref().is_none_or(|asset| asset.strong_count() > 0));
                self.known.push((asset.map(Arc::downgrade), face.clone()));
                face
            }
        };
        Some(Font { asset: asset.cloned(), face })
    }
}
