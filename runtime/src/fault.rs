//! What can go wrong: an [`Error`] refuses one call, and a [`Fault`] is a mistake in authored content.

use crate::Name;
use std::fmt;

/// Why a call was refused. It prints as a message for people.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A file could not be had, or is not what it should be.
    #[error("{file}: {cause}")]
    Unreadable {
        /// Its name, and for an asset's file the asset's path too.
        file: String,
        /// In words.
        cause: String,
    },
    /// The content has errors. They print one to a line.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Faults(Vec<Fault>),
    /// An argument was not accepted, for the reason given.
    #[error("{0}")]
    Refused(String),
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

/// How much a [`Fault`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// [`World::new`](crate::World::new) refuses content that has one.
    Error,
    /// The content plays, but perhaps not as was meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// One step of the way from a file's root to a value in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A field or map key. In a list, the entity with this id or the component with this name.
    Key(Name),
    /// An item of a list, counted from 0.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<&Name> for Step {
    fn from(key: &Name) -> Self {
        Self::Key(key.clone())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Builds a `Vec<Step>` from keys and indices: `place!["layers", 0, "start"]`.
#[macro_export]
macro_rules! place {
    ($($step:expr),* $(,)?) => { Vec::<$crate::Step>::from([$($crate::Step::from($step)),*]) };
}

/// A mistake in authored content, and where it was made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fault {
    /// Whether the content can play all the same.
    pub severity: Severity,
    /// The source file, by its path from the project's root.
    pub file: Name,
    /// Counted from 1. A world knows only the place; a project works out the line.
    pub line: Option<usize>,
    /// The way from the file's root to the value. Empty for the file as a whole.
    pub place: Vec<Step>,
    /// A fixed word for its kind, such as `missing-file`, for programs to match.
    pub code: &'static str,
    /// For people. It does not repeat the file or the line.
    pub message: String,
    /// For `missing-file`, the path that was asked for.
    pub missing_file: Option<Name>,
}

impl Fault {
    /// One with no line yet.
    pub fn error(code: &'static str, file: &Name, place: Vec<Step>, message: impl Into<String>) -> Self {
        let (severity, file, message) = (Severity::Error, file.clone(), message.into());
        Self { severity, file, line: None, place, code, message, missing_file: None }
    }

    /// As [`Fault::error`], for what does not stop play.
    pub fn warning(code: &'static str, file: &Name, place: Vec<Step>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, file, place, message) }
    }

    /// The same fault, with a line that is counted from 1.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            return write!(out, "{}:{line}: {}: {} [{}]", self.file, self.severity, self.message, self.code);
        }
        write!(out, "{}", self.file)?;
        for (index, step) in self.place.iter().enumerate() {
            match step {
                Step::Key(key) => write!(out, "{}{key}", if index == 0 { ", " } else { "." })?,
                Step::Index(index) => write!(out, "[{index}]")?,
            }
        }
        write!(out, ": {}", self.message)
    }
}

/// Why a value or a name was not accepted, before it is known where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// As [`Fault::code`].
    pub code: &'static str,
    /// For people, with the likely name where one was misspelt.
    pub message: String,
    /// For `missing-file`, the path that was asked for.
    pub missing_file: Option<Name>,
}

impl Refusal {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), missing_file: None }
    }

    pub(crate) fn at(self, file: &Name, place: Vec<Step>) -> Fault {
        Fault { missing_file: self.missing_file, ..Fault::error(self.code, file, place, self.message) }
    }

    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.message)
    }
}

/// `; did you mean "x"?` if one of `known` is close to `name`, and otherwise nothing.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    suggest(name, &mut known.into_iter())
}

fn suggest(name: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    // Bounded, so that many faults among many names stay quick.
    const MOST_COMPARED: usize = 2000;
    let name = name.to_ascii_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 3);
    let candidates = known.take(MOST_COMPARED).filter(|other| other.len().abs_diff(name.len()) <= 9);
    let closest = candidates.map(|other| (strsim::osa_distance(&name, &other.to_ascii_lowercase()), other)).min();
    match closest {
        Some((distance, other)) if distance <= allowed => format!("; did you mean \"{other}\"?"),
        _ => String::new(),
    }
}
