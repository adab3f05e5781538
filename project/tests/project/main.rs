//! Documents, edits, undo and saving, through what the editor calls.

mod actions;
mod any_edits;
mod copy_in;
mod fixture;
mod graph_edits;
mod graphs;
mod hierarchy;
mod live;
mod merge;
mod merge_any;
mod references;
mod renames;
mod saving;
mod text;
mod undo;
