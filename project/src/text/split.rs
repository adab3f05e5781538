//! Finds each entity's text in a scene. A syntax tree of a whole large scene would take gigabytes,
//! so `ron` only skims the file, and each entity is then parsed alone.

use super::parse::{TextError, parse_entity, parse_expr, to_node};
use super::shape::{ItemSpan, Shape, range};
use crate::Node;
use myrio_runtime::limits;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, mpsc::channel};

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

/// Is given each entity's text as the reader comes to it, and says whether to read on.
type Found<'a, 'de> = &'a mut dyn FnMut(Skimmed<'de>) -> ControlFlow<()>;

struct Entities<'a, 'de>(Found<'a, 'de>);

impl<'de> DeserializeSeed<'de> for Entities<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_seq(self)
    }
}

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Entities,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for Entities<'_, 'de> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a list of entities")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut has_met_them = false;
        while let Some(key) = fields.next_key()? {
            match key {
                // Reading the rest of the file refuses a second list.
                Key::Entities if !std::mem::replace(&mut has_met_them, true) => {
                    fields.next_value_seed(Entities(self.0))?
                }
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.0(item).continue_value().ok_or_else(|| A::Error::custom("too many entities"))?;
        }
        Ok(())
    }
}

fn skim<'a>(text: &'a str, root_name: &'static str, found: Found<'_, 'a>) -> Result<(), TextError> {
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
    let entities = reader.deserialize_struct(root_name, &["entities"], Entities(found));
    entities.map_err(|error| located(reader.span_error(error)))
}

/// The entity that a text is, if that has been parsed before.
type Known<'a> = &'a (dyn Fn(&str) -> Option<Arc<Node>> + Sync);

/// Other threads parse the entities of a large scene, a batch at a time, while this one skims on.
fn parse_entities(text: &str, root_name: &'static str, known: Known) -> Result<Vec<(ItemSpan, Arc<Node>)>, TextError> {
    const BATCH: usize = 512;
    let parse_one = |item: &Skimmed| {
        let span = item.span_in(text)?;
        let source = &text[span.value.clone()];
        let entity = known(source).map_or_else(|| parse_entity(source).map(Arc::new), Ok);
        entity.map_err(|error| error.shifted(span.start)).map(|entity| (span, entity))
    };
    let parse = |batch: &[Skimmed]| batch.iter().map(parse_one).collect::<Result<Vec<_>, TextError>>();
    let ((sender, parsed), mut batch, mut numbers) = (channel(), Vec::new(), 0..);
    let (mut count, mut one_too_many) = (0, None);
    let skimmed = rayon::in_place_scope(|scope| {
        skim(text, root_name, &mut |item| {
            count += 1;
            if count > limits::ENTITIES {
                one_too_many = Some(item.0.trim_ascii().as_ptr().addr() - text.as_ptr().addr());
                return ControlFlow::Break(());
            }
            batch.push(item);
            if batch.len() == BATCH {
                let (batch, number, sender) = (std::mem::take(&mut batch), numbers.next(), &sender);
                scope.spawn(move |_| _ = sender.send((number, parse(&batch))));
            }
            ControlFlow::Continue(())
        })
    });
    if let Some(offset) = one_too_many {
        let message = format!("a scene has at most {} entities", limits::ENTITIES);
        return Err(TextError { code: "limit", offset, message });
    }
    skimmed?;
    let batches = BTreeMap::from_iter(parsed.try_iter()).into_values().chain([parse(&batch)]);
    Ok(batches.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

impl EntitySpans {
    /// Also returns the file's root, with an empty list in place of its entities, and those entities.
    pub fn find(text: &str, root_name: &'static str, known: Known) -> Result<(Node, Self, Vec<Arc<Node>>), TextError> {
        let (items, entities): (Vec<_>, _) = parse_entities(text, root_name, known)?.into_iter().unzip();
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
        Ok((root, Self { inside, items }, entities))
    }
}
