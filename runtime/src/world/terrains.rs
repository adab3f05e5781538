//! Travel along a Terrain. Distance is computed from the last change of speed, never summed.

use super::blocks::{Marker, TOUCHING, Theme};
use crate::asset::AssetId;
use crate::components::{Camera, Terrain, Transform};
use crate::{Address, ComponentId, Entity, EventKind, Flicks, Part, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

/// Blocks are laid this many screen widths each way from the camera's centre, for art that overhangs them.
const SCREENS_AHEAD: f64 = 1.5;
const MOST_BLOCKS_AHEAD: f64 = 2000.0;

const fn position_axis(axis: u8) -> Address {
    Address { component: ComponentId::TRANSFORM, field: 0, part: Part::Axis(axis) }
}

/// An entity that the Terrain moves.
#[derive(Clone, Serialize, Deserialize)]
struct Traveller {
    entity: Entity,
    /// Its local position when travel began, and how that changes for each unit along the Terrain.
    start: DVec3,
    direction: DVec3,
}

/// The fields from which a travel was planned. When they change, it is planned again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Route {
    prefabs: Vec<AssetId>,
    camera: Option<Entity>,
    carried: Option<Entity>,
}

impl Route {
    fn parts(terrain: &Terrain) -> (impl Iterator<Item = AssetId>, Option<Entity>, Option<Entity>) {
        let prefabs = terrain.chosen_blocks().into_iter().flatten().filter_map(|block| block.id());
        (prefabs, terrain.camera, terrain.actor.filter(|_| terrain.carry_actor))
    }

    fn of(terrain: &Terrain) -> Self {
        let (prefabs, camera, carried) = Self::parts(terrain);
        Self { prefabs: prefabs.collect(), camera, carried }
    }

    fn matches(&self, terrain: &Terrain) -> bool {
        let (prefabs, camera, carried) = Self::parts(terrain);
        (camera, carried) == (self.camera, self.carried) && prefabs.eq(self.prefabs.iter().copied())
    }
}

/// Every x is the camera's centre, in the Terrain's own space.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Travel {
    route: Route,
    #[serde(skip)]
    theme: Option<Arc<Theme>>,
    travellers: Vec<Traveller>,
    start_x: f64,
    /// The last change of speed.
    anchor: (Flicks, f64),
    /// In world units, as the component has it.
    speed: f64,
    /// World units for each of the Terrain's.
    scale: f64,
    reach: f64,
    next_marker: u64,
    next_block: u64,
    laid: VecDeque<(u64, Entity)>,
}

enum Milestone {
    Lay,
    Retire,
    Marker,
}

impl Travel {
    fn x_at(&self, time: Flicks) -> f64 {
        self.anchor.1 + (time - self.anchor.0).seconds() * self.speed / self.scale
    }

    fn time_at(&self, x: f64) -> Flicks {
        match x - self.anchor.1 {
            ahead if ahead <= TOUCHING => self.anchor.0,
            ahead if self.speed > 0.0 => self.anchor.0 + Flicks::from_seconds(ahead * self.scale / self.speed),
            _ => Flicks::NEVER,
        }
    }

    fn next_milestone(&self) -> Option<(Flicks, Milestone)> {
        let theme = self.theme.as_ref()?;
        let lay = (theme.block(self.next_block).0 - self.reach, Milestone::Lay);
        let retire = self.laid.front().map(|(number, _)| (theme.block(number + 1).0 + self.reach, Milestone::Retire));
        let marker = theme.marker(self.next_marker).filter(|_| self.route.camera.is_some());
        let milestones = [Some(lay), retire, marker.map(|(x, _)| (x, Milestone::Marker))].into_iter().flatten();
        milestones.map(|(x, milestone)| (self.time_at(x), milestone)).min_by_key(|(time, _)| *time)
    }
}

impl World {
    pub(super) fn next_terrain_event(&self) -> Flicks {
        let milestones = self.terrains.values().filter_map(Travel::next_milestone);
        milestones.map(|(time, _)| time).fold(Flicks::NEVER, Flicks::min)
    }

    fn speed_is_keyed(&self, terrain: Entity) -> bool {
        self.registry().address("Terrain.speed").is_ok_and(|speed| self.driven.contains(terrain, speed))
    }

    /// A keyed speed is followed tick by tick.
    pub(super) fn terrains_need_ticks(&self) -> bool {
        self.terrains.keys().any(|terrain| self.speed_is_keyed(*terrain))
    }

