//! The runtime, through its public API, with bundles built in code.

#[macro_use]
mod support;

mod actor;
mod checker;
mod determinism;
mod drawing;
mod fades;
mod files;
mod joints;
mod links;
mod prefabs;
mod scenario;
mod scripts;
mod terrain;
mod tree;
