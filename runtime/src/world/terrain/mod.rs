//! Endless terrain. It goes from one milestone to the next: a block to lay, a detector, an item that is due.

mod blocks;
mod checks;
mod course;
mod cues;
mod items;
mod joining;
mod laying;
mod sight;
mod steering;
mod travel;

pub use blocks::{BlockPlan, Marker, Scenery, Theme};
pub use course::Course;
pub(super) use {blocks::BlockCache, joining::Order, travel::Travel};

use crate::components::Terrain;
use crate::sort::SmallSort;
use crate::{ComponentId, Entity, Flicks, Refusal, World, part};
use blocks::TOUCHING;
use glam::DVec3;
use joining::Haste;
use std::sync::Arc;
use travel::{Milestone, Route};

/// A Terrain as it stands, for an editor to draw. Distances are along the way, in the Terrain's own units.
#[derive(Clone)]
pub struct TerrainMap {
    /// The one that is being laid.
    pub theme: Arc<Theme>,
    /// Takes places along the way onto its arc.
    pub course: Course,
    /// Where the camera's centre is, and how far it goes in a second.
    pub x: f64,
    /// In those units a second.
    pub speed: f64,
    /// From there to the edges of the screen.
    pub behind: f64,
    /// To the edge of the screen that it is moving towards.
    pub ahead: f64,
}

/// One milestone being passed, at the run's `time`.
struct Passing<'a> {
    terrain: Entity,
    time: Flicks,
    /// While catching up with a run.
    haste: Option<&'a mut Haste>,
}

impl World {
    /// `None` until play has begun or [`World::lay_out_terrains`] was called, and without usable blocks.
    pub fn terrain_map(&self, terrain: Entity) -> Option<TerrainMap> {
        if !part::terrain() {
            return None;
        }
        let travel = self.terrains.get(&terrain)?;
        Some(TerrainMap {
            theme: travel.theme.clone()?,
            course: travel.route.course,
            x: travel.x_at(self.clock.now - travel.origin),
            speed: travel.speed / travel.scale,
            behind: travel.sight.behind,
            ahead: travel.sight.ahead,
        })
    }

    pub(super) fn next_terrain_event(&self) -> Flicks {
        if !part::terrain() {
            return Flicks::NEVER;
        }
        let times = self.terrains.values().filter_map(|travel| Some(travel.next_milestone()?.0 + travel.origin));
        times.fold(self.next_end_of_steering(), Flicks::min)
    }

    fn speed_to_adopt(&self, entity: Entity, travel: &Travel, is_tick: bool) -> Option<f64> {
        let terrain = self.get::<Terrain>(entity)?;
        let speed = if terrain.camera.is_some() { terrain.speed.max(0.0).min(travel.top_speed()) } else { 0.0 };
        (speed != travel.speed && (is_tick || !self.speed_is_animated(entity))).then_some(speed)
    }

    fn sight_has_changed(&self, travel: &Travel, is_tick: bool) -> bool {
        travel.theme.is_some()
            && self.optics(&travel.sight) != travel.sight.optics
            && (is_tick || !self.lens_is_animated(travel))
    }

    /// The first Terrain that has come, gone or been given another route.
    fn next_to_plan(&self) -> Option<Entity> {
        let is_planned = |(entity, terrain): &(Entity, &Terrain)| {
            self.terrains.get(entity).is_some_and(|travel| travel.route.matches(terrain))
        };
        let gone = self.terrains.keys().copied().filter(|entity| !self.has(*entity, ComponentId::TERRAIN));
        self.all::<Terrain>().filter(|terrain| !is_planned(terrain)).map(|(entity, _)| entity).chain(gone).min()
    }

    pub(super) fn terrains_changed(&self) -> bool {
        if !part::terrain() {
            return false;
        }
        let has_changed = |(entity, travel): (&Entity, &Travel)| {
            self.speed_to_adopt(*entity, travel, false).is_some() || self.sight_has_changed(travel, false)
        };
        !self.clock.orders.is_empty() || self.next_to_plan().is_some() || self.terrains.iter().any(has_changed)
    }

