//! Flat triangles: how skeletons, text, particles and plugins draw.

use crate::asset::{AssetId, Lettering};
use crate::components::Blend;
use crate::{Entity, World};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3, Vec4};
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
    /// RGBA, premultiplied, from the top row down.
    pub pixels: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub enum FlatImage {
    #[default]
    White,
    Asset(AssetId),
    Picture(Arc<Picture>),
}

impl PartialEq for FlatImage {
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
    pub color: [f32; 4],
    pub dark: [f32; 3],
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

pub struct Brush<'a> {
    mesh: &'a mut FlatMesh,
    first_run: usize,
    entity_from_here: Affine2,
    tint: Vec4,
    pixels_per_unit: f32,
}

impl<'a> Brush<'a> {
    pub fn new(mesh: &'a mut FlatMesh, pixels_per_unit: f32) -> Self {
        Self { first_run: mesh.runs.len(), mesh, entity_from_here: Affine2::IDENTITY, tint: Vec4::ONE, pixels_per_unit }
    }

    /// About how many pixels of the screen one unit covers, for making pictures that are sharp.
    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }

    /// A brush that paints in a frame of its own, tinted by a premultiplied colour.
    pub fn within(&mut self, frame: Affine2, tint: [f32; 4]) -> Brush<'_> {
        Brush {
            mesh: self.mesh,
            first_run: self.first_run,
            entity_from_here: self.entity_from_here * frame,
            tint: self.tint * Vec4::from(tint),
            pixels_per_unit: self.pixels_per_unit * frame.matrix2.determinant().abs().sqrt(),
        }
    }

    /// `points` are positions with their places in the image, and `indices` count from the first of them.
    pub fn triangles(
        &mut self,
        fill: &Fill,
        points: impl IntoIterator<Item = (Vec2, Vec2)>,
        indices: impl IntoIterator<Item = u32>,
    ) {
        let mut color = self.tint * Vec4::from(fill.color);
        let blend = if fill.blend == Blend::Add { Blend::Normal } else { fill.blend };
        color.w = if fill.blend == Blend::Add { 0.0 } else { color.w };
        let (color, dark) = (color.into(), (self.tint.truncate() * Vec3::from(fill.dark)).into());
        let ([first_vertex, first_index, _], frame) = (self.mesh.lengths(), self.entity_from_here);
        let vertex =
            |(position, uv)| FlatVertex { position: frame.transform_point2(position).extend(0.0), uv, color, dark };
        self.mesh.vertices.extend(points.into_iter().map(vertex));
        self.mesh.indices.extend(indices.into_iter().map(|index| first_vertex as u32 + index));
        let end = self.mesh.indices.len();
        match self.mesh.runs[self.first_run..].last_mut() {
            Some(last) if (&last.image, last.blend) == (&fill.image, blend) => last.indices.end = end,
            _ => self.mesh.runs.push(FlatRun { image: fill.image.clone(), blend, indices: first_index..end }),
        }
    }

    /// Four corners in order round it, each with its place in the image.
    pub fn quad(&mut self, fill: &Fill, corners: [(Vec2, Vec2); 4]) {
        self.triangles(fill, corners, [0, 1, 2, 2, 3, 0]);
    }

    /// `area` is its bottom left and top right, and `uv` where those two are in the image.
    pub fn rectangle(&mut self, fill: &Fill, area: (Vec2, Vec2), uv: (Vec2, Vec2)) {
        let corners = |(low, high): (Vec2, Vec2)| [low, low.with_x(high.x), high, low.with_y(high.y)];
        let (area, uv) = (corners(area), corners(uv));
        self.quad(fill, [0, 1, 2, 3].map(|corner| (area[corner], uv[corner])));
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
