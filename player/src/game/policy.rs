//! Whether a device has the room to keep the last scene.

use myrio_runtime::components::Tier;
use serde::Deserialize;

/// What the host knows of the device. What it does not know counts for nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Device {
    /// Its model, or a browser's user agent.
    pub name: String,
    pub is_32_bit: bool,
    /// On the host's own scale.
    pub score: Option<f64>,
    pub free_megabytes: Option<f64>,
}

/// A scene that is left is kept, to go on from where it was, only if all of these allow it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CachePolicy {
    pub enabled: bool,
    /// Parts of device names, in any letter case.
    pub blacklist: Vec<String>,
    pub allows_32_bit: bool,
    pub least_score: f64,
    pub lowest_tier: Tier,
    pub least_free_megabytes: f64,
}

impl Default for CachePolicy {
    fn default() -> Self {
        let (enabled, blacklist, allows_32_bit, least_score) = Default::default();
        Self { enabled, blacklist, allows_32_bit, least_score, lowest_tier: Tier::Middle, least_free_megabytes: 200.0 }
    }
}

impl CachePolicy {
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
