use super::action::actions;
use super::cursor::{Cursor, read, seconds, text};
use crate::{Document, Node};
use myrio_runtime::asset::{Clip, ClipEvent, Interpolation, Track};
use myrio_runtime::{Fault, Flicks, Name};

pub fn clip(file: &Name, document: &Document) -> (Clip, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "source", "length", "tracks", "events", "ranges", "markers"]);
        let (source, length) = (root.get("source", text), root.get("length", seconds));
        if source.is_some() && length.is_some() {
            root.refuse("bad-value", "a clip with a `source` has that clip's length; leave `length` out");
        }
        let (tracks, events, ranges) =
            (root.list("tracks", track), root.list("events", event), root.list("ranges", range));
        let markers = root.list("markers", |marker| marker.pair("(time, \"name\")", seconds, text));
        let keyed = tracks.iter().flat_map(|track| &track.keys).map(|(time, _)| *time);
        let last =
            keyed.chain(events.iter().map(|event| event.time)).chain(ranges.iter().map(|(_, end, _)| *end)).max();
        Clip { length: length.or(last).unwrap_or_default(), source, events, ranges, markers, tracks, joints: None }
    })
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

fn track(cursor: &Cursor) -> Option<Track> {
    cursor.fields(&["field", "entity", "interpolation", "keys"]);
    let interpolation = |choice: &Cursor| match choice.variant() {
        ("Step", 0) => Some(Interpolation::Step),
        ("Linear", 0) => Some(Interpolation::Linear),
        ("Smooth", 0) => Some(Interpolation::Cubic),
        _ => choice.expected("Linear, Step or Smooth"),
    };
    Some(Track {
        entity: cursor.get("entity", text),
        field: cursor.get("field", text).unwrap_or_default(),
        interpolation: cursor.get("interpolation", interpolation).unwrap_or_default(),
        keys: cursor.list("keys", |key| key.pair("(time, value)", seconds, |value| Some(value.node.to_value()))),
    })
}
