//! One version of the file, as values that know their text.

use crate::Node;
use crate::text::{self, EntitySpans, Gaps, ItemSpan, Surroundings, TextError};
use indexmap::IndexMap;
use myrio_runtime::Name;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{ops::Range, sync::Arc};

/// Entities by their text. The versions share most of theirs, and each is parsed once.
pub(super) type Parsed<'a> = FxHashMap<&'a str, Arc<Node>>;

pub(super) struct Version<'a> {
    pub text: &'a str,
    /// Where the root is, between the comments at each end of the file.
    extent: Range<usize>,
    /// Without its entities.
    pub root: Node,
    pub entities: IndexMap<Name, Arc<Node>, FxBuildHasher>,
    spans: EntitySpans,
}

/// A whole scene is too large to parse at once, so its root and its list are told apart from other values.
#[derive(Clone, Copy)]
enum Level<'a> {
    Root(&'a Version<'a>),
    Entities(&'a Version<'a>),
    Plain,
}

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub node: &'a Node,
    level: Level<'a>,
}

pub(super) struct Item<'a> {
    pub key: Option<&'a Name>,
    /// Such as `name: `.
    pub key_text: &'a str,
    pub value: Written<'a>,
    pub around: Surroundings<'a>,
}

/// The parts of a list, map or struct. All are empty for one that is absent, or has no brackets.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub open: &'a str,
    pub heading: &'a str,
    pub items: Vec<Item<'a>>,
    pub ends_in_comma: bool,
    pub tail: &'a str,
    pub close: &'a str,
}

impl<'a> Version<'a> {
    pub fn absent() -> Self {
        let (extent, entities, spans) = Default::default();
        Self { text: "", extent, root: Node::Struct(None, Vec::new()), entities, spans }
    }

    /// Git hands over files without their names, so the kind is told from the text.
    pub fn read(text: &'a str, parsed: &mut Parsed<'a>) -> Result<Self, String> {
        Self::parse(text, parsed).map_err(|TextError { offset, message, .. }| {
            format!("line {}: {message}", 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count())
        })
    }

    fn parse(text: &'a str, parsed: &mut Parsed<'a>) -> Result<Self, TextError> {
        crate::version::refuse_newer(text)?;
        let opening = text::skip_preamble(text);
        let (root, spans, entities) =
            match ["Scene", "Prefab"].into_iter().find(|name| opening.starts_with(name) || opening.starts_with('(')) {
                Some(root_name) => EntitySpans::find(text, root_name, &|source| parsed.get(source).cloned())?,
                None => (text::parse(text)?, EntitySpans::default(), Vec::new()),
            };
        let mut version = Self { text, root, spans, ..Self::absent() };
        let extent = text::extent(&version.outline(0..text.len()))?;
        version.extent = extent.start..extent.end + version.spans.inside.len();
        for (span, entity) in version.spans.items.iter().zip(entities) {
            parsed.insert(&text[span.value.clone()], entity.clone());
            let id = entity.text_at("id").cloned().ok_or_else(|| TextError::new(span.start, "an entity has no id"))?;
            if version.entities.insert(id.clone(), entity).is_some() {
                return Err(TextError::new(span.start, format!("the id \"{id}\" is given twice")));
            }
        }
        Ok(version)
    }

    /// This stretch of the text, without the entities.
    fn outline(&self, range: Range<usize>) -> String {
        let cut = if self.spans.inside.is_empty() { range.start..range.start } else { self.spans.inside.clone() };
        [&self.text[range.start..cut.start], &self.text[cut.end..range.end]].concat()
    }

    /// What comes before the root, and after it.
    pub fn margins(&self) -> [&'a str; 2] {
        [&self.text[..self.extent.start], &self.text[self.extent.end..]]
    }

    pub fn written(&self) -> Option<Written<'_>> {
        let text = &self.text[self.extent.clone()];
        (!text.is_empty()).then_some(Written { text, node: &self.root, level: Level::Root(self) })
    }

    /// As [`text::brackets`] gives them for the root's text.
    fn root_brackets(&self) -> Option<(Range<usize>, Vec<ItemSpan>)> {
        let (inside, items) = text::brackets(&self.outline(self.extent.clone()))?;
        let cut = &self.spans.inside;
        let place = |offset: usize| if self.extent.start + offset > cut.start { offset + cut.len() } else { offset };
        let placed = items.into_iter().map(|ItemSpan { start, value, comma }| ItemSpan {
            start: place(start),
            value: place(value.start)..place(value.end),
            comma: comma.map(place),
        });
        Some((inside.start..place(inside.end), placed.collect()))
    }

    /// As [`text::brackets`] gives them for `list`, the text of the list of entities.
    fn entity_brackets(&self, list: &str) -> (Range<usize>, Vec<ItemSpan>) {
        let origin = list.as_ptr().addr() - self.text.as_ptr().addr();
        let shifted = |range: &Range<usize>| range.start - origin..range.end - origin;
        let items = self.spans.items.iter().map(|ItemSpan { start, value, comma }| ItemSpan {
            start: start - origin,
            value: shifted(value),
            comma: comma.map(|comma| comma - origin),
        });
        (shifted(&self.spans.inside), items.collect())
    }
}

impl<'a> Written<'a> {
    /// Equal for values that mean the same, however they are written.
    pub fn meaning(self) -> (&'a Node, &'a str) {
        (self.node, if matches!(self.level, Level::Plain) { "" } else { self.text })
    }

    pub fn parts(self) -> Parts<'a> {
        let Self { text, node, level } = self;
        let brackets = match level {
            Level::Root(version) => version.root_brackets(),
            Level::Entities(version) => Some(version.entity_brackets(text)),
            Level::Plain => text::brackets(text),
        };
        let Some((inside, spans)) = brackets else { return Parts::default() };
        let Gaps { heading, around, tail } = Gaps::of(text, inside.clone(), &spans);
        let item = |(index, (span, around)): (usize, (&ItemSpan, Surroundings<'a>))| {
            let key = node.entries().get(index).map(|(key, _)| key);
            let (node, level) = match (level, node.entries().get(index)) {
                (Level::Entities(version), _) => (&*version.entities[index], Level::Plain),
                (Level::Root(version), Some((key, list))) if &**key == "entities" && !version.entities.is_empty() => {
                    (list, Level::Entities(version))
                }
                (_, Some((_, value))) => (value, Level::Plain),
                (_, None) => (&node.items()[index], Level::Plain),
            };
            let value = Written { text: &text[span.value.clone()], node, level };
            Item { key, key_text: &text[span.start..span.value.start], value, around }
        };
        Parts {
            open: &text[..inside.start],
            heading,
            items: spans.iter().zip(around).enumerate().map(item).collect(),
            ends_in_comma: spans.last().is_some_and(|last| last.comma.is_some()),
            tail,
            close: &text[inside.end..],
        }
    }
}
