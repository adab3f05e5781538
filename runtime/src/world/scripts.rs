//! Running scripts: their hooks, their timers and their calls to each other, always in a fixed order.

use super::renumbering::Renumbering;
use crate::components::Terrain;
use crate::sort::SmallSort;
use crate::{
    ComponentId, Entity, Event, EventKind, Flicks, Hook, Name, Result, ScriptRef, Task, Value, World, limits, part,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const LONGEST_FUNCTION_NAME: usize = 256;

#[derive(Clone, Serialize, Deserialize)]
struct Timer {
    script: ScriptRef,
    function: Name,
    /// For a timer that repeats: when it was set, its period in seconds, and which firing this is.
    repeats: Option<(Flicks, f64, u64)>,
}

/// The part that is saved.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ScriptState {
    unstarted: BTreeSet<ScriptRef>,
    /// Started scripts that need the tick.
    ticking: BTreeSet<ScriptRef>,
    /// By time, then by the order in which they were set.
    timers: BTreeMap<(Flicks, u64), Timer>,
    timers_set: u64,
    messages: Vec<(Name, Value)>,
}

impl ScriptState {
    /// Those that a timer names, which no entity need have.
    pub fn components(&self) -> impl Iterator<Item = ComponentId> {
        self.timers.values().map(|timer| timer.script.component)
    }

    pub fn renumber(&mut self, numbers: &Renumbering) -> Result<(), String> {
        let renumbered =
            |script: &ScriptRef| Ok(ScriptRef { component: numbers.component(script.component)?, ..*script });
        for scripts in [&mut self.unstarted, &mut self.ticking] {
            *scripts = scripts.iter().map(renumbered).collect::<Result<_, String>>()?;
        }
        self.timers.values_mut().try_for_each(|timer| renumbered(&timer.script).map(|script| timer.script = script))
    }

    /// A timer that was behind would have to catch up.
    pub fn is_sound(&self, now: Flicks) -> bool {
        let is_on_time = |((time, _), timer): (&(Flicks, u64), &Timer)| {
            let keeps_its_beat = |(since, period, firing): (Flicks, f64, u64)| {
                Flicks::from_seconds(period) >= limits::SHORTEST_CYCLE
                    && (since >= Flicks::ZERO && firing < u64::MAX)
                    && *time == since + Flicks::from_seconds(period * firing as f64)
            };
            *time >= now && timer.repeats.is_none_or(keeps_its_beat)
        };
        self.timers_set < u64::MAX / 2 && self.timers.iter().all(is_on_time)
    }
}

#[derive(Default)]
pub(super) struct Scripts {
    pub state: ScriptState,
    /// How many of the world's events have been offered to scripts.
    pub handled: usize,
    /// In operations, at this instant.
    pub effort: u64,
    depth: usize,
    batch: Vec<ScriptRef>,
}

impl Scripts {
    pub fn added(&mut self, script: ScriptRef) {
        self.state.unstarted.insert(script);
    }

    pub fn removed(&mut self, script: ScriptRef) {
        self.state.unstarted.remove(&script);
        self.state.ticking.remove(&script);
        self.state.timers.retain(|_, timer| timer.script != script);
    }

    pub fn next_timer(&self) -> Flicks {
        self.state.timers.first_key_value().map_or(Flicks::NEVER, |((time, _), _)| *time)
    }

    pub fn has_work(&self) -> bool {
        !self.state.unstarted.is_empty() || !self.state.messages.is_empty()
    }

    pub fn are_overworked(&self) -> bool {
        self.effort > limits::EFFORT
    }

    /// Which of them is to blame cannot be told, and it would do the same again at once.
    pub fn stop(&mut self) {
        self.state.ticking.clear();
        self.state.timers.clear();
    }

    /// Drops the work that is waiting at this instant, and returns an entity that had some.
    pub fn give_up(&mut self, now: Flicks) -> Option<Entity> {
        if !part::scripts() {
            return None;
        }
        let later = self.state.timers.split_off(&(now + Flicks(1), 0));
        let timer = std::mem::replace(&mut self.state.timers, later).into_values().next().map(|timer| timer.script);
        self.state.messages.clear();
        std::mem::take(&mut self.state.unstarted).pop_first().or(timer).map(|script| script.entity)
    }

    fn schedule(&mut self, time: Flicks, timer: Timer) {
        self.state.timers_set += 1;
        self.state.timers.insert((time, self.state.timers_set), timer);
    }
}

fn has_hook(kind: EventKind) -> bool {
    !kind.is_only_for_host()
}

impl World {
    /// For a language: counts a hook's operations towards [`limits::EFFORT`].
    pub fn add_effort(&mut self, operations: u64) {
        self.scripts.effort = self.scripts.effort.saturating_add(operations);
    }

