//! `myrio inspect` against the poses that three.js gives for the same files.

use crate::support::{Folder, assets, entity, json_lines, matte, myrio, square};
use glam::DVec3;
use serde_json::{Value as Json, json};

fn point(json: &Json) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| json[axis].as_f64().unwrap_or(f64::INFINITY)))
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn joints_and_bounds_are_within_a_thousandth_of_the_size() {
    let mut errors = Vec::new();
    for pose in json_lines(&std::fs::read_to_string(assets().join("poses/gltf.jsonl")).unwrap()) {
        let ([file, clip], time) = (["file", "clip"].map(|key| pose[key].as_str().unwrap()), pose["time"].to_string());
        let run = myrio(&assets(), &["inspect", file, "--clip", clip, "--time", &time, "--json"]);
        let found = run.exits(0).json().remove(0);
        let size = (point(&pose["bounds"][1]) - point(&pose["bounds"][0])).max_element();
        let joints = pose["joints"].as_object().unwrap().keys().map(|name| format!("/joints/{name}"));
        for place in joints.chain(["/bounds/0".into(), "/bounds/1".into()]) {
            let [found, expected] = [&found, &pose].map(|json| point(json.pointer(&place).unwrap_or(&Json::Null)));
            errors.push((found.distance(expected) / size, format!("{file} {clip} {time} {place}")));
        }
    }
    errors.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("the worst of {} points: {:?}", errors.len(), errors[0]);
    assert!(errors[0].0 < 1e-3, "{:#?}", &errors[..10]);
}

#[test]
fn a_channel_moves_its_own_node_when_two_share_a_name() {
    let mut model = square(matte([1.0; 4]));
    model["scenes"][0]["nodes"] = json!([0, 1]);
    model["nodes"] = json!([{ "name": "Wheel", "mesh": 0 }, { "name": "Wheel", "mesh": 0 }]);
    model["animations"] = json!([{
        "samplers": [{ "input": 3, "output": 4 }],
        "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }],
    }]);
    let folder = Folder::new();
    folder.square("car.gltf", Json::Null).write("car.gltf", model.to_string());
    let found = folder.run("inspect car.gltf --clip 0 --time 0.75 --json").exits(0).json().remove(0);
    assert_eq!(found["bounds"], json!([[-1.0, -2.0, 0.0], [1.5, 1.0, 0.0]]));
    folder.run("inspect car.gltf --clip Drive").exits(1).says("no clip \"Drive\"");
}

/// A square whose node has these keys for `path`.
fn keyed(path: &str, times: [f32; 2], values: &[f32]) -> Folder {
    let mut model = square(matte([1.0; 4]));
    let numbers: Vec<_> = times.iter().chain(values).flat_map(|number| number.to_le_bytes()).collect();
    let floats = |offset, kind| json!({ "bufferView": 1, "byteOffset": offset, "componentType": 5126, "count": 2, "type": kind });
    model["buffers"].as_array_mut().unwrap().push(json!({ "uri": "keys.bin", "byteLength": numbers.len() }));
    model["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 1, "byteLength": numbers.len() }));
    (model["accessors"][3], model["accessors"][4]) =
        (floats(0, "SCALAR".into()), floats(8, format!("VEC{}", values.len() / 2)));
    model["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "name": "Tip", "translation": [1, 0, 0] }]);
    model["skins"] = json!([{ "joints": [1] }]);
    model["animations"] = json!([{
        "name": "Go",
        "samplers": [{ "input": 3, "output": 4 }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }],
    }]);
    let folder = Folder::project(&[entity("arm", r#"Model(file: "arm.gltf")"#)]);
    folder.square("arm.gltf", Json::Null).write("arm.gltf", model.to_string()).write("keys.bin", numbers);
    folder
}

#[test]
fn halfway_to_a_negated_quarter_turn_is_45_degrees() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let folder = keyed("rotation", [0.0, 1.0], &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -half, -half]);
    let found = folder.run("inspect arm.gltf --clip Go --time 0.5 --json").exits(0).json().remove(0);
    let tip = point(&found["joints"]["Tip"]);
    assert!((tip.y.atan2(tip.x).to_degrees() - 45.0).abs() < 0.01, "{tip}");
    assert_eq!(folder.run("check .").exits(0).out, "");
}

#[test]
fn keys_from_frame_5_to_25_last_25_frames_and_the_pause_is_pointed_out() {
    let folder = keyed("translation", [5.0 / 24.0, 25.0 / 24.0], &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    let found =
        folder.run("inspect arm.gltf --json").exits(0).says("\"Go\" stands still until its first key, at 0.208 s");
    assert_eq!(found.json()[0]["clips"]["Go"], json!(1.041667));
    let problems = folder.run("check . --json").exits(0).json();
    assert_eq!([&problems[0]["code"], &problems[0]["file"]], ["opening-pause", "arm.gltf"]);
}

#[test]
fn skin_weights_that_do_not_add_up_to_one_keep_the_shape() {
    let mut model = square(matte([1.0; 4]));
    let weights = [0.2f32, 0.3, 0.0, 0.0].repeat(4).into_iter().flat_map(f32::to_le_bytes);
    let four = |offset, component| json!({ "bufferView": 1, "byteOffset": offset, "componentType": component, "count": 4, "type": "VEC4" });
    model["buffers"].as_array_mut().unwrap().push(json!({ "uri": "skin.bin", "byteLength": 80 }));
    model["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 1, "byteLength": 80 }));
    (model["accessors"][3], model["accessors"][4]) = (four(0, 5121), four(16, 5126));
    let attributes = &mut model["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (3.into(), 4.into());
    model["nodes"] = json!([{ "mesh": 0, "skin": 0, "children": [1, 2] }, {}, { "translation": [10, 0, 0] }]);
    model["skins"] = json!([{ "joints": [1, 2] }]);
    let folder = Folder::new();
    folder.square("robot.gltf", Json::Null).write("robot.gltf", model.to_string());
    folder.write("skin.bin", [0, 1, 0, 0].repeat(4).into_iter().chain(weights).collect::<Vec<u8>>());
    let found = folder.run("inspect robot.gltf --json").exits(0).json().remove(0);
    assert!(point(&found["bounds"][0]).abs_diff_eq(DVec3::new(5.0, -1.0, 0.0), 1e-4), "{found}");
    assert!(point(&found["bounds"][1]).abs_diff_eq(DVec3::new(7.0, 1.0, 0.0), 1e-4), "{found}");
}
