//! The built-in meshes. Each is made once; its measures are a pose, so copies of any size share a draw call.

use crate::asset::{Aabb, Alpha, Bone, Material, Mesh, ModelAsset, ModelPart, Topology, Vertex};
use crate::components::{self, ShapeKind};
use glam::{Mat4, Vec2, Vec3, Vec4};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, OnceLock};

/// A mesh that needs no asset. The solids are those of [`ShapeKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    /// From -1 to 1 along each axis.
    Box,
    /// Of radius 1.
    Sphere,
    /// From -1 to 1 along x and z.
    Plane,
    /// Two half spheres of radius 1, each on a bone that moves it along y.
    Capsule,
    /// Of radius 1, from -1 to 1 along y.
    Cylinder,
    /// A ring of radius 1, which a morph target gives its thickness.
    Torus,
    /// A sprite that has a material, from (0, 0) to (1, 1).
    Sprite,
    /// The same, with vertices inside for a shader to move.
    SpriteGrid,
}

/// Steps around a round shape.
const AROUND: u32 = 48;
/// Steps along each side of a flat one that a shader may bend.
const GRID: u32 = 16;

impl BuiltIn {
    /// Made at the first call, and then shared by every world.
    pub fn model(self) -> &'static Arc<ModelAsset> {
        static MODELS: [OnceLock<Arc<ModelAsset>>; 8] = [const { OnceLock::new() }; 8];
        MODELS[self as usize].get_or_init(|| Arc::new(self.make()))
    }

    fn make(self) -> ModelAsset {
        let is_sprite = matches!(self, Self::Sprite | Self::SpriteGrid);
        let material = Material {
            base_color: [1.0; 4],
            emissive: [0.0; 3],
            metallic: 0.0,
            roughness: components::Material::ROUGHNESS as f32,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            alpha: if is_sprite { Alpha::Blend } else { Alpha::Opaque },
            unlit: is_sprite,
            double_sided: is_sprite,
            textures: Default::default(),
        };
        let bone = Bone { joint: None, joint_from_mesh: Mat4::IDENTITY, bounds: None };
        ModelAsset {
            bones: vec![bone; if self == Self::Capsule { 2 } else { 1 }],
            parts: vec![ModelPart { mesh: 0, material: 0, first_bone: 0, first_morph: 0 }],
            meshes: vec![self.mesh()],
            materials: vec![material],
            ..ModelAsset::default()
        }
    }

    /// Every shape reaches 1 from its centre, before it is posed.
    fn mesh(self) -> Mesh {
        let mut mesh = Mesh { topology: Topology::Triangles, vertices: vec![], indices: vec![], morphs: vec![] };
        match self {
            Self::Box => {
                for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
                    let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
                    mesh.add_square(1, normal, normal.cross(down), down);
                }
            }
            Self::Plane => mesh.add_square(GRID, Vec3::ZERO, Vec3::X, Vec3::Z),
            Self::Sprite | Self::SpriteGrid => {
                let steps = if self == Self::Sprite { 1 } else { GRID };
                mesh.add_square(steps, Vec3::new(0.5, 0.5, 0.0), Vec3::X / 2.0, Vec3::NEG_Y / 2.0);
            }
            Self::Sphere => mesh.add_turned(AROUND / 2, |down| (meridian(down * 2.0), meridian(down * 2.0), down, 0)),
            Self::Capsule => {
                // Two half spheres, each on a bone. The row between their equators becomes the side.
                const HALF: f32 = (AROUND / 4) as f32;
                mesh.add_turned(AROUND / 2 + 1, |down| {
                    let row = (down * (2.0 * HALF + 1.0)).round();
                    let bone = u16::from(row > HALF);
                    let quarters = (row - f32::from(bone)) / HALF;
                    (meridian(quarters), meridian(quarters), (quarters + f32::from(bone)) / 3.0, bone)
                });
            }
            Self::Cylinder => {
                mesh.add_turned(1, |down| (Vec2::new(1.0, 1.0 - 2.0 * down), Vec2::X, down, 0));
                let first_of_caps = mesh.vertices.len();
                mesh.add_turned(1, |out| (Vec2::new(out, 1.0), Vec2::Y, 0.0, 0));
                mesh.add_turned(1, |inward| (Vec2::new(1.0 - inward, -1.0), Vec2::NEG_Y, 0.0, 0));
                for Vertex { position: [x, y, z], uv, .. } in &mut mesh.vertices[first_of_caps..] {
                    *uv = [0.5 + *x / 2.0, 0.5 + *z * *y / 2.0, 0.5 + *x / 2.0, 0.5 + *z * *y / 2.0];
                }
            }
            Self::Torus => {
                // A ring of no thickness, which a morph target swells.
                mesh.add_turned(AROUND / 2, |round| (Vec2::X, meridian(round * 4.0), round, 0));
                mesh.morphs = vec![mesh.vertices.iter().map(|vertex| [vertex.normal.into(), Vec3::ZERO]).collect()];
            }
        }
        mesh
    }
}

