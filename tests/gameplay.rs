//! Zones, drags, keys, tweens, pooling and guarded numbers, as scripts meet them.

use crate::support::{Folder, child, entity};
use myrio_runtime::canvas::Pointer;
use myrio_runtime::{Easing, EventKind, Fields, Flicks, Guarded, Input, Timing, World};
use proptest::prelude::*;

/// The first entity has the script, as `Logic()`.
fn scripted(entities: &[String], script: &str) -> World {
    let folder = Folder::project(entities);
    folder.write("logic.rhai", script).picture("square.png", |_, _| [255; 4]).world()
}

/// Messages and errors, with their times.
fn told(world: &mut World, seconds: f64) -> Vec<String> {
    let events = world.step(Flicks::from_seconds(seconds)).iter();
    let heard = events.filter(|event| matches!(event.kind, EventKind::Message | EventKind::Error));
    heard
        .map(|event| format!("{:.2} {} {}", event.time.seconds(), event.name, event.value).replace(" None", ""))
        .collect()
}

const WATCHER: &str = r#"
    let speed = number(6);
    fn update(seconds) { this.entity.position.x += this.speed * seconds; }
    fn trigger_enter(other) { emit(`in ${other.id}`); if other.id == "eaten" { other.destroy(); } }
    fn trigger_exit(other) { emit(`out ${other?.id}`); }"#;

