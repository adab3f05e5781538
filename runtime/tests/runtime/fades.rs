//! What states show, alone and while they fade.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::{FadeCurve, LinkDef, StateDef};

#[test]
fn a_times_state_finishes_and_holds_its_last_frame() {
    let (mut world, _) = actor([StateDef { speed: 4.0, ..times("A", "ramp", 3) }], []);
    assert_eq!(world.play(0.3), ["0 enter A"]);
    assert_near(x(&world), 0.2);
    assert_eq!(world.play(9.0), ["0.75 finished A"]);
    assert_near(x(&world), 1.0);
}

#[test]
fn a_clip_of_no_length_is_a_held_pose() {
    let (mut world, _) = actor([looping("A", "pose")], []);
    assert_eq!(world.play(5.0), ["0 enter A"]);
    assert_near(x(&world), 7.0);
}

#[test]
fn a_state_left_by_at_alone_ends_on_its_last_frame_instead_of_wrapping() {
    for (when, outgoing_x) in [("", 1.0), ("!a", 0.4)] {
        let states = [StateDef { speed: 2.0, ..looping("A", "ramp") }, looping("B", "ten")];
        let (mut world, _) = actor(states, [LinkDef { at: Some(1.0), fade: 0.4, ..link("A", "B", when) }]);
        assert_eq!(world.play(0.7), ["0 enter A", "0.5 enter B"]);
        assert_near(x(&world), (outgoing_x + 10.0) / 2.0);
        assert_eq!(world.play(1.0), ["0.9 exit A"]);
    }
}

#[test]
fn a_way_through_a_state_without_motion_takes_the_longer_fade() {
    for (into, out) in [(1.0, 0.0), (0.0, 1.0), (0.5, 1.0)] {
        let states = [looping("A", "ten"), no_motion("Choose"), looping("B", "hundred")];
        let links = [fading(into, link("A", "Choose", "go")), fading(out, link("Choose", "B", ""))];
        let (mut world, hero) = actor(states, links);
        world.play(1.0);
        world.fire(hero, "go").unwrap();
        assert_eq!(world.play(0.5), ["1 enter Choose", "1 exit Choose", "1 enter B"]);
        assert_near(x(&world), 55.0);
        assert_eq!(world.play(1.0), ["2 exit A"]);
    }
}

#[test]
fn there_is_no_fade_when_play_has_just_begun() {
    let (mut world, _) = actor([no_motion("Choose"), looping("B", "ten")], [fading(1.0, link("Choose", "B", ""))]);
    assert_eq!(world.play(0.0), ["0 enter Choose", "0 exit Choose", "0 enter B"]);
    assert_near(x(&world), 10.0);
}

#[test]
fn an_uninterruptible_fade_blocks_links_but_not_cross_fade() {
    let links = || [LinkDef { fade: 1.0, interruptible: false, ..link("A", "B", "") }, link("B", "C", "")];
    let (mut world, _) = actor(abc(), links());
    assert_eq!(world.play(2.0), ["0 enter A", "0 enter B", "1 exit A", "1 exit B", "1 enter C"]);
    let (mut world, hero) = actor(abc(), links());
    world.play(0.5);
    world.cross_fade(hero, "C", 0.0).unwrap();
    assert_eq!(world.play(2.0), ["0.5 exit A", "0.5 exit B", "0.5 enter C"]);
}

#[test]
fn a_state_entered_while_fading_out_exits_first_and_outgoing_states_are_silent() {
    let (mut world, hero) = actor([looping("A", "edges"), looping("B", "ten")], []);
    world.play(0.5);
    world.cross_fade(hero, "B", 5.0).unwrap();
    assert_eq!(world.play(2.0), ["0.5 enter B"]);
    world.cross_fade(hero, "A", 0.5).unwrap();
    assert_eq!(world.play(0.5), ["2.5 exit A", "2.5 enter A", "2.5 clip first", "3 exit B"]);
}

