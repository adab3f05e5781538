//! Columns and rows keep their positions even when they cannot be read, because the editor points at them by index.

use super::cursor::{Cursor, count, number, read, text};
use crate::{Document, Node};
use myrio_runtime::asset::{AssetKind, DataAsset};
use myrio_runtime::{Fault, Field, Kind, Name, Table, Value};

/// A row holds every column's default, so a small file could otherwise ask for gigabytes.
const MOST_CELLS: usize = 5_000_000;

/// In the order that they are written.
pub(crate) const COLUMN_FIELDS: [&str; 9] =
    ["name", "kind", "default", "min", "max", "precision", "unit", "doc", "was"];

/// The kinds that one word names.
pub fn column_kinds() -> [(&'static str, Kind); 16] {
    [
        ("Text", Kind::Text),
        ("Number", Kind::Number),
        ("Integer", Kind::Integer),
        ("Bool", Kind::Bool),
        ("Vec2", Kind::Vec2),
        ("Vec3", Kind::Vec3),
        ("Color", Kind::Color),
        ("Image", Kind::Asset(AssetKind::Image)),
        ("Model", Kind::Asset(AssetKind::Model)),
        ("Skeleton", Kind::Asset(AssetKind::Skeleton)),
        ("Sound", Kind::Asset(AssetKind::Sound)),
        ("Prefab", Kind::Asset(AssetKind::Prefab)),
        ("Graph", Kind::Asset(AssetKind::Graph)),
        ("Clip", Kind::Asset(AssetKind::Clip)),
        ("Material", Kind::Asset(AssetKind::Material)),
        ("Data", Kind::Asset(AssetKind::Data)),
    ]
}

/// Reads a `*.data.ron` document.
pub fn data(file: &Name, document: &Document) -> (DataAsset, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "columns", "rows"]);
        let columns = Table { name: file.clone(), doc: String::new(), fields: root.list("columns", columns()) };
        let per_row: usize = columns.fields.iter().map(|column| values_in(&column.default)).sum();
        if per_row.saturating_mul(root.node.items_at("rows").len()) > MOST_CELLS {
            root.get("rows", |rows| {
                rows.refuse("limit", format!("a table has at most {MOST_CELLS} cells"));
                Some(())
            });
            return DataAsset { rows: Vec::new(), columns };
        }
        DataAsset { rows: root.list("rows", |cursor| Some(row(cursor, &columns))), columns }
    })
}

fn values_in(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(values_in).sum::<usize>(),
        Value::Map(members) => 1 + members.iter().map(|(_, member)| values_in(member)).sum::<usize>(),
        _ => 1,
    }
}

/// Without reading any row.
pub(crate) fn data_columns(document: &Document) -> Vec<Field> {
    read(&Name::default(), &[], document.root(), |root| root.list("columns", columns())).0
}

/// Reads one column after another.
fn columns() -> impl FnMut(&Cursor) -> Option<Field> {
    let mut names = rustc_hash::FxHashSet::default();
    move |cursor| {
        let column = column(cursor);
        if !names.insert(column.name.clone()) {
            cursor.refuse("duplicate", format!("there are two columns named \"{}\"", column.name));
        }
        Some(column)
    }
}

fn column(cursor: &Cursor) -> Field {
    cursor.fields(&COLUMN_FIELDS);
    let name = |name: &Cursor| match text(name)? {
        word if crate::text::is_identifier(&word) => Some(word),
        _ => name.expected("a name of letters, digits and _"),
    };
    let kind = cursor.require("kind", kind).unwrap_or(Kind::Any);
    let mut column = Field {
        min: cursor.get("min", number),
        max: cursor.get("max", number),
        precision: cursor.get("precision", count).map(|digits| digits.min(12) as u8),
        unit: cursor.get("unit", text).unwrap_or_default().to_string(),
        doc: cursor.get("doc", text).unwrap_or_default().to_string(),
        former_names: cursor.list("was", text),
        ..Field::new(&cursor.require("name", name).unwrap_or_default(), kind.clone(), kind.blank())
    };
    if column.min.zip(column.max).is_some_and(|(min, max)| min > max) {
        cursor.refuse("bad-value", "`min` is above `max`");
        (column.min, column.max) = (None, None);
    }
    column.default =
        cursor.get("default", |default| cell(default, &column)).unwrap_or_else(|| column.clamp(kind.blank()));
    column
}

fn kind(cursor: &Cursor) -> Option<Kind> {
    fn items<T>(list: &Cursor, mut reader: impl FnMut(&Cursor) -> Option<T>) -> Option<Vec<T>> {
        match list.node {
            Node::List(items) if !items.is_empty() => {
                (0..items.len()).map(|index| list.item(index, &mut reader)).collect()
            }
            _ => list.expected("a list [..] that is not empty"),
        }
    }
    let table = |name: Name, fields| Table { name, doc: String::new(), fields };
    match cursor.variant() {
        ("List", 1) => Some(Kind::List(cursor.item(0, kind)?.into())),
        ("Record", 1) => Some(Kind::Record(table("the record".into(), cursor.item(0, |list| items(list, columns()))?))),
        ("Choice", 1) => {
            cursor.item(0, |list| items(list, |option| Some(table(text(option)?, Vec::new())))).map(Kind::Choice)
        }
        ("Entity", 0) => cursor.expected("another kind, as a table belongs to no scene (put the id in a Text)"),
        variant => {
            column_kinds().into_iter().find(|(word, _)| variant == (word, 0)).map(|(_, kind)| kind).or_else(|| {
                let words = column_kinds().map(|(word, _)| word);
                let forms = format!("one of {}, Choice([\"A\", \"B\"]), List(..) or Record([..])", words.join(", "));
                cursor.expected_one_of(&forms, words.into_iter().chain(["Choice", "List", "Record"]))
            })
        }
    }
}

fn cell(cursor: &Cursor, column: &Field) -> Option<Value> {
    let value = cursor.node.to_value();
    column.kind.unknown_members(&value).into_iter().for_each(|refusal| cursor.warn(refusal.code, refusal.message));
    column
        .conform(value)
        .map_err(|refusal| cursor.refuse(refusal.code, format!("{}: {}", column.name, refusal.message)))
        .ok()
}

fn row(cursor: &Cursor, columns: &Table) -> Value {
    if !matches!(cursor.node, Node::Struct(..)) {
        cursor.expected::<()>("a row such as (title: \"Coin\")");
    }
    let mut cells = columns.defaults();
    for (key, node) in cursor.node.entries() {
        match columns.require(key) {
            Ok(index) if node.is_none() && matches!(columns.fields[index].kind, Kind::Asset(_)) => {
                cells[index].1 = Value::None
            }
            Ok(index) => {
                let value = cursor.get(key, |cursor| cell(cursor, &columns.fields[index]));
                value.into_iter().for_each(|value| cells[index].1 = value);
            }
            Err(refusal) => cursor.warn(refusal.code, refusal.message),
        }
    }
    Value::Map(cells)
}
