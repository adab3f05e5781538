//! What is in view, and the order in which it is drawn.

use super::build::IN_ORDER;
use crate::Entity;
use glam::{Mat4, Vec2, Vec3};
use std::ops::Range;

/// Of the things that one entity draws, which lies over which.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Particles,
    Sprite,
    Rest,
}

const CONTENT_BITS: u32 = 30;

/// Its fields are packed so that it sorts as four whole numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Order {
    /// The group, then the layer.
    place: u64,
    /// In perspective, solid models come first, gathered so that they can be instanced.
    batch: u64,
    pub nearness: i64,
    /// The rank in the hierarchy, then the stage, then the index of the content.
    tie: u64,
}

fn group_number(group: Option<Entity>) -> u64 {
    group.map_or(0, |group| group.slot() as u64 + 1)
}

impl Order {
    #[inline]
    pub fn new(group: Option<Entity>, layer: i8, batch: u64, nearness: f64, rank: u32, stage: Stage) -> Self {
        // Adding zero makes -0 sort as 0. The rest is what `f64::total_cmp` does.
        let bits = (nearness + 0.0).to_bits() as i64;
        Self {
            place: group_number(group) << 8 | u64::from(layer.abs_diff(i8::MIN)),
            batch,
            nearness: bits ^ ((bits >> 63) as u64 >> 1) as i64,
            tie: u64::from(rank) << 32 | (stage as u64) << CONTENT_BITS,
        }
    }

    #[inline]
    pub fn of_content(self, index: usize) -> Self {
        Self { tie: self.tie | index as u64, ..self }
    }

    pub fn content(self) -> usize {
        (self.tie & ((1 << CONTENT_BITS) - 1)) as usize
    }

    /// Puts it after all else that is as near.
    pub fn lift_to(&mut self, nearness: i64) {
        (self.nearness, self.tie) = (nearness, self.tie | u64::from(u32::MAX) << 32);
    }

    /// Where a group's own contents are among sorted orders.
    pub fn places_in<T: Copy + Into<Self>>(group: Option<Entity>, sorted: &[T]) -> Range<usize> {
        let start_of = |number| sorted.partition_point(|order| (*order).into().place >> 8 < number);
        start_of(group_number(group))..start_of(group_number(group) + 1)
    }
}

/// The order of a plain sprite, as one number: its place, its nearness and its rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SpriteOrder(u128);

impl SpriteOrder {
    #[inline]
    pub fn new(group: Option<Entity>, layer: i8, nearness: f64, rank: u32) -> Self {
        let Order { place, nearness, .. } = Order::new(group, layer, IN_ORDER, nearness, rank, Stage::Sprite);
        Self(u128::from(place) << 96 | u128::from(nearness.abs_diff(i64::MIN)) << 32 | u128::from(rank))
    }

    #[inline]
    pub fn rank(self) -> usize {
        self.0 as u32 as usize
    }
}

impl From<SpriteOrder> for Order {
    fn from(order @ SpriteOrder(bits): SpriteOrder) -> Self {
        let tie = (order.rank() as u64) << 32 | (Stage::Sprite as u64) << CONTENT_BITS;
        Self { place: (bits >> 96) as u64, batch: IN_ORDER, nearness: (bits >> 32) as i64 ^ i64::MIN, tie }
    }
}

/// The six sides of a view, facing in: all their x, then y, z and w. Two spare ones let eight be tested at once.
#[derive(Clone, Copy)]
pub(super) struct Frustum([[f32; 8]; 4]);

impl Frustum {
    pub fn of(clip_from_world: &Mat4) -> Self {
        Self::around(clip_from_world, Vec2::NEG_ONE, Vec2::ONE)
    }

    /// The part of the view between two corners, in clip space.
    pub fn around(clip_from_world: &Mat4, low: Vec2, high: Vec2) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let planes = [x - w * low.x, w * high.x - x, y - w * low.y, w * high.y - y, z, w - z, z, z];
        Self([0, 1, 2, 3].map(|axis| planes.map(|plane| plane[axis])))
    }

    /// Whether a box may be in it.
    #[inline(always)]
    pub fn meets(&self, centre: Vec3, reach: Vec3) -> bool {
        let [x, y, z, w] = &self.0;
        (0..8).fold(true, |is_inside, side| {
            let distance = x[side] * centre.x + y[side] * centre.y + z[side] * centre.z + w[side];
            is_inside
                & (distance + (x[side].abs() * reach.x + y[side].abs() * reach.y + z[side].abs() * reach.z) >= 0.0)
        })
    }
}
