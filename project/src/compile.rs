//! The one compiler. The viewport, Play, the checks and export all take their assets from it.
//!
//! It works file by file, and in a scene entity by entity, and redoes only what has changed.

use crate::disk::{LARGEST_ART_FILE, Stamp};
use crate::import::Detail;
use crate::{Document, FileKind, Node, Project, import, read};
use myrio_runtime::asset::{Asset, EntityDef, SceneAsset, ScriptAsset};
use myrio_runtime::{Bundle, Fault, Name, Settings};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone, Default)]
pub struct Compiled {
    pub bundle: Bundle,
    /// Those found in reading files. [`crate::problems`] adds those found in linking them.
    pub faults: Vec<Fault>,
}

#[derive(PartialEq)]
enum Version {
    Document(u64),
    Disk(Option<Stamp>),
}

struct CompiledEntity {
    source: Arc<Node>,
    definition: Arc<EntityDef>,
    faults: Vec<Fault>,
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
    entities: FxHashMap<Name, CompiledEntity>,
}

#[derive(Default)]
pub struct Compiler {
    units: FxHashMap<Name, Unit>,
    detail: Detail,
}

fn version(project: &Project, path: &str) -> Version {
    match project.document(path) {
        Some(document) => Version::Document(document.revision()),
        None => Version::Disk(project.on_disk.get(path).copied()),
    }
}

fn is_art(kind: FileKind) -> bool {
    matches!(kind, FileKind::Image | FileKind::Model)
}

impl Compiler {
    /// For checks and traces: it reads each SVG's size and faults, but leaves its picture empty.
    pub fn without_drawing() -> Self {
        Self { detail: Detail::SizeOnly, ..Self::default() }
    }

    /// Every document and script, with the art that they use.
    pub fn compile(&mut self, project: &Project) -> Compiled {
        self.units.retain(|path, _| project.file_named(path).is_some());
        self.compile_files(project, project.files().filter(|(_, kind)| !is_art(*kind)).map(|(path, _)| path.clone()))
    }

    /// These files and what they use, with the project's settings and scripts.
    pub fn compile_files(&mut self, project: &Project, files: impl IntoIterator<Item = Name>) -> Compiled {
        let scripts = project.files().filter(|(_, kind)| *kind == FileKind::Script).map(|(path, _)| path.clone());
        let mut waiting: Vec<_> = files.into_iter().chain(scripts).chain([Settings::FILE.into()]).collect();
        let (mut seen, mut assets, mut faults) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
        while !waiting.is_empty() {
            let mut paths = std::mem::take(&mut waiting);
            paths.retain(|path| seen.insert(path.clone()));
            self.import_in_parallel(project, &paths);
            for path in paths {
                let unit = self.unit(project, &path);
                assets.extend(unit.assets.iter().cloned());
                faults.extend(unit.faults.iter().cloned());
                waiting.extend(unit.mentions.iter().filter_map(|text| project.file_named(text)).cloned());
            }
        }
        faults.extend(project.schema.fault.clone());
        faults.sort();
        Compiled { bundle: Bundle { settings: project.settings(), assets }, faults }
    }

    /// What one file compiles to, or why it does not.
    pub fn asset(&mut self, project: &Project, path: &Name) -> Result<&Asset, Option<&Fault>> {
        let unit = self.unit(project, project.file_named(path).ok_or(None)?);
        unit.assets.iter().find(|(known, _)| known == path).map(|(_, asset)| asset).ok_or(unit.faults.first())
    }

    fn unit(&mut self, project: &Project, path: &Name) -> &Unit {
        let unit = self.units.entry(path.clone()).or_default();
        if unit.is_stale(project) {
            unit.rebuild(project, path, self.detail);
        }
        unit
    }

    /// Brings the art among `paths` up to date.
    fn import_in_parallel(&mut self, project: &Project, paths: &[Name]) {
        /// Each thread holds a whole decoded picture.
        const MOST_THREADS: usize = 4;
        let art = paths.iter().filter(|path| project.kind_of(path).is_some_and(is_art));
        let stale = art.filter(|path| self.units.get(*path).is_none_or(|unit| unit.is_stale(project)));
        let mut jobs: Vec<_> = stale.map(|path| (path.clone(), Unit::default())).collect();
        if jobs.len() < 2 {
            return;
        }
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS).min(jobs.len());
        let (queue, detail) = (Mutex::new(jobs.iter_mut()), self.detail);
        let work = || {
            let taken = std::iter::from_fn(|| queue.lock().ok()?.next());
            taken.for_each(|(path, unit)| unit.rebuild(project, path, detail));
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // As much stack as the main thread, for deeply nested art. If one cannot start, the rest do its share.
                _ = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
            }
            work();
        });
        self.units.extend(jobs);
    }
}

