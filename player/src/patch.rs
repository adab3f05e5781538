//! Patches: zip files that take one export to a later one.
//!
//! An export's files are named by their bytes, so a patch is a new manifest and the files that are new with it. It is
//! laid over the export in memory. Nothing is written, so nothing can be left half-patched.

use crate::{content_hash, gathered};
use myrio_runtime::part;
use myrio_runtime::{Error, Format, Manifest, Result};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

const HEADER: &str = "patch.ron";

#[derive(Deserialize)]
#[serde(rename = "Patch")]
struct Header {
    from: String,
    to: String,
}

/// An export, with its patches applied.
pub struct Release {
    /// That of the last patch, or with none the export's own.
    pub manifest: Manifest,
    /// The files that need not be fetched.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// The same whatever git or an editor did to its line ends.
pub(crate) fn identity(manifest: &[u8]) -> String {
    let text = manifest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(manifest);
    content_hash(&Vec::from_iter(text.iter().copied().filter(|byte| *byte != b'\r')))
}

pub(crate) fn verify(file: &str, bytes: &[u8]) -> Result<(), String> {
    file.contains(&content_hash(bytes)).then_some(()).ok_or_else(|| "it is cut short or damaged".into())
}

/// `old` and `new` are the bytes of two manifests, and `read` gives a file of the new export.
pub fn make(old: &[u8], new: &[u8], mut read: impl FnMut(&str) -> Result<Vec<u8>, String>) -> Result<Vec<u8>> {
    let (before, after, from, to) =
        (Manifest::from_bytes(old)?, Manifest::from_bytes(new)?, identity(old), identity(new));
    if from == to {
        return Err("the two exports are the same, so there is nothing to patch".to_owned().into());
    }
    let header = format!("Patch(version: {}, from: \"{from}\", to: \"{to}\")\n", Format::Patch.version());
    // The header comes first, so that its version is found without reading the zip.
    let mut files = vec![(HEADER, header.into_bytes()), (Manifest::FILE, new.to_vec())];
    for file in BTreeSet::from_iter(after.files()).difference(&before.files().collect()) {
        let bytes = read(file).and_then(|bytes| verify(file, &bytes).map(|()| bytes));
        files.push((file, bytes.map_err(|cause| Error::Unreadable { file: (*file).into(), cause })?));
    }
    Ok(zip(&files).map_err(|error| error.to_string())?)
}

/// Stored as they are: the large ones are compressed already, and then a zip cannot unpack to more than its size.
fn zip(files: &[(&str, Vec<u8>)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, config) = archive.new_file(*name).start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

fn unzip(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let broken = |_| "it is not a whole zip file";
    let (archive, mut files, mut room) =
        (rawzip::ZipArchive::from_slice(bytes).map_err(broken)?, BTreeMap::new(), bytes.len());
    let mut entries = archive.entries();
    while let Some(entry) = entries.next_entry().map_err(broken)? {
        if entry.compression_method() != rawzip::CompressionMethod::STORE {
            return Err("it has been zipped again; use the file that `myrio patch` wrote".into());
        }
        let content = archive.get_entry(entry.wayfinder()).map_err(broken)?.data();
        room = room.checked_sub(content.len()).ok_or("its files overlap")?;
        files.insert(String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned(), content.to_vec());
    }
    Ok(files)
}

impl Release {
    /// Applies all of the patches, each with a name for errors, in order. If any does not hold up, none is applied.
    pub fn new<'a>(manifest: &[u8], patches: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Self> {
        let mut release = Self { manifest: Manifest::from_bytes(manifest)?, files: BTreeMap::new() };
        if !part::patches() {
            return patches.into_iter().next().map_or(Ok(release), |_| Err(part::lack_of("patches").into()));
        }
        let (exported, mut known) = (gathered(release.manifest.files().map(String::from)), identity(manifest));
        for (name, bytes) in patches {
            known = release
                .apply(&known, &exported, bytes)
                .map_err(|cause| Error::Unreadable { file: name.into(), cause })?;
        }
        Ok(release)
    }

    /// Returns the identity that it then has.
    fn apply(&mut self, known: &str, exported: &BTreeSet<String>, patch: &[u8]) -> Result<String, String> {
        let mut files = unzip(&Format::Patch.migrate(patch)?)?;
        let mut take = |name: &str| files.remove(name).ok_or(format!("it is not a patch: it has no {name}"));
        let (header, manifest) = (take(HEADER)?, take(Manifest::FILE)?);
        let Header { from, to } = myrio_runtime::from_ron(&header).map_err(|_| format!("its {HEADER} is damaged"))?;
        if from != known {
            return Err("it was made from another export, or the patches are out of order".into());
        } else if to != identity(&manifest) {
            return Err(format!("its {} is damaged", Manifest::FILE));
        }
        files.iter().try_for_each(|(file, bytes)| verify(file, bytes).map_err(|cause| format!("{file}: {cause}")))?;
        self.manifest = Manifest::from_bytes(&manifest).map_err(|error| error.to_string())?;
        self.files.extend(files);
        let listed: BTreeSet<_> = gathered(self.manifest.files());
        self.files.retain(|file, _| listed.contains(&**file));
        match listed.into_iter().find(|file| !exported.contains(*file) && !self.files.contains_key(*file)) {
            Some(file) => Err(format!("it lacks {file}")),
            None => Ok(to),
        }
    }
}
