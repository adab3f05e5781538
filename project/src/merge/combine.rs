//! The walk over three versions that writes the merged text.

use super::align::{self, Row};
use super::conflict::{Conflict, describe_edits, describe_place};
use super::version::{Item, Parts, Version, Written};
use super::{BASE, OURS, THEIRS, changed_one, comments, order, undisputed};
use crate::Node;
use myrio_runtime::Step;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

/// Places where one side's edit conflicts although the other left them alone, each with the reason.
#[derive(Default)]
pub(super) struct Clashes {
    reasons: FxHashMap<Vec<Step>, String>,
    on_the_way: FxHashSet<Vec<Step>>,
}

impl Clashes {
    /// Returns whether it is new.
    pub fn add(&mut self, place: Vec<Step>, reason: String) -> bool {
        self.on_the_way.extend((0..=place.len()).map(|length| place[..length].to_vec()));
        let is_new = !self.reasons.contains_key(&place);
        self.reasons.entry(place).or_insert(reason);
        is_new
    }

    pub fn touches(&self, place: &[Step]) -> bool {
        self.on_the_way.contains(place)
    }
}

/// The merged text, in which each conflict goes the `favoured` side's way.
pub(super) fn combine(
    versions: &[Version; 3],
    clashes: &Clashes,
    favoured: usize,
    newline: &str,
) -> (String, Vec<Conflict>) {
    let mut walk = Walk { versions, clashes, favoured, newline, place: Vec::new(), conflicts: Vec::new() };
    let margin = |end: usize| comments::merge(versions.each_ref().map(|version| version.margins()[end]), newline);
    let mut out = Output::new(newline);
    out.gap(&margin(0));
    out.code(&walk.value(versions.each_ref().map(Version::written)).unwrap_or_default());
    out.gap(&margin(1));
    (out.text, walk.conflicts)
}

struct Walk<'a> {
    versions: &'a [Version<'a>; 3],
    clashes: &'a Clashes,
    favoured: usize,
    newline: &'a str,
    place: Vec<Step>,
    conflicts: Vec<Conflict>,
}

/// An item's row, its versions, and its merged text unless it is gone.
type MergedItem<'r, 'a> = (&'r Row, [Option<&'r Item<'a>>; 3], Option<Cow<'a, str>>);

/// Whether both are lists, maps, or structs of one name. A vector or other tuple is one value.
fn have_one_shape(one: &Node, other: &Node) -> bool {
    match (one, other) {
        (Node::List(_), Node::List(_)) | (Node::Map(_), Node::Map(_)) => true,
        (Node::Struct(..), Node::Struct(..) | Node::Word(_)) | (Node::Word(_), Node::Struct(..)) => {
            one.name() == other.name()
        }
        _ => false,
    }
}

/// The time of a key, an event or an input.
fn time_of(item: &Item) -> Option<f64> {
    if let Node::Tuple(None, parts) = item.value.node { parts.first()?.number() } else { None }
}

impl<'a> Walk<'a> {
    fn key_back(&self, steps: usize) -> &str {
        if let Some(Step::Key(key)) = self.place.iter().nth_back(steps) { key } else { "" }
    }

    fn conflict(&mut self, message: String) {
        self.conflicts.push(Conflict { place: describe_place(self.versions, &self.place), message });
    }

