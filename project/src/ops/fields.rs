//! An entity's components as the inspector shows them: sparse documents read through the field tables.

use super::lineage::Source;
use super::references::map_ids;
use crate::{Node, Project, project::MaterialUse};
use myrio_runtime::{Field, Name, Registry, Table, Value};
use std::sync::Arc;

/// One field of a [`ComponentView`].
pub struct FieldView {
    /// What the entity has, with ids and paths as text.
    pub value: Value,
    /// What it would be if this entity left it out: the prefab's value, or the default.
    pub inherited: Value,
    /// Whether this file gives it a value.
    pub is_set: bool,
}

/// Why an entity has a component, or lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The entity comes from no prefab.
    Own,
    /// It comes from the entity's prefab.
    Inherited,
    /// Its prefab does not have it.
    Added,
    /// Its prefab has it, and it does not.
    Removed,
    /// It holds the parameters of the entity's shader, and comes and goes with that.
    OfShader,
}

/// A component of an entity, with what its prefabs and material file give it.
pub struct ComponentView {
    /// Such as `Sprite`.
    pub name: Name,
    /// `None` for a component that the registry does not know.
    pub table: Option<Arc<Table>>,
    /// In the table's order.
    pub fields: Vec<FieldView>,
    /// What this file says of it. `None` if the component only comes from a prefab.
    pub own: Option<Node>,
    /// Where it comes from.
    pub presence: Presence,
}

/// The value that a component gives to a field, under its name or a former one.
pub(super) fn written<'a>(component: &'a Node, field: &Field) -> Option<&'a Node> {
    [&field.name].into_iter().chain(&field.former_names).find_map(|name| component.get(name))
}

/// What each source says of a component, down to the first that takes away what is under it.
fn layers<'a>(lineage: &'a [Source], name: &str) -> Vec<Option<&'a Node>> {
    let depth = lineage.iter().position(|source| source.removes(name)).map_or(lineage.len(), |last| last + 1);
    lineage[..depth].iter().map(|source| source.component(name)).collect()
}

pub(super) fn is_inherited(lineage: &[Source], name: &str) -> bool {
    lineage.len() > 1 && (name == "Transform" || layers(&lineage[1..], name).iter().any(Option::is_some))
}

fn view(lineage: &[Source], registry: &Registry, material: &MaterialUse, name: Name) -> Option<ComponentView> {
    let layers = layers(lineage, &name);
    let presence = match (layers[0].is_some(), is_inherited(lineage, &name)) {
        _ if material.shader.as_ref() == Some(&name) && !is_inherited(lineage, &name) => Presence::OfShader,
        _ if lineage.len() == 1 => Presence::Own,
        (false, true) if lineage[0].removes(&name) => Presence::Removed,
        (_, true) if !lineage[0].removes(&name) => Presence::Inherited,
        (true, _) => Presence::Added,
        (false, _) => return None,
    };
    let table = registry.id_of(&name).map(|id| registry.table(id).clone());
    let field_view = |field: &Field| {
        let read = |depth: usize| {
            let mut node = written(layers[depth]?, field)?.clone();
            // An id in a prefab is, from out here, a path through the instance.
            map_ids(&mut node, &field.kind, &|id| {
                (!id.is_empty()).then(|| format!("{}{id}", lineage[depth].scope).into())
            });
            field.kind.conform(node.to_value()).ok()
        };
        let inherited = (1..layers.len()).find_map(read).or_else(|| material.inherited(&name, field));
        let inherited = inherited.unwrap_or_else(|| field.default.clone());
        let is_set = layers[0].is_some_and(|own| written(own, field).is_some());
        FieldView { value: read(0).unwrap_or_else(|| inherited.clone()), inherited, is_set }
    };
    let fields = table.iter().flat_map(|table| &table.fields).map(field_view).collect();
    Some(ComponentView { name, table, fields, own: layers[0].cloned(), presence })
}

/// Of an entity of the file, or one inside an instance. A Transform comes first, whether or not it is written.
/// Empty if there is no such entity.
pub fn components_of(project: &Project, registry: &Registry, file: &Name, id: &str) -> Vec<ComponentView> {
    let lineage = project.lineage(file, id);
    let mut names: Vec<Name> = lineage.first().map(|_| "Transform".into()).into_iter().collect();
    let holders = lineage.iter().rev().filter_map(|source| source.holder);
    for name in holders.flat_map(|holder| holder.items_at("components")).filter_map(Node::name) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    let material = project.material_of(&lineage.iter().filter_map(|source| source.holder).collect::<Vec<_>>());
    names.extend(material.shader.clone().filter(|shader| !names.contains(shader) && registry.id_of(shader).is_some()));
    names.into_iter().filter_map(|name| view(&lineage, registry, &material, name)).collect()
}
