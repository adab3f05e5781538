//! Broken files, and what is not supported.

use super::{INSPECT, file, rig};
use crate::support::Folder;
use myrio_project::import::lone_file;
use serde_json::{Value as Json, json};

/// It has a little of everything, and is read without a warning.
fn sound_file() -> Json {
    let mesh = json!({
        "name": "dot", "type": "mesh", "vertices": [0, 0, 9, 0, 0, 9], "uvs": [0, 0, 1, 0, 0, 1],
        "triangles": [0, 1, 2],
        "weights": [1, 0, 1, 1, 0, 1, 1, 0, 1], "slotPose": [1, 0, 0, 1, 0, 0], "bonePose": [0, 1, 0, 0, 1, 0, 0],
    });
    let turn = json!([{ "duration": 2, "curve": [0.5, 0, 0.5, 1], "clockwise": 1 }, { "rotate": 9, "tweenEasing": 2 }]);
    let displays = json!([mesh, { "name": "dot", "type": "image" }, { "name": "pet", "type": "armature" }]);
    let hero = json!({
        "bone": [{ "name": "root", "type": "bone" }, { "name": "arm", "parent": "root", "transform": { "scX": 1 } }],
        "slot": [{ "name": "hand", "parent": "arm", "blendMode": "add", "displayIndex": 0, "color": { "aO": 0 } }],
        "skin": [{ "slot": [{ "name": "hand", "display": displays }] }],
        "ik": [{ "name": "aim", "bone": "arm", "target": "root", "chain": 0 }],
        "animation": [{
            "name": "go", "duration": 5, "playTimes": 0, "scale": 1, "timeline": [],
            "bone": [{ "name": "arm", "offset": 0.1, "scale": 1, "rotateFrame": turn }],
            "slot": [{ "name": "hand", "displayFrame": [{ "value": 2, "actions": [{ "gotoAndPlay": "sit" }] }] }],
            "ffd": [{ "name": "dot", "frame": [{ "offset": 1, "vertices": [1, 2] }] }],
            "zOrder": { "frame": [{ "zOrder": [0, 0] }] },
        }],
    });
    file(json!([hero, { "name": "pet" }]))
}

