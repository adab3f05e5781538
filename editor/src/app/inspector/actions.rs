//! A list of actions: of a state, a clip event or a detector.

use super::value::ValueEditor;
use super::{heading, named, pick};
use crate::app::session::Session;
use crate::app::theme::{CORNER, tokens};
use crate::app::widgets::{self, Dragged, icon_button, property};
use crate::app::words::{Words, tr};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::FileKind;
use myrio_project::ops::title_of;
use myrio_runtime::graph::VariableDef;
use myrio_runtime::{Action, Field, FieldType, Kind, Name, Part, Registry, Value};
use std::collections::BTreeMap;

const MOST_LISTED: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Graph,
    Detector,
    /// A Tappable or a Button.
    Tap,
}

fn label(action: &Action) -> (&'static str, &'static str) {
    match action {
        Action::Set { .. } => (icon::EQUALS, "Set a variable"),
        Action::Fire { .. } => (icon::LIGHTNING, "Fire a trigger"),
        Action::SetField { .. } => (icon::PENCIL_SIMPLE, "Set a field"),
        Action::Show { .. } => (icon::EYE, "Show"),
        Action::Hide { .. } => (icon::EYE_SLASH, "Hide"),
        Action::Spawn { .. } => (icon::PACKAGE, "Spawn a prefab"),
        Action::PlaySound { .. } => (icon::SPEAKER_HIGH, "Play a sound"),
        Action::StopSound { .. } => (icon::SPEAKER_SLASH, "Stop a sound"),
        Action::GoTo { .. } => (icon::SIGN_OUT, "Go to a scene"),
        Action::Store { .. } => (icon::DATABASE, "Store a value"),
        Action::Tell { .. } => (icon::CHAT, "Tell the host"),
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, title: impl Words, owner: Owner, actions: &mut Vec<Action>) {
    heading(ui, icon::LIGHTNING, title, "They run in order, at the very instant.", |ui| {
        egui::Popup::menu(&icon_button(ui, icon::PLUS, &tr!("Add to {title}", title = title.words()), false)).show(
            |ui| {
                let Kind::Choice(options) = Action::kind() else { return };
                let blanks = options.iter().filter_map(|option| Action::from_value(option.default_choice()));
                let named = |action| match action {
                    Action::Tell { entity, value, .. } => Action::Tell { entity, name: "message".into(), value },
                    Action::Store { entity, value, .. } => Action::Store { entity, key: "key".into(), value },
                    Action::Fire { entity, .. } => {
                        let first = variables(session, owner, &entity, true).into_keys().next();
                        Action::Fire { entity, trigger: first.unwrap_or_default() }
                    }
                    other => other,
                };
                actions.extend(
                    blanks.filter(|action| widgets::action(ui, label(action).0, label(action).1).clicked()).map(named),
                );
            },
        );
    });
    let (mut removed, mut raised) = (None, None);
    for (index, action) in actions.iter_mut().enumerate() {
        let frame = egui::Frame::new().stroke((1.0, tokens(ui).line)).corner_radius(CORNER).inner_margin(4);
        ui.push_id((title.words(), index), |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(format!("{}  {}", label(action).0, tr(label(action).1)));
                    widgets::right_side(ui, |ui| {
                        removed =
                            icon_button(ui, icon::X, "Remove action", false).clicked().then_some(index).or(removed);
                        raised = (index > 0 && icon_button(ui, icon::ARROW_UP, "Run earlier", false).clicked())
                            .then_some(index)
                            .or(raised);
                    });
                });
                Editor { session, owner }.action(ui, action);
            });
        });
    }
    raised.into_iter().for_each(|index| actions.swap(index - 1, index));
    removed.into_iter().for_each(|index| drop(actions.remove(index)));
}

/// The triggers, or else the other variables, that an action may name.
fn variables(session: &Session, owner: Owner, entity: &str, are_triggers: bool) -> BTreeMap<Name, VariableDef> {
    let mut variables = BTreeMap::new();
    match owner {
        Owner::Graph if entity.is_empty() => variables.extend(session.graph.variables.clone()),
        _ => {
            let graphs = session.files_of(|kind| kind == FileKind::Graph);
            variables.extend(graphs.iter().flat_map(|graph| session.project.graph(graph).variables));
        }
    }
    variables.retain(|_, variable| matches!(variable, VariableDef::Trigger { .. }) == are_triggers);
    variables
}

