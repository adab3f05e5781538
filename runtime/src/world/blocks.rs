//! What a Terrain must know of its blocks before it lays any: their widths and their detectors.

use crate::asset::AssetId;
use crate::components::{Block, Detector, Terrain};
use crate::graph::Origin;
use crate::{Action, Entity, Fault, Name, Refusal, World, did_you_mean, place};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Positions this close count as equal, whatever rounding did to them.
pub(super) const TOUCHING: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Marker {
    /// From the block's origin; in a [`Theme`], from the first block's.
    pub x: f64,
    pub name: Name,
    pub detector: Detector,
    /// Within its block.
    pub id: Name,
    /// Which of a theme's blocks it is in.
    pub block: usize,
    origin: Origin,
    /// The actions whose entities are not in the block, and can be checked only beside a Terrain.
    outward: Vec<usize>,
}

pub(super) struct BlockPlan {
    pub prefab: Name,
    pub width: f64,
    /// How far the Block's origin is from the prefab's.
    pub origin_x: f64,
    markers: Vec<Marker>,
}

/// `None` for a prefab that is no block.
pub(super) type BlockCache = FxHashMap<AssetId, Option<Arc<BlockPlan>>>;

/// One round of a theme's blocks.
pub(super) struct Theme {
    /// With where each begins.
    pub blocks: Vec<(f64, Arc<BlockPlan>)>,
    /// In the order that they fire.
    pub markers: Vec<Marker>,
    pub length: f64,
}

impl Theme {
    fn split(number: u64, count: usize) -> (f64, usize) {
        ((number / count as u64) as f64, (number % count as u64) as usize)
    }

    /// Whether its blocks and detectors are at the same places.
    pub fn is_laid_like(&self, other: &Self) -> bool {
        self.blocks.iter().map(|(_, plan)| plan.width).eq(other.blocks.iter().map(|(_, plan)| plan.width))
            && self.markers.iter().map(|marker| marker.x).eq(other.markers.iter().map(|marker| marker.x))
    }

    /// Where block `number` of the endless row begins.
    pub fn block(&self, number: u64) -> (f64, &BlockPlan) {
        let (round, index) = Self::split(number, self.blocks.len());
        (round * self.length + self.blocks[index].0, &self.blocks[index].1)
    }

    pub fn marker(&self, number: u64) -> Option<(f64, &Marker)> {
        let (round, index) = (!self.markers.is_empty()).then(|| Self::split(number, self.markers.len()))?;
        Some((round * self.length + self.markers[index].x, &self.markers[index]))
    }

    /// The first of `count` things a round whose position is at least `x`.
    pub fn first_from(&self, x: f64, count: usize, position: impl Fn(u64) -> f64) -> u64 {
        let round = ((x / self.length) as u64).saturating_sub(1).min(u64::from(u32::MAX));
        let mut candidates = round * count as u64..(round + 3) * count as u64;
        candidates.find(|number| position(*number) >= x - TOUCHING).unwrap_or(candidates.end)
    }
}

impl World {
    fn block_plan(&mut self, prefab: AssetId) -> Option<Arc<BlockPlan>> {
        if let Some(known) = self.blocks.get(&prefab) {
            return known.clone();
        }
        self.blocks.insert(prefab, None);
        let path = self.assets().path(prefab)?.clone();
        let plan = self.scratch(&path).measure_block(path, &mut self.faults).map(Arc::new);
        self.blocks.insert(prefab, plan.clone());
        plan
    }

    /// For a world that holds one prefab.
    fn measure_block(&self, prefab: Name, faults: &mut impl Extend<Fault>) -> Option<BlockPlan> {
        let block = self.all::<Block>().min_by_key(|(entity, _)| (self.tree.ancestry(Some(*entity)).count(), *entity));
        let (Some((origin, block)), None) = (block, self.all::<Terrain>().next()) else {
            let message = "a Terrain lists this prefab, so it needs a Block component and no Terrain of its own";
            faults.extend([Fault::error("not-a-block", &prefab, place!["entities"], message)]);
            return None;
        };
        let frame = self.world_from_local(origin);
        let width = block.width * frame.matrix3.x_axis.x;
        if !(1.0..f64::INFINITY).contains(&width) {
            let refusal = Refusal::new("limit", "with its scale and rotation, a block must be at least 1 unit wide");
            faults.extend(self.component_fault(origin, "Block", "width", refusal));
            return None;
        }
        let mut detectors: Vec<_> = self.all::<Detector>().collect();
        detectors.sort_by_key(|(entity, _)| *entity);
        let mut markers = Vec::new();
        for (entity, detector) in detectors {
            let (x, name) =
                (self.world_from_local(entity).translation.x - frame.translation.x, self.name(entity)?.clone());
            if (-TOUCHING..=width + TOUCHING).contains(&x) {
                let (id, origin, mut outward) =
                    (self.id(entity)?.clone(), self.component_origin(entity, "Detector")?, Vec::new());
                for (row, action) in detector.actions.iter().enumerate() {
                    match self.tree.by_id_near(entity, action.entity()) {
                        Some(target) => faults.extend(self.action_fault(Some(target), action, &origin, row)),
                        None => outward.push(row),
                    }
                }
                markers.push(Marker {
                    x: x.clamp(0.0, width),
                    name,
                    detector: detector.clone(),
                    id,
                    block: 0,
                    origin,
                    outward,
                });
            } else {
                let message = format!("the detector \"{name}\" is at x = {x}, outside its block (0 to {width})");
                faults.extend(self.component_fault(
                    entity,
                    "Transform",
                    "position",
                    Refusal::new("bad-value", message),
                ));
            }
        }
        Some(BlockPlan { prefab, width, origin_x: frame.translation.x, markers })
    }

