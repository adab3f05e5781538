//! The graph's variables. While something plays it, their values are the live ones, and the file does not change.

use crate::app::problems;
use crate::app::session::Session;
use crate::app::theme::{CORNER, tokens};
use crate::app::widgets::{self, icon_button};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_runtime::graph::VariableDef;
use myrio_runtime::{Input, Name, Value, place};

impl Session {
    pub fn live_value(&self, variable: &str) -> Option<&Value> {
        self.live_graph()?.variables.iter().find(|(name, _)| **name == *variable).map(|(_, value)| value)
    }

    /// Without a value, fires it.
    pub fn set_live(&mut self, variable: &Name, value: Option<Value>) {
        let Some(entity) = self.live_graph().and_then(|live| live.entity.clone()) else { return };
        self.send(match value {
            Some(value) => Input::Set { entity, variable: variable.clone(), value },
            None => Input::Fire { entity, trigger: variable.clone() },
        });
    }
}

/// `to_name` is a variable that has just been added, and waits for its name to be typed.
pub fn show(ui: &mut Ui, session: &mut Session, to_name: &mut Option<Name>) {
    ui.horizontal(|ui| {
        let is_live = session.live_graph().is_some();
        ui.colored_label(
            if is_live { tokens(ui).live } else { tokens(ui).weak },
            if is_live { tr("Variables, live") } else { tr("Variables") },
        );
        widgets::right_side(ui, |ui| {
            egui::Popup::menu(&icon_button(ui, icon::PLUS, "Add variable", false)).show(|ui| {
                let kinds = [
                    ("number", VariableDef::Number(0.0)),
                    ("flag", VariableDef::Boolean(false)),
                    ("trigger", VariableDef::Trigger { buffer: VariableDef::DEFAULT_BUFFER }),
                ];
                for (wanted, variable) in
                    kinds.into_iter().filter(|(_, variable)| ui.button(tr(variable.label())).clicked())
                {
                    *to_name = Some(session.graph_edits().add_variable(wanted, variable));
                }
            });
        });
    });
    if session.graph.variables.is_empty() {
        ui.weak(tr("Links wait on variables, which the game sets. Add one with +."));
    }
    for (name, variable) in session.graph.variables.clone() {
        let field = egui::Id::new(("variable", &name));
        to_name.take_if(|new| *new == name).into_iter().for_each(|_| widgets::begin_typing(ui.ctx(), field, &name));
        let rect = ui.push_id(&name, |ui| ui.horizontal(|ui| row(ui, session, field, &name, variable))).response.rect;
        if session.graph.marked_variable.as_ref() == Some(&name) {
            ui.painter().rect_stroke(rect, CORNER, (1.5, tokens(ui).accent), egui::StrokeKind::Outside);
            session
                .checker
                .within(&session.graph.location.file, &place!["variables", &name])
                .for_each(|fault| problems::inline(ui, fault));
        }
    }
    // Those that only other files declare can be tried from here too.
    let is_other = |(name, _): &&(Name, _)| {
        session.live_value(name).is_some() && session.graph.variables.iter().all(|(known, _)| known != name)
    };
    for (name, variable) in session.graph.all_variables.iter().filter(is_other).cloned().collect::<Vec<_>>() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.add_sized([ui.available_width() - 78.0, 22.0], egui::Label::new(&*name).truncate());
            value(ui, session, &name, variable);
        });
    }
}

fn row(ui: &mut Ui, session: &mut Session, field: egui::Id, name: &Name, variable: VariableDef) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let typed = widgets::finished_text(ui, field, name, ui.available_width() - 78.0);
    widgets::name_field_by_id(ui.ctx(), field, &tr!("Name of {name}", name));
    value(ui, session, name, variable);
    if widgets::right_side(ui, |ui| icon_button(ui, icon::X, &tr!("Delete {name}", name), false).clicked()) {
        session.graph_edits().set_variable(name, None);
    }
    if let Some(typed) = typed {
        let mentions = session.attempt(|session| session.graph_edits().rename_variable(name, &typed));
        session.report_mentions(name, mentions);
    }
}

fn value(ui: &mut Ui, session: &mut Session, name: &Name, variable: VariableDef) {
    let live = session.live_value(name).cloned();
    // What is playing does not have it yet, and an edit here would go to the file.
    if live.is_none() && session.is_before_an_edit() {
        ui.add_sized([48.0, 22.0], egui::Label::new("–"))
            .on_hover_text(tr("It was added or renamed after this moment."));
        return;
    }
    let mut shown = match (variable, &live) {
        (VariableDef::Number(_), Some(Value::Number(number))) => VariableDef::Number(*number),
        (VariableDef::Boolean(_), Some(Value::Bool(flag))) => VariableDef::Boolean(*flag),
        _ => variable,
    };
    let (size, is_live) = ([48.0, 22.0], live.is_some());
    let response = match &mut shown {
        VariableDef::Number(number) => ui.add_sized(size, widgets::number(number, -1e15..=1e15, 0.02).max_decimals(2)),
        VariableDef::Boolean(flag) => ui.add_sized(size, egui::Checkbox::without_text(flag)),
        VariableDef::Trigger { .. } if is_live => {
            ui.add_sized(size, egui::Button::new(tr("Fire")).selected(live == Some(true.into())))
        }
        VariableDef::Trigger { buffer } => ui
            .add_sized(size, widgets::number(buffer, 0.0..=3600.0, 0.005).prefix(icon::LIGHTNING))
            .on_hover_text(tr("A Trigger. It stays set for this many seconds after it is fired.")),
    };
    widgets::name_widget(&response, &tr!("Value of {name}", name));
    match shown {
        _ if !is_live && shown != variable => session.graph_edits().set_variable(name, Some(shown)),
        VariableDef::Trigger { .. } if is_live && response.clicked() => session.set_live(name, None),
        VariableDef::Number(number) if is_live && live != Some(number.into()) => {
            session.set_live(name, Some(number.into()))
        }
        VariableDef::Boolean(flag) if is_live && response.changed() => session.set_live(name, Some(flag.into())),
        _ => {}
    }
}
