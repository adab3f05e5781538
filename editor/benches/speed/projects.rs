//! Projects of any size, in temporary folders.

use crate::Result;
use std::path::{Path, PathBuf};

pub const SCENE: &str = "main.scene.ron";
pub const PREFAB: &str = "house.prefab.ron";
pub const IMAGES: usize = 8;

pub struct Folder(tempfile::TempDir);

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes").join(name)
}

/// What `make` gives for each number below `count`, with commas between.
pub fn list(count: usize, make: impl FnMut(usize) -> String) -> String {
    Vec::from_iter((0..count).map(make)).join(",\n")
}

pub fn scene(entities: &str) -> String {
    format!("Scene(version: 1, entities: [\n{entities}\n])\n")
}

/// A spot on the design screen, which is the same for the same number. The first few surround the middle.
pub fn spot(index: usize) -> [f64; 2] {
    if (1..10).contains(&index) {
        return [369.0 + (index % 3 * 6) as f64, 494.0 + ((index - 1) / 3 * 6) as f64];
    }
    let mut random = fastrand::Rng::with_seed(index as u64);
    [7500, 10_000].map(|side| f64::from(random.u32(..side)) / 10.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Sprites with no parents, in one plane.
    Flat,
    /// Sprites in groups of 100, each turned and at a depth of its own.
    Grouped,
    /// Sprites in chains of 100.
    Chained,
    /// As `Flat`, but each tenth is an instance with one child.
    Instances,
    /// As `Flat`, but each is turned, scaled and tinted too.
    Dressed,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Flat, Self::Dressed, Self::Grouped, Self::Chained, Self::Instances];

    /// Every entity is in view.
    pub fn text(self, count: usize) -> String {
        scene(&list(count, |index| {
            let ([x, y], is_top) = (spot(index), index.is_multiple_of(100));
            let sprite = format!("Sprite(image: \"art/{}.png\")", index % IMAGES);
            let at = |link: String, place: String| format!("{link}components: [Transform({place}), {sprite}]");
            let rest = match self {
                Self::Dressed => format!(
                    "components: [Transform(position: ({x}, {y}, 0), rotation: (0, 0, {0}), scale: ({1}, {1}, 1)), {2}]",
                    index % 360,
                    1.0 + x.round() / 1000.0,
                    sprite.replace(')', &format!(", color: \"#ff{:02x}80\")", index % 256)),
                ),
                Self::Grouped if is_top => "components: []".into(),
                Self::Grouped => at(
                    format!("parent: \"e{}\", ", index / 100 * 100),
                    format!("position: ({x}, {y}, {}), rotation: (0, 0, {})", index * 7919 % 100, index % 360),
                ),
                Self::Chained if !is_top => {
                    at(format!("parent: \"e{}\", ", index - 1), format!("position: ({}, 0.5, 0)", x.round() / 1000.0))
                }
                Self::Instances if index.is_multiple_of(10) => {
                    format!("prefab: \"{PREFAB}\", components: [Transform(position: ({x}, {y}, 0))]")
                }
                _ => at(String::new(), format!("position: ({x}, {y}, 0)")),
            };
            format!("(id: \"e{index}\", name: \"Tree {index}\", {rest})")
        }))
    }
}

impl Folder {
    /// With a few pictures and a prefab for the scene to use.
    pub fn with_scene(text: &str) -> Result<Self> {
        let folder = Self(tempfile::tempdir()?);
        folder.write("project.ron", format!("Project(version: 1, start: \"{SCENE}\")"))?;
        folder.write(SCENE, text)?;
        let door = r#"(id: "door", name: "Door", parent: "walls", components: [Sprite(image: "art/0.png")])"#;
        folder.write(PREFAB, format!("Prefab(version: 1, entities: [(id: \"walls\", name: \"House\"), {door}])"))?;
        (0..IMAGES).try_for_each(|index| folder.write(&format!("art/{index}.png"), crate::art::png(8, index)?))?;
        Ok(folder)
    }

    pub fn copy_of(source: &Path) -> Result<Self> {
        let (folder, mut waiting) = (Self(tempfile::tempdir()?), vec![source.to_owned()]);
        while let Some(path) = waiting.pop() {
            match std::fs::read_dir(&path) {
                Ok(entries) => waiting.extend(entries.flatten().map(|entry| entry.path())),
                Err(_) => folder.write(&path.strip_prefix(source)?.to_string_lossy(), std::fs::read(&path)?)?,
            }
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(std::fs::write(path, content)?)
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) -> Result<()> {
        let text = std::fs::read_to_string(self.path().join(file))?;
        text.contains(old).then_some(()).ok_or_else(|| format!("{file} has no {old}"))?;
        self.write(file, text.replacen(old, new, 1))
    }
}
