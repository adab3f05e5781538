//! Graphs and clips that are edited while they play.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::asset::Asset;
use myrio_runtime::graph::{LinkDef, StateDef, VariableDef};
use myrio_runtime::recording::Recording;
use myrio_runtime::{Change, World};

fn replace(world: &mut World, path: &str, asset: impl Into<Asset>) {
    world.apply(Change::Assets(vec![(path.into(), asset.into())]));
}

fn edit(world: &mut World, states: impl IntoIterator<Item = StateDef>, links: impl IntoIterator<Item = LinkDef>) {
    replace(world, "graph", graph([layer(states, links)]));
}

#[test]
fn a_state_renamed_at_0_4_is_at_0_5_a_tenth_later_and_its_links_hold() {
    let (mut world, hero) = actor([looping("B", "ten"), looping("A", "ramp")], []);
    world.cross_fade(hero, "A", 0.0).unwrap();
    world.play(0.4);
    edit(&mut world, [looping("B", "ten"), looping("Z", "ramp")], [at_point(1.0, link("Z", "B", ""))]);
    assert_eq!(world.play(0.1), NO_EVENTS);
    assert_near(x(&world), 0.5);
    assert_eq!(world.play(1.0), ["1 exit Z", "1 enter B"]);
}

#[test]
fn a_detector_plays_a_renamed_state_and_fires_where_it_is_moved_to() {
    let block = |x, play: &str| {
        let gate = entity("gate").under("block").at(x, 0.0, 0.0).with(component!(Detector, play: play));
        scene([entity("block").with(component!(Block, width: 100)), gate])
    };
    let terrain = component!(Terrain, camera: "eye", actor: "hero", speed: 100, themes: themes(&[("", &["block"])]));
    let entities =
        [entity("eye"), entity("hero").with(component!(Animator, graph: "graph")), entity("land").with(terrain)];
    let bundle = actor_bundle(graph([layer([looping("A", "ramp")], [])])).with("main", scene(entities));
    let mut recording = Recording::new(bundle.with("block", block(60.0, "A")).world(), Recording::DEFAULT_BUDGET);
    let play = |recording: &mut Recording, duration| lines(&recording.step(seconds(duration)));
    play(&mut recording, 0.9);
    let before = recording.world().save();
    play(&mut recording, 0.1);
    recording.replace_assets(vec![("graph".into(), graph([layer([looping("Z", "ramp")], [])]).into())]);
    recording.replace_assets(vec![("block".into(), block(60.0, "Z").into())]);
    assert_eq!(play(&mut recording, 1.0), ["1.6 detector GATE 0", "1.6 exit Z", "1.6 enter Z"]);
    recording.replace_assets(vec![("block".into(), block(20.0, "").into())]);
    assert_eq!(play(&mut recording, 1.0), ["2.2 detector GATE 0"]);
    recording.seek(seconds(0.9)).unwrap();
    assert!(recording.world().save() == before);
}

#[test]
fn a_renamed_sub_graph_plays_on() {
    let (mut world, hero) = actor([group("G", abc(), [])], []);
    world.play(0.4);
    edit(&mut world, [group("H", abc(), [])], []);
    assert_eq!(world.play(0.1), NO_EVENTS);
    assert_eq!((&**world.state(hero).unwrap(), x(&world)), ("H/A", 0.5));
}

#[test]
fn variables_keep_what_was_set_through_a_rename_and_else_take_the_new_default() {
    let (mut world, hero) = actor(abc(), []);
    world.set(hero, "n", 3).and(world.fire(hero, "go")).unwrap();
    world.play(0.1);
    let mut edited = graph([layer(abc(), [link("A", "B", "go && pace == 3 && a")])]);
    edited.variables[0].0 = "pace".into();
    edited.variables[1].1 = VariableDef::Boolean(true);
    replace(&mut world, "graph", edited);
    assert_eq!(world.play(0.0), ["0.1 exit A", "0.1 enter B"]);
}

#[test]
fn a_fade_goes_on_when_states_are_added_or_its_clips_change() {
    let (mut world, _) = actor(abc(), [fading(1.0, link("A", "B", ""))]);
    world.play(0.25);
    edit(&mut world, [looping("New", "pose")].into_iter().chain(abc()), []);
    assert_eq!(world.play(0.25), NO_EVENTS);
    assert_near(x(&world), 5.25);
    replace(&mut world, "ramp", clip(2.0, &[], [track("Transform.position.x", [(0.0, 0.0), (2.0, 4.0)])]));
    world.play(0.25);
    assert_near(x(&world), 7.5 + 0.25 * 2.5);
    assert_eq!(world.play(1.0), ["1 exit A"]);
}

#[test]
fn a_new_speed_applies_from_the_edit_on() {
    let (mut world, _) = actor(abc(), []);
    world.play(0.4);
    edit(&mut world, [StateDef { speed: -2.0, ..looping("A", "ramp") }], []);
    world.play(0.1);
    assert_near(x(&world), 0.2);
}

#[test]
fn a_finished_state_does_not_finish_again_when_its_clip_changes() {
    let (mut world, _) = actor([times("A", "edges", 1)], []);
    world.play(2.0);
    replace(&mut world, "edges", clip(3.0, &[(3.0, "last")], []));
    assert_eq!(world.play(9.0), NO_EVENTS);
    assert_times(&world, &[3.0]);
}

#[test]
fn a_deleted_current_state_exits_and_its_layer_starts_again() {
    let (mut world, _) = actor([looping("A", "ramp"), group("G", abc(), [])], [fading(1.0, link("A", "G", ""))]);
    world.play(0.5);
    edit(&mut world, [looping("A", "ramp")], []);
    assert_eq!(world.play(0.25), ["0.5 exit A", "0.5 exit G/A", "0.5 exit G", "0.5 enter A"]);
    assert_near(x(&world), 0.25);
}

#[test]
fn a_deleted_outgoing_state_exits_and_leaves_its_share_to_the_others() {
    let (mut world, hero) = actor(abc(), [fading(1.0, link("A", "B", ""))]);
    world.play(0.5);
    world.cross_fade(hero, "C", 1.0).unwrap();
    world.play(0.25);
    edit(&mut world, abc().into_iter().skip(1), []);
    assert_eq!(world.play(0.25), ["0.75 exit A"]);
    assert_near(x(&world), 55.0);
    assert_eq!(world.play(1.0), ["1.5 exit B"]);
}

#[test]
fn a_journey_goes_on_by_the_new_links() {
    let (mut world, hero) = actor(abc(), [at_point(1.0, link("A", "B", "a")), link("B", "C", "a")]);
    world.travel(hero, "C").unwrap();
    world.play(0.25);
    edit(&mut world, abc(), [at_point(0.5, link("A", "C", "a"))]);
    assert_eq!(world.play(2.0), ["0.5 exit A", "0.5 enter C"]);
}
