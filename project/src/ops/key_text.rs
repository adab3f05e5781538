//! How tracks, keys and times are written in a clip file.

use super::graph::put;
use crate::Node;
use crate::read::{CLIP_FIELDS, EASES};
use myrio_runtime::asset::{Ease, Key, Tangent};
use myrio_runtime::{Color, Flicks, Kind, Name, Value};

/// With the fewest digits that are read as the same flick.
pub(super) fn time_node(time: Flicks) -> Node {
    let mut rounded = (0..=10).map(|digits| 10f64.powi(digits)).map(|scale| (time.seconds() * scale).round() / scale);
    rounded.find(|seconds| Flicks::from_seconds(*seconds) == time).unwrap_or(time.seconds()).into()
}

pub(super) fn put_in_clip(root: &mut Node, key: &str, value: Option<Node>) {
    put(root, &CLIP_FIELDS, key, value);
}

fn ease_node(ease: &Ease, numbers: usize) -> Node {
    let tangent = |tangent: &Tangent| Node::vector(&[&[tangent.seconds], &tangent.rise[..numbers]].concat());
    match ease {
        Ease::Bezier(tangents) => Node::Tuple(Some("Bezier".into()), tangents.iter().map(tangent).collect()),
        _ => Node::Word(EASES.iter().find(|(_, known)| known == ease).map_or("Linear", |(word, _)| word).into()),
    }
}

pub(super) fn key_node(key: &Key, kind: &Kind) -> Node {
    let value = match &key.value {
        // Hexadecimal would lose what a curve was dragged to.
        Value::Color(color) if Color::from_bytes(color.to_bytes()) != *color => Node::vector(&color.0),
        value => Node::from_value(value, kind),
    };
    let ease = key.ease.as_ref().map(|ease| ease_node(ease, key.value.axes().len().max(1)));
    Node::Tuple(None, [time_node(key.time), value].into_iter().chain(ease).collect())
}

pub(super) fn track_node(entity: Option<&Name>, field: &str, keys: Vec<Node>) -> Node {
    let mut track = Node::record(None, [("field", field.into()), ("keys", Node::List(keys))]);
    put(&mut track, &["entity", "field"], "entity", entity.map(Node::from));
    track
}
