//! How keys are written, and what plays between them.

use super::{SLIDE, watch, with_clips};
use crate::support::Folder;

fn with_track(track: &str) -> Folder {
    let folder = with_clips();
    folder.write(SLIDE, format!("Clip(version: 1, length: 9, tracks: [\n{track}\n])"));
    folder
}

#[track_caller]
fn assert_near(played: Vec<f64>, expected: &[f64]) {
    let is_near = played.iter().zip(expected).all(|(one, other)| (one - other).abs() < 1e-5);
    assert!(is_near && played.len() == expected.len(), "{played:?} should be {expected:?}");
}

#[test]
fn each_ease_shapes_the_way_to_the_next_key() {
    for (ease, expected) in [
        ("", [2.5, 8.0, 13.5]),
        (", Linear", [4.0, 8.0, 12.0]),
        (", Step", [0.0, 0.0, 0.0]),
        (", EaseIn", [1.0, 4.0, 9.0]),
        (", EaseOut", [7.0, 12.0, 15.0]),
        (", Auto", [2.5, 8.0, 13.5]),
    ] {
        let folder = with_track(&format!(
            "(field: \"Transform.position.x\", interpolation: Smooth, keys: [(0, 0{ease}), (2, 16)])"
        ));
        assert_near(watch(&folder, "box/Transform.position.x", 2.0), &[&[0.0], &expected[..], &[16.0]].concat());
    }
}

#[test]
fn auto_keys_flow_through_and_never_overshoot() {
    let folder = with_track(
        r#"(field: "Transform.position.x", keys: [(0, 0, Auto), (1, 8, Auto), (2, 16, Auto), (3, 16, Auto)])"#,
    );
    assert_near(watch(&folder, "box/Transform.position.x", 3.0), &[0.0, 3.0, 8.0, 13.0, 16.0, 16.0, 16.0]);
}

#[test]
fn tangents_bend_each_axis_even_between_equal_values_and_export_as_they_play() {
    let keys = "(0, (0, 0, 0), Bezier((0, 0), (0.9, 0, 8))), (1, (4, 0, 0), Bezier((-0.9, 0, 8), (0, 0)))";
    let folder = with_track(&format!("(field: \"Transform.position\", keys: [{keys}])"));
    assert_near(watch(&folder, "box/Transform.position.x", 1.0), &[0.0, 2.0, 4.0]);
    assert_near(watch(&folder, "box/Transform.position.y", 1.0), &[0.0, 6.0, 0.0]);
    let out = Folder::new();
    folder.run(&format!("export . --out {}", out.path().display())).exits(0);
    assert_eq!(watch(&out, "box/Transform.position.y", 1.0), watch(&folder, "box/Transform.position.y", 1.0));
}

#[test]
fn a_bad_ease_is_reported_on_its_line() {
    for (key, cause) in [
        ("(0, 1, Wobble)", "expected Auto, Linear"),
        ("(0, 1, Bezier((0.1, 0), (0.1, 0)))", "seconds of 0 or less"),
        ("(0, 1, Bezier((0, 0), \"up\"))", "seconds of 0 or more"),
        ("(0, 1, Auto, 2)", "(time, value, ease)"),
    ] {
        let folder = with_track(&format!("(field: \"Transform.position.x\", keys: [\n{key}])"));
        let problems = folder.run("check . --json").exits(1).json();
        let is_it = |problem: &serde_json::Value| {
            problem["file"] == SLIDE && problem["line"] == 3 && problem["message"].as_str().unwrap().contains(cause)
        };
        assert!(problems.iter().any(is_it), "{key}: {problems:?}");
    }
}
