//! Components that act on an entity and everything under it.

use crate::Fields;

/// Shows or hides an entity and its children. Hidden entities go on playing.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Visibility {
    /// Whether it is drawn.
    pub visible: bool,
}

impl Default for Visibility {
    fn default() -> Self {
        Self { visible: true }
    }
}

/// Puts an entity and its children on a drawing layer. Cameras and lights act on their own layer.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Layer {
    /// Higher layers draw over lower ones. Without a Layer, it is 0.
    #[field(min = -100, max = 100)]
    pub number: i64,
}

/// Draws an entity's children as one picture, at the entity's own depth.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Group {
    /// Fades the picture as a whole, so that overlapping parts do not show through each other.
    #[field(min = 0, max = 1, precision = 2)]
    pub opacity: f64,
    /// Uses this entity's Sprite as a mask, instead of drawing it.
    pub mask: bool,
}

impl Default for Group {
    fn default() -> Self {
        Self { opacity: 1.0, mask: false }
    }
}
