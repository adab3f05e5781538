//! Putting blocks down ahead of the camera, and taking them up behind it.

use super::Passing;
use super::course::Traveller;
use crate::components::Transform;
use crate::{Entity, EventKind, Flicks, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Laid {
    pub number: i64,
    /// By the run's time.
    pub since: Flicks,
    /// `None` while a run is being caught up with, and for a prefab that failed to load.
    pub root: Option<Entity>,
    /// Its parallax layers.
    pub drifters: Vec<Traveller>,
}

impl World {
    /// An entity of a laid block, by its id in the prefab.
    pub(super) fn find_in_block(&self, terrain: Entity, block: i64, id: &str) -> Option<Entity> {
        self.find_by_id(&format!("{}/{block}/{id}", self.id(terrain)?))
    }

    /// Each time from the prefab, so that nothing of an earlier round is left on it.
    pub(super) fn lay(&mut self, terrain: Entity, number: i64, since: Flicks) -> Laid {
        let mut laid = Laid { number, since, root: None, drifters: Vec::new() };
        let travel = self.terrains.get(&terrain);
        let Some((theme, course)) = travel.and_then(|travel| Some((travel.theme.clone()?, travel.route.course))) else {
            return laid;
        };
        let ((x, plan), id) = (theme.block(number), format!("{}/{number}", self.id(terrain).map_or("", |id| id)));
        if self.clock.failed.contains(&plan.prefab) {
            return laid;
        }
        let root = match self.spawn_prefab(&plan.prefab, id.into(), Some(terrain)) {
            Ok(root) => *laid.root.insert(root),
            Err(error) => {
                self.emit_error(terrain, "limit", error);
                return laid;
            }
        };
        let shift = course.along() * (x - plan.origin_x);
        self.get_mut::<Transform>(root).into_iter().for_each(|local| local.position += shift);
        let layers =
            self.descendants(root).filter_map(|entity| self.parallax_over(entity).filter(|(top, _)| *top == entity));
        laid.drifters.extend(layers.filter_map(|(layer, factor)| {
            let level = self.terrain_from_local(terrain, layer).translation.dot(course.along());
            self.traveller(terrain, course, layer, (level, 1.0 - factor))
        }));
        if course.arc().is_some() {
            let block = self.block_among(self.descendants(root)).unwrap_or(root);
            let parts = [block].into_iter().chain(self.children(Some(block)).iter().copied());
            let parts: Vec<_> = parts.map(|part| (part, self.terrain_from_local(terrain, part))).collect();
            parts.into_iter().for_each(|(part, straight)| self.bend_onto(terrain, course, part, straight));
        }
        laid
    }

    pub(super) fn lay_next(&mut self, Passing { terrain, time, haste }: Passing) {
        let Some(travel) = self.terrains.get_mut(&terrain) else { return };
        let (number, since) = (travel.next_block, time.max(Flicks::ZERO));
        travel.next_block += 1;
        let laid = match haste {
            Some(_) => Laid { number, since, root: None, drifters: Vec::new() },
            None => self.lay(terrain, number, since),
        };
        self.terrains.get_mut(&terrain).into_iter().for_each(|travel| travel.laid.push_back(laid.clone()));
    }

    /// After the screen has grown, or the camera has gone back.
    pub(super) fn lay_behind(&mut self, terrain: Entity) {
        let Some(travel) = self.terrains.get(&terrain) else { return };
        let (Some(theme), now) = (&travel.theme, self.clock.now - travel.origin) else { return };
        let needed = theme.block_at(travel.x_at(now) - travel.sight.keep_past).max(travel.lowest_block());
        for number in (needed..travel.laid.front().map_or(travel.next_block, |laid| laid.number)).rev() {
            let laid = self.lay(terrain, number, now);
            let Some(travel) = self.terrains.get_mut(&terrain) else { return };
            // At one z, a block is drawn over the one before it.
            let later = travel.laid.iter().find_map(|later| later.root).filter(|_| laid.root.is_some());
            let blocks = self.tree.children_mut(Some(terrain));
            blocks
                .iter()
                .position(|block| Some(*block) == later)
                .into_iter()
                .for_each(|index| blocks[index..].rotate_right(1));
            travel.laid.push_front(laid);
        }
    }

    pub(super) fn retire_block(&mut self, Passing { terrain, haste, .. }: Passing) {
        let Some(laid) = self.terrains.get_mut(&terrain).and_then(|travel| travel.laid.pop_front()) else { return };
        haste.into_iter().for_each(|haste| haste.deferred.retain(|deed| deed.block != laid.number));
        laid.root.into_iter().for_each(|root| self.destroy(root));
    }

    pub(super) fn clear_blocks(&mut self, terrain: Entity) {
        let Some(travel) = self.terrains.get_mut(&terrain) else { return };
        let (laid, seen) = (std::mem::take(&mut travel.laid), std::mem::take(&mut travel.on_screen));
        seen.for_each(|number| self.report_block(terrain, EventKind::BlockLeave, number));
        laid.into_iter().filter_map(|laid| laid.root).for_each(|root| self.destroy(root));
    }

    pub(super) fn report_block(&mut self, terrain: Entity, kind: EventKind, number: i64) {
        let theme = self.terrains.get(&terrain).and_then(|travel| travel.theme.as_ref());
        let prefab = theme.map(|theme| theme.block(number).1.prefab.clone()).unwrap_or_default();
        self.emit(terrain, kind, prefab, number.into());
    }

    pub(super) fn enter_block(&mut self, Passing { terrain, .. }: Passing) {
        let Some(seen) = self.terrains.get_mut(&terrain).map(|travel| &mut travel.on_screen) else { return };
        seen.end += 1;
        let number = seen.end - 1;
        self.report_block(terrain, EventKind::BlockEnter, number);
    }

    pub(super) fn leave_block(&mut self, Passing { terrain, .. }: Passing) {
        let Some(number) = self.terrains.get_mut(&terrain).and_then(|travel| travel.on_screen.next()) else { return };
        self.report_block(terrain, EventKind::BlockLeave, number);
    }
}
