//! Conflicts, in words and as git's markers.

use super::align::differences;
use super::version::{Version, Written};
use super::{BASE, OURS, THEIRS, VERSION_NAMES};
use myrio_runtime::Step;
use std::fmt;

/// Something that the two sides of a merge changed in ways that do not go together.
#[derive(Debug, PartialEq)]
pub struct Conflict {
    /// Such as `entity "Door" (k3x9), Sprite.color`.
    pub place: String,
    /// What each side did.
    pub message: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place, self.message)
    }
}

pub(super) fn describe_place(versions: &[Version; 3], place: &[Step]) -> String {
    let path = |steps: &[Step]| {
        let words = steps.iter().filter(|step| **step != "components".into()).map(|step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        });
        words.collect::<String>().trim_start_matches('.').to_owned()
    };
    match place {
        [] => "the whole file".into(),
        [list, Step::Key(id), rest @ ..] if *list == "entities".into() => {
            let name = [OURS, THEIRS, BASE].iter().find_map(|side| versions[*side].entities.get(id)?.text_at("name"));
            let entity = name.map_or(format!("entity {id}"), |name| format!("entity \"{name}\" ({id})"));
            if path(rest).is_empty() { entity } else { format!("{entity}, {}", path(rest)) }
        }
        _ => path(place),
    }
}

/// What each side did to one value.
pub(super) fn describe_edits(values: [Option<Written>; 3]) -> String {
    const LONGEST: usize = 60;
    let edit = |side: usize| {
        let deed = match (values[BASE], values[side]) {
            (_, None) => "removes it".into(),
            (Some(old), Some(new)) if values.iter().any(Option::is_none) && !new.node.entries().is_empty() => {
                format!("changes {}", changed_field(old.node, new.node).unwrap_or("it".into()))
            }
            (_, Some(new)) => {
                let words = new.node.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
                let shown: String = words.chars().take(LONGEST).collect();
                format!("has {shown}{}", if shown.len() < words.len() { "…" } else { "" })
            }
        };
        format!("{} {deed}", VERSION_NAMES[side])
    };
    format!("{}, and {}", edit(OURS), edit(THEIRS))
}

/// The first field in which two entities, components or states differ.
fn changed_field(old: &crate::Node, new: &crate::Node) -> Option<String> {
    let mut keys = new.entries().iter().chain(old.entries()).map(|(key, _)| key);
    let key = keys.find(|key| old.get(key) != new.get(key))?;
    let [before, after] = [old, new].map(|node| node.items_at(key));
    let edited = after.iter().find(|component| !before.contains(component)).filter(|_| &**key == "components");
    let Some((name, edited)) = edited.and_then(|edited| Some((edited.name()?, edited))) else {
        return Some(key.to_string());
    };
    let field = before.iter().find(|known| known.name() == Some(name)).and_then(|known| changed_field(known, edited));
    Some(field.map_or(name.to_string(), |field| format!("{name}.{field}")))
}

/// The lines that both have, and between markers those that differ.
pub(super) fn with_markers(ours: &str, theirs: &str, newline: &str) -> String {
    if ours == theirs {
        return ours.into();
    }
    let [ours, theirs] = [ours, theirs].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut marked = String::new();
    for change in differences(&ours, &theirs) {
        let [ours, theirs] = [ours[change.old_range()].concat(), theirs[change.new_range()].concat()];
        if ours == theirs {
            marked += &ours;
            continue;
        }
        for piece in ["<<<<<<< ours", &ours, "=======", &theirs, ">>>>>>> theirs"] {
            marked.extend([piece, if piece.is_empty() || piece.ends_with('\n') { "" } else { newline }]);
        }
    }
    marked
}
