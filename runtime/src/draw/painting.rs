//! Runs the painters for one view.

use super::build::{Builder, Content, IN_ORDER};
use super::{Brush, Item, Painter};
use crate::asset::Aabb;
use crate::world::Shown;
use crate::{Color, Entity};
use glam::{Affine3A, DAffine3};

impl Builder<'_> {
    pub(super) fn add_painted(&mut self) {
        let world = self.world;
        for (component, painter) in world.registry().painters() {
            for &entity in world.entities_with(component) {
                if let Some(shown) = self.seen(entity) {
                    self.paint(entity, shown, painter);
                }
            }
        }
    }

    pub(super) fn paint(&mut self, entity: Entity, shown: &Shown, painter: &dyn Painter) {
        let tint = shown.tinted(Color::WHITE).premultiplied();
        if let Some((first_run, end_run)) = self.paint_runs(entity, &shown.world_from_local, tint, painter) {
            self.push(entity, shown, shown.group, IN_ORDER, Content::Item(Item::Flat { first_run, end_run }));
        }
    }

    /// Returns the range of runs that it added, or `None` if nothing of it is in view.
    pub(super) fn paint_runs(
        &mut self,
        entity: Entity,
        frame: &DAffine3,
        tint: [f32; 4],
        painter: &dyn Painter,
    ) -> Option<(u32, u32)> {
        let eye_from_local = DAffine3 { translation: frame.translation - self.eye(), ..*frame };
        let pixels_per_unit = self.pixels_per_unit(&eye_from_local);
        let eye_from_local = Affine3A::from(eye_from_local.as_affine3());
        if let Some((low, high)) = painter.bounds(self.world, entity) {
            let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
            if !self.shows(Aabb::around(corners.map(|corner| eye_from_local.transform_point3(corner.extend(0.0))))) {
                return None;
            }
        }
        let before @ [.., first_run] = self.flat.lengths();
        let mut brush = Brush::placed(self.flat, &eye_from_local, tint, pixels_per_unit);
        painter.paint(self.world, entity, &mut brush);
        let bounds = brush.bounds();
        if !self.shows(bounds) {
            self.flat.truncate(before);
            return None;
        }
        Some((first_run as u32, self.flat.runs.len() as u32))
    }

    fn shows(&self, bounds: Option<Aabb>) -> bool {
        bounds.is_some_and(|bounds| self.is_in_view(bounds.centre(), bounds.size() / 2.0))
    }

    fn pixels_per_unit(&self, eye_from_local: &DAffine3) -> f32 {
        let distance = eye_from_local.translation.dot(self.viewpoint.world_from_view.matrix3.z_axis).abs();
        let height = self.viewpoint.camera.height_at(distance.max(self.viewpoint.camera.near));
        let scale = eye_from_local.x_axis.length_squared().max(eye_from_local.y_axis.length_squared()).sqrt();
        (self.pixels_high * scale / height) as f32
    }
}
