//! What version 1 stored still opens, and what a later version stores is refused. See `docs/formats.md`.

use crate::sample::*;
use crate::support::*;
use myrio_player::patch::Release;
use myrio_runtime::draw::DrawList;
use myrio_runtime::recording::{Round, Rules};
use myrio_runtime::{Input, Manifest, Registry, World};

fn plain_release() -> Release {
    Release::new(EXPORT.manifest(), []).unwrap()
}

#[test]
fn the_frozen_bundle_plays_and_draws() {
    let mut world = World::new(&BUNDLE, &REGISTRY).unwrap();
    world.set_seed(7);
    world.schedule(seconds(0.5), Input::Tap { at: (25.0, 75.0).into() });
    let trace = "0 enter Move; 0 enter Nod; 0 enter wriggle; 0 enter all; 0 enter all; 0.25 clip step; \
        0.5 tap Entity (25, 75); 0.5 sound art/beep.wav 1; 0.5 begin airborne; 0.5 end airborne; 0.5 enter Jump; \
        0.5 enter Jump/Air; 0.625 clip step; 0.7 stored score 13; 0.75 begin airborne; 0.75 clip gulp; 0.8 exit Move; \
        0.875 end airborne; 1 finished Jump/Air; 1 enter Jump/Land; 1 message thud 2; 1.1 exit Jump/Air; \
        1.2 detector Gate 1; 1.2 stored gates 1; 1.2 item-appear a \"bag\"; 1.2 enter Wave; 1.4 stored score 32; \
        1.4 exit Jump/Land; 1.4 exit Jump";
    assert_eq!(world.play(1.5).join("; "), trace);
    let mut list = DrawList::default();
    list.build(&world, 2.0);
    assert!(!list.items.is_empty());
    let drawn = ["hero", "hat", "bell", "worm", "blink", "bar", "label"];
    assert_eq!(drawn.map(|id| world.local_bounds(world.the(id)).is_some()), [true; 7]);
    let head =
        world.world_from_local(world.the("hat")).translation - world.world_from_local(world.the("hero")).translation;
    assert!((head.length() - 10.0).abs() < 1e-3, "{head}");
}

#[test]
fn the_frozen_patch_applies() {
    let worth = |release| EXPORT.enter(release, "main").unwrap().world().unwrap().number("hero", "Keeper.worth");
    let patched = Release::new(EXPORT.manifest(), [("patch.zip", &frozen("patch.zip")[..])]).unwrap();
    assert_eq!([worth(plain_release()), worth(patched)], [10.0, 25.0]);
}

#[test]
fn the_frozen_round_replays_to_its_score() {
    let allowed = ["speed", "Wave", "Terrain.speed", "schedule", "gift", "coins"].map(Into::into).into();
    let round = Round::from_bytes(&frozen("round.ron")).unwrap();
    let replayed = round.replay(&BUNDLE, &REGISTRY, &Rules { allowed, tier: None }).unwrap();
    assert_eq!((replayed.world.stored("score"), replayed.errors), (28.0.into(), vec![]));
}

fn goes_on_from_the_frozen_saves(registry: &Registry) {
    let mut world = World::new(&BUNDLE, registry).unwrap();
    world.restore(&frozen("main.world")).unwrap();
    let trace = "1.15 begin airborne; 1.2 detector Gate 1; 1.2 stored gates 1; 1.2 item-appear a \"bag\"; 1.2 exit Move; \
        1.2 end airborne; 1.2 enter Wave; 1.4 stored score 32; 1.4 exit Jump/Air; 1.4 exit Jump; 1.7 finished Wave; \
        1.7 enter Move; 1.75 clip gulp; 1.9 exit Wave; 1.95 clip step; 2.1 stored score 47; 2.2 item-hide a \"bag\"; \
        2.2 begin airborne; 2.45 end airborne";
    assert_eq!(world.play(1.5).join("; "), trace);
    assert_eq!(world.value("hero", "Keeper.beats").to_string(), "[0, 1, 2]");
    assert_near(world.number("knob", "Transform.position.y"), -25.0);

    world.restore(&frozen("yard.world")).unwrap();
    assert!(world.play(2.0).iter().any(|line| line.ends_with("contact-begin floor")));
    assert!((world.number("ball", "Transform.position.y") - 1.0).abs() < 0.01);
}

#[test]
fn the_frozen_saved_worlds_go_on() {
    goes_on_from_the_frozen_saves(&REGISTRY);
}

#[test]
fn a_saved_world_outlives_new_components_and_new_or_renamed_fields() {
    #[derive(Clone, Default, myrio_runtime::Fields)]
    struct Newcomer {
        size: f64,
    }
    let mut registry = Registry::new();
    registry.add_component::<Newcomer>();
    goes_on_from_the_frozen_saves(&with_plugins(registry));

    let with_worth_as = |declaration: &str| {
        let edit = |bytes: &mut Vec<u8>| {
            let text = String::from_utf8_lossy(bytes).replace("let worth = number(10)", declaration);
            *bytes = text.replace("this.worth", "this.value").into();
        };
        let bundle = EXPORT.clone().forged(&EXPORT.file_of("keeper.rhai"), edit).load().unwrap();
        let mut world = World::new(&bundle, &REGISTRY).unwrap();
        world.restore(&frozen("main.world")).map(|()| world)
    };
    let world = with_worth_as(r#"let luck = 4;\nlet value = number(99).was(\"worth\")"#).unwrap();
    assert_eq!([world.number("hero", "Keeper.luck"), world.number("hero", "Keeper.value")], [4.0, 10.0]);
    assert_mentions(with_worth_as("let value = number(99)").err().unwrap(), "Keeper has no field \"worth\"");
}

#[test]
fn a_later_version_is_refused_by_name_whatever_follows_it() {
    let later = |whole: &[u8]| {
        let end = whole.windows(10).position(|window| window == b"version: 1").unwrap() + 10;
        [&whole[..end], b"2, \xff{{ what no version 1 reads"].concat()
    };
    let patch = later(&frozen("patch.zip"));
    for (error, name) in [
        (Manifest::from_bytes(&later(EXPORT.manifest())).err(), "bundle.ron: "),
        (Release::new(EXPORT.manifest(), [("new.zip", &patch[..])]).err(), "new.zip: "),
        (Round::from_bytes(&later(&frozen("round.ron"))).err(), "a round"),
        (world_at(MAIN).restore(&later(&frozen("main.world"))).err(), "the saved world: "),
    ] {
        let message = error.unwrap();
        [name, "of version 12", "reads version 1"].iter().for_each(|part| assert_mentions(&message, part));
    }
}
