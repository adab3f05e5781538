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
