//! Flat triangles: how skeletons, text, particles and plugins draw.

use super::Brush;
use crate::asset::{AssetId, Lettering};
use crate::components::Blend;
use crate::{Entity, World};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::{ops::Range, sync::Arc};

/// Draws a component, in its entity's own space. It only reads the world.
pub trait Painter: Send + Sync {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush);

    /// The bottom left and top right of all that it may paint, if that is quicker to tell than painting is.
    fn bounds(&self, _world: &World, _entity: Entity) -> Option<(Vec2, Vec2)> {
        None
    }

    /// The asset whose clips an Animator on the entity plays.
    fn art(&self, _world: &World, _entity: Entity) -> Option<AssetId> {
        None
    }

    /// The fields through which it shows text, if it does.
    fn lettering(&self) -> Option<Lettering> {
        None
    }
}

/// Pixels made during play. The renderer uploads each once, so a change is a new picture.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub size: [u32; 2],
    /// From the top row down: RGBA, premultiplied, or else one byte for each, which says how much white covers it.
    pub pixels: Vec<u8>,
}

impl Picture {
    pub fn is_coverage(&self) -> bool {
        self.pixels.len() as u64 == u64::from(self.size[0]) * u64::from(self.size[1])
    }
}

#[derive(Clone, Debug, Default)]
pub enum FlatImage {
    #[default]
    White,
    Asset(AssetId),
    Picture(Arc<Picture>),
}

impl PartialEq for FlatImage {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::White, Self::White) => true,
            (Self::Asset(this), Self::Asset(other)) => this == other,
            (Self::Picture(this), Self::Picture(other)) => Arc::ptr_eq(this, other),
            _ => false,
        }
    }
}

/// What triangles are filled with.
#[derive(Clone, Debug)]
pub struct Fill {
    pub image: FlatImage,
    /// Multiplies the image. Premultiplied, in gamma space.
    pub color: [f32; 4],
    /// What the image's black becomes. Premultiplied by the alpha of `color`.
    pub dark: [f32; 3],
    pub blend: Blend,
}

impl Default for Fill {
    fn default() -> Self {
        Self { image: FlatImage::White, color: [1.0; 4], dark: [0.0; 3], blend: Blend::Normal }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct FlatVertex {
    pub position: Vec3,
    /// From the image's top left.
    pub uv: Vec2,
    /// Those of its [`Fill`], from 0 to 255.
    pub color: [u8; 4],
    /// The fourth is 255 if the image [is coverage](Picture::is_coverage).
    pub dark: [u8; 4],
}

/// Triangles that one call can draw.
#[derive(Clone, Debug, PartialEq)]
pub struct FlatRun {
    pub image: FlatImage,
    /// Never `Add`: with premultiplied colour, that is `Normal` with no alpha.
    pub blend: Blend,
    pub indices: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlatMesh {
    pub vertices: Vec<FlatVertex>,
    pub indices: Vec<u32>,
    pub runs: Vec<FlatRun>,
}

impl FlatMesh {
    pub fn clear(&mut self) {
        self.truncate([0; 3]);
    }

    pub(super) fn lengths(&self) -> [usize; 3] {
        [self.vertices.len(), self.indices.len(), self.runs.len()]
    }

    pub(super) fn truncate(&mut self, [vertices, indices, runs]: [usize; 3]) {
        self.vertices.truncate(vertices);
        self.indices.truncate(indices);
        self.runs.truncate(runs);
    }

    /// In drawing order.
    pub fn triangles(&self) -> impl DoubleEndedIterator<Item = (&FlatRun, [&FlatVertex; 3])> {
        self.runs.iter().flat_map(move |run| {
            let corners = self.indices[run.indices.clone()].as_chunks::<3>().0.iter();
            corners.map(move |corners| (run, corners.map(|index| &self.vertices[index as usize])))
        })
    }
}

impl World {
    /// What an entity's painters paint, in its own space.
    pub fn painted(&self, entity: Entity) -> FlatMesh {
        let mut mesh = FlatMesh::default();
        self.painters_of(entity).for_each(|painter| painter.paint(self, entity, &mut Brush::new(&mut mesh, 1.0)));
        mesh
    }

    pub(crate) fn painters_of(&self, entity: Entity) -> impl Iterator<Item = &dyn Painter> {
        self.registry()
            .painters()
            .filter(move |(component, _)| self.has(entity, *component))
            .map(|(_, painter)| painter)
    }

    /// Points whose box holds what an entity's painters paint.
    pub(super) fn painted_extent(&self, entity: Entity) -> Vec<Vec3> {
        let (mut mesh, mut points) = (FlatMesh::default(), Vec::new());
        for painter in self.painters_of(entity) {
            match painter.bounds(self, entity) {
                Some((low, high)) => points.extend([low.extend(0.0), high.extend(0.0)]),
                None => painter.paint(self, entity, &mut Brush::new(&mut mesh, 1.0)),
            }
        }
        points.extend(mesh.vertices.iter().map(|vertex| vertex.position));
        points
    }
}