#[test]
fn a_zone_notices_the_groups_that_it_detects_however_fast_it_goes() {
    let track = |speed| {
        let zone = |id, place, fields| entity(id, &format!("Transform(position: {place}), Zone({fields})"));
        let entities = [
            entity("runner", &format!(r#"Zone(detects: ["coin"]), Logic(speed: {speed})"#)),
            zone("coin", "(20.05, 0, 0)", r#"group: "coin""#),
            zone("eaten", "(40.05, 0, 0)", r#"group: "coin""#),
            zone("high", "(30, 1.1, 0)", r#"group: "coin""#),
            zone("off", "(30, 0, 0)", r#"group: "coin", enabled: false"#),
            zone("rock", "(30, 0, 0)", r#"group: "rock""#),
        ];
        told(&mut scripted(&entities, WATCHER), 10.0)
    };
    assert_eq!(track(6), ["3.18 in coin", "3.52 out coin", "6.52 in eaten", "6.53 out "]);
    assert_eq!(track(540), ["0.05 in coin", "0.07 out coin", "0.08 in eaten", "0.10 out "]);
}

const GRABBER: &str = r#"
    fn drag(phase, at, from) { emit(phase, at - from); }
    fn swipe(direction, velocity) { emit(direction, velocity); }
    fn tap(at) { emit("tap"); }"#;

fn gesture(world: &mut World, moves: &[(f64, Pointer)]) -> Vec<String> {
    let now = world.time();
    moves.iter().for_each(|(time, it)| world.schedule(now + Flicks::from_seconds(*time), Input::Pointer(*it)));
    told(world, 5.0).into_iter().map(|line| line.split_once(' ').unwrap().1.into()).collect()
}

#[test]
fn a_draggable_hears_a_drag_on_its_art_and_one_swipe_if_that_is_quick() {
    let card =
        r#"Transform(position: (32, 32, 0)), Sprite(image: "square.png"), Draggable(swipe_distance: 10), Logic()"#;
    let mut world = scripted(&[entity("card", card)], GRABBER);
    let [press, drag, release] =
        [Pointer::Press, Pointer::Drag, Pointer::Release].map(|it| move |x: f64, y: f64| it((x, y).into()));
    let quick = [(0.0, press(30., 30.)), (0.1, drag(30., 35.)), (0.2, drag(31., 50.)), (0.3, release(60., 50.))];
    assert_eq!(
        gesture(&mut world, &quick),
        ["begin (0, 0)", "move (0, 5)", "move (1, 20)", "up (5, 100)", "move (30, 20)", "end (30, 20)"]
    );
    let slow = [(0.0, press(30., 30.)), (1.0, drag(24., 30.)), (2.0, drag(18., 30.)), (3.0, Pointer::Cancel)];
    assert_eq!(gesture(&mut world, &slow), ["begin (0, 0)", "move (-6, 0)", "move (-12, 0)", "cancel (-12, 0)"]);
    assert!(gesture(&mut world, &[(0.0, press(30., 30.)), (3.0, release(10., 30.))])[2].starts_with("left"));
    assert!(gesture(&mut world, &[(0.0, press(5., 5.)), (0.1, release(30., 30.))]).is_empty());
    assert!(world.takes_press((30.0, 30.0).into()) && !world.takes_press((5.0, 5.0).into()));
}

#[test]
fn one_that_takes_presses_anywhere_leaves_buttons_theirs() {
    let button = r#"Transform(position: (32, 32, 0)), Sprite(image: "square.png"), Button(), Logic()"#;
    let mut world = scripted(&[entity("pad", "Draggable(anywhere: true), Logic()"), entity("button", button)], GRABBER);
    let tap = |at: f64| [(0.0, Pointer::Press((at, at).into())), (0.1, Pointer::Release((at, at).into()))];
    assert_eq!(gesture(&mut world, &tap(5.0)), ["begin (0, 0)", "end (0, 0)"]);
    assert_eq!(gesture(&mut world, &tap(32.0)), ["tap"]);
    world.set_visible(world.find("pad").unwrap(), false).unwrap();
    assert!(!world.takes_press((5.0, 5.0).into()));
}

#[test]
fn keys_go_down_and_up_once_each() {
    let mut world =
        scripted(&[entity("hero", "Logic()")], r#"fn message(name, key) { emit(`${name} ${key} ${key_held("W")}`); }"#);
    for (time, name, down) in [(1, "W", true), (2, "W", true), (3, "A", false), (4, "A", true), (5, "W", false)] {
        world.schedule(Flicks::from_seconds(time.into()), Input::Key { name: name.into(), down });
    }
    assert_eq!(told(&mut world, 6.0), ["1.00 key W true", "4.00 key A true", "5.00 key_up W false"]);
}

#[test]
fn a_point_of_the_screen_and_the_world_convert_both_ways() {
    let camera =
        entity("eye", "Transform(position: (1, 2, 10), rotation: (-10, 5, 0)), Camera(projection: Perspective())");
    let script = "fn start() { let e = this.entity; e.position = e.point_under(vec2(10, 50)); emit(`${e.screen_position.distance(vec2(10, 50)) < 1e-9}`); }";
    let mut world = scripted(&[entity("thing", "Logic()"), camera], script);
    assert_eq!(told(&mut world, 0.0), ["0.00 true"]);
    assert!(world.position_on_screen(world.find("thing").unwrap()).unwrap().distance((10.0, 50.0).into()) < 1e-9);
}

#[test]
fn tweens_chain_replace_each_other_and_stop() {
    let script = r#"
        fn start() {
            this.entity.tween("position.x", 10, 2, "linear");
            this.entity.tween("position.x", 0, 1, "linear", 1.5);
            this.entity.tween("Sprite.color.a", 0, 4, "in");
            this.entity.tween("scale", vec3(2, 2, 2), 0);
            this.after(2, "stop");
            this.every(1, "tell");
        }
        fn stop() { this.entity.stop_tween("Sprite.color"); }
        fn tell() { emit("at", [this.entity.position.x, this.entity.Sprite.color.a, this.entity.scale.y]); }"#;
    let mut world = scripted(&[entity("dot", "Sprite(), Logic()")], script);
    assert_eq!(told(&mut world, 3.0), ["1.00 at [5, 0.9375, 2]", "2.00 at [3.75, 0.75, 2]", "3.00 at [0, 0.75, 2]"]);
    for (call, words) in [
        (r#""position.x", 1, 1, "bonce""#, "did you mean \"bounce\""),
        (r#""position.x", 1, -1"#, "not -1 s"),
        (r#""position", 1, 1"#, "position: expected"),
        (r#""Sprite.flip_x", true, 1"#, "only a number, a vector or a colour"),
    ] {
        let mut world =
            scripted(&[entity("dot", "Sprite(), Logic()")], &format!("fn start() {{ this.entity.tween({call}); }}"));
        let said = told(&mut world, 0.0).concat();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn every_ease_goes_from_0_to_1_without_a_jump() {
    for (name, easing) in Easing::ALL {
        let curve: Vec<_> = (0..=1000).map(|step| easing.at(f64::from(step) / 1000.0)).collect();
        assert!(curve[0].abs() < 1e-12 && (curve[1000] - 1.0).abs() < 1e-12, "{name}");
        assert!(curve.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{name}");
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(40))]

    #[test]
    fn tweens_are_the_same_in_any_steps_and_after_a_restore(
        tweens in prop::collection::vec((0..3usize, -9..9i32, 0.0..2.0f64, 0..7usize, 0.0..2.0f64), 1..8),
        cuts in prop::collection::vec(0..Flicks::SECOND.0 / 2, 10),
    ) {
        let [mut whole, mut cut] = [(); 2].map(|()| {
            let script = r#"fn start() { this.every(0.37, "nudge"); } fn nudge() { emit("at", this.entity.position); this.entity.position.y += 1; }"#;
            let mut world = scripted(&[entity("dot", "Logic()")], script);
            for &(field, to, seconds, ease, delay) in &tweens {
                let to: myrio_runtime::Value = if field < 2 { to.into() } else { myrio_runtime::glam::DVec3::splat(f64::from(to)).into() };
                let (path, timing) = (["Transform.position.x", "Transform.position.y", "Transform.position"][field], Timing { seconds, easing: Easing::ALL[ease].1, delay });
                world.tween(world.find("dot").unwrap(), path, to, timing).unwrap();
            }
            world
        });
        let mut events = Vec::new();
        for length in cuts {
            events.extend_from_slice(cut.step(Flicks(length)));
            cut.restore(&cut.save()).unwrap();
        }
        prop_assert_eq!(whole.step(cut.time()), events);
        prop_assert!(whole.save() == cut.save());
    }
}

#[test]
fn a_spawned_prefab_takes_the_place_of_a_destroyed_one_and_begins_as_authored() {
    let folder = Folder::project(&[entity("mint", "")]);
    let coin = [entity("coin", "Transform(position: (1, 2, 3)), Zone()"), child("coin", "glint", "Sprite()")];
    let mut world =
        folder.write("coin.prefab.ron", format!("Prefab(version: 1, entities: [{}])", coin.join(","))).world();
    let mut churn = |rounds| {
        for _ in 0..rounds {
            let coin = world.spawn("coin.prefab.ron", None).unwrap();
            assert_eq!(world.field(coin, "Transform.position.x").unwrap(), 1.0.into());
            assert_eq!(world.children(Some(coin)).len(), 1);
            world.tween(coin, "Transform.position.x", 9.0, Timing { seconds: 9.0, ..Timing::default() }).unwrap();
            world.destroy(world.children(Some(coin))[0]);
            world.step(Flicks::of_frame(1, 50.0));
            world.destroy(coin);
        }
        world.save().len()
    };
    let (early, late) = (churn(200), churn(2000));
    assert!(late <= early + 8, "{early} bytes, then {late}");
}

#[derive(Clone, Default, Fields)]
struct Purse {
    coins: Guarded<i64>,
}

#[test]
fn a_guarded_number_is_not_found_in_memory_and_outlasts_tampering_with_any_byte() {
    let mut registry = myriorama::standard_registry();
    registry.add_component::<Purse>();
    let mut world = Folder::project(&[entity("hero", "Purse(coins: 123456)")]).world_with(&registry);
    let hero = world.find("hero").unwrap();
    let memory = |world: &World| bytemuck::bytes_of(&world.get::<Purse>(hero).unwrap().coins).to_vec();
    for byte in 0..size_of::<Guarded<i64>>() {
        let before = memory(&world);
        world.set_field(hero, "Purse.coins", 123456).unwrap();
        assert!(memory(&world) != before && memory(&world).windows(4).all(|found| found != 123456i32.to_le_bytes()));
        assert!(told(&mut world, 0.0).is_empty());
        bytemuck::bytes_of_mut(&mut world.get_mut::<Purse>(hero).unwrap().coins)[byte] ^= 4;
        assert_eq!(world.field(hero, "Purse.coins").unwrap(), 123456.into());
        assert!(told(&mut world, 0.0)[0].contains("tampered"));
    }
}

#[test]
fn a_guarded_field_of_a_script_works_like_any_other() {
    let script = r#"let score = integer(3).range(0, 9).guarded(); let fuel = number(1.5).guarded();
        fn start() { this.score += 20; this.fuel *= 2; emit("has", [this.score, this.fuel]); }"#;
    let mut world = scripted(&[entity("hero", "Logic(fuel: 2)")], script);
    assert_eq!(told(&mut world, 0.0), ["0.00 has [9, 4]"]);
    for wrong in ["text(\"a\").guarded()", "list(integer(0).guarded())"] {
        let found = Folder::project(&[]).write("logic.rhai", format!("let it = {wrong};")).run("check .").exits(1).out;
        assert!(found.contains("be guarded"), "{found}");
    }
}

#[test]
fn a_variable_follows_the_store_which_an_action_sets() {
    let folder =
        Folder::project(&[entity("door", r#"Animator(graph: "door.graph.ron", stored: {"open": "unlocked"})"#)]);
    let graph = r#"Graph(version: 1, variables: {"open": Boolean(false)}, layers: [(name: "Base", start: "Shut",
        states: [(name: "Shut"), (name: "Open", on_enter: [Store(key: "seen", value: 2)])], links: [(from: "Shut", to: "Open", when: "open")])])"#;
    let mut world = folder.write("door.graph.ron", graph).world();
    world.step(Flicks::SECOND);
    world.set_stored("unlocked", true).unwrap();
    world.step(Flicks::ZERO);
    assert_eq!(world.stored("seen").as_number(), Some(2.0));
    let found = folder.replace("main.scene.ron", "{\"open\"", "{\"opn\"").run("check .").exits(1).out;
    assert!(found.contains("did you mean \"open\""), "{found}");
}

#[test]
fn a_misspelt_hook_or_group_is_pointed_out_and_a_function_in_use_is_not() {
    let folder = Folder::project(&[
        entity("hero", r#"Zone(detects: ["coin", "con", "gem"]), Logic()"#),
        entity("coin", r#"Zone(group: "coin")"#),
    ]);
    let script =
        "fn triger_enter(it) {}\nfn on_swipe(way, speed) {}\nfn tip() {}\nfn start() { this.tip(); print(\"gem\"); }";
    let found = folder.write("logic.rhai", script).run("check .").exits(0).out;
    let wanted = [
        "rhai:1: warning: nothing calls \"triger_enter\"; did you mean the hook \"trigger_enter",
        "hook \"swipe\"",
        "\"con\"; did you mean \"coin",
    ];
    assert!(found.lines().count() == 3 && wanted.iter().all(|words| found.contains(words)), "{found}");
}
