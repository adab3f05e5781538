//! Playing a window of a model's clip.

use super::watch;
use crate::support::{Folder, matte, square};
use glam::Mat4;
use myrio_project::{Compiler, Project};
use myrio_runtime::{Flicks, World};
use proptest::prelude::*;
use serde_json::json;

/// A model whose clip Walk is keyed from frame 5 to frame 25, at 24 fps, and goes one unit along x in each.
pub fn walker(animator: &str) -> Folder {
    let entity = format!(r#"(id: "walker", name: "Walker", components: [Model(file: "walker.gltf"), {animator}])"#);
    let folder = Folder::project(&[entity]);
    let (times, places) = ([5.0 / 24.0, 15.0 / 24.0, 25.0f32 / 24.0], [0.0, 0.0, 0.0, 10.0, 0.0, 0.0, 20.0, 0.0, 0.0]);
    folder.write("walk.bin", times.into_iter().chain(places).flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    folder.square("walker.gltf", matte([1.0; 4]));
    let mut model = square(matte([1.0; 4]));
    let mut add = |list: &str, item| model[list].as_array_mut().unwrap().push(item);
    add("buffers", json!({ "uri": "walk.bin", "byteLength": 48 }));
    add("bufferViews", json!({ "buffer": 1, "byteLength": 48 }));
    add("accessors", json!({ "bufferView": 1, "componentType": 5126, "count": 3, "type": "SCALAR" }));
    add("accessors", json!({ "bufferView": 1, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC3" }));
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
    model["animations"] = json!([{ "name": "Walk", "samplers": [{ "input": 5, "output": 6 }], "channels": [channel] }]);
    folder.write("walker.gltf", model.to_string());
    folder
}

/// `part.clip.ron` has `content` after its source.
fn playing(state: &str, content: &str) -> Folder {
    let folder = walker(r#"Animator(graph: "walker.graph.ron")"#);
    let graph = format!(
        r#"Graph(version: 1, variables: {{"mix": Number(0.5)}}, layers: [(name: "Base", states: [(name: "Go", {state})])])"#
    );
    folder.write("walker.graph.ron", graph);
    folder.write("part.clip.ron", format!("Clip(version: 1, source: \"walker.gltf#Walk\",\n{content})"));
    folder
}

const PART: &str = r#"motion: Clip("part.clip.ron")"#;

pub fn world(folder: &Folder) -> World {
    let registry = myriorama::standard_registry();
    let project = Project::open(folder.path(), &registry).unwrap();
    World::new(&Compiler::default().compile(&project).bundle, &registry).unwrap()
}

/// After playing for this much longer.
pub fn joint_x(world: &mut World, seconds: f64) -> f32 {
    world.step(Flicks::from_seconds(seconds));
    world.pose(world.find("walker").unwrap()).unwrap().1.joints[0].w_axis.x
}

#[test]
fn only_the_cues_and_keys_inside_a_window_play_and_they_keep_their_places() {
    let content = r#"window: (0.25, 0.75), events: [(0.1, "early"), (0.5, "step"), (1, "late")], ranges: [(0, 0.375, "air"), (0.8, 1, "never")],
        tracks: [(field: "Transform.position.y", keys: [(0, 0), (1, 100)])]"#;
    let folder = playing(&format!("{PART}, repeat: Times(1)"), content);
    let trace = folder.run("trace . --seconds 2").exits(0).json();
    let lines: Vec<_> = trace
        .iter()
        .map(|line| format!("{} {} {}", line["t"].as_f64().unwrap(), line["event"], line["name"]).replace('"', ""))
        .collect();
    assert_eq!(lines, ["0 enter Go", "0 begin air", "0.125 end air", "0.25 clip step", "0.5 finished Go"]);
    assert_eq!(watch(&folder, "walker/Transform.position.y", 0.5), [25.0, 75.0]);
}

#[test]
fn root_motion_carries_a_window_on_lap_after_lap_both_ways_and_the_model_stays_on_its_spot() {
    for speed in [1.0, -1.0] {
        let folder = playing(&format!("{PART}, root_motion: Move, speed: {speed}"), "window: (0.5, 0.875)");
        let mut world = world(&folder);
        assert!(joint_x(&mut world, 2.0).abs() < 1e-4);
        let gone = world.field(world.find("walker").unwrap(), "Transform.position.x").unwrap().as_number().unwrap();
        assert!((gone - 48.0 * speed).abs() < 1e-3, "{gone}");
    }
}

#[test]
fn windows_blend_in_step_at_their_markers() {
    let blend =
        format!(r#"motion: Blend1d(by: "mix", motions: [(at: 0, {PART}), (at: 1, motion: Clip("rest.clip.ron"))])"#);
    let folder = playing(
        &blend,
        r#"window: (0.25, 0.5), markers: [(0.25, "left"), (0.3125, "right"), (0.5, "left"), (0.875, "right")]"#,
    );
    let markers = r#"markers: [(0.25, "left"), (0.3125, "right"), (0.5, "left"), (0.875, "right")]"#;
    folder.write(
        "rest.clip.ron",
        format!(r#"Clip(version: 1, source: "walker.gltf#Walk", window: (0.5, 1), {markers})"#),
    );
    // The two reach "right" together, at frames 7.5 and 21.
    let at_right = joint_x(&mut world(&folder), (0.0625 + 0.375) / 2.0);
    assert!((at_right - (2.5 + 16.0) / 2.0).abs() < 1e-3, "{at_right}");
}

#[test]
fn a_window_that_begins_between_keys_turns_every_joint_as_its_source_does_and_so_does_a_follower() {
    let pose_at = |content: &str, seconds: f64, entity: &str| {
        let folder = playing(PART, "");
        let dragon = |id: &str, more: &str| crate::support::entity(id, &format!("Model(file: \"dragon.glb\"), {more}"));
        let dragons =
            [dragon("leader", r#"Animator(graph: "walker.graph.ron", models: ["follower"])"#), dragon("follower", "")];
        folder.write("main.scene.ron", format!("Scene(version: 1, entities: [{}])", dragons.join(", ")));
        folder.write("dragon.glb", std::fs::read(crate::window::designer::sample().join("art/dragon.glb")).unwrap());
        folder.write("part.clip.ron", format!("Clip(version: 1, source: \"dragon.glb#Coil\", {content})"));
        let mut world = world(&folder);
        world.step(Flicks::from_seconds(seconds));
        world.pose(world.find(entity).unwrap()).unwrap().1.joints.clone()
    };
    let is_near =
        |one: &[Mat4], other: &[Mat4]| one.iter().zip(other).all(|(one, other)| one.abs_diff_eq(*other, 1e-3));
    for (seconds, entity) in [(0.0, "leader"), (0.004, "leader"), (0.39, "follower")] {
        let part = pose_at("window: (0.313, 0.707)", seconds, entity);
        assert!(
            is_near(&part, &pose_at("", 0.313 + seconds, entity)) && !is_near(&part, &pose_at("", seconds, entity))
        );
    }
}

#[test]
fn a_bad_window_is_reported_on_its_line() {
    for window in ["(0.5, 0.25)", "(0.5, 9)", "0.5"] {
        let problems = playing(PART, &format!("window: {window}")).run("check . --json").exits(1).json();
        assert!(
            problems.iter().any(|problem| problem["file"] == "part.clip.ron" && problem["line"] == 2),
            "{problems:?}"
        );
    }
}

proptest! {
    #![proptest_config(super::any_edits::seeded(12))]

    #[test]
    fn a_window_poses_as_its_source_does_forwards_and_backwards(begin in 0u32..500, length in 50u32..540, share in 0.01..0.99, reverses: bool) {
        let [begin, length] = [begin, length].map(|thousandths| f64::from(thousandths) / 1000.0);
        let state = format!("{PART}, speed: {}", if reverses { -1 } else { 1 });
        let mut part = world(&playing(&state, &format!("window: ({begin}, {})", begin + length)));
        let expected = joint_x(&mut world(&playing(PART, "")), begin + length * if reverses { 1.0 - share } else { share });
        prop_assert!((joint_x(&mut part, length * (2.0 + share)) - expected).abs() < 1e-3);
    }
}
