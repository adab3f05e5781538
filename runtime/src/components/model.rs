use crate::asset::{Handle, ModelAsset};
use crate::{Color, Entity, Fields, Name};

/// A 3D model. An Animator on the same entity poses it.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Model {
    /// A glTF or GLB file.
    pub file: Handle<ModelAsset>,
    /// Multiplies the colour of every material.
    pub color: Color,
    /// Whether it blocks a light that has shadows.
    pub casts_shadow: bool,
}

impl Default for Model {
    fn default() -> Self {
        Self { file: Handle::default(), color: Color::WHITE, casts_shadow: true }
    }
}

/// Carries this entity on a joint of its parent's Model or Skeleton. Its Transform is then relative to that joint.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Attachment {
    /// The name of a bone in the model's file.
    pub joint: Name,
}

/// Draws this entity's Model or Shape a second time, flattened onto a plane along the first directional light.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct PlanarShadow {
    /// The entity whose own x and z span the plane. Without one, the world's do.
    pub ground: Option<Entity>,
    /// The plane's height above the ground's origin.
    #[field(precision = 3)]
    pub height: f64,
    /// Its alpha is how dark the shadow is.
    pub color: Color,
}

impl Default for PlanarShadow {
    fn default() -> Self {
        Self { ground: None, height: 0.0, color: Color::from_bytes([0, 0, 0, 0x66]) }
    }
}
