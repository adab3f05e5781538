//! Keeping clips in step, within a tree and across a link.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::asset::Clip;
use myrio_runtime::graph::{LinkDef, Repeat, StateDef};
use myrio_runtime::{Entity, World};

fn walk() -> Clip {
    marked(1.0, &[(0.2, "L"), (0.6, "R")])
}

fn synced(walk: Clip, run: Clip, states: [StateDef; 2]) -> (World, Entity) {
    actor_with([("walk", walk), ("run", run)], states, [LinkDef { sync: true, fade: 1.0, ..link("Walk", "Run", "go") }])
}

fn gaits() -> [StateDef; 2] {
    [looping("Walk", "walk"), looping("Run", "run")]
}

fn switch_at(time: f64, (mut world, hero): (World, Entity)) -> World {
    world.play(time);
    world.fire(hero, "go").unwrap();
    world.play(0.0);
    world
}

#[test]
fn a_synced_link_starts_at_the_same_phase_and_keeps_it_through_the_fade() {
    let mut world = switch_at(0.25, synced(marked(1.0, &[]), marked(0.6, &[]), gaits()));
    assert_times(&world, &[0.15, 0.25]);
    for expected in [[0.45, 0.75], [0.15, 0.25], [0.45, 0.75]] {
        world.play(0.3);
        assert_times(&world, &expected);
    }
}

#[test]
fn a_synced_link_goes_by_markers_if_both_have_the_same_names() {
    let mut world = switch_at(0.4, synced(walk(), marked(0.6, &[(0.1, "R"), (0.4, "L")]), gaits()));
    assert_times(&world, &[0.55, 0.4]);
    world.play(0.3);
    assert_times(&world, &[0.25, 0.9]);
    let world = switch_at(0.4, synced(walk(), marked(0.6, &[(0.1, "Hop")]), gaits()));
    assert_times(&world, &[0.24, 0.4]);
}

#[test]
fn a_follower_that_plays_once_stops_on_its_last_frame() {
    let states = [times("Walk", "walk", 1), looping("Run", "run")];
    let mut world = switch_at(0.75, synced(marked(1.0, &[]), marked(0.6, &[]), states));
    world.play(0.3);
    assert_times(&world, &[0.15, 1.0]);
}

#[test]
fn a_follower_does_not_jump_when_its_leader_turns() {
    let steps: Vec<_> = (0..6).map(|step| (f64::from(step) * 0.2, ["L", "R"][step as usize % 2])).collect();
    let states = [looping("Walk", "walk"), by_n(looping("Run", "run"))];
    let (mut world, hero) = synced(marked(1.2, &steps), marked(0.4, &[(0.0, "L"), (0.2, "R")]), states);
    world.set(hero, "n", 1.0).unwrap();
    let mut world = switch_at(0.1, (world, hero));
    world.play(0.4);
    assert_times(&world, &[0.1, 0.5]);
    play_at(&mut world, -1.0, 0.2);
    assert_times(&world, &[0.3, 0.3]);
}

#[test]
fn the_phase_is_carried_through_a_state_without_motion() {
    let states = [looping("Walk", "ramp"), no_motion("Choose"), looping("Run", "run")];
    let links = [LinkDef { sync: true, ..link("Walk", "Choose", "go") }, link("Choose", "Run", "")];
    assert_times(&switch_at(0.25, actor_with([("run", marked(0.6, &[]))], states, links)), &[0.15]);
}

#[test]
fn an_offset_skips_earlier_events_and_sends_one_that_is_exactly_there() {
    let beats = clip(2.0, &[(0.0, "start"), (0.2, "early"), (0.5, "there"), (1.0, "later")], []);
    let links = [LinkDef { offset: 0.25, ..link("A", "B", "") }];
    let (mut world, _) = actor_with([("beats", beats)], [looping("A", "ten"), times("B", "beats", 1)], links);
    assert_eq!(world.play(9.0)[2..], ["0 enter B", "0 clip there", "0.5 clip later", "1.5 finished B"]);
}

#[test]
fn markers_of_a_tree_meet_however_they_are_placed() {
    let clips = [("walk", walk()), ("run", marked(0.6, &[(0.1, "R"), (0.4, "L")]))];
    let (mut world, _) = actor_with(clips, [blend("A", &["walk", "run"])], []);
    play_at(&mut world, 0.5, 0.0);
    assert_times(&world, &[0.0, 0.3]);
    for (wait, expected) in [(0.15, [0.2, 0.4]), (0.175, [0.4, 0.55]), (0.175, [0.6, 0.1]), (0.45, [0.2, 0.4])] {
        world.play(wait);
        assert_times(&world, &expected);
    }
}

#[test]
fn a_clip_with_fewer_markers_plays_more_often_and_one_without_is_spread_evenly() {
    let (two, four) = (&[(0.0, "L"), (0.2, "R")], &[(0.0, "L"), (0.4, "R"), (1.0, "L"), (1.4, "R")]);
    let clips = || [("two", marked(0.5, two)), ("four", marked(2.0, four))];
    let (mut world, _) = actor_with(clips(), [blend("A", &["two", "four"])], []);
    play_at(&mut world, 0.5, 1.05);
    assert_times(&world, &[0.2, 1.4]);
    let (mut world, _) = actor_with(clips(), [blend("A", &["four", "ramp"])], []);
    play_at(&mut world, 0.5, 0.3);
    assert_times(&world, &[0.4, 0.2]);
}

#[test]
fn a_clip_at_full_weight_plays_at_exactly_its_own_times() {
    for repeat in [Repeat::Forever, Repeat::Times(3)] {
        let events = clip(1.0, &[(0.0, "a"), (0.123, "b"), (0.6, "c"), (1.0, "d")], []).events;
        let clips =
            || [("walk", Clip { events: events.clone(), ..walk() }), ("run", marked(0.6, &[(0.0, "L"), (0.5, "R")]))];
        let [(mut alone, hero), (mut mixed, _)] = [looping("A", "walk"), blend("A", &["walk", "run"])]
            .map(|state| actor_with(clips(), [StateDef { repeat, ..state }], []));
        for _ in 0..100 {
            assert_eq!(mixed.step(seconds(0.037)), alone.step(seconds(0.037)));
            assert_eq!(mixed.status(hero)[0].current.clips, alone.status(hero)[0].current.clips);
        }
    }
}

#[test]
fn an_exit_point_of_a_tree_is_a_fraction_of_its_clips_wherever_their_markers_are() {
    for repeat in [Repeat::Forever, Repeat::Times(1)] {
        let clips = [("walk", walk()), ("run", marked(0.5, &[(0.1, "L"), (0.3, "R")]))];
        let states = [StateDef { repeat, ..blend("A", &["walk", "run"]) }, looping("B", "ten")];
        let (mut world, _) = actor_with(clips, states, [at_point(0.3, link("A", "B", ""))]);
        assert_eq!(play_at(&mut world, 1.0, 1.0), ["0 enter A", "0.15 exit A", "0.15 enter B"]);
    }
}

#[test]
fn markers_that_do_not_match_are_a_warning() {
    let bundle = actor_bundle(graph([layer([blend("A", &["walk", "hop"])], [])]));
    let bundle = bundle.with("walk", walk()).with("hop", marked(0.6, &[(0.1, "Hop")]));
    assert_eq!(bundle.fault_codes(), ["marker-mismatch"]);
    let mut world = bundle.world();
    play_at(&mut world, 0.5, 0.4);
    assert_times(&world, &[0.5, 0.3]);
}
