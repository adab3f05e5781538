//! Boxes that notice each other, without physics.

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
}

impl System for Zones {
    fn needs_ticks(&self, world: &World) -> bool {
        !self.placed.is_empty() || world.all::<Zone>().any(|(_, zone)| zone.enabled)
    }

    fn tick(&mut self, world: &mut World, _: f64) {
        let place = |(entity, zone)| {
            let mut placed = Placed::new(world, entity, zone);
            if let Ok(row) = self.placed.binary_search_by_key(&entity, |before| before.entity) {
                placed.moved = placed.centre - self.placed[row].centre;
            }
            (placed, zone)
        };
        let mut zones: Vec<_> = world.all::<Zone>().filter(|(_, zone)| zone.enabled).map(place).collect();
        zones.sort_unstable_by_key(|(placed, _)| placed.entity);
        let mut pairs = Vec::new();
        for (own, zone) in zones.iter().filter(|(_, zone)| !zone.detects.is_empty()) {
            // Two that detect each other are one pair. Otherwise the one that detects hears first.
            let is_its_to_report = |(other, other_zone): &&(Placed, &Zone)| {
                zone.detects.contains(&other_zone.group)
                    && (own.entity < other.entity || !other_zone.detects.contains(&zone.group))
            };
            let met = zones.iter().filter(|(other, _)| own.meets(other)).filter(is_its_to_report);
            pairs.extend(met.map(|(other, _)| [own.entity, other.entity]));
        }
        self.placed = zones.into_iter().map(|(placed, _)| placed).collect();
        self.touches.report(world, pairs, [EventKind::TriggerEnter, EventKind::TriggerExit]);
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
