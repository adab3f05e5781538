//! The hierarchy, visibility and lookup.

use crate::support::*;
use myrio_runtime::glam::DVec3;
use myrio_runtime::{World, limits};

/// Children come before their parents in the file.
fn family() -> World {
    let turned = component!(Transform, position: DVec3::X, rotation: DVec3::Z * 90.0, scale: DVec3::splat(2.0));
    bundle([
        entity("sword").under("hand"),
        entity("hand").under("hero").at(3.0, 0.0, 0.0),
        entity("hero").with(turned),
        entity("rock"),
    ])
    .world()
}

fn ids(world: &World) -> Vec<&str> {
    world.entities().map(|entity| &**world.id(entity).unwrap()).collect()
}

#[test]
fn entities_are_found_by_id_path_and_name() {
    let world = family();
    assert_eq!(ids(&world), ["hero", "hand", "sword", "rock"]);
    for what in ["sword", "HERO/HAND/SWORD", "SWORD"] {
        assert_eq!(world.find(what).ok(), world.find_by_id("sword"));
    }
    assert_eq!(world.find_by_path(Some(world.the("hero")), "HAND/SWORD"), world.find_by_id("sword"));
    assert_mentions(world.find("swort").unwrap_err(), "did you mean");
}

#[test]
fn transforms_and_visibility_are_inherited() {
    let mut world = family();
    let (hero, sword) = (world.the("hero"), world.the("sword"));
    assert!(world.world_from_local(sword).translation.abs_diff_eq(DVec3::new(1.0, 6.0, 0.0), 1e-9));
    assert_eq!(world.drawn_at(sword), Some((&world.world_from_local(sword), 0)));
    world.set_visible(hero, false).unwrap();
    world.refresh();
    assert!(!world.is_visible(sword) && world.drawn_at(sword).is_none());
    world.reparent(sword, Some(world.the("rock"))).unwrap();
    world.refresh();
    assert_eq!(world.drawn_at(sword).unwrap().0.translation, DVec3::ZERO);
}

#[test]
fn an_entity_cannot_go_under_itself() {
    let mut world = family();
    assert_mentions(world.reparent(world.the("hero"), Some(world.the("sword"))).unwrap_err(), "under itself");
    assert_eq!(ids(&world), ["hero", "hand", "sword", "rock"]);
}

#[test]
fn a_destroyed_handle_never_comes_to_mean_another_entity() {
    let mut world = family();
    let (hand, sword) = (world.the("hand"), world.the("sword"));
    world.destroy(hand);
    (0..2).for_each(|_| _ = world.spawn_empty("new", None).unwrap());
    world.destroy(sword);
    assert_eq!(ids(&world), ["hero", "rock", "new#1", "new#2"]);
    assert_mentions(world.set_field(hand, "Transform.scale.x", 2).unwrap_err(), "destroyed");
}

#[test]
fn mistakes_in_a_scene_are_faults() {
    for (entities, code) in [
        (vec![entity("a"), entity("a")], "duplicate"),
        (vec![entity("a").under("b")], "missing-entity"),
        (vec![entity("a").under("b"), entity("b").under("a")], "parent-cycle"),
        (vec![entity("a").with(component!(Sprite, image: "hill.png"))], "missing-file"),
        (vec![entity("a").with(component!(Sprite, flip_x: 1))], "bad-value"),
        (vec![entity("a").with(component!(Group, opacity: 2))], "limit"),
    ] {
        let bundle = bundle(entities);
        assert_eq!(bundle.fault_codes(), [code]);
        assert!(World::new(&bundle, &Default::default()).is_err());
    }
}

#[test]
fn unknown_components_and_fields_are_only_warnings() {
    let world = bundle([entity("a").with(component!(Wings)).with(component!(Sprite, shine: 1))]).world();
    assert_eq!(world.faults().map(|fault| fault.code).collect::<Vec<_>>(), ["unknown-field", "unknown-component"]);
}

#[test]
fn the_deepest_tree_plays_and_cannot_be_made_deeper() {
    let chain = |depth: usize| {
        let below =
            (1..depth).map(|level| entity(&level.to_string()).under(&(level - 1).to_string()).at(1.0, 0.0, 0.0));
        bundle(below.chain([entity("0"), entity("twig"), entity("leaf").under("twig")]))
    };
    assert_eq!(chain(limits::TREE_DEPTH + 1).fault_codes(), ["limit"]);
    let mut world = chain(limits::TREE_DEPTH).world();
    let (deepest, above) = (world.the("9999"), world.the("9998"));
    assert_eq!(world.drawn_at(deepest).unwrap().0.translation.x, 9999.0);
    assert_mentions(world.spawn_empty("more", Some(deepest)).unwrap_err(), "deep");
    assert_mentions(world.reparent(world.the("twig"), Some(above)).unwrap_err(), "deep");
    world.reparent(world.the("leaf"), Some(above)).unwrap();
    world.destroy(world.the("0"));
    assert_eq!(ids(&world), ["twig"]);
}
