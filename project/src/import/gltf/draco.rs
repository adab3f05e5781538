//! Primitives compressed with `KHR_draco_mesh_compression`.

use super::Result;
use super::data::{Data, lookup, valid};
use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use gltf::json::{self, Index, mesh::Primitive, validation::Checked};
use serde::Deserialize;
use std::collections::BTreeMap;

pub(super) const EXTENSION: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer_view: Index<json::buffer::View>,
    /// Each attribute's id in the compressed mesh.
    attributes: BTreeMap<String, u32>,
}

/// Has the primitive's accessors read as what it unpacks to, and returns its triangles.
/// `None` for a primitive that is not compressed.
pub(super) fn unpack(data: &mut Data, primitive: &Primitive) -> Result<Option<Vec<u32>>> {
    data.stand_ins.clear();
    let Some(extension) = primitive.extensions.as_ref().and_then(|all| all.others.get(EXTENSION)) else {
        return Ok(None);
    };
    let packed =
        Packed::deserialize(extension).map_err(|error| format!("a mesh's Draco settings are wrong: {error}"))?;
    let mesh = decode(data, primitive, packed.buffer_view)?;
    for (semantic, index) in &primitive.attributes {
        let Checked::Valid(semantic) = semantic else { continue };
        let name = semantic.to_string();
        let Some(id) = packed.attributes.get(&name) else { continue };
        let width = valid(lookup(&data.root.accessors, *index, "accessor")?.type_, "accessor type")?.multiplicity();
        let attribute = mesh.attribute_by_unique_id(*id).filter(|found| usize::from(found.num_components()) == width);
        let attribute = attribute.ok_or_else(|| format!("a mesh's Draco data has no {name} of {width} numbers"))?;
        data.spend(mesh.num_points().saturating_mul(width.div_ceil(4)))?;
        data.stand_ins.insert(index.value(), attribute.read_f32s(mesh.num_points(), width));
    }
    Ok(Some(mesh.faces().iter().flatten().map(|point| point.0).collect()))
}

/// A few bytes of Draco can stand for millions of points, so it is held to what the accessors declare.
/// Exporters count before Draco splits points at seams, hence the slack.
fn decode(data: &mut Data, primitive: &Primitive, view: Index<json::buffer::View>) -> Result<Mesh> {
    const BYTES_PER_POINT: u64 = 256;
    let mut declared = 0;
    for index in primitive.attributes.values().chain(&primitive.indices) {
        declared = declared.max(lookup(&data.root.accessors, *index, "accessor")?.count.0);
    }
    data.spend(declared.try_into().unwrap_or(usize::MAX))?;
    let most = 2 * declared + 1024;
    let limits = DecodeLimits::default();
    let most_bytes = limits.max_decoded_bytes.min(most * BYTES_PER_POINT);
    let limits = limits.with_max_points(most).with_max_faces(most).with_max_decoded_bytes(most_bytes);
    let mut mesh = Mesh::new();
    match MeshDecoder::new().decode(&mut DecoderBuffer::new(data.view(view)?.0).with_limits(limits), &mut mesh) {
        Ok(()) => Ok(mesh),
        Err(error) if error.kind() == ErrorKind::LimitExceeded => {
            Err("a mesh's Draco data holds more than its accessors declare".into())
        }
        Err(error) => Err(format!("a mesh's Draco data is damaged: {}", error.message()).into()),
    }
}
