//! Where components live: for each type, a packed column.

use crate::{Entity, Record, Value};
use std::any::Any;

/// Values for some of the entities, packed, with lookup by slot.
pub(crate) struct Column<T> {
    row_of_slot: Vec<u32>,
    entities: Vec<Entity>,
    values: Vec<T>,
}

const ABSENT: u32 = u32::MAX;

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self { row_of_slot: Vec::new(), entities: Vec::new(), values: Vec::new() }
    }
}

impl<T> Column<T> {
    #[inline]
    fn row(&self, entity: Entity) -> Option<usize> {
        let row = *self.row_of_slot.get(entity.slot())? as usize;
        (*self.entities.get(row)? == entity).then_some(row)
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.row(entity).map(|row| &self.values[row])
    }

    #[inline]
    pub fn has(&self, entity: Entity) -> bool {
        self.row(entity).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.row(entity).map(|row| &mut self.values[row])
    }

    pub fn insert(&mut self, entity: Entity, value: T) {
        if let Some(row) = self.row(entity) {
            self.values[row] = value;
            return;
        }
        if self.row_of_slot.len() <= entity.slot() {
            self.row_of_slot.resize(entity.slot() + 1, ABSENT);
        }
        self.row_of_slot[entity.slot()] = self.values.len() as u32;
        self.entities.push(entity);
        self.values.push(value);
    }

    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let row = self.row(entity)?;
        self.row_of_slot[self.entities.last()?.slot()] = row as u32;
        self.row_of_slot[entity.slot()] = ABSENT;
        self.entities.swap_remove(row);
        Some(self.values.swap_remove(row))
    }

    pub fn clear(&mut self) {
        self.entities.clear();
        self.values.clear();
    }

    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.entities.iter().copied().zip(&self.values)
    }
}

impl<T: Record> Column<T> {
    pub fn store(default: T) -> Box<dyn Store> {
        Box::new(Components { column: Self::default(), default })
    }
}

pub(super) struct Components<T> {
    pub column: Column<T>,
    default: T,
}

/// A column of components, reached through their field table.
pub(crate) trait Store: Any + Send + Sync {
    fn has(&self, entity: Entity) -> bool;
    fn entities(&self) -> &[Entity];
    fn add_default(&mut self, entity: Entity);
    fn reserve(&mut self, more: usize);
    fn remove(&mut self, entity: Entity);
    fn get(&self, entity: Entity, field: usize) -> Option<Value>;
    fn set(&mut self, entity: Entity, field: usize, value: Value);
}

impl<T: Record> Store for Components<T> {
    fn has(&self, entity: Entity) -> bool {
        self.column.row(entity).is_some()
    }

    fn entities(&self) -> &[Entity] {
        self.column.entities()
    }

    fn add_default(&mut self, entity: Entity) {
        self.column.insert(entity, self.default.clone());
    }

    fn reserve(&mut self, more: usize) {
        self.column.entities.reserve(more);
        self.column.values.reserve(more);
    }

    fn remove(&mut self, entity: Entity) {
        self.column.remove(entity);
    }

    fn get(&self, entity: Entity, field: usize) -> Option<Value> {
        self.column.get(entity).map(|component| component.get(field))
    }

    fn set(&mut self, entity: Entity, field: usize, value: Value) {
        if let Some(component) = self.column.get_mut(entity) {
            component.set(field, value);
        }
    }
}
