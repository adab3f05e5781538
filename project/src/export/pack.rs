//! A compiled project as the files of an export.

use super::textures::{Coding, Treatment, tiers_of};
use super::{Plan, atlases, reach, read_bundle_file};
use crate::lettering::cut_fonts;
use crate::{Compiler, Error, Project, Result, problems};
use myrio_runtime::asset::{Asset, AssetKind, normal_path};
use myrio_runtime::components::Tier;
use myrio_runtime::{Bundle, Entry, Fault, Listing, Manifest, Name, Registry};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each holds a whole decoded picture, several times over.
const MOST_THREADS: usize = 4;
/// In bytes. For a smaller file, a note in the manifest of what it was made from would cost more than it saves.
const LARGEST_DEFLATED_ANEW: u64 = 8192;

/// A project that has passed its checks. It borrows nothing, so another thread can do the slow rest.
pub struct Checked {
    /// The assets that some named bundle uses.
    pub bundle: Bundle,
    /// The scene and assets of each named bundle.
    pub(crate) listings: BTreeMap<Name, Listing>,
    /// The project's export settings.
    pub plan: Plan,
    /// Problems that do not stop an export.
    pub warnings: Vec<Fault>,
    /// The components that it was checked against, with those of the project's schema.
    pub registry: Registry,
}

/// An export, in memory.
pub struct Packed {
    /// What goes in `bundle.ron`.
    pub manifest: Manifest,
    /// By name, without the manifest.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// The entries of some assets, and their files by name.
pub(super) type Part = (Vec<Entry>, BTreeMap<String, Vec<u8>>);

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
        self.assemble(
            self.bundle.assets.iter().map(|(path, asset)| (vec![path], alone(std::slice::from_ref(asset), false))),
        )
    }

    /// One asset, or the pictures of an atlas. What `earlier` made from the same assets and settings is taken from there.
    fn pack_together(&self, paths: &[&Name], may_lose: bool, earlier: Option<&(&Path, Manifest)>) -> Part {
        let assets: Vec<_> = paths.iter().map(|path| (*path, &self.bundle.assets[*path])).collect();
        let sources =
            Vec::from_iter(assets.iter().map(|(path, asset)| (path, alone(std::slice::from_ref(*asset), false).0)));
        let is_quick = match assets[0].1.kind() {
            AssetKind::Image | AssetKind::Model => false,
            AssetKind::Clip | AssetKind::Skeleton | AssetKind::Lottie | AssetKind::Font => {
                sources[0].1[0].files[0].1 < LARGEST_DEFLATED_ANEW
            }
            _ => true,
        };
        if is_quick {
            return alone(std::slice::from_ref(assets[0].1), true);
        }
        let coding = self.plan.quality.map_or(Coding::Exact, Coding::Lossy).only_if(may_lose);
        let treatment = Treatment { scales: self.plan.texture_scales, coding };
        let askers = if may_lose { &self.plan.gpu_compressed[..] } else { &[] };
        let made_from =
            content_hash(format!("{} {treatment:?} {askers:?} {sources:?}", env!("CARGO_PKG_VERSION")).as_bytes());
        let reused = earlier.and_then(|(folder, manifest)| {
            let entry = |path: &&Name| manifest.assets.get(*path).filter(|entry| entry.made_from == made_from).cloned();
            let entries: Vec<_> = paths.iter().map(entry).collect::<Option<_>>()?;
            let read = |file: &str| {
                Some((
                    file.to_owned(),
                    read_bundle_file(folder, file).ok().filter(|bytes| file.contains(&content_hash(bytes)))?,
                ))
            };
            let names = BTreeSet::from_iter(entries.iter().flat_map(Entry::file_names));
            names.into_iter().map(read).collect::<Option<_>>().map(|files| (entries.clone(), files))
        });
        let (entries, files) = reused.unwrap_or_else(|| with_astc(&assets, treatment, askers));
        (entries.into_iter().map(|entry| Entry { made_from: made_from.clone(), ..entry }).collect(), files)
    }

    /// `earlier` is the folder of an export that may have some of the files already.
    pub fn pack(&self, earlier: Option<&Path>, progress: Progress) -> Packed {
        let earlier = earlier.and_then(|folder| {
            Some((folder, Manifest::from_bytes(&read_bundle_file(folder, Manifest::FILE).ok()?).ok()?))
        });
        let maps = self.material_maps();
        let mut jobs = self.atlas_groups(&maps);
        let grouped = BTreeSet::from_iter(jobs.concat());
        jobs.extend(self.bundle.assets.keys().filter(|path| !grouped.contains(path)).map(|path| vec![path]));
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let taken = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
            Vec::from_iter(taken.map(|paths| {
                let part = self.pack_together(paths, !maps.contains(&**paths[0]), earlier.as_ref());
                progress(done.fetch_add(paths.len(), Ordering::Relaxed) + paths.len(), self.bundle.assets.len());
                (paths.clone(), part)
            }))
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        std::thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let joined = others
                .into_iter()
                .flat_map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            self.assemble(work().into_iter().chain(joined))
        })
    }

    /// The pictures that a material or a shader reads, which may hold numbers in place of colours.
    fn material_maps(&self) -> BTreeSet<String> {
        let mut maps = BTreeSet::new();
        let mut note = |text: &Name| _ = maps.insert(normal_path(text));
        for asset in self.bundle.assets.values() {
            match asset {
                Asset::Material(material) => material.for_each_path(&mut note),
                Asset::Prefab(scene) => {
                    let looks =
                        scene.component_names().filter(|name| &***name == "Material" || name.ends_with("Shader"));
                    looks.flat_map(|name| scene.values_of(name)).for_each(|(_, value)| value.for_each_text(&mut note));
                }
                _ => {}
            }
        }
        maps
    }

    fn assemble<'a>(&self, parts: impl Iterator<Item = (Vec<&'a Name>, Part)>) -> Packed {
        let (mut manifest, mut files) = (Manifest::new(self.bundle.settings.clone()), BTreeMap::new());
        manifest.bundles.clone_from(&self.listings);
        for (paths, (entries, contents)) in parts {
            files.extend(contents);
            for (path, entry) in paths.into_iter().zip(entries) {
                let optional =
                    entry.kind == AssetKind::Sound || (entry.kind == AssetKind::Image && self.plan.is_optional(path));
                manifest.assets.insert(path.clone(), Entry { optional, ..entry });
            }
        }
        Packed { manifest, files }
    }
}

