//! The editor, driven by mouse and keys.

mod debugger;
mod designer;
mod editing;
mod graphs;
mod real;
mod timeline;
mod walk;
