//! One clip's events, ranges and markers on a time bar.

use super::Transport;
use crate::app::graph::{Cue, Detail};
use crate::app::inspector::pick;
use crate::app::session::Session;
use crate::app::theme::{self, tokens};
use crate::app::time_bar::{LANE, TimeBar};
use crate::app::widgets;
use egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use myrio_project::ops::unused_name;
use myrio_runtime::asset::{Asset, Clip, ClipEvent};
use myrio_runtime::graph::{MachineDef, MotionDef, Repeat, StateDef};
use myrio_runtime::{Flicks, Name};

#[derive(Default)]
pub struct ClipStrip {
    /// Which of a blend's clips is shown.
    chosen: usize,
    transport: Transport,
    /// From the pointer to the time that is being dragged, in seconds.
    grab: f64,
}

impl Session {
    /// A clip's length, events, ranges and markers, without its motion.
    pub fn cues_of(&mut self, path: &Name) -> Option<Clip> {
        let file = self.playable(path);
        let mut load =
            |path: &Name| match self.compiler.asset(&self.project, &myrio_runtime::asset::normal_path(path).into()) {
                Ok(Asset::Clip(clip)) => Some(clip.clone()),
                _ => None,
            };
        let clip = load(&file)?;
        let length = clip.source.as_ref().map_or(Some(clip.length), |source| Some(load(source)?.length))?;
        Some(Clip {
            length,
            events: clip.events.clone(),
            ranges: clip.ranges.clone(),
            markers: clip.markers.clone(),
            ..Clip::default()
        })
    }

    pub fn edit_cues(&mut self, path: &Name, change: impl FnOnce(&mut Clip)) {
        let Some(mut clip) = self.cues_of(path) else { return };
        change(&mut clip);
        let (was_new, file) = (self.project.cue_file(path).is_none(), self.project.set_cues(path, &clip));
        was_new.then(|| self.say(format!("Made {file} for the events; the art file is not touched")));
    }
}

/// Markers are usually the two footfalls.
fn add(clip: &mut Clip, lane: usize, time: Flicks) -> Cue {
    match lane {
        0 => {
            clip.events.push(ClipEvent { time, name: "event".into(), actions: Vec::new() });
            Cue::Event(clip.events.len() - 1)
        }
        1 => {
            let (width, name) = (
                Flicks(clip.length.0 / 5),
                unused_name("range", " ", |name| clip.ranges.iter().any(|range| *range.2 == *name)),
            );
            let begin = rounded(time.min(clip.length - width).seconds(), clip.length);
            clip.ranges.push((begin, rounded((begin + width).seconds(), clip.length), name));
            Cue::Range(clip.ranges.len() - 1)
        }
        _ => {
            clip.markers.push((time, ["left", "right"][clip.markers.len() % 2].into()));
            Cue::Marker(clip.markers.len() - 1)
        }
    }
}

/// To the millisecond, and within the clip.
fn rounded(seconds: f64, length: Flicks) -> Flicks {
    Flicks::from_seconds((seconds * 1000.0).round() / 1000.0).clamp(Flicks::ZERO, length)
}

