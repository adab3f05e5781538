//! What drawing needs of each entity, inherited down the tree and kept until something changes it.

use super::adjustments::Adjustment;
use super::ranking::{Marks, Ranking};
use super::store::Column;
use crate::components::{Group, Layer, Transform, Visibility};
use crate::{Color, ComponentId, Entity, Flicks, Journal, World};
use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

/// Each level needs a picture of its own. Deeper groups draw as part of the one around them.
const MOST_NESTED_GROUPS: u8 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Shown {
    pub world_from_local: DAffine3,
    /// The Group that it draws in, which may be its own.
    pub group: Option<Entity>,
    pub layer: i8,
    pub visible: bool,
    /// What the Buttons above it multiply it by.
    tint: [u8; 4],
    group_depth: u8,
}

const ROOT: Shown = Shown {
    world_from_local: DAffine3::IDENTITY,
    group: None,
    layer: 0,
    visible: true,
    tint: [u8::MAX; 4],
    group_depth: 0,
};

impl Shown {
    #[inline]
    pub fn tinted(&self, color: Color) -> Color {
        if self.tint == ROOT.tint {
            return color;
        }
        Color([0, 1, 2, 3].map(|channel| color.0[channel] * f64::from(self.tint[channel]) / 255.0))
    }
}

/// It writes in place: a `Shown` that is put together and then copied stalls the processor.
#[inline(always)]
fn inherit(slots: &mut [Shown], [own, parent]: [usize; 2], local: DAffine3) {
    match slots.get_disjoint_mut([own, parent]) {
        Ok([own, parent]) => *own = Shown { world_from_local: parent.world_from_local * local, ..*parent },
        Err(_) => slots[own] = Shown { world_from_local: local, ..ROOT },
    }
}

/// Position, rotation and scale before and after the latest tick. `None` for an entity that jumped.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct TickMove(Option<[[DVec3; 3]; 2]>);

fn channels(transform: &Transform) -> [DVec3; 3] {
    [transform.position, transform.rotation, transform.scale]
}

impl TickMove {
    /// Each number that still has the value that the tick gave it is drawn part of the way there.
    fn smooth(self, transform: &Transform, progress: f64) -> Transform {
        let Some([before, after]) = self.0.filter(|_| progress < 1.0) else { return *transform };
        let mut moved = [0, 1, 2].map(|channel| after[channel] - before[channel]);
        moved[1] = moved[1].map(|degrees| (degrees + 180.0).rem_euclid(360.0) - 180.0);
        let held = channels(transform);
        let [position, rotation, scale] = [0, 1, 2].map(|channel| {
            DVec3::select(
                held[channel].cmpeq(after[channel]),
                held[channel] - moved[channel] * (1.0 - progress),
                held[channel],
            )
        });
        let mut smoothed = Transform { position, rotation, scale };
        // The angles of something that tumbles leap where it does not.
        if held[1] == after[1] && moved[1].cmpne(DVec3::ZERO).bitmask().count_ones() > 1 {
            let from = Transform { rotation: before[1], ..*transform }.orientation();
            smoothed.set_orientation(from.slerp(transform.orientation(), progress));
        }
        smoothed
    }
}

#[derive(Default)]
pub(super) struct ShownTree {
    slots: Vec<Shown>,
    ranking: Ranking,
    /// By slot.
    stale: Marks,
    /// The slots of entities that may be drawn differently.
    pub journal: Journal,
    adjustments: Column<Adjustment>,
    spare_adjustments: Column<Adjustment>,
    /// Those that ride on joints, and so move in every frame.
    riders: Column<()>,
    pub moves: Column<TickMove>,
    pub last_tick: Flicks,
    is_in_tick: bool,
}

impl ShownTree {
    #[inline]
    pub fn invalidate(&mut self, entity: Entity) {
        self.stale.set(entity.slot());
    }

    #[inline]
    pub fn note_change(&mut self, entity: Entity) {
        self.journal.note(entity.slot(), self.slots.len());
    }

    /// For an entity that is new or has a new parent, and so has no earlier place to be drawn from.
    pub fn jump(&mut self, entity: Entity) {
        self.invalidate(entity);
        if self.is_in_tick {
            self.moves.insert(entity, TickMove(None));
        }
    }

    pub fn forget(&mut self, entity: Entity) {
        self.moves.remove(entity);
        self.adjustments.remove(entity);
        self.riders.remove(entity);
    }

    fn invalidate_moved(&mut self) {
        (0..self.moves.entities().len()).for_each(|row| self.invalidate(self.moves.entities()[row]));
    }

    fn adjust(&mut self, new: Column<Adjustment>) {
        let old = std::mem::take(&mut self.adjustments);
        for &entity in
            old.entities().iter().chain(new.entities()).filter(|entity| old.get(**entity) != new.get(**entity))
        {
            self.invalidate(entity);
        }
        (self.adjustments, self.spare_adjustments) = (new, old);
    }

    /// One that has just got off moves once more.
    fn ride(&mut self, riders: impl Iterator<Item = Entity>) {
        (0..self.riders.entities().len()).for_each(|row| self.invalidate(self.riders.entities()[row]));
        self.riders.clear();
        for rider in riders {
            self.riders.insert(rider, ());
            self.invalidate(rider);
        }
    }

    pub fn begin_tick(&mut self, now: Flicks) {
        self.invalidate_moved();
        self.moves.clear();
        (self.last_tick, self.is_in_tick) = (now, true);
    }
}

impl World {
    pub(super) fn before_move(&mut self, entity: Entity) {
        self.shown.invalidate(entity);
        if self.shown.is_in_tick && self.shown.moves.get(entity).is_none() {
            let before = self.get::<Transform>(entity).map(|transform| [channels(transform); 2]);
            self.shown.moves.insert(entity, TickMove(before));
        }
    }

