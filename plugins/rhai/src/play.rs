//! Tweens, keys, the screen, and runs that a script schedules itself.

use crate::convert::{number, to_dynamic, to_value};
use crate::engine::Outcome;
use crate::host::with_world;
use myrio_runtime::glam::DVec2;
use myrio_runtime::{Easing, Entity, Schedule, ScheduledItem, Timing, Value};
use rhai::{Array, Dynamic, Engine};

/// `position.x` is short for `Transform.position.x`.
fn full_path(field: &str) -> String {
    let is_short = field.starts_with(|first: char| first.is_ascii_lowercase());
    [if is_short { "Transform." } else { "" }, field].concat()
}

fn tween(entity: Entity, field: &str, to: Dynamic, seconds: Dynamic, ease: &str, delay: Dynamic) -> Outcome {
    let (to, seconds, delay) = (to_value(&to)?, number(&seconds)?, number(&delay)?);
    with_world(|world| {
        world.tween(entity, &full_path(field), to, Timing { seconds, easing: Easing::named(ease)?, delay })
    })
}

fn begin_run(_: Entity, seconds: Dynamic, items: Array) -> Outcome {
    let item = |given: &Dynamic| {
        let given = to_value(given).ok()?;
        let [id, kind] = ["id", "kind"].map(|key| given.get(key)?.as_text().cloned());
        Some(ScheduledItem { id: id?, kind: kind?, time: given.get("time")?.as_number()?, ..ScheduledItem::default() })
    };
    let items = items
        .iter()
        .map(item)
        .collect::<Option<_>>()
        .ok_or("an item is like #{ id: \"a\", time: 3, kind: \"bag\" }")?;
    let schedule = Schedule { end: number(&seconds)?, items, ..Schedule::default() };
    with_world(|world| world.begin_run(schedule))
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .register_fn("tween", tween)
        .register_fn("tween", |entity: Entity, field: &str, to: Dynamic, seconds: Dynamic, ease: &str| {
            tween(entity, field, to, seconds, ease, Dynamic::ZERO)
        })
        .register_fn("tween", |entity: Entity, field: &str, to: Dynamic, seconds: Dynamic| {
            tween(entity, field, to, seconds, "in_out", Dynamic::ZERO)
        })
        .register_fn("stop_tween", |entity: Entity, field: &str| {
            with_world(|world| world.stop_tween(entity, &full_path(field)))
        })
        .register_fn("key_held", |name: &str| {
            with_world(|world| Ok(world.held_keys().iter().any(|key| **key == *name)))
        })
        .register_get("screen_position", |entity: &mut Entity| {
            with_world(|world| Ok(to_dynamic(world.screen_point_of(*entity).map_or(Value::None, Value::from), world)))
        })
        .register_fn("point_under", |entity: Entity, at: DVec2| {
            with_world(|world| Ok(to_dynamic(world.point_under(entity, at).map_or(Value::None, Value::from), world)))
        })
        .register_get("distance", |terrain: &mut Entity| {
            with_world(|world| Ok(world.distance_travelled(*terrain).unwrap_or(0.0)))
        })
        .register_fn("begin_run", begin_run);
}
