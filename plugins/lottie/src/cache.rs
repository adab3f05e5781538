//! Keeps parsed files while their assets live, and the pictures that were shown last.

use crate::animation::Animation;
use crate::layers;
use myrio_runtime::asset::LottieAsset;
use myrio_runtime::draw::Picture;
use myrio_runtime::glam::UVec2;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};

const LONGEST_SIDE: f32 = 2048.0;
/// Sizes go in steps, so that a slow zoom does not draw a still frame again and again.
const STEPS_IN_A_DOUBLING: f32 = 4.0;
const MOST_BYTES: usize = 64 << 20;
/// Each is a texture too.
const MOST_PICTURES: usize = 1024;

/// An asset's address, which its weak handle keeps from being given to another.
type Address = usize;

#[derive(Default)]
pub(crate) struct Cache {
    /// `None` for one that cannot be drawn, which only a bundle that import did not make can have.
    animations: HashMap<Address, (Weak<LottieAsset>, Option<Animation>)>,
    /// By file, frame and size, with when each was last shown.
    pictures: HashMap<(Address, u32, UVec2), (Arc<Picture>, u64)>,
    bytes: usize,
    uses: u64,
}

fn pixel_size(size: UVec2, pixels_per_unit: f32) -> UVec2 {
    let steps = (pixels_per_unit.log2() * STEPS_IN_A_DOUBLING - 0.01).ceil();
    let scale = (steps / STEPS_IN_A_DOUBLING).exp2().min(LONGEST_SIDE / size.max_element() as f32);
    (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
}

impl Cache {
    pub fn picture(&mut self, asset: &Arc<LottieAsset>, frame: u32, pixels_per_unit: f32) -> Option<Arc<Picture>> {
        let (address, size) = (Arc::as_ptr(asset).addr(), pixel_size(asset.size, pixels_per_unit));
        self.uses += 1;
        if let Some((picture, last_use)) = self.pictures.get_mut(&(address, frame, size)) {
            *last_use = self.uses;
            return Some(picture.clone());
        }
        let parse = || (Arc::downgrade(asset), catch_unwind(|| Animation::parse(asset)).ok().flatten());
        let animation = self.animations.entry(address).or_insert_with(parse).1.as_ref()?;
        let picture = Arc::new(catch_unwind(AssertUnwindSafe(|| layers::draw(animation, frame, size))).ok()?);
        self.make_room(picture.pixels.len());
        self.bytes += picture.pixels.len();
        self.pictures.insert((address, frame, size), (picture.clone(), self.uses));
        Some(picture)
    }

    fn make_room(&mut self, bytes: usize) {
        let count = self.animations.len();
        self.animations.retain(|_, (asset, _)| asset.strong_count() > 0);
        if self.animations.len() < count {
            self.pictures.retain(|(address, ..), _| self.animations.contains_key(address));
            self.bytes = self.pictures.values().map(|(picture, _)| picture.pixels.len()).sum();
        }
        while self.bytes + bytes > MOST_BYTES || self.pictures.len() >= MOST_PICTURES {
            let oldest = self.pictures.iter().min_by_key(|(_, (_, last_use))| *last_use).map(|(key, _)| *key);
            let Some((picture, _)) = oldest.and_then(|key| self.pictures.remove(&key)) else { break };
            self.bytes -= picture.pixels.len();
        }
    }
}
