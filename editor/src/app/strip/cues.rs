//! The lanes of a clip's events, ranges and markers, for the Clips and Timeline panels.

use crate::app::graph::{Cue, Detail};
use crate::app::session::Session;
use crate::app::theme::{self, ROW, tokens};
use crate::app::time_bar::TimeBar;
use crate::app::widgets;
use crate::app::words::tr;
use egui::{Align2, Color32, Rect, Response, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use myrio_project::ops::unused_name;
use myrio_runtime::asset::{Asset, Clip, ClipEvent};
use myrio_runtime::{Flicks, Name};

/// Each lane's label, and what one thing in it is called.
pub const LANES: [(&str, &str); 3] = [("Events", "Event"), ("Ranges", "Range"), ("Markers", "Marker")];

/// Gives the time that some seconds are rounded to.
type Snap<'a> = &'a dyn Fn(f64) -> Flicks;

#[derive(Default)]
pub struct CueLanes {
    lanes: [Option<Rect>; 3],
    /// From the pointer to the time that is being dragged, in seconds.
    grab: f64,
    /// A lane to add to, and where.
    pub to_add: Option<(usize, f64)>,
}

impl Session {
    /// A clip's length, window, events, ranges and markers, without its motion.
    pub fn cues_of(&mut self, path: &Name) -> Option<Clip> {
        let file = self.playable(path);
        let mut load =
            |path: &Name| match self.compiler.asset(&self.project, &myrio_runtime::asset::normal_path(path).into()) {
                Ok(Asset::Clip(clip)) => Some(clip.clone()),
                _ => None,
            };
        let clip = load(&file)?;
        let length = clip.source.as_ref().map_or(Some(clip.length), |source| Some(load(source)?.length))?;
        // An art file's own events play in any case, and cannot be edited.
        let is_art = self.project.document(&file).is_none();
        Some(Clip {
            length,
            source: clip.source.clone().or(is_art.then_some(file)),
            window: clip.window,
            events: if is_art { Vec::new() } else { clip.events.clone() },
            ranges: clip.ranges.clone(),
            markers: clip.markers.clone(),
            ..Clip::default()
        })
    }

    pub fn edit_cues(&mut self, path: &Name, change: impl FnOnce(&mut Clip)) {
        let Some(mut clip) = self.cues_of(path) else { return };
        change(&mut clip);
        let (was_new, file) = (self.project.cue_file(path).is_none(), self.project.set_cues(path, &clip));
        was_new.then(|| self.say(tr!("Made {file} for the events; the art file is not touched", file)));
    }
}

/// Markers are usually the two footfalls.
fn add(clip: &mut Clip, lane: usize, time: Flicks, snap: Snap) -> Cue {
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
            let begin = within(snap, time.min(clip.length - width).seconds(), clip.length);
            clip.ranges.push((begin, within(snap, (begin + width).seconds(), clip.length), name));
            Cue::Range(clip.ranges.len() - 1)
        }
        _ => {
            clip.markers.push((time, ["left", "right"][clip.markers.len() % 2].into()));
            Cue::Marker(clip.markers.len() - 1)
        }
    }
}

fn within(snap: Snap, seconds: f64, length: Flicks) -> Flicks {
    snap(seconds).clamp(Flicks::ZERO, length)
}

impl CueLanes {
    /// Puts those that are shown under the ruler, and returns their height. Double-clicking `behind` adds to one.
    pub fn lay_out(&mut self, ui: &Ui, bar: &TimeBar, behind: &Response, are_shown: [bool; 3]) -> f32 {
        let mut down = 0.0;
        for ((lane, (label, _)), is_shown) in self.lanes.iter_mut().zip(LANES).zip(are_shown) {
            *lane = is_shown.then(|| bar.lane(ui, down, ROW, tr(label)));
            down += lane.map_or(0.0, |lane| lane.height());
        }
        if let Some(pointer) = behind.interact_pointer_pos().filter(|_| behind.double_clicked()) {
            let lane = self.lanes.iter().position(|lane| lane.is_some_and(|lane| lane.contains(pointer)));
            self.to_add = lane.map(|lane| (lane, bar.seconds(pointer.x)));
        }
        down
    }

    /// Edits `clip`, a copy of the cues of `path`. Returns the time of one that is held or new, for the playhead to
    /// go to, so that the pose there is seen.
    pub fn edit(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        bar: &TimeBar,
        (path, clip): (&Name, &mut Clip),
        snap: Snap,
    ) -> Option<Flicks> {
        self.paint_art_events(ui, session, bar, clip);
        let mut chosen = self.drag(ui, session, bar, clip, snap);
        if let Some((lane, seconds)) = self.to_add.take() {
            let time = within(snap, seconds, clip.length);
            (chosen, session.wants_rename) = (Some((add(clip, lane, time, snap), time)), true);
        }
        let (cue, time) = chosen?;
        session.graph.detail = Some(Detail::Cue(path.clone(), cue));
        Some(time)
    }

    fn paint_art_events(&self, ui: &Ui, session: &mut Session, bar: &TimeBar, clip: &Clip) {
        let source = clip.source.as_ref().map(|source| session.compiler.asset(&session.project, source));
        let (Some(lane), Some(Ok(Asset::Clip(source)))) = (self.lanes[0], source) else { return };
        for event in &source.events {
            let (at, color) = (pos2(bar.x(event.time.seconds()), lane.center().y), ui.visuals().weak_text_color());
            bar.painter(ui).text(at, Align2::CENTER_CENTER, icon::DIAMOND, theme::icon_font(), color);
            bar.painter(ui).text(at + vec2(9.0, 0.0), Align2::LEFT_CENTER, &*event.name, theme::small_font(), color);
        }
    }

    /// Returns the one that is pressed, and the time that is held.
    fn drag(
        &mut self,
        ui: &Ui,
        session: &Session,
        bar: &TimeBar,
        clip: &mut Clip,
        snap: Snap,
    ) -> Option<(Cue, Flicks)> {
        let (tokens, length, mut pressed) = (tokens(ui), clip.length, None);
        let lanes = self.lanes.map(|lane| lane.unwrap_or(Rect::NOTHING));
        let color_of = |cue, color: Color32| {
            if matches!(session.graph.detail, Some(Detail::Cue(_, own)) if own == cue) { tokens.accent } else { color }
        };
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
            let time = if response.dragged() { within(snap, bar.seconds(pointer.x) + self.grab, length) } else { time };
            pressed = Some((cue, time));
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
            *time = drag(cue, format!("{} {name}", tr(kind)), grip(lane, *time), *time).unwrap_or(*time);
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
                drag(cue, tr!("Range {name}", name), bar.span(lanes[1], begin.seconds(), end.seconds()), *begin)
            {
                (*begin, *end) = (time.min(length - width), time.min(length - width) + width);
            }
            *begin = drag(cue, tr!("Begin of {name}", name), grip(lanes[1], *begin), *begin)
                .map_or(*begin, |time| time.min(*end - least));
            *end = drag(cue, tr!("End of {name}", name), grip(lanes[1], *end), *end)
                .map_or(*end, |time| time.max(*begin + least));
            let (span, color) = (bar.span(lanes[1], begin.seconds(), end.seconds()), color_of(cue, tokens.detector));
            bar.painter(ui).rect(span, 3, color.gamma_multiply(0.35), (1.0, color), egui::StrokeKind::Inside);
            bar.paint_label(ui, span, name);
        }
        pressed
    }
}
