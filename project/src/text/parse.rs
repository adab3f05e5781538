use super::shape::{ItemSpan, Shape, range};
use crate::Node;
use myrio_runtime::{Name, Step, limits};
use ron2::ast::{Expr, StructBody, StructField, TupleElement, parse_document};
use ron2::error::ErrorKind;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::{cell::RefCell, hash::BuildHasher, ops::Range};

#[derive(Debug)]
pub(crate) struct TextError {
    pub code: &'static str,
    pub offset: usize,
    pub message: String,
}

impl TextError {
    pub fn new(offset: usize, message: impl ToString) -> Self {
        Self { code: "syntax", offset, message: message.to_string() }
    }

    pub fn too_deep(offset: usize) -> Self {
        Self { code: "limit", offset, message: format!("brackets nest more than {} deep", limits::NESTING) }
    }

    /// For text that was cut out of a file at `start`.
    pub fn shifted(self, start: usize) -> Self {
        Self { offset: self.offset + start, ..self }
    }
}

pub(super) fn parse_expr(text: &str) -> Result<Expr<'_>, TextError> {
    let document = parse_document(text).map_err(|error| match error.kind() {
        ErrorKind::ExceededRecursionLimit => TextError::too_deep(error.span().start_offset),
        kind => TextError::new(error.span().start_offset, kind),
    })?;
    document.value.ok_or_else(|| TextError::new(0, "the file is empty"))
}

pub(crate) fn parse(text: &str) -> Result<Node, TextError> {
    to_node(&parse_expr(text)?, text)
}

/// Where the expression is in `text`, without the comments around it.
pub(crate) fn extent(text: &str) -> Result<Range<usize>, TextError> {
    Ok(range(parse_expr(text)?.span()))
}

/// What lies between the expression's brackets, and where its items are. `None` if it has no brackets.
pub(crate) fn brackets(text: &str) -> Option<(Range<usize>, Vec<ItemSpan>)> {
    let expr = parse_expr(text).ok()?;
    let Shape { inside, items } = Shape::of(&expr)?;
    Some((inside, items.into_iter().map(|(span, _)| span).collect()))
}

/// An entity's text, which is inside the brackets of its file and its list.
pub(super) fn parse_entity(text: &str) -> Result<Node, TextError> {
    nested_node(&parse_expr(text)?, text, 2)
}

pub(super) fn to_node(expr: &Expr, text: &str) -> Result<Node, TextError> {
    nested_node(expr, text, 0)
}

fn nested_node(expr: &Expr, text: &str, depth: usize) -> Result<Node, TextError> {
    if depth > limits::NESTING {
        return Err(TextError::too_deep(expr.span().start_offset));
    }
    let fields = |fields: &[StructField]| {
        let named = fields.iter().map(|field| (&*field.name.name, field.name.span.start_offset, &field.value));
        unique_entries(named, text, depth + 1)
    };
    let tuple = |name: Option<Name>, elements: &[TupleElement]| match elements {
        [] => Ok(Node::Struct(name, Vec::new())),
        _ => Ok(Node::Tuple(name, exactly(elements.iter().map(|item| nested_node(&item.expr, text, depth + 1)))?)),
    };
    Ok(match expr {
        Expr::Bool(flag) => Node::Bool(flag.value),
        Expr::Number(number) => Node::Number(read_number(&number.raw).ok_or_else(|| {
            TextError::new(number.span.start_offset, format!("{} is not a finite number", number.raw))
        })?),
        // A line break in a text is the same whichever way the file ends its lines.
        Expr::String(string) if string.raw.contains("\r\n") => {
            parse(&String::from_iter(string.raw.lines().flat_map(|line| [line.trim_end_matches('\r'), "\n"])))?
        }
        Expr::String(string) => Node::Text(shared(&string.value)),
        Expr::Unit(_) => Node::Struct(None, Vec::new()),
        Expr::Option(option) => match &option.value {
            Some(some) => nested_node(&some.expr, text, depth + 1)?,
            None => Node::Word("None".into()),
        },
        Expr::Seq(list) => Node::List(exactly(list.items.iter().map(|item| nested_node(&item.expr, text, depth + 1)))?),
        Expr::Tuple(unnamed) => tuple(None, &unnamed.elements)?,
        Expr::AnonStruct(record) => Node::Struct(None, fields(&record.fields)?),
        Expr::Struct(named) => match (shared(&named.name.name), &named.body) {
            (name, None) => Node::Word(name),
            (name, Some(StructBody::Tuple(body))) => tuple(Some(name), &body.elements)?,
            (name, Some(StructBody::Fields(body))) => Node::Struct(Some(name), fields(&body.fields)?),
        },
        Expr::Map(map) if map.entries.iter().all(|entry| matches!(entry.key, Expr::String(_))) => {
            let named = map.entries.iter().filter_map(|entry| match &entry.key {
                Expr::String(key) => Some((key.value.as_str(), key.span.start_offset, &entry.value)),
                _ => None,
            });
            Node::Map(unique_entries(named, text, depth + 1)?)
        }
        other => Node::Raw(text[range(other.span())].into()),
    })
}

