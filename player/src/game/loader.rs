//! Which assets are in, on the way, or have failed. The host does the fetching.

use crate::patch::{Release, verify};
use myrio_runtime::asset::Asset;
use myrio_runtime::components::Tier;
use myrio_runtime::{Atlases, Entry, Listing, Manifest, Name, Result, did_you_mean};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::BTreeMap;

/// Each names a plain file beside `bundle.ron`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "request", content = "file", rename_all = "lowercase")]
pub enum Request {
    /// Read it, and give the bytes or the failure to [`Game::deliver`](super::Game::deliver).
    Fetch(String),
    /// It is no longer wanted. Delivering it all the same does no harm.
    Cancel(String),
}

#[derive(Clone)]
enum Slot {
    Asked,
    In(Asset),
    Failed(String),
}

fn decode(entry: &Entry, (path, tier): (&Name, Tier), bytes: Result<&[u8], &str>, atlases: &mut Atlases) -> Slot {
    match bytes.map(|bytes| entry.decode(path, tier, bytes, atlases)) {
        Ok(Ok(asset)) => Slot::In(asset),
        Ok(Err(error)) => Slot::Failed(error.to_string()),
        Err(cause) => Slot::Failed(format!("{} ({path}): {cause}", entry.file(tier).0)),
    }
}

pub(super) struct Loader {
    pub manifest: Manifest,
    tier: Tier,
    at_hand: BTreeMap<String, Vec<u8>>,
    slots: FxHashMap<Name, Slot>,
    atlases: Atlases,
    /// The host's own, in place of the export's.
    pub replaced: FxHashMap<Name, Asset>,
    /// For each file on the way, the paths that it is for.
    asked: FxHashMap<String, Vec<Name>>,
    pub requests: Vec<Request>,
    /// Those that have come or failed since this was last emptied.
    pub settled: Vec<Name>,
}

impl Loader {
    pub fn new(Release { manifest, files }: Release, tier: Tier) -> Self {
        let (slots, atlases, replaced, asked, requests, settled) = Default::default();
        Self { manifest, tier, at_hand: files, slots, atlases, replaced, asked, requests, settled }
    }

    pub fn listing(&self, bundle: &str) -> Result<&Listing> {
        let hint = || did_you_mean(bundle, self.manifest.bundles.keys().map(|name| &**name));
        Ok(self.manifest.bundles.get(bundle).ok_or_else(|| format!("there is no bundle \"{bundle}\"{}", hint()))?)
    }

    pub fn paths(&self, bundle: &str) -> &[Name] {
        self.manifest.bundles.get(bundle).map_or(&[], |listing| &listing.assets)
    }

    /// Of a bundle's assets, those that `may_come_late`, or else the others.
    pub fn part(&self, bundle: &str, is_late: bool) -> Vec<Name> {
        let is_wanted = |path: &&Name| self.manifest.assets[*path].stand_in().is_some() == is_late;
        self.paths(bundle).iter().filter(is_wanted).cloned().collect()
    }

    pub fn is_required(&self, path: &Name) -> bool {
        !self.manifest.assets[path].optional
    }

    pub fn length(&self, path: &Name) -> u64 {
        self.manifest.assets.get(path).map_or(0, |entry| entry.file(self.tier).1)
    }

    pub fn get(&self, path: &str) -> Option<&Asset> {
        self.replaced.get(path).or_else(|| if let Slot::In(asset) = self.slots.get(path)? { Some(asset) } else { None })
    }

    pub fn failure(&self, path: &str) -> Option<&String> {
        if let Slot::Failed(cause) = self.slots.get(path)? {
            Some(cause).filter(|_| self.get(path).is_none())
        } else {
            None
        }
    }

    pub fn loaded(&self) -> impl Iterator<Item = (&Name, &Asset)> {
        self.manifest
            .assets
            .keys()
            .filter(|path| self.slots.contains_key(*path))
            .filter_map(|path| Some((path, self.get(path)?)))
    }

    /// With stand-ins for what may come late.
    pub fn assets(&self, bundle: &str) -> impl Iterator<Item = (Name, Asset)> {
        let asset = |path: &Name| self.get(path).cloned().or_else(|| self.manifest.assets[path].stand_in());
        self.paths(bundle).iter().filter_map(move |path| Some((path.clone(), asset(path)?)))
    }

