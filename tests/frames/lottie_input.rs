//! Lottie files that are bad, vast, or use what is not supported.

use super::lottie::{animation, project, rectangle, red, shapes, slider, solid, with};
use super::*;
use serde_json::{Value as Json, json};

fn play(animation: &Json) -> Played {
    Played::with_problems(&project(animation))
}

#[test]
fn what_is_left_out_is_named_with_its_layer_and_the_rest_still_draws() {
    let turned = json!({ "rx": { "k": 30 }, "ry": { "k": 0 }, "rz": { "k": 0 }, "or": { "k": [0, 0, 0] } });
    let cases = [
        (json!({ "ty": 5 }), "text layers"),
        (json!({ "ef": [{ "ty": 25 }] }), "effects"),
        (json!({ "sy": [{}] }), "layer styles"),
        (json!({ "bm": 16 }), "the blend modes Add and Hard Mix"),
        (json!({ "ks": turned }), "3D rotations"),
        (json!({ "ks": { "r": { "k": 0, "x": "time * 90" } } }), "expressions"),
        (json!({ "shapes": [{ "ty": "mm", "mm": 3 }] }), "merged paths"),
        (json!({ "shapes": [{ "ty": "new" }] }), "shapes of unknown kinds"),
    ];
    for (more, feature) in cases {
        let played = play(&animation(json!([with(shapes(json!([])), more), solid("#ff0000", 40)])));
        let warning = format!("unsupported 动画.JSON: {feature} are not supported, and are left out of layer \"图层\"");
        assert_eq!((&played.problems, played.color()), (&vec![warning], RED));
    }
}

#[test]
fn a_bad_or_vast_file_is_refused_with_its_place_and_cause() {
    let inside = |id: String| json!({ "ty": 0, "refId": id, "ip": 0, "op": 20 });
    let doubling = |level: u32| json!({ "id": level.to_string(), "layers": vec![inside((level + 1).to_string()); 2] });
    let doublings: Json = (0..40).map(doubling).chain([json!({ "id": "40", "layers": [] })]).collect();
    let nested = |assets: Json| json!({ "layers": [inside("0".into())], "assets": assets });
    let layer = |list: Json| json!({ "layers": [shapes(list)] });
    let repeater = json!({ "ty": "rp", "c": { "k": 1000 }, "tr": {} });
    let backwards = json!({ "k": [{ "t": 5, "s": [1] }, { "t": 0, "s": [2] }] });
    let cases = [
        (json!({ "fr": 0 }), "\"fr\", its frame rate, must be a number"),
        (json!({ "w": 1e9 }), "\"w\", its width"),
        (json!({ "op": 1e15 }), "\"op\", its end"),
        (json!({ "layers": [7] }), "\"layers\" is not a list of objects"),
        (layer(json!([{ "ty": "fl", "nm": "Skin" }])), "layer \"图层\": missing field `c`"),
        (layer(json!([with(red(), json!({ "o": backwards }))])), "shape \"fl\": \"o\": its keys are not in order"),
        (layer(json!([rectangle([0.0; 2], [1.0; 2]), red(), repeater, repeater])), "limit 动画.JSON: one frame"),
        (nested(doublings), "limit 动画.JSON: one frame"),
        (nested(json!([{ "id": "0", "layers": [inside("0".into())] }])), "\"0\" is inside itself"),
        (nested(json!([])), "a layer shows \"0\", which is not among its assets"),
        (nested(json!([{ "id": "0", "w": 1, "p": "http://example.invalid/a.png" }])), "outside its folder"),
    ];
    for (more, words) in cases {
        play(&with(animation(json!([])), more)).complains(words);
    }
    let whole = animation(json!([slider()]));
    Played::with_problems(project(&whole).write("动画.JSON", &whole.to_string()[..99])).complains("line 1 column 99");
}

fn places(value: &Json, place: String, found: &mut Vec<String>) {
    value.as_object().into_iter().flatten().for_each(|(key, item)| places(item, format!("{place}/{key}"), found));
    value.as_array().into_iter().flatten().zip(0..).for_each(|(item, at)| places(item, format!("{place}/{at}"), found));
    found.push(place);
}

#[test]
fn with_any_one_value_wrong_a_file_is_refused_or_draws() {
    let keyed = |from: Json, to: Json, bend: u32| {
        let handle = json!({ "x": [0.3], "y": [0.1] });
        json!({ "k": [{ "t": -1, "s": from, "o": handle, "i": handle, "to": [bend, 0] }, { "t": 3, "s": to }] })
    };
    let path = json!([{ "v": [[0, 0], [30, 9]], "i": [[0, 0], [1, 1]], "o": [[5, 0], [1, 1]] }]);
    let list = json!([
        { "ty": "sh", "ks": keyed(path.clone(), path, 0) },
        { "ty": "sr", "sy": 2, "p": { "k": [9, 9] }, "pt": { "k": 3 }, "or": { "k": 9 }, "os": { "k": 0 }, "r": { "k": 0 } },
        { "ty": "tm", "s": { "k": 0 }, "e": { "k": 50 }, "o": { "k": 0 } },
        { "ty": "gs", "w": { "k": 2 }, "d": [{ "n": "d", "v": { "k": 3 } }], "s": { "k": [0, 0] }, "e": { "k": [9, 0] },
          "g": { "p": 2, "k": { "k": [0, 1, 0, 0, 1, 0, 0, 1] } } },
        { "ty": "rp", "c": { "k": 2 }, "tr": { "s": { "k": [90, 90] } } },
    ]);
    let moving = json!({ "ao": 1, "ind": 1, "parent": 2, "ks": { "p": keyed(json!([0, 0]), json!([9, 9]), 5) } });
    let (whole, mut found) = (animation(json!([with(shapes(list), moving)])), Vec::new());
    places(&whole["layers"], "/layers".into(), &mut found);
    let (folder, registry, mut drawn) = (project(&whole), myriorama::standard_registry(), 0);
    let mut world = World::draft(&Bundle::default(), &registry);
    let it = world.spawn_empty("it", None).unwrap();
    world.insert(it, myrio_lottie::Lottie::default()).unwrap();
    for (place, wrong) in found.iter().flat_map(|place| {
        [json!(null), json!(-1), json!(0), json!(1e300), json!(1e-9), json!("x"), json!([]), json!({})]
            .map(|wrong| (place, wrong))
    }) {
        let mut broken = whole.clone();
        *broken.pointer_mut(place).unwrap() = wrong.clone();
        folder.write("a.json", broken.to_string());
        let Ok((assets, _)) = myrio_project::import::lone_file(&folder.path().join("a.json")) else { continue };
        world.apply(myrio_runtime::Change::Assets(assets));
        world.set_field(it, "Lottie.file", "a.json").unwrap();
        assert_eq!(world.painted(it).runs.len(), 1, "{place} = {wrong}");
        drawn += 1;
    }
    assert!(drawn > found.len(), "{drawn}");
}