    /// Runs the `message` hook of every script, at this instant.
    pub fn send(&mut self, name: &str, value: impl Into<Value>) {
        self.scripts.state.messages.push((name.into(), value.into()));
    }

    /// Calls a function of the first script on `entity` that has it.
    pub fn call(&mut self, entity: Entity, function: &str, arguments: &[Value]) -> Result<Value> {
        let name = self.require(entity)?.name.clone();
        for component in self.registry().ids() {
            if let Some(answer) = self.run_hook(ScriptRef { entity, component }, Hook::Call(function, arguments))? {
                return Ok(answer);
            }
        }
        Err(format!("no script on \"{name}\" has a function \"{function}\" with {} arguments", arguments.len()).into())
    }

    /// Has a script's function called after `seconds`, and if it `repeats`, again at each multiple of them.
    /// A single wait above 0 lasts at least a millisecond.
    pub fn set_timer(&mut self, script: ScriptRef, function: &str, seconds: f64, repeats: bool) -> Result<()> {
        let delay = Flicks::from_seconds(seconds);
        if !(seconds >= 0.0 && (!repeats || delay >= limits::SHORTEST_CYCLE)) {
            return Err(
                format!("a timer cannot wait {seconds} s: the least is 0, or 0.001 for one that repeats").into()
            );
        }
        // A computed wait may be tiny, and a chain of those would never let time pass.
        let delay = if delay == Flicks::ZERO { delay } else { delay.max(limits::SHORTEST_CYCLE) };
        if self.scripts.state.timers.len() >= limits::TIMERS {
            return Err(format!("there are {} timers already", limits::TIMERS).into());
        }
        if function.len() > LONGEST_FUNCTION_NAME {
            return Err("no function has so long a name".to_owned().into());
        }
        let now = self.clock.now;
        let timer = Timer { script, function: function.into(), repeats: repeats.then_some((now, seconds, 1)) };
        self.scripts.schedule(now + delay, timer);
        Ok(())
    }

    /// Stops every timer of this script that calls this function.
    pub fn cancel_timers(&mut self, script: ScriptRef, function: &str) {
        self.scripts.state.timers.retain(|_, timer| timer.script != script || *timer.function != *function);
    }

    fn run_hook(&mut self, script: ScriptRef, hook: Hook) -> Result<Option<Value>> {
        let behaviour =
            self.registry().behaviour(script.component).filter(|_| self.has(script.entity, script.component));
        let Some(behaviour) = behaviour.cloned() else { return Ok(None) };
        if self.scripts.depth >= limits::CALL_DEPTH {
            return Err(format!("scripts call each other more than {} deep", limits::CALL_DEPTH).into());
        }
        self.scripts.depth += 1;
        let answer = self.timed(Task::Script(script.component), |world| behaviour.run(world, script, hook));
        self.scripts.depth -= 1;
        answer
    }

    /// Turns a failure into an event. Returns whether all went well.
    fn run_reported(&mut self, script: ScriptRef, hook: Hook) -> bool {
        if !part::scripts() {
            return true;
        }
        if self.scripts.are_overworked() {
            return true;
        }
        let failure = match (self.run_hook(script, hook), hook) {
            (Err(error), _) => error.to_string(),
            (Ok(None), Hook::Call(function, _)) if self.has(script.entity, script.component) => {
                let script = &self.registry().table(script.component).name;
                format!("a timer names \"{function}\", which {script} does not have")
            }
            (Ok(_), _) => return true,
        };
        self.emit_error(script.entity, "script-error", failure);
        false
    }

    pub(super) fn start_scripts(&mut self) {
        if !part::scripts() {
            return;
        }
        // What a start hook spawns starts too, before any graph does.
        for _ in 0..limits::ROUNDS {
            if self.scripts.state.unstarted.is_empty() {
                return;
            }
            self.settle();
            for script in std::mem::take(&mut self.scripts.state.unstarted) {
                let ticks = self.registry().behaviour(script.component).is_some_and(|behaviour| behaviour.ticks());
                if ticks && self.has(script.entity, script.component) {
                    self.scripts.state.ticking.insert(script);
                }
                self.run_reported(script, Hook::Start);
            }
        }
    }

    pub(super) fn run_timers(&mut self) {
        if !part::scripts() {
            return;
        }
        let (now, last_set) = (self.clock.now, self.scripts.state.timers_set);
        if self.scripts.next_timer() <= now {
            self.settle();
        }
        while let Some(entry) = self.scripts.state.timers.first_entry()
            && *entry.key() <= (now, last_set)
        {
            let timer = entry.remove();
            if let Some((since, period, firing)) = timer.repeats {
                let next = Timer { repeats: Some((since, period, firing + 1)), ..timer.clone() };
                self.scripts.schedule(since + Flicks::from_seconds(period * (firing + 1) as f64), next);
            }
            if !self.run_reported(timer.script, Hook::Call(&timer.function, &[])) {
                self.cancel_timers(timer.script, &timer.function);
            }
        }
    }

