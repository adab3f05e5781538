//! Writes new content over old text. Whatever is unchanged keeps its text, and an item that moves takes its
//! comments with it. The comments around an item that is removed stay behind.

use super::parse::{parse_expr, to_node};
use super::shape::{ItemSpan, Shape, range};
use super::{EntitySpans, Gaps, Printer, Surroundings};
use crate::Node;
use myrio_runtime::Name;
use ron2::ast::Expr;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub(crate) struct Rewriter {
    pub printer: Printer,
    /// Set while the output ends in a `//` comment, which would swallow whatever came next on its line.
    in_comment: bool,
}

impl Rewriter {
    pub fn new(old_text: &str) -> Self {
        Self { printer: Printer::new(if old_text.contains("\r\n") { "\r\n" } else { "\n" }), in_comment: false }
    }

    pub fn copy(&mut self, text: &str) {
        self.printer.out.push_str(text);
    }

    /// `text` is one expression, with any comments around it.
    pub fn text(&mut self, text: &str, new: &Node) {
        let Ok(expr) = parse_expr(text) else { return self.printer.node(new) };
        self.copy(&text[..expr.span().start_offset]);
        self.value(text, &expr, new);
        self.copy(&text[expr.span().end_offset..]);
    }

    /// `origins` gives, for each entity, the old one that it was. `write` writes it.
    pub fn entities(
        &mut self,
        text: &str,
        spans: &EntitySpans,
        origins: &[Option<usize>],
        write: impl FnMut(&mut Self, usize),
    ) {
        self.copy(&text[..spans.inside.start]);
        self.items(text, spans.inside.clone(), &spans.items, origins, write);
        self.copy(&text[spans.inside.end..]);
    }

    fn value(&mut self, text: &str, expr: &Expr, new: &Node) {
        let whole = range(expr.span());
        let Ok(old) = to_node(expr, text) else { return self.printer.node(new) };
        if old == *new {
            return self.copy(&text[whole]);
        }
        let is_alike = std::mem::discriminant(&old) == std::mem::discriminant(new) && old.name() == new.name();
        let has_content = |shape: &Shape| !text[shape.inside.clone()].trim().is_empty();
        let Some(shape) =
            Shape::of(expr).filter(|shape| is_alike && has_content(shape) && !matches!(new, Node::Raw(_)))
        else {
            return self.printer.node(new);
        };
        let (spans, exprs): (Vec<_>, Vec<_>) = shape.items.into_iter().unzip();
        let origins = match new {
            Node::List(items) => match_items(old.items(), items),
            Node::Tuple(_, items) => (0..items.len()).map(|index| (index < spans.len()).then_some(index)).collect(),
            _ => match_entries(old.entries(), new.entries(), matches!(new, Node::Map(_))),
        };
        self.copy(&text[whole.start..shape.inside.start]);
        self.items(text, shape.inside.clone(), &spans, &origins, |this, index| {
            let (key, value) = match new.entries().get(index) {
                Some((key, value)) => (Some(key), value),
                None => (None, &new.items()[index]),
            };
            match (key, origins[index]) {
                (Some(key), Some(origin)) if old.entries()[origin].0 == *key => {
                    this.copy(&text[spans[origin].start..spans[origin].value.start]);
                }
                (Some(key), _) => this.printer.key(new, key),
                (None, _) => {}
            }
            match origins[index] {
                Some(origin) => this.value(text, exprs[origin], value),
                None => this.printer.node(value),
            }
        });
        self.copy(&text[shape.inside.end..whole.end]);
    }

    /// Writes white space and comments that follow an item or a bracket.
    fn gap(&mut self, gap: &str, indent: &str) {
        if std::mem::take(&mut self.in_comment) && !gap.starts_with(['\r', '\n']) {
            self.printer.break_line(indent);
        }
        self.copy(gap);
    }

    fn trail(&mut self, comment: &str) {
        self.copy(comment);
        self.in_comment = !comment.is_empty();
    }

