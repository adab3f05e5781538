//! How a running script reaches its world. Rhai's functions cannot borrow it, so for the length of a call
//! the world is swapped into a slot of this thread.

use crate::convert::{number, to_value};
use crate::engine::{MOST_LEVELS, MOST_OPERATIONS, Outcome};
use crate::library::Library;
use myrio_runtime::{Entity, EventKind, ScriptRef, Value, World};
use rhai::{Dynamic, Engine, ImmutableString, NativeCallContext, Position};
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// What `print` is called once it is parsed.
pub(crate) const PRINT: &str = "print_line";

thread_local! {
    static WORLD: RefCell<World> = RefCell::new(World::vacant());
    /// The innermost is last.
    static RUNNING: RefCell<Vec<(ScriptRef, Arc<Library>)>> = const { RefCell::new(Vec::new()) };
    static OPERATIONS: Cell<u64> = const { Cell::new(0) };
    /// The levels of calls in the scripts that are waiting for another.
    static LEVELS: Cell<usize> = const { Cell::new(0) };
}

fn swap(world: &mut World) {
    WORLD.with_borrow_mut(|lent| std::mem::swap(lent, world));
}

pub(crate) fn lend<T>(world: &mut World, script: ScriptRef, library: &Arc<Library>, run: impl FnOnce() -> T) -> T {
    RUNNING.with_borrow_mut(|running| {
        if running.is_empty() {
            OPERATIONS.set(0);
        }
        running.push((script, library.clone()));
    });
    swap(world);
    let result = run();
    swap(world);
    RUNNING.with_borrow_mut(|running| {
        running.pop();
        running.is_empty().then(|| world.add_effort(OPERATIONS.get()));
    });
    result
}

/// Rhai counts one operation however much it handles, so this counts one more for every 16 bytes or items.
pub(crate) fn charge(amount: usize) {
    OPERATIONS.set(OPERATIONS.get() + amount as u64 / 16);
}

/// That of the innermost running script.
pub(crate) fn library() -> Arc<Library> {
    RUNNING.with_borrow(|running| running.last().map(|(_, library)| library.clone())).unwrap_or_default()
}

/// For what cannot run another script.
pub(crate) fn with_world<T>(act: impl FnOnce(&mut World) -> myrio_runtime::Result<T>) -> Outcome<T> {
    WORLD.with_borrow_mut(act).map_err(|error| error.to_string().into())
}

/// For what may run another script, which needs the slot to be free.
pub(crate) fn with_world_taken<T>(
    caller: &NativeCallContext,
    act: impl FnOnce(&mut World) -> myrio_runtime::Result<T>,
) -> Outcome<T> {
    // Rhai counts each script's levels afresh, and together they could overflow the stack.
    let waiting = LEVELS.get();
    if waiting + caller.call_level() > 2 * MOST_LEVELS {
        return Err("scripts call each other too deep".into());
    }
    LEVELS.set(waiting + caller.call_level());
    let mut world = World::vacant();
    swap(&mut world);
    let result = act(&mut world);
    swap(&mut world);
    LEVELS.set(waiting);
    result.map_err(|error| error.to_string().into())
}

/// `act` is given the entity of the running script too.
pub(crate) fn as_own_entity(act: impl FnOnce(&mut World, Entity) -> myrio_runtime::Result<()>) -> Outcome {
    let entity =
        RUNNING.with_borrow(|running| running.last().map(|(script, _)| script.entity)).ok_or("no script is running")?;
    with_world(|world| act(world, entity))
}

fn emit(kind: EventKind, name: &str, value: Value) -> Outcome {
    charge(name.len() + value.weight());
    as_own_entity(|world, entity| {
        world.emit(entity, kind, name.into(), value);
        Ok(())
    })
}

fn log(text: &str, file: Option<&str>, position: Position) -> Outcome {
    emit(EventKind::Log, text, format!("{}:{}", file.unwrap_or_default(), position.line().unwrap_or(1)).into())
}

pub(crate) fn register(engine: &mut Engine) {
    // Counted across calls from script to script, each of which Rhai would give a fresh allowance.
    engine.on_progress(|_| (OPERATIONS.replace(OPERATIONS.get() + 1) > MOST_OPERATIONS).then_some(Dynamic::UNIT));
    engine.on_debug(|text, file, position| _ = log(text, file, position));
    engine.register_fn(PRINT, |caller: NativeCallContext, value: Dynamic| {
        let text: ImmutableString = caller.call_native_fn("to_string", (value,))?;
        log(&text, caller.call_source(), caller.call_position())
    });
    engine
        .register_fn("emit", |name: &str| emit(EventKind::Message, name, Value::None))
        .register_fn("emit", |name: &str, value: Dynamic| emit(EventKind::Message, name, to_value(&value)?))
        .register_fn("time", || with_world(|world| Ok(world.time().seconds())))
        .register_fn("random", || with_world(|world| Ok(world.random())))
        .register_fn("random", |low: Dynamic, high: Dynamic| {
            let (low, high) = (number(&low)?, number(&high)?);
            with_world(|world| Ok(low + (high - low) * world.random()))
        })
        .register_fn("cancel", |script: ScriptRef, function: &str| {
            with_world(|world| {
                world.cancel_timers(script, function);
                Ok(())
            })
        });
    for (name, repeats) in [("after", false), ("every", true)] {
        engine.register_fn(name, move |script: ScriptRef, seconds: Dynamic, function: &str| {
            let seconds = number(&seconds)?;
            with_world(|world| world.set_timer(script, function, seconds, repeats))
        });
    }
}
