//! Where a paragraph's lines end, by the Unicode line breaking algorithm.

use crate::shape::Cluster;
use std::ops::Range;
use unicode_linebreak::{BreakClass, break_property, linebreaks};

/// In ems. A line of exactly the width fits, however it was rounded.
const SLACK: f32 = 1e-3;

/// Whether a word that is too long for a line may be cut between these. Punctuation stays with what it marks.
fn may_cut(before: &str, after: &str) -> bool {
    use BreakClass::*;
    let class = |character: char| break_property(character.into());
    let opens = |character| class(character) == OpenPunctuation || matches!(character, '“' | '‘');
    let closes = |character| {
        matches!(character, '”' | '’')
            || matches!(
                class(character),
                ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator | NonStarter | Inseparable
            )
    };
    !before.ends_with(opens) && !after.starts_with(closes)
}

/// The clusters of each line, without the spaces at which it was broken. There is always a line.
pub(crate) fn lines(paragraph: &str, clusters: &[Cluster], width: Option<f32>) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let Some(width) = width else {
        lines.push(0..clusters.len());
        return lines;
    };
    let breaks: Vec<_> = linebreaks(paragraph).map(|(offset, _)| offset).collect();
    let is_space = |cluster: &Cluster| paragraph[cluster.bytes.clone()].chars().all(char::is_whitespace);
    // The ends that the present line could have, as the clusters that end it and that begin the next.
    let (mut last_break, mut last_cut) = (None, None);
    let (mut start, mut inked_end, mut index, mut used) = (0, 0, 0, 0.0);
    while let Some(cluster) = clusters.get(index) {
        used += cluster.advance;
        if is_space(cluster) {
            index += 1;
            continue;
        }
        if inked_end > start {
            let (before, after) = paragraph.split_at(cluster.bytes.start);
            if breaks.binary_search(&cluster.bytes.start).is_ok() {
                last_break = Some((inked_end, index));
            } else if may_cut(before, after) {
                last_cut = Some((inked_end, index));
            }
        }
        if let Some((end, next)) = last_break.or(last_cut).filter(|_| used > width + SLACK) {
            lines.push(start..end);
            (start, inked_end, index, used, last_break, last_cut) = (next, next, next, 0.0, None, None);
        } else {
            index += 1;
            inked_end = index;
        }
    }
    lines.push(start..inked_end);
    lines
}
