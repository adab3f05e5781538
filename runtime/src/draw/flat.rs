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
    /// Called each time that the entity is drawn or picked, so it should keep what is dear to make.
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
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// From the top row down: RGBA, premultiplied, or else one byte for each, which says how much white covers it.
    pub pixels: Vec<u8>,
}

impl Picture {
    /// Whether it has one byte for each pixel, as glyphs do, and not four.
    pub fn is_coverage(&self) -> bool {
        self.pixels.len() as u64 == u64::from(self.size[0]) * u64::from(self.size[1])
    }
}

/// The picture that a [`Fill`] multiplies.
#[derive(Clone, Debug, Default)]
pub enum FlatImage {
    /// None, so the fill's colour shows as it is.
    #[default]
    White,
    /// An image of the world's assets.
    Asset(AssetId),
    /// Told from others by its address, so keep the `Arc` from frame to frame.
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
    /// Read at the patch's `uvs`.
    pub image: FlatImage,
    /// Multiplies the image. Premultiplied, in gamma space.
    pub color: [f32; 4],
    /// What the image's black becomes. Premultiplied by the alpha of `color`.
    pub dark: [f32; 3],
    /// How it joins what is behind it.
    pub blend: Blend,
}

impl Default for Fill {
    fn default() -> Self {
        Self { image: FlatImage::White, color: [1.0; 4], dark: [0.0; 3], blend: Blend::Normal }
    }
}

/// One corner of a painted triangle, laid out as the GPU reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct FlatVertex {
    /// In a draw list, from the view's eye. From [`World::painted`], in the entity's own space.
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
    /// Shared by all of its triangles.
    pub image: FlatImage,
    /// Never `Add`: with premultiplied colour, that is `Normal` with no alpha.
    pub blend: Blend,
    /// In [`FlatMesh::indices`].
    pub indices: Range<usize>,
}

/// Painted triangles, in drawing order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlatMesh {
    /// Those of every run.
    pub vertices: Vec<FlatVertex>,
    /// Three for each triangle, counted from the first vertex of the whole mesh.
    pub indices: Vec<u32>,
    /// In drawing order.
    pub runs: Vec<FlatRun>,
}

impl FlatMesh {
    /// Keeps its memory for the next frame.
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
