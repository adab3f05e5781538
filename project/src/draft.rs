//! All that is unsaved in a project, as data that can be stored and put back.

use crate::disk::Stamp;
use crate::{Document, Edit, FileKind, Project, Result};
use myrio_runtime::Name;
use serde::{Deserialize, Serialize, Serializer};
use std::path::PathBuf;

/// A document that is printed only as it is stored, which another thread does.
pub(crate) struct Unprinted(Document);

impl Serialize for Unprinted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.text())
    }
}

#[derive(Serialize, Deserialize)]
enum Content<Text> {
    /// The file was only moved.
    Unchanged,
    Edited(Text),
    /// It was made and saved, and its making has been undone.
    Removed,
}

#[derive(Serialize, Deserialize)]
struct UnsavedFile<Text> {
    path: Name,
    /// Where it lay, if it was moved.
    home: Option<Name>,
    /// Of the version on disk that the edits began from.
    stamp: Option<Stamp>,
    content: Content<Text>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Draft<Text = String> {
    version: u32,
    project: String,
    files: Vec<UnsavedFile<Text>>,
}

impl Draft<Unprinted> {
    /// `None` if all is saved.
    pub fn of(project: &Project) -> Option<Self> {
        let file = |path: Name| UnsavedFile {
            home: project.homes.get(&path).cloned(),
            stamp: project.on_disk.get(&path).copied(),
            content: match project.document(&path) {
                _ if !project.is_edited(&path) => Content::Unchanged,
                Some(document) => Content::Edited(Unprinted(document.clone())),
                None => Content::Removed,
            },
            path,
        };
        let files = Vec::from_iter(project.unsaved().into_iter().map(file));
        let project = project.full_root().display().to_string();
        (!files.is_empty()).then_some(Self { version: Draft::VERSION, project, files })
    }
}

impl UnsavedFile<String> {
    /// A save that was cut short may have moved it already.
    fn home_in(&self, project: &Project) -> Option<&Name> {
        let is_there = |path: &Name| project.on_disk.contains_key(path);
        self.home.as_ref().filter(|home| is_there(home) && !is_there(&self.path))
    }

    fn differs_from(&self, project: &Project) -> bool {
        let path = self.home_in(project).unwrap_or(&self.path);
        match &self.content {
            Content::Unchanged => false,
            Content::Edited(text) => !project.script(path).is_ok_and(|now| now == *text),
            Content::Removed => self.stamp.is_some() && project.on_disk.get(path) == self.stamp.as_ref(),
        }
    }
}

impl Draft {
    const VERSION: u32 = 1;

    /// Migrations of older versions go here.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        match serde_json::from_slice::<Versioned>(bytes).map_err(|error| error.to_string())?.version {
            Self::VERSION => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            other => Err(format!("it is of version {other}; this Myriorama reads version {}", Self::VERSION)),
        }
    }

    pub fn project(&self) -> PathBuf {
        self.project.clone().into()
    }

    /// The files that restoring it would change.
    pub fn news_for(&self, project: &Project) -> Vec<Name> {
        let is_news = |file: &&UnsavedFile<_>| file.home_in(project).is_some() || file.differs_from(project);
        self.files.iter().filter(is_news).map(|file| file.path.clone()).collect()
    }

    /// As one step of undo. A file that has changed on disk since becomes one of the project's conflicts.
    pub fn restore(&self, project: &mut Project) -> Result<()> {
        let restored = self.files.iter().try_for_each(|file| restore_file(project, file));
        project.commit();
        project.refresh();
        restored
    }
}

fn restore_file(project: &mut Project, file: &UnsavedFile<String>) -> Result<()> {
    const LABEL: &str = "Restore unsaved edits";
    let (path, differs) = (&file.path, file.differs_from(project));
    if let Some(home) = file.home_in(project) {
        project.edit(LABEL, home, Edit::Move(path.clone()));
    }
    if !differs {
        return Ok(());
    }
    let Content::Edited(text) = &file.content else {
        project.edit(LABEL, path, Edit::File(None));
        return Ok(());
    };
    let kind = project.kind_of(path).unwrap_or(FileKind::Script);
    let document = match kind.is_code() {
        true => Ok(Document::of_script(text, 0)),
        false => Document::parse(path, kind, text.as_bytes()),
    };
    match document {
        // Where two editors ended with edits to one file, the first to be restored stays.
        _ if project.is_edited(path) => return project.set_aside(path, ".mine", text.as_bytes()).map(drop),
        Ok(_) if kind.is_code() && project.script(path).is_ok() => project.set_script(LABEL, path, text),
        Ok(document) => project.edit(LABEL, path, Edit::File(Some(document.into()))),
        Err(_) => return project.set_aside(path, ".mine", text.as_bytes()).map(drop),
    }
    match file.stamp {
        Some(stamp) if project.on_disk.contains_key(path) => project.on_disk.insert(path.clone(), stamp),
        _ => project.on_disk.remove(path),
    };
    Ok(())
}