fn read_number(raw: &str) -> Option<f64> {
    let general = || ron::from_str(raw).ok().or_else(|| ron::from_str::<i64>(raw).ok().map(|integer| integer as f64));
    raw.parse().ok().or_else(general).filter(|number: &f64| number.is_finite())
}

fn unique_entries<'a>(
    entries: impl Iterator<Item = (&'a str, usize, &'a Expr<'a>)>,
    text: &str,
    depth: usize,
) -> Result<Vec<(Name, Node)>, TextError> {
    /// Among so few, a search is quicker than a set.
    const FEW: usize = 12;
    let (mut unique, mut later_keys) =
        (Vec::<(Name, Node)>::with_capacity(entries.size_hint().0), FxHashSet::default());
    for (key, offset, value) in entries {
        if unique.iter().take(FEW).any(|(known, _)| **known == *key) || (unique.len() >= FEW && !later_keys.insert(key))
        {
            return Err(TextError::new(offset, format!("\"{key}\" is given twice")));
        }
        unique.push((shared(key), nested_node(value, text, depth)?));
    }
    Ok(unique)
}

/// With no spare room, of which a large scene would have a good deal.
fn exactly(items: impl ExactSizeIterator<Item = Result<Node, TextError>>) -> Result<Vec<Node>, TextError> {
    let nodes = Vec::with_capacity(items.len());
    items.into_iter().try_fold(nodes, |mut nodes, item| {
        nodes.push(item?);
        Ok(nodes)
    })
}

/// Most keys and paths come again and again, so one that has been met lately is not copied.
fn shared(text: &str) -> Name {
    const ROOM: usize = 1024;
    thread_local!(static RECENT: RefCell<Vec<Name>> = RefCell::new(vec![Name::default(); ROOM]));
    RECENT.with_borrow_mut(|recent| {
        let known = &mut recent[FxBuildHasher.hash_one(text) as usize % ROOM];
        if **known != *text {
            *known = text.into();
        }
        known.clone()
    })
}

/// For each path, where in `text` it leads, or the last thing on the way that is there.
pub(crate) fn offset_of(text: &str, paths: &[&[Step]]) -> Vec<usize> {
    let Ok((root, tree)) = parse_expr(text).and_then(|root| Ok((to_node(&root, text)?, root))) else {
        return vec![0; paths.len()];
    };
    // Many paths may lead through one long list.
    let mut shapes = FxHashMap::default();
    let follow = |path: &&[Step]| {
        let (mut node, mut expr, mut offset) = (&root, &tree, tree.span().start_offset);
        for step in *path {
            let shape = shapes.entry(std::ptr::from_ref(expr)).or_insert_with(|| Shape::of(expr));
            let found = node.position(step).and_then(|position| shape.as_ref()?.items.get(position));
            let (Some(&(ref span, inner)), Some(inner_node)) = (found, node.at(std::slice::from_ref(step))) else {
                break;
            };
            (node, expr, offset) = (inner_node, inner, span.start);
        }
        offset
    };
    paths.iter().map(follow).collect()
}