    /// The bytes of a bundle's required assets that are in, and of them all.
    pub fn progress(&self, bundle: &str) -> (u64, u64) {
        let mut files = FxHashMap::default();
        for path in self.paths(bundle).iter().filter(|path| self.is_required(path)) {
            *files.entry(self.manifest.assets[path].file(self.tier)).or_insert(false) |= self.get(path).is_some();
        }
        files.into_iter().fold((0, 0), |(loaded, total): (u64, u64), ((_, length), is_in)| {
            (loaded.saturating_add(if is_in { *length } else { 0 }), total.saturating_add(*length))
        })
    }

    /// Whether the required ones among these are all in. It is an error if one has failed.
    pub fn has(&self, paths: &[Name]) -> Result<bool> {
        let mut required =
            paths.iter().filter(|path| self.is_required(path) || self.manifest.assets[*path].stand_in().is_none());
        match required.clone().find_map(|path| self.failure(path)) {
            Some(cause) => Err(cause.clone().into()),
            None => Ok(required.all(|path| self.get(path).is_some())),
        }
    }

    /// So that they are asked for again.
    pub fn forget_failures(&mut self, bundle: &str) {
        for path in self.paths(bundle).to_vec() {
            self.failure(&path).is_some().then(|| self.slots.remove(&path));
        }
    }

    pub fn want(&mut self, paths: &[Name]) {
        let mut at_hand = Vec::new();
        for path in paths {
            if self.slots.contains_key(path) {
                continue;
            }
            let file = self.manifest.assets[path].file(self.tier).0.clone();
            if let Some(picture) = self.atlases.picture(&file, path) {
                self.slots.insert(path.clone(), Slot::In(picture));
                self.settled.push(path.clone());
                continue;
            }
            self.slots.insert(path.clone(), Slot::Asked);
            if !self.asked.contains_key(&file) {
                match self.at_hand.contains_key(&file) {
                    true => at_hand.push(file.clone()),
                    false => self.requests.push(Request::Fetch(file.clone())),
                }
            }
            self.asked.entry(file).or_default().push(path.clone());
        }
        let held = std::mem::take(&mut self.at_hand);
        at_hand.iter().for_each(|file| self.settle(file, Ok(&held[file])));
        self.at_hand = held;
    }

    /// Returns whether they were the right bytes.
    pub fn deliver(&mut self, file: &str, bytes: Result<&[u8], String>) -> bool {
        let bytes = bytes.and_then(|bytes| verify(file, bytes).map(|()| bytes));
        self.settle(file, bytes.as_ref().copied().map_err(String::as_str));
        bytes.is_ok()
    }

    fn settle(&mut self, file: &str, bytes: Result<&[u8], &str>) {
        let mut decoded = Vec::<(&Entry, Slot)>::new();
        for path in self.asked.remove(file).unwrap_or_default() {
            let entry = &self.manifest.assets[&path];
            let twin = decoded.iter().find(|(other, _)| bytes.is_ok() && entry.is_twin(other, self.tier));
            let slot = twin.map(|(_, slot)| slot.clone()).unwrap_or_else(|| {
                let slot = decode(entry, (&path, self.tier), bytes, &mut self.atlases);
                decoded.retain(|(other, _)| other.kind != entry.kind);
                decoded.push((entry, slot.clone()));
                slot
            });
            self.slots.insert(path.clone(), slot);
            self.settled.push(path);
        }
    }

    /// Lets go of all that these bundles do not have, and cancels what is on the way for it.
    pub fn keep_only<'a>(&mut self, bundles: impl Iterator<Item = &'a Name>) {
        let kept = FxHashSet::from_iter(bundles.flat_map(|bundle| self.paths(bundle)).cloned());
        self.slots.retain(|path, _| kept.contains(path));
        self.asked.retain(|file, paths| {
            paths.retain(|path| kept.contains(path));
            self.requests.extend(paths.is_empty().then(|| Request::Cancel(file.clone())));
            !paths.is_empty()
        });
    }
}
