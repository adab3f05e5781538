//! The game in `tests/frozen/game`, and ways to change and play its export.

use crate::support::seconds;
use myrio_player::patch::Release;
use myrio_player::{Game, Notice, Options, Request, Visit};
use myrio_runtime::canvas::Pointer;
use myrio_runtime::draw::DrawList;
use myrio_runtime::{Bundle, Input, Manifest, Registry, Result, World};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| with_plugins(Registry::new()));
pub static EXPORT: LazyLock<Export> = LazyLock::new(|| {
    let read =
        |entry: std::fs::DirEntry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap());
    Export(std::fs::read_dir(frozen_path("bundle")).unwrap().map(|entry| read(entry.unwrap())).collect())
});
pub static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| EXPORT.load().unwrap());

pub const MAIN: &str = "main.scene.ron";
/// The scene with physics.
pub const YARD: &str = "yard.scene.ron";

pub fn with_plugins(mut registry: Registry) -> Registry {
    myrio_lottie::register(&mut registry);
    myrio_physics::register(&mut registry);
    registry.add_language(myrio_rhai::Rhai);
    myrio_text::register(&mut registry);
    registry
}

pub fn frozen_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/frozen/game").join(name)
}

pub fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(frozen_path(name)).unwrap()
}

pub fn starting_at(scene: &str, mut bundle: Bundle) -> Bundle {
    bundle.settings.start = scene.into();
    bundle
}

pub fn world_at(scene: &str) -> World {
    World::draft(&starting_at(scene, BUNDLE.clone()), &REGISTRY)
}

pub fn with_checksum(content: &[u8]) -> Vec<u8> {
    [content, &crc32fast::hash(content).to_le_bytes()].concat()
}

/// A saved world with its content changed, and its checksum right.
pub fn forged_save(saved: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let (header, rest) = saved.split_at(saved.iter().position(|byte| *byte == b'\n').unwrap() + 1);
    let mut content = rest[..rest.len() - 4].to_vec();
    change(&mut content);
    [header, &with_checksum(&content)].concat()
}

/// Files by their names.
#[derive(Clone)]
pub struct Export(pub BTreeMap<String, Vec<u8>>);

impl Export {
    pub fn load(&self) -> Result<Bundle> {
        Bundle::load(|name| self.0.get(name).ok_or("not found"))
    }

    pub fn manifest(&self) -> &[u8] {
        &self.0[Manifest::FILE]
    }

    pub fn file_of(&self, path: &str) -> String {
        Manifest::from_bytes(self.manifest()).unwrap().assets[path].files[0].0.clone()
    }

    pub fn edit_manifest(mut self, old: &str, new: &str) -> Self {
        let text = String::from_utf8_lossy(self.manifest()).replace(old, new);
        self.0.insert(Manifest::FILE.into(), text.into());
        self
    }

    /// With other bytes for a file, under the name that their hash gives.
    pub fn with_file(mut self, file: &str, bytes: Vec<u8>) -> Self {
        let hash = file.split(['-', '.']).nth(1).filter(|_| file != Manifest::FILE);
        let name = hash.map_or(file.into(), |old| file.replace(old, &blake3::hash(&bytes).to_hex()[..16]));
        self.0.insert(name.clone(), bytes);
        self.edit_manifest(file, &name)
    }

    /// With a file changed under its compression and its checksum, so that the change reaches the decoder.
    pub fn forged(self, file: &str, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let (is_deflated, is_binary) = (file.ends_with(".z.bin"), file.ends_with(".bin"));
        let held = &self.0[file];
        let mut bytes = if is_deflated { miniz_oxide::inflate::decompress_to_vec(held).unwrap() } else { held.clone() };
        bytes.truncate(bytes.len() - if is_binary { 4 } else { 0 });
        change(&mut bytes);
        let bytes = if is_binary { with_checksum(&bytes) } else { bytes };
        self.with_file(file, if is_deflated { miniz_oxide::deflate::compress_to_vec(&bytes, 1) } else { bytes })
    }

    /// A game in the scene of that bundle, if it can be entered.
    pub fn enter(&self, release: Release, bundle: &str) -> Result<Game> {
        let mut game = Game::new(release, &REGISTRY, Options { records: true, ..Options::default() });
        game.go(Visit { seed: 7, ..Visit::to(bundle) })?;
        for _ in 0..4 {
            for request in game.take_requests() {
                let Request::Fetch(file) = request else { continue };
                game.deliver(&file, self.0.get(&file).map(Vec::as_slice).ok_or("not found".into()));
            }
            game.advance(seconds(0.0));
        }
        let failure = |notice| if let Notice::Failed { cause, .. } = notice { Some(cause) } else { None };
        game.take_notices().into_iter().find_map(failure).map_or(Ok(game), |cause| Err(cause.into()))
    }
}

/// Plays for a while, with a tap on the bell and a drag of the knob, and draws each frame.
pub fn exercise(world: &mut World, frames: &[f64]) {
    let mut list = DrawList::default();
    let pointers = [Pointer::Press((175.0, 75.0).into()), Pointer::Drag((90.0, 9.0).into())].map(Input::Pointer);
    let mut inputs = [Input::Tap { at: (25.0, 75.0).into() }].into_iter().chain(pointers);
    for frame in frames {
        for event in world.step(seconds(*frame)) {
            let text = event.value.to_string();
            let is_finite = event.value.as_text().is_some() || !(text.contains("NaN") || text.contains("inf"));
            assert!(is_finite, "the trace has {event}");
        }
        list.build(world, 2.0);
        _ = inputs.next().map(|input| world.input(input));
    }
}
