//! Slots, skins and meshes.

use super::{Pose, rig};
use serde_json::{Value as Json, json};

fn triangle(more: Json) -> Json {
    let mut mesh = json!({
        "name": "dot", "type": "mesh", "vertices": [0, 0, 30, 0, 0, 30], "uvs": [0, 0, 1, 0, 0, 1],
        "triangles": [0, 1, 2],
    });
    mesh.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    mesh
}

fn slots(names: &[&str]) -> Json {
    names.iter().map(|name| json!({ "name": name, "parent": "root" })).collect()
}

/// In a second, the second point of the mesh in the slot "a" moves 60 down.
fn sag() -> Json {
    let frames = json!([{ "duration": 10, "tweenEasing": 0 }, { "duration": 0, "offset": 3, "vertices": [60] }]);
    json!([{ "name": "go", "duration": 10, "ffd": [{ "name": "dot", "slot": "a", "skin": "", "frame": frames }] }])
}

#[test]
fn keys_choose_displays_by_index_in_any_skin() {
    let dot = |x: i32| json!({ "name": "dot", "transform": { "x": x } });
    let frames = json!([{ "value": 2 }, { "value": 1 }, { "value": -1 }, {}]);
    let folder = rig(json!({
        "bone": [{ "name": "root" }],
        "slot": [{ "name": "a", "parent": "root", "displayIndex": -1 }],
        "skin": [
            { "name": "red", "slot": [{ "name": "a", "display": [dot(4), dot(5)] }] },
            { "name": "", "slot": [{ "name": "a", "display": [dot(1), null, dot(3)] }] },
        ],
        "animation": [{ "name": "go", "duration": 4, "slot": [{ "name": "a", "displayFrame": frames }] }],
    }));
    for hidden in [Pose::with(&folder, ""), Pose::at(&folder, 0.15), Pose::at(&folder, 0.25)] {
        assert!(hidden.slots().is_empty());
    }
    Pose::at(&folder, 0.05).has("slots/a", 3, 0);
    Pose::at(&folder, 0.35).has("slots/a", 1, 0);
    Pose::with(&folder, "--skin red --clip go --time 0.15").has("slots/a", 5, 0);
}

#[test]
fn keys_change_the_draw_order() {
    let shown = ["a", "b", "c"].map(|name| json!({ "name": name, "display": [{ "name": "dot" }] }));
    let frames = json!([{ "zOrder": [0, 2] }, { "zOrder": [1, -1, 2, -1] }, { "zOrder": [2, -1] }, {}]);
    let folder = rig(json!({
        "bone": [{ "name": "root" }], "slot": slots(&["a", "b", "c"]), "skin": [{ "slot": shown }],
        "animation": [{ "name": "go", "duration": 4, "zOrder": { "frame": frames } }],
    }));
    for (time, order) in [(0.05, "bca"), (0.15, "bca"), (0.25, "acb"), (0.35, "abc")] {
        assert_eq!(Pose::at(&folder, time).slots().concat(), order);
    }
}

#[test]
fn a_shared_mesh_is_deformed_with_its_source_unless_it_says_not() {
    let shared = |transform: Json, inherits: bool| {
        json!([{
            "name": "copy", "path": "dot", "type": "mesh", "share": "dot", "transform": transform, "inheritDeform": inherits,
        }])
    };
    let folder = rig(json!({
        "bone": [{ "name": "root" }], "slot": slots(&["a", "moved", "turned", "stiff"]), "animation": sag(),
        "skin": [{ "slot": [
            { "name": "moved", "display": shared(json!({ "x": 100 }), true) },
            { "name": "a", "display": [triangle(json!({}))] },
            { "name": "turned", "display": shared(json!({ "skX": 90, "skY": 90 }), true) },
            { "name": "stiff", "display": shared(json!({}), false) },
        ] }],
    }));
    let pose = Pose::at(&folder, 0.5);
    pose.has("slots/a", 10, -20).has("slots/moved", 110, -20).has("slots/turned", -20, -10).has("slots/stiff", 10, -10);
}

#[test]
fn a_weighted_mesh_is_bound_and_deformed_in_its_slots_space() {
    // It was bound with "wing" a quarter turn round, and "wing" now lies flat. Only the second point follows it.
    let mesh = triangle(json!({
        "weights": [1, 1, 1, 1, 0, 1, 1, 1, 1],
        "slotPose": [1, 0, 0, 1, 10, 0],
        "bonePose": [0, 0, 1, -1, 0, 20, 0, 1, 1, 0, 0, 1, 0, 0],
    }));
    let folder = rig(json!({
        "bone": [{ "name": "wing", "parent": "root", "transform": { "x": 20 } }, { "name": "root" }],
        "slot": slots(&["a"]), "skin": [{ "slot": [{ "name": "a", "display": [mesh] }] }], "animation": sag(),
    }));
    Pose::at(&folder, 0.0).has("bounds/0", 10, -30).has("bounds/1", 20, 20);
    Pose::at(&folder, 0.5).has("bounds/0", 10, -30).has("bounds/1", 50, 20);
}
