//! The sizes past which input is refused.

use crate::Flicks;

pub const TEXT_BYTES: u64 = 256 << 20;
pub const ENTITIES: usize = 1_000_000;
pub const TREE_DEPTH: usize = 10_000;
/// Prefabs inside prefabs, and brackets in a condition.
pub const NESTING: usize = 64;
pub const STATES: usize = 10_000;
pub const IMAGE_SIDE: u32 = 16_384;
pub const SHORTEST_CYCLE: Flicks = Flicks(Flicks::SECOND.0 / 1000);
pub const JOINT_CLIP_BYTES: usize = 256 << 20;
pub const TIMERS: usize = 100_000;
/// How often scripts and graphs may set each other off within one instant.
pub const ROUNDS: usize = 64;
/// Scripts calling scripts.
pub const CALL_DEPTH: usize = 16;
