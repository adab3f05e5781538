use super::Color;
use crate::{Entity, Name, Refusal, asset::AssetId, limits};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::{cell::Cell, fmt};

/// Any field's value. Where an entity or an asset is wanted, its id or path will do, as text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// No entity, no asset, or nothing at all.
    #[default]
    None,
    /// Also what a Trigger reads as.
    Bool(bool),
    /// It will do where a number is wanted.
    Integer(i64),
    /// A whole one will do where an integer is wanted.
    Number(f64),
    /// Also an id, a path, a colour in hex or the name of an option, until it is conformed.
    Text(Name),
    /// A list of two numbers conforms to it.
    Vec2(DVec2),
    /// A list of three numbers conforms to it.
    Vec3(DVec3),
    /// Text such as `#ff8800` conforms to it.
    Color(Color),
    /// Means something only in its own world. [`World::with_names`](crate::World::with_names) gives its id.
    Entity(Entity),
    /// Means something only in its own world. [`World::with_names`](crate::World::with_names) gives its path.
    Asset(AssetId),
    /// An option's name and its fields.
    Choice(Name, #[serde(deserialize_with = "nested")] Vec<(Name, Value)>),
    /// In a field, its items are all of one kind.
    List(#[serde(deserialize_with = "nested")] Vec<Value>),
    /// Also a record's fields.
    Map(#[serde(deserialize_with = "nested")] Vec<(Name, Value)>),
}

/// Postcard has no bound of its own, and a deep enough value would overflow the stack.
fn nested<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let depth = DEPTH.get();
    // The deepest value that a file or a script can give may itself be inside a field's.
    if depth >= 2 * limits::NESTING {
        return Err(de::Error::custom("a value nests too deep"));
    }
    DEPTH.set(depth + 1);
    let inner = T::deserialize(input);
    DEPTH.set(depth);
    inner
}

impl Value {
    /// An integer counts too.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Integer(integer) => Some(integer as f64),
            _ => None,
        }
    }

    /// `None` for any other variant: nothing is turned into text.
    pub fn as_text(&self) -> Option<&Name> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// With each whole number an integer, however deep.
    pub fn with_integers(self) -> Self {
        match self {
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => Self::Integer(number as i64),
            Self::List(items) => Self::List(items.into_iter().map(Self::with_integers).collect()),
            Self::Map(entries) => {
                Self::Map(entries.into_iter().map(|(key, item)| (key, item.with_integers())).collect())
            }
            other => other,
        }
    }

    /// A member of a record or a choice, or an entry of a map.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let (Self::Map(entries) | Self::Choice(_, entries)) = self else { return None };
        entries.iter().find(|(known, _)| **known == *name).map(|(_, value)| value)
    }

    /// The numbers that make up a vector or a colour.
    pub fn axes(&self) -> &[f64] {
        match self {
            Self::Vec2(vector) => AsRef::<[f64; 2]>::as_ref(vector),
            Self::Vec3(vector) => AsRef::<[f64; 3]>::as_ref(vector),
            Self::Color(color) => &color.0,
            _ => &[],
        }
    }

    /// As [`Value::axes`], to change them. Empty for any other value.
    pub fn axes_mut(&mut self) -> &mut [f64] {
        match self {
            Self::Vec2(vector) => AsMut::<[f64; 2]>::as_mut(vector),
            Self::Vec3(vector) => AsMut::<[f64; 3]>::as_mut(vector),
            Self::Color(color) => &mut color.0,
            _ => &mut [],
        }
    }

    /// Refuses NaN and the infinities, however deep.
    pub fn require_finite(&self) -> Result<(), Refusal> {
        match self {
            Self::List(items) => items.iter().try_for_each(Self::require_finite),
            Self::Map(entries) | Self::Choice(_, entries) => {
                entries.iter().try_for_each(|(_, item)| item.require_finite())
            }
            _ if self.as_number().iter().chain(self.axes()).all(|number| number.is_finite()) => Ok(()),
            _ => Err(Refusal::new("bad-value", format!("{self} is not a finite number"))),
        }
    }

    /// About how many bytes its texts and items take. It is the same on every platform.
    pub fn weight(&self) -> usize {
        const ITEM: usize = 40;
        match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(|item| ITEM + item.weight()).sum(),
            Self::Map(entries) | Self::Choice(_, entries) => {
                entries.iter().map(|(key, item)| ITEM + key.len() + item.weight()).sum()
            }
            _ => 0,
        }
    }

    pub(crate) fn for_each_asset(&self, visit: &mut dyn FnMut(AssetId)) {
        match self {
            Self::Asset(id) => visit(*id),
            Self::List(items) => items.iter().for_each(|item| item.for_each_asset(visit)),
            Self::Map(entries) | Self::Choice(_, entries) => {
                entries.iter().for_each(|(_, item)| item.for_each_asset(visit))
            }
            _ => {}
        }
    }

    /// Visits each text in this value, however deep.
    pub fn for_each_text(&self, visit: &mut impl FnMut(&Name)) {
        match self {
            Self::Text(text) => visit(text),
            Self::List(items) => items.iter().for_each(|item| item.for_each_text(visit)),
            Self::Map(entries) | Self::Choice(_, entries) => {
                entries.iter().for_each(|(_, item)| item.for_each_text(visit));
            }
            _ => {}
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let named = |entries: &[(Name, Value)]| {
            entries.iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::None => write!(out, "None"),
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Integer(integer) => write!(out, "{integer}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "\"{text}\""),
            Self::Vec2(vector) => write!(out, "({}, {})", vector.x, vector.y),
            Self::Vec3(vector) => write!(out, "({}, {}, {})", vector.x, vector.y, vector.z),
            Self::Color(color) => write!(out, "{color}"),
            Self::Entity(_) => write!(out, "an entity"),
            Self::Asset(_) => write!(out, "an asset"),
            Self::Choice(option, members) if members.is_empty() => write!(out, "{option}"),
            Self::Choice(option, members) => write!(out, "{option}({})", named(members)),
            Self::List(items) => write!(out, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Map(entries) => write!(out, "{{{}}}", named(entries)),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Integer, i64 => Integer, f64 => Number, &str => Text, String => Text, Name => Text);
value_from!(DVec2 => Vec2, DVec3 => Vec3, Color => Color, Entity => Entity);
