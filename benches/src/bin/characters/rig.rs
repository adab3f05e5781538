//! A skeleton and two clips, in no runtime's own types.

use std::path::PathBuf;

pub struct Rig {
    pub name: &'static str,
    pub path: PathBuf,
    /// In the order of the file's skin. The first is the only root, and parents come before their children.
    pub joints: Vec<Joint>,
    pub clips: [Clip; 2],
}

pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

pub struct Clip {
    pub name: &'static str,
    pub duration: f32,
    pub channels: Vec<Channel>,
}

pub struct Channel {
    pub joint: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    /// [`Property::width`] numbers for each time.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy)]
pub enum Interpolation {
    Step,
    Linear,
}

impl Property {
    pub fn width(self) -> usize {
        match self {
            Self::Translation | Self::Scale => 3,
            Self::Rotation => 4,
        }
    }
}

impl Joint {
    pub fn rest(&self, property: Property) -> &[f32] {
        match property {
            Property::Translation => &self.translation,
            Property::Rotation => &self.rotation,
            Property::Scale => &self.scale,
        }
    }
}

impl Channel {
    pub fn keys(&self) -> impl Iterator<Item = (f32, &[f32])> {
        self.times.iter().copied().zip(self.values.chunks_exact(self.property.width()))
    }
}
