//! Versions, odd text and broken files.

use super::{Json, Studio, json, spine, square};
use myrio_project::{Compiler, import::lone_file};
use myrio_runtime::asset::Asset;
use myrio_runtime::{Bundle, Flicks, Registry, World};
use std::sync::Arc;

fn swinging(version: &str, rotate: Json, translate: Json) -> Studio {
    Studio::new(json!({
        "skeleton": { "spine": version },
        "bones": [{ "name": "根", "x": 5 }, { "name": "尖", "parent": "根", "x": 10 }],
        "animations": { "摆": { "bones": { "根": { "rotate": rotate, "translate": translate } } } },
    }))
}

#[test]
fn version_3_turns_the_short_way_and_gives_curves_as_fractions() {
    let old = json!([{ "curve": 0, "c2": 1, "c3": 1 }, { "time": 2, "x": 80 }]);
    swinging("3.8.99", json!([{}, { "time": 2, "angle": 270 }]), old).play().step(1.0).has("尖", [82.071, -7.071]);
    let new = json!([{ "curve": [0, 80, 2, 80, 0, 0, 2, 0] }, { "time": 2, "x": 80 }]);
    swinging("4.0.64", json!([{}, { "time": 2, "value": 270 }]), new).play().step(1.0).has("尖", [67.929, 7.071]);
}

#[test]
fn a_bone_is_at_rest_before_its_first_key_and_holds_a_stepped_one() {
    let keys = json!([{ "time": 1, "y": 3, "curve": "stepped" }, { "time": 2, "y": 9 }]);
    swinging("4.1.0", json!([]), keys).play().step(0.9).has("根", [5.0, 0.0]).step(1.0).has("根", [5.0, 3.0]);
}

#[test]
fn what_is_not_supported_or_not_there_is_named() {
    let showing = |attachment: Json| {
        json!({
            "slots": [{ "name": "s", "bone": "root" }],
            "skins": [{ "name": "default", "attachments": { "s": { "a": {}, "x": attachment } } }],
        })
    };
    let keyed = |timelines: Json| json!({ "animations": { "go": { "bones": { "root": timelines } } } });
    for (parts, words) in [
        (json!({ "skeleton": { "spine": "3.7.94" } }), "error: it is from Spine 3.7.94"),
        (json!({ "skeleton": { "spine": "4.3.1" } }), "error: it is from Spine 4.3.1"),
        (json!({ "physics": [{ "name": "hair", "bone": "root" }] }), "warning: it is shown without its physics"),
        (json!({ "sliders": [] }), "warning: it is shown without \"sliders\""),
        (json!({ "events": { "bang": { "audio": "bang.ogg" } } }), "the sound \"bang.ogg\""),
        (json!({ "bones": [{ "name": "arm", "parent": "hip" }] }), "bone \"arm\": there is no bone \"hip\""),
        (showing(json!({ "type": "ribbon" })), "attachments of type \"ribbon\""),
        (showing(json!({})), "warning: there is no \"hero.atlas\" beside it, and \"images\" has no image \"x\""),
        (showing(json!({ "type": "mesh", "uvs": [0, 0], "vertices": [1, 1], "triangles": [0, 0, 7] })), "point 7"),
        (keyed(json!({ "wobble": [] })), "its \"wobble\" keys"),
        (
            keyed(json!({ "rotate": [{ "value": "x" }] })),
            "animation \"go\": section \"bones\": bone \"root\": timeline",
        ),
        (keyed(json!({ "rotate": [{ "time": 2 }, { "time": 1 }] })), "not in order of time"),
    ] {
        Studio::new(parts).complains(words);
    }
}

/// A little of everything.
fn busy() -> Json {
    let mesh = json!({ "type": "mesh", "path": "a", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "vertices": [1, 0, 0, 0, 1, 1, 1, 9, 0, 1, 1, 2, 0, 9, 1] });
    let rail = json!({ "type": "path", "closed": true, "constantSpeed": false, "lengths": [9, 18], "vertexCount": 6, "vertices": [0, -3, 0, 0, 0, 3, 0, 6, 0, 9, 0, 12] });
    let mask = json!({ "type": "clipping", "end": "s", "vertexCount": 3, "vertices": [0, 0, 5, 0, 0, 5] });
    spine(json!({
        "bones": [{ "name": "root", "scaleX": 1 }, { "name": "a", "parent": "root", "length": 5, "scaleY": 2 }, { "name": "b", "parent": "a", "x": 5, "length": 5, "inherit": "noScale" }],
        "slots": [{ "name": "m", "bone": "a", "attachment": "m" }, { "name": "s", "bone": "b", "attachment": "s" }, { "name": "p", "bone": "root", "attachment": "p" }],
        "ik": [{ "name": "i", "bones": ["a", "b"], "target": "root", "softness": 1 }],
        "transform": [{ "name": "t", "order": 1, "bones": ["b"], "target": "a", "mixX": 0.5 }],
        "path": [{ "name": "p", "order": 2, "bones": ["a", "b"], "target": "p", "spacing": 1, "rotateMode": "chainScale" }],
        "skins": [{ "name": "default", "bones": ["a"], "attachments": { "m": { "m": mask }, "s": { "s": mesh, "r": square("b") }, "p": { "p": rail } } }],
        "animations": { "go": {
            "bones": { "a": { "rotate": [{ "curve": [0.2, 0, 0.8, 9] }, { "time": 1, "value": 9 }] } },
            "slots": { "s": { "attachment": [{ "time": 0.5, "name": "r" }] } },
            "attachments": { "default": { "s": { "s": { "deform": [{ "offset": 1, "vertices": [1, 2] }], "sequence": [{ "mode": "loop", "delay": 0.1, "index": 1 }] } } } },
            "path": { "p": { "position": [{ "value": 0.3 }] } },
            "drawOrder": [{ "offsets": [{ "slot": "p", "offset": -1 }] }],
        } },
    }))
}

