//! Lottie files, which a plugin draws.

use crate::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LottieAsset {
    pub clips: Vec<Name>,
}

impl LottieAsset {
    pub fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}
