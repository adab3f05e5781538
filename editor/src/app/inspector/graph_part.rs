//! A graph's selected state or link.

use super::{heading, named, pick};
use crate::app::problems;
use crate::app::session::{GraphPart, Session};
use crate::app::widgets::{self, Dragged, icon_button, property};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::{FileKind, ops::title_of};
use myrio_runtime::graph::{ANY_STATE, Repeat};
use myrio_runtime::place;

fn list_problems(ui: &mut Ui, session: &Session, list: &str, index: usize) {
    let file = session.graph_file.as_deref().unwrap_or_default();
    session
        .checker
        .within(file, &place!["layers", session.layer, list, index])
        .for_each(|fault| problems::inline(ui, fault));
}

pub fn state(ui: &mut Ui, session: &mut Session, index: usize) {
    let layer = session.graph_layer();
    let Some(old) = layer.states.get(index) else { return };
    let mut state = old.clone();
    heading(ui, icon::SQUARE, "State", "", |_| {});
    let (_, typed) = property(ui, "Name", "Detectors and scripts name the state by this.", true, |ui| {
        std::mem::take(&mut session.wants_rename)
            .then(|| widgets::begin_typing(ui.ctx(), ui.id().with("name"), &old.name));
        widgets::finished_text(ui, ui.id().with("name"), &old.name, ui.available_width())
    });
    property(ui, "Clip", "A state without a clip is passed through at once, to branch on variables.", true, |ui| {
        let options = || {
            let files = session.files_of(|kind| matches!(kind, FileKind::Model | FileKind::Clip));
            let clips = files.into_iter().flat_map(|file| {
                if session.project.kind_of(&file) == Some(FileKind::Clip) {
                    vec![file]
                } else {
                    session.clips_in(&file)
                }
            });
            [("None".to_owned(), None)].into_iter().chain(clips.map(|clip| (clip.to_string(), Some(clip)))).collect()
        };
        let (response, chosen) = pick(ui, old.motion.as_deref().map_or("None", title_of), options);
        let dropped = widgets::drop_target(ui, response.rect, |dragged| session.is_clip(dragged));
        state.motion =
            if let Some(Dragged::Asset(clip)) = dropped { Some(clip) } else { chosen.unwrap_or(old.motion.clone()) };
    });
    property(ui, "Speed", "1 plays the clip as it was made.", true, |ui| {
        widgets::fill(ui, widgets::number(&mut state.speed, 0.0..=1000.0, 0.01).suffix("×"))
    });
    property(
        ui,
        "Repeat",
        "After its last time, a state holds its last frame and reports that it has finished.",
        true,
        |ui| {
            ui.horizontal(|ui| {
                let times = if let Repeat::Times(times) = state.repeat { times } else { 1 };
                ui.selectable_value(&mut state.repeat, Repeat::Forever, "Forever");
                ui.selectable_value(&mut state.repeat, Repeat::Times(times), "Times");
                if let Repeat::Times(times) = &mut state.repeat {
                    widgets::fill(
                        ui,
                        egui::DragValue::new(times).range(1..=u32::MAX).clamp_existing_to_range(false).speed(0.05),
                    );
                }
            });
        },
    );
    let is_start = layer.start == old.name || (layer.start.is_empty() && index == 0);
    let (_, starts) = property(ui, "", "", false, |ui| {
        ui.add_enabled_ui(!is_start, |ui| widgets::action(ui, icon::PLAY, "Start here")).inner.clicked()
    });
    list_problems(ui, session, "states", index);
    session.attempt(|session| {
        let Some(mut edits) = session.graph_edits() else { return Ok(()) };
        (state != *old).then(|| edits.set_state(index, &state));
        starts.then(|| edits.set_start(&old.name));
        typed.map_or(Ok(()), |name| edits.rename_state(index, &name))
    });
    links_from(ui, session, &old.name);
}

pub fn link(ui: &mut Ui, session: &mut Session, index: usize) {
    let layer = session.graph_layer();
    let Some(old) = layer.links.get(index) else { return };
    let mut link = old.clone();
    let states = || named(layer.states.iter().map(|state| state.name.clone()));
    heading(ui, icon::ARROW_RIGHT, "Link", "", |_| {});
    property(ui, "From", "", true, |ui| {
        let options = || [vec![("Any state".to_owned(), ANY_STATE.into())], states()].concat();
        link.from = pick(ui, if &*old.from == ANY_STATE { "Any state" } else { &old.from }, options)
            .1
            .unwrap_or(old.from.clone());
    });
    property(ui, "To", "", true, |ui| link.to = pick(ui, &old.to, states).1.unwrap_or(old.to.clone()));
    property(
        ui,
        "Condition",
        "Compare Numbers with == != < <= > >=, name Booleans and Triggers, and join them with && || ! and brackets.",
        true,
        |ui| {
            widgets::text_field(ui, &mut link.when, "such as speed > 1 && !dead", ui.available_width());
        },
    );
    property(ui, "Exit point", "Waits until the clip has played this far.", true, |ui| {
        ui.horizontal(|ui| {
            let mut waits = link.at.is_some();
            ui.checkbox(&mut waits, "").changed().then(|| link.at = waits.then_some(1.0));
            match &mut link.at {
                Some(at) => widgets::fill(ui, widgets::number(at, 0.001..=1.0, 0.005).suffix(" of the clip")),
                None => ui.weak("At any moment"),
            }
        });
    });
    property(ui, "Fade", "How long the next state takes to fade in.", true, |ui| {
        widgets::fill(ui, widgets::number(&mut link.fade, 0.0..=3600.0, 0.005).suffix(" s"))
    });
    property(ui, "Interruptible", "If not, no link is taken until the fade has ended.", true, |ui| {
        ui.checkbox(&mut link.interruptible, "")
    });
    if link.when.trim().is_empty() && link.at.is_none() {
        ui.weak("With no condition and no exit point, this link is taken at once.");
    }
    list_problems(ui, session, "links", index);
    // A new link waits for the clip's end, which is seldom still wanted once it has a condition.
    if old.when.is_empty() && !link.when.is_empty() && old.at == Some(1.0) && session.new_link.take() == Some(index) {
        link.at = None;
    }
    session.graph_edits().filter(|_| link != *old).into_iter().for_each(|mut edits| edits.set_link(index, &link));
    links_from(ui, session, &old.from);
}

/// The links that leave a state, in the order that they are tried.
fn links_from(ui: &mut Ui, session: &mut Session, from: &str) {
    let links: Vec<_> =
        session.graph_layer().links.into_iter().enumerate().filter(|(_, link)| *link.from == *from).collect();
    if !links.is_empty() {
        heading(ui, icon::LIST_NUMBERS, "Links out, in the order tried", "", |_| {});
    }
    for (row, (index, link)) in links.iter().enumerate() {
        ui.horizontal(|ui| {
            let is_selected = session.graph_part == Some(GraphPart::Link(*index));
            if ui.add_enabled_ui(row > 0, |ui| icon_button(ui, icon::ARROW_UP, "Try earlier", false)).inner.clicked() {
                session.graph_edits().into_iter().for_each(|mut edits| edits.swap_links(links[row - 1].0, *index));
                session.graph_part = Some(GraphPart::Link(links[row - 1].0));
            }
            if ui
                .add(
                    egui::Button::selectable(
                        is_selected,
                        format!("{}{}{}", link.to, if link.when.is_empty() { "" } else { ", when " }, link.when),
                    )
                    .truncate(),
                )
                .clicked()
            {
                session.graph_part = Some(GraphPart::Link(*index));
            }
        });
    }
}