#[test]
fn a_bom_and_crlf_change_nothing_and_a_cut_file_is_an_error() {
    let text = serde_json::to_string_pretty(&busy()).unwrap();
    let mut studio = Studio::new(json!({}));
    let path = studio.0.path().join("hero.json");
    let mut read = Vec::new();
    for dress in [|text: &str| text.to_owned(), |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let atlas = "页.png\nsize: 2, 2\na\nbounds: 0, 0, 1, 1\nb\nbounds: 1, 1, 1, 1\n";
        studio = studio.write("hero.json", dress(&text)).write("hero.atlas", dress(atlas));
        image::RgbaImage::new(2, 2).save(studio.0.path().join("页.png")).unwrap();
        read.push(lone_file(&path).unwrap());
    }
    assert!(read[0] == read[1] && read[0].1.is_empty());
    studio = studio.write("hero.atlas", "页.png\na\nbounds: 0, 0\n");
    studio.complains("hero.atlas: line 3: expected 4 numbers");
    for length in (0..text.len()).step_by(97) {
        studio = studio.write("hero.json", &text[..length]);
        assert!(lone_file(&path).is_err());
    }
}

fn pointers(json: &Json, path: String, found: &mut Vec<String>) {
    match json {
        Json::Array(items) => {
            items.iter().zip(0..).for_each(|(item, key)| pointers(item, format!("{path}/{key}"), found))
        }
        Json::Object(entries) => entries.iter().for_each(|(key, item)| pointers(item, format!("{path}/{key}"), found)),
        _ => {}
    }
    found.push(path);
}

#[test]
fn whatever_is_changed_a_file_is_refused_or_plays() {
    let (mut places, mut random, mut outcomes) = (Vec::new(), fastrand::Rng::with_seed(1), [0; 2]);
    pointers(&busy(), String::new(), &mut places);
    let odd = [
        json!(0),
        json!(0),
        json!(-1),
        json!(3),
        json!(3e38),
        json!(4e9),
        json!("a"),
        json!([]),
        json!({}),
        json!(null),
    ];
    let mut studio = Studio::new(json!({}));
    for _ in 0..400 {
        let mut file = busy();
        for _ in 0..random.usize(1..3) {
            let value = file.pointer_mut(random.choice(&places).unwrap());
            value.into_iter().for_each(|value| *value = random.choice(&odd).unwrap().clone());
        }
        studio = studio.write("hero.json", file);
        let compiled = Compiler::without_drawing().compile(&studio.project());
        let mut world = World::draft(&compiled.bundle, &Registry::new());
        let hero = world.find("hero").unwrap();
        for _ in 0..2 {
            world.step(Flicks::from_seconds(0.3));
            let mesh = world.painted(hero);
            assert!(mesh.indices.iter().all(|index| (*index as usize) < mesh.vertices.len()));
        }
        outcomes[usize::from(world.figure(hero).is_some())] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 50), "{outcomes:?}");
}

#[test]
fn a_bundle_keeps_a_skeleton_and_refuses_one_with_a_stray_index() {
    let mut bundle = Compiler::default().compile(&Studio::new(busy()).project()).bundle;
    let reload = |bundle: &Bundle| {
        let files: std::collections::HashMap<_, _> =
            bundle.to_files(|bytes| blake3::hash(bytes).to_string()).into_iter().collect();
        Bundle::load(|name| files.get(name).ok_or("missing"))
    };
    assert!(reload(&bundle).unwrap() == bundle);
    let Some(Asset::Skeleton(file)) = bundle.assets.get_mut("hero.json") else { panic!("no skeleton") };
    Arc::make_mut(file).rigs[0].slots[1].bone = 3;
    assert!(reload(&bundle).unwrap_err().to_string().contains("slot \"s\": it refers to bone 3"));
}
