//! An entity's components, generated from their field tables.

use super::actions::{self, Owner};
use super::value::ValueEditor;
use super::{heading, named, pick};
use crate::app::problems;
use crate::app::session::Session;
use crate::app::theme::GAP;
use crate::app::widgets::{self, component_symbol, icon_button, property};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::FileKind;
use myrio_project::ops::{ComponentView, FieldView, components_of, title_of};
use myrio_runtime::{Action, Field, FieldType, Name, Value, place};
use std::collections::BTreeSet;

pub fn show(ui: &mut Ui, session: &mut Session, id: &Name) {
    let Some(node) = session.document().and_then(|document| document.entity(id)).cloned() else { return };
    let components = components_of(&session.project, session.live.world().registry(), &node);
    let typed = widgets::finished_text(
        ui,
        ui.id().with("name"),
        node.text_at("name").map_or("Entity", |name| name),
        ui.available_width(),
    );
    typed.filter(|name| !name.trim().is_empty()).into_iter().for_each(|name| session.edits().rename(id, name.trim()));
    if let Some(prefab) = node.text_at("prefab") {
        property(ui, "Prefab", "Fields set here override the prefab's.", true, |ui| {
            widgets::action(ui, icon::PACKAGE, title_of(prefab)).clicked().then(|| session.open(prefab))
        });
    }
    session.checker.within(session.live.file(), &place!["entities", id]).for_each(|fault| problems::inline(ui, fault));
    for view in &components {
        ui.push_id(&view.name, |ui| component(ui, session, id, view));
    }
    ui.add_space(GAP);
    ui.vertical_centered_justified(|ui| {
        widgets::menu(ui, icon::PLUS, "Add component", |ui| {
            let registry = session.live.world().registry();
            let tables = registry.ids().map(|component| registry.table(component).clone());
            let absent: Vec<_> = tables.filter(|table| components.iter().all(|view| view.name != table.name)).collect();
            egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                for table in absent {
                    widgets::action(ui, component_symbol(&table.name), &table.name)
                        .on_hover_text(&table.doc)
                        .clicked()
                        .then(|| session.edits().add_component(id, &table.name));
                }
            });
        });
    });
}

fn component(ui: &mut Ui, session: &mut Session, id: &Name, view: &ComponentView) {
    heading(ui, component_symbol(&view.name), &view.name, view.table.as_ref().map_or("", |table| &table.doc), |ui| {
        if &*view.name != "Transform"
            && !view.is_inherited
            && icon_button(ui, icon::X, &format!("Remove {}", view.name), false).clicked()
        {
            session.edits().remove_component(id, &view.name);
        }
    });
    let Some(table) = &view.table else {
        let is_its_script = |file: &str| {
            title_of(file).replace(|character: char| !character.is_alphanumeric(), "").to_lowercase()
                == view.name.to_lowercase()
        };
        match session
            .checker
            .problems
            .iter()
            .find(|fault| session.project.kind_of(&fault.file) == Some(FileKind::Script) && is_its_script(&fault.file))
        {
            Some(fault) => {
                _ = ui.colored_label(
                    crate::app::theme::tokens(ui).error,
                    format!("Its script does not compile; its values are kept.\n{fault}"),
                )
            }
            None => _ = ui.weak("This editor does not know this component. It is saved and exported as it is."),
        }
        view.own.iter().flat_map(|own| own.entries()).for_each(|(key, value)| {
            _ = property(ui, key, "", false, |ui| {
                ui.horizontal(|ui| ui.add(egui::Label::new(value.to_string()).truncate()))
            })
        });
        return;
    };
    for (field, shown) in table.fields.iter().zip(&view.fields).filter(|(field, _)| !field.hidden) {
        if let Some(value) = field_row(ui, session, id, view, field, shown) {
            session.set_field(id, &view.name, &field.name, value);
        }
        if ["graph", "themes"].contains(&&*field.name) {
            shortcuts(ui, session, id, view);
        }
    }
}

