//! Art as it really comes, and as it should never come. `samples/` has a little of everything in each text format.

#[cfg(target_os = "linux")]
mod bombs;
mod companions;
mod faults;
#[cfg(target_os = "linux")]
mod mutate;
#[cfg(target_os = "linux")]
mod soak;

use myrio_project::import::{Imported, lone_file};
use myrio_runtime::asset::{Asset, ComponentDef, EntityDef, SceneAsset};
use myrio_runtime::components::{Camera, Projection};
use myrio_runtime::draw::{DrawList, Viewpoint};
use myrio_runtime::{Bundle, Flicks, Name, Registry, World};
use serde_json::Value as Json;
use std::fs;
use std::path::{Path, PathBuf};

/// Each sample's own file, and the file in which it names [`PAGE`].
const SAMPLES: [(&str, &str); 6] = [
    ("spine.json", "spine.atlas"),
    ("dragon_ske.json", "dragon_tex.json"),
    ("sheet.json", "sheet.json"),
    ("sparrow.xml", "sparrow.xml"),
    ("lottie.json", "lottie.json"),
    ("model.gltf", "model.gltf"),
];
const PAGE: &str = "图 片/页 1.png";
const BUFFER: &str = "图 片/数据.bin";

/// A copy of the samples, in the folder `art` of a temporary one.
struct Shelf(tempfile::TempDir);

fn encoded(picture: image::DynamicImage, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

impl Shelf {
    fn new() -> Self {
        let shelf = Self(tempfile::tempdir().unwrap());
        for sample in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/project/art/samples").read_dir().unwrap() {
            let sample = sample.unwrap();
            shelf.write(sample.file_name().to_str().unwrap(), fs::read(sample.path()).unwrap());
        }
        let page = image::RgbaImage::from_fn(16, 16, |x, y| [x as u8 * 16, y as u8 * 16, 0, 255].into());
        let corners = [-1.0f32, -1.0, 0.0, 1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0];
        let numbers = [&corners[..], &[0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0], &[0.0, 1.0, 0.0, 0.0]].concat();
        shelf.write(PAGE, encoded(page.into(), image::ImageFormat::Png));
        shelf.write(BUFFER, numbers.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        shelf
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("art").join(file)
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
        self
    }

    fn rewrite(&self, file: &str, change: impl FnOnce(String) -> String) -> &Self {
        self.write(file, change(String::from_utf8(self.read(file)).unwrap()))
    }

    fn edit(&self, file: &str, change: impl FnOnce(&mut Json)) -> &Self {
        let mut json = serde_json::from_slice(&self.read(file)).unwrap();
        change(&mut json);
        self.write(file, json.to_string())
    }

    #[track_caller]
    fn import(&self, file: &str) -> Imported {
        lone_file(&self.path(file)).unwrap()
    }

    #[track_caller]
    fn refuses(&self, file: &str, words: &str) {
        let Err(error) = lone_file(&self.path(file)) else { panic!("{file} is read, and should say {words:?}") };
        assert!(error.to_string().contains(file) && error.to_string().contains(words), "no {words:?} in: {error}");
    }
}

/// Plays one of the art's clips, counted round and round, and returns how many things its last frame draws.
fn play(assets: Vec<(Name, Asset)>, clip: usize) -> usize {
    let (path, art) = &assets[0];
    let (component, field) = match art {
        Asset::Model(_) => ("Model", "file"),
        Asset::Skeleton(_) => ("Skeleton", "file"),
        Asset::Flipbook(_) => ("Flipbook", "file"),
        Asset::Lottie(_) => ("Lottie", "file"),
        Asset::Image(_) => ("Sprite", "image"),
        _ => return 0,
    };
    let with = |component: &str, field: &str, value: &Name| {
        ComponentDef(component.into(), vec![(field.into(), value.clone().into())])
    };
    let clip = art.clips().and_then(|clips| clips.get(clip.checked_rem(clips.len())?));
    let components = [with(component, field, path)].into_iter().chain(clip.map(|clip| with("Animator", "start", clip)));
    let entity = EntityDef { id: "art".into(), components: components.collect(), ..EntityDef::default() };
    let mut bundle = Bundle { assets: assets.into_iter().collect(), ..Bundle::default() };
    bundle.settings.start = "scene".into();
    bundle.assets.insert("scene".into(), SceneAsset::new([entity]).into());
    let mut registry = Registry::new();
    myrio_lottie::register(&mut registry);
    let (mut world, mut list) = (World::draft(&bundle, &registry), DrawList::default());
    let camera = Camera { projection: Projection::Orthographic { height: 512.0 }, ..Camera::default() };
    let world_from_view = glam::DAffine3::from_translation(glam::DVec3::Z * 10.0);
    list.pixels_high = 128;
    for seconds in [0.0, 0.35, 0.4, 1.1] {
        world.step(Flicks::from_seconds(seconds));
        list.build_from(&world, &Viewpoint { camera, world_from_view, layer: None }, 1.0);
        assert!(list.flat.indices.iter().all(|index| (*index as usize) < list.flat.vertices.len()));
    }
    list.items.len()
}

#[test]
fn each_sample_is_read_without_a_warning_and_draws() {
    for (file, _) in SAMPLES {
        let (assets, warnings) = Shelf::new().import(file);
        assert_eq!(warnings, []);
        assert!(play(assets, 0) > 0, "{file}");
    }
}
