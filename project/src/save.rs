use crate::disk::{Staged, Stamp};
use crate::{Document, Error, Project, Result};
use myrio_runtime::Name;
use std::collections::BTreeSet;
use std::fs;

#[derive(Debug, Default)]
pub struct Saved {
    pub written: Vec<Name>,
    /// Files whose making was undone.
    pub removed: Vec<Name>,
    /// Files that another program had changed too, with where that program's version was put.
    pub set_aside: Vec<(Name, Name)>,
}

impl Project {
    pub fn is_unsaved(&self, path: &str) -> bool {
        self.document(path).map(Document::revision) != self.saved.get(path).copied()
    }

    pub fn unsaved(&self) -> BTreeSet<Name> {
        self.documents.keys().chain(self.saved.keys()).filter(|path| self.is_unsaved(path)).cloned().collect()
    }

    /// Writes the documents that were edited, and no others.
    ///
    /// All are written in full before any takes its place, so a full disk changes nothing, and after a crash
    /// each file is wholly old or wholly new.
    pub fn save(&mut self) -> Result<Saved> {
        self.commit();
        let (mut report, mut staged) = (Saved::default(), Vec::new());
        for path in self.unsaved() {
            let (file, text) = (self.root().join(&*path), self.document(&path).map(Document::text));
            let stamp = Stamp::of(&file);
            let old = stamp.map(|_| fs::read(&file).map_err(|error| Error::file(&file, error))).transpose()?;
            let is_same = old.as_deref() == text.as_deref().map(str::as_bytes);
            if let Some(theirs) = old.filter(|_| !is_same && stamp.as_ref() != self.on_disk.get(&path)) {
                let aside = self.unused_path(&path, ".theirs");
                Staged::write(&self.root().join(&*aside), &theirs)?.put_in_place()?;
                report.set_aside.push((path.clone(), aside));
            }
            let new = text.filter(|_| !is_same).map(|text| Staged::write(&file, text.as_bytes())).transpose()?;
            staged.push((path, file, new));
        }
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
                    file.exists()
                        .then(|| fs::remove_file(&file))
                        .transpose()
                        .map_err(|error| Error::file(&file, error))?;
                    self.on_disk.remove(&path);
                    self.saved.remove(&path);
                    report.removed.push(path);
                }
            }
        }
        Ok(report)
    }
}
