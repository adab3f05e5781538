//! Inherit modes, IK, and transform and path constraints.

use super::{Json, Studio, json, near};
use glam::Vec2;

#[test]
fn each_inherit_mode_takes_its_part_of_a_turned_scaled_mirror() {
    let modes = [
        ("normal", [0.0, 2.0], [3.0, 0.0]),
        ("onlyTranslation", [1.0, 0.0], [0.0, 1.0]),
        ("noRotationOrReflection", [3.0, 0.0], [0.0, 2.0]),
        ("noScale", [0.0, 1.0], [1.0, 0.0]),
        ("noScaleOrReflection", [0.0, 1.0], [-1.0, 0.0]),
    ];
    let keys: Json = modes.iter().zip(0..).map(|((mode, ..), time)| json!({ "time": time, "inherit": mode })).collect();
    let mut stage = Studio::new(json!({
        "bones": [{ "name": "root", "rotation": 90, "scaleX": 2, "scaleY": -3 }, { "name": "kid", "parent": "root", "x": 5 }],
        "animations": { "go": { "bones": { "kid": { "inherit": keys }, "root": { "shear": [{ "time": 9 }] } } } },
    }))
    .play();
    for (_, x_axis, y_axis) in modes {
        let axes = stage.has("kid", [0.0, 10.0]).frame_of("hero", "kid").matrix2;
        near(axes.x_axis, x_axis);
        near(axes.y_axis, y_axis);
        stage.step(1.0);
    }
}

/// Two bones of 30 and 40 along x, with a tip.
fn arm(upper: Json, target: Vec2, mut ik: Json) -> Studio {
    let mut first = json!({ "name": "upper", "parent": "root", "length": 30 });
    first.as_object_mut().unwrap().extend(upper.as_object().unwrap().clone());
    (ik["name"], ik["target"]) = ("reach".into(), "goal".into());
    Studio::new(json!({
        "bones": [
            { "name": "root" }, first, { "name": "lower", "parent": "upper", "x": 30, "length": 40 },
            { "name": "tip", "parent": "lower", "x": 40 }, { "name": "goal", "parent": "root", "x": target.x, "y": target.y },
        ],
        "ik": [ik],
    }))
}

#[test]
fn two_bones_reach_any_target_in_range_however_they_are_scaled() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..40 {
        let mut scale = || (0.9 + 0.2 * random.f32()) * if random.bool() { 1.0 } else { -1.0 };
        let (x, y, bends) = (scale(), scale(), random.bool());
        let upper =
            json!({ "scaleX": x, "scaleY": if round % 2 == 0 { x } else { y }, "rotation": random.i32(-400..400) });
        let target = Vec2::from_angle(random.f32() * 7.0) * (25.0 + 35.0 * random.f32());
        let mut stage = arm(upper, target, json!({ "bones": ["upper", "lower"], "bendPositive": bends })).play();
        let elbow = stage.has("tip", target.into()).frame_of("hero", "lower").translation;
        assert_eq!(elbow.perp_dot(target - elbow) > 0.0, bends);
    }
}

#[test]
fn ik_mixes_stretches_compresses_and_softens() {
    for (target, ik, tip) in [
        (140.0, json!({ "bones": ["upper", "lower"] }), [0.0, 70.0]),
        (140.0, json!({ "bones": ["upper", "lower"], "stretch": true }), [0.0, 140.0]),
        (70.0, json!({ "bones": ["upper", "lower"], "softness": 8 }), [0.0, 68.0]),
        (50.0, json!({ "bones": ["upper"], "mix": 0.5 }), [49.497, 49.497]),
        (15.0, json!({ "bones": ["upper"], "compress": true }), [0.0, 35.0]),
    ] {
        arm(json!({}), Vec2::Y * target, ik).play().has("tip", tip);
    }
}

#[test]
fn a_transform_constraint_copies_or_adds_in_either_space() {
    for (settings, origin, tip) in [
        (json!({}), [100.0, 20.0], [100.0, 40.0]),
        (json!({ "x": 5, "rotation": 90, "scaleX": 1 }), [100.0, 30.0], [70.0, 30.0]),
        (json!({ "mixRotate": 0, "mixX": 0.5, "mixScaleX": 0 }), [52.0, 10.0], [62.0, 10.0]),
        (json!({ "relative": true }), [104.0, 20.0], [104.0, 40.0]),
        (json!({ "local": true }), [0.0, 20.0], [0.0, 40.0]),
        (json!({ "local": true, "relative": true }), [4.0, 20.0], [4.0, 40.0]),
    ] {
        let mut rule = json!({ "name": "copy", "bones": ["own"], "target": "model" });
        rule.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let bones = json!([
            { "name": "root" }, { "name": "far", "parent": "root", "x": 100 },
            { "name": "model", "parent": "far", "y": 20, "rotation": 90, "scaleX": 2 },
            { "name": "own", "parent": "root", "x": 4 }, { "name": "tip", "parent": "own", "x": 10 },
        ]);
        Studio::new(json!({ "bones": bones, "transform": [rule] })).play().has("own", origin).has("tip", tip);
    }
}

#[test]
fn a_placed_bone_goes_along_when_a_later_constraint_moves_its_parent() {
    let bones = json!([
        { "name": "root" }, { "name": "arm", "parent": "root" }, { "name": "hand", "parent": "arm" },
        { "name": "east", "parent": "root", "x": 10 }, { "name": "north", "parent": "root", "y": 10 },
    ]);
    for (order, place) in [(0, [0.0, 10.0]), (2, [10.0, 0.0])] {
        let transform = json!([{ "name": "hold", "order": order, "bones": ["hand"], "target": "east" }]);
        let ik = json!([{ "name": "aim", "order": 1, "bones": ["arm"], "target": "north" }]);
        Studio::new(json!({ "bones": bones, "transform": transform, "ik": ik })).play().has("hand", place);
    }
}

#[test]
fn bones_are_spaced_along_a_path_and_beyond_its_end() {
    for (settings, first, second) in [
        (json!({ "position": 0.5 }), 45.0, 55.0),
        (json!({ "positionMode": "fixed", "position": -5, "spacing": 3 }), -5.0, 8.0),
        (json!({ "position": 1, "spacingMode": "fixed", "spacing": 4 }), 90.0, 94.0),
        (json!({ "spacingMode": "percent", "spacing": 0.5, "rotateMode": "chainScale" }), 0.0, 45.0),
        (json!({ "spacingMode": "percent", "spacing": 0.5, "rotateMode": "chain" }), 0.0, 10.0),
        (json!({ "spacingMode": "proportional", "spacing": 1 }), 0.0, 30.0),
    ] {
        let mut rule = json!({ "name": "ride", "bones": ["one", "two"], "target": "rail" });
        rule.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let rail = json!({ "type": "path", "vertexCount": 6, "vertices": [0, -30, 0, 0, 0, 30, 0, 60, 0, 90, 0, 120] });
        let mut stage = Studio::new(json!({
            "bones": [{ "name": "root" }, { "name": "one", "parent": "root", "length": 10 }, { "name": "two", "parent": "one", "length": 20 }],
            "slots": [{ "name": "rail", "bone": "root", "attachment": "rail" }],
            "skins": [{ "name": "default", "attachments": { "rail": { "rail": rail } } }],
            "path": [rule],
        }))
        .play();
        stage.has("one", [0.0, first]).has("two", [0.0, second]);
        near(stage.frame_of("hero", "two").matrix2.x_axis.normalize(), Vec2::Y);
    }
}
