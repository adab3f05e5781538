//! What a Detector has beyond plain fields: presets, and pickers for its further actors.

use super::{
    actions,
    entity::{pick_name, states_anywhere},
};
use crate::app::session::Session;
use crate::app::widgets::{self, property};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::ops::Preset;
use myrio_runtime::components::Cue;
use myrio_runtime::{Field, Fields, Value};

pub fn presets(ui: &mut Ui, session: &mut Session) {
    let presets = [(Preset::Common, "Common"), (Preset::Friend, "Friend"), (Preset::NearFriend, "Near friend")];
    property(ui, "", "", false, |ui| {
        widgets::menu(ui, icon::USERS, "Preset", |ui| {
            for (preset, _) in
                presets.into_iter().filter(|(_, label)| ui.button(tr(label)).clicked()).collect::<Vec<_>>()
            {
                session.attempt(|session| {
                    session.selected_ids().iter().try_for_each(|id| session.edits().apply_preset(id, preset))
                });
            }
        })
    });
}

/// Returns whether it was one of a cue's names.
pub fn cue_member(ui: &mut Ui, session: &mut Session, field: &Field, value: &mut Value) -> bool {
    let (Value::Text(name), Some(index)) = (value, Cue::table().fields.iter().position(|own| own == field)) else {
        return false;
    };
    match index {
        0 => actions::pick_beside(ui, session, tr("The friend"), name),
        1 => pick_name(ui, name, tr("The detector's"), || states_anywhere(session)),
        _ => return false,
    }
    true
}

impl Session {
    pub fn detectors_from_names(&mut self) {
        match self.attempt(|session| session.edits().detectors_from_names()) {
            Some(made) if made.is_empty() => self.warn(tr("No entity here is named like commonDetector_common_2")),
            Some(made) => {
                self.say(tr!("Made {count} detectors. Give each its z and its item's times", count = made.len()));
                self.select_all(made);
            }
            None => {}
        }
    }
}
