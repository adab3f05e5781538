//! Documents, edits, undo and saving, through what the editor calls.

mod actions;
mod any_edits;
mod copy_in;
mod fixture;
mod graph_edits;
mod graphs;
mod hierarchy;
mod live;
mod moves;
mod prefabs;
mod references;
mod renames;
mod saving;
mod text;
mod undo;
