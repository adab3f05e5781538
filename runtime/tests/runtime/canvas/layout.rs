//! Fits, anchors, slices and following.

use super::*;
use crate::figure::*;
use myrio_runtime::asset::{ComponentDef, ImageAsset};
use myrio_runtime::canvas::Area;
use myrio_runtime::components::Transform;
use myrio_runtime::glam::{DVec3, Mat4, Vec3};
use myrio_runtime::pose::Target;
use myrio_runtime::{Flicks, Input};

/// With `Expand` it shows 750 × 1500, from y = -250, and is safe from -190 to 1150.
const PHONE: Screen = Screen { top: 50.0, bottom: 30.0, ..Screen::new(375.0, 750.0) };

fn anchor(to: impl Into<Value>, horizontal: &str, vertical: &str) -> ComponentDef {
    component!(Anchor, to: to.into(), horizontal: horizontal, vertical: vertical)
}

/// Code, drawing and an editor's handles must agree on it.
#[track_caller]
fn place_of(world: &World, id: &str) -> DVec2 {
    let drawn = world.drawn_at(world.the(id)).unwrap().0.translation.truncate();
    assert_close(world.world_from_local(world.the(id)).translation.truncate(), drawn);
    let position = world.get::<Transform>(world.the(id)).unwrap().position;
    assert_close(world.world_from_parent(world.the(id)).transform_point3(position).truncate(), drawn);
    drawn
}

#[test]
fn each_fit_shows_its_own_part_of_the_design() {
    for (fit, tall, wide) in [
        (Fit::Bars, xy(750, 1000), xy(750, 1000)),
        (Fit::Expand, xy(750, 1500), xy(2000, 1000)),
        (Fit::Width, xy(750, 1500), xy(750, 375)),
        (Fit::Height, xy(500, 1000), xy(2000, 1000)),
        (Fit::Cover, xy(500, 1000), xy(750, 375)),
    ] {
        let seen = [PHONE, Screen::new(800.0, 400.0)].map(|screen| on_screen(bundle([]), fit, screen).visible_area());
        assert_eq!(seen, [tall, wide].map(|size| Area::around(xy(375, 500), size)), "{fit:?}");
    }
    assert_eq!(bundle([]).world().visible_size(), xy(750, 1000));
}

#[test]
fn insets_that_lie_on_the_bars_take_nothing() {
    let [bars, expanded] = [Fit::Bars, Fit::Expand].map(|fit| on_screen(bundle([]), fit, PHONE));
    assert_eq!(bars.safe_area(), bars.visible_area());
    assert_eq!(expanded.safe_area(), Area { low: xy(0, -190), high: xy(750, 1150) });
    assert_eq!(bars.design_point(PHONE.size, xy(0, 125)), xy(0, 1000));
    assert_eq!(expanded.design_point(PHONE.size, PHONE.size), xy(750, -250));
}

#[test]
fn the_screen_is_saved_and_a_bad_one_is_refused() {
    let mut world = on_screen(bundle([]), Fit::Expand, PHONE);
    let saved = world.save();
    for bad in
        [Screen::new(0.0, 9.0), Screen::new(f64::NAN, 9.0), Screen::new(1e9, 9.0), Screen { top: 720.0, ..PHONE }]
    {
        world.schedule(Flicks::ZERO, Input::Screen(bad));
        assert_mentions(&world.play(0.0)[0], "bad-input \"the screen");
    }
    world.input(Input::Screen(Screen::new(10.0, 10.0))).unwrap();
    world.restore(&saved).unwrap();
    assert_eq!(world.screen(), PHONE);
}

