//! Edits to components and their fields. On what comes from a prefab, each is an override.

use super::fields::{components_of, is_inherited};
use super::lineage::removed_from;
use super::{SceneEdits, component};
use crate::{Error, Node, Result};
use myrio_runtime::components::Transform;
use myrio_runtime::{Record, Value, place};

fn drop_if_empty(holder: &mut Node, key: &str) {
    if holder.get(key).is_some_and(|node| node.items().is_empty() && node.entries().is_empty()) {
        holder.set(key, None);
    }
}

pub(super) fn take_component(holder: &mut Node, name: &str) {
    if let Some(Node::List(components)) = holder.at_mut(&place!["components"]) {
        components.retain(|component| component.name().is_none_or(|known| **known != *name));
    }
}

pub(super) fn set_removed(holder: &mut Node, name: &str, is_removed: bool) {
    let others = removed_from(holder).filter(|known| ***known != *name).map(Node::from);
    let names: Vec<_> = others.chain(is_removed.then(|| name.into())).collect();
    holder.set("remove", (!names.is_empty()).then_some(Node::List(names)));
}

impl SceneEdits<'_> {
    /// Changes what holds the entity's components. An override that comes to say nothing is taken out.
    pub(super) fn update_holder(&mut self, label: &str, id: &str, change: impl FnOnce(&mut Node)) {
        let Some((own, inner)) = self.project.document(self.file).map(|document| document.split_id(id)) else { return };
        let Some(inner) = inner else { return self.update_entity(label, own, change) };
        self.update_entity(label, own, |instance| {
            if !matches!(instance.get("overrides"), Some(Node::Map(_))) {
                instance.set("overrides", None);
                instance.entries_mut().push(("overrides".into(), Node::Map(Vec::new())));
            }
            let overrides = instance.map_mut("overrides");
            let mut holder = overrides.get(inner).cloned().unwrap_or(Node::record(None, []));
            change(&mut holder);
            drop_if_empty(&mut holder, "components");
            overrides.set(inner, (!holder.entries().is_empty()).then_some(holder));
            drop_if_empty(instance, "overrides");
        });
    }

    fn inherits(&self, id: &str, name: &str) -> bool {
        is_inherited(&self.project.lineage(self.file, id), name)
    }

    /// One that was taken from the prefab's entity comes back as the prefab has it.
    pub fn add_component(&mut self, id: &str, name: &str) {
        let inherits = self.inherits(id, name);
        self.update_holder(&format!("Add {name}"), id, |holder| {
            if holder.at(&place!["components", name]).is_none() {
                set_removed(holder, name, false);
                (!inherits).then(|| holder.list_mut("components").push(component(name, [])));
            }
        });
    }

    /// One that comes from a prefab is listed under `remove`, and the prefab keeps it.
    pub fn remove_component(&mut self, id: &str, name: &str) {
        let inherits = self.inherits(id, name) && name != "Transform";
        self.update_holder(&format!("Remove {name}"), id, |holder| {
            take_component(holder, name);
            set_removed(holder, name, inherits);
        });
    }

    /// Sets a field, with ids and paths as text. A default is left out of the file, but on what comes from a
    /// prefab a value stays as an override; `None` takes it out.
    pub fn set_field(&mut self, id: &str, component: &str, field: &str, value: Option<Value>) -> Result<()> {
        let refused = |refusal: myrio_runtime::Refusal| Error::Refused(refusal.message);
        let table = self.registry.table(self.registry.require(component).map_err(refused)?);
        let field = &table.fields[table.require(field).map_err(refused)?];
        let value = value.map(|value| field.conform(value)).transpose().map_err(refused)?;
        let is_sparse = self.registry.id_of(component).is_some_and(|component| self.registry.is_inherited(component));
        let node = value
            .filter(|value| *value != field.default || is_sparse || self.inherits(id, component))
            .map(|value| Node::from_value(&value, &field.kind));
        self.write_field(&format!("Set {}", field.name.replace('_', " ")), id, component, &field.name, node)
    }

    /// The component need not be one that the registry knows.
    pub(super) fn write_field(
        &mut self,
        label: &str,
        id: &str,
        name: &str,
        key: &str,
        node: Option<Node>,
    ) -> Result<()> {
        let table = self.registry.id_of(name).map(|component| self.registry.table(component));
        let index_of = |key: &str| table.and_then(|table| table.index_of(key));
        let (is_clearing, index) = (node.is_none(), index_of(key));
        let write = |component: &mut Node| {
            let is_former = |known: &str| known != key && index.is_some() && index_of(known) == index;
            if component.entries().iter().any(|(known, _)| is_former(known)) {
                component.entries_mut().retain(|(known, _)| !is_former(known));
            }
            match node {
                // In the table's order, so that a drag through the default does not shuffle the fields.
                Some(node) if component.get(key).is_none() => {
                    let entries = component.entries_mut();
                    let later = entries.iter().position(|(known, _)| index_of(known) > index);
                    entries.insert(later.unwrap_or(entries.len()), (key.into(), node));
                }
                node => component.set(key, node),
            }
        };
        let document = self.document()?;
        let path = [document.place_of(id), place!["components", name]].concat();
        let is_written = document.at(&path).is_some();
        if !is_written && !is_clearing {
            self.update_holder(label, id, |holder| holder.list_mut("components").push(component(name, [])));
        }
        self.project.update(label, self.file, path.clone(), write);
        let says_nothing = is_clearing && self.document()?.at(&path).is_some_and(|own| own.entries().is_empty());
        if says_nothing && self.inherits(id, name) && !self.project.lineage(self.file, id)[0].removes(name) {
            self.update_holder(label, id, |holder| take_component(holder, name));
        }
        Ok(())
    }

    /// Writes only the fields that differ, rounded so that files stay readable.
    pub fn set_transform(&mut self, id: &str, transform: &Transform) -> Result<()> {
        let Some(view) = components_of(self.project, self.registry, self.file, id).into_iter().next() else {
            return Ok(());
        };
        for (index, (field, old)) in view.table.iter().flat_map(|table| &table.fields).zip(&view.fields).enumerate() {
            let mut new = transform.get(index);
            for (axis, before) in new.axes_mut().iter_mut().zip(old.value.axes()) {
                *axis = if (*axis - before).abs() < 1e-9 { *before } else { (*axis * 1e4).round() / 1e4 };
            }
            if new != old.value {
                self.set_field(id, "Transform", &field.name, Some(new))?;
            }
        }
        Ok(())
    }
}
