//! What surrounds everything on a layer. Of several on one layer, the first in the hierarchy counts.

use crate::asset::{Handle, ImageAsset};
use crate::{Color, Fields};

/// Lights the models on its layer from every side, and is what shiny ones reflect.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Environment {
    /// The light from above.
    pub sky: Color,
    /// The light from the sides.
    pub horizon: Color,
    /// The light from below.
    pub ground: Color,
    /// An equirectangular picture, used instead of the three colours. Its middle is along the entity's -z.
    pub panorama: Handle<ImageAsset>,
    /// At 1, white light shows a surface in its own colour.
    #[field(min = 0, precision = 2)]
    pub intensity: f64,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sky: Color::from_bytes([0x9c, 0xb4, 0xd4, 0xff]),
            horizon: Color::from_bytes([0xa8, 0xa8, 0xa8, 0xff]),
            ground: Color::from_bytes([0x5c, 0x54, 0x48, 0xff]),
            panorama: Handle::default(),
            intensity: 1.0,
        }
    }
}

/// Fades the models and sprites on its layer into a colour, by their distance from the camera.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Fog {
    /// Its alpha is how thick the fog gets. Give the camera's background the same colour.
    pub color: Color,
    /// The distance at which it begins.
    #[field(min = 0)]
    pub start: f64,
    /// The distance at which it is thickest.
    #[field(min = 0)]
    pub end: f64,
}

impl Default for Fog {
    fn default() -> Self {
        Self { color: Color::from_bytes([0xc4, 0xd0, 0xdc, 0xff]), start: 10.0, end: 100.0 }
    }
}
