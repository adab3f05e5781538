//! Lottie files, which a plugin draws.

use super::ImageAsset;
use crate::{Name, limits};
use glam::UVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LottieAsset {
    pub clips: Vec<Name>,
    pub size: UVec2,
    pub frames: u32,
    /// Lottie JSON, which import has cut down to the features that are drawn.
    pub json: String,
    /// By their ids in the JSON. Each has the size that the animation gives it.
    pub images: Vec<(String, ImageAsset)>,
}

impl LottieAsset {
    pub fn validate(&self) -> Result<(), String> {
        let fits = self.size.min_element() > 0 && self.size.max_element() <= limits::IMAGE_SIDE && self.frames > 0;
        fits.then_some(()).ok_or_else(|| "its size or length is out of range".into())
    }
}
