//! A document's content: RON as a tree, with nothing assumed about what it means.

use myrio_runtime::{Color, Field, Kind, Name, Step, Value};

/// One RON value. `Some(..)` is read as what is inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// `true` or `false`.
    Bool(bool),
    /// Whole or not. One that was read from a file is finite.
    Number(f64),
    /// What is between quotes, with its escapes read.
    Text(Name),
    /// A bare name, such as `Forever` or `None`.
    Word(Name),
    /// `[a, b]`.
    List(Vec<Node>),
    /// `{"key": value}`, in file order.
    Map(Vec<(Name, Node)>),
    /// `(a, b)`, or with a name, `Times(1)`.
    Tuple(Option<Name>, Vec<Node>),
    /// `(key: value)`, or with a name, `Sprite(key: value)`. Empty brackets are one too.
    Struct(Option<Name>, Vec<(Name, Node)>),
    /// RON that no field can hold, kept as it was written.
    Raw(Name),
}

impl Node {
    /// A struct with these fields.
    pub fn record<const N: usize>(name: Option<&str>, fields: [(&str, Node); N]) -> Self {
        Self::Struct(name.map(Name::from), fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// Such as `Times(1)`.
    pub fn call(name: &str, argument: impl Into<Node>) -> Self {
        Self::Tuple(Some(name.into()), vec![argument.into()])
    }

    /// Such as `(1, 2, 3)`.
    pub fn vector(numbers: &[f64]) -> Self {
        Self::Tuple(None, numbers.iter().map(|number| Self::Number(*number)).collect())
    }

    /// The name before the brackets, or a bare one.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Word(name) => Some(name),
            Self::Tuple(name, _) | Self::Struct(name, _) => name.as_ref(),
            _ => None,
        }
    }

    /// Whether it is the word `None`.
    pub fn is_none(&self) -> bool {
        matches!(self, Self::Word(word) if &**word == "None")
    }

    /// `None` unless it is a [`Node::Text`].
    pub fn text(&self) -> Option<&Name> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// `None` unless it is a [`Node::Number`].
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Those of a list or tuple. Any other node has none.
    pub fn items(&self) -> &[Node] {
        if let Self::List(items) | Self::Tuple(_, items) = self { items } else { &[] }
    }

    /// Those of a map or struct. Any other node has none.
    pub fn entries(&self) -> &[(Name, Node)] {
        if let Self::Map(entries) | Self::Struct(_, entries) = self { entries } else { &[] }
    }

