//! Finds each entity's text in a scene. A syntax tree of a whole large scene would take gigabytes,
//! so `ron` only skims the file, and each entity is then parsed alone.

use super::parse::{TextError, parse_expr, to_node};
use super::shape::{ItemSpan, Shape};
use crate::Node;
use ron::value::RawValue;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct EntitySpans {
    /// Between the list's brackets.
    pub inside: Range<usize>,
    pub items: Vec<ItemSpan>,
}

struct Entities;

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Entities,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for Entities {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a list of entities")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut entities = Vec::new();
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Entities => entities = fields.next_value()?,
                Key::Other => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Ok(entities)
    }
}

fn skim<'a>(text: &'a str, root_name: &'static str) -> Result<Vec<&'a RawValue>, TextError> {
    let located = |error: ron::error::SpannedError| {
        let line_start = text.split_inclusive('\n').take(error.span.end.line - 1).map(str::len).sum();
        TextError::new(line_start, error.code)
    };
    let mut reader = ron::Deserializer::from_str(text).map_err(located)?;
    let entities = reader.deserialize_struct(root_name, &["entities"], Entities);
    entities.map_err(|error| located(reader.span_error(error)))
}

impl EntitySpans {
    /// Also returns the file's root, with an empty list in place of its entities.
    pub fn find(text: &str, root_name: &'static str) -> Result<(Node, Self), TextError> {
        let span = |raw: &RawValue| {
            let start = raw.get_ron().as_ptr().addr() - text.as_ptr().addr();
            start..start + raw.get_ron().len()
        };
        let item = |raw: &RawValue| {
            let (padded, value) = (span(raw), span(raw.trim()));
            ItemSpan { start: value.start, value, comma: text[padded.end..].starts_with(',').then_some(padded.end) }
        };
        let items: Vec<_> = skim(text, root_name)?.into_iter().map(item).collect();
        let cut = items.first().zip(items.last()).map_or(0..0, |(first, last)| first.start..last.value.end);
        let stand_in = if cut.is_empty() { "" } else { "0" };
        let outline = [&text[..cut.start], stand_in, &text[cut.end..]].concat();
        let in_file = |offset: usize| if offset > cut.start { offset + cut.len() - stand_in.len() } else { offset };
        let relocated = |error: TextError| TextError { offset: in_file(error.offset), ..error };
        let tree = parse_expr(&outline).map_err(relocated)?;
        let mut root = to_node(&tree, &outline).map_err(relocated)?;
        let list =
            root.position(&"entities".into()).and_then(|position| Shape::of(Shape::of(&tree)?.items[position].1));
        let inside = list.map_or(0..0, |list| list.inside.start..in_file(list.inside.end));
        root.at_mut(&["entities".into()]).into_iter().for_each(|list| *list = Node::List(Vec::new()));
        Ok((root, Self { inside, items }))
    }
}
