//! Mutants of each stored format. Whatever loads is played and drawn.
//!
//! A mutant is named by its seed: `MYRIO_SEED=thatone MYRIO_ROUNDS=1` runs it again.

use crate::mutate;
use crate::processes::setting;
use crate::sample::*;
use crate::support::*;
use crate::trials::Trials;
use fastrand::Rng;
use myrio_player::patch::{self, Release};
use myrio_runtime::recording::{Round, Rules};
use myrio_runtime::{Manifest, Registry, World};
use std::sync::LazyLock;

const FRAMES: [f64; 4] = [0.0, 0.1, 0.3, 0.9];

/// `finds` are seeds that once failed, which every run tries too.
fn soak(what: &str, finds: &[u64], mutant: fn(&mut Rng) -> bool) {
    let (first, mut trials) = (setting("MYRIO_SEED", 1), Trials::default());
    for seed in (0..setting("MYRIO_ROUNDS", 150)).map(|round| first.wrapping_add(round)).chain(finds.iter().copied()) {
        trials.run(format!("{what} {seed}"), move || mutant(&mut Rng::with_seed(seed)));
    }
    trials.finish(what);
}

fn mutant_export(random: &mut Rng) -> Export {
    let manifest = Manifest::from_bytes(EXPORT.manifest()).unwrap();
    let mut files = Vec::from_iter(manifest.files().chain([Manifest::FILE; 2]));
    files.extend([MAIN, "hero.graph.ron", "art/worm.json"].map(|path| &*manifest.assets[path].files[0].0).repeat(3));
    let file = random.choice(files).unwrap();
    let mutate = if file.ends_with(".ron") { mutate::text } else { mutate::binary };
    EXPORT.clone().forged(file, |bytes| mutate(random, bytes))
}

#[test]
fn conditions() {
    soak("condition", &[], |random| {
        let mut when = b"go && (a || !(n >= -9.5e1)) || !b && 2 != n || hit".to_vec();
        mutate::text(random, &mut when);
        let links = [link("A", "B", &String::from_utf8_lossy(&when)), link("B", "A", "n < 1 && !a")];
        let bundle = bundle([entity("hero").with(component!(Animator, graph: "graph"))])
            .with("graph", graph([layer([no_motion("A"), no_motion("B")], links)]));
        let mut world = World::checked(&bundle, &Registry::new());
        _ = world.fire(world.the("hero"), "go");
        exercise(&mut world, &FRAMES);
        world.faults().all(|fault| fault.code != "syntax")
    });
}

#[test]
fn bundles() {
    soak("bundle", &[], |random| {
        let Ok(bundle) = mutant_export(random).load() else { return false };
        let scene = if random.u8(..8) == 0 { YARD } else { MAIN };
        let mut world = World::checked(&starting_at(scene, bundle), &REGISTRY);
        exercise(&mut world, &FRAMES);
        _ = world.restore(&world.save());
        true
    });
}

#[test]
fn patches() {
    soak("patch", &[], |random| {
        let mut zip = frozen("patch.zip");
        if random.bool() {
            mutate::binary(random, &mut zip);
        } else {
            let next = mutant_export(random);
            let read = |file: &str| next.0.get(file).cloned().ok_or("not found".to_owned());
            let Ok(made) = patch::make(EXPORT.manifest(), next.manifest(), read) else { return false };
            zip = made;
        }
        let game = Release::new(EXPORT.manifest(), [("patch.zip", &zip[..])]).and_then(|it| EXPORT.enter(it, "main"));
        game.is_ok_and(|mut game| game.world_mut().map(|world| exercise(world, &FRAMES)).is_some())
    });
}

/// The scene has no bodies, since Rapier's own state is trusted once its checksum holds.
#[test]
fn saved_worlds() {
    static SAVES: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
        let mut world = world_at(MAIN);
        [&[][..], &[0.1, 0.1, 0.1], &[1.0], &[0.0, 0.6]].map(|frames| {
            exercise(&mut world, frames);
            world.save()
        })
    });
    soak("saved world", &[10_612], |random| {
        let saved = forged_save(random.choice(&*SAVES).unwrap(), |content| {
            // Most of it is fields. The state of graphs, terrain and scripts is at the end.
            let mut part = content.split_off(if random.bool() { 0 } else { content.len().saturating_sub(1200) });
            mutate::binary(random, &mut part);
            content.append(&mut part);
        });
        let mut world = world_at(MAIN);
        world.restore(&saved).map(|()| exercise(&mut world, &FRAMES)).is_ok()
    });
}

#[test]
fn rounds() {
    soak("round", &[], |random| {
        let mut text = frozen("round.ron");
        mutate::text(random, &mut text);
        // An hour of honest play would look like a hang.
        let is_quick = |round: &Round| !(5.0..=3600.0).contains(&round.length.seconds());
        let Some(round) = Round::from_bytes(&text).ok().filter(is_quick) else { return false };
        let allowed = ["speed", "Wave", "Terrain.speed", "schedule", "gift", "coins"].map(Into::into).into();
        let replayed = round.replay(&BUNDLE, &REGISTRY, &Rules { allowed, tier: None });
        replayed.map(|mut replayed| exercise(&mut replayed.world, &[0.1])).is_ok()
    });
}
