//! A scene field by field, where its file has it entity by entity. So each name is read and looked up only once.

use super::bulk::Bulk;
use super::{ComponentDef, EntityDef, OverrideDef};
use crate::{Name, Value};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// There is a row for each entity, and after those, one for each override.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scene")]
pub(crate) struct Columns {
    pub ids: Bulk<Name>,
    pub names: Picked<Name>,
    /// Counted from 1 through `ids` and then `strangers`. 0 for none.
    pub parents: Bulk<u32>,
    /// Parents that have no row, such as those inside a prefab.
    pub strangers: Bulk<Name>,
    pub prefabs: Picked<Name>,
    /// The row of an instance, and the id that its prefab gives to an entity.
    pub overrides: Bulk<(u32, Name)>,
    /// A row, and a component that it takes away.
    pub removals: Bulk<(u32, Name)>,
    pub components: Vec<ComponentColumns>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ComponentColumns {
    pub name: Name,
    pub rows: Bulk<u32>,
    /// Each has a pick for each of those rows.
    pub fields: Vec<(Name, Picked<Value>)>,
}

/// Values, and which of them each row has: counted from 1, with 0 for none. Rows past the last pick have none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "T: super::bulk::Item"))]
pub(crate) struct Picked<T>(pub Bulk<T>, pub Bulk<u32>);

impl<T> Picked<T> {
    /// The index of a row's value.
    pub fn pick(&self, row: usize) -> Option<usize> {
        Some(self.1.get(row)?.checked_sub(1)? as usize)
    }

    pub fn get(&self, row: usize) -> Option<&T> {
        self.0.get(self.pick(row)?)
    }

    /// The rows that have a value, each with the index of it.
    pub fn picks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.1.iter().enumerate().filter_map(|(row, pick)| Some((row, pick.checked_sub(1)? as usize)))
    }

    fn fits(&self, rows: usize) -> bool {
        self.1.len() <= rows && self.1.iter().all(|pick| *pick as usize <= self.0.len())
    }
}

#[derive(Default)]
struct Picker<'a, T> {
    picked: Picked<T>,
    texts: FxHashMap<&'a str, u32>,
}

impl<'a, T: Clone + PartialEq> Picker<'a, T> {
    /// A value is shared with the last new one if it equals that, and with any other if it is a `text`.
    fn set(&mut self, row: usize, value: &T, text: Option<&'a Name>) {
        let Picked(Bulk(values), Bulk(picks)) = &mut self.picked;
        let next = values.len() as u32 + 1;
        let pick = match text {
            _ if values.last() == Some(value) => next - 1,
            Some(text) => *self.texts.entry(text).or_insert(next),
            None => next,
        };
        values.extend((pick == next).then(|| value.clone()));
        picks.resize(row, 0);
        picks.push(pick);
    }
}

type FieldPickers<'a> = Vec<(&'a Name, Picker<'a, Value>)>;

/// There are few components and fields, so a search beats a hash.
fn entry<'a, 'b, T: Default>(list: &'b mut Vec<(&'a Name, T)>, name: &'a Name) -> &'b mut T {
    let index = list.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
        list.push((name, T::default()));
        list.len() - 1
    });
    &mut list[index].1
}

impl Columns {
    pub fn of(entities: &[&EntityDef]) -> Self {
        let mut columns = Self { ids: Bulk(entities.iter().map(|it| it.id.clone()).collect()), ..Self::default() };
        let (mut names, mut prefabs) = (Picker::default(), Picker::default());
        let mut parts = Vec::from_iter(entities.iter().map(|entity| (&entity.components, &entity.remove)));
        for (row, entity) in entities.iter().enumerate() {
            names.set(row, &entity.name, None);
            entity.prefab.iter().for_each(|prefab| prefabs.set(row, prefab, Some(prefab)));
            for inner in &entity.overrides {
                columns.overrides.0.push((row as u32, inner.id.clone()));
                parts.push((&inner.components, &inner.remove));
            }
        }
        (columns.names, columns.prefabs) = (names.picked, prefabs.picked);
        columns.number_parents(entities);

        let mut components = Vec::<(&Name, (Vec<u32>, FieldPickers))>::new();
        for ((given, removed), row) in parts.into_iter().zip(0..) {
            columns.removals.0.extend(removed.iter().map(|name| (row, name.clone())));
            for ComponentDef(name, fields) in given {
                let (rows, pickers) = entry(&mut components, name);
                fields.iter().for_each(|(field, value)| entry(pickers, field).set(rows.len(), value, value.as_text()));
                rows.push(row);
            }
        }
        columns.components.extend(components.into_iter().map(|(name, (rows, pickers))| ComponentColumns {
            name: name.clone(),
            rows: Bulk(rows),
            fields: pickers.into_iter().map(|(field, picker)| (field.clone(), picker.picked)).collect(),
        }));
        columns
    }

