//! Simulations that run on the tick over many entities at once, such as physics.

use crate::sort::SmallSort;
use crate::{Entity, EventKind, Name, Value, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Each world has its own. It runs after scripts' updates, and what it moves is drawn smoothly between ticks.
pub trait System: Send + Sync {
    /// A world in which nothing needs the tick skips from event to event. The answer must not turn on the value of a field
    /// that is tweened or [keyed](World::is_keyed), or it would turn on the frame rate.
    fn needs_ticks(&self, world: &World) -> bool;
    /// Plays one tick, of this length. It is called only while [`System::needs_ticks`] holds.
    fn tick(&mut self, world: &mut World, seconds: f64);
    /// All that it keeps from one tick to the next.
    fn save(&self) -> Vec<u8>;
    /// `None` if the bytes are not what [`System::save`] gave.
    fn restore(&mut self, bytes: &[u8]) -> Option<()>;
}

/// For an editor to show a component that draws nothing: lines through points of the world.
pub type Outline = fn(&World, Entity) -> Vec<Vec<DVec3>>;

/// The edges of a box from -1 to 1, with `place` applied to each corner.
pub fn box_outline(place: impl Fn(DVec3) -> DVec3) -> Vec<Vec<DVec3>> {
    let around = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let [near, far] = [1.0, -1.0].map(|z| around.map(|(x, y)| place(DVec3::new(x, y, z))));
    (0..4).map(|corner| vec![near[corner], far[corner]]).chain([near.into(), far.into()]).collect()
}

/// The pairs of entities that touch, with their ids, which outlive them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Touches(Vec<([Entity; 2], [Name; 2])>);

impl Touches {
    /// Whether nothing touched at the latest report, so that no parting is still to be told.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Tells both sides of each pair that has parted since the last call, and then of each that has met.
    /// It empties `pairs`.
    pub fn report(&mut self, world: &mut World, pairs: &mut Vec<[Entity; 2]>, [meeting, parting]: [EventKind; 2]) {
        let tell = |world: &mut World, kind, [one, other]: [Entity; 2], [own_id, other_id]: &[Name; 2]| {
            for (hearer, id) in [(one, other_id), (other, own_id)] {
                world.contains(hearer).then(|| world.emit(hearer, kind, id.clone(), Value::None));
            }
        };
        pairs.small_sort();
        pairs.dedup();
        for (pair, ids) in self.0.extract_if(.., |(pair, _)| pairs.binary_search(pair).is_err()) {
            tell(world, parting, pair, &ids);
        }
        for (row, pair) in pairs.drain(..).enumerate() {
            if self.0.get(row).is_none_or(|(known, _)| *known != pair) {
                let ids = pair.map(|entity| world.id(entity).cloned().unwrap_or_default());
                tell(world, meeting, pair, &ids);
                self.0.insert(row, (pair, ids));
            }
        }
    }
}
