//! The top of an instance's inspector: its prefab, and the list of what it overrides.

use crate::app::commands::Command;
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets::{self, icon_button, property, with_buttons};
use crate::app::words::{component_label, path_label, tr};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::ops::{Change, Override, title_of};
use myrio_runtime::Name;

const MOST_LISTED: usize = 200;

impl Session {
    pub fn revert_overrides(&mut self, overrides: &[Override]) {
        self.attempt(|session| overrides.iter().try_for_each(|each| session.edits().revert("Revert", each)));
    }

    pub fn apply_overrides(&mut self, overrides: &[Override]) {
        // A field may name an added child, which must be in the prefab first.
        let (children, others): (Vec<_>, Vec<_>) = overrides.iter().partition(|each| each.change == Change::Child);
        self.attempt(|session| {
            children.into_iter().chain(others).try_for_each(|each| session.edits().apply("Apply to prefab", each))
        });
    }
}

/// For a context menu.
pub fn menu_items(ui: &mut Ui, session: &mut Session, change: Change) {
    let overrides: Vec<_> =
        session.selection().map(|id| Override { entity: id.clone(), change: change.clone() }).collect();
    ui.button(tr("Revert to the prefab's")).clicked().then(|| session.revert_overrides(&overrides));
    ui.button(tr("Apply to the prefab")).clicked().then(|| session.apply_overrides(&overrides[..1]));
}

fn describe(session: &Session, Override { entity, change }: &Override) -> String {
    let world = session.live.world();
    let name = world
        .find_by_id(entity)
        .and_then(|entity| world.name(entity))
        .map_or(entity.rsplit('/').next().unwrap_or_default(), |name| &**name);
    match change {
        Change::Field(component, field) => {
            format!("{name}: {} · {}", component_label(component), path_label(component, field))
        }
        Change::Added(component) => tr!("{name}: {component} added", name, component = component_label(component)),
        Change::Removed(component) => tr!("{name}: {component} removed", name, component = component_label(component)),
        Change::Child => tr!("{name}: added child", name),
        Change::Orphan => tr!("{name}: no longer in the prefab", name),
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, instance: &Name, prefab: &Name) {
    property(ui, "Prefab", "What is changed here overrides the prefab, for this instance alone.", true, |ui| {
        with_buttons(ui, |ui| {
            icon_button(ui, icon::CROSSHAIR_SIMPLE, "Edit the prefab in place", false)
                .clicked()
                .then(|| session.run(Command::EditInPlace));
            let button =
                widgets::fill(ui, egui::Button::new(format!("{}  {}", icon::PACKAGE, title_of(prefab))).truncate());
            widgets::name_widget(&button, "Open the prefab");
            button.on_hover_text(tr("Open the prefab")).clicked().then(|| session.open(prefab));
        });
    });
    property(ui, "", "", false, |ui| {
        let popup = egui::Popup::menu(&widgets::action(ui, icon::LIST_CHECKS, "Overrides"));
        popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| list(ui, session, instance));
    });
}

fn list(ui: &mut Ui, session: &mut Session, instance: &Name) {
    let mut overrides = session.project.overrides_of(session.live.file(), instance);
    overrides.retain(|each| !each.is_placement(instance));
    ui.set_width(340.0);
    if overrides.is_empty() {
        ui.weak(tr("Apart from where it stands, it is just like its prefab."));
        return;
    }
    egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for each in overrides.iter().take(MOST_LISTED) {
            let (words, one) = (describe(session, each), std::slice::from_ref(each));
            with_buttons(ui, |ui| {
                icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &tr!("Revert {words}", words), false)
                    .clicked()
                    .then(|| session.revert_overrides(one));
                if each.change != Change::Orphan {
                    icon_button(ui, icon::ARROW_LINE_UP, &tr!("Apply {words}", words), false)
                        .clicked()
                        .then(|| session.apply_overrides(one));
                }
                let color = if each.change == Change::Orphan { tokens(ui).warning } else { tokens(ui).text };
                widgets::of_width(ui, ui.available_width(), |ui| {
                    ui.set_min_width(ui.available_width());
                    ui.add(egui::Label::new(egui::RichText::new(words).color(color)).truncate());
                });
            });
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        ui.button(tr("Revert all")).clicked().then(|| session.revert_overrides(&overrides));
        overrides.retain(|each| each.change != Change::Orphan);
        ui.button(tr("Apply all")).clicked().then(|| session.apply_overrides(&overrides));
    });
}
