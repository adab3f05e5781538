//! The editor, driven by mouse and keys.

mod debugger;
mod designer;
mod editing;
mod files;
mod graphs;
mod habits;
mod layout;
mod real;
mod skeletons;
mod snapshots;
mod tables;
mod text;
mod timeline;
mod walk;
