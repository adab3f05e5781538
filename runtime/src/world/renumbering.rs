//! A saved world numbers components and fields as its own registry did. This finds them in today's, by name.

use crate::{Address, ComponentId, Name, Part, Refusal, Registry, Value};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A component's number and name, and the names of its fields.
pub(super) type Layout = (ComponentId, Name, Vec<Name>);

pub(super) fn layout_of(registry: &Registry, component: ComponentId) -> Layout {
    let table = registry.table(component);
    (component, table.name.clone(), table.fields.iter().map(|field| field.name.clone()).collect())
}

pub(super) struct Renumbering<'a> {
    registry: &'a Registry,
    /// A field that an edit during play took away has no name, and is `None`.
    numbers: BTreeMap<ComponentId, (ComponentId, Vec<Option<usize>>)>,
}

const UNLISTED: &str = "it names a component or a field that it does not list";

impl<'a> Renumbering<'a> {
    pub fn new(registry: &'a Registry, layouts: &[Layout]) -> Result<Self, String> {
        let find = |(old, name, fields): &Layout| {
            let new = registry.require(name)?;
            let field = |name: &Name| (!name.is_empty()).then(|| registry.table(new).require(name)).transpose();
            Ok((*old, (new, fields.iter().map(field).collect::<Result<_, _>>()?)))
        };
        let numbers = layouts.iter().map(find).collect::<Result<_, Refusal>>();
        let unfit = |refusal: Refusal| format!("it was saved with other components: {}", refusal.message);
        Ok(Self { registry, numbers: numbers.map_err(unfit)? })
    }

    pub fn component(&self, old: ComponentId) -> Result<ComponentId, String> {
        Ok(self.numbers.get(&old).ok_or(UNLISTED)?.0)
    }

    /// For a value that is written to part of a field.
    pub fn setting(&self, old: Address, value: Value) -> Result<(Address, Value), String> {
        let (component, fields) = self.numbers.get(&old.component).ok_or(UNLISTED)?;
        let new =
            Address { component: *component, field: fields.get(old.field).copied().flatten().ok_or(UNLISTED)?, ..old };
        value.require_finite().map_err(|refusal| refusal.message)?;
        // It is brought into range as it is written, and a tween may aim past the range.
        self.vetted(new, value.clone()).map(|_| (new, value))
    }

    /// For all the values of a component, as its store holds them.
    pub fn fields(&self, old: ComponentId, values: Vec<(usize, Value)>) -> Result<Vec<(usize, Value)>, String> {
        let (component, fields) = self.numbers.get(&old).ok_or(UNLISTED)?;
        let named = values.into_iter().filter_map(|(field, value)| Some(((*fields.get(field)?)?, value)));
        let vet = |(field, value)| {
            let vetted = |value| self.vetted(Address { component: *component, field, part: Part::Whole }, value);
            let value = match value {
                Value::List(own) if self.registry.is_inherited(*component) => {
                    Value::List(own.into_iter().map(vetted).collect::<Result<_, _>>()?)
                }
                value => vetted(value)?,
            };
            Ok((field, value))
        };
        named.map(vet).collect()
    }

    /// Playing and drawing trust their own fields' kinds and ranges. A game's code may keep what it likes in its own.
    fn vetted(&self, address: Address, value: Value) -> Result<Value, String> {
        static BUILT_IN: LazyLock<usize> = LazyLock::new(|| Registry::new().ids().count());
        let (Address { component, part, .. }, field) = (address, self.registry.field(address));
        let is_painted = || self.registry.painters().any(|(painted, _)| painted == component);
        let is_trusted = component.index() < *BUILT_IN || self.registry.is_inherited(component) || is_painted();
        let value = match part {
            _ if !part.is_of(field) => return Err(UNLISTED.into()),
            _ if !is_trusted => return Ok(value),
            Part::Whole => field.clamp(value),
            _ => value,
        };
        part.kind(field).conform(value).map_err(|refusal| refusal.about(&field.name).message)
    }
}
