use super::data::{Data, lookup, valid};
use super::{Result, draco};
use glam::{Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::{accessor::Type, validation::Checked};
use myrio_runtime::asset::{Aabb, Mesh, Topology, Vertex};

pub(super) fn is_skinned(primitive: &Primitive) -> bool {
    [Semantic::Joints(0), Semantic::Weights(0)]
        .into_iter()
        .all(|name| primitive.attributes.contains_key(&Checked::Valid(name)))
}

/// `None` for a primitive with nothing to draw.
pub(super) fn read(data: &mut Data, primitive: &Primitive, is_skinned: bool) -> Result<Option<Mesh>> {
    let unpacked_triangles = draco::unpack(data, primitive)?;
    let accessor = |name| primitive.attributes.get(&Checked::Valid(name)).copied();
    let Some(positions) = accessor(Semantic::Positions).map(|index| data.read(index)).transpose()? else {
        return Ok(None);
    };
    let count = positions.len();
    let per_vertex = |data: &mut Data, index: Option<_>| match index.map(|index| data.read(index)).transpose()? {
        Some(values) if values.len() != count => Result::Err("a mesh's attributes differ in length".into()),
        values => Ok(values.unwrap_or_default()),
    };
    let blank = Vertex { color: [u16::MAX; 4], weights: Vec4::X.into(), ..Vertex::default() };
    let mut vertices: Vec<_> =
        positions.iter().map(|position| Vertex { position: position.truncate().into(), ..blank }).collect();
    for (vertex, normal) in vertices.iter_mut().zip(per_vertex(data, accessor(Semantic::Normals))?) {
        vertex.normal = normal.truncate().into();
    }
    for set in 0..2 {
        for (vertex, uv) in vertices.iter_mut().zip(per_vertex(data, accessor(Semantic::TexCoords(set as u32)))?) {
            vertex.uv[set * 2..][..2].copy_from_slice(&[uv.x, uv.y]);
        }
    }
    if let Some(colors) = accessor(Semantic::Colors(0)) {
        let has_alpha = lookup(&data.root.accessors, colors, "accessor")?.type_ == Checked::Valid(Type::Vec4);
        for (vertex, color) in vertices.iter_mut().zip(per_vertex(data, Some(colors))?) {
            let color = if has_alpha { color } else { color.with_w(1.0) };
            vertex.color = color.to_array().map(|channel| (channel * 65_535.0).round() as u16);
        }
    }
    if is_skinned {
        let mut sets = Vec::new();
        for set in
            (0..).take_while(|set| accessor(Semantic::Joints(*set)).and(accessor(Semantic::Weights(*set))).is_some())
        {
            sets.push((
                per_vertex(data, accessor(Semantic::Joints(set)))?,
                per_vertex(data, accessor(Semantic::Weights(set)))?,
            ));
        }
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let influences = sets
                .iter()
                .flat_map(|(joints, weights)| joints[index].to_array().into_iter().zip(weights[index].to_array()));
            set_influences(vertex, influences.collect());
        }
    }
    let mut morphs = Vec::new();
    for target in primitive.targets.iter().flatten() {
        data.spend(count)?;
        let offsets = [per_vertex(data, target.positions)?, per_vertex(data, target.normals)?];
        morphs.push(
            (0..count)
                .map(|index| {
                    offsets.each_ref().map(|all| all.get(index).map_or(Vec3::ZERO, |offset| offset.truncate()))
                })
                .collect(),
        );
    }
    let mode = valid(primitive.mode, "primitive mode")?;
    let (topology, indices) = match (unpacked_triangles.filter(|_| mode != Mode::Points), primitive.indices) {
        (Some(triangles), _) => (Topology::Triangles, triangles),
        (None, Some(index)) => as_list(mode, data.read_indices(index)?),
        (None, None) => as_list(mode, (0..count as u32).collect()),
    };
    Ok((count > 0 && !indices.is_empty()).then_some(Mesh { topology, vertices, indices, morphs }))
}

/// Keeps the four heaviest, and makes them add up to 1, which exporters do not always do.
fn set_influences(vertex: &mut Vertex, mut influences: Vec<(f32, f32)>) {
    influences.sort_by(|one, other| other.1.total_cmp(&one.1));
    influences.truncate(4);
    vertex.bones[0] = influences[0].0 as u16;
    influences.retain(|(_, weight)| *weight > 0.0);
    let total: f32 = influences.iter().map(|(_, weight)| weight).sum();
    for (slot, (joint, weight)) in influences.into_iter().enumerate() {
        (vertex.bones[slot], vertex.weights[slot]) = (joint as u16, weight / total);
    }
}

fn as_list(mode: Mode, mut listed: Vec<u32>) -> (Topology, Vec<u32>) {
    match mode {
        Mode::Points => (Topology::Points, listed),
        Mode::Lines => (Topology::Lines, listed),
        Mode::Triangles => (Topology::Triangles, listed),
        Mode::LineStrip | Mode::LineLoop => {
            listed.extend(listed.first().copied().filter(|_| mode == Mode::LineLoop));
            (Topology::Lines, listed.windows(2).flatten().copied().collect())
        }
        Mode::TriangleStrip => {
            let triangle =
                |(number, v): (usize, &[u32])| if number % 2 == 0 { [v[0], v[1], v[2]] } else { [v[0], v[2], v[1]] };
            (Topology::Triangles, listed.windows(3).enumerate().flat_map(triangle).collect())
        }
        Mode::TriangleFan => {
            (Topology::Triangles, listed.windows(2).skip(1).flat_map(|v| [v[0], v[1], listed[0]]).collect())
        }
    }
}

/// For each bone, a box around the vertices that follow it, wherever morph weights from 0 to 1 put them.
pub(super) fn bounds_by_bone(mesh: &Mesh) -> Vec<Option<Aabb>> {
    let mut boxes: Vec<Option<Aabb>> = Vec::new();
    for (index, vertex) in mesh.vertices.iter().enumerate() {
        let offsets = mesh.morphs.iter().map(|target| target[index][0]);
        let still = Aabb { min: vertex.position.into(), max: vertex.position.into() };
        let reach = offsets.fold(still, |reach, offset| Aabb {
            min: reach.min + offset.min(Vec3::ZERO),
            max: reach.max + offset.max(Vec3::ZERO),
        });
        for (bone, _) in
            vertex.bones.into_iter().map(usize::from).zip(vertex.weights).filter(|(_, weight)| *weight > 0.0)
        {
            boxes.resize(boxes.len().max(bone + 1), None);
            boxes[bone] = Some(boxes[bone].map_or(reach, |so_far| so_far.union(reach)));
        }
    }
    boxes
}
