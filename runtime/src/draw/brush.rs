//! Adds triangles to a flat mesh. Each point is placed, bounded and written in one pass.

use super::{Fill, FlatImage, FlatMesh, FlatRun, FlatVertex};
use crate::asset::Aabb;
use crate::components::Blend;
use fearless_simd::{Level, dispatch, f32x4, prelude::*, u32x4};
use glam::{Affine2, Affine3A, Vec2, Vec3};

/// Triangles that share a fill.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    /// Its vertices, before `frame` moves them.
    pub points: &'a [Vec2],
    /// Takes the points to the brush's space.
    pub frame: &'a Affine2,
    /// One for each point.
    pub uvs: &'a [Vec2],
    /// Takes those to the image, which goes from (0, 0) at its top left to (1, 1).
    pub image_from_uv: &'a Affine2,
    /// Three for each triangle.
    pub indices: &'a [u32],
}

impl<'a> Patch<'a> {
    /// For four points in order round it.
    pub const QUAD: &'static [u32] = &[0, 1, 2, 2, 3, 0];

    /// One whose points are in the brush's space already, and whose `uvs` are in the image's.
    pub fn new(points: &'a [Vec2], uvs: &'a [Vec2], indices: &'a [u32]) -> Self {
        Self { points, frame: &Affine2::IDENTITY, uvs, image_from_uv: &Affine2::IDENTITY, indices }
    }
}

/// What a [`Painter`](super::Painter) paints with, in its entity's own space. Later triangles cover earlier ones.
pub struct Brush<'a> {
    mesh: &'a mut FlatMesh,
    first_run: usize,
    /// The x axis, y axis and origin of the plane that it paints on.
    plane: [[f32; 4]; 3],
    tint: [f32; 4],
    pixels_per_unit: f32,
    /// The least and the greatest coordinates that it has painted.
    reach: [[f32; 4]; 2],
}

impl<'a> Brush<'a> {
    /// One that adds to `mesh`, and neither moves nor tints what it paints.
    pub fn new(mesh: &'a mut FlatMesh, pixels_per_unit: f32) -> Self {
        Self::placed(mesh, &Affine3A::IDENTITY, [1.0; 4], pixels_per_unit)
    }

    /// One that paints on the xy plane of `frame`, tinted by a premultiplied colour.
    pub(super) fn placed(mesh: &'a mut FlatMesh, frame: &Affine3A, tint: [f32; 4], pixels_per_unit: f32) -> Self {
        let plane = [frame.x_axis, frame.y_axis, frame.translation].map(|axis| [axis.x, axis.y, axis.z, 0.0]);
        let reach = [[f32::INFINITY; 4], [f32::NEG_INFINITY; 4]];
        Self { first_run: mesh.runs.len(), mesh, plane, tint, pixels_per_unit, reach }
    }

