//! Rhai scripts, through a world's public API.

// Shared with the runtime's tests, which use the rest of it.
#[allow(dead_code)]
#[macro_use]
#[path = "../../../../runtime/tests/runtime/support.rs"]
mod support;
#[path = "../../../../runtime/tests/runtime/scenario.rs"]
mod scenario;

mod bounds;
mod bundles;
mod determinism;
mod entities;
mod errors;
mod fields;
mod hooks;
mod imports;
mod maths;
mod rename;
mod stage;