/// `place` is from the first armature, unless it begins with a slash.
fn spoiled(place: &str, value: Json) -> Folder {
    let (folder, mut file) = (rig(json!({})), sound_file());
    let place = if place.starts_with('/') { place.into() } else { format!("/armature/0/{place}") };
    *file.pointer_mut(&place).unwrap() = value;
    folder.write("hero_ske.json", file.to_string());
    folder
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let display = |place: &str| format!("skin/0/slot/0/display/{place}");
    for (place, value, words) in [
        ("/version", json!("3.0"), "it is DragonBones 3.0 data"),
        ("/version", json!(2.3), "it is DragonBones 2.3 data"),
        ("/version", Json::Null, "does not say its DragonBones version"),
        ("/armature", json!([]), "it has no armature"),
        ("bone/1/parent", json!("rot"), r#"armature "hero": bone "arm": there is no bone "rot""#),
        ("bone/1/parent", json!("arm"), r#"bone "arm": it is its own ancestor"#),
        ("bone/1/name", json!("root"), "an earlier bone has the same name"),
        ("bone/1/transform/scX", json!("big"), r#"bone "arm": "scX" is not a number"#),
        ("ik/0/target", json!("sky"), r#"IK constraint "aim": there is no bone "sky""#),
        (&display("0/weights"), json!([2, 0, 1]), r#"slot "hand": display "dot": its "weights" end too soon"#),
        (&display("0/weights/1"), json!(7), "name bone 7, and there are 2"),
        (&display("0/triangles/2"), json!(9), "it refers to point 9"),
        (&display("2/name"), json!("hero"), r#"armature "hero": it contains itself"#),
        ("animation/0/bone/0/rotateFrame/0/curve", json!([1]), r#""go": bone "arm": "rotateFrame" 1: "curve" has 1"#),
        ("animation/0/duration", json!(4e9), "over 1,000,000 seconds"),
    ] {
        spoiled(place, value).run(INSPECT).exits(1).says("hero_ske.json").says(words);
    }
}

#[test]
fn what_is_left_out_is_named() {
    assert_eq!(spoiled("/version", json!("5.6")).run(INSPECT).exits(0).err, "");
    for (place, value, words) in [
        ("bone/0/type", json!("surface"), "its surfaces"),
        ("slot/0/blendMode", json!("overlay"), r#"the blend mode "overlay""#),
        ("slot/0/color/aO", json!(40), "colour offsets"),
        ("skin/0/slot/0/display/1/type", json!("boundingBox"), "its bounding boxes"),
        ("skin/0/slot/0/display/1/type", json!("text"), r#"displays of the type "text""#),
        ("skin/0/slot/0/display/1/name", json!("dash"), r#"no image "dash""#),
        ("skin/0/slot/0/display/2/name", json!("cat"), r#"the file has no armature "cat""#),
        ("ik/0/chain", json!(2), "the last two bones"),
        ("animation/0/bone/0/name", json!("leg"), r#"some keys, as there is no bone "leg""#),
        ("animation/0/bone/0/scale", json!(3), "the drift"),
        ("animation/0/zOrder/frame/0/zOrder/0", json!(5), "slot 5 is moved outside"),
        ("animation/0/timeline", json!([{ "name": "nod", "type": 40 }]), "one animation drives others"),
        ("/armature/1", json!({ "name": "pet", "physics": [{}] }), r#""pet" is shown without its "physics""#),
    ] {
        spoiled(place, value).run(INSPECT).exits(0).says("hero_ske.json").says(words);
    }
}

#[test]
fn a_binary_file_a_broken_atlas_and_a_lost_page_are_named() {
    let folder = spoiled("/name", json!("hero"));
    folder.write("hero_ske.dbbin", b"DBDT\0\0\0\x02").run("inspect hero_ske.dbbin").exits(1).says("binary .dbbin");
    folder
        .write("hero_tex.json", "{\"SubTexture\": [")
        .run(INSPECT)
        .exits(1)
        .says("hero_tex.json: it is not whole JSON");
    let page = |x: Json| json!({ "imagePath": "lost.png", "SubTexture": [{ "name": "dot", "x": x }] }).to_string();
    folder.write("hero_tex.json", page(json!([]))).run(INSPECT).exits(1).says(r#"region "dot": "x" is not a number"#);
    folder.write("hero_tex.json", page(json!(0))).run(INSPECT).exits(1).says(r#"it needs "lost.png""#);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let (folder, text) = (rig(json!({})), sound_file().to_string());
    for length in (text.find("[").unwrap()..text.len()).step_by(7) {
        let path = folder.write("hero_ske.json", &text[..length]).path().join("hero_ske.json");
        let error = lone_file(&path).unwrap_err().to_string();
        assert!(error.contains("hero_ske.json") && error.contains("line 1 column"), "{error}");
    }
}

fn places(json: &Json, place: &str) -> Vec<String> {
    let entries = json.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let items = json.as_array().into_iter().flatten().enumerate().map(|(index, value)| (index.to_string(), value));
    entries
        .chain(items)
        .flat_map(|(key, value)| places(value, &format!("{place}/{key}")))
        .chain([place.into()])
        .collect()
}

#[test]
fn any_value_in_any_place_is_read_or_refused_by_name() {
    let values = json!([null, 0, -1, 1e-30, 4e9, 3e38, "", [], [{}], {}]);
    for place in places(&sound_file()["armature"], "/armature") {
        for value in values.as_array().unwrap() {
            let read = lone_file(&spoiled(&place, value.clone()).path().join("hero_ske.json"));
            assert!(read.err().is_none_or(|error| error.to_string().contains("hero_ske.json")), "{place}: {value}");
        }
    }
}
