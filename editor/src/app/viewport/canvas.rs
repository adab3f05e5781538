//! What the editor draws for the canvas: the chosen device's frame, anchors, slices and particle sources.

use super::overlay::{Overlay, rectangle};
use crate::app::theme::tokens;
use crate::app::words::tr;
use egui::{Align2, Color32, Shape, Stroke, vec2};
use glam::{DAffine3, DVec2, DVec3};
use myrio_runtime::Entity;
use myrio_runtime::canvas::{Anchor, AnchorFrame, Area, Horizontal, NineSlice, Particles, Source, Vertical};
use myrio_runtime::components::Sprite;

/// Takes design coordinates into the world, given the corners of what a camera shows of the design.
fn world_from_design(corners: [DVec3; 4], design: DVec2) -> DAffine3 {
    let (right, up) = ((corners[1] - corners[0]) / design.x, (corners[3] - corners[0]) / design.y);
    DAffine3::from_cols(right, up, right.cross(up).normalize_or(DVec3::Z), corners[0])
}

impl Overlay<'_> {
    fn dashes(&self, from: DVec3, to: DVec3, color: Color32) {
        // Zoomed far in, a line would have millions.
        match self.lens.segment(from, to).filter(|[from, to]| from.distance(*to) < 20_000.0) {
            Some(ends) => self.painter().extend(Shape::dashed_line(&ends, Stroke::new(1.0, color), 5.0, 4.0)),
            None => self.line(from, to, (1.0, color)),
        }
    }

    /// `corners` are those of the design screen.
    pub(super) fn paint_device(&self, corners: [DVec3; 4], device: &str) {
        let (design, color) = (self.world.settings().design_size(), tokens(self.ui).live);
        let (frame, visible, safe) =
            (world_from_design(corners, design), self.world.visible_area(), self.world.safe_area());
        if visible.size() != design {
            let corners = rectangle(&frame, visible.low, visible.high, 0.0);
            self.outline(corners, Stroke::new(1.0, color));
            if let Some(at) = self.lens.project(corners[1]) {
                self.tag(at + vec2(-4.0, 4.0), Align2::RIGHT_TOP, device.into(), color);
            }
        }
        if safe != visible {
            let corners = rectangle(&frame, safe.low, safe.high, 0.0);
            (0..4).for_each(|side| self.dashes(corners[side], corners[(side + 1) % 4], color));
            if let Some(at) = self.lens.project(corners[0]) {
                self.tag(at + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, tr("Safe area").into(), color);
            }
        }
    }

    /// For a selected entity.
    pub(super) fn paint_canvas_parts(&self, entity: Entity) -> Option<()> {
        let (frame, layer) = self.world.drawn_at(entity)?;
        self.world.get(entity).and_then(|anchor| self.paint_anchor(entity, anchor, frame, layer));
        self.world.get(entity).and_then(|slice| self.paint_slices(entity, slice, frame));
        self.paint_source(entity, self.world.get(entity)?, frame);
        Some(())
    }

    fn own_area(&self, entity: Entity) -> Area {
        let bounds = self.world.local_bounds(entity).map(|bounds| [bounds.min, bounds.max]).unwrap_or_default();
        let [low, high] = bounds.map(|corner| corner.truncate().as_dvec2());
        Area { low, high }
    }

    /// A line to each edge that it keeps its distance from.
    fn paint_anchor(&self, entity: Entity, anchor: &Anchor, frame: &DAffine3, layer: i64) -> Option<()> {
        let (world, color) = (self.world, tokens(self.ui).warning);
        let on_screen = |area| {
            let mut screens = super::overlay::screens(world).into_iter();
            let (_, corners) = screens.find(|(viewpoint, _)| viewpoint.layer.is_none_or(|own| own == layer))?;
            Some((world_from_design(corners, world.settings().design_size()), area))
        };
        let (world_from_outer, outer) = match anchor.to {
            AnchorFrame::SafeArea => on_screen(world.safe_area())?,
            AnchorFrame::Screen => on_screen(world.visible_area())?,
            AnchorFrame::Parent { .. } => {
                let parent = world.parent(entity)?;
                (*world.drawn_at(parent)?.0, self.own_area(parent))
            }
        };
        let (own, outer_from_own) = (self.own_area(entity), world_from_outer.inverse() * *frame);
        let is_centred = [anchor.horizontal == Horizontal::Centre, anchor.vertical == Vertical::Centre];
        for axis in 0..2 {
            let one = [anchor.point()[axis]];
            for &part in if anchor.stretches()[axis] > 0.0 { &[0.0, 1.0][..] } else { &one } {
                let mut from = own.centre();
                from[axis] = own.low[axis] + own.size()[axis] * part;
                let from = outer_from_own.transform_point3(from.extend(0.0));
                let mut to = from;
                to[axis] = outer.low[axis] + outer.size()[axis] * part;
                let [from, to] = [from, to].map(|point| world_from_outer.transform_point3(point));
                self.dashes(from, to, color);
                let fill = if is_centred[axis] { Color32::TRANSPARENT } else { color };
                self.lens.project(to).map(|at| self.painter().circle(at, 3.0, fill, (1.0, color)));
            }
        }
        Some(())
    }

    fn paint_slices(&self, entity: Entity, slice: &NineSlice, frame: &DAffine3) -> Option<()> {
        let (first, second) = self.world.sprite_corners(entity, self.world.get::<Sprite>(entity)?);
        let inwards = (second - first).signum() * slice.scale;
        let low = first + DVec2::new(slice.left, slice.bottom) * inwards;
        let high = second - DVec2::new(slice.right, slice.top) * inwards;
        for inner in [low, high] {
            for ends in
                [[first.with_x(inner.x), second.with_x(inner.x)], [first.with_y(inner.y), second.with_y(inner.y)]]
            {
                let [from, to] = ends.map(|end| frame.transform_point3(end.extend(0.0)));
                self.dashes(from, to, tokens(self.ui).accent);
            }
        }
        Some(())
    }

    fn paint_source(&self, entity: Entity, particles: &Particles, frame: &DAffine3) {
        let stroke = Stroke::new(1.0, tokens(self.ui).accent);
        match particles.source {
            Source::Point => {}
            Source::Disc { radius } | Source::Ring { radius } => {
                self.ring(frame.translation, frame.matrix3.x_axis * radius, frame.matrix3.y_axis * radius, stroke)
            }
            Source::Rectangle { size } => {
                let half = (size + self.world.stretch(entity)).max(DVec2::ZERO) / 2.0;
                self.outline(rectangle(frame, -half, half, 0.0), stroke);
            }
        }
    }
}
