//! Conditions, placing, hiding, protection and further actors, and what the checker says of them.

use super::*;
use myrio_runtime::components::{Cue, Detector};
use myrio_runtime::{Action, FieldType, Input};

/// At 100 a second, with a `Dive` that plays once for a second.
pub(super) fn trail(first: impl IntoIterator<Item = Def>, second: impl IntoIterator<Item = Def>) -> Bundle {
    let back = myrio_runtime::graph::LinkDef { at: Some(1.0), fade: 0.4, ..link("Dive", "Rest", "") };
    land(0.0, 0.0, 100.0, block_of(500.0, first), block_of(500.0, second))
        .with("graph", graph([layer([looping("Rest", "rest"), times("Dive", "dive", 1)], [back])]))
        .with("rest", clip(0.7, &[(0.3, "breath")], [track("Transform.scale.x", [(0.0, 1.0), (0.7, 2.0)])]))
        .with("dive", clip(1.0, &[(0.5, "splash")], [track("Transform.scale.x", [(0.0, 3.0), (1.0, 5.0)])]))
}

fn dive(id: &str, x: f64) -> Def {
    part_at(id, x, component!(Detector, play: "Dive"))
}

fn standing(bundle: Bundle) -> Bundle {
    and(bundle, "land", component!(Terrain, carry_actor: false))
}

#[test]
fn a_condition_reads_the_round_and_the_actors_variables() {
    let set = vec![Action::Set { entity: "".into(), variable: "a".into(), value: true.into() }].to_value();
    let first = [
        part_at("later", 100.0, component!(Detector, when: "round >= 2", actions: set)),
        part_at("armed", 200.0, component!(Detector, when: "a && round != 3")),
    ];
    assert_eq!(
        detected(&mut trail(first, []).world(), 33.0),
        ["11 LATER", "12 ARMED", "21 LATER", "31 LATER", "32 ARMED"]
    );
}

#[test]
fn the_actor_is_placed_at_the_detector_or_as_its_clip_was_authored() {
    let gate = |x, y, how: &str| {
        entity("gate").under("block").at(x, y, 0.0).with(component!(Detector, play: "Dive", z: 2, place: how))
    };
    for (how, first, second) in [
        ("Stay", (5.0, 0.0), (5.0, 0.0)),
        ("AtDetector", (1100.0, 40.0), (1800.0, 70.0)),
        ("AsAuthored", (1000.0, 0.0), (1700.0, 30.0)),
    ] {
        let mut world = standing(trail([gate(100.0, 40.0, how)], [gate(300.0, 70.0, how)])).world();
        world.play(12.0);
        assert_eq!(place(&world, "hero"), DVec3::new(first.0, first.1, 2.0), "{how}");
        world.play(7.0);
        assert_eq!(place(&world, "hero"), DVec3::new(second.0, second.1, 2.0), "{how}");
    }
}

#[test]
fn a_carried_actor_goes_on_from_where_it_was_placed() {
    let mut world = trail([dive("gate", 100.0).with(component!(Detector, place: "AtDetector"))], []).world();
    world.play(1.5);
    assert_near(place(&world, "hero").x, 150.0);
}

#[test]
fn the_actor_can_hide_between_clips() {
    let mut world =
        and(trail([dive("gate", 100.0), dive("next", 250.0)], []), "land", component!(Terrain, hide_actor: true))
            .world();
    let seen = [0.5, 0.5, 0.999, 0.001, 0.5].map(|seconds| {
        world.play(seconds);
        world.is_visible(world.the("hero"))
    });
    assert_eq!(seen, [false, true, true, false, true]);
}

#[test]
fn a_protected_clip_is_not_interrupted_but_other_detectors_still_fire() {
    let first = [
        dive("gate", 100.0).with(component!(Detector, protect: true)),
        dive("early", 150.0),
        part_at("silent", 160.0, component!(Detector)),
        dive("after", 200.0),
    ];
    assert_eq!(detected(&mut trail(first, []).world(), 5.0), ["1 GATE", "1.6 SILENT", "2 AFTER"]);
}

#[test]
fn with_help_the_friend_plays_once_and_detectors_near_it_wait_a_round() {
    let cue = Cue { when: Detector::WITH_FRIEND.into(), protect: true, z: 4.0, ..Cue::default() };
    let first = || {
        [
            dive("friendly", 100.0).with(component!(Detector, others: vec![cue.clone()].to_value())),
            dive("near", 150.0).with(component!(Detector, when: Detector::WITHOUT_FRIEND)),
        ]
    };
    let bundle = beside(trail(first(), []), entity("pal").with(component!(Animator, graph: "graph")));
    let bundle = and(bundle, "land", component!(Terrain, friend: "pal"));
    for (helps, fired, dives) in [
        (true, &["1 FRIENDLY", "11 FRIENDLY", "11.5 NEAR"][..], 1),
        (false, &["1 FRIENDLY", "1.5 NEAR", "11 FRIENDLY", "11.5 NEAR"], 0),
    ] {
        let mut world = bundle.world();
        world.input(Input::Friend { helps }).unwrap();
        assert_eq!(detected(&mut world, 15.0), fired);
        let is_dive =
            |event: &&myrio_runtime::Event| (&*event.id, event.kind.label(), &*event.name) == ("pal", "enter", "Dive");
        assert_eq!(world.events().iter().filter(is_dive).count(), dives);
        assert_eq!((place(&world, "pal").z, world.is_visible(world.the("pal"))), (4.0 * dives as f64, false));
    }
}

