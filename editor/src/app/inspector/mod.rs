//! Shows and edits what is selected: an entity, a state or a link, or else the project's settings.

mod entity;
mod graph_part;
mod value;

use super::session::{GraphPart, Session};
use super::theme::{GAP, tokens};
use super::widgets::{self, property};
use egui::{RichText, Ui};
use myrio_project::{FileKind, Node};
use myrio_runtime::{Name, Settings, limits, place};

pub fn show(ui: &mut Ui, session: &mut Session) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(GAP).show(ui, |ui| match (session.graph_part, session.selected.clone()) {
            (Some(GraphPart::State(index)), _) => {
                _ = ui.push_id(("state", index), |ui| graph_part::state(ui, session, index))
            }
            (Some(GraphPart::Link(index)), _) => {
                _ = ui.push_id(("link", index), |ui| graph_part::link(ui, session, index))
            }
            (None, Some(id)) => _ = ui.push_id(&id, |ui| entity::show(ui, session, &id)),
            (None, None) => settings(ui, session),
        });
    });
}

/// A section's title, with `extras` at its right.
fn heading(ui: &mut Ui, symbol: &str, title: &str, tip: &str, extras: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP / 2.0);
    egui::Frame::new().fill(tokens(ui).bar).corner_radius(4).inner_margin(egui::Margin::symmetric(6, 1)).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(symbol).font(super::theme::icon_font()).color(tokens(ui).accent));
                let title = ui.label(title);
                (!tip.is_empty()).then(|| title.on_hover_text(tip));
                widgets::right_side(ui, extras);
            });
        },
    );
}

/// A drop-down that fills the line. The options are listed only while it is open.
fn pick<T>(ui: &mut Ui, current: &str, options: impl FnOnce() -> Vec<(String, T)>) -> (egui::Response, Option<T>) {
    let list = |ui: &mut Ui| {
        options().into_iter().filter(|(label, _)| ui.selectable_label(label == current, label).clicked()).last()
    };
    let shown = egui::ComboBox::from_id_salt(ui.next_auto_id())
        .width(ui.available_width())
        .truncate()
        .selected_text(current)
        .show_ui(ui, list);
    (shown.response, shown.inner.flatten().map(|(_, option)| option))
}

fn named(names: impl IntoIterator<Item = Name>) -> Vec<(String, Name)> {
    names.into_iter().map(|name| (name.to_string(), name)).collect()
}

fn settings(ui: &mut Ui, session: &mut Session) {
    let (old, file) = (session.project.settings(), Name::from(Settings::FILE));
    heading(ui, egui_phosphor::regular::GEAR, "Project", "", |_| {});
    session.checker.within(&file, &[]).for_each(|fault| super::problems::inline(ui, fault));
    let mut changes = Vec::new();
    property(ui, "Name", "The title of the game's window.", true, |ui| {
        changes.extend(
            widgets::finished_text(ui, ui.id().with("name"), &old.name, ui.available_width())
                .map(|name| ("name", Node::from(&*name))),
        );
    });
    property(ui, "Screen", "The design screen's width and height.", true, |ui| {
        let mut size = [old.screen.0, old.screen.1].map(f64::from);
        let changed = ui.columns(2, |columns| {
            let edit = |(ui, side): (&mut Ui, &mut f64)| {
                widgets::fill(ui, widgets::number(side, 1.0..=limits::IMAGE_SIDE.into(), 1.0)).changed()
            };
            columns.iter_mut().zip(&mut size).map(edit).fold(false, |any, changed| any | changed)
        });
        changes.extend(changed.then(|| ("screen", Node::vector(&size.map(f64::round)))));
    });
    property(ui, "Start scene", "The scene that the game plays.", true, |ui| {
        changes.extend(
            pick(ui, &old.start, || named(session.files_of(|kind| kind == FileKind::Scene)))
                .1
                .map(|start| ("start", Node::Text(start))),
        );
    });
    property(ui, "Tick rate", "How often a second scripts update.", true, |ui| {
        let mut rate = f64::from(old.tick_rate);
        changes.extend(
            widgets::fill(ui, widgets::number(&mut rate, 1.0..=1000.0, 1.0).suffix(" Hz"))
                .changed()
                .then(|| ("tick_rate", rate.round().into())),
        );
    });
    changes.into_iter().for_each(|(key, value)| {
        session.project.update("Edit project", &file, place![], |root| root.set(key, Some(value)))
    });
    widgets::empty(ui, "Select an entity, a state or a link to edit it here.");
}
