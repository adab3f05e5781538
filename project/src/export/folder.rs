//! Writing an export into a folder that may hold an earlier one, and other people's files.

use super::{Packed, content_hash};
use crate::disk::{self, write_whole};
use crate::{Error, Result};
use myrio_runtime::{Manifest, Settings};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

/// Lists the files with fixed names that exports wrote, each after the hash that it had.
const LEDGER: &str = ".myrio-export";

/// A file beside the bundle, with a fixed name.
pub struct Extra {
    /// From the folder, with forward slashes.
    pub name: String,
    /// All of its content.
    pub bytes: Vec<u8>,
    /// Whether a user's own version of it is expected, and simply kept.
    pub is_a_starter: bool,
}

impl Extra {
    /// One that is not a starter.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_a_starter: false }
    }
}

fn ledger_line(name: &str, bytes: &[u8]) -> String {
    format!("{} {name}\n", content_hash(bytes))
}

/// Refuses a folder that an export must not go into. Returns the manifest that is there.
pub(super) fn inspect(folder: &Path) -> Result<Option<Manifest>> {
    if folder.join(Settings::FILE).exists() {
        let cause = "this is a project's own folder; export to another, such as `export` inside it";
        return Err(Error::file(folder, cause));
    }
    let path = folder.join(Manifest::FILE);
    let read = |bytes: Vec<u8>| {
        Manifest::from_bytes(&bytes).map_err(|_| Error::file(&path, "it is in the way, and is not a bundle"))
    };
    fs::read(&path).ok().map(read).transpose()
}

/// `bundle.ron` goes in last, so the folder always holds a whole bundle. Only a file that an export wrote, and that
/// is as it was written, is replaced or removed. Returns the starters that were kept.
pub(super) fn write(folder: &Path, Packed { manifest, files }: &Packed, extras: &[Extra]) -> Result<Vec<String>> {
    let (earlier, ledger) = (inspect(folder)?, fs::read_to_string(folder.join(LEDGER)).unwrap_or_default());
    let (ledger, on_disk) =
        (BTreeSet::from_iter(ledger.split_inclusive('\n')), |name: &str| fs::read(folder.join(name)).ok());
    let is_ours = |name: &str, bytes: &[u8]| ledger.contains(&*ledger_line(name, bytes));
    let is_foreign =
        |extra: &&Extra| on_disk(&extra.name).is_some_and(|old| old != extra.bytes && !is_ours(&extra.name, &old));
    let (foreign, own): (Vec<_>, Vec<_>) = extras.iter().partition(is_foreign);
    if let Some(extra) = foreign.iter().find(|extra| !extra.is_a_starter) {
        return Err(Error::file(
            &folder.join(&extra.name),
            "it is in the way, and no export wrote it as it is; move it away",
        ));
    }
    let put = |name: &str, bytes: &[u8]| match on_disk(name) {
        Some(old) if old == bytes => Ok(()),
        _ => write_whole(&folder.join(name), bytes),
    };
    // An export with no page leaves the page of an earlier one in place.
    let has_page = extras.iter().any(|extra| extra.is_a_starter);
    let stays = |line: &&&str| !has_page && extras.iter().all(|extra| !line.ends_with(&format!(" {}\n", extra.name)));
    let lines = own
        .iter()
        .map(|extra| ledger_line(&extra.name, &extra.bytes))
        .chain(ledger.iter().filter(stays).map(|line| line.to_string()));
    let lines: String = BTreeSet::from_iter(lines).into_iter().collect();
    // With the old lines too, so that an export that is cut short leaves nothing that the next takes for a user's.
    put(
        LEDGER,
        BTreeSet::from_iter(ledger.iter().copied().chain(lines.split_inclusive('\n')))
            .into_iter()
            .collect::<String>()
            .as_bytes(),
    )?;
    files.iter().try_for_each(|(name, bytes)| put(name, bytes))?;
    own.iter().try_for_each(|extra| put(&extra.name, &extra.bytes))?;
    put(Manifest::FILE, &manifest.to_bytes())?;

    let stale_assets = earlier.iter().flat_map(Manifest::files).filter(|name| {
        !files.contains_key(*name) && on_disk(name).is_some_and(|bytes| name.contains(&content_hash(&bytes)))
    });
    let stale_extras = ledger.iter().filter_map(|line| Some(line.trim_end().split_once(' ')?.1)).filter(|name| {
        has_page
            && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
            && disk::is_within(folder, &folder.join(name))
            && extras.iter().all(|extra| extra.name != *name)
            && on_disk(name).is_some_and(|bytes| is_ours(name, &bytes))
    });
    for path in stale_assets.chain(stale_extras).map(|name| folder.join(name)) {
        disk::remove(&path)?;
    }
    put(LEDGER, lines.as_bytes())?;
    // Only an export that was cut short leaves these, and none writes deeper.
    disk::remove_staged(folder, 3);
    Ok(foreign.iter().map(|extra| extra.name.clone()).collect())
}
