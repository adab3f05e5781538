//! RON text: reading it into nodes, printing nodes, and rewriting old text so that only what changed changes.

mod causes;
mod comments;
mod gaps;
mod parse;
mod print;
mod rewrite;
mod shape;
mod split;

pub(crate) use causes::{conflict_line, likely_cause};
pub(crate) use comments::{comment_length, skip_preamble};
pub(crate) use gaps::{Gaps, Surroundings};
pub(crate) use parse::{TextError, brackets, extent, offset_of, parse};
pub(crate) use print::{Printer, is_identifier};
pub(crate) use rewrite::{Rewriter, pair_up};
pub(crate) use shape::ItemSpan;
pub(crate) use split::EntitySpans;