#[test]
fn anchors_keep_their_distance_from_the_edges() {
    let scene = bundle([
        square("top", 60.0, 940.0, 0.0).with(anchor("SafeArea", "Left", "Top")),
        square("bottom", 690.0, 60.0, 0.0).with(anchor("Screen", "Right", "Bottom")),
        square("nested", 0.0, -440.0, 0.0).under("top").with(anchor("Screen", "Centre", "Centre")),
        square("carried", 0.0, -10.0, 0.0).under("top"),
    ]);
    let places = |world: &World| ["top", "bottom", "nested", "carried"].map(|id| place_of(world, id));
    assert_eq!(places(&scene.world()), [xy(60, 940), xy(690, 60), xy(60, 500), xy(60, 930)]);
    let mut world = on_screen(scene, Fit::Expand, PHONE);
    assert_eq!(places(&world), [xy(60, 1090), xy(690, -190), xy(60, 500), xy(60, 1080)]);
    world.set_screen(Screen::new(800.0, 400.0)).unwrap();
    world.play(0.1);
    assert_eq!(places(&world), [xy(-565, 940), xy(1315, 60), xy(60, 500), xy(-565, 930)]);
    world.remove(world.the("top"), world.registry().id_of("Anchor").unwrap());
    world.play(0.1);
    assert_eq!(place_of(&world, "top"), xy(60, 940));
}

#[test]
fn anchors_work_in_the_units_of_their_camera() {
    let top = || anchor("Screen", "Centre", "Top");
    let flat =
        bundle([flat_camera("eye", 10.0).at(7.0, 0.0, 0.0), entity("hud").under("eye").at(0.0, 4.0, 0.0).with(top())]);
    assert_close(place_of(&on_screen(flat, Fit::Expand, PHONE), "hud"), xy(7, 6.5));
    let deep =
        on_screen(bundle([deep_camera("eye"), entity("hud").at(0.0, 10.0, 0.0).with(top())]), Fit::Expand, PHONE);
    let edge = deep.viewpoint(deep.the("eye")).unwrap().across(place_of(&deep, "hud").extend(0.0));
    assert_close(edge.unwrap(), xy(0, 0.5));
}

#[test]
fn a_stretched_panel_carries_what_is_anchored_to_it() {
    let panel = entity("panel").at(375.0, 500.0, 0.0).with(component!(Sprite, size: xy(700, 900)));
    let scene = bundle([
        panel.with(anchor("SafeArea", "Stretch", "Stretch")),
        square("close", 300.0, 400.0, 0.0).under("panel").with(anchor(
            choice("Parent", [("placed_for", xy(700, 0).into())]),
            "Right",
            "Top",
        )),
    ]);
    let mut world = on_screen(scene, Fit::Expand, PHONE);
    assert_eq!(world.local_bounds(world.the("panel")).unwrap().size(), Vec3::new(700.0, 1240.0, 0.0));
    assert_eq!([place_of(&world, "panel"), place_of(&world, "close")], [xy(375, 480), xy(675, 1050)]);
    world.set_field(world.the("panel"), "Sprite.size.x", 500.0).unwrap();
    world.play(0.0);
    assert_eq!(place_of(&world, "close"), xy(575, 1050));
}

#[test]
fn pieces_cover_a_sprite_exactly_and_are_bounded() {
    let tiny = component!(Tiling, scale: 0.001);
    for (cut, size, count) in [
        (component!(NineSlice), xy(300, 200), 9),
        (component!(NineSlice), xy(20, 200), 6),
        (component!(NineSlice, left: 1e300, right: 0.0, top: 0.0, bottom: 0.0), xy(300, 200), 2),
        (component!(Tiling), xy(160, 64), 3),
        (component!(Tiling, offset: xy(-10, 1e9 + 8.0)), xy(128, 64), 6),
        (tiny, xy(512, 512), 128 * 128),
    ] {
        let sprite = entity("cut").at(375.0, 500.0, 0.0).with(component!(Sprite, image: "image", size: size)).with(cut);
        let list = drawn(&bundle([sprite]).with("image", ImageAsset::new(xy(64, 64), Vec::new())).world());
        let areas = list
            .flat
            .triangles()
            .map(|(_, [a, b, c])| f64::from((b.position - a.position).cross(c.position - a.position).z) / 2.0);
        assert!((areas.sum::<f64>() - size.element_product()).abs() < 1.0, "{size}");
        assert_eq!(list.flat.vertices.len(), count * 4, "{size}");
    }
}

