//! Turns loosely typed values, from files, scripts and hosts, into values of a field's kind.

use super::{Color, Field, Kind, Table, Value};
use crate::{Name, Refusal, did_you_mean};
use glam::{DVec2, DVec3};

impl Kind {
    /// What a new item of a list starts as.
    pub fn blank(&self) -> Value {
        match self {
            Self::Bool => false.into(),
            Self::Integer => 0.into(),
            Self::Number => 0.0.into(),
            Self::Text => "".into(),
            Self::Vec2 => DVec2::ZERO.into(),
            Self::Vec3 => DVec3::ZERO.into(),
            Self::Color => Color::WHITE.into(),
            Self::Entity | Self::Asset(_) | Self::Any => Value::None,
            Self::Choice(options) => options.first().map(Table::default_choice).unwrap_or_default(),
            Self::Record(table) => Value::Map(table.defaults()),
            Self::List(_) => Value::List(Vec::new()),
            Self::Map(_) => Value::Map(Vec::new()),
        }
    }

    /// The kind in words, with an example where one helps.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Integer => "a whole number".into(),
            Self::Number => "a number".into(),
            Self::Text => "text".into(),
            Self::Any => "any value".into(),
            Self::Vec2 => "a vector (x, y)".into(),
            Self::Vec3 => "a vector (x, y, z)".into(),
            Self::Color => "a colour such as \"#ff8800\"".into(),
            Self::Entity => "an entity's id".into(),
            Self::Asset(kind) => format!("the path of {}", kind.describe()),
            Self::Choice(options) => {
                format!("one of {}", options.iter().map(|option| &*option.name).collect::<Vec<_>>().join(", "))
            }
            Self::Record(table) => {
                format!(
                    "({})",
                    table.fields.iter().map(|field| format!("{}: ..", field.name)).collect::<Vec<_>>().join(", ")
                )
            }
            Self::List(item) => format!("a list, each item {}", item.describe()),
            Self::Map(item) => format!("a map from names, each to {}", item.describe()),
        }
    }

    /// Ids and paths stay text: only a world can look them up.
    pub fn conform(&self, value: Value) -> Result<Value, Refusal> {
        value.require_finite()?;
        Ok(match (self, value) {
            (Self::Any, value)
            | (Self::Bool, value @ Value::Bool(_))
            | (Self::Integer, value @ Value::Integer(_))
            | (Self::Number, value @ Value::Number(_))
            | (Self::Text, value @ Value::Text(_))
            | (Self::Vec2, value @ Value::Vec2(_))
            | (Self::Vec3, value @ Value::Vec3(_))
            | (Self::Entity, value @ (Value::Entity(_) | Value::None))
            | (Self::Asset(_), value @ (Value::Asset(_) | Value::None)) => value,
            (Self::Entity | Self::Asset(_), Value::Text(name)) if name.is_empty() => Value::None,
            (Self::Entity | Self::Asset(_), value @ Value::Text(_)) => value,
            (Self::Number, Value::Integer(integer)) => Value::Number(integer as f64),
            (Self::Integer, Value::Number(number)) if number.fract() == 0.0 => Value::Integer(number as i64),
            (Self::Color, Value::Color(color)) => checked_color(color)?,
            // JSON has no other way to write one.
            (Self::Vec2 | Self::Vec3 | Self::Color, Value::List(items)) if let Some(vector) = vector_of(&items) => {
                self.conform(vector)?
            }
            (Self::Color, Value::Vec3(rgb)) => checked_color(Color([rgb.x, rgb.y, rgb.z, 1.0]))?,
            (Self::Color, Value::Text(text)) if let Some(color) = Color::from_hex(&text) => color.into(),
            (Self::Choice(options), Value::Text(name)) => conform_choice(options, &name, Vec::new())?,
            (Self::Choice(options), Value::Choice(name, members)) => conform_choice(options, &name, members)?,
            (Self::Record(table), Value::Map(members)) => conform_record(table, members)?,
            (Self::Record(table), Value::Choice(name, members)) if name == table.name => {
                conform_record(table, members)?
            }
            (Self::List(kind), Value::List(items)) => {
                Value::List(items.into_iter().map(|item| kind.conform(item)).collect::<Result<_, _>>()?)
            }
            (Self::Map(kind), Value::Map(entries)) => {
                let entries = entries.into_iter().map(|(name, item)| Ok((name, kind.conform(item)?)));
                Value::Map(entries.collect::<Result<_, _>>()?)
            }
            (_, value) => {
                return Err(Refusal::new("bad-value", format!("expected {}, found {value}", self.describe())));
            }
        })
    }
}

fn checked_color(color: Color) -> Result<Value, Refusal> {
    if color.0.iter().all(|channel| (0.0..=1.0).contains(channel)) {
        return Ok(color.into());
    }
    Err(Refusal::new("bad-value", "a colour's channels go from 0 to 1; or write it as \"#rrggbb\""))
}

fn conform_choice(options: &[Table], name: &str, given: Vec<(Name, Value)>) -> Result<Value, Refusal> {
    let names = || options.iter().map(|option| &*option.name);
    let option = options.iter().find(|option| *option.name == *name).ok_or_else(|| {
        let (all, hint) = (names().collect::<Vec<_>>().join(", "), did_you_mean(name, names()));
        Refusal::new("bad-value", format!("\"{name}\" is not one of {all}{hint}"))
    })?;
    Ok(Value::Choice(option.name.clone(), option.members(given, Field::conform)?))
}

