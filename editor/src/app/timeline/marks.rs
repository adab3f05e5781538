//! What the timeline shows in other panels, and the diamond that stands for a key.

use super::Timeline;
use super::clip::OpenClip;
use crate::app::dock::Tab;
use crate::app::session::Session;
use crate::app::theme::{self, CORNER, GAP, tokens};
use crate::app::widgets;
use crate::app::words::tr;
use egui::{Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};
use myrio_runtime::{Flicks, Name};

pub fn diamond(centre: Pos2, radius: f32, fill: Color32, stroke: impl Into<Stroke>) -> Shape {
    let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| centre + vec2(x, y) * radius);
    Shape::convex_polygon(corners.into(), fill, stroke.into())
}

/// Faint for a field without `rows`, outlined for one that is keyed, and filled at a key. Returns whether it was clicked.
pub fn key_button(
    ui: &Ui,
    centre: Pos2,
    subject: &str,
    (open, time): (&OpenClip, Option<Flicks>),
    rows: &[usize],
) -> bool {
    let is_at_key =
        time.is_some_and(|time| !rows.is_empty() && rows.iter().all(|row| open.tracks[*row].key_at(time).is_some()));
    let response = ui.interact(
        Rect::from_center_size(centre, vec2(16.0, 20.0)),
        ui.id().with(("key", subject, rows.first())),
        Sense::CLICK,
    );
    let name = match (rows.is_empty(), time, is_at_key) {
        (true, ..) => tr!("Key {subject}", subject),
        (_, None, _) => tr!("Show the keys of {subject}", subject),
        (.., true) => tr!("Delete this key of {subject}", subject),
        (.., false) => tr!("Add a key to {subject}", subject),
    };
    widgets::name_widget(&response, &name);
    let tokens = tokens(ui);
    let color = match (response.hovered(), rows.is_empty()) {
        (true, _) => tokens.text,
        (_, true) => tokens.weak.gamma_multiply(0.55),
        (_, false) => tokens.warning,
    };
    ui.painter().add(diamond(centre, 4.0, if is_at_key { color } else { Color32::TRANSPARENT }, (1.2, color)));
    response.on_hover_text(name).clicked()
}

impl Session {
    /// At the right end of a field's label in the inspector. Clicking it sets or deletes a key.
    pub fn key_mark(&mut self, ui: &Ui, label: Rect, id: &Name, component: &str, field: &str) {
        let Some(open) = self.timeline.open.clone() else { return };
        let path = format!("{component}.{field}");
        let (rows, time) = (self.rows_of_field(id, &path), self.timeline.posed.as_ref().map(|_| self.timeline.time()));
        let is_shown = !rows.is_empty() || self.can_key(&path);
        if is_shown && key_button(ui, label.right_center() - vec2(4.0, 0.0), &path, (&open, time), &rows) {
            match time {
                None => self.wants_tabs.push(Tab::Timeline),
                Some(_) if rows.is_empty() => self.key_field(id, &path, None),
                Some(_) => self.toggle_keys(&rows),
            }
        }
    }
}

impl Timeline {
    /// Says over the viewport that it shows a pose, and frames it in red while changes are recorded.
    pub fn paint_badge(&self, ui: &Ui, viewport: Rect) {
        let Some(open) = self.open.as_ref().filter(|_| self.posed.is_some()) else { return };
        let (tokens, painter) = (tokens(ui), ui.painter_at(viewport));
        let (clip, seconds) = (myrio_project::ops::title_of(&open.path), self.transport.seconds);
        let (words, fill, color) = match self.is_recording {
            true => (
                tr!("Recording {clip} at {seconds} s", clip, seconds = format!("{seconds:.2}")),
                tokens.error,
                tokens.on_accent,
            ),
            false => (
                tr!("Posed by {clip} at {seconds} s", clip, seconds = format!("{seconds:.2}")),
                tokens.panel.gamma_multiply(0.85),
                tokens.text,
            ),
        };
        self.is_recording.then(|| painter.rect_stroke(viewport, 0, (2.0, fill), egui::StrokeKind::Inside));
        let text = painter.layout_no_wrap(words, theme::small_font(), color);
        let rect = Rect::from_min_size(viewport.min + vec2(GAP * 2.0, GAP * 1.5), text.size());
        painter.rect_filled(rect.expand2(vec2(GAP, 4.0)), CORNER, fill);
        painter.galley(rect.min, text, color);
    }
}
