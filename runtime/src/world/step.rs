//! The clock. A step goes from one instant at which something happens to the next.

use super::terrain::Order;
use crate::recording::Deed;
use crate::{Entity, Event, Flicks, Input, Result, Task, Value, World, limits};

impl World {
    /// Plays for `duration` and gets ready to be drawn. Returns what happened, up to and including the end.
    ///
    /// The events are the same however play is cut into steps.
    pub fn step(&mut self, duration: Flicks) -> &[Event] {
        self.advance(duration);
        self.refresh();
        self.events()
    }

    /// The simulation half of [`World::step`], for a host that draws nothing.
    pub fn advance(&mut self, duration: Flicks) -> &[Event] {
        self.timed(Task::Other, |world| world.play_for(duration));
        self.events()
    }

    fn play_for(&mut self, duration: Flicks) {
        // What scripts do is no input, even where they do it through `input`.
        let round = self.round.take();
        self.events.drain(..self.delivered);
        self.scripts.handled = self.scripts.handled.saturating_sub(self.delivered);
        let end = (self.clock.now + duration.as_step()).min(Flicks::NEVER - Flicks(1));
        // Whatever the host did since the last step happens now, before any time passes.
        self.run_instant(false);
        self.run_emitters(false);
        loop {
            let tick = self.tick_after(self.clock.now);
            let ticks = self.movers_need_ticks() || self.terrains_need_ticks() || self.emitters_need_ticks();
            let next = self.next_due().min(if ticks { tick } else { Flicks::NEVER });
            if next > end {
                break;
            }
            self.clock.now = next;
            // Even if ticks were being skipped, since what happens now may need this one.
            let is_tick = next == tick || (next > tick && next == self.tick_after(next - Flicks(1)));
            self.run_instant(is_tick);
            self.run_emitters(is_tick);
        }
        self.clock.now = end;
        self.settle();
        if crate::field::take_tampering() {
            self.emit_error(Entity::NONE, "tampered", "the memory of a guarded number was changed");
        }
        self.round = round;
        self.round.iter_mut().for_each(|round| round.note_step(end));
        self.delivered = self.events.len();
    }

    /// The drawing half of [`World::step`].
    pub fn refresh(&mut self) {
        self.timed(Task::Poses, Self::refresh_poses);
        self.timed(Task::Transforms, Self::refresh_transforms);
    }

    /// The events of the latest step.
    pub fn events(&self) -> &[Event] {
        &self.events[..self.delivered]
    }

    /// Has an input applied at exactly `time`, or at once if that has passed. A bad one becomes an `error` event.
    pub fn schedule(&mut self, time: Flicks, input: Input) {
        let time = time.max(self.clock.now);
        self.round.iter_mut().for_each(|round| round.note(self.clock.now, Deed::Schedule(time, input.clone())));
        let index = self.clock.inputs.partition_point(|(other, _)| *other <= time);
        self.clock.inputs.insert(index, (time, input));
    }

    /// The time from one tick to the next, to the nearest flick.
    pub fn tick_length(&self) -> Flicks {
        Flicks::of_frame(1, self.settings().tick_rate.into())
    }

    fn tick_after(&self, time: Flicks) -> Flicks {
        let (rate, second) = (u128::from(self.settings().tick_rate.max(1)), Flicks::SECOND.0 as u128);
        let number = time.0 as u128 * rate / second + 1;
        (number * second).div_ceil(rate).try_into().map_or(Flicks::NEVER, Flicks)
    }

    fn next_due(&mut self) -> Flicks {
        let input = self.clock.inputs.front().map_or(Flicks::NEVER, |(time, _)| *time);
        input
            .min(self.animators.next_due())
            .min(self.clock.tweens.next_start())
            .min(self.scripts.next_timer())
            .min(self.next_terrain_event())
    }

