//! Dragging in the Terrain panel. A drag edits the block's own file, whichever file is open.

use super::View;
use super::rehearsal::Outcome;
use super::strip::Ladder;
use crate::app::dock::Tab;
use crate::app::widgets;
use crate::app::words::tr;
use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Sense};
use glam::{DAffine3, DVec3};
use myrio_project::ops::SceneEdits;
use myrio_runtime::terrain::Marker;
use myrio_runtime::{Name, Value};

/// How far the pointer goes to take a z past one layer.
const POINTS_A_LAYER: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Detector,
    Slot,
    Clip,
    Depth,
    Item,
    Appear,
    Hide,
}

/// What was taken hold of, as it was then.
pub struct Grip {
    part: Part,
    marker: Marker,
    file: Name,
    from: Pos2,
    /// The position of the entity that moves, and what takes a move into its parent's space.
    start: Option<(DVec3, DAffine3)>,
}

fn moved_id(marker: &Marker, part: Part) -> &Name {
    marker.slot.as_ref().filter(|_| part == Part::Slot).map_or(&marker.id, |(slot, _)| slot)
}

impl View<'_> {
    pub(super) fn outcome(&self, index: usize) -> Outcome {
        self.rehearsal.round.outcomes.get(index).cloned().unwrap_or_default()
    }

    /// The round stays the same under the pointer, however far that goes.
    pub(super) fn scrub(&mut self, response: &Response) {
        let is_held = response.is_pointer_button_down_on() && self.ui.input(|input| input.pointer.primary_down());
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held || response.clicked()) {
            let length = self.rehearsal.map.theme.length;
            let x = self.scale.x_at(pointer.x).clamp(length * 1e-4, length * (1.0 - 1e-4));
            self.session.show_moment((self.rehearsal.round.time_at(x) * 1e4).round() / 1e4);
        }
        if response.hovered() {
            self.session.hint = "Drag to go through the round. The wheel zooms, and the right button pans.";
        }
    }

    /// Returns whether it should stand out.
    pub(super) fn handle(&mut self, rect: Rect, index: usize, part: Part) -> bool {
        let theme = &self.rehearsal.map.theme;
        let (marker, name) = (&theme.markers[index], &theme.markers[index].name);
        let (file, id) = (&theme.blocks[marker.block].1.prefab, moved_id(marker, part));
        let response =
            self.ui.interact(rect, self.ui.id().with((marker.block, &marker.id, part)), Sense::CLICK | Sense::DRAG);
        let (label, cursor) = match part {
            Part::Detector => (tr!("Detector {name}", name), CursorIcon::Grab),
            Part::Slot => (tr!("Slot of {name}", name), CursorIcon::Grab),
            Part::Clip => (tr!("Clip of {name}", name), CursorIcon::Grab),
            Part::Depth => (tr!("Z of {name}", name), CursorIcon::ResizeVertical),
            Part::Item => (tr!("Item of {name}", name), CursorIcon::Grab),
            Part::Appear => (tr!("When the item of {name} appears", name), CursorIcon::ResizeHorizontal),
            Part::Hide => (tr!("When the item of {name} hides", name), CursorIcon::ResizeHorizontal),
        };
        widgets::name_widget(&response, &label);
        let tip =
            if self.outcome(index).has_fired { label } else { tr!("{label}. It is skipped in this round", label) };
        let response = response.on_hover_cursor(cursor).on_hover_text(tip);
        if let Some(from) = self
            .ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            let start = self.rehearsal.handle(marker.block, id);
            *self.grip = Some(Grip { part, marker: marker.clone(), file: file.clone(), from, start });
            self.session.show_moment(self.session.terrain.time);
        }
        if response.clicked() {
            self.session.open(file);
            self.session.select(Some(id.clone()));
            self.session.wants_tabs.push(Tab::Inspector);
        }
        if response.hovered() {
            self.session.hint = "Drag to change it in its block, or click to inspect it.";
        }
        response.hovered() || response.dragged() || (self.session.live.file() == file && self.session.is_selected(id))
    }

    pub(super) fn follow_grip(&mut self) {
        self.grip.take_if(|_| self.ui.ctx().dragged_id().is_none());
        let Some((grip, pointer)) = self.grip.as_ref().zip(self.ui.ctx().pointer_interact_pos()) else { return };
        let (id, session) = (moved_id(&grip.marker, grip.part), &mut *self.session);
        for (component, field, value) in changes(grip, pointer - grip.from, self.rehearsal, &self.scale) {
            let registry = self.rehearsal.moment.registry();
            session.attempt(|session| {
                SceneEdits { project: &mut session.project, registry, file: &grip.file }.set_field(
                    id,
                    component,
                    field,
                    Some(value),
                )
            });
        }
    }
}

fn changes(
    grip: &Grip,
    pulled: egui::Vec2,
    rehearsal: &super::Rehearsal,
    scale: &super::Scale,
) -> Vec<(&'static str, &'static str, Value)> {
    let (Marker { detector, x, block, .. }, theme, round) = (&grip.marker, &rehearsal.map.theme, &rehearsal.round);
    // To the nearest round number that a pixel can tell apart.
    let per_unit = 10f64.powf(-scale.per_point().log10().floor()).max(1.0);
    let [along, up] =
        [pulled.x, -pulled.y].map(|points| (f64::from(points) * scale.per_point() * per_unit).round() / per_unit);
    let later = |seconds: f64| {
        let time = round.time_at(round.x_after(&grip.marker, seconds) + along) - round.time_at(*x);
        ((time * 100.0).round() / 100.0).max(0.0)
    };
    let moved = |along: f64, up: f64| {
        let shift = scale.axes[0] * along + scale.axes[1] * up;
        let position =
            grip.start.map(|(start, parent_from_terrain)| start + parent_from_terrain.transform_vector3(shift));
        Vec::from_iter(position.map(|position| ("Transform", "position", position.into())))
    };
    let within_block =
        theme.blocks.get(*block).map_or(0.0, |(start, plan)| along.clamp(start - x, start + plan.width - x));
    let set = |field, number: f64| ("Detector", field, number.into());
    match grip.part {
        Part::Detector => moved(within_block, up),
        Part::Clip => moved(within_block, 0.0),
        Part::Slot => moved(along, up),
        Part::Appear => vec![set("appear", later(detector.appear))],
        Part::Hide => vec![set("hide", later(detector.hide))],
        Part::Item => {
            let appear = later(detector.appear);
            vec![
                set("appear", appear),
                set("hide", ((appear + detector.hide - detector.appear) * 100.0).round() / 100.0),
            ]
        }
        Part::Depth => {
            let (ladder, rungs) = (Ladder::of(rehearsal), f64::from((-pulled.y / POINTS_A_LAYER).round()));
            let gap = (ladder.rung_of(detector.z) + 0.5 + rungs).round().clamp(0.0, ladder.0.len() as f64);
            vec![set("z", if rungs == 0.0 { detector.z } else { ladder.z_in_gap(gap as usize) })]
        }
    }
}
