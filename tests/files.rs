//! Files as other systems and tools leave them: oddly named, oddly encoded or damaged.

use crate::support::{Folder, assets, entity, files_in, matte, myrio, square};
use serde_json::{Value as Json, json};

#[test]
fn a_project_from_windows_with_chinese_names_checks_exports_and_draws() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let folder = Folder::new();
    let scene = r#"Scene(version: 1, entities: [
        // 山
        (id: "山", name: "远 山", components: [Sprite(image: "美术\\远 山.PNG", size: (200, 200))]),
    ])"#;
    folder.write("project.ron", windows("Project(\nversion: 1, screen: (8, 8), start: \"场景\\\\主.Scene.RON\")\n"));
    folder.write("场景/主.Scene.RON", windows(scene)).picture("美术/远 山.PNG", |_, _| [10, 200, 30, 255]);
    assert_eq!(folder.run("check .").exits(0).out, "");
    folder.run("export . --out 输出").exits(0);
    folder.run("render 输出 --out 图.png").exits(0);
    assert_eq!(image::load_from_memory(&folder.read("图.png")).unwrap().into_rgba8()[(4, 4)].0, [10, 200, 30, 255]);
    let broken = folder.write("场景/主.Scene.RON", windows(&scene.replace("size:", "size"))).run("check . --json");
    let problem = broken.exits(1).json().remove(0);
    assert_eq!((&problem["file"], &problem["line"]), (&json!("场景/主.Scene.RON"), &json!(3)));
}

#[test]
fn damaged_art_is_refused_by_name() {
    let folder = Folder::new();
    let picture = folder.picture("whole.png", |x, y| [(x * y) as u8; 4]).read("whole.png");
    for (file, bytes) in [
        ("empty.png", &b""[..]),
        ("half.png", &picture[..picture.len() / 2]),
        ("text.jpg", b"<html>404</html>"),
        ("half.svg", b"<svg xmlns='http://www.w3.org/2000/svg'><rect"),
        ("huge.svg", b"<svg xmlns='http://www.w3.org/2000/svg' width='1e9' height='1e9'/>"),
        ("empty.glb", b""),
        ("header.glb", b"glTF\x02\0\0\0\x0c\0\0\0"),
        ("long.glb", b"glTF\x02\0\0\0\x18\0\0\0\xff\xff\xff\xffJSON{}  "),
        ("old.gltf", br#"{"asset": {"version": "1.0"}}"#),
    ] {
        folder.write(file, bytes).run(&format!("inspect {file}")).exits(1).says(file);
    }
}

#[test]
fn a_model_may_have_an_empty_scene_and_a_channel_that_moves_no_node() {
    let mut model = square(matte([1.0; 4]));
    model["scenes"] = json!([{ "nodes": [0] }, { "name": "Empty" }]);
    model["extensionsUsed"] = json!(["KHR_animation_pointer"]);
    model["animations"] = json!([{
        "samplers": [{ "input": 3, "output": 4 }],
        "channels": [
            { "sampler": 0, "target": { "path": "pointer" } },
            { "sampler": 0, "target": { "node": 0, "path": "translation" } },
        ],
    }]);
    let folder = Folder::new();
    folder.square("a.gltf", Json::Null).write("a.gltf", model.to_string());
    let run = folder.run("inspect a.gltf --clip 0 --json").exits(0).says("without KHR_animation_pointer");
    assert_eq!(run.json()[0]["joints"], json!({ "Square": [-1.0, -1.0, 0.0] }));
}

/// The JSON pointer of each number.
fn numbers(json: &Json, place: &str) -> Vec<String> {
    match json {
        Json::Number(_) => vec![place.into()],
        Json::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, at)| numbers(item, &format!("{place}/{at}"))).collect()
        }
        Json::Object(fields) => {
            fields.iter().flat_map(|(key, item)| numbers(item, &format!("{place}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_wrong_number_in_a_model_makes_a_panic() {
    let mut model = square(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    let primitive = &mut model["meshes"][0]["primitives"][0];
    primitive["targets"] = json!([{ "POSITION": 2 }]);
    primitive["attributes"]["JOINTS_0"] = json!(2);
    primitive["attributes"]["WEIGHTS_0"] = json!(1);
    model["nodes"] = json!([{ "mesh": 0, "skin": 0, "children": [1] }, { "scale": [1, 1, 1] }]);
    model["skins"] = json!([{ "joints": [1, 0] }]);
    model["animations"] = json!([{
        "samplers": [{ "input": 3, "output": 4 }, { "input": 3, "output": 3 }],
        "channels": [
            { "sampler": 0, "target": { "node": 1, "path": "translation" } },
            { "sampler": 1, "target": { "node": 0, "path": "weights" } },
        ],
    }]);
    let (folder, call) = (Folder::new(), "inspect a.gltf --clip 0 --time 0.5");
    folder.picture("map.png", |_, _| [255; 4]).square("a.gltf", Json::Null);
    folder.write("a.gltf", model.to_string()).run(call).exits(0);
    for place in numbers(&model, "") {
        for wrong in [0, 1, 3, u64::from(u32::MAX), u64::MAX] {
            let mut damaged = model.clone();
            *damaged.pointer_mut(&place).unwrap() = json!(wrong);
            let run = folder.write("a.gltf", damaged.to_string()).run(call);
            assert!(matches!(run.status, Some(0 | 1)), "{place} = {wrong}: {run:?}");
        }
    }
}

#[test]
fn a_model_reads_nothing_outside_its_project() {
    let (outer, mut model) = (Folder::new(), square(matte([1.0; 4])));
    outer.square("outside.gltf", matte([1.0; 4])).run("new game").exits(0);
    outer.write(
        "game/main.scene.ron",
        format!("Scene(version: 1, entities: [{}])", entity("a", r#"Model(file: "a.gltf")"#)),
    );
    for uri in ["../square.bin", "%2e%2e/square.bin", outer.path().join("square.bin").to_str().unwrap()] {
        model["buffers"][0]["uri"] = json!(uri);
        outer.write("game/a.gltf", model.to_string());
        outer.run("export game --out out").exits(1).says("outside its folder");
        outer.run("inspect game/a.gltf").exits(1).says("outside its folder");
    }
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn every_sample_model_loads() {
    let mut count = 0;
    for folder in ["gltf", "characters", "props3d"].map(|folder| assets().join(folder)) {
        for file in files_in(&folder).keys().map(|file| file.to_str().unwrap()) {
            if file.ends_with(".glb") || file.ends_with(".gltf") {
                myrio(&folder, &["inspect", file]).exits(0);
                count += 1;
            }
        }
    }
    assert!(count > 100);
}
