//! Boxes that notice each other, without physics.

use crate::sort::SmallSort;
use crate::{Entity, EventKind, Fields, Name, Registry, System, Touches, World, box_outline};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A box along the world's axes that notices others, with no physics. Both get the trigger hooks.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Zone {
    /// While it is off, it neither notices nor is noticed.
    pub enabled: bool,
    /// It is scaled with its entity.
    #[field(min = 0)]
    pub size: DVec3,
    /// Of its centre, from its entity.
    pub offset: DVec3,
    /// What other Zones know it as.
    pub group: Name,
    /// The groups that it notices.
    pub detects: Vec<Name>,
}

impl Default for Zone {
    fn default() -> Self {
        Self { enabled: true, size: DVec3::ONE, offset: DVec3::ZERO, group: Name::default(), detects: Vec::new() }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Placed {
    entity: Entity,
    centre: DVec3,
    half_size: DVec3,
    /// Since the tick before.
    moved: DVec3,
}

impl Placed {
    fn new(world: &World, entity: Entity, zone: &Zone) -> Self {
        let frame = world.world_from_local(entity);
        let scale = DVec3::new(frame.x_axis.length(), frame.y_axis.length(), frame.z_axis.length());
        Self {
            entity,
            centre: frame.transform_point3(zone.offset),
            half_size: zone.size * scale / 2.0,
            moved: DVec3::ZERO,
        }
    }

    /// The lowest and highest that it has reached along an axis since the tick before, with room for rounding.
    fn sweep(&self, axis: usize) -> (f64, f64) {
        let (now, before) = (self.centre[axis], self.centre[axis] - self.moved[axis]);
        let reach = self.half_size[axis] + (now.abs() + before.abs() + self.half_size[axis]) * 1e-12;
        (now.min(before) - reach, now.max(before) + reach)
    }

    /// Whether they overlap now, or have passed right through each other since the tick before.
    fn meets(&self, other: &Self) -> bool {
        let (gap, reach) = (other.centre - self.centre, self.half_size + other.half_size);
        let (overlaps, back) = (|gap: DVec3| gap.abs().cmple(reach).all(), self.moved - other.moved);
        if overlaps(gap) || overlaps(gap + back) {
            return overlaps(gap);
        }
        let (mut first, mut last) = (0.0f64, 1.0f64);
        for axis in 0..3 {
            if back[axis] != 0.0 {
                let [one, other] = [-reach[axis], reach[axis]].map(|side| (side - gap[axis]) / back[axis]);
                (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
            } else if gap[axis].abs() > reach[axis] {
                return false;
            }
        }
        first <= last
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Zones {
    /// In the order of their entities.
    placed: Vec<Placed>,
    touches: Touches,
    #[serde(skip)]
    spare: Vec<Placed>,
    #[serde(skip)]
    pairs: Vec<[Entity; 2]>,
}

/// Sorts them along the axis on which they are most spread, so that each need meet only those that are near on it.
fn find_pairs(world: &World, zones: &mut [Placed], pairs: &mut Vec<[Entity; 2]>) {
    let [low, high] =
        [DVec3::min, DVec3::max].map(|pick| zones.iter().map(|it| it.centre).reduce(pick).unwrap_or_default());
    let axis = (high - low).max_position();
    zones.small_sort_by(|one, other| one.sweep(axis).0.total_cmp(&other.sweep(axis).0));
    let widest = zones.iter().map(|it| it.sweep(axis).1 - it.sweep(axis).0).fold(0.0, f64::max);
    for (own, zone) in
        zones.iter().filter_map(|own| Some((own, world.get::<Zone>(own.entity).filter(|it| !it.detects.is_empty())?)))
    {
        // Two that detect each other are one pair. Otherwise the one that detects hears first.
        let is_its_to_report = |other: &&Placed| {
            world.get::<Zone>(other.entity).is_some_and(|other_zone| {
                zone.detects.contains(&other_zone.group)
                    && (own.entity < other.entity || !other_zone.detects.contains(&zone.group))
            })
        };
        let (from, to) = own.sweep(axis);
        let near = zones[zones.partition_point(|other| other.sweep(axis).0 < from - widest)..].iter();
        let met = near.take_while(|other| other.sweep(axis).0 <= to).filter(|other| own.meets(other));
        pairs.extend(met.filter(is_its_to_report).map(|other| [own.entity, other.entity]));
    }
}

impl System for Zones {
    fn needs_ticks(&self, world: &World) -> bool {
        let is_keyed = |entity| world.registry().id_of_type::<Zone>().is_some_and(|zone| world.is_keyed(entity, zone));
        !self.placed.is_empty() || world.all::<Zone>().any(|(entity, zone)| zone.enabled || is_keyed(entity))
    }

    fn tick(&mut self, world: &mut World, _: f64) {
        let place = |(entity, zone)| {
            let mut placed = Placed::new(world, entity, zone);
            if let Ok(row) = self.placed.binary_search_by_key(&entity, |before| before.entity) {
                placed.moved = placed.centre - self.placed[row].centre;
            }
            placed
        };
        self.spare.clear();
        self.spare.extend(world.all::<Zone>().filter(|(_, zone)| zone.enabled).map(place));
        std::mem::swap(&mut self.placed, &mut self.spare);
        find_pairs(world, &mut self.placed, &mut self.pairs);
        self.placed.small_sort_by_key(|placed| placed.entity);
        self.touches.report(world, &mut self.pairs, [EventKind::TriggerEnter, EventKind::TriggerExit]);
    }

    fn save(&self) -> Vec<u8> {
        crate::bundle::to_binary(self)
    }

    fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        crate::bundle::from_binary(bytes).ok().map(|saved| *self = saved)
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.add_system::<Zones>().add_outlined::<Zone>(|world, entity| {
        let placed = world.get(entity).map(|zone| Placed::new(world, entity, zone));
        placed.map(|placed| box_outline(|corner| placed.centre + corner * placed.half_size)).unwrap_or_default()
    });
}
