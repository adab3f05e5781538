//! Where the parts of a bracketed expression are in its text.

use ron2::Span;
use ron2::ast::{Expr, StructBody, StructField, TupleElement};
use std::ops::Range;

pub(super) fn range(span: &Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

#[derive(Clone, Debug)]
pub(crate) struct ItemSpan {
    /// Where its key begins, or its value if it has none.
    pub start: usize,
    pub value: Range<usize>,
    pub comma: Option<usize>,
}

pub(super) struct Shape<'a> {
    /// Between the brackets.
    pub inside: Range<usize>,
    pub items: Vec<(ItemSpan, &'a Expr<'a>)>,
}

fn item<'a>(start: &Span, value: &'a Expr, comma: Option<Span>) -> (ItemSpan, &'a Expr<'a>) {
    let span = ItemSpan {
        start: start.start_offset,
        value: range(value.span()),
        comma: comma.map(|comma| comma.start_offset),
    };
    (span, value)
}

impl<'a> Shape<'a> {
    pub fn of(expr: &'a Expr<'a>) -> Option<Self> {
        let fields = |fields: &'a [StructField]| {
            fields.iter().map(|field| item(&field.name.span, &field.value, field.comma)).collect()
        };
        let elements = |elements: &'a [TupleElement]| {
            elements.iter().map(|element| item(element.expr.span(), &element.expr, element.comma)).collect()
        };
        let (open, close, items) = match expr {
            Expr::Seq(list) => {
                let items = list.items.iter().map(|entry| item(entry.expr.span(), &entry.expr, entry.comma));
                (list.open_bracket, list.close_bracket, items.collect())
            }
            Expr::Map(map) => {
                let items = map.entries.iter().map(|entry| item(entry.key.span(), &entry.value, entry.comma));
                (map.open_brace, map.close_brace, items.collect())
            }
            Expr::Tuple(tuple) => (tuple.open_paren, tuple.close_paren, elements(&tuple.elements)),
            Expr::AnonStruct(record) => (record.open_paren, record.close_paren, fields(&record.fields)),
            Expr::Struct(named) => match named.body.as_ref()? {
                StructBody::Tuple(body) => (body.open_paren, body.close_paren, elements(&body.elements)),
                StructBody::Fields(body) => (body.open_brace, body.close_brace, fields(&body.fields)),
            },
            Expr::Option(option) => return Self::of(&option.value.as_ref()?.expr),
            _ => return None,
        };
        Some(Self { inside: open.end_offset..close.start_offset, items })
    }
}
