//! Bundles as folders.

use crate::disk::{self, Staged};
use crate::lettering::cut_fonts;
use crate::{Compiler, Error, Project, Result, problems};
use myrio_runtime::{Bundle, Fault};
use std::{fs, path::Path};

pub struct Exported {
    pub files: usize,
    pub bytes: usize,
    pub warnings: Vec<Fault>,
}

/// Writes the project as it stands, saved or not, and refuses one with errors. Fonts are cut down to
/// the characters that may be shown in them.
///
/// `bundle.ron` goes in last, so the folder always holds a whole bundle. Of the files that were there,
/// only those that the last export listed are removed.
pub fn export(project: &Project, compiler: &mut Compiler, folder: &Path) -> Result<Exported> {
    if folder.join(myrio_runtime::Settings::FILE).exists() {
        return Err(Error::file(
            folder,
            "this is a project's own folder; export to another, such as `export` inside it",
        ));
    }
    let mut compiled = compiler.waiting(|compiler| compiler.compile(project));
    let mut warnings = problems(project, &compiled);
    if warnings.iter().any(Fault::is_error) {
        return Err(Error::Faults(warnings));
    }
    let manifest = folder.join(Bundle::MANIFEST);
    let earlier = match fs::read(&manifest) {
        Ok(bytes) => {
            Bundle::listed_files(&bytes).map_err(|_| Error::file(&manifest, "it is in the way, and is not a bundle"))?
        }
        Err(_) => Vec::new(),
    };
    warnings.extend(cut_fonts(&mut compiled.bundle, project.registry()));
    let files = compiled.bundle.to_files(|bytes| blake3::hash(bytes).to_hex()[..16].to_owned());
    let is_there = |(name, bytes): &&(String, Vec<u8>)| fs::read(folder.join(name)).is_ok_and(|old| old == *bytes);
    for (name, bytes) in files.iter().filter(|file| !is_there(file)) {
        Staged::write(&folder.join(name), bytes)?.put_in_place()?;
    }
    let is_ours =
        |name: &str| fs::read(folder.join(name)).is_ok_and(|bytes| name.contains(&blake3::hash(&bytes).to_hex()[..16]));
    for stale in earlier.iter().filter(|name| files.iter().all(|(kept, _)| kept != *name) && is_ours(name)) {
        fs::remove_file(folder.join(stale)).map_err(|error| Error::file(&folder.join(stale), error))?;
    }
    Ok(Exported { files: files.len(), bytes: files.iter().map(|(_, bytes)| bytes.len()).sum(), warnings })
}

/// `folder` holds a `bundle.ron`.
pub fn load_bundle(folder: &Path) -> Result<Bundle> {
    let read = |name: &str| disk::read_at_most(&folder.join(name), disk::LARGEST_ART_FILE).map_err(|(_, cause)| cause);
    Bundle::load(read).map_err(|error| Error::file(folder, error))
}
