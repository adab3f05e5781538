//! Grids and numbered images.

use super::*;
use myrio_project::LiveScene;

fn grid(file: &str, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Played {
    Played::with_problems(project_of(&format!("Flipbook(file: \"{file}\"), Animator")).picture(file, pixel))
}

fn numbered(components: &str, files: &[(&str, [u8; 4])]) -> Folder {
    let folder = project_of(components);
    files.iter().for_each(|(file, color)| _ = folder.picture(file, |_, _| *color));
    folder
}

#[test]
fn a_grid_in_a_name_gives_a_clip_of_all_and_one_for_each_row() {
    for file in ["hero_2x2.png", "英雄-8X8px.PNG"] {
        let mut played = grid(file, |x, y| if x >= 8 && y >= 8 { CLEAR } else { quarters(x, y) });
        assert_eq!((played.clips(), played.problems.len()), (vec!["all", "row_1", "row_2"], 0));
        assert_eq!(played.clip(&format!("{file}#all")), (vec![0, 1, 2], Flicks::from_seconds(0.25)));
        assert_eq!([0.0, 0.1, 0.2, 0.25].map(|time| played.go_to(time).color()), [RED, GREEN, BLUE, RED]);
    }
    let strip = grid("coin_strip4_20fps.png", quarters);
    assert_eq!(strip.clip("coin_strip4_20fps.png#all"), (vec![0, 1, 2, 3], Flicks::from_seconds(0.2)));
}

#[test]
fn the_name_of_a_grid_names_its_clips_by_row_or_by_count() {
    let file = "hero_4x4(idle, 跑 6, hit 1).png";
    let played = grid(file, quarters);
    let frames = ["idle", "跑", "hit"].map(|clip| played.clip(&format!("{file}#{clip}")).0);
    assert_eq!(frames, [(0..4).collect(), (4..10).collect(), vec![10]]);
}

#[test]
fn a_name_that_does_not_fit_its_image_is_explained() {
    grid("hero.png", quarters).complains("bad-art hero.png: to be a flipbook, its name needs a grid");
    grid("hero_0x2.png", quarters).complains("16 × 16 px, which 0x2 does not divide");
    grid("hero_64x64.png", quarters).complains("64x64 does not divide");
    grid("hero_3x1.png", quarters).complains("edge is left out");
    grid("hero_2x1(idle,run).png", quarters).complains("no frames left for the clip \"run\"");
}

#[test]
fn numbered_images_play_from_an_export_and_a_sprite_takes_only_its_own() {
    let files = [("a/跑_09.PNG", RED), ("a/跑_10.PNG", GREEN), ("a/跑_11.PNG", BLUE)];
    let folder = numbered(&format!(r#"{CENTRED}, Flipbook(file: "a/跑_09.PNG"), Animator(start: "跑")"#), &files);
    folder.run("export . --out out").exits(0);
    assert_eq!(rendered(&folder, "out --time 0.2")[(32, 32)].0, BLUE);
    let sprite = Played::new(&numbered(r#"Sprite(image: "a/跑_09.PNG")"#, &files));
    assert_eq!(sprite.world.assets().iter().filter(|(path, _)| path.starts_with("a/")).count(), 1);
}

#[test]
fn a_size_in_the_names_of_numbered_images_is_not_a_grid() {
    let files = [("spark_16x16_0.png", RED), ("spark_16x16_1.png", GREEN)];
    assert_eq!(Played::new(&numbered(r#"Flipbook(file: "spark_16x16_0.png", frame: 1)"#, &files)).color(), GREEN);
}

#[test]
fn the_import_cache_notices_one_more_numbered_image() {
    let (folder, cache) = (project_of(r#"Flipbook(file: "run0.png")"#), Folder::new());
    let add = |number: u32| {
        RgbaImage::from_pixel(1024, 1024, RED.into()).save(folder.path().join(format!("run{number}.png"))).unwrap();
    };
    let count = || {
        let project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
        let mut compiler = Compiler::in_background(Some(cache.path().into()), || ());
        let assets = compiler.waiting(|compiler| compiler.compile(&project)).bundle.assets;
        assets.keys().filter(|path| path.contains("##")).count()
    };
    (0..12).for_each(add);
    assert_eq!(count(), 12);
    add(12);
    assert_eq!(count(), 13);
}

#[test]
fn a_gap_in_the_numbers_and_a_wrong_clip_are_problems() {
    let folder = numbered(r#"Flipbook(file: "run1.png")"#, &[("run1.png", RED), ("run2.png", RED), ("run4.png", RED)]);
    folder
        .write("a.graph.ron", r#"Graph(version: 1, layers: [(states: [(name: "A", motion: Clip("run1.png#rnu"))])])"#);
    Played::with_problems(&folder)
        .complains("run1.png: there is no \"run3.png\", so later frames are left out")
        .complains("\"run1.png\" has no clip \"rnu\"");
}

#[test]
fn an_open_scene_follows_a_new_frame_and_a_move() {
    let folder = numbered(r#"Flipbook(file: "a/run1.png", frame: 9)"#, &[("a/run1.png", RED), ("a/run2.png", RED)]);
    let mut project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
    let mut compiler = Compiler::default();
    let mut live = LiveScene::new(&project, &mut compiler, &"main.scene.ron".into());
    let mut last_frame = |project: &mut Project, compiler: &mut Compiler| {
        let changes = project.take_changes();
        live.sync(project, compiler, &changes);
        Flipbook::shown(live.world(), live.world().find_by_id("it").unwrap()).unwrap().1
    };
    assert_eq!(last_frame(&mut project, &mut compiler), 1);
    folder.picture("a/run3.png", |_, _| BLUE);
    project.refresh();
    assert_eq!(last_frame(&mut project, &mut compiler), 2);
    project.move_path(&mut compiler, "a", "b/24fps").unwrap();
    assert_eq!(last_frame(&mut project, &mut compiler), 2);
    let scene = project.document("main.scene.ron").unwrap().text();
    assert!(scene.contains("\"b/24fps/run1.png\""), "{scene}");
}
