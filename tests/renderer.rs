//! The renderer as a host calls it.

use crate::support::{Folder, child, entity, matte};
use myrio_project::read::MaterialPart;
use myrio_project::{Compiler, LiveScene, Project};
use myrio_render::{Gpu, Renderer, Stats};
use myrio_runtime::components::Material;
use myrio_runtime::{Change, Color, Fields, Flicks, Registry, World, asset::ImageAsset, draw::DrawList};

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

const TINT: &str = "param tint: color = \"#ff0000\";
fn fragment(in: Surface) -> Surface { var out = in; out.color = params.tint; return out; }";

#[test]
fn shapes_of_any_size_and_parameters_share_a_call_and_each_shadow_adds_one() {
    let shape = |number: usize| {
        let (amount, z) = (number as f64 / 200.0 + 0.1, number / 10 + 5);
        let look =
            format!(r#"Material(file: "a.material.ron", roughness: {amount}), TintShader(tint: ({amount}, 0, 0))"#);
        let solid = format!("Transform(position: (0, 0, -{z})), Shape(kind: Box(size: ({amount}, 1, 1)))");
        entity(&number.to_string(), &format!("{solid}, {look}, PlanarShadow(height: -1)"))
    };
    let others = [entity("eye", "Camera()"), entity("sun", "Transform(rotation: (-60, 0, 0)), Light(shadows: true)")];
    let folder = Folder::project(&(0..100).map(shape).chain(others).collect::<Vec<_>>());
    folder.write("tint.wgsl", TINT).write("a.material.ron", r#"Material(version: 1, shader: "tint.wgsl")"#);
    assert_eq!(drawn(&folder), Stats { draw_calls: 3, sprites: 0, triangles: 3600 });
}

#[test]
fn sprites_with_one_shader_share_a_call() {
    let sprite = |number: usize| {
        let look = format!(r#"Material(shader: "tint.wgsl"), TintShader(tint: ({}, 0, 0))"#, number as f64 / 100.0);
        entity(&number.to_string(), &format!("Sprite(), {look}"))
    };
    let folder = Folder::project(&(0..100).map(sprite).collect::<Vec<_>>());
    assert_eq!(drawn(folder.write("tint.wgsl", TINT)), Stats { draw_calls: 1, sprites: 0, triangles: 200 });
}

#[test]
fn the_viewport_follows_edits_to_a_material_and_to_a_shader_on_disk() {
    let folder =
        Folder::project(&[entity("a", r#"Sprite(size: (200, 200)), Material(file: "materials/wood.material.ron")"#)]);
    let mut project = Project::open(folder.path(), &Registry::new()).unwrap();
    let file = project.new_material("Wood");
    project.save().unwrap();
    project.take_changes();
    let (mut compiler, gpu) = (Compiler::default(), Gpu::headless().unwrap());
    let mut live = LiveScene::new(&project, &mut compiler, &project.settings().start);
    let (mut renderer, target) = (Renderer::new(&gpu, myrio_render::FORMAT), gpu.target([8; 2]).unwrap());
    // Whether it followed without being built again, and the colour that it then shows.
    let mut sync = |project: &mut Project| {
        let (changes, mut list) = (project.take_changes(), DrawList::default());
        let followed = live.sync(project, &mut compiler, &changes);
        list.build(live.world(), 1.0);
        renderer.draw(&list, live.world().assets(), Color::CLEAR, &target.create_view(&Default::default()));
        (followed, Color::from_bytes(gpu.read(&target).unwrap()[(4, 4)].0).to_string())
    };
    let set = |project: &mut Project, name: &str, value: &str| {
        let table = Material::table();
        let field = &table.fields[table.index_of(name).unwrap()];
        project.set_material_value(&file, MaterialPart::Fields, field, Some(value.into())).unwrap();
        project.commit();
    };
    set(&mut project, "color", "#00ff00");
    assert_eq!(sync(&mut project), (true, "#00ff00".into()));
    project.undo();
    assert_eq!(sync(&mut project), (true, "#ffffff".into()));
    let shader = project.create_shader("Glow").unwrap();
    set(&mut project, "color", "#000000");
    set(&mut project, "shader", &shader);
    let (_, glow) = sync(&mut project);
    assert!(glow != "#000000" && glow != "#ff00ff", "the template glows, and has no error: {glow}");
    let swapped = TINT.replace("params.tint", "params.tint.bgra");
    for (source, expected) in
        [(TINT, (false, "#ff0000")), (&TINT[..80], (true, "#ff00ff")), (&swapped, (true, "#0000ff"))]
    {
        folder.write(&shader, source);
        project.refresh();
        assert_eq!(sync(&mut project), (expected.0, expected.1.into()));
    }
}

#[test]
fn paced_uploads_and_pipelines_made_ahead_draw_the_same_picture() {
    let entities = [
        entity("group", "Group(opacity: 0.5)"),
        child("group", "a", r#"Sprite(image: "a.png", size: (200, 200))"#),
        entity("b", r#"Sprite(size: (20, 20)), Material(shader: "tint.wgsl")"#),
    ];
    let folder = Folder::project(&entities);
    let (world, list) =
        first_frame(folder.picture("a.png", |x, y| [x as u8 * 16, y as u8 * 16, 0, 200]).write("tint.wgsl", TINT));
    let gpu = Gpu::headless().unwrap();
    let [plain, paced] = [false, true].map(|is_paced| {
        let (mut renderer, target) = (Renderer::new(&gpu, myrio_render::FORMAT), gpu.target([8; 2]).unwrap());
        if is_paced {
            renderer.pace_uploads(true);
            renderer.preload(world.assets());
            let compiled = std::iter::repeat_with(|| renderer.prepare(&list, world.assets())).take_while(|made| *made);
            assert_eq!(compiled.take(10).count(), 3, "for sprites, the group and the shader");
            while renderer.is_uploading() {
                renderer.pace_uploads(true);
            }
        }
        renderer.draw(&list, world.assets(), Color::CLEAR, &target.create_view(&Default::default()));
        assert!(!renderer.prepare(&list, world.assets()));
        gpu.read(&target).unwrap()
    });
    assert!(plain[(1, 1)] != plain[(6, 6)] && plain == paced);
}

#[test]
fn a_large_picture_goes_up_a_part_in_each_frame_that_draws_with_it() {
    let folder =
        Folder::project(&[entity("a", r#"Transform(position: (32, 32, 0)), Sprite(image: "a.png", size: (64, 64))"#)]);
    let (mut world, mut list) = first_frame(folder.picture("a.png", |_, _| [255; 4]));
    let large = image::RgbaImage::from_fn(1500, 1500, |x, y| image::Rgba([(x / 6) as u8, (y / 6) as u8, 0, 255]));
    let mut encoded = std::io::Cursor::new(Vec::new());
    large.write_to(&mut encoded, image::ImageFormat::Png).unwrap();
    let large = ImageAsset::new([16.0; 2].into(), encoded.into_inner());
    world.apply(Change::Assets(vec![("a.png".into(), large.into())]));
    list.build(&world, 1.0);
    let gpu = Gpu::headless().unwrap();
    let [plain, paced] = [false, true].map(|is_paced| {
        let (mut renderer, target) = (Renderer::new(&gpu, myrio_render::FORMAT), gpu.target([1500; 2]).unwrap());
        let mut frames = Vec::new();
        while frames.is_empty() || renderer.is_uploading() {
            renderer.pace_uploads(is_paced);
            renderer.draw(&list, world.assets(), Color::CLEAR, &target.create_view(&Default::default()));
            frames.push(gpu.read(&target).unwrap());
            frames.dedup();
        }
        frames
    });
    assert_eq!([plain.len(), paced.len()], [1, 4], "clear, and then three strips");
    assert!(plain.last() == paced.last());
}

#[test]
fn a_photograph_that_was_taken_sideways_replaces_a_picture_upright() {
    const TURN_RIGHT: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (green, blue) = ([0, 255, 0, 255], [0, 0, 255, 255]);
    let photograph = image::RgbaImage::from_fn(64, 32, |x, _| image::Rgba(if x < 32 { green } else { blue }));
    let mut encoded = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut encoded);
    image::ImageEncoder::set_exif_metadata(&mut encoder, TURN_RIGHT.into()).unwrap();
    photograph.write_with_encoder(encoder).unwrap();

    let folder =
        Folder::project(&[entity("a", r#"Transform(position: (32, 32, 0)), Sprite(image: "a.png", size: (64, 64))"#)]);
    let (mut world, mut list) = first_frame(folder.picture("a.png", |_, _| [255; 4]));
    world.apply(Change::Assets(vec![("a.png".into(), ImageAsset::new([16.0; 2].into(), encoded).into())]));
    list.build(&world, 1.0);
    let gpu = Gpu::headless().unwrap();
    for is_paced in [false, true] {
        let (mut renderer, target) = (Renderer::new(&gpu, myrio_render::FORMAT), gpu.target([64; 2]).unwrap());
        renderer.pace_uploads(is_paced);
        renderer.preload(world.assets());
        renderer.pace_uploads(false);
        renderer.draw(&list, world.assets(), Color::CLEAR, &target.create_view(&Default::default()));
        let drawn = gpu.read(&target).unwrap();
        assert_eq!([drawn[(48, 8)].0, drawn[(8, 48)].0], [green, blue], "paced: {is_paced}");
    }
}