    fn keep_comments(&mut self, removed: &Surroundings, indent: &str) {
        for comment in [removed.lead, removed.before_comma, removed.trail].map(str::trim) {
            if !comment.is_empty() {
                self.printer.break_line(indent);
                self.trail(comment);
            }
        }
    }

    fn items(
        &mut self,
        text: &str,
        inside: Range<usize>,
        old: &[ItemSpan],
        origins: &[Option<usize>],
        mut write: impl FnMut(&mut Self, usize),
    ) {
        let Gaps { heading, around, tail } = Gaps::of(text, inside, old);
        let own_line = around.iter().find_map(|item| item.lead.rsplit_once('\n')).map(|(_, line)| line);
        let indent = own_line
            .map_or_else(|| self.printer.deeper(), |line| line[..line.len() - line.trim_start().len()].to_owned());
        let takes_lines = own_line.is_some() || old.is_empty();
        let ends_in_comma = old.last().is_none_or(|last| last.comma.is_some());
        let mut is_kept = vec![false; old.len()];
        origins.iter().flatten().for_each(|origin| is_kept[*origin] = true);
        let removed_before = |end: usize| is_kept[..end].iter().rposition(|kept| *kept).map_or(0, |kept| kept + 1)..end;

        self.trail(heading);
        for (index, origin) in origins.iter().enumerate() {
            origin
                .iter()
                .flat_map(|origin| &around[removed_before(*origin)])
                .for_each(|gone| self.keep_comments(gone, &indent));
            let is_placed =
                |origin: &usize| (*origin == 0) == (index == 0) || around[*origin].lead.contains(['\n', '/']);
            match origin.filter(is_placed) {
                Some(origin) => self.gap(around[origin].lead, &indent),
                None if takes_lines => self.gap(&[self.printer.newline, &indent].concat(), &indent),
                None => self.gap(if index == 0 { "" } else { " " }, &indent),
            }
            write(self, index);
            self.copy(origin.map_or("", |origin| around[origin].before_comma));
            self.copy(if index + 1 < origins.len() || ends_in_comma { "," } else { "" });
            self.trail(origin.map_or("", |origin| around[origin].trail));
        }
        around[removed_before(old.len())].iter().for_each(|gone| self.keep_comments(gone, &indent));
        let is_bare = origins.is_empty() && !self.in_comment && tail.trim().is_empty();
        self.gap(if is_bare { "" } else { tail }, "");
    }
}

pub(crate) type KeyOf<'a, T> = &'a dyn Fn(&T) -> Option<String>;

/// Pairs each new item with an old one: by the first key that agrees, and then, if `in_order`, what is left.
pub(crate) fn pair_up<T>(old: &[T], new: &[T], keys: &[KeyOf<T>], in_order: bool) -> Vec<Option<usize>> {
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let anything: KeyOf<T> = &|_| Some(String::new());
    for key_of in keys.iter().copied().chain(in_order.then_some(anything)) {
        let mut free = FxHashMap::<String, Vec<usize>>::default();
        for (index, item) in old.iter().enumerate().rev().filter(|(index, _)| !is_taken[*index]) {
            key_of(item).into_iter().for_each(|key| free.entry(key).or_default().push(index));
        }
        for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
            *origin = key_of(item).and_then(|key| free.get_mut(&key)?.pop());
            origin.iter().for_each(|index| is_taken[*index] = true);
        }
    }
    origins
}

fn match_items(old: &[Node], new: &[Node]) -> Vec<Option<usize>> {
    let identity = |item: &Node| match (item.text_at("from"), item.text_at("to")) {
        (Some(from), Some(to)) => Some(format!("{from}\n{to}")),
        _ => item.name().or(item.text_at("id")).or(item.text_at("name")).map(Name::to_string),
    };
    pair_up(old, new, &[&|item| Some(item.to_string()), &identity], true)
}

/// A map's leftover entries pair up in order, because a key there is a name that can be changed.
fn match_entries(old: &[(Name, Node)], new: &[(Name, Node)], is_map: bool) -> Vec<Option<usize>> {
    pair_up(old, new, &[&|(key, _)| Some(key.to_string())], is_map)
}
