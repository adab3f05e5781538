//! Shaped and wrapped text for Myriorama. [`register`] adds the [`Text`] component to a registry.
//!
//! Text is shaped (`shape`), broken into lines (`wrap`) and placed (`layout`) in ems, so one layout serves every
//! size. Glyphs are drawn for their size on screen (`raster`) into shared pictures (`atlas`).

#![warn(missing_docs)]

mod atlas;
mod component;
mod face;
mod layout;
mod painter;
mod raster;
mod recent;
mod shape;
mod wrap;

pub use component::{Align, Text};
pub use layout::Line;

use myrio_runtime::{Registry, asset::Assets};

/// A text's further characters are not shown.
pub const MOST_CHARACTERS: usize = 50_000;

/// Adds the [`Text`] component.
pub fn register(registry: &mut Registry) -> &mut Registry {
    registry.add_painted::<Text>(painter::TextPainter::default())
}

impl Text {
    /// Its lines as they are shown, from the top, in units. Each call lays it out afresh.
    pub fn lines(&self, assets: &Assets) -> Vec<Line> {
        let fonts: Vec<_> = face::Faces::default().chain(self, assets).collect();
        let mut request = layout::Request::default();
        request.set(self, &fonts, 0.0);
        let lines = layout::Layout::new(&request, &fonts).lines;
        lines.into_iter().map(|line| Line { width: line.width * self.size as f32, ..line }).collect()
    }
}
