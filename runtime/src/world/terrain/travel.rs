//! The state of one Terrain. Distance is computed from the last change of speed, never summed.
//!
//! Its times count from the start of the run, so that correcting the clock moves them all at once.

use super::blocks::{TOUCHING, Theme};
use super::course::{Course, Traveller};
use super::cues::Act;
use super::items::Run;
use super::laying::Laid;
use super::sight::{MOST_BLOCKS_EACH_WAY, Sight};
use crate::asset::AssetId;
use crate::components::Terrain;
use crate::{Action, Entity, Flicks, limits};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, ops::Range, sync::Arc};

/// The fields from which a travel was planned. When they change, it is planned again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Route {
    pub prefabs: Vec<AssetId>,
    pub camera: Option<Entity>,
    pub carried: Option<Entity>,
    pub course: Course,
}

impl Route {
    fn parts(terrain: &Terrain) -> (impl Iterator<Item = AssetId>, Option<Entity>, Option<Entity>, Course) {
        let prefabs = terrain.chosen_blocks().into_iter().flatten().filter_map(|block| block.id());
        let course = Course { heading: terrain.heading, bend: terrain.bend };
        (prefabs, terrain.camera, terrain.actor.filter(|_| terrain.carry_actor), course)
    }

    pub fn of(terrain: &Terrain) -> Self {
        let (prefabs, camera, carried, course) = Self::parts(terrain);
        Self { prefabs: prefabs.collect(), camera, carried, course }
    }

    pub fn matches(&self, terrain: &Terrain) -> bool {
        let (prefabs, camera, carried, course) = Self::parts(terrain);
        (camera, carried, course) == (self.camera, self.carried, self.course)
            && prefabs.eq(self.prefabs.iter().copied())
    }
}

/// Every x is the camera's centre, along the way in the Terrain's own space.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::world) struct Travel {
    pub(super) route: Route,
    #[serde(skip)]
    pub(super) theme: Option<Arc<Theme>>,
    pub(super) travellers: Vec<Traveller>,
    /// Where a run begins.
    pub(super) start_x: f64,
    /// What puts back the things outside the blocks that detectors have changed, for a run that begins again.
    pub(super) undoings: Vec<(Entity, Action)>,
    /// The world's time at which the run began.
    pub(super) origin: Flicks,
    /// The last change of speed.
    pub(super) anchor: (Flicks, f64),
    /// In world units, as the component has it.
    pub(super) speed: f64,
    /// World units for each of the Terrain's.
    pub(super) scale: f64,
    pub(super) sight: Sight,
    pub(super) next_marker: i64,
    pub(super) next_block: i64,
    pub(super) laid: VecDeque<Laid>,
    pub(super) on_screen: Range<i64>,
    pub(super) acts: Vec<Act>,
    pub(super) run: Option<Run>,
}

/// At one instant they come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Milestone {
    Lay,
    Leave,
    Enter,
    Retire,
    ClipEnds(usize),
    Marker,
    ItemMovesOn(usize),
    SlotOpens(usize),
    ItemIsDue,
    RunEnds,
}

impl Travel {
    /// By the run's time. Before the run begins, the camera waits.
    pub(super) fn x_at(&self, time: Flicks) -> f64 {
        let time = if self.run.is_some() { time.max(Flicks::ZERO) } else { time };
        (self.anchor.1 + (time - self.anchor.0).seconds() * self.speed / self.scale)
            .max(self.start_x.min(self.anchor.1))
    }

    fn time_at(&self, x: f64) -> Flicks {
        match x - self.anchor.1 {
            ahead if ahead <= TOUCHING => self.anchor.0,
            ahead if self.speed > 0.0 => self.anchor.0 + Flicks::from_seconds(ahead * self.scale / self.speed),
            _ => Flicks::NEVER,
        }
    }

    pub(super) fn set_speed(&mut self, time: Flicks, speed: f64) {
        let time = if self.run.is_some() { time.max(Flicks::ZERO) } else { time };
        (self.anchor, self.speed) = ((time, self.x_at(time)), speed);
    }

