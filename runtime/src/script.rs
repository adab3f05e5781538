//! How scripts plug in: Rust types through [`Script`], and other languages through [`Language`].

use crate::{ComponentId, Entity, Event, EventKind, Fault, Fields, Name, Result, Table, Value, World};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::{marker::PhantomData, sync::Arc};

/// One script on one entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ScriptRef {
    /// The one that the script is on.
    pub entity: Entity,
    /// Which script it is, as each is a component type.
    pub component: ComponentId,
}

/// Why a [`Behaviour`] is run.
#[derive(Clone, Copy, Debug)]
pub enum Hook<'a> {
    /// Once, at the instant that the script comes into play.
    Start,
    /// Each tick, with its length in seconds.
    Update(f64),
    /// Each tick, for the current state of each layer of the entity's Animator.
    StateUpdate(&'a str, f64),
    /// An event of the entity's Animator, or a detector of the Terrain that it is or acts in.
    Event(&'a Event),
    /// A message from the host.
    Message(&'a str, &'a Value),
    /// A timer or another script names a function.
    Call(&'a str, &'a [Value]),
}

/// The code of a component, in any language.
pub trait Behaviour: Send + Sync {
    /// Whether it needs the tick. A world in which nothing does skips from event to event.
    fn ticks(&self) -> bool;
    /// Returns `None` if there is no such hook or function.
    fn run(&self, world: &mut World, script: ScriptRef, hook: Hook) -> Result<Option<Value>>;
}

/// Why a [`Language`] could not compile a script.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ScriptError {
    /// A problem code, such as `syntax`.
    pub code: &'static str,
    /// Counted from 1.
    pub line: usize,
    /// For people. It does not repeat the line.
    pub message: String,
}

impl ScriptError {
    /// One with the code `syntax`.
    pub fn syntax(line: usize, message: impl Into<String>) -> Self {
        Self { code: "syntax", line, message: message.into() }
    }

    /// The same error, as a fault of the script at this path.
    pub fn in_file(self, path: &Name) -> Fault {
        Fault::error(self.code, path, Vec::new(), self.message).on_line(self.line)
    }
}

/// Gives the source of another script of the same project or bundle, by its path from the root.
pub type ReadScript<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// Which kind of a graph's names [`Language::rename`] is to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphName {
    /// One that a script fades or travels to, for example.
    State,
    /// One that a script sets, reads or fires.
    Variable,
}

/// A call in a script of a function that is not the script's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Its name.
    pub function: Name,
    /// From 1.
    pub line: usize,
    /// The text of each that is written in quotes. What a method is called on comes first.
    pub arguments: Vec<Option<Name>>,
}

/// Turns source files into components. Add one with [`Registry::add_language`](crate::Registry::add_language).
pub trait Language: Send + Sync {
    /// Without the dot.
    fn extension(&self) -> &str;
    /// Reads a script's fields and code, and runs none of its logic. What it imports comes from `read`.
    fn compile(&self, path: &str, source: &str, read: ReadScript) -> Result<(Table, Arc<dyn Behaviour>), ScriptError>;
    /// The source, with `rename` applied to each text that surely names a state, or a variable.
    fn rename(&self, source: &str, kind: GraphName, rename: &dyn Fn(&str) -> Option<String>) -> String;
    /// The functions that are named nearly as a hook is: the line and name of each, and that hook.
    fn near_hooks(&self, _source: &str) -> Vec<(usize, String, &str)> {
        Vec::new()
    }
    /// For checks and export, which learn from them what a script names.
    fn calls(&self, _source: &str) -> Vec<Call> {
        Vec::new()
    }
    /// The text of a new script.
    fn template(&self) -> &str;
}

/// What a Rust script's hooks are given.
pub struct Context<'a> {
    /// At the instant of the hook. The script's own fields in it are as they were before the hook.
    pub world: &'a mut World,
    /// The entity that the script is on.
    pub entity: Entity,
    script: ScriptRef,
}

