use super::cursor::{Cursor, number, read, text};
use crate::Node;
use glam::DVec2;
use myrio_runtime::Name;
use myrio_runtime::graph::{Mix, MixPart, MotionDef};

/// The nodes of a state's blend tree that are not wired to anything.
pub fn spare_motions(state: &Node) -> Vec<MotionDef> {
    read(&Name::default(), &[], state, |state| state.list("spare", motion)).0
}

pub(super) fn motion(cursor: &Cursor) -> Option<MotionDef> {
    let variable = |key| cursor.get(key, text).unwrap_or_default();
    let (mix, fields): (_, &[&str]) = match cursor.variant() {
        ("Clip", 1) => return cursor.item(0, text).map(MotionDef::Clip),
        ("Blend1d", 0) => (Mix::Blend1d { by: variable("by") }, &["by", "motions"]),
        ("Blend2d", 0) => (Mix::Blend2d { x: variable("x"), y: variable("y") }, &["x", "y", "motions"]),
        ("Direct", 0) => (Mix::Direct, &["motions"]),
        ("Random", 0) => (Mix::Random, &["motions"]),
        _ => {
            let forms = "Clip(\"path\"), Blend1d(..), Blend2d(..), Direct(..) or Random(..)";
            return cursor.expected_one_of(forms, ["Clip", "Blend1d", "Blend2d", "Direct", "Random"]);
        }
    };
    cursor.fields(fields);
    let parts = cursor.list("motions", |cursor| Some(part(cursor, &mix)));
    Some(MotionDef::Mix(mix, parts))
}

fn part(cursor: &Cursor, mix: &Mix) -> MixPart {
    let point = |at: &Cursor| at.pair("(x, y)", number, number).map(DVec2::from);
    let (fields, at): (&[&str], _) = match mix {
        Mix::Blend1d { .. } => (&["at", "motion"], cursor.require("at", number).map(|x| DVec2::new(x, 0.0))),
        Mix::Blend2d { .. } => (&["at", "motion"], cursor.require("at", point)),
        Mix::Direct => (&["motion", "weight", "weight_by"], None),
        Mix::Random => (&["motion", "weight"], None),
    };
    cursor.fields(fields);
    MixPart {
        motion: cursor.get("motion", motion),
        at: at.unwrap_or_default(),
        weight: cursor.get("weight", number).unwrap_or(1.0),
        weight_by: cursor.get("weight_by", text).unwrap_or_default(),
    }
}
