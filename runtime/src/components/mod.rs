//! The built-in components. Their doc comments are also the inspector's tips and the reference manual.

mod animator;
mod camera;
mod light;
mod model;
mod sprite;
mod terrain;
mod transform;
mod tree;

pub use animator::Animator;
pub use camera::{Camera, Projection};
pub use light::{Light, LightKind};
pub use model::Model;
pub use sprite::{Blend, Sprite};
pub use terrain::{Block, Detector, Terrain};
pub use transform::Transform;
pub use tree::{Group, Layer, Visibility};
