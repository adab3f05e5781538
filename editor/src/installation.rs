//! What comes with the program: the samples, and the source that games and web players are built from.
//! A checkout of the user's own is used in place. A release, or Cargo's cache, is only ever copied from.

use anyhow::{Context, Result, ensure};
use myrio_project::export::content_hash;
use myrio_runtime::Settings;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};
use walkdir::WalkDir;

/// The folders of a checkout that no build reads.
const NOT_BUILT: [&str; 6] = ["art", "benches", "docs", "scenes", "scripts", "tests"];

/// Where this program was built from. It may be gone.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(""))
}

/// Beside the program itself, and not a link to it.
pub fn beside_program(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.canonicalize()?.with_file_name(name))
}

/// In the user's data folder.
pub fn user_folder(name: &str) -> Result<PathBuf> {
    Ok(eframe::storage_dir(crate::app::NAME).context("there is no home folder")?.join(name))
}

/// The layout of a checkout, or the parts of one that a release has.
pub struct Installation {
    pub source: PathBuf,
    samples: PathBuf,
    pub is_users_own: bool,
}

impl Installation {
    pub fn find() -> Result<Self> {
        let of_checkout = |source: PathBuf, is_users_own| Self { samples: source.join("scenes"), source, is_users_own };
        let source = beside_program("source")?;
        if is_source(&source) {
            return Ok(Self { source, samples: beside_program("scenes")?, is_users_own: false });
        }
        let kept = user_folder("source")?.join(content_hash(checkout().as_os_str().as_encoded_bytes()));
        // Cargo marks the checkouts in its cache, and deletes those that it has not used for a month.
        if checkout().join(".cargo-ok").exists() {
            keep(checkout(), &kept, |name| !is_hidden(name))?;
        }
        if is_source(&kept) {
            return Ok(of_checkout(kept, false));
        }
        ensure!(
            is_source(checkout()),
            "this myrio has no `source` folder beside it, and its source is no longer in {}; install it again",
            checkout().display()
        );
        Ok(of_checkout(checkout().into(), true))
    }

    /// In order of name.
    pub fn samples(&self) -> Vec<Sample> {
        let entries = WalkDir::new(&self.samples).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
        let sample = |entry: walkdir::DirEntry| {
            let (name, original) = (entry.file_name().to_str()?.to_owned(), entry.into_path());
            let folder = if self.is_users_own { original.clone() } else { user_folder("samples").ok()?.join(&name) };
            Some(Sample { name, original, folder })
        };
        entries.filter(|entry| entry.path().join(Settings::FILE).is_file()).filter_map(sample).collect()
    }

    /// As much of the source as Cargo needs to build the crates.
    pub fn crates(&self) -> Result<Files> {
        Files::read(&self.source, |name| !is_hidden(name) && !NOT_BUILT.iter().any(|folder| name == *folder))
    }
}

pub fn is_source(folder: &Path) -> bool {
    ["Cargo.lock", "runtime/Cargo.toml"].iter().all(|file| folder.join(file).is_file())
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

#[derive(Clone)]
pub struct Sample {
    pub name: String,
    /// Where the editor opens it.
    pub folder: PathBuf,
    original: PathBuf,
}

impl Sample {
    /// Copies it to its folder the first time. After that, the user's edits are there.
    pub fn make_editable(&self) -> Result<()> {
        keep(&self.original, &self.folder, |_| true)
    }

    pub fn files(&self) -> Result<Files> {
        Files::read(&self.original, |_| true)
    }
}

/// Contents by relative path. Permissions are left behind, since an installed file may be read-only.
#[derive(Default)]
pub struct Files(Vec<(PathBuf, Vec<u8>)>);

impl Files {
    /// `is_wanted` chooses among the folder's own entries.
    fn read(folder: &Path, is_wanted: impl Fn(&OsStr) -> bool) -> Result<Self> {
        let mut files = Self::default();
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() != 1 || is_wanted(entry.file_name())) {
            let path = entry?.into_path();
            if !path.is_dir() {
                files.add(path.strip_prefix(folder)?, fs::read(&path).with_context(|| path.display().to_string())?);
            }
        }
        Ok(files)
    }

    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.0.push((path.into(), bytes.into()));
    }

    pub fn add_under(&mut self, folder: &str, files: Self) {
        files.0.into_iter().for_each(|(path, bytes)| self.add(Path::new(folder).join(path), bytes));
    }

    pub fn refuse_to_overwrite(&self, folder: &Path) -> Result<()> {
        for (file, _) in &self.0 {
            ensure!(!folder.join(file).exists(), "{}: it has a {} already", folder.display(), file.display());
        }
        Ok(())
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for (file, bytes) in &self.0 {
            let path = folder.join(file);
            let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, bytes));
            written.with_context(|| path.display().to_string())?;
        }
        Ok(())
    }
}

/// Makes `copy` unless it is there. It appears whole or not at all.
fn keep(original: &Path, copy: &Path, is_wanted: impl Fn(&OsStr) -> bool) -> Result<()> {
    if copy.exists() {
        return Ok(());
    }
    let (parent, name) = (copy.parent().unwrap_or(copy), || copy.display().to_string());
    let staged = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent)).with_context(name)?;
    Files::read(original, is_wanted)?.write(staged.path())?;
    // Another myrio may have got there first.
    fs::rename(staged.path(), copy).or_else(|error| copy.exists().then_some(()).ok_or(error)).with_context(name)
}
