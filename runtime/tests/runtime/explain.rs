//! Why a link is not taken.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::World;
use myrio_runtime::graph::{Cause, LinkDef, LinkId};

fn id(row: usize) -> LinkId {
    LinkId { row, ..LinkId::default() }
}

#[track_caller]
fn assert_reasons(world: &World, link: LinkId, expected: &[(Cause, &str)]) {
    let reasons = world.explain(world.the("hero"), &link);
    assert_eq!(reasons.iter().map(|reason| (reason.cause, &*reason.text)).collect::<Vec<_>>(), expected);
}

#[test]
fn only_the_parts_of_a_condition_that_fail_are_named_with_their_values() {
    let (mut world, _) = actor(abc(), [link("A", "B", "n > 2 && !a && (b || !(n <= 1.5))")]);
    play_at(&mut world, 1.5, 0.1);
    let texts = ["n > 2 is false: n is 1.5", "b is false", "n <= 1.5 is true: n is 1.5"];
    assert_reasons(&world, id(0), &texts.map(|text| (Cause::Condition, text)));
}

#[test]
fn a_link_from_a_sub_graph_names_the_last_state_that_it_waits_for() {
    let inner = group("G", [looping("A", "ramp"), looping("B", "ramp")], [link("A", "B", "a")]);
    let (mut world, _) = actor([inner, looping("C", "ramp")], [at_point(1.0, link("G", "C", ""))]);
    world.play(0.1);
    assert_reasons(
        &world,
        id(0),
        &[(Cause::Elsewhere, "It waits for the exit point of G/B, and the current state is G/A")],
    );
}

#[test]
fn a_trigger_was_never_fired_or_expired_or_was_spent() {
    let (mut world, hero) = actor(abc(), [link("A", "B", "go && a"), link("B", "C", "go")]);
    world.play(1.0);
    assert_reasons(&world, id(0), &[(Cause::Trigger, "go has not been fired"), (Cause::Condition, "a is false")]);
    world.fire(hero, "go").unwrap();
    world.play(1.0);
    world.set(hero, "a", true).unwrap();
    assert_reasons(&world, id(0), &[(Cause::Trigger, "go was fired at 1.000 s, and expired at 1.150 s")]);
    world.fire(hero, "go").unwrap();
    world.play(0.1);
    assert_reasons(&world, id(1), &[(Cause::Trigger, "go was fired at 2.000 s, and A → B spent it at 2.000 s")]);
}

#[test]
fn a_link_that_was_open_too_names_the_one_that_won() {
    let (mut world, hero) = actor(abc(), [link("A", "B", "a"), link("A", "C", "a"), link("C", "A", "")]);
    world.play(1.0);
    world.set(hero, "a", true).unwrap();
    world.play(1.0);
    assert_reasons(&world, id(0), &[(Cause::Taken, "It was taken at 1.000 s")]);
    assert_reasons(&world, id(1), &[(Cause::Beaten, "It was open at 1.000 s, but A → B is tried first, and won")]);
    assert_eq!(world.explain(hero, &id(1))[0].link, Some(id(0)));
    assert_reasons(&world, id(2), &[(Cause::Elsewhere, "The current state is B, which this link does not leave")]);
}

#[test]
fn an_exit_point_says_when_it_next_comes() {
    let (mut world, _) = actor([by_n(looping("A", "ramp")), looping("B", "ten")], [at_point(0.75, link("A", "B", ""))]);
    play_at(&mut world, 0.5, 0.5);
    assert_reasons(
        &world,
        id(0),
        &[(Cause::ExitPoint, "A is 25% through; the exit point is 75%, and next comes at 1.500 s")],
    );
    play_at(&mut world, 0.0, 0.5);
    assert_reasons(
        &world,
        id(0),
        &[(Cause::ExitPoint, "A is 25% through; the exit point is 75%, and at this speed never comes")],
    );
}

#[test]
fn a_locked_fade_blocks_a_link_inside_a_sub_graph() {
    let links = [LinkDef { fade: 1.0, interruptible: false, ..link("A", "B", "") }, link("B", "C", "")];
    let (mut world, _) = actor([group("G", abc(), links)], []);
    world.play(0.5);
    let blocked = (Cause::Blocked, "The fade into G/B cannot be interrupted until 1.000 s");
    assert_reasons(&world, LinkId { sub_graph: "G".into(), ..id(1) }, &[blocked]);
    assert_reasons(&world, id(1), &[(Cause::Broken, "It has a problem, so it is left out of play")]);
}

#[test]
fn an_any_state_link_that_holds_its_state_is_named() {
    let (mut world, _) = actor(abc(), [link("*", "A", "!a"), link("*", "B", "!b")]);
    world.play(0.5);
    assert_reasons(
        &world,
        id(1),
        &[(Cause::Beaten, "Any state → A comes first and is still open, so it holds its state")],
    );
}
