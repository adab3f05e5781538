use crate::asset::{Handle, SceneAsset};
use crate::{Choice, Fields};
use serde::{Deserialize, Serialize};

/// How much a device can bear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice, Serialize, Deserialize)]
pub enum Tier {
    #[default]
    High,
    Middle,
    Low,
}

impl Tier {
    pub const ALL: [(&str, Self); 3] = [("High", Self::High), ("Middle", Self::Middle), ("Low", Self::Low)];
}

/// Holds a different prefab on each tier of device. A tier without one, or whose art fails to load, takes the next lower.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Mount {
    /// For the most capable devices.
    pub high: Handle<SceneAsset>,
    /// For middling devices.
    pub middle: Handle<SceneAsset>,
    /// For the least capable devices.
    pub low: Handle<SceneAsset>,
}
