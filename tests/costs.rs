//! What frames cost, in ways that need no clock: allocations, draw calls, and the profile's own counts.

use crate::support::{Folder, entity};
use myrio_project::{Compiler, Project};
use myrio_render::Batches;
use myrio_runtime::{Flicks, Registry, World, draw::DrawList};
use std::path::Path;

fn sample(name: &str) -> Folder {
    Folder::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes").join(name))
}

/// In each of so many frames, as far as the GPU.
fn allocations(world: &mut World, frames: usize) -> Vec<u64> {
    let (mut list, mut batches) = (DrawList::default(), Batches::default());
    let mut frame = || {
        world.step(Flicks::of_frame(1, 60.0));
        list.build(world, world.settings().aspect());
        batches.build(&list, world.assets(), None, true);
    };
    (0..frames).map(|_| allocation_counter::measure(&mut frame).count_total).collect()
}

#[test]
fn steady_play_without_scripts_allocates_nothing() {
    let mut registry = Registry::new();
    myrio_text::register(&mut registry);
    let counts = ["fortune", "ring_toss", "runner", "sorter"].map(|name| {
        let folder = sample(name);
        let bundle = Compiler::without_drawing().compile(&Project::open(folder.path(), &registry).unwrap()).bundle;
        let steady = allocations(&mut World::draft(&bundle, &registry), 2400).split_off(1800);
        (name, steady.iter().filter(|count| **count > 0).count(), steady.iter().sum::<u64>())
    });
    assert!(counts.iter().all(|(_, frames, _)| *frames == 0), "{counts:?}");
}

fn crowd(count: usize, components: impl Fn(usize) -> String) -> Folder {
    let place = |index: usize| format!("Transform(position: ({}, {}, {}))", index % 700, index / 11, index % 7);
    Folder::project(&Vec::from_iter(
        (0..count).map(|it| entity(&format!("e{it}"), &format!("{}, {}", place(it), components(it)))),
    ))
}

/// Of the project, and of its export.
fn draw_calls(folder: &Folder) -> [u64; 2] {
    folder.run("export . --out .out").exits(0);
    let profile = |path| folder.run(&format!("profile {path} --seconds 0.02 --json")).exits(0).json().remove(0);
    [".", ".out"].map(|path| profile(path)["draw_calls"].as_u64().unwrap())
}

#[test]
fn crowds_take_few_draw_calls() {
    let sprites = crowd(10_000, |index| format!("Sprite(image: \"{}.png\")", index % 20));
    (0..20).for_each(|index| _ = sprites.picture(&format!("{index}.png"), |_, _| [index, 0, 0, 255]));
    assert_eq!(draw_calls(&sprites), [1, 1]);
    let [own, exported] = [".", ".out"].map(|path| {
        sprites.run(&format!("render {path} --size 75x100 --out .frame.png")).exits(0);
        sprites.read(".frame.png")
    });
    assert!(own == exported);

    let dragons = crowd(1000, |_| "Model(file: \"dragon.glb\"), Animator()".into());
    dragons.write("dragon.glb", sample("flight").read("art/dragon.glb"));
    assert!(draw_calls(&dragons).iter().all(|calls| (1..10).contains(calls)));
}

#[test]
fn a_profile_counts_each_scripts_calls_and_its_phases_add_up() {
    let folder = crowd(3, |index| format!("Sprite(), {}", if index == 0 { "Idle()" } else { "Busy()" }));
    folder.write("busy.rhai", "fn update(seconds) { this.entity.position.x += seconds; }").write("idle.rhai", "");
    let report = folder.run("profile . --seconds 1 --json").exits(0).json().remove(0);
    assert_eq!((report["scripts"]["Busy"]["calls"].as_f64(), report["triangles"].as_u64()), (Some(2.0), Some(6)));
    assert!(report["scripts"]["Idle"].is_null() && report["scripts"]["Busy"]["ms"] == report["phases_ms"]["scripts"]);
    let phases: f64 = report["phases_ms"].as_object().unwrap().values().map(|ms| ms.as_f64().unwrap()).sum();
    assert!((phases - report["frame_ms"].as_f64().unwrap()).abs() < 1e-6, "{report}");
    assert!(folder.run("profile . --seconds 1").exits(0).out.contains("ms in 2.0 calls"));
}
