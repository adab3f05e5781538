//! Scrubbing, the clip's two ends, and moving the view along time.

use super::clip::{OpenClip, span_of};
use super::{Canvas, Timeline};
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::time_bar::{RULER, TimeBar};
use crate::app::widgets;
use egui::{PointerButton, Rect, Response, Sense, Ui};
use myrio_project::ops::KeySet;
use myrio_runtime::Flicks;

const GRIP: f32 = 9.0;

/// The seconds that show these keys, or if they span no time, the whole clip with room to key beyond it.
pub fn view_of(open: &OpenClip, keys: &KeySet) -> (f64, f64) {
    match span_of(keys).filter(|(first, last)| first < last).map(|(first, last)| (first.seconds(), last.seconds())) {
        Some((first, last)) => (first - (last - first) * 0.08, last + (last - first) * 0.08),
        None => {
            let (extent, can_grow) = (open.extent().seconds().max(0.1), open.cues.source.is_none());
            let end = match (can_grow, open.tracks.is_empty()) {
                (true, true) => extent.max(5.0) * 1.05,
                (true, false) => extent * 1.25,
                (false, _) => extent * 1.05,
            };
            (-end * 0.03, end)
        }
    }
}

pub fn show(canvas: &Canvas, session: &mut Session, scrubbed: &Response) {
    let Canvas { ui, bar, open, .. } = canvas;
    let timeline = &mut session.timeline;
    if let Some(pointer) = scrubbed
        .interact_pointer_pos()
        .filter(|_| ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released()))
    {
        timeline.go_to(timeline.grid.snap(bar.seconds(pointer.x)));
    }
    timeline.transport.advance(ui, open.played_seconds());
    paint_frames(ui, bar, timeline.grid.fps);
    if scrubbed.hovered() {
        session.hint = "Drag to scrub. Double-click a lane to add to it. Space plays; the arrow keys step by frames.";
    }
    let (begin, end) = open.cues.played();
    let frame = Flicks::of_frame(1, session.timeline.grid.fps.into());
    if open.cues.source.is_some()
        && let Some(time) = end_grip(canvas, session, "Begin of the clip", begin, -GRIP)
    {
        let time = time.min(end - frame).max(Flicks::ZERO);
        session.set_played(time, end);
        session.timeline.go_to(time);
    }
    if let Some(time) = end_grip(canvas, session, "End of the clip", end, GRIP) {
        let time = time.max(begin + frame).min(open.last_time());
        session.set_played(begin, time);
        session.timeline.go_to(time);
    }
    bar.paint_playhead(ui, session.timeline.transport.seconds);
}

/// A tick for each frame, where there is room.
fn paint_frames(ui: &Ui, bar: &TimeBar, fps: u32) {
    let (fps, bottom) = (f64::from(fps), bar.rect.top() + RULER);
    if (bar.to - bar.from) * fps * 5.0 < bar.rect.width().into() {
        for frame in (bar.from.max(0.0) * fps).ceil() as i64..=(bar.to * fps).floor() as i64 {
            ui.painter_at(bar.rect).vline(bar.x(frame as f64 / fps), bottom - 3.0..=bottom, (1.0, tokens(ui).line));
        }
    }
}

/// It lies `outward` of its time, clear of the playhead. Returns the time that it is dragged to.
fn end_grip(
    Canvas { ui, bar, .. }: &Canvas,
    session: &mut Session,
    name: &'static str,
    time: Flicks,
    outward: f32,
) -> Option<Flicks> {
    let (x, top) = (bar.x(time.seconds()), bar.rect.top());
    let rect = Rect::from_two_pos(
        egui::pos2(x + outward.signum(), top + RULER - 9.0),
        egui::pos2(x + outward, top + RULER + 3.0),
    );
    let response = ui.interact(rect.intersect(bar.rect), ui.id().with(name), Sense::DRAG);
    let response = response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    widgets::name_widget(&response, name);
    let color = if response.hovered() || response.dragged() { tokens(ui).text } else { tokens(ui).accent };
    ui.painter_at(bar.rect).rect_filled(rect.with_min_y(top + RULER - 5.0), 2, color);
    ui.painter_at(bar.rect).vline(x, top + RULER - 5.0..=bar.rect.bottom(), (1.0, color.gamma_multiply(0.5)));
    if response.hovered() {
        session.hint = "Drag to change where the clip begins or ends.";
    }
    let pointer =
        response.interact_pointer_pos().filter(|_| response.drag_delta().x != 0.0 && !response.drag_started())?;
    Some(session.timeline.grid.snap(bar.seconds(pointer.x - outward / 2.0)))
}

/// Zooms to the pointer and pans. Returns how far the rows are to scroll.
pub fn navigate(ui: &Ui, bar: &TimeBar, timeline: &mut Timeline) -> f32 {
    let (zoom, moved, pointer) = ui.input(|input| {
        let dragged = input.pointer.button_down(PointerButton::Middle).then(|| input.pointer.delta());
        (
            f64::from(input.zoom_delta()),
            input.smooth_scroll_delta + dragged.unwrap_or_default(),
            input.pointer.hover_pos(),
        )
    });
    if let Some(pointer) = pointer.filter(|_| zoom != 1.0 || moved.x != 0.0) {
        let (span, fraction) =
            (((bar.to - bar.from) / zoom).clamp(0.02, 1e5), (pointer.x - bar.rect.left()) / bar.rect.width());
        let from = (bar.seconds(pointer.x - moved.x) - span * f64::from(fraction)).max(-span * 0.1);
        timeline.view = Some((from, from + span));
    }
    (moved != egui::Vec2::ZERO || zoom != 1.0).then(|| ui.ctx().request_repaint());
    moved.y
}
