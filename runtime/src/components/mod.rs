//! The built-in components. Their doc comments are also the inspector's tips and the reference manual.

mod animator;
mod camera;
mod light;
mod material;
mod model;
mod mount;
mod shape;
mod sprite;
mod surroundings;
mod terrain;
mod transform;
mod tree;

pub use crate::zone::Zone;
pub use animator::Animator;
pub use camera::{Camera, Projection};
pub use light::{Light, LightKind};
pub use material::{Blending, Cull, Depth, Lighting, Material};
pub use model::{Attachment, Model, PlanarShadow};
pub use mount::{Effect, Mount, Tier};
pub use shape::{Shape, ShapeKind};
pub use sprite::{Blend, Sprite};
pub use surroundings::{Environment, Fog};
pub use terrain::{Bend, Block, Cue, Detector, Heading, Parallax, Place, Terrain};
pub use transform::Transform;
pub use tree::{Group, Layer, Visibility};