/// Every field, and every number of a vector.
fn field_paths(registry: &Registry) -> Vec<Name> {
    let paths = |component: &str, field: &Field| {
        let axes = if matches!(field.kind, Kind::Vec2 | Kind::Vec3) {
            &[".x", ".y", ".z"][..field.default.axes().len()]
        } else {
            &[]
        };
        [""].iter().chain(axes).map(|axis| format!("{component}.{}{axis}", field.name).into()).collect::<Vec<_>>()
    };
    let fields = registry
        .ids()
        .map(|id| registry.table(id))
        .flat_map(|table| table.fields.iter().map(|field| (&table.name, field)));
    let settable = fields.filter(|(_, field)| !field.hidden && !matches!(field.kind, Kind::List(_) | Kind::Map(_)));
    settable.flat_map(|(component, field)| paths(component, field)).collect()
}

struct Editor<'a> {
    session: &'a mut Session,
    owner: Owner,
}

impl Editor<'_> {
    fn action(&mut self, ui: &mut Ui, action: &mut Action) {
        match action {
            Action::Set { entity, variable, value } => {
                self.entity(ui, "Entity", entity);
                *value = match self.variable(ui, "Variable", entity, variable, false) {
                    Some(VariableDef::Boolean(_)) => true.into(),
                    Some(_) => 0.0.into(),
                    None => value.clone(),
                };
                let kind = if matches!(value, Value::Bool(_)) { Kind::Bool } else { Kind::Number };
                self.value(ui, &Field::new("value", kind, Value::None), value);
            }
            Action::Fire { entity, trigger } => {
                self.entity(ui, "Entity", entity);
                self.variable(ui, "Trigger", entity, trigger, true);
            }
            Action::SetField { entity, field, value } => {
                self.entity(ui, "Entity", entity);
                self.field(ui, field, value);
            }
            Action::Show { entity } | Action::Hide { entity } => self.entity(ui, "Entity", entity),
            Action::Spawn { entity, prefab } => {
                let prefabs = || named(self.session.files_of(|kind| kind == FileKind::Prefab));
                property(ui, "Prefab", "", true, |ui| pick(ui, title_of(prefab), prefabs).1)
                    .1
                    .into_iter()
                    .for_each(|chosen| *prefab = chosen);
                self.entity(ui, "Where", entity);
            }
            Action::Tell { name, value, .. } => {
                named_value(ui, ("Message", "The name of the event that the host gets."), name, value)
            }
            Action::Store { key, value, .. } => {
                named_value(ui, ("Store key", "The store outlives the scene, and the host shares it."), key, value)
            }
            Action::PlaySound { sound, volume, loops, .. } => {
                self.sound(ui, sound);
                property(ui, "Volume", "", true, |ui| widgets::fill(ui, widgets::number(volume, 0.0..=1.0, 0.01)));
                property(ui, "Loops", "", true, |ui| widgets::name_field(&ui.checkbox(loops, ""), "Loops"));
            }
            Action::StopSound { sound, .. } => self.sound(ui, sound),
            Action::GoTo { bundle, .. } => {
                let scenes = || named(self.session.project.settings().scenes);
                let chosen = property(ui, "Scene", "", true, |ui| pick(ui, bundle, scenes).1).1;
                chosen.into_iter().for_each(|chosen| *bundle = chosen);
            }
        }
    }

    fn sound(&mut self, ui: &mut Ui, sound: &mut Name) {
        let sounds = || named(self.session.files_of(|kind| kind == FileKind::Sound));
        let chosen = property(ui, "Sound", "", true, |ui| pick(ui, title_of(sound), sounds).1).1;
        chosen.into_iter().for_each(|chosen| *sound = chosen);
    }

    /// A block's detectors can also reach the entities of the start scene.
    fn entity(&mut self, ui: &mut Ui, label: &'static str, id: &mut Name) {
        let (session, own) =
            (&*self.session, if self.owner == Owner::Detector { tr("The actor") } else { tr("This entity") });
        // A graph that nothing in the open file plays is most likely played in the start scene.
        let (is_detector, is_played_here) =
            (self.owner == Owner::Detector, self.owner == Owner::Tap || session.graph_host().is_some());
        let start =
            session.project.document(&session.project.settings().start).filter(|_| is_detector || !is_played_here);
        let documents = || session.document().filter(|_| is_detector || is_played_here).into_iter().chain(start);
        let name_of =
            |id: &Name| documents().find_map(|document| document.entity(id)?.text_at("name")).unwrap_or(id).to_string();
        let options = || {
            let ids = documents().flat_map(|document| document.entities().take(MOST_LISTED));
            [(own.to_owned(), Name::default())]
                .into_iter()
                .chain(ids.map(|(id, _)| (name_of(id), id.clone())))
                .collect()
        };
        let (response, chosen) = property(ui, label, "", true, |ui| {
            pick(ui, &if id.is_empty() { own.into() } else { name_of(id) }, options)
        })
        .1;
        match (widgets::drop_target(ui, response.rect, |dragged| matches!(dragged, Dragged::Entity(_))), chosen) {
            (Some(Dragged::Entity(chosen)), _) | (_, Some(chosen)) => *id = chosen,
            _ => {}
        }
    }

    /// Returns the one that has just been chosen.
    fn variable(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        entity: &str,
        name: &mut Name,
        is_trigger: bool,
    ) -> Option<VariableDef> {
        let options = || {
            let variables = variables(self.session, self.owner, entity, is_trigger);
            variables.into_iter().map(|variable| (variable.0.to_string(), variable)).collect()
        };
        let (chosen, variable) =
            property(ui, label, "", true, |ui| pick(ui, name, options).1).1.filter(|(chosen, _)| chosen != name)?;
        *name = chosen;
        Some(variable)
    }

    fn field(&mut self, ui: &mut Ui, path: &mut Name, value: &mut Value) {
        let registry = self.session.live.world().registry();
        let chosen = property(ui, "Field", "", true, |ui| pick(ui, path, || named(field_paths(registry))).1)
            .1
            .filter(|chosen| chosen != path);
        let is_new = chosen.map(|chosen| *path = chosen).is_some();
        let Ok(address) = registry.address(path) else { return };
        let mut field = registry.field(address).clone();
        if address.part != Part::Whole {
            (field.kind, field.default) = (Kind::Number, 0.0.into());
        }
        if is_new {
            *value = field.default.clone();
        }
        self.value(ui, &field, value);
    }

    fn value(&mut self, ui: &mut Ui, field: &Field, value: &mut Value) {
        let held = field.kind.conform(value.clone()).unwrap_or_else(|_| field.kind.blank());
        let mut shown = held.clone();
        property(ui, "Value", "", true, |ui| {
            ValueEditor { session: self.session, field }.edit(ui, &field.kind, &mut shown)
        });
        if shown != held {
            *value = shown;
        }
    }
}

