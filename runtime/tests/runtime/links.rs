//! When a link is open, and which is taken.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::{LinkDef, StateDef};
use myrio_runtime::{Flicks, Value};

fn at(at: f64, link: LinkDef) -> LinkDef {
    LinkDef { at: Some(at), ..link }
}

#[test]
fn conditions_compare_and_combine() {
    for (when, holds) in [
        ("n == 2", true),
        ("n != 2", false),
        ("n < 2", false),
        ("n <= 2", true),
        ("n > -1.5e0", true),
        ("3 >= n", true),
        ("!a", false),
        ("a || b && b", true),
        ("(a || b) && b", false),
        ("!(b || n > 2)", true),
        ("go && !!a", true),
        ("hit", false),
    ] {
        let (mut world, hero) = actor(abc(), [link("A", "B", when)]);
        world.set(hero, "n", 2).and(world.set(hero, "a", true)).and(world.fire(hero, "go")).unwrap();
        world.play(0.0);
        assert_eq!(&**world.state(hero).unwrap() == "B", holds, "{when}");
    }
}

#[test]
fn a_bad_link_is_one_fault_and_the_rest_plays() {
    let deep = format!("{}a{}", "(".repeat(65), ")".repeat(65));
    let conditions = ["!go", "!(a && go)", "n", "a == 1", "a &&", "(a", "a b", "n > 1e999"];
    let links = conditions.map(|when| (link("A", "B", when), "syntax")).into_iter().chain([
        (link("A", "B", "speed > 1"), "unknown-variable"),
        (link("A", "B", &deep), "limit"),
        (link("A", "", ""), "unknown-state"),
        (link("D", "B", ""), "unknown-state"),
        (at(0.0, link("A", "B", "")), "bad-value"),
        (at(1.1, link("A", "B", "")), "bad-value"),
        (fading(-1.0, link("A", "B", "")), "bad-value"),
    ]);
    for (bad, code) in links {
        let bundle = actor_bundle(graph([layer(abc(), [bad.clone(), link("A", "C", "")])]));
        assert_eq!(bundle.fault_codes(), [code], "{bad:?}");
        let mut world = myrio_runtime::World::checked(&bundle, &Default::default());
        assert_eq!(world.play(0.0), ["0 enter A", "0 exit A", "0 enter C"]);
    }
}

#[test]
fn a_variable_takes_only_its_own_kind() {
    let (mut world, hero) = actor(abc(), []);
    for (name, value) in [("n", true.into()), ("n", f64::NAN.into()), ("a", 1.into()), ("go", true.into())] {
        assert_mentions(world.set(hero, name, Value::clone(&value)).unwrap_err(), "cannot be set");
    }
    assert_mentions(world.fire(hero, "a").unwrap_err(), "not a Trigger");
    assert_mentions(world.fire(hero, "hid").unwrap_err(), "did you mean \"hit\"");
}

#[test]
fn at_is_an_instant_of_each_cycle_of_a_looping_state() {
    let (mut world, hero) = actor(abc(), [at(0.5, link("A", "B", "a"))]);
    world.play(0.6);
    world.set(hero, "a", true).unwrap();
    assert_eq!(world.play(2.0), ["1.5 exit A", "1.5 enter B"]);
}

#[test]
fn at_stays_reached_from_the_last_cycle_of_a_times_state() {
    for (moment, expected) in [(0.0, "1.5 enter B"), (1.75, "1.75 enter B"), (9.0, "9 enter B")] {
        let (mut world, hero) = actor([times("A", "ramp", 2), looping("B", "ten")], [at(0.5, link("A", "B", "a"))]);
        world.play(moment);
        world.set(hero, "a", true).unwrap();
        assert_eq!(world.play(2.0).last().unwrap(), expected);
    }
}

#[test]
fn a_trigger_lasts_to_the_very_end_of_its_buffer() {
    for (early, is_taken) in [(0, true), (1, false)] {
        let (mut world, hero) = actor(abc(), [at(0.5, link("A", "B", "go"))]);
        world.step(seconds(0.35) - Flicks(early));
        world.fire(hero, "go").unwrap();
        assert_eq!(!world.play(3.0).is_empty(), is_taken);
    }
}

#[test]
fn a_trigger_is_spent_by_one_link_of_every_layer() {
    let upper = layer([looping("X", "ten"), looping("Y", "ten")], [link("X", "Y", "go"), link("Y", "X", "go")]);
    let mut world = actor_bundle(graph([layer(abc(), [link("A", "B", "go"), link("B", "C", "go")]), upper])).world();
    let hero = world.the("hero");
    world.play(1.0);
    world.fire(hero, "go").unwrap();
    assert_eq!(world.play(0.0), ["1 exit A", "1 enter B", "1 exit X", "1 enter Y"]);
    assert_eq!(world.variable(hero, "go"), Ok(false.into()));
}

#[test]
fn any_state_links_come_first_and_an_open_one_holds_its_state() {
    let (mut world, hero) = actor(abc(), [link("A", "B", "a"), link("*", "C", "a"), link("*", "B", "b")]);
    world.play(1.0);
    world.set(hero, "a", true).and(world.set(hero, "b", true)).unwrap();
    assert_eq!(world.play(1.0), ["1 exit A", "1 enter C"]);
    world.set(hero, "a", false).unwrap();
    assert_eq!(world.play(1.0), ["2 exit C", "2 enter B"]);
}

