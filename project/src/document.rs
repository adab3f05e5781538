//! One RON file: its content, and the text that it was opened from.

use crate::text::{self, EntitySpans, Rewriter, TextError};
use crate::version::{self, VERSION};
use crate::{FileKind, Node};
use indexmap::IndexMap;
use myrio_runtime::{Fault, Name, Step, place};
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) type Entities = IndexMap<Name, Arc<Node>, FxBuildHasher>;

pub(crate) const BOM: &str = "\u{feff}";

/// The file as it was opened. Every save is written over this, so undoing an edit gives the old bytes back.
struct Source {
    has_bom: bool,
    text: String,
    spans: EntitySpans,
    entities: Entities,
}

/// One RON file's content. It keeps the text that it was opened from, so that saving changes only what was edited.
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

    /// Reads a file's bytes. `path` only names it in the fault.
    pub fn parse(path: &Name, kind: FileKind, bytes: &[u8]) -> Result<Self, Box<Fault>> {
        let written = decode(path, bytes)?;
        let text = version::up_to_date(written).map_err(|error| fault_in(path, written, error))?;
        let (root, spans, entities) = read(&text, kind).map_err(|error| fault_in(path, &text, error))?;
        let has_bom = written.len() < bytes.len();
        let source = Source { has_bom, text: text.into(), spans, entities: entities.clone() };
        let document = Self { kind, root, entities, revision: 0, source: Arc::new(source) };
        let Some(message) = version::mismatch(&document.root) else { return Ok(document) };
        let line = document.lines_of(&[&place!["version"]])[0];
        Err(Fault::error("version", path, place![], message).on_line(line).into())
    }

    /// The kind of file that it was read as.
    pub fn kind(&self) -> FileKind {
        self.kind
    }

    /// The file's outermost struct, without a scene's or prefab's entities.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// A number that changes with each edit, and goes back with each undo.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// With their ids, in file order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = (&Name, &Node)> {
        self.entities.iter().map(|(id, entity)| (id, &**entity))
    }

    /// One of the file's own entities, not one inside an instance.
    pub fn entity(&self, id: &str) -> Option<&Node> {
        self.entities.get(id).map(|entity| &**entity)
    }

    /// An entity's index in the file's list.
    pub(crate) fn position_of(&self, id: &str) -> Option<usize> {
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

    /// The node at a place, which may lead into an entity.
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
    pub(crate) fn lines_of(&self, places: &[&[Step]]) -> Vec<usize> {
        let Source { text, spans, entities, .. } = &*self.source;
        let offsets = if entities.is_empty() {
            text::offset_of(text, places)
        } else {
            // Each entity is parsed once, however many places lead into it.
            let (mut by_entity, mut offsets) = (BTreeMap::<_, Vec<_>>::new(), vec![0; places.len()]);
            for (index, place) in places.iter().enumerate() {
                let within = self.entity_path(place).and_then(|(id, rest)| Some((entities.get_index_of(id)?, rest)));
                let (entity, rest) = within.unzip();
                by_entity.entry(entity).or_default().push((index, rest.unwrap_or(place)));
            }
            let outline = [&text[..spans.inside.start], "]", &text[spans.inside.end + 1..]].concat();
            for (entity, wanted) in by_entity {
                let (indices, paths): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
                let span = entity.map(|entity| spans.items[entity].value.clone());
                let found = text::offset_of(span.clone().map_or(&outline, |span| &text[span]), &paths);
                for (index, offset) in indices.into_iter().zip(found) {
                    offsets[index] = match &span {
                        Some(span) => span.start + offset,
                        None if offset > spans.inside.start => offset + spans.inside.len(),
                        None => offset,
                    };
                }
            }
            offsets
        };
        let line_ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        offsets.into_iter().map(|offset| 1 + line_ends.partition_point(|end| *end < offset)).collect()
    }
}

pub(crate) fn fault_in(path: &Name, text: &str, TextError { code, offset, message }: TextError) -> Fault {
    with_cause(Fault::error(code, path, place![], message).on_line(line_at(text, offset)), text)
}

/// Adds to a syntax error in `text` what is likely to have caused it.
pub(crate) fn with_cause(mut fault: Fault, text: &str) -> Fault {
    if matches!(fault.code, "syntax" | "shader") {
        fault.message += &text::likely_cause(text, fault.line.unwrap_or(1));
    }
    fault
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
