mod detectors;
mod laying;
mod mounts;
mod schedule;

use crate::support::*;
use myrio_runtime::asset::{Asset, ComponentDef, SceneAsset};
use myrio_runtime::draw::DrawList;
use myrio_runtime::glam::DVec3;
use myrio_runtime::{Bundle, Flicks, Value, World};
use std::sync::Arc;

fn block(width: f64, detectors: &[(&str, f64)]) -> SceneAsset {
    let detector = |&(id, x): &(&str, f64)| entity(id).under("block").at(x, 0.0, 0.0).with(component!(Detector));
    let root = entity("block").with(component!(Block, width: width)).with(component!(Sprite));
    scene([root].into_iter().chain(detectors.iter().map(detector)))
}

fn land(camera_x: f64, terrain_x: f64, speed: f64, first: SceneAsset, second: SceneAsset) -> Bundle {
    let themes = themes(&[("day", &["first", "second"]), ("night", &["second"])]);
    let terrain = component!(Terrain, camera: "eye", actor: "hero", carry_actor: true, speed: speed, themes: themes);
    bundle([
        entity("eye").at(camera_x, 0.0, 0.0).with(component!(Camera, projection: "Orthographic")),
        entity("hero").at(5.0, 0.0, 0.0).with(component!(Animator, graph: "graph")),
        entity("land").at(terrain_x, 0.0, 0.0).with(terrain),
    ])
    .with("graph", graph([layer([no_motion("Rest"), looping("Dive", "dive")], [])]))
    .with("dive", clip(1.0, &[], []))
    .with("first", first)
    .with("second", second)
}

fn detected(world: &mut World, duration: f64) -> Vec<String> {
    let detection = |line: &String| Some(line.strip_suffix(" 0")?.replace(" detector", ""));
    world.play(duration).iter().filter_map(detection).collect()
}

fn of_kind(lines: Vec<String>, kind: &str) -> Vec<String> {
    lines.into_iter().filter(|line| line.split(' ').nth(1).is_some_and(|own| own.starts_with(kind))).collect()
}

/// Gives an entity of the start scene further fields, over those that it has.
fn and(mut bundle: Bundle, id: &str, more: ComponentDef) -> Bundle {
    let Some(Asset::Prefab(main)) = bundle.assets.get_mut("main") else { panic!("no scene") };
    let mut entities = Vec::from_iter(main.entities().cloned());
    entities.iter_mut().find(|entity| *entity.id == *id).unwrap().components.push(more);
    *main = Arc::new(SceneAsset::new(entities));
    bundle
}

fn beside(mut bundle: Bundle, more: Def) -> Bundle {
    let Some(Asset::Prefab(main)) = bundle.assets.get_mut("main") else { panic!("no scene") };
    *main = Arc::new(SceneAsset::new(main.entities().chain(scene([more]).entities()).cloned()));
    bundle
}

fn block_of(width: f64, parts: impl IntoIterator<Item = Def>) -> SceneAsset {
    scene([entity("block").with(component!(Block, width: width))].into_iter().chain(parts))
}

fn part_at(id: &str, x: f64, component: ComponentDef) -> Def {
    entity(id).under("block").at(x, 0.0, 0.0).with(component)
}

fn place(world: &World, what: &str) -> DVec3 {
    world.world_from_local(world.the(what)).translation
}

#[test]
fn detectors_fire_by_position_then_block_then_file_order() {
    let first = block(100.0, &[("end", 100.0), ("z", 50.0), ("a", 50.0), ("early", 10.0)]);
    let mut world = land(1.0, 1.0, 100.0, first, block(200.0, &[("begin", 0.0)])).world();
    assert_eq!(detected(&mut world, 3.1), ["0.1 EARLY", "0.5 Z", "0.5 A", "1 END", "1 BEGIN", "3.1 EARLY"]);
}

#[test]
fn the_end_of_a_round_comes_before_the_beginning_of_the_next() {
    let mut world = land(0.0, 0.0, 100.0, block(100.0, &[("begin", 0.0)]), block(100.0, &[("end", 100.0)])).world();
    assert_eq!(detected(&mut world, 2.0), ["0 BEGIN", "2 END", "2 BEGIN"]);
}