/// `Some(None)` resets the field.
fn field_row(
    ui: &mut Ui,
    session: &mut Session,
    id: &Name,
    view: &ComponentView,
    field: &Field,
    shown: &FieldView,
) -> Option<Option<Value>> {
    let old = session.posed_value(id, &view.name, &field.name).unwrap_or_else(|| shown.value.clone());
    let mut value = old.clone();
    if let Some(mut list) = Vec::<Action>::from_value(value.clone()).filter(|_| field.kind == Vec::<Action>::kind()) {
        actions::show(ui, session, &widgets::sentence_case(&field.name), Owner::Detector, &mut list);
        return Some(Some(list.to_value())).filter(|value| value.as_ref() != Some(&shown.value));
    }
    let (label, ()) = property(ui, &widgets::sentence_case(&field.name), &field.doc, shown.is_set, |ui| {
        match (&*view.name, &*field.name, &mut value) {
            ("Detector", "play", Value::Text(state)) => pick_name(ui, state, "No state", || states_anywhere(session)),
            ("Animator", "start", Value::Text(state)) => pick_name(ui, state, "Default", || own_states(session, id)),
            ("Terrain", "theme", Value::Text(theme)) => pick_name(ui, theme, "The first", || {
                let themes = view
                    .fields
                    .iter()
                    .filter_map(|field| if let Value::Map(themes) = &field.value { Some(themes) } else { None });
                themes.flatten().map(|(name, _)| name.clone()).collect()
            }),
            _ => ValueEditor { session, field }.edit(ui, &field.kind, &mut value),
        }
    });
    session.key_mark(ui, label.rect, id, &view.name, &field.name);
    if shown.is_set && view.is_inherited {
        ui.painter().vline(
            label.rect.left() - 4.0,
            label.rect.y_range().shrink(4.0),
            (2.0, crate::app::theme::tokens(ui).accent),
        );
    }
    let mut resets = false;
    label.context_menu(|ui| resets = ui.add_enabled(shown.is_set, egui::Button::new("Reset")).clicked());
    if resets { Some(None) } else { (value != old).then_some(Some(value)) }
}

fn pick_name(ui: &mut Ui, name: &mut Name, nothing: &str, names: impl FnOnce() -> Vec<Name>) {
    let options = || [vec![(nothing.to_owned(), Name::default())], named(names())].concat();
    if let (_, Some(chosen)) = pick(ui, if name.is_empty() { nothing } else { name }, options) {
        *name = chosen;
    }
}

/// A block does not know which actor will meet it. With no graph at all, actors play their models' clips.
fn states_anywhere(session: &mut Session) -> Vec<Name> {
    let mut states: BTreeSet<_> = session
        .files_of(|kind| kind == FileKind::Graph)
        .iter()
        .flat_map(|graph| session.project.states_of(graph))
        .collect();
    if states.is_empty() {
        let models = session.files_of(|kind| kind == FileKind::Model);
        states.extend(models.iter().flat_map(|model| session.clips_in(model)).map(|clip| title_of(&clip).into()));
    }
    states.into_iter().collect()
}

fn own_states(session: &mut Session, id: &Name) -> Vec<Name> {
    let world = session.live.world();
    let path = |field| world.with_names(world.field(world.find_by_id(id)?, field).ok()?).as_text().cloned();
    match (path("Animator.graph"), path("Model.file")) {
        (Some(graph), _) => session.project.states_of(&graph),
        (None, Some(model)) => session.clips_in(&model).iter().map(|clip| title_of(clip).into()).collect(),
        (None, None) => Vec::new(),
    }
}

/// Buttons that make the file a component needs, and wire it in.
fn shortcuts(ui: &mut Ui, session: &mut Session, id: &Name, view: &ComponentView) {
    let value =
        |name| view.table.as_ref().and_then(|table| table.index_of(name)).map(|index| view.fields[index].value.clone());
    let mut offers = |label| property(ui, "", "", false, |ui| widgets::action(ui, icon::PLUS, label).clicked()).1;
    let (field, value, file) = match (&*view.name, value("graph"), value("themes")) {
        ("Animator", Some(Value::None), _) if offers("New graph") => {
            let name = session
                .document()
                .and_then(|document| document.entity(id)?.text_at("name"))
                .cloned()
                .unwrap_or_default();
            let graph = session.project.new_graph(&name);
            ("graph", graph.clone().into(), graph)
        }
        ("Terrain", _, Some(Value::Map(mut themes))) if offers("New block") => {
            let block = session.project.new_block("Block");
            themes.extend(themes.is_empty().then(|| ("main".into(), Value::List(Vec::new()))));
            let chosen =
                value("theme").and_then(|theme| themes.iter().position(|(name, _)| Some(name) == theme.as_text()));
            if let Value::List(blocks) = &mut themes[chosen.unwrap_or(0)].1 {
                blocks.push(block.clone().into());
            }
            ("themes", Value::Map(themes), block)
        }
        _ => return,
    };
    session.attempt(|session| session.edits().set_field(id, &view.name, field, Some(value)));
    session.open(&file);
}
