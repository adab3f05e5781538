//! Draws a Myriorama draw list into a texture, within what WebGL2 allows.
//!
//! The target holds sRGB bytes in a format that does no conversion. Sprites blend premultiplied in that gamma
//! space, as the tools that author them do; models are lit in linear light and encoded by their shader.

#![warn(missing_docs)]

mod astc;
mod batch;
mod gpu;
mod layouts;
mod models;
mod pass;
mod pipelines;
mod programs;
mod renderer;
mod resources;
mod sprites;
mod stage;
mod targets;
mod textures;
mod uploads;
mod view;

pub use batch::Batches;
pub use gpu::{Error, Gpu};
pub use renderer::{Renderer, Stats};

/// The format of the textures that [`Gpu::target`] makes.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
