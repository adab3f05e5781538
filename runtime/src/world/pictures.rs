//! Pictures that come after play has begun. Their sizes are known from the start, so they change no event.

use crate::asset::{Asset, SceneAsset};
use crate::sort::SmallSort;
use crate::{Name, World};
use rustc_hash::FxHashSet;
use std::sync::Arc;

fn file_of(path: &str) -> &str {
    path.split('#').next().unwrap_or(path)
}

impl World {
    /// The files at these paths, and those that their materials and prefabs name.
    fn files_reached(&self, mut waiting: Vec<Name>, follows_prefabs: bool) -> FxHashSet<String> {
        let mut reached = FxHashSet::default();
        while let Some(path) = waiting.pop() {
            let path = crate::asset::normal_path(&path);
            if !reached.insert(file_of(&path).to_owned()) {
                continue;
            }
            let mut visit = |text: &Name| waiting.push(text.clone());
            if let Ok((_, material)) = self.assets().load::<crate::asset::MaterialAsset>(&path) {
                material.for_each_path(&mut visit);
            } else if follows_prefabs && let Ok((_, prefab)) = self.assets().load::<SceneAsset>(&path) {
                prefab.columns().for_each_path(&mut visit);
            }
        }
        reached
    }

    /// Call it after the first step. It puts first the pictures of the scene and of the blocks that are laid, and
    /// returns how many those are: the first frame needs them. Next come those of the rest of the theme.
    pub fn sort_by_need(&self, pictures: &mut [Name]) -> usize {
        let mut named = Vec::new();
        self.entities().for_each(|entity| self.for_each_asset_of(entity, &mut |path| named.push(path.clone())));
        let themes = self.terrains.keys().filter_map(|terrain| self.terrain_map(*terrain)).map(|map| map.theme);
        let blocks = themes.flat_map(|theme| Vec::from_iter(theme.blocks.iter().map(|(_, plan)| plan.prefab.clone())));
        let ranks = [self.files_reached(named, false), self.files_reached(blocks.collect(), true)];
        let rank = |picture: &Name| ranks.iter().take_while(|files| !files.contains(file_of(picture))).count();
        pictures.small_stable_sort_by_key(rank);
        pictures.partition_point(|picture| rank(picture) == 0)
    }

    /// Puts a picture or a sound in the place of its [stand-in](crate::Entry::stand_in).
    pub fn receive(&mut self, path: &Name, asset: Asset) {
        Arc::make_mut(&mut self.library).assets.replace(path, Some(asset));
        self.shown.journal.restart();
    }
}
