//! Running the real binary, and making projects and art for it.

use myrio_project::{Compiler, Project};
use myrio_runtime::{Registry, World};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.err, self.out);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "expected {words:?} in:\n{}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Json> {
        json_lines(&self.out)
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn json_lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs `myrio` in `folder`, with no display.
pub fn myrio(folder: &Path, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_myrio"));
    command.current_dir(folder).args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Other people's art, which is not in this repository.
pub fn assets() -> PathBuf {
    std::path::absolute(std::env::var_os("MYRIO_ASSETS").expect("MYRIO_ASSETS names the folder of test art")).unwrap()
}

/// Every file under a folder, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut waiting, mut files) = (vec![folder.to_owned()], BTreeMap::new());
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            files.insert(path.strip_prefix(folder).unwrap().to_owned(), fs::read(&path).unwrap());
        }
    }
    files
}

/// One line of a scene.
pub fn entity(id: &str, components: &str) -> String {
    format!("(id: \"{id}\", components: [{components}])")
}

pub fn child(parent: &str, id: &str, components: &str) -> String {
    format!("(id: \"{id}\", parent: \"{parent}\", components: [{components}])")
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A project with a 64 × 64 screen. Its first entity is on line 2 of `main.scene.ron`.
    pub fn project(entities: &[String]) -> Self {
        let folder = Self::new();
        folder.write("project.ron", r#"Project(version: 1, screen: (64, 64), start: "main.scene.ron")"#);
        folder.write("main.scene.ron", format!("Scene(version: 1, entities: [\n{}\n])\n", entities.join(",\n")));
        folder
    }

    /// A copy of `tests/arcade`, which has four bundles.
    pub fn arcade() -> Self {
        Self::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/arcade"))
    }

    pub fn copy_of(original: &Path) -> Self {
        let folder = Self::new();
        for (file, bytes) in files_in(original) {
            folder.write(file.to_str().unwrap(), bytes);
        }
        folder
    }

    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) -> &Self {
        let text = String::from_utf8(self.read(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        self.write(file, text.replace(old, new))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Its start scene, not yet begun.
    pub fn world(&self) -> World {
        self.world_with(&myriorama::standard_registry())
    }

    pub fn world_with(&self, registry: &Registry) -> World {
        let project = Project::open(self.path(), registry).unwrap();
        let compiled = Compiler::default().compile(&project);
        assert_eq!(compiled.faults, []);
        World::new(&compiled.bundle, project.registry()).unwrap()
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        myrio(self.path(), &arguments.split_whitespace().collect::<Vec<_>>())
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path().join(file)).unwrap()
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// A PNG of 16 × 16.
    pub fn picture(&self, file: &str, pixel: impl Fn(u32, u32) -> [u8; 4]) -> &Self {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let picture = image::RgbaImage::from_fn(16, 16, |x, y| pixel(x, y).into());
        picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        self.write(file, bytes.into_inner())
    }

    /// Writes [`square`] with this material.
    pub fn square(&self, file: &str, material: Json) -> &Self {
        let corners = [-1.0f32, -1.0, 0.0, 1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0];
        let uvs = [0.0f32, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0];
        let numbers = [&corners[..], &uvs, &[0.0, 0.0, 1.0].repeat(4), &[0.0, 1.0]].concat();
        self.write("square.bin", numbers.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        self.write(file, square(material).to_string())
    }
}

/// A glTF square of side 2 that faces +z. Its texture, if the material uses it, is `map.png`.
pub fn square(material: Json) -> Json {
    let floats = |offset, count, kind| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind });
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Square", "mesh": 0 }],
        "meshes": [{
            "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2 }, "mode": 5, "material": 0 }],
        }],
        "materials": [material],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "map.png" }],
        "buffers": [{ "uri": "square.bin", "byteLength": 136 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 136 }],
        "accessors": [
            floats(0, 4, "VEC3"), floats(48, 4, "VEC2"), floats(80, 4, "VEC3"),
            floats(128, 2, "SCALAR"), floats(0, 2, "VEC3"),
        ],
    })
}

pub fn matte(color: [f64; 4]) -> Json {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": color, "metallicFactor": 0 } })
}

pub fn unlit(color: [f64; 4]) -> Json {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": color }, "extensions": { "KHR_materials_unlit": {} } })
}
