//! A graph's selected state or sub-graph.

use super::actions::{self, Owner};
use super::{heading, link::links_from, list_problems, name_field, named, pick, pick_clip, pick_variable, pick_word};
use crate::app::session::Session;
use crate::app::widgets::{self, property};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::ops::title_of;
use myrio_project::{FileKind, read};
use myrio_runtime::graph::{MotionDef, Repeat, StateDef, SubGraph};

pub fn show(ui: &mut Ui, session: &mut Session, index: usize) {
    let machine = session.graph.machine.clone();
    let Some(old) = machine.states.get(index) else { return };
    let (mut state, is_sub_graph) = (old.clone(), old.sub_graph.is_some());
    heading(
        ui,
        if is_sub_graph { icon::CARDS } else { icon::SQUARE },
        if is_sub_graph { "Sub-graph" } else { "State" },
        "",
        |_| {},
    );
    let typed = name_field(ui, session, &old.name, "Links, detectors, tests and scripts follow a new name.");
    let enters = if is_sub_graph { sub_graph(ui, session, index, &mut state) } else { motion(ui, session, &mut state) };
    let tip = "The game plays it by name, so it is no mistake that no link leads to it.";
    property(ui, "Played by code", tip, true, |ui| ui.checkbox(&mut state.by_code, ""));
    let is_start = machine.start == old.name || (machine.start.is_empty() && index == 0);
    let (_, starts) = property(ui, "", "", false, |ui| {
        ui.add_enabled_ui(!is_start, |ui| widgets::action(ui, icon::PLAY, "Start here")).inner.clicked()
    });
    actions::show(ui, session, "On enter", Owner::Graph, &mut state.on_enter);
    actions::show(ui, session, "On exit", Owner::Graph, &mut state.on_exit);
    list_problems(ui, session, "states", index);
    links_from(ui, session, &old.name);
    (state != *old).then(|| session.graph_edits().set_state(index, &state));
    starts.then(|| session.graph_edits().set_start(&old.name));
    if let Some(name) = typed {
        let mentions = session.attempt(|session| session.graph_edits().rename_state(index, &name));
        session.report_mentions(&old.name, mentions);
    }
    enters.then(|| session.graph.enter(&session.project, index));
}

/// Returns whether it is to be opened.
fn sub_graph(ui: &mut Ui, session: &mut Session, index: usize, state: &mut StateDef) -> bool {
    property(ui, "File", "Other graphs can use a sub-graph that has a file of its own.", true, |ui| {
        match &mut state.sub_graph {
            Some(SubGraph::File(path)) => {
                let others = || {
                    named(
                        session
                            .files_of(|kind| kind == FileKind::Graph)
                            .into_iter()
                            .filter(|file| *file != session.graph.location.file),
                    )
                };
                pick(ui, title_of(path), others).1.into_iter().for_each(|chosen| *path = chosen);
            }
            _ if widgets::action(ui, icon::FILE_PLUS, "Move to a file").clicked() => {
                session
                    .graph_edits()
                    .move_to_file(index)
                    .into_iter()
                    .for_each(|file| session.say(tr!("Made {file}", file)));
            }
            _ => {}
        }
    });
    property(ui, "", "", false, |ui| widgets::action(ui, icon::ARROW_SQUARE_IN, "Open sub-graph").clicked()).1
}

/// Returns whether its blend tree is to be opened.
fn motion(ui: &mut Ui, session: &mut Session, state: &mut StateDef) -> bool {
    let (_, enters) =
        property(ui, "Motion", "A state without one is passed through at once, to branch on variables.", true, |ui| {
            let clip = match &state.motion {
                Some(MotionDef::Mix(..)) => {
                    return widgets::action(ui, icon::TREE_STRUCTURE, "Open blend tree").clicked();
                }
                Some(MotionDef::Clip(clip)) => Some(clip),
                None => None,
            };
            let (opens, chosen) = widgets::with_buttons(ui, |ui| {
                let opens = widgets::icon_button(ui, icon::TREE_STRUCTURE, "Open as a blend tree", false).clicked();
                (opens, pick_clip(ui, session, clip, true))
            });
            chosen.into_iter().for_each(|clip| state.motion = clip.map(MotionDef::Clip));
            opens
        });
    property(
        ui,
        "Speed",
        "1 plays it as it was made, and below 0 backwards. A variable can multiply it.",
        true,
        |ui| {
            ui.horizontal(|ui| {
                ui.add_sized([56.0, 22.0], widgets::number(&mut state.speed, -1000.0..=1000.0, 0.01));
                ui.weak("×");
                pick_variable(ui, session, &mut state.speed_by, tr("No variable"));
            });
        },
    );
    property(
        ui,
        "Repeat",
        "After its last time, a state holds its last frame and reports that it has finished.",
        true,
        |ui| {
            ui.horizontal(|ui| {
                let times = if let Repeat::Times(times) = state.repeat { times } else { 1 };
                ui.selectable_value(&mut state.repeat, Repeat::Forever, tr("Forever"));
                ui.selectable_value(&mut state.repeat, Repeat::Times(times), tr("Times"));
                if let Repeat::Times(times) = &mut state.repeat {
                    widgets::fill(
                        ui,
                        egui::DragValue::new(times)
                            .range(1..=u32::MAX)
                            .clamp_existing_to_range(false)
                            .speed(0.05)
                            .custom_parser(widgets::typed_number),
                    );
                }
            });
        },
    );
    let tip = "Takes the root joint's travel out of the clip, and moves the entity by it instead.";
    property(ui, "Root motion", tip, true, |ui| pick_word(ui, &read::ROOT_MOTIONS, &mut state.root_motion));
    enters
}
