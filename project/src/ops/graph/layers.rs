//! Edits to a graph file's layers and variables.

use super::write::{variable_node, write_layer};
use super::{GraphEdits, unused_name};
use crate::Node;
use myrio_runtime::graph::{LayerDef, VariableDef};
use myrio_runtime::{Name, place};

impl GraphEdits<'_> {
    pub(super) fn update_root(&mut self, label: &str, change: impl FnOnce(&mut Node)) {
        self.project.update(label, &self.location.file, place![], change);
    }

    /// Returns its index.
    pub fn add_layer(&mut self) -> usize {
        let layers = self.graph().layers;
        let name = unused_name("Layer", " ", |name| layers.iter().any(|layer| *layer.name == *name));
        let fields = [("name", (&name).into()), ("states", Node::List(Vec::new())), ("links", Node::List(Vec::new()))];
        self.update_root("Add layer", |root| root.list_mut("layers").push(Node::record(None, fields)));
        layers.len()
    }

    /// Changes all but its states and links.
    pub fn set_layer(&mut self, index: usize, new: &LayerDef) {
        if let Some(old) = self.graph().layers.get(index) {
            self.project
                .update("Edit layer", &self.location.file, place!["layers", index], |node| write_layer(node, old, new));
        }
    }

    /// Deletes it with its states and links.
    pub fn remove_layer(&mut self, index: usize) {
        if index < self.graph().layers.len() {
            self.update_root("Delete layer", |root| drop(root.list_mut("layers").remove(index)));
        }
    }

    /// Changes which of two layers is applied first.
    pub fn swap_layers(&mut self, one: usize, other: usize) {
        if one.max(other) < self.graph().layers.len() {
            self.update_root("Reorder layers", |root| root.list_mut("layers").swap(one, other));
        }
    }

    /// Returns the name that it got.
    pub fn add_variable(&mut self, wanted: &str, variable: VariableDef) -> Name {
        let variables = self.graph().variables;
        let name = unused_name(wanted, "_", |name| variables.iter().any(|(known, _)| **known == *name));
        self.set_variable(&name, Some(variable));
        name
    }

    /// `None` deletes it.
    pub fn set_variable(&mut self, name: &str, variable: Option<VariableDef>) {
        self.update_root(if variable.is_some() { "Edit variable" } else { "Delete variable" }, |root| {
            if variable.is_some() || root.get("variables").is_some() {
                root.map_mut("variables").set(name, variable.map(variable_node));
            }
        });
    }
}