    pub(super) fn end_tick(&mut self) {
        self.shown.is_in_tick = false;
        for row in 0..self.shown.moves.entities().len() {
            let after = self.get::<Transform>(self.shown.moves.entities()[row]).map(channels);
            if let (TickMove(Some(ends)), Some(after)) = (&mut self.shown.moves.values_mut()[row], after) {
                ends[1] = after;
            }
        }
    }

    #[inline]
    pub(crate) fn shown(&self, entity: Entity) -> &Shown {
        self.shown.slots.get(entity.slot()).unwrap_or(&ROOT)
    }

    #[inline]
    pub(crate) fn adjustment(&self, entity: Entity) -> Option<&Adjustment> {
        self.shown.adjustments.get(entity)
    }

    fn progress_since(&self, last_tick: Flicks) -> f64 {
        (self.clock.now - last_tick).0 as f64 / self.tick_length().0 as f64
    }

    /// With the smoothing between ticks.
    pub(super) fn drawn_transform(&self, entity: Entity) -> Option<Transform> {
        let (local, moved) = (self.get::<Transform>(entity)?, self.shown.moves.get(entity));
        Some(moved.map_or(*local, |moved| moved.smooth(local, self.progress_since(self.shown.last_tick))))
    }

    #[inline]
    pub(crate) fn rank(&self, entity: Entity) -> u32 {
        self.shown.ranking.rank(entity.slot())
    }

    /// As of the latest step: a number that changes when entities come, go or move in the hierarchy.
    /// No two worlds have the same.
    pub fn hierarchy_revision(&self) -> u64 {
        self.shown.ranking.era
    }

    /// As of the latest step, [`World::entities`] from the one at this place on. It goes there at once.
    pub fn entities_from(&self, place: usize) -> impl ExactSizeIterator<Item = Entity> {
        self.shown.ranking.from(place)
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.shown.journal
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.tree.slot_count()
    }

    pub(crate) fn entity_in_slot(&self, slot: usize) -> Option<Entity> {
        self.tree.in_slot(slot)
    }

    /// Brings inherited transforms and visibility up to date for drawing. It costs what has changed.
    pub fn refresh_transforms(&mut self) {
        let mut adjustments = std::mem::take(&mut self.shown.spare_adjustments);
        self.find_adjustments(&mut adjustments);
        let mut shown = std::mem::take(&mut self.shown);
        shown.adjust(adjustments);
        shown.invalidate_moved();
        shown.ride(self.riders());
        let is_reordered = std::mem::take(&mut self.tree.reordered);
        if is_reordered {
            shown.ranking.follow(&self.tree);
            shown.slots.resize(self.tree.slot_count(), ROOT);
        }
        self.propagate(&mut shown);
        is_reordered.then(|| shown.journal.restart());
        self.shown = shown;
    }

    fn propagate(
        &self,
        ShownTree { slots, ranking, stale, journal, adjustments, riders, moves, last_tick, .. }: &mut ShownTree,
    ) -> Option<()> {
        let transforms = self.column_at::<Transform>(ComponentId::TRANSFORM)?;
        let visibilities = self.column_at::<Visibility>(ComponentId::VISIBILITY)?;
        let layers = self.column_at::<Layer>(ComponentId::LAYER)?;
        let none = Column::default();
        let groups = self.column_at::<Group>(ComponentId::GROUP).unwrap_or(&none);
        let progress = self.progress_since(*last_tick);
        let (slots, is_any_adjusted) =
            (&mut slots[..], !(moves.is_empty() && adjustments.is_empty() && riders.is_empty()));
        let is_any_styled = is_any_adjusted || !(visibilities.is_empty() && layers.is_empty() && groups.is_empty());
        let adjusted = |entity, local: &Transform| {
            let mut local = moves.get(entity).map_or(*local, |moved| moved.smooth(local, progress));
            if let Some(Adjustment { shift, scale, .. }) = adjustments.get(entity) {
                (local.position, local.scale) = (local.position + *shift, local.scale * *scale);
            }
            let local = local.parent_from_local();
            riders.get(entity).and_then(|_| self.drawn_parent_from_joint(entity)).map_or(local, |joint| joint * local)
        };
        let restyle = |entity, shown: &mut Shown| {
            shown.visible &= visibilities.get(entity).is_none_or(|visibility| visibility.visible);
            if let Some(adjustment) = adjustments.get(entity) {
                (shown.tint, shown.visible) =
                    (shown.tinted(adjustment.tint).to_bytes(), shown.visible && !adjustment.is_hidden);
            }
            if let Some(layer) = layers.get(entity) {
                (shown.layer, shown.group, shown.group_depth) = (layer.number as i8, None, 0);
            }
            if groups.get(entity).is_some() && shown.group_depth < MOST_NESTED_GROUPS {
                (shown.group, shown.group_depth) = (Some(entity), shown.group_depth + 1);
            }
        };
        let is_adjusted = |entity| moves.has(entity) || adjustments.has(entity) || riders.has(entity);
        for (entity, parent) in ranking.under(stale) {
            let Some(local) = transforms.get(entity) else { continue };
            match is_any_adjusted && is_adjusted(entity) {
                true => inherit(slots, [entity.slot(), parent], adjusted(entity, local)),
                false => inherit(slots, [entity.slot(), parent], local.parent_from_local()),
            }
            if is_any_styled {
                restyle(entity, &mut slots[entity.slot()]);
            }
            journal.note(entity.slot(), slots.len());
        }
        Some(())
    }
}
