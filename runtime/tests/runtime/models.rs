//! One graph on several models, with other clips and on other rigs.

use crate::actor::assert_times;
use crate::figure::*;
use crate::support::*;
use myrio_runtime::asset::{Clip, ComponentDef};
use myrio_runtime::glam::{Mat4, Vec3};
use myrio_runtime::pose::{Rig, Target};
use myrio_runtime::{Bundle, Value};

/// The root rises to `height`.
fn rise(rig: &Rig, length: f64, height: f32) -> Clip {
    joint_clip(rig, length, &[(Target::Translation(ROOT), &[place(0.0, 0.0, 0.0), place(0.0, height, 0.0)])])
}

/// The graph plays a clip file, which adds an event and a track to the man's walk.
fn cast(entities: impl IntoIterator<Item = Def>) -> Bundle {
    let rig = || skeleton(Mat4::IDENTITY);
    let file = clip(0.0, &[(0.5, "step")], [track("Transform.position.x", [(0.0, 0.0), (1.0, 1.0)])]);
    let bundle = bundle(entities)
        .with("graph", graph([layer([looping("Walk", "clips/stroll.clip.ron")], [])]))
        .with("clips/stroll.clip.ron", Clip { source: Some("man#Walk".into()), ..file });
    let bundle = with_model(bundle, "man", rig(), vec![("Walk", rise(&rig(), 1.0, 1.0))]);
    let bundle = with_model(bundle, "coat", rig(), vec![]);
    with_model(bundle, "giant", rig(), vec![("Walk", rise(&rig(), 2.0, 8.0)), ("Limp", rise(&rig(), 4.0, 4.0))])
}

fn alone(animator: ComponentDef) -> Bundle {
    cast([hero("man", animator)])
}

fn replacing(name: &str, path: &str) -> ComponentDef {
    component!(Animator, graph: "graph", clips: Value::Map(vec![(name.into(), path.into())]))
}

fn leading(followers: &[&str]) -> Def {
    hero(
        "man",
        component!(Animator, graph: "graph", models: Value::List(followers.iter().map(|id| (*id).into()).collect())),
    )
}

#[test]
fn a_clip_file_takes_its_length_and_joints_from_its_source() {
    let mut world = alone(component!(Animator, graph: "graph")).world();
    assert_eq!(world.play(1.75), ["0 enter Walk", "0.5 clip step", "1.5 clip step"]);
    assert_at(joint(&world, "hero", "Root"), [0.75, 0.75, 0.0]);
}

#[test]
fn events_and_tracks_stretch_with_a_clip_from_another_model() {
    let mut world = alone(component!(Animator, graph: "graph", clips_from: "giant")).world();
    assert_eq!(world.play(1.5), ["0 enter Walk", "1 clip step"]);
    assert_at(joint(&world, "hero", "Root"), [0.75, 6.0, 0.0]);
}

#[test]
fn a_clip_is_replaced_by_its_path_or_name_or_its_sources() {
    for name in ["clips/stroll.clip.ron", "stroll", "man#Walk", "Walk"] {
        let mut world = alone(replacing(name, "giant#Limp")).world();
        assert_eq!(world.play(3.0), ["0 enter Walk"]);
        assert_at(joint(&world, "hero", "Root"), [0.0, 3.0, 0.0]);
    }
    assert_eq!(alone(replacing("Wlak", "giant#Limp")).fault_codes(), ["bad-value"]);
}

#[test]
fn other_clips_given_in_mid_play_go_on_from_the_same_phase() {
    let mut world = alone(component!(Animator, graph: "graph")).world();
    world.play(0.25);
    world.set_field(world.the("hero"), "Animator.clips_from", "giant").unwrap();
    assert_eq!(world.play(0.75), ["0.75 clip step"]);
    assert_times(&world, &[1.25]);
}

#[test]
fn followers_play_in_step_and_prefer_their_own_clips() {
    let follower = |id: &str| entity(id).with(component!(Model, file: id));
    let mut world = cast([leading(&["coat", "giant"]), follower("coat"), follower("giant")]).world();
    world.play(1.25);
    assert_at(joint(&world, "coat", "Root"), [0.0, 0.25, 0.0]);
    assert_at(joint(&world, "giant", "Root"), [0.0, 2.0, 0.0]);
    world.destroy(world.the("giant"));
    world.set_field(world.the("coat"), "Model.file", "giant").unwrap();
    assert_eq!(world.play(0.25), ["1.5 clip step"]);
    assert_at(joint(&world, "coat", "Root"), [0.0, 4.0, 0.0]);
    world.destroy(world.the("hero"));
    assert_at(joint(&world, "coat", "Root"), Vec3::ZERO);
}

#[test]
fn a_follower_needs_a_model_that_the_clips_can_move() {
    assert_eq!(cast([leading(&["bare"]), entity("bare")]).fault_codes(), ["missing-component"]);
    let bundle = cast([leading(&["cart"]), entity("cart").with(component!(Model, file: "cart"))]);
    let wheel = rig_of(&[("Wheel", None, Vec3::ZERO)], Mat4::IDENTITY);
    assert_eq!(with_model(bundle, "cart", wheel, vec![]).fault_codes(), ["wrong-rig"]);
}

#[test]
fn a_clip_plays_by_joint_names_on_a_rig_of_another_order_and_size() {
    let man = skeleton(Mat4::IDENTITY);
    let curves = [
        (Target::Translation(ROOT), &[place(0.0, 0.5, 0.0)][..]),
        (Target::Rotation(SPINE), &[about(Vec3::Z, 90.0)]),
        (Target::Translation(ARM), &[place(1.0, 0.0, 0.0)]),
    ];
    let mut joints = vec![("Root", None, Vec3::Y), ("Leg", Some(0), -Vec3::Y)];
    joints.extend([("Tail", Some(0), Vec3::Z); 7]);
    joints.extend([("Spine", Some(0), Vec3::Y * 2.0), ("Arm", Some(9), Vec3::X * 3.0), ("Claw", Some(10), Vec3::X)]);
    let bundle = bundle([hero("ape", component!(Animator, graph: "graph"))]);
    let bundle = with_model(bundle, "man", man.clone(), vec![("Bow", joint_clip(&man, 1.0, &curves))]);
    let bundle = with_model(bundle, "ape", rig_of(&joints, Mat4::IDENTITY), vec![]);
    let mut world = bundle.with("graph", graph([layer([looping("Bow", "man#Bow")], [])])).world();
    world.play(0.5);
    // Its bones are twice as long in all, so its root rises twice as far.
    for (name, expected) in
        [("Leg", [0.0, 1.0, 0.0]), ("Tail", [0.0, 2.0, 1.0]), ("Arm", [0.0, 7.0, 0.0]), ("Claw", [0.0, 8.0, 0.0])]
    {
        assert_at(joint(&world, "hero", name), expected);
    }
}
