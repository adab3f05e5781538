//! Giving new entities their components, a column at a time.

use super::spawn::Placed;
use crate::asset::{ComponentColumns, Picked, SceneAsset};
use crate::{Address, ComponentId, Entity, Fault, Name, Part, Refusal, Severity, Value, World, part, place};

/// What this runtime does not know may belong to a newer one, or to a game's own code.
fn warning(fault: Fault) -> Fault {
    Fault { severity: Severity::Warning, ..fault }
}

impl Placed<'_> {
    /// Those that were not left out, each with its place among `rows`.
    fn targets(&self, rows: &[u32]) -> impl Iterator<Item = (usize, Entity)> {
        let entities = rows.iter().map(|row| self.entities[*row as usize]);
        entities.enumerate().filter(|(_, entity)| *entity != Entity::NONE)
    }
}

impl World {
    pub(super) fn fill_in(&mut self, placed: &mut Placed) {
        self.stores[ComponentId::TRANSFORM.index()].reserve(placed.entities.len());
        for &entity in placed.entities.iter().filter(|entity| **entity != Entity::NONE) {
            self.add_missing(entity, ComponentId::TRANSFORM);
        }
        for (instance, inner) in placed.scene.overrides.iter() {
            let target = self.overridden(placed, *instance as usize, inner);
            placed.entities.push(target.unwrap_or(Entity::NONE));
        }
        for (row, name) in placed.scene.removals.iter() {
            self.registry().id_of(name).into_iter().for_each(|it| self.remove(placed.entities[*row as usize], it));
        }
        placed.scene.components.iter().for_each(|columns| self.fill_component(placed, columns));
    }

    /// For the next row.
    fn overridden(&mut self, placed: &Placed, instance: usize, inner: &str) -> Option<Entity> {
        let found = self.tree.by_id(&[&placed.scope, &placed.scene.ids[instance], "/", inner].concat());
        // A prefab that did not load has a fault of its own.
        let has_loaded = |path: &Name| self.assets().load::<SceneAsset>(path).is_ok();
        if found.is_none() && placed.scene.prefabs.get(instance).is_none_or(has_loaded) {
            let message = format!(
                "its prefab has no entity \"{inner}\", so these overrides do nothing; they are kept until you revert them"
            );
            let refusal = Refusal::new("orphaned-override", message);
            self.faults.insert(warning(placed.fault(placed.entities.len(), refusal, place![])));
        }
        found
    }

    fn fill_component(&mut self, placed: &Placed, columns @ ComponentColumns { name, rows, .. }: &ComponentColumns) {
        let component = match self.registry().require(name) {
            Ok(component) => component,
            Err(refusal) => {
                let fault = |(index, _): (usize, _)| {
                    placed.fault(rows[index] as usize, refusal.clone(), place!["components", name])
                };
                return self.faults.extend(placed.targets(rows).map(fault).map(warning));
            }
        };
        if let Err(refusal) = self.registry().require_linked(component) {
            // Nobody reads the faults of a prefab that is spawned in play.
            self.emit_error(Entity::NONE, refusal.code, &refusal.message);
            return self
                .faults
                .extend(rows.first().map(|row| placed.fault(*row as usize, refusal, place!["components", name])));
        }
        self.stores[component.index()].reserve(if component == ComponentId::TRANSFORM { 0 } else { rows.len() });
        for (_, entity) in placed.targets(rows) {
            match self.has(entity, component) {
                true => self.before_change(entity, component),
                false => self.add_missing(entity, component),
            }
        }
        columns.fields.iter().for_each(|(key, picked)| self.fill_field(placed, columns, component, key, picked));
    }

    fn fill_field(
        &mut self,
        placed: &Placed,
        ComponentColumns { name, rows, .. }: &ComponentColumns,
        component: ComponentId,
        key: &Name,
        picked: &Picked<Value>,
    ) {
        let fault =
            |index: usize, refusal| placed.fault(rows[index] as usize, refusal, place!["components", name, key]);
        let given = placed.targets(rows).filter_map(|(index, entity)| Some((index, entity, picked.pick(index)?)));
        let (table, is_inherited) = (self.registry().table(component).clone(), self.registry().is_inherited(component));
        let (field, declared) = match table.require(key) {
            Ok(field) => (field, &table.fields[field]),
            Err(refusal) => return self.faults.extend(given.map(|(index, ..)| warning(fault(index, refusal.clone())))),
        };
        // The values that rows share, once they have been found sound.
        let mut resolved = vec![None; if picked.0.len() * 2 <= picked.1.len() { picked.0.len() } else { 0 }];
        for (index, entity, pick) in given {
            let value = resolved.get(pick).cloned().flatten().or_else(|| {
                let (value, find) = (&picked.0[pick], |id: &str| self.tree.by_scoped_id(&placed.scope, id));
                let unknown = if part::checks() { declared.kind.unknown_members(value) } else { Vec::new() };
                let value =
                    declared.conform(value.clone()).and_then(|value| self.resolve(&declared.kind, value, &find));
                if let Some(known) = resolved.get_mut(pick).filter(|_| unknown.is_empty()) {
                    *known = value.clone().ok();
                }
                unknown.into_iter().for_each(|refusal| _ = self.faults.insert(warning(fault(index, refusal))));
                value.map_err(|refusal| self.faults.insert(fault(index, refusal.about(format!("{name}.{key}"))))).ok()
            });
            match value {
                Some(value) if is_inherited => {
                    self.store(entity, Address { component, field, part: Part::Whole }, value)
                }
                Some(value) => self.stores[component.index()].set(entity, field, value),
                None => {}
            }
        }
    }
}
