//! Blocks, margins, parallax and the shape of the way.

use super::*;
use myrio_runtime::canvas::{Fit, Screen};
use myrio_runtime::glam::DVec2;
use myrio_runtime::{Input, components::Sprite};
use proptest::prelude::*;

fn art(id: &str, x: f64, width: f64) -> Def {
    part_at(id, x, component!(Sprite, size: DVec2::new(width, 100.0), pivot: DVec2::ZERO))
}

/// The left and right edge of each sprite on the screen, from the camera's centre.
fn spans(world: &World, aspect: f64) -> Vec<(f32, f32)> {
    let mut list = DrawList::default();
    list.build(world, aspect);
    let mut spans: Vec<_> = list.sprites_of(0).map(|draw| (draw.corner.x, draw.corner.x + draw.right.x)).collect();
    spans.sort_by(|one, other| one.0.total_cmp(&other.0));
    spans
}

#[test]
fn blocks_report_entering_and_leaving_the_screen() {
    let mut world = land(375.0, 0.0, 100.0, block(1000.0, &[]), block(500.0, &[])).world();
    assert_eq!(
        of_kind(world.step(seconds(15.0)).iter().map(line).collect(), "block"),
        [
            "0 block-enter first 0",
            "2.5 block-enter second 1",
            "7.5 block-enter first 2",
            "10 block-leave first 0",
            "15 block-leave second 1"
        ]
    );
}

#[test]
fn a_block_comes_round_as_it_was_authored() {
    let only = || block_of(400.0, [art("lamp", 0.0, 10.0)]);
    let mut world = land(375.0, 0.0, 400.0, only(), only()).world();
    world.play(0.0);
    world.set_field(world.the("land/0/lamp"), "Sprite.flip_x", true).unwrap();
    world.play(10.0);
    assert!(world.all::<Sprite>().count() > 1 && world.all::<Sprite>().all(|(_, lamp)| !lamp.flip_x));
}

#[test]
fn a_random_theme_follows_the_seed_unless_the_host_has_chosen() {
    let bundle =
        and(land(0.0, 0.0, 1.0, block(100.0, &[]), block(100.0, &[])), "land", component!(Terrain, random_theme: true));
    let theme = |seed: u64, chosen: Option<&str>| {
        let mut world = bundle.world();
        world.set_seed(seed);
        chosen.into_iter().for_each(|name| world.input(Input::Theme { name: name.into() }).unwrap());
        world.play(0.0);
        world.value("land", "Terrain.theme").to_string()
    };
    let themes: std::collections::BTreeSet<_> = (0..20).map(|seed| theme(seed, None)).collect();
    assert_eq!(Vec::from_iter(themes), ["\"day\"", "\"night\""]);
    assert!((0..20).all(|seed| theme(seed, None) == theme(seed, None) && theme(seed, Some("night")) == "\"night\""));
    assert_mentions(bundle.world().input(Input::Theme { name: "nigth".into() }).unwrap_err(), "did you mean \"night\"");
}

#[test]
fn no_parallax_layer_jumps_at_a_change_of_speed() {
    let far = || {
        block_of(2000.0, [part_at("far", 0.0, component!(Parallax, factor: 0.25)), art("hill", 0.0, 10.0).under("far")])
    };
    let mut world = land(0.0, 0.0, 100.0, far(), far()).world();
    world.play(2.5);
    let on_screen = |world: &World| place(world, "land/0/hill").x - place(world, "eye").x;
    assert_near(on_screen(&world), -62.5);
    world.set_field(world.the("land"), "Terrain.speed", 200).unwrap();
    world.play(0.0);
    assert_near(on_screen(&world), -62.5);
    world.play(0.1);
    assert_near(place(&world, "eye").x, 270.0);
    assert_near(on_screen(&world), -67.5);
}

