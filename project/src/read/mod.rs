//! What documents mean: each kind of file, read into the runtime's definitions.
//!
//! Only the shape is checked here. Names are checked by the runtime, which has to for bundles anyway.
//! Each reader returns what it could read, and its faults.

mod action;
mod clip;
mod cursor;
mod data;
mod entity;
mod graph;
mod inputs;
mod material;
mod motion;
mod settings;
mod shader;
mod test;

pub(crate) use clip::{CLIP_FIELDS, one_track};
pub use clip::{EASES, clip};
pub(crate) use data::{COLUMN_FIELDS, data_columns};
pub use data::{column_kinds, data};
pub use entity::entity;
pub(crate) use entity::scene_root;
pub use graph::{FADE_CURVES, LAYER_BLENDS, ROOT_MOTIONS, graph, machine};
pub(crate) use graph::{LAYER_FIELDS, LINK_FIELDS, MACHINE_FIELDS, STATE_FIELDS};
pub(crate) use graph::{lone_link, lone_state};
pub use inputs::{Inputs, Scenario, inputs, inputs_file};
pub use material::{MaterialPart, material};
pub use motion::spare_motions;
pub(crate) use settings::plan;
pub use settings::settings;
pub(crate) use shader::LARGEST_SHADER;
pub use shader::{shader, shader_component};
pub use test::{Test, test};
