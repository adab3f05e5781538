//! The one compiler. The viewport, Play, the checks and export all take their assets from it.
//!
//! It works file by file, and in a scene a few entities at a time, and redoes only what has changed.

mod crowds;
mod scene;

use crate::check::{Spellings, misnamed_in_calls, misspelt_removals};
use crate::disk::Stamp;
use crate::document::with_cause;
use crate::import::Detail;
use crate::importer::{self, Done, Job, Workers};
use crate::{Document, FileKind, Project, read};
use myrio_runtime::asset::{Asset, ScriptAsset};
use myrio_runtime::{Bundle, Fault, Name, Settings};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What some files compile to, whatever is wrong with them.
#[derive(Clone, Default)]
pub struct Compiled {
    /// Every asset that could be made, with the project's settings.
    pub bundle: Bundle,
    /// Those found in reading files. [`crate::problems`] adds those found in linking them.
    pub faults: Vec<Fault>,
}

#[derive(PartialEq)]
enum Version {
    Document(u64),
    Disk(Option<Stamp>),
}

/// What one file compiles to.
#[derive(Default)]
struct Unit {
    /// The files that were read to make it.
    sources: Vec<(Name, Version)>,
    assets: Vec<(Name, Asset)>,
    faults: Vec<Fault>,
    /// Texts in it that may be paths. Any that is one is taken along, so even a component
    /// that only the game knows has its art exported.
    mentions: FxHashSet<Name>,
    /// A script's.
    calls: Vec<myrio_runtime::Call>,
    runs: Vec<scene::Run>,
}

/// Turns a project's files into assets. Keep one between compiles: it redoes only what has changed.
#[derive(Default)]
pub struct Compiler {
    units: FxHashMap<Name, Unit>,
    detail: Detail,
    cache: Option<PathBuf>,
    /// Called when an import has ended. With it, compiling does not wait long for art.
    on_import: Option<Arc<dyn Fn() + Send + Sync>>,
    workers: Option<Workers>,
    importing: BTreeSet<Name>,
    /// The art that came after something was compiled without it.
    late: Vec<Name>,
    small_pictures: crowds::SmallPictures,
    is_for_export: bool,
}

fn version(project: &Project, path: &str) -> Version {
    match project.document(path) {
        Some(document) => Version::Document(document.revision()),
        None => Version::Disk(project.on_disk.get(path).copied()),
    }
}

impl Compiler {
    /// For checks and traces: it reads each SVG's size and faults, but leaves its picture empty.
    pub fn without_drawing() -> Self {
        Self { detail: Detail::SizeOnly, ..Self::default() }
    }