/// Its value is typed: a number, true or false, or else text.
fn named_value(ui: &mut Ui, (label, tip): (&'static str, &'static str), name: &mut Name, value: &mut Value) {
    let mut field = |label: &'static str, tip: &'static str, text: &str| {
        property(ui, label, tip, true, |ui| {
            widgets::finished_text(ui, ui.id().with("text"), text, ui.available_width())
        })
        .1
    };
    field(label, tip, name).into_iter().for_each(|typed| *name = typed.trim().into());
    let written = match &*value {
        Value::None => String::new(),
        other => other.as_text().map_or_else(|| other.to_string(), Name::to_string),
    };
    if let Some(typed) = field("Value", "A number, true or false, any text, or nothing.", &written) {
        let number = typed.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
        let text = (!typed.is_empty()).then(|| typed.as_str().into());
        *value = number.or(typed.trim().parse().ok().map(Value::Bool)).or(text).unwrap_or_default();
    }
}

/// The id of an entity of the scene whose Terrain lays the open block.
pub fn pick_beside(ui: &mut Ui, session: &mut Session, nothing: &str, id: &mut Name) {
    let scene = session.terrain_scene();
    let entities = || session.project.document(&scene).into_iter().flat_map(|document| document.entities());
    let named =
        |(id, entity): (&Name, &myrio_project::Node)| (entity.text_at("name").unwrap_or(id).to_string(), id.clone());
    let current = entities().find(|(known, _)| *known == id).map_or(id.to_string(), |entity| named(entity).0);
    let options =
        || [(nothing.to_owned(), Name::default())].into_iter().chain(entities().take(MOST_LISTED).map(named)).collect();
    pick(ui, if id.is_empty() { nothing } else { &current }, options).1.into_iter().for_each(|chosen| *id = chosen);
}
