//! Entities and components in scripts. Both are handles, so a property is read from and written to the world:
//! `this.entity.Sprite.color.a = 0.5`.

use crate::convert::{number, to_dynamic, to_value};
use crate::engine::Outcome;
use crate::host::{charge, with_world, with_world_taken};
use myrio_runtime::{Address, Entity, Part, Result, ScriptRef, Value, World};
use rhai::{Array, Dynamic, Engine, NativeCallContext};

fn answer<T: Into<Value>>(ask: impl FnOnce(&mut World) -> Result<T>) -> Outcome<Dynamic> {
    with_world(|world| Ok(to_dynamic(ask(world)?.into(), world)))
}

fn maybe(entity: Option<Entity>) -> Value {
    entity.map_or(Value::None, Value::Entity)
}

/// `()` stands for no entity.
fn optional_entity(given: &Dynamic) -> Outcome<Option<Entity>> {
    match to_value(given)? {
        Value::Entity(entity) => Ok(Some(entity)),
        Value::None => Ok(None),
        other => Err(format!("expected an entity, found {other}").into()),
    }
}

fn address(world: &World, owner: ScriptRef, field: &str) -> Result<Address> {
    Ok(Address {
        component: owner.component,
        field: world.registry().table(owner.component).require(field)?,
        part: Part::Whole,
    })
}

fn read_field(owner: &mut ScriptRef, field: &str) -> Outcome<Dynamic> {
    answer(|world| {
        let value = world.read(owner.entity, address(world, *owner, field)?);
        Ok(value.ok_or_else(|| format!("{field} cannot be read: its entity or component is gone"))?)
    })
}

fn write_field(owner: &mut ScriptRef, field: &str, value: Dynamic) -> Outcome {
    let value = to_value(&value)?;
    with_world(|world| {
        let address = address(world, *owner, field)?;
        let unknown = world.registry().field(address).kind.unknown_members(&value).into_iter().next();
        unknown.map_or(Ok(()), Err)?;
        // Rhai writes a value back after calling a method on it, even `len`, and its maps forget their order.
        let as_read = || to_value(&to_dynamic(world.read(owner.entity, address)?, world)).ok();
        let is_written_back = match value {
            Value::Entity(_) => !world.contains(owner.entity),
            Value::Map(_) => as_read().as_ref() == Some(&value),
            _ => false,
        };
        if is_written_back { Ok(()) } else { world.write(owner.entity, address, value) }
    })
}

fn component(entity: &mut Entity, name: &str) -> Outcome<ScriptRef> {
    with_world(|world| {
        let component = world.registry().require(name)?;
        let missing = || format!("\"{}\" has no {name}", world.name(*entity).map_or("a destroyed entity", |name| name));
        if world.has(*entity, component) { Ok(ScriptRef { entity: *entity, component }) } else { Err(missing().into()) }
    })
}

fn instantiate(prefab: &str, parent: Option<Entity>) -> Outcome<Entity> {
    const BYTES_OF_AN_ENTITY: usize = 320;
    with_world(|world| {
        let (before, root) = (world.entity_count(), world.spawn(prefab, parent)?);
        charge((world.entity_count() - before) * BYTES_OF_AN_ENTITY);
        Ok(root)
    })
}

fn invoke(caller: NativeCallContext, entity: Entity, function: &str, arguments: &[Dynamic]) -> Outcome<Dynamic> {
    let arguments: Vec<_> = arguments.iter().map(to_value).collect::<Outcome<_>>()?;
    with_world_taken(&caller, |world| Ok(to_dynamic(world.call(entity, function, &arguments)?, world)))
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<ScriptRef>("component")
        .register_get("entity", |owner: &mut ScriptRef| owner.entity)
        .register_set("entity", |owner: &mut ScriptRef, written_back: Entity| -> Outcome {
            if written_back == owner.entity { Ok(()) } else { Err("a component cannot move to another entity".into()) }
        })
        // Rhai gives every value a `tag` of its own, which would hide a field of that name.
        .register_get("tag", |owner: &mut ScriptRef| read_field(owner, "tag"))
        .register_set("tag", |owner: &mut ScriptRef, value: Dynamic| write_field(owner, "tag", value))
        .register_indexer_get(read_field)
        .register_indexer_set(write_field)
        .register_type_with_name::<Entity>("entity")
        .register_indexer_get(component)
        .register_indexer_set(|_: &mut Entity, _: &str, _: ScriptRef| {})
        .register_fn("==", |one: Entity, other: Entity| one == other)
        .register_fn("!=", |one: Entity, other: Entity| one != other)
        .register_fn("to_string", |entity: Entity| {
            with_world(|world| Ok(world.name(entity).map_or(String::new(), |name| name.to_string())))
        });
    register_tree(engine);
    register_fields(engine);
    register_graphs(engine);
}