/// The point of a unit circle that is this many quarter turns clockwise from its top.
fn meridian(quarters: f32) -> Vec2 {
    Vec2::new(libm::sinf(quarters * FRAC_PI_2), libm::cosf(quarters * FRAC_PI_2))
}

fn vertex(position: Vec3, normal: Vec3, uv: Vec2, bone: u16) -> Vertex {
    Vertex {
        position: position.into(),
        normal: normal.into(),
        uv: [uv.x, uv.y, uv.x, uv.y],
        color: [u16::MAX; 4],
        bones: [bone, 0, 0, 0],
        weights: Vec4::X.into(),
    }
}

impl Mesh {
    /// `vertex_at` is given fractions of the way right and down, as seen from the front.
    fn add_grid(&mut self, columns: u32, rows: u32, vertex_at: impl Fn(Vec2) -> Vertex) {
        let first = self.vertices.len() as u32;
        for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
            self.vertices.push(vertex_at(Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32)));
            if column < columns && row < rows {
                let upper = first + row * (columns + 1) + column;
                let lower = upper + columns + 1;
                self.indices.extend([upper, lower, upper + 1, upper + 1, lower, lower + 1]);
            }
        }
    }

    fn add_square(&mut self, steps: u32, centre: Vec3, right: Vec3, down: Vec3) {
        let normal = down.cross(right).normalize();
        self.add_grid(steps, steps, |uv| {
            vertex(centre + right * (2.0 * uv.x - 1.0) + down * (2.0 * uv.y - 1.0), normal, uv, 0)
        });
    }

    /// Turns an outline about y, with the seam at the back. The outline gives a point, its normal, v and a bone.
    fn add_turned(&mut self, rows: u32, outline: impl Fn(f32) -> (Vec2, Vec2, f32, u16)) {
        self.add_grid(AROUND, rows, |along| {
            let (point, normal, v, bone) = outline(along.y);
            let outward = Vec3::new(-libm::sinf(along.x * TAU), 0.0, -libm::cosf(along.x * TAU));
            let turned = |flat: Vec2| outward * flat.x + Vec3::Y * flat.y;
            vertex(turned(point), turned(normal), Vec2::new(along.x, v), bone)
        });
    }
}

/// What gives a built-in mesh its measures.
pub(super) struct Stretch {
    pub scale: Vec3,
    /// Of each bone. Only a capsule uses the second.
    pub offsets: [Vec3; 2],
    /// The weight of a torus's morph target.
    pub swell: f32,
    pub bounds: Aabb,
}

impl Stretch {
    pub fn of_sprite(first: Vec2, second: Vec2) -> Self {
        let bounds = Aabb { min: first.min(second).extend(0.0), max: first.max(second).extend(0.0) };
        Self { scale: (second - first).extend(1.0), offsets: [first.extend(0.0); 2], swell: 0.0, bounds }
    }
}

impl ShapeKind {
    pub(super) fn stretched(self) -> (BuiltIn, Stretch) {
        let round = |radius: f64, height: f64| Vec3::new(radius as f32, height as f32 / 2.0, radius as f32);
        let (built_in, reach) = match self {
            Self::Box { size } => (BuiltIn::Box, size.as_vec3() / 2.0),
            Self::Sphere { radius } => (BuiltIn::Sphere, round(radius, radius * 2.0)),
            Self::Plane { size } => (BuiltIn::Plane, Vec3::new(size.x as f32, 0.0, size.y as f32) / 2.0),
            Self::Capsule { radius, height } => (BuiltIn::Capsule, round(radius, height.max(radius * 2.0))),
            Self::Cylinder { radius, height } => (BuiltIn::Cylinder, round(radius, height)),
            Self::Torus { radius, thickness } => (BuiltIn::Torus, round(radius + thickness / 2.0, thickness)),
        };
        let (scale, rise, swell) = match self {
            Self::Plane { .. } => (reach.with_y(1.0), 0.0, 0.0),
            Self::Capsule { .. } => (Vec3::splat(reach.x), reach.y - reach.x, 0.0),
            Self::Torus { radius, thickness } => (Vec3::splat(radius as f32), 0.0, (thickness / 2.0 / radius) as f32),
            _ => (reach, 0.0, 0.0),
        };
        let offsets = [Vec3::Y * rise, Vec3::NEG_Y * rise];
        (built_in, Stretch { scale, offsets, swell, bounds: Aabb { min: -reach, max: reach } })
    }
}
