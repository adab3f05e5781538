//! Edits to a data table. Rows and columns go by their positions in the file.

use super::{fields::written, unused_name};
use crate::{Document, Error, FileKind, Node, Project, Result, read};
use myrio_runtime::{Field, Kind, Name, Refusal, Value, place};

impl Project {
    /// A table with one column of text and no rows.
    pub fn new_data(&mut self, name: &str) -> Name {
        let columns = Node::List(vec![column_node(&Field::new("name", Kind::Text, "".into()))]);
        let document = Document::new(FileKind::Data, [("columns", columns), ("rows", Node::List(Vec::new()))]);
        self.add_document("New data table", "data/", name, document)
    }
}

/// Edits to one data table. Rows and columns go by their positions in the file.
pub struct DataEdits<'a> {
    /// Gets the edits, in its open undo step.
    pub project: &'a mut Project,
    /// The table's path.
    pub file: &'a Name,
}

fn refused(refusal: Refusal) -> Error {
    Error::Refused(refusal.message)
}

fn kind_node(kind: &Kind) -> Node {
    match kind {
        Kind::List(item) => Node::call("List", kind_node(item)),
        Kind::Record(table) => Node::call("Record", Node::List(table.fields.iter().map(column_node).collect())),
        Kind::Choice(options) => {
            Node::call("Choice", Node::List(options.iter().map(|option| (&option.name).into()).collect()))
        }
        _ => Node::Word(
            read::column_kinds().into_iter().find(|(_, known)| known == kind).map_or("None", |(word, _)| word).into(),
        ),
    }
}

fn column_node(column: &Field) -> Node {
    let text = |text: &str| (!text.is_empty()).then(|| text.into());
    let has_default = column.default != column.clamp(column.kind.blank());
    let values = [
        Some((&column.name).into()),
        Some(kind_node(&column.kind)),
        has_default.then(|| Node::from_value(&column.default, &column.kind)),
        column.min.map(Node::from),
        column.max.map(Node::from),
        column.precision.map(|digits| f64::from(digits).into()),
        text(&column.unit),
        text(&column.doc),
        (!column.former_names.is_empty()).then(|| Node::List(column.former_names.iter().map(Node::from).collect())),
    ];
    let given = read::COLUMN_FIELDS.into_iter().zip(values).filter_map(|(key, value)| Some((key.into(), value?)));
    Node::Struct(None, given.collect())
}

/// What a value becomes in a column of another kind, if anything.
fn converted(value: Value, kind: &Kind) -> Option<Value> {
    kind.conform(value.clone()).ok().or_else(|| match (kind, value) {
        (Kind::List(item), Value::List(items)) => {
            Some(Value::List(items.into_iter().filter_map(|one| converted(one, item)).collect()))
        }
        (Kind::List(item), one) => Some(Value::List(vec![converted(one, item)?])),
        (_, Value::List(items)) => converted(items.into_iter().next()?, kind),
        (_, Value::None) => None,
        (Kind::Text, value) => Some(value.to_string().into()),
        (Kind::Integer, Value::Number(number)) => Some(Value::Integer(number.round() as i64)),
        (_, Value::Text(text)) => converted(Value::Number(text.trim().parse().ok()?), kind),
        _ => None,
    })
}

