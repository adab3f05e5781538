//! Numbers that a memory scanner does not find, and that notice being changed behind their back.

use super::{Field, FieldType, Kind, Record, Value};
use bytemuck::{Pod, Zeroable};
use std::cell::Cell;
use std::marker::PhantomData;

thread_local! {
    static KEYS: Cell<u64> = const { Cell::new(0) };
    static HAS_NOTICED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a guarded number that this thread has read since the last call had been tampered with.
pub(crate) fn take_tampering() -> bool {
    HAS_NOTICED.take()
}

/// An `i64` or an `f64`, held as three copies under masks of their own, so that two outvote a changed one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Guarded<T>([[u64; 2]; 3], PhantomData<T>);

impl<T: Pod> Guarded<T> {
    /// It takes fresh masks, so equal numbers look different in memory.
    pub fn new(number: T) -> Self {
        let copy = |_| {
            let mut state = KEYS.get();
            let mask = crate::world::next_bits(&mut state);
            KEYS.set(state);
            [bytemuck::cast::<T, u64>(number) ^ mask, mask]
        };
        Self(std::array::from_fn(copy), PhantomData)
    }

    /// If the copies differ, the step that is played on this thread ends with a `tampered` error.
    pub fn get(&self) -> T {
        let [first, second, third] = self.0.map(|[masked, mask]| masked ^ mask);
        if first != second || first != third {
            HAS_NOTICED.set(true);
        }
        bytemuck::cast(if first == second { first } else { third })
    }

    /// Takes fresh masks, after checking the old copies as [`Guarded::get`] does.
    pub fn set(&mut self, number: T) {
        // Or writing would wipe out the evidence.
        self.get();
        *self = Self::new(number);
    }
}

impl<T: Pod> Default for Guarded<T> {
    fn default() -> Self {
        Self::new(T::zeroed())
    }
}

impl<T: Pod + FieldType> FieldType for Guarded<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn to_value(&self) -> Value {
        self.get().to_value()
    }

    fn from_value(value: Value) -> Option<Self> {
        T::from_value(value).map(Self::new)
    }
}

/// A field of a component that is known only by its table.
#[derive(Clone)]
pub(crate) enum Slot {
    Plain(Value),
    Integer(Guarded<i64>),
    Number(Guarded<f64>),
}

impl Slot {
    pub fn new(field: &Field) -> Self {
        match field.default {
            Value::Integer(integer) if field.guarded => Self::Integer(Guarded::new(integer)),
            Value::Number(number) if field.guarded => Self::Number(Guarded::new(number)),
            _ => Self::Plain(field.default.clone()),
        }
    }
}

impl Record for Vec<Slot> {
    fn get(&self, field: usize) -> Value {
        match self.as_slice().get(field) {
            Some(Slot::Plain(value)) => value.clone(),
            Some(Slot::Integer(integer)) => integer.to_value(),
            Some(Slot::Number(number)) => number.to_value(),
            None => Value::None,
        }
    }

    fn set(&mut self, field: usize, value: Value) {
        match (self.get_mut(field), value) {
            (Some(Slot::Plain(held)), value) => *held = value,
            (Some(Slot::Integer(held)), Value::Integer(integer)) => held.set(integer),
            (Some(Slot::Number(held)), Value::Number(number)) => held.set(number),
            _ => {}
        }
    }
}
