//! Lining the selected entities up, and spacing them evenly, by the boxes around their art.

use super::session::Session;
use super::viewport::corners;
use glam::DVec3;
use myrio_runtime::components::Transform;
use myrio_runtime::{Entity, Name, World};

/// A box along the world's axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Low,
    Middle,
    High,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    pub fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    /// Around the art of an entity and of all under it, or else at its origin.
    pub fn of(world: &World, entity: Entity) -> Self {
        let art = world.descendants(entity).filter_map(|entity| corners(world, entity)).flatten();
        Self::around(art).unwrap_or_else(|| Self::point(world.world_from_local(entity).translation))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn shifted(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn edge(self, edge: Edge) -> DVec3 {
        [self.min, self.min.midpoint(self.max), self.max][edge as usize]
    }
}

impl Session {
    fn selected_bounds(&self) -> Vec<(Name, Bounds)> {
        self.selected_tops().into_iter().map(|(id, entity)| (id, Bounds::of(self.shown_world(), entity))).collect()
    }

    /// `by` is in the world.
    fn shift(&mut self, id: &Name, by: DVec3) {
        let world = self.shown_world();
        let Some((entity, old)) =
            world.find_by_id(id).and_then(|entity| Some((entity, *world.get::<Transform>(entity)?)))
        else {
            return;
        };
        let position = old.position + world.world_from_parent(entity).inverse().transform_vector3(by);
        position.is_finite().then(|| self.set_transform(id, &Transform { position, ..old }));
    }

    /// Has a camera or a light stand where the 3D view's eye is, and look the same way.
    pub fn take_view(&mut self) {
        let (world, Some((id, entity))) = (self.shown_world(), self.selected.clone().zip(self.selected_entity()))
        else {
            return;
        };
        let local = world.world_from_parent(entity).inverse() * self.camera.viewpoint().world_from_view;
        if let Some(&Transform { scale, .. }) = world.get(entity).filter(|_| local.is_finite()) {
            self.set_transform(&id, &Transform { scale, ..Transform::from_matrix(local) });
        }
    }

    pub fn nudge(&mut self, by: DVec3) {
        self.selected_tops().into_iter().for_each(|(id, _)| self.shift(&id, by));
    }

    pub fn align(&mut self, axis: usize, edge: Edge) {
        let selected = self.selected_bounds();
        let Some(all) = selected.iter().map(|(_, bounds)| *bounds).reduce(Bounds::union) else { return };
        selected.iter().for_each(|(id, own)| self.shift(id, (all.edge(edge) - own.edge(edge)) * DVec3::AXES[axis]));
    }

    /// The outer two stay, and all gaps become equal.
    pub fn distribute(&mut self, axis: usize) {
        let mut selected = self.selected_bounds();
        selected
            .sort_by(|(_, one), (_, other)| one.edge(Edge::Middle)[axis].total_cmp(&other.edge(Edge::Middle)[axis]));
        let [(_, first), .., (_, last)] = selected[..] else { return };
        let taken: f64 = selected.iter().map(|(_, own)| (own.max - own.min)[axis]).sum();
        let (gap, mut next) =
            ((last.max[axis] - first.min[axis] - taken) / (selected.len() - 1) as f64, first.min[axis]);
        for (id, own) in selected {
            self.shift(&id, DVec3::AXES[axis] * (next - own.min[axis]));
            next += (own.max - own.min)[axis] + gap;
        }
    }
}