#[test]
fn thirty_interrupted_fades_never_jump_and_keep_eight_copies() {
    let (mut world, hero) = actor(abc(), []);
    for state in ["B", "C", "A"].into_iter().cycle().take(30) {
        world.play(0.05);
        let before = x(&world);
        world.cross_fade(hero, state, 2.0).unwrap();
        world.play(0.0);
        assert_near(x(&world), before);
    }
    assert_eq!(world.status(hero)[0].outgoing.len(), 8);
    assert_eq!(world.play(2.25), ["3.5 exit B", "3.5 exit C"]);
    assert_near(x(&world), 0.25);
}

#[test]
fn a_discrete_value_comes_from_the_heaviest_clip() {
    let (mut world, _) = actor(abc(), [fading(1.0, link("A", "B", ""))]);
    world.play(0.49);
    assert_eq!(world.value("hero", "Sprite.flip_x"), false.into());
    world.play(0.02);
    assert_eq!(world.value("hero", "Sprite.flip_x"), true.into());
}

#[test]
fn code_sets_the_rest_value_of_a_keyed_field() {
    let (mut world, hero) = actor([looping("A", "ten"), looping("B", "edges")], []);
    world.play(1.0);
    world.set_field(hero, "Transform.position.x", 30).and(world.set_field(hero, "Transform.position.y", 5)).unwrap();
    world.cross_fade(hero, "B", 1.0).unwrap();
    world.play(0.5);
    assert_eq!(world.value("hero", "Transform.position").to_string(), "(20, 5, 0)");
    world.remove(hero, world.registry().require("Animator").unwrap());
    world.play(0.0);
    assert_near(x(&world), 30.0);
}

#[test]
fn a_branch_passed_as_play_begins_has_no_fade_even_from_a_state_with_motion() {
    let states = [looping("A", "hundred"), no_motion("Choose"), looping("B", "ten")];
    let (mut world, _) = actor(states, [fading(1.0, link("A", "Choose", "")), link("Choose", "B", "")]);
    assert_eq!(world.play(0.0), ["0 enter A", "0 exit A", "0 enter Choose", "0 exit Choose", "0 enter B"]);
    assert_near(x(&world), 10.0);
}

#[test]
fn a_curve_shapes_the_weight() {
    use FadeCurve::*;
    let straight = Bezier([0.2, 0.2, 0.7, 0.7]);
    for (curve, weight) in [(Linear, 0.25), (EaseIn, 0.0625), (EaseOut, 0.4375), (Smooth, 0.15625), (straight, 0.25)] {
        let links = [LinkDef { curve, fade: 2.0, ..link("B", "C", "") }];
        let (mut world, _) = actor([looping("B", "ten"), looping("C", "hundred")], links);
        world.play(0.5);
        assert_near(x(&world), 10.0 + 90.0 * weight);
    }
}

#[test]
fn a_fade_can_end_with_the_clip_instead_of_beginning_there() {
    for (end_with_clip, begins) in [(false, ["0.5 enter B", "0.9 exit A"]), (true, ["0.1 enter B", "0.5 exit A"])] {
        for (first, when) in [(looping("A", "ramp"), ""), (times("A", "ramp", 1), ""), (looping("A", "ramp"), "!a")] {
            let links = [LinkDef { at: Some(1.0), fade: 0.4, end_with_clip, ..link("A", "B", when) }];
            let (mut world, _) = actor([StateDef { speed: 2.0, ..first }, looping("B", "ten")], links);
            let mut events = world.play(2.0);
            events.retain(|event| !event.contains("finished"));
            assert_eq!(events[1..], begins);
        }
    }
}

#[test]
fn a_fade_that_cannot_begin_early_enough_is_shortened() {
    let links = [LinkDef { fade: 0.4, end_with_clip: true, ..link("A", "B", "") }];
    let (mut world, _) = actor([by_n(looping("A", "ramp")), looping("B", "ten")], links);
    play_at(&mut world, 1.0, 0.5);
    assert_eq!(play_at(&mut world, 5.0, 1.0), ["0.5 enter B", "0.6 exit A"]);
}
