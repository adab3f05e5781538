//! A widget for each kind of field. They edit a copy, so that looking can never change a document.

use super::pick;
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets::{self, Dragged, icon_button, with_buttons};
use crate::app::words::{choice_label, field_label, field_tip, tr};
use egui::{Align, Layout, Ui, vec2};
use egui_phosphor::regular as icon;
use myrio_project::ops::{title_of, unused_name};
use myrio_runtime::asset::AssetKind;
use myrio_runtime::{Color, Field, Kind, Name, Table, Value};

const MOST_LISTED: usize = 500;

pub struct ValueEditor<'a> {
    pub session: &'a mut Session,
    pub field: &'a Field,
}

impl ValueEditor<'_> {
    pub fn edit(&mut self, ui: &mut Ui, kind: &Kind, value: &mut Value) {
        match (kind, value) {
            (_, Value::Bool(flag)) => _ = ui.checkbox(flag, ""),
            (_, Value::Number(number)) => _ = self.number(ui, number),
            (_, Value::Integer(integer)) => {
                let mut number = *integer as f64;
                if self.number(ui, &mut number).changed() {
                    *integer = number.round() as i64;
                }
            }
            (_, Value::Color(color)) => color_editor(ui, color),
            (_, value @ (Value::Vec2(_) | Value::Vec3(_))) => self.vector(ui, value.axes_mut()),
            (Kind::Entity, value) => self.entity(ui, value),
            (Kind::Asset(kind), value) => self.asset(ui, *kind, value),
            (Kind::Choice(options), value) => self.choice(ui, options, value),
            (Kind::Record(table), Value::Map(members)) => self.members(ui, &table.fields, members),
            (Kind::List(kind), Value::List(items)) => self.list(ui, kind, items),
            (Kind::Map(kind), Value::Map(entries)) => self.map(ui, kind, entries),
            (_, Value::Text(text)) if self.field.multiline => {
                let mut typed = text.to_string();
                widgets::text_box(ui, &mut typed).changed().then(|| *text = typed.into());
            }
            (_, Value::Text(text)) => {
                let mut typed = text.to_string();
                widgets::text_field(ui, &mut typed, "", ui.available_width()).changed().then(|| *text = typed.into());
            }
            _ => {}
        }
    }

    fn number(&self, ui: &mut Ui, number: &mut f64) -> egui::Response {
        let field = self.field;
        let (min, max) = (field.min.unwrap_or(-1e15), field.max.unwrap_or(1e15));
        let decimals = if field.kind == Kind::Integer { 0 } else { field.precision.unwrap_or(3) };
        let speed = if max - min <= 1000.0 {
            (max - min) / 300.0
        } else if field.precision.is_some_and(|digits| digits > 1) {
            0.01
        } else {
            (number.abs() / 200.0).clamp(0.05, 1.0)
        };
        let unit =
            if field.unit.starts_with(char::is_alphabetic) { format!(" {}", field.unit) } else { field.unit.clone() };
        widgets::fill(ui, widgets::number(number, min..=max, speed).max_decimals(decimals.into()).suffix(unit))
    }

    fn vector(&self, ui: &mut Ui, axes: &mut [f64]) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width = (ui.available_width() + 3.0) / axes.len() as f32 - 3.0;
        ui.horizontal(|ui| {
            for (axis, number) in axes.iter_mut().enumerate() {
                let (_, cell) = ui.allocate_space(vec2(width, 22.0));
                let mut inside = ui.new_child(egui::UiBuilder::new().id_salt(axis).max_rect(cell));
                inside.shrink_clip_rect(cell);
                self.number(&mut inside, number);
                ui.painter().rect_filled(
                    cell.with_max_x(cell.left() + 2.0).shrink2(vec2(0.0, 3.0)),
                    1,
                    tokens(ui).axes[axis],
                );
            }
        });
    }

    fn entity(&mut self, ui: &mut Ui, value: &mut Value) {
        let world = self.session.live.world();
        let name_of = |id: &Name| {
            world.find_by_id(id).and_then(|entity| world.name(entity)).map_or(tr("(missing)").into(), Name::to_string)
        };
        let options = || {
            let ids = self.session.document().into_iter().flat_map(|document| document.entities()).take(MOST_LISTED);
            [(tr("None").to_owned(), Value::None)]
                .into_iter()
                .chain(ids.map(|(id, _)| (name_of(id), id.clone().into())))
                .collect()
        };
        let (response, chosen) = pick(ui, &value.as_text().map_or(tr("None").into(), name_of), options);
        match (widgets::drop_target(ui, response.rect, |dragged| matches!(dragged, Dragged::Entity(_))), chosen) {
            (Some(Dragged::Entity(id)), _) => *value = id.into(),
            (_, Some(chosen)) => *value = chosen,
            _ => {}
        }
    }

    fn asset(&mut self, ui: &mut Ui, kind: AssetKind, value: &mut Value) {
        let (session, current) = (&mut *self.session, value.as_text().cloned());
        let opens = matches!(kind, AssetKind::Prefab | AssetKind::Graph | AssetKind::Data);
        let (response, chosen) = with_buttons(ui, |ui| {
            if let Some(path) = current.as_ref().filter(|_| opens) {
                icon_button(ui, icon::PENCIL_SIMPLE, &tr!("Open {name}", name = title_of(path)), false)
                    .clicked()
                    .then(|| session.open(path));
            }
            let mut files = || {
                let files =
                    if kind == AssetKind::Clip { session.clips() } else { session.files_of(|file| file.fits(kind)) };
                files.into_iter().map(|path| (path.to_string(), path.into()))
            };
            pick(ui, current.as_deref().map_or(tr("None"), |path| title_of(path.trim_end_matches('#'))), || {
                [(tr("None").to_owned(), Value::None)].into_iter().chain(files()).collect()
            })
        });
        let fits = |dragged: &Dragged| matches!(dragged, Dragged::Asset(path) if session.project.kind_of(path).is_some_and(|file| file.fits(kind)));
        let fits = |dragged: &Dragged| if kind == AssetKind::Clip { session.is_clip(dragged) } else { fits(dragged) };
        match (widgets::drop_target(ui, response.rect, fits), chosen) {
            (Some(Dragged::Asset(path)), _) => *value = path.into(),
            (_, Some(chosen)) => *value = chosen,
            _ => {}
        }
    }

    fn choice(&mut self, ui: &mut Ui, options: &[Table], value: &mut Value) {
        let Value::Choice(current, members) = value else { return };
        let chosen = pick(ui, &choice_label(self.field, current), || {
            options.iter().map(|option| (choice_label(self.field, &option.name), option)).collect()
        })
        .1;
        if let Some(option) = options.iter().find(|option| option.name == *current) {
            self.members(ui, &option.fields, members);
        }
        if let Some(option) = chosen.filter(|option| option.name != *current) {
            *value = option.default_choice();
        }
    }

    fn members(&mut self, ui: &mut Ui, fields: &[Field], members: &mut [(Name, Value)]) {
        for (field, (_, member)) in fields.iter().zip(members).filter(|(field, _)| !field.hidden) {
            widgets::property(ui, &field_label(field), &field_tip(field), false, |ui| {
                if !super::detector::cue_member(ui, self.session, field, member) {
                    ValueEditor { session: self.session, field }.edit(ui, &field.kind, member)
                }
            });
        }
    }

    fn list(&mut self, ui: &mut Ui, kind: &Kind, items: &mut Vec<Value>) {
        let (mut removed, mut raised, is_record) = (None, None, matches!(kind, Kind::Record(_)));
        for (index, item) in items.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                with_buttons(ui, |ui| {
                    removed = icon_button(ui, icon::MINUS, "Remove item", false).clicked().then_some(index).or(removed);
                    raised = ui
                        .add_enabled_ui(index > 0, |ui| icon_button(ui, icon::ARROW_UP, "Move up", false))
                        .inner
                        .clicked()
                        .then_some(index)
                        .or(raised);
                    if is_record {
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.weak(format!("{}", index + 1)));
                    } else {
                        ui.vertical(|ui| self.edit(ui, kind, item));
                    }
                });
                // A record's fields need the whole width.
                if is_record {
                    self.edit(ui, kind, item);
                    ui.separator();
                }
            });
        }
        raised.into_iter().for_each(|index| items.swap(index - 1, index));
        removed.into_iter().for_each(|index| drop(items.remove(index)));
        if widgets::action(ui, icon::PLUS, "Add item").clicked() {
            items.push(self.in_range(kind.blank()));
        }
    }

    fn in_range(&self, blank: Value) -> Value {
        let least = 0f64.max(self.field.min.unwrap_or(0.0)).min(self.field.max.unwrap_or(f64::MAX));
        if blank.as_number().is_some() { least.into() } else { blank }
    }

    fn map(&mut self, ui: &mut Ui, kind: &Kind, entries: &mut Vec<(Name, Value)>) {
        let (mut removed, names): (_, Vec<_>) = (None, entries.iter().map(|(name, _)| name.clone()).collect());
        let is_taken = |name: &str| names.iter().any(|known| **known == *name);
        for (index, (name, item)) in entries.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                with_buttons(ui, |ui| {
                    removed = icon_button(ui, icon::TRASH, &tr!("Remove {name}", name), false)
                        .clicked()
                        .then_some(index)
                        .or(removed);
                    let typed = widgets::finished_text(ui, ui.id().with("key"), name, ui.available_width());
                    typed.filter(|typed| !is_taken(typed)).into_iter().for_each(|typed| *name = typed.into());
                });
                self.edit(ui, kind, item);
                ui.separator();
            });
        }
        removed.into_iter().for_each(|index| drop(entries.remove(index)));
        // A list's own button is "Add item".
        let noun = Some(self.field.name.trim_end_matches('s')).filter(|noun| *noun != "item").unwrap_or("kind");
        let name = Some(field_label(self.field)).filter(|label| !label.is_ascii()).unwrap_or(noun.into());
        if widgets::action(ui, icon::PLUS, &tr!("Add {name}", name)).clicked() {
            entries.push((unused_name(noun, " ", is_taken), kind.blank()));
        }
    }
}

fn color_editor(ui: &mut Ui, color: &mut Color) {
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.x = 44.0;
        let mut bytes = color.to_bytes();
        if ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed() {
            *color = Color::from_bytes(bytes);
        }
        let typed = widgets::finished_text(ui, ui.id().with("hex"), &color.to_string(), ui.available_width());
        *color = typed
            .and_then(|typed| Color::from_hex(&format!("#{}", typed.trim().trim_start_matches('#'))))
            .unwrap_or(*color);
    });
}
