//! Rules that move bones after the clips have.

use super::Local;
use crate::Name;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    pub name: Name,
    /// Those that it moves. For IK: one, or a parent and its child.
    pub bones: Vec<u32>,
    /// A bone, or for a path, the slot that shows it.
    pub target: u32,
    pub kind: ConstraintKind,
    pub dials: Dials,
    /// It applies only while a skin that lists it is worn.
    pub needs_skin: bool,
}

impl Constraint {
    pub(super) fn first_bone(&self) -> u32 {
        self.bones.first().copied().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConstraintKind {
    /// With `uniform`, a bone that is stretched or compressed changes its thickness too.
    Ik { reach: Reach, uniform: bool },
    /// `offset` is added to the target's values, so its scale is 0 for none. With `local` it copies the values that
    /// the target has in its parent, and with `relative` it adds them to the bone's own.
    Transform { offset: Local, local: bool, relative: bool },
    /// With `is_fraction`, [`Dial::Position`] goes from 0 to 1 along the path.
    Path { is_fraction: bool, spacing: PathSpacing, rotation: PathRotation, extra_angle: f32 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    /// Whether the child turns clockwise from its parent.
    pub bends_clockwise: bool,
    pub compress: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathRotation {
    Tangent,
    /// Each bone begins at the tip of the last, and points at the next place on the path.
    Chain,
    /// Each bone is scaled to reach the next place on the path.
    ChainScale,
}

/// A constraint's numbers that clips can key. The first six say how much of its effect applies, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    Position,
    Spacing,
}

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