impl DataEdits<'_> {
    /// In file order. Empty if the file cannot be read.
    pub fn columns(&self) -> Vec<Field> {
        self.project.document(self.file).map(read::data_columns).unwrap_or_default()
    }

    fn rows(&self) -> &[Node] {
        self.project.document(self.file).map_or(&[], |document| document.root().items_at("rows"))
    }

    /// With the rows that have mistakes.
    pub fn row_count(&self) -> usize {
        self.rows().len()
    }

    /// The column's default, if the cell is left out or is not of its kind.
    pub fn cell(&self, row: usize, column: &Field) -> Value {
        let node = self.rows().get(row).and_then(|row| written(row, column));
        node.and_then(|node| column.kind.conform(node.to_value()).ok()).unwrap_or_else(|| column.default.clone())
    }

    fn column(&self, index: usize) -> Result<Field> {
        self.columns().into_iter().nth(index).ok_or_else(|| Error::Refused(format!("{} has no such column", self.file)))
    }

    fn update(&mut self, label: &str, change: impl FnOnce(&mut Node)) {
        self.project.update(label, self.file, place![], change);
    }

    /// Refuses a value that is not of the column's kind, or is outside its range.
    pub fn set_cell(&mut self, row: usize, column: usize, value: Value) -> Result<()> {
        let (columns, field) = (self.columns(), self.column(column)?);
        let node = Node::from_value(&field.conform(value).map_err(refused)?, &field.kind);
        self.project.update(&format!("Set {}", field.name), self.file, place!["rows", row], |row| {
            let (cells, is_own) =
                (row.entries_mut(), |key: &Name| *key == field.name || field.former_names.contains(key));
            match cells.iter().position(|(key, _)| is_own(key)) {
                Some(position) => cells[position] = (field.name.clone(), node),
                None => {
                    let later =
                        cells.iter().position(|(key, _)| columns[column..].iter().any(|later| later.name == *key));
                    cells.insert(later.unwrap_or(cells.len()), (field.name.clone(), node));
                }
            }
        });
        Ok(())
    }

    /// Its cells are at their defaults.
    pub fn add_row(&mut self, at: usize) {
        self.insert_row("Add row", at, Node::Struct(None, Vec::new()));
    }

    /// Puts the copy just below it.
    pub fn duplicate_row(&mut self, row: usize) {
        self.rows().get(row).cloned().into_iter().for_each(|copy| self.insert_row("Duplicate row", row + 1, copy));
    }

    fn insert_row(&mut self, label: &str, at: usize, row: Node) {
        let at = at.min(self.row_count());
        self.update(label, |root| root.list_mut("rows").insert(at, row));
    }

    /// Does nothing if there is no such row.
    pub fn remove_row(&mut self, row: usize) {
        if row < self.row_count() {
            self.update("Remove row", |root| drop(root.list_mut("rows").remove(row)));
        }
    }

    /// `to` is its position afterwards.
    pub fn move_row(&mut self, from: usize, to: usize) {
        self.move_item("Move row", "rows", from, to);
    }

    /// The rows keep their text.
    pub fn move_column(&mut self, from: usize, to: usize) {
        self.move_item("Move column", "columns", from, to);
    }

    fn move_item(&mut self, label: &str, list: &str, from: usize, to: usize) {
        self.project.update(label, self.file, place![list], |list| {
            if let Node::List(items) = list
                && from.max(to) < items.len()
            {
                let item = items.remove(from);
                items.insert(to, item);
            }
        });
    }

    /// Adds a last column of text, and returns its position.
    pub fn add_column(&mut self) -> usize {
        let columns = self.columns();
        let is_taken = |name: &str| {
            columns
                .iter()
                .flat_map(|column| column.former_names.iter().chain([&column.name]))
                .any(|known| **known == *name)
        };
        let column = column_node(&Field::new(&unused_name("column", "_", is_taken), Kind::Text, "".into()));
        self.update("Add column", |root| root.list_mut("columns").push(column));
        columns.len()
    }

    /// Takes its cells out too.
    pub fn remove_column(&mut self, index: usize) -> Result<()> {
        let column = self.column(index)?;
        self.update("Remove column", |root| {
            root.list_mut("columns").remove(index);
            for row in root.list_mut("rows") {
                column.former_names.iter().chain([&column.name]).for_each(|key| row.set(key, None));
            }
        });
        Ok(())
    }

    /// The cells follow a new name, kind, range or renamed option; one that cannot goes back to the default.
    /// A column that has cells keeps its former name, for rows that another branch adds.
    pub fn set_column(&mut self, index: usize, mut new: Field) -> Result<()> {
        let (columns, old) = (self.columns(), self.column(index)?);
        if !crate::text::is_identifier(&new.name) {
            return Err(Error::Refused(format!("\"{}\" cannot name a column: use letters, digits and _", new.name)));
        }
        if new.name != old.name && columns.iter().any(|column| column.name == new.name) {
            return Err(Error::Refused(format!("there is a column named \"{}\" already", new.name)));
        }
        if new.min.zip(new.max).is_some_and(|(min, max)| min > max) {
            return Err(Error::Refused("a range goes from low to high".into()));
        }
        let (old_options, new_options) = (options_of(&old.kind), options_of(&new.kind));
        let gone = old_options
            .iter()
            .enumerate()
            .filter(|(_, option)| !new_options.is_empty() && !new_options.contains(option));
        let heir = |at: usize| {
            new_options.get(at).filter(|heir| new_options.len() == old_options.len() && !old_options.contains(heir))
        };
        let mut renames = Vec::new();
        for (at, option) in gone {
            let uses_it = |row: &Node| {
                written(row, &old).is_some_and(|cell| {
                    is_option(cell, option) || cell.items().iter().any(|item| is_option(item, option))
                })
            };
            match (heir(at), self.rows().iter().position(uses_it)) {
                (Some(heir), _) => renames.push((option.clone(), Value::Choice(heir.clone(), Vec::new()))),
                (None, Some(row)) => {
                    return Err(Error::Refused(format!("row {} still has \"{option}\"; change that first", row + 1)));
                }
                (None, None) => {}
            }
        }
        let renamed_default =
            renames.iter().find(|(option, _)| matches!(&new.default, Value::Choice(default, _) if default == option));
        new.default = renamed_default.map_or(new.default.clone(), |(_, heir)| heir.clone());
        new.default = new.clamp(converted(new.default.clone(), &new.kind).unwrap_or_else(|| new.kind.blank()));
        let has_cells = self.rows().iter().any(|row| written(row, &old).is_some());
        new.former_names.extend(has_cells.then(|| old.name.clone()));
        new.former_names.retain(|former| *former != new.name);
        let (before, after) = (column_node(&old), column_node(&new));
        self.update("Change column", |root| {
            let columns = root.list_mut("columns");
            for key in read::COLUMN_FIELDS.into_iter().filter(|key| before.get(key) != after.get(key)) {
                columns[index].set(key, after.get(key).cloned());
            }
            // A former name that is in use again would be read for both columns.
            for column in columns {
                if let Some(Node::List(names)) = column.at_mut(&place!["was"]) {
                    names.retain(|name| name.text() != Some(&new.name));
                }
            }
            root.list_mut("rows").iter_mut().for_each(|row| follow_column(row, &old, &new, &renames));
        });
        Ok(())
    }
}

