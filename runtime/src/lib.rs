//! Loads a Myriorama bundle from bytes and plays it. There is no GPU or window here: a [`World`]
//! puts out [`Event`]s and a [`draw::DrawList`].
//!
//! ```no_run
//! use myrio_runtime::{Bundle, Flicks, Registry, World};
//!
//! let bundle = Bundle::load(|name| std::fs::read(format!("out/{name}")))?;
//! let mut world = World::new(&bundle, &Registry::new())?;
//! let hero = world.find("Hero")?;
//! world.set(hero, "speed", 3.0)?;
//! for event in world.step(Flicks::from_seconds(2.0)) {
//!     println!("{event}");
//! }
//! # Ok::<(), myrio_runtime::Error>(())
//! ```

#![warn(missing_docs)]

// Lets the derives name this crate from inside it.
extern crate self as myrio_runtime;

mod action;
pub mod asset;
mod bundle;
pub mod canvas;
pub mod components;
pub mod draw;
mod easing;
mod event;
mod fault;
mod field;
pub mod flipbook;
mod format;
pub mod graph;
mod journal;
pub mod limits;
#[doc(hidden)]
pub mod part;
pub mod pose;
pub mod recording;
mod registry;
mod schedule;
mod script;
pub mod skeleton;
mod sort;
mod system;
mod time;
mod trace;
mod world;
mod zone;

pub use action::Action;
pub use bundle::{Atlas, Atlases, Bundle, Entry, Listing, Manifest, Settings, WhenHidden, from_ron};
pub use easing::Easing;
pub use event::{Event, EventKind, GameState, Input};
pub use fault::{Error, Fault, Refusal, Severity, Step, did_you_mean};
#[doc(hidden)]
pub use field::declared;
pub use field::{Address, Color, Field, FieldType, Fields, Guarded, Kind, Part, Record, Schema, Table, Value};
pub use format::Format;
pub use glam;
pub use journal::{Bookmark, Journal};
pub use myrio_derive::{Choice, Fields};
pub use registry::{ComponentId, Registry};
pub use schedule::{ItemStatus, Schedule, ScheduledItem};
pub use script::{Behaviour, Call, Context, GraphName, Hook, Language, ReadScript, Script, ScriptError, ScriptRef};
pub use system::{Outline, System, Touches, box_outline};
pub use time::Flicks;
pub use trace::{Plain, TraceLine};
pub use world::{Change, Entity, Note, Opening, Spent, Task, Timing, World, next_bits};

/// What a Terrain knows of its blocks, for tools that draw it.
pub mod terrain {
    pub use crate::world::{BlockPlan, Course, Marker, Scenery, TerrainMap, Theme};
}

/// Text that is cheap to clone: an id, a path or a name.
pub type Name = std::sync::Arc<str>;

/// With this crate's [`Error`], unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;
