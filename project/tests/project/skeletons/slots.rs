//! What slots draw: skins, order, meshes, sequences and clipping.

use super::{Json, Stage, Studio, json, near, square};
use glam::Vec2;

fn slots(names: &[&str]) -> Json {
    names.iter().map(|name| json!({ "name": name, "bone": "root", "attachment": name })).collect()
}

#[test]
fn later_skins_cover_earlier_ones_and_bring_their_bones_and_constraints() {
    let mut stage = Studio::new(json!({
        "bones": [{ "name": "root" }, { "name": "peg", "parent": "root", "x": 9, "skin": true }, { "name": "arm", "parent": "root" }],
        "slots": [{ "name": "body", "bone": "root", "attachment": "body" }, { "name": "hat", "bone": "peg", "attachment": "hat" }],
        "transform": [{ "name": "grip", "bones": ["arm"], "target": "peg", "skin": true }],
        "skins": [
            { "name": "红", "attachments": { "body": { "body": square("b") } } },
            { "name": "default", "attachments": { "body": { "body": square("a") }, "hat": { "hat": square("a") } } },
            { "name": "tall", "bones": ["peg"], "transform": ["grip"], "attachments": { "body": { "body": square("c") } } },
        ],
    }))
    .play();
    for (skins, images, x) in
        [(&["红"][..], "b", 0.0), (&["红", "tall"], "ca", 9.0), (&["tall", "红"], "ba", 9.0), (&[], "a", 0.0)]
    {
        stage.world.wear(stage.hero, skins).unwrap();
        assert_eq!(stage.step(0.0).has("arm", [x, 0.0]).images(), images);
    }
    assert!(stage.world.wear(stage.hero, &["tal"]).unwrap_err().to_string().contains("did you mean \"tall\""));
}

#[test]
fn keys_change_the_order_the_picture_and_the_colour() {
    let mut stage = Studio::new(json!({
        "slots": slots(&["a", "b", "c"]),
        "skins": [{ "name": "default", "attachments": { "a": { "a": square("a") }, "b": { "b": square("b") }, "c": { "c": square("c") } } }],
        "animations": { "go": {
            "drawOrder": [{ "time": 1, "offsets": [{ "slot": "a", "offset": 2 }] }, { "time": 3 }],
            "slots": {
                "b": { "attachment": [{ "time": 2, "name": null }] },
                "a": { "rgb2": [{ "light": "ff0000", "dark": "00ff00" }], "alpha": [{ "value": 1 }, { "time": 6 }] },
            },
        } },
    }))
    .play();
    assert_eq!([0.0, 1.0, 1.0, 1.0].map(|seconds| stage.step(seconds).images()), ["abc", "bca", "ca", "ac"]);
    let first = stage.painted().vertices[0];
    assert_eq!((first.color, first.dark), ([128, 0, 0, 128], [0, 128, 0, 0]));
}

#[test]
fn weighted_and_linked_meshes_follow_bones_and_deform_keys() {
    let linked = |follows| json!({ "body": { "body": { "type": "linkedmesh", "path": "b", "parent": "body", "timelines": follows } } });
    let mesh = json!({
        "type": "mesh", "path": "a", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2],
        "vertices": [1, 0, 0, 0, 1, 2, 0, 10, 0, 0.5, 1, 10, 0, 0.5, 1, 0, 0, 10, 1],
    });
    let mut stage = Studio::new(json!({
        "bones": [{ "name": "root" }, { "name": "far", "parent": "root", "x": 100 }],
        "slots": slots(&["body"]),
        "skins": [
            { "name": "twin", "attachments": linked(true) }, { "name": "stiff", "attachments": linked(false) },
            { "name": "default", "attachments": { "body": { "body": mesh } } },
        ],
        "animations": { "go": { "attachments": { "default": { "body": { "body": {
            "deform": [{}, { "time": 2, "offset": 7, "vertices": [20] }],
        } } } } } },
    }))
    .play();
    stage.step(1.0);
    for (skin, top) in [("default", 20.0), ("twin", 20.0), ("stiff", 10.0)] {
        stage.world.wear(stage.hero, &[skin]).unwrap();
        near(stage.step(0.0).corners()[1], [60.0, top]);
    }
}

#[test]
fn a_sequence_runs_in_each_mode() {
    for (mode, expected) in [
        ("hold", "222222"),
        ("once", "233333"),
        ("loop", "231231"),
        ("pingpong", "232123"),
        ("onceReverse", "211111"),
        ("loopReverse", "213213"),
        ("pingpongReverse", "212321"),
    ] {
        let keys = json!([{ "mode": mode, "index": 1, "delay": 1 }, { "time": 9 }]);
        let studio = Studio::new(json!({
            "slots": slots(&["f"]),
            "skins": [{ "name": "default", "attachments": { "f": { "f": { "sequence": { "count": 3, "digits": 2 } } } } }],
            "animations": { "go": { "attachments": { "default": { "f": { "f": { "sequence": keys } } } } } },
        }));
        let picture = std::fs::read_to_string(studio.0.path().join("images/a.svg")).unwrap();
        let mut stage =
            (1..=3).fold(studio, |studio, frame| studio.write(&format!("images/f0{frame}.svg"), &picture)).play();
        let frames: String = (0..6).map(|second| stage.step(second.min(1).into()).images().replace("f0", "")).collect();
        assert_eq!(frames, expected, "{mode}");
    }
}

fn area(stage: &Stage) -> f32 {
    let area = |[one, two, three]: [Vec2; 3]| (two - one).perp_dot(three - one).abs() / 2.0;
    stage.painted().triangles().map(|(_, corners)| area(corners.map(|corner| corner.position.truncate()))).sum()
}

#[test]
fn clipping_keeps_the_inside_of_any_star_and_ends_at_its_slot() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20 {
        let (count, way) = (random.usize(4..12), if random.bool() { 1.0 } else { -1.0 });
        let corner = |index| {
            Vec2::from_angle(way * std::f32::consts::TAU * index as f32 / count as f32) * (0.5 + 4.0 * random.f32())
        };
        let star: Vec<_> = (0..count).map(corner).collect();
        let inside: f32 = (0..count).map(|index| star[index].perp_dot(star[(index + 1) % count]) * way / 2.0).sum();
        let vertices: Vec<_> = star.iter().flat_map(Vec2::to_array).collect();
        let mask = json!({ "type": "clipping", "end": "a", "vertexCount": count, "vertices": vertices });
        let stage = Studio::new(json!({
            "slots": slots(&["mask", "a", "b"]),
            "skins": [{ "name": "default", "attachments": { "mask": { "mask": mask }, "a": { "a": square("a") }, "b": { "b": square("b") } } }],
        }))
        .play();
        assert!((area(&stage) - 100.0 - inside).abs() < 0.01, "{} and {inside}", area(&stage));
        for vertex in stage.painted().vertices {
            near(vertex.uv, vertex.position.truncate() * Vec2::new(0.1, -0.1) + 0.5);
        }
    }
}
