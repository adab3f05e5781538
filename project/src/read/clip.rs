use super::cursor::{Cursor, read, seconds, text};
use crate::Document;
use myrio_runtime::asset::{Clip, Interpolation, Track};
use myrio_runtime::{Fault, Name};

pub fn clip(file: &Name, document: &Document) -> (Clip, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "length", "tracks", "events"]);
        let tracks = root.list("tracks", track);
        let events = root.list("events", |event| event.pair("(time, \"name\")", seconds, text));
        let keyed = tracks.iter().flat_map(|track| &track.keys).map(|(time, _)| *time);
        let last = keyed.chain(events.iter().map(|(time, _)| *time)).max();
        Clip { length: root.get("length", seconds).or(last).unwrap_or_default(), events, tracks, joints: None }
    })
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
