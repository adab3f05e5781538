//! Prints new content: one line for each component, state, link and variable.

use crate::Node;
use std::fmt;

const INDENT: &str = "    ";

pub(crate) fn is_identifier(name: &str) -> bool {
    let is_keyword = matches!(name, "true" | "false" | "None" | "Some" | "inf" | "NaN");
    !is_keyword && myrio_runtime::graph::is_variable_name(name)
}

fn takes_lines(node: &Node) -> bool {
    match node {
        Node::List(items) => items.iter().any(|item| {
            matches!(item, Node::Struct(..))
                || item.items().iter().any(|part| matches!(part, Node::Text(_) | Node::Struct(..)))
        }),
        Node::Map(entries) => {
            entries.iter().any(|(_, value)| matches!(value, Node::Struct(..) | Node::Tuple(Some(_), _)))
        }
        Node::Struct(_, fields) => {
            fields.iter().any(|(key, value)| matches!(&**key, "version" | "states" | "keys") || takes_lines(value))
        }
        _ => false,
    }
}

pub(crate) struct Printer {
    pub out: String,
    pub newline: &'static str,
}

impl Printer {
    pub fn new(newline: &'static str) -> Self {
        Self { out: String::new(), newline }
    }

    /// The white space that the last line begins with.
    pub fn indent(&self) -> &str {
        let line = &self.out[self.out.rfind('\n').map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn deeper(&self) -> String {
        format!("{}{}", self.indent(), if self.indent().starts_with('\t') { "\t" } else { INDENT })
    }

    pub fn break_line(&mut self, indent: &str) {
        self.out.extend([self.newline, indent]);
    }

    pub fn key(&mut self, container: &Node, key: &str) {
        match container {
            Node::Map(_) => self.quoted(key),
            _ if is_identifier(key) => self.out.push_str(key),
            _ => self.out.extend(["r#", key]),
        }
        self.out.push_str(": ");
    }

    fn quoted(&mut self, text: &str) {
        self.out.push('"');
        for character in text.chars() {
            match character {
                '\'' => self.out.push(character),
                _ => self.out.extend(character.escape_debug()),
            }
        }
        self.out.push('"');
    }

    pub fn node(&mut self, node: &Node) {
        self.spread(node, takes_lines(node));
    }

    /// With `on_lines`, each of its items gets a line.
    fn spread(&mut self, node: &Node, on_lines: bool) {
        let (open, close) = match node {
            Node::Bool(flag) => return self.out.push_str(if *flag { "true" } else { "false" }),
            // Adding zero turns -0 into 0.
            Node::Number(number) if number.abs() < 1e15 => return self.out.push_str(&(number + 0.0).to_string()),
            Node::Number(number) => return self.out.push_str(&format!("{number:e}")),
            Node::Text(text) => return self.quoted(text),
            Node::Word(text) | Node::Raw(text) => return self.out.push_str(text),
            Node::List(_) => ('[', ']'),
            Node::Map(_) => ('{', '}'),
            Node::Tuple(..) | Node::Struct(..) => ('(', ')'),
        };
        self.out.push_str(node.name().map_or("", |name| name));
        self.out.push(open);
        let indents = on_lines.then(|| (self.indent().to_owned(), self.deeper()));
        let unnamed = node.items().iter().map(|item| (None, item));
        for (index, (key, value)) in
            unnamed.chain(node.entries().iter().map(|(key, value)| (Some(key), value))).enumerate()
        {
            match &indents {
                Some((_, inner)) => self.break_line(inner),
                None if index > 0 => self.out.push_str(", "),
                None => {}
            }
            key.into_iter().for_each(|key| self.key(node, key));
            let are_keys =
                key.is_some_and(|key| &**key == "keys") && matches!(value, Node::List(keys) if !keys.is_empty());
            self.spread(value, are_keys || takes_lines(value));
            self.out.extend(indents.is_some().then_some(','));
        }
        indents.into_iter().for_each(|(outer, _)| self.break_line(&outer));
        self.out.push(close);
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut printer = Printer::new("\n");
        printer.node(self);
        out.write_str(&printer.out)
    }
}
