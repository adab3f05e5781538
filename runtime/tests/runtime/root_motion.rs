//! Travel that is taken out of a clip and given to the entity.

use crate::actor::{blend, by_n, play_at};
use crate::figure::*;
use crate::support::*;
use myrio_runtime::glam::{DVec3, Mat4, Quat, Vec3};
use myrio_runtime::graph::{LayerBlend, LayerDef, RootMotion, StateDef};
use myrio_runtime::pose::Target;
use myrio_runtime::{Flicks, World};

/// In a second, Walk goes 2 along z and Run 6. Arc begins off centre, and turns by 90° about the rig's `up`.
fn walker(layers: Vec<LayerDef>, anchor: Mat4, up: Vec3) -> World {
    let rig = skeleton(anchor);
    let ahead = |z: f32| [place(0.0, 0.0, 0.0), place(0.0, 0.5, z / 2.0), place(0.0, 0.0, z)];
    let straight = |z| joint_clip(&rig, 1.0, &[(Target::Translation(ROOT), &ahead(z))]);
    let (way, turn) = ([place(0.5, 0.0, 0.0), place(1.5, 0.5, 2.0)], [about(up, 0.0), about(up, 90.0)]);
    let arc = joint_clip(&rig, 1.0, &[(Target::Translation(ROOT), &way), (Target::Rotation(ROOT), &turn)]);
    let wave = joint_clip(&rig, 1.0, &[(Target::Rotation(ARM), &turn)]);
    let clips = vec![("Walk", straight(2.0)), ("Run", straight(6.0)), ("Arc", arc), ("Wave", wave)];
    figure(graph(layers), rig, clips).world()
}

fn moving(state: StateDef) -> StateDef {
    StateDef { root_motion: RootMotion::MoveAndTurn, ..state }
}

fn playing(states: impl IntoIterator<Item = StateDef>) -> World {
    walker(vec![layer(states.into_iter().map(moving), [])], Mat4::IDENTITY, Vec3::Y)
}

fn position(world: &World) -> Vec3 {
    world.world_from_local(world.the("hero")).translation.as_vec3()
}

#[test]
fn the_entity_goes_on_through_loops_while_the_root_only_rises_and_falls() {
    let mut world = playing([looping("Walk", "man#Walk")]);
    world.play(3.5);
    assert_at(position(&world), [0.0, 0.0, 7.0]);
    assert_at(joint(&world, "hero", "Root"), [0.0, 0.5, 7.0]);
}

#[test]
fn four_quarter_turns_come_back_to_the_start_at_any_frame_rate() {
    let ends = [0.25, 7.0, 144.0].map(|fps| {
        let mut world = playing([looping("Arc", "man#Arc")]);
        for frame in 1..=(4.0 * fps) as u64 {
            world.step(Flicks::of_frame(frame, fps) - world.time());
        }
        assert_at(position(&world), Vec3::ZERO);
        assert!((world.number("hero", "Transform.rotation.y") - 360.0).abs() < 0.01);
        world.save()
    });
    assert!(ends[0] == ends[1] && ends[0] == ends[2]);
}

#[test]
fn it_looks_the_same_as_without_however_the_entity_and_the_rig_are_placed() {
    let z_up =
        Mat4::from_scale_rotation_translation(Vec3::splat(0.5), Quat::from_rotation_x(-90f32.to_radians()), Vec3::X);
    let placings = [
        (DVec3::ZERO, DVec3::ONE),
        (DVec3::new(20.0, 70.0, 10.0), DVec3::splat(2.0)),
        (DVec3::Y * 30.0, DVec3::new(-1.0, 1.0, 1.0)),
    ];
    for (anchor, up) in
        [(Mat4::IDENTITY, Vec3::Y), (z_up, Vec3::Z), (Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)), Vec3::Y)]
    {
        for (rotation, scale) in placings {
            let arms = [RootMotion::Off, RootMotion::Move, RootMotion::MoveAndTurn].map(|root_motion| {
                let mut world =
                    walker(vec![layer([StateDef { root_motion, ..times("Arc", "man#Arc", 1) }], [])], anchor, up);
                let hero = world.the("hero");
                world
                    .set_field(hero, "Transform.rotation", rotation)
                    .and(world.set_field(hero, "Transform.scale", scale))
                    .unwrap();
                [0.4, 2.0].map(|wait| (world.play(wait), joint(&world, "hero", "Arm")).1)
            });
            for (found, expected) in arms[1..].iter().flat_map(|moments| moments.iter().zip(arms[0])) {
                assert_at(*found, expected);
            }
        }
    }
}

#[test]
fn playing_backwards_retraces_the_way() {
    let mut world = playing([by_n(looping("Arc", "man#Arc"))]);
    play_at(&mut world, 1.0, 2.505);
    play_at(&mut world, -1.0, 2.595);
    play_at(&mut world, 1.0, 0.09);
    play_at(&mut world, 0.0, 1.0);
    assert_at(position(&world), Vec3::ZERO);
}

#[test]
fn fades_and_blends_weigh_the_travel() {
    let mut world = playing([looping("Walk", "man#Walk"), looping("Run", "man#Run")]);
    world.play(0.505);
    world.cross_fade(world.the("hero"), "Run", 1.0).unwrap();
    world.play(1.495);
    assert_at(position(&world), [0.0, 0.0, 1.01 + 4.0 + 2.97]);
    let mut world = playing([blend("Go", &["man#Walk", "man#Run"])]);
    play_at(&mut world, 0.25, 1.505);
    play_at(&mut world, 1.0, 0.495);
    assert_at(position(&world), [0.0, 0.0, 1.505 * 3.0 + 2.97]);
}

#[test]
fn a_layer_replaces_or_adds_travel_as_it_does_the_root_joints_pose() {
    let over = |state| LayerDef { weight_by: "n".into(), ..layer([state], []) };
    let run = || over(moving(looping("Run", "man#Run")));
    for (upper, speed) in [
        (run(), 6.0),
        (LayerDef { weight: 0.5, ..run() }, 4.0),
        (LayerDef { blend: LayerBlend::Additive, ..run() }, 8.0),
        (LayerDef { mask: vec![("Spine".into(), 1.0)], ..run() }, 2.0),
        (over(looping("Wave", "man#Wave")), 2.0),
        (over(looping("Run", "man#Run")), 0.0),
    ] {
        let mut world = walker(vec![layer([moving(looping("Walk", "man#Walk"))], []), upper], Mat4::IDENTITY, Vec3::Y);
        world.play(0.51);
        play_at(&mut world, 1.0, 0.49);
        assert_at(position(&world), [0.0, 0.0, 1.02 + 0.49 * speed]);
    }
}
