//! The editor, driven by mouse and keys.

mod designer;
mod editing;
mod real;
mod walk;
