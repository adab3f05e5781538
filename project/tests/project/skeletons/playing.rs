//! Skeletons under graphs: fades, trees, layers, followers, events and saving.

use super::{Json, Studio, json, near, square};
use myrio_runtime::{EventKind, Flicks};

fn held(bone: &str, timeline: &str, key: Json) -> Json {
    json!({ "bones": { bone: { timeline: [key] } } })
}

fn dancer() -> Json {
    let showing = |x: i32, name: &str| json!({ "bones": { "arm": { "translate": [{ "x": x }] } }, "slots": { "face": { "attachment": [{ "name": name }] } } });
    json!({
        "bones": [
            { "name": "root" }, { "name": "arm", "parent": "root" }, { "name": "hand", "parent": "arm", "x": 10 },
            { "name": "leg", "parent": "root" },
        ],
        "slots": [{ "name": "face", "bone": "arm", "attachment": "a" }],
        "skins": [{ "name": "default", "attachments": { "face": { "a": square("a"), "b": square("b"), "c": square("c") } } }],
        "events": { "step": {}, "hit": { "int": 3 } },
        "animations": {
            "left": showing(-100, "b"),
            "right": showing(100, "c"),
            "over": held("arm", "rotate", json!({ "value": 170 })),
            "under": held("arm", "rotate", json!({ "value": -170 })),
            "walk": {
                "bones": { "arm": { "translate": [{ "y": 10 }, { "time": 2, "y": 30 }] }, "leg": { "translate": [{}, { "time": 2, "x": 20 }] } },
                "events": [{ "time": 0.5, "name": "step" }, { "time": 1.5, "name": "hit", "string": "高" }],
            },
        },
    })
}

#[test]
fn a_fade_blends_bones_the_short_way_and_the_heavier_clip_picks_the_picture() {
    let mut stage = Studio::new(dancer()).play();
    assert_eq!(stage.go("right", 1.0).step(0.25).has("arm", [-50.0, 0.0]).images(), "b");
    assert_eq!(stage.step(0.5).has("arm", [50.0, 0.0]).images(), "c");
    assert_eq!(stage.go("over", 0.0).go("under", 1.0).step(0.5).has("hand", [-10.0, 0.0]).images(), "a");
}

