//! A skeleton and its clips, in no runtime's own types.

use std::path::PathBuf;

use crate::rig_file::RigFile;

/// Times are whole numbers of these, so that no contender drifts from the others.
pub const FLICKS_PER_SECOND: i64 = 705_600_000;

#[derive(Clone)]
pub struct Rig {
    pub file: &'static RigFile,
    pub path: PathBuf,
    /// In the order of the file's skin. The first is the only root, and parents come before their children.
    pub joints: Vec<Joint>,
    pub clips: Vec<Clip>,
}

#[derive(Clone)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

#[derive(Clone)]
pub struct Clip {
    pub name: String,
    pub duration: f32,
    pub channels: Vec<Channel>,
}

#[derive(Clone)]
pub struct Channel {
    pub joint: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    /// [`Property::width`] numbers for each time. A cubic key has three such: in-tangent, value and out-tangent.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}

pub fn seconds(flicks: i64) -> f64 {
    flicks as f64 / FLICKS_PER_SECOND as f64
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

impl Clip {
    /// In flicks. Every clip here lasts a whole number of 1/1200 s.
    pub fn length(&self) -> i64 {
        (self.duration * 1200.0).round() as i64 * (FLICKS_PER_SECOND / 1200)
    }
}

impl Channel {
    /// Not for a cubic channel.
    pub fn keys(&self) -> impl Iterator<Item = (f32, &[f32])> {
        self.times.iter().copied().zip(self.values.chunks_exact(self.property.width()))
    }
}
