//! The canvas: how the design meets a real screen, and the components of a 2D interface.

mod anchor;
mod buttons;
mod flight;
mod particles;
mod screen;
mod slices;

pub use anchor::{Anchor, AnchorFrame, Follow, Horizontal, Vertical};
pub use buttons::{Button, Draggable, Pointer, Tappable};
pub(crate) use flight::Flight;
pub use particles::{Particles, Source, Space};
pub use screen::{Area, Fit, Screen};
pub(crate) use slices::pieces;
pub use slices::{NineSlice, Tiling};