fn register_tree(engine: &mut Engine) {
    let reparent = |entity: &mut Entity, parent: Dynamic| {
        let parent = optional_entity(&parent)?;
        with_world(|world| {
            if world.parent(*entity) == parent || !world.contains(*entity) {
                Ok(())
            } else {
                world.reparent(*entity, parent)
            }
        })
    };
    engine
        .register_fn("find", |what: &str| answer(|world| Ok(maybe(world.find(what).ok()))))
        .register_fn("find", |under: Entity, path: &str| {
            answer(|world| Ok(maybe(world.find_by_path(Some(under), path))))
        })
        .register_fn("instantiate", |prefab: &str| instantiate(prefab, None))
        .register_fn("instantiate", |prefab: &str, parent: Dynamic| instantiate(prefab, optional_entity(&parent)?))
        .register_fn("destroy", |entity: Entity| {
            with_world(|world| {
                world.destroy(entity);
                Ok(())
            })
        })
        .register_get("parent", |entity: &mut Entity| answer(|world| Ok(maybe(world.parent(*entity)))))
        .register_set("parent", reparent)
        .register_get("children", |entity: &mut Entity| {
            with_world(|world| {
                Ok(world.children(Some(*entity)).iter().map(|child| Dynamic::from(*child)).collect::<Array>())
            })
        })
        .register_get("exists", |entity: &mut Entity| with_world(|world| Ok(world.contains(*entity))))
        .register_get("name", |entity: &mut Entity| {
            answer(|world| Ok(world.name(*entity).cloned().unwrap_or_default()))
        })
        .register_get("id", |entity: &mut Entity| answer(|world| Ok(world.id(*entity).cloned().unwrap_or_default())));
}

fn register_fields(engine: &mut Engine) {
    for (field, path) in
        [("position", "Transform.position"), ("rotation", "Transform.rotation"), ("scale", "Transform.scale")]
    {
        engine.register_get(field, move |entity: &mut Entity| answer(|world| world.field(*entity, path)));
        engine.register_set(field, move |entity: &mut Entity, value: Dynamic| {
            let value = to_value(&value)?;
            with_world(|world| world.set_field(*entity, path, value))
        });
    }
    engine
        .register_get("world_position", |entity: &mut Entity| {
            answer(|world| Ok(world.world_from_local(*entity).translation))
        })
        .register_get("visible", |entity: &mut Entity| {
            answer(|world| Ok(world.field(*entity, "Visibility.visible").unwrap_or(true.into())))
        })
        .register_set("visible", |entity: &mut Entity, visible: bool| {
            with_world(|world| world.set_visible(*entity, visible))
        })
        .register_fn("has", |entity: Entity, name: &str| {
            with_world(|world| Ok(world.has(entity, world.registry().require(name)?)))
        })
        .register_fn("add", |mut entity: Entity, name: &str| {
            with_world(|world| world.add(entity, world.registry().require(name)?))
                .and_then(|()| component(&mut entity, name))
        })
        .register_fn("remove", |entity: Entity, name: &str| {
            with_world(|world| Ok(world.registry().require(name).map(|known| world.remove(entity, known))?))
        })
        .register_fn("invoke", |caller: NativeCallContext, entity: Entity, function: &str| {
            invoke(caller, entity, function, &[])
        })
        .register_fn("invoke", |caller: NativeCallContext, entity: Entity, function: &str, a: Dynamic| {
            invoke(caller, entity, function, &[a])
        })
        .register_fn("invoke", |caller: NativeCallContext, entity: Entity, function: &str, a: Dynamic, b: Dynamic| {
            invoke(caller, entity, function, &[a, b])
        })
        .register_fn(
            "invoke",
            |caller: NativeCallContext, entity: Entity, function: &str, a: Dynamic, b: Dynamic, c: Dynamic| {
                invoke(caller, entity, function, &[a, b, c])
            },
        );
}

fn register_graphs(engine: &mut Engine) {
    engine
        .register_fn("set", |entity: Entity, variable: &str, value: Dynamic| {
            let value = to_value(&value)?;
            with_world(|world| world.set(entity, variable, value))
        })
        .register_fn("get", |entity: Entity, variable: &str| answer(|world| world.variable(entity, variable)))
        .register_fn("fire", |entity: Entity, trigger: &str| with_world(|world| world.fire(entity, trigger)))
        .register_fn("cross_fade", |entity: Entity, state: &str, seconds: Dynamic| {
            let seconds = number(&seconds)?;
            with_world(|world| world.cross_fade(entity, state, seconds))
        })
        .register_fn("travel", |entity: Entity, state: &str| with_world(|world| world.travel(entity, state)))
        .register_get("run_time", |terrain: &mut Entity| {
            answer(|world| Ok(world.run_clock(*terrain).map_or(Value::None, |(passed, _)| passed.into())))
        })
        .register_fn("items_passed", |terrain: Entity, kind: &str| {
            with_world(|world| Ok(world.items_passed(terrain, kind) as i64))
        })
        .register_get("time_left", |terrain: &mut Entity| {
            answer(|world| Ok(world.run_clock(*terrain).map_or(Value::None, |(_, left)| left.into())))
        })
        .register_get("state", |entity: &mut Entity| {
            answer(|world| Ok(world.state(*entity).cloned().map_or(Value::None, Value::Text)))
        });
}
