//! Fields that clips key. Each remembers its rest value, and is worked out again whenever code or the host
//! is about to look.

use super::playback::Share;
use crate::sort::SmallSort;
use crate::{Address, ComponentId, Entity, Task, Value, World, part};
use rustc_hash::FxHashMap;

struct DrivenField {
    entity: Entity,
    address: Address,
    rest: Value,
    /// What the field held when it was last worked out. If it holds something else, code has set a new rest value.
    settled: Option<Value>,
    users: usize,
}

#[derive(Default)]
pub(super) struct DrivenFields {
    fields: Vec<Option<DrivenField>>,
    free: Vec<usize>,
    /// The rows of `fields`, which are few for any one component.
    by_component: FxHashMap<(Entity, ComponentId), Vec<(Address, usize)>>,
    values: Vec<Value>,
    rests: Vec<f64>,
    shares: Vec<Share>,
    writes: Vec<(Entity, usize, Value)>,
}

impl DrivenFields {
    fn row(&self, entity: Entity, address: Address) -> Option<usize> {
        let rows = self.by_component.get(&(entity, address.component))?;
        rows.iter().find(|(known, _)| *known == address).map(|(_, row)| *row)
    }

    pub fn contains(&self, entity: Entity, address: Address) -> bool {
        self.row(entity, address).is_some()
    }

    /// Whether any field of the component is keyed.
    pub fn touches(&self, entity: Entity, component: ComponentId) -> bool {
        self.by_component.contains_key(&(entity, component))
    }

    pub fn set_rest(&mut self, entity: Entity, address: Address, value: &Value) {
        if let Some(field) = self.row(entity, address).and_then(|index| self.fields[index].as_mut()) {
            field.rest = value.clone();
        }
    }
}

impl World {
    /// Whether a clip keys any field of the component. Such a field is up to date only at an event, a tick or a step's end.
    pub fn is_keyed(&self, entity: Entity, component: ComponentId) -> bool {
        self.driven.touches(entity, component)
    }

    pub(super) fn acquire_driven(&mut self, entity: Entity, address: Address) -> usize {
        let settled = self.read(entity, address);
        let known = self.driven.row(entity, address);
        let DrivenFields { fields, free, by_component, .. } = &mut self.driven;
        let index = known.unwrap_or_else(|| {
            let index = free.pop().unwrap_or(fields.len());
            fields.resize_with(fields.len().max(index + 1), || None);
            by_component.entry((entity, address.component)).or_default().push((address, index));
            index
        });
        let fresh = || DrivenField { entity, address, rest: settled.clone().unwrap_or_default(), settled, users: 0 };
        fields[index].get_or_insert_with(fresh).users += 1;
        index
    }

    /// When its last Animator lets go, a field goes back to rest.
    pub(super) fn release_driven(&mut self, index: usize) {
        self.driven.fields[index].iter_mut().for_each(|field| field.users -= 1);
        let Some(field) = self.driven.fields[index].take_if(|field| field.users == 0) else { return };
        self.driven.free.push(index);
        let key = (field.entity, field.address.component);
        let rows = self.driven.by_component.entry(key).or_default();
        rows.retain(|(_, row)| *row != index);
        if rows.is_empty() {
            self.driven.by_component.remove(&key);
        }
        if self.inherits(&field) {
            self.unkey(field.entity, field.address);
        } else if let Some(rest) = self.rest_of(&field) {
            self.store(field.entity, field.address, rest);
        }
    }

    /// Such a field keeps what clips give it apart, so its rest value is still there underneath.
    #[inline(always)]
    fn inherits(&self, field: &DrivenField) -> bool {
        self.registry().is_inherited(field.address.component) && part::meshes()
    }

    fn rest_of(&self, field: &DrivenField) -> Option<Value> {
        let held = self.read(field.entity, field.address)?;
        Some(if field.settled.as_ref() == Some(&held) && !self.inherits(field) { field.rest.clone() } else { held })
    }

    /// In a fixed order.
    pub(super) fn rest_values(&self) -> impl Iterator<Item = (Entity, Address, Value)> {
        let mut fields = Vec::from_iter(self.driven.fields.iter().flatten());
        fields.small_sort_by_key(|field| (field.entity, field.address));
        fields
            .into_iter()
            .filter(|field| !self.inherits(field))
            .filter_map(|field| Some((field.entity, field.address, self.rest_of(field)?)))
    }

    /// What a field holds apart from any clip.
    pub(super) fn rest_value(&self, entity: Entity, address: Address) -> Option<Value> {
        match self.driven.row(entity, address).and_then(|index| self.driven.fields[index].as_ref()) {
            Some(keyed) => self.rest_of(keyed),
            None => self.read(entity, address),
        }
    }

    /// Brings tweened and keyed fields and travelling cameras to the present instant.
    pub(super) fn settle(&mut self) {
        self.timed(Task::Fields, Self::settle_fields);
    }

    fn settle_fields(&mut self) {
        self.play_tweens();
        self.bind_animators();
        if self.driven.by_component.is_empty() || !part::animators() {
            return self.move_travellers();
        }
        let mut driven = std::mem::take(&mut self.driven);
        for field in driven.fields.iter().flatten() {
            if self.inherits(field) {
                self.unkey(field.entity, field.address);
            }
        }
        for field in driven.fields.iter_mut().flatten() {
            field.rest = self.rest_of(field).unwrap_or_default();
        }
        self.gather_writes(&mut driven);
        for (_, index, value) in driven.writes.drain(..) {
            if let Some(field) = &driven.fields[index]
                && self.read(field.entity, field.address).is_some_and(|held| held != value)
            {
                match self.inherits(field) {
                    true => self.store_override(field.entity, field.address, value, true),
                    false => self.store(field.entity, field.address, value),
                }
            }
        }
        self.move_travellers();
        for field in driven.fields.iter_mut().flatten() {
            field.settled = self.read(field.entity, field.address);
        }
        self.driven = driven;
    }

    fn gather_writes(&self, DrivenFields { fields, values, rests, shares, writes, .. }: &mut DrivenFields) {
        let mut is_shared = false;
        for (animator, playback) in self.animators.playbacks.iter() {
            if playback.targets.is_empty() || !playback.state.instance.has_begun {
                continue;
            }
            let targets = playback.targets.iter().map(|target| target.and_then(|index| fields[index].as_ref()));
            is_shared |= targets.clone().flatten().any(|field| field.users > 1);
            values.extend(targets.map(|field| field.map(|field| field.rest.clone()).unwrap_or_default()));
            playback.animate_fields(self.clock.now, values, rests, shares);
            let animated = playback.targets.iter().zip(values.drain(..));
            writes.extend(animated.filter_map(|(target, value)| Some((animator, (*target)?, value))));
        }
        // Of two Animators that key one field, the later in the scene wins.
        if is_shared {
            writes.small_sort_by_key(|(animator, index, _)| (*animator, *index));
        }
    }
}
