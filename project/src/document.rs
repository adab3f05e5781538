//! One RON file: its content, and the text that it was opened from.

use crate::text::{self, EntitySpans, Rewriter, TextError};
use crate::{FileKind, Node};
use indexmap::IndexMap;
use myrio_runtime::{Fault, Name, Step, limits, place};
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

pub(crate) type Entities = IndexMap<Name, Arc<Node>, FxBuildHasher>;

pub const VERSION: f64 = 1.0;
pub(crate) const BOM: &str = "\u{feff}";

/// The file as it was opened. Every save is written over this, so undoing an edit gives the old bytes back.
struct Source {
    has_bom: bool,
    text: String,
    spans: EntitySpans,
    entities: Entities,
}

#[derive(Clone)]
pub struct Document {
    kind: FileKind,
    /// A scene's or prefab's `entities` are not in here.
    pub(crate) root: Node,
    pub(crate) entities: Entities,
    /// Changes with each edit, and goes back with each undo.
    pub(crate) revision: u64,
    source: Arc<Source>,
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

impl Document {
    /// A new file of this kind, with these fields after its version.
    pub fn new<const N: usize>(kind: FileKind, fields: [(&str, Node); N]) -> Self {
        let mut root = Node::record(kind.root_name(), fields);
        root.entries_mut().insert(0, ("version".into(), VERSION.into()));
        Self::parse(&Name::default(), kind, format!("{root}\n").as_bytes()).expect("printed RON parses")
    }

    pub(crate) fn of_script(text: &str, revision: u64) -> Self {
        let (spans, entities) = Default::default();
        let source = Arc::new(Source { has_bom: false, text: String::new(), spans, entities });
        Self { kind: FileKind::Script, root: Node::Raw(text.into()), entities: Entities::default(), revision, source }
    }

    pub fn parse(path: &Name, kind: FileKind, bytes: &[u8]) -> Result<Self, Box<Fault>> {
        let text = decode(path, bytes)?;
        let (root, spans, entities) = read(text, kind).map_err(|TextError { code, offset, mut message }| {
            if text.lines().any(|line| line.starts_with("<<<<<<< ")) {
                message.push_str(" (the file has merge conflict markers)");
            } else if text.contains('\r') && !text.trim_end().contains('\n') {
                message.push_str(" (its lines end in CR alone; save it with LF or CRLF)");
            }
            Fault::error(code, path, place![], message).on_line(line_at(text, offset))
        })?;
        if entities.len() > limits::ENTITIES {
            let message = format!("a scene has at most {} entities", limits::ENTITIES);
            return Err(Fault::error("limit", path, place![], message).on_line(1).into());
        }
        let source = Source { has_bom: text.len() < bytes.len(), text: text.into(), spans, entities: entities.clone() };
        let document = Self { kind, root, entities, revision: 0, source: Arc::new(source) };
        let message = match document.root.get("version") {
            Some(Node::Number(VERSION)) => return Ok(document),
            Some(Node::Number(newer)) if *newer > VERSION => {
                format!("it is of version {newer}, from a newer Myriorama; this one reads version {VERSION}")
            }
            _ => format!("it needs `version: {VERSION}`"),
        };
        Err(Fault::error("version", path, place![], message)
            .on_line(document.lines_of(&[&place!["version"]])[0])
            .into())
    }

    pub fn kind(&self) -> FileKind {
        self.kind
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// With their ids, in file order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = (&Name, &Node)> {
        self.entities.iter().map(|(id, entity)| (id, &**entity))
    }

    pub fn entity(&self, id: &str) -> Option<&Node> {
        self.entities.get(id).map(|entity| &**entity)
    }

    pub fn position_of(&self, id: &str) -> Option<usize> {
        self.entities.get_index_of(id)
    }

    /// The same for many ids, and quick where they come in file order.
    pub(crate) fn positions<'a>(&self, ids: impl Iterator<Item = &'a Name>) -> impl Iterator<Item = Option<usize>> {
        let mut next = 0;
        ids.map(move |id| {
            let is_next = self.entities.get_index(next).is_some_and(|(known, _)| Arc::ptr_eq(known, id));
            is_next.then_some(next).or_else(|| self.position_of(id)).inspect(|position| next = position + 1)
        })
    }

