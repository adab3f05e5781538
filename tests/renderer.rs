//! The renderer as a host calls it.

use crate::support::{Folder, child, entity, matte};
use myrio_project::{Compiler, Project};
use myrio_render::{Gpu, Renderer, Stats};
use myrio_runtime::{Color, Flicks, Registry, World, draw::DrawList};

fn first_frame(folder: &Folder) -> (World, DrawList) {
    let project = Project::open(folder.path(), &Registry::new()).unwrap();
    let mut world = World::new(&Compiler::default().compile(&project).bundle, project.registry()).unwrap();
    world.step(Flicks::ZERO);
    let mut list = DrawList::default();
    list.build(&world, 1.0);
    (world, list)
}

fn drawn(folder: &Folder) -> Stats {
    let (world, list) = first_frame(folder);
    let gpu = Gpu::headless().unwrap();
    let target = gpu.target([64; 2]).unwrap();
    let view = target.create_view(&Default::default());
    let stats = Renderer::new(&gpu, myrio_render::FORMAT).draw(&list, world.assets(), Color::CLEAR, &view);
    assert!(gpu.read(&target).unwrap().pixels().any(|pixel| pixel[3] > 0), "nothing was drawn");
    stats
}

#[test]
fn sprites_of_one_image_share_a_call_and_those_off_screen_cost_none() {
    let sprite = |number: usize| {
        let (image, blend) = (["a", "b", "c"][number / 500], ["Normal", "Add"][number % 2]);
        let x = if image == "c" { 500 } else { number % 64 };
        let components = format!(r#"Transform(position: ({x}, 9, 0)), Sprite(image: "{image}.png", blend: {blend})"#);
        entity(&number.to_string(), &components)
    };
    let folder = Folder::project(&(0..1500).map(sprite).collect::<Vec<_>>());
    for file in ["a.png", "b.png", "c.png"] {
        folder.picture(file, |_, _| [255; 4]);
    }
    assert_eq!(drawn(&folder), Stats { draw_calls: 2, sprites: 1000, triangles: 2000 });
}

#[test]
fn copies_of_a_model_are_instanced_in_whatever_order_they_stand() {
    let model = |number: usize| {
        let (file, z) = (["a", "b"][number % 2], number + 5);
        entity(&number.to_string(), &format!(r#"Transform(position: (0, 0, -{z})), Model(file: "{file}.gltf")"#))
    };
    let folder = Folder::project(&(0..600).map(model).chain([entity("eye", "Camera()")]).collect::<Vec<_>>());
    folder.square("a.gltf", matte([1.0; 4])).square("b.gltf", matte([0.5; 4]));
    assert_eq!(drawn(&folder), Stats { draw_calls: 2, sprites: 0, triangles: 1200 });
}

#[test]
fn one_renderer_draws_changing_scenes_and_sizes_within_its_viewport() {
    let gpu = Gpu::headless().unwrap();
    let mut renderer = Renderer::new(&gpu, myrio_render::FORMAT);
    for (side, count, shade) in [(16, 1, 40), (40, 300, 200), (16, 2, 120)] {
        let sprite = |number: usize| child("group", &number.to_string(), r#"Sprite(image: "a.png", size: (200, 200))"#);
        let entities: Vec<_> = (0..count).map(sprite).chain([entity("group", "Group(opacity: 0.5)")]).collect();
        let (world, list) = first_frame(Folder::project(&entities).picture("a.png", |_, _| [shade, 0, 0, 255]));
        let target = gpu.target([side * 2, side]).unwrap();
        renderer.preload(world.assets());
        renderer.set_viewport(Some([side, 0, side, side]));
        renderer.draw(&list, world.assets(), Color([0.0, 0.0, 0.0, 1.0]), &target.create_view(&Default::default()));
        let picture = gpu.read(&target).unwrap();
        assert_eq!([side - 1, side, side * 2 - 1].map(|x| picture[(x, 1)][0]), [0, shade / 2, shade / 2]);
    }
}
