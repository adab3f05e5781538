//! Talking to the game while it plays.

use crate::app::inspector::heading;
use crate::app::session::Session;
use crate::app::theme::{ROW, tokens};
use crate::app::widgets::{self, property};
use crate::app::words::tr;
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use myrio_runtime::components::Terrain;
use myrio_runtime::{EventKind, Input, Value};

/// A number, `true` or `false`, nothing, or else text.
fn typed_value(text: &str) -> Value {
    let flag = text.trim().parse::<bool>().ok().map(Value::from);
    let plain = if text.trim().is_empty() { Value::None } else { text.into() };
    widgets::typed_number(text).map(Value::from).or(flag).unwrap_or(plain)
}

fn is_for_the_host(kind: EventKind) -> bool {
    use EventKind::{Error, Joined, LoadFailed, Message, RunEnd};
    kind.is_of_item() || matches!(kind, Message | Joined | RunEnd | LoadFailed | Error)
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    if session.running.is_game() || session.inspection.is_some() && !session.running.is_preview() {
        heading(ui, icon::PAPER_PLANE_TILT, "Send", "Scripts get it in their message hook.", |_| {});
        message(ui, session);
        corrections(ui, session);
    }
    let replies: Vec<_> = session.log.iter().filter(|line| is_for_the_host(line.kind)).collect();
    if session.running.is_game() || !replies.is_empty() {
        heading(ui, icon::CHAT, "Replies", "What the game has told the host.", |_| {});
        let area = egui::ScrollArea::vertical().id_salt("replies").max_height(ROW * 5.0).min_scrolled_height(ROW * 5.0);
        area.auto_shrink(false).stick_to_bottom(true).show_rows(ui, 14.0, replies.len(), |ui, rows| {
            for line in &replies[rows] {
                let color = if line.kind == EventKind::Error { tokens(ui).error } else { tokens(ui).text };
                ui.add(egui::Label::new(RichText::new(&line.text).monospace().color(color)).truncate());
            }
        });
    }
}

fn message(ui: &mut Ui, session: &mut Session) {
    let host = &mut session.host;
    let is_sent = widgets::with_buttons(ui, |ui| {
        let is_clicked = widgets::icon_button(ui, icon::PAPER_PLANE_TILT, "Send the message", false).clicked();
        let width = ui.available_width() / 2.0 - 1.0;
        let fields = [(&mut host.value, "Value"), (&mut host.message, "Message")].map(|(text, hint)| {
            let field = widgets::text_field(ui, text, hint, width);
            widgets::name_field(&field, hint);
            field.lost_focus()
        });
        is_clicked || (fields.contains(&true) && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    });
    if is_sent && !host.message.trim().is_empty() {
        let input = Input::Send { name: host.message.trim().into(), value: typed_value(&host.value) };
        session.say(tr!("Sent {name}", name = session.host.message.trim()));
        session.send(input);
    }
}

fn corrections(ui: &mut Ui, session: &mut Session) {
    let Some(world) = session.running.play().map(|play| play.recording.world()) else { return };
    let clock = world.all::<Terrain>().find_map(|(terrain, _)| world.run_clock(terrain)).map(|(passed, _)| passed);
    let mut scenario = session.scenario().scenario;
    if let Some((passed, schedule)) = clock.zip(scenario.schedule.as_mut()) {
        schedule.now = schedule.start + passed;
        let change = property(
            ui,
            &tr!("Clock: {seconds} s", seconds = format!("{passed:.0}")),
            "Corrects the run's clock.",
            true,
            |ui| {
                let steps = [("−10 s", -10.0), ("−1 s", -1.0), ("+1 s", 1.0), ("+10 s", 10.0)];
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.horizontal(|ui| {
                    steps
                        .into_iter()
                        .filter(|(label, _)| ui.small_button(*label).clicked())
                        .map(|(_, step)| step)
                        .last()
                })
                .inner
            },
        );
        change.1.into_iter().for_each(|change| session.send(Input::Clock { now: schedule.now + change }));
    }
    let tip = tr("Gives the game the scenario as it now is, and keeps its clock");
    if session.host.scenario.is_some()
        && widgets::action(ui, icon::ARROWS_CLOCKWISE, "Send the scenario again").on_hover_text(tip).clicked()
    {
        scenario.inputs().for_each(|input| session.send(input));
    }
}
