//! A scenario's schedule: how long the run is, when it is joined, and its items.

use crate::app::inspector::{heading, pick};
use crate::app::session::Session;
use crate::app::theme::ROW;
use crate::app::widgets::{self, icon_button, property};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::ops::unused_name;
use myrio_project::{Node, item_node};
use myrio_runtime::{ItemStatus, Name, ScheduledItem, limits, place};

const USUAL_LENGTH: f64 = 1200.0;
const USUAL_GAP: f64 = 5.0;

fn status_look(status: ItemStatus) -> (&'static str, &'static str) {
    match status {
        ItemStatus::Pending => (icon::HOURGLASS, "Pending"),
        ItemStatus::Collected => (icon::CHECK, "Collected"),
        ItemStatus::Missed => (icon::PROHIBIT, "Missed"),
    }
}

fn seconds(ui: &mut Ui, label: &'static str, tip: &'static str, mut value: f64, least: f64) -> Option<f64> {
    let edit =
        |ui: &mut Ui| widgets::fill(ui, widgets::number(&mut value, least..=limits::RUN_SECONDS, 0.5).suffix(" s"));
    property(ui, label, tip, true, edit).1.changed().then_some(value)
}

impl Session {
    fn edit_schedule(&mut self, change: impl FnOnce(&mut Node)) {
        self.edit_scenario(|root| root.at_mut(&place!["schedule"]).map_or((), change));
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let has_schedule = session
        .host
        .scenario
        .as_ref()
        .and_then(|file| session.project.document(file)?.root().get("schedule"))
        .is_some();
    let schedule = session.scenario().scenario.schedule.unwrap_or_default();
    heading(ui, icon::CLOCK, "Schedule", "Times count from the start of the run.", |ui| {
        if !has_schedule && icon_button(ui, icon::PLUS, "Add a schedule", false).clicked() {
            session
                .edit_scenario(|root| root.set("schedule", Some(Node::record(None, [("end", USUAL_LENGTH.into())]))));
        } else if has_schedule && icon_button(ui, icon::TRASH, "Remove the schedule", false).clicked() {
            session.edit_scenario(|root| root.set("schedule", None));
        }
    });
    if let Some(join) = seconds(
        ui,
        "Join at",
        "Below 0, play waits for the start.",
        schedule.now - schedule.start,
        -limits::RUN_SECONDS,
    ) {
        session.edit_scenario(|root| root.set("join", (join != 0.0).then(|| join.into())));
        session.terrain.time = join.max(0.0);
    }
    if !has_schedule {
        return;
    }
    if let Some(length) = seconds(ui, "Length", "", schedule.end - schedule.start, 0.0) {
        session.edit_schedule(|node| node.set("end", Some((schedule.start + length).into())));
    }
    // A faulty item is left out of the reading, and the rows would no longer be the file's.
    let written =
        session.host.scenario.as_ref().and_then(|file| session.project.document(file)?.root().get("schedule"));
    if written.is_some_and(|written| written.items_at("items").len() != schedule.items.len()) {
        return;
    }
    let mut kinds = session.terrain_names("items");
    kinds.extend(schedule.items.iter().map(|item| item.kind.clone()).chain(["egg".into()]));
    let rows = egui::ScrollArea::vertical()
        .id_salt("items")
        .max_height((ui.clip_rect().bottom() - ui.cursor().top() - ROW * 2.0).max(ROW * 6.0));
    let is_added = std::mem::take(&mut session.host.has_new_item);
    let rows = if is_added {
        rows.vertical_scroll_offset(
            (22.0 + ui.spacing().item_spacing.y) * schedule.items.len().saturating_sub(5) as f32,
        )
    } else {
        rows
    };
    rows.show_rows(ui, 22.0, schedule.items.len(), |ui, rows| {
        rows.for_each(|row| _ = ui.push_id(row, |ui| item(ui, session, row, &schedule.items, schedule.start)));
    });
    let mut seen = std::collections::BTreeSet::new();
    kinds.retain(|kind| seen.insert(kind.clone()));
    let (list, chosen) = pick(ui, tr("Add an item"), || crate::app::inspector::named(kinds));
    widgets::name_widget(&list, "Add an item");
    if let Some(kind) = chosen {
        session.host.has_new_item = true;
        let id = unused_name(&format!("{kind}_1"), "_", |id| schedule.items.iter().any(|item| *item.id == *id));
        let time = schedule.items.last().map_or(schedule.now, |last| last.time + USUAL_GAP);
        session.edit_schedule(|node| {
            node.list_mut("items").push(item_node(&ScheduledItem { id, time, kind, ..Default::default() }))
        });
    }
}

fn item(ui: &mut Ui, session: &mut Session, row: usize, items: &[ScheduledItem], start: f64) {
    let (mut new, name) = (items[row].clone(), &items[row].id);
    let is_removed = widgets::with_buttons(ui, |ui| {
        let is_removed = icon_button(ui, icon::X, &tr!("Remove {name}", name), false).clicked();
        let (symbol, word) = status_look(new.status);
        egui::Popup::menu(&icon_button(ui, symbol, &tr!("{name} is {status}", name, status = tr(word)), false)).show(
            |ui| {
                let chosen = ItemStatus::ALL.into_iter().filter(|(_, status)| {
                    widgets::action(ui, status_look(*status).0, status_look(*status).1).clicked()
                });
                chosen.for_each(|(_, status)| new.status = status);
            },
        );
        let (mut time, width) = (new.time - start, ui.available_width() / 3.0 - 1.0);
        let field = ui.add_sized(
            [width, 22.0],
            widgets::number(&mut time, -limits::RUN_SECONDS..=limits::RUN_SECONDS, 0.2).suffix(" s"),
        );
        widgets::name_widget(&field, &tr!("Time of {name}", name));
        field.changed().then(|| new.time = start + time);
        let mut text = |key: &str, label: String, value: &mut Name| {
            let typed = widgets::finished_text(ui, ui.id().with(key), value, width);
            widgets::name_field_by_id(ui.ctx(), ui.id().with(key), &label);
            typed.into_iter().for_each(|typed| *value = typed.trim().into());
        };
        text("kind", tr!("Kind of {name}", name), &mut new.kind);
        text("id", tr!("Id of {name}", name), &mut new.id);
        is_removed
    });
    if is_removed {
        session.edit_schedule(|node| drop(node.list_mut("items").remove(row)));
    } else if new.id != *name && items.iter().any(|item| item.id == new.id) {
        session.warn(tr!("Another item has the id {id}", id = new.id));
    } else if new != items[row] {
        session.edit_schedule(|node| node.list_mut("items")[row] = item_node(&new));
    }
}
