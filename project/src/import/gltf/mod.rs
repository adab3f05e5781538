//! glTF 2.0 and GLB. It reads the `gltf` crate's JSON types with every index checked,
//! because that crate's own readers panic on damaged files and refuse quantised ones.

mod clips;
mod data;
mod draco;
mod material;
mod mesh;
mod meshopt;
mod skeleton;

use super::format::without_bom;
use super::{ReadBeside, Unusable, Warning};
use data::{Data, lookup};
use glam::Mat4;
use gltf::json;
use myrio_runtime::Name;
use myrio_runtime::asset::{Aabb, Asset, Bone, ModelAsset, ModelPart};
use rustc_hash::FxHashMap;
use skeleton::Skeleton;

type Result<T> = std::result::Result<T, Unusable>;

const SUPPORTED_EXTENSIONS: [&str; 9] = [
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    material::WEBP,
    material::BASISU,
    draco::EXTENSION,
    meshopt::EXTENSIONS[0],
    meshopt::EXTENSIONS[1],
];

pub(super) fn import(
    path: &Name,
    bytes: &[u8],
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>> {
    let (root, binary) = parse(bytes)?;
    let is_unsupported = |name: &&String| !SUPPORTED_EXTENSIONS.contains(&name.as_str());
    if let Some(name) = root.extensions_required.iter().find(is_unsupported) {
        let cause = format!("it needs {name}, which Myriorama does not read; export it without");
        return Err(Unusable { code: "unsupported", cause });
    }
    let left_out = root.extensions_used.iter().filter(is_unsupported);
    warnings.extend(left_out.map(|name| ("unsupported", format!("it is shown without {name}"))));
    let mut data = Data::load(&root, path, binary, read)?;
    let skeleton = Skeleton::read(&root)?;
    let mut model = ModelAsset { rig: skeleton.rig.clone(), ..ModelAsset::default() };
    add_parts(&mut model, &mut data, &skeleton)?;
    material::read_all(&mut model, &mut data)?;
    model.validate()?;
    let clips = clips::read_all(&mut data, &skeleton, warnings)?;
    model.clips = clips.iter().map(|(name, _)| name.clone()).collect();
    let clips = clips.into_iter().map(|(name, clip)| (format!("{path}#{name}").into(), clip.into()));
    Ok([(path.clone(), model.into())].into_iter().chain(clips).collect())
}

/// The JSON, and a GLB's binary chunk.
fn parse(bytes: &[u8]) -> Result<(json::Root, Option<Vec<u8>>)> {
    const GLB_HEADER: u32 = 12;
    let (text, binary) = if bytes.starts_with(b"glTF") {
        let length = bytes.get(8..12).and_then(|length| length.try_into().ok()).map(u32::from_le_bytes);
        if length.is_none_or(|length| length < GLB_HEADER || length as usize > bytes.len()) {
            return Err("the GLB is cut short".into());
        }
        let glb = gltf::Glb::from_slice(bytes).map_err(|error| format!("it is not a whole GLB: {error}"))?;
        (glb.json, glb.bin.map(Vec::from))
    } else {
        (bytes.into(), None)
    };
    let text = without_bom(&text);
    let root = json::Root::from_slice(text)
        .or_else(|error| parse_leniently(text).ok_or_else(|| format!("it is not glTF 2.0: {error}")))?;
    if !root.asset.version.starts_with("2.") {
        return Err(format!("it is glTF {}, and only 2.0 is read", root.asset.version).into());
    }
    Ok((root, binary))
}

/// glTF allows an empty scene, a channel with no node and an index such as `1.0`, and the crate's types do not.
fn parse_leniently(text: &[u8]) -> Option<json::Root> {
    use serde_json::Value;
    fn items<'a>(object: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
        object.get_mut(key)?.as_array_mut()
    }
    let mut root = super::format::parse_json(text).ok()?;
    for scene in items(&mut root, "scenes").into_iter().flatten() {
        scene.as_object_mut()?.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in items(&mut root, "animations").into_iter().flatten() {
        items(animation, "channels")?.retain(|channel| !channel["target"]["node"].is_null());
    }
    json::Root::from_slice(root.to_string().as_bytes()).ok()
}

fn add_parts(model: &mut ModelAsset, data: &mut Data, skeleton: &Skeleton) -> Result<()> {
    let root = data.root;
    let (mut skins, mut meshes) = (FxHashMap::default(), FxHashMap::default());
    for &index in &skeleton.shown {
        let node = &root.nodes[index];
        let Some(mesh_index) = node.mesh else { continue };
        for (number, primitive) in lookup(&root.meshes, mesh_index, "mesh")?.primitives.iter().enumerate() {
            let skin = node.skin.filter(|_| mesh::is_skinned(primitive));
            let key = (mesh_index.value(), number, skin.is_some());
            if let std::collections::hash_map::Entry::Vacant(entry) = meshes.entry(key) {
                let mesh = mesh::read(data, primitive, skin.is_some())?;
                entry.insert(mesh.as_ref().map(|mesh| (model.meshes.len() as u32, mesh::bounds_by_bone(mesh))));
                model.meshes.extend(mesh);
            }
            let Some((mesh, bounds)) = &meshes[&key] else { continue };
            let bones = match skins.entry(skin.map(|skin| skin.value()).ok_or(index)) {
                std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
                vacant => {
                    let first = model.bones.len();
                    match skin {
                        Some(skin) => {
                            model.bones.extend(skin_bones(data, skeleton, lookup(&root.skins, skin, "skin")?)?)
                        }
                        None => model.bones.push(skeleton.bone(index, Mat4::IDENTITY)),
                    }
                    vacant.or_insert(first..model.bones.len())
                }
            };
            if bounds.len() > bones.len() {
                return Err("a vertex names a joint that its skin lacks".into());
            }
            data.spend(bounds.len())?;
            for (bone, more) in model.bones[bones.clone()].iter_mut().zip(bounds) {
                bone.bounds = bone.bounds.into_iter().chain(*more).reduce(Aabb::union);
            }
            primitive.material.map(|material| lookup(&root.materials, material, "material")).transpose()?;
            // The default material comes after the file's own.
            let material = primitive.material.map_or(root.materials.len(), |material| material.value()) as u32;
            model.parts.push(ModelPart {
                mesh: *mesh,
                material,
                first_bone: bones.start as u32,
                first_morph: skeleton.morphs[index].start as u32,
            });
        }
    }
    Ok(())
}

fn skin_bones(data: &mut Data, skeleton: &Skeleton, skin: &json::Skin) -> Result<Vec<Bone>> {
    let columns = skin.inverse_bind_matrices.map(|accessor| data.read(accessor)).transpose()?;
    let bone = |(number, node): (usize, &json::Index<json::Node>)| {
        let matrix = match columns.as_ref().map(|columns| columns.get(number * 4..number * 4 + 4)) {
            Some(Some(&[x, y, z, w])) => Mat4::from_cols(x, y, z, w),
            Some(_) => return Err("a skin has fewer bind matrices than joints".into()),
            None => Mat4::IDENTITY,
        };
        Ok(skeleton.bone(node.value(), matrix))
    };
    skin.joints.iter().enumerate().map(bone).collect()
}