    pub(super) fn run_terrains(&mut self, is_tick: bool) {
        if !part::terrain() {
            return;
        }
        if (is_tick && self.terrains_need_ticks()) || self.next_end_of_steering() <= self.clock.now {
            self.settle();
        }
        while let Some(entity) = self.next_to_plan() {
            self.settle();
            let is_new = !self.terrains.contains_key(&entity);
            self.pick_theme(entity);
            self.plan_travel(entity);
            if is_new {
                self.hide_actors(entity);
            }
        }
        self.for_each_terrain(|world, entity| world.follow_fields(entity, is_tick));
        std::mem::take(&mut self.clock.orders).into_iter().for_each(|order| self.obey(order));
        self.for_each_terrain(|world, terrain| {
            while let Some((time, milestone)) = world.milestone_by(terrain, world.clock.now) {
                world.pass(Passing { terrain, time, haste: None }, milestone);
            }
        });
    }

    fn for_each_terrain(&mut self, mut visit: impl FnMut(&mut Self, Entity)) {
        let mut from = std::ops::Bound::Unbounded;
        while let Some((&entity, _)) = self.terrains.range((from, std::ops::Bound::Unbounded)).next() {
            from = std::ops::Bound::Excluded(entity);
            visit(self, entity);
        }
    }

    /// The next one, if it comes no later than this time of the world's.
    fn milestone_by(&self, terrain: Entity, time: Flicks) -> Option<(Flicks, Milestone)> {
        let travel = self.terrains.get(&terrain)?;
        travel.next_milestone().filter(|(due, _)| *due + travel.origin <= time)
    }

    fn follow_fields(&mut self, entity: Entity, is_tick: bool) {
        let Some(travel) = self.terrains.get(&entity) else { return };
        let (speed, now) = (self.speed_to_adopt(entity, travel, is_tick), self.clock.now - travel.origin);
        let theme = travel.theme.as_ref().filter(|_| self.sight_has_changed(travel, is_tick));
        let sight = theme.map(|theme| self.measure_sight(travel.sight, theme, travel.route.course));
        let Some(travel) = self.terrains.get_mut(&entity) else { return };
        if let Some(speed) = speed {
            travel.set_speed(now, speed);
        }
        if let Some(sight) = sight {
            travel.sight = sight;
            self.lay_behind(entity);
        }
    }

    /// Refused only if no Terrain takes the change.
    pub(super) fn set_on_terrains(
        &mut self,
        change: impl Fn(&mut Terrain) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut terrains: Vec<_> = self.all::<Terrain>().map(|(entity, _)| entity).collect();
        terrains.small_sort();
        let results: Vec<_> = terrains.into_iter().filter_map(|entity| Some(change(self.get_mut(entity)?))).collect();
        results
            .into_iter()
            .reduce(Result::or)
            .unwrap_or_else(|| Err(Refusal::new("bad-value", "the scene has no Terrain")))
    }

    fn pick_theme(&mut self, entity: Entity) {
        let terrain = self.get::<Terrain>(entity).filter(|terrain| terrain.random_theme && terrain.theme.is_empty());
        let Some(count) = terrain.map(|terrain| terrain.themes.len()).filter(|count| *count > 0) else { return };
        let index = (self.random() * count as f64) as usize;
        self.get_mut::<Terrain>(entity).into_iter().for_each(|terrain| terrain.theme = terrain.themes[index].0.clone());
    }

    /// Lays one whole round of each Terrain's blocks without playing, for an editor to show. Mounts are filled too.
    pub fn lay_out_terrains(&mut self) {
        while let Some(entity) = self.next_to_plan() {
            self.plan_travel(entity);
            let Some(theme) = self.terrains.get(&entity).and_then(|travel| travel.theme.clone()) else { continue };
            for number in 0..theme.blocks.len() as i64 {
                let laid = self.lay(entity, number, Flicks::ZERO);
                self.terrains.get_mut(&entity).into_iter().for_each(|travel| travel.laid.push_back(laid.clone()));
            }
        }
        self.fill_mounts();
    }

