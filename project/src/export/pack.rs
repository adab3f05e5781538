//! A compiled project as the files of an export.

use super::textures::{Treatment, tiers_of};
use super::{Plan, reach, read_bundle_file};
use crate::lettering::cut_fonts;
use crate::{Compiler, Error, Project, Result, problems};
use myrio_runtime::asset::{Asset, AssetKind, normal_path};
use myrio_runtime::{Bundle, Entry, Fault, Listing, Manifest, Name, Registry};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each holds a whole decoded picture, several times over.
const MOST_THREADS: usize = 4;

/// A project that has passed its checks. It borrows nothing, so another thread can do the slow rest.
pub struct Checked {
    pub bundle: Bundle,
    pub listings: BTreeMap<Name, Listing>,
    pub plan: Plan,
    pub warnings: Vec<Fault>,
    pub registry: Registry,
}

pub struct Packed {
    pub manifest: Manifest,
    /// By name, without the manifest.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// Is told how many assets are done, and of how many. It may be called from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// The part of a file's name that follows from its bytes.
pub fn content_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

impl Checked {
    /// The project as it stands, saved or not. Refuses one with errors, and cuts fonts down to what may be shown.
    pub fn new(project: &Project, compiler: &mut Compiler) -> Result<Self> {
        let mut compiled = compiler.waiting(|compiler| compiler.compile(project));
        let mut warnings = problems(project, &compiled);
        if warnings.iter().any(Fault::is_error) {
            return Err(Error::Faults(warnings));
        }
        warnings.extend(cut_fonts(&mut compiled.bundle, project.registry()));
        Ok(Self { warnings, ..Self::unchecked(project, compiler, compiled.bundle) })
    }

    /// For playing unfinished work. `bundle` is what `compiler` has just made of the whole project.
    pub fn unchecked(project: &Project, compiler: &Compiler, mut bundle: Bundle) -> Self {
        let plan = project.plan();
        let listings = reach::listings(project, compiler, &bundle, &plan);
        let used: BTreeSet<_> = listings.values().flat_map(|listing| &listing.assets).collect();
        bundle.assets.retain(|path, _| used.contains(path));
        Self { bundle, listings, plan, warnings: Vec::new(), registry: project.registry().clone() }
    }

    /// With pictures as they are, and nothing compressed.
    pub fn pack_quickly(&self) -> Packed {
        let entries =
            self.bundle.assets.values().map(|asset| Entry::pack(std::slice::from_ref(asset), false, &content_hash));
        self.assemble(entries)
    }

    /// What an `earlier` export in that folder made from the same asset and settings is taken from there.
    pub fn pack(&self, earlier: Option<&Path>, progress: Progress) -> Packed {
        let old = earlier.and_then(|folder| Manifest::from_bytes(&read_bundle_file(folder, Manifest::FILE).ok()?).ok());
        let old: BTreeMap<_, _> =
            old.iter().flat_map(|old| old.assets.values()).map(|it| (&it.made_from, it)).collect();
        let reused = |made_from: &String| {
            let entry = *old.get(made_from)?;
            let read = |(file, _): &(String, u64)| {
                read_bundle_file(earlier?, file).ok().filter(|bytes| file.contains(&content_hash(bytes)))
            };
            Some((entry.clone(), entry.files.iter().map(read).collect::<Option<_>>()?))
        };
        let (assets, maps) = (Vec::from_iter(&self.bundle.assets), self.material_maps());
        let pack = |(path, asset): (&Name, &Asset)| {
            if !matches!(asset.kind(), AssetKind::Image | AssetKind::Model) {
                return Entry::pack(std::slice::from_ref(asset), true, &content_hash);
            }
            let quality = self.plan.quality.filter(|_| !maps.contains(&**path));
            let treatment = Treatment { scales: self.plan.texture_scales, quality };
            let (source, _) = Entry::pack(std::slice::from_ref(asset), false, &content_hash);
            let made_from =
                content_hash(format!("{} {treatment:?} {:?}", env!("CARGO_PKG_VERSION"), source.files).as_bytes());
            let (entry, contents) =
                reused(&made_from).unwrap_or_else(|| Entry::pack(&tiers_of(asset, treatment), true, &content_hash));
            (Entry { made_from, ..entry }, contents)
        };
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let rows =
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|row| *row < assets.len());
            let packed = rows.map(|row| (row, pack(assets[row])));
            Vec::from_iter(packed.inspect(|_| progress(done.fetch_add(1, Ordering::Relaxed) + 1, assets.len())))
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let entries: BTreeMap<_, _> = std::thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let joined = others
                .into_iter()
                .flat_map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            work().into_iter().chain(joined).collect()
        });
        self.assemble(entries.into_values())
    }

    /// The pictures that a material or a shader reads, which may hold numbers in place of colours.
    fn material_maps(&self) -> BTreeSet<String> {
        let mut maps = BTreeSet::new();
        let mut note = |text: &Name| _ = maps.insert(normal_path(text));
        for asset in self.bundle.assets.values() {
            match asset {
                Asset::Material(material) => material.for_each_path(&mut note),
                Asset::Prefab(scene) => {
                    let components = scene.entities.iter().flat_map(|entity| entity.all_components());
                    let looks = components.filter(|it| &*it.0 == "Material" || it.0.ends_with("Shader"));
                    looks.flat_map(|it| &it.1).for_each(|(_, value)| value.for_each_text(&mut note));
                }
                _ => {}
            }
        }
        maps
    }

    /// `entries` are in the order of the bundle's assets.
    fn assemble(&self, entries: impl Iterator<Item = (Entry, Vec<Vec<u8>>)>) -> Packed {
        let (mut manifest, mut files) = (Manifest::new(self.bundle.settings.clone()), BTreeMap::new());
        manifest.bundles.clone_from(&self.listings);
        for (path, (entry, contents)) in self.bundle.assets.keys().zip(entries) {
            files.extend(entry.files.iter().map(|(file, _)| file.clone()).zip(contents));
            let optional =
                entry.kind == AssetKind::Sound || (entry.kind == AssetKind::Image && self.plan.is_optional(path));
            manifest.assets.insert(path.clone(), Entry { optional, ..entry });
        }
        Packed { manifest, files }
    }
}
