//! The draw list's order, culling and groups.

use crate::support::*;
use myrio_runtime::World;
use myrio_runtime::asset::{Aabb, Bone, ModelAsset};
use myrio_runtime::draw::{DrawList, Item};
use myrio_runtime::glam::{DVec2, DVec3, Mat4, Vec3};

/// Its width is its label.
fn sprite(width: u32) -> Def {
    entity(&width.to_string()).with(component!(Sprite, size: DVec2::new(width.into(), 10.0)))
}

fn camera(id: &str) -> Def {
    entity(id).with(component!(Camera, projection: "Orthographic"))
}

/// Views are parted by `|`, and a group is in brackets.
fn drawn(world: &World) -> String {
    let mut list = DrawList::default();
    list.build(world, 1.0);
    let label = |view: usize, item: &Item| match item {
        Item::Flat { .. } => "flat".into(),
        &Item::Sprites { first, end } => {
            let sprites = &list.sheets[view].sprites[first as usize..end as usize];
            Vec::from_iter(sprites.iter().map(|sprite| sprite.right.length().round().to_string())).join(" ")
        }
        Item::Model(model) => format!("{:?}{}", model.parts, model.world_from_model[2].w),
        Item::EndGroupThrough { .. } => ")&flat".into(),
        Item::BeginGroup => "(".into(),
        Item::EndGroup { opacity, mask: None } => format!(")*{opacity}"),
        Item::EndGroup { mask: Some(mask), .. } => format!(")&{}", mask.right.x),
    };
    let views = list
        .views
        .iter()
        .enumerate()
        .map(|(index, view)| Vec::from_iter(list.items[view.items.clone()].iter().map(|item| label(index, item))));
    views.map(|labels| labels.join(" ")).collect::<Vec<_>>().join(" | ")
}

#[test]
fn order_is_layer_then_depth_then_hierarchy() {
    let mut world = bundle([
        sprite(1).with(component!(Layer, number: 1)).at(0.0, 0.0, -9.0),
        sprite(2).at(0.0, 0.0, 5.0),
        sprite(3),
        sprite(4),
        sprite(5).under("3"),
        sprite(6).under("2").at(0.0, 0.0, -6.0),
    ])
    .world();
    assert_eq!(drawn(&world), "6 3 5 4 2 1");
    world.reparent(world.the("3"), None).unwrap();
    world.set_visible(world.the("2"), false).unwrap();
    world.refresh();
    assert_eq!(drawn(&world), "4 3 5 1");
}

#[test]
fn each_camera_draws_its_own_layer_in_order() {
    let overlay = camera("overlay").with(component!(Layer, number: 2));
    assert_eq!(drawn(&bundle([overlay, sprite(1).under("overlay"), camera("eye"), sprite(2)]).world()), "2 | 1");
}

#[test]
fn only_what_reaches_into_the_view_is_drawn() {
    let turned = component!(Transform, rotation: DVec3::Z * 90.0);
    let mut world = bundle([
        camera("eye"),
        sprite(20).at(509.0, 0.0, 0.0),
        sprite(21).at(511.0, 0.0, 0.0),
        sprite(22).at(0.0, -510.0, 0.0),
        sprite(23).at(0.0, -510.0, 0.0).with(turned),
    ])
    .world();
    assert_eq!(drawn(&world), "20 23");
    world.set_field(world.the("eye"), "Transform.position.x", 1020).unwrap();
    world.refresh();
    assert_eq!(drawn(&world), "21");
}

#[test]
fn a_group_draws_as_one_at_its_own_depth() {
    let mut world = bundle([
        entity("group").with(component!(Group, opacity: 0.5)),
        sprite(1).under("group").at(0.0, 0.0, 9.0),
        sprite(2).under("group").with(component!(Group, mask: true)),
        sprite(3).under("2"),
        sprite(4).at(0.0, 0.0, 1.0),
        entity("empty").with(component!(Group, opacity: 0.5)),
    ])
    .world();
    assert_eq!(drawn(&world), "( ( 3 )&2 1 )*0.5 4");
    for (opacity, expected) in [(1, "( 3 )&2 1 4"), (0, "4")] {
        world.set_field(world.the("group"), "Group.opacity", opacity).unwrap();
        world.refresh();
        assert_eq!(drawn(&world), expected);
    }
}

#[test]
fn in_perspective_solid_models_go_front_to_back_and_the_rest_back_to_front() {
    let bone = Bone { joint: None, joint_from_mesh: Mat4::IDENTITY, bounds: Aabb::around([-Vec3::ONE, Vec3::ONE]) };
    let cube = |id, z, color: &str| entity(id).at(0.0, 0.0, z).with(component!(Model, file: "cube", color: color));
    let bundle = bundle([
        entity("eye").with(component!(Camera)),
        cube("glass", -3.0, "#ffffff80"),
        sprite(1).at(0.0, 0.0, -20.0),
        cube("far", -9.0, "#fff"),
        cube("near", -5.0, "#fff"),
        cube("behind", 5.0, "#fff"),
    ]);
    let world = bundle.with("cube", ModelAsset { bones: vec![bone], ..ModelAsset::default() }).world();
    assert_eq!(drawn(&world), "Solid-5 Solid-9 1 AllBlended-3");
}

#[test]
fn sprites_in_one_plane_keep_their_order_from_any_angle() {
    for turn in [-30.0, 30.0] {
        let eye = component!(Transform, position: DVec3::Z * 100.0, rotation: DVec3::Y * turn);
        let camera = entity("eye").with(eye).with(component!(Camera, projection: "Perspective"));
        let world = bundle([camera, sprite(500).at(-20.0, 0.0, 0.0), sprite(400).at(20.0, 0.0, 0.0)]).world();
        assert_eq!(drawn(&world), "500 400");
    }
}
