//! `myrio inspect` against the poses that three.js gives for the same files.

use crate::support::{Folder, assets, json_lines, matte, myrio, square};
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
        if file.contains("meshopt") {
            run.exits(1).says("meshopt_compression");
            continue;
        }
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
#[ignore = "needs MYRIO_ASSETS"]
fn compressed_files_are_refused_by_the_name_of_their_extension() {
    for (file, extension) in [
        ("gltf/Box/glTF-Draco/Box.gltf", "KHR_draco_mesh_compression"),
        ("gltf/Fox/variants/Fox-meshopt.glb", "meshopt_compression"),
        ("gltf/Fox/variants/Fox-ktx2-etc1s.glb", "KHR_texture_basisu"),
        ("gltf/Fox/variants/Fox-ktx2-uastc.glb", "KHR_texture_basisu"),
    ] {
        myrio(&assets(), &["inspect", file]).exits(1).says(file).says(extension);
    }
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
