//! Whether a device has the room to keep the last scene.

use myrio_runtime::components::Tier;
use serde::Deserialize;

/// What the host knows of the device. What it does not know counts for nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Device {
    /// Its model, or a browser's user agent.
    pub name: String,
    /// Whether the process has only a 32-bit address space.
    pub is_32_bit: bool,
    /// On the host's own scale.
    pub score: Option<f64>,
    /// Of memory. [`Game::set_device`](super::Game::set_device) brings it up to date.
    pub free_megabytes: Option<f64>,
}

/// A scene that is left is kept, to go on from where it was, only if all of these allow it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CachePolicy {
    /// It is off by default, so no scene is kept.
    pub enabled: bool,
    /// Parts of device names, in any letter case.
    pub blacklist: Vec<String>,
    /// It is off by default.
    pub allows_32_bit: bool,
    /// Compared with [`Device::score`].
    pub least_score: f64,
    /// `Middle` by default.
    pub lowest_tier: Tier,
    /// 200 by default.
    pub least_free_megabytes: f64,
}

impl Default for CachePolicy {
    fn default() -> Self {
        let (enabled, blacklist, allows_32_bit, least_score) = Default::default();
        Self { enabled, blacklist, allows_32_bit, least_score, lowest_tier: Tier::Middle, least_free_megabytes: 200.0 }
    }
}

impl CachePolicy {
    /// Whether a device of this tier passes every rule.
    pub fn keeps(&self, device: &Device, tier: Tier) -> bool {
        let is_listed = |part: &String| {
            !part.trim().is_empty() && device.name.to_ascii_lowercase().contains(&part.trim().to_ascii_lowercase())
        };
        self.enabled
            && !self.blacklist.iter().any(is_listed)
            && (self.allows_32_bit || !device.is_32_bit)
            && device.score.is_none_or(|score| score >= self.least_score)
            && tier <= self.lowest_tier
            && device.free_megabytes.is_none_or(|free| free >= self.least_free_megabytes)
    }
}
