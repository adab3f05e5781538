//! Flipbooks and Lottie files, played in small projects.

mod aseprite;
mod images;
mod lottie;
mod lottie_input;
mod playing;
mod references;
mod sheets;

use crate::support::{Folder, entity};
use glam::Vec2;
use image::RgbaImage;
use myrio_project::{Compiler, Project, problems};
use myrio_runtime::asset::{Clip, Handle, ImageAsset};
use myrio_runtime::draw::FlatImage;
use myrio_runtime::flipbook::Flipbook;
use myrio_runtime::{Bundle, Flicks, Value, World};

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

const CENTRED: &str = "Transform(position: (32, 32, 1))";

/// A project whose one entity is `it`.
fn project_of(components: &str) -> Folder {
    Folder::project(&[entity("it", components)])
}

/// Red, green, blue and white squares of 8 px, in reading order.
fn quarters(x: u32, y: u32) -> [u8; 4] {
    [RED, GREEN, BLUE, WHITE][(y / 8 * 2 + x / 8) as usize]
}

struct Played {
    world: World,
    /// Each as `code file: message`.
    problems: Vec<String>,
}

impl Played {
    /// From the files that an export would write, if there are no errors.
    fn with_problems(folder: &Folder) -> Self {
        let project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
        let compiled = Compiler::default().compile(&project);
        let faults = problems(&project, &compiled);
        let count = std::cell::Cell::new(0);
        let files = compiled.bundle.to_files(|_| count.replace(count.get() + 1).to_string());
        let bundle = Bundle::load(|name| files.iter().find(|file| file.0 == name).map(|file| &file.1).ok_or(""));
        let mut world = World::draft(&bundle.unwrap(), project.registry());
        world.step(Flicks::ZERO);
        let problems = faults.iter().map(|fault| format!("{} {}: {}", fault.code, fault.file, fault.message));
        Self { world, problems: problems.collect() }
    }

    #[track_caller]
    fn new(folder: &Folder) -> Self {
        let played = Self::with_problems(folder);
        assert_eq!(played.problems, [""; 0]);
        played
    }

    #[track_caller]
    fn complains(&self, words: &str) -> &Self {
        assert!(self.problems.iter().any(|problem| problem.contains(words)), "no {words:?} in {:#?}", self.problems);
        self
    }

    fn go_to(&mut self, seconds: f64) -> &mut Self {
        self.world.step(Flicks::from_seconds(seconds) - self.world.time());
        self
    }

    fn set(&mut self, field: &str, value: impl Into<Value>) -> &mut Self {
        self.world.set_field(self.world.find_by_id("it").unwrap(), field, value).unwrap();
        self
    }

    fn frame_of(&self, id: &str) -> usize {
        Flipbook::shown(&self.world, self.world.find_by_id(id).unwrap()).unwrap().1
    }

    fn clips(&self) -> Vec<&str> {
        let art = self.world.art_of(self.world.find_by_id("it").unwrap()).unwrap();
        self.world.assets().asset(art).unwrap().clips().unwrap().iter().map(|name| &**name).collect()
    }

    /// Its frames, and its length.
    fn clip(&self, path: &str) -> (Vec<usize>, Flicks) {
        let (_, clip) = self.world.assets().load::<Clip>(path).unwrap();
        (clip.tracks[0].keys.iter().map(|key| key.value.as_number().unwrap() as usize).collect(), clip.length)
    }

    /// The bottom left and top right corners of the picture that `it` paints.
    fn corners(&self) -> [[f32; 2]; 2] {
        let mesh = self.world.painted(self.world.find_by_id("it").unwrap());
        [0, 2].map(|corner| mesh.vertices[corner].position.truncate().into())
    }

    /// The pixels that `it` paints.
    fn picture(&self) -> RgbaImage {
        let mesh = self.world.painted(self.world.find_by_id("it").unwrap());
        let page = match &mesh.runs[0].image {
            FlatImage::Asset(id) => {
                let image = self.world.assets().get(Handle::<ImageAsset>::new(*id)).unwrap();
                image::load_from_memory(&image.encoded).unwrap().into_rgba8()
            }
            FlatImage::Picture(made) => RgbaImage::from_raw(made.size[0], made.size[1], made.pixels.clone()).unwrap(),
            FlatImage::White => panic!("it paints no picture"),
        };
        let size = Vec2::new(page.width() as f32, page.height() as f32);
        let [start, end] = [3, 1].map(|corner| (mesh.vertices[corner].uv * size).round().as_uvec2());
        image::imageops::crop_imm(&page, start.x, start.y, end.x - start.x, end.y - start.y).to_image()
    }

    fn color(&self) -> [u8; 4] {
        self.picture()[(0, 0)].0
    }
}

fn rendered(folder: &Folder, arguments: &str) -> RgbaImage {
    folder.run(&format!("render {arguments} --out frame.png")).exits(0);
    image::load_from_memory(&folder.read("frame.png")).unwrap().into_rgba8()
}
