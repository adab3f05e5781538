//! What a detector does when the camera reaches it.

use super::Passing;
use super::blocks::{Marker, Theme};
use super::course::position_axis;
use super::joining::Deed;
use crate::components::{Cue, Detector, Heading, Place, Terrain, Transform};
use crate::graph::{VariableDef, condition_holds};
use crate::sort::SmallSort;
use crate::{Action, Entity, EventKind, Flicks, Name, Refusal, Result, World};
use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

/// The latest clip that detectors gave an actor. Times are the run's.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Act {
    pub actor: Entity,
    pub state: Name,
    pub since: Flicks,
    /// `NEVER` once it is over.
    pub until: Flicks,
    is_protected: bool,
}

impl Detector {
    /// What it does to the Terrain's own actor.
    pub(super) fn own_cue(&self) -> Cue {
        Cue { play: self.play.clone(), z: self.z, protect: self.protect, ..Cue::default() }
    }

    pub(super) fn state_for<'a>(&'a self, cue: &'a Cue) -> &'a Name {
        if cue.play.is_empty() { &self.play } else { &cue.play }
    }
}

impl World {
    pub(super) fn actor_of(&self, terrain: Entity, cue: &Cue) -> Option<Entity> {
        if cue.actor.is_empty() {
            self.get::<Terrain>(terrain)?.friend
        } else {
            self.tree.by_id_near(terrain, &cue.actor)
        }
    }

    /// Every entity that a Terrain's detectors may drive.
    pub(super) fn actors_of(&self, terrain: Entity) -> Vec<Entity> {
        let own =
            self.get::<Terrain>(terrain).into_iter().flat_map(|terrain| [terrain.actor, terrain.friend]).flatten();
        let theme = self.terrains.get(&terrain).and_then(|travel| travel.theme.as_ref());
        let cues = theme.into_iter().flat_map(|theme| &theme.markers).flat_map(|marker| &marker.detector.others);
        let mut actors: Vec<_> = own.chain(cues.filter_map(|cue| self.actor_of(terrain, cue))).collect();
        actors.small_sort();
        actors.dedup();
        actors
    }

    /// Shows or hides an actor, if it is one that hides between clips.
    fn show_actor(&mut self, terrain: Entity, actor: Entity, visible: bool) {
        if self.get::<Terrain>(terrain).is_some_and(|terrain| terrain.hide_actor || terrain.friend == Some(actor)) {
            // An actor that was destroyed has nothing to show.
            _ = self.set_visible(actor, visible);
        }
    }

    pub(super) fn hide_actors(&mut self, terrain: Entity) {
        self.actors_of(terrain).into_iter().for_each(|actor| self.show_actor(terrain, actor, false));
    }

    /// How long a state of an entity's graph plays: all its cycles, or one if it loops.
    pub fn state_length(&self, entity: Entity, state: &str) -> Option<Flicks> {
        Some(self.playback(entity).ok()?.graph.length_of(state)?.0)
    }

    pub(super) fn condition_holds(
        &self,
        terrain: Entity,
        when: &str,
        round: i64,
        friend: bool,
    ) -> Result<bool, Refusal> {
        if when.trim().is_empty() {
            return Ok(true);
        }
        let playback =
            self.get::<Terrain>(terrain).and_then(|own| self.animators.playbacks.get(own.actor.unwrap_or(terrain)));
        let given =
            [("round".into(), VariableDef::Number(round as f64)), ("friend".into(), VariableDef::Boolean(friend))];
        condition_holds(
            when,
            &given,
            playback.map(|playback| (&*playback.graph, &playback.state.instance)),
            self.clock.now,
        )
    }

    fn may_cue(&mut self, terrain: Entity, when: &str, round: i64, interrupted: Option<Entity>) -> bool {
        let mut acts = self.terrains.get(&terrain).into_iter().flat_map(|travel| &travel.acts);
        if acts.any(|act| act.is_protected && Some(act.actor) == interrupted) {
            return false;
        }
        let friend = self.get::<Terrain>(terrain).is_some_and(|terrain| terrain.friend_help);
        self.condition_holds(terrain, when, round, friend).unwrap_or_else(|refusal| {
            self.emit_error(terrain, refusal.code, refusal.message);
            false
        })
    }

    pub(super) fn reach_marker(&mut self, mut passing: Passing) {
        let terrain = passing.terrain;
        let Some(travel) = self.terrains.get_mut(&terrain) else { return };
        let (Some(theme), number) = (travel.theme.clone(), travel.next_marker) else { return };
        travel.next_marker += 1;
        let Some((x, marker @ Marker { detector, .. })) = theme.marker(number) else { return };
        let ((round, block), actor) =
            (theme.whereabouts(number), self.get::<Terrain>(terrain).and_then(|own| own.actor));
        if !self.may_cue(terrain, &detector.when, round, actor.filter(|_| !detector.play.is_empty())) {
            return;
        }
        self.emit(terrain, EventKind::Detector, marker.name.clone(), detector.z.into());
        let own = (actor, &detector.own_cue());
        let others: Vec<_> = detector.others.iter().map(|cue| (self.actor_of(terrain, cue), cue)).collect();
        for (index, (actor, cue)) in [own].into_iter().chain(others).enumerate() {
            if let Some(actor) = actor.filter(|actor| self.contains(*actor))
                && self.may_cue(terrain, &cue.when, round, Some(actor))
            {
                let kept = self.depth_of(terrain, actor).filter(|_| index == 0 && detector.keep_z);
                self.place_actor(terrain, actor, kept.unwrap_or(cue.z), (x, place_for(&theme, marker)));
                if let Err(error) = self.begin_act(&passing, actor, detector, cue) {
                    self.emit_error(terrain, "unknown-state", error);
                }
            }
        }
        self.await_slot(&passing, marker, block);
        self.run_detector_actions(&mut passing, marker, (number, block));
    }