/// The arm goes round a circle of radius 1 about (2, 1, 0), and 50 units of the bubble's layer are 1 there.
fn speaker(joint: &str) -> Bundle {
    let rig = skeleton(Mat4::IDENTITY);
    let swing = joint_clip(&rig, 1.0, &[(Target::Rotation(SPINE as _), &[about(Vec3::Z, 0.0), about(Vec3::Z, 90.0)])]);
    let follow = component!(Follow, target: "hero", joint: joint, offset: DVec3::Y);
    let entities = [
        square("bubble", 0.0, 30.0, 5.0).under("ui").with(follow),
        entity("ui").at(900.0, 0.0, 0.0).with(component!(Layer, number: 1)),
        flat_camera("ui eye", 1000.0).under("ui"),
        deep_camera("eye"),
        hero("man", component!(Animator)).at(2.0, 0.0, 0.0),
    ];
    with_model(bundle(entities), "man", rig, vec![("Swing", swing)])
}

#[test]
fn a_bubble_is_over_its_bone_in_the_same_frame_on_any_screen() {
    let mut world = on_screen(speaker("Arm"), Fit::Expand, PHONE);
    for frame in 0..4 {
        world.set_field(world.the("eye"), "Transform.position.x", f64::from(frame)).unwrap();
        world.play(0.2);
        let seen = joint(&world, "hero", "Arm").truncate().as_dvec2() + xy(-frame, 1);
        assert_close(place_of(&world, "bubble"), seen * 50.0 + xy(900, 30));
    }
    let mut undrawn = speaker("Arm").world();
    undrawn.set_field(undrawn.the("eye"), "Transform.position.x", 3.0).unwrap();
    undrawn.advance(seconds(0.8));
    assert_close(undrawn.world_from_local(undrawn.the("bubble")).translation.truncate(), place_of(&world, "bubble"));
}

#[test]
fn a_bubble_hides_while_its_target_is_behind_the_camera() {
    let mut world = speaker("").world();
    for (z, is_drawn) in [(11.0, false), (0.0, true)] {
        world.set_field(world.the("hero"), "Transform.position.z", z).unwrap();
        world.play(0.0);
        assert_eq!(world.drawn_at(world.the("bubble")).is_some(), is_drawn);
    }
    assert_eq!(speaker("Arn").fault_codes(), ["unknown-joint"]);
}

#[test]
fn a_bubble_hides_with_its_speaker() {
    let mut world = on_screen(speaker("Arm"), Fit::Expand, PHONE);
    for is_visible in [false, true] {
        world.set_visible(world.the("hero"), is_visible).unwrap();
        world.play(0.1);
        let mut list = myrio_runtime::draw::DrawList::default();
        list.build(&world, 1.0);
        assert_eq!(list.items.iter().any(|item| matches!(item, myrio_runtime::draw::Item::Sprites { .. })), is_visible);
    }
}

#[test]
fn loops_and_flat_scales_give_finite_places() {
    let scene = bundle([
        flat_camera("eye", 1000.0).with(component!(Follow, target: "one")),
        entity("one").with(component!(Follow, target: "other")),
        entity("other").under("one").with(component!(Follow, target: "one")),
        entity("flat").with(component!(Transform, scale: DVec3::ZERO)),
        square("inside", 0.0, 0.0, 0.0).under("flat").with(anchor("Screen", "Stretch", "Top")),
    ]);
    let world = on_screen(scene, Fit::Cover, PHONE);
    assert!(["eye", "one", "other", "inside"].iter().all(|id| place_of(&world, id).is_finite()));
}
