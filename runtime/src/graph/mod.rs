//! Animation state graphs, in three forms: a [`GraphDef`] as authored, a `Graph` with names turned into
//! indices and shared by every user, and an `Instance` with the small state of one Animator.

mod condition;
mod definition;
mod instance;
mod keys;
mod link;
mod machine;
mod playhead;

pub use condition::is_variable_name;
pub use definition::{ANY_STATE, GraphDef, LayerDef, LinkDef, Repeat, StateDef, VariableDef};
pub use instance::{LayerStatus, StateStatus};

pub(crate) use instance::Instance;
pub(crate) use keys::FieldChannel;
pub(crate) use link::Graph;
pub(crate) use machine::{Motion, Notice};
