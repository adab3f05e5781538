//! Documents, edits, undo and saving, through what the editor calls.

mod actions;
mod any_edits;
mod art;
mod broken;
mod copy_in;
mod data;
mod fixture;
mod graph_edits;
mod graphs;
mod hierarchy;
mod live;
mod merge;
mod merge_any;
mod moves;
mod prefabs;
#[path = "../../../tests/processes.rs"]
mod processes;
mod recovery;
mod references;
mod renames;
mod saving;
mod scripts;
mod skeletons;
mod text;
mod undo;