    /// The value of a field, or of a map's key.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|(known, _)| **known == *key).map(|(_, value)| value)
    }

    /// A field, if it is text.
    pub fn text_at(&self, key: &str) -> Option<&Name> {
        self.get(key)?.text()
    }

    /// A field's items, which are none if it is left out.
    pub fn items_at(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Self::items)
    }

    /// The position among this node's items or entries that a step leads to.
    pub(crate) fn position(&self, step: &Step) -> Option<usize> {
        match (step, self) {
            (Step::Index(index), _) => (*index < self.items().len()).then_some(*index),
            (Step::Key(key), Self::List(items)) => items.iter().position(|item| item.name() == Some(key)),
            (Step::Key(key), _) => self.entries().iter().position(|(known, _)| known == key),
        }
    }

    /// The node that a path leads to. In a list, a key finds the item of that name, such as a component.
    pub fn at(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(self, |node, step| {
            let position = node.position(step)?;
            node.items().get(position).or_else(|| Some(&node.entries().get(position)?.1))
        })
    }

    /// As [`Node::at`], to change it.
    pub fn at_mut(&mut self, path: &[Step]) -> Option<&mut Node> {
        path.iter().try_fold(self, |node, step| match (node.position(step)?, node) {
            (position, Self::List(items) | Self::Tuple(_, items)) => items.get_mut(position),
            (position, Self::Map(entries) | Self::Struct(_, entries)) => Some(&mut entries.get_mut(position)?.1),
            _ => None,
        })
    }

    /// Makes it a struct first if it has no entries to change, as a bare `Transform` has none.
    pub(crate) fn entries_mut(&mut self) -> &mut Vec<(Name, Node)> {
        if !matches!(self, Self::Map(_) | Self::Struct(..)) {
            *self = Self::Struct(self.name().cloned(), Vec::new());
        }
        let (Self::Map(entries) | Self::Struct(_, entries)) = self else { unreachable!() };
        entries
    }

    /// Sets a field, or with `None` leaves it out.
    pub fn set(&mut self, key: &str, value: Option<Node>) {
        if value.is_none() && self.get(key).is_none() {
            return;
        }
        let entries = self.entries_mut();
        match (entries.iter().position(|(known, _)| **known == *key), value) {
            (Some(position), Some(value)) => entries[position].1 = value,
            (Some(position), None) => drop(entries.remove(position)),
            (None, Some(value)) => {
                // Short fields read best above the long lists.
                let is_long = |key: &str| matches!(key, "components" | "layers" | "states" | "links" | "trace");
                let before = entries.iter().position(|(known, _)| is_long(known) && !is_long(key));
                entries.insert(before.unwrap_or(entries.len()), (key.into(), value));
            }
            (None, None) => {}
        }
    }

    /// A field, which is made `empty` first if it is absent or of another shape.
    fn collection_mut(&mut self, key: &str, empty: Node) -> &mut Node {
        if self.get(key).map(std::mem::discriminant) != Some(std::mem::discriminant(&empty)) {
            self.set(key, Some(empty));
        }
        self.at_mut(&[key.into()]).expect("it has just been set")
    }

    /// A field's items. It is made an empty list first if it is absent or of another shape.
    pub fn list_mut(&mut self, key: &str) -> &mut Vec<Node> {
        let Self::List(items) = self.collection_mut(key, Self::List(Vec::new())) else { unreachable!() };
        items
    }

    /// A field, which is made an empty map first if it is absent or of another shape.
    pub(crate) fn map_mut(&mut self, key: &str) -> &mut Node {
        self.collection_mut(key, Self::Map(Vec::new()))
    }

    /// What it would be as a field's value, before the field's kind is known.
    pub fn to_value(&self) -> Value {
        let named =
            |entries: &[(Name, Node)]| entries.iter().map(|(key, item)| (key.clone(), item.to_value())).collect();
        let list = |items: &[Node]| Value::List(items.iter().map(Self::to_value).collect());
        match self {
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) | Self::Raw(text) => Value::Text(text.clone()),
            Self::Word(_) if self.is_none() => Value::None,
            Self::Word(word) => Value::Choice(word.clone(), Vec::new()),
            Self::List(items) => list(items),
            Self::Map(entries) | Self::Struct(None, entries) => Value::Map(named(entries)),
            Self::Struct(Some(name), entries) => Value::Choice(name.clone(), named(entries)),
            Self::Tuple(None, items) => match items[..] {
                [Self::Number(x), Self::Number(y)] => Value::Vec2([x, y].into()),
                [Self::Number(x), Self::Number(y), Self::Number(z)] => Value::Vec3([x, y, z].into()),
                [Self::Number(r), Self::Number(g), Self::Number(b), Self::Number(a)] => Color([r, g, b, a]).into(),
                _ => list(items),
            },
            // No kind accepts this, and the message then shows what was written.
            Self::Tuple(Some(_), _) => Value::Choice(self.to_string().into(), Vec::new()),
        }
    }

    /// How a value of this kind is written. Ids and paths are text already.
    pub fn from_value(value: &Value, kind: &Kind) -> Self {
        let inner = if let Kind::List(inner) | Kind::Map(inner) = kind { inner } else { kind };
        let written =
            |((key, item), field): (&(Name, Value), &Field)| (key.clone(), Self::from_value(item, &field.kind));
        match value {
            Value::None | Value::Entity(_) | Value::Asset(_) => Self::Word("None".into()),
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Integer(integer) => Self::Number(*integer as f64),
            Value::Number(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Vec2(_) | Value::Vec3(_) => Self::vector(value.axes()),
            Value::Color(color) => Self::Text(color.to_string().into()),
            Value::List(items) => Self::List(items.iter().map(|item| Self::from_value(item, inner)).collect()),
            Value::Map(members) if let Kind::Record(table) = kind => {
                let given = members.iter().zip(&table.fields).filter(|((_, item), field)| *item != field.default);
                Self::Struct(None, given.map(written).collect())
            }
            Value::Map(entries) => {
                Self::Map(entries.iter().map(|(key, item)| (key.clone(), Self::from_value(item, inner))).collect())
            }
            Value::Choice(option, members) if members.is_empty() => {
                if crate::text::is_identifier(option) {
                    Self::Word(option.clone())
                } else {
                    Self::Text(option.clone())
                }
            }
            Value::Choice(option, members) => {
                let Kind::Choice(options) = kind else {
                    let members = members.iter().map(|(key, item)| (key.clone(), Self::from_value(item, &Kind::Any)));
                    return Self::Struct(Some(option.clone()), members.collect());
                };
                let fields = options.iter().filter(|known| known.name == *option).flat_map(|known| &known.fields);
                let is_blank =
                    |value: &Value| *value == Value::None || value.as_text().is_some_and(|text| text.is_empty());
                let given =
                    members.iter().zip(fields).filter(|((_, item), field)| !(is_blank(item) && *item == field.default));
                Self::Struct(Some(option.clone()), given.map(written).collect())
            }
        }
    }
}

impl From<f64> for Node {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Node {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Name> for Node {
    fn from(text: &Name) -> Self {
        Self::Text(text.clone())
    }
}