    /// `None` if it has no usable block.
    pub(super) fn theme(&mut self, prefabs: &[AssetId]) -> Option<Theme> {
        let mut theme = Theme { blocks: Vec::new(), markers: Vec::new(), length: 0.0 };
        for plan in prefabs.iter().filter_map(|prefab| self.block_plan(*prefab)) {
            theme.markers.extend(plan.markers.iter().map(|marker| Marker {
                x: theme.length + marker.x,
                block: theme.blocks.len(),
                ..marker.clone()
            }));
            theme.length += plan.width;
            theme.blocks.push((theme.length - plan.width, plan));
        }
        theme.markers.sort_by(|first, second| first.x.total_cmp(&second.x));
        (!theme.blocks.is_empty()).then_some(theme)
    }

    /// Checks every theme of every Terrain, so that a mistake shows before its block comes round.
    pub(super) fn check_terrains(&mut self) {
        let terrains: Vec<_> = self.all::<Terrain>().map(|(entity, terrain)| (entity, terrain.clone())).collect();
        for (entity, terrain) in terrains {
            if terrain.camera.is_none() {
                let refusal = Refusal::new("missing-entity", "the Terrain has no camera to move, so it stands still");
                let fault = self.component_fault(entity, "Terrain", "camera", refusal);
                self.faults.extend(fault.map(|fault| Fault { severity: crate::Severity::Warning, ..fault }));
            }
            if !terrain.theme.is_empty() && terrain.chosen_blocks().is_none() {
                let hint = did_you_mean(&terrain.theme, terrain.themes.iter().map(|(name, _)| &**name));
                let refusal = Refusal::new("bad-value", format!("there is no theme \"{}\"{hint}", terrain.theme));
                self.faults.extend(self.component_fault(entity, "Terrain", "theme", refusal));
            }
            let prefabs: Vec<_> =
                terrain.themes.iter().flat_map(|(_, blocks)| blocks).filter_map(|block| block.id()).collect();
            let markers = self.theme(&prefabs).map(|theme| theme.markers).unwrap_or_default();
            for (marker, row) in markers.iter().flat_map(|marker| marker.outward.iter().map(move |row| (marker, *row)))
            {
                let action = &marker.detector.actions[row];
                self.faults.extend(self.action_fault(self.target_beside(entity, action), action, &marker.origin, row));
            }
            if let Some(actor) = terrain.actor {
                markers.iter().for_each(|marker| self.check_marker(entity, actor, marker));
            }
        }
    }

    /// The entity of a detector's action, if it is not in the block.
    pub(super) fn target_beside(&self, terrain: Entity, action: &Action) -> Option<Entity> {
        match action.entity().is_empty() {
            true => self.get::<Terrain>(terrain)?.actor.or(Some(terrain)),
            false => self.tree.by_id_near(terrain, action.entity()),
        }
    }

    fn action_fault(&self, target: Option<Entity>, action: &Action, detector: &Origin, row: usize) -> Option<Fault> {
        self.check_action(target, action).err().map(|refusal| detector.then("actions").then(row).fault(refusal))
    }

    fn check_marker(&mut self, terrain: Entity, actor: Entity, marker: &Marker) {
        if marker.detector.play.is_empty() {
            return;
        }
        let fault = match self.playback(actor).map(|playback| playback.graph.find_state(&marker.detector.play)) {
            Err(refusal) => self.component_fault(terrain, "Terrain", "actor", refusal),
            Ok(Err(refusal)) => Some(marker.origin.then("play").fault(refusal)),
            Ok(Ok(_)) => None,
        };
        self.faults.extend(fault);
    }
}
