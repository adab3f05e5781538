//! Reading and writing components, by Rust type or by address.

use super::store::{Column, Components};
use crate::components::Transform;
use crate::{Address, ComponentId, Entity, Fields, Kind, Name, Part, Refusal, Result, ScriptRef, Value, World, part};
use std::any::Any;

/// Most of what clips key is one of these, so it is reached without making a value of the whole vector.
#[inline(always)]
fn axis_of(Transform { position, rotation, scale }: &mut Transform, field: usize, axis: u8) -> Option<&mut f64> {
    AsMut::<[f64; 3]>::as_mut([position, rotation, scale].into_iter().nth(field)?).get_mut(usize::from(axis))
}

impl World {
    pub(crate) fn column_at<T: 'static>(&self, component: ComponentId) -> Option<&Column<T>> {
        let store: &dyn Any = self.stores.get(component.index())?.as_ref();
        store.downcast_ref::<Components<T>>().map(|components| &components.column)
    }

    pub(crate) fn column<T: 'static>(&self) -> Option<&Column<T>> {
        self.column_at(self.registry().id_of_type::<T>()?)
    }

    /// `None` if the entity lacks the component, or its type is not in the registry.
    pub fn get<T: Fields>(&self, entity: Entity) -> Option<&T> {
        self.column()?.get(entity)
    }

    /// It counts as a change even if nothing is written. Unlike [`World::write`], it keeps no number in its range.
    pub fn get_mut<T: Fields>(&mut self, entity: Entity) -> Option<&mut T> {
        let component = self.registry().id_of_type::<T>().filter(|component| self.has(entity, *component))?;
        self.before_change(entity, component);
        self.stored_mut(entity, component)
    }

    pub(super) fn stored_mut<T: 'static>(&mut self, entity: Entity, component: ComponentId) -> Option<&mut T> {
        let store: &mut dyn Any = self.stores[component.index()].as_mut();
        store.downcast_mut::<Components<T>>()?.column.get_mut(entity)
    }

    /// Every component of a type, in no fixed order.
    pub fn all<T: Fields>(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.column().into_iter().flat_map(Column::iter)
    }

    /// Adds a component, or replaces the one that is there.
    pub fn insert<T: Fields>(&mut self, entity: Entity, component: T) -> Result<()> {
        let unregistered = || format!("{} is not in the registry", T::table().name);
        self.add(entity, self.registry().id_of_type::<T>().ok_or_else(unregistered)?)?;
        if let Some(stored) = self.get_mut(entity) {
            *stored = component;
        }
        Ok(())
    }

    /// In no fixed order.
    pub fn entities_with(&self, component: ComponentId) -> &[Entity] {
        self.stores[component.index()].entities()
    }

    /// False for an entity that has been destroyed.
    pub fn has(&self, entity: Entity, component: ComponentId) -> bool {
        self.stores.get(component.index()).is_some_and(|store| store.has(entity))
    }

    /// Those that it has, in the registry's order. It looks through every component type.
    pub fn components(&self, entity: Entity) -> impl Iterator<Item = ComponentId> {
        self.registry().ids().filter(move |component| self.has(entity, *component))
    }

    /// Adds a component at its defaults, unless the entity has it.
    pub fn add(&mut self, entity: Entity, component: ComponentId) -> Result<()> {
        self.require(entity)?;
        self.registry().require_linked(component)?;
        self.add_missing(entity, component);
        Ok(())
    }

    pub(super) fn add_missing(&mut self, entity: Entity, component: ComponentId) {
        if !self.has(entity, component) {
            self.before_change(entity, component);
            self.stores[component.index()].add_default(entity);
            if self.library.registry.behaviour(component).is_some() && part::scripts() {
                self.scripts.added(ScriptRef { entity, component });
            }
        }
    }

    /// Every entity keeps its Transform.
    pub fn remove(&mut self, entity: Entity, component: ComponentId) {
        if component != ComponentId::TRANSFORM && self.has(entity, component) {
            self.discard(entity, component);
        }
    }

    fn discard(&mut self, entity: Entity, component: ComponentId) {
        self.before_change(entity, component);
        self.stores[component.index()].remove(entity);
        if self.library.registry.behaviour(component).is_some() && part::scripts() {
            self.scripts.removed(ScriptRef { entity, component });
        }
    }

    /// Removes all of an entity's components.
    pub(super) fn strip(&mut self, entity: Entity) {
        self.unbind_animator(entity);
        if part::terrain() {
            self.terrains.remove(&entity);
        }
        for component in self.registry().ids() {
            if self.has(entity, component) {
                self.discard(entity, component);
            }
        }
        self.shown.forget(entity);
    }

    /// Tells whatever is derived from a component that it is about to change.
    pub(super) fn before_change(&mut self, entity: Entity, component: ComponentId) {
        if component != ComponentId::TRANSFORM {
            self.shown.note_change(entity);
        }
        match component {
            ComponentId::TRANSFORM => self.before_move(entity),
            ComponentId::VISIBILITY | ComponentId::LAYER | ComponentId::GROUP | ComponentId::ATTACHMENT => {
                self.shown.invalidate(entity)
            }
            ComponentId::MOUNT => self.clock.unmounted.push(entity),
            ComponentId::ANIMATOR | ComponentId::MODEL => self.animators.unchecked.push(entity),
            _ if self.registry().painters().any(|(painted, _)| painted == component) => {
                self.animators.unchecked.push(entity)
            }
            _ => {}
        }
    }

    /// `None` if the entity lacks the component.
    pub fn read(&self, entity: Entity, address: Address) -> Option<Value> {
        if let (ComponentId::TRANSFORM, Part::Axis(axis)) = (address.component, address.part) {
            let mut transform = *self.column_at::<Transform>(address.component)?.get(entity)?;
            return axis_of(&mut transform, address.field, axis).map(|number| Value::Number(*number));
        }
        let store = self.stores.get(address.component.index())?;
        let whole = match self.registry().is_inherited(address.component) && part::meshes() {
            true => self.inherited(entity, address)?,
            false => store.get(entity, address.field)?,
        };
        address.part.read(self.registry().field(address), whole)
    }

    /// Sets a field. A number outside its range is brought into it. If clips key the field, this is its rest value.
    pub fn write(&mut self, entity: Entity, address: Address, value: impl Into<Value>) -> Result<()> {
        let value = self.conformed(entity, address, value.into())?;
        self.driven.set_rest(entity, address, &value);
        self.store(entity, address, value);
        if address.component == ComponentId::MATERIAL {
            self.add_shader_component(entity);
        }
        Ok(())
    }

    /// `value` as that field would hold it.
    pub(super) fn conformed(&self, entity: Entity, address: Address, value: Value) -> Result<Value, Refusal> {
        self.require_component(entity, address.component)?;
        let field = self.registry().field(address);
        let kind = address.part.kind(field);
        let find = |id: &str| self.tree.by_id_near(entity, id).or_else(|| self.find(id).ok());
        let value = kind.conform(value).and_then(|value| self.resolve(kind, value, &find));
        value.map_err(|refusal| refusal.about(&field.name))
    }

    /// Reads a path such as `Transform.position.x`.
    pub fn field(&self, entity: Entity, path: &str) -> Result<Value> {
        let address = self.registry().address(path)?;
        self.require_component(entity, address.component)?;
        Ok(self.read(entity, address).unwrap_or_default())
    }

    /// As [`World::write`], by a path such as `Sprite.color`.
    pub fn set_field(&mut self, entity: Entity, path: &str, value: impl Into<Value>) -> Result<()> {
        self.write(entity, self.registry().address(path)?, value)
    }

    pub(super) fn require_component(&self, entity: Entity, component: ComponentId) -> Result<(), Refusal> {
        if self.has(entity, component) {
            return Ok(());
        }
        let name = &self.require(entity)?.name;
        Err(Refusal::new("missing-component", format!("\"{name}\" has no {}", self.registry().table(component).name)))
    }

    /// `value` is of the right kind, with its names resolved.
    pub(super) fn store(&mut self, entity: Entity, address: Address, value: Value) {
        if let (ComponentId::TRANSFORM, Part::Axis(axis), &Value::Number(new)) =
            (address.component, address.part, &value)
            && new.is_finite()
        {
            self.before_move(entity);
            let held = self.stored_mut(entity, address.component).and_then(|it| axis_of(it, address.field, axis));
            return held.into_iter().for_each(|held| *held = new);
        }
        if self.registry().is_inherited(address.component) && part::meshes() {
            return self.store_override(entity, address, value, false);
        }
        let store = &self.stores[address.component.index()];
        let whole = address.part.write(self.registry().field(address), || store.get(entity, address.field), value);
        if let Some(whole) = whole {
            self.before_change(entity, address.component);
            self.stores[address.component.index()].set(entity, address.field, whole);
        }
    }

    /// Replaces the ids and paths in a value of the right kind with entities and assets.
    pub(super) fn resolve(
        &self,
        kind: &Kind,
        value: Value,
        find: &dyn Fn(&str) -> Option<Entity>,
    ) -> Result<Value, Refusal> {
        let named = |(name, value): (Name, Value), kind| Ok((name, self.resolve(kind, value, find)?));
        Ok(match (kind, value) {
            (Kind::Entity, Value::Text(id)) => Value::Entity(find(&id).ok_or_else(|| missing_entity(&id))?),
            (Kind::Asset(kind), Value::Text(path)) => Value::Asset(self.assets().find(&path, *kind)?),
            (Kind::List(kind), Value::List(items)) => {
                Value::List(items.into_iter().map(|item| self.resolve(kind, item, find)).collect::<Result<_, _>>()?)
            }
            (Kind::Map(kind), Value::Map(entries)) => {
                Value::Map(entries.into_iter().map(|entry| named(entry, kind)).collect::<Result<_, Refusal>>()?)
            }
            (Kind::Record(table), Value::Map(members)) => {
                let members = members.into_iter().zip(&table.fields).map(|(member, field)| named(member, &field.kind));
                Value::Map(members.collect::<Result<_, Refusal>>()?)
            }
            (Kind::Choice(options), Value::Choice(name, members)) => {
                let fields = options.iter().filter(|option| option.name == name).flat_map(|option| &option.fields);
                let members = members.into_iter().zip(fields).map(|(member, field)| named(member, &field.kind));
                let members = members.collect::<Result<_, Refusal>>()?;
                Value::Choice(name, members)
            }
            (_, value) => value,
        })
    }

    /// A value with its entities and assets turned back into ids and paths.
    pub fn with_names(&self, value: Value) -> Value {
        let named = |entries: Vec<(Name, Value)>| entries.into_iter().map(|(name, item)| (name, self.with_names(item)));
        match value {
            Value::Entity(entity) => self.id(entity).cloned().map_or(Value::None, Value::Text),
            Value::Asset(asset) => self.assets().path(asset).cloned().map_or(Value::None, Value::Text),
            Value::List(items) => Value::List(items.into_iter().map(|item| self.with_names(item)).collect()),
            Value::Map(entries) => Value::Map(named(entries).collect()),
            Value::Choice(option, members) => Value::Choice(option, named(members).collect()),
            value => value,
        }
    }
}

pub(super) fn missing_entity(id: &str) -> Refusal {
    Refusal::new("missing-entity", format!("no entity has the id \"{id}\"; was it deleted?"))
}