fn options_of(kind: &Kind) -> Vec<Name> {
    match kind {
        Kind::Choice(options) => options.iter().map(|option| option.name.clone()).collect(),
        Kind::List(item) => options_of(item),
        _ => Vec::new(),
    }
}

fn is_option(node: &Node, option: &Name) -> bool {
    node.name().or(node.text()) == Some(option)
}

/// `renames` holds each option of a choice that has got another name, with what it becomes.
fn follow_column(row: &mut Node, old: &Field, new: &Field, renames: &[(Name, Value)]) {
    let is_own = |key: &Name| *key == old.name || old.former_names.contains(key);
    let Some(position) = row.entries().iter().position(|(key, _)| is_own(key)) else { return };
    let cells = row.entries_mut();
    let (key, node) = &mut cells[position];
    *key = new.name.clone();
    for item in if let Node::List(items) = node { &mut items[..] } else { std::slice::from_mut(node) } {
        let heir = renames.iter().find(|(option, _)| is_option(item, option));
        heir.into_iter().for_each(|(_, heir)| *item = Node::from_value(heir, &Kind::Any));
    }
    let is_retyped = (&old.kind, old.min, old.max) != (&new.kind, new.min, new.max);
    if !is_retyped || new.conform(node.to_value()).is_ok() {
        return;
    }
    match converted(old.kind.conform(node.to_value()).unwrap_or_else(|_| node.to_value()), &new.kind) {
        Some(value) => *node = Node::from_value(&new.clamp(value), &new.kind),
        None => drop(cells.remove(position)),
    }
}
