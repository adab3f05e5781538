//! A game's own players, linked from a build and kept.

use super::builds::{Build, cache_folder};
use anyhow::{Context, Result};
use myrio_link::{Cuts, Player};
use myrio_project::{export::content_hash, write_whole};
use std::path::Path;
use std::time::Duration;
use std::{env, fs, thread};

/// Each new `myrio` links its own, so those of earlier ones would pile up.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// One for each of `cuts`, made side by side. `announce` is called unless all are kept from before.
pub fn link(build: &Build, cuts: &[Cuts], announce: &dyn Fn()) -> Result<Vec<Player>> {
    let linker = env::current_exe().and_then(fs::metadata).and_then(|program| program.modified());
    let made_from = format!("{:?} {}", linker.ok(), content_hash(&build.wasm));
    let stem_of = |cuts: &Cuts| {
        Some(cache_folder().ok()?.join("linked").join(content_hash(format!("{made_from} {cuts:?}").as_bytes())))
    };
    if !cuts.iter().all(|cuts| stem_of(cuts).is_some_and(|stem| stem.with_extension("wasm").is_file())) {
        announce();
    }
    let one = |cuts: &Cuts| {
        let stem = stem_of(cuts);
        if let Some(player) = stem.as_deref().and_then(read) {
            return Ok(player);
        }
        let player = myrio_link::link(&build.wasm, cuts)
            .with_context(|| format!("{}: it is no build of a web player", build.path.display()))?;
        // One that cannot be kept is linked again next time.
        stem.iter().for_each(|stem| _ = keep(stem, &player));
        Ok(player)
    };
    if let [first, ..] = cuts
        && cuts.iter().all(|other| other == first)
    {
        return Ok(vec![one(first)?; cuts.len()]);
    }
    thread::scope(|scope| {
        let jobs = Vec::from_iter(cuts.iter().map(|cuts| scope.spawn(|| one(cuts))));
        jobs.into_iter().map(|job| job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}

fn read(stem: &Path) -> Option<Player> {
    Some(Player {
        script: fs::read_to_string(stem.with_extension("js")).ok()?,
        wasm: fs::read(stem.with_extension("wasm")).ok()?,
    })
}

fn keep(stem: &Path, player: &Player) -> Result<()> {
    let is_old = |file: &fs::DirEntry| {
        file.metadata()
            .and_then(|file| file.modified())
            .is_ok_and(|made| made.elapsed().is_ok_and(|age| age > KEPT_FOR))
    };
    let others = stem.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    others.filter(is_old).for_each(|file| _ = fs::remove_file(file.path()));
    write_whole(&stem.with_extension("js"), player.script.as_bytes())?;
    Ok(write_whole(&stem.with_extension("wasm"), &player.wasm)?)
}
