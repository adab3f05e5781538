//! Below the keys: the choice of view, the selected keys' settings, and snapping.

use super::TimelinePanel;
use super::clip::{OpenClip, axis_names, numbers_mut, span_of};
use super::toolbar::time_field;
use crate::app::commands::Command;
use crate::app::inspector::pick;
use crate::app::session::Session;
use crate::app::widgets::{self, icon_button};
use crate::app::words::{tr, tr_in};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::read::EASES;
use myrio_runtime::asset::Ease;
use myrio_runtime::{Flicks, Value};

pub const LEAST_WIDTH: f32 = 700.0;
const FRAME_RATES: [u32; 7] = [10, 12, 24, 25, 30, 50, 60];

pub fn ease_label(ease: &Ease) -> &'static str {
    let english = match ease {
        Ease::Step => "Step",
        Ease::Linear => "Linear",
        Ease::EaseIn => "Ease in",
        Ease::EaseOut => "Ease out",
        Ease::Smooth => "Smooth",
        Ease::Auto => "Auto",
        Ease::Bezier(_) => "Bézier",
    };
    tr_in("option", english)
}

impl Session {
    pub(super) fn ease_selection(&mut self, ease: &Ease) {
        self.change_keys("Set easing", &self.timeline.selection.clone(), |_, key| key.ease = Some(ease.clone()));
    }
}

impl TimelinePanel {
    pub(super) fn key_bar(&mut self, ui: &mut Ui, session: &mut Session, open: &OpenClip) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.selectable_value(&mut self.shows_curves, false, tr("Keys"));
        ui.selectable_value(&mut self.shows_curves, true, tr("Curves"));
        ui.separator();
        ui.push_id("selection", |ui| selected_keys(ui, session, open));
        widgets::right_side(ui, |ui| {
            if icon_button(ui, icon::CORNERS_OUT, "Show the whole clip", false).clicked() {
                session.timeline.view = None;
            }
            let grid = &mut session.timeline.grid;
            let label = |fps: u32| format!("{fps} fps");
            let rates = || FRAME_RATES.into_iter().map(|fps| (label(fps), fps)).collect();
            let (list, chosen) = widgets::of_width(ui, 68.0, |ui| pick(ui, &label(grid.fps), rates));
            widgets::name_widget(&list, "Frame rate");
            grid.fps = chosen.unwrap_or(grid.fps);
            grid.snaps ^= icon_button(ui, icon::MAGNET, "Snap to frames", grid.snaps).clicked();
        });
    }
}

fn selected_keys(ui: &mut Ui, session: &mut Session, open: &OpenClip) {
    let selection = session.timeline.selection.clone();
    let track_and_key = |(row, time): &(usize, _)| Some((open.tracks.get(*row)?, open.tracks[*row].key_at(*time)?));
    let mut keys = selection.iter().filter_map(track_and_key);
    let (Some((track, key)), Some((first, last))) = (keys.next(), span_of(&selection)) else { return };
    ui.weak(if selection.len() == 1 { tr("1 key").into() } else { tr!("{count} keys", count = selection.len()) });
    ui.add_space(4.0);
    let ease = ease_label(track.ease_of(key));
    let ease = if keys.all(|(track, key)| ease_label(track.ease_of(key)) == ease) { ease } else { tr("Mixed") };
    let eases = || EASES.into_iter().map(|(_, ease)| (ease_label(&ease).to_owned(), ease)).collect();
    let (list, chosen) = widgets::of_width(ui, 84.0, |ui| pick(ui, ease, eases));
    widgets::name_widget(&list.on_hover_text(tr("How the value goes from a key to the next.")), "Easing");
    chosen.into_iter().for_each(|ease| session.ease_selection(&ease));
    if let Some((time, field)) = time_field(ui, "Key time", first, open.last_time() - (last - first)) {
        let shift = if field.dragged() { session.timeline.grid.snap(time.seconds()) } else { time } - first;
        let lands_on_another = |&(row, time): &(usize, Flicks)| {
            open.tracks[row].key_at(time + shift).is_some() && !selection.contains(&(row, time + shift))
        };
        // A drag skips the keys in its way, since it would wipe them out.
        if !field.dragged() || !selection.iter().any(lands_on_another) {
            session.change_keys("Move keys", &selection, |_, key| key.time = key.time + shift);
        }
    }
    if selection.len() == 1 {
        let mut value = key.value.clone();
        edit_numbers(ui, &mut value);
        (value != key.value).then(|| session.change_keys("Set key", &selection, |_, key| key.value = value.clone()));
    }
}

fn edit_numbers(ui: &mut Ui, value: &mut Value) {
    let (names, is_color) = (axis_names(value), matches!(value, Value::Color(_)));
    if numbers_mut(value).is_empty() {
        ui.weak(value.to_string());
    }
    for (axis, number) in numbers_mut(value).iter_mut().enumerate() {
        let (range, speed) =
            if is_color { (0.0..=1.0, 0.005) } else { (-1e15..=1e15, (number.abs() / 200.0).clamp(0.01, 1.0)) };
        let prefix = names.get(axis).map_or(String::new(), |name| format!("{name} "));
        let field = ui.add_sized([58.0, 22.0], widgets::number(number, range, speed).prefix(prefix));
        let name = names.get(axis).map_or(tr("Key value").into(), |name| tr!("Key value {name}", name));
        field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, &name));
    }
}

/// For the right button.
pub fn key_menu(ui: &mut Ui, session: &mut Session) {
    let has_keys = !session.timeline.selection.is_empty();
    for (_, ease) in EASES.iter().filter(|_| has_keys) {
        ui.button(ease_label(ease)).clicked().then(|| session.ease_selection(ease));
    }
    has_keys.then(|| ui.separator());
    for (command, label, is_possible) in [
        (Command::Cut, "Cut keys", has_keys),
        (Command::Copy, "Copy keys", has_keys),
        (Command::Paste, "Paste keys at the playhead", session.timeline.copied.is_some()),
        (Command::Delete, "Delete keys", has_keys),
        (Command::SelectAll, "Select all keys", true),
    ] {
        ui.add_enabled(is_possible, egui::Button::new(tr(label))).clicked().then(|| session.run_in_timeline(command));
    }
}
