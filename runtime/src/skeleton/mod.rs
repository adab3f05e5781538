//! 2D skeletons.

use crate::{Name, Registry};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SkeletonAsset {
    pub clips: Vec<Name>,
}

impl SkeletonAsset {
    pub fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

pub(crate) fn register(_registry: &mut Registry) {}
