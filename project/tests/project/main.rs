//! Documents, edits, undo and saving, through what the editor calls.

mod actions;
mod any_edits;
mod copy_in;
mod fixture;
mod hierarchy;
mod live;
mod references;
mod saving;
mod text;
mod undo;
