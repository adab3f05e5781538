//! Cuts triangles to a polygon of any shape.

use super::maths::placed;
use crate::draw::{Brush, Fill, Patch};
use crate::sort::SmallSort;
use glam::{Vec2, Vec4, Vec4Swizzles};

/// Each point is a position and then a place in an image.
#[derive(Default)]
struct Triangles {
    points: Vec<Vec4>,
    indices: Vec<u32>,
}

/// A polygon's inside, as pieces with level tops and bottoms. Where it crosses itself, in and out alternate.
#[derive(Default)]
pub(super) struct Stencil {
    /// Anticlockwise from the bottom left.
    pieces: Vec<[Vec2; 4]>,
    levels: Vec<f32>,
    /// Where each edge meets the bottom and the top of a band.
    crossings: Vec<(f32, f32)>,
    outline: Vec<Vec4>,
    spare: Vec<Vec4>,
}

impl Stencil {
    pub fn set(&mut self, polygon: &[Vec2]) {
        self.pieces.clear();
        self.levels.clear();
        self.levels.extend(polygon.iter().map(|point| point.y));
        self.levels.small_sort_by(f32::total_cmp);
        self.levels.dedup();
        for &[bottom, top] in self.levels.array_windows() {
            let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            let spanning = edges.filter(|(from, to)| from.y.min(to.y) <= bottom && top <= from.y.max(to.y));
            self.crossings.clear();
            self.crossings.extend(spanning.map(|(from, to)| {
                let x_at = |y: f32| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                (x_at(bottom), x_at(top))
            }));
            self.crossings.small_sort_by(|one, other| (one.0 + one.1).total_cmp(&(other.0 + other.1)));
            self.pieces.extend(self.crossings.as_chunks().0.iter().map(|[left, right]| {
                [(left.0, bottom), (right.0, bottom), (right.1, top), (left.1, top)].map(Vec2::from)
            }));
        }
    }

    fn cut(&mut self, whole: &Triangles, kept: &mut Triangles) {
        kept.points.clear();
        kept.indices.clear();
        for corners in whole.indices.as_chunks::<3>().0 {
            let corners = corners.map(|index| whole.points[index as usize]);
            let [low, high] = [f32::min, f32::max].map(|pick| pick(pick(corners[0].y, corners[1].y), corners[2].y));
            for piece in self.pieces.iter().filter(|piece| piece[0].y < high && low < piece[2].y) {
                self.outline.clear();
                self.outline.extend(corners);
                let (left, right) = (piece[0] - piece[3], piece[2] - piece[1]);
                for (start, way) in [(piece[0], Vec2::X), (piece[1], right), (piece[2], Vec2::NEG_X), (piece[3], left)]
                {
                    keep_left_of(start, way, &self.outline, &mut self.spare);
                    std::mem::swap(&mut self.outline, &mut self.spare);
                }
                let first = kept.points.len() as u32;
                kept.points.extend(&self.outline);
                kept.indices.extend((first + 2..kept.points.len() as u32).flat_map(|last| [first, last - 1, last]));
            }
        }
    }
}

fn keep_left_of(start: Vec2, way: Vec2, outline: &[Vec4], kept: &mut Vec<Vec4>) {
    kept.clear();
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [here, there] = [from, to].map(|point| way.perp_dot(point.xy() - start));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend(((here >= 0.0) != (there >= 0.0)).then(|| from.lerp(*to, here / (here - there))));
    }
}

#[derive(Default)]
pub(super) struct Clipper {
    /// Those in force, outermost first.
    pub stencils: Vec<Stencil>,
    triangles: Triangles,
    cut: Triangles,
    points: Vec<Vec2>,
    uvs: Vec<Vec2>,
}

impl Clipper {
    /// Paints what is within every stencil.
    #[inline(always)]
    pub fn paint(&mut self, brush: &mut Brush, fill: &Fill, patch: &Patch) {
        if self.stencils.is_empty() { brush.triangles(fill, patch) } else { self.paint_cut(brush, fill, patch) }
    }

    fn paint_cut(&mut self, brush: &mut Brush, fill: &Fill, patch: &Patch) {
        let Self { stencils, triangles, cut, points, uvs } = self;
        let corner = |(point, uv): (&Vec2, &Vec2)| (placed(patch.frame, *point), placed(patch.image_from_uv, *uv));
        triangles.points.clear();
        triangles.points.extend(patch.points.iter().zip(patch.uvs).map(corner).map(Vec4::from));
        patch.indices.clone_into(&mut triangles.indices);
        for stencil in stencils {
            stencil.cut(triangles, cut);
            std::mem::swap(triangles, cut);
        }
        points.clear();
        uvs.clear();
        for corner in &triangles.points {
            points.push(Vec2::new(corner.x, corner.y));
            uvs.push(Vec2::new(corner.z, corner.w));
        }
        if !triangles.indices.is_empty() {
            brush.triangles(fill, &Patch::new(points, uvs, &triangles.indices));
        }
    }
}
