use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// A time or a duration, in 1/705,600,000 s. That unit divides every usual frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Flicks(pub i64);

impl Flicks {
    /// When a world begins, or no time at all.
    pub const ZERO: Self = Self(0);
    /// A whole number of frames at 24, 25, 30, 60, 90, 120 and 144 a second.
    pub const SECOND: Self = Self(705_600_000);
    /// Later than any moment. Sums saturate, so adding a duration leaves it as it is.
    pub const NEVER: Self = Self(i64::MAX);

    /// The nearest flick.
    pub fn from_seconds(seconds: f64) -> Self {
        Self::nearest(seconds * Self::SECOND.0 as f64)
    }

    /// A key time from an art file. The `f32` nearest to a multiple of 1/1200 s counts as that multiple.
    pub fn from_art_seconds(seconds: f32) -> Self {
        let multiple = libm::round(f64::from(seconds) * 1200.0) / 1200.0;
        Self::from_seconds(if multiple as f32 == seconds { multiple } else { seconds.into() })
    }

    /// When frame `number` falls, at `fps` frames a second.
    pub fn of_frame(number: u64, fps: f64) -> Self {
        Self::nearest(number as f64 * Self::SECOND.0 as f64 / fps)
    }

    /// For showing and for arithmetic. Compare and add times as flicks, which are exact.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }

    /// As the length of a step, where one that is negative or endless counts as none.
    pub fn as_step(self) -> Self {
        if self == Self::NEVER { Self::ZERO } else { self.max(Self::ZERO) }
    }

    pub(crate) fn nearest(flicks: f64) -> Self {
        Self(libm::round(flicks) as i64)
    }
}

impl From<std::time::Duration> for Flicks {
    fn from(duration: std::time::Duration) -> Self {
        Self::from_seconds(duration.as_secs_f64())
    }
}

impl Add for Flicks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Flicks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
