//! Field tables: the one description of a component that files, tracks, scripts and the inspector share.

mod address;
mod color;
mod conform;
mod data;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod declared;
mod guarded;
mod schema;
mod types;
mod value;

pub use address::{Address, Part};
pub use color::Color;
pub use data::DataAsset;
pub use guarded::Guarded;
pub(crate) use guarded::{Slot, take_tampering};
pub use schema::Schema;
pub use types::FieldType;
pub use value::Value;

use crate::{Name, Refusal, asset::AssetKind, did_you_mean};
use serde::{Deserialize, Serialize};

/// The type of a field: which [`Value`]s it holds, and how the inspector edits it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// A `bool`.
    Bool,
    /// An `i64`.
    Integer,
    /// A finite `f64`.
    Number,
    /// A [`Name`] or a `String`.
    Text,
    /// A `DVec2`, whose parts are `x` and `y`.
    Vec2,
    /// A `DVec3`, whose parts are `x`, `y` and `z`.
    Vec3,
    /// A [`Color`], whose parts are `r`, `g`, `b` and `a`.
    Color,
    /// An `Option<Entity>`. Files hold its id.
    Entity,
    /// A [`Handle`](crate::asset::Handle) of this kind of asset. Files hold its path.
    Asset(AssetKind),
    /// One of several options, each of which may have fields of its own.
    Choice(Vec<Table>),
    /// Fields that belong together. Its value is a [`Value::Map`] of them all, in the table's order.
    Record(Table),
    /// A `Vec`, with items of this kind.
    List(Box<Kind>),
    /// Values by name, in file order.
    Map(Box<Kind>),
    /// Whatever the place that it is put in takes.
    Any,
}

/// All that is declared about one field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// As files and paths such as `Sprite.color` spell it.
    pub name: Name,
    /// Which values it holds.
    pub kind: Kind,
    /// What it holds where a file leaves it out.
    pub default: Value,
    /// The least of each of its numbers. A file's value below it is refused, and one set in play is raised to it.
    pub min: Option<f64>,
    /// The greatest of each of its numbers, kept in the same way.
    pub max: Option<f64>,
    /// Decimal places that the inspector shows.
    pub precision: Option<u8>,
    /// Shown after the number, such as `°/s`. Empty for none.
    pub unit: String,
    /// The tooltip.
    pub doc: String,
    /// The heading that the inspector shows it under, or empty.
    #[serde(default)]
    pub group: String,
    /// Saved with a world, but not shown in the inspector.
    pub hidden: bool,
    /// A text that the inspector edits in a box of several lines.
    #[serde(default)]
    pub multiline: bool,
    /// A number of a script that is kept [`Guarded`].
    #[serde(default)]
    pub guarded: bool,
    /// It still answers to them, so that older files load.
    pub former_names: Vec<Name>,
}

impl Field {
    /// One with no range, unit or tooltip.
    pub fn new(name: &str, kind: Kind, default: Value) -> Self {
        Self {
            name: name.into(),
            kind,
            default,
            min: None,
            max: None,
            precision: None,
            unit: String::new(),
            doc: String::new(),
            group: String::new(),
            hidden: false,
            multiline: false,
            guarded: false,
            former_names: Vec::new(),
        }
    }

    /// As [`Field::new`], with the kind that the default's Rust type has.
    pub fn of<T: FieldType>(name: &str, default: &T) -> Self {
        Self::new(name, T::kind(), default.to_value())
    }
}

/// The fields of a component, of a record, or of one option of a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Of the component, the record or the option.
    pub name: Name,
    /// The component's tooltip. Empty for an option.
    pub doc: String,
    /// In the order of their declaration, which an [`Address`] counts.
    pub fields: Vec<Field>,
}

impl Table {
    /// Finds a field by its name or by a former one.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        let current = self.fields.iter().position(|field| *field.name == *name);
        current.or_else(|| self.fields.iter().position(|field| field.former_names.iter().any(|old| **old == *name)))
    }

    /// As [`Table::index_of`], but a name that is not there is refused, with the likely one.
    pub fn require(&self, name: &str) -> Result<usize, Refusal> {
        self.index_of(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.fields.iter().map(|field| &*field.name));
            Refusal::new("unknown-field", format!("{} has no field \"{name}\"{hint}", self.name))
        })
    }
}

/// Reads and writes fields by their index in the table.
pub trait Record: Clone + Send + Sync + 'static {
    /// [`Value::None`] past the last field.
    fn get(&self, field: usize) -> Value;
    /// `value` is of the field's kind already.
    fn set(&mut self, field: usize, value: Value);
}

/// A struct whose fields are all declared. Derive it; defaults come from `Default` and docs from doc comments.
///
/// `#[field(..)]` takes `min`, `max`, `precision`, `unit`, `group`, `hidden`, `multiline` and `was = "former_name"`.
/// Such a struct can also be a field of another, or the item of a list: a record.
///
/// ```
/// #[derive(Clone, Default, myrio_runtime::Fields)]
/// struct Spin {
///     /// How fast it turns.
///     #[field(min = 0, max = 720, precision = 1, unit = "°/s")]
///     speed: f64,
/// }
/// ```
pub trait Fields: Record + Default {
    /// Builds it anew at each call. A registry keeps one to share.
    fn table() -> Table;
}