    /// For the editor: art that is slow to read is left out, or left as it was, until [`Compiler::take_imported`]
    /// lists it. `on_import` is called on another thread.
    pub fn in_background(cache: Option<PathBuf>, on_import: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_import: Some(Arc::new(on_import)), ..Self::with_cache(cache) }
    }

    /// `cache` is a folder that keeps imported art from one run to the next.
    pub fn with_cache(cache: Option<PathBuf>) -> Self {
        cache.iter().for_each(|cache| importer::forget_old_entries(cache));
        Self { cache, ..Self::default() }
    }

    /// The same, for what will get its atlases as it is packed.
    pub fn for_export(cache: Option<PathBuf>) -> Self {
        Self { is_for_export: true, ..Self::with_cache(cache) }
    }

    /// The art that is being read.
    pub fn importing(&self) -> &BTreeSet<Name> {
        &self.importing
    }

    /// The art that has been read since it was found missing.
    pub fn take_imported(&mut self) -> Vec<Name> {
        self.receive(Some(Instant::now()), true);
        std::mem::take(&mut self.late)
    }

    /// Runs `work` with a compiler that waits for all the art that it needs.
    pub fn waiting<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.workers();
        let on_import = self.on_import.take();
        let result = work(self);
        self.on_import = on_import;
        result
    }

    /// Whether [`Compiler::asset`] would return at once. If not, the file is read in the background.
    pub fn is_ready(&mut self, project: &Project, path: &Name) -> bool {
        let Some(file) = &project.unit_named(path) else { return true };
        self.start_imports(project, std::slice::from_ref(file));
        !self.importing.contains(file)
    }

    /// The images that have been cut into frames, each with `#` after its path.
    pub fn cut_images(&self) -> BTreeSet<Name> {
        self.units.keys().filter(|path| path.ends_with('#')).cloned().collect()
    }

    /// The other files that an art file is read from.
    pub(crate) fn companions(&mut self, project: &Project, path: &Name) -> Vec<Name> {
        let read = self.unit(project, path).sources.iter().map(|(source, _)| source);
        read.filter(|source| ***source != *crate::import::file_of(path) && project.on_disk.contains_key(*source))
            .cloned()
            .collect()
    }

    /// The art, of that which has been compiled, that is read from this file too.
    pub(crate) fn readers_of(&self, file: &Name) -> impl Iterator<Item = &Name> {
        let reads_it = |unit: &Unit| unit.sources.iter().skip(1).any(|(source, _)| source == file);
        let readers = self.units.iter().filter(|(_, unit)| reads_it(unit)).map(|(path, _)| path);
        readers.collect::<BTreeSet<_>>().into_iter()
    }

    /// Of a file that has been compiled: its assets, and the files that it names.
    pub(crate) fn contents_of(&self, project: &Project, path: &Name) -> (&[(Name, Asset)], Vec<Name>) {
        let Some(unit) = self.units.get(path) else { return Default::default() };
        (&unit.assets, unit.mentions.iter().filter_map(|text| project.unit_named(text)).collect())
    }

    /// Every document and script, with the art that they use.
    pub fn compile(&mut self, project: &Project) -> Compiled {
        self.units.retain(|path, _| project.file_named(path).is_some());
        let (plan, documents) = (project.plan(), project.files().filter(|(_, kind)| !kind.is_art()));
        let included = plan.bundles.iter().flat_map(|(_, bundle)| bundle.files(project));
        let mut compiled = self.compile_files(project, documents.map(|(path, _)| path.clone()).chain(included));
        compiled
            .faults
            .extend(plan.faults(project).into_iter().chain(plan.cover_fault(&compiled.bundle, project.registry())));
        let units = project.files().filter_map(|(path, _)| Some((path, self.units.get(path)?)));
        let calls = units.flat_map(|(path, unit)| unit.calls.iter().map(move |call| (path, call)));
        compiled.faults.extend(misnamed_in_calls(calls, &compiled.bundle, project.registry()));
        compiled.faults.extend(project.tests_without_scenes());
        compiled.faults.extend(misspelt_removals(&compiled.bundle, project.registry()));
        let spellings = Spellings::of(project);
        compiled.faults.extend(spellings.clashes());
        for (path, kind) in project.files().filter(|(_, kind)| !kind.is_art()) {
            compiled
                .faults
                .extend(self.units.get(path).into_iter().flat_map(|it| spellings.slips(path, kind, &it.mentions)));
        }
        compiled
    }

    /// These files and what they use, with the project's settings and scripts.
    pub fn compile_files(&mut self, project: &Project, files: impl IntoIterator<Item = Name>) -> Compiled {
        let scripts = project.files().filter(|(_, kind)| *kind == FileKind::Script).map(|(path, _)| path.clone());
        let mut waiting: Vec<_> = files.into_iter().chain(scripts).chain([Settings::FILE.into()]).collect();
        let (mut seen, mut assets, mut faults) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
        while !waiting.is_empty() {
            let mut paths = std::mem::take(&mut waiting);
            paths.retain(|path| seen.insert(path.clone()));
            self.import(project, &paths);
            for path in paths {
                let unit = if self.importing.contains(&path) {
                    self.units.entry(path).or_default()
                } else {
                    self.unit(project, &path)
                };
                assets.extend(unit.assets.iter().cloned());
                faults.extend(unit.faults.iter().cloned());
                waiting.extend(unit.mentions.iter().filter_map(|text| project.unit_named(text)));
            }
        }
        if !self.is_for_export && self.units.values().any(|unit| scene::is_crowded(&unit.runs)) {
            self.small_pictures.pack(&mut assets);
        }
        faults.extend(project.schema.fault.clone());
        faults.sort();
        Compiled { bundle: Bundle { settings: project.settings(), assets }, faults }
    }

    /// What one file compiles to, or why it does not.
    pub fn asset(&mut self, project: &Project, path: &Name) -> Result<&Asset, Option<&Fault>> {
        let unit = self.unit(project, &project.unit_named(path).ok_or(None)?);
        unit.assets.iter().find(|(known, _)| known == path).map(|(_, asset)| asset).ok_or(unit.faults.first())
    }

    fn unit(&mut self, project: &Project, path: &Name) -> &Unit {
        if project.kind_of(path).is_some_and(FileKind::is_art) && self.is_stale(project, path) {
            let done = self.job(project, path, &project.listing()).map(|job| job.run());
            self.units.extend(done.map(|done| (path.clone(), done.into())));
        }
        let unit = self.units.entry(path.clone()).or_default();
        if unit.is_stale(project) {
            unit.rebuild(project, path);
        }
        unit
    }

    fn is_stale(&self, project: &Project, path: &Name) -> bool {
        self.units.get(path).is_none_or(|unit| unit.is_stale(project))
    }

    fn job(&self, project: &Project, path: &Name, files: &Arc<importer::Listing>) -> Option<Job> {
        Some(Job {
            path: path.clone(),
            kind: project.kind_of(path)?,
            files: files.clone(),
            detail: self.detail,
            cache: self.cache.clone(),
        })
    }

    fn workers(&mut self) -> Option<&Workers> {
        self.workers =
            self.workers.take().or_else(|| Workers::start(self.on_import.clone().unwrap_or(Arc::new(|| ()))));
        self.workers.as_ref()
    }

    /// Returns whether it started any.
    fn start_imports(&mut self, project: &Project, paths: &[Name]) -> bool {
        let is_wanted = |path: &&Name| {
            project.kind_of(path).is_some_and(FileKind::is_art)
                && !self.importing.contains(*path)
                && self.is_stale(project, path)
        };
        let stale: Vec<_> = paths.iter().filter(is_wanted).collect();
        let files = if stale.is_empty() { return false } else { project.listing() };
        for job in stale.into_iter().filter_map(|path| self.job(project, path, &files)).collect::<Vec<_>>() {
            let path = job.path.clone();
            // What no thread takes is read when it is needed.
            if self.workers().is_some_and(|workers| workers.jobs.send(job).is_ok()) {
                self.importing.insert(path);
            }
        }
        true
    }

    /// Brings the art among `paths` up to date, as far as there is time.
    fn import(&mut self, project: &Project, paths: &[Name]) {
        /// Art that comes this soon never shows as missing.
        const PATIENCE: Duration = Duration::from_millis(40);
        let were_late = !self.importing.is_empty();
        let has_started = self.start_imports(project, paths);
        if has_started || self.on_import.is_none() {
            self.receive(self.on_import.is_some().then(|| Instant::now() + PATIENCE), were_late);
        }
    }

    /// Takes in imports as they end, until the deadline or else until all have.
    fn receive(&mut self, deadline: Option<Instant>, is_late: bool) {
        while let Some(workers) = self.workers.as_ref().filter(|_| !self.importing.is_empty()) {
            let left = deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
            let Ok(done) = workers.done.recv_timeout(left) else { break };
            let path = done.sources[0].0.clone();
            self.importing.remove(&path);
            self.late.extend(is_late.then(|| path.clone()));
            self.units.insert(path, done.into());
        }
    }
}

