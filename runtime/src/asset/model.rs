use super::ImageAsset;
use crate::{Name, pose::Rig};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat3, Mat4, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelAsset {
    pub rig: Rig,
    pub bones: Vec<Bone>,
    pub parts: Vec<ModelPart>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<ImageAsset>,
    /// Each is an asset of its own, at `file#name`.
    pub clips: Vec<Name>,
}

/// What vertices follow: a joint of a skin, or the node of a rigid part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bone {
    pub joint: Option<u32>,
    pub joint_from_mesh: Mat4,
    /// Around the vertices that follow it, in the mesh's space.
    pub bounds: Option<Aabb>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelPart {
    pub mesh: u32,
    pub material: u32,
    /// Vertices count their bones from here.
    pub first_bone: u32,
    /// Where the weights of the mesh's morph targets begin, among the rig's.
    pub first_morph: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topology {
    Points,
    Lines,
    Triangles,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// For each morph target and vertex, the offsets of position and normal.
    pub morphs: Vec<Vec<[Vec3; 2]>>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Vertex {
    pub position: [f32; 3],
    /// Zero for flat shading.
    pub normal: [f32; 3],
    /// Two sets of texture coordinates.
    pub uv: [f32; 4],
    /// Linear, with 65,535 for 1.
    pub color: [u16; 4],
    pub bones: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Alpha {
    Opaque,
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    pub image: u32,
    pub second_uv: bool,
    pub transform: Affine2,
    pub wrap: [Wrap; 2],
    pub nearest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureSlot {
    BaseColor,
    MetallicRoughness,
    Normal,
    Occlusion,
    Emissive,
}

impl TextureSlot {
    pub const ALL: [Self; 5] =
        [Self::BaseColor, Self::MetallicRoughness, Self::Normal, Self::Occlusion, Self::Emissive];
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn corners(self) -> [Vec3; 8] {
        let pick = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] };
        std::array::from_fn(|corner| Vec3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2)))
    }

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