    /// The z that a detector would give an actor to leave it where it is.
    fn depth_of(&self, terrain: Entity, actor: Entity) -> Option<f64> {
        let on_arc = self.terrains.get(&terrain).filter(|travel| travel.route.course.arc().is_some());
        match on_arc.and_then(|travel| travel.travellers.iter().find(|carried| carried.entity == actor)) {
            Some(carried) => Some(carried.straight.translation.z),
            None => self.get::<Transform>(actor).map(|local| local.position.z),
        }
    }

    /// `aside` is its place as seen from the point `x` along the way.
    fn place_actor(&mut self, terrain: Entity, actor: Entity, z: f64, (x, aside): (f64, Option<DVec3>)) {
        let Some(course) = self.terrains.get(&terrain).map(|travel| travel.route.course) else { return };
        let is_layered = course.heading == Heading::X;
        let straight =
            aside.map(|aside| aside + course.along() * x).map(|at| if is_layered { at.with_z(z) } else { at });
        let bent = straight.map(|straight| course.bent(DAffine3::from_translation(straight)).translation);
        let local = bent.map(|bent| self.parent_from_terrain(terrain, actor).transform_point3(bent));
        let mut axes = [0, 1, 2].map(|axis| local.map(|local| local[axis]));
        if is_layered && (course.arc().is_none() || local.is_none()) {
            axes[2] = Some(z);
        }
        for (axis, value) in axes.into_iter().enumerate().filter_map(|(axis, value)| Some((axis as u8, value?))) {
            // A place that is not finite comes of a parent with no size, which shows nothing.
            _ = self.write(actor, position_axis(axis), value);
        }
        let position = self.get::<Transform>(actor).map(|local| local.position);
        let travellers = self.terrains.get_mut(&terrain).into_iter().flat_map(|travel| &mut travel.travellers);
        for carried in travellers.filter(|carried| carried.entity == actor) {
            match straight.zip(position) {
                Some((straight, position)) => carried.restart(x, position, straight),
                None if is_layered => carried.straight.translation.z = z,
                None => {}
            }
        }
    }

    fn begin_act(&mut self, passing: &Passing, actor: Entity, detector: &Detector, cue: &Cue) -> Result<()> {
        let state = detector.state_for(cue).clone();
        if state.is_empty() {
            return Ok(());
        }
        self.cross_fade(actor, &state, detector.fade)?;
        self.show_actor(passing.terrain, actor, true);
        let until = passing.time + self.state_length(actor, &state).unwrap_or_default();
        if let Some(acts) = self.terrains.get_mut(&passing.terrain).map(|travel| &mut travel.acts) {
            acts.retain(|act| act.actor != actor);
            acts.push(Act {
                actor,
                state,
                since: passing.time,
                until,
                is_protected: cue.protect && until != Flicks::NEVER,
            });
        }
        Ok(())
    }

    pub(super) fn end_act(&mut self, terrain: Entity, index: usize) {
        let Some(act) = self.terrains.get_mut(&terrain).and_then(|travel| travel.acts.get_mut(index)) else { return };
        (act.until, act.is_protected) = (Flicks::NEVER, false);
        let actor = act.actor;
        self.show_actor(terrain, actor, false);
    }

    /// The entity of a detector's action, if it is not in the block.
    pub(super) fn target_beside(&self, terrain: Entity, action: &Action) -> Option<Entity> {
        match action.entity().is_empty() {
            true => self.get::<Terrain>(terrain)?.actor.or(Some(terrain)),
            false => self.tree.by_id_near(terrain, action.entity()),
        }
    }

    pub(super) fn target_inside(
        &self,
        terrain: Entity,
        marker: &Marker,
        block: i64,
        action: &Action,
    ) -> Option<Entity> {
        self.tree.by_id_near(self.find_in_block(terrain, block, &marker.id)?, action.entity())
    }

    fn run_detector_actions(&mut self, passing: &mut Passing, marker: &Marker, (number, block): (i64, i64)) {
        let (terrain, time) = (passing.terrain, passing.time);
        for (row, action) in marker.detector.actions.iter().enumerate() {
            let inside = self.target_inside(terrain, marker, block, action);
            match &mut passing.haste {
                Some(_) if !action.lasts() => continue,
                Some(haste) if inside.is_none() && !marker.outward.contains(&row) => {
                    haste.deferred.push(Deed { time, block, marker: number, row });
                    continue;
                }
                Some(_) => {}
                None => self.settle(),
            }
            let beside = self.target_beside(terrain, action).filter(|_| inside.is_none());
            beside.and_then(|target| self.remember_before(terrain, target, action));
            self.act(terrain, inside.or(beside), action);
        }
        let speed = self.terrains.get(&terrain).and_then(|travel| self.speed_to_adopt(terrain, travel, false));
        speed
            .zip(self.terrains.get_mut(&terrain))
            .into_iter()
            .for_each(|(speed, travel)| travel.set_speed(time, speed));
    }
}

/// Where a detector puts its actors, as seen from its own point along the way.
fn place_for(theme: &Theme, marker: &Marker) -> Option<DVec3> {
    let aside =
        theme.blocks[marker.block].1.origin_aside + marker.position.reject_from_normalized(theme.heading.along());
    match marker.detector.place {
        Place::Stay => None,
        Place::AtDetector => Some(aside),
        Place::AsAuthored => Some(aside - theme.pattern_for(&marker.detector.play)?.position),
    }
}
