//! Named bundles, tiers, typed names and the size report, through the command line.

use crate::support::{Folder, entity, files_in};
use myrio_runtime::asset::Asset;
use myrio_runtime::{Manifest, components::Tier};
use std::collections::BTreeSet;

fn manifest(folder: &Folder) -> Manifest {
    folder.run("export . --out out").exits(0);
    Manifest::from_bytes(&folder.read("out/bundle.ron")).unwrap()
}

fn art_of<'a>(manifest: &'a Manifest, bundle: &str) -> Vec<&'a str> {
    manifest.bundles[bundle].assets.iter().filter_map(|path| path.strip_prefix("art/")?.strip_suffix(".svg")).collect()
}

fn picture(folder: &Folder, manifest: &Manifest, path: &str, tier: Tier) -> (Vec<u8>, image::RgbaImage) {
    let entry = &manifest.assets[path];
    let Ok(Asset::Image(image)) =
        entry.decode(path, tier, &folder.read(&format!("out/{}", entry.file(tier).0)), &mut Default::default())
    else {
        panic!()
    };
    (image.encoded.clone(), image::load_from_memory(&image.encoded).unwrap().into_rgba8())
}

#[test]
fn each_bundle_has_what_it_uses_and_what_none_uses_is_left_out() {
    let folder = Folder::arcade();
    folder.write("idle.rhai", r#"fn start() { instantiate("spare.prefab.ron"); }"#);
    let exported = manifest(&folder);
    assert_eq!(art_of(&exported, "home"), ["red", "veil", "white", "yellow"]);
    assert_eq!((art_of(&exported, "garden"), art_of(&exported, "prizes")), (vec!["green", "white"], vec!["pink"]));
    assert!(!exported.assets.contains_key("spare.prefab.ron") && !exported.assets.contains_key("art/grey.svg"));
    assert!(exported.assets["art/yellow.svg"].optional && !exported.assets["art/red.svg"].optional);
    folder.replace("garden.scene.ron", "Clerk()", "Idle()");
    assert_eq!(art_of(&manifest(&folder), "garden"), ["green", "grey", "white"]);
}

#[test]
fn without_declared_bundles_each_scene_is_one_and_has_the_prefabs_that_no_scene_uses() {
    let folder = Folder::arcade();
    let exported = manifest(folder.write("project.ron", r#"Project(version: 1, start: "home.scene.ron")"#));
    assert_eq!(Vec::from_iter(exported.bundles.keys().map(|name| &**name)), ["curtain", "garden", "home"]);
    assert_eq!(art_of(&exported, "garden"), ["green", "grey", "pink", "white"]);
}

#[test]
fn mistakes_in_what_is_shipped_are_listed_with_their_places() {
    for (file, old, new, words) in [
        ("project.ron", "\"garden.scene.ron", "\"gardn.scene.ron", "project.ron:10: error: there is no scene"),
        ("project.ron", "[\"prizes\"]", "[\"prices\"]", "project.ron:12: error: there is no file or folder"),
        ("project.ron", "cover: \"curtain", "cover: \"curtin", "did you mean \"curtain\""),
        ("project.ron", "(scene: \"home.scene.ron\")", "()", "no bundle has the start scene"),
        ("project.ron", "low: 0.5", "low: 0", "project.ron:15: error: low: expected a number from 0.05 to 1"),
        ("project.ron", "art/yellow.svg", "half.clip.ron", "only pictures can be optional"),
        ("home.scene.ron", "bundle: \"garden", "bundle: \"prizes", "no bundle \"prizes\" with a scene"),
        (
            "project.ron",
            "cover: \"curtain",
            "cover: \"garden",
            "project.ron:7: warning: the cover \"garden.scene.ron\" has no",
        ),
        ("curtain.graph.ron", ", repeat: Times(1)", "", "the cover's state End loops for ever"),
        (
            "clerk.rhai",
            "set_game_state(\"over",
            "go_to(\"gardn",
            "clerk.rhai:6: error: there is no bundle with a scene",
        ),
        ("clerk.rhai", "stop_sound(\"beep", "stop_sound(\"bep", "clerk.rhai:8: error: there is no sound"),
        ("home.scene.ron", "beep.wav", "art/red.svg", "is an image, not a sound"),
    ] {
        let found = Folder::arcade().replace(file, old, new).run("check .").out;
        assert!(found.contains(words), "expected {words:?} in:\n{found}");
    }
    assert!(Folder::arcade().write("beep.wav", "RIFF").run("check .").exits(1).out.contains("beep.wav:1: error"));
    assert_eq!(Folder::arcade().run("check .").exits(0).out, "");
}

#[test]
fn a_low_tier_has_smaller_pictures_with_no_dark_fringe_and_quality_makes_them_lossy() {
    let folder = Folder::project(&[entity("disc", r#"Sprite(image: "disc.png")"#)]);
    let mut noise = fastrand::Rng::with_seed(6);
    let disc = image::RgbaImage::from_fn(256, 256, |x, y| match x.abs_diff(128).pow(2) + y.abs_diff(128).pow(2) {
        ..10_000 => [240 + noise.u8(..8), 200 + noise.u8(..8), 100, 255].into(),
        _ => [0; 4].into(),
    });
    disc.save(folder.path().join("disc.png")).unwrap();
    let exported = manifest(folder.replace("project.ron", "start:", "textures: (low: 0.5), start:"));
    let [(exact, high), (_, middle), (bytes, low)] =
        Tier::ALL.map(|(_, tier)| picture(&folder, &exported, "disc.png", tier));
    assert!(high == disc && middle == disc && low.dimensions() == (128, 128) && &bytes[8..12] == b"WEBP");
    let is_bright = |picture: &image::RgbaImage| picture.pixels().all(|pixel| pixel[3] == 0 || pixel[0] > 220);
    let exported = manifest(folder.replace("project.ron", "low: 0.5", "quality: 80"));
    let (bytes, lossy) = picture(&folder, &exported, "disc.png", Tier::High);
    assert!(is_bright(&low) && is_bright(&lossy) && bytes.len() < exact.len() / 2);
    assert!(lossy.pixels().zip(disc.pixels()).all(|(lossy, exact)| lossy[3] == exact[3]));
}

#[test]
fn a_lossy_picture_of_any_size_keeps_its_colour_to_the_very_edge() {
    let folder = Folder::project(&[entity("ground", r#"Sprite(image: "ground.png")"#)]);
    let mut noise = fastrand::Rng::with_seed(6);
    let ground = image::RgbaImage::from_fn(301, 99, |_, _| {
        [200 + noise.u8(..9), 60 + noise.u8(..9), 180 + noise.u8(..9), 255].into()
    });
    ground.save(folder.path().join("ground.png")).unwrap();
    let exported = manifest(folder.replace("project.ron", "start:", "textures: (low: 0.61, quality: 80), start:"));
    for (bytes, shipped) in [Tier::High, Tier::Low].map(|tier| picture(&folder, &exported, "ground.png", tier)) {
        let is_near = |pixel: &image::Rgba<u8>| {
            pixel.0.iter().zip([204, 64, 184, 255]).all(|(own, mean)| own.abs_diff(mean) < 14)
        };
        assert!(bytes.len() < 5000 && shipped.pixels().all(is_near), "{} bytes", bytes.len());
    }
}

#[test]
fn sprites_in_an_atlas_draw_as_they_did_in_one_call_and_nothing_bleeds() {
    let sprite = |name: &str, place: &str, fields: &str| {
        entity(name, &format!(r#"Transform(position: {place}), Sprite(image: "{name}.png", {fields})"#))
    };
    let folder = Folder::project(&[
        sprite("solid", "(6, 58, 0)", "size: (4, 4)"),
        sprite("corner", "(32, 32, 1)", "flip_x: true"),
        sprite("stripe", "(40, 20, 2)", "size: (96, 32), pivot: (0.25, 0.5)"),
    ]);
    let save = |name: &str, pixel: fn(u32, u32) -> [u8; 4]| {
        image::RgbaImage::from_fn(64, 64, |x, y| pixel(x, y).into()).save(folder.path().join(name)).unwrap()
    };
    save("solid.png", |_, _| [255, 0, 0, 255]);
    save(
        "corner.png",
        |x, y| if (4..20).contains(&x) && (40..50).contains(&y) { [0, 255, x as u8 * 9, 255] } else { [0; 4] },
    );
    save("stripe.png", |x, y| if y / 4 == 3 { [0, x as u8 * 4, 255, 128] } else { [0; 4] });
    // A picture that code tiles has to come out of its atlas.
    folder.write("tile.rhai", r#"fn start() { this.after(1, "tile"); } fn tile() { this.entity.add("Tiling"); }"#);
    let exported = manifest(folder.replace("main.scene.ron", "(0.25, 0.5))", "(0.25, 0.5)), Tile()"));
    assert_eq!(std::collections::BTreeSet::from_iter(exported.files().filter(|file| file.ends_with(".bin"))).len(), 1);
    for time in [0, 2] {
        let [project, bundle] = [".", "out"].map(|path| {
            folder.run(&format!("render {path} --time {time} --out .shot.png")).exits(0);
            image::load_from_memory(&folder.read(".shot.png")).unwrap().into_rgba8()
        });
        assert!(project.iter().zip(bundle.iter()).all(|(one, other)| one.abs_diff(*other) <= 2), "at {time} s");
        assert_eq!(bundle[(4, 4)].0, [255, 0, 0, 255]);
    }
    let size = &folder.run("size . --seconds 0 --json").exits(0).json()[0];
    assert!(size["draw_calls"] == 1.0 && size["gpu_mb"].as_f64().unwrap() < 0.1, "{size}");
}

#[test]
fn exporting_again_writes_only_what_changed_and_mends_what_is_damaged() {
    let folder = Folder::arcade();
    let (red, out) = (manifest(&folder).assets["art/red.svg"].files[0].0.clone(), folder.path().join("out"));
    let times =
        || files_in(&out).into_keys().map(|file| (out.join(&file).metadata().unwrap().modified().unwrap(), file));
    let (before, whole) = (Vec::from_iter(times()), folder.read(&format!("out/{red}")));
    manifest(folder.replace("garden.scene.ron", "(10, 10)", "(11, 11)"));
    let written: Vec<_> = times().filter(|file| !before.contains(file)).map(|(_, file)| file).collect();
    assert!(written.len() == 2 && written[0].ends_with("bundle.ron"), "{written:?}");
    manifest(folder.write(&format!("out/{red}"), "damaged"));
    assert_eq!(folder.read(&format!("out/{red}")), whole);
}

#[test]
fn a_file_of_the_user_s_own_with_a_name_that_export_needs_is_kept() {
    let folder = Folder::arcade();
    folder.write("out/names.ts", "mine").run("export . --out out").exits(1).says("names.ts: it is in the way");
    assert_eq!(files_in(&folder.path().join("out")).len(), 1);
    std::fs::remove_file(folder.path().join("out/names.ts")).unwrap();
    manifest(&folder);
    folder.replace("out/names.rs", "pub mod", "mod").run("export . --out out").exits(1).says("names.rs");
}

#[test]
fn typed_names_compile_stay_text_and_break_the_build_after_a_rename() {
    let folder = Folder::arcade();
    let odd = r#"fn start() { emit("金币"); emit("a b"); emit("a_b"); emit("9 lives"); emit("é*/"); emit("?"); }"#;
    folder.write("odd.rhai", odd).replace("home.scene.ron", "\"rung\"", r#""\"; panic!(\"\n""#);
    folder.write(
        "game.rs",
        r#"#[path = "out/names.rs"] mod names;
        const _: [&str; 6] = [names::booleans::LOADED, names::states::LOOP, names::prefabs::PRIZES_COIN,
            names::messages::金币, names::effects::GLOW, names::stored::COINS];"#,
    );
    let builds = || {
        manifest(&folder);
        let mut rustc = std::process::Command::new("rustc");
        rustc.current_dir(folder.path()).args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "game.rs"]);
        String::from_utf8(rustc.output().unwrap().stderr).unwrap()
    };
    assert_eq!(builds(), "");
    folder.replace("curtain.graph.ron", "loaded", "ready");
    assert!(builds().contains("LOADED"));
}

#[test]
fn the_size_report_counts_each_tier_holds_budgets_and_points_out_large_pictures() {
    let folder = Folder::arcade();
    let (report, exported) = (folder.run("size . --seconds 1 --json").exits(0).json(), manifest(&folder));
    let row =
        |bundle: &str, tier: &str| report.iter().find(|row| row["bundle"] == bundle && row["tier"] == tier).unwrap();
    let files = std::collections::BTreeSet::from_iter(
        exported.bundles["home"].assets.iter().map(|path| &exported.assets[path].files[0].0),
    );
    let (home, bytes) =
        (row("home", "High"), files.iter().map(|file| folder.read(&format!("out/{file}")).len() as f64).sum::<f64>());
    let bytes = bytes + folder.read("out/bundle.ron").len() as f64;
    assert!((home["download_kb"].as_f64().unwrap() * 1000.0 - bytes).abs() < 0.1 && home["triangles"] == 8.0);
    // Two pictures of their own, and two in an atlas.
    assert!(
        (home["gpu_mb"].as_f64().unwrap() - (2.0 * 100.0 * 100.0 + 256.0 * 128.0) * 4.0 * 4.0 / 3.0 / 1e6).abs() < 1e-9
    );
    assert_eq!([&home["draw_calls"], &row("home", "Low")["draw_calls"]], [4.0, 3.0]);
    let text =
        folder.replace("project.ron", "optional:", "budgets: (draw_calls: 3), optional:").run("size . --seconds 1");
    folder
        .replace("project.ron", "(scene: \"home.scene.ron\"", "(budgets: (draw_calls: 4), scene: \"home.scene.ron\"")
        .run("size . --seconds 1")
        .exits(0);
    let text = text.exits(1).says("home, High: 4 is over").says("over budget: 2").out;
    assert!(
        text.contains("art/white.svg is 100 × 100, and never shown larger than 2") && !text.contains("red.svg"),
        "{text}"
    );
}

#[test]
fn a_tier_that_asks_also_gets_astc_in_a_quarter_of_the_memory() {
    let folder = Folder::project(&[
        entity("hill", r#"Sprite(image: "hill.png")"#),
        entity("dot", r#"Sprite(image: "small/dot.png")"#),
    ]);
    image::RgbaImage::from_fn(1024, 512, |x, y| [x as u8, y as u8, 9, 200].into())
        .save(folder.path().join("hill.png"))
        .unwrap();
    folder.picture("small/dot.png", |_, _| [9; 4]).replace(
        "project.ron",
        "start:",
        "textures: (low: 0.5, gpu_compressed: [Low, Middle]), start:",
    );
    let exported = manifest(&folder);
    let askers = |path: &str| Vec::from_iter(exported.assets[path].astc.iter().map(|(tier, _)| *tier));
    assert_eq!((askers("hill.png"), askers("small/dot.png")), (vec![Tier::Middle, Tier::Low], vec![]));
    assert_eq!(picture(&folder, &exported, "hill.png", Tier::Low).1.dimensions(), (512, 256));
    let sizes = folder.run("size . --seconds 0 --json").exits(0).json();
    let [high, middle, low] = [0, 1, 2].map(|tier| sizes[tier]["gpu_mb"].as_f64().unwrap());
    assert!((high / middle - 4.0).abs() < 0.1 && (middle / low - 4.0).abs() < 0.2, "{high} {middle} {low}");
    let first = files_in(&folder.path().join("out"));
    manifest(&folder);
    assert!(files_in(&folder.path().join("out")) == first);
}

#[test]
fn what_goes_to_a_bundle_follows_its_new_name() {
    let folder = Folder::arcade();
    folder.replace("clerk.rhai", "set_game_state(\"over\")", "go_to(\"garden\")");
    let mut project = myrio_project::Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
    project.follow_bundle("Rename", "garden", &"yard".into());
    project.follow_bundle("Rename", "curtain", &"veil".into());
    project.save().unwrap();
    folder.replace("project.ron", "\"garden\":", "\"yard\":").replace("project.ron", "\"curtain\":", "\"veil\":");
    assert_eq!(folder.run("check .").exits(0).out, "");
}

#[test]
fn web_export_knows_every_component_of_a_plugin() {
    let (standard, built_in) = (myriorama::standard_registry(), myrio_runtime::Registry::new());
    let names = standard.ids().map(|id| &*standard.table(id).name).filter(|name| built_in.id_of(name).is_none());
    let listed = myrio_player::page::PLUGIN_COMPONENTS.into_iter().flat_map(|(_, names)| names.iter().copied());
    assert_eq!(BTreeSet::from_iter(names), BTreeSet::from_iter(listed));
}
