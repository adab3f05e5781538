use super::columns::Columns;
use crate::{Name, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::sync::{Arc, OnceLock};

/// A compiled scene or prefab. Tools make and read it as entities; files and worlds have it as columns.
/// Each form is made from the other when it is first asked for.
#[derive(Clone, Debug, Default)]
pub struct SceneAsset {
    runs: OnceLock<Vec<Arc<[EntityDef]>>>,
    columns: OnceLock<Columns>,
}

/// An entity as its file declares it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityDef {
    /// Unique in its file. References use it, so it outlasts a change of name.
    pub id: Name,
    /// What people see. It need not be unique.
    pub name: Name,
    /// An id. `None` for a root.
    pub parent: Option<Name>,
    /// If the prefab has one root, this entity becomes that root and its components override the root's.
    /// Several roots become its children.
    pub prefab: Option<Name>,
    /// Each has only the fields that the file gives.
    pub components: Vec<ComponentDef>,
    /// Components that it takes away from the prefab's root.
    pub remove: Vec<Name>,
    /// Its changes to the entities inside its prefab.
    pub overrides: Vec<OverrideDef>,
}

/// What an instance changes in one of the entities inside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OverrideDef {
    /// As the prefab knows it.
    pub id: Name,
    /// Each is added if the entity lacks it, and has these fields set.
    pub components: Vec<ComponentDef>,
    /// The names of components that it takes away.
    pub remove: Vec<Name>,
}

/// A component's name, and the fields that were given a value.
#[derive(Clone, Debug, PartialEq)]
pub struct ComponentDef(pub Name, pub Vec<(Name, Value)>);

impl EntityDef {
    /// Its own, and those that it overrides inside its prefab.
    pub fn all_components(&self) -> impl Iterator<Item = &ComponentDef> {
        self.components.iter().chain(self.overrides.iter().flat_map(|inner| &inner.components))
    }

    /// Visits each text that may be an id or a path.
    pub fn for_each_reference(&self, visit: &mut impl FnMut(&Name)) {
        self.parent.iter().chain(&self.prefab).for_each(&mut *visit);
        let fields = self.all_components().flat_map(|ComponentDef(_, fields)| fields);
        fields.for_each(|(_, value)| value.for_each_text(visit));
    }
}

impl SceneAsset {
    /// The entities are in file order.
    pub fn new(entities: impl IntoIterator<Item = EntityDef>) -> Self {
        Self::of_runs(vec![entities.into_iter().collect()])
    }

    /// A compiler keeps the runs that an edit has not touched.
    pub fn of_runs(runs: Vec<Arc<[EntityDef]>>) -> Self {
        Self { runs: runs.into(), columns: OnceLock::new() }
    }

    /// In file order. For a scene that was read from a bundle, the first call builds them all.
    pub fn entities(&self) -> impl Iterator<Item = &EntityDef> {
        let runs = self.runs.get_or_init(|| self.columns.get().into_iter().map(|it| it.to_entities().into()).collect());
        runs.iter().flat_map(|run| run.iter())
    }

    pub(crate) fn columns(&self) -> &Columns {
        let entities = || self.runs.get().into_iter().flatten().flat_map(|run| run.iter());
        self.columns.get_or_init(|| Columns::of(&Vec::from_iter(entities())))
    }

    /// The only entity without a parent, if there is just one.
    pub fn single_root(&self) -> Option<&EntityDef> {
        self.entities().nth(self.columns().single_root()?)
    }

    /// The components that any of its entities is given.
    pub fn component_names(&self) -> impl Iterator<Item = &Name> {
        self.columns().components.iter().map(|component| &component.name)
    }

    /// What any of its entities is given in a component, each with the name of its field. Some come only once.
    pub fn values_of<'a>(&'a self, component: &'a str) -> impl Iterator<Item = (&'a Name, &'a Value)> {
        let named = self.columns().components.iter().filter(move |known| *known.name == *component);
        named.flat_map(|known| &known.fields).flat_map(|(field, picked)| picked.0.iter().map(move |it| (field, it)))
    }
}

impl PartialEq for SceneAsset {
    fn eq(&self, other: &Self) -> bool {
        self.columns() == other.columns()
    }
}

impl Serialize for SceneAsset {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.columns().serialize(out)
    }
}

impl<'de> Deserialize<'de> for SceneAsset {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let columns = Some(Columns::deserialize(input)?).filter(Columns::is_whole);
        let columns = columns.ok_or_else(|| D::Error::custom("its columns do not fit each other"))?;
        Ok(Self { runs: OnceLock::new(), columns: columns.into() })
    }
}