impl From<Done> for Unit {
    fn from(Done { sources, result }: Done) -> Self {
        let (assets, faults) = result.unwrap_or_else(|fault| (Vec::new(), vec![*fault]));
        let sources = sources.into_iter().map(|(path, stamp)| (path, Version::Disk(stamp))).collect();
        Self { sources, assets, faults, ..Self::default() }
    }
}

impl Unit {
    fn is_stale(&self, project: &Project) -> bool {
        self.sources.is_empty() || self.sources.iter().any(|(source, known)| version(project, source) != *known)
    }

    fn rebuild(&mut self, project: &Project, path: &Name) {
        let (sources, runs) = (vec![(path.clone(), version(project, path))], std::mem::take(&mut self.runs));
        let old = std::mem::replace(self, Self { sources, runs, ..Self::default() });
        if self.runs.len() > 1 {
            // Freeing a large scene takes longer than compiling an edit to it.
            rayon::spawn(move || drop(old));
        }
        if let Err(fault) = self.build(project, path) {
            self.faults.push(*fault);
        }
    }

    fn build(&mut self, project: &Project, path: &Name) -> Result<(), Box<Fault>> {
        if let Some(fault) = project.failure(path) {
            return Err(fault.clone().into());
        }
        match (project.kind_of(path), project.document(path)) {
            (Some(FileKind::Script), _) => self.build_script(project, path)?,
            (Some(FileKind::Shader), _) => self.build_shader(project, path)?,
            (_, Some(document)) => self.build_document(path, document),
            (Some(FileKind::Settings), None) => {
                return Err(Fault::error("missing-file", path, Vec::new(), "the file is missing").on_line(1).into());
            }
            _ => {}
        }
        Ok(())
    }

