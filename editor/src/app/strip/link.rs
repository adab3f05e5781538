//! One link alone: both clips on a time bar, with the exit point and the fade to drag.

use super::Transport;
use crate::app::inspector::{named, pick};
use crate::app::running::Solo;
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::time_bar::{LANE, RULER, TimeBar};
use crate::app::widgets;
use crate::app::words::tr;
use egui::{Color32, Rect, Sense, Ui, pos2, vec2};
use myrio_project::ops::Location;
use myrio_project::{Project, read};
use myrio_runtime::graph::{Fade, LinkDef, MachineDef, Repeat, StateDef};
use myrio_runtime::{Flicks, Name};

/// Where a link without an exit point is shown being taken.
const USUAL_MOMENT: f64 = 0.5;

/// In seconds, as the runtime plays it.
#[derive(Clone, Copy, Default)]
struct Timing {
    cycles: [f64; 2],
    /// How far through its cycle the target begins.
    offset: f64,
    begin: f64,
    end: f64,
}

#[derive(Default)]
pub struct LinkStrip {
    /// The link that is shown.
    subject: Option<(Location, usize)>,
    source: Option<Name>,
    moment: f64,
    timing: Timing,
    /// The seconds that the bar shows. They hold still during a drag.
    length: f64,
    /// The link and its timing when a drag began.
    grabbed: Option<(LinkDef, Timing, f64)>,
    transport: Transport,
}

/// The states that play inside `location`, by their paths.
fn playing_states(project: &Project, location: &Location) -> Vec<(Name, StateDef)> {
    let of_machine = |(location, prefix): (Location, String)| {
        let states = location.node(project).map(read::machine).unwrap_or_default().states.into_iter();
        states
            .filter(|state| state.sub_graph.is_none())
            .map(move |state| (format!("{prefix}{}", state.name).into(), state))
    };
    location.clone().with_sub_graphs(project).into_iter().flat_map(of_machine).collect()
}