    /// About how many pixels of the screen one unit covers, for making pictures that are sharp.
    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }

    /// Around all that it has painted.
    pub(super) fn bounds(&self) -> Option<Aabb> {
        let [min, max] = self.reach.map(|[x, y, z, _]| Vec3::new(x, y, z));
        (min.x <= max.x).then_some(Aabb { min, max })
    }

    /// Patches in a row that share an image and a blend are drawn in one call.
    pub fn triangles(&mut self, fill: &Fill, patch: &Patch) {
        let first_index = self.mesh.indices.len();
        dispatch!(Level::baseline(), simd => {
            self.add_indices(simd, patch.indices);
            self.add_vertices(simd, fill, patch);
        });
        let (blend, end) = (if fill.blend == Blend::Add { Blend::Normal } else { fill.blend }, self.mesh.indices.len());
        match &mut self.mesh.runs[self.first_run..] {
            [.., last] if last.blend == blend && last.image == fill.image => last.indices.end = end,
            _ => self.mesh.runs.push(FlatRun { image: fill.image.clone(), blend, indices: first_index..end }),
        }
    }

    #[inline(always)]
    fn add_indices<S: Simd>(&mut self, simd: S, indices: &[u32]) {
        let (first_vertex, all) = (self.mesh.vertices.len() as u32, &mut self.mesh.indices);
        let (fours, rest) = indices.as_chunks::<4>();
        let first = all.len();
        all.extend_from_slice(&indices[..4 * fours.len()]);
        for four in all[first..].as_chunks_mut::<4>().0 {
            (u32x4::load_array_ref(simd, four) + first_vertex).store_array(four);
        }
        all.extend(rest.iter().map(|index| first_vertex + index));
    }

    /// The colour, and the dark colour.
    #[inline(always)]
    fn colors<S: Simd>(&self, simd: S, fill: &Fill) -> [[u8; 4]; 2] {
        let ([red, green, blue, alpha], [dark_red, dark_green, dark_blue]) = (fill.color, fill.dark);
        let color = f32x4::load_array(simd, [red, green, blue, if fill.blend == Blend::Add { 0.0 } else { alpha }]);
        let dark = f32x4::load_array(simd, [dark_red, dark_green, dark_blue, 0.0]);
        let tint = f32x4::load_array_ref(simd, &self.tint) * 255.0;
        let color: u32x4<S> = (color * tint + 0.5).max(0.0).min(255.0).to_int();
        let dark: u32x4<S> = (dark * tint + 0.5).max(0.0).min(255.0).to_int();
        let both = color.narrow(dark);
        let [color, dark, ..]: [[u8; 4]; 4] = bytemuck::cast(both.narrow(both).to_array());
        [color, dark]
    }

    #[inline(always)]
    fn add_vertices<S: Simd>(&mut self, simd: S, fill: &Fill, Patch { points, frame, uvs, image_from_uv, .. }: &Patch) {
        let [color, mut dark] = self.colors(simd, fill);
        dark[3] = if matches!(&fill.image, FlatImage::Picture(picture) if picture.is_coverage()) { u8::MAX } else { 0 };
        let right = f32x4::load_array_ref(simd, &self.plane[0]);
        let up = f32x4::load_array_ref(simd, &self.plane[1]);
        let x_axis = right * frame.matrix2.x_axis.x + up * frame.matrix2.x_axis.y;
        let y_axis = right * frame.matrix2.y_axis.x + up * frame.matrix2.y_axis.y;
        let origin = right * frame.translation.x + up * frame.translation.y + f32x4::load_array(simd, self.plane[2]);
        let (u_axis, v_axis, corner) =
            (image_from_uv.matrix2.x_axis, image_from_uv.matrix2.y_axis, image_from_uv.translation);
        let u_axis = f32x4::load_array(simd, [u_axis.x, u_axis.y, 0.0, 0.0]);
        let v_axis = f32x4::load_array(simd, [v_axis.x, v_axis.y, 0.0, 0.0]);
        let corner = f32x4::load_array(simd, [corner.x, corner.y, 0.0, 0.0]);
        let (mut low, mut high) = (f32x4::load_array(simd, self.reach[0]), f32x4::load_array(simd, self.reach[1]));
        let count = points.len().min(uvs.len());
        self.mesh.vertices.extend((0..count).map(|index| {
            let (point, uv) = (points[index], uvs[index]);
            let position = x_axis * point.x + y_axis * point.y + origin;
            (low, high) = (low.min(position), high.max(position));
            let ([x, y, z, _], [u, v, ..]) = (position.to_array(), (u_axis * uv.x + v_axis * uv.y + corner).to_array());
            FlatVertex { position: Vec3::new(x, y, z), uv: Vec2::new(u, v), color, dark }
        }));
        self.reach = [low.to_array(), high.to_array()];
    }

    /// Four corners in order round it, each with its place in the image.
    pub fn quad(&mut self, fill: &Fill, [first, second, third, fourth]: [(Vec2, Vec2); 4]) {
        let (points, uvs) = ([first.0, second.0, third.0, fourth.0], [first.1, second.1, third.1, fourth.1]);
        self.triangles(fill, &Patch::new(&points, &uvs, Patch::QUAD));
    }

    /// `area` is its bottom left and top right, and `uv` where those two are in the image.
    pub fn rectangle(&mut self, fill: &Fill, area: (Vec2, Vec2), uv: (Vec2, Vec2)) {
        let corners = |(low, high): (Vec2, Vec2)| [low, low.with_x(high.x), high, low.with_y(high.y)];
        self.triangles(fill, &Patch::new(&corners(area), &corners(uv), Patch::QUAD));
    }
}
