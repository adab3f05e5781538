//! The white space and comments between the items of a bracketed expression.

use super::shape::ItemSpan;
use std::ops::Range;

/// The text around one item.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub lead: &'a str,
    pub before_comma: &'a str,
    /// A comment on the rest of its line.
    pub trail: &'a str,
}

#[derive(Default)]
pub(crate) struct Gaps<'a> {
    /// A comment on the line of the opening bracket.
    pub heading: &'a str,
    pub around: Vec<Surroundings<'a>>,
    pub tail: &'a str,
}

/// A comment from here to the end of the line, with the space before it.
fn line_comment(text: &str) -> &str {
    let is_comment = text.trim_start_matches([' ', '\t']).starts_with("//");
    if is_comment { &text[..text.find(['\r', '\n']).unwrap_or(text.len())] } else { "" }
}

impl<'a> Gaps<'a> {
    pub fn of(text: &'a str, inside: Range<usize>, items: &[ItemSpan]) -> Self {
        let heading = line_comment(&text[inside.clone()]);
        let mut position = inside.start + heading.len();
        let surround = |span: &ItemSpan| {
            let end = span.comma.map_or(span.value.end, |comma| comma + 1);
            let (lead, trail) = (&text[position..span.start], line_comment(&text[end..inside.end]));
            position = end + trail.len();
            Surroundings { lead, before_comma: &text[span.value.end..span.comma.unwrap_or(span.value.end)], trail }
        };
        let around = items.iter().map(surround).collect();
        Self { heading, around, tail: &text[position..inside.end] }
    }
}