    fn speed_to_adopt(&self, entity: Entity, travel: &Travel, is_tick: bool) -> Option<f64> {
        let terrain = self.get::<Terrain>(entity)?;
        let speed = if terrain.camera.is_some() { terrain.speed.max(0.0) } else { 0.0 };
        (speed != travel.speed && (is_tick || !self.speed_is_keyed(entity))).then_some(speed)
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
        self.next_to_plan().is_some()
            || self.terrains.iter().any(|(entity, travel)| self.speed_to_adopt(*entity, travel, false).is_some())
    }

    pub(super) fn run_terrains(&mut self, is_tick: bool) {
        if is_tick && self.terrains_need_ticks() {
            self.settle();
        }
        while let Some(entity) = self.next_to_plan() {
            self.settle();
            self.plan_travel(entity);
        }
        let now = self.clock.now;
        let mut from = std::ops::Bound::Unbounded;
        while let Some((&entity, travel)) = self.terrains.range((from, std::ops::Bound::Unbounded)).next() {
            from = std::ops::Bound::Excluded(entity);
            if let Some((speed, travel)) =
                self.speed_to_adopt(entity, travel, is_tick).zip(self.terrains.get_mut(&entity))
            {
                (travel.anchor, travel.speed) = ((now, travel.x_at(now)), speed);
            }
            while let Some((time, milestone)) = self.terrains.get(&entity).and_then(Travel::next_milestone)
                && time <= now
            {
                self.pass(entity, milestone);
            }
        }
    }

    /// Lays one whole round of each Terrain's blocks without playing, for an editor to show.
    pub fn lay_out_terrains(&mut self) {
        while let Some(entity) = self.next_to_plan() {
            self.plan_travel(entity);
            let Some(travel) = self.terrains.get_mut(&entity) else { continue };
            travel.next_block = 0;
            for _ in 0..travel.theme.as_ref().map_or(0, |theme| theme.blocks.len()) {
                self.pass(entity, Milestone::Lay);
            }
        }
    }

    fn plan_travel(&mut self, entity: Entity) {
        let laid = self.terrains.remove(&entity).map(|travel| travel.laid).unwrap_or_default();
        laid.into_iter().for_each(|(_, block)| self.destroy(block));
        let Some(route) = self.get::<Terrain>(entity).map(Route::of) else { return };
        let frame = self.world_from_local(entity);
        let along = frame.matrix3.x_axis;
        let scale = along.length().max(TOUCHING);
        let eye =
            route.camera.map_or(DVec3::ZERO, |camera| self.world_from_local(camera).translation - frame.translation);
        let start_x = eye.dot(along) / (scale * scale);
        let moved = route.camera.into_iter().chain(
            route
                .carried
                .filter(|actor| !self.tree.ancestry(Some(*actor)).any(|ancestor| Some(ancestor) == route.camera)),
        );
        let travellers = moved.filter_map(|entity| self.traveller(entity, along)).collect();
        let theme = self.theme(&route.prefabs).filter(|_| start_x.is_finite());
        let (mut reach, mut next_marker, mut next_block) = (0.0, 0, 0);
        if let Some(theme) = &theme {
            let average_width = theme.length / theme.blocks.len() as f64;
            reach =
                (self.view_width(route.camera, eye.z) * SCREENS_AHEAD / scale).min(average_width * MOST_BLOCKS_AHEAD);
            next_block = theme.first_from(start_x - reach, theme.blocks.len(), |number| theme.block(number + 1).0);
            let marker_x = |number| theme.marker(number).map_or(0.0, |(x, _)| x);
            next_marker = theme.first_from(start_x, theme.markers.len(), marker_x);
        }
        // Past the last round that can be counted there is nothing to lay.
        let theme = theme.filter(|theme| theme.block(next_block + 1).0 >= start_x - reach - TOUCHING).map(Arc::new);
        let (anchor, speed, laid) = ((self.clock.now, start_x), 0.0, VecDeque::new());
        let travel =
            Travel { route, theme, travellers, start_x, anchor, speed, scale, reach, next_marker, next_block, laid };
        let speed = self.speed_to_adopt(entity, &travel, true).unwrap_or(0.0);
        self.terrains.insert(entity, Travel { speed, ..travel });
    }

    fn traveller(&self, entity: Entity, along: DVec3) -> Option<Traveller> {
        let start = self.get::<Transform>(entity)?.position;
        let into_parent = |parent| self.world_from_local(parent).inverse().transform_vector3(along);
        let direction = self.parent(entity).map_or(along, into_parent);
        direction.is_finite().then_some(Traveller { entity, start, direction })
    }

