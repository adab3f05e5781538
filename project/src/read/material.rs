use super::cursor::read;
use crate::{Document, Node};
use myrio_runtime::asset::MaterialAsset;
use myrio_runtime::components::Material;
use myrio_runtime::{Fault, Fields, Name};

/// Where a material file keeps a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaterialPart {
    /// A field of the Material component.
    Fields,
    /// A parameter of its shader.
    Parameters,
}

/// Reads a `*.material.ron` document. Its values are not checked until it is loaded.
pub fn material(file: &Name, document: &Document) -> (MaterialAsset, Vec<Fault>) {
    let table = Material::table();
    let fields: Vec<_> = table.fields.iter().map(|field| &*field.name).filter(|name| *name != "file").collect();
    let value = |(key, node): &(Name, Node)| (key.clone(), node.to_value());
    read(file, &[], document.root(), |root| {
        root.fields(&[&["version", "parameters"], &fields[..]].concat());
        let parameters = root.get("parameters", |parameters| match parameters.node {
            Node::Struct(None, entries) | Node::Map(entries) => Some(entries.iter().map(value).collect()),
            Node::Tuple(None, items) if items.is_empty() => None,
            _ => parameters.expected("the shader's parameters, as in (glow: 2)"),
        });
        MaterialAsset {
            fields: root.node.entries().iter().filter(|(key, _)| fields.contains(&&**key)).map(value).collect(),
            parameters: parameters.unwrap_or_default(),
        }
    })
}