    fn build_script(&mut self, project: &Project, path: &Name) -> Result<(), Box<Fault>> {
        let source = project.script_source(path)?;
        let Some(language) = project.registry().language_of(path) else { return Ok(()) };
        let mut unread = None;
        let read_import = &mut |other: &str| {
            self.sources.push((other.into(), version(project, other)));
            project.script_source(&other.into()).inspect_err(|_| unread = Some(other.into())).ok()
        };
        let compiled = language.compile(path, &source, read_import);
        let (table, _) =
            compiled.map_err(|error| Fault { missing_file: unread, ..with_cause(error.in_file(path), &source) })?;
        self.mentions.extend(source.split(['"', '`']).filter(|text| !text.contains('\n')).map(Name::from));
        self.calls = language.calls(&source);
        self.assets.push((path.clone(), ScriptAsset { table, source }.into()));
        Ok(())
    }

    fn build_shader(&mut self, project: &Project, path: &Name) -> Result<(), Box<Fault>> {
        let source = project.script_source(path)?;
        let (shader, faults) = read::shader(path, &source);
        let faults = faults.into_iter().map(|fault| with_cause(fault, &source)).collect();
        (self.assets, self.faults) = (vec![(path.clone(), shader.into())], faults);
        Ok(())
    }

    fn build_document(&mut self, path: &Name, document: &Document) {
        let mut mention = |text: &Name| mention(&mut self.mentions, text);
        let (asset, faults): (Option<Asset>, _) = match document.kind() {
            FileKind::Scene | FileKind::Prefab => {
                let scene = scene::compile(path, document, &mut self.runs);
                self.runs.iter().flat_map(|run| &run.mentions).for_each(mention);
                let faults = self.runs.iter().flat_map(|run| &run.faults).cloned();
                (Some(scene.into()), read::scene_root(path, document).into_iter().chain(faults).collect())
            }
            FileKind::Graph => {
                let (graph, faults) = read::graph(path, document);
                graph.for_each_path(&mut mention);
                (Some(graph.into()), faults)
            }
            FileKind::Clip => {
                let (clip, faults) = read::clip(path, document);
                clip.for_each_path(&mut mention);
                (Some(clip.into()), faults)
            }
            FileKind::Material => {
                let (material, faults) = read::material(path, document);
                material.for_each_path(&mut mention);
                (Some(material.into()), faults)
            }
            FileKind::Data => {
                let (data, faults) = read::data(path, document);
                data.rows.iter().for_each(|row| row.for_each_text(&mut mention));
                (Some(data.into()), faults)
            }
            FileKind::Inputs => (None, read::inputs(path, document).1),
            FileKind::Test => (None, read::test(path, document).1),
            _ => (None, [read::settings(document).1, read::plan(document).1].concat()),
        };
        self.assets.extend(asset.map(|asset| (path.clone(), asset)));
        self.faults = faults;
    }
}

/// Keeps the text if it may be a path.
pub(crate) fn mention(mentions: &mut FxHashSet<Name>, text: &Name) {
    if text.contains('.') && !mentions.contains(text) {
        mentions.insert(text.clone());
    }
}
