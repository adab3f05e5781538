//! States and links keep their positions in the lists even when they cannot be read,
//! because faults and the editor point at them by index.

use super::cursor::{Cursor, count, flag, number, read, text};
use crate::Document;
use myrio_runtime::graph::{GraphDef, LayerDef, LinkDef, Repeat, StateDef, VariableDef};
use myrio_runtime::{Fault, Name};

pub fn graph(file: &Name, document: &Document) -> (GraphDef, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "variables", "layers"]);
        GraphDef { variables: root.map("variables", variable), layers: root.list("layers", layer) }
    })
}

fn variable(cursor: &Cursor) -> Option<VariableDef> {
    match cursor.variant() {
        ("Number", 0) => Some(VariableDef::Number(0.0)),
        ("Number", 1) => cursor.item(0, number).map(VariableDef::Number),
        ("Boolean", 0) => Some(VariableDef::Boolean(false)),
        ("Boolean", 1) => cursor.item(0, flag).map(VariableDef::Boolean),
        ("Trigger", 0) => {
            cursor.fields(&["buffer"]);
            Some(VariableDef::Trigger { buffer: cursor.get("buffer", number).unwrap_or(VariableDef::DEFAULT_BUFFER) })
        }
        _ => cursor.expected("Number(0), Boolean(false) or Trigger()"),
    }
}

fn layer(cursor: &Cursor) -> Option<LayerDef> {
    cursor.fields(&["name", "start", "any_position", "states", "links"]);
    Some(LayerDef {
        name: cursor.get("name", text).unwrap_or_default(),
        start: cursor.get("start", text).unwrap_or_default(),
        states: cursor.list("states", state),
        links: cursor.list("links", link),
    })
}

fn state(cursor: &Cursor) -> Option<StateDef> {
    cursor.fields(&["name", "motion", "speed", "repeat", "position"]);
    let motion = |motion: &Cursor| match motion.variant() {
        ("Clip", 1) => motion.item(0, text),
        _ => motion.expected("Clip(\"path\")"),
    };
    let repeat = |repeat: &Cursor| match repeat.variant() {
        ("Forever", 0) => Some(Repeat::Forever),
        ("Times", 1) => repeat.item(0, count).map(Repeat::Times),
        _ => repeat.expected("Forever or Times(1)"),
    };
    let defaults = StateDef::default();
    Some(StateDef {
        name: cursor.get("name", text).unwrap_or_default(),
        motion: cursor.get("motion", motion),
        speed: cursor.get("speed", number).unwrap_or(defaults.speed),
        repeat: cursor.get("repeat", repeat).unwrap_or(defaults.repeat),
    })
}

fn link(cursor: &Cursor) -> Option<LinkDef> {
    cursor.fields(&["from", "to", "when", "at", "fade", "interruptible"]);
    let defaults = LinkDef::default();
    Some(LinkDef {
        from: cursor.get("from", text).unwrap_or_default(),
        to: cursor.get("to", text).unwrap_or_default(),
        when: cursor.get("when", text).unwrap_or_default().to_string(),
        at: cursor.get("at", number),
        fade: cursor.get("fade", number).unwrap_or(defaults.fade),
        interruptible: cursor.get("interruptible", flag).unwrap_or(defaults.interruptible),
    })
}