    /// Splits a path that leads into an entity.
    pub(crate) fn entity_path<'a>(&self, path: &'a [Step]) -> Option<(&'a Name, &'a [Step])> {
        match path {
            [Step::Key(list), Step::Key(id), rest @ ..] if self.kind.has_entities() && &**list == "entities" => {
                Some((id, rest))
            }
            _ => None,
        }
    }

    pub fn at(&self, path: &[Step]) -> Option<&Node> {
        self.entity_path(path).map_or_else(|| self.root.at(path), |(id, rest)| self.entity(id)?.at(rest))
    }

    pub(crate) fn at_mut(&mut self, path: &[Step]) -> Option<&mut Node> {
        match self.entity_path(path) {
            Some((id, rest)) => Arc::make_mut(self.entities.get_mut(id)?).at_mut(rest),
            None => self.root.at_mut(path),
        }
    }

    /// What saving would write.
    pub fn text(&self) -> String {
        if let Node::Raw(script) = &self.root {
            return script.to_string();
        }
        let Source { has_bom, text, spans, entities: opened } = &*self.source;
        let mut rewriter = Rewriter::new(text);
        rewriter.copy(if *has_bom { BOM } else { "" });
        if opened.is_empty() {
            let mut root = self.root.clone();
            if !self.entities.is_empty() {
                root.list_mut("entities").extend(self.entities.values().map(|entity| Node::clone(entity)));
            }
            rewriter.text(text, &root);
        } else {
            let origins: Vec<_> = self.entities.keys().map(|id| opened.get_index_of(id)).collect();
            rewriter.entities(text, spans, &origins, |rewriter, index| {
                let entity = &self.entities[index];
                match origins[index].map(|origin| (&opened[origin], &text[spans.items[origin].value.clone()])) {
                    Some((old, old_text)) if Arc::ptr_eq(old, entity) => rewriter.copy(old_text),
                    Some((_, old_text)) => rewriter.text(old_text, entity),
                    None => rewriter.printer.node(entity),
                }
            });
        }
        rewriter.printer.out
    }

    /// The line of each place, in the text that the document was opened from.
    pub fn lines_of(&self, places: &[&[Step]]) -> Vec<usize> {
        let Source { text, spans, entities, .. } = &*self.source;
        let offsets = if entities.is_empty() {
            text::offset_of(text, places)
        } else {
            let within_entity = |place: &[Step]| {
                let (id, rest) = self.entity_path(place)?;
                let span = spans.items[entities.get_index_of(id)?].value.clone();
                Some(span.start + text::offset_of(&text[span], &[rest])[0])
            };
            let outline = [&text[..spans.inside.start], "]", &text[spans.inside.end + 1..]].concat();
            let in_outline = |place: &[Step]| match text::offset_of(&outline, &[place])[0] {
                offset if offset > spans.inside.start => offset + spans.inside.len(),
                offset => offset,
            };
            places.iter().map(|place| within_entity(place).unwrap_or_else(|| in_outline(place))).collect()
        };
        let line_ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        offsets.into_iter().map(|offset| 1 + line_ends.partition_point(|end| *end < offset)).collect()
    }
}

/// A text file's content, without its BOM.
pub(crate) fn decode<'a>(path: &Name, bytes: &'a [u8]) -> Result<&'a str, Box<Fault>> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count();
        Fault::error("syntax", path, place![], "the text is not UTF-8; save it again with that encoding").on_line(line)
    })?;
    Ok(text.strip_prefix(BOM).unwrap_or(text))
}

fn read(text: &str, kind: FileKind) -> Result<(Node, EntitySpans, Entities), TextError> {
    let root_name = kind.root_name().unwrap_or_default();
    let (root, spans, parsed) = match kind.has_entities() {
        true => EntitySpans::find(text, root_name, &|_| None)?,
        false => (text::parse(text)?, EntitySpans::default(), Vec::new()),
    };
    if !matches!(&root, Node::Struct(name, _) if name.as_deref().is_none_or(|name| name == root_name)) {
        return Err(TextError::new(0, format!("the file must be one `{root_name}(version: 1, ..)`")));
    }
    let mut entities = Entities::with_capacity_and_hasher(spans.items.len(), FxBuildHasher);
    for (span, entity) in spans.items.iter().zip(parsed) {
        let at_id = |message| {
            TextError::new(text::offset_of(&text[span.value.clone()], &[&place!["id"]])[0], message).shifted(span.start)
        };
        let id = entity.text_at("id").filter(|id| !id.is_empty()).cloned();
        let id = id.ok_or_else(|| at_id("an entity needs an id, such as `id: \"hero\"`".to_owned()))?;
        if entities.insert(id.clone(), entity).is_some() {
            return Err(at_id(format!("the id \"{id}\" is given twice")));
        }
    }
    Ok((root, spans, entities))
}
