//! An entity's components as the inspector shows them: sparse documents read through the field tables.

use super::references::map_ids;
use crate::{Node, Project};
use myrio_runtime::{Field, Name, Registry, Table, Value, limits};
use std::sync::Arc;

pub struct FieldView {
    pub value: Value,
    /// What it would be if this entity left it out: the prefab's value, or the default.
    pub inherited: Value,
    pub is_set: bool,
}

pub struct ComponentView {
    pub name: Name,
    /// `None` for a component that the registry does not know.
    pub table: Option<Arc<Table>>,
    /// In the table's order.
    pub fields: Vec<FieldView>,
    /// What this entity itself says. `None` if the component only comes from its prefab.
    pub own: Option<Node>,
    pub is_inherited: bool,
}

/// The value that a component gives to a field, under its name or a former one.
pub(super) fn written<'a>(component: &'a Node, field: &Field) -> Option<&'a Node> {
    [&field.name].into_iter().chain(&field.former_names).find_map(|name| component.get(name))
}

/// The entity, then the root of its prefab, then the root of that one's, and so on.
fn lineage<'a>(project: &'a Project, entity: &'a Node) -> Vec<&'a Node> {
    let base = |entity: &&'a Node| {
        let prefab = project.document(project.file_named(entity.text_at("prefab")?)?)?;
        let mut roots = prefab.entities().map(|(_, node)| node).filter(|node| node.text_at("parent").is_none());
        roots.next().filter(|_| roots.next().is_none())
    };
    std::iter::successors(Some(entity), base).take(limits::NESTING).collect()
}

/// A Transform comes first, whether or not it is written.
pub fn components_of(project: &Project, registry: &Registry, entity: &Node) -> Vec<ComponentView> {
    let lineage = lineage(project, entity);
    let mut names: Vec<Name> = vec!["Transform".into()];
    for name in lineage.iter().rev().flat_map(|entity| entity.items_at("components")).filter_map(Node::name) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    let material = project.material_of(&lineage);
    names.extend(material.shader.clone().filter(|shader| !names.contains(shader) && registry.id_of(shader).is_some()));
    let view = |name: Name| {
        let layers: Vec<_> = lineage.iter().map(|entity| entity.at(&["components".into(), (&name).into()])).collect();
        let table = registry.id_of(&name).map(|id| registry.table(id).clone());
        let field_view = |field: &Field| {
            let read = |depth: usize| {
                let mut node = written(layers[depth]?, field)?.clone();
                // An id in a prefab is, from out here, a path through the instance.
                let scope: String =
                    lineage[..depth].iter().filter_map(|outer| Some(format!("{}/", outer.text_at("id")?))).collect();
                map_ids(&mut node, &field.kind, &|id| Some(format!("{scope}{id}").into()));
                field.kind.conform(node.to_value()).ok()
            };
            let inherited = (1..layers.len()).find_map(read).or_else(|| material.inherited(&name, field));
            let inherited = inherited.unwrap_or_else(|| field.default.clone());
            let is_set = layers[0].is_some_and(|own| written(own, field).is_some());
            FieldView { value: read(0).unwrap_or_else(|| inherited.clone()), inherited, is_set }
        };
        let fields = table.iter().flat_map(|table| &table.fields).map(field_view).collect();
        let is_shaders = material.shader.as_ref() == Some(&name);
        ComponentView {
            name,
            table,
            fields,
            own: layers[0].cloned(),
            is_inherited: is_shaders || layers[1..].iter().any(Option::is_some),
        }
    };
    names.into_iter().map(view).collect()
}
