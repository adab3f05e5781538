use crate::asset::{Assets, Handle, ImageAsset};
use crate::{Choice, Color, Fields};
use glam::DVec2;

/// How flat art joins what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Choice, serde::Serialize, serde::Deserialize)]
pub enum Blend {
    /// Covers it in proportion to the alpha.
    Normal,
    /// Brightens it, as a glow does.
    Add,
    /// Darkens it.
    Multiply,
    /// Brightens it gently, and never past white.
    Screen,
}

/// A flat picture, or a plain rectangle if it has no image.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Sprite {
    /// A PNG, JPEG, WebP or SVG file.
    pub image: Handle<ImageAsset>,
    /// Multiplies the image.
    pub color: Color,
    /// Width and height. A side of 0 follows the image, at one unit a pixel.
    #[field(min = 0)]
    pub size: DVec2,
    /// The point that sits at the entity's position: (0, 0) is bottom left and (1, 1) is top right.
    #[field(precision = 2)]
    pub pivot: DVec2,
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// Add brightens what is behind, as a glow does, and Screen does so gently. Multiply darkens it.
    pub blend: Blend,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            image: Handle::default(),
            color: Color::WHITE,
            size: DVec2::ZERO,
            pivot: DVec2::splat(0.5),
            flip_x: false,
            flip_y: false,
            blend: Blend::Normal,
        }
    }
}

impl Sprite {
    /// The local positions of the image's bottom left and top right corners.
    #[inline]
    pub fn corners(&self, assets: &Assets) -> (DVec2, DVec2) {
        const BLANK_SIZE: DVec2 = DVec2::splat(100.0);
        let natural = assets.get(self.image).map_or(BLANK_SIZE, |image| image.size);
        let size = match (self.size.x > 0.0, self.size.y > 0.0) {
            (true, true) => self.size,
            (true, false) => natural * (self.size.x / natural.x),
            (false, true) => natural * (self.size.y / natural.y),
            (false, false) => natural,
        };
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let size = size * DVec2::new(sign(self.flip_x), sign(self.flip_y));
        (-self.pivot * size, (DVec2::ONE - self.pivot) * size)
    }
}
