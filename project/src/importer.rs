//! Reading art files: on other threads if the editor is waiting, and through a cache if it has one.

use crate::disk::{self, LARGEST_ART_FILE, Staged, Stamp};
use crate::import::{self, Detail, Find, Found, Imported};
use crate::{FileKind, Project};
use myrio_runtime::asset::{Asset, EntityDef};
use myrio_runtime::{Bundle, Fault, Name, Value, place};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

/// Each thread holds a whole decoded picture.
const MOST_THREADS: usize = 4;
/// As much as the main thread, for deeply nested art.
const STACK: usize = 8 << 20;
/// What is read sooner than this is not worth the disk space.
const QUICKEST_CACHED: Duration = Duration::from_millis(1);
const CACHE_LIFE: Duration = Duration::from_secs(30 * 24 * 3600);

/// Where each of a project's files lies, as of one moment.
pub(crate) type Listing = BTreeMap<Name, (PathBuf, Stamp)>;

pub(crate) struct Job {
    pub path: Name,
    pub kind: FileKind,
    pub files: Arc<Listing>,
    pub detail: Detail,
    pub cache: Option<PathBuf>,
}

pub(crate) struct Done {
    /// The files that were read, the job's own first.
    pub sources: Vec<(Name, Option<Stamp>)>,
    pub result: Result<Imported, Box<Fault>>,
}

/// The files beside it that were read, each with its hash if it was there; then its assets, as a bundle's files.
type CacheEntry<'a> = (Vec<(String, Option<[u8; 32]>)>, BTreeMap<&'a str, &'a serde_bytes::Bytes>);

impl Project {
    pub(crate) fn listing(&self) -> Arc<Listing> {
        Arc::new(self.on_disk.iter().map(|(path, stamp)| (path.clone(), (self.disk_path(path), *stamp))).collect())
    }

    /// What must be compiled for a field to hold this value.
    pub fn files_needed_by(&self, component: &str, field: &str, value: &Value) -> Vec<Name> {
        let mut files = Vec::new();
        frames_for(component, field, value)
            .as_ref()
            .unwrap_or(value)
            .for_each_text(&mut |text| files.extend(self.unit_named(text)));
        files
    }

    /// What is compiled for a path as typed: its file, or for a part of an image, the flipbook made from that.
    pub fn unit_named(&self, text: &str) -> Option<Name> {
        let file = self.file_named(text)?;
        let is_frames = text.contains('#') && !file.contains('#') && self.kind_of(file) == Some(FileKind::Image);
        Some(if is_frames { format!("{file}#").into() } else { file.clone() })
    }
}

/// Has each Flipbook that names an image name the flipbook made from it. Only those images are cut into frames.
pub(crate) fn point_flipbooks_at_frames(entity: &mut EntityDef) {
    let components =
        entity.components.iter_mut().chain(entity.overrides.iter_mut().flat_map(|inner| &mut inner.components));
    for component in components {
        for (field, value) in &mut component.1 {
            if let Some(frames) = frames_for(&component.0, field, value) {
                *value = frames;
            }
        }
    }
}

fn frames_for(component: &str, field: &str, value: &Value) -> Option<Value> {
    let path = value.as_text().filter(|_| (component, field) == ("Flipbook", "file"))?.trim();
    (FileKind::by_suffix(path) == Some(FileKind::Image)).then(|| format!("{path}#").into())
}

impl Job {
    pub fn run(&self) -> Done {
        let file = Name::from(import::file_of(&self.path));
        let mut sources = Vec::from_iter((file != self.path).then(|| (self.path.clone(), None)));
        let mut find = |path: &str| {
            let mut file = self.files.get_key_value(path);
            sources.push((path.into(), file.map(|(_, (_, stamp))| *stamp)));
            if file.is_none() {
                file = self.files.iter().find(|(known, _)| import::is_namesake(known, path));
                sources.extend(file.map(|(known, (_, stamp))| (known.clone(), Some(*stamp))));
            }
            let (path, (on_disk, _)) = file.ok_or(("missing-file", "the project has no such file".to_owned()))?;
            disk::read_at_most(on_disk, LARGEST_ART_FILE).map(|bytes| Found { path: path.to_string(), bytes })
        };
        let own = find(&file).map_err(|(code, cause)| Fault::error(code, &file, place![], cause).on_line(1).into());
        let result = own.and_then(|own| self.import(own.bytes, &mut |path| find(path).map_err(|(_, cause)| cause)));
        Done { sources, result }
    }

