//! The list of entities and tracks at the left. Only the rows that are seen are laid out.

use super::clip::{OpenClip, axis_names};
use super::marks::key_button;
use crate::app::session::Session;
use crate::app::theme::{ROW, tokens};
use crate::app::widgets::{self, component_symbol};
use crate::app::words::{path_label, tr};
use egui::{Color32, Rect, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use myrio_runtime::{Flicks, Name, place};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    Group(usize),
    Track(usize),
    /// One number of a track, in the curve view.
    Axis(usize, usize),
}

impl Row {
    pub fn tracks(self, open: &OpenClip) -> Vec<usize> {
        match self {
            Self::Group(group) => open.groups[group].rows.clone(),
            Self::Track(row) | Self::Axis(row, _) => vec![row],
        }
    }

    /// Each by its track's row and its axis.
    pub fn curves(self, open: &OpenClip) -> BTreeSet<(usize, usize)> {
        let all = |row: usize| (0..open.axes(row)).map(move |axis| (row, axis));
        if let Self::Axis(row, axis) = self {
            [(row, axis)].into()
        } else {
            self.tracks(open).into_iter().flat_map(all).collect()
        }
    }
}

#[derive(Default)]
pub struct Rows {
    /// The entities whose tracks are hidden, as their tracks name them.
    closed: HashSet<Option<Name>>,
    /// The curves that were picked to be seen alone.
    pub chosen: BTreeSet<(usize, usize)>,
    pub scroll: f32,
}

/// Red, green and blue for the axes, also where a track keys just one.
pub fn curve_color(ui: &Ui, open: &OpenClip, (row, axis): (usize, usize)) -> Color32 {
    let axis = match open.addresses[row].map(|address| address.part) {
        Some(myrio_runtime::Part::Axis(axis)) => axis.into(),
        _ if open.axes(row) > 1 => axis,
        _ => return tokens(ui).detector,
    };
    tokens(ui).axes.get(axis).copied().unwrap_or(tokens(ui).weak)
}

fn entity_of(open: &OpenClip, group: usize) -> &Option<Name> {
    &open.tracks[open.groups[group].rows[0]].entity
}

impl Rows {
    fn all(&self, open: &OpenClip, with_axes: bool) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, group) in open.groups.iter().enumerate() {
            rows.push(Row::Group(index));
            for &row in group.rows.iter().filter(|_| !self.closed.contains(entity_of(open, index))) {
                let axes = if with_axes && open.axes(row) > 1 { open.axes(row) } else { 0 };
                rows.extend([Row::Track(row)].into_iter().chain((0..axes).map(|axis| Row::Axis(row, axis))));
            }
        }
        rows
    }

    /// Returns the rows that are seen, with their places.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        open: &OpenClip,
        rect: Rect,
        are_curves: bool,
    ) -> Vec<(Row, Rect)> {
        self.chosen.retain(|(row, axis)| *row < open.tracks.len() && *axis < open.axes(*row));
        let (rows, mut ui) =
            (self.all(open, are_curves), ui.new_child(UiBuilder::new().id_salt("rows").max_rect(rect)));
        ui.shrink_clip_rect(rect);
        self.scroll = self.scroll.min(rows.len() as f32 * ROW - rect.height()).max(0.0);
        let area = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .vertical_scroll_offset(self.scroll);
        let shown = area.show_rows(&mut ui, ROW, rows.len(), |ui, seen| {
            rows[seen].iter().map(|row| (*row, self.row(ui, session, open, *row, are_curves))).collect()
        });
        self.scroll = shown.state.offset.y;
        shown.inner
    }

    fn row(&mut self, ui: &mut Ui, session: &mut Session, open: &OpenClip, row: Row, are_curves: bool) -> Rect {
        let (tracks, curves) = (row.tracks(open), row.curves(open));
        let (track, Some(group)) = (&open.tracks[tracks[0]], open.group_of(tracks[0])) else { return Rect::NOTHING };
        let (component, field) = track.field.split_once('.').unwrap_or(("", &track.field));
        let fault =
            session.checker.within(&open.file, &place!["tracks", tracks[0]]).next().map(|fault| fault.message.clone());
        let fault = fault.filter(|_| matches!(row, Row::Track(_)));
        let (symbol, label, depth, name) = match row {
            Row::Group(_) => {
                (icon::CUBE_TRANSPARENT, group.label.clone(), 0, tr!("Tracks of {name}", name = group.label))
            }
            Row::Track(_) => {
                let label = path_label(component, field);
                (
                    component_symbol(component),
                    label,
                    1,
                    tr!("Track {entity} {field}", entity = group.label, field = track.field),
                )
            }
            Row::Axis(_, axis) => {
                let axis = track.keys.first().map_or("", |key| axis_names(&key.value)[axis]);
                (
                    icon::WAVE_SINE,
                    axis.to_uppercase(),
                    2,
                    tr!("Curve {entity} {field}.{axis}", entity = group.label, field = track.field, axis),
                )
            }
        };
        let tint = curves
            .first()
            .filter(|_| are_curves && depth > 0 && curves.len() == 1)
            .map(|curve| curve_color(ui, open, *curve));
        let is_missing = fault.is_some() || (depth == 0 && group.id.is_none());
        let shown = widgets::Row {
            depth,
            is_open: (depth == 0).then(|| !self.closed.contains(&track.entity)),
            is_selected: are_curves && depth > 0 && !curves.is_empty() && curves.is_subset(&self.chosen),
            tint: is_missing.then_some(tokens(ui).error).or(tint),
            ..widgets::Row::new(symbol, &label)
        };
        let beside_its_button = |ui: &mut Ui| {
            ui.set_width(ui.available_width() - 20.0);
            shown.show(ui, row)
        };
        let shown = ui.scope_builder(UiBuilder::new().id(ui.id().with(("row", row))), beside_its_button).inner;
        widgets::name_widget(&shown.response, &name);
        let (rect, at) = (shown.response.rect, (open, Some(session.timeline.time())));
        let response = if depth == 1 {
            shown.response.on_hover_text(fault.as_deref().unwrap_or(&track.field))
        } else {
            shown.response
        };
        let subject = if depth == 0 { group.label.clone() } else { format!("{} {}", group.label, track.field) };
        if depth < 2 && key_button(ui, rect.right_center() + vec2(8.0, 0.0), &subject, at, &tracks) {
            session.toggle_keys(&tracks);
        }
        if shown.toggled && !self.closed.remove(&track.entity) {
            self.closed.insert(track.entity.clone());
        }
        if response.clicked() {
            let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
            session.select_in_timeline(group.id.clone());
            (!adds).then(|| (self.chosen.clear(), session.timeline.selection.clear()));
            match are_curves {
                true => self.chosen.extend(curves.into_iter().filter(|_| depth > 0)),
                false => session.timeline.selection.extend(open.keys_in(tracks.clone(), Flicks::ZERO, Flicks::NEVER)),
            }
        }
        response.context_menu(|ui| {
            if ui.button(if depth == 0 { tr("Remove its tracks") } else { tr("Remove the track") }).clicked() {
                session.timeline.selection.clear();
                session.edit_keys(|edits| {
                    edits.remove_tracks(&tracks.iter().copied().collect());
                    Ok(())
                });
            }
        });
        rect
    }
}

impl Session {
    /// Shows an entity in the inspector, and keeps the clip and its selected keys.
    fn select_in_timeline(&mut self, id: Option<Name>) {
        if id.is_some() {
            self.select(id);
            self.timeline.followed.1.clone_from(&self.selected);
        }
    }
}
