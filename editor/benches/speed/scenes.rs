//! Large scenes through the Rust API: loading a bundle, and frames as far as the GPU.

use crate::projects::{Folder, SCENE, Shape};
use crate::{Result, median, timed};
use myrio_project::{Compiler, Project, export::Checked};
use myrio_render::Batches;
use myrio_runtime::components::Transform;
use myrio_runtime::{Bundle, Flicks, Manifest, Registry, World, draw::DrawList};
use serde::Deserialize;
use std::collections::BTreeMap;

const SIZES: [usize; 2] = [10_000, 100_000];
const ROUNDS: usize = 7;
const FRAMES: usize = 41;

/// What a game would write to read these scenes with `ron` alone.
#[derive(Deserialize)]
#[expect(dead_code)]
struct Scene {
    version: u32,
    entities: Vec<PlainEntity>,
}

#[derive(Deserialize)]
#[expect(dead_code)]
struct PlainEntity {
    id: String,
    name: String,
    parent: Option<String>,
    prefab: Option<String>,
    components: Vec<PlainComponent>,
}

#[derive(Deserialize)]
#[expect(dead_code)]
enum PlainComponent {
    Transform { position: (f64, f64, f64), rotation: Option<(f64, f64, f64)>, scale: Option<(f64, f64, f64)> },
    Sprite { image: String, color: Option<String> },
}

type Files = BTreeMap<String, Vec<u8>>;

fn exported(folder: &Folder, registry: &Registry) -> Result<Files> {
    let project = Project::open(folder.path(), registry)?;
    let mut packed = Checked::new(&project, &mut Compiler::default())?.pack(None, &|_, _| {});
    packed.files.insert(Manifest::FILE.into(), packed.manifest.to_bytes());
    Ok(packed.files)
}

struct Player {
    world: World,
    list: DrawList,
    batches: Batches,
}

impl Player {
    fn at_first_frame(files: &Files, registry: &Registry) -> Result<Self> {
        let world = World::new(&Bundle::load(|name| files.get(name).ok_or("there is no such file"))?, registry)?;
        let mut player = Self { world, list: DrawList::default(), batches: Batches::default() };
        player.world.step(Flicks::ZERO);
        player.draw();
        Ok(player)
    }

    fn draw(&mut self) {
        self.list.build(&self.world, self.world.settings().aspect());
        self.batches.build(&self.list, self.world.assets(), None, true);
    }

    /// The median times of a step and of drawing, after every so many entities have been moved.
    fn frame_times(&mut self, every: Option<usize>) -> [f64; 2] {
        let moved = Vec::from_iter(every.into_iter().flat_map(|every| self.world.entities().skip(1).step_by(every)));
        let frame = |number: usize| {
            for transform in &moved {
                self.world
                    .get_mut::<Transform>(*transform)
                    .into_iter()
                    .for_each(|it| it.position.x += [0.01, -0.01][number % 2]);
            }
            (timed(|| self.world.step(Flicks::of_frame(1, 60.0)).len()).1, timed(|| self.draw()).1)
        };
        <[_; 2]>::from((0..FRAMES).map(frame).unzip::<_, _, Vec<_>, Vec<_>>()).map(median)
    }
}

pub fn report_loading() -> Result<()> {
    let (registry, options) =
        (Registry::new(), ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME));
    println!(
        "| Scene | Entities | Bytes to first frame, ms | `ron` alone, ms | Times as quick |\n|---|--:|--:|--:|--:|"
    );
    for (shape, count) in Shape::ALL.into_iter().flat_map(|shape| SIZES.map(|count| (shape, count))) {
        let folder = Folder::with_scene(&shape.text(count))?;
        let (files, text) = (exported(&folder, &registry)?, std::fs::read(folder.path().join(SCENE))?);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (player, time) = timed(|| Player::at_first_frame(&files, &registry));
            ours.push(player.map(|_| time)?);
            let (scene, time) = timed(|| options.from_bytes::<Scene>(&text));
            theirs.push(scene.map(|_| time)?);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("| {shape:?} | {count} | {ours:.1} | {theirs:.0} | {:.1} |", theirs / ours);
    }
    Ok(())
}

pub fn report_frames() -> Result<()> {
    let registry = Registry::new();
    println!(
        "| Scene | Entities | Still, ms | One moving, ms | All moving: transforms, ms | and drawing, ms | Draw calls |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (shape, count) in Shape::ALL.into_iter().flat_map(|shape| SIZES.map(|count| (shape, count))) {
        let mut player =
            Player::at_first_frame(&exported(&Folder::with_scene(&shape.text(count))?, &registry)?, &registry)?;
        let [still, one] = [None, Some(usize::MAX)].map(|every| player.frame_times(every).iter().sum::<f64>());
        let ([transforms, drawing], calls) =
            (player.frame_times(Some(1)), player.batches.calls(player.world.assets()).count());
        println!("| {shape:?} | {count} | {still:.3} | {one:.3} | {transforms:.2} | {drawing:.2} | {calls} |");
    }
    Ok(())
}
