use super::cursor::{Cursor, read, text};
use crate::{Document, Node};
use myrio_runtime::asset::{ComponentDef, EntityDef, OverrideDef};
use myrio_runtime::{Fault, Name};

pub(crate) fn scene_root(file: &Name, document: &Document) -> Vec<Fault> {
    read(file, &[], document.root(), |root| root.fields(&["version", "entities"])).1
}

/// Reads one entity of a scene or prefab. Its components' values are not checked until they are loaded.
pub fn entity(file: &Name, id: &Name, node: &Node) -> (EntityDef, Vec<Fault>) {
    read(file, &["entities", id], node, |entity| {
        entity.fields(&["id", "name", "parent", "prefab", "remove", "components", "overrides"]);
        let overrides = entity.map("overrides", |inner| {
            inner.fields(&["components", "remove"]);
            Some((components(inner), inner.list("remove", text)))
        });
        let overrides = overrides.into_iter().map(|(id, (components, remove))| OverrideDef { id, components, remove });
        let name = entity.get("name", text).unwrap_or_else(|| "Entity".into());
        let mut entity = EntityDef {
            id: id.clone(),
            name,
            parent: entity.get("parent", text),
            prefab: entity.get("prefab", text),
            components: components(entity),
            remove: entity.list("remove", text),
            overrides: overrides.collect(),
        };
        crate::importer::point_flipbooks_at_frames(&mut entity);
        entity
    })
}

fn components(holder: &Cursor) -> Vec<ComponentDef> {
    let mut seen = Vec::new();
    holder.list("components", |cursor| {
        let component = component(cursor)?;
        if seen.contains(&component.0) {
            cursor.refuse("duplicate", format!("{} is given twice", component.0));
            return None;
        }
        seen.push(component.0.clone());
        Some(component)
    })
}

fn component(cursor: &Cursor) -> Option<ComponentDef> {
    let (Node::Word(name) | Node::Struct(Some(name), _)) = cursor.node else {
        return cursor.expected("a component such as Sprite(image: \"hill.png\")");
    };
    Some(ComponentDef(
        name.clone(),
        cursor.node.entries().iter().map(|(key, value)| (key.clone(), value.to_value())).collect(),
    ))
}
