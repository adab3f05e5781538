//! Lets the editor watch a running game, set its variables and push edits to it.
//!
//! Nothing listens until the game opens a [`Listener`]. That takes connections from the same machine only,
//! and only from an editor that has its token.
//!
//! ```no_run
//! # let mut world = myrio_runtime::World::vacant();
//! # let frame = myrio_runtime::Flicks::ZERO;
//! let mut listener = myrio_attach::Listener::open(0)?;
//! println!("Attach to {}", listener.invitation());
//! loop {
//!     world.step(frame);
//!     listener.serve(&mut world);
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

#![warn(missing_docs)]

#[cfg(not(target_arch = "wasm32"))]
mod editor;
#[cfg(not(target_arch = "wasm32"))]
mod game;
mod inspection;
mod message;
mod relay;
#[cfg(not(target_arch = "wasm32"))]
mod wire;

pub use inspection::{Inspection, Watch};
pub use message::Report;
pub use relay::Probe;
#[cfg(not(target_arch = "wasm32"))]
pub use {editor::Attachment, game::Listener};
