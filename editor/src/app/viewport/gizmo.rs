//! The move, rotate and scale handles.

use super::camera::Lens;
use crate::app::{theme::tokens, widgets::distance_to_line};
use egui::{Pos2, Rect, Stroke, Ui, Vec2, vec2};
use glam::{DAffine3, DQuat, DVec3};
use myrio_runtime::{Entity, World, components::Transform};

const REACH: f32 = 72.0;
const GRIP: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Rotate,
    Scale,
}

/// An axis, or with `None` the centre.
pub type Handle = Option<usize>;

/// The handles of one entity, as it was at one moment.
#[derive(Clone, Copy)]
pub struct Gizmo {
    tool: Tool,
    lens: Lens,
    transform: Transform,
    parent_from_world: DAffine3,
    origin: DVec3,
    centre: Pos2,
    axes: [DVec3; 3],
}

impl Gizmo {
    pub fn new(world: &World, entity: Entity, tool: Tool, lens: Lens) -> Option<Self> {
        let (frame, transform) = (world.world_from_local(entity), *world.get::<Transform>(entity)?);
        let parent_from_world = world.world_from_parent(entity).inverse();
        let axes = [0, 1, 2].map(|axis| {
            if tool == Tool::Scale {
                frame.matrix3.col(axis).normalize_or(DVec3::AXES[axis])
            } else {
                DVec3::AXES[axis]
            }
        });
        let (origin, centre) = (frame.translation, lens.project(frame.translation)?);
        parent_from_world.is_finite().then_some(Self { tool, lens, transform, parent_from_world, origin, centre, axes })
    }

    fn world_reach(&self) -> f64 {
        f64::from(REACH) * self.lens.units_per_point(self.origin)
    }

    /// An axis as it is drawn. One that points at the eye has no length.
    fn arm(&self, axis: usize) -> Vec2 {
        self.lens
            .project(self.origin + self.axes[axis] * self.world_reach())
            .map_or(Vec2::ZERO, |tip| tip - self.centre)
    }

    fn lines(&self) -> Vec<(usize, Vec<Pos2>)> {
        let ring = |axis: usize| {
            let spoke = self.axes[(axis + 1) % 3] * self.world_reach();
            let turned = (0..=48).map(|step| {
                DQuat::from_axis_angle(self.axes[axis], f64::from(step) / 48.0 * std::f64::consts::TAU) * spoke
            });
            (axis, turned.filter_map(|spoke| self.lens.project(self.origin + spoke)).collect())
        };
        match self.tool {
            Tool::Rotate => (if self.lens.camera.is_flat { 2..3 } else { 0..3 }).map(ring).collect(),
            _ => (0..3)
                .filter(|axis| self.arm(*axis).length() > GRIP * 2.0)
                .map(|axis| (axis, vec![self.centre, self.centre + self.arm(axis)]))
                .collect(),
        }
    }

    pub fn handle_at(&self, pointer: Pos2) -> Option<Handle> {
        if self.tool != Tool::Rotate && pointer.distance(self.centre) <= GRIP * 1.4 {
            return Some(None);
        }
        let distances = self.lines().into_iter().map(|(axis, line)| (axis, distance_to_line(pointer, &line)));
        distances
            .filter(|(_, distance)| *distance <= GRIP)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(axis, _)| Some(axis))
    }

    pub fn paint(&self, ui: &Ui, lit: Option<Handle>) {
        let (painter, tokens) = (ui.painter_at(self.lens.rect), tokens(ui));
        for (axis, line) in self.lines() {
            let color = if lit == Some(Some(axis)) { tokens.warning } else { tokens.axes[axis] };
            let (tip, along) = (self.centre + self.arm(axis), self.arm(axis).normalized());
            painter.line(line.clone(), Stroke::new(4.0, tokens.well.gamma_multiply(0.4)));
            painter.line(line, Stroke::new(2.0, color));
            match self.tool {
                Tool::Move => {
                    _ = painter.add(egui::Shape::convex_polygon(
                        vec![
                            tip + along * 7.0,
                            tip - along * 6.0 + along.rot90() * 5.5,
                            tip - along * 6.0 - along.rot90() * 5.5,
                        ],
                        color,
                        Stroke::NONE,
                    ))
                }
                Tool::Scale => _ = painter.rect_filled(Rect::from_center_size(tip, vec2(10.0, 10.0)), 1, color),
                Tool::Rotate => {}
            }
        }
        let color = if lit == Some(None) { tokens.warning } else { tokens.on_accent };
        painter.circle(self.centre, if self.tool == Tool::Rotate { 2.5 } else { 5.5 }, color, (1.0, tokens.well));
    }

    /// The transform after a handle is dragged from `from` to `to`.
    pub fn dragged(&self, handle: Handle, from: Pos2, to: Pos2, snaps: bool) -> Transform {
        let snap = |value: f64, coarse: f64, fine: f64| {
            if snaps { (value / coarse).round() * coarse } else { (value / fine).round() * fine }
        };
        // How many arm lengths the pointer has gone along an axis.
        let along = |arm: Vec2| f64::from((to - from).dot(arm) / arm.length_sq());
        let mut transform = self.transform;
        match (self.tool, handle) {
            (Tool::Move, _) => {
                let free = || self.lens.on_view_plane(to, self.origin) - self.lens.on_view_plane(from, self.origin);
                let moved = self.parent_from_world.transform_vector3(
                    handle.map_or_else(free, |axis| self.axes[axis] * along(self.arm(axis)) * self.world_reach()),
                );
                let pixel = self.parent_from_world.transform_vector3(DVec3::X).length()
                    * self.lens.units_per_point(self.origin);
                let fine = 10f64.powf(pixel.log10().floor());
                for axis in (0..3).filter(|axis| moved[*axis].abs() > fine * 1e-3) {
                    transform.position[axis] = snap(transform.position[axis] + moved[axis], fine * 50.0, fine);
                }
            }
            (Tool::Scale, Some(axis)) => transform.scale[axis] *= snap(1.0 + along(self.arm(axis)), 0.25, 0.01),
            (Tool::Scale, None) => {
                transform.scale *= snap((along(vec2(REACH, -REACH)) * 1.4).exp(), 0.25, 0.01).max(0.01)
            }
            (Tool::Rotate, _) => {
                let axis = self.axes[handle.unwrap_or(2)];
                let facing = axis.dot(self.lens.camera.rotation() * DVec3::Z).signum();
                let swept = f64::from((from - self.centre).angle() - (to - self.centre).angle()).to_degrees();
                let degrees = snap(((swept + 540.0) % 360.0 - 180.0) * facing, 15.0, 0.5)
                    * self.parent_from_world.matrix3.determinant().signum();
                let axis = self.parent_from_world.transform_vector3(axis).normalize();
                if axis.abs_diff_eq(DVec3::Z, 1e-9) && transform.rotation.truncate() == glam::DVec2::ZERO {
                    transform.rotation.z += degrees;
                } else {
                    transform
                        .set_orientation(DQuat::from_axis_angle(axis, degrees.to_radians()) * transform.orientation());
                }
            }
        }
        transform
    }
}
