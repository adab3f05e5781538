//! Which assets each named bundle needs.

use super::Plan;
use crate::{Compiler, FileKind, Project};
use myrio_runtime::asset::{Asset, AssetKind};
use myrio_runtime::{Bundle, Listing, Name};
use std::collections::{BTreeMap, BTreeSet};

struct Reach<'a> {
    project: &'a Project,
    compiler: &'a Compiler,
    /// The path of each script, with the name of its component.
    scripts: Vec<(&'a Name, &'a Name)>,
}

/// Whether the asset gives an entity this component, or may.
fn uses(asset: &Asset, component: &str) -> bool {
    match asset {
        Asset::Prefab(scene) => scene.component_names().any(|name| **name == *component),
        Asset::Script(script) => script.source.contains(component),
        _ => false,
    }
}

impl Reach<'_> {
    /// These files, and all that they lead to.
    fn from(&self, mut waiting: Vec<Name>) -> BTreeSet<Name> {
        let mut reached = BTreeSet::new();
        while let Some(file) = waiting.pop() {
            if reached.insert(file.clone()) {
                let (assets, named) = self.compiler.contents_of(self.project, &file);
                let is_used = |(path, name): &&(&Name, &Name)| {
                    !reached.contains(*path) && assets.iter().any(|(_, asset)| uses(asset, name))
                };
                waiting.extend(self.scripts.iter().filter(is_used).map(|(path, _)| Name::clone(path)).chain(named));
            }
        }
        reached
    }
}

/// `bundle` is the whole project, as `compiler` has just compiled it. Every listing has every script, since they are
/// the components, but only those in use bring their art.
pub(super) fn listings(
    project: &Project,
    compiler: &Compiler,
    bundle: &Bundle,
    plan: &Plan,
) -> BTreeMap<Name, Listing> {
    let scripts = bundle.assets.iter().filter_map(|(path, asset)| match asset {
        Asset::Script(script) => Some((path, &script.table.name)),
        _ => None,
    });
    let reach = Reach { project, compiler, scripts: scripts.collect() };
    let reached: Vec<_> = plan.bundles.iter().map(|(_, bundle)| reach.from(bundle.files(project))).collect();
    let is_spare = |(path, kind): &(&Name, FileKind)| {
        !plan.is_declared && !kind.is_art() && reached.iter().all(|files| !files.contains(*path))
    };
    let spare = reach.from(project.files().filter(is_spare).map(|(path, _)| path.clone()).collect());
    let listing = |((name, planned), files): (&(Name, super::BundlePlan), &BTreeSet<Name>)| {
        let assets = files.iter().chain(&spare).flat_map(|file| compiler.contents_of(project, file).0);
        let scripts = bundle.assets.iter().filter(|(_, asset)| asset.kind() == AssetKind::Script);
        let paths: BTreeSet<_> = assets.map(|(path, _)| path).chain(scripts.map(|(path, _)| path)).cloned().collect();
        let assets = paths.into_iter().collect();
        (name.clone(), Listing { scene: planned.scene.clone(), when_hidden: planned.when_hidden, assets })
    };
    plan.bundles.iter().zip(&reached).map(listing).collect()
}