    fn run_instant(&mut self, mut is_tick: bool) {
        let mut cause = "scripts or actions keep setting each other off";
        self.scripts.effort = 0;
        for _ in 0..limits::ROUNDS {
            if self.clock.tweens.next_start() <= self.clock.now {
                self.settle();
                self.begin_tweens();
            }
            self.apply_inputs();
            self.fill_mounts();
            self.start_scripts();
            self.timed(Task::Terrain, |world| world.run_terrains(is_tick));
            self.fill_mounts();
            self.run_timers();
            self.start_scripts();
            self.timed(Task::Graphs, Self::run_graphs);
            self.run_actions();
            self.run_handlers();
            if std::mem::take(&mut is_tick) {
                self.run_tick();
            }
            if self.scripts.are_overworked() {
                cause =
                    "scripts or actions did too much in one instant, so all ticks and timers of scripts are stopped";
                self.scripts.stop();
                break;
            } else if !self.has_work_now() {
                return;
            }
        }
        // Every round left more to do at this same instant, so time could never pass.
        // Nothing may be left waiting, or it would happen at whatever moment the step ends.
        self.run_terrains(false);
        self.fill_mounts();
        self.bind_animators();
        let culprit = self.animators.give_up().or(self.scripts.give_up(self.clock.now));
        self.run_graphs();
        let culprit = culprit.or(self.animators.actions.drain(..).next().map(|(entity, _)| entity));
        self.scripts.handled = self.events.len();
        self.clock.inputs.retain(|(time, _)| *time > self.clock.now);
        // An Animator's clips may start the same loop again and again.
        let animator = culprit.and_then(|culprit| self.animators.playbacks.get_mut(culprit));
        if animator.is_none_or(|playback| !std::mem::replace(&mut playback.state.has_reported_loop, true)) {
            self.emit_error(culprit.unwrap_or(Entity::NONE), "endless-loop", cause);
        }
    }

    fn has_work_now(&mut self) -> bool {
        self.bind_animators();
        self.animators.has_work()
            || self.scripts.has_work()
            || self.next_due() <= self.clock.now
            || self.terrains_changed()
            || !self.clock.unmounted.is_empty()
            || self.has_events_to_handle()
    }

    fn apply_inputs(&mut self) {
        let now = self.clock.now;
        if self.clock.inputs.front().is_some_and(|(time, _)| *time <= now) {
            self.settle();
        }
        while let Some((_, input)) = self.clock.inputs.pop_front_if(|(time, _)| *time <= now) {
            if let Err(error) = self.input(input) {
                self.emit_error(Entity::NONE, "bad-input", error);
            }
        }
    }

    /// Applies an input at the present instant.
    pub fn input(&mut self, input: Input) -> Result<()> {
        let deed = self.round.is_some().then(|| Deed::Give(input.clone()));
        self.obey_input(input)?;
        self.round.as_mut().zip(deed).into_iter().for_each(|(round, deed)| round.note(self.clock.now, deed));
        Ok(())
    }

    fn obey_input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Set { entity, variable, value } => self.set(self.find(&entity)?, &variable, value),
            Input::Fire { entity, trigger } => self.fire(self.find(&entity)?, &trigger),
            Input::CrossFade { entity, state, seconds } => self.cross_fade(self.find(&entity)?, &state, seconds),
            Input::Travel { entity, state } => self.travel(self.find(&entity)?, &state),
            Input::SetField { entity, field, value: Value::Bool(visible) } if &*field == "Visibility.visible" => {
                self.set_visible(self.find(&entity)?, visible)
            }
            Input::SetField { entity, field, value } => self.set_field(self.find(&entity)?, &field, value),
            Input::Theme { name } => Ok(self.set_on_terrains(|terrain| terrain.choose_theme(&name))?),
            Input::Friend { helps } => Ok(self.set_on_terrains(|terrain| {
                terrain.friend_help = helps;
                Ok(())
            })?),
            Input::Schedule(schedule) => Ok(self.take_order(Order::Schedule(schedule))?),
            Input::Clock { now } => Ok(self.take_order(Order::Clock(now))?),
            Input::LoadFailed { path } => Ok(self.fail_to_load(&path)?),
            Input::Tier(tier) => {
                self.set_tier(tier);
                Ok(())
            }
            Input::Store { key, value } => self.give_stored(key, value),
            Input::State(state) => {
                self.enter_game_state(state);
                Ok(())
            }
            Input::Effect { name, on } => {
                self.switch_effect(name, on);
                Ok(())
            }
            Input::Tap { at } => self.tap(at),
            Input::Pointer(pointer) => self.point(pointer),
            Input::Key { name, down } => self.set_key(name, down),
            Input::Screen(screen) => self.set_screen(screen),
            Input::Send { name, value } => {
                value.require_finite()?;
                self.send(&name, value);
                Ok(())
            }
        }
    }
}
