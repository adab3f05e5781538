//! Spine files through the real binary: poses, pixels, scripts and export.

use crate::support::{Folder, assets, entity, json_lines, myrio};
use glam::DVec2;
use serde_json::{Value as Json, json};

pub fn point(json: &Json) -> DVec2 {
    DVec2::from_array([0, 1].map(|axis| json[axis].as_f64().unwrap_or(f64::INFINITY)))
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn joints_slots_and_bounds_are_within_three_thousandths_of_the_size() {
    let mut errors = Vec::new();
    for pose in json_lines(&std::fs::read_to_string(assets().join("poses/spine.jsonl")).unwrap()) {
        let ([file, clip], time) = (["file", "clip"].map(|key| pose[key].as_str().unwrap()), pose["time"].to_string());
        let mut call = vec!["inspect", file, "--clip", clip, "--time", &time, "--json"];
        call.extend(pose["skin"].as_str().into_iter().flat_map(|skin| ["--skin", skin]));
        let found = myrio(&assets(), &call).exits(0).json().remove(0);
        let size = (point(&pose["bounds"][1]) - point(&pose["bounds"][0])).max_element();
        let mut compare = |found: &Json, expected: &Json, what: &str| {
            errors.push((point(found).distance(point(expected)) / size, format!("{file} {clip} {time} {what}")));
        };
        for list in ["joints", "slots"] {
            let [found, expected] = [&found, &pose].map(|json| json[list].as_object().unwrap());
            assert!(found.keys().eq(expected.keys()), "{file} {clip} {time}: other {list}, or in another order");
            expected.iter().for_each(|(name, expected)| compare(&found[name], expected, name));
        }
        (0..2).for_each(|corner| compare(&found["bounds"][corner], &pose["bounds"][corner], "bounds"));
    }
    errors.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("the worst of {} points: {:?}", errors.len(), errors[0]);
    assert!(errors[0].0 < 3e-3, "{:#?}", &errors[..10]);
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn an_old_version_and_physics_are_named() {
    myrio(&assets(), &["inspect", "spine/2.1/kenney-character/character.json"]).exits(1).says("Spine 2.1");
    myrio(&assets(), &["inspect", "spine/4.2/cloud-pot/cloud-pot.json"]).exits(0).says("physics constraints");
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const GREY: [u8; 4] = [128, 128, 128, 255];

/// A grey screen of 64 × 64, with a skeleton whose slots each show the region of their own name, 32 across.
fn stage(slots: Json, atlas: &str, more: &str) -> Folder {
    let camera =
        r##"Transform(position: (0, 0, 9)), Camera(projection: Orthographic(height: 64), background: "#808080")"##;
    let folder =
        Folder::project(&[entity("eye", camera), entity("hero", &format!(r#"Skeleton(file: "a.json"), {more}"#))]);
    let names = slots.as_array().unwrap().iter().map(|slot| slot["name"].as_str().unwrap());
    let skin: Json = names.map(|name| (name, json!({ name: { "width": 32, "height": 32 } }))).collect();
    let mut file = json!({
        "skeleton": { "spine": "4.2.11" }, "bones": [{ "name": "root" }], "slots": slots,
        "skins": [{ "name": "default", "attachments": skin }],
    });
    for slot in file["slots"].as_array_mut().unwrap() {
        (slot["bone"], slot["attachment"]) = ("root".into(), slot["name"].clone());
    }
    folder.write("a.json", file.to_string()).write("a.atlas", atlas);
    folder
}

#[track_caller]
pub fn shows(folder: &Folder, path: &str, expected: &[((i32, i32), [u8; 4])]) {
    folder.run(&format!("render {path} --time 0.1 --out frame.png")).exits(0);
    let frame = image::load_from_memory(&folder.read("frame.png")).unwrap().into_rgba8();
    for ((x, y), color) in expected {
        let found = frame.get_pixel((32 + x) as u32, (32 - y) as u32).0;
        assert!(found.iter().zip(color).all(|(one, other)| one.abs_diff(*other) <= 3), "{found:?} at {x}, {y}");
    }
}

#[test]
fn a_turned_and_trimmed_region_on_a_second_page_is_upright_and_exported() {
    // The picture's top half is kept: red on the left and green on the right. It lies turned anticlockwise.
    let atlas = "unused.png\nsize: 4, 4\n\npage.png\nsize: 16, 16\nbody\nbounds: 0, 0, 16, 8\noffsets: 0, 8, 16, 16\nrotate: 90\n";
    let folder = stage(json!([{ "name": "body" }]), atlas, "");
    folder.picture("page.png", |x, y| if x >= 8 { BLUE } else { [GREEN, RED][y as usize / 8] });
    folder.run("export . --out bundle").exits(0);
    for path in [".", "bundle"] {
        shows(&folder, path, &[((-8, 8), RED), ((8, 8), GREEN), ((-8, -8), GREY), ((8, -8), GREY)]);
    }
}

#[test]
fn premultiplied_pages_look_as_plain_ones_do() {
    let old_form = "\npage.png\nsize: 16,16\nbody\n  xy: 0, 0\n  size: 16, 16\n";
    for (atlas, red) in [
        ("page.png\nbody\nbounds: 0, 0, 16, 16\n", 255),
        ("page.png\npma: true\nbody\nbounds: 0, 0, 16, 16\n", 128),
        (old_form, 255),
        (old_form, 128),
    ] {
        let folder = stage(json!([{ "name": "body" }]), atlas, "");
        shows(folder.picture("page.png", |_, _| [red, 0, 0, 128]), ".", &[((0, 0), [192, 64, 64, 255])]);
    }
}

#[test]
fn slots_tint_and_blend() {
    for (slot, left, right) in [
        (json!({ "name": "body", "color": "ff0000ff", "dark": "0000ff" }), BLUE, RED),
        (json!({ "name": "body", "color": "400000ff", "blend": "additive" }), GREY, [192, 128, 128, 255]),
        (json!({ "name": "body", "blend": "multiply" }), [0, 0, 0, 255], GREY),
        (json!({ "name": "body", "color": "808080ff", "blend": "screen" }), GREY, [192, 192, 192, 255]),
    ] {
        let folder = stage(json!([slot]), "page.png\nbody\nbounds: 0, 0, 16, 16\n", "");
        folder.picture("page.png", |x, _| if x < 8 { [0, 0, 0, 255] } else { [255; 4] });
        shows(&folder, ".", &[((-8, 0), left), ((8, 0), right)]);
    }
}

#[test]
fn a_script_equips_a_slot() {
    let folder = stage(json!([{ "name": "body" }]), "page.png\nbody\nbounds: 0, 0, 16, 16\n", "Armourer()");
    folder.picture("page.png", |_, _| RED).picture("sword.png", |_, _| GREEN);
    let script = r#"fn start() { this.entity.Skeleton.equipment.body = #{ option: "Image", image: "sword.png" }; }"#;
    shows(folder.write("armourer.rhai", script), ".", &[((0, 0), GREEN), ((12, 0), GREY)]);
}

#[test]
fn the_command_line_names_what_a_file_lacks() {
    let folder = stage(json!([{ "name": "body" }]), "page.png\nbody\nbounds: 0, 0, 16, 16\n", "");
    folder.picture("page.png", |_, _| RED).write("b.skel", [7; 40]);
    folder.run("inspect a.json --skin defualt").exits(1).says("did you mean \"default\"");
    folder.run("inspect a.json --rig Knight").exits(1).says("no rig \"Knight\"");
    folder.run("render a.json --clip run --out a.png").exits(1).says("no clip \"run\"");
    folder.run("inspect page.png --skin red").exits(1).says("for 2D skeletons");
    folder.run("inspect b.skel").exits(1).says("binary .skel");
    shows(&folder, "a.json --size 64x64", &[((-30, 30), RED), ((30, -30), RED)]);
}
