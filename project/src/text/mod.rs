//! RON text: reading it into nodes, printing nodes, and rewriting old text so that only what changed changes.

mod parse;
mod print;
mod rewrite;
mod shape;
mod split;

pub(crate) use parse::{TextError, offset_of, parse, parse_entity};
pub(crate) use print::{Printer, is_identifier};
pub(crate) use rewrite::Rewriter;
pub(crate) use split::EntitySpans;
