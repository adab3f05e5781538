//! Bones, constraints and keys.

use super::{INSPECT, Pose, file, rig};
use crate::support::{Folder, entity};
use serde_json::{Value as Json, json};

/// "arm" has this timeline for a second, and "tip" is 100 along it.
fn arm(mut timeline: Json) -> Folder {
    timeline["name"] = "arm".into();
    rig(json!({
        "bone": [{ "name": "tip", "parent": "arm", "transform": { "x": 100 } }, { "name": "arm" }],
        "animation": [{ "name": "go", "duration": 10, "playTimes": 0, "bone": [timeline] }],
    }))
}

#[test]
fn bones_skew_and_take_from_their_parents_what_they_are_told_to() {
    let turned = json!({ "x": 5, "skX": 90, "skY": 90, "scX": 2, "scY": 2 });
    let mirrored = json!({ "scY": -1 });
    for (parent, mut bone, tip) in [
        (&turned, json!({}), (-1, -22)),
        (&turned, json!({ "inheritTranslation": false }), (4, -2)),
        (&turned, json!({ "inheritRotation": "false" }), (7, -26)),
        (&turned, json!({ "inheritScale": 0 }), (2, -21)),
        (&turned, json!({ "inheritRotation": false, "inheritScale": false }), (6, -23)),
        (&mirrored, json!({ "inheritScale": false }), (11, 3)),
        (&mirrored, json!({ "inheritScale": false, "inheritReflection": false }), (11, -3)),
        (&json!({ "skX": 90 }), json!({}), (8, 0)),
        (&json!({ "rotate": 90, "skew": -90 }), json!({}), (0, -14)),
    ] {
        (bone["name"], bone["parent"], bone["transform"]) = ("bone".into(), "root".into(), json!({ "x": 10 }));
        let end = json!({ "name": "tip", "parent": "bone", "transform": { "x": 1, "y": 3 } });
        let folder = rig(json!({ "bone": [{ "name": "root", "transform": parent }, bone, end] }));
        Pose::with(&folder, "").has("joints/tip", tip.0, tip.1);
    }
}

#[test]
fn keys_ease_as_they_say() {
    for (mut first, x) in [
        (json!({}), 0.0),
        (json!({ "tweenEasing": null }), 0.0),
        (json!({ "tweenEasing": "NaN" }), 0.0),
        (json!({ "tweenEasing": 0 }), 25.0),
        (json!({ "tweenEasing": -1 }), 6.25),
        (json!({ "tweenEasing": 1 }), 43.75),
        (json!({ "tweenEasing": 0.5 }), 34.375),
        (json!({ "tweenEasing": 2 }), 14.645),
        (json!({ "curve": [0, 0, 1, 1] }), 25.0),
        (json!({ "curve": [0.3333, 0, 0.6667, 1] }), 15.625),
        (json!({ "curve": [0, 0, 0.3333, 0, 0.6667, 1, 1, 1] }), 15.625),
        (json!({ "curve": [0, 0, 0.5, 0.8, 0.5, 0.8, 0.5, 0.8, 1, 1] }), 40.0),
    ] {
        first["duration"] = 10.into();
        let folder = arm(json!({ "translateFrame": [first, { "duration": 0, "x": 100, "y": 100 }] }));
        Pose::at(&folder, 0.25).has("joints/arm", x, -x);
    }
}

#[test]
fn turns_go_the_way_and_the_number_of_times_asked_in_old_and_new_timelines() {
    for (turns, end, degrees) in [(0, 270, -22.5), (1, -90, 67.5), (-1, 90, -67.5), (2, 0, 90.0), (1, 360, 90.0)] {
        let first = json!({ "duration": 10, "tweenEasing": 0, "clockwise": turns, "tweenRotate": turns });
        let last = json!({ "duration": 0, "rotate": end, "transform": { "skX": end, "skY": end } });
        let (sine, cosine) = f64::to_radians(degrees).sin_cos();
        for list in ["rotateFrame", "frame"] {
            Pose::at(&arm(json!({ list: [first, last] })), 0.25).has("joints/tip", cosine * 100.0, sine * -100.0);
        }
    }
}

#[test]
fn a_last_key_that_tweens_goes_back_to_the_first() {
    let far = json!({ "duration": 5, "tweenEasing": 0, "transform": { "y": 40, "scX": 3 } });
    let folder = arm(json!({ "frame": [{ "duration": 5, "tweenEasing": 0 }, far] }));
    Pose::at(&folder, 0.75).has("joints/tip", 200, -20);
}

#[test]
fn a_timeline_has_its_own_offset_and_pace() {
    let frames = json!([{ "duration": 5, "tweenEasing": -1 }, { "duration": 5, "tweenEasing": 0, "x": 100 }]);
    let late = arm(json!({ "offset": 0.25, "translateFrame": frames }));
    let quick = arm(json!({ "scale": 0.5, "translateFrame": frames }));
    for (folder, time, x) in
        [(&late, 0.0, 25.0), (&late, 0.125, 56.25), (&late, 0.5, 50.0), (&late, 1.0, 25.0), (&quick, 0.875, 50.0)]
    {
        Pose::at(folder, time).has("joints/arm", x, 0);
    }
}

#[test]
fn a_clip_lasts_by_its_armatures_frame_rate_and_its_own_scale() {
    let clips = json!([{ "name": "slow", "duration": 5, "scale": 3 }, { "name": "pose", "duration": 0 }]);
    let found = Pose::with(&rig(json!({ "frameRate": 20, "animation": clips })), "");
    assert_eq!(found.0["clips"], json!({ "slow": 0.75, "pose": 0.0 }));
}

