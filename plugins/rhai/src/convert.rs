//! Values between the runtime and Rhai.

use crate::engine::Outcome;
use crate::host::charge;
use myrio_runtime::glam::{DVec2, DVec3};
use myrio_runtime::{Color, Entity, Name, ScriptRef, Value, World, limits};
use rhai::{Array, Dynamic, ImmutableString, Map};

/// The key under which a choice with fields has its option's name.
pub(crate) const OPTION: &str = "option";

pub(crate) fn number(value: &Dynamic) -> Outcome<f64> {
    Ok(value
        .as_float()
        .or_else(|_| value.as_int().map(|integer| integer as f64))
        .map_err(|found| format!("expected a number, found {found}"))?)
}

/// A destroyed entity reads as `()`, and an asset as its path.
pub(crate) fn to_dynamic(value: Value, world: &World) -> Dynamic {
    charge(match &value {
        Value::Text(text) => text.len(),
        Value::List(items) => items.len(),
        Value::Map(entries) => entries.len(),
        _ => 0,
    });
    let map = |entries: Vec<(Name, Value)>| {
        entries.into_iter().map(|(key, item)| ((&*key).into(), to_dynamic(item, world))).collect::<Map>()
    };
    match value {
        Value::Bool(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => (&*text).into(),
        Value::Vec2(vector) => Dynamic::from(vector),
        Value::Vec3(vector) => Dynamic::from(vector),
        Value::Color(color) => Dynamic::from(color),
        Value::Entity(entity) if world.contains(entity) => Dynamic::from(entity),
        Value::None | Value::Entity(_) => Dynamic::UNIT,
        Value::Asset(_) => to_dynamic(world.with_names(value), world),
        Value::Choice(option, members) if members.is_empty() => (&*option).into(),
        Value::Choice(option, members) => map([vec![(OPTION.into(), option.into())], members].concat()).into(),
        Value::List(items) => items.into_iter().map(|item| to_dynamic(item, world)).collect::<Array>().into(),
        Value::Map(entries) => map(entries).into(),
    }
}

pub(crate) fn to_value(value: &Dynamic) -> Outcome<Value> {
    nested_value(value, 0)
}

fn nested_value(value: &Dynamic, depth: usize) -> Outcome<Value> {
    fn plain<T: Clone + Send + Sync + Into<Value> + 'static>(value: &Dynamic) -> Option<Value> {
        value.read_lock::<T>().map(|inner| inner.clone().into())
    }
    if depth > limits::NESTING {
        return Err(format!("a value nests more than {} deep", limits::NESTING).into());
    }
    let readers =
        [plain::<f64>, plain::<DVec3>, plain::<i64>, plain::<bool>, plain::<DVec2>, plain::<Color>, plain::<Entity>];
    if let Some(value) = readers.iter().find_map(|read| read(value)) {
        Ok(value)
    } else if value.is_unit() {
        Ok(Value::None)
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        charge(text.len());
        Ok(text.as_str().into())
    } else if let Some(component) = value.read_lock::<ScriptRef>() {
        Ok(component.entity.into())
    } else if let Some(items) = value.read_lock::<Array>() {
        charge(items.len());
        Ok(Value::List(items.iter().map(|item| nested_value(item, depth + 1)).collect::<Outcome<_>>()?))
    } else if let Some(map) = value.read_lock::<Map>() {
        charge(map.keys().map(|key| key.len()).sum());
        let entries = map.iter().map(|(key, item)| Ok((Name::from(key.as_str()), nested_value(item, depth + 1)?)));
        let mut entries: Vec<_> = entries.collect::<Outcome<_>>()?;
        let option = entries.iter().find(|(key, _)| &**key == OPTION).and_then(|(_, option)| option.as_text().cloned());
        entries.retain(|(key, _)| option.is_none() || &**key != OPTION);
        Ok(match option {
            Some(option) => Value::Choice(option, entries),
            None => Value::Map(entries),
        })
    } else {
        Err(format!("a {} cannot be stored or sent", value.type_name()).into())
    }
}
