//! Entities that ride on joints.

use crate::figure::*;
use crate::support::*;
use myrio_runtime::glam::{DVec3, Mat4, Vec3};
use myrio_runtime::pose::Target;
use myrio_runtime::{Bundle, Flicks, World};

/// The spine turns a quarter about z in a second, and the sword is 1 further out than the arm.
fn swordsman(joint: &str) -> Bundle {
    let rig = skeleton(Mat4::IDENTITY);
    let swing = joint_clip(&rig, 1.0, &[(Target::Rotation(SPINE as _), &[about(Vec3::Z, 0.0), about(Vec3::Z, 90.0)])]);
    let entities = [
        entity("tip").under("sword").at(1.0, 0.0, 0.0),
        entity("sword").under("hero").at(1.0, 0.0, 0.0).with(component!(Attachment, joint: joint)),
        hero("man", component!(Animator)).at(10.0, 0.0, 0.0),
    ];
    with_model(bundle(entities), "man", rig, vec![("Swing", swing)])
}

fn tip(world: &World) -> DVec3 {
    world.world_from_local(world.the("tip")).translation
}

#[test]
fn it_is_drawn_on_its_joint_in_the_same_frame() {
    let mut world = swordsman("Arm").world();
    for _ in 0..3 {
        world.play(1.0 / 6.0);
        let spine = joint(&world, "hero", "Spine");
        let drawn = world.drawn_at(world.the("tip")).unwrap().0.translation;
        assert_at(drawn.as_vec3(), spine + (joint(&world, "hero", "Arm") - spine) * 3.0);
    }
    assert_at(tip(&world).as_vec3(), [10.0 + 4.5f32.sqrt(), 1.0 + 4.5f32.sqrt(), 0.0]);
    assert_at(world.world_from_parent(world.the("sword")).translation.as_vec3(), joint(&world, "hero", "Arm"));
}

#[test]
fn code_finds_it_in_the_same_place_however_often_the_world_is_drawn() {
    let [mut drawn, mut undrawn, mut restored] = [(); 3].map(|()| swordsman("Arm").world());
    (0..140).for_each(|_| _ = drawn.step(Flicks::of_frame(1, 100.0)));
    undrawn.advance(seconds(1.4));
    restored.restore(&undrawn.save()).unwrap();
    assert_eq!([tip(&undrawn), tip(&restored)], [tip(&drawn); 2]);
    assert_eq!(restored.drawn_at(restored.the("tip")), drawn.drawn_at(drawn.the("tip")));
}

#[test]
fn it_can_change_joints_and_be_let_go() {
    let mut world = swordsman("Arm").world();
    let sword = world.the("sword");
    world.set_field(sword, "Attachment.joint", "Leg").unwrap();
    assert_at(tip(&world).as_vec3(), [12.0, -1.0, 0.0]);
    world.play(0.0);
    world.remove(sword, world.registry().id_of("Attachment").unwrap());
    world.play(0.0);
    assert_eq!(world.drawn_at(sword).unwrap().0.translation, DVec3::X * 11.0);
}

#[test]
fn a_joint_that_is_not_there_is_an_error() {
    let refused = World::new(&swordsman("Arn"), &Default::default()).err().unwrap();
    assert_mentions(refused, "no joint \"Arn\"; did you mean \"Arm\"?");
    let no_model = bundle([entity("a"), entity("b").under("a").with(component!(Attachment, joint: "Arm"))]);
    assert_eq!(no_model.fault_codes(), ["missing-component"]);
}
