//! The white space and comments between values. They never conflict: each side's comments are kept.

use super::{BASE, OURS, THEIRS, undisputed};
use crate::text::comment_length;
use std::{borrow::Cow, ops::Range};

/// Each comment's place in a gap, with the white space before it.
fn places(gap: &str) -> Vec<Range<usize>> {
    let (mut found, mut position) = (Vec::new(), 0);
    while let Some(start) = gap[position..].find('/').map(|offset| position + offset) {
        let end = start + comment_length(&gap[start..]).max(1);
        found.push(position + gap[position..start].trim_end().len()..end);
        position = end;
    }
    found
}

fn comments(gap: &str) -> Vec<&str> {
    places(gap).into_iter().map(|place| gap[place].trim_start()).collect()
}

/// Whether what came next on its line would be swallowed.
pub(super) fn ends_in_line_comment(gap: &str) -> bool {
    places(gap).pop().is_some_and(|last| last.end == gap.len() && gap[last].trim_start().starts_with("//"))
}

/// The comments of `gap` that `base` lacks, each with the white space before it.
pub(super) fn added<'a>(base: &str, gap: &'a str) -> Vec<&'a str> {
    let known = comments(base);
    places(gap).into_iter().map(|place| &gap[place]).filter(|comment| !known.contains(&comment.trim_start())).collect()
}

pub(super) fn merge<'a>(gaps: [&'a str; 3], newline: &str) -> Cow<'a, str> {
    if let Some(side) = undisputed(gaps) {
        return gaps[side].into();
    }
    let lists = gaps.map(comments);
    if let Some(side) = undisputed(lists.each_ref()) {
        return gaps[side].into();
    }
    let ours = gaps[OURS];
    let (mut merged, mut position) = (String::new(), 0);
    for (place, comment) in places(ours).into_iter().zip(&lists[OURS]) {
        let is_removed = lists[BASE].contains(comment) && !lists[THEIRS].contains(comment);
        merged += &ours[position..if is_removed { place.start } else { place.end }];
        position = place.end;
    }
    let theirs = added(gaps[BASE], gaps[THEIRS]);
    let theirs = theirs.into_iter().filter(|comment| !lists[OURS].contains(&comment.trim_start()));
    for piece in theirs.chain([&ours[position..]]) {
        if !piece.is_empty() && !piece.starts_with(['\r', '\n']) && ends_in_line_comment(&merged) {
            merged += newline;
        }
        merged += piece;
    }
    merged.into()
}
