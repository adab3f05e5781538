//! A graph's selected link, and why it is not being taken.

use super::{heading, list_problems, named, pick, word_label};
use crate::app::dock::Tab;
use crate::app::session::Session;
use crate::app::theme::{CORNER, tokens};
use crate::app::widgets::{self, icon_button, property};
use crate::app::words::tr;
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use myrio_project::ops::{Part, first_of_path};
use myrio_project::read::FADE_CURVES;
use myrio_runtime::graph::{ANY_STATE, Cause, FadeCurve, LinkDef, Reason};
use myrio_runtime::{Flicks, Name};

pub fn show(ui: &mut Ui, session: &mut Session, index: usize) {
    let machine = session.graph.machine.clone();
    let Some(old) = machine.links.get(index) else { return };
    let mut link = old.clone();
    heading(ui, icon::ARROW_RIGHT, "Link", "", |ui| {
        icon_button(ui, icon::EYE, "Preview this link", false)
            .clicked()
            .then(|| session.wants_tabs.extend([Tab::Clips, Tab::Viewport]));
    });
    let states = || session.graph.location.clone().state_paths(&session.project);
    property(ui, "From", "Tick several, and it leaves any of them.", true, |ui| sources(ui, &mut link, states));
    property(ui, "To", "", true, |ui| pick(ui, &old.to, || named(states())).1.into_iter().for_each(|to| link.to = to));
    let tip =
        "Compare Numbers with == != < <= > >=, name Booleans and Triggers, and join them with && || ! and brackets.";
    property(ui, "Condition", tip, true, |ui| {
        widgets::text_field(ui, &mut link.when, "such as speed > 1 && !dead", ui.available_width())
    });
    timing(ui, &mut link);
    if link.when.trim().is_empty() && link.at.is_none() && !link.end_with_clip {
        ui.weak(tr("With no condition and no exit point, this link is taken at once."));
    }
    list_problems(ui, session, "links", index);
    offer_variables(ui, session, &link.when);
    // A new link waits for the clip's end, which is seldom still wanted once it has a condition.
    if old.when.is_empty()
        && !link.when.is_empty()
        && old.at == Some(1.0)
        && session.graph.new_link.take() == Some(index)
    {
        link.at = None;
    }
    (link != *old).then(|| session.graph_edits().set_link(index, &link));
    reasons(ui, session);
    old.from.first().into_iter().for_each(|from| links_from(ui, session, first_of_path(from)));
}

/// A sub-graph's file must declare what it shares with the graph around it.
fn offer_variables(ui: &mut Ui, session: &mut Session, condition: &str) {
    let mut missing = session.graph.all_variables.clone();
    missing.retain(|(name, _)| {
        condition.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| *word == **name)
            && session.graph.variables.iter().all(|(known, _)| known != name)
    });
    for (name, variable) in missing {
        if widgets::action(ui, icon::PLUS, &tr!("Declare {name} in this file", name)).clicked() {
            session.graph_edits().add_variable(&name, variable);
        }
    }
}

fn sources(ui: &mut Ui, link: &mut LinkDef, states: impl FnOnce() -> Vec<Name>) {
    let label = if link.is_from_any() { tr("Any state").into() } else { link.from.join(", ") };
    let list = egui::ComboBox::from_id_salt("from").width(ui.available_width()).truncate().selected_text(label);
    list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        if ui.checkbox(&mut link.is_from_any(), tr("Any state")).clicked() {
            link.from = vec![ANY_STATE.into()];
        }
        for state in states() {
            let mut is_ticked = link.from.contains(&state);
            if ui.checkbox(&mut is_ticked, &*state).changed() {
                link.from.retain(|known| *known != state && &**known != ANY_STATE);
                link.from.extend(is_ticked.then_some(state));
            }
        }
    });
}

