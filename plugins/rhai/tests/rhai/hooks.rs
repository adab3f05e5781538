//! Hooks, timers and messages.

use crate::stage::*;
use crate::support::*;
use myrio_rhai::Rhai;
use myrio_runtime::Language;

#[test]
fn each_event_runs_its_hook() {
    let mut world = stage(
        r#"
        fn start() { print("start"); }
        fn state_enter(state) { print(`enter ${state}`); }
        fn state_exit(state) { print(`exit ${state}`); }
        fn state_finished(state) { print(`finished ${state}`); }
        fn clip_event(name) { print(`clip ${name}`); }
        fn detector(name) { print(`detector ${name}`); this.entity.fire("go"); }
        fn message(name, value) { emit(name, value + 1); emit("bare"); }"#,
    );
    world.set_field(world.the("land"), "Terrain.speed", 100).unwrap();
    let expected = [
        "0 log start",
        "0 log enter Idle",
        "1 log detector GATE",
        "1 log exit Idle",
        "1 log enter Jump",
        "1.25 log clip peak",
        "1.5 log finished Jump",
    ];
    assert_eq!(said(&mut world, 2.0), expected);
    world.send("score", 41);
    assert_eq!(said(&mut world, 0.0), ["2 message score 42", "2 message bare"]);
}

#[test]
fn updates_run_on_the_tick() {
    let mut world = stage(
        r#"
        let ticks = 0;
        let idled = 0.0;
        fn update(seconds) { this.ticks += 1; }
        fn state_update(state, seconds) { if state == "Idle" { this.idled += seconds; } }"#,
    );
    world.play(0.5);
    world.fire(world.the("hero"), "go").unwrap();
    world.play(0.5);
    assert_eq!(world.number("hero", "Main.ticks"), 60.0);
    assert_near(world.number("hero", "Main.idled"), 0.5);
}

#[test]
fn timers_fire_at_exact_times_until_cancelled() {
    let mut world = stage(
        r#"
        fn start() { this.every(0.3, "beat"); this.after(1, "stop"); this.after(0, "beat"); }
        fn beat() { emit("beat", time()); }
        fn stop() { this.cancel("beat"); }"#,
    );
    let expected = ["0 message beat 0", "0.3 message beat 0.3", "0.6 message beat 0.6", "0.9 message beat 0.9"];
    assert_eq!(said(&mut world, 5.0), expected);
}

#[test]
fn a_tiny_wait_lasts_a_millisecond() {
    let mut world = stage(r#"fn start() { this.after(0.00001, "beat"); } fn beat() { emit("beat"); }"#);
    assert_eq!(said(&mut world, 1.0), ["0.001 message beat"]);
}

#[test]
fn a_destroyed_entity_has_no_more_hooks_or_timers() {
    let mut world = stage(
        r#"
        fn start() { this.every(0.5, "beat"); }
        fn beat() { emit("beat"); }
        fn update(seconds) { if time() > 0.7 { this.entity.destroy(); } }"#,
    );
    assert_eq!(said(&mut world, 5.0), ["0.5 message beat"]);
}

#[test]
fn random_numbers_follow_the_seed() {
    let draw = |seed| {
        let mut world = stage("fn run() { random(5, 6) }");
        world.set_seed(seed);
        run(&mut world).unwrap().as_number().unwrap()
    };
    assert!((5.0..6.0).contains(&draw(1)));
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}

#[test]
fn the_template_turns_its_entity() {
    let mut world = stage(Rhai.template());
    assert_eq!(said(&mut world, 1.0), NO_EVENTS);
    assert_near(world.number("hero", "Transform.rotation.z"), 90.0);
}

#[test]
fn a_script_travels_and_hears_a_range() {
    let mut world = stage(
        r#"
        fn start() { this.entity.travel("Jump"); }
        fn range_begin(name) { print(`begin ${name}`); }
        fn range_end(name) { print(`end ${name}`); }"#,
    );
    let jump =
        myrio_runtime::asset::Clip { ranges: vec![(seconds(0.1), seconds(0.3), "air".into())], ..clip(0.5, &[], []) };
    world.apply(myrio_runtime::Change::Assets(vec![("jump".into(), jump.into())]));
    assert_eq!(said(&mut world, 1.0), ["0.1 log begin air", "0.3 log end air"]);
}