/// Its members' ranges are left to the field that holds it, which refuses or clamps.
fn conform_record(table: &Table, given: Vec<(Name, Value)>) -> Result<Value, Refusal> {
    table.members(given, |field, value| field.kind.conform(value)).map(Value::Map)
}

impl Kind {
    /// The fields that `value` gives to a record, or to a choice's option, which has no such field.
    pub fn unknown_members(&self, value: &Value) -> Vec<Refusal> {
        let within = |table: &Table, members: &[(Name, Value)]| -> Vec<Refusal> {
            let unknown = members.iter().flat_map(|(member, value)| match table.require(member) {
                Ok(index) => table.fields[index].kind.unknown_members(value),
                Err(refusal) => vec![refusal],
            });
            unknown.collect()
        };
        match (self, value) {
            (Self::List(kind), Value::List(items)) => {
                items.iter().flat_map(|item| kind.unknown_members(item)).collect()
            }
            (Self::Map(kind), Value::Map(entries)) => {
                entries.iter().flat_map(|(_, item)| kind.unknown_members(item)).collect()
            }
            (Self::Record(table), Value::Map(members) | Value::Choice(_, members)) => within(table, members),
            (Self::Choice(options), Value::Choice(name, members)) => options
                .iter()
                .filter(|option| option.name == *name)
                .flat_map(|option| within(option, members))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Visits the members of the outermost records in a value of this kind.
    fn for_each_member(&self, value: &mut Value, visit: &mut impl FnMut(&Field, &mut Value)) {
        match (self, value) {
            (Self::Record(table), Value::Map(members)) => {
                table.fields.iter().zip(members).for_each(|(field, (_, member))| visit(field, member));
            }
            (Self::List(kind), Value::List(items)) => {
                items.iter_mut().for_each(|item| kind.for_each_member(item, visit))
            }
            (Self::Map(kind), Value::Map(entries)) => {
                entries.iter_mut().for_each(|(_, item)| kind.for_each_member(item, visit));
            }
            _ => {}
        }
    }
}

impl Table {
    /// This option of a choice, with its fields at their defaults.
    pub fn default_choice(&self) -> Value {
        Value::Choice(self.name.clone(), self.defaults())
    }

    /// Each field's name and default value, in order.
    pub fn defaults(&self) -> Vec<(Name, Value)> {
        self.fields.iter().map(|field| (field.name.clone(), field.default.clone())).collect()
    }

    /// Every field in order, at its default unless it is given.
    fn members(
        &self,
        given: Vec<(Name, Value)>,
        conform: impl Fn(&Field, Value) -> Result<Value, Refusal>,
    ) -> Result<Vec<(Name, Value)>, Refusal> {
        let mut members = self.defaults();
        for (member, value) in given {
            // An unknown member is only a warning, which `Kind::unknown_members` finds.
            if let Some(index) = self.index_of(&member) {
                members[index].1 = conform(&self.fields[index], value).map_err(|refusal| refusal.about(&member))?;
            }
        }
        Ok(members)
    }
}

impl Field {
    /// For authored values: one outside the range is refused.
    pub fn conform(&self, value: Value) -> Result<Value, Refusal> {
        let mut value = self.kind.conform(value)?;
        self.check_range(&mut value).map(|()| value)
    }

    fn check_range(&self, value: &mut Value) -> Result<(), Refusal> {
        let mut of_members = Ok(());
        self.kind.for_each_member(value, &mut |field, member| {
            if of_members.is_ok() {
                of_members = field.check_range(member).map_err(|refusal| refusal.about(&field.name));
            }
        });
        if of_members.is_err() || (self.min.is_none() && self.max.is_none()) || self.clamp(value.clone()) == *value {
            return of_members;
        }
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or_default()),
        };
        Err(Refusal::new("limit", format!("{value} is out of range: it must be {range}")))
    }

    /// For values set during play: one outside the range is brought into it.
    pub fn clamp(&self, mut value: Value) -> Value {
        self.kind.for_each_member(&mut value, &mut |field, member| *member = field.clamp(std::mem::take(member)));
        self.clamp_numbers(value)
    }

    fn clamp_numbers(&self, mut value: Value) -> Value {
        let clamp = |number: f64| number.max(self.min.unwrap_or(f64::MIN)).min(self.max.unwrap_or(f64::MAX));
        match &mut value {
            Value::Number(number) => *number = clamp(*number),
            Value::Integer(integer) if clamp(*integer as f64) != *integer as f64 => {
                *integer = clamp(*integer as f64) as i64;
            }
            Value::List(items) => items.iter_mut().for_each(|item| *item = self.clamp_numbers(std::mem::take(item))),
            Value::Color(color) => color.0 = color.0.map(|channel| channel.clamp(0.0, 1.0)),
            other => other.axes_mut().iter_mut().for_each(|axis| *axis = clamp(*axis)),
        }
        value
    }
}

fn vector_of(items: &[Value]) -> Option<Value> {
    match items.iter().map(Value::as_number).collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some(DVec2::new(x, y).into()),
        [x, y, z] => Some(DVec3::new(x, y, z).into()),
        [red, green, blue, alpha] => Some(Color([red, green, blue, alpha]).into()),
        _ => None,
    }
}
