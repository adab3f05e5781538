//! Following the host's clock: joining a run that is under way, and corrections.
//!
//! Catching up passes the same milestones as play does, but lays only the blocks that are left at the end,
//! and runs no script and no tick.

use super::Passing;
use super::items::Run;
use crate::components::Terrain;
use crate::world::replay::Replay;
use crate::{Action, Entity, EventKind, Flicks, Name, Refusal, Schedule, World, limits, part};
use serde::{Deserialize, Serialize};

/// A correction up to this large leaves the blocks in place, and every event in between is reported.
const NUDGE: Flicks = Flicks(2 * Flicks::SECOND.0);

/// Further than this past a run's end, there is nothing worth catching up with.
const AFTERMATH: Flicks = Flicks(3600 * Flicks::SECOND.0);

/// From the host, waiting until themes are picked and scripts have started.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::world) enum Order {
    Schedule(Schedule),
    /// A script's. Its clock is not the host's, so neither corrects the other.
    Own(Schedule),
    Clock(f64),
}

/// An action on an entity of a block that has not been laid yet.
pub(super) struct Deed {
    pub time: Flicks,
    pub block: i64,
    pub marker: i64,
    pub row: usize,
}

#[derive(Default)]
pub(super) struct Haste {
    pub deferred: Vec<Deed>,
}

impl World {
    /// For a script: begins a run afresh, as does any schedule of the host's that follows.
    pub fn begin_run(&mut self, schedule: Schedule) -> crate::Result<()> {
        Ok(self.take_order(Order::Own(schedule))?)
    }

    pub(in crate::world) fn take_order(&mut self, order: Order) -> Result<(), Refusal> {
        let is_scheduled = !self.clock.orders.is_empty() || self.terrains.values().any(|travel| travel.run.is_some());
        match &order {
            _ if !part::terrain() || self.all::<Terrain>().next().is_none() => {
                return Err(Refusal::new("bad-value", "the scene has no Terrain"));
            }
            Order::Schedule(schedule) | Order::Own(schedule) => schedule.validate()?,
            Order::Clock(now) if now.is_finite() && is_scheduled => {}
            Order::Clock(_) => {
                return Err(Refusal::new("bad-value", "the clock is a finite time, and needs a schedule first"));
            }
        }
        self.clock.orders.push(order);
        Ok(())
    }

    pub(super) fn obey(&mut self, order: Order) {
        let has_items = |terrain: &&Entity| self.get::<Terrain>(**terrain).is_some_and(|own| !own.items.is_empty());
        let lead = self.terrains.keys().find(has_items).or(self.terrains.keys().next()).copied();
        self.settle();
        self.for_each_terrain(|world, terrain| _ = world.follow_clock(terrain, &order, lead == Some(terrain)));
    }

    fn follow_clock(&mut self, terrain: Entity, order: &Order, is_lead: bool) -> Option<()> {
        let (travel, own) = (self.terrains.get(&terrain)?, self.get::<Terrain>(terrain)?.clone());
        let was = travel.run.as_ref().map(|_| self.clock.now - travel.origin);
        let (elapsed, length) = match order {
            Order::Schedule(schedule) | Order::Own(schedule) => {
                (schedule.now - schedule.start, Flicks::from_seconds(schedule.end - schedule.start))
            }
            Order::Clock(now) => (now - travel.run.as_ref()?.start, travel.run.as_ref()?.length),
        };
        let time = Flicks::from_seconds(elapsed.max(-limits::RUN_SECONDS * 365.0))
            .min((length + AFTERMATH).max(was.unwrap_or_default()));
        let milestones_a_second = travel.theme.as_ref().map_or(0.0, |theme| {
            (theme.blocks.len() + theme.markers.len()) as f64 / theme.length * travel.speed / travel.scale
        });
        if time.seconds() * milestones_a_second > limits::BLOCKS_AND_DETECTORS_TO_JOIN {
            let most = limits::BLOCKS_AND_DETECTORS_TO_JOIN;
            self.emit_error(
                terrain,
                "limit",
                format!("a run cannot be joined after more than {most} blocks and detectors"),
            );
            return None;
        }
        let is_own = matches!(order, Order::Own(_));
        let is_afresh =
            is_own || matches!(order, Order::Schedule(_)) && travel.run.as_ref().is_some_and(|run| run.is_own);
        let is_another_run = is_afresh
            || matches!(order, Order::Schedule(new) if travel.run.as_ref().is_some_and(|run| run.start != new.start));
        let goes_on = was.filter(|was| !is_afresh && time >= *was - NUDGE && !(is_another_run && time > *was + NUDGE));
        let travel = self.terrains.get_mut(&terrain)?;
        travel.origin = self.clock.now - time;
        let run = travel.run.get_or_insert_with(|| Run::new(is_lead));
        let stale = if goes_on.is_none() { run.begin_again(is_another_run) } else { Vec::new() };
        if let Order::Schedule(schedule) | Order::Own(schedule) = order {
            run.is_own = is_own;
            run.adopt(schedule, &own, goes_on.unwrap_or_default());
        }
        stale.into_iter().for_each(|root| self.destroy(root));
        match goes_on {
            Some(was) if was == time => {}
            Some(was) => self.correct(terrain, time - was),
            None => self.join(terrain, time, is_lead),
        }
        Some(())
    }

