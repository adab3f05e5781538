//! Events and values as plain data, in the shape that the command line prints and a web page gets.

use crate::{Event, Flicks, Name, Value, World};
use serde::{Serialize, Serializer};

/// A value as JSON would have it, with no names of kinds. Ids and paths are text already.
#[derive(Clone, Debug, PartialEq)]
pub struct Plain(pub Value);

struct Borrowed<'a>(&'a Value);
struct Members<'a>(&'a [(Name, Value)]);

impl Serialize for Plain {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Borrowed(&self.0).serialize(out)
    }
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, item)| (key, Borrowed(item))))
    }
}

impl Serialize for Borrowed<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::None | Value::Entity(_) | Value::Asset(_) => out.serialize_none(),
            Value::Bool(flag) => out.serialize_bool(*flag),
            // JavaScript holds no larger integer exactly.
            Value::Integer(integer) if integer.unsigned_abs() >= 1 << 53 => out.serialize_f64(*integer as f64),
            Value::Integer(integer) => out.serialize_i64(*integer),
            Value::Number(number) => out.serialize_f64(*number),
            Value::Text(text) => out.serialize_str(text),
            Value::Vec2(_) | Value::Vec3(_) | Value::Color(_) => out.collect_seq(self.0.axes()),
            Value::Choice(option, members) if members.is_empty() => out.serialize_str(option),
            Value::Choice(option, members) => out.collect_map([(option, Members(members))]),
            Value::List(items) => out.collect_seq(items.iter().map(Borrowed)),
            Value::Map(entries) => Members(entries).serialize(out),
        }
    }
}

/// One event, as a line of a trace serialises it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TraceLine {
    /// Seconds, to the microsecond.
    pub t: f64,
    /// Its id. Empty if the event concerns none.
    pub entity: Name,
    /// Its kind, as a word such as [`EventKind::label`](crate::EventKind::label) gives.
    pub event: &'static str,
    /// As [`Event::name`].
    pub name: Name,
    /// `None` if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Plain>,
}

/// Values are given [with names](crate::World::with_names) in place of handles.
impl TraceLine {
    /// For a line that no [`Event`] stands behind.
    pub fn new(time: Flicks, (entity, event, name): (Name, &'static str, Name), value: Value) -> Self {
        let value = (value != Value::None).then_some(Plain(value));
        Self { t: (time.seconds() * 1e6).round() / 1e6, entity, event, name, value }
    }
}

impl From<Event> for TraceLine {
    fn from(Event { time, id, kind, name, value, .. }: Event) -> Self {
        Self::new(time, (id, kind.label(), name), value)
    }
}

impl World {
    /// The events of the latest step, with ids and paths in place of the handles in their values.
    pub fn named_events(&self) -> impl Iterator<Item = Event> {
        self.events().iter().map(|event| Event { value: self.with_names(event.value.clone()), ..event.clone() })
    }
}
