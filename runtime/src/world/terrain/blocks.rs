//! What a Terrain must know of its blocks before it lays any: their widths, their detectors and how far their art reaches.

use super::items::ItemPlan;
use crate::asset::AssetId;
use crate::components::{Animator, Block, Detector, Heading, Mount, Parallax, Terrain, Tier};
use crate::graph::Origin;
use crate::sort::SmallSort;
use crate::{Entity, Fault, Name, Refusal, World, part, place};
use glam::{DAffine3, DVec3};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Positions this close count as equal, whatever rounding did to them.
pub(super) const TOUCHING: f64 = 1e-9;

/// A detector in its place.
#[derive(Clone)]
pub struct Marker {
    /// Along the way: from the block's origin, or in a [`Theme`] from the first block's.
    pub x: f64,
    /// From its own block's origin.
    pub position: DVec3,
    /// That of the detector's entity.
    pub name: Name,
    /// Its `slot` means nothing here.
    pub detector: Detector,
    /// Within its block.
    pub id: Name,
    /// The slot's id within the block, and its place from the block's origin.
    pub slot: Option<(Name, DVec3)>,
    /// Which of a theme's blocks it is in.
    pub block: usize,
    pub(super) origin: Origin,
    /// The actions whose entities are not in the block, and can be checked only beside a Terrain.
    pub(super) outward: Vec<usize>,
}

/// Something that a block draws.
pub struct Scenery {
    /// That of its entity.
    pub name: Name,
    /// The box around it, from the block's origin.
    pub low: DVec3,
    /// The greatest corner of that box.
    pub high: DVec3,
    /// Where along the block its Parallax is, and the factor. Without one, 0 and 1.
    pub parallax: (f64, f64),
    /// Whether it is in a parallax layer in which nothing moves by itself.
    pub(super) is_backdrop: bool,
}

/// What a block's prefab holds, as measured before any is laid.
pub struct BlockPlan {
    /// Its path.
    pub prefab: Name,
    /// Along the way, with the Block's own scale and rotation.
    pub width: f64,
    /// On every tier, if it has Mounts.
    pub scenery: Vec<Scenery>,
    /// How far along the way the Block's origin is from the prefab's.
    pub(super) origin_x: f64,
    /// How far to the side and up it is.
    pub(super) origin_aside: DVec3,
    /// Whether clips, scripts or items may take its art further than it is now.
    pub(super) is_lively: bool,
    markers: Vec<Marker>,
}

/// What follows from prefabs alone.
#[derive(Clone, Default)]
pub(in crate::world) struct BlockCache {
    /// `None` for a prefab that is no block.
    blocks: FxHashMap<(AssetId, Heading), Option<Arc<BlockPlan>>>,
    pub(super) items: FxHashMap<AssetId, Arc<ItemPlan>>,
}

/// One round of a theme's blocks.
pub struct Theme {
    /// With where each begins.
    pub blocks: Vec<(f64, Arc<BlockPlan>)>,
    /// In the order that they fire.
    pub markers: Vec<Marker>,
    /// The sum of its blocks' widths.
    pub length: f64,
    /// The way along which they were measured.
    pub heading: Heading,
}

impl Theme {
    fn split(number: i64, count: usize) -> (f64, usize) {
        (number.div_euclid(count as i64) as f64, number.rem_euclid(count as i64) as usize)
    }

    /// Whether its blocks and detectors are at the same places.
    pub(super) fn is_laid_like(&self, other: &Self) -> bool {
        self.blocks.iter().map(|(_, plan)| plan.width).eq(other.blocks.iter().map(|(_, plan)| plan.width))
            && self.markers.iter().map(|marker| marker.x).eq(other.markers.iter().map(|marker| marker.x))
    }

    /// Where block `number` of the endless row begins.
    pub fn block(&self, number: i64) -> (f64, &BlockPlan) {
        let (round, index) = Self::split(number, self.blocks.len());
        (round * self.length + self.blocks[index].0, &self.blocks[index].1)
    }

    /// Detector `number` of the endless row, with how far along it is. `None` if the theme has none.
    pub fn marker(&self, number: i64) -> Option<(f64, &Marker)> {
        let (round, index) = (!self.markers.is_empty()).then(|| Self::split(number, self.markers.len()))?;
        Some((round * self.length + self.markers[index].x, &self.markers[index]))
    }

