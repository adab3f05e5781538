use myrio_runtime::{Flicks, Name, Value, World};
use serde_json::{Value as Json, json};
use std::io::{self, Write};

/// Ids and paths are text already.
fn to_json(value: &Value) -> Json {
    let object = |entries: &[(Name, Value)]| {
        entries.iter().map(|(key, item)| (key.to_string(), to_json(item))).collect::<Json>()
    };
    match value {
        Value::None | Value::Entity(_) | Value::Asset(_) => Json::Null,
        Value::Bool(flag) => json!(flag),
        Value::Integer(integer) => json!(integer),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::Vec2(_) | Value::Vec3(_) | Value::Color(_) => json!(value.axes()),
        Value::Choice(option, members) if members.is_empty() => json!(option),
        Value::Choice(option, members) => json!({ &**option: object(members) }),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(entries) => object(entries),
    }
}

/// One line of a trace. Times are given to the microsecond.
pub fn write_line(
    out: &mut impl Write,
    world: &World,
    time: Flicks,
    [entity, event, name]: [&str; 3],
    value: Value,
) -> io::Result<()> {
    let mut line = json!({ "t": (time.seconds() * 1e6).round() / 1e6, "entity": entity, "event": event, "name": name });
    if value != Value::None {
        line["value"] = to_json(&world.with_names(value));
    }
    writeln!(out, "{line}")
}

pub fn write_events(out: &mut impl Write, world: &World) -> io::Result<()> {
    world.events().iter().try_for_each(|event| {
        write_line(out, world, event.time, [&event.id, event.kind.label(), &event.name], event.value.clone())
    })
}
