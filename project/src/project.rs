//! A project's folder: which files it has, and the documents read from them.

mod materials;

pub(crate) use materials::MaterialUse;

use crate::disk::{self, Stamp};
use crate::history::History;
use crate::{Changes, Document, Error, FileKind, Result};
use myrio_runtime::asset::normal_path;
use myrio_runtime::{Fault, Name, Registry, Settings, limits, place};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A folder of documents and art, with the unsaved edits to it and their history.
pub struct Project {
    root: PathBuf,
    /// With the components of the schema file.
    pub(crate) registry: Registry,
    pub(crate) schema: crate::schema::KnownSchema,
    /// Every file in the folder, as it was when last read or written.
    pub(crate) on_disk: BTreeMap<Name, Stamp>,
    /// What the JSON and XML files among them turned out to be.
    pub(crate) kinds: BTreeMap<Name, FileKind>,
    /// A file that does not parse stays as its fault, and is never written.
    pub(crate) documents: BTreeMap<Name, Result<Document, Box<Fault>>>,
    /// For each document on disk, the revision that is there.
    pub(crate) saved: BTreeMap<Name, u64>,
    /// For each file that has been moved since the last save, where it still lies.
    pub(crate) homes: BTreeMap<Name, Name>,
    /// Documents with unsaved edits that another program has changed too.
    pub(crate) conflicts: Vec<Name>,
    pub(crate) history: History,
    pub(crate) changes: Changes,
    revisions: u64,
}

