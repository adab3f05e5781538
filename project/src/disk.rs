//! The file system: listing a project's files, reading with a bound, and writing all or nothing.

use crate::{Error, Result};
use myrio_runtime::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, time::SystemTime};
use tempfile::TempPath;
use walkdir::WalkDir;

/// Tells whether a file has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// In nanoseconds from 1970, either way.
    modified: Option<u64>,
    length: u64,
}

impl Stamp {
    /// `None` unless it is a plain file, or a link to one.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let since =
            |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_else(|before| before.duration());
        Some(Self {
            modified: metadata.modified().ok().map(|time| since(time).as_nanos() as u64),
            length: metadata.len(),
        })
    }
}

pub(crate) fn is_within(folder: &Path, path: &Path) -> bool {
    matches!((folder.canonicalize(), path.canonicalize()), (Ok(folder), Ok(path)) if path.starts_with(&folder))
}

/// Hidden folders and build folders are not entered.
fn walk(root: &Path, depth: usize) -> impl Iterator<Item = walkdir::DirEntry> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_left_out =
            || is_hidden(entry) || entry.file_name() == "node_modules" || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !entry.file_type().is_dir() || !is_left_out()
    };
    WalkDir::new(root).max_depth(depth).into_iter().filter_entry(is_wanted).flatten()
}

fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// By path from `root`. What is hidden or built, and links that lead outside, are left out.
pub(crate) fn list_files(root: &Path) -> BTreeMap<Name, Stamp> {
    let entries = walk(root, usize::MAX).filter(|entry| !is_hidden(entry));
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

/// One that is not there is no error.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if path.exists() => Err(Error::io(path, error)),
        _ => Ok(()),
    }
}

const STAGED_NAME: (&str, &str) = (".myrio-", ".part");

/// Clears away what a writer that was killed had staged, down to `depth`.
pub(crate) fn remove_staged(folder: &Path, depth: usize) {
    let is_staged = |name: &str| name.starts_with(STAGED_NAME.0) && name.ends_with(STAGED_NAME.1);
    let staged = walk(folder, depth).filter(|entry| entry.file_name().to_str().is_some_and(is_staged));
    staged.for_each(|entry| _ = fs::remove_file(entry.path()));
}

/// Writes all of a file or none of it, and makes its folder if need be.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::write(path, bytes)?.put_in_place()
}

/// A file written in full beside its destination, and not yet in its place. It is closed, so thousands may wait.
pub(crate) struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::write_then(path, bytes, fs::File::sync_all)
    }

    /// For a cache, whose reader notices what a power cut has left of it.
    pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::write_then(path, bytes, |_| Ok(()))
    }

    fn write_then(path: &Path, bytes: &[u8], finish: fn(&fs::File) -> std::io::Result<()>) -> Result<Self> {
        // Through a link, so that the link stays one.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let write = || {
            let permissions = fs::metadata(&destination).ok().map(|old| old.permissions());
            // Renaming would replace it all the same, and version control locks files this way.
            if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(std::io::ErrorKind::PermissionDenied.into());
            }
            let folder = destination.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let create = |path: &Path| fs::File::create_new(path);
            let (mut file, temporary) = tempfile::Builder::new()
                .prefix(STAGED_NAME.0)
                .suffix(STAGED_NAME.1)
                .make_in(folder, create)?
                .into_parts();
            file.write_all(bytes)?;
            permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
            finish(&file).map(|()| temporary)
        };
        Ok(Self { temporary: write().map_err(|error| Error::io(path, error))?, destination })
    }

    pub fn put_in_place(self) -> Result<()> {
        self.temporary.persist(&self.destination).map_err(|error| Error::io(&self.destination, error.error))
    }
}
