//! Export: checking a project, packing its named bundles, and writing them to a folder.

mod astc;
mod atlases;
mod folder;
mod names;
mod pack;
mod plan;
mod reach;
mod textures;

pub use folder::Extra;
pub use pack::{Checked, Packed, Progress, content_hash};
pub use plan::{Budgets, BundlePlan, Plan};

use crate::{Compiler, Error, Project, Result, disk};
use myrio_runtime::{Bundle, Fault};
use std::path::Path;

/// What an export wrote.
pub struct Exported {
    /// How many files it has, changed or not.
    pub files: usize,
    /// Their size in all.
    pub bytes: usize,
    /// The project's problems that did not stop it.
    pub warnings: Vec<Fault>,
    /// Starter files of which the folder has a user's own version.
    pub kept: Vec<String>,
}

/// Writes the project as it stands, saved or not, and refuses one with errors.
pub fn export(project: &Project, compiler: &mut Compiler, folder: &Path) -> Result<Exported> {
    Checked::new(project, compiler)?.write(folder, Vec::new(), &|_, _| {})
}

impl Checked {
    /// Packs it, and writes it with its typed names and `extras`.
    pub fn write(self, folder: &Path, mut extras: Vec<Extra>, progress: Progress) -> Result<Exported> {
        let packed = self.pack(folder::inspect(folder)?.map(|_| folder), progress);
        extras.extend(
            ["names.rs", "names.ts"].into_iter().zip(self.typed_names()).map(|(name, text)| Extra::new(name, text)),
        );
        let kept = folder::write(folder, &packed, &extras)?;
        let lengths = packed.files.values().chain(extras.iter().map(|extra| &extra.bytes)).map(Vec::len);
        let bytes = lengths.sum::<usize>() + packed.manifest.to_bytes().len();
        Ok(Exported { files: packed.files.len() + extras.len() + 1, bytes, warnings: self.warnings, kept })
    }
}

/// `folder` holds a `bundle.ron`.
pub fn load_bundle(folder: &Path) -> Result<Bundle> {
    Bundle::load(|name| read_bundle_file(folder, name)).map_err(|error| Error::file(folder, error))
}

/// Reads one file of the export in `folder`, or says why it cannot.
pub fn read_bundle_file(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    let path = folder.join(name);
    if path.is_symlink() && !disk::is_within(if folder == Path::new("") { Path::new(".") } else { folder }, &path) {
        return Err("it is a link that leads outside the bundle's folder".into());
    }
    disk::read_at_most(&path, disk::LARGEST_ART_FILE).map_err(|(_, cause)| cause)
}
