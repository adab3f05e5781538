//! States and links keep their positions in the lists even when they cannot be read,
//! because faults and the editor point at them by index.

use super::action::actions;
use super::cursor::{Cursor, count, flag, number, read, text, word};
use super::motion::motion;
use crate::{Document, Node};
use myrio_runtime::graph::{
    FadeCurve, GraphDef, LayerBlend, LayerDef, LinkDef, MachineDef, Repeat, RootMotion, StateDef, SubGraph, VariableDef,
};
use myrio_runtime::{Fault, Name};

/// Each with the word that a file has for it.
pub const LAYER_BLENDS: [(&str, LayerBlend); 3] = [
    ("Override", LayerBlend::Override),
    ("Additive", LayerBlend::Additive),
    ("AdditiveFromRest", LayerBlend::AdditiveFromRest),
];
/// Each with the word that a file has for it.
pub const ROOT_MOTIONS: [(&str, RootMotion); 3] =
    [("Off", RootMotion::Off), ("Move", RootMotion::Move), ("MoveAndTurn", RootMotion::MoveAndTurn)];
/// Those that are one word in a file, each with that word.
pub const FADE_CURVES: [(&str, FadeCurve); 4] = [
    ("Linear", FadeCurve::Linear),
    ("EaseIn", FadeCurve::EaseIn),
    ("EaseOut", FadeCurve::EaseOut),
    ("Smooth", FadeCurve::Smooth),
];

// In the order that they are written.
pub(crate) const LAYER_FIELDS: [&str; 5] = ["name", "weight", "weight_by", "blend", "mask"];
pub(crate) const STATE_FIELDS: [&str; 12] = [
    "name",
    "motion",
    "graph",
    "speed",
    "speed_by",
    "repeat",
    "root_motion",
    "by_code",
    "on_enter",
    "on_exit",
    "spare",
    "position",
];
pub(crate) const MACHINE_FIELDS: [&str; 5] = ["start", "any_position", "states", "links", "comments"];
pub(crate) const LINK_FIELDS: [&str; 10] =
    ["from", "to", "when", "at", "fade", "curve", "end_with_clip", "offset", "sync", "interruptible"];

/// Reads a `*.graph.ron` document.
pub fn graph(file: &Name, document: &Document) -> (GraphDef, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "variables", "layers"]);
        GraphDef { variables: root.map("variables", variable), layers: root.list("layers", layer) }
    })
}

/// The states and links of a layer's or an inline sub-graph's node.
pub fn machine(node: &Node) -> MachineDef {
    read(&Name::default(), &[], node, machine_in).0
}

pub(crate) fn lone_state(node: &Node) -> Option<StateDef> {
    read(&Name::default(), &[], node, state).0
}

pub(crate) fn lone_link(node: &Node) -> Option<LinkDef> {
    read(&Name::default(), &[], node, link).0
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
        _ => cursor.expected_one_of("Number(0), Boolean(false) or Trigger()", ["Number", "Boolean", "Trigger"]),
    }
}

fn layer(cursor: &Cursor) -> Option<LayerDef> {
    cursor.fields(&[LAYER_FIELDS, MACHINE_FIELDS].concat());
    Some(LayerDef {
        name: cursor.get("name", text).unwrap_or_default(),
        weight: cursor.get("weight", number).unwrap_or(1.0),
        weight_by: cursor.get("weight_by", text).unwrap_or_default(),
        blend: cursor.get("blend", word(&LAYER_BLENDS)).unwrap_or_default(),
        mask: cursor.map("mask", number),
        machine: machine_in(cursor),
    })
}

fn machine_in(cursor: &Cursor) -> MachineDef {
    cursor.list("comments", |comment| {
        comment.fields(&["text", "position", "size"]);
        Some(())
    });
    MachineDef {
        start: cursor.get("start", text).unwrap_or_default(),
        states: cursor.list("states", state),
        links: cursor.list("links", link),
    }
}

fn state(cursor: &Cursor) -> Option<StateDef> {
    let inline = cursor.node.get("states").map(|_| SubGraph::Inline(machine_in(cursor)));
    match inline {
        Some(_) => cursor.fields(&[&STATE_FIELDS[..], &MACHINE_FIELDS].concat()),
        None => cursor.fields(&STATE_FIELDS),
    }
    let file = cursor.get("graph", text).map(SubGraph::File);
    if file.is_some() && inline.is_some() {
        cursor.refuse("bad-value", "a sub-graph has either a `graph` file or `states` of its own");
    }
    let repeat = |repeat: &Cursor| match repeat.variant() {
        ("Forever", 0) => Some(Repeat::Forever),
        ("Times", 1) => repeat.item(0, count).map(Repeat::Times),
        _ => repeat.expected_one_of("Forever or Times(1)", ["Forever", "Times"]),
    };
    Some(StateDef {
        name: cursor.get("name", text).unwrap_or_default(),
        motion: cursor.get("motion", motion),
        sub_graph: inline.or(file),
        speed: cursor.get("speed", number).unwrap_or(1.0),
        speed_by: cursor.get("speed_by", text).unwrap_or_default(),
        repeat: cursor.get("repeat", repeat).unwrap_or_default(),
        root_motion: cursor.get("root_motion", word(&ROOT_MOTIONS)).unwrap_or_default(),
        by_code: cursor.get("by_code", flag).unwrap_or_default(),
        on_enter: cursor.get("on_enter", actions).unwrap_or_default(),
        on_exit: cursor.get("on_exit", actions).unwrap_or_default(),
    })
}

fn curve(cursor: &Cursor) -> Option<FadeCurve> {
    match cursor.variant() {
        ("Bezier", 4) => {
            let [x1, y1, x2, y2] = [0, 1, 2, 3].map(|index| cursor.item(index, number));
            Some(FadeCurve::Bezier([x1?, y1?, x2?, y2?]))
        }
        ("Bezier", _) => cursor.expected("Bezier(x1, y1, x2, y2)"),
        (_, 1..) => cursor.expected_one_of("Bezier(x1, y1, x2, y2), or a curve's name alone", ["Bezier"]),
        _ => word(&FADE_CURVES)(cursor),
    }
}

fn link(cursor: &Cursor) -> Option<LinkDef> {
    cursor.fields(&LINK_FIELDS);
    let is_set = matches!(cursor.node.get("from"), Some(Node::List(_)));
    Some(LinkDef {
        from: if is_set { cursor.list("from", text) } else { cursor.get("from", text).into_iter().collect() },
        to: cursor.get("to", text).unwrap_or_default(),
        when: cursor.get("when", text).unwrap_or_default().to_string(),
        at: cursor.get("at", number),
        fade: cursor.get("fade", number).unwrap_or_default(),
        curve: cursor.get("curve", curve).unwrap_or_default(),
        end_with_clip: cursor.get("end_with_clip", flag).unwrap_or_default(),
        offset: cursor.get("offset", number).unwrap_or_default(),
        sync: cursor.get("sync", flag).unwrap_or_default(),
        interruptible: cursor.get("interruptible", flag).unwrap_or(true),
    })
}
