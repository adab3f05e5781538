//! The Myriorama editor and command line. A game with Rust scripts makes its own `myrio` by calling [`run`]
//! with a registry that has them.

#![warn(missing_docs)]

pub mod app;
mod cli;
mod counters;
mod installation;
mod preview;
mod sizes;
mod web;

pub use cli::run;

use std::path::PathBuf;

/// The built-in components, Lottie, physics, text and Rhai scripts.
pub fn standard_registry() -> myrio_runtime::Registry {
    let mut registry = myrio_runtime::Registry::new();
    myrio_lottie::register(&mut registry);
    myrio_physics::register(&mut registry);
    registry.add_language(myrio_rhai::Rhai);
    myrio_text::register(&mut registry);
    registry
}

/// Where the user's own data goes, which is in no project.
#[derive(Clone, Default)]
pub struct UserFolders {
    /// For art that was slow to import. Without one, it is imported each time.
    pub imports: Option<PathBuf>,
    /// For unsaved edits. Without one, a crash loses them.
    pub unsaved: Option<PathBuf>,
}

impl UserFolders {
    fn of_system() -> Self {
        let inside = |name| installation::user_folder(name).ok();
        Self { imports: inside("imports"), unsaved: inside("unsaved") }
    }
}

fn import_cache() -> Option<PathBuf> {
    UserFolders::of_system().imports
}
