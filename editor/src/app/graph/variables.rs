//! The graph's variables. While something plays it, their values are the live ones, and the file does not change.

use super::GraphPanel;
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets::{self, icon_button};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_runtime::graph::VariableDef;
use myrio_runtime::{Name, Value};

pub fn show(ui: &mut Ui, session: &mut Session, panel: &mut GraphPanel) {
    let name_field = |name: &str| egui::Id::new(("variable", name));
    ui.horizontal(|ui| {
        let is_live = panel.running(session).is_some();
        ui.colored_label(
            if is_live { tokens(ui).live } else { tokens(ui).weak },
            if is_live { "Variables, live" } else { "Variables" },
        );
        widgets::right_side(ui, |ui| {
            egui::Popup::menu(&icon_button(ui, icon::PLUS, "Add variable", false)).show(|ui| {
                let kinds = [
                    ("number", VariableDef::Number(0.0)),
                    ("flag", VariableDef::Boolean(false)),
                    ("trigger", VariableDef::Trigger { buffer: VariableDef::DEFAULT_BUFFER }),
                ];
                for (wanted, variable) in
                    kinds.into_iter().filter(|(_, variable)| ui.button(variable.label()).clicked())
                {
                    panel.to_name = session.graph_edits().map(|mut edits| edits.add_variable(wanted, variable));
                }
            });
        });
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if session.graph.variables.is_empty() {
            ui.weak("Links wait on variables, which the game sets. Add one with +.");
        }
        for (name, variable) in session.graph.variables.clone() {
            if panel.to_name.take_if(|new| *new == name).is_some() {
                widgets::begin_typing(ui.ctx(), name_field(&name), &name);
            }
            ui.push_id(&name, |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    let typed = widgets::finished_text(ui, name_field(&name), &name, ui.available_width() - 78.0);
                    value(ui, session, panel, &name, variable);
                    let deletes = widgets::right_side(ui, |ui| {
                        icon_button(ui, icon::X, &format!("Delete {name}"), false).clicked()
                    });
                    session.attempt(|session| {
                        let Some(mut edits) = session.graph_edits() else { return Ok(()) };
                        deletes.then(|| edits.set_variable(&name, None));
                        typed.map_or(Ok(()), |typed| edits.rename_variable(&name, &typed))
                    });
                });
            });
        }
    });
}

fn value(ui: &mut Ui, session: &mut Session, panel: &mut GraphPanel, name: &Name, variable: VariableDef) {
    let live = panel.running(session).and_then(|(world, entity)| world.variable(entity, name).ok());
    let mut shown = match (variable, &live) {
        (VariableDef::Number(_), Some(Value::Number(number))) => VariableDef::Number(*number),
        (VariableDef::Boolean(_), Some(Value::Bool(flag))) => VariableDef::Boolean(*flag),
        _ => variable,
    };
    let (size, is_live) = ([48.0, 22.0], live.is_some());
    let response = match &mut shown {
        VariableDef::Number(number) => ui.add_sized(size, widgets::number(number, -1e15..=1e15, 0.05)),
        VariableDef::Boolean(flag) => ui.add_sized(size, egui::Checkbox::without_text(flag)),
        VariableDef::Trigger { .. } if is_live => {
            ui.add_sized(size, egui::Button::new("Fire").selected(live == Some(true.into())))
        }
        VariableDef::Trigger { buffer } => ui
            .add_sized(size, widgets::number(buffer, 0.0..=3600.0, 0.005).prefix(icon::LIGHTNING))
            .on_hover_text("A Trigger. It stays set for this many seconds after it is fired."),
    };
    widgets::name_widget(&response, &format!("Value of {name}"));
    match (panel.running(session).filter(|_| is_live), shown) {
        (Some((world, entity)), VariableDef::Trigger { .. }) if response.clicked() => _ = world.fire(entity, name),
        (Some((world, entity)), VariableDef::Number(number)) if response.changed() => {
            _ = world.set(entity, name, number)
        }
        (Some((world, entity)), VariableDef::Boolean(flag)) if response.changed() => _ = world.set(entity, name, flag),
        (None, _) if shown != variable => {
            session.graph_edits().into_iter().for_each(|mut edits| edits.set_variable(name, Some(shown)))
        }
        _ => {}
    }
}
