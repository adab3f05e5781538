//! End-to-end tests of the real binary and window.

mod check;
mod commands;
mod export;
mod files;
mod pixels;
mod poses;
mod recordings;
mod renderer;
mod rigs;
mod support;
mod traces;
mod window;