#[test]
fn no_run_of_interruptions_jumps_and_a_restored_world_goes_on_alike() {
    let names = ["left", "right", "over", "under", "walk"];
    let states: String = (0..15).map(|index| format!(r#"(name: "s{index}", @{}),"#, names[index % 5])).collect();
    let studio = Studio::new(dancer()).graph(&format!(r#"(name: "Base", states: [{states}])"#));
    let (mut stage, mut copy, mut random) = (studio.play(), studio.play(), fastrand::Rng::with_seed(9));
    for round in 1..60 {
        let before = stage.step(0.02 + random.f64() * 0.1).frame_of("hero", "hand").translation;
        stage.go(&format!("s{}", round % 15), 0.5 + random.f64()).has("hand", before.into());
        copy.world.restore(&stage.world.save()).unwrap();
        copy.step(0.004).step(0.006);
        assert_eq!(copy.painted().vertices, stage.step(0.01).painted().vertices);
    }
}

#[test]
fn a_blend_tree_mixes_by_its_variable() {
    let tree = r#"Blend1d(by: "mix", motions: [(at: 0, @left), (at: 1, @right)])"#;
    let mut stage =
        Studio::new(dancer()).graph(&format!(r#"(name: "Base", states: [(name: "s", motion: {tree})])"#)).play();
    stage.world.set(stage.hero, "mix", 0.7).unwrap();
    assert_eq!(stage.step(0.1).has("arm", [40.0, 0.0]).images(), "c");
}

#[test]
fn layers_override_or_add_within_their_masks() {
    for (layer, arm, leg, image) in [
        (r#"states: [(name: "t", @walk)], mask: {"leg": 1}"#, [-100.0, 0.0], 10.0, "b"),
        (r#"states: [(name: "t", @walk)], mask: {"arm": 0.5}"#, [-50.0, 10.0], 0.0, "b"),
        (r#"states: [(name: "t", @walk)], blend: Additive"#, [-100.0, 10.0], 10.0, "b"),
        (r#"states: [(name: "t", @walk)], blend: AdditiveFromRest, weight: 0.5"#, [-100.0, 10.0], 5.0, "b"),
        (r#"states: [(name: "t", @right)], mask: {"root": 1}"#, [100.0, 0.0], 0.0, "c"),
        (r#"states: [(name: "t", @right)], mask: {"leg": 1}"#, [-100.0, 0.0], 0.0, "b"),
    ] {
        let layers = format!(r#"(name: "Base", states: [(name: "s", @left)]), (name: "Top", {layer})"#);
        let mut stage = Studio::new(dancer()).graph(&layers).play();
        assert_eq!(stage.step(1.0).has("arm", arm).has("leg", [leg, 0.0]).images(), image);
    }
    let typo = r#"(name: "Base", mask: {"legg": 1}, states: [(name: "s", @left)])"#;
    Studio::new(dancer()).graph(typo).complains("did you mean \"leg\"");
}

#[test]
fn a_window_keeps_the_events_of_the_art_beside_its_own() {
    let clip = r#"Clip(version: 1, source: "hero.json#walk", window: (1, 2), events: [(1.25, "own")])"#;
    let graph = r#"(name: "Base", states: [(name: "s", motion: Clip("end.clip.ron"))])"#;
    let mut stage = Studio::new(dancer()).graph(graph).write("end.clip.ron", clip).play();
    let events = stage.world.step(Flicks::from_seconds(0.75)).to_vec();
    let heard: Vec<_> = events.iter().map(|event| (event.time.seconds(), event.kind, &*event.name)).collect();
    assert_eq!(
        heard,
        [(0.25, EventKind::Clip, "own"), (0.5, EventKind::Clip, "hit"), (0.5, EventKind::Message, "hit")]
    );
    assert_eq!(events[2].value.to_string(), "{int: 3, string: \"高\"}");
    stage.has("leg", [17.5, 0.0]);
}

#[test]
fn other_skeletons_play_their_own_clips_in_step_or_borrow_by_bone_names() {
    let other = |clips| super::spine(json!({ "bones": [{ "name": "leg", "y": 7 }], "animations": clips }));
    let own = other(json!({ "walk": { "bones": { "leg": { "translate": [{}, { "time": 4, "x": -40 }] } } } }));
    let entities = r#"(id: "own", components: [Skeleton(file: "own.json")]), (id: "bare", components: [Skeleton(file: "bare.json")]),
        (id: "alone", components: [Skeleton(file: "own.json"), Animator(graph: "hero.graph.ron")])"#;
    let mut stage = Studio::new(dancer())
        .graph(r#"(name: "Base", states: [(name: "s", @walk)])"#)
        .write("own.json", own)
        .write("bare.json", other(json!({})))
        .scene("", r#"Animator(graph: "hero.graph.ron", models: ["own", "bare"])"#, entities)
        .play();
    stage.step(1.0);
    for (entity, x) in [("own", -20.0), ("bare", 10.0), ("alone", -10.0)] {
        near(stage.frame_of(entity, "leg").translation, [x, 7.0]);
    }
}

#[test]
fn a_child_rides_on_a_bone_without_lag() {
    let torch =
        r#"(id: "torch", parent: "hero", components: [Attachment(joint: "hand"), Transform(position: (1, 0, 2))])"#;
    let studio = Studio::new(dancer()).scene("", r#"Animator(start: "walk")"#, torch);
    let mut stage = studio.play();
    let torch_entity = stage.world.find("torch").unwrap();
    stage.world.advance(Flicks::SECOND);
    assert_eq!(stage.world.world_from_local(torch_entity).translation, [11.0, 20.0, 2.0].into());
    assert_eq!(stage.step(0.5).world.drawn_at(torch_entity).unwrap().0.translation, [11.0, 25.0, 2.0].into());
    studio.scene("", "", &torch.replace("hand", "hnad")).complains("did you mean \"hand\"");
}
