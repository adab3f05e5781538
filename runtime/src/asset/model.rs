use super::ImageAsset;
use crate::{Name, pose::Rig};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat3, Mat4, Vec3};
use serde::{Deserialize, Serialize};

/// A 3D model as import leaves it. Its lists refer to each other by index.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelAsset {
    /// Its joints and morph weights, which clips move.
    pub rig: Rig,
    /// What the vertices of its parts follow.
    pub bones: Vec<Bone>,
    /// What is drawn.
    pub parts: Vec<ModelPart>,
    /// Parts may share them.
    pub meshes: Vec<Mesh>,
    /// Parts may share them.
    pub materials: Vec<Material>,
    /// The pictures that its textures read.
    pub images: Vec<ImageAsset>,
    /// Each is an asset of its own, at `file#name`.
    pub clips: Vec<Name>,
}

/// What vertices follow: a joint of a skin, or the node of a rigid part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bone {
    /// In the model's rig. `None` for one that no clip moves.
    pub joint: Option<u32>,
    /// For a skin, the inverse bind matrix.
    pub joint_from_mesh: Mat4,
    /// Around the vertices that follow it, in the mesh's space.
    pub bounds: Option<Aabb>,
}

/// One mesh, drawn with one material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelPart {
    /// In [`ModelAsset::meshes`].
    pub mesh: u32,
    /// In [`ModelAsset::materials`].
    pub material: u32,
    /// Vertices count their bones from here.
    pub first_bone: u32,
    /// Where the weights of the mesh's morph targets begin, among the rig's.
    pub first_morph: u32,
}

/// What a mesh's indices make, taken one, two or three at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Topology {
    Points,
    Lines,
    Triangles,
}

/// Vertices and indices, as the GPU is given them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Mesh {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// For each morph target and vertex, the offsets of position and normal.
    pub morphs: Vec<Vec<[Vec3; 2]>>,
}

/// One vertex, laid out as the GPU reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: [f32; 3],
    /// Zero for flat shading.
    pub normal: [f32; 3],
    /// Two sets of texture coordinates.
    pub uv: [f32; 4],
    /// Linear, with 65,535 for 1.
    pub color: [u16; 4],
    /// Counted from [`ModelPart::first_bone`].
    pub bones: [u16; 4],
    /// How much it follows each of its bones.
    pub weights: [f32; 4],
}

/// What a material's alpha means, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Alpha {
    /// It is ignored.
    Opaque,
    /// The surface has holes where it is below this.
    Mask(f32),
    /// The surface is see-through.
    Blend,
}

/// What a texture shows past its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

/// An image of the model, and how it is sampled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    /// In [`ModelAsset::images`].
    pub image: u32,
    /// Whether it reads the second set of texture coordinates.
    pub second_uv: bool,
    /// Applied to those coordinates.
    pub transform: Affine2,
    /// Along u, then v.
    pub wrap: [Wrap; 2],
    /// Whether texels stay sharp, as for pixel art.
    pub nearest: bool,
}

/// What a texture is for, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum TextureSlot {
    BaseColor,
    MetallicRoughness,
    Normal,
    Occlusion,
    Emissive,
}

impl TextureSlot {
    /// In the order of their discriminants, so a slot cast to `usize` is its index.
    pub const ALL: [Self; 5] =
        [Self::BaseColor, Self::MetallicRoughness, Self::Normal, Self::Occlusion, Self::Emissive];
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Material {
    pub base_color: [f32; 4],
    pub emissive: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub alpha: Alpha,
    pub unlit: bool,
    pub double_sided: bool,
    /// In the order of [`TextureSlot::ALL`].
    pub textures: [Option<Texture>; 5],
}

/// A box whose sides are along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    /// The least coordinate along each axis.
    pub min: Vec3,
    /// The greatest coordinate along each axis.
    pub max: Vec3,
}