fn timing(ui: &mut Ui, link: &mut LinkDef) {
    property(ui, "Exit point", "Waits until the clip has played this far.", true, |ui| {
        ui.horizontal(|ui| {
            let mut waits = link.at.is_some() || link.end_with_clip;
            if ui.checkbox(&mut waits, "").changed() {
                (link.at, link.end_with_clip) = (waits.then_some(1.0), false);
            }
            let mut at = link.at.unwrap_or(1.0);
            match waits {
                true => {
                    _ = widgets::fill(ui, widgets::fraction_of_clip(&mut at, 0.001..=1.0))
                        .changed()
                        .then(|| link.at = Some(at))
                }
                false => _ = ui.weak(tr("At any moment")),
            }
        });
    });
    property(ui, "Fade", "How long the next state takes to fade in.", true, |ui| {
        widgets::fill(ui, widgets::number(&mut link.fade, 0.0..=3600.0, 0.005).suffix(" s"))
    });
    property(ui, "Curve", "How the next state's weight rises.", true, |ui| {
        let current = FADE_CURVES.iter().find(|(_, curve)| *curve == link.curve).map_or("Bezier", |(word, _)| word);
        let curves = FADE_CURVES.into_iter().chain([("Bezier", FadeCurve::Bezier([0.25, 0.1, 0.25, 1.0]))]);
        let chosen =
            pick(ui, &word_label(current), || curves.map(|(word, curve)| (word_label(word), (word, curve))).collect())
                .1;
        chosen.filter(|(word, _)| *word != current).into_iter().for_each(|(_, curve)| link.curve = curve);
        if let FadeCurve::Bezier(handles) = &mut link.curve {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.columns(4, |columns| {
                columns.iter_mut().zip(handles).for_each(|(ui, number)| {
                    _ = widgets::fill(ui, widgets::number(number, 0.0..=1.0, 0.005).max_decimals(2))
                })
            });
        }
    });
    let tip = "Begins the fade early, so that it ends at the exit point.";
    property(ui, "End with clip", tip, true, |ui| ui.checkbox(&mut link.end_with_clip, ""));
    let tip =
        "The next state begins at the same point of its cycle, by markers if both have them, and the two stay in step.";
    if property(ui, "Keep phase", tip, true, |ui| ui.checkbox(&mut link.sync, "").changed()).1 {
        link.offset = 0.0;
    }
    property(ui, "Start offset", "Where in its clip the next state begins.", true, |ui| {
        ui.add_enabled_ui(!link.sync, |ui| widgets::fill(ui, widgets::fraction_of_clip(&mut link.offset, 0.0..=0.999)));
    });
    property(ui, "Interruptible", "If not, no link is taken until the fade has ended.", true, |ui| {
        ui.checkbox(&mut link.interruptible, "")
    });
}

fn reasons(ui: &mut Ui, session: &mut Session) {
    let Some(live) = session.live_graph() else { return };
    let (reasons, can_seek) = (live.reasons.clone(), session.running.play().is_some());
    heading(
        ui,
        icon::QUESTION,
        &tr!("Why not, at {seconds} s", seconds = format!("{:.2}", live.time.seconds())),
        "Scrub in the Debugger to ask about another moment.",
        |_| {},
    );
    if session.is_before_an_edit() {
        ui.weak(tr("This moment was played before your latest edit, with links that may differ from these."));
        let tip = tr("Drops the recording after this moment.");
        ui.button(tr("Apply the edits from here")).on_hover_text(tip).clicked().then(|| session.apply_edits_here());
    }
    for Reason { cause, text, link, time } in reasons {
        let (symbol, color) = match cause {
            Cause::Taken => (icon::CHECK_CIRCLE, tokens(ui).live),
            Cause::Elsewhere => (icon::INFO, tokens(ui).weak),
            _ => (icon::PROHIBIT, tokens(ui).warning),
        };
        egui::Frame::new().fill(color.gamma_multiply(0.1)).corner_radius(CORNER).inner_margin(5).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(symbol).color(color));
                ui.add(egui::Label::new(text).wrap());
            });
            let time = time.filter(|_| can_seek);
            if link.is_some() || time.is_some() {
                ui.horizontal(|ui| {
                    if let Some(link) = link.filter(|_| ui.small_button(tr("Select that link")).clicked()) {
                        session.graph.go_to_path(&session.project, link.layer, &link.sub_graph);
                        session.graph.reveal(Part::Link(link.row));
                    }
                    time.filter(|_| ui.small_button(tr("Go to just before")).clicked())
                        .into_iter()
                        .for_each(|time| session.seek(time - Flicks(1)));
                });
            }
        });
    }
}

/// The links that leave a state, in the order that they are tried.
pub fn links_from(ui: &mut Ui, session: &mut Session, from: &str) {
    let machine = session.graph.machine.clone();
    let links: Vec<_> = machine
        .links
        .iter()
        .enumerate()
        .filter(|(_, link)| link.from.iter().any(|own| first_of_path(own) == from))
        .collect();
    if !links.is_empty() {
        heading(ui, icon::LIST_NUMBERS, "Links out, in the order tried", "", |_| {});
    }
    for (row, (index, link)) in links.iter().enumerate() {
        ui.horizontal(|ui| {
            if ui.add_enabled_ui(row > 0, |ui| icon_button(ui, icon::ARROW_UP, "Try earlier", false)).inner.clicked() {
                session.graph_edits().swap_links(links[row - 1].0, *index);
                session.graph.select([Part::Link(links[row - 1].0)]);
            }
            let when =
                if link.when.is_empty() { String::new() } else { tr!(", when {condition}", condition = link.when) };
            let label = format!("{}{when}", link.to);
            let button = egui::Button::selectable(session.graph.only() == Some(Part::Link(*index)), label).truncate();
            ui.add(button).clicked().then(|| session.graph.select([Part::Link(*index)]));
        });
    }
}
