//! The Timeline panel: one clip's keys as a dope sheet or as curves, and the scene posed by it.

mod clip;
mod commands;
mod curves;
mod editing;
mod gestures;
mod key_bar;
mod marks;
mod posed;
mod record;
mod rows;
mod ruler;
mod sheet;
mod subject;
mod toolbar;

use super::session::Session;
use super::strip::{CueLanes, Transport};
use super::theme::{self, CORNER, GAP, tokens};
use super::time_bar::{RULER, TimeBar};
use super::widgets;
use super::words::tr;
use clip::OpenClip;
use egui::{Frame, Panel, Rect, Sense, Ui};
use egui_phosphor::regular as icon;
use myrio_project::ops::KeySet;
use myrio_runtime::{Flicks, Name, place};
use std::rc::Rc;

/// What the viewport, the inspector and commands share with the panel.
#[derive(Default)]
pub struct Timeline {
    /// The id of the entity that plays the clip.
    host: Option<Name>,
    open: Option<Rc<OpenClip>>,
    /// There is one only while the panel is seen.
    posed: Option<posed::Posed>,
    transport: Transport,
    grid: FrameGrid,
    is_recording: bool,
    selection: KeySet,
    /// The last copy, for a Paste from a menu, which is not given the system's clipboard.
    copied: Option<String>,
    /// The seconds at the two ends of the panel. `None` asks for the whole clip.
    view: Option<(f64, f64)>,
    /// The file and the selected entity that the host was chosen for.
    followed: (Name, Option<Name>),
    is_visible: bool,
    /// Cleared each frame, and set by the panel.
    was_drawn: bool,
    is_hovered: bool,
}

#[derive(Clone, Copy)]
struct FrameGrid {
    fps: u32,
    snaps: bool,
}

impl Default for FrameGrid {
    fn default() -> Self {
        Self { fps: 30, snaps: true }
    }
}

impl FrameGrid {
    /// To a frame, or with snapping off to the millisecond.
    fn snap(self, seconds: f64) -> Flicks {
        let rate = if self.snaps { self.fps.into() } else { 1000.0 };
        Flicks::of_frame((seconds * rate).round() as u64, rate)
    }

    fn frames_from(self, time: Flicks, frames: f64) -> Flicks {
        Self { snaps: true, ..self }.snap(time.seconds() + frames / f64::from(self.fps))
    }
}

impl Timeline {
    fn time(&self) -> Flicks {
        Flicks::from_seconds(self.transport.seconds)
    }

    fn go_to(&mut self, time: Flicks) {
        let last = self.open.as_ref().map_or(Flicks::ZERO, |open| open.last_time());
        self.transport = Transport::paused_at(time.clamp(Flicks::ZERO, last));
    }

    /// Stops on a frame, so that a key can be set there.
    fn pause(&mut self) {
        if self.transport.is_playing {
            self.go_to(self.grid.snap(self.transport.seconds));
        }
    }

    fn toggle_play(&mut self) {
        if self.transport.is_playing { self.pause() } else { self.transport.is_playing = true }
    }
}

#[derive(Default)]
pub struct TimelinePanel {
    /// The clip that the rows and the gesture belong to.
    shown: Name,
    shows_curves: bool,
    rows: rows::Rows,
    cues: CueLanes,
    curves: curves::CurveView,
    gesture: Option<gestures::Gesture>,
    new_name: String,
    /// Where the playhead was in the last frame.
    last_seconds: f64,
}

