//! A material file: the Material component's fields, then its shader's parameters.

use super::heading;
use super::value::ValueEditor;
use crate::app::problems;
use crate::app::session::Session;
use crate::app::widgets::{component_symbol, property};
use crate::app::words::{field_label, field_tip, tr};
use egui::Ui;
use myrio_project::read::MaterialPart;
use myrio_runtime::asset::Asset;
use myrio_runtime::components::Material;
use myrio_runtime::{Field, Fields, Name};

pub fn show(ui: &mut Ui, session: &mut Session, file: &Name) {
    let tip = "Every entity that uses this file follows it. A dim field is left to the model or sprite.";
    heading(ui, component_symbol("Material"), "Material", tip, |_| {});
    if session.project.document(file).is_none() {
        return;
    }
    let fields = Material::table().fields;
    row(ui, session, file, MaterialPart::Fields, &fields[Material::SHADER]);
    parameters(ui, session, file, &fields[Material::SHADER]);
    fields[Material::SHADER + 1..].iter().for_each(|field| row(ui, session, file, MaterialPart::Fields, field));
}

fn parameters(ui: &mut Ui, session: &mut Session, file: &Name, shader: &Field) -> Option<()> {
    let path = session.project.material_value(file, MaterialPart::Fields, shader)?;
    let path = session.project.file_named(path.as_text()?)?.clone();
    session.checker.within(&path, &[]).for_each(|fault| problems::inline(ui, fault));
    let Asset::Shader(shader) = session.compiler.asset(&session.project, &path).ok()?.clone() else { return None };
    ui.push_id("parameters", |ui| {
        shader.table.fields.iter().for_each(|field| row(ui, session, file, MaterialPart::Parameters, field));
    });
    ui.separator();
    Some(())
}

fn row(ui: &mut Ui, session: &mut Session, file: &Name, part: MaterialPart, field: &Field) {
    let written = session.project.material_value(file, part, field);
    let shown = written.clone().unwrap_or_else(|| field.default.clone());
    let mut value = shown.clone();
    let (label, ()) = property(ui, &field_label(field), &field_tip(field), written.is_some(), |ui| {
        ValueEditor { session, field }.edit(ui, &field.kind, &mut value);
    });
    let mut change = (value != shown).then_some(Some(value));
    label.context_menu(|ui| {
        if ui.add_enabled(written.is_some(), egui::Button::new(tr("Reset"))).clicked() {
            change = Some(None);
        }
        if ui.add_enabled(written.is_none(), egui::Button::new(tr("Replace the art's own"))).clicked() {
            change = Some(Some(shown));
        }
    });
    if let Some(value) = change {
        session.attempt(|session| session.project.set_material_value(file, part, field, value));
    }
}
