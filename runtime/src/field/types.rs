//! The Rust types that a field can have.

use super::{Color, Kind, Value};
use crate::asset::{AssetType, Handle};
use crate::{Entity, Name};
use glam::{DVec2, DVec3};

/// A Rust type that a field can have. Derive `Fields` on a struct, or `Choice` on an enum, to make one.
pub trait FieldType: Sized {
    /// What tables say of a field of this type.
    fn kind() -> Kind;
    /// A copy, as a value of that kind.
    fn to_value(&self) -> Value;
    /// It converts nothing, so [conform](Kind::conform) a loosely typed value first. `None` if it does not fit.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! plain_field_types {
    ($($rust:ty => $kind:ident),*) => {$(
        impl FieldType for $rust {
            fn kind() -> Kind {
                Kind::$kind
            }

            fn to_value(&self) -> Value {
                self.clone().into()
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$kind(inner) = value { Some(inner) } else { None }
            }
        }
    )*};
}

plain_field_types!(bool => Bool, i64 => Integer, f64 => Number, Name => Text);
plain_field_types!(DVec2 => Vec2, DVec3 => Vec3, Color => Color);

impl FieldType for Value {
    fn kind() -> Kind {
        Kind::Any
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

impl FieldType for String {
    fn kind() -> Kind {
        Kind::Text
    }

    fn to_value(&self) -> Value {
        self.as_str().into()
    }

    fn from_value(value: Value) -> Option<Self> {
        value.as_text().map(Name::to_string)
    }
}

impl FieldType for Option<Entity> {
    fn kind() -> Kind {
        Kind::Entity
    }

    fn to_value(&self) -> Value {
        self.map_or(Value::None, Value::Entity)
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(if let Value::Entity(entity) = value { Some(entity) } else { None })
    }
}

impl<T: AssetType> FieldType for Handle<T> {
    fn kind() -> Kind {
        Kind::Asset(T::KIND)
    }

    fn to_value(&self) -> Value {
        self.id().map_or(Value::None, Value::Asset)
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(if let Value::Asset(id) = value { Self::new(id) } else { Self::default() })
    }
}

impl<T: FieldType> FieldType for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.into_iter().map(T::from_value).collect()
    }
}

impl<T: FieldType> FieldType for Vec<(Name, T)> {
    fn kind() -> Kind {
        Kind::Map(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::Map(self.iter().map(|(name, item)| (name.clone(), item.to_value())).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Map(entries) = value else { return None };
        entries.into_iter().map(|(name, item)| Some((name, T::from_value(item)?))).collect()
    }
}
