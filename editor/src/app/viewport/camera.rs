//! The editor's own view of a scene, and the way between it and the screen.

use egui::{PointerButton, Pos2, Rect, Response, Ui, pos2};
use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot};
use myrio_runtime::components::{Camera, Projection};
use myrio_runtime::draw::Viewpoint;

const FOV: f64 = 40.0;

#[derive(Clone, Copy)]
pub struct EditorCamera {
    pub target: DVec3,
    /// How much of the world fits from bottom to top, at the target.
    pub height: f64,
    /// Yaw and pitch in radians, for the 3D view.
    pub orbit: DVec2,
    pub is_flat: bool,
    /// The only layer that is shown.
    pub layer: Option<i64>,
    pub wants_frame: bool,
    pub is_new: bool,
}

impl Default for EditorCamera {
    fn default() -> Self {
        Self {
            target: DVec3::ZERO,
            height: 1000.0,
            orbit: DVec2::new(0.5, -0.35),
            is_flat: true,
            layer: None,
            wants_frame: true,
            is_new: true,
        }
    }
}

impl EditorCamera {
    pub fn rotation(&self) -> DQuat {
        if self.is_flat { DQuat::IDENTITY } else { DQuat::from_euler(EulerRot::YXZ, self.orbit.x, self.orbit.y, 0.0) }
    }

    fn distance(&self) -> f64 {
        self.height / 2.0 / (FOV / 2.0).to_radians().tan()
    }

    pub fn viewpoint(&self) -> Viewpoint {
        let (projection, back) = if self.is_flat {
            (Projection::Orthographic { height: self.height }, 0.0)
        } else {
            (Projection::Perspective { fov: FOV }, self.distance())
        };
        let camera = Camera {
            projection,
            near: self.distance() / 200.0,
            far: (self.distance() * 500.0).max(10_000.0),
            ..Camera::default()
        };
        Viewpoint {
            camera,
            world_from_view: DAffine3::from_rotation_translation(
                self.rotation(),
                self.target + self.rotation() * DVec3::Z * back,
            ),
            layer: self.layer,
        }
    }

    pub fn shows(&self, world: &myrio_runtime::World, entity: myrio_runtime::Entity) -> bool {
        self.layer.is_none_or(|own| world.drawn_at(entity).is_none_or(|(_, layer)| layer == own))
    }

    /// About the same view, in another space.
    pub fn seen_through(self, other_from_this: DAffine3) -> Self {
        let back = other_from_this.transform_vector3(DQuat::from_rotation_y(self.orbit.x) * DVec3::Z);
        Self {
            target: other_from_this.transform_point3(self.target),
            height: self.height * other_from_this.matrix3.y_axis.length(),
            orbit: DVec2::new(back.x.atan2(back.z), self.orbit.y),
            ..self
        }
    }

    pub fn frame(&mut self, points: impl IntoIterator<Item = DVec3>, aspect: f64) {
        let boxes = points.into_iter().filter(|point| point.is_finite()).map(|point| (point, point));
        let Some((min, max)) = boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))) else { return };
        let size = max - min;
        let height =
            if self.is_flat { size.y.max(size.x / aspect) * 1.18 } else { size.length() * 1.05 / aspect.min(1.0) };
        (self.target, self.height) = ((min + max) / 2.0, if height > 1e-6 { height } else { self.height });
    }

    /// At what a camera has in view, at that depth.
    pub fn look_as(&mut self, other: &Viewpoint, depth: f64) {
        let (yaw, pitch, _) = DQuat::from_mat3(&other.world_from_view.matrix3).to_euler(EulerRot::YXZ);
        self.target = other.world_from_view.transform_point3(DVec3::NEG_Z * depth);
        (self.orbit, self.height) = (DVec2::new(yaw, pitch.clamp(-1.55, 1.55)), other.camera.height_at(depth));
    }

    /// Pans with the middle button, orbits with the right one, and zooms to the pointer.
    pub fn navigate(&mut self, ui: &Ui, response: &Response) {
        let (motion, lens) = (response.drag_delta(), Lens { camera: *self, rect: response.rect });
        let motion = DVec2::new(motion.x.into(), motion.y.into());
        let (is_alt, is_shift, is_space) =
            ui.input(|input| (input.modifiers.alt, input.modifiers.shift, input.key_down(egui::Key::Space)));
        let is_primary = response.dragged_by(PointerButton::Primary);
        let turns = response.dragged_by(PointerButton::Secondary) || (is_primary && is_alt);
        if turns && !self.is_flat && !is_shift {
            self.orbit =
                DVec2::new(self.orbit.x - motion.x * 0.006, (self.orbit.y - motion.y * 0.006).clamp(-1.55, 1.55));
        } else if turns || response.dragged_by(PointerButton::Middle) || (is_primary && is_space) {
            self.target += self.rotation() * DVec3::new(-motion.x, motion.y, 0.0) * lens.units_per_point(self.target);
        }
        if let Some(pointer) = response.hover_pos() {
            let zoom = f64::from(ui.input(|input| (-input.smooth_scroll_delta.y * 0.003).exp() / input.zoom_delta()));
            let height = (self.height * zoom).clamp(1e-3, 1e7);
            self.target = lens.on_view_plane(pointer, self.target).lerp(self.target, height / self.height);
            self.height = height;
        }
    }
}