    fn view_width(&self, camera: Option<Entity>, distance: f64) -> f64 {
        let lens = camera.and_then(|rig| self.descendants(rig).find_map(|entity| self.get::<Camera>(entity)));
        lens.map_or(self.settings().screen.0.into(), |lens| lens.height_at(distance) * self.settings().aspect())
    }

    fn pass(&mut self, entity: Entity, milestone: Milestone) {
        let Some(travel) = self.terrains.get_mut(&entity) else { return };
        let Some(theme) = travel.theme.clone() else { return };
        match milestone {
            Milestone::Retire => travel.laid.pop_front().into_iter().for_each(|(_, block)| self.destroy(block)),
            Milestone::Lay => {
                let number = travel.next_block;
                travel.next_block += 1;
                self.lay(entity, &theme, number);
            }
            Milestone::Marker => {
                let Some((_, marker)) = theme.marker(travel.next_marker) else { return };
                let round = travel.next_marker / theme.markers.len() as u64;
                travel.next_marker += 1;
                self.emit(entity, EventKind::Detector, marker.name.clone(), marker.detector.z.into());
                self.cue_actor(entity, marker);
                self.run_detector_actions(entity, marker, round * theme.blocks.len() as u64 + marker.block as u64);
            }
        }
    }

    fn cue_actor(&mut self, terrain: Entity, Marker { detector, .. }: &Marker) {
        let actor = self.get::<Terrain>(terrain).and_then(|terrain| terrain.actor);
        let Some(actor) = actor.filter(|actor| self.contains(*actor)) else { return };
        let placed = self.write(actor, position_axis(2), detector.z);
        let (play, fade) = (&detector.play, detector.fade);
        if let Err(error) =
            placed.and_then(|()| if play.is_empty() { Ok(()) } else { self.cross_fade(actor, play, fade) })
        {
            self.emit_error(terrain, "unknown-state", error);
        }
    }

    fn run_detector_actions(&mut self, terrain: Entity, marker: &Marker, block: u64) {
        for action in &marker.detector.actions {
            self.settle();
            let detector = self.id(terrain).and_then(|id| self.find_by_id(&format!("{id}/{block}/{}", marker.id)));
            let inside = detector.and_then(|detector| self.tree.by_id_near(detector, action.entity()));
            self.act(terrain, inside.or_else(|| self.target_beside(terrain, action)), action);
        }
    }

    fn lay(&mut self, terrain: Entity, theme: &Theme, number: u64) {
        let (x, plan) = theme.block(number);
        let id = format!("{}/{number}", self.id(terrain).map_or("", |id| id));
        match self.spawn_prefab(&plan.prefab, id.into(), Some(terrain)) {
            Ok(block) => {
                self.get_mut::<Transform>(block).into_iter().for_each(|local| local.position.x += x - plan.origin_x);
                self.terrains.get_mut(&terrain).into_iter().for_each(|travel| travel.laid.push_back((number, block)));
            }
            Err(error) => self.emit_error(terrain, "limit", error),
        }
    }

    pub(super) fn move_travellers(&mut self) {
        let terrains = std::mem::take(&mut self.terrains);
        for travel in terrains.values() {
            let travelled = travel.x_at(self.clock.now) - travel.start_x;
            for Traveller { entity, start, direction } in &travel.travellers {
                for axis in (0..3).filter(|axis| direction[*axis] != 0.0) {
                    self.store(*entity, position_axis(axis as u8), (start[axis] + direction[axis] * travelled).into());
                }
            }
        }
        self.terrains = terrains;
    }

    /// After a prefab has changed. A Terrain whose blocks or detectors have moved is planned again.
    pub(super) fn measure_blocks_again(&mut self) {
        self.blocks.clear();
        for (entity, mut travel) in std::mem::take(&mut self.terrains) {
            let theme = self.theme(&travel.route.prefabs);
            if !theme.as_ref().zip(travel.theme.as_ref()).is_some_and(|(new, old)| new.is_laid_like(old)) {
                travel.route.prefabs.clear();
            }
            self.adopt_travel(entity, travel);
        }
    }

    /// Rebuilds what a saved travel leaves out.
    pub(super) fn adopt_travel(&mut self, entity: Entity, travel: Travel) {
        let theme = self.theme(&travel.route.prefabs).map(Arc::new);
        self.terrains.insert(entity, Travel { theme, ..travel });
    }
}
