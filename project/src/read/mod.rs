//! What documents mean: each kind of file, read into the runtime's definitions.
//!
//! Only the shape is checked here. Names are checked by the runtime, which has to for bundles anyway.
//! Each reader returns what it could read, and its faults.

mod clip;
mod cursor;
mod entity;
mod graph;
mod inputs;
mod settings;

pub use clip::clip;
pub use entity::entity;
pub(crate) use entity::scene_root;
pub use graph::graph;
pub use inputs::{Inputs, inputs, inputs_file};
pub use settings::settings;
