//! The editor, driven by mouse and keys.

mod debugger;
mod designer;
mod editing;
mod files;
mod graphs;
mod habits;
mod layout;
mod real;
mod timeline;
mod walk;
