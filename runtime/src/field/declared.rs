//! What the derives expand to. They list fields as data and leave the work here, which keeps web players small.

use super::{Field, FieldType, Kind, Table, Value};
use crate::Name;

/// A [`Field`], but for what its Rust type and default tell.
pub struct Declared {
    pub name: &'static str,
    pub doc: &'static str,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub precision: Option<u8>,
    pub unit: &'static str,
    pub group: &'static str,
    pub hidden: bool,
    pub multiline: bool,
    pub former_names: &'static [&'static str],
}

impl Declared {
    pub const PLAIN: Self = Self {
        name: "",
        doc: "",
        min: None,
        max: None,
        precision: None,
        unit: "",
        group: "",
        hidden: false,
        multiline: false,
        former_names: &[],
    };
}

/// A [`FieldType`], behind a reference.
pub trait Member {
    fn kind(&self) -> Kind;
    fn value(&self) -> Value;
}

impl<T: FieldType> Member for T {
    fn kind(&self) -> Kind {
        T::kind()
    }

    fn value(&self) -> Value {
        self.to_value()
    }
}

pub fn table(name: &str, doc: &str, declared: &[Declared], defaults: &[&dyn Member]) -> Table {
    let field = |(declared, default): (&Declared, &&dyn Member)| Field {
        doc: declared.doc.into(),
        min: declared.min,
        max: declared.max,
        precision: declared.precision,
        unit: declared.unit.into(),
        group: declared.group.into(),
        hidden: declared.hidden,
        multiline: declared.multiline,
        former_names: declared.former_names.iter().map(|&name| name.into()).collect(),
        ..Field::new(declared.name, default.kind(), default.value())
    };
    Table { name: name.into(), doc: doc.into(), fields: declared.iter().zip(defaults).map(field).collect() }
}

pub fn named_values(names: &[&str], members: &[&dyn Member]) -> Vec<(Name, Value)> {
    names.iter().zip(members).map(|(&name, member)| (name.into(), member.value())).collect()
}

pub fn choice(option: &str, names: &[&str], members: &[&dyn Member]) -> Value {
    Value::Choice(option.into(), named_values(names, members))
}

pub fn next<T: FieldType>(members: &mut std::vec::IntoIter<(Name, Value)>) -> Option<T> {
    T::from_value(members.next()?.1)
}

pub fn assign<T: FieldType>(field: &mut T, value: Value) {
    if let Some(value) = T::from_value(value) {
        *field = value;
    }
}
