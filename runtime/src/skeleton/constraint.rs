//! Rules that move bones after the clips have.

use super::Local;
use crate::Name;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A rule that moves bones after the clips have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Constraint {
    pub name: Name,
    /// Those that it moves. For IK: one, or a parent and its child.
    pub bones: Vec<u32>,
    /// A bone, or for a path, the slot that shows it.
    pub target: u32,
    pub kind: ConstraintKind,
    /// Their values at rest.
    pub dials: Dials,
    /// It applies only while a skin that lists it is worn.
    pub needs_skin: bool,
}

impl Constraint {
    pub(super) fn first_bone(&self) -> u32 {
        self.bones.first().copied().unwrap_or(0)
    }
}

/// What a constraint does: reach for its target, copy it, or follow its path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum ConstraintKind {
    /// With `uniform`, a bone that is stretched or compressed changes its thickness too.
    Ik { reach: Reach, uniform: bool },
    /// `offset` is added to the target's values, so its scale is 0 for none. With `local` it copies the values that
    /// the target has in its parent, and with `relative` it adds them to the bone's own.
    Transform { offset: Local, local: bool, relative: bool },
    /// With `is_fraction`, [`Dial::Position`] goes from 0 to 1 along the path.
    Path { is_fraction: bool, spacing: PathSpacing, rotation: PathRotation, extra_angle: f32 },
}

/// How an IK constraint meets its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    /// Whether the child turns clockwise from its parent.
    pub bends_clockwise: bool,
    /// Whether a bone shortens for a target that is too near.
    pub compress: bool,
    /// Whether bones lengthen for a target that is too far.
    pub stretch: bool,
}

/// What [`Dial::Spacing`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathSpacing {
    /// A gap after each bone's length.
    Length,
    /// A distance from one bone to the next.
    Fixed,
    /// A fraction of the path.
    Fraction,
    /// At 1 the bones fill the path, in proportion to their lengths.
    Proportional,
}

/// How a path constraint turns its bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathRotation {
    /// Each bone points along the path at its own place.
    Tangent,
    /// Each bone begins at the tip of the last, and points at the next place on the path.
    Chain,
    /// Each bone is scaled to reach the next place on the path.
    ChainScale,
}

/// A constraint's numbers that clips can key. The first six say how much of its effect applies, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Dial {
    /// Also the whole mix of an IK constraint.
    Angle,
    X,
    Y,
    ScaleX,
    ScaleY,
    Shear,
    /// IK: how far short of full reach two bones begin to slow down.
    Softness,
    /// Path: how far along it the first bone is.
    Position,
    /// Path: how far apart the bones are, as [`PathSpacing`] measures it.
    Spacing,
}

/// A value for each [`Dial`], by which it is indexed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Dials([f32; 9]);

impl Dials {
    /// The others are 0.
    pub fn of(values: impl IntoIterator<Item = (Dial, f32)>) -> Self {
        let mut dials = Self::default();
        values.into_iter().for_each(|(dial, value)| dials.0[dial as usize] = value);
        dials
    }

    pub(super) fn have_no_effect(&self) -> bool {
        self.0[..=Dial::Shear as usize].iter().all(|mix| *mix == 0.0)
    }

    pub(super) fn translation(&self) -> Vec2 {
        Vec2::new(self[Dial::X], self[Dial::Y])
    }

    pub(super) fn scale(&self) -> Vec2 {
        Vec2::new(self[Dial::ScaleX], self[Dial::ScaleY])
    }
}

impl std::ops::Index<Dial> for Dials {
    type Output = f32;

    fn index(&self, dial: Dial) -> &f32 {
        &self.0[dial as usize]
    }
}
