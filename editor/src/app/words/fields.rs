//! What components, fields and choices are called. Only the built-in ones are translated.

use super::tr_in;
use crate::app::widgets::sentence_case;
use myrio_runtime::{Field, Kind, Name, Table};
use std::collections::HashMap;
use std::sync::LazyLock;

const CONTEXT: &str = "field";

static BUILT_IN: LazyLock<HashMap<Name, Table>> = LazyLock::new(|| {
    let registry = crate::standard_registry();
    registry.ids().map(|id| registry.table(id)).map(|table| (table.name.clone(), Table::clone(table))).collect()
});

/// With those of its choices.
fn fields_of(table: &Table) -> impl Iterator<Item = &Field> {
    table.fields.iter().flat_map(|field| {
        let kind = if let Kind::Map(inner) = &field.kind { inner } else { &field.kind };
        let options = if let Kind::Choice(options) = kind { &options[..] } else { &[] };
        [field].into_iter().chain(options.iter().flat_map(|option| &option.fields))
    })
}

pub(super) fn built_in_fields() -> impl Iterator<Item = &'static Field> {
    BUILT_IN.values().flat_map(fields_of)
}

pub(super) fn is_built_in(component: &str) -> bool {
    BUILT_IN.contains_key(component)
}

/// A script's field may have a built-in one's name, but not its tooltip too.
fn of_field<'a>(field: &Field, english: &'a str) -> &'a str {
    let is_ours = built_in_fields().any(|known| known.name == field.name && known.doc == field.doc);
    if is_ours { tr_in(CONTEXT, english) } else { english }
}

fn of_component<'a>(component: &str, english: &'a str) -> &'a str {
    if is_built_in(component) { tr_in(CONTEXT, english) } else { english }
}

pub fn component_label(component: &str) -> String {
    of_component(component, component).into()
}

pub fn component_tip(table: &Table) -> String {
    of_component(&table.name, &table.doc).into()
}

pub fn field_label(field: &Field) -> String {
    of_field(field, &sentence_case(&field.name)).into()
}

pub fn field_tip(field: &Field) -> String {
    of_field(field, &field.doc).into()
}

pub fn choice_label(field: &Field, option: &str) -> String {
    of_field(field, option).into()
}

/// For a field, or a part of one, such as `position.x`.
pub fn path_label(component: &str, path: &str) -> String {
    let part = |(depth, name): (usize, &str)| {
        let field = BUILT_IN.get(component).and_then(|table| fields_of(table).find(|field| *field.name == *name));
        let label = field.map_or_else(|| sentence_case(name), field_label);
        if depth == 0 { label } else { label.to_lowercase() }
    };
    path.split('.').enumerate().map(part).collect::<Vec<_>>().join(" ")
}