/// Where the keys are drawn in this frame.
struct Canvas<'a> {
    ui: &'a Ui,
    bar: TimeBar,
    rect: Rect,
    open: &'a OpenClip,
    /// Those that are seen.
    rows: Vec<(rows::Row, Rect)>,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        (session.timeline.was_drawn, session.timeline.is_hovered) = (true, ui.rect_contains_pointer(ui.max_rect()));
        let Some(open) = session.timeline.open.clone() else { return invite(ui, session) };
        if self.shown != open.path && ui.ctx().dragged_id().is_none() {
            (self.shown, self.rows, self.gesture) = (open.path.clone(), rows::Rows::default(), None);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        bar_of_width(ui, "toolbar", toolbar::least_width(&open), |ui| self.toolbar(ui, session, &open));
        let source = place!["source"];
        let lost_source = || session.checker.within(&open.file, &source).next();
        if let Some(fault) = session.project.failure(&open.file).or_else(lost_source) {
            return widgets::empty(ui, &fault.to_string());
        }
        Panel::bottom("key bar").frame(Frame::new()).show(ui, |ui| {
            bar_of_width(ui, "key bar", key_bar::LEAST_WIDTH, |ui| self.key_bar(ui, session, &open));
        });
        session.sync();
        session.timeline.open.clone().into_iter().for_each(|open| self.lanes(ui, session, &open));
    }

    /// It goes after a playhead that has jumped out of it.
    fn view(&mut self, ui: &Ui, timeline: &mut Timeline, open: &OpenClip) -> (f64, f64) {
        let (from, to) = timeline.view.get_or_insert_with(|| ruler::view_of(open, &KeySet::new()));
        let (seconds, span) = (timeline.transport.seconds, *to - *from);
        let has_jumped =
            std::mem::replace(&mut self.last_seconds, seconds) != seconds && !timeline.transport.is_playing;
        if has_jumped && ui.ctx().dragged_id().is_none() && !(*from..=*to).contains(&seconds) {
            *from = (seconds - span * 0.75).max(-span * 0.03);
            *to = *from + span;
        }
        (*from, *to)
    }

    fn lanes(&mut self, ui: &mut Ui, session: &mut Session, open: &OpenClip) {
        let (from, to) = self.view(ui, &mut session.timeline, open);
        let labels = (ui.available_width() * 0.27).clamp(150.0, 240.0);
        let (bar, scrubbed) = TimeBar::beside_labels(ui, "Timeline ruler", labels, from, to);
        let mut cues = open.cues.clone();
        let are_shown =
            [!self.shows_curves || !cues.events.is_empty(), !cues.ranges.is_empty(), !cues.markers.is_empty()];
        let rect = bar.rect.with_min_y(bar.rect.top() + RULER + self.cues.lay_out(ui, &bar, &scrubbed, are_shown));
        let list = Rect::from_x_y_ranges(rect.left() - labels..=rect.left(), rect.y_range());
        let rows = self.rows.show(ui, session, open, list, self.shows_curves);
        let response = ui.interact(rect, ui.id().with("keys"), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, if self.shows_curves { "Curve view" } else { "Dope sheet" });
        bar.shade_outside(ui, open.played_seconds());
        let grid = session.timeline.grid;
        if let Some(time) = self.cues.edit(ui, session, &bar, (&open.path, &mut cues), &|seconds| grid.snap(seconds)) {
            session.timeline.go_to(time);
        }
        if cues != open.cues {
            session.give_host_a_graph();
            session.edit_cues(&open.path, |old| *old = cues);
        }
        let canvas = Canvas { ui, bar, rect, open, rows };
        self.keys(&canvas, session, &response);
        ruler::show(&canvas, session, &scrubbed);
        if ui.rect_contains_pointer(bar.rect) {
            self.rows.scroll -= ruler::navigate(ui, &bar, &mut session.timeline);
        }
        if session.timeline.is_hovered && !ui.ctx().text_edit_focused() {
            session.timeline.use_keyboard(ui);
        }
        if open.tracks.is_empty() {
            let advice = match (&open.cues.source, session.timeline.is_recording) {
                (_, true) => "Move the playhead, then move things in the viewport or change them in the inspector.",
                (Some(_), _) => "Drag the ends in the ruler to trim this clip. Its art file is never changed.",
                (None, _) => "Press Record, move the playhead, and change anything to key it.",
            };
            let (painter, tokens) = (ui.painter_at(rect), tokens(ui));
            let text = painter.layout(tr(advice).into(), theme::font(), tokens.weak, rect.width() - GAP * 4.0);
            let place = Rect::from_center_size(rect.center(), text.size());
            painter.rect_filled(place.expand(GAP), CORNER, tokens.panel);
            painter.galley(place.min, text, tokens.weak);
        }
    }
}

/// In a panel narrower than `least` it scrolls, so that its two sides never overlap.
fn bar_of_width(ui: &mut Ui, name: &str, least: f32, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width().max(least);
    egui::ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
        ui.set_width(width);
        widgets::toolbar(ui, contents);
    });
}

/// With no clip to show.
fn invite(ui: &mut Ui, session: &mut Session) {
    let world = session.live.world();
    let name = session.selected_entity().and_then(|entity| world.name(entity));
    let Some((id, name)) = session.selected.clone().zip(name.cloned()) else {
        return widgets::empty(ui, "Select an entity to animate it, or double-click a clip in Assets.");
    };
    widgets::empty(ui, &tr!("{name} has no clip yet. This makes one, and an Animator that plays it.", name));
    ui.vertical_centered(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(GAP * 2.0, GAP);
        if widgets::action(ui, icon::DIAMONDS_FOUR, &tr!("Animate {name}", name)).clicked() {
            session.add_clip(&id, &name);
        }
    });
}
