//! The runtime, through its public API, with bundles built in code.

#[macro_use]
mod support;

mod actions;
mod actor;
mod attachments;
mod blend_trees;
mod canvas;
mod checker;
mod determinism;
mod drawing;
mod edits;
mod explain;
mod fades;
mod figure;
mod files;
mod joints;
mod kept;
mod layers;
mod links;
mod materials;
mod models;
mod parts;
mod phase;
mod prefabs;
mod ranges;
mod recording;
mod root_motion;
mod scenario;
mod scripts;
mod speed;
mod sub_graphs;
mod terrain;
mod travel;
mod tree;
