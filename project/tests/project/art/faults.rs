//! Wrong values, each with what is said of it or what becomes of it.

use super::*;
use serde_json::json;

fn spoilt(file: &str, place: &str, value: Json) -> Shelf {
    let shelf = Shelf::new();
    shelf.edit(file, |json| *json.pointer_mut(place).unwrap() = value);
    shelf
}

#[test]
fn a_wrong_value_is_refused_with_its_place() {
    for (file, place, value, words) in [
        ("model.gltf", "/nodes/1/scale/0", json!(1e39), "node 1 has a number that is out of range"),
        ("model.gltf", "/nodes/2/weights/0", json!(-1e39), "node 2 has a number that is out of range"),
        ("model.gltf", "/materials/0/emissiveFactor/0", json!(1e39), "material 0 has a number that is out of range"),
        ("model.gltf", "/meshes/0/primitives/0/material", json!(1), "it names material 1, which it does not have"),
    ] {
        spoilt(file, place, value).refuses(file, words);
    }
}

#[test]
fn a_models_numbers_are_finite_and_its_keys_are_in_reach() {
    for (number, words) in [
        (f32::NAN, "accessor 2 holds a number that is not finite"),
        (f32::INFINITY, "accessor 2 holds a number that is not finite"),
        (3e38, "clip \"走\": it has a key at 3e38 s"),
        (-1.0, "times are out of order"),
    ] {
        let shelf = Shelf::new();
        let mut bytes = shelf.read(BUFFER);
        bytes[84..88].copy_from_slice(&number.to_le_bytes());
        shelf.write(BUFFER, bytes).refuses("model.gltf", words);
    }
}

#[test]
fn a_joint_whose_matrix_is_flat_keeps_its_place() {
    let (assets, _) = spoilt("model.gltf", "/nodes/2/matrix/0", json!(0)).import("model.gltf");
    let Asset::Model(model) = &assets[0].1 else { panic!("no model") };
    let knee = model.rig.rest_pose().joints[model.rig.names().iter().position(|name| &**name == "knee").unwrap()];
    assert!(knee.is_finite() && knee.w_axis.y == 1.0, "{knee}");
}

#[test]
fn an_atlas_in_another_encoding_is_named() {
    Shelf::new()
        .write("spine.atlas", b"\xd2\xb3\xc3\xe6.png\n")
        .refuses("spine.json", "spine.atlas: it is not UTF-8 text");
}

#[test]
fn json_that_is_broken_before_it_shows_its_format_has_its_line_named() {
    let shelf = Shelf::new();
    shelf.rewrite("spine.json", |text| text.replacen('\n', "\n// Mine\n", 1));
    shelf.refuses("spine.json", "it is not whole JSON: key must be a string at line 2");
}

#[test]
fn an_svg_shape_beyond_the_rasterisers_reach_is_refused() {
    for shape in [
        r#"<path d="M58 4H80V0H36Q50-1e20 51 30Z"/>"#,
        r#"<path d="M6 21L14-3e10" stroke="red" stroke-width="6"/>"#,
        r#"<path d="M0 0H9V9Z" transform="rotate(38) scale(1e19)"/>"#,
    ] {
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">{shape}</svg>"#);
        Shelf::new().write("a.svg", svg).refuses("a.svg", "a shape that reaches further than 1000000000 px");
    }
}

#[test]
fn a_sound_with_no_rate_or_a_slow_one_is_refused() {
    let mut bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/arcade/beep.wav")).unwrap();
    for (rate, words) in [(0u32, "its sample rate is 0"), (1, "it lasts 800 s, and a sound is at most 600 s")] {
        bytes[24..28].copy_from_slice(&rate.to_le_bytes());
        Shelf::new().write("a.wav", &bytes).refuses("a.wav", words);
    }
}
