//! The Myriorama editor and command line. A game with Rust scripts makes its own `myrio` by calling [`run`]
//! with a registry that has them.

pub mod app;
mod cli;
mod counters;
mod installation;
mod preview;
mod sizes;
mod web;

pub use cli::run;

/// The built-in components, Lottie, physics, text and Rhai scripts.
pub fn standard_registry() -> myrio_runtime::Registry {
    let mut registry = myrio_runtime::Registry::new();
    myrio_lottie::register(&mut registry);
    myrio_physics::register(&mut registry);
    registry.add_language(myrio_rhai::Rhai);
    myrio_text::register(&mut registry);
    registry
}

/// The user's folder for imported art.
fn import_cache() -> Option<std::path::PathBuf> {
    eframe::storage_dir(app::NAME).map(|folder| folder.join("imports"))
}
