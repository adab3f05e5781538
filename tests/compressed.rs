//! Compressed glTF reads as the plain file does, and a damaged or swollen one is refused.

use crate::support::{Folder, assets};
use glam::{Vec2, Vec3};
use myrio_project::import::lone_file;
use myrio_runtime::Flicks;
use myrio_runtime::asset::{Asset, ModelAsset, Vertex};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};
use std::{fs, sync::Arc};

const MESHES: [&str; 5] = ["quantised", "meshopt-ext", "meshopt-khr", "draco", "draco-sequential"];
const TEXTURES: [&str; 3] = ["webp", "ktx2-etc1s", "ktx2-uastc"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/compressed/{name}.glb"))
}

/// A model, and its triangles' corners as the first clip, if any, poses them at 0.5 s.
struct Posed {
    model: Arc<ModelAsset>,
    corners: Vec<(Vec3, Vec3, Vec2, Vertex)>,
}

fn posed(path: &Path) -> Posed {
    let (assets, warnings) = lone_file(path).unwrap();
    assert_eq!(warnings, []);
    let Asset::Model(model) = &assets[0].1 else { panic!("not a model") };
    let pose = match assets.get(1) {
        Some((_, Asset::Clip(clip))) => {
            model.rig.sample(clip.joints.as_ref().unwrap(), Flicks::from_seconds(0.5)).unwrap()
        }
        _ => model.rig.rest_pose().clone(),
    };
    let mut corners = Vec::new();
    for part in &model.parts {
        let (mesh, texture) = (&model.meshes[part.mesh as usize], &model.materials[part.material as usize].textures[0]);
        for vertex in mesh.indices.iter().map(|index| mesh.vertices[*index as usize]) {
            let matrices =
                vertex.bones.iter().zip(vertex.weights).filter(|(_, weight)| *weight > 0.0).map(|(bone, weight)| {
                    let bone = &model.bones[part.first_bone as usize + usize::from(*bone)];
                    bone.joint.map_or(glam::Mat4::IDENTITY, |joint| pose.joints[joint as usize])
                        * bone.joint_from_mesh
                        * weight
                });
            let (skin, uv): (glam::Mat4, _) = (matrices.sum(), Vec2::from_slice(&vertex.uv));
            let uv = texture.as_ref().map_or(uv, |texture| texture.transform.transform_point2(uv));
            let normal = skin.transform_vector3(vertex.normal.into()).normalize_or_zero();
            corners.push((skin.transform_point3(vertex.position.into()), normal, uv, vertex));
        }
    }
    Posed { model: model.clone(), corners }
}

/// Encoders reorder, so each triangle looks for one with the same corners, wound the same way.
#[track_caller]
fn assert_same_triangles(plain: &Posed, packed: &Posed, name: &str) {
    assert_eq!(plain.corners.len(), packed.corners.len(), "{name}");
    let size = plain.corners.iter().map(|corner| corner.0.distance(plain.corners[0].0)).fold(0.0, f32::max);
    let is_alike = |one: &(Vec3, Vec3, Vec2, Vertex), other: &(Vec3, Vec3, Vec2, Vertex)| {
        one.0.distance(other.0) < size * 3e-3
            && one.1.distance(other.1) < 0.05
            && one.2.distance(other.2) < 3e-3
            && one.3.color.iter().zip(other.3.color).all(|(one, other)| one.abs_diff(other) < 700)
    };
    for triangle in plain.corners.chunks(3) {
        let is_same =
            |other: &[_]| (0..3).any(|turn| (0..3).all(|at| is_alike(&triangle[at], &other[(at + turn) % 3])));
        assert!(packed.corners.chunks(3).any(is_same), "{name} lacks {triangle:?}");
    }
}

/// The mean difference of a channel, out of 255.
fn texture_difference(one: &Posed, other: &Posed) -> f64 {
    let [one, other] = [one, other].map(|posed| image::load_from_memory(&posed.model.images[0].encoded).unwrap());
    let one = one.resize_exact(other.width(), other.height(), image::imageops::Triangle).into_rgba8();
    let total: f64 =
        one.iter().zip(other.into_rgba8().iter()).map(|(one, other)| f64::from(one.abs_diff(*other))).sum();
    total / one.len() as f64
}