    /// Puts the counts of blocks and detectors where the camera is.
    pub(super) fn count_from_anchor(&mut self) {
        let (Some(theme), x) = (&self.theme, self.anchor.1) else { return };
        self.next_marker = theme.first_marker_from(x);
        self.next_block = theme.block_at(x - self.sight.keep_past).max(self.lowest_block());
        let first_seen = theme.block_at(x - self.sight.behind).max(0);
        self.on_screen = first_seen..first_seen;
        // Past the last round that can be counted there is nothing to lay.
        if theme.block(self.next_block + 1).0 < x - self.sight.keep_past - TOUCHING {
            self.theme = None;
        }
    }

    /// Blocks go before the Terrain's origin only to fill what a wider screen shows there, and the design screen does not.
    pub(super) fn lowest_block(&self) -> i64 {
        let is_covered = |behind: f64| self.start_x - behind >= -1e-6;
        if is_covered(self.sight.designed_behind) && !is_covered(self.sight.behind) { i64::MIN } else { 0 }
    }

    /// The fastest that it may go, at which a block of average width passes in the shortest cycle.
    pub(super) fn top_speed(&self) -> f64 {
        let width = self.theme.as_ref().map_or(f64::INFINITY, |theme| theme.average_width() * self.scale);
        width / limits::SHORTEST_CYCLE.seconds()
    }

    /// For a saved one: whether its counts are near its camera, so that it has no long way to catch up.
    pub(in crate::world) fn is_sound(&self, now: Flicks) -> bool {
        let (x, Sight { behind, ahead, lay_before, keep_past, .. }) = (self.x_at(now - self.origin), self.sight);
        let keeps_up = |theme: &Arc<Theme>| {
            let far = theme.length + 2.0 * MOST_BLOCKS_EACH_WAY * theme.average_width();
            let blocks = [self.next_block, self.on_screen.start, self.on_screen.end];
            let mut counts =
                blocks.into_iter().chain([self.next_marker]).chain(self.laid.iter().map(|laid| laid.number));
            let marker = theme.marker(self.next_marker).map(|(at, _)| at);
            let mut places = blocks.map(|number| theme.block(number).0).into_iter().chain(marker);
            counts.all(|count| count.unsigned_abs() < 1 << 56)
                && places.all(|place| place >= x - far)
                && [behind, ahead, lay_before, keep_past].iter().all(|distance| distance.abs() <= far)
                && [self.start_x, self.anchor.1].iter().all(|place| *place <= x + far)
        };
        self.speed >= 0.0
            && self.scale >= TOUCHING
            && self.theme.as_ref().is_none_or(keeps_up)
            && self.run.as_ref().is_none_or(Run::is_sound)
    }

    fn milestones_of_the_way(&self, theme: &Theme) -> impl Iterator<Item = (Flicks, Milestone)> {
        let (start_of, sight) = (|number: i64| theme.block(number).0, &self.sight);
        // What is in sight of a camera that waits for its run is there already.
        let in_sight = |x: f64| if x <= self.start_x + TOUCHING { Flicks(i64::MIN / 2) } else { self.time_at(x) };
        let leaving = Some(self.on_screen.start).filter(|first| self.on_screen.contains(first));
        let marker = theme.marker(self.next_marker).filter(|_| self.route.camera.is_some());
        let milestones = [
            Some((in_sight(start_of(self.next_block) - sight.lay_before), Milestone::Lay)),
            leaving.map(|first| (self.time_at(start_of(first + 1) + sight.behind), Milestone::Leave)),
            Some((in_sight(start_of(self.on_screen.end) - sight.ahead), Milestone::Enter)),
            self.laid
                .front()
                .map(|laid| (self.time_at(start_of(laid.number + 1) + sight.keep_past), Milestone::Retire)),
            marker.map(|(x, _)| (self.time_at(x), Milestone::Marker)),
        ];
        milestones.into_iter().flatten()
    }

    /// By the run's time.
    pub(super) fn next_milestone(&self) -> Option<(Flicks, Milestone)> {
        let clip_ends = self.acts.iter().enumerate().map(|(index, act)| (act.until, Milestone::ClipEnds(index)));
        let of_the_way = self.theme.iter().flat_map(|theme| self.milestones_of_the_way(theme));
        let all = of_the_way.chain(clip_ends).chain(self.run.iter().flat_map(Run::milestones));
        all.filter(|(time, _)| *time != Flicks::NEVER).min()
    }
}