#[test]
fn the_checker_finds_each_mistake_and_passes_what_is_right() {
    let rock = |z| entity("rock").under("block").at(100.0, 0.0, z).with(component!(Sprite));
    let slotted = |hide: f64| vec![dive("a", 100.0).with(component!(Detector, slot: "block", appear: 1, hide: hide))];
    let with = |more: ComponentDef| vec![dive("a", 100.0).with(more)];
    let cue =
        |actor: &str, play: &str| vec![Cue { actor: actor.into(), play: play.into(), ..Cue::default() }].to_value();
    let hurry =
        vec![Action::SetField { entity: "land".into(), field: "Terrain.speed".into(), value: 400.0.into() }].to_value();
    let layered = |keeps: bool| {
        vec![
            dive("a", 100.0).with(component!(Detector, z: 5)),
            part_at(
                "b",
                300.0,
                component!(Detector, keep_z: keeps, actions: vec![Action::Show { entity: "".into() }].to_value()),
            ),
        ]
    };
    let offset = || vec![dive("b", 100.0).with(component!(Detector, place: "AsAuthored"))];
    let exclusive = [("a", 100.0, "friend"), ("b", 150.0, "!friend")]
        .map(|(id, x, when)| dive(id, x).with(component!(Detector, when: when)));
    for (first, second, expected) in [
        (vec![dive("a", 100.0), dive("b", 190.0)], vec![], Some(("clip-cut-short", "10 further apart"))),
        (vec![dive("a", 10.0)], vec![dive("b", 490.0)], Some(("clip-cut-short", "0.20 s after \"B\""))),
        (vec![dive("a", 100.0), dive("b", 200.0)], vec![], None),
        (vec![dive("a", 100.0), dive("b", 190.0).with(component!(Detector, fade: 0.1))], vec![], None),
        (vec![dive("a", 100.0).with(component!(Detector, protect: true)), dive("b", 110.0)], vec![], None),
        (exclusive.into(), vec![], None),
        (vec![dive("a", 100.0), rock(0.0)], vec![], Some(("same-z", "\"ROCK\""))),
        (vec![dive("a", 100.0), rock(1.0)], vec![], None),
        (vec![], offset(), Some(("no-offset", "first block of \"day\""))),
        (vec![dive("a", 100.0)], offset(), None),
        (slotted(0.5), vec![], Some(("hides-before-appearing", "0.5 s"))),
        (slotted(1.5), vec![], None),
        (
            vec![dive("a", 100.0).with(component!(Detector, actions: hurry)), dive("b", 300.0)],
            vec![],
            Some(("clip-cut-short", "0.50 s after")),
        ),
        (layered(false), vec![], Some(("resets-z", "keep_z"))),
        (layered(true), vec![], None),
        (with(component!(Detector, when: "rond > 1")), vec![], Some(("unknown-variable", "did you mean \"round\""))),
        (with(component!(Detector, others: cue("", ""))), vec![], Some(("missing-entity", "friend"))),
        (
            with(component!(Detector, others: cue("hero", "Div"))),
            vec![],
            Some(("unknown-state", "did you mean \"Dive\"")),
        ),
    ] {
        let world = World::checked(&trail(first, second), &myrio_runtime::Registry::new());
        let found: Vec<_> =
            world.faults().filter(|fault| !["unreachable-state", "unused-variable"].contains(&fault.code)).collect();
        assert_eq!(
            found.iter().map(|fault| fault.code).collect::<Vec<_>>(),
            Vec::from_iter(expected.map(|(code, _)| code)),
            "{found:?}"
        );
        expected.into_iter().for_each(|(_, words)| assert_mentions(&found[0].message, words));
    }
}

#[test]
fn a_detector_that_keeps_z_or_meets_a_protected_clip_leaves_the_actor_in_its_layer() {
    let first = [
        dive("gate", 100.0).with(component!(Detector, z: 5, protect: true)),
        part_at("during", 150.0, component!(Detector, z: 9)),
        part_at("keeping", 250.0, component!(Detector, keep_z: true)),
        part_at("after", 350.0, component!(Detector, z: 9)),
    ];
    let mut world = trail(first, []).world();
    let depths = [1.75, 1.0, 1.0].map(|seconds| {
        world.play(seconds);
        place(&world, "hero").z
    });
    assert_eq!(depths, [5.0, 5.0, 9.0]);
}

#[test]
fn the_checker_finds_what_keeps_detectors_from_their_work() {
    let layered = || trail([dive("a", 100.0).with(component!(Detector, z: 5))], []);
    let flat = Value::Choice("Over".into(), vec![("radius".into(), 0.0.into())]);
    for (bundle, code) in [
        (layered().with("dive", clip(1.0, &[], [track("Transform.position", [(0.0, DVec3::ONE)])])), "keyed-actor"),
        (and(layered(), "land", component!(Transform, position: DVec3::Z)), "other-depth"),
        (and(layered(), "land", component!(Terrain, actor: Value::None)), "missing-entity"),
        (and(layered(), "land", component!(Terrain, themes: themes(&[("day", &[])]))), "no-blocks"),
        (and(layered(), "land", component!(Terrain, bend: flat)), "bad-value"),
        (and(layered(), "eye", component!(Detector)), "stray-detector"),
    ] {
        assert_eq!(bundle.fault_codes(), [code]);
    }
}