#[test]
fn timelines_of_5_6_move_bones() {
    let held = |kind: u32, x: u32| json!({ "type": kind, "name": "arm", "frame": [{ "x": x }] });
    let folder = rig(json!({
        "bone": [{ "name": "arm" }, { "name": "tip", "parent": "arm", "transform": { "x": 100 } }],
        "animation": [{ "name": "go", "timeline": [held(11, 7), held(12, 90), held(13, 2)] }],
    }));
    Pose::at(&folder, 0.0).has("joints/tip", 7, -200);
}

#[test]
fn ik_bends_either_way_by_its_keys_and_after_what_moves_its_target() {
    let child = |name, parent, x| json!({ "name": name, "parent": parent, "length": 50, "transform": { "x": x } });
    let keys = json!([{ "duration": 5 }, { "duration": 4, "bendPositive": false }, { "weight": 0 }]);
    let folder = rig(json!({
        "bone": [
            { "name": "thigh", "length": 50 }, child("shin", "thigh", 50), child("foot", "shin", 50),
            { "name": "lever", "transform": { "skX": 90, "skY": 90 } }, child("goal", "lever", 80),
            { "name": "aim", "transform": { "x": 500 } },
        ],
        "ik": [
            { "name": "leg", "bone": "shin", "target": "goal", "chain": 1 },
            { "name": "look", "bone": "lever", "target": "aim" },
        ],
        "animation": [{ "name": "go", "duration": 10, "ik": [{ "name": "leg", "frame": keys }] }],
    }));
    Pose::at(&folder, 0.1).has("joints/shin", 40, 30).has("joints/foot", 80, 0);
    Pose::at(&folder, 0.6).has("joints/shin", 40, -30).has("joints/foot", 80, 0);
    Pose::at(&folder, 0.95).has("joints/foot", 100, 0);
}

#[test]
fn a_parents_uneven_scale_bends_neither_an_unscaled_bone_nor_ik() {
    let bone = |name, parent, transform| {
        json!({
            "name": name, "parent": parent, "length": 50, "inheritScale": false, "transform": transform,
        })
    };
    let mut armature = json!({ "bone": [
        { "name": "root", "transform": { "scY": 3 } },
        bone("thigh", "root", json!({ "rotate": 45, "scX": 2 })),
        bone("shin", "thigh", json!({ "x": 25 })),
        bone("foot", "shin", json!({ "x": 50 })),
        { "name": "goal", "transform": { "x": 80 } },
    ] });
    Pose::with(&rig(armature.clone()), "").has("joints/foot", 70.71, -70.71);
    armature["ik"] = json!([{ "name": "leg", "bone": "shin", "target": "goal", "chain": 1 }]);
    Pose::with(&rig(armature), "").has("joints/shin", 40, 30).has("joints/foot", 80, 0);
}

#[test]
fn a_bone_follows_a_path() {
    let down = json!({
        "name": "rail", "type": "path", "lengths": [90], "constantSpeed": true, "bones": [0],
        "vertices": [0, -30, 0, 0, 0, 30, 0, 60, 0, 90, 0, 120], "weights": ([1, 0, 1].repeat(6)),
    });
    let tip = json!({ "name": "tip", "parent": "cart", "transform": { "x": 10 } });
    let folder = rig(json!({
        "bone": [{ "name": "root", "transform": { "x": 5 } }, { "name": "cart" }, tip],
        "slot": [{ "name": "rail", "parent": "root" }],
        "skin": [{ "slot": [{ "name": "rail", "display": [down] }] }],
        "path": [{ "name": "ride", "target": "rail", "bones": ["cart"], "position": 0.5, "rotateOffset": 90 }],
    }));
    Pose::with(&folder, "").has("joints/cart", 5, -45).has("joints/tip", -5, -45);
}

#[test]
fn events_sounds_and_actions_are_sent_at_their_times() {
    let frames = json!([
        { "duration": 2 },
        { "duration": 2, "event": "step", "sound": "thud" },
        { "duration": 2, "actions": [{ "type": 10, "name": "hit", "ints": [3], "strings": ["左"] }] },
        { "action": "rest" },
    ]);
    let bone = json!({ "name": "root", "frame": [{ "duration": 1 }, { "event": "fire" }] });
    let clip = json!({ "name": "go", "duration": 10, "frame": frames, "bone": [bone] });
    let folder = Folder::project(&[entity("hero", r#"Skeleton(file: "hero_ske.json"), Animator()"#)]);
    folder.write("hero_ske.json", file(json!([{ "bone": [{ "name": "root" }], "animation": [clip] }])).to_string());
    folder.run(INSPECT).exits(0).says("plays no sounds").says("link the two in a graph");
    let trace = folder.run("trace . --seconds 0.9").exits(0).json();
    let (told, sent): (Vec<_>, Vec<_>) = trace.iter().skip(1).partition(|line| line["event"] == "message");
    let sent: Json = sent.iter().map(|line| json!([line["t"], line["name"]])).collect();
    assert_eq!(sent, json!([[0.1, "fire"], [0.2, "step"], [0.2, "sound:thud"], [0.4, "hit"], [0.6, "play:rest"]]));
    assert_eq!(told[0]["value"], json!({ "ints": [3], "strings": ["左"] }));
}