#[test]
fn each_encoder_gives_the_plain_files_triangles_and_texture() {
    let plain = posed(&fixture("plain"));
    assert_eq!(plain.corners.len(), 240);
    for name in MESHES.into_iter().chain(TEXTURES) {
        let packed = posed(&fixture(name));
        assert_same_triangles(&plain, &packed, name);
        let difference = texture_difference(&plain, &packed);
        assert!(difference <= if name.starts_with("ktx2") { 4.0 } else { 0.0 }, "{name}: {difference}");
    }
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn other_peoples_compressed_models_match_their_plain_ones() {
    let sample = |file: &str| posed(&assets().join("gltf").join(file));
    for name in ["Box", "RiggedFigure", "CesiumMan"] {
        let [plain, packed] = [format!("{name}/glTF-Binary/{name}.glb"), format!("{name}/glTF-Draco/{name}.gltf")];
        assert_same_triangles(&sample(&plain), &sample(&packed), name);
    }
    for name in TEXTURES {
        let difference =
            texture_difference(&sample("Fox/glTF-Binary/Fox.glb"), &sample(&format!("Fox/variants/Fox-{name}.glb")));
        assert!(difference < 3.0, "{name}: {difference}");
    }
}

/// A fixture's JSON and binary chunk.
fn taken_apart(name: &str) -> (Json, Vec<u8>) {
    let bytes = fs::read(fixture(name)).unwrap();
    let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut model: Json = serde_json::from_slice(&bytes[20..end]).unwrap();
    model["buffers"][0]["uri"] = "horn.bin".into();
    (model, bytes[end + 8..].to_vec())
}

#[track_caller]
fn assert_refused(name: &str, words: &str, spoil: impl FnOnce(&mut Json, &mut Vec<u8>)) {
    let ((mut model, mut binary), folder) = (taken_apart(name), Folder::new());
    spoil(&mut model, &mut binary);
    folder.write("horn.gltf", model.to_string()).write("horn.bin", binary);
    folder.run("inspect horn.gltf").exits(1).says("horn.gltf").says(words);
}

fn packed_view(model: &mut Json) -> &mut Json {
    model["bufferViews"].as_array_mut().unwrap().iter_mut().find(|view| view.get("extensions").is_some()).unwrap()
}

/// Sets a number in the KTX2 header.
fn set_header(binary: &mut [u8], offset: usize, number: u32) {
    let start = binary.windows(6).position(|bytes| bytes == b"KTX 20").unwrap() - 1 + offset;
    binary[start..start + 4].copy_from_slice(&number.to_le_bytes());
}

#[test]
fn a_small_file_cannot_ask_for_gigabytes() {
    assert_refused("meshopt-ext", "unpacks to more than 1024 MiB", |model, _| {
        let view = packed_view(model);
        let settings = &mut view["extensions"]["EXT_meshopt_compression"];
        (settings["count"], settings["byteStride"]) = (json!(1 << 29), json!(8));
        view["byteLength"] = json!(1u64 << 32);
    });
    assert_refused("meshopt-ext", "do not make up its length", |model, _| {
        packed_view(model)["extensions"]["EXT_meshopt_compression"]["count"] = json!(u64::MAX);
    });
    assert_refused("draco", "more than 50000000", |model, _| {
        model["accessors"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|accessor| accessor["count"] = json!(1u64 << 40));
    });
    assert_refused("ktx2-etc1s", "at most 16384 px", |_, binary| set_header(binary, 20, 1 << 20));
    assert_refused("ktx2-uastc", "claims more data", |_, binary| set_header(binary, 100, 1 << 20));
}

#[test]
fn damage_is_named() {
    assert_refused("meshopt-khr", "meshopt data is damaged", |_, binary| binary.fill(0xa1));
    assert_refused("meshopt-ext", "meshopt settings are wrong", |model, _| {
        packed_view(model)["extensions"]["EXT_meshopt_compression"]["mode"] = "SQUARES".into();
    });
    assert_refused("meshopt-ext", "cut short", |_, binary| binary.truncate(400));
    assert_refused("draco", "Draco data is damaged", |_, binary| binary.fill(7));
    assert_refused("draco", "Draco data has no POSITION", |model, _| {
        model["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"]["attributes"]["POSITION"] =
            99.into();
    });
    assert_refused("ktx2-etc1s", "image 0: it is not a whole KTX2", |_, binary| set_header(binary, 48, u32::MAX));
}

#[test]
fn random_damage_loads_or_is_refused() {
    let rounds = std::env::var("MYRIO_DAMAGE_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut random, folder) = (fastrand::Rng::with_seed(4), Folder::new());
    for name in ["meshopt-ext", "meshopt-khr", "draco", "draco-sequential", "ktx2-etc1s", "ktx2-uastc"] {
        let (model, binary) = taken_apart(name);
        folder.write("horn.gltf", model.to_string());
        let texture = binary.windows(6).position(|bytes| bytes == b"KTX 20");
        let target = texture.map_or(0..binary.len(), |start| start..binary.len().min(start + 400));
        let is_refused = |_: &usize| {
            let mut binary = binary.clone();
            (0..random.usize(1..4)).for_each(|_| binary[random.usize(target.clone())] = random.u8(..));
            lone_file(&folder.write("horn.bin", binary).path().join("horn.gltf")).is_err()
        };
        assert!((0..rounds).filter(is_refused).count() > 0, "{name}");
    }
}