impl Unit {
    fn is_stale(&self, project: &Project) -> bool {
        self.sources.is_empty() || self.sources.iter().any(|(source, known)| version(project, source) != *known)
    }

    fn rebuild(&mut self, project: &Project, path: &Name, detail: Detail) {
        let entities = std::mem::take(&mut self.entities);
        *self = Self { sources: vec![(path.clone(), version(project, path))], entities, ..Self::default() };
        if let Err(fault) = self.build(project, path, detail) {
            self.faults.push(*fault);
        }
    }

    fn build(&mut self, project: &Project, path: &Name, detail: Detail) -> Result<(), Box<Fault>> {
        if let Some(fault) = project.failure(path) {
            return Err(fault.clone().into());
        }
        match (project.kind_of(path), project.document(path)) {
            (Some(FileKind::Script), _) => self.build_script(project, path)?,
            (_, Some(document)) => self.build_document(path, document),
            (Some(kind @ (FileKind::Image | FileKind::Model)), _) => {
                let mut read_beside = |other: &str| {
                    self.sources.push((other.into(), version(project, other)));
                    project.read(&other.into(), LARGEST_ART_FILE).map_err(|fault| fault.message)
                };
                (self.assets, self.faults) =
                    import::art(path, kind, project.read(path, LARGEST_ART_FILE)?, detail, &mut read_beside)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn build_script(&mut self, project: &Project, path: &Name) -> Result<(), Box<Fault>> {
        let source = project.script_source(path)?;
        let Some(language) = project.registry().language_of(path) else { return Ok(()) };
        let read_import = &mut |other: &str| {
            self.sources.push((other.into(), version(project, other)));
            project.script_source(&other.into()).ok()
        };
        let (table, _) = language.compile(path, &source, read_import).map_err(|error| error.in_file(path))?;
        self.mentions.extend(source.split(['"', '`']).filter(|text| !text.contains('\n')).map(Name::from));
        self.assets.push((path.clone(), ScriptAsset { table, source }.into()));
        Ok(())
    }

    fn build_document(&mut self, path: &Name, document: &Document) {
        let mut mention = |text: &Name| {
            if text.contains('.') && !self.mentions.contains(text) {
                self.mentions.insert(text.clone());
            }
        };
        let (asset, faults): (Option<Asset>, _) = match document.kind() {
            FileKind::Scene | FileKind::Prefab => {
                let (scene, faults) = compile_scene(path, document, &mut self.entities);
                scene.entities.iter().for_each(|entity| entity.for_each_reference(&mut mention));
                (Some(scene.into()), faults)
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
            FileKind::Data => {
                let (data, faults) = read::data(path, document);
                data.rows.iter().for_each(|row| row.for_each_text(&mut mention));
                (Some(data.into()), faults)
            }
            FileKind::Inputs => (None, read::inputs(path, document).1),
            FileKind::Test => (None, read::test(path, document).1),
            _ => (None, read::settings(document).1),
        };
        self.assets.extend(asset.map(|asset| (path.clone(), asset)));
        self.faults = faults;
    }
}

fn compile_scene(
    path: &Name,
    document: &Document,
    cache: &mut FxHashMap<Name, CompiledEntity>,
) -> (SceneAsset, Vec<Fault>) {
    let mut faults = read::scene_root(path, document);
    cache.retain(|id, compiled| document.entities.get(id).is_some_and(|source| Arc::ptr_eq(source, &compiled.source)));
    cache.reserve(document.entities.len() - cache.len());
    let entities = document.entities.iter().map(|(id, source)| {
        let compiled = cache.entry(id.clone()).or_insert_with(|| {
            let (definition, faults) = read::entity(path, id, source);
            CompiledEntity { source: source.clone(), definition: Arc::new(definition), faults }
        });
        faults.extend(compiled.faults.iter().cloned());
        compiled.definition.clone()
    });
    (SceneAsset { entities: entities.collect() }, faults)
}
