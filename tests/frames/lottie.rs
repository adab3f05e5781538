//! Lottie files made up here: 40 × 40, with 20 frames at 10 a second.

use super::*;
use myrio_lottie::Lottie;
use myrio_runtime::draw::{DrawList, Picture};
use serde_json::{Value as Json, json};
use std::sync::Arc;

pub fn with(mut base: Json, more: Json) -> Json {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn rectangle(centre: [f64; 2], size: [f64; 2]) -> Json {
    json!({ "ty": "rc", "p": { "k": centre }, "s": { "k": size }, "r": { "k": 0 } })
}

pub fn red() -> Json {
    json!({ "ty": "fl", "c": { "k": [1, 0, 0] }, "o": { "k": 100 } })
}

pub fn shapes(shapes: Json) -> Json {
    json!({ "nm": "图层", "ty": 4, "ip": 0, "op": 20, "shapes": shapes })
}

pub fn solid(color: &str, width: u32) -> Json {
    json!({ "nm": "Solid", "ty": 1, "ip": 0, "op": 20, "sc": color, "sw": width, "sh": 40 })
}

/// A bar 2 wide, whose left edge is at twice the frame. Its keys are written the old way.
pub fn slider() -> Json {
    let x = json!({ "k": [{ "t": 0, "s": [0], "e": [40] }, { "t": 20 }] });
    let transform = json!({ "ty": "tr", "p": { "s": true, "x": x, "y": { "k": 0 } } });
    shapes(json!([{ "ty": "gr", "it": [rectangle([1.0, 20.0], [2.0, 40.0]), red(), transform] }]))
}

pub fn animation(layers: Json) -> Json {
    json!({ "v": "5.7.0", "fr": 10, "ip": 0, "op": 20, "w": 40, "h": 40, "layers": layers })
}

pub fn project(animation: &Json) -> Folder {
    let folder = project_of(r#"Lottie(file: "动画.JSON"), Animator"#);
    folder.write("动画.JSON", format!("\u{feff}{animation:#}").replace('\n', "\r\n"));
    folder
}

/// The alpha in the middle of each quarter, from left to right.
fn across(animation: &Json) -> [u8; 4] {
    let picture = Played::new(&project(animation)).picture();
    [5, 15, 25, 35].map(|x| picture[(x, 20)][3])
}

fn left_edge(played: &Played) -> Option<u32> {
    let picture = played.picture();
    (0..40).find(|x| picture[(*x, 20)][3] > 128)
}

fn pictures(world: &World) -> Vec<Arc<Picture>> {
    let mut list = DrawList::default();
    list.pixels_high = 64;
    list.build(world, 1.0);
    let made = |image: &FlatImage| if let FlatImage::Picture(picture) = image { Some(picture.clone()) } else { None };
    list.flat.runs.iter().filter_map(|run| made(&run.image)).collect()
}

#[test]
fn there_is_a_clip_of_it_all_and_one_for_each_marker() {
    let markers = json!([{ "cm": "挥手", "tm": 5, "dr": 3 }, { "cm": "{\"name\":\"rest\"}", "tm": 12, "dr": 0 }]);
    let mut played = Played::new(&project(&with(animation(json!([slider()])), json!({ "markers": markers }))));
    assert_eq!(played.clips(), ["all", "挥手", "rest"]);
    assert_eq!(played.clip("动画.JSON#all").1, Flicks::from_seconds(2.0));
    assert_eq!(played.clip("动画.JSON#挥手"), (vec![5, 6, 7], Flicks::from_seconds(0.3)));
    assert_eq!([0.0, 0.35, 2.1].map(|time| left_edge(played.go_to(time))), [Some(0), Some(6), Some(2)]);
    played.world.cross_fade(played.world.find_by_id("it").unwrap(), "rest", 1.0).unwrap();
    assert_eq!([2.5, 2.7, 9.0].map(|time| left_edge(played.go_to(time))), [Some(10), Some(24), Some(24)]);
}

#[test]
fn the_frame_is_the_same_at_any_frame_rate() {
    for rate in [1, 24, 60, 144] {
        let mut played = Played::new(&project(&animation(json!([slider()]))));
        for step in 1..=rate * 3 {
            played.world.step(Flicks(Flicks::SECOND.0 / rate));
            let (_, frame) = Lottie::shown(&played.world, played.world.find_by_id("it").unwrap()).unwrap();
            assert_eq!(i64::from(frame), step * 10 / rate % 20);
        }
    }
}

#[test]
fn a_picture_fits_the_screen_within_a_bound_and_is_drawn_once_and_only_in_view() {
    let at = |id, transform: &str| entity(id, &format!(r#"Transform({transform}), Lottie(file: "a.json")"#));
    let folder = Folder::project(&[
        at("one", ""),
        at("twin", "position: (5, 0, 1)"),
        at("large", "position: (0, 0, 2), scale: (4, 4, 1)"),
        at("vast", "position: (0, 0, 3), scale: (900, 900, 1)"),
        at("away", "position: (900, 0, 4)"),
    ]);
    let mut played = Played::new(folder.write("a.json", animation(json!([slider()])).to_string()));
    let first = pictures(&played.world);
    assert_eq!(first.iter().map(|picture| picture.size[0]).collect::<Vec<_>>(), [40, 40, 160, 2048]);
    assert!(Arc::ptr_eq(&first[0], &first[1]));
    assert!(pictures(&played.go_to(1.0).world).iter().zip(&first).all(|(now, then)| Arc::ptr_eq(now, then)));
}

#[test]
fn an_export_draws_with_its_colour_flip_and_linked_image() {
    let folder = project_of(&format!(r##"{CENTRED}, Lottie(file: "art/a.json", color: "#ffff00", flip_x: true)"##));
    let image = json!({ "assets": [{ "id": "i", "w": 40, "h": 40, "u": "images/", "p": "图.png" }] });
    let layers = json!([{ "ty": 2, "refId": "i", "ip": 0, "op": 20 }]);
    folder.write("art/a.json", with(animation(layers), image).to_string()).picture("art/images/图.png", quarters);
    folder.run("export . --out out").exits(0);
    let picture = rendered(&folder, "out");
    assert_eq!([(20, 20), (44, 20), (20, 44)].map(|at| picture[at].0), [GREEN, RED, [255, 255, 0, 255]]);
}

#[test]
fn masks_join_by_their_modes() {
    let mask = |mode: &str, left: u32, right: u32, inverted: bool| {
        let (corners, straight) = ([[left, 0], [right, 0], [right, 40], [left, 40]], [[0; 2]; 4]);
        json!({ "mode": mode, "inv": inverted, "pt": { "k": { "c": true, "v": corners, "i": straight, "o": straight } } })
    };
    let masked = |masks| across(&animation(json!([with(solid("#ff0000", 40), json!({ "masksProperties": masks }))])));
    let second = |mode| masked(json!([mask("a", 0, 20, false), mask(mode, 10, 30, false)]));
    let expected = [[255, 255, 255, 0], [255, 0, 0, 0], [0, 255, 0, 0], [255, 0, 255, 0], [255, 255, 0, 0]];
    assert_eq!(["a", "s", "i", "f", "n"].map(second), expected);
    assert_eq!(masked(json!([mask("s", 0, 10, false)])), [0, 255, 255, 255]);
    assert_eq!(masked(json!([mask("a", 10, 30, true)])), [255, 0, 0, 255]);
}

#[test]
fn mattes_blend_modes_and_opacity_apply_to_whole_layers() {
    let matted =
        |mode| across(&animation(json!([solid("#ffffff", 20), with(solid("#ff0000", 30), json!({ "tt": mode }))])));
    assert_eq!([1, 2].map(matted), [[255, 255, 0, 0], [0, 0, 255, 0]]);
    let screened = animation(json!([with(solid("#0000ff", 40), json!({ "bm": 2 })), solid("#ff0000", 40)]));
    assert_eq!(Played::new(&project(&screened)).color(), [255, 0, 255, 255]);
    let twice = shapes(json!([rectangle([20.0; 2], [40.0; 2]), red(), red()]));
    assert_eq!(across(&animation(json!([with(twice, json!({ "ks": { "o": { "k": 20 } } }))]))), [51; 4]);
}

#[test]
fn a_precomposition_is_cut_to_its_size_and_may_have_its_time_remapped() {
    let nested = |inner: Json, more: Json| {
        let layer = with(json!({ "ty": 0, "refId": "p", "w": 30, "h": 40, "ip": 0, "op": 20 }), more);
        with(animation(json!([layer])), json!({ "assets": [{ "id": "p", "layers": [inner] }] }))
    };
    assert_eq!(across(&nested(solid("#ff0000", 40), json!({}))), [255, 255, 255, 0]);
    assert_eq!(left_edge(&Played::new(&project(&nested(slider(), json!({ "tm": { "k": 1.2 } }))))), Some(24));
}

#[test]
fn fill_rules_and_the_opacity_of_gradients_are_kept() {
    let (outer, inner) = (rectangle([20.0; 2], [40.0; 2]), rectangle([20.0; 2], [20.0; 2]));
    let even_odd = shapes(json!([outer, inner, with(red(), json!({ "r": 2 }))]));
    assert_eq!(across(&animation(json!([even_odd]))), [255, 0, 0, 255]);
    let stops = json!([0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0.3, 1, 0.7, 1, 1, 0]);
    let gradient = json!({
        "ty": "gf", "t": 1, "o": { "k": 80 }, "s": { "k": [10, 0] }, "e": { "k": [30, 0] }, "g": { "p": 2, "k": { "k": stops } },
    });
    let picture = Played::new(&project(&animation(json!([shapes(json!([outer, gradient]))])))).picture();
    assert_eq!([5, 20, 35].map(|x| picture[(x, 20)][3]), [0, 204, 0]);
}