    fn scripts_on(&self, entity: Entity) -> impl Iterator<Item = ScriptRef> {
        let components = self.registry().ids().filter(|component| self.registry().behaviour(*component).is_some());
        components
            .filter(move |component| self.has(entity, *component))
            .map(move |component| ScriptRef { entity, component })
    }

    fn list_all_scripts(&self, batch: &mut Vec<ScriptRef>) {
        for component in self.registry().ids().filter(|component| self.registry().behaviour(*component).is_some()) {
            batch.extend(self.entities_with(component).iter().map(|&entity| ScriptRef { entity, component }));
        }
        batch.small_sort();
    }

    /// Those of its entity. What a Terrain reports goes to its actor too, and to the block that it is about.
    fn list_listeners(&self, event: &Event, batch: &mut Vec<ScriptRef>) {
        if matches!(event.kind, EventKind::Joined | EventKind::RunEnd | EventKind::Stored | EventKind::GameState) {
            return self.list_all_scripts(batch);
        }
        let terrain = self.get::<Terrain>(event.entity).filter(|_| event.kind.is_of_terrain());
        let actor = terrain.and_then(|terrain| terrain.actor).filter(|actor| *actor != event.entity);
        let is_of_block = matches!(event.kind, EventKind::BlockEnter | EventKind::BlockLeave);
        let block = is_of_block.then(|| self.find_by_id(&format!("{}/{}", event.id, event.value))).flatten();
        batch.extend([event.entity].into_iter().chain(actor).chain(block).flat_map(|entity| self.scripts_on(entity)));
    }

    /// Gives scripts the host's messages and this instant's events.
    pub(super) fn run_handlers(&mut self) {
        if !part::scripts() {
            self.scripts.handled = self.events.len();
            return self.scripts.state.messages.clear();
        }
        let (mut batch, mut any_ran) = (std::mem::take(&mut self.scripts.batch), false);
        let mut run_batch = |world: &mut Self, batch: &mut Vec<ScriptRef>, hook: Hook| {
            if !batch.is_empty() && !std::mem::replace(&mut any_ran, true) {
                world.settle();
            }
            batch.drain(..).for_each(|script| _ = world.run_reported(script, hook));
        };
        for (name, value) in std::mem::take(&mut self.scripts.state.messages) {
            self.list_all_scripts(&mut batch);
            run_batch(self, &mut batch, Hook::Message(&name, &value));
        }
        let end = self.events.len();
        for index in self.scripts.handled..end {
            let event = &self.events[index];
            if !has_hook(event.kind) {
                continue;
            }
            self.list_listeners(event, &mut batch);
            if !batch.is_empty() {
                let event = event.clone();
                run_batch(self, &mut batch, Hook::Event(&event));
            }
        }
        (self.scripts.handled, self.scripts.batch) = (end, batch);
    }

    /// A hook that rewires an Animator makes its states and ranges end, which scripts must hear of too.
    pub(super) fn has_events_to_handle(&self) -> bool {
        self.events[self.scripts.handled..].iter().any(|event| has_hook(event.kind))
    }

    /// Scripts with an update, root motion and systems.
    pub(super) fn movers_need_ticks(&self) -> bool {
        !self.scripts.state.ticking.is_empty()
            || !self.animators.striders.is_empty()
            || self.systems.iter().any(|system| system.needs_ticks(self))
    }

    pub(super) fn run_tick(&mut self) {
        if !self.movers_need_ticks() {
            return;
        }
        self.settle();
        self.shown.begin_tick(self.clock.now);
        self.apply_root_motion();
        let seconds = 1.0 / f64::from(self.settings().tick_rate);
        if part::scripts() {
            self.update_scripts(seconds);
        }
        let mut systems = std::mem::take(&mut self.systems);
        for system in &mut systems {
            system.needs_ticks(self).then(|| self.timed(Task::Systems, |world| system.tick(world, seconds)));
        }
        self.systems = systems;
        self.end_tick();
    }

    fn update_scripts(&mut self, seconds: f64) {
        let mut batch = std::mem::take(&mut self.scripts.batch);
        batch.extend(&self.scripts.state.ticking);
        for script in batch.drain(..) {
            let mut is_well = self.run_reported(script, Hook::Update(seconds));
            for layer in 0.. {
                let Some(state) = self.state_of_layer(script.entity, layer).filter(|_| is_well).cloned() else { break };
                is_well = self.run_reported(script, Hook::StateUpdate(&state, seconds));
            }
            // It would fail sixty times a second.
            if !is_well {
                self.scripts.state.ticking.remove(&script);
            }
        }
        self.scripts.batch = batch;
    }
}
