//! How layers join: weights, additive blending and masks.

use crate::actor::*;
use crate::figure::*;
use crate::support::*;
use myrio_runtime::glam::{Mat4, Vec3};
use myrio_runtime::graph::{LayerBlend, LayerDef};
use myrio_runtime::pose::Target;
use myrio_runtime::{Bundle, World};

fn over(clip: &str, blend: LayerBlend, weight: f64) -> LayerDef {
    LayerDef { blend, weight, ..layer([looping("Over", clip)], []) }
}

/// Below, the spine is turned by 90° and the morph is at 0.2.
fn layered(upper: LayerDef) -> Bundle {
    let rig = skeleton(Mat4::IDENTITY);
    let (turn, morph) = ([about(Vec3::Z, 90.0)], |weight| place(weight, 0.0, 0.0));
    let bent = joint_clip(&rig, 1.0, &[(Target::Rotation(SPINE), &turn), (Target::Morph(0), &[morph(0.2)])]);
    let reach = [
        (Target::Translation(ARM), &[place(3.0, 0.0, 0.0), place(5.0, 0.0, 0.0)][..]),
        (Target::Translation(LEG), &[place(0.0, -3.0, 0.0)]),
        (Target::Morph(0), &[morph(0.4), morph(0.8)]),
    ];
    let nod = joint_clip(&rig, 1.0, &[(Target::Rotation(SPINE), &[about(Vec3::X, 0.0), about(Vec3::X, 90.0)])]);
    let twist = joint_clip(&rig, 1.0, &[(Target::Rotation(SPINE), &[about(Vec3::Y, 90.0)])]);
    let clips = vec![("Bent", bent), ("Reach", joint_clip(&rig, 1.0, &reach)), ("Nod", nod), ("Twist", twist)];
    figure(graph([layer([looping("Bent", "man#Bent")], []), upper]), rig, clips)
}

fn half_way(upper: LayerDef) -> World {
    let mut world = layered(upper).world();
    world.play(0.5);
    world
}

#[test]
fn a_weight_is_multiplied_by_its_variable_and_kept_from_0_to_1() {
    let upper = LayerDef { weight_by: "n".into(), ..over("hundred", LayerBlend::Override, 0.5) };
    let mut world = actor_bundle(graph([layer([looping("A", "ten")], []), upper])).world();
    for (n, expected) in [(0.0, 10.0), (1.0, 55.0), (9.0, 100.0), (-1.0, 10.0)] {
        play_at(&mut world, n, 0.1);
        assert_near(x(&world), expected);
    }
}

#[test]
fn an_additive_layer_adds_to_keyed_fields_from_its_first_frame_or_from_rest() {
    for (blend, expected) in [(LayerBlend::Additive, 10.5), (LayerBlend::AdditiveFromRest, 12.0)] {
        let bundle = actor_bundle(graph([layer([looping("A", "ten")], []), over("rise", blend, 0.5)]));
        let mut world =
            bundle.with("rise", clip(1.0, &[], [track("Transform.position.x", [(0.0, 4.0), (1.0, 6.0)])])).world();
        world.set_field(world.the("hero"), "Transform.position.x", 1).unwrap();
        world.play(0.5);
        assert_near(x(&world), expected);
    }
}

#[test]
fn each_blend_moves_the_joints_and_morphs_that_it_keys_and_no_others() {
    for (blend, arm, leg, morph) in [
        (LayerBlend::Override, 2.5, -2.0, 0.4),
        (LayerBlend::Additive, 1.5, -1.0, 0.3),
        (LayerBlend::AdditiveFromRest, 2.5, -2.0, 0.5),
    ] {
        let world = half_way(over("man#Reach", blend, 0.5));
        assert_at(joint(&world, "hero", "Arm"), [0.0, 1.0 + arm, 0.0]);
        assert_at(joint(&world, "hero", "Leg"), [0.0, leg, 0.0]);
        assert_near(world.pose(world.the("hero")).unwrap().1.morphs[0].into(), morph);
    }
}

#[test]
fn an_added_turn_is_about_the_axes_of_the_joint_as_it_is_posed_below() {
    let half = 0.5f32.sqrt();
    for (clip, blend, weight, arm) in [
        ("man#Nod", LayerBlend::Additive, 1.0, [0.0, 2.0, 0.0]),
        ("man#Twist", LayerBlend::Additive, 1.0, [0.0, 2.0, 0.0]),
        ("man#Twist", LayerBlend::AdditiveFromRest, 1.0, [0.0, 1.0, -1.0]),
        ("man#Twist", LayerBlend::AdditiveFromRest, 0.5, [0.0, 1.0 + half, -half]),
    ] {
        assert_at(joint(&half_way(over(clip, blend, weight)), "hero", "Arm"), arm);
    }
}

#[test]
fn a_joint_has_its_parents_mask_weight_unless_it_is_named() {
    for (mask, arm, leg) in [
        (&[("Spine", 1.0)][..], 4.0, -1.0),
        (&[("Root", 0.5)], 2.5, -2.0),
        (&[("Root", 1.0), ("Spine", 0.0)], 1.0, -3.0),
    ] {
        let mask = mask.iter().map(|(name, weight)| ((*name).into(), *weight)).collect();
        let world = half_way(LayerDef { mask, ..over("man#Reach", LayerBlend::Override, 1.0) });
        assert_at(joint(&world, "hero", "Arm"), [0.0, 1.0 + arm, 0.0]);
        assert_at(joint(&world, "hero", "Leg"), [0.0, leg, 0.0]);
    }
}

#[test]
fn an_additive_layer_does_not_jump_when_its_fades_freeze() {
    let mut world = half_way(over("man#Reach", LayerBlend::Additive, 0.5));
    for _ in 0..12 {
        world.play(0.1);
        let before = joint(&world, "hero", "Arm");
        world.cross_fade(world.the("hero"), "Over", 2.0).unwrap();
        world.play(0.0);
        assert_at(joint(&world, "hero", "Arm"), before);
    }
}

#[test]
fn mistakes_in_a_layer_are_faults() {
    let upper = || over("man#Reach", LayerBlend::Override, 1.0);
    for (upper, code) in [
        (LayerDef { mask: vec![("Spin".into(), 1.0)], ..upper() }, "unknown-joint"),
        (LayerDef { weight: 2.0, ..upper() }, "bad-value"),
        (LayerDef { weight_by: "go".into(), ..upper() }, "bad-value"),
        (LayerDef { weight_by: "m".into(), ..upper() }, "unknown-variable"),
    ] {
        assert_eq!(layered(upper).fault_codes(), [code]);
    }
}