    /// The action that puts back what this one is about to change.
    fn undoing(&self, target: Entity, action: &Action) -> Option<Action> {
        let entity = Name::default();
        let set_field = |field: &str, value| Action::SetField { entity: Name::default(), field: field.into(), value };
        match action {
            Action::Set { variable, .. } => {
                Some(Action::Set { entity, variable: variable.clone(), value: self.variable(target, variable).ok()? })
            }
            Action::SetField { field, .. } => Some(set_field(field, self.field(target, field).ok()?)),
            Action::Show { .. } | Action::Hide { .. } => {
                Some(set_field("Visibility.visible", self.field(target, "Visibility.visible").unwrap_or(true.into())))
            }
            _ => None,
        }
    }

    /// Only the first change to each thing is kept, so they are as few as the theme's actions.
    pub(super) fn remember_before(&mut self, terrain: Entity, target: Entity, action: &Action) -> Option<()> {
        let (undoing, known) = (self.undoing(target, action)?, &mut self.terrains.get_mut(&terrain)?.undoings);
        let is_alike = |other: &Action| match (other, &undoing) {
            (Action::Set { variable: one, .. }, Action::Set { variable: other, .. })
            | (Action::SetField { field: one, .. }, Action::SetField { field: other, .. }) => one == other,
            _ => false,
        };
        (!known.iter().any(|(entity, other)| *entity == target && is_alike(other)))
            .then(|| known.push((target, undoing)))
    }

    fn join(&mut self, terrain: Entity, time: Flicks, is_lead: bool) {
        self.clear_blocks(terrain);
        let undoings = self.terrains.get_mut(&terrain).map(|travel| std::mem::take(&mut travel.undoings));
        for (target, action) in undoings.unwrap_or_default().into_iter().rev() {
            self.contains(target).then(|| self.act(terrain, Some(target), &action));
        }
        self.hide_actors(terrain);
        let speed = self.terrains.get(&terrain).and_then(|travel| self.speed_to_adopt(terrain, travel, true));
        let Some(travel) = self.terrains.get_mut(&terrain) else { return };
        (travel.anchor, travel.speed) = ((Flicks::ZERO, travel.start_x), speed.unwrap_or(travel.speed));
        travel.acts.clear();
        travel.count_from_anchor();
        let origin = travel.origin;
        if time > Flicks::ZERO {
            let mut replay = self.begin_replay(|kind| matches!(kind, EventKind::RunEnd));
            self.actors_of(terrain)
                .into_iter()
                .for_each(|actor| self.restart_animator(&mut replay, actor, origin, None));
            self.run_of(terrain).into_iter().for_each(|run| run.is_quiet = true);
            self.catch_up(terrain, replay);
            self.run_of(terrain).into_iter().for_each(|run| run.is_quiet = false);
            if is_lead {
                self.emit(terrain, EventKind::Joined, "run".into(), ((time.seconds() * 1e6).round() / 1e6).into());
            }
        }
    }

