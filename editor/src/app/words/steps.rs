//! The labels of undo steps, which the project keeps in English.

use super::fields::{built_in_fields, is_built_in};
use super::{CURRENT, Language, catalogue, component_label, field_label, tr, tr_in};
use crate::app::session::Session;

const CONTEXT: &str = "step";

impl Session {
    pub fn step_label(&self, label: &str) -> String {
        let is_whole = CURRENT.get() == Language::English || catalogue::find(CONTEXT, label).is_some();
        match label.split_once(' ').filter(|_| !is_whole) {
            Some(("Add", name)) => tr!("Add {name}", name = component_label(name)),
            Some(("Remove", name)) => tr!("Remove {name}", name = component_label(name)),
            Some(("Move", name)) => tr!("Move {name}", name),
            Some(("Set", name)) => tr!("Set {name}", name = self.built_in_field(name).unwrap_or(name.into())),
            _ => tr_in(CONTEXT, label).into(),
        }
    }

    /// A label does not say whose field it was, so a name that a script or a shader has too is left alone.
    fn built_in_field(&self, spaced: &str) -> Option<String> {
        let (name, registry) = (spaced.replace(' ', "_"), self.live.world().registry());
        let mut own = registry.ids().map(|id| registry.table(id)).filter(|table| !is_built_in(&table.name));
        let is_shared = own.any(|table| table.index_of(&name).is_some());
        built_in_fields().find(|field| *field.name == name && !is_shared).map(field_label)
    }
}
