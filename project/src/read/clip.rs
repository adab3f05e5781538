use super::action::actions;
use super::cursor::{Cursor, read, seconds, text, word};
use crate::{Document, Node};
use myrio_runtime::asset::{Clip, ClipEvent, Ease, Interpolation, Key, Tangent, Track};
use myrio_runtime::{Fault, Flicks, Name};

/// In the order in which they are written.
pub(crate) const CLIP_FIELDS: [&str; 8] =
    ["version", "source", "window", "length", "tracks", "events", "ranges", "markers"];

/// Those that are one word.
pub const EASES: [(&str, Ease); 6] = [
    ("Auto", Ease::Auto),
    ("Linear", Ease::Linear),
    ("Step", Ease::Step),
    ("EaseIn", Ease::EaseIn),
    ("EaseOut", Ease::EaseOut),
    ("Smooth", Ease::Smooth),
];

/// Reads a `*.clip.ron` document.
pub fn clip(file: &Name, document: &Document) -> (Clip, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&CLIP_FIELDS);
        let (source, length) = (root.get("source", text), root.get("length", seconds));
        if source.is_some() && length.is_some() {
            root.refuse("bad-value", "a clip with a `source` has that clip's length; leave `length` out");
        }
        let window = root.get("window", |window| window.pair("(begin, end)", seconds, seconds));
        if source.is_none() && window.is_some() {
            root.refuse("bad-value", "a `window` is a stretch of a `source`, and this clip has none");
        }
        let (tracks, events, ranges) =
            (root.list("tracks", |row| Some(track(row))), root.list("events", event), root.list("ranges", range));
        let markers = root.list("markers", |marker| marker.pair("(time, \"name\")", seconds, text));
        let keyed = tracks.iter().flat_map(|track| &track.keys).map(|key| key.time);
        let last =
            keyed.chain(events.iter().map(|event| event.time)).chain(ranges.iter().map(|(_, end, _)| *end)).max();
        let length = length.or(last).unwrap_or_default();
        Clip { length, source, window, events, ranges, markers, tracks, joints: None }
    })
}

pub(crate) fn one_track(node: &Node) -> (Track, Vec<Fault>) {
    read(&Name::default(), &[], node, track)
}

fn event(cursor: &Cursor) -> Option<ClipEvent> {
    match cursor.node {
        Node::Tuple(None, items) if (2..=3).contains(&items.len()) => Some(ClipEvent {
            time: cursor.item(0, seconds)?,
            name: cursor.item(1, text)?,
            actions: cursor.item(2, actions).unwrap_or_default(),
        }),
        _ => cursor.expected("(time, \"name\") or (time, \"name\", [actions])"),
    }
}

fn range(cursor: &Cursor) -> Option<(Flicks, Flicks, Name)> {
    match cursor.node {
        Node::Tuple(None, items) if items.len() == 3 => {
            Some((cursor.item(0, seconds)?, cursor.item(1, seconds)?, cursor.item(2, text)?))
        }
        _ => cursor.expected("(begin, end, \"name\")"),
    }
}

fn track(cursor: &Cursor) -> Track {
    cursor.fields(&["field", "entity", "interpolation", "keys"]);
    let interpolation =
        word(&[("Linear", Interpolation::Linear), ("Step", Interpolation::Step), ("Smooth", Interpolation::Cubic)]);
    Track {
        entity: cursor.get("entity", text),
        field: cursor.get("field", text).unwrap_or_default(),
        interpolation: cursor.get("interpolation", interpolation).unwrap_or_default(),
        keys: cursor.list("keys", key),
    }
}

fn key(cursor: &Cursor) -> Option<Key> {
    match cursor.node {
        Node::Tuple(None, items) if (2..=3).contains(&items.len()) => {
            Some(Key { time: cursor.item(0, seconds)?, value: items[1].to_value(), ease: cursor.item(2, ease) })
        }
        _ => cursor.expected("(time, value) or (time, value, ease)"),
    }
}

fn ease(cursor: &Cursor) -> Option<Ease> {
    if cursor.variant() == ("Bezier", 2) {
        let arriving = cursor.item(0, |handle| tangent(handle, -1.0, "(seconds, change), with seconds of 0 or less"));
        let leaving = cursor.item(1, |handle| tangent(handle, 1.0, "(seconds, change), with seconds of 0 or more"));
        return Some(Ease::Bezier([arriving?, leaving?].into()));
    }
    let found = EASES.into_iter().find(|(word, _)| cursor.variant() == (word, 0)).map(|(_, ease)| ease);
    let forms = "Auto, Linear, Step, EaseIn, EaseOut, Smooth or Bezier((-0.1, 0), (0.1, 0))";
    found.or_else(|| cursor.expected_one_of(forms, EASES.iter().map(|(word, _)| *word).chain(["Bezier"])))
}

/// Its seconds have the sign of `side`.
fn tangent(cursor: &Cursor, side: f64, example: &str) -> Option<Tangent> {
    match cursor.node.items().iter().map(Node::number).collect::<Option<Vec<_>>>().as_deref() {
        Some([seconds, rise @ ..]) if seconds * side >= 0.0 && (1..=4).contains(&rise.len()) => {
            Some(Tangent { seconds: *seconds, rise: std::array::from_fn(|axis| *rise.get(axis).unwrap_or(&0.0)) })
        }
        _ => cursor.expected(example),
    }
}