#[test]
fn a_detector_at_the_start_fires_at_once_and_one_behind_waits_a_round() {
    let first = block(100.0, &[("behind", 20.0), ("here", 30.0)]);
    let mut world = land(1030.0, 1000.0, 100.0, first, block(100.0, &[])).world();
    assert_eq!(detected(&mut world, 2.0), ["0 HERE", "1.9 BEHIND", "2 HERE"]);
}

#[test]
fn a_detector_places_the_actor_and_plays_its_state_with_its_fade() {
    let arch =
        entity("arch").under("block").at(50.0, 0.0, 0.0).with(component!(Detector, play: "Dive", z: 3, fade: 0.25));
    let first = scene([entity("block").with(component!(Block)), arch]);
    let mut world = land(0.0, 0.0, 100.0, first, block(100.0, &[])).world();
    assert_eq!(world.play(1.0), ["0 enter Rest", "0.5 detector ARCH 3", "0.5 enter Dive", "0.75 exit Rest"]);
    assert!(world.events().iter().any(|event| (&*event.id, &*event.name) == ("land", "ARCH")));
    assert_eq!(world.value("hero", "Transform.position").to_string(), "(105, 0, 3)");
}

#[test]
fn a_change_of_speed_goes_on_from_where_the_camera_is() {
    let mut world = land(0.0, 0.0, 100.0, block(500.0, &[("gate", 350.0)]), block(100.0, &[])).world();
    world.play(2.5);
    world.set_field(world.the("land"), "Terrain.speed", 200).unwrap();
    world.play(0.1);
    assert_near(world.number("eye", "Transform.position.x"), 270.0);
    assert_eq!(detected(&mut world, 0.4), ["3 GATE"]);
    world.set_field(world.the("land"), "Terrain.speed", 0).unwrap();
    assert_eq!(world.play(100.0), NO_EVENTS);
}

#[test]
fn another_theme_lays_its_own_blocks() {
    let mut world = land(0.0, 0.0, 100.0, block(100.0, &[("sun", 50.0)]), block(100.0, &[("moon", 50.0)])).world();
    assert_eq!(detected(&mut world, 2.0), ["0.5 SUN", "1.5 MOON"]);
    world.set_field(world.the("land"), "Terrain.theme", "night").unwrap();
    assert_eq!(detected(&mut world, 2.0), ["2.5 MOON", "3.5 MOON"]);
    assert_eq!(world.find_by_name("SUN"), None);
}

#[test]
fn after_eight_hours_the_picture_still_moves_smoothly_and_few_blocks_are_laid() {
    let mut world = land(0.0, 0.0, 600.0, block(1500.0, &[]), block(1500.0, &[])).world();
    world.step(seconds(8.0 * 3600.0));
    let corner_x = |world: &World| {
        let mut list = DrawList::default();
        list.build(world, 0.75);
        let [sprite] = list.sheets[0].sprites[..] else { panic!("{:?}", list.items) };
        sprite.corner.x
    };
    let before = corner_x(&world);
    world.step(Flicks::of_frame(1, 144.0));
    assert!((before - corner_x(&world) - 4.167).abs() < 0.01);
    assert!(world.children(Some(world.the("land"))).len() <= 3);
}

#[test]
fn mistakes_in_blocks_are_found_before_play() {
    let detector = |play: Value| entity("d").under("block").with(component!(Detector, play: play));
    for (second, code) in [
        (scene([entity("plain")]), "not-a-block"),
        (block(0.5, &[]), "limit"),
        (block(100.0, &[("outside", 101.0)]), "bad-value"),
        (scene([entity("block").with(component!(Block)), detector("Fly".into())]), "unknown-state"),
    ] {
        let mut codes = land(0.0, 0.0, 100.0, block(100.0, &[]), second).fault_codes();
        codes.retain(|code| !["unreachable-state", "unused-variable"].contains(code));
        assert_eq!(codes, [code]);
    }
}
