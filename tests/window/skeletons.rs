//! Placing and dressing a skeleton, with the mouse alone.

use super::designer::Designer;
use super::layout::{SCENE, project};
use serde_json::json;

#[test]
fn a_skeleton_is_dropped_in_dressed_and_equipped_from_pickers() {
    let (folder, picture) = (project(), json!({ "path": "part", "width": 90, "height": 90 }));
    let file = json!({
        "skeleton": { "spine": "4.2.0" },
        "bones": [{ "name": "root" }],
        "slots": [{ "name": "fist", "bone": "root", "attachment": "club" }],
        "skins": [
            { "name": "default", "attachments": { "fist": { "club": picture, "torch": picture } } },
            { "name": "golden" },
        ],
        "animations": { "stomp": { "bones": { "root": { "translate": [{}, { "time": 1, "x": 50 }] } } } },
    });
    folder.write("ogre.json", file.to_string()).picture("images/part.png", |_, _| [200; 4]);
    let mut designer = Designer::open(folder.path());
    let middle = designer.find("Scene view").center();
    designer.drag_row("ogre.json", middle).wait(3);
    designer.click_field("Skins").click("golden").click_field("Equipment").click("fist");
    let kind = designer.find("Remove fist").left_center() + egui::vec2(-40.0, 26.0);
    designer.click_at(kind).click("Own");
    let picker = designer.find("Attachment").left_bottom() + egui::vec2(20.0, 14.0);
    designer.click_at(picker).click("torch");
    let scene: String = designer.text(SCENE).split_whitespace().collect();
    for part in [r#"file:"ogre.json""#, r#"skins:["golden"]"#, r#""fist":Own(attachment:"torch")"#, "Animator("] {
        assert!(scene.contains(part), "{part} is not in {scene}");
    }
    designer.select("ogre.json");
    assert!(designer.sees("Asset preview") && designer.sees("Slots") && designer.sees("No problems"));
}

#[test]
fn a_sprite_sheet_and_a_lottie_file_are_placed_and_previewed_as_a_skeleton_is() {
    let frame = |x| json!({ "frame": { "x": x, "y": 0, "w": 8, "h": 16 } });
    let sheet = json!({ "frames": { "hop_1": frame(0), "hop_2": frame(8) }, "meta": { "image": "page.png" } });
    let solid = json!({ "ty": 1, "sc": "#ff0000", "sw": 40, "sh": 40, "ip": 0, "op": 30, "st": 0, "ks": {} });
    let lottie = json!({ "v": "5.7.0", "fr": 30, "ip": 0, "op": 30, "w": 40, "h": 40, "layers": [solid] });
    let folder = project();
    folder.write("frog.json", sheet.to_string()).write("glow.json", lottie.to_string());
    let mut designer = Designer::open(folder.picture("page.png", |_, _| [200; 4]).path());
    for (file, component) in [("frog.json", "Flipbook"), ("glow.json", "Lottie")] {
        let middle = designer.find("Scene view").center();
        designer.drag_row(file, middle).wait(3).select(file);
        let scene: String = designer.text(SCENE).split_whitespace().collect();
        assert!(scene.contains(&format!(r#"{component}(file:"{file}"),Animator("#)), "{scene}");
        assert!(designer.sees("Asset preview"), "{file}");
        assert!(!folder.run(&format!("inspect {file} --json")).exits(0).json()[0]["bounds"].is_null());
    }
}
