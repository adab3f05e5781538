//! The selected entities' components, generated from their field tables. An edit goes to them all.

use super::actions::{self, Owner};
use super::value::ValueEditor;
use super::{heading, named, overrides, pick};
use crate::app::problems;
use crate::app::session::Session;
use crate::app::theme::{GAP, tokens};
use crate::app::widgets::{self, component_symbol, icon_button, property};
use crate::app::words::{Verbatim, component_label, component_tip, field_label, field_tip, tr};
use egui::{Rect, Ui};
use egui_phosphor::regular as icon;
use myrio_project::ops::{Change, ComponentView, Override, Presence, components_of, title_of};
use myrio_project::{FileKind, read::shader_component};
use myrio_runtime::{Action, Field, FieldType, Name, Table, Value};
use std::{collections::BTreeSet, sync::Arc};

/// More than this are edited all the same, but not compared in every frame.
const MOST_COMPARED: usize = 200;

fn views_of(session: &Session, id: &str) -> Vec<ComponentView> {
    components_of(&session.project, session.live.world().registry(), session.live.file(), id)
}

pub fn show(ui: &mut Ui, session: &mut Session, id: &Name) {
    let mut components = views_of(session, id);
    let others: Vec<_> = session.also_selected.iter().take(MOST_COMPARED).map(|id| views_of(session, id)).collect();
    let has = |views: &[ComponentView], name: &Name| {
        views.iter().any(|view| view.name == *name && view.presence != Presence::Removed)
    };
    components.retain(|view| others.iter().all(|other| has(other, &view.name)));
    session.tuning_banner(ui);
    if others.is_empty() {
        identity(ui, session, id);
    } else {
        ui.label(tr!("{count} entities", count = others.len().max(session.also_selected.len()) + 1));
        ui.weak(tr("These are the components that they all have."));
    }
    for view in &components {
        let alike: Vec<_> = others.iter().flatten().filter(|other| other.name == view.name).collect();
        ui.push_id(&view.name, |ui| component(ui, session, id, view, &alike));
    }
    ui.add_space(GAP);
    ui.vertical_centered_justified(|ui| {
        let menu = egui::Popup::menu(&widgets::action(ui, icon::PLUS, "Add component"));
        menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| add_menu(ui, session, |name| has(&components, name)));
    });
}

/// The project's own components come first. Enter takes the first that has the typed letters.
fn add_menu(ui: &mut Ui, session: &mut Session, is_there: impl Fn(&Name) -> bool) {
    let key = ui.id().with("typed");
    let mut typed: String = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    let field = widgets::text_field(ui, &mut typed, "Search", 200.0);
    let enters = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    (!field.has_focus() && !ui.input(|input| input.pointer.any_down())).then(|| field.request_focus());
    let shaders: Vec<_> =
        session.files_of(|kind| kind == FileKind::Shader).iter().map(|file| shader_component(file)).collect();
    let registry = session.live.world().registry();
    let mut tables: Vec<_> = registry.ids().map(|component| registry.table(component).clone()).collect();
    tables.retain(|table| {
        !is_there(&table.name)
            && !shaders.contains(&table.name)
            && format!("{} {}", table.name, component_label(&table.name))
                .to_lowercase()
                .contains(&typed.trim().to_lowercase())
    });
    tables.sort_by_key(|table| session.project.registry().id_of(&table.name).is_some());
    let list = |ui: &mut Ui| {
        let is_clicked = |table: &&Arc<Table>| {
            widgets::action(ui, component_symbol(&table.name), &component_label(&table.name))
                .on_hover_text(component_tip(table))
                .clicked()
        };
        tables.iter().filter(is_clicked).last()
    };
    if let Some(table) =
        egui::ScrollArea::vertical().max_height(420.0).show(ui, list).inner.or(tables.first().filter(|_| enters))
    {
        session.selected_ids().iter().for_each(|id| session.edits().add_component(id, &table.name));
        typed.clear();
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(key, typed));
}

fn identity(ui: &mut Ui, session: &mut Session, id: &Name) {
    let (world, Some(document)) = (session.live.world(), session.document()) else { return };
    let name = world.find_by_id(id).and_then(|entity| world.name(entity)).cloned().unwrap_or_default();
    let (place, is_own) = (document.place_of(id), document.entity(id).is_some());
    let field = ui.id().with("name");
    let typed = ui.add_enabled_ui(is_own, |ui| widgets::finished_text(ui, field, &name, ui.available_width())).inner;
    widgets::name_field_by_id(ui.ctx(), field, "Entity name");
    if let Some(name) = typed.filter(|name| !name.trim().is_empty()) {
        session.attempt(|session| session.edits().rename(id, name.trim()));
    }
    session
        .selected_instance()
        .into_iter()
        .for_each(|(instance, prefab)| overrides::show(ui, session, &instance, &prefab));
    for fault in session.checker.within(session.live.file(), &place).cloned().collect::<Vec<_>>() {
        problems::inline(ui, &fault);
        problems::relink_menu(ui, session, &fault);
    }
}

