//! The points of meshes and paths. The file has them in the slot's space, and a rig in the space of each bone.

use super::values::{self, FLIP};
use super::{Json, Reader, Result};
use crate::import::spine::skins::pairs;
use glam::{Affine2, Mat2, Vec2};
use myrio_runtime::Name;
use myrio_runtime::skeleton::{Influence, Points};
use rustc_hash::FxHashMap;

/// How the file names a display.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Address {
    pub skin: Name,
    pub slot: u32,
    pub name: Name,
}

pub(super) struct Mesh {
    pub address: Address,
    /// The mesh whose deform keys move it.
    pub keyed_as: Address,
    pub attachment: u32,
    pub binding: Binding,
}

/// For each offset that a rig's deform key has, which of the file's points it comes from, and how it is turned.
#[derive(PartialEq)]
pub(super) struct Binding(Vec<(usize, Mat2)>);

impl Binding {
    pub fn point_count(&self) -> usize {
        self.0.last().map_or(0, |(point, _)| point + 1)
    }

    pub fn offset_count(&self) -> usize {
        self.0.len()
    }

    pub fn offsets(&self, in_file: &[f32]) -> Vec<Vec2> {
        let in_file = pairs(in_file);
        self.0.iter().map_while(|(point, axes)| Some(*axes * *in_file.get(*point)?)).collect()
    }
}

impl Reader<'_> {
    /// A shared mesh follows the keys of its source, unless it is turned differently and so needs its own.
    pub(super) fn link_shared_meshes(&mut self) {
        let sources: FxHashMap<_, _> = self.meshes.iter().map(|mesh| (&mesh.address, mesh)).collect();
        for mesh in self.meshes.iter().filter(|mesh| mesh.keyed_as != mesh.address) {
            let source = sources.get(&mesh.keyed_as).filter(|source| source.binding == mesh.binding);
            self.rig.attachments[mesh.attachment as usize].follows = source.map(|source| source.attachment);
        }
    }
}

/// `frame` is the display's transform, which weights override. `bones` has the rig's index for each of the file's.
pub(super) fn points(json: Json, frame: Affine2, bones: &[u32]) -> Result<(Points, Binding)> {
    let (vertices, flip) = (pairs(&json.numbers("vertices")?), Affine2::from_scale(FLIP));
    if !values::has(json, "weights") {
        let frame = frame * flip;
        let binding = Binding((0..vertices.len()).map(|point| (point, frame.matrix2)).collect());
        return Ok((Points::Rigid(vertices.iter().map(|point| frame.transform_point2(*point)).collect()), binding));
    }
    let (poses, weights) = (bind_poses(json)?, json.numbers("weights")?);
    let (mut counts, mut influences, mut binding, mut rest) = (Vec::new(), Vec::new(), Vec::new(), &weights[..]);
    while let [count, later @ ..] = rest {
        let shares = later.as_chunks().0.get(..*count as usize).ok_or("its \"weights\" end too soon")?;
        for &[listed, weight] in shares {
            let bone = bones.get(listed as usize).filter(|_| listed >= 0.0);
            let bone =
                *bone.ok_or_else(|| format!("its \"weights\" name bone {listed}, and there are {}", bones.len()))?;
            // Without poses, there is a vertex for each weight, already in its bone's space.
            let (point, bone_from_slot) = match &poses {
                None => (influences.len(), flip),
                Some(poses) => {
                    let pose = poses.get(&(listed as usize));
                    (counts.len(), flip * *pose.ok_or_else(|| format!("its \"bonePose\" lacks bone {listed}"))?)
                }
            };
            let vertex = vertices.get(point).ok_or("it has more \"weights\" than \"vertices\"")?;
            influences.push(Influence { bone, position: bone_from_slot.transform_point2(*vertex), weight });
            binding.push((point, bone_from_slot.matrix2));
        }
        counts.push(shares.len() as u32);
        rest = &later[shares.len() * 2..];
    }
    Ok((Points::Weighted { counts, influences }, Binding(binding)))
}

/// By a bone's place in the file, what took the slot's space to the bone's when the mesh was bound. y is down.
fn bind_poses(json: Json) -> Result<Option<FxHashMap<usize, Affine2>>> {
    if !values::has(json, "bonePose") {
        return Ok(None);
    }
    let slot = json.numbers("slotPose")?;
    let rig_from_slot = Affine2::from_cols_array(slot.first_chunk().ok_or("its \"slotPose\" has not six numbers")?);
    let pose = |&[bone, ref matrix @ ..]: &[f32; 7]| {
        let pose = Some(Affine2::from_cols_array(matrix).inverse() * rig_from_slot).filter(Affine2::is_finite);
        Ok((bone as usize, pose.ok_or_else(|| format!("its \"bonePose\" scales bone {bone} to nothing"))?))
    };
    json.numbers("bonePose")?.as_chunks().0.iter().map(pose).collect::<Result<_>>().map(Some)
}
