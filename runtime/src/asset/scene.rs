use crate::{Name, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A compiled scene or prefab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneAsset {
    pub entities: Vec<Arc<EntityDef>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EntityDef {
    pub id: Name,
    pub name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<Name>,
    /// If the prefab has one root, this entity becomes that root and its components override the root's.
    /// Several roots become its children.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prefab: Option<Name>,
    pub components: Vec<ComponentDef>,
    /// Components that it takes away from the prefab's root.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove: Vec<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<OverrideDef>,
}

/// What an instance changes in one of the entities inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OverrideDef {
    /// As the prefab knows it.
    pub id: Name,
    pub components: Vec<ComponentDef>,
    pub remove: Vec<Name>,
}

/// A component's name, and the fields that were given a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The only entity without a parent, if there is just one.
    pub fn single_root(&self) -> Option<&Arc<EntityDef>> {
        let mut roots = self.entities.iter().filter(|entity| entity.parent.is_none());
        roots.next().filter(|_| roots.next().is_none())
    }
}
