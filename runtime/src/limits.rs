//! The sizes past which input is refused.

use crate::Flicks;

pub const TEXT_BYTES: u64 = 256 << 20;
pub const ENTITIES: usize = 1_000_000;
pub const TREE_DEPTH: usize = 10_000;
/// Prefabs inside prefabs, sub-graphs inside sub-graphs, blends inside blends, and brackets in a condition.
pub const NESTING: usize = 64;
pub const STATES: usize = 10_000;
/// A link from a sub-graph or a set counts once for each state that it leaves.
pub const LINKS_FROM_STATES: usize = 2_000_000;
/// The motions of one node of a blend tree.
pub const BLEND_PARTS: usize = 256;
pub const IMAGE_SIDE: u32 = 16_384;
pub const SHORTEST_CYCLE: Flicks = Flicks(Flicks::SECOND.0 / 1000);
pub const JOINT_CLIP_BYTES: usize = 256 << 20;
pub const TIMERS: usize = 100_000;
/// How often scripts and graphs may set each other off within one instant.
pub const ROUNDS: usize = 64;
/// Scripts calling scripts.
pub const CALL_DEPTH: usize = 16;
pub const RUN_SECONDS: f64 = 24.0 * 3600.0;
pub const SCHEDULED_ITEMS: usize = 100_000;
pub const BLOCKS_AND_DETECTORS_TO_JOIN: f64 = 1_000_000.0;
/// In the store that a scene shares with its host.
pub const STORED_VALUES: usize = 10_000;
pub const TWEENS: usize = 10_000;
pub const HELD_KEYS: usize = 256;
/// Of a round that is to be replayed.
pub const ROUND_SECONDS: f64 = 3600.0;
pub const ROUND_INPUTS: usize = 200_000;
pub const ROUND_BYTES: u64 = 32 << 20;
