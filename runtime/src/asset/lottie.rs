//! Lottie files, which a plugin draws.

use super::ImageAsset;
use crate::{Name, limits};
use glam::UVec2;
use serde::{Deserialize, Serialize};

/// A Lottie animation as import leaves it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LottieAsset {
    /// Each is an asset of its own, at `file#name`.
    pub clips: Vec<Name>,
    /// In the animation's own pixels.
    pub size: UVec2,
    /// Its length, at its own frame rate.
    pub frames: u32,
    /// Lottie JSON, which import has cut down to the features that are drawn.
    pub json: String,
    /// By their ids in the JSON. Each has the size that the animation gives it.
    pub images: Vec<(String, ImageAsset)>,
}

impl LottieAsset {
    /// Refuses a size past [`limits::IMAGE_SIDE`], and an animation with no area or no frames.
    pub fn validate(&self) -> Result<(), String> {
        let fits = self.size.min_element() > 0 && self.size.max_element() <= limits::IMAGE_SIDE && self.frames > 0;
        fits.then_some(()).ok_or_else(|| "its size or length is out of range".into())
    }
}