#[test]
fn along_z_blocks_are_laid_as_far_as_the_fog_lets_one_see() {
    let road = || block_of(10.0, [entity("gate").under("block").at(0.0, 0.0, -5.0).with(component!(Detector, z: 7))]);
    let bundle = and(land(0.0, 0.0, 10.0, road(), road()), "land", component!(Terrain, heading: "Z"));
    let mut world =
        and(and(bundle, "eye", component!(Camera, projection: "Perspective")), "eye", component!(Fog, end: 95)).world();
    assert_eq!(of_kind(world.play(2.0), "detector"), ["0.5 detector GATE 7", "1.5 detector GATE 7"]);
    assert_eq!(
        [place(&world, "eye"), place(&world, "hero")],
        [DVec3::new(0.0, 0.0, -20.0), DVec3::new(5.0, 0.0, -20.0)]
    );
    let laid: Vec<_> = world
        .children(Some(world.the("land")))
        .iter()
        .map(|block| world.world_from_local(*block).translation.z)
        .collect();
    assert_eq!((laid[0], laid[laid.len() - 1]), (-20.0, -110.0));
}

#[test]
fn on_an_arc_the_camera_and_each_part_of_a_block_keep_to_the_circle() {
    let radius = 2000.0 / std::f64::consts::PI;
    for (bend, quarter_way) in [("Over", DVec3::new(radius, -radius, 0.0)), ("Round", DVec3::new(radius, 0.0, radius))]
    {
        let only = || block_of(400.0, [art("tree", 200.0, 10.0), part_at("gate", 200.0, component!(Detector))]);
        let bend = Value::Choice(bend.into(), vec![("radius".into(), radius.into())]);
        let mut world = and(land(0.0, 0.0, 100.0, only(), only()), "land", component!(Terrain, bend: bend)).world();
        assert_eq!(detected(&mut world, 10.0), ["2 GATE", "6 GATE", "10 GATE"]);
        let forward = |world: &World, what: &str| world.world_from_local(world.the(what)).matrix3.x_axis;
        for what in ["eye", "land/2/tree"] {
            assert!(place(&world, what).abs_diff_eq(quarter_way, 1e-6), "{what} is at {}", place(&world, what));
            assert!(forward(&world, what).abs_diff_eq(quarter_way.with_x(0.0) / radius, 1e-6));
        }
        world.input(Input::Theme { name: "night".into() }).unwrap();
        world.play(4000.0);
        assert!(place(&world, "eye").abs_diff_eq(quarter_way, 1e-5));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..Default::default() })]

    /// One piece of art a block, anywhere near it: what is drawn is every copy that an endless row would show.
    #[test]
    fn nothing_pops_whatever_the_overhang_parallax_speed_and_zoom(
        width in 60.0..3000.0f64,
        (offset, size) in (-2500.0..2500.0f64, 10.0..2000.0f64),
        factor in prop_oneof![Just(1.0), 0.2..3.0f64],
        (speed, height) in (10.0..20_000.0f64, 300.0..4000.0f64),
    ) {
        let only = || block_of(width, [part_at("layer", 0.0, component!(Parallax, factor: factor)), art("art", offset, size).under("layer")]);
        let mut world = land(0.0, 0.0, speed, only(), only()).world();
        world.play(1.0);
        world.set_field(world.the("eye"), "Camera.projection.height", height).unwrap();
        for _ in 0..12 {
            world.play(0.13);
            let (x, half) = (place(&world, "eye").x, height * 0.375);
            let lefts = (0..10_000).map(|number| (f64::from(number) * width - x) * factor + offset);
            let expected: Vec<_> = lefts.filter(|left| *left < half - 0.1 && left + size > 0.1 - half).collect();
            let drawn = spans(&world, 0.75);
            prop_assert!(expected.iter().all(|left| drawn.iter().any(|span| (f64::from(span.0) - left).abs() < 0.05)), "{expected:?} {drawn:?}");
        }
    }
}

#[test]
fn one_short_block_fills_a_wide_screen_from_the_first_frame() {
    let only = || block_of(100.0, [art("ground", 0.0, 100.0)]);
    let mut bundle = land(375.0, 0.0, 5000.0, only(), only());
    bundle.settings.fit = Fit::Expand;
    let mut world = bundle.world();
    world.set_screen(Screen::new(3000.0, 1000.0)).unwrap();
    for _ in 0..20 {
        world.play(0.017);
        let spans = spans(&world, 3.0);
        assert!(spans[0].0 <= -1500.0 && spans[spans.len() - 1].1 >= 1500.0, "{spans:?}");
        assert!(spans.windows(2).all(|pair| (pair[0].1 - pair[1].0).abs() < 0.01));
    }
}