    fn number_parents(&mut self, entities: &[&EntityDef]) {
        let mut numbers = FxHashMap::from_iter(entities.iter().flat_map(|it| &it.parent).map(|parent| (parent, 0)));
        for (entity, own) in entities.iter().zip(1..) {
            numbers.get_mut(&entity.id).filter(|known| **known == 0).into_iter().for_each(|known| *known = own);
        }
        for entity in entities {
            let number = entity.parent.as_ref().and_then(|parent| Some((parent, numbers.get_mut(parent)?)));
            self.parents.0.push(number.map_or(0, |(parent, number)| {
                if *number == 0 {
                    self.strangers.0.push(parent.clone());
                    *number = (entities.len() + self.strangers.len()) as u32;
                }
                *number
            }));
        }
    }

    /// The id of a row's parent, and the row of that if it has one.
    pub fn parent(&self, row: usize) -> Option<(&Name, Option<usize>)> {
        let index = self.parents[row].checked_sub(1)? as usize;
        Some(
            self.ids.get(index).map_or_else(|| (&self.strangers[index - self.ids.len()], None), |id| (id, Some(index))),
        )
    }

    /// The row of the only entity without a parent, if there is just one.
    pub fn single_root(&self) -> Option<usize> {
        let mut roots = (0..self.ids.len()).filter(|row| self.parents[*row] == 0);
        roots.next().filter(|_| roots.next().is_none())
    }

    pub fn name(&self, row: usize) -> Name {
        self.names.get(row).cloned().unwrap_or_default()
    }

    /// Visits each text that may be a path.
    pub fn for_each_path(&self, visit: &mut impl FnMut(&Name)) {
        self.prefabs.0.iter().for_each(&mut *visit);
        let fields = self.components.iter().flat_map(|component| &component.fields);
        fields.flat_map(|(_, picked)| picked.0.iter()).for_each(|value| value.for_each_text(visit));
    }

    /// That of its values, each counted for every row that has it.
    pub fn weight(&self) -> usize {
        let columns = self.components.iter().flat_map(|component| &component.fields).map(|(_, picked)| picked);
        let heavy = columns.filter(|picked| picked.0.iter().any(|value| value.weight() > 0));
        heavy.fold(0, |total, picked| {
            let weights = Vec::from_iter(picked.0.iter().map(Value::weight));
            picked.picks().fold(total, |total: usize, (_, pick)| total.saturating_add(weights[pick]))
        })
    }

    pub fn to_entities(&self) -> Vec<EntityDef> {
        let mut parts = vec![OverrideDef::default(); self.ids.len() + self.overrides.len()];
        self.removals.iter().for_each(|(row, name)| parts[*row as usize].remove.push(name.clone()));
        for ComponentColumns { name, rows, fields } in &self.components {
            for (index, row) in rows.iter().enumerate() {
                let given =
                    fields.iter().filter_map(|(field, picked)| Some((field.clone(), picked.get(index)?.clone())));
                parts[*row as usize].components.push(ComponentDef(name.clone(), given.collect()));
            }
        }
        let mut parts = parts.into_iter();
        let mut entities =
            Vec::from_iter(self.ids.iter().enumerate().zip(&mut parts).map(|((row, id), part)| EntityDef {
                id: id.clone(),
                name: self.name(row),
                parent: self.parent(row).map(|(id, _)| id.clone()),
                prefab: self.prefabs.get(row).cloned(),
                components: part.components,
                remove: part.remove,
                overrides: Vec::new(),
            }));
        for ((row, id), part) in self.overrides.iter().zip(parts) {
            entities[*row as usize].overrides.push(OverrideDef { id: id.clone(), ..part });
        }
        entities
    }

    /// Whether every number that points into a list is within it.
    pub fn is_whole(&self) -> bool {
        let (entities, rows) = (self.ids.len(), self.ids.len() + self.overrides.len());
        let fits = |component: &ComponentColumns| {
            component.rows.iter().all(|row| (*row as usize) < rows)
                && component.fields.iter().all(|(_, picked)| picked.fits(component.rows.len()))
        };
        self.parents.len() == entities
            && self.parents.iter().all(|parent| *parent as usize <= entities + self.strangers.len())
            && self.names.fits(entities)
            && self.prefabs.fits(entities)
            && self.overrides.iter().all(|(row, _)| (*row as usize) < entities)
            && self.removals.iter().all(|(row, _)| (*row as usize) < rows)
            && self.components.iter().all(fits)
    }
}