    fn import(&self, bytes: Vec<u8>, find: Find) -> Result<Imported, Box<Fault>> {
        let Some(entry) = self.cache.as_ref().map(|folder| folder.join(self.cache_key(&bytes))) else {
            return import::art(&self.path, self.kind, bytes, self.detail, find);
        };
        if let Some(assets) = read_cached(&entry, find) {
            return Ok((assets, Vec::new()));
        }
        let (began, mut companions) = (Instant::now(), Vec::new());
        let mut noting = |path: &str| {
            let result = find(path);
            companions.push((path.to_owned(), hash_of(&result)));
            result
        };
        let (assets, warnings) = import::art(&self.path, self.kind, bytes, self.detail, &mut noting)?;
        if warnings.is_empty() && began.elapsed() > QUICKEST_CACHED {
            let bundle = Bundle { assets: assets.iter().cloned().collect(), ..Bundle::default() };
            let files = bundle.to_files(|bytes| blake3::hash(bytes).to_string());
            let files = files.iter().map(|(name, bytes)| (name.as_str(), serde_bytes::Bytes::new(bytes))).collect();
            // Without the entry, the next start is only slower.
            let written = postcard::to_allocvec::<CacheEntry>(&(companions, files)).ok();
            _ = written.map(|bytes| Staged::write_unsynced(&entry, &bytes).and_then(Staged::put_in_place));
        }
        Ok((assets, warnings))
    }

    /// Another build of the program may import differently, so each has entries of its own.
    fn cache_key(&self, bytes: &[u8]) -> String {
        let program = std::env::current_exe().ok().and_then(|program| Stamp::of(&program));
        blake3::Hasher::new()
            .update(format!("{program:?} {}\0", self.path).as_bytes())
            .update(bytes)
            .finalize()
            .to_string()
    }
}

/// Its path counts too, as another letter case is a warning.
fn hash_of(found: &Result<Found, String>) -> Option<[u8; 32]> {
    let Found { path, bytes } = found.as_ref().ok()?;
    Some(blake3::Hasher::new().update(path.as_bytes()).update(bytes).finalize().into())
}

fn read_cached(entry: &Path, find: Find) -> Option<Vec<(Name, Asset)>> {
    let bytes = std::fs::read(entry).ok()?;
    let (companions, files): CacheEntry = postcard::from_bytes(&bytes).ok()?;
    companions.iter().all(|(path, hash)| hash_of(&find(path)) == *hash).then_some(())?;
    Some(Bundle::load(|name| files.get(name).ok_or("missing")).ok()?.assets.into_iter().collect())
}

pub(crate) fn forget_old_entries(cache: &Path) {
    let is_old = |entry: &std::fs::DirEntry| {
        let age = entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
            .and_then(|time| SystemTime::now().duration_since(time).ok());
        entry.file_name().to_str().is_some_and(|name| blake3::Hash::from_hex(name).is_ok())
            && age.is_some_and(|age| age > CACHE_LIFE)
    };
    cache
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(is_old)
        .for_each(|entry| _ = std::fs::remove_file(entry.path()));
}

/// Threads that end when this is dropped.
pub(crate) struct Workers {
    pub jobs: Sender<Job>,
    pub done: Receiver<Done>,
}

impl Workers {
    /// `on_done` is called, on another thread, after each job. `None` if no thread could start.
    pub fn start(on_done: Arc<dyn Fn() + Send + Sync>) -> Option<Self> {
        let ((jobs, waiting), (finished, done)) = (channel::<Job>(), channel());
        let waiting = Arc::new(Mutex::new(waiting));
        let start = |_: &usize| {
            let (waiting, finished, on_done) = (waiting.clone(), finished.clone(), on_done.clone());
            let work = move || {
                let taken = std::iter::from_fn(|| waiting.lock().ok()?.recv().ok());
                taken.map_while(|job| finished.send(job.run_guarded()).ok()).for_each(|()| on_done());
            };
            std::thread::Builder::new().stack_size(STACK).spawn(work).is_ok()
        };
        let wanted = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        ((0..wanted).filter(start).count() > 0).then_some(Self { jobs, done })
    }
}

impl Job {
    /// Whoever waits for a job must hear of it, whatever panics.
    fn run_guarded(&self) -> Done {
        std::panic::catch_unwind(|| self.run()).unwrap_or_else(|_| Done {
            sources: vec![(self.path.clone(), self.files.get(&self.path).map(|(_, stamp)| *stamp))],
            result: Err(Fault::error("bad-art", &self.path, place![], import::UNDECODABLE).on_line(1).into()),
        })
    }
}