/// The path of the state that plays when `path` is entered.
fn entry(project: &Project, location: &Location, path: &str) -> String {
    let mut path = path.to_owned();
    for (inner, prefix) in location.clone().with_sub_graphs(project) {
        if let Some(machine) = inner.node(project).filter(|_| prefix.strip_suffix('/') == Some(&path)) {
            let start = machine.text_at("start").or_else(|| machine.items_at("states").first()?.text_at("name"));
            path = format!("{prefix}{}", start.map_or("", |start| start));
        }
    }
    path
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Timing {
    fn of(solo: &mut Solo, link: &LinkDef) -> Option<Self> {
        solo.go_to(Flicks::ZERO);
        let first = solo.status()?;
        let source = first.outgoing.first().unwrap_or(&first.current).seconds;
        let source = if source.is_finite() { source } else { 0.0 };
        let exit = source * link.at.unwrap_or(1.0);
        let begin = if link.end_with_clip { (exit - link.fade).max(0.0) } else { exit };
        solo.go_to(Flicks::from_seconds(begin) + Flicks(100));
        let target = solo.status()?.current;
        let cycles = [source, if target.seconds.is_finite() { target.seconds } else { 0.0 }];
        Some(Self {
            cycles,
            offset: target.progress,
            begin,
            end: if link.end_with_clip && exit > 0.0 { exit } else { begin + link.fade },
        })
    }
}

impl LinkStrip {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, index: usize) -> Option<()> {
        let (old, location) = (session.graph.machine.links.get(index)?.clone(), session.graph.location.clone());
        if self.subject.replace((location.clone(), index)) != Some((location.clone(), index)) {
            (self.source, self.moment, self.transport) =
                (None, USUAL_MOMENT, Transport { seconds: 0.0, is_playing: true });
        }
        let (states, target) =
            (playing_states(&session.project, &location), entry(&session.project, &location, &old.to));
        let is_source = |path: &str| {
            if old.is_from_any() {
                !is_within(path, &old.to)
            } else {
                old.from.iter().any(|from| is_within(path, from))
            }
        };
        let sources: Vec<_> = states.iter().filter(|(path, _)| is_source(path)).collect();
        // An exit point leaves a sub-graph from its end.
        let usual = if old.at.is_some() && !old.is_from_any() { sources.last() } else { sources.first() };
        let from = *sources.iter().find(|(path, _)| Some(path) == self.source.as_ref()).or(usual)?;
        let to = states.iter().find(|(path, _)| **path == *target)?;
        widgets::toolbar(ui, |ui| {
            self.transport.button(ui);
            ui.weak(tr("From"));
            let options = || named(sources.iter().map(|(path, _)| path.clone()));
            let (list, chosen) = widgets::of_width(ui, 150.0, |ui| pick(ui, &from.0, options));
            widgets::name_field(&list, "Source state");
            self.source = chosen.or(self.source.take());
            let when = if old.at.is_none() && !old.end_with_clip {
                tr(". It has no exit point, so drag the fade to any moment")
            } else {
                ""
            };
            ui.weak(tr!("to {state}{when}", state = to.0, when));
            widgets::right_side(ui, |ui| ui.weak(format!("{:.3} s", self.transport.seconds)));
        });
        let tried = self.as_tried(&old);
        let once = |name: &str, state: &StateDef| StateDef {
            name: name.into(),
            repeat: if state.repeat == Repeat::Forever { Repeat::Forever } else { Repeat::Times(1) },
            ..state.clone()
        };
        let machine = MachineDef {
            states: vec![once("From", &from.1), once("To", &to.1)],
            links: vec![tried.clone()],
            ..MachineDef::default()
        };
        let (solo, is_new) = session.solo(machine)?;
        if is_new {
            self.timing = Timing::of(solo, &tried).unwrap_or_default();
        }
        let Timing { cycles, offset, begin, end } = self.timing;
        if ui.ctx().dragged_id().is_none() || self.length == 0.0 {
            self.length = cycles[0].max(end + 0.1).max(begin + cycles[1] * (1.0 - offset)).max(0.5) * 1.05;
        }
        let (bar, scrubbed) = TimeBar::allocate(ui, "Link strip", -self.length * 0.02, self.length);
        let lanes = self.paint(ui, &bar, &old, [from, to]);
        self.transport.follow(ui, &bar, &scrubbed, (0.0, self.length), Some(solo));
        if scrubbed.hovered() {
            session.hint =
                "Drag the ruler to scrub. Drag the fade or its ends to time it, and the lower clip to offset it.";
        }
        let link = self.drag(ui, &bar, lanes, &old);
        (link != old).then(|| session.graph_edits().set_link(index, &link));
        Some(())
    }

    /// A condition that always holds is not the same as none: without one, a loop stops on its last frame.
    fn as_tried(&self, link: &LinkDef) -> LinkDef {
        let when = if link.when.trim().is_empty() { String::new() } else { "0 == 0".into() };
        let at = link.at.or((!link.end_with_clip).then_some(self.moment));
        LinkDef { from: vec!["From".into()], to: "To".into(), when, at, ..link.clone() }
    }

    fn paint(&self, ui: &Ui, bar: &TimeBar, link: &LinkDef, states: [&(Name, StateDef); 2]) -> [Rect; 2] {
        let (Timing { cycles, offset, begin, end }, tokens) = (self.timing, tokens(ui));
        let lanes = [0, 1].map(|row| bar.lane(ui, row as f32 * (LANE + 12.0), LANE + 12.0, &states[row].0));
        let fade = Fade { curve: link.curve, ..Fade::linear(Flicks::from_seconds(end - begin)) };
        let weight =
            |seconds: f64| if seconds < begin { 0.0 } else { fade.weight_after(Flicks::from_seconds(seconds - begin)) };
        let clip = |row: usize, start: f64, color: Color32| {
            let count = if states[row].1.repeat == Repeat::Forever && cycles[row] > 0.0 { 200 } else { 1 };
            let starts = (0..count)
                .map(|cycle| start + f64::from(cycle) * cycles[row])
                .take_while(|start| *start < if row == 0 { end.max(1e-9) } else { bar.to });
            for start in starts {
                bar.painter(ui).rect(
                    bar.span(lanes[row], start, start + cycles[row]),
                    3,
                    color.gamma_multiply(0.12),
                    (1.0, color.gamma_multiply(0.7)),
                    egui::StrokeKind::Inside,
                );
            }
            let share = |seconds| if row == 0 { 1.0 - weight(seconds) } else { weight(seconds) };
            let (from, to) = if row == 0 { (0.0, begin) } else { (end, bar.to) };
            bar.painter(ui).rect_filled(bar.span(lanes[row], from, to), 0, color.gamma_multiply(0.4));
            bar.paint_weight(ui, bar.span(lanes[row], begin, end), color.gamma_multiply(0.4), share);
        };
        clip(0, 0.0, tokens.accent);
        clip(1, begin - offset * cycles[1], tokens.live);
        lanes
    }

    fn drag(&mut self, ui: &Ui, bar: &TimeBar, lanes: [Rect; 2], old: &LinkDef) -> LinkDef {
        let (Timing { begin, end, .. }, color) = (self.timing, tokens(ui).warning);
        let tall = Rect::from_x_y_ranges(bar.x(begin)..=bar.x(end), bar.rect.top() + RULER..=lanes[1].bottom() + 10.0);
        let edge = |x: f32| Rect::from_center_size(pos2(x, tall.center().y), vec2(10.0, tall.height()));
        let mut shift = |name: &'static str, rect: Rect| {
            let response =
                ui.interact(rect, ui.id().with(name), Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
            widgets::name_widget(&response, name);
            response.drag_started().then(|| self.grabbed = Some((self.as_tried(old), self.timing, old.offset)));
            let (pointer, origin) = (response.interact_pointer_pos()?, ui.input(|input| input.pointer.press_origin())?);
            Some(bar.seconds(pointer.x) - bar.seconds(origin.x)).filter(|shift| *shift != 0.0)
        };
        let target = shift("Start offset of the target", lanes[1].with_min_x(tall.right())).filter(|_| !old.sync);
        let shifts =
            [shift("Fade region", tall), shift("Fade begin", edge(tall.left())), shift("Fade end", edge(tall.right()))];
        for x in [tall.left(), tall.right()] {
            bar.painter(ui).vline(x, tall.y_range(), (1.5, color));
            bar.painter(ui).circle_filled(pos2(x, tall.bottom() - 4.0), 4.0, color);
        }
        let Some((grabbed, timing, offset)) = &self.grabbed else { return old.clone() };
        let (mut link, tidy) = (old.clone(), |number: f64| (number * 100.0).round() / 100.0);
        if let Some(shift) = target {
            link.offset = tidy(offset - shift / timing.cycles[1].max(1e-3)).clamp(0.0, 0.99);
        }
        let (begin, end) = match shifts {
            [Some(shift), ..] => (timing.begin + shift, timing.end + shift),
            [_, Some(shift), _] => ((timing.begin + shift).min(timing.end), timing.end),
            [.., Some(shift)] => (timing.begin, (timing.end + shift).max(timing.begin)),
            _ => return link,
        };
        let (exit, was) = if old.end_with_clip { (end, timing.end) } else { (begin, timing.begin) };
        let at = if exit == was { grabbed.at } else { Some(tidy(exit / timing.cycles[0].max(1e-3)).clamp(0.01, 1.0)) };
        link.fade = if shifts[0].is_some() { grabbed.fade } else { tidy(end - begin) };
        match old.at.is_some() || old.end_with_clip {
            true => link.at = at,
            false => self.moment = at.unwrap_or(USUAL_MOMENT),
        }
        link
    }
}
