//! Atlases, colours and child armatures, as they are drawn at 0.1 s on a grey screen of 64 × 64.

use super::{Pose, file};
use crate::skeletons::{BLUE, GREEN, GREY, RED, shows};
use crate::support::{Folder, entity};
use serde_json::{Value as Json, json};

fn stage(armatures: Json) -> Folder {
    let camera =
        r##"Transform(position: (0, 0, 9)), Camera(projection: Orthographic(height: 64), background: "#808080")"##;
    let hero = entity("hero", r#"Skeleton(file: "hero_ske.json"), Animator()"#);
    let folder = Folder::project(&[entity("eye", camera), hero]);
    folder.write("hero_ske.json", file(armatures).to_string());
    for (name, color) in [("red", RED), ("green", GREEN), ("blue", BLUE)] {
        folder.picture(&format!("texture/{name}.png"), |_, _| color);
    }
    folder
}

/// With one slot, "body", and the clip "go" with this timeline for it.
fn armature(displays: Json, mut timeline: Json) -> Json {
    timeline["name"] = "body".into();
    json!({
        "bone": [{ "name": "root" }],
        "slot": [{ "name": "body", "parent": "root" }],
        "skin": [{ "slot": [{ "name": "body", "display": displays }] }],
        "animation": [{ "name": "go", "duration": 10, "slot": [timeline] }],
    })
}

#[test]
fn a_turned_and_trimmed_region_on_a_scaled_second_page_is_upright_and_exported() {
    let folder = stage(json!([armature(json!([{ "name": "body" }]), json!({}))]));
    // The picture's bottom half is kept: red on the left and green on the right. It lies turned clockwise.
    let region = json!({
        "name": "body", "x": 8, "width": 8, "height": 16, "rotated": true, "frameY": -8, "frameWidth": 16,
        "frameHeight": 16,
    });
    folder.write("hero_tex_0.json", json!({ "imagePath": "unused.png" }).to_string());
    folder
        .write("hero_tex_1.json", json!({ "imagePath": "page.png", "scale": 0.5, "SubTexture": [region] }).to_string());
    folder.picture("page.png", |x, y| if x < 8 { BLUE } else { [RED, GREEN][y as usize / 8] });
    Pose::with(&folder, "").has("bounds/0", -16, -16).has("bounds/1", 16, 0);
    folder.run("export . --out bundle").exits(0);
    for path in [".", "bundle"] {
        shows(&folder, path, &[((-8, -8), RED), ((8, -8), GREEN), ((-8, 8), GREY), ((8, 8), GREY)]);
    }
}

#[test]
fn an_atlas_is_found_by_any_usual_name_and_a_pivot_places_its_picture() {
    let display = json!({ "name": "arm", "path": "parts/arm", "pivot": { "x": 0.25, "y": 1 } });
    let page = json!({ "SubTexture": [{ "name": "parts/arm", "width": 8, "height": 4 }] });
    for atlas in ["hero_tex", "hero_tex_0", "hero_texture_1", "texture"] {
        let folder = stage(json!([armature(json!([display]), json!({}))]));
        folder.write(&format!("{atlas}.json"), page.to_string()).picture(&format!("{atlas}.png"), |_, _| RED);
        Pose::with(&folder, "").has("bounds/0", -2, 0).has("bounds/1", 6, 4);
    }
}

#[test]
fn slots_tint_and_blend() {
    let fade = json!([{ "duration": 2, "tweenEasing": 0 }, { "value": { "aM": 0 } }]);
    for ((key, value), timeline, left, right) in [
        (("color", json!({ "gM": 0, "bM": 0 })), json!({}), [0, 0, 0, 255], RED),
        (("color", json!({ "rM": 0, "gM": 0, "bM": 0, "bO": 255 })), json!({}), BLUE, BLUE),
        (("blendMode", json!("add")), json!({}), GREY, [255; 4]),
        (("blendMode", json!("multiply")), json!({}), [0, 0, 0, 255], GREY),
        (("blendMode", Json::Null), json!({ "colorFrame": fade }), [64, 64, 64, 255], [192, 192, 192, 255]),
        (("blendMode", Json::Null), json!({ "frame": [{ "color": { "rM": 0, "bM": 0 } }] }), [0, 0, 0, 255], GREEN),
    ] {
        let mut armature = armature(json!([{ "name": "halves" }]), timeline);
        armature["slot"][0][key] = value;
        let folder = stage(json!([armature]));
        folder.picture("halves.png", |x, _| if x < 8 { [0, 0, 0, 255] } else { [255; 4] });
        shows(&folder, ".", &[((-4, 0), left), ((4, 0), right)]);
    }
}

/// Each of its clips shows one of red, green and blue for each twentieth of a second.
fn lamp(clips: &[(&str, u32, &[u32])]) -> Json {
    let mut lamp = armature(["red", "green", "blue"].map(|name| json!({ "name": name })).into(), json!({}));
    let clip = |&(name, plays, colors): &(&str, u32, &[u32])| {
        let frames: Json = colors.iter().map(|color| json!({ "value": color })).collect();
        json!({
            "name": name, "playTimes": plays, "duration": colors.len(), "slot": [{ "name": "body", "displayFrame": frames }],
        })
    };
    (lamp["name"], lamp["frameRate"], lamp["animation"]) = ("lamp".into(), 20.into(), clips.iter().map(clip).collect());
    lamp["defaultActions"] = json!([{ "gotoAndPlay": "idle" }]);
    lamp
}

#[test]
fn a_child_armature_plays_what_it_is_asked_for_or_else_its_default() {
    let (child, alarm) = (json!({ "name": "lamp", "type": "armature" }), json!([{ "gotoAndPlay": "alarm" }]));
    let alarmed = json!({ "name": "lamp", "type": "armature", "actions": alarm });
    let usual = lamp(&[("alarm", 1, &[0, 1, 2]), ("idle", 1, &[0, 0, 1])]);
    for (lamp, display, frames, color) in [
        (&usual, &child, json!([]), GREEN),
        (&usual, &alarmed, json!([]), BLUE),
        (&usual, &child, json!([{ "actions": alarm }]), BLUE),
        (&usual, &alarmed, json!([{}, { "actions": alarm }]), RED),
        (&usual, &child, json!([{ "value": -1 }, {}]), RED),
        (&lamp(&[("idle", 0, &[1]), ("go", 0, &[2])]), &child, json!([]), BLUE),
        (&lamp(&[("idle", 0, &[1, 2])]), &child, json!([]), GREEN),
        (&lamp(&[("idle", 1, &[1, 2])]), &child, json!([]), BLUE),
    ] {
        let folder = stage(json!([lamp, armature(json!([display]), json!({ "displayFrame": frames }))]));
        shows(&folder, ".", &[((0, 0), color)]);
    }
}

#[test]
fn chinese_names_a_byte_order_mark_and_windows_line_ends_are_read() {
    let windows = |json: Json| format!("\u{feff}{json:#}").replace('\n', "\r\n");
    let armature =
        armature(json!([{ "name": "翅膀" }]), json!({})).to_string().replace("root", "根").replace("go", "飞");
    let page = json!({ "imagePath": "图集.png", "SubTexture": [{ "name": "翅膀", "width": 16, "height": 16 }] });
    let folder = Folder::new();
    folder.write("龙/小龙_ske.json", windows(file(json!([armature.parse::<Json>().unwrap()]))));
    folder.write("龙/小龙_tex.json", windows(page)).picture("龙/图集.png", |_, _| RED);
    let found = folder.run("inspect 龙/小龙_ske.json --clip 飞 --json").exits(0).json().remove(0);
    Pose(found).has("joints/根", 0, 0).has("bounds/1", 8, 8);
    shows(&folder, "龙/小龙_ske.json --size 64x64", &[((0, 0), RED)]);
}
