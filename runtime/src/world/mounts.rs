//! Device tiers, art that failed to load, and the Mounts that follow both.

use crate::asset::{AssetKind, Handle, SceneAsset, normal_path};
use crate::components::{Mount, Tier};
use crate::sort::SmallSort;
use crate::{ComponentId, Entity, Fault, Name, Refusal, Value, World, part, place};

impl World {
    /// That of the device, as the host last set it. It begins as `High`.
    pub fn tier(&self) -> Tier {
        self.clock.tier
    }

    /// Every Mount takes the prefab of this tier.
    pub fn set_tier(&mut self, tier: Tier) {
        self.clock.tier = tier;
        self.clock.unmounted = self.stores[ComponentId::MOUNT.index()].entities().to_vec();
    }

    /// Play goes on without it: what uses the art is not drawn, and Mounts fall back to a lower tier.
    pub(super) fn fail_to_load(&mut self, path: &str) -> Result<(), Refusal> {
        use AssetKind::{Flipbook, Font, Image, Lottie, Model, Prefab, Skeleton, Sound};
        let mut kinds = [Image, Model, Skeleton, Flipbook, Lottie, Font, Sound, Prefab].into_iter();
        if !kinds.any(|kind| [path, &format!("{path}#")].iter().any(|path| self.assets().find(path, kind).is_ok())) {
            return Err(Refusal::new("missing-file", format!("the bundle has no art or prefab \"{path}\"")));
        }
        let path = Name::from(normal_path(path));
        self.clock.failed.insert(path.clone());
        self.shown.journal.restart();
        self.emit(Entity::NONE, crate::EventKind::LoadFailed, path, Value::None);
        self.set_tier(self.clock.tier);
        Ok(())
    }

    /// Visits the path of each asset that an entity's components name.
    pub(crate) fn for_each_asset_of(&self, entity: Entity, visit: &mut impl FnMut(&Name)) {
        for component in self.components(entity) {
            let fields = 0..self.registry().table(component).fields.len();
            for value in fields.filter_map(|field| self.stores[component.index()].get(entity, field)) {
                value.for_each_asset(&mut |id| self.assets().path(id).into_iter().for_each(&mut *visit));
            }
        }
    }

    #[inline]
    pub(crate) fn lacks_art(&self, entity: Entity) -> bool {
        !self.clock.failed.is_empty() && self.names_failed_art(entity)
    }

    fn names_failed_art(&self, entity: Entity) -> bool {
        let (mut names, is_art) = (false, |path: &Name| self.assets().load::<SceneAsset>(path).is_err());
        self.for_each_asset_of(entity, &mut |path| {
            names |= self.clock.failed.contains(path.trim_end_matches('#')) && is_art(path)
        });
        names
    }

    /// Its path, unless it or what it names failed to load.
    fn usable(&self, prefab: Handle<SceneAsset>) -> Option<&Name> {
        let path = self.assets().path(prefab.id()?)?;
        let mut has_failed = self.clock.failed.contains(path);
        if let Some(scene) = Some(self.assets().get(prefab)?).filter(|_| !self.clock.failed.is_empty()) {
            scene.columns().for_each_path(&mut |text| has_failed |= self.clock.failed.contains(&*normal_path(text)));
        }
        (!has_failed).then_some(path)
    }

    pub(super) fn fill_mounts(&mut self) {
        while !self.clock.unmounted.is_empty() {
            let mut mounts = std::mem::take(&mut self.clock.unmounted);
            mounts.small_sort();
            mounts.dedup();
            mounts.into_iter().for_each(|mount| _ = self.fill_mount(mount));
        }
    }

    fn fill_mount(&mut self, entity: Entity) -> Option<()> {
        if !part::mounts() {
            return None;
        }
        let id = format!("{}/mounted", self.id(entity)?);
        let tiers = self.get::<Mount>(entity).map(|mount| [mount.high, mount.middle, mount.low]).unwrap_or_default();
        let wanted = tiers[self.clock.tier as usize..].iter().find_map(|prefab| self.usable(*prefab)).cloned();
        let (held, file_of) = (self.find_by_id(&id), |entity| Some(&self.tree.node(entity)?.file));
        if held.and_then(file_of) == wanted.as_ref() {
            return None;
        }
        let holds_itself = self.tree.ancestry(Some(entity)).any(|above| file_of(above) == wanted.as_ref());
        held.into_iter().for_each(|held| self.destroy(held));
        let prefab = wanted?;
        if holds_itself {
            self.faults.insert(Fault::error(
                "prefab-cycle",
                &prefab,
                place!["entities"],
                "a Mount in it leads back to it",
            ));
        } else if let Err(error) = self.spawn_prefab(&prefab, id.into(), Some(entity)) {
            self.emit_error(entity, "limit", error);
        }
        None
    }

    /// For a world that is only looked at.
    pub(super) fn check_mounts(&mut self) {
        for (_, tier) in Tier::ALL.into_iter().filter(|_| self.all::<Mount>().next().is_some()).collect::<Vec<_>>() {
            self.set_tier(tier);
            self.fill_mounts();
        }
    }
}