    /// The round, from 1, in which a marker is, and the number of its block.
    pub(super) fn whereabouts(&self, marker: i64) -> (i64, i64) {
        let (round, index) = Self::split(marker, self.markers.len());
        (round as i64 + 1, round as i64 * self.blocks.len() as i64 + self.markers[index].block as i64)
    }

    /// The first of `count` things a round whose position is at least `x`.
    fn first_from(&self, x: f64, count: usize, position: impl Fn(i64) -> f64) -> i64 {
        let round = ((x / self.length) as i64).clamp(-i64::from(u32::MAX), i64::from(u32::MAX)) - 2;
        let mut candidates = round * count as i64..(round + 4) * count as i64;
        candidates.find(|number| position(*number) >= x - TOUCHING).unwrap_or(candidates.end)
    }

    pub(super) fn average_width(&self) -> f64 {
        self.length / self.blocks.len() as f64
    }

    pub(super) fn first_marker_from(&self, x: f64) -> i64 {
        self.first_from(x, self.markers.len(), |number| self.marker(number).map_or(0.0, |(x, _)| x)).max(0)
    }

    /// The first block that ends after `x`.
    pub fn block_at(&self, x: f64) -> i64 {
        self.first_from(x + 2.0 * TOUCHING, self.blocks.len(), |number| self.block(number + 1).0)
    }

    /// The detector of the first block that plays this state, whose place is the offset that the clip was authored with.
    pub(super) fn pattern_for(&self, state: &Name) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.block == 0 && marker.detector.play == *state)
    }
}

impl World {
    /// Those of every theme of every Terrain.
    pub(in crate::world) fn listed_blocks(&self) -> Vec<(AssetId, Heading)> {
        if !part::terrain() {
            return Vec::new();
        }
        let mut listed = Vec::new();
        for (_, terrain) in self.all::<Terrain>() {
            let blocks = terrain.themes.iter().flat_map(|(_, blocks)| blocks);
            listed.extend(blocks.filter_map(|block| Some((block.id()?, terrain.heading))));
        }
        listed
    }

    pub(in crate::world) fn block_plan(&mut self, prefab: AssetId, heading: Heading) -> Option<Arc<BlockPlan>> {
        if !part::terrain() {
            return None;
        }
        if let Some(known) = self.blocks.blocks.get(&(prefab, heading)) {
            return known.clone();
        }
        self.blocks.blocks.insert((prefab, heading), None);
        let path = self.assets().path(prefab)?.clone();
        let plan = self.scratch(&path).measure_block(path, heading.along(), &mut self.faults).map(Arc::new);
        self.blocks.blocks.insert((prefab, heading), plan.clone());
        plan
    }

    /// The Block that is nearest to the root among these.
    pub(super) fn block_among(&self, entities: impl Iterator<Item = Entity>) -> Option<Entity> {
        let blocks = entities.filter(|entity| self.get::<Block>(*entity).is_some());
        blocks.min_by_key(|entity| (self.tree.ancestry(Some(*entity)).count(), *entity))
    }

    /// For a world that holds one prefab.
    fn measure_block(mut self, prefab: Name, along: DVec3, faults: &mut impl Extend<Fault>) -> Option<BlockPlan> {
        let (Some(block), None) = (self.block_among(self.entities()), self.all::<Terrain>().next()) else {
            let message = "a Terrain lists this prefab, so it needs a Block component and no Terrain of its own";
            faults.extend([Fault::error("not-a-block", &prefab, place!["entities"], message)]);
            return None;
        };
        let frame = self.world_from_local(block);
        let (width, origin) = (self.get::<Block>(block)?.width * (frame.matrix3 * along).dot(along), frame.translation);
        if !(1.0..f64::INFINITY).contains(&width) {
            let refusal = Refusal::new("limit", "with its scale and rotation, a block must be at least 1 unit wide");
            faults.extend(self.component_fault(block, "Block", "width", refusal));
            return None;
        }
        let mut detectors: Vec<_> = self.all::<Detector>().map(|(entity, _)| entity).collect();
        detectors.small_sort();
        let mut markers: Vec<_> =
            detectors.iter().filter_map(|entity| self.marker(*entity, origin, along, faults)).collect();
        for (marker, entity) in markers.iter_mut().zip(detectors) {
            if !(-TOUCHING..=width + TOUCHING).contains(&marker.x) {
                let Marker { name, x, .. } = marker;
                let message =
                    format!("the detector \"{name}\" is {x} along its block, and so outside it (0 to {width})");
                faults.extend(self.component_fault(
                    entity,
                    "Transform",
                    "position",
                    Refusal::new("bad-value", message),
                ));
            } else {
                marker.x = marker.x.clamp(0.0, width);
            }
        }
        markers.retain(|marker| (0.0..=width).contains(&marker.x));
        let (mut scenery, tiers) = (Vec::new(), if self.all::<Mount>().next().is_some() { 3 } else { 1 });
        let mut is_lively = markers.iter().any(|marker| marker.slot.is_some());
        for (_, tier) in &Tier::ALL[..tiers] {
            self.set_tier(*tier);
            self.fill_mounts();
            self.refresh();
            scenery.extend(self.entities().filter_map(|entity| self.scenery(entity, origin, along)));
            is_lively |= self.all::<Animator>().next().is_some() || self.scripts.has_work();
        }
        let origin_x = origin.dot(along);
        Some(BlockPlan {
            prefab,
            width,
            scenery,
            origin_x,
            origin_aside: origin - along * origin_x,
            is_lively,
            markers,
        })
    }

