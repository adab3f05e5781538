//! Flipbooks under graphs, clip files and recordings.

use super::*;
use myrio_runtime::recording::Recording;

const GRAPH: &str = r#"Graph(version: 1, layers: [(states: [
    (name: "Idle", by_code: true, motion: Clip("idle_2x2.png#all")),
    (name: "Hit", by_code: true, motion: Clip("hit_4x4.png#row_3"), repeat: Times(1)),
    (name: "Steps", by_code: true, motion: Clip("steps.clip.ron")),
    (name: "Keyed", by_code: true, motion: Clip("keyed.clip.ron")),
])])"#;

fn stage(start: &str) -> Played {
    let animator = format!(r#"Animator(graph: "a.graph.ron", start: "{start}", models: ["hat"])"#);
    let folder = Folder::project(&[
        entity("it", &format!(r#"Flipbook(file: "idle_2x2.png"), {animator}"#)),
        entity("hat", r#"Flipbook(file: "hit_4x4.png")"#),
    ]);
    folder.picture("idle_2x2.png", |_, _| RED).picture("hit_4x4.png", |_, _| BLUE).write("a.graph.ron", GRAPH);
    folder.write("steps.clip.ron", r#"Clip(version: 1, source: "idle_2x2.png#all", events: [(0.25, "step")])"#);
    let track = r#"(field: "Flipbook.frame", keys: [(0, 3), (1, 1), (2, 1)])"#;
    Played::new(folder.write("keyed.clip.ron", format!("Clip(version: 1, tracks: [{track}])")))
}

#[test]
fn the_frame_is_the_same_at_any_frame_rate() {
    for rate in [1, 12, 30, 60, 144] {
        let mut played = stage("Idle");
        for step in 1..=rate * 3 {
            played.world.step(Flicks(Flicks::SECOND.0 / rate));
            assert_eq!(played.frame_of("it") as i64, step * 12 / rate % 4, "step {step} at {rate} fps");
        }
    }
    assert_eq!(stage("Idle").go_to(3600.25).frame_of("it"), 3);
}

#[test]
fn a_fade_shows_the_heavier_clip_from_its_own_file_and_the_last_frame_holds() {
    let mut played = stage("Idle");
    played.world.cross_fade(played.world.find_by_id("it").unwrap(), "Hit", 0.4).unwrap();
    let shown = [0.19, 0.21, 5.0].map(|time| (played.go_to(time).frame_of("it"), played.color()));
    assert_eq!(shown, [(2, RED), (10, BLUE), (11, BLUE)]);
}

#[test]
fn a_follower_shows_the_same_frame_of_its_own_file() {
    assert_eq!(stage("Idle").go_to(0.2).frame_of("hat"), 2);
}

#[test]
fn a_clip_file_keys_the_frame_or_adds_events_to_a_clip_of_the_art() {
    let mut keyed = stage("Keyed");
    assert_eq!([0.9, 1.0].map(|time| keyed.go_to(time).frame_of("it")), [3, 1]);
    let mut steps = stage("Steps");
    assert!(steps.go_to(0.25).world.events().iter().any(|event| &*event.name == "step"));
    assert_eq!(steps.frame_of("it"), 3);
}

#[test]
fn the_file_cannot_be_keyed_as_that_would_restart_playback_between_frames() {
    let registry = myriorama::standard_registry();
    let is_keyable = ["Flipbook.file", "Lottie.file", "Flipbook.still"].map(|field| registry.keyable(field).is_ok());
    assert_eq!(is_keyable, [false, false, true]);
}

#[test]
fn rewinding_shows_the_frame_of_that_moment() {
    let mut recording = Recording::new(stage("Idle").world, Recording::DEFAULT_BUDGET);
    (0..20).for_each(|_| drop(recording.step(Flicks::SECOND)));
    for (seconds, frame) in [(11.1, 1), (0.25, 3), (19.0, 0)] {
        recording.seek(Flicks::from_seconds(seconds)).unwrap();
        assert_eq!(Flipbook::shown(recording.world(), recording.world().find_by_id("it").unwrap()).unwrap().1, frame);
    }
}

#[test]
fn colour_and_blend_reach_the_screen() {
    let folder = Folder::project(&[
        entity("back", r##"Sprite(color: "#0000ff")"##),
        entity(
            "it",
            r##"Transform(position: (32, 32, 1)), Flipbook(file: "a_2x2.png", frame: 3, color: "#ff0000", blend: Add)"##,
        ),
    ]);
    assert_eq!(rendered(folder.picture("a_2x2.png", quarters), ".")[(32, 32)].0, [255, 0, 255, 255]);
}