/// A camera and the rectangle that it fills.
#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: EditorCamera,
    pub rect: Rect,
}

impl Lens {
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.rect.width().into(), self.rect.height().into())
    }

    /// In heights of the view, from its centre.
    pub fn across(&self, point: Pos2) -> DVec2 {
        let offset = (point - self.rect.center()) / self.rect.height();
        DVec2::new(offset.x.into(), (-offset.y).into())
    }

    /// Those whose art may reach into a part of the view.
    pub fn drawn_in(&self, world: &myrio_runtime::World, area: Rect) -> Vec<myrio_runtime::Entity> {
        let corners = [area.left_bottom(), area.right_top()].map(|corner| self.across(corner));
        world.drawn_between(&self.camera.viewpoint(), self.size(), corners)
    }

    fn in_view(&self, point: DVec3) -> DVec3 {
        self.camera.rotation().inverse() * (point - self.camera.target)
    }

    /// How near `point` is to the eye: 1 at the target, 0 at the eye.
    fn depth(&self, point: DVec3) -> f64 {
        if self.camera.is_flat { 1.0 } else { 1.0 - self.in_view(point).z / self.camera.distance() }
    }

    pub fn units_per_point(&self, at: DVec3) -> f64 {
        self.camera.height * self.depth(at) / f64::from(self.rect.height())
    }

    /// `None` behind the eye.
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let offset = self.in_view(point) / self.units_per_point(point);
        (self.depth(point) > 0.005 && offset.is_finite())
            .then(|| pos2(self.rect.center().x + offset.x as f32, self.rect.center().y - offset.y as f32))
    }

    /// Around those that are before the eye.
    pub fn rect_around(&self, points: &[DVec3]) -> Rect {
        points
            .iter()
            .filter_map(|point| self.project(*point))
            .fold(Rect::NOTHING, |rect, point| rect.union(Rect::from_pos(point)))
    }

    /// Cut where it passes behind the eye.
    pub fn segment(&self, from: DVec3, to: DVec3) -> Option<[Pos2; 2]> {
        let cut = |end: DVec3, other: DVec3| match self.depth(end) {
            depth if depth < 0.01 => end.lerp(other, ((0.01 - depth) / (self.depth(other) - depth)).clamp(0.0, 1.0)),
            _ => end,
        };
        Some([self.project(cut(from, to))?, self.project(cut(to, from))?])
    }

    /// The point under the pointer, on the plane through `through` that faces the eye.
    pub fn on_view_plane(&self, pointer: Pos2, through: DVec3) -> DVec3 {
        let offset = pointer - self.rect.center();
        let across = DVec2::new(offset.x.into(), (-offset.y).into()) * self.units_per_point(through);
        self.camera.target + self.camera.rotation() * across.extend(self.in_view(through).z)
    }

    /// An origin and a direction away from the eye.
    pub fn ray(&self, pointer: Pos2) -> (DVec3, DVec3) {
        let (point, eye) =
            (self.on_view_plane(pointer, self.camera.target), self.camera.viewpoint().world_from_view.translation);
        if self.camera.is_flat { (point + DVec3::Z * 1e5, DVec3::NEG_Z) } else { (eye, (point - eye).normalize()) }
    }

    /// The point under the pointer at the height of `through` in 3D, if that is in sight.
    pub fn on_level(&self, pointer: Pos2, through: DVec3) -> Option<DVec3> {
        let (origin, direction) = self.ray(pointer);
        let reach = (through.y - origin.y) / direction.y;
        (!self.camera.is_flat && (0.0..self.camera.distance() * 8.0).contains(&reach))
            .then(|| origin + direction * reach)
    }

    /// Where something dropped at the pointer goes: on the ground in 3D, if that is in sight.
    pub fn drop_point(&self, pointer: Pos2) -> DVec3 {
        self.on_level(pointer, DVec3::ZERO).unwrap_or_else(|| self.on_view_plane(pointer, self.camera.target))
    }
}
