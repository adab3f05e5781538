//! A Skeleton's rig, skins and equipment, with the names that its file has to pick from.

use super::entity::pick_name;
use super::value::ValueEditor;
use super::{named, pick};
use crate::app::session::Session;
use crate::app::widgets::{icon_button, with_buttons};
use crate::app::words::{choice_label, field_label, field_tip, tr};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_runtime::asset::{Asset, SkeletonAsset};
use myrio_runtime::skeleton::{Rig, Skeleton};
use myrio_runtime::{Field, Kind, Name, Table, Value};
use std::sync::Arc;

/// Any field of the Skeleton on the entity with this id.
pub fn edit(ui: &mut Ui, session: &mut Session, id: &Name, field: &Field, value: &mut Value) {
    let world = session.live.world();
    let skeleton = world.find_by_id(id).and_then(|entity| world.get::<Skeleton>(entity));
    let file = skeleton.and_then(|skeleton| world.assets().get(skeleton.file)).cloned();
    let rig = file.as_ref().zip(skeleton).and_then(|(file, skeleton)| file.require_rig(&skeleton.rig).ok());
    match (&*field.name, &field.kind, value, rig) {
        ("rig", _, Value::Text(name), _) => pick_name(ui, name, tr("The first"), || rig_names(file.as_deref())),
        ("skins", _, Value::List(skins), Some(rig)) => skin_list(ui, rig, skins),
        ("equipment", Kind::Map(kind), Value::Map(entries), Some(rig)) => {
            if let Kind::Choice(options) = &**kind {
                Wardrobe { session, field, options, rig }.show(ui, entries);
            }
        }
        (_, kind, value, _) => ValueEditor { session, field }.edit(ui, kind, value),
    }
}

fn rig_names(file: Option<&SkeletonAsset>) -> Vec<Name> {
    let names = file.into_iter().flat_map(|file| &file.rigs).map(|rig| rig.name.clone());
    names.filter(|name| !name.is_empty()).collect()
}

/// The first is always worn.
fn skin_names(rig: &Rig) -> impl Iterator<Item = Name> {
    rig.skins.iter().skip(1).map(|skin| skin.name.clone())
}

/// Changes `name` to another of `names`. Returns whether the button beside it, which removes it, was clicked.
fn removable_name(ui: &mut Ui, name: &mut Name, names: impl Iterator<Item = Name>) -> bool {
    with_buttons(ui, |ui| {
        let removes = icon_button(ui, icon::TRASH, &tr!("Remove {name}", name), false).clicked();
        pick(ui, name, || named(names)).1.into_iter().for_each(|chosen| *name = chosen);
        removes
    })
}

fn skin_list(ui: &mut Ui, rig: &Rig, skins: &mut Vec<Value>) {
    let worn = skins.clone();
    let others = || skin_names(rig).filter(|name| !worn.contains(&name.clone().into()));
    skins.retain_mut(|skin| if let Value::Text(name) = skin { !removable_name(ui, name, others()) } else { true });
    match others().next() {
        Some(_) => skins.extend(pick(ui, tr("Add a skin"), || named(others())).1.map(Value::from)),
        None if skins.is_empty() => _ = ui.horizontal(|ui| ui.weak(tr("It has only its default skin"))),
        None => {}
    }
}

struct Wardrobe<'a> {
    session: &'a mut Session,
    field: &'a Field,
    options: &'a [Table],
    rig: &'a Rig,
}

impl Wardrobe<'_> {
    fn show(&mut self, ui: &mut Ui, entries: &mut Vec<(Name, Value)>) {
        let (rig, taken): (_, Vec<_>) = (self.rig, entries.iter().map(|(slot, _)| slot.clone()).collect());
        let free = || rig.slots.iter().map(|slot| slot.name.clone()).filter(|slot| !taken.contains(slot));
        entries.retain_mut(|(slot, item)| {
            let row = ui.push_id(slot.clone(), |ui| {
                let is_removed = removable_name(ui, slot, free());
                self.item(ui, slot, item);
                ui.separator();
                !is_removed
            });
            row.inner
        });
        let added = pick(ui, tr("Equip a slot"), || named(free())).1;
        entries.extend(added.zip(self.options.first().map(Table::default_choice)));
    }

    fn item(&mut self, ui: &mut Ui, slot: &Name, item: &mut Value) {
        let file = item.get("file").and_then(Value::as_text).and_then(|path| self.skeleton_at(path));
        let inner_name = item.get("rig").and_then(Value::as_text).cloned().unwrap_or_default();
        let inner = file.as_ref().and_then(|file| file.require_rig(&inner_name).ok());
        let Value::Choice(current, members) = item else { return };
        let label = |option: &Name| choice_label(self.field, option);
        let options = || self.options.iter().map(|option| (label(&option.name), option)).collect();
        let chosen = pick(ui, &label(current), options).1.filter(|option| option.name != *current);
        let fields = self.options.iter().filter(|option| option.name == *current).flat_map(|option| &option.fields);
        for (field, (_, member)) in fields.zip(members) {
            let names = || match &*field.name {
                "rig" => rig_names(file.as_deref()),
                "skin" => inner.into_iter().flat_map(skin_names).collect(),
                "clip" => inner.iter().flat_map(|rig| &rig.animations).map(|clip| clip.name.clone()).collect(),
                _ => self.rig.choices_of(slot).cloned().collect(),
            };
            let nothing = if &*field.name == "attachment" { tr("None") } else { tr("Default") };
            // Under its label, since this is already in the narrow column of another field.
            ui.weak(field_label(field)).on_hover_text(field_tip(field));
            ui.push_id(&field.name, |ui| match (&field.kind, member) {
                (Kind::Text, Value::Text(name)) => pick_name(ui, name, nothing, names),
                (kind, member) => ValueEditor { session: self.session, field }.edit(ui, kind, member),
            });
        }
        chosen.into_iter().for_each(|option| *item = option.default_choice());
    }

    fn skeleton_at(&mut self, path: &Name) -> Option<Arc<SkeletonAsset>> {
        match self.session.compiler.asset(&self.session.project, path) {
            Ok(Asset::Skeleton(file)) => Some(file.clone()),
            _ => None,
        }
    }
}
