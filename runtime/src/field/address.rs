use super::{Field, Kind, Table, Value};
use crate::{ComponentId, Refusal};
use serde::{Deserialize, Serialize};

/// A field path such as `Transform.position.x`, as indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Address {
    /// In the registry that made the address.
    pub component: ComponentId,
    /// Its index in the component's table.
    pub field: usize,
    /// What follows the field's name in the path, if anything does.
    pub part: Part,
}

/// How much of a field an [`Address`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part {
    /// All of its value.
    Whole,
    /// One number of a vector or a colour.
    Axis(u8),
    /// A field of one option of a choice. It is there only while that option is chosen.
    /// A record counts as a choice of one option.
    Member {
        /// Its index among the choice's options. 0 for a record.
        option: u8,
        /// Its index in that option's table.
        member: u8,
    },
}

impl Part {
    pub(crate) fn named(field: &Field, name: &str) -> Result<Self, Refusal> {
        let axis = |names: &[&str]| names.iter().position(|axis| *axis == name).map(|axis| Self::Axis(axis as u8));
        let member = |(option, table): (usize, &Table)| {
            Some(Self::Member { option: option as u8, member: table.index_of(name)?.try_into().ok()? })
        };
        let part = match &field.kind {
            Kind::Vec2 => axis(&["x", "y"]),
            Kind::Vec3 => axis(&["x", "y", "z"]),
            Kind::Color => axis(&["r", "g", "b", "a"]),
            Kind::Choice(options) => options.iter().enumerate().find_map(member),
            Kind::Record(table) => member((0, table)),
            _ => None,
        };
        let unknown = || format!("{} is {}, and has no part \"{name}\"", field.name, field.kind.describe());
        part.ok_or_else(|| Refusal::new("unknown-field", unknown()))
    }

    /// Whether [`Part::kind`] can find it.
    pub(crate) fn is_of(self, field: &Field) -> bool {
        let Self::Member { option, member } = self else { return true };
        let table = match &field.kind {
            Kind::Choice(options) => options.get(usize::from(option)),
            Kind::Record(table) => Some(table),
            _ => None,
        };
        table.is_some_and(|table| usize::from(member) < table.fields.len())
    }

    pub(crate) fn kind(self, field: &Field) -> &Kind {
        match (self, &field.kind) {
            (Self::Axis(_), _) => &Kind::Number,
            (Self::Member { option, member }, Kind::Choice(options)) => {
                &options[usize::from(option)].fields[usize::from(member)].kind
            }
            (Self::Member { member, .. }, Kind::Record(table)) => &table.fields[usize::from(member)].kind,
            _ => &field.kind,
        }
    }

    pub(crate) fn read(self, field: &Field, mut whole: Value) -> Option<Value> {
        match self {
            Self::Whole => Some(whole),
            Self::Axis(axis) => whole.axes().get(usize::from(axis)).map(|&number| number.into()),
            Self::Member { .. } => self.member(field, &mut whole).map(|(_, value)| std::mem::take(value)),
        }
    }

    /// `whole` with this part replaced, and brought into range.
    pub(crate) fn write(self, field: &Field, whole: impl FnOnce() -> Option<Value>, part: Value) -> Option<Value> {
        let value = match self {
            Self::Whole => part,
            Self::Axis(axis) => {
                let mut whole = whole()?;
                *whole.axes_mut().get_mut(usize::from(axis))? = part.as_number()?;
                whole
            }
            Self::Member { .. } => {
                let mut whole = whole()?;
                let (member, value) = self.member(field, &mut whole)?;
                *value = member.clamp(part);
                whole
            }
        };
        Some(field.clamp(value))
    }

    fn member<'a>(self, field: &'a Field, whole: &'a mut Value) -> Option<(&'a Field, &'a mut Value)> {
        let Self::Member { option, member } = self else { return None };
        let (table, index, members) = match (&field.kind, whole) {
            (Kind::Record(table), Value::Map(members)) => (table, usize::from(member), members),
            (Kind::Choice(options), Value::Choice(chosen, members)) => {
                // Options may share a member's name, as the range of a point light and of a spot light do.
                let name = &options.get(usize::from(option))?.fields.get(usize::from(member))?.name;
                let chosen = options.iter().find(|option| option.name == *chosen)?;
                (chosen, chosen.index_of(name)?, members)
            }
            _ => return None,
        };
        Some((table.fields.get(index)?, &mut members.get_mut(index)?.1))
    }
}