/// A bar in the margin.
fn mark(ui: &Ui, beside: Rect, color: egui::Color32) {
    ui.painter().vline(beside.left() - 4.0, beside.y_range().shrink(4.0), (2.0, color));
}

fn component(ui: &mut Ui, session: &mut Session, id: &Name, view: &ComponentView, alike: &[&ComponentView]) {
    let (name, top) = (&view.name, ui.cursor().top() + GAP / 2.0);
    let (label, tip) = (component_label(name), view.table.as_deref().map(component_tip).unwrap_or_default());
    let (title, change) = match view.presence {
        Presence::Added => (tr!("{name} (added)", name = label), Some(Change::Added(name.clone()))),
        Presence::Removed => (tr!("{name} (removed)", name = label), Some(Change::Removed(name.clone()))),
        Presence::Own | Presence::Inherited | Presence::OfShader => (label.clone(), None),
    };
    heading(ui, component_symbol(name), &title, &tip, |ui| {
        let one = change.clone().map(|change| Override { entity: id.clone(), change });
        if view.presence == Presence::Removed {
            icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &tr!("Bring {name} back", name = label), false)
                .clicked()
                .then(|| session.revert_overrides(one.as_slice()));
        } else if &**name != "Transform"
            && view.presence != Presence::OfShader
            && icon_button(ui, icon::X, &tr!("Remove {name}", name = label), false).clicked()
        {
            session.selected_ids().iter().for_each(|id| session.edits().remove_component(id, name));
        }
        if one.is_some()
            && icon_button(ui, icon::ARROW_LINE_UP, &tr!("Apply {name} to the prefab", name = label), false).clicked()
        {
            session.apply_overrides(one.as_slice());
        }
    });
    change
        .is_some()
        .then(|| mark(ui, ui.max_rect().with_min_y(top).with_max_y(ui.cursor().top() - GAP / 2.0), tokens(ui).accent));
    let Some(table) = view.table.as_ref().filter(|_| view.presence != Presence::Removed) else {
        (view.presence != Presence::Removed).then(|| unknown(ui, session, view));
        return;
    };
    let shown: Vec<_> = table.fields.iter().enumerate().filter(|(_, field)| !field.hidden).collect();
    for group in shown.chunk_by(|(_, one), (_, other)| one.group == other.group) {
        let mut rows = |ui: &mut Ui| {
            for (index, field) in group {
                let is_mixed = alike.iter().any(|other| other.fields[*index].value != view.fields[*index].value);
                field_row(ui, session, id, view, *index, field, is_mixed);
                (alike.is_empty() && ["graph", "themes"].contains(&&*field.name))
                    .then(|| shortcuts(ui, session, id, view));
            }
        };
        match &*group[0].1.group {
            "" => rows(ui),
            title => {
                _ = egui::CollapsingHeader::new(title).id_salt(group[0].0).default_open(true).show_unindented(ui, rows)
            }
        }
    }
}

fn unknown(ui: &mut Ui, session: &Session, view: &ComponentView) {
    let is_its_script = |file: &str| {
        title_of(file).replace(|character: char| !character.is_alphanumeric(), "").to_lowercase()
            == view.name.to_lowercase()
    };
    let mut faults = session.checker.problems.iter();
    match faults
        .find(|fault| session.project.kind_of(&fault.file) == Some(FileKind::Script) && is_its_script(&fault.file))
    {
        Some(fault) => {
            _ = ui.colored_label(
                tokens(ui).error,
                tr!("Its script does not compile; its values are kept.\n{fault}", fault),
            )
        }
        None => _ = ui.weak(tr("This editor does not know this component. It is saved and exported as it is.")),
    }
    for (key, value) in view.own.iter().flat_map(|own| own.entries()) {
        property(ui, Verbatim(key), "", false, |ui| {
            ui.horizontal(|ui| ui.add(egui::Label::new(value.to_string()).truncate()))
        });
    }
}

