use crate::asset::{Handle, ModelAsset};
use crate::{Color, Fields};

/// A 3D model. An Animator on the same entity poses it.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Model {
    /// A glTF or GLB file.
    pub file: Handle<ModelAsset>,
    /// Multiplies the colour of every material.
    pub color: Color,
}
