//! The move, rotate and scale handles.

use super::camera::Lens;
use super::snapping::{Guides, Magnet};
use crate::app::{align::Bounds, theme::tokens, widgets::distance_to_line};
use egui::{Pos2, Rect, Stroke, Ui, Vec2, vec2};
use glam::{DAffine3, DQuat, DVec3};
use myrio_runtime::{Entity, Name, World, components::Transform};

const REACH: f32 = 72.0;
const GRIP: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Rotate,
    Scale,
    /// A sprite's size and pivot. Anything else is moved.
    Rectangle,
}

/// An axis, or with `None` the centre.
pub type Handle = Option<usize>;

/// The handles at one entity, as it was at one moment.
#[derive(Clone, Copy)]
pub struct Gizmo {
    tool: Tool,
    lens: Lens,
    origin: DVec3,
    centre: Pos2,
    axes: [DVec3; 3],
}

/// An entity that is dragged, as it was at the start.
pub struct Subject {
    pub id: Name,
    transform: Transform,
    parent_from_world: DAffine3,
    origin: DVec3,
}

/// What a drag does, about the gizmo's origin.
#[derive(Clone, Copy)]
pub enum Motion {
    Move(DVec3),
    /// About an axis, in degrees.
    Turn(DVec3, f64),
    Scale(DVec3),
}

impl Subject {
    pub fn new(world: &World, id: Name, entity: Entity) -> Option<Self> {
        let parent_from_world = Some(world.world_from_parent(entity).inverse()).filter(DAffine3::is_finite)?;
        Some(Self {
            id,
            transform: *world.get(entity)?,
            parent_from_world,
            origin: world.world_from_local(entity).translation,
        })
    }
}

impl Gizmo {
    /// Scaling is always along the entity's own axes.
    pub fn new(world: &World, entity: Entity, tool: Tool, is_local: bool, lens: Lens) -> Option<Self> {
        let (frame, tool) = (world.world_from_local(entity), if tool == Tool::Rectangle { Tool::Move } else { tool });
        let own = [0, 1, 2].map(|axis| frame.matrix3.col(axis).normalize_or(DVec3::AXES[axis]));
        let axes = if is_local || tool == Tool::Scale { own } else { DVec3::AXES };
        Some(Self { tool, lens, origin: frame.translation, centre: lens.project(frame.translation)?, axes })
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
                Tool::Rotate | Tool::Rectangle => {}
            }
        }
        let color = if lit == Some(None) { tokens.warning } else { tokens.on_accent };
        painter.circle(self.centre, if self.tool == Tool::Rotate { 2.5 } else { 5.5 }, color, (1.0, tokens.well));
    }

    /// `bounds` are around all that is dragged.
    pub fn motion(&self, handle: Handle, [from, to]: [Pos2; 2], bounds: Bounds, magnet: &Magnet) -> (Motion, Guides) {
        let snap = |value: f64, coarse: f64, fine: f64| {
            if magnet.snapping.to_grid { (value / coarse).round() * coarse } else { (value / fine).round() * fine }
        };
        // How many arm lengths the pointer has gone along an axis.
        let along = |arm: Vec2| f64::from((to - from).dot(arm) / arm.length_sq());
        let motion = match (self.tool, handle) {
            (Tool::Move | Tool::Rectangle, Some(axis)) => {
                let (axis, free) = (self.axes[axis], self.axes[axis] * along(self.arm(axis)) * self.world_reach());
                let (moved, guides) = magnet.adjust(self.origin, bounds, free);
                return (Motion::Move(moved.project_onto_normalized(axis)), guides);
            }
            (Tool::Move | Tool::Rectangle, None) => {
                let is_from_above = self.lens.camera.orbit.y.abs() > 0.15;
                let level = |pointer| self.lens.on_level(pointer, self.origin).filter(|_| is_from_above);
                let free = level(from).map_or_else(
                    || self.lens.on_view_plane(to, self.origin) - self.lens.on_view_plane(from, self.origin),
                    |start| level(to).unwrap_or(start) - start,
                );
                let (moved, guides) = magnet.adjust(self.origin, bounds, free);
                return (Motion::Move(moved), guides);
            }
            (Tool::Scale, Some(axis)) => {
                Motion::Scale(1.0 + DVec3::AXES[axis] * snap(along(self.arm(axis)), 0.25, 0.01))
            }
            (Tool::Scale, None) => {
                Motion::Scale(DVec3::splat(snap((along(vec2(REACH, -REACH)) * 1.4).exp(), 0.25, 0.01).max(0.01)))
            }
            (Tool::Rotate, _) => {
                let axis = self.axes[handle.unwrap_or(2)];
                let facing = axis.dot(self.lens.camera.rotation() * DVec3::Z).signum();
                let swept = f64::from((from - self.centre).angle() - (to - self.centre).angle()).to_degrees();
                Motion::Turn(axis, snap(((swept + 540.0) % 360.0 - 180.0) * facing, 15.0, 0.5))
            }
        };
        (motion, Guides::new())
    }

    pub fn carry(&self, subject: &Subject, motion: Motion) -> Transform {
        let (mut transform, offset, parent_from_world) =
            (subject.transform, subject.origin - self.origin, subject.parent_from_world);
        let moved = match motion {
            Motion::Move(moved) => moved,
            Motion::Scale(factors) => {
                transform.scale *= factors;
                (0..3).map(|axis| self.axes[axis] * offset.dot(self.axes[axis]) * (factors[axis] - 1.0)).sum()
            }
            Motion::Turn(axis, degrees) => {
                let own_degrees = degrees * parent_from_world.matrix3.determinant().signum();
                let own_axis = parent_from_world.transform_vector3(axis).normalize();
                if own_axis.abs_diff_eq(DVec3::Z, 1e-9) && transform.rotation.truncate() == glam::DVec2::ZERO {
                    transform.rotation.z += own_degrees;
                } else if own_axis.abs_diff_eq(DVec3::Y, 1e-9) {
                    transform.rotation.y += own_degrees;
                } else {
                    transform.set_orientation(
                        DQuat::from_axis_angle(own_axis, own_degrees.to_radians()) * transform.orientation(),
                    );
                }
                DQuat::from_axis_angle(axis, degrees.to_radians()) * offset - offset
            }
        };
        Transform { position: transform.position + parent_from_world.transform_vector3(moved), ..transform }
    }
}
