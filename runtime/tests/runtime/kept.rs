//! What is kept from frame to frame is always what would be worked out afresh.

use crate::support::*;
use myrio_runtime::components::{Group, Sprite, Transform};
use myrio_runtime::draw::DrawList;
use myrio_runtime::glam::{DVec2, DVec3};
use myrio_runtime::{Entity, Flicks, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const COUNT: usize = 60;

fn crowd() -> World {
    let member = |index: usize| {
        let sprite = entity(&format!("e{index}")).with(component!(Sprite, size: DVec2::splat(10.0)));
        let placed = sprite.at(index as f64 * 3.0, 20.0, (index % 3) as f64);
        if index % 4 == 3 { placed.under(&format!("e{}", index / 2)) } else { placed }
    };
    bundle((0..COUNT).map(member)).world()
}

fn change(world: &mut World, (kind, one, other): (u8, usize, usize)) {
    let entities = Vec::from_iter(world.entities());
    let (entity, amount) = (entities[one % entities.len()], other as f64);
    // Some are refused, such as a parent that is the entity's own child.
    _ = match kind {
        0..=3 => world.set_field(entity, "Transform.position.x", amount),
        4 => world.set_field(entity, "Transform.position.y", amount * 40.0 - 1000.0),
        5 => world.set_field(entity, "Transform.position.z", amount % 3.0),
        6 => world.set_field(entity, "Transform.rotation.z", amount),
        7 => world.set_field(entity, "Sprite.color.r", amount / 100.0),
        8 => world.set_field(entity, "Sprite.blend", ["Normal", "Add", "Multiply"][other % 3]),
        9 => world.set_visible(entity, other % 2 == 0),
        10 => world.insert(entity, Group { opacity: 0.5, mask: other % 2 == 0 }),
        11 => world.reparent(entity, entities.get(other).copied()),
        12 => world.spawn_empty("new", Some(entity)).and_then(|new| world.insert(new, Sprite::default())),
        13 => world.registry().require("Sprite").map(|sprite| world.remove(entity, sprite)).map_err(Into::into),
        _ => {
            world.destroy(entity);
            world.spawn_empty("spare", None).map(drop)
        }
    };
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_kept_draw_list_and_kept_transforms_follow_any_changes(
        frames in prop::collection::vec(prop::collection::vec((0..15u8, 0..COUNT, 0..100usize), 0..3), 30),
    ) {
        let (mut world, mut kept) = (crowd(), DrawList::default());
        for (number, changes) in frames.into_iter().enumerate() {
            changes.into_iter().for_each(|it| change(&mut world, it));
            world.step(Flicks(1));
            for entity in world.entities() {
                let (drawn, exact) = (world.drawn_at(entity), world.world_from_local(entity));
                prop_assert_eq!(drawn.is_some(), world.is_visible(entity));
                prop_assert!(drawn.is_none_or(|(drawn, _)| drawn.abs_diff_eq(exact, 1e-6)));
            }
            // A list need not be built in every frame.
            if number % 5 != 3 {
                let mut fresh = DrawList::default();
                [&mut kept, &mut fresh].into_iter().for_each(|list| list.build(&world, 0.75));
                prop_assert_eq!((&kept.items, &kept.sheets[0].sprites), (&fresh.items, &fresh.sheets[0].sprites));
                prop_assert_eq!(&kept.flat, &fresh.flat);
            }
        }
    }
}

#[test]
fn moving_one_sprite_changes_one_row_of_the_sheet() {
    let (mut world, mut list, mut bookmark) = (crowd(), DrawList::default(), Default::default());
    let mut changed_rows = |world: &mut World| {
        world.step(Flicks(1));
        list.build(world, 0.75);
        list.sheets[0].journal.since(&mut bookmark).map(<[u32]>::len)
    };
    assert_eq!([changed_rows(&mut world), changed_rows(&mut world)], [None, Some(0)]);
    let last: Entity = world.find("e58").unwrap();
    world.get_mut::<Transform>(last).unwrap().position += DVec3::X;
    assert_eq!(changed_rows(&mut world), Some(1));
    assert_eq!(changed_rows(&mut crowd()), None);
}

#[test]
fn a_turn_about_z_is_that_of_its_quaternion_and_quarter_turns_are_exact() {
    let right = |degrees: f64| Transform { rotation: DVec3::Z * degrees, ..Transform::default() };
    for turned in (-2000..2000).map(|step| right(f64::from(step) * 0.377)) {
        assert!(turned.parent_from_local().x_axis.abs_diff_eq(turned.orientation() * DVec3::X, 1e-14), "{turned:?}");
    }
    let axes = [90.0, -180.0, 630.0, 3.6e20].map(|degrees| right(degrees).parent_from_local().x_axis);
    assert_eq!(axes, [DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y, DVec3::X]);
}

#[test]
fn a_crowd_is_laid_out_again_only_when_the_camera_has_gone_far() {
    let sprite = |index: usize| entity(&format!("e{index}")).with(component!(Sprite)).at(index as f64 * 10.0, 0.0, 0.0);
    let camera = entity("eye").with(component!(Camera, projection: "Orthographic"));
    let (mut world, mut list) = (bundle((0..5000).map(sprite).chain([camera])).world(), DrawList::default());
    let (mut bookmark, mut layouts) = (Default::default(), 0);
    for x in (0..100).map(|step| 1000.0 + f64::from(step) * 30.0) {
        world.set_field(world.find("eye").unwrap(), "Transform.position.x", x).unwrap();
        world.step(Flicks(1));
        list.build(&world, 1.0);
        layouts += usize::from(list.sheets[0].journal.since(&mut bookmark).is_none());
        let lefts =
            Vec::from_iter(list.sprites_of(0).map(|it| it.corner.x).filter(|left| (-600.0..=500.0).contains(left)));
        assert_eq!(lefts, Vec::from_iter((-60..=50).map(|tens| tens as f32 * 10.0)));
    }
    assert_eq!(layouts, 3);
}