    /// A Terrain that is planned again keeps its run, and goes on from where its camera is.
    fn plan_travel(&mut self, entity: Entity) {
        self.clear_blocks(entity);
        let old = self.terrains.remove(&entity);
        let Some(route) = self.get::<Terrain>(entity).map(Route::of) else { return };
        let (frame, course) = (self.world_from_local(entity), route.course);
        let along = frame.matrix3 * course.along();
        let (scale, origin) = (along.length().max(TOUCHING), old.as_ref().map_or(Flicks::ZERO, |old| old.origin));
        let now = self.clock.now - origin;
        // Where the camera is on an arc does not tell how far it has come.
        let on_arc = old.as_ref().filter(|old| old.route.course.arc().is_some() && old.route.camera == route.camera);
        let eye =
            route.camera.map_or(DVec3::ZERO, |camera| self.world_from_local(camera).translation - frame.translation);
        let x = on_arc.map_or(eye.dot(along) / (scale * scale), |old| old.x_at(now));
        let carried = route.carried.filter(|actor| !self.rides(*actor, route.camera));
        let moved = route.camera.filter(|camera| !self.rides(*camera, carried)).into_iter().chain(carried);
        let travellers = moved.filter_map(|moved| {
            let known = on_arc.and_then(|old| old.travellers.iter().find(|known| known.entity == moved));
            known.cloned().or_else(|| self.traveller(entity, course, moved, (x, 1.0)))
        });
        let travellers = travellers.collect();
        let sight = on_arc.map_or_else(|| self.sight_of(entity, route.camera, course.along() * x), |old| old.sight);
        let theme = self.theme(&route.prefabs, course.heading).filter(|_| x.is_finite()).map(Arc::new);
        let sight = theme.as_ref().map_or(sight, |theme| self.measure_sight(sight, theme, course));
        let start_x = old.as_ref().filter(|old| old.route.camera == route.camera).map_or(x, |old| old.start_x);
        let (acts, run, undoings) = old.map(|old| (old.acts, old.run, old.undoings)).unwrap_or_default();
        let (next_marker, next_block, laid, on_screen, speed) = Default::default();
        let anchor = (if run.is_some() { now.max(Flicks::ZERO) } else { now }, x);
        let mut travel = Travel {
            route,
            theme,
            travellers,
            start_x,
            undoings,
            origin,
            anchor,
            speed,
            scale,
            sight,
            next_marker,
            next_block,
            laid,
            on_screen,
            acts,
            run,
        };
        travel.speed = self.speed_to_adopt(entity, &travel, true).unwrap_or(0.0);
        travel.count_from_anchor();
        self.terrains.insert(entity, travel);
    }

    fn pass(&mut self, passing: Passing, milestone: Milestone) {
        // These two read where things are.
        if passing.haste.is_none() && matches!(milestone, Milestone::Lay | Milestone::Marker) {
            self.settle();
        }
        match milestone {
            Milestone::Lay => self.lay_next(passing),
            Milestone::Leave => self.leave_block(passing),
            Milestone::Enter => self.enter_block(passing),
            Milestone::Retire => self.retire_block(passing),
            Milestone::ClipEnds(act) => self.end_act(passing.terrain, act),
            Milestone::Marker => self.reach_marker(passing),
            Milestone::ItemMovesOn(shown) => self.move_item_on(passing, shown),
            Milestone::SlotOpens(slot) => self.open_slot(passing, slot),
            Milestone::ItemIsDue => self.hand_over_item(passing.terrain),
            Milestone::RunEnds => self.end_run(passing.terrain),
        }
    }

    pub(super) fn move_travellers(&mut self) {
        if !part::terrain() {
            return;
        }
        let terrains = std::mem::take(&mut self.terrains);
        // A place on an arc is worked out from the parent's, which may be another traveller's that has yet to move.
        for _ in terrains.values().flat_map(|travel| &travel.travellers) {
            let mut has_moved = false;
            for (terrain, travel) in &terrains {
                has_moved |= self.move_all(*terrain, travel, &travel.travellers);
            }
            if !has_moved {
                break;
            }
        }
        for (terrain, travel) in &terrains {
            travel.laid.iter().for_each(|laid| _ = self.move_all(*terrain, travel, &laid.drifters));
        }
        self.terrains = terrains;
    }

    /// After a prefab has changed. A Terrain whose blocks or detectors have moved is planned again.
    pub(super) fn measure_blocks_again(&mut self) {
        if !part::terrain() {
            return;
        }
        self.blocks = BlockCache::default();
        for (entity, mut travel) in std::mem::take(&mut self.terrains) {
            let theme = self.theme(&travel.route.prefabs, travel.route.course.heading);
            if !theme.as_ref().zip(travel.theme.as_ref()).is_some_and(|(new, old)| new.is_laid_like(old)) {
                travel.route.prefabs.clear();
            }
            travel.sight.optics = [0.0; 4];
            self.adopt_travel(entity, travel);
        }
    }

    /// Rebuilds what a saved travel leaves out.
    pub(super) fn adopt_travel(&mut self, entity: Entity, travel: Travel) {
        let theme = self.theme(&travel.route.prefabs, travel.route.course.heading).map(Arc::new);
        self.terrains.insert(entity, Travel { theme, ..travel });
    }
}