impl Aabb {
    /// `None` if there are no points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Halfway between its corners.
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// Its whole width, height and depth.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Bits 0, 1 and 2 of a corner's index say whether its x, y and z are the greatest.
    pub fn corners(self) -> [Vec3; 8] {
        let pick = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] };
        std::array::from_fn(|corner| Vec3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2)))
    }

    /// The box around this one once it is moved, so it grows when it is turned. The matrix is affine.
    pub fn transformed(self, matrix: &Mat4) -> Self {
        let centre = matrix.transform_point3(self.centre());
        let reach = Mat3::from_mat4(*matrix).abs() * self.size() / 2.0;
        Self { min: centre - reach, max: centre + reach }
    }
}

impl Bone {
    /// `joints` are a pose's model-space matrices.
    pub fn model_from_mesh(&self, joints: &[Mat4]) -> Mat4 {
        self.joint.map_or(self.joint_from_mesh, |joint| joints[joint as usize] * self.joint_from_mesh)
    }
}

impl ModelAsset {
    /// A box that holds the posed model, quick to find but not tight.
    pub fn loose_bounds(&self, joints: &[Mat4]) -> Option<Aabb> {
        let boxes = self.bones.iter().filter_map(|bone| Some(bone.bounds?.transformed(&bone.model_from_mesh(joints))));
        boxes.reduce(Aabb::union)
    }

    /// The box around every posed vertex.
    pub fn exact_bounds(&self, joints: &[Mat4], morphs: &[f32]) -> Option<Aabb> {
        let bones: &Vec<_> = &self.bones.iter().map(|bone| bone.model_from_mesh(joints)).collect();
        Aabb::around(self.parts.iter().flat_map(|part| self.posed_vertices(part, bones, morphs)))
    }

    /// Where a part's vertices are, given a matrix for each of the model's bones.
    pub(crate) fn posed_vertices(
        &self,
        part: &ModelPart,
        bones: &[Mat4],
        morphs: &[f32],
    ) -> impl Iterator<Item = Vec3> {
        let mesh = &self.meshes[part.mesh as usize];
        mesh.vertices.iter().enumerate().map(move |(index, vertex)| {
            let targets = mesh.morphs.iter().zip(&morphs[part.first_morph as usize..]);
            let offset: Vec3 = targets.map(|(target, weight)| target[index][0] * *weight).sum();
            let position = Vec3::from(vertex.position) + offset;
            let follow = |(bone, weight): (u16, f32)| {
                bones[part.first_bone as usize + usize::from(bone)].transform_point3(position) * weight
            };
            vertex.bones.into_iter().zip(vertex.weights).map(follow).sum()
        })
    }

    /// Checks every index, so that posing and drawing need not.
    pub fn validate(&self) -> Result<(), &'static str> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        self.rig.validate()?;
        let mut joints = self.bones.iter().filter_map(|bone| bone.joint);
        require(joints.all(|joint| (joint as usize) < self.rig.joint_count()), "a bone names a missing joint")?;
        let mut textures = self.materials.iter().flat_map(|material| material.textures.iter().flatten());
        require(textures.all(|texture| (texture.image as usize) < self.images.len()), "a texture has no image")?;
        let mut highest_bones = Vec::new();
        for mesh in &self.meshes {
            let count = mesh.vertices.len();
            require(count > 0 && !mesh.indices.is_empty(), "a mesh is empty")?;
            require(mesh.indices.iter().all(|&index| (index as usize) < count), "an index is past the last vertex")?;
            require(mesh.morphs.iter().all(|target| target.len() == count), "a morph target has the wrong length")?;
            highest_bones.push(mesh.vertices.iter().flat_map(|vertex| vertex.bones).max().unwrap_or(0));
        }
        for part in &self.parts {
            let mesh = self.meshes.get(part.mesh as usize).ok_or("a part names a missing mesh")?;
            require((part.material as usize) < self.materials.len(), "a part names a missing material")?;
            let last_bone = u64::from(part.first_bone) + u64::from(highest_bones[part.mesh as usize]);
            require(last_bone < self.bones.len() as u64, "a vertex names a missing joint")?;
            let morphs_end = u64::from(part.first_morph) + mesh.morphs.len() as u64;
            require(morphs_end <= self.rig.morph_count() as u64, "a morph target has no weight")?;
        }
        Ok(())
    }
}
