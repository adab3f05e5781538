//! A three-way merge of RON documents, by entity and field.
//!
//! It works on text, and looks inside a value only where both sides changed it, so comments and layout survive.
//! With conflicts it runs twice, once in favour of each side, and marks the lines in which the two results differ.

mod align;
mod combine;
mod comments;
mod conflict;
mod git;
mod integrity;
mod order;
mod version;

pub use conflict::Conflict;
pub use git::{Head, add_lines, install_driver, set_up_git};

use crate::disk::{self, write_whole};
use crate::document::{self, BOM};
use crate::{Error, Result};
use combine::combine;
use myrio_runtime::limits;
use std::borrow::Cow;
use std::path::Path;
use version::{Parsed, Version};

/// Positions in the arrays that hold something for each version.
const BASE: usize = 0;
const OURS: usize = 1;
const THEIRS: usize = 2;
const VERSION_NAMES: [&str; 3] = ["the base", "ours", "theirs"];

/// The result of a merge.
pub struct Merged {
    /// It has git's conflict markers wherever the sides disagree.
    pub text: String,
    /// Empty if the merge is clean.
    pub conflicts: Vec<Conflict>,
}

/// Writes the result over `ours`, as a git merge driver does.
pub fn merge_files(base: &Path, ours: &Path, theirs: &Path) -> Result<Vec<Conflict>> {
    let read = |path: &Path| {
        let bytes = disk::read_at_most(path, limits::TEXT_BYTES).map_err(|(_, cause)| Error::file(path, cause))?;
        document::decode(&Default::default(), &bytes).map_err(|fault| Error::file(path, fault.message))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let Merged { text, conflicts } = merge(&read(base)?, &read(ours)?, &read(theirs)?);
    write_whole(ours, text.as_bytes())?;
    Ok(conflicts)
}

/// `base` is empty if both sides made the file.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Merged {
    let given = [base, ours, theirs];
    let bom = if changed_one(given.map(|text| text.starts_with(BOM))) { BOM } else { "" };
    let newline_of = |text: &str| if text.contains("\r\n") { "\r\n" } else { "\n" };
    let newline = changed_one(given.map(newline_of));
    let texts = given.map(|text| match text.strip_prefix(BOM).unwrap_or(text) {
        text if newline_of(text) == newline => Cow::Borrowed(text),
        text => text.replace("\r\n", "\n").replace('\n', newline).into(),
    });
    let texts = texts.each_ref().map(|text| &**text);
    let (results, conflicts) = match undisputed(texts) {
        Some(side) => (vec![texts[side].to_owned()], Vec::new()),
        None => merge_documents(texts, newline).unwrap_or_else(|message| {
            (vec![texts[OURS].into(), texts[THEIRS].into()], vec![Conflict { place: "the whole file".into(), message }])
        }),
    };
    let text = conflict::with_markers(&results[0], &results[results.len() - 1], newline);
    Merged { text: [bom, &text].concat(), conflicts }
}

/// The side to take, unless both changed it in different ways.
fn undisputed<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<usize> {
    if ours == theirs || theirs == base { Some(OURS) } else { (ours == base).then_some(THEIRS) }
}

/// For what is not worth a conflict: if both changed it, ours wins.
fn changed_one<T: PartialEq + Copy>(values: [T; 3]) -> T {
    values[undisputed(values).unwrap_or(OURS)]
}

/// The result in favour of ours and, if there are conflicts, the one in favour of theirs.
fn merge_documents(texts: [&str; 3], newline: &str) -> Result<(Vec<String>, Vec<Conflict>), String> {
    let mut parsed = Parsed::default();
    let mut read = |side: usize| {
        Version::read(texts[side], &mut parsed)
            .map_err(|cause| format!("{} cannot be read: {cause}", VERSION_NAMES[side]))
    };
    let base = if texts[BASE].trim().is_empty() { Version::absent() } else { read(BASE)? };
    let versions = [base, read(OURS)?, read(THEIRS)?];
    let format_of = |side: usize| (versions[side].root.name(), versions[side].root.get("version"));
    if format_of(OURS) != format_of(THEIRS) {
        return Err("the two sides are of different kinds or versions".into());
    }
    let mut clashes = integrity::of_entities(&versions);
    let (mut ours, mut conflicts) = combine(&versions, &clashes, OURS, newline);
    let unplaced = integrity::of_graph(&versions, &ours, &mut clashes);
    if clashes.touches(&["layers".into()]) || clashes.touches(&["variables".into()]) {
        (ours, conflicts) = combine(&versions, &clashes, OURS, newline);
    }
    Version::read(&ours, &mut parsed.clone()).map_err(|cause| format!("the result could not be read: {cause}"))?;
    conflicts.extend(unplaced);
    let theirs = (!conflicts.is_empty()).then(|| combine(&versions, &clashes, THEIRS, newline).0);
    Ok(([ours].into_iter().chain(theirs).collect(), conflicts))
}
