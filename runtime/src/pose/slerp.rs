//! Slerp between neighbouring keys, as a short series with no root or division.
//! It is exact at the keys, and baking keeps them close enough for it.

use glam::Vec4;
use std::ops::{Add, Mul};

/// The weight `sin(tφ) / sin φ` of one key, by powers of `1 - cos φ`.
#[derive(Clone, Copy)]
pub(super) struct KeyWeight([f32; 3]);

impl KeyWeight {
    /// `nearness` is 1 at the key, and 0 at the other.
    #[inline(always)]
    pub fn new(nearness: f32) -> Self {
        let square = nearness * nearness;
        let linear = nearness * (1.0 / 3.0) * (1.0 - square);
        Self([nearness, linear, linear * (0.4 - 0.1 * square)])
    }

    /// `gap` is `1 - cos φ`, for one joint or for several.
    #[inline(always)]
    pub fn at<T: Copy + Add<f32, Output = T> + Mul<f32, Output = T> + Mul<Output = T>>(self, gap: T) -> T {
        (gap * self.0[2] + self.0[1]) * gap + self.0[0]
    }
}

/// What playback gives between two keys of one joint.
pub(super) fn between_keys(from: Vec4, to: Vec4, t: f32) -> Vec4 {
    let gap = 1.0 - from.dot(to);
    from * KeyWeight::new(1.0 - t).at(gap) + to * KeyWeight::new(t).at(gap)
}
