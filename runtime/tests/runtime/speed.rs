//! Speeds that change, stop and run backwards.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::Flicks;
use myrio_runtime::graph::StateDef;

#[test]
fn a_speed_is_multiplied_by_its_variable_from_the_instant_of_the_change() {
    let (mut world, _) = actor([StateDef { speed: 0.5, ..by_n(times("A", "ramp", 1)) }], []);
    play_at(&mut world, 1.0, 0.5);
    play_at(&mut world, 0.0, 9.5);
    assert_near(x(&world), 0.25);
    assert_eq!(play_at(&mut world, 3.0, 9.0), ["10.5 finished A"]);
}

#[test]
fn backwards_a_state_begins_at_its_end_and_meets_its_events_in_reverse() {
    let (mut world, _) = actor([StateDef { speed: -2.0, ..times("A", "edges", 1) }], []);
    assert_eq!(world.play(9.0), ["0 enter A", "0 clip last", "0.5 clip first", "0.5 finished A"]);
    let (mut world, _) = actor([by_n(looping("A", "ramp"))], []);
    play_at(&mut world, -1.0, 1.25);
    assert_near(x(&world), 0.75);
}

#[test]
fn a_finished_door_closes_again_and_finishes_again() {
    let (mut world, _) = actor([by_n(times("A", "edges", 1))], []);
    assert_eq!(play_at(&mut world, 1.0, 3.0), ["0 enter A", "0 clip first", "1 clip last", "1 finished A"]);
    assert_eq!(play_at(&mut world, 2.0, 1.0), NO_EVENTS);
    assert_eq!(play_at(&mut world, -2.0, 0.5), ["4.5 clip first", "4.5 finished A"]);
    assert_eq!(play_at(&mut world, 1.0, 0.25), NO_EVENTS);
    assert_eq!(play_at(&mut world, -1.0, 9.0), ["5 clip first", "5 finished A"]);
}

#[test]
fn a_state_of_several_cycles_goes_back_as_far_as_it_came() {
    for (played, finish) in
        [(0.25, "0.5 finished A"), (1.0, "2 finished A"), (1.5, "3 finished A"), (5.0, "8 finished A")]
    {
        let (mut world, _) = actor([by_n(times("A", "ramp", 3))], []);
        play_at(&mut world, 1.0, played);
        assert_eq!(play_at(&mut world, -1.0, 9.0), [finish]);
        assert_near(x(&world), 0.0);
    }
}

#[test]
fn a_turn_at_the_end_of_a_loop_does_not_send_its_last_event_again() {
    let (mut world, _) = actor([by_n(looping("A", "edges"))], []);
    let turn = myrio_runtime::Input::Set { entity: "hero".into(), variable: "n".into(), value: (-1).into() };
    world.schedule(Flicks::SECOND, turn);
    assert_eq!(play_at(&mut world, 1.0, 2.0)[2..], ["1 clip last", "2 clip first", "2 clip last"]);
}

#[test]
fn a_change_of_speed_exactly_on_an_event_does_not_send_it_again() {
    for state in [looping("A", "tap"), blend("A", &["tap", "tap"])] {
        for (first, then) in (1..40).flat_map(|step| [-1.0, 0.0, 0.31].map(|then| (1.0 + f64::from(step) / 13.7, then)))
        {
            let begin = || actor_with([("tap", clip(1.0, &[(0.437, "tap")], []))], [by_n(state.clone())], []);
            let [(mut scout, hero), (mut world, _)] = [begin(), begin()];
            scout.set(hero, "n", first).and(world.set(hero, "n", first)).unwrap();
            let moment = scout.step(seconds(0.44))[1].time;
            assert_eq!(world.step(moment).len(), 2);
            assert_eq!(play_at(&mut world, then, 0.1), NO_EVENTS, "from {first} to {then}");
        }
    }
}

#[test]
fn a_huge_speed_leaves_a_cycle_a_millisecond() {
    let (mut world, _) = actor([by_n(looping("A", "edges"))], []);
    assert_eq!(play_at(&mut world, 1e300, 0.01).len(), 22);
}