impl Context<'_> {
    /// Has [`Script::call`] run with this name, `seconds` from now.
    pub fn after(&mut self, seconds: f64, function: &str) -> Result<()> {
        self.world.set_timer(self.script, function, seconds, false)
    }

    /// Has [`Script::call`] run with this name every `seconds`.
    pub fn every(&mut self, seconds: f64, function: &str) -> Result<()> {
        self.world.set_timer(self.script, function, seconds, true)
    }

    /// Stops every timer of this script that has this name.
    pub fn cancel(&mut self, function: &str) {
        self.world.cancel_timers(self.script, function);
    }

    /// Gives a `log` event, with the file and line of the call.
    #[track_caller]
    pub fn print(&mut self, text: impl ToString) {
        let caller = std::panic::Location::caller();
        let origin = format!("{}:{}", caller.file(), caller.line());
        self.world.emit(self.entity, EventKind::Log, text.to_string().into(), origin.into());
    }

    /// Sends the host a `message` event.
    pub fn emit(&mut self, name: &str, value: impl Into<Value>) {
        self.world.emit(self.entity, EventKind::Message, name.into(), value.into());
    }
}

/// A component with hooks. All of its state is in its fields, so a saved world holds it.
///
/// A hook works on a copy, and the fields that it changed are written back when it returns.
/// An error becomes an `error` event.
#[allow(unused_variables)]
pub trait Script: Fields {
    /// Runs once, when the script comes into play: with its scene, with a spawned prefab, or when it is added.
    fn start(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Runs each tick, and `seconds` is the tick's length. After an error it is not run again.
    fn update(&mut self, context: &mut Context, seconds: f64) -> Result<()> {
        Ok(())
    }

    /// A state of the entity's Animator became the current one of its layer.
    fn state_enter(&mut self, context: &mut Context, state: &str) -> Result<()> {
        Ok(())
    }

    /// Runs each tick after [`Script::update`], for the current state of each layer.
    fn state_update(&mut self, context: &mut Context, state: &str, seconds: f64) -> Result<()> {
        Ok(())
    }

    /// A state is fully gone, which is at the end of the fade that leaves it.
    fn state_exit(&mut self, context: &mut Context, state: &str) -> Result<()> {
        Ok(())
    }

    /// A `Times` state played its last cycle.
    fn state_finished(&mut self, context: &mut Context, state: &str) -> Result<()> {
        Ok(())
    }

    /// The current state's clip passed one of its events.
    fn clip_event(&mut self, context: &mut Context, name: &str) -> Result<()> {
        Ok(())
    }

    /// The current state's clip came into an event range.
    fn range_begin(&mut self, context: &mut Context, name: &str) -> Result<()> {
        Ok(())
    }

    /// It left the range, or the state was left. Every begin gets one.
    fn range_end(&mut self, context: &mut Context, name: &str) -> Result<()> {
        Ok(())
    }

    /// The camera reached a detector. It runs on the Terrain and on its actor.
    fn detector(&mut self, context: &mut Context, name: &str) -> Result<()> {
        Ok(())
    }

    /// A block came onto the screen. It runs on the Terrain, its actor and the block.
    fn block_enter(&mut self, context: &mut Context, prefab: &str) -> Result<()> {
        Ok(())
    }

    /// A block left the screen. It runs on the same entities as [`Script::block_enter`].
    fn block_leave(&mut self, context: &mut Context, prefab: &str) -> Result<()> {
        Ok(())
    }

    /// `event` is `item-appear`, `item-hide`, `item` or `item-unplaced`.
    fn item_event(&mut self, context: &mut Context, event: &str, id: &str, kind: &str) -> Result<()> {
        Ok(())
    }

    /// A run was joined `seconds` after its start.
    fn joined(&mut self, context: &mut Context, seconds: f64) -> Result<()> {
        Ok(())
    }

    /// The schedule's end was reached. It runs for every script.
    fn run_end(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// The entity's Tappable or Button took a tap at a point, in design coordinates.
    fn tap(&mut self, context: &mut Context, at: DVec2) -> Result<()> {
        Ok(())
    }

    /// `phase` is `begin`, `move`, `end` or `cancel`, and `from` is where the press began.
    fn drag(&mut self, context: &mut Context, phase: &str, at: DVec2, from: DVec2) -> Result<()> {
        Ok(())
    }

    /// `direction` is `left`, `right`, `up` or `down`.
    fn swipe(&mut self, context: &mut Context, direction: &str, velocity: DVec2) -> Result<()> {
        Ok(())
    }

    /// The entity met another solid collider. It needs a physics system.
    fn contact_begin(&mut self, context: &mut Context, other: Entity) -> Result<()> {
        Ok(())
    }

    /// `None` if the other has been destroyed.
    fn contact_end(&mut self, context: &mut Context, other: Option<Entity>) -> Result<()> {
        Ok(())
    }

    /// Zones, or a trigger and a collider, came to overlap. It runs on both sides.
    fn trigger_enter(&mut self, context: &mut Context, other: Entity) -> Result<()> {
        Ok(())
    }

    /// `None` if the other has been destroyed.
    fn trigger_exit(&mut self, context: &mut Context, other: Option<Entity>) -> Result<()> {
        Ok(())
    }

    /// The host sent a message, or a key went down (`key`) or up (`key_up`). It runs for every script.
    fn message(&mut self, context: &mut Context, name: &str, value: &Value) -> Result<()> {
        Ok(())
    }

    /// A value of the store has changed.
    fn stored(&mut self, context: &mut Context, key: &str, value: &Value) -> Result<()> {
        Ok(())
    }

    /// `state` is the label of a [`crate::GameState`].
    fn game_state(&mut self, context: &mut Context, state: &str) -> Result<()> {
        Ok(())
    }

    /// Answers timers and other scripts. `None` means that there is no such function.
    fn call(&mut self, context: &mut Context, function: &str, arguments: &[Value]) -> Result<Option<Value>> {
        Ok(None)
    }
}

#[derive(Default)]
pub(crate) struct RustScript<T>(PhantomData<fn() -> T>);

impl<T: Script> Behaviour for RustScript<T> {
    fn ticks(&self) -> bool {
        true
    }

    fn run(&self, world: &mut World, script: ScriptRef, hook: Hook) -> Result<Option<Value>> {
        let Some(before) = world.get::<T>(script.entity).cloned() else { return Ok(None) };
        let mut after = before.clone();
        let answer = dispatch(&mut after, &mut Context { world, entity: script.entity, script }, hook);
        let field_count = world.registry().table(script.component).fields.len();
        // Field by field, so that what other scripts set during the hook is kept.
        if let Some(stored) = world.get_mut::<T>(script.entity) {
            for field in (0..field_count).filter(|&field| after.get(field) != before.get(field)) {
                stored.set(field, after.get(field));
            }
        }
        answer
    }
}

fn dispatch(script: &mut impl Script, context: &mut Context, hook: Hook) -> Result<Option<Value>> {
    let point = |value: &Value| <DVec2 as crate::FieldType>::from_value(value.clone()).unwrap_or_default();
    match hook {
        Hook::Call(function, arguments) => return script.call(context, function, arguments),
        Hook::Start => script.start(context)?,
        Hook::Update(seconds) => script.update(context, seconds)?,
        Hook::StateUpdate(state, seconds) => script.state_update(context, state, seconds)?,
        Hook::Message(name, value) => script.message(context, name, value)?,
        Hook::Event(event) => match event.kind {
            EventKind::Enter => script.state_enter(context, &event.name)?,
            EventKind::Exit => script.state_exit(context, &event.name)?,
            EventKind::Finished => script.state_finished(context, &event.name)?,
            EventKind::Clip => script.clip_event(context, &event.name)?,
            EventKind::Begin => script.range_begin(context, &event.name)?,
            EventKind::End => script.range_end(context, &event.name)?,
            EventKind::Detector => script.detector(context, &event.name)?,
            EventKind::Tap => script.tap(context, point(&event.value))?,
            EventKind::Drag
                if let Value::List(points) = &event.value
                    && let [at, from] = &points[..] =>
            {
                script.drag(context, &event.name, point(at), point(from))?
            }
            EventKind::Swipe => script.swipe(context, &event.name, point(&event.value))?,
            EventKind::ContactBegin if let Some(other) = context.world.find_by_id(&event.name) => {
                script.contact_begin(context, other)?
            }
            EventKind::ContactEnd => script.contact_end(context, context.world.find_by_id(&event.name))?,
            EventKind::TriggerEnter if let Some(other) = context.world.find_by_id(&event.name) => {
                script.trigger_enter(context, other)?
            }
            EventKind::TriggerExit => script.trigger_exit(context, context.world.find_by_id(&event.name))?,
            EventKind::BlockEnter => script.block_enter(context, &event.name)?,
            EventKind::BlockLeave => script.block_leave(context, &event.name)?,
            EventKind::ItemAppear | EventKind::ItemHide | EventKind::Item | EventKind::ItemUnplaced => {
                let kind = event.value.as_text().map_or("", |kind| kind);
                script.item_event(context, event.kind.label(), &event.name, kind)?
            }
            EventKind::Joined => script.joined(context, event.value.as_number().unwrap_or_default())?,
            EventKind::RunEnd => script.run_end(context)?,
            EventKind::Stored => script.stored(context, &event.name, &event.value)?,
            EventKind::GameState => script.game_state(context, &event.name)?,
            _ => {}
        },
    }
    Ok(Some(Value::None))
}