    fn marker(&self, entity: Entity, block: DVec3, along: DVec3, faults: &mut impl Extend<Fault>) -> Option<Marker> {
        let (detector, origin) = (self.get::<Detector>(entity)?.clone(), self.component_origin(entity, "Detector")?);
        let (place_of, mut outward) = (|entity| self.world_from_local(entity).translation - block, Vec::new());
        for (row, action) in detector.actions.iter().enumerate() {
            match self.tree.by_id_near(entity, action.entity()) {
                Some(target) => faults.extend(self.action_fault(Some(target), action, &origin, row)),
                None => outward.push(row),
            }
        }
        let slot = detector.slot.and_then(|slot| Some((self.id(slot)?.clone(), place_of(slot))));
        let (position, name, id) = (place_of(entity), self.name(entity)?.clone(), self.id(entity)?.clone());
        Some(Marker { x: position.dot(along), position, name, detector, id, slot, block: 0, origin, outward })
    }

    /// The outermost Parallax that an entity is in, or is.
    pub(super) fn parallax_over(&self, entity: Entity) -> Option<(Entity, f64)> {
        self.tree.ancestry(Some(entity)).filter_map(|above| Some((above, self.get::<Parallax>(above)?.factor))).last()
    }

    fn scenery(&self, entity: Entity, block: DVec3, along: DVec3) -> Option<Scenery> {
        let corners = self.local_bounds(entity)?.corners();
        let frame = DAffine3::from_translation(-block) * self.world_from_local(entity);
        let corners = corners.map(|corner| frame.transform_point3(corner.as_dvec3()));
        let (low, high) = (corners.into_iter().reduce(DVec3::min)?, corners.into_iter().reduce(DVec3::max)?);
        let anchored = |(layer, factor)| ((self.world_from_local(layer).translation - block).dot(along), factor);
        let parallax = self.parallax_over(entity).map_or((0.0, 1.0), anchored);
        let acts = |part| {
            self.get::<Animator>(part).is_some()
                || self.components(part).any(|own| self.registry().behaviour(own).is_some())
        };
        let is_backdrop = parallax.1 != 1.0 && !self.tree.ancestry(Some(entity)).any(acts);
        (low + high).is_finite().then_some(Scenery {
            name: self.name(entity)?.clone(),
            low,
            high,
            parallax,
            is_backdrop,
        })
    }

    /// `None` if it has no usable block.
    pub(super) fn theme(&mut self, prefabs: &[AssetId], heading: Heading) -> Option<Theme> {
        let mut theme = Theme { blocks: Vec::new(), markers: Vec::new(), length: 0.0, heading };
        for plan in prefabs.iter().filter_map(|prefab| self.block_plan(*prefab, heading)) {
            theme.markers.extend(plan.markers.iter().map(|marker| Marker {
                x: theme.length + marker.x,
                block: theme.blocks.len(),
                ..marker.clone()
            }));
            theme.length += plan.width;
            theme.blocks.push((theme.length - plan.width, plan));
        }
        theme.markers.small_stable_sort_by(|first, second| first.x.total_cmp(&second.x));
        (!theme.blocks.is_empty()).then_some(theme)
    }
}
