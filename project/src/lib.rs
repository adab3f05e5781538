//! A Myriorama project: its documents, edits and undo, the import of art, the compiler, checks and export.
//!
//! Source files become [`Document`]s, a [`Compiler`] turns those into a bundle, and a [`LiveScene`] keeps a
//! paused world in step with each edit.

#![warn(missing_docs)]

mod check;
mod compile;
mod disk;
mod document;
mod draft;
mod edit;
pub mod export;
mod history;
pub mod import;
mod importer;
mod kind;
mod lettering;
mod live;
pub mod merge;
mod node;
pub mod ops;
mod project;
pub mod read;
pub mod recovery;
mod replay;
mod save;
mod schema;
mod script;
mod starter;
mod text;
mod version;

pub use check::{bundle_faults, explain, problems};
pub use compile::{Compiled, Compiler};
pub use disk::write_whole;
pub use document::Document;
pub use edit::{Changes, Edit};
pub use export::{Exported, export, load_bundle, read_bundle_file};
pub use kind::FileKind;
pub use lettering::missing_glyphs;
pub use live::LiveScene;
pub use node::Node;
pub use project::Project;
pub use replay::{Difference, item_node};
pub use save::{Saved, Side};

use myrio_runtime::Fault;
use std::{fmt::Display, path::Path};

/// Why something could not be done. Its text is for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or folder could not be used.
    #[error("{path}: {cause}")]
    File {
        /// As it was given.
        path: String,
        /// A clause, in lower case.
        cause: String,
    },
    /// The project has errors.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Faults(Vec<Fault>),
    /// An edit makes no sense, and nothing was changed.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.display().to_string(), cause: cause.to_string() }
    }

    /// Of a write, in words that say what to mend.
    pub(crate) fn io(path: &Path, error: std::io::Error) -> Self {
        use std::io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded => Self::file(path, "the disk is full"),
            PermissionDenied | ReadOnlyFilesystem => Self::file(path, "it, or its folder, is read-only"),
            _ => Self::file(path, error),
        }
    }
}

/// With this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
