//! Removing a component that a prefab lacks does nothing, so a misspelt name in `remove` would pass unnoticed.

use myrio_runtime::asset::{Asset, AssetType, SceneAsset};
use myrio_runtime::{Bundle, Fault, Registry, did_you_mean, place};
use std::cell::LazyCell;
use std::collections::BTreeSet;

pub(super) fn component_names<'a>(bundle: &'a Bundle, registry: &'a Registry) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::from_iter(registry.ids().map(|id| &*registry.table(id).name));
    for asset in bundle.assets.values() {
        match asset {
            Asset::Script(script) => _ = names.insert(&script.table.name),
            Asset::Shader(shader) => _ = names.insert(&shader.table.name),
            // With those that only the game knows.
            Asset::Prefab(scene) => names.extend(scene.component_names().map(|name| &**name)),
            _ => {}
        }
    }
    names
}

pub(crate) fn misspelt_removals(bundle: &Bundle, registry: &Registry) -> Vec<Fault> {
    let (known, mut faults) = (LazyCell::new(|| component_names(bundle, registry)), Vec::new());
    let scenes = bundle.assets.iter().filter_map(|(file, asset)| Some((file, SceneAsset::within(asset)?)));
    for (file, entity) in scenes.flat_map(|(file, scene)| scene.entities().map(move |entity| (file, entity))) {
        let inner = entity.overrides.iter().map(|inner| (Some(&inner.id), &inner.remove));
        for (inner, removed) in [(None, &entity.remove)].into_iter().chain(inner) {
            for (row, name) in removed.iter().enumerate().filter(|(_, name)| !known.contains(&***name)) {
                let within = inner.map(|id| place!["overrides", id]).unwrap_or_default();
                let place = [place!["entities", &entity.id], within, place!["remove", row]].concat();
                let hint = did_you_mean(name, known.iter().copied());
                let message = format!("there is no component \"{name}\" to remove{hint}");
                faults.push(Fault::warning("unknown-component", file, place, message));
            }
        }
    }
    faults
}