impl Project {
    /// `path` is the project's folder, or its `project.ron`. Broken files do not stop it from opening.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self> {
        let root = if path.ends_with(Settings::FILE) { path.parent().unwrap_or(path) } else { path };
        let root = if root == Path::new("") { Path::new(".") } else { root };
        let names = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let closest = names.filter(|name| name.eq_ignore_ascii_case(Settings::FILE)).max();
        if let Some(name) = closest.filter(|name| name != Settings::FILE) {
            return Err(Error::file(root, format!("rename {} to project.ron, in small letters", name.display())));
        }
        if !root.join(Settings::FILE).is_file() {
            let cause = if root.exists() {
                "this is not a project: give the folder that has project.ron in it"
            } else {
                "there is no such folder"
            };
            return Err(Error::file(root, cause));
        }
        let (on_disk, documents, saved, homes, conflicts, history, changes) = Default::default();
        let mut project = Self {
            root: root.to_owned(),
            registry: registry.clone(),
            schema: crate::schema::KnownSchema::over(registry),
            on_disk,
            kinds: BTreeMap::new(),
            documents,
            saved,
            homes,
            conflicts,
            history,
            changes,
            revisions: 0,
        };
        project.refresh();
        project.take_changes();
        Ok(project)
    }

    /// Takes in what has changed on disk. A document with unsaved edits keeps them; see [`Project::conflicts`].
    pub fn refresh(&mut self) {
        let mut listed = disk::list_files(&self.root);
        let moved: Vec<_> = self.homes.iter().map(|(path, home)| (path.clone(), listed.remove(home))).collect();
        listed.extend(moved.into_iter().filter_map(|(path, stamp)| Some((path, stamp?))));
        let gone = self.on_disk.keys().filter(|path| !listed.contains_key(*path));
        let changed = listed.keys().chain(gone).filter(|path| listed.get(*path) != self.on_disk.get(*path)).cloned();
        let (mut contested, changed): (Vec<_>, Vec<_>) = changed.partition(|path| self.is_edited(path));
        contested.retain(|path| listed.contains_key(path) && self.document(path).is_some());
        self.conflicts = contested;
        changed.iter().for_each(|path| self.read_again(path, listed.get(path).copied()));
        self.follow_schema();
    }

    pub(crate) fn read_again(&mut self, path: &Name, stamp: Option<Stamp>) {
        self.changes.whole_file(path);
        self.history.forget(path, stamp.is_some());
        self.documents.remove(path);
        self.saved.remove(path);
        self.on_disk.remove(path);
        self.kinds.remove(path);
        match stamp {
            Some(stamp) => {
                self.on_disk.insert(path.clone(), stamp);
                self.kinds.extend(
                    crate::import::kind_by_content(path, &self.disk_path(path)).map(|kind| (path.clone(), kind)),
                );
                self.load_document(path);
            }
            None => _ = self.homes.remove(path),
        }
    }

    /// Where a file lies now, which for one that has been moved since the last save is not yet its path.
    pub fn disk_path(&self, path: &str) -> PathBuf {
        self.root.join(self.homes.get(path).map_or(path, |home| home))
    }

    fn load_document(&mut self, path: &Name) {
        let Some(kind) = self.kind_of(path).filter(|kind| kind.root_name().is_some()) else { return };
        let mut document = self.read(path, limits::TEXT_BYTES).and_then(|bytes| Document::parse(path, kind, &bytes));
        if let Ok(document) = &mut document {
            document.revision = self.next_revision();
            self.saved.insert(path.clone(), document.revision);
        }
        self.documents.insert(path.clone(), document);
    }

    /// Only files of the project can be read, so no path in a document reaches outside it.
    pub(crate) fn read(&self, path: &Name, limit: u64) -> Result<Vec<u8>, Box<Fault>> {
        let unlisted = Err(("missing-file", "the project has no such file".to_owned()));
        let bytes =
            if self.on_disk.contains_key(path) { disk::read_at_most(&self.disk_path(path), limit) } else { unlisted };
        bytes.map_err(|(code, cause)| Fault::error(code, path, place![], cause).on_line(1).into())
    }

    pub(crate) fn next_revision(&mut self) -> u64 {
        self.revisions += 1;
        self.revisions
    }

    /// Its folder, as that was given.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The same however it was given.
    pub fn full_root(&self) -> PathBuf {
        self.root.canonicalize().unwrap_or_else(|_| self.root.clone())
    }

    /// The one that it was opened with, and the components of its schema file.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// `None` for a file that Myriorama has no use for.
    pub fn kind_of(&self, path: &str) -> Option<FileKind> {
        FileKind::of(path, &self.registry).or_else(|| self.kinds.get(path).copied())
    }

    /// The files of a kind that Myriorama uses, saved or not, in no fixed order.
    pub fn files(&self) -> impl Iterator<Item = (&Name, FileKind)> {
        let kinded = |path| Some((path, self.kind_of(Name::as_ref(path))?));
        let art = self
            .on_disk
            .keys()
            .filter_map(kinded)
            .filter(|(path, kind)| kind.root_name().is_none() && !self.documents.contains_key(*path));
        self.documents.keys().filter_map(kinded).chain(art)
    }

    /// In order of path.
    pub fn files_of_kind(&self, wanted: FileKind) -> Vec<Name> {
        let mut files: Vec<_> =
            self.files().filter(|(_, kind)| *kind == wanted).map(|(path, _)| path.clone()).collect();
        files.sort();
        files
    }

    /// The file that a path, as typed, names. `Fox.glb#Walk` names `Fox.glb`.
    pub fn file_named(&self, text: &str) -> Option<&Name> {
        if !text.contains('.') {
            return None;
        }
        let path = normal_path(text);
        let mut ends = [path.len()].into_iter().chain(path.match_indices('#').map(|(end, _)| end));
        ends.find_map(|end| {
            let art = || self.on_disk.get_key_value(&path[..end]).filter(|(path, _)| !self.saved.contains_key(*path));
            self.documents.get_key_value(&path[..end]).map(|(path, _)| path).or_else(|| Some(art()?.0))
        })
    }

    /// `None` for art, and for a file that does not parse.
    pub fn document(&self, path: &str) -> Option<&Document> {
        self.documents.get(path)?.as_ref().ok()
    }

    /// Why a document could not be read.
    pub fn failure(&self, path: &str) -> Option<&Fault> {
        self.documents.get(path)?.as_ref().err().map(Box::as_ref)
    }

    /// The defaults, where `project.ron` does not parse.
    pub fn settings(&self) -> Settings {
        let written = self.document(Settings::FILE).map(|document| crate::read::settings(document).0);
        let scenes = self.plan().bundles.into_iter().filter(|(_, bundle)| bundle.scene.is_some());
        Settings { scenes: scenes.map(|(name, _)| name).collect(), ..written.unwrap_or_default() }
    }

    /// Lists a file among the changes, so that what was made from it is made again.
    pub fn announce(&mut self, file: &Name) {
        self.changes.whole_file(file);
    }

    /// What has changed since this was last called.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// A path like `folder/stem.suffix` that no file has, in any letter case.
    pub fn unused_path(&self, stem: &str, suffix: &str) -> Name {
        let candidates = (1..)
            .map(|number| if number == 1 { format!("{stem}{suffix}") } else { format!("{stem}_{number}{suffix}") });
        let is_free = |path: &String| {
            let mut taken = self.on_disk.keys().chain(self.documents.keys());
            !taken.any(|taken| taken.to_lowercase() == path.to_lowercase()) && !self.root.join(path).exists()
        };
        candidates.into_iter().find(is_free).unwrap_or_default().into()
    }
}
