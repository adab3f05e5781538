//! The editor, driven by mouse and keys.

mod canvas;
mod debugger;
mod designer;
mod editing;
mod files;
mod graphs;
mod habits;
mod layout;
mod real;
mod safety;
mod skeletons;
mod snapshots;
mod soak;
mod tables;
mod terrain;
mod text;
mod timeline;
mod walk;
