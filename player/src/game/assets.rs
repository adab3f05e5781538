//! A game's files: loading bundles ahead, replacing assets, and accounting for what is held.

use super::{Game, Notice, Request};
use myrio_runtime::asset::{Asset, AssetKind, ImageAsset, normal_path};
use myrio_runtime::{Change, Entity, Input, Listing, Name, Refusal, Result, did_you_mean};
use serde::Serialize;

/// An asset that is in memory, and what keeps it there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Alive {
    /// From the project's root.
    pub path: Name,
    /// Of its file.
    pub bytes: u64,
    /// Such as `scene home`, `kept travel`, `loaded prizes` or `host`.
    pub holders: Vec<String>,
}

impl Game {
    /// The files to fetch or give up, the most pressing first.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.loader.requests)
    }

    /// Gives it a file that it asked for, or the reason that it cannot be had. Returns whether the bytes were right.
    pub fn deliver(&mut self, file: &str, bytes: Result<&[u8], String>) -> bool {
        self.loader.deliver(file, bytes)
    }

    /// Fetches a whole bundle. One with a scene is then quick to go to. The assets of one without are added to the scene
    /// that plays and to those that follow.
    pub fn load(&mut self, bundle: &str) -> Result<()> {
        let paths = self.loader.listing(bundle)?.assets.clone();
        self.loader.forget_failures(bundle);
        self.loader.want(&paths);
        self.loads.insert(bundle.into());
        self.loading.insert(bundle.into());
        Ok(())
    }

    /// Cancels or undoes [`Game::load`]. A scene that has been given its assets keeps them until it is left.
    pub fn unload(&mut self, bundle: &str) -> Result<()> {
        self.loader.listing(bundle)?;
        self.loads.remove(bundle);
        self.loading.remove(bundle);
        self.shared.additions.remove(bundle);
        self.release();
        Ok(())
    }

    /// As [`myrio_runtime::World::spawn`], but it names a bundle that has yet to be loaded.
    pub fn spawn(&mut self, prefab: &str, parent: Option<Entity>) -> Result<Entity> {
        let world =
            self.current.as_mut().map(|scene| &mut scene.world).ok_or_else(|| "no scene plays yet".to_owned())?;
        let (manifest, path) = (&self.loader.manifest, normal_path(prefab));
        let missing = world.assets().find(prefab, AssetKind::Prefab).err();
        let Some(Refusal { message, missing_file: Some(_), .. }) = missing else { return world.spawn(prefab, parent) };
        let has_it = |(_, listing): &(&Name, &Listing)| listing.assets.iter().any(|known| **known == path);
        let prefabs = manifest.assets.iter().filter(|(_, entry)| entry.kind == AssetKind::Prefab);
        Err(match manifest.bundles.iter().find(has_it) {
            Some((bundle, _)) => format!("\"{prefab}\" is in the bundle \"{bundle}\", which this scene does not have"),
            None => message + &did_you_mean(&path, prefabs.map(|(known, _)| &**known)),
        }
        .into())
    }

    /// A loaded asset, by its bundle and its path in the project.
    pub fn asset(&self, bundle: &str, key: &str) -> Result<&Asset> {
        let path = self.key(bundle, key)?;
        Ok(self.loader.get(&path).ok_or_else(|| format!("\"{path}\" is not loaded"))?)
    }

    fn key(&self, bundle: &str, key: &str) -> Result<Name> {
        let (paths, key) = (&self.loader.listing(bundle)?.assets, normal_path(key));
        let hint = || did_you_mean(&key, paths.iter().map(|path| &**path));
        Ok(paths
            .iter()
            .find(|path| ***path == key)
            .cloned()
            .ok_or_else(|| format!("the bundle \"{bundle}\" has no \"{key}\"{}", hint()))?)
    }

    /// From now on, every scene has this in place of that asset, whether or not it has been loaded. A picture keeps the
    /// size in the world of the one that it replaces.
    pub fn replace(&mut self, bundle: &str, key: &str, asset: Asset) -> Result<()> {
        let path = self.key(bundle, key)?;
        let entry = &self.loader.manifest.assets[&path];
        let asset = match (asset, entry.size) {
            (asset, _) if asset.kind() != entry.kind || entry.kind == AssetKind::Script => {
                return Err(format!(
                    "\"{path}\" is {}, and {} cannot replace it",
                    entry.kind.describe(),
                    asset.kind().describe()
                )
                .into());
            }
            (Asset::Image(image), Some(size)) => ImageAsset { size, ..(*image).clone() }.into(),
            (other, _) => other,
        };
        for scene in self.scenes_mut().filter(|scene| scene.world.assets().find(&path, asset.kind()).is_ok()) {
            scene.world.apply(Change::Assets(vec![(path.clone(), asset.clone())]));
        }
        self.loader.replaced.insert(path, asset);
        self.open_afresh();
        self.shared.has_new_art = true;
        Ok(())
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn has_sounds(&self) -> bool {
        self.loader.manifest.assets.values().any(|entry| entry.kind == AssetKind::Sound)
    }

    /// Each bundle that is in use, with what for.
    fn holders(&self) -> impl Iterator<Item = (&'static str, &Name)> {
        let arriving = self.next.iter().chain(&self.next_cover).map(|arrival| ("next", &arrival.visit.bundle));
        let covers =
            self.cover.iter().map(|cover| &cover.scene.bundle).filter(|cover| **cover != self.settings().cover);
        let covers = covers.chain([&self.settings().cover]).map(|cover| ("cover", cover));
        let scenes = self
            .scene()
            .map(|scene| ("scene", scene))
            .into_iter()
            .chain(self.kept.iter().map(|kept| ("kept", &kept.bundle)));
        scenes.chain(arriving).chain(covers).chain(self.loads.iter().map(|bundle| ("loaded", bundle)))
    }

    pub(super) fn release(&mut self) {
        let used: Vec<_> = self.holders().map(|(_, bundle)| bundle.clone()).collect();
        self.loader.keep_only(used.iter());
    }

    /// Every asset that is in memory, and who holds it.
    pub fn alive(&self) -> Vec<Alive> {
        let alive = |(path, _): (&Name, _)| {
            let holders = self.holders().filter(|(_, bundle)| self.loader.paths(bundle).binary_search(path).is_ok());
            let holders = holders.map(|(role, bundle)| format!("{role} {bundle}")).collect();
            Alive { path: path.clone(), bytes: self.loader.length(path), holders }
        };
        self.loader.loaded().map(alive).collect()
    }

    /// Frees everything, and lists the assets that live on because the host has a copy of them.
    pub fn destroy(self) -> Vec<Alive> {
        let held: Vec<_> = self.alive().into_iter().zip(self.loader.loaded().map(|(_, asset)| asset.clone())).collect();
        drop(self);
        // Paths that have one file share an asset.
        let held_here = |asset: &Asset| held.iter().filter(|(_, other)| other.is_same(asset)).count();
        let outliving = held.iter().filter(|(_, asset)| asset.copies() > 1 && asset.copies() > held_here(asset));
        outliving.map(|(alive, _)| Alive { holders: vec!["host".into()], ..alive.clone() }).collect()
    }

    /// Hands on what has come or failed.
    pub(super) fn take_in_assets(&mut self) {
        let settled = std::mem::take(&mut self.loader.settled);
        for path in &settled {
            self.hand_on(path);
        }
        let (waiting, next) =
            (Vec::from_iter(self.loading.iter().cloned()), self.next.as_ref().map(|next| next.visit.bundle.clone()));
        for bundle in
            waiting.iter().chain(next.iter().filter(|next| !waiting.contains(next))).filter(|_| !settled.is_empty())
        {
            let (loaded, total) = self.loader.progress(bundle);
            self.notices.push(Notice::Progress { bundle: bundle.clone(), loaded, total });
        }
        for bundle in waiting {
            match self.loader.has(self.loader.paths(&bundle)) {
                Ok(true) => self.finish_loading(bundle),
                Ok(false) => {}
                Err(error) => {
                    _ = self.unload(&bundle);
                    self.notices.push(Notice::Failed { bundle, cause: error.to_string() });
                }
            }
        }
    }

    fn hand_on(&mut self, path: &Name) {
        let kind = self.loader.manifest.assets[path].kind;
        let (asset, failure) = (self.loader.get(path).cloned(), self.loader.failure(path).cloned());
        if !kind.may_come_late() {
            return;
        }
        for scene in self.scenes_mut().filter(|scene| scene.world.assets().find(path, kind).is_ok()) {
            asset.iter().for_each(|asset| scene.world.receive(path, asset.clone()));
            failure.iter().for_each(|_| scene.give(Input::LoadFailed { path: path.clone() }));
        }
        self.shared.has_new_art = true;
        let plays_on =
            !self.loader.is_required(path) || self.world().is_some_and(|world| world.assets().find(path, kind).is_ok());
        self.notices.extend(failure.filter(|_| plays_on).map(|cause| Notice::Lacks { path: path.clone(), cause }));
    }

    fn finish_loading(&mut self, bundle: Name) {
        if self.loader.listing(&bundle).is_ok_and(|listing| listing.scene.is_none()) {
            let assets: Vec<_> = self.loader.assets(&bundle).collect();
            for scene in self.scenes_mut() {
                let is_new = |(path, asset): &&(Name, Asset)| scene.world.assets().find(path, asset.kind()).is_err();
                scene.world.apply(Change::Assets(assets.iter().filter(is_new).cloned().collect()));
            }
            self.shared.additions.insert(bundle.clone());
            self.open_afresh();
            self.shared.has_new_art = true;
        }
        self.loading.remove(&bundle);
        self.notices.push(Notice::Loaded { bundle });
    }
}
