//! Fields that are changed while the game plays. They reach the file only if the designer keeps them.

use crate::app::session::Session;
use crate::app::theme::{CORNER, GAP, tokens};
use crate::app::words::tr;
use egui::Ui;
use myrio_project::ops::{SceneEdits, components_of};
use myrio_runtime::{Input, Name, Value, World};
use std::collections::BTreeMap;

/// By scene, entity, component and field.
pub type Tuned = BTreeMap<[Name; 4], Value>;

impl Session {
    /// The game, if it is playing the open scene.
    fn tunable(&self) -> Option<&World> {
        let world = self.running.play().filter(|_| self.running.is_game())?.recording.world();
        (world.settings().start == *self.live.file()).then_some(world)
    }

    /// What the field holds in the game at this moment.
    pub fn playing_value(&self, id: &str, component: &str, field: &str) -> Option<Value> {
        let world = self.tunable()?;
        Some(world.with_names(world.field(world.find_by_id(id)?, &format!("{component}.{field}")).ok()?))
    }

    pub fn is_tuned(&self, id: &Name, component: &Name, field: &Name) -> bool {
        self.tuned.contains_key(&[self.live.file(), id, component, field].map(Name::clone))
    }

    fn value_in_file(&self, id: &str, component: &Name, field: &str) -> Option<Value> {
        let views = components_of(&self.project, self.live.world().registry(), self.live.file(), id);
        let mut view = views.into_iter().find(|view| view.name == *component)?;
        Some(view.fields.swap_remove(view.table?.index_of(field)?).value)
    }

    fn send_field(&mut self, id: &Name, component: &str, field: &str, value: Value) {
        let files = self.project.files_needed_by(component, field, &value);
        (!files.is_empty()).then(|| self.push_files(files));
        self.send(Input::SetField { entity: id.clone(), field: format!("{component}.{field}").into(), value });
    }

    pub fn tune(&mut self, id: &Name, component: &Name, field: &Name, value: Value) {
        let (key, mut kept) = ([self.live.file(), id, component, field].map(Name::clone), value.clone());
        let before = self.tuned.get(&key).cloned().or_else(|| self.value_in_file(id, component, field));
        // An axis that was not touched may be in motion, and where it is just now is not to be kept.
        if let (Value::Vec2(_) | Value::Vec3(_), Some(before), Some(playing)) =
            (&value, before, self.playing_value(id, component, field))
        {
            let axes = kept.axes_mut().iter_mut().zip(before.axes().iter().zip(playing.axes()));
            axes.filter(|(new, (_, playing))| **new == **playing).for_each(|(new, (before, _))| *new = *before);
        }
        self.tuned.insert(key, kept);
        self.send_field(id, component, field, value);
    }

    /// Gives the game the tuned values, or else the file's values of those fields.
    pub(super) fn send_tuned(&mut self, are_wanted: bool) {
        for ([scene, id, component, field], tuned) in self.tuned.clone() {
            let value = if are_wanted { Some(tuned) } else { self.value_in_file(&id, &component, &field) };
            if let Some(value) =
                value.filter(|_| scene == *self.live.file() && self.playing_value(&id, &component, &field).is_some())
            {
                self.send_field(&id, &component, &field, value);
            }
        }
    }

    pub fn keep_tuned(&mut self) {
        for ([file, id, component, field], value) in std::mem::take(&mut self.tuned) {
            self.attempt(|session| {
                let (project, registry) = (&mut session.project, session.live.world().registry());
                SceneEdits { project, registry, file: &file }.set_field(&id, &component, &field, Some(value))
            });
        }
        self.project.commit();
        let has_others = !self.unpushed.is_empty();
        self.sync();
        // The game has these values already.
        self.unpushed.retain(|_| has_others);
    }

    pub fn tuning_banner(&mut self, ui: &mut Ui) {
        if self.tuned.is_empty() && self.tunable().is_none() {
            return;
        }
        egui::Frame::new()
            .fill(tokens(ui).live.gamma_multiply(0.15))
            .corner_radius(CORNER)
            .inner_margin(GAP / 2.0)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(if self.tuned.is_empty() {
                        tr("Changes here tune the game").into()
                    } else {
                        tr!("Tuned values: {count}", count = self.tuned.len())
                    });
                    crate::app::widgets::right_side(ui, |ui| {
                        if !self.tuned.is_empty() {
                            if ui.button(tr("Discard")).clicked() {
                                self.send_tuned(false);
                                self.tuned.clear();
                            }
                            ui.button(tr("Keep"))
                                .on_hover_text(tr("Writes them to the scene, as one undo step."))
                                .clicked()
                                .then(|| self.keep_tuned());
                        }
                    });
                });
            });
    }
}
