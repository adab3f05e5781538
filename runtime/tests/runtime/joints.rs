//! Joint clips as art files key them, and an Animator that plays them.

use crate::support::*;
use myrio_runtime::asset::{Clip, Interpolation, ModelAsset};
use myrio_runtime::glam::{Mat4, Quat, Vec3, Vec4};
use myrio_runtime::pose::{Curve, Joint, JointClip, Parent, Rig, Target};
use myrio_runtime::{Bundle, Flicks, World};
use proptest::array::{uniform2, uniform3};
use proptest::{collection::vec, prelude::*, sample::Index};
use std::ops::Range;

fn rig(count: usize) -> Rig {
    let (translation, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
    let wheel = Joint { name: "Wheel".into(), parent: Parent::Anchor(0), translation, rotation, scale };
    Rig::new(&vec![wheel; count], vec![Mat4::IDENTITY], &[]).unwrap()
}

fn baked(target: Target, interpolation: Interpolation, times: [f64; 2], values: &[Vec4]) -> JointClip {
    let curve = Curve { target, interpolation, times: times.map(seconds).into(), values: values.into() };
    JointClip::bake(&rig(2), &[curve]).unwrap()
}

fn degrees(joint: Mat4) -> f32 {
    joint.x_axis.y.atan2(joint.x_axis.x).to_degrees()
}

fn turn(degrees: f32) -> Vec4 {
    Quat::from_rotation_z(degrees.to_radians()).into()
}

fn cart() -> Bundle {
    let held = |degrees| baked(Target::Rotation(0), Interpolation::Linear, [0.0, 1.0], &[turn(degrees); 2]);
    let clip = |degrees| Clip { length: Flicks::SECOND, joints: Some(held(degrees)), ..Clip::default() };
    bundle([entity("cart").with(component!(Model, file: "cart")).with(component!(Animator))])
        .with("cart", ModelAsset { rig: rig(2), clips: vec!["Left".into(), "Right".into()], ..ModelAsset::default() })
        .with("cart#Left", clip(40.0))
        .with("cart#Right", clip(-40.0))
}

fn wheel(world: &World) -> f32 {
    degrees(world.pose(world.the("cart")).unwrap().1.joints[0])
}

#[test]
fn a_negated_key_takes_the_short_way_and_moves_only_its_own_joint() {
    let clip = baked(Target::Rotation(1), Interpolation::Linear, [0.0, 1.0], &[turn(0.0), -turn(90.0)]);
    for (time, expected) in [(0.5, 45.0), (0.2, 18.0), (3.0, 90.0)] {
        let joints = rig(2).sample(&clip, seconds(time)).unwrap().joints;
        assert!((degrees(joints[1]) - expected).abs() < 0.02, "{}", degrees(joints[1]));
        assert_eq!(joints[0], Mat4::IDENTITY);
    }
}

#[test]
fn step_cubic_and_late_keys_play_as_gltf_says() {
    let (zero, one) = (Vec4::ZERO, Vec4::X);
    let step = baked(Target::Translation(0), Interpolation::Step, [0.0, 1.0], &[zero, one]);
    let late = baked(Target::Translation(0), Interpolation::Linear, [1.0, 2.0], &[one, one * 3.0]);
    let cubic = baked(Target::Translation(0), Interpolation::Cubic, [0.0, 2.0], &[zero, zero, one, zero, one, zero]);
    for (clip, time, expected) in
        [(&step, 0.9999, 0.0), (&step, 1.0, 1.0), (&late, 0.5, 1.0), (&late, 1.5, 2.0), (&cubic, 1.0, 0.75)]
    {
        let found = rig(2).sample(clip, seconds(time)).unwrap().joints[0].w_axis.x;
        assert!((found - expected).abs() < 1e-3, "{found} at {time}");
    }
}

#[test]
fn a_key_time_of_an_art_file_lands_on_its_frame() {
    assert_eq!(Flicks::from_art_seconds(25.0 / 24.0), Flicks::of_frame(25, 24.0));
    assert_eq!(Flicks::from_art_seconds(0.1234), seconds(0.1234f32.into()));
}

#[test]
fn an_animator_without_a_graph_has_a_state_for_each_clip() {
    let mut world = cart().world();
    assert_eq!(world.play(1.0), ["0 enter Left"]);
    assert!((wheel(&world) - 40.0).abs() < 0.01);
    world.cross_fade(world.the("cart"), "Right", 1.0).unwrap();
    world.play(0.5);
    assert!(wheel(&world).abs() < 0.01);
}

#[test]
fn joints_do_not_jump_when_old_fades_freeze_or_a_save_is_restored() {
    let mut world = cart().world();
    for state in ["Right", "Left"].into_iter().cycle().take(30) {
        world.play(0.1);
        let before = wheel(&world);
        world.cross_fade(world.the("cart"), state, 1.0).unwrap();
        world.play(0.0);
        assert!((wheel(&world) - before).abs() < 0.01, "{before} to {}", wheel(&world));
    }
    let mut restored = cart().world();
    restored.restore(&world.save()).unwrap();
    assert_eq!(wheel(&restored), wheel(&world));
}

#[test]
fn a_clip_for_another_rig_is_a_fault() {
    let other = ModelAsset { rig: rig(3), clips: vec!["Left".into()], ..ModelAsset::default() };
    assert_eq!(cart().with("cart", other).fault_codes(), ["wrong-rig"]);
}

#[test]
fn joints_that_an_upper_layer_leaves_alone_do_not_jump_when_its_fades_freeze() {
    let layers = [layer([looping("Left", "cart#Left")], []), layer([looping("Wait", "wait")], [])];
    let mut world = cart().with("graph", graph(layers)).with("wait", clip(1.0, &[], [])).world();
    world.set_field(world.the("cart"), "Animator.graph", "graph").unwrap();
    for _ in 0..12 {
        world.cross_fade(world.the("cart"), "Wait", 1.0).unwrap();
        world.play(0.1);
        assert!((wheel(&world) - 40.0).abs() < 0.01, "{}", wheel(&world));
    }
}

#[test]
fn a_crowd_is_posed_the_same_on_any_number_of_threads() {
    let poses = |threads| {
        let ids: Vec<_> = (0..403).map(|index| index.to_string()).collect();
        let carts = ids.iter().map(|id| entity(id).with(component!(Model, file: "cart")).with(component!(Animator)));
        let mut world = cart().with("main", scene(carts)).world();
        world.set_threads(threads);
        for (index, id) in ids.iter().enumerate().filter(|(index, _)| index % 3 > 0) {
            world.cross_fade(world.the(id), "Right", 1.0 + index as f64 / 100.0).unwrap();
        }
        world.play(0.5);
        ids.iter().map(|id| degrees(world.pose(world.the(id)).unwrap().1.joints[0])).collect::<Vec<_>>()
    };
    let alone = poses(1);
    assert!((alone[100] - 20.6).abs() < 0.1 && (alone[402] - 40.0).abs() < 0.01, "{alone:?}");
    assert_eq!([poses(2), poses(8)], [alone.clone(), alone]);
}

fn any_joint() -> impl Strategy<Value = (Index, [Quat; 2], Vec3, Vec3)> {
    let vector = |range: Range<f32>| uniform3(range).prop_map(Vec3::from);
    (any::<Index>(), uniform2(vector(-2.0..2.0).prop_map(Quat::from_scaled_axis)), vector(-1.0..1.0), vector(0.8..1.2))
}

proptest! {
    #[test]
    fn any_tree_of_joints_follows_the_slerp_of_its_keys(given in vec(any_joint(), 1..20), t in 0.0..1.0f32) {
        let (mut joints, mut curves, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        let anchor = Mat4::from_translation(Vec3::X) * Mat4::from_rotation_y(1.0);
        for (index, (parent, [from, to], translation, scale)) in given.into_iter().enumerate() {
            let (parent, above) = match parent.index(index + 1).checked_sub(1) {
                Some(joint) => (Parent::Joint(joint as u32), expected[joint]),
                None => (Parent::Anchor(0), anchor),
            };
            joints.push(Joint { name: "Joint".into(), parent, translation, rotation: Quat::IDENTITY, scale });
            let (times, values) = (vec![Flicks::ZERO, Flicks::SECOND], vec![from.into(), to.into()]);
            curves.push(Curve { target: Target::Rotation(index), interpolation: Interpolation::Linear, times, values });
            let rotation = from.as_dquat().slerp(to.as_dquat(), t.into()).as_quat().normalize();
            expected.push(above * Mat4::from_scale_rotation_translation(scale, rotation, translation));
        }
        let rig = Rig::new(&joints, vec![anchor], &[]).unwrap();
        let pose = rig.sample(&JointClip::bake(&rig, &curves).unwrap(), seconds(t.into())).unwrap();
        for (found, expected) in pose.joints.into_iter().zip(expected) {
            prop_assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
        }
    }
}
