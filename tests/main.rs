//! End-to-end tests of the real binary and window.

mod batching;
mod check;
mod commands;
mod export;
mod files;
mod pixels;
mod poses;
mod support;
mod traces;
