//! Animation state graphs, in three forms: a [`GraphDef`] as authored, a `Graph` with names turned into
//! indices and shared by every user, and an `Instance` with the small state of one Animator.

mod blend_space;
mod carry;
mod check;
mod choose;
mod condition;
mod cues;
mod definition;
mod explain;
mod fade;
mod instance;
mod keys;
mod link;
mod linked;
mod machine;
mod plan;
mod playhead;
mod status;
mod take;
mod travel;
mod tree;
mod variables;

pub use blend_space::blend_weights;
pub use condition::is_variable_name;
pub use definition::{
    ANY_STATE, GraphDef, LayerBlend, LayerDef, LinkDef, MachineDef, Mix, MixPart, MotionDef, Repeat, RootMotion,
    StateDef, SubGraph, VariableDef,
};
pub use explain::{Cause, Reason};
pub use fade::{Fade, FadeCurve};
pub use keys::Keys;
pub use linked::LinkId;
pub use status::{ClipStatus, LayerStatus, StateStatus};

pub(crate) use check::{Surroundings, check_logic};
pub(crate) use instance::{Instance, condition_holds};
pub(crate) use keys::FieldChannel;
pub(crate) use link::{Art, ClipSet, clip_name};
pub(crate) use linked::{Actions, Graph, LinkedClip, Origin};
pub(crate) use machine::{Notice, Scratch};
pub(crate) use plan::Motion;
