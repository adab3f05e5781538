//! Joint motion as art files key it, evaluated exactly and slowly. Only baking reads it.

use super::{BLOCK_ROWS, LANES, ROTATION, Rig, SCALE, TRANSLATION};
use crate::{Flicks, asset::Interpolation};
use glam::{DQuat, Vec4};

/// What a [`Curve`] moves: a part of a joint or a morph weight, by its index in the rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Target {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    Morph(usize),
}

/// One channel of an art file's animation.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Curve {
    pub target: Target,
    pub interpolation: Interpolation,
    /// In order, and never empty.
    pub times: Vec<Flicks>,
    /// One for each time, or for a cubic curve three: in-tangent, value and out-tangent. Spare axes are 0.
    pub values: Vec<Vec4>,
}

impl Target {
    /// The first row, the number of rows and the lane that it takes in a pose.
    pub(super) fn location(self, rig: &Rig) -> Option<(usize, usize, usize)> {
        let (joint, first_row, rows) = match self {
            Self::Translation(joint) => (joint, TRANSLATION, 3),
            Self::Rotation(joint) => (joint, ROTATION, 4),
            Self::Scale(joint) => (joint, SCALE, 3),
            Self::Morph(morph) => {
                return (morph < rig.morph_count())
                    .then(|| (rig.blocks() * BLOCK_ROWS + morph / LANES, 1, morph % LANES));
            }
        };
        (joint < rig.joint_count()).then_some((joint / LANES * BLOCK_ROWS + first_row, rows, joint % LANES))
    }
}

impl Curve {
    pub(super) fn is_rotation(&self) -> bool {
        matches!(self.target, Target::Rotation(_))
    }

    pub(super) fn validate(&self) -> Result<(), &'static str> {
        let per_key = if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        if self.times.is_empty() || self.values.len() != self.times.len() * per_key {
            Err("a channel's times and values differ in number")
        } else if !self.times.is_sorted() {
            Err("a channel's times are out of order")
        } else if !self.values.iter().all(|value| value.is_finite()) {
            Err("a key is not a finite number")
        } else {
            Ok(())
        }
    }

    fn key(&self, index: usize) -> Vec4 {
        self.values[if self.interpolation == Interpolation::Cubic { index * 3 + 1 } else { index }]
    }

    /// Exporters leave rounding noise in channels that stand still.
    pub(super) fn is_constant(&self) -> bool {
        let first = self.key(0);
        let noise = if matches!(self.target, Target::Scale(_)) { 1e-5 } else { 2e-6 } * first.abs().max_element();
        let is_cubic = self.interpolation == Interpolation::Cubic;
        let expected = |index: usize| if is_cubic && index % 3 != 1 { Vec4::ZERO } else { first };
        self.values.iter().enumerate().all(|(index, value)| value.abs_diff_eq(expected(index), noise + 1e-8))
    }

    pub(super) fn at(&self, time: Flicks) -> Vec4 {
        let next = self.times.partition_point(|key| *key <= time);
        let value = if next == 0 || next == self.times.len() || self.times[next - 1] == time {
            self.key(next.saturating_sub(1))
        } else {
            self.between(next - 1, time)
        };
        if self.is_rotation() { value.normalize_or(Vec4::W) } else { value }
    }

    fn between(&self, key: usize, time: Flicks) -> Vec4 {
        let length = (self.times[key + 1] - self.times[key]).seconds();
        let t = ((time - self.times[key]).seconds() / length) as f32;
        let (from, to) = (self.key(key), self.key(key + 1));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.is_rotation() => {
                let [from, to] = [from, to].map(|value| DQuat::from_vec4(value.normalize_or(Vec4::W).as_dvec4()));
                from.normalize().slerp(to.normalize(), t.into()).as_quat().into()
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::Cubic => {
                let (leaving, arriving) = (self.values[key * 3 + 2], self.values[key * 3 + 3]);
                let (t2, t3) = (t * t, t * t * t);
                from * (2.0 * t3 - 3.0 * t2 + 1.0)
                    + to * (3.0 * t2 - 2.0 * t3)
                    + (leaving * (t3 - 2.0 * t2 + t) + arriving * (t3 - t2)) * length as f32
            }
        }
    }
}
