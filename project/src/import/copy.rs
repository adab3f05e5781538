//! Bringing files from elsewhere into a project.

use super::{art, find_near, name_and_kind, read_file};
use crate::disk::{self, Staged};
use crate::{Error, FileKind, Project, Result, ops::title_of};
use myrio_runtime::Name;
use std::{collections::BTreeMap, fs, path::Path};

impl Project {
    /// Copies a file in, with the files that it refers to, and returns its path in the project.
    /// Nothing is overwritten, and art that cannot be read is refused.
    pub fn copy_in(&mut self, source: &Path) -> Result<Name> {
        let (name, kind) = name_and_kind(source, self.registry())?;
        if let Some(path) = self.path_inside(source) {
            return Ok(path);
        }
        let bytes = read_file(source)?;
        let mut companions = BTreeMap::new();
        if kind.is_art() {
            let mut find = |other: &str| {
                find_near(source, other).inspect(|found| _ = companions.insert(other.to_owned(), found.bytes.clone()))
            };
            art(&name, kind, bytes.clone(), super::Detail::SizeOnly, &mut find)
                .map_err(|fault| Error::file(source, fault.message))?;
        }
        let folder = match kind {
            FileKind::Image
            | FileKind::Model
            | FileKind::Skeleton
            | FileKind::Flipbook
            | FileKind::Lottie
            | FileKind::Font => "art/",
            FileKind::Sound => "sounds/",
            FileKind::Script => "scripts/",
            FileKind::Material => "materials/",
            FileKind::Shader => "shaders/",
            FileKind::Clip => "clips/",
            FileKind::Data => "data/",
            FileKind::Graph => "graphs/",
            FileKind::Prefab => "prefabs/",
            FileKind::Scene | FileKind::Inputs | FileKind::Test => "",
            FileKind::Settings => return Err(Error::file(source, "this is another project; open it instead")),
        };
        let (title, suffix) = name.split_at(name.len().min(title_of(&name.replace('#', "_")).len()));
        // The companions' names are written inside the file, so on a clash they all go in a folder of their own.
        let plan = |attempt: usize| {
            let (prefix, own) = match attempt {
                1 => (folder.to_owned(), name.to_string()),
                _ if companions.is_empty() => (folder.to_owned(), format!("{title}_{attempt}{suffix}")),
                _ => (format!("{folder}{title}_{attempt}/"), name.to_string()),
            };
            let others = companions.iter().map(|(other, bytes)| (format!("{prefix}{other}"), bytes));
            others.chain([(format!("{prefix}{own}"), &bytes)]).collect::<Vec<_>>()
        };
        let is_there =
            |(path, bytes): &(String, &Vec<u8>)| fs::read(self.root().join(path)).is_ok_and(|old| old == **bytes);
        let fits = |file: &(String, &Vec<u8>)| is_there(file) || *self.unused_path(&file.0, "") == file.0;
        let files = (1..).map(plan).find(|files| files.iter().all(fits)).unwrap_or_default();
        let new = files.iter().filter(|file| !is_there(file));
        let staged: Vec<_> =
            new.map(|(path, bytes)| Staged::write(&self.root().join(path), bytes)).collect::<Result<_>>()?;
        staged.into_iter().try_for_each(Staged::put_in_place)?;
        self.refresh();
        Ok(files.last().map(|(path, _)| path.as_str().into()).unwrap_or_default())
    }

    fn path_inside(&mut self, source: &Path) -> Option<Name> {
        disk::is_within(self.root(), source).then(|| self.refresh())?;
        let (root, source) = (self.root().canonicalize().ok()?, source.canonicalize().ok()?);
        self.file_named(source.strip_prefix(root).ok()?.to_str()?).cloned()
    }
}