#[test]
fn an_any_state_link_with_a_trigger_does_not_hold_its_state() {
    let (mut world, hero) = actor(abc(), [link("*", "A", "go"), link("*", "B", "go")]);
    world.play(1.0);
    world.fire(hero, "go").unwrap();
    assert_eq!(world.play(1.0), ["1 exit A", "1 enter B"]);
}

#[test]
fn a_self_link_or_a_cross_fade_to_the_current_state_restarts_it() {
    let (mut world, hero) = actor(abc(), [link("A", "A", "go")]);
    world.play(0.25);
    world.fire(hero, "go").unwrap();
    assert_eq!(world.play(0.5), ["0.25 exit A", "0.25 enter A"]);
    assert_near(x(&world), 0.5);
    world.cross_fade(hero, "A", 0.0).unwrap();
    assert_eq!(world.play(0.1), ["0.75 exit A", "0.75 enter A"]);
    assert_near(x(&world), 0.1);
}

#[test]
fn a_loop_that_takes_no_time_rests_and_reports_once() {
    let (mut world, hero) = actor(abc(), [link("A", "B", ""), link("B", "A", "")]);
    let events: Vec<_> = (0..1000).flat_map(|_| world.play(1.0 / 60.0)).collect();
    assert_eq!(events, ["0 enter A", "0 exit A", "0 enter B", "0 error endless-loop"]);
    world.set(hero, "n", 1).unwrap();
    let kinds: Vec<_> = world.step(Flicks::SECOND).iter().map(|event| event.kind.label()).collect();
    assert_eq!(kinds, ["exit", "enter", "exit", "enter"]);
}

#[test]
fn a_spent_trigger_allows_a_state_to_be_entered_twice_at_one_instant() {
    let (mut world, hero) = actor(abc(), [link("A", "B", "go"), link("B", "A", "")]);
    world.fire(hero, "go").unwrap();
    assert_eq!(world.play(1.0), ["0 enter A", "0 exit A", "0 enter B", "0 exit B", "0 enter A"]);
}

#[test]
fn a_state_without_motion_has_reached_every_at_and_never_finishes() {
    let idle = StateDef { motion: None, ..times("Idle", "", 1) };
    let (mut world, hero) = actor([idle, looping("B", "ten")], [at(0.5, link("Idle", "B", "a"))]);
    assert_eq!(world.play(3.0), ["0 enter Idle"]);
    world.set(hero, "a", true).unwrap();
    assert_eq!(world.play(0.0), ["3 exit Idle", "3 enter B"]);
}

#[test]
fn one_instant_keeps_the_order_of_the_design() {
    let states = [looping("A", "ten"), times("B", "edges", 1), looping("C", "edges")];
    let (mut world, _) = actor(states, [at(1.0, fading(1.0, link("A", "B", ""))), at(1.0, link("B", "C", ""))]);
    assert_eq!(world.play(1.0), ["0 enter A", "1 enter B", "1 clip first"]);
    assert_eq!(world.play(1.0), ["2 exit A", "2 clip last", "2 finished B", "2 exit B", "2 enter C", "2 clip first"]);
    assert_eq!(world.play(1.0), ["3 clip last", "3 clip first"]);
}

#[test]
fn a_thousand_frames_of_an_endless_loop_give_one_message() {
    let (mut world, _) = actor(abc(), [link("A", "B", ""), link("B", "A", "")]);
    let events = (0..1000).flat_map(|frame| play_at(&mut world, frame.into(), 1.0 / 60.0));
    assert_eq!(events.filter(|event| event.contains("error")).collect::<Vec<_>>(), ["0 error endless-loop"]);
}

#[test]
fn a_link_from_a_set_leaves_each_of_them_but_its_target() {
    let from = vec!["A".into(), "B".into(), "C".into()];
    let (mut world, hero) = actor(abc(), [LinkDef { from, ..link("", "C", "a") }]);
    world.set(hero, "a", true).unwrap();
    assert_eq!(world.play(1.0), ["0 enter A", "0 exit A", "0 enter C"]);
    world.cross_fade(hero, "B", 0.0).unwrap();
    assert_eq!(world.play(1.0), ["1 exit C", "1 enter B", "1 exit B", "1 enter C"]);
}

#[test]
fn a_loop_of_exit_points_that_takes_under_a_millisecond_is_endless() {
    let early = LinkDef { fade: 0.333333, end_with_clip: true, ..link("A", "A", "") };
    let (mut world, _) = actor([StateDef { speed: 3.0, ..times("A", "ramp", 1) }], [early]);
    assert_eq!(world.play(9.0), ["0 enter A", "0 error endless-loop", "0.333333 finished A"]);
    let (mut world, _) = actor(abc(), [at_point(0.001, link("A", "A", ""))]);
    assert_eq!(world.play(0.002), ["0 enter A", "0.001 exit A", "0.001 enter A", "0.002 exit A", "0.002 enter A"]);
}