impl ClipStrip {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, state: usize) -> Option<()> {
        let machine = session.graph.machine.clone();
        let clips = machine.states.get(state)?.motion.as_ref()?.clips();
        let path = *clips.get(self.chosen).or(clips.first())?;
        let old = session.cues_of(path)?;
        let (mut clip, mut lane_to_add) = (old.clone(), None);
        widgets::toolbar(ui, |ui| {
            session.graph.strip_leads |= self.transport.button(ui);
            let options =
                || clips.iter().enumerate().map(|(index, clip)| (session.clip_title(clip).to_owned(), index)).collect();
            if let Some(chosen) = widgets::of_width(ui, 170.0, |ui| pick(ui, session.clip_title(path), options).1) {
                (self.chosen, session.graph.strip_leads, session.graph.detail) = (chosen, true, None);
            }
            ui.separator();
            let buttons = ["Event", "Range", "Marker"].into_iter().enumerate();
            lane_to_add = buttons
                .filter(|(_, label)| widgets::action(ui, icon::PLUS, label).clicked())
                .last()
                .map(|(lane, _)| lane);
            widgets::right_side(ui, |ui| {
                ui.weak(format!("{:.3} of {:.3} s", self.transport.seconds, clip.length.seconds()))
            });
        });
        let length = clip.length.seconds();
        let (bar, scrubbed) = TimeBar::allocate(ui, "Clip strip", -length * 0.02, (length * 1.06).max(0.05));
        let lanes = [(0.0, "Events"), (1.0, "Ranges"), (2.0, "Markers")]
            .map(|(row, label)| bar.lane(ui, row * (LANE + 4.0), LANE + 4.0, label));
        bar.painter(ui).rect_filled(bar.rect.with_min_x(bar.x(length)), 0, tokens(ui).panel.gamma_multiply(0.6));
        if scrubbed.hovered() {
            session.hint =
                "Drag to scrub. Double-click a lane to add to it. Drag an event, range or marker to move it.";
        }
        if let Some(pointer) = scrubbed.interact_pointer_pos() {
            session.graph.strip_leads = true;
            lane_to_add = lanes.iter().position(|lane| lane.contains(pointer) && scrubbed.double_clicked());
        }
        let mut selected = self.cues(ui, session, &bar, lanes, &mut clip);
        if let Some(lane) = lane_to_add {
            let time = rounded(self.transport.seconds, clip.length);
            (selected, session.wants_rename) = (Some(add(&mut clip, lane, time)), true);
        }
        if let Some(cue) = selected {
            (session.graph.detail, session.graph.strip_leads) = (Some(Detail::Cue(path.clone(), cue)), true);
        }
        (clip != old).then(|| session.edit_cues(path, |cues| *cues = clip));
        let states = vec![StateDef {
            name: "Clip".into(),
            motion: Some(MotionDef::Clip(path.clone())),
            repeat: Repeat::Times(1),
            ..StateDef::default()
        }];
        let leads = session.graph.tree_of.is_none() || session.graph.strip_leads;
        let solo = leads.then(|| session.solo(MachineDef { states, ..MachineDef::default() })).flatten();
        self.transport.follow(ui, &bar, &scrubbed, length, solo.map(|(solo, _)| solo));
        Some(())
    }

    /// Returns the one that is pressed.
    fn cues(&mut self, ui: &Ui, session: &Session, bar: &TimeBar, lanes: [Rect; 3], clip: &mut Clip) -> Option<Cue> {
        let (tokens, length, mut pressed) = (tokens(ui), clip.length, None);
        let color_of = |cue, color: Color32| {
            if matches!(session.graph.detail, Some(Detail::Cue(_, own)) if own == cue) { tokens.accent } else { color }
        };
        // The playhead goes with what is dragged, so that the pose there is seen.
        let mut drag = |cue: Cue, name: String, rect: Rect, time: Flicks| {
            let response = ui
                .interact(rect, ui.id().with((cue, &name)), Sense::CLICK | Sense::DRAG)
                .on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
            widgets::name_widget(&response, &name);
            let pointer = response.interact_pointer_pos()?;
            if !response.dragged() || response.drag_started() {
                self.grab =
                    time.seconds() - bar.seconds(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).x);
            }
            let time = if response.dragged() { rounded(bar.seconds(pointer.x) + self.grab, length) } else { time };
            (pressed, self.transport) = (Some(cue), Transport { seconds: time.seconds(), is_playing: false });
            Some(time)
        };
        let grip = |lane: Rect, time: Flicks| {
            Rect::from_center_size(pos2(bar.x(time.seconds()), lane.center().y), vec2(12.0, lane.height()))
        };
        let events = clip.events.iter_mut().enumerate().map(|(row, event)| {
            let symbol = if event.actions.is_empty() { icon::DIAMOND } else { icon::LIGHTNING };
            (Cue::Event(row), "Event", symbol, lanes[0], tokens.warning, &mut event.time, &event.name)
        });
        let markers = clip.markers.iter_mut().enumerate().map(|(row, (time, name))| {
            (Cue::Marker(row), "Marker", icon::MAP_PIN_SIMPLE, lanes[2], tokens.live, time, &*name)
        });
        for (cue, kind, symbol, lane, color, time, name) in events.chain(markers) {
            *time = drag(cue, format!("{kind} {name}"), grip(lane, *time), *time).unwrap_or(*time);
            bar.painter(ui).text(
                grip(lane, *time).center(),
                Align2::CENTER_CENTER,
                symbol,
                theme::icon_font(),
                color_of(cue, color),
            );
            bar.painter(ui).text(
                grip(lane, *time).right_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                &**name,
                theme::small_font(),
                tokens.text,
            );
        }
        for (row, (begin, end, name)) in clip.ranges.iter_mut().enumerate() {
            let (cue, width, least) = (Cue::Range(row), *end - *begin, Flicks::from_seconds(0.001));
            if let Some(time) =
                drag(cue, format!("Range {name}"), bar.span(lanes[1], begin.seconds(), end.seconds()), *begin)
            {
                (*begin, *end) = (time.min(length - width), time.min(length - width) + width);
            }
            *begin = drag(cue, format!("Begin of {name}"), grip(lanes[1], *begin), *begin)
                .map_or(*begin, |time| time.min(*end - least));
            *end = drag(cue, format!("End of {name}"), grip(lanes[1], *end), *end)
                .map_or(*end, |time| time.max(*begin + least));
            let (span, color) = (bar.span(lanes[1], begin.seconds(), end.seconds()), color_of(cue, tokens.detector));
            bar.painter(ui).rect(span, 3, color.gamma_multiply(0.35), (1.0, color), egui::StrokeKind::Inside);
            bar.paint_label(ui, span, name);
        }
        pressed
    }
}
