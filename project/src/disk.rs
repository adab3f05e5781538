//! The file system: listing a project's files, reading with a bound, and writing all or nothing.

use crate::{Error, Result};
use myrio_runtime::Name;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, time::SystemTime};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

/// Tells whether a file has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
}

impl Stamp {
    /// `None` unless it is a plain file, or a link to one.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { modified: metadata.modified().ok(), length: metadata.len() })
    }
}

pub(crate) fn is_within(folder: &Path, path: &Path) -> bool {
    matches!((folder.canonicalize(), path.canonicalize()), (Ok(folder), Ok(path)) if path.starts_with(&folder))
}

/// By path from `root`. Hidden folders, build folders and links that lead outside are left out.
pub(crate) fn list_files(root: &Path) -> BTreeMap<Name, Stamp> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_build_output =
            name == "node_modules" || (entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists());
        entry.depth() == 0 || !(name.starts_with('.') || is_build_output)
    };
    let entries = WalkDir::new(root).into_iter().filter_entry(is_wanted).flatten();
    let listed =
        entries.filter(|entry| !entry.path_is_symlink() || is_within(root, entry.path())).filter_map(|entry| {
            let parts: Option<Vec<_>> =
                entry.path().strip_prefix(root).ok()?.iter().map(|part| part.to_str()).collect();
            Some((parts?.join("/").into(), Stamp::of(entry.path())?))
        });
    listed.collect()
}

pub(crate) const LARGEST_ART_FILE: u64 = 1 << 30;

/// The error has a problem code.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, (&'static str, String)> {
    let unreadable = |error: std::io::Error| ("missing-file", error.to_string());
    match fs::metadata(path).map_err(unreadable)? {
        metadata if !metadata.is_file() => Err(("missing-file", "it is not a plain file".into())),
        metadata if metadata.len() > limit => Err(("limit", format!("it is larger than {} MiB", limit >> 20))),
        _ => fs::read(path).map_err(unreadable),
    }
}

/// A file written in full beside its destination, and not yet in its place.
pub(crate) struct Staged {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, bytes: &[u8]) -> Result<Self> {
        let staged = Self::write_unsynced(path, bytes)?;
        staged.temporary.as_file().sync_all().map(|()| staged).map_err(|error| Error::file(path, error))
    }

    /// For a cache, whose reader notices what a power cut has left of it.
    pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<Self> {
        // Through a link, so that the link stays one.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let write = || {
            let folder = destination.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let create = |path: &Path| fs::File::create_new(path);
            let mut temporary = tempfile::Builder::new().prefix(".myrio-").make_in(folder, create)?;
            temporary.write_all(bytes)?;
            if let Ok(old) = fs::metadata(&destination) {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            std::io::Result::Ok(temporary)
        };
        Ok(Self { temporary: write().map_err(|error| Error::file(path, error))?, destination })
    }

    pub fn put_in_place(self) -> Result<()> {
        self.temporary.persist(&self.destination).map(drop).map_err(|error| Error::file(&self.destination, error.error))
    }
}
