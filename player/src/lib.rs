//! Plays a Myriorama export in a window or a web page.
//!
//! A [`Game`] is all of that but the platform: it loads bundles, changes scene and keeps the store. It asks for files
//! and is given their bytes, so the window, the page and a test drive the same code.

#![warn(missing_docs)]

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod display;
mod game;
mod launch;
pub mod page;
pub mod patch;
mod sound;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Files, Speaker, play, play_export, play_game};
pub use game::{Alive, CachePolicy, Clock, CoverStage, Device, Game, Notice, Options, Request, Visit};
pub use launch::Launch;
pub use sound::{Cue, Soundtrack};

use myrio_runtime::Flicks;

/// After a stall, a live host drops wall time. It never drops ticks.
pub const LONGEST_FRAME: Flicks = Flicks(Flicks::SECOND.0 / 4);

/// Why a game could not be shown.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No window or surface could be made, for the reason given.
    #[error("there is nowhere to draw: {0}")]
    Window(String),
    /// No GPU could be opened for it.
    #[error(transparent)]
    Gpu(#[from] myrio_render::Error),
    /// The export could not be loaded, or its scene entered.
    #[error(transparent)]
    Game(#[from] myrio_runtime::Error),
}

fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

/// As export names files.
fn content_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

/// All that the `main` of a web player does. The page then makes games with this registry. Elsewhere it does nothing.
#[cfg_attr(not(target_arch = "wasm32"), expect(unused_variables))]
pub fn play_in_page(registry: fn() -> myrio_runtime::Registry) {
    #[cfg(target_arch = "wasm32")]
    web::start(registry);
}

/// As `collect`, which for a `BTreeMap` sorts first, and so adds a sort of that type to a web player.
fn gathered<T, C: Default + Extend<T>>(items: impl Iterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}