    /// `None` if the result has no such value.
    fn value(&mut self, values: [Option<Written<'a>>; 3]) -> Option<Cow<'a, str>> {
        let texts = values.map(|value| value.map(|value| value.text));
        let settled = undisputed(texts).filter(|_| texts[OURS] == texts[THEIRS] || !self.clashes.touches(&self.place));
        if let Some(side) = settled {
            return texts[side].map(Cow::from);
        }
        let meanings = values.map(|value| value.map(Written::meaning));
        let is_settled_removal = undisputed(meanings).is_some_and(|side| values[side].is_none());
        if let Some(parts) = self.parts_to_merge(values).filter(|_| !is_settled_removal) {
            return Some(self.items(&parts).into());
        }
        let clash = self.clashes.reasons.get(&self.place).filter(|_| meanings[OURS] != meanings[THEIRS]);
        let side = match (undisputed(meanings), clash) {
            (Some(side), None) => side,
            (settled, clash) => {
                self.conflict(clash.filter(|_| settled.is_some()).cloned().unwrap_or_else(|| describe_edits(values)));
                self.favoured
            }
        };
        texts[side].map(Cow::from)
    }

    /// `None` if the value must be taken whole, from one side.
    fn parts_to_merge(&self, values: [Option<Written<'a>>; 3]) -> Option<[Parts<'a>; 3]> {
        let sample = values[OURS].or(values[THEIRS])?.node;
        let fitting = values.map(|value| value.filter(|value| have_one_shape(value.node, sample)));
        // A field that a component leaves out has its default, which need not be empty.
        let component = self.place.iter().position(|step| *step == "components".into());
        let is_field = component.is_some_and(|component| self.place.len() > component + 2);
        let may_be_left_out = !is_field && matches!(sample, Node::List(_) | Node::Map(_));
        let fits = |side: usize| fitting[side].is_some() || (values[side].is_none() && may_be_left_out);
        // Two entities or states that were made apart are not one, whatever they are called.
        let is_made_twice = matches!(self.key_back(1), "entities" | "states" | "links" | "rows" | "columns")
            || matches!(self.place.last(), Some(Step::Index(_)));
        let needs_base = is_made_twice || (is_field && values[BASE].is_none());
        let can_merge = fits(OURS) && fits(THEIRS) && (fitting[BASE].is_some() || !needs_base);
        let parts = can_merge.then(|| fitting.map(|value| value.map(Written::parts).unwrap_or_default()));
        parts.filter(|parts| parts[OURS..].iter().any(|side| !side.open.is_empty()))
    }

    fn items(&mut self, parts: &[Parts<'a>; 3]) -> String {
        let list = self.key_back(0).to_owned();
        let rows = align::rows(&list, parts.each_ref().map(|side| &side.items[..]));
        let items_of =
            |row: &Row| [BASE, OURS, THEIRS].map(|side| row[side].map(|position| &parts[side].items[position]));
        let (mut order, disputed) = order::arrange(&rows, self.favoured);
        let is_in_time = |side: &Parts| {
            side.items.iter().all(|item| time_of(item).is_some()) && side.items.is_sorted_by_key(time_of)
        };
        let is_timed = matches!(&*list, "keys" | "inputs" | "trace") && parts.iter().all(is_in_time);
        if is_timed {
            let time = |row: &usize| {
                let times = items_of(&rows[*row]).map(|item| item.and_then(time_of));
                times[undisputed(times).unwrap_or(self.favoured)].unwrap_or_default()
            };
            order.sort_by(|one, other| time(one).total_cmp(&time(other)));
        }
        let disputed: FxHashSet<_> = disputed.into_iter().filter(|_| !is_timed).collect();
        let mut merged = Vec::with_capacity(order.len());
        for index in order {
            let (row, items) = (&rows[index], items_of(&rows[index]));
            let Some((position, item)) = row.iter().zip(items).find_map(|(position, item)| position.zip(item)) else {
                continue;
            };
            self.place.push(item.key.map_or_else(|| align::step_to(&list, item.value.node, position), Step::from));
            if disputed.contains(&index) && item.key.is_none() && list != "components" {
                self.conflict("the two sides move it to different places in the list".into());
            }
            let earlier = self.conflicts.len();
            let value = self.value(items.map(|item| item.map(|item| item.value)));
            self.place.pop();
            // The other side's version of a conflict has the item's comments.
            if value.is_some() || self.conflicts.len() == earlier {
                merged.push((row, items, value));
            }
        }
        self.write(parts, &merged)
    }

    fn write(&self, parts: &[Parts<'a>; 3], merged: &[MergedItem<'_, 'a>]) -> String {
        let gap = |of: fn(&Parts<'a>) -> &'a str| comments::merge(parts.each_ref().map(of), self.newline);
        let brackets = parts[OURS..].iter().find(|side| !side.open.is_empty()).unwrap_or(&parts[OURS]);
        let ends_in_comma = changed_one(parts.each_ref().map(|side| side.ends_in_comma));
        let (count, mut written) = (merged.iter().filter(|(.., value)| value.is_some()).count(), 0);
        let mut out = Output::new(self.newline);
        out.code(brackets.open);
        out.gap(&gap(|side| side.heading));
        for (row, items, value) in merged {
            let Some(value) = value else {
                let gaps = |item: Option<&Item>| {
                    item.map_or(String::new(), |item| [item.around.lead, "\n", item.around.trail].concat())
                };
                let (old, kept) = (gaps(items[BASE]), gaps(items[OURS].or(items[THEIRS])));
                comments::added(&old, &kept).into_iter().for_each(|comment| out.comment_line(comment.trim_start()));
                continue;
            };
            // A side that lacks the item has no say in how it is written.
            let texts = |of: fn(&Item<'a>) -> &'a str| {
                let old = items[BASE].map_or("", of);
                items.map(|item| item.map_or(old, of))
            };
            let lead = comments::merge(texts(|item| item.around.lead), self.newline);
            let was_first = row.contains(&Some(0));
            out.gap(match &*lead {
                "" if written > 0 && was_first => " ",
                " " if written == 0 && !was_first => "",
                lead => lead,
            });
            written += 1;
            out.code(changed_one(texts(|item| item.key_text)));
            out.code(value);
            out.gap(&comments::merge(texts(|item| item.around.before_comma), self.newline));
            out.code(if written < count || ends_in_comma { "," } else { "" });
            out.gap(&comments::merge(texts(|item| item.around.trail), self.newline));
        }
        out.gap(&gap(|side| side.tail));
        out.code(brackets.close);
        out.text
    }
}

/// Text in which a `//` comment never swallows what follows it.
struct Output<'a> {
    text: String,
    newline: &'a str,
    in_comment: bool,
}

impl<'a> Output<'a> {
    fn new(newline: &'a str) -> Self {
        Self { text: String::new(), newline, in_comment: false }
    }

    fn break_line(&mut self) {
        let line = &self.text[self.text.rfind('\n').map_or(0, |end| end + 1)..];
        let indent = line[..line.len() - line.trim_start().len()].to_owned();
        self.text.extend([self.newline, &indent]);
        self.in_comment = false;
    }

    fn code(&mut self, code: &str) {
        if !code.is_empty() && std::mem::take(&mut self.in_comment) && !code.starts_with(['\r', '\n']) {
            self.break_line();
        }
        self.text += code;
    }

    fn gap(&mut self, gap: &str) {
        self.code(gap);
        self.in_comment |= comments::ends_in_line_comment(gap);
    }

    fn comment_line(&mut self, comment: &str) {
        self.break_line();
        self.gap(comment);
    }
}
