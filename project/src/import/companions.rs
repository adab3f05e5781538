//! The files that art refers to: buffers, atlases and pictures. All reading of them comes through here.

use super::{Unusable, Warning};
use crate::disk::{self, LARGEST_ART_FILE};
use base64::{Engine, prelude::BASE64_STANDARD};
use std::path::Path;

/// A file's bytes, with its path as the disk spells it.
pub(crate) struct Found {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Finds a file by its path from the project's root, in any letter case.
pub(crate) type Find<'a> = &'a mut dyn FnMut(&str) -> Result<Found, String>;

/// What an importer reads other files with, by their paths from the project's root.
pub(super) type ReadBeside<'a> = &'a mut dyn FnMut(&str, Ending) -> Result<Vec<u8>, String>;

/// Where the ending of a path comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Written,
    /// The importer has added it, so `.ATLAS` is as right as `.atlas`.
    Guessed,
}

/// What the reading of one file's companions has come to.
#[derive(Default)]
pub(super) struct Companions {
    bytes_read: u64,
    warnings: Vec<Warning>,
}

impl Companions {
    pub fn read(&mut self, path: &str, ending: Ending, find: Find) -> Result<Vec<u8>, String> {
        self.check_size().map_err(|too_large| too_large.cause)?;
        let found = find(path)?;
        self.bytes_read += found.bytes.len() as u64;
        let [wanted, real] = [path, &found.path]
            .map(|path| path.rsplit_once('.').filter(|_| ending == Ending::Guessed).map_or(path, |(stem, _)| stem));
        if wanted != real {
            let cause = format!("\"{path}\" differs in letter case from the file \"{}\"; rename one", found.path);
            super::warn_once(&mut self.warnings, ("letter-case", cause));
        }
        Ok(found.bytes)
    }

    fn check_size(&self) -> Result<(), Unusable> {
        let cause = || format!("the files that it refers to come to more than {} MiB", LARGEST_ART_FILE >> 20);
        (self.bytes_read <= LARGEST_ART_FILE).then_some(()).ok_or_else(|| Unusable::limit(cause()))
    }

    /// An importer may have taken a refusal to read more for a file that is not there.
    pub fn finish(self) -> Result<Vec<Warning>, Unusable> {
        self.check_size().map(|()| self.warnings)
    }
}

/// Art tools on Windows and macOS ignore letter case.
pub(crate) fn is_namesake(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// A path, or the name of a picture in folders, as tools on other systems than Windows write it.
pub(super) fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// The path of a file that `owner` names from its own folder. Never an address, nor anything above the root.
pub(super) fn path_beside(owner: &str, relative: &str) -> Result<String, Unusable> {
    let outside = || format!("it refers to \"{relative}\", outside its folder; put that file beside it");
    if relative.contains(':') || relative.starts_with(['/', '\\']) {
        return Err(outside().into());
    }
    let mut parts: Vec<_> = owner.split('/').collect();
    parts.pop();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(outside)?,
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

/// Reads a file that `owner` names from its own folder.
pub(super) fn read_relative(owner: &str, relative: &str, read: ReadBeside) -> Result<Vec<u8>, Unusable> {
    let missing = |cause| Unusable { code: "missing-file", cause: format!("it needs \"{relative}\": {cause}") };
    read(&path_beside(owner, relative)?, Ending::Written).map_err(missing)
}

/// Reads a file that may go with `owner`, and whose ending is a guess.
pub(super) fn look_for(owner: &str, relative: &str, read: ReadBeside) -> Option<Vec<u8>> {
    read(&path_beside(owner, relative).ok()?, Ending::Guessed).ok()
}

/// The bytes of a `data:` address, if that is what it is.
pub(super) fn embedded(uri: &str) -> Option<Result<Vec<u8>, Unusable>> {
    let (_, encoded) = uri.strip_prefix("data:")?.split_once(";base64,")?;
    Some(BASE64_STANDARD.decode(encoded).map_err(|error| format!("its embedded data is damaged: {error}").into()))
}

/// Finds a companion of a file that is in no project, and only in `owner`'s own folder or below.
/// Names come from listing each folder, as some systems would open a file by any spelling.
pub(super) fn find_near(owner: &Path, relative: &str) -> Result<Found, String> {
    let folder = owner.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let (mut path, mut parts) = (folder.to_owned(), Vec::new());
    for part in relative.split('/') {
        let entries = path.read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let name = names.filter(|name| is_namesake(name, part)).min_by_key(|name| (name != part, name.clone()));
        let name = name.ok_or("there is no such file")?;
        path.push(&name);
        parts.push(name);
        if !disk::is_within(folder, &path) {
            return Err("it is a link that leads outside the file's folder".into());
        }
    }
    let bytes = disk::read_at_most(&path, LARGEST_ART_FILE).map_err(|(_, cause)| cause)?;
    Ok(Found { path: parts.join("/"), bytes })
}
