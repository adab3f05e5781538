//! Finding the ids that an entity refers to, so that they can follow a copy or a move.

use crate::{Document, Node};
use myrio_runtime::{Kind, Name, Registry, Table};

pub(super) fn map_ids(node: &mut Node, kind: &Kind, map: &dyn Fn(&str) -> Option<Name>) {
    match (kind, node) {
        (Kind::Entity, Node::Text(id)) => *id = map(id).unwrap_or_else(|| id.clone()),
        (Kind::List(inner), Node::List(items)) => items.iter_mut().for_each(|item| map_ids(item, inner, map)),
        (Kind::Map(inner), Node::Map(entries)) => entries.iter_mut().for_each(|(_, item)| map_ids(item, inner, map)),
        (Kind::Record(table), record) => map_members(record, table, map),
        (Kind::Choice(options), choice @ Node::Struct(..)) => {
            let Some(option) = options.iter().find(|option| Some(&option.name) == choice.name()) else { return };
            map_members(choice, option, map);
            // An action's entity is plain text, since it may lie outside the file.
            if option.index_of("entity").is_some_and(|field| option.fields[field].kind == Kind::Text) {
                choice.at_mut(&["entity".into()]).into_iter().for_each(|id| map_ids(id, &Kind::Entity, map));
            }
        }
        _ => {}
    }
}

fn map_members(node: &mut Node, table: &Table, map: &dyn Fn(&str) -> Option<Name>) {
    let (Node::Struct(_, members) | Node::Map(members)) = node else { return };
    for (key, value) in members {
        table.index_of(key).into_iter().for_each(|field| map_ids(value, &table.fields[field].kind, map));
    }
}

fn map_texts(node: &mut Node, map: &dyn Fn(&str) -> Option<Name>) {
    match node {
        Node::List(items) | Node::Tuple(_, items) => items.iter_mut().for_each(|item| map_texts(item, map)),
        Node::Map(entries) | Node::Struct(_, entries) => entries.iter_mut().for_each(|(_, item)| map_texts(item, map)),
        other => map_ids(other, &Kind::Entity, map),
    }
}

/// Rewrites every id that `entity` refers to. In a component with no table, such as a script that does not
/// compile just now, any text that is an id of the document counts.
pub(super) fn map_references(
    registry: &Registry,
    document: &Document,
    entity: &mut Node,
    map: &dyn Fn(&str) -> Option<Name>,
) {
    entity.at_mut(&["parent".into()]).into_iter().for_each(|parent| map_ids(parent, &Kind::Entity, map));
    if let Some(Node::Map(overrides)) = entity.at_mut(&["overrides".into()]) {
        overrides.iter_mut().for_each(|(_, inner)| map_references(registry, document, inner, map));
    }
    let Some(Node::List(components)) = entity.at_mut(&["components".into()]) else { return };
    for component in components {
        let Some(table) = component.name().and_then(|name| registry.id_of(name)).map(|id| registry.table(id)) else {
            map_texts(component, &|text| document.entity(text.split('/').next()?).and_then(|_| map(text)));
            continue;
        };
        map_members(component, table, map);
    }
}
