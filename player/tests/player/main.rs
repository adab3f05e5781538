//! Stored formats and bad input, through the runtime and the player with every plugin.

// Shared with the runtime's tests, which use the rest of it.
#[allow(dead_code)]
#[macro_use]
#[path = "../../../runtime/tests/runtime/support.rs"]
mod support;

mod formats;
mod mutate;
mod numbers;
#[path = "../../../tests/processes.rs"]
mod processes;
mod refusals;
mod runaways;
mod sample;
mod soak;
mod trials;
