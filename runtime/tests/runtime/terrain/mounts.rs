//! Device tiers, and assets that fail to load.

use super::*;
use myrio_runtime::asset::ImageAsset;
use myrio_runtime::{Input, components::Tier, glam::DVec2};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

fn village() -> Bundle {
    let glow = || block_of(2000.0, [part_at("spot", 0.0, component!(Mount, high: "glowing", low: "plain"))]);
    land(0.0, 0.0, 100.0, glow(), glow())
        .with("glowing", scene([entity("glow").with(component!(Sprite, image: "glow.png"))]))
        .with("plain", scene([entity("plain").with(component!(Sprite))]))
        .with("glow.png", ImageAsset::new(DVec2::ONE, Vec::new()))
}

fn mounted(world: &mut World) -> String {
    world.play(0.0);
    let spot = world.children(Some(world.the("land/0/spot")));
    spot.iter().map(|child| world.name(*child).unwrap().to_string()).collect()
}

#[test]
fn a_mount_takes_its_tiers_prefab_or_the_next_lower_and_follows_a_change() {
    let mut world = village().world();
    assert_eq!(mounted(&mut world), "GLOW");
    let saved = world.save();
    for (tier, expected) in [(Tier::Middle, "PLAIN"), (Tier::Low, "PLAIN"), (Tier::High, "GLOW"), (Tier::Low, "PLAIN")]
    {
        world.input(Input::Tier(tier)).unwrap();
        assert_eq!(mounted(&mut world), expected);
    }
    world.restore(&saved).unwrap();
    assert_eq!((mounted(&mut world), world.tier()), ("GLOW".into(), Tier::High));
}

#[test]
fn what_failed_to_load_is_not_drawn_and_a_mount_falls_back() {
    for path in ["glow.png", "glowing"] {
        let mut world = beside(village(), entity("sign").with(component!(Sprite, image: "glow.png"))).world();
        world.input(Input::LoadFailed { path: path.into() }).unwrap();
        assert_eq!(mounted(&mut world), "PLAIN");
        let mut list = DrawList::default();
        list.build(&world, 0.75);
        assert_eq!(list.sprites_of(0).count(), if path == "glow.png" { 1 } else { 2 });
    }
    assert_mentions(
        village().world().input(Input::LoadFailed { path: "graph".into() }).unwrap_err(),
        "no art or prefab",
    );
}

#[test]
fn play_begins_with_the_first_blocks_pictures_and_the_rest_change_no_event() {
    let image = |id: &str| block_of(3000.0, [part_at(id, 1000.0, component!(Sprite, image: format!("{id}.png")))]);
    let mut bundle = land(0.0, 0.0, 1000.0, image("near"), image("far"));
    for (index, path) in ["a spare.png", "far.png", "near.png"].into_iter().enumerate() {
        bundle = bundle.with(path, ImageAsset::new(DVec2::splat(50.0), vec![index as u8]));
    }
    let files: std::collections::HashMap<_, _> = bundle
        .to_files(|bytes| BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes).to_string())
        .into_iter()
        .collect();
    let (manifest, mut early) = (myrio_runtime::Manifest::from_bytes(&files["bundle.ron"]).unwrap(), bundle.clone());
    let late = || manifest.assets.iter().filter_map(|(path, entry)| Some((path.clone(), entry.stand_in()?)));
    early.assets.extend(late());
    let mut pictures: Vec<_> = late().map(|(path, _)| path).collect();
    let (mut world, mut whole) = (early.world(), bundle.world());
    assert_eq!(world.step(Flicks::ZERO), whole.step(Flicks::ZERO));
    assert_eq!(world.sort_by_need(&mut pictures), 1);
    assert_eq!(pictures.iter().map(|picture| &**picture).collect::<Vec<_>>(), ["near.png", "far.png", "a spare.png"]);
    assert_mentions(
        manifest.assets["near.png"].decode("near.png", Tier::High, b"cut short", &mut Default::default()).unwrap_err(),
        "near.png",
    );
    for picture in &pictures {
        assert_eq!(world.step(seconds(2.0)), whole.step(seconds(2.0)));
        let entry = &manifest.assets[picture];
        world.receive(
            picture,
            entry.decode(picture, Tier::High, &files[&entry.file(Tier::High).0], &mut Default::default()).unwrap(),
        );
    }
    assert!(world.assets().iter().eq(whole.assets().iter()));
}

#[test]
fn a_prefab_that_mounts_itself_is_a_fault() {
    let bundle = village().with("plain", scene([entity("plain").with(component!(Mount, low: "plain"))]));
    assert_eq!(bundle.fault_codes(), ["prefab-cycle"]);
}
