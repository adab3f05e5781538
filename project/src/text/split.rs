//! Finds each entity's text in a scene. A syntax tree of a whole large scene would take gigabytes,
//! so `ron` only skims the file, and each entity is then parsed alone.

use super::parse::{TextError, parse_expr, to_node};
use super::shape::{ItemSpan, Shape, range};
use crate::Node;
use myrio_runtime::limits;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct EntitySpans {
    /// Between the list's brackets.
    pub inside: Range<usize>,
    pub items: Vec<ItemSpan>,
}

/// One value's text, with any comments around it. `ron`'s `RawValue` is this too, but parses the text a second time.
struct Skimmed<'a>(&'a str);

impl<'de> Deserialize<'de> for Skimmed<'de> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_newtype_struct("$ron::private::RawValue", Skimmed(""))
    }
}

impl<'de> Visitor<'de> for Skimmed<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an entity")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self, E> {
        Ok(Self(text))
    }
}

impl Skimmed<'_> {
    /// `file` is the text that it was cut from.
    fn span_in(&self, file: &str) -> Result<ItemSpan, TextError> {
        let text = self.0.trim_ascii();
        let start = text.as_ptr().addr() - file.as_ptr().addr();
        let has_no_padding = text.starts_with('(') && text.ends_with(')') && !text.contains("//");
        let within = match has_no_padding {
            true => 0..text.len(),
            false => range(parse_expr(text).map_err(|error| error.shifted(start))?.span()),
        };
        let rest = file[start + text.len()..].trim_start();
        let (value, comma) = (start + within.start..start + within.end, file.len() - rest.len());
        Ok(ItemSpan { start: value.start, value, comma: rest.starts_with(',').then_some(comma) })
    }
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
    type Value = Vec<Skimmed<'de>>;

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

fn skim<'a>(text: &'a str, root_name: &'static str) -> Result<Vec<Skimmed<'a>>, TextError> {
    let located = |error: ron::error::SpannedError| {
        let line_start = text.split_inclusive('\n').take(error.span.end.line - 1).map(str::len).sum();
        match error.code {
            ron::Error::ExceededRecursionLimit => TextError::too_deep(line_start),
            code => TextError::new(line_start, code),
        }
    };
    // `ron` counts up to four steps for one bracket.
    let options = ron::Options::default().with_recursion_limit(4 * limits::NESTING);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options).map_err(located)?;
    let entities = reader.deserialize_struct(root_name, &["entities"], Entities);
    entities.map_err(|error| located(reader.span_error(error)))
}

impl EntitySpans {
    /// Also returns the file's root, with an empty list in place of its entities.
    pub fn find(text: &str, root_name: &'static str) -> Result<(Node, Self), TextError> {
        let items = skim(text, root_name)?.iter().map(|item| item.span_in(text)).collect::<Result<Vec<_>, _>>()?;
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
