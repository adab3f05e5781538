//! Saving, and settling what was changed both here and on disk.

use crate::disk::{self, Staged, Stamp, write_whole};
use crate::{Document, Error, Project, Result};
use myrio_runtime::Name;
use std::collections::BTreeSet;
use std::{fs, path::Path};

/// What a save did.
#[derive(Debug, Default)]
pub struct Saved {
    /// Files whose bytes changed.
    pub written: Vec<Name>,
    /// Files whose making was undone.
    pub removed: Vec<Name>,
    /// Files that another program had changed too, with where that program's version was put.
    pub set_aside: Vec<(Name, Name)>,
}

/// Of a file that was changed both here and on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The unsaved edits.
    Mine,
    /// What is on disk.
    Theirs,
}

impl Project {
    pub(crate) fn is_edited(&self, path: &str) -> bool {
        self.document(path).map(Document::revision) != self.saved.get(path).copied()
    }

    /// Whether it was edited, made or moved since the last save.
    pub fn is_unsaved(&self, path: &str) -> bool {
        self.is_edited(path) || self.homes.contains_key(path)
    }

    /// Whether a save would change that file, or anything in that folder.
    pub fn has_unsaved_in(&self, path: &str) -> bool {
        let is_inside = |file: &Name| Path::new(&**file).starts_with(path);
        self.unsaved().iter().chain(self.homes.values()).any(is_inside)
    }

    /// The files with unsaved edits that, at the last refresh, another program had changed too.
    pub fn conflicts(&self) -> &[Name] {
        &self.conflicts
    }

    /// Goes on with one side of a conflict. Returns the file that the other has been written to.
    pub fn resolve(&mut self, path: &Name, kept: Side) -> Result<Name> {
        self.commit();
        let file = self.disk_path(path);
        let (stamp, theirs) = (Stamp::of(&file), fs::read(&file).map_err(|error| Error::file(&file, error))?);
        let aside = match kept {
            Side::Mine => self.set_aside(path, ".theirs", &theirs)?,
            Side::Theirs => {
                self.set_aside(path, ".mine", self.document(path).map(Document::text).unwrap_or_default().as_bytes())?
            }
        };
        match kept {
            Side::Mine => {
                // No undo leads to what is on disk now.
                let unreachable = self.next_revision();
                self.saved.insert(path.clone(), unreachable);
                self.on_disk.extend(stamp.map(|stamp| (path.clone(), stamp)));
            }
            Side::Theirs => self.read_again(path, stamp),
        }
        self.conflicts.retain(|other| other != path);
        Ok(aside)
    }

    pub(crate) fn set_aside(&self, path: &Name, suffix: &str, bytes: &[u8]) -> Result<Name> {
        let aside = self.unused_path(path, suffix);
        write_whole(&self.root().join(&*aside), bytes)?;
        Ok(aside)
    }

    fn move_files(&mut self) -> Result<()> {
        for (path, home) in self.homes.clone() {
            let (from, to) = (self.root().join(&*home), self.root().join(&*path));
            // Where letter case does not tell files apart, a file may be its own destination.
            if to.exists() && to.canonicalize().ok() != from.canonicalize().ok() {
                return Err(Error::file(
                    &to,
                    format!("{home} cannot be moved here, because another file has come since"),
                ));
            }
            // An edited document is written all the same, if another program has taken its file away.
            if from.exists() {
                let moved = fs::create_dir_all(to.parent().unwrap_or(&to)).and_then(|()| fs::rename(&from, &to));
                moved.map_err(|error| Error::io(&from, error))?;
            }
            self.homes.remove(&path);
            // Only a folder that is empty can be removed.
            from.ancestors().skip(1).take_while(|folder| *folder != self.root()).try_for_each(fs::remove_dir).ok();
        }
        Ok(())
    }

    /// All that a save would write, move or remove.
    pub fn unsaved(&self) -> BTreeSet<Name> {
        self.documents
            .keys()
            .chain(self.saved.keys())
            .chain(self.homes.keys())
            .filter(|path| self.is_unsaved(path))
            .cloned()
            .collect()
    }

    /// Writes the documents that were edited, and no others.
    ///
    /// All are written in full before any takes its place, so a full disk changes nothing, and after a crash
    /// each file is wholly old or wholly new.
    pub fn save(&mut self) -> Result<Saved> {
        self.commit();
        let (mut report, mut staged) = (Saved::default(), Vec::new());
        for path in self.unsaved().into_iter().filter(|path| self.is_edited(path)) {
            let (file, text) = (self.root().join(&*path), self.document(&path).map(Document::text));
            let (home, stamp) = (self.disk_path(&path), Stamp::of(&self.disk_path(&path)));
            let old = stamp.map(|_| fs::read(&home).map_err(|error| Error::file(&home, error))).transpose()?;
            let is_same = old.as_deref() == text.as_deref().map(str::as_bytes);
            if let Some(theirs) = old.filter(|_| !is_same && stamp.as_ref() != self.on_disk.get(&path)) {
                report.set_aside.push((path.clone(), self.set_aside(&path, ".theirs", &theirs)?));
            }
            let new = text.filter(|_| !is_same).map(|text| Staged::write(&file, text.as_bytes())).transpose()?;
            staged.push((path, file, new));
        }
        self.move_files()?;
        self.conflicts.clear();
        for (path, file, new) in staged {
            report.written.extend(new.is_some().then(|| path.clone()));
            new.map(Staged::put_in_place).transpose()?;
            match self.document(&path).map(Document::revision) {
                Some(revision) => {
                    self.on_disk.extend(Stamp::of(&file).map(|stamp| (path.clone(), stamp)));
                    self.saved.insert(path, revision);
                }
                // It was made and saved, and its making has been undone.
                None => {
                    disk::remove(&file)?;
                    self.on_disk.remove(&path);
                    self.saved.remove(&path);
                    report.removed.push(path);
                }
            }
        }
        // Until its folder is synced, a power cut can undo a rename. Windows cannot open a folder, nor needs to.
        let folders = report.written.iter().filter_map(|path| Some(self.root().join(Path::new(&**path).parent()?)));
        for folder in BTreeSet::from_iter(folders) {
            _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(report)
    }
}
