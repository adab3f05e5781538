//! The sizes past which input is refused.

use crate::Flicks;

/// Of one text file, such as a scene or a script.
pub const TEXT_BYTES: u64 = 256 << 20;
/// In a scene or a world, with prefabs expanded.
pub const ENTITIES: usize = 1_000_000;
/// The levels of a world's hierarchy.
pub const TREE_DEPTH: usize = 10_000;
/// Prefabs inside prefabs, sub-graphs inside sub-graphs, blends inside blends, and brackets in a condition.
pub const NESTING: usize = 64;
/// Of a graph, with its sub-graphs.
pub const STATES: usize = 10_000;
/// The variables, states, motions, actions and links of a graph's sub-graph files, counted for each use.
pub const COPIED_PARTS: usize = 1_000_000;
/// A link from a sub-graph or a set counts once for each state that it leaves.
pub const LINKS_FROM_STATES: usize = 2_000_000;
/// The motions of one node of a blend tree.
pub const BLEND_PARTS: usize = 256;
/// Of a picture or a screen, in pixels.
pub const IMAGE_SIDE: u32 = 16_384;
/// Of a state, or a timer that repeats: a millisecond.
pub const SHORTEST_CYCLE: Flicks = Flicks(Flicks::SECOND.0 / 1000);
/// Of one clip's joint motion, once it is baked.
pub const JOINT_CLIP_BYTES: usize = 256 << 20;
/// Those that wait in a world at one time.
pub const TIMERS: usize = 100_000;
/// How often scripts and graphs may set each other off within one instant.
pub const ROUNDS: usize = 64;
/// Scripts calling scripts.
pub const CALL_DEPTH: usize = 16;
/// The length of a scheduled run, a tween or a tween's delay: a day.
pub const RUN_SECONDS: f64 = 24.0 * 3600.0;
/// In one schedule.
pub const SCHEDULED_ITEMS: usize = 100_000;
/// Those that a run may have passed before it is joined.
pub const BLOCKS_AND_DETECTORS_TO_JOIN: f64 = 1_000_000.0;
/// In the store that a scene shares with its host.
pub const STORED_VALUES: usize = 10_000;
/// Those that play or wait in a world at one time.
pub const TWEENS: usize = 10_000;
/// Those that are down at one time.
pub const HELD_KEYS: usize = 256;
/// Of a round that is to be replayed.
pub const ROUND_SECONDS: f64 = 3600.0;
/// Of a round that is to be replayed.
pub const ROUND_INPUTS: usize = 200_000;
/// Of a round's file.
pub const ROUND_BYTES: u64 = 32 << 20;
/// How many times its size a file of a bundle may unpack to.
pub const INFLATION: usize = 64;
/// Of the ids and values of a scene or a prefab, with its prefabs expanded.
pub const EXPANDED_BYTES: usize = 512 << 20;
/// Of all the keys and values in the store.
pub const STORED_BYTES: usize = 16 << 20;
/// The operations of all scripts in one instant.
pub const EFFORT: u64 = 20_000_000;
/// The operations that each entity counts as, when a script or an action spawns it.
pub const EFFORT_OF_SPAWNING: u64 = 200;