fn treated(assets: &[(&Name, &Asset)], treatment: Treatment) -> Part {
    (assets.len() > 1).then(|| atlases::pack(assets, treatment)).flatten().unwrap_or_else(|| {
        let (entries, files): (Vec<_>, Vec<_>) =
            assets.iter().map(|(_, asset)| alone(&tiers_of(asset, treatment), true)).unzip();
        (entries.concat(), files.into_iter().flatten().collect())
    })
}

/// Beside the files that any GPU can use, those of the tiers that ask for compressed textures.
fn with_astc(assets: &[(&Name, &Asset)], treatment: Treatment, askers: &[Tier]) -> Part {
    let (mut entries, mut files) = treated(assets, treatment);
    let scale_of = |tier: &Tier| treatment.scales[*tier as usize];
    for alike in askers.chunk_by(|one, other| scale_of(one) == scale_of(other)) {
        let (others, mut contents) =
            treated(assets, Treatment { scales: [scale_of(&alike[0]); 3], coding: Coding::Astc });
        for (entry, other) in
            entries.iter_mut().zip(others).filter(|(entry, other)| *entry.file(alike[0]) != other.files[0])
        {
            entry.astc.extend(alike.iter().map(|tier| (*tier, other.files[0].clone())));
            files.extend(contents.remove_entry(&other.files[0].0));
        }
    }
    (entries, files)
}

/// `tiers` is one asset, for each tier.
fn alone(tiers: &[Asset], compresses: bool) -> Part {
    let (entry, contents) = Entry::pack(tiers, compresses, &content_hash);
    let files = entry.files.iter().map(|(file, _)| file.clone()).zip(contents).collect();
    (vec![entry], files)
}
