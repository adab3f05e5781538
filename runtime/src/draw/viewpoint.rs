//! Cameras as drawing sees them, and the way between the world and the screen.

use crate::components::{Camera, Projection};
use crate::sort::SmallSort;
use crate::{Color, Entity, World};
use glam::{DAffine3, DVec2, DVec3};

/// A camera, whether or not it is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// Its projection, background and range of depth.
    pub camera: Camera,
    /// With no scale. The eye is at its origin, and looks along -z.
    pub world_from_view: DAffine3,
    /// `None` draws every layer.
    pub layer: Option<i64>,
}

impl Viewpoint {
    pub(crate) fn of_camera(camera: Camera, world_from_local: &DAffine3, layer: i64) -> Self {
        let (_, rotation, eye) = world_from_local.to_scale_rotation_translation();
        Self {
            camera,
            world_from_view: DAffine3::from_rotation_translation(rotation.normalize(), eye),
            layer: Some(layer),
        }
    }

    pub(crate) fn of_design(size: DVec2) -> Self {
        let projection = Projection::Orthographic { height: size.y };
        let camera = Camera { projection, background: Color::CLEAR, ..Camera::default() };
        Self { camera, world_from_view: DAffine3::from_translation((size / 2.0).extend(0.0)), layer: None }
    }

    /// How far ahead of the eye a point is.
    pub fn depth_of(&self, point: DVec3) -> f64 {
        (self.world_from_view.translation - point).dot(self.world_from_view.matrix3.z_axis)
    }

    /// Where a point appears, in heights of the view from its centre. `None` behind a perspective camera.
    pub fn across(&self, point: DVec3) -> Option<DVec2> {
        let in_view = self.world_from_view.matrix3.transpose() * (point - self.world_from_view.translation);
        (self.camera.is_orthographic() || -in_view.z >= self.camera.near)
            .then(|| in_view.truncate() / self.camera.height_at(in_view.z))
    }

    /// What appears at such a place: the point at no depth, measured from the eye, and the step to each next unit.
    pub fn ray(&self, across: DVec2) -> (DVec3, DVec3) {
        let [from, to] = [0.0, 1.0]
            .map(|depth: f64| self.world_from_view.matrix3 * (across * self.camera.height_at(depth)).extend(-depth));
        (from, to - from)
    }
}

impl World {
    /// What a Camera entity sees on the present screen. Its scale is ignored.
    pub fn viewpoint(&self, entity: Entity) -> Option<Viewpoint> {
        let shown = self.shown(entity);
        Some(self.fitted(Viewpoint::of_camera(*self.get(entity)?, &shown.world_from_local, shown.layer.into())))
    }

    /// For a scene with no camera: the design screen, with the origin at its bottom left.
    pub fn screen_viewpoint(&self) -> Viewpoint {
        self.fitted(Viewpoint::of_design(self.settings().design_size()))
    }

    /// A camera's height is that of the design, of which the screen may show more or less.
    fn fitted(&self, viewpoint: Viewpoint) -> Viewpoint {
        Viewpoint {
            camera: viewpoint.camera.taller(self.visible_size().y / self.settings().design_size().y),
            ..viewpoint
        }
    }

    /// As of the latest step: where an entity's origin is drawn, in design coordinates. `None` if no camera faces it.
    pub fn position_on_screen(&self, entity: Entity) -> Option<DVec2> {
        let (shown, visible) = (self.shown(entity), self.visible_area());
        let sees_it = |viewpoint: &Viewpoint| viewpoint.layer.is_none_or(|layer| layer == i64::from(shown.layer));
        let across = self.viewpoints().into_iter().find(sees_it)?.across(shown.world_from_local.translation)?;
        Some(visible.centre() + across * visible.size().y)
    }

    /// In drawing order.
    pub(super) fn viewpoints(&self) -> Vec<Viewpoint> {
        let mut cameras = Vec::new();
        self.list_viewpoints(&mut cameras);
        cameras.into_iter().map(|(_, viewpoint)| viewpoint).collect()
    }

    /// Fills an empty list with them, each after its camera's rank.
    pub(super) fn list_viewpoints(&self, cameras: &mut Vec<(u32, Viewpoint)>) {
        let visible = self.all::<Camera>().filter(|(entity, _)| self.shown(*entity).visible);
        cameras.extend(visible.filter_map(|(entity, _)| Some((self.rank(entity), self.viewpoint(entity)?))));
        cameras.small_sort_by_key(|(rank, viewpoint)| (viewpoint.layer, *rank));
        cameras.extend(cameras.is_empty().then(|| (0, self.screen_viewpoint())));
    }
}
