//! The weights, pace and events of blend trees.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::{Mix, MixPart, StateDef};

#[test]
fn a_1d_blend_divides_between_neighbours_and_holds_past_its_ends() {
    let (mut world, _) = actor([blend("A", &["ten", "hundred", "pose"])], []);
    for (n, expected) in [(-5.0, 10.0), (0.25, 32.5), (1.0, 100.0), (1.5, 53.5), (1e300, 7.0)] {
        play_at(&mut world, n, 0.1);
        assert_near(x(&world), expected);
    }
}

#[test]
fn a_2d_blend_is_exact_at_its_points_and_shares_between_them() {
    let parts = [part("ten", 0.0, 0.0), part("hundred", 1.0, 0.0), part("pose", 0.0, 1.0)];
    let (mut world, hero) = actor([mixing("A", Mix::Blend2d { x: "n".into(), y: "a".into() }, parts)], []);
    for (n, a, expected) in [(0.0, false, 10.0), (0.5, false, 55.0), (0.0, true, 7.0), (1.0, true, 53.5)] {
        world.set(hero, "a", a).unwrap();
        play_at(&mut world, n, 0.1);
        assert_near(x(&world), expected);
    }
}

#[test]
fn the_units_of_a_2d_blend_s_variables_do_not_matter() {
    for unit in [1.0, 1000.0] {
        let parts = [part("ten", 0.0, 0.0), part("hundred", unit, 0.0), part("pose", 0.5 * unit, 1.0)];
        let (mut world, _) = actor([mixing("A", Mix::Blend2d { x: "n".into(), y: "a".into() }, parts)], []);
        play_at(&mut world, 0.5 * unit, 0.1);
        assert_near(x(&world), (0.5 * 10.0 + 0.5 * 100.0 + 0.2 * 7.0) / 1.2);
    }
}

#[test]
fn the_rest_value_takes_up_what_a_direct_blend_leaves_or_lacks() {
    let parts = [
        MixPart { weight: 0.5, ..part("ten", 0.0, 0.0) },
        MixPart { weight_by: "n".into(), ..part("hundred", 0.0, 0.0) },
    ];
    let (mut world, hero) = actor([mixing("A", Mix::Direct, parts)], []);
    world.set_field(hero, "Transform.position.x", 2).unwrap();
    for (n, expected) in [(0.0, 6.0), (0.25, 30.5), (1.0, 104.0), (3.0, 104.0)] {
        play_at(&mut world, n, 0.1);
        assert_near(x(&world), expected);
    }
}

#[test]
fn weights_multiply_down_a_nested_tree() {
    let inner = MixPart { motion: blend("", &["ten", "hundred"]).motion, weight: 0.5, ..MixPart::default() };
    let (mut world, _) =
        actor([mixing("A", Mix::Direct, [inner, MixPart { weight: 0.5, ..part("pose", 0.0, 0.0) }])], []);
    play_at(&mut world, 0.5, 0.1);
    assert_near(x(&world), 31.0);
}

#[test]
fn a_random_choice_is_drawn_for_each_cycle_from_the_seed_and_plays_whole() {
    let play = |seed| {
        let clips = [("short", clip(0.5, &[(0.0, "short")], [])), ("long", clip(2.0, &[(0.0, "long")], []))];
        let parts = [MixPart { weight: 3.0, ..part("short", 0.0, 0.0) }, part("long", 0.0, 0.0)];
        let (mut world, _) = actor_with(clips, [mixing("A", Mix::Random, parts)], []);
        world.set_seed(seed);
        world.step(seconds(875.0))[1..].to_vec()
    };
    let events = play(1);
    for pair in events.windows(2) {
        assert_eq!(pair[1].time - pair[0].time, seconds(if &*pair[0].name == "short" { 0.5 } else { 2.0 }));
    }
    let long = events.iter().filter(|event| &*event.name == "long").count();
    assert!((220..280).contains(&long), "{long}");
    assert!(events == play(1) && events != play(2));
}

#[test]
fn a_cycle_lasts_the_weighted_mean_and_only_the_heaviest_clip_sends_events() {
    let clips = [("walk", clip(1.0, &[(0.5, "walk")], [])), ("run", clip(0.6, &[(0.3, "run")], []))];
    let (mut world, _) = actor_with(clips, [blend("A", &["walk", "run"])], []);
    assert_eq!(play_at(&mut world, 0.25, 0.9), ["0 enter A", "0.45 clip walk"]);
    assert_eq!(play_at(&mut world, 0.75, 0.35), ["1.25 clip run"]);
    assert_times(&world, &[0.5, 0.3]);
    assert_eq!(play_at(&mut world, 0.0, 1.0), ["2.25 clip walk"]);
}

#[test]
fn a_clip_with_no_weight_is_silent() {
    let parts = [MixPart { weight_by: "n".into(), ..part("edges", 0.0, 0.0) }];
    let (mut world, _) = actor([mixing("A", Mix::Direct, parts)], []);
    assert_eq!(world.play(1.5), ["0 enter A"]);
    assert_eq!(play_at(&mut world, 0.1, 1.0), ["2 clip last", "2 clip first"]);
}

#[test]
fn weights_that_change_in_every_frame_neither_lose_an_event_nor_repeat_one() {
    let events = |length: f64| clip(length, &[(0.0, "a"), (length / 3.0, "b"), (length, "c")], []);
    let (mut world, _) =
        actor_with([("walk", events(0.1)), ("run", events(0.05))], [by_n(blend("A", &["walk", "run"]))], []);
    let frames = (0..3000).flat_map(|frame| play_at(&mut world, [1.0, 0.3, 0.0, 1.0, 0.7][frame % 5], 1.0 / 60.0));
    let names: String = frames.skip(1).filter_map(|event| event.chars().last()).collect();
    assert!(names.len() > 1000 && "abc".repeat(1000).starts_with(&names), "{names}");
}

#[test]
fn an_outgoing_tree_keeps_the_pace_and_proportions_that_it_had() {
    let states = [blend("A", &["ramp", "run"]), looping("B", "ten")];
    let (mut world, _) = actor_with([("run", clip(0.6, &[], []))], states, [fading(1.0, link("A", "B", "n > 0.9"))]);
    play_at(&mut world, 0.5, 0.2);
    play_at(&mut world, 1.0, 0.2);
    assert_times(&world, &[0.2, 0.5, 0.3]);
    assert_near(x(&world), 0.2 * 10.0 + 0.8 * 0.5 * 0.5);
}

#[test]
fn mistakes_in_a_tree_are_faults() {
    let nest = |inner: StateDef, _| mixing("A", Mix::Direct, [MixPart { motion: inner.motion, ..MixPart::default() }]);
    for (state, code) in [
        (blend("A", &[]), "bad-value"),
        (blend("A", &["gone"]), "missing-file"),
        (mixing("A", Mix::Blend1d { by: "".into() }, [part("ten", 0.0, 0.0)]), "unknown-variable"),
        (mixing("A", Mix::Blend1d { by: "n".into() }, [part("ten", 1.0, 0.0), part("ramp", 1.0, 5.0)]), "bad-value"),
        (mixing("A", Mix::Random, [MixPart { weight: 0.0, ..part("ten", 0.0, 0.0) }]), "bad-value"),
        ((0..65).fold(looping("A", "ten"), nest), "limit"),
    ] {
        assert_eq!(actor_bundle(graph([layer([state], [])])).fault_codes(), [code]);
    }
}
