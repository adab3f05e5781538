use crate::Node;
use myrio_runtime::{Fault, Name, Step, did_you_mean};
use std::cell::RefCell;

#[derive(Clone, Copy)]
enum Turn<'a> {
    Key(&'a str),
    Index(usize),
}

/// A node that knows where it is, and reports what is wrong with it.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub node: &'a Node,
    came_from: Option<(&'a Cursor<'a>, Turn<'a>)>,
    report: &'a Report<'a>,
}

pub(super) struct Report<'a> {
    file: &'a Name,
    /// The way to the node that reading began at.
    start: &'a [&'a str],
    faults: RefCell<Vec<Fault>>,
}

pub(super) fn read<T>(file: &Name, start: &[&str], node: &Node, reader: impl FnOnce(&Cursor) -> T) -> (T, Vec<Fault>) {
    let report = Report { file, start, faults: RefCell::default() };
    let content = reader(&Cursor { node, came_from: None, report: &report });
    (content, report.faults.into_inner())
}

impl<'a> Cursor<'a> {
    fn place(&self) -> Vec<Step> {
        let Some((parent, turn)) = self.came_from else {
            return self.report.start.iter().map(|key| (*key).into()).collect();
        };
        let mut place = parent.place();
        place.push(match turn {
            Turn::Key(key) => key.into(),
            Turn::Index(index) => index.into(),
        });
        place
    }

    pub fn refuse(&self, code: &'static str, message: impl Into<String>) {
        self.report.faults.borrow_mut().push(Fault::error(code, self.report.file, self.place(), message));
    }

    pub fn warn(&self, code: &'static str, message: impl Into<String>) {
        self.report.faults.borrow_mut().push(Fault::warning(code, self.report.file, self.place(), message));
    }

    /// Reports that the node is not `what` it should be.
    pub fn expected<T>(&self, what: &str) -> Option<T> {
        self.expected_one_of(what, [])
    }

    /// The same for a node that should have one of these names, with the one that was probably meant.
    pub fn expected_one_of<'n, T>(&self, what: &str, names: impl IntoIterator<Item = &'n str>) -> Option<T> {
        let (given, names) = (self.node.name().or(self.node.text()), Vec::from_iter(names));
        let is_known = self.node.name().is_some_and(|name| names.contains(&&**name));
        let hint = given.filter(|_| !is_known).map(|given| did_you_mean(given, names)).unwrap_or_default();
        let found: String = self.node.to_string().lines().next().unwrap_or_default().chars().take(40).collect();
        let subject = if let Some((_, Turn::Key(key))) = self.came_from { format!("{key}: ") } else { String::new() };
        self.refuse("bad-value", format!("{subject}expected {what}, found {found}{hint}"));
        None
    }

    fn child(&'a self, turn: Turn<'a>, node: &'a Node) -> Self {
        Self { node, came_from: Some((self, turn)), report: self.report }
    }

    /// Checks that this is a struct, and warns of each field that is not `known`.
    pub fn fields(&self, known: &[&str]) {
        if !matches!(self.node, Node::Struct(..) | Node::Word(_)) {
            self.expected::<()>(&format!("({}: .., ..)", known[0]));
        }
        for (key, value) in self.node.entries().iter().filter(|(key, _)| !known.contains(&&**key)) {
            let message = format!("there is no field \"{key}\" here{}", did_you_mean(key, known.iter().copied()));
            self.child(Turn::Key(key), value).warn("unknown-field", message);
        }
    }

    /// `None` if it is left out.
    pub fn get<T>(&self, key: &str, reader: impl FnOnce(&Cursor) -> Option<T>) -> Option<T> {
        reader(&self.child(Turn::Key(key), self.node.get(key).filter(|node| !node.is_none())?))
    }

    pub fn require<T>(&self, key: &str, reader: impl FnOnce(&Cursor) -> Option<T>) -> Option<T> {
        if self.node.get(key).is_none_or(Node::is_none) {
            self.refuse("bad-value", format!("`{key}` is missing"));
        }
        self.get(key, reader)
    }

    pub fn item<T>(&self, index: usize, reader: impl FnOnce(&Cursor) -> Option<T>) -> Option<T> {
        reader(&self.child(Turn::Index(index), self.node.items().get(index)?))
    }

    /// The items of a list field that could be read.
    pub fn list<T>(&self, key: &str, mut reader: impl FnMut(&Cursor) -> Option<T>) -> Vec<T> {
        let items = self.get(key, |list| match list.node {
            Node::List(items) => Some((0..items.len()).filter_map(|index| list.item(index, &mut reader)).collect()),
            _ => list.expected("a list [..]"),
        });
        items.unwrap_or_default()
    }

    pub fn map<T>(&self, key: &str, mut reader: impl FnMut(&Cursor) -> Option<T>) -> Vec<(Name, T)> {
        let entries = self.get(key, |map| match map.node {
            Node::Map(entries) => {
                let read =
                    |(key, value): &(Name, Node)| Some((key.clone(), reader(&map.child(Turn::Key(key), value))?));
                Some(entries.iter().filter_map(read).collect())
            }
            _ => map.expected("a map {\"name\": ..}"),
        });
        entries.unwrap_or_default()
    }

    /// `(a, b)`, which `example` shows.
    pub fn pair<A, B>(
        &self,
        example: &str,
        first: impl FnOnce(&Cursor) -> Option<A>,
        second: impl FnOnce(&Cursor) -> Option<B>,
    ) -> Option<(A, B)> {
        match self.node {
            Node::Tuple(None, items) if items.len() == 2 => self.item(0, first).zip(self.item(1, second)),
            _ => self.expected(example),
        }
    }

    /// The name before the brackets, and how many unnamed arguments are in them.
    pub fn variant(&self) -> (&'a str, usize) {
        (self.node.name().map_or("", |name| name), self.node.items().len())
    }
}

pub(super) fn text(cursor: &Cursor) -> Option<Name> {
    cursor.node.text().cloned().or_else(|| cursor.expected("text in quotes"))
}

pub(super) fn number(cursor: &Cursor) -> Option<f64> {
    cursor.node.number().or_else(|| cursor.expected("a number"))
}

pub(super) fn count(cursor: &Cursor) -> Option<u32> {
    let whole = cursor.node.number().filter(|number| f64::from(*number as u32) == *number);
    whole.map(|number| number as u32).or_else(|| cursor.expected("a whole number that is not negative"))
}

pub(super) fn seconds(cursor: &Cursor) -> Option<myrio_runtime::Flicks> {
    const CENTURY: f64 = 3.2e9;
    let seconds = cursor.node.number().filter(|seconds| (0.0..=CENTURY).contains(seconds));
    seconds.map(myrio_runtime::Flicks::from_seconds).or_else(|| cursor.expected("seconds, from 0 up to a century"))
}

pub(super) fn flag(cursor: &Cursor) -> Option<bool> {
    if let Node::Bool(flag) = cursor.node {
        Some(*flag)
    } else {
        cursor.expected_one_of("true or false", ["true", "false"])
    }
}

/// One of some bare words.
pub(super) fn word<T: Copy>(words: &[(&str, T)]) -> impl Fn(&Cursor) -> Option<T> {
    move |cursor| {
        let found = words.iter().find(|(word, _)| cursor.variant() == (word, 0)).map(|(_, value)| *value);
        found.or_else(|| {
            let words = Vec::from_iter(words.iter().map(|(word, _)| *word));
            cursor.expected_one_of(&format!("one of {}", words.join(", ")), words)
        })
    }
}
