use super::cursor::{Cursor, count, flag, number, read, seconds, text};
use crate::{Document, Error, FileKind, Result, disk};
use glam::DVec2;
use myrio_runtime::canvas::{Pointer, Screen};
use myrio_runtime::{Fault, Flicks, Input, Name, Value, World, limits};
use std::path::Path;

/// Everything that a run takes from outside.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub seed: u64,
    pub inputs: Vec<(Flicks, Input)>,
}

impl Inputs {
    pub fn schedule(&self, world: &mut World) {
        world.set_seed(self.seed);
        let mut inputs = self.inputs.clone();
        inputs.sort_by_key(|(time, _)| *time);
        inputs.into_iter().for_each(|(time, input)| world.schedule(time, input));
    }
}

pub fn inputs(file: &Name, document: &Document) -> (Inputs, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "seed", "inputs"]);
        inputs_in(root)
    })
}

pub(super) fn inputs_in(root: &Cursor) -> Inputs {
    let inputs = root.list("inputs", |entry| entry.pair("(time, input)", seconds, input));
    Inputs { seed: root.get("seed", count).unwrap_or(0).into(), inputs }
}

/// Reads an inputs file, or a test's inputs, from anywhere. Returns its warnings too, and refuses one with errors.
pub fn inputs_file(path: &Path) -> Result<(Inputs, Vec<Fault>)> {
    let name: Name = path.display().to_string().into();
    let bytes = disk::read_at_most(path, limits::TEXT_BYTES).map_err(|(_, cause)| Error::file(path, cause))?;
    let kind = if name.to_lowercase().ends_with(".test.ron") { FileKind::Test } else { FileKind::Inputs };
    let document = Document::parse(&name, kind, &bytes).map_err(|fault| Error::Faults(vec![*fault]))?;
    let (inputs, mut faults) = match kind {
        FileKind::Test => {
            let (test, faults) = super::test(&name, &document);
            (test.inputs, faults)
        }
        _ => inputs(&name, &document),
    };
    crate::check::add_lines(&document, &mut faults);
    if faults.iter().any(Fault::is_error) { Err(Error::Faults(faults)) } else { Ok((inputs, faults)) }
}

fn value(cursor: &Cursor) -> Option<Value> {
    match cursor.variant() {
        ("Number", 1) => cursor.item(0, number).map(Value::Number),
        ("Boolean", 1) => cursor.item(0, flag).map(Value::Bool),
        _ => Some(cursor.node.to_value()),
    }
}

fn point(cursor: &Cursor) -> Option<DVec2> {
    cursor.pair("(x, y)", number, number).map(DVec2::from)
}

fn screen(cursor: &Cursor) -> Option<Screen> {
    cursor.fields(&["size", "left", "right", "top", "bottom"]);
    let [left, right, top, bottom] =
        ["left", "right", "top", "bottom"].map(|side| cursor.get(side, number).unwrap_or(0.0));
    let screen = Screen { size: cursor.require("size", point)?, left, right, top, bottom };
    screen.validate().map_err(|error| cursor.refuse("limit", error.to_string())).ok().map(|()| screen)
}

fn input(cursor: &Cursor) -> Option<Input> {
    let named = |key| cursor.require(key, text);
    let at = || {
        cursor.fields(&["at"]);
        cursor.require("at", point)
    };
    Some(match cursor.variant() {
        ("Tap", 0) => Input::Tap { at: at()? },
        ("Press", 0) => Input::Pointer(Pointer::Press(at()?)),
        ("Drag", 0) => Input::Pointer(Pointer::Drag(at()?)),
        ("Release", 0) => Input::Pointer(Pointer::Release(at()?)),
        ("Cancel", 0) => Input::Pointer(Pointer::Cancel),
        ("Screen", 0) => Input::Screen(screen(cursor)?),
        ("Set", 0) => {
            cursor.fields(&["entity", "variable", "value"]);
            Input::Set {
                entity: named("entity")?,
                variable: named("variable")?,
                value: cursor.require("value", value)?,
            }
        }
        ("Fire", 0) => {
            cursor.fields(&["entity", "trigger"]);
            Input::Fire { entity: named("entity")?, trigger: named("trigger")? }
        }
        ("CrossFade", 0) => {
            cursor.fields(&["entity", "state", "seconds"]);
            let seconds = cursor.get("seconds", number).unwrap_or(0.0);
            Input::CrossFade { entity: named("entity")?, state: named("state")?, seconds }
        }
        ("Travel", 0) => {
            cursor.fields(&["entity", "state"]);
            Input::Travel { entity: named("entity")?, state: named("state")? }
        }
        ("SetField", 0) => {
            cursor.fields(&["entity", "field", "value"]);
            let value = cursor.get("value", value).unwrap_or_default();
            Input::SetField { entity: named("entity")?, field: named("field")?, value }
        }
        ("Send", 0) => {
            cursor.fields(&["name", "value"]);
            Input::Send { name: named("name")?, value: cursor.get("value", value).unwrap_or_default() }
        }
        _ => return cursor.expected("Set(..), Fire(..), CrossFade(..), Travel(..), SetField(..), Send(..), Tap(..), Press(..), Drag(..), Release(..), Cancel or Screen(..)"),
    })
}
