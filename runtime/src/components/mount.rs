use crate::asset::{Handle, SceneAsset};
use crate::{Choice, Fields, Name};
use serde::{Deserialize, Serialize};

/// How much a device can bear. The higher tiers come first in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Choice, Serialize, Deserialize)]
pub enum Tier {
    /// Gets everything, at full size.
    #[default]
    High,
    /// Gets a Mount's `middle` prefab.
    Middle,
    /// Gets a Mount's `low` prefab, and only the Effects that are for every tier.
    Low,
}

impl Tier {
    /// From the highest, each with its word in files.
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

/// Marks an entity and its children as decoration that can be left out. It goes on playing, but is not drawn.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Effect {
    /// What the host calls it, to switch it off.
    pub name: Name,
    /// Devices below this tier do not draw it.
    pub lowest_tier: Tier,
}

impl Default for Effect {
    fn default() -> Self {
        Self { name: Name::default(), lowest_tier: Tier::Low }
    }
}