fn field_row(
    ui: &mut Ui,
    session: &mut Session,
    id: &Name,
    view: &ComponentView,
    index: usize,
    field: &Field,
    is_mixed: bool,
) {
    let shown = &view.fields[index];
    let old = session.shown_value(id, &view.name, &field.name).unwrap_or_else(|| shown.value.clone());
    let (mut value, title) = (old.clone(), field_label(field));
    if let Some(mut list) = Vec::<Action>::from_value(value.clone()).filter(|_| field.kind == Vec::<Action>::kind()) {
        let owner = if &*view.name == "Detector" { Owner::Detector } else { Owner::Tap };
        actions::show(ui, session, &title, owner, &mut list);
        return set_on_selection(session, &view.name, index, field, &old, list.to_value());
    }
    let (label, ()) = property(ui, &title, &field_tip(field), shown.is_set, |ui| {
        match (&*view.name, &*field.name, &mut value) {
            ("Detector", "play", Value::Text(state)) => {
                pick_name(ui, state, tr("No state"), || states_anywhere(session))
            }
            ("Animator", "start", Value::Text(state)) => {
                pick_name(ui, state, tr("Default"), || own_states(session, id))
            }
            ("Attachment", "joint", Value::Text(joint)) => pick_name(ui, joint, tr("No joint"), || {
                let world = session.live.world();
                let pose = world.find_by_id(id).and_then(|entity| world.pose(world.parent(entity)?));
                pose.map(|(model, _)| model.rig.names().to_vec()).unwrap_or_default()
            }),
            ("Follow", "joint", Value::Text(joint)) => pick_name(ui, joint, tr("No joint"), || {
                let world = session.live.world();
                let target =
                    world.find_by_id(id).and_then(|entity| world.get::<myrio_runtime::canvas::Follow>(entity)?.target);
                target
                    .and_then(|target| world.pose(target))
                    .map(|(model, _)| model.rig.names().to_vec())
                    .unwrap_or_default()
            }),
            ("Terrain", "theme", Value::Text(theme)) => pick_name(ui, theme, tr("The first"), || {
                let themes = view
                    .fields
                    .iter()
                    .filter_map(|field| if let Value::Map(themes) = &field.value { Some(themes) } else { None });
                themes.flatten().map(|(name, _)| name.clone()).collect()
            }),
            _ => ValueEditor { session, field }.edit(ui, &field.kind, &mut value),
        }
        if is_mixed {
            let button = egui::Button::new(egui::RichText::new(tr("Values differ")).small().weak()).small();
            if ui.add(button).on_hover_text(tr("Give all this value")).clicked() {
                session
                    .selected_ids()
                    .iter()
                    .for_each(|id| session.set_field(id, &view.name, &field.name, old.clone()));
            }
        }
    });
    session.key_mark(ui, label.rect, id, &view.name, &field.name);
    let is_override = shown.is_set && view.presence == Presence::Inherited;
    let color = session
        .is_tuned(id, &view.name, &field.name)
        .then_some(tokens(ui).live)
        .or(is_override.then_some(tokens(ui).accent));
    color.into_iter().for_each(|color| mark(ui, label.rect, color));
    label.context_menu(|ui| {
        if is_override {
            overrides::menu_items(ui, session, Change::Field(view.name.clone(), field.name.clone()));
        } else if ui.add_enabled(shown.is_set || is_mixed, egui::Button::new(tr("Reset"))).clicked() {
            session.attempt(|session| {
                session
                    .selected_ids()
                    .iter()
                    .try_for_each(|id| session.edits().set_field(id, &view.name, &field.name, None))
            });
        }
    });
    set_on_selection(session, &view.name, index, field, &old, value);
}

/// Of a vector, each entity keeps the axes that were not changed.
fn set_on_selection(session: &mut Session, component: &Name, index: usize, field: &Field, old: &Value, new: Value) {
    let is_vector = matches!(new, Value::Vec2(_) | Value::Vec3(_));
    for id in if new == *old { Vec::new() } else { session.selected_ids() } {
        let own = views_of(session, &id)
            .into_iter()
            .find(|view| view.name == *component && view.presence != Presence::Removed);
        let Some(own) = own.map(|mut view| view.fields.swap_remove(index).value) else { continue };
        let mut value =
            if is_vector { session.shown_value(&id, component, &field.name).unwrap_or(own) } else { new.clone() };
        let axes = value.axes_mut().iter_mut().zip(old.axes().iter().zip(new.axes()));
        axes.filter(|(_, (old, new))| old != new).for_each(|(own, (_, new))| *own = *new);
        session.set_field(&id, component, &field.name, value);
    }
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
    let mut offers =
        |label: &'static str| property(ui, "", "", false, |ui| widgets::action(ui, icon::PLUS, label).clicked()).1;
    let (field, value, file) = match (&*view.name, value("graph"), value("themes")) {
        ("Animator", Some(Value::None), _) if offers("New graph") => {
            let name = session
                .selected_entity()
                .and_then(|entity| session.live.world().name(entity))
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