    /// The run's clock has moved on by `change`, and whatever is in the middle of a clip must follow.
    fn correct(&mut self, terrain: Entity, change: Flicks) {
        let now = self.clock.now;
        if change <= NUDGE {
            self.lay_behind(terrain);
            while let Some((time, milestone)) = self.milestone_by(terrain, now - Flicks(1)) {
                self.pass(Passing { terrain, time, haste: None }, milestone);
            }
        }
        let mut replay = self.begin_replay(|kind| kind.is_of_item() || kind == EventKind::RunEnd);
        let Some(travel) = self.terrains.get(&terrain) else { return };
        let (origin, acts) = (travel.origin, travel.acts.clone());
        for actor in self.actors_of(terrain) {
            match acts.iter().find(|act| act.actor == actor) {
                Some(act) if act.until != Flicks::NEVER || change > NUDGE => {
                    self.restart_animator(&mut replay, actor, (origin + act.since).min(now), Some(&act.state))
                }
                None if change > NUDGE => self.restart_animator(&mut replay, actor, origin.min(now), None),
                _ => {}
            }
        }
        self.catch_up(terrain, replay);
    }

    fn catch_up(&mut self, terrain: Entity, mut replay: Replay) {
        let Some((origin, seen)) = self.terrains.get(&terrain).map(|travel| (travel.origin, travel.on_screen.clone()))
        else {
            return self.end_replay(replay);
        };
        let (now, mut haste) = (self.clock.now, Haste::default());
        while let Some((time, milestone)) = self.milestone_by(terrain, now - Flicks(1)) {
            self.replay_until(&mut replay, (origin + time.max(Flicks::ZERO)).min(now));
            self.pass(Passing { terrain, time, haste: Some(&mut haste) }, milestone);
        }
        self.finish_replaying(&mut replay);
        self.lay_what_is_left(terrain, &mut replay, &haste);
        self.show_what_is_left(terrain, &mut replay);
        self.end_replay(replay);
        let now_seen = self.terrains.get(&terrain).map(|travel| travel.on_screen.clone()).unwrap_or_default();
        seen.clone()
            .filter(|old| !now_seen.contains(old))
            .for_each(|old| self.report_block(terrain, EventKind::BlockLeave, old));
        now_seen
            .filter(|new| !seen.contains(new))
            .for_each(|new| self.report_block(terrain, EventKind::BlockEnter, new));
    }

    /// Each block's own clips are played from when it would have been laid.
    fn lay_what_is_left(&mut self, terrain: Entity, replay: &mut Replay, haste: &Haste) -> Option<()> {
        let travel = self.terrains.get(&terrain)?;
        let (origin, theme) = (travel.origin, travel.theme.clone()?);
        let unlaid = travel.laid.iter().enumerate().filter(|(_, laid)| laid.root.is_none());
        for (index, number, since) in unlaid.map(|(index, laid)| (index, laid.number, laid.since)).collect::<Vec<_>>() {
            self.clock.now = (origin + since).min(replay.now);
            let laid = self.lay(terrain, number, since);
            self.fill_mounts();
            laid.root.into_iter().for_each(|root| self.replay_too(replay, root));
            self.terrains.get_mut(&terrain)?.laid[index] = laid;
            for deed in haste.deferred.iter().filter(|deed| deed.block == number) {
                let (_, marker) = theme.marker(deed.marker)?;
                self.replay_until(replay, origin + deed.time);
                let action = &marker.detector.actions[deed.row];
                self.act(terrain, self.target_inside(terrain, marker, number, action), action);
            }
            self.finish_replaying(replay);
        }
        Some(())
    }

    fn show_what_is_left(&mut self, terrain: Entity, replay: &mut Replay) -> Option<()> {
        let (origin, mut shown) =
            (self.terrains.get(&terrain)?.origin, std::mem::take(&mut self.run_of(terrain)?.shown));
        for shown in &mut shown {
            let since = (origin + shown.since).min(replay.now);
            let animator = match shown.root {
                Some(root) => self.animator_in(root),
                None => self.spawn_item(terrain, shown),
            };
            if let Some((animator, (state, _))) = animator.zip(self.state_of_item(terrain, shown)) {
                self.restart_animator(replay, animator, since, Some(&state));
            }
        }
        self.finish_replaying(replay);
        self.run_of(terrain)?.shown = shown;
        Some(())
    }
}
