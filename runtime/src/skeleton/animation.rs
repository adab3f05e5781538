//! A rig's keys. Their values replace the rest values; before its first key, a track has no effect.

use super::curves::Curves;
use super::{Derived, Dial, Inherit, Reach};
use crate::{Flicks, Name, asset::ClipEvent};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The keys and events of one clip of a rig.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Animation {
    pub name: Name,
    pub length: Flicks,
    /// How often it plays in another rig's slot before it holds its last frame; 0 is for ever.
    /// Everywhere else, a graph decides.
    pub plays: u32,
    pub events: Vec<ClipEvent>,
    pub tracks: Vec<Track>,
    /// Its tracks as playback reads them, which are worked out when they are first needed.
    #[serde(skip)]
    pub derived: Derived<Curves>,
}

/// Values that each hold until the next, in order of time.
pub type Steps<T> = Vec<(Flicks, T)>;

/// The keys of one thing in a rig. Bones, slots, attachments and constraints go by their indices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Track {
    /// Angles go from key to key as numbers do, so 0 to 350 is most of a turn.
    Number(Number, Vec<Key<f32>>),
    /// Offsets of an attachment's points, as many as [`super::Points::offset_count`]; any left off the end are 0.
    Deform { attachment: u32, keys: Vec<Key<Vec<Vec2>>> },
    /// Placeholders.
    Shows { slot: u32, keys: Steps<Option<u32>> },
    /// What a bone takes from its parent.
    Inherit { bone: u32, keys: Steps<Inherit> },
    /// How an IK constraint bends and stretches.
    Reach { constraint: u32, keys: Steps<Reach> },
    /// Every slot, from back to front. An empty list is the order at rest.
    Order(Steps<Vec<u32>>),
    /// How an attachment runs through its frames.
    Sequence { attachment: u32, keys: Steps<Sequence> },
    /// From each key on, a rig that the slot shows plays its animation of that name, if it has one, from the start.
    Plays { slot: u32, keys: Steps<Name> },
}

impl Track {
    /// Of its keys.
    pub fn times(&self) -> Box<dyn Iterator<Item = Flicks> + '_> {
        match self {
            Self::Number(_, keys) => Box::new(keys.iter().map(|key| key.time)),
            Self::Deform { keys, .. } => Box::new(keys.iter().map(|key| key.time)),
            Self::Shows { keys, .. } => Box::new(keys.iter().map(|key| key.0)),
            Self::Inherit { keys, .. } => Box::new(keys.iter().map(|key| key.0)),
            Self::Reach { keys, .. } => Box::new(keys.iter().map(|key| key.0)),
            Self::Order(keys) => Box::new(keys.iter().map(|key| key.0)),
            Self::Sequence { keys, .. } => Box::new(keys.iter().map(|key| key.0)),
            Self::Plays { keys, .. } => Box::new(keys.iter().map(|key| key.0)),
        }
    }
}

/// A number of a bone, a slot or a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Number {
    X(u32),
    Y(u32),
    Angle(u32),
    ScaleX(u32),
    ScaleY(u32),
    ShearX(u32),
    ShearY(u32),
    /// Red, green, blue or alpha.
    Color(u32, u8),
    /// Red, green or blue of a slot's dark colour.
    Dark(u32, u8),
    Dial(u32, Dial),
}

/// The same number of any bone.
type OfBone = fn(u32) -> Number;

impl Number {
    pub(super) fn of_bone(self) -> Option<(u32, OfBone)> {
        Some(match self {
            Self::X(bone) => (bone, Self::X),
            Self::Y(bone) => (bone, Self::Y),
            Self::Angle(bone) => (bone, Self::Angle),
            Self::ScaleX(bone) => (bone, Self::ScaleX),
            Self::ScaleY(bone) => (bone, Self::ScaleY),
            Self::ShearX(bone) => (bone, Self::ShearX),
            Self::ShearY(bone) => (bone, Self::ShearY),
            Self::Color(..) | Self::Dark(..) | Self::Dial(..) => return None,
        })
    }
}

/// A value at one moment of an animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Key<T> {
    pub time: Flicks,
    pub value: T,
    /// How it goes on to the next key.
    pub ease: Ease,
}

/// How a value goes from a [`Key`] to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Ease {
    /// Holds until the next key.
    Step,
    /// At an even pace.
    #[default]
    Linear,
    /// Straight lines through these points. x is the fraction of the time to the next key, and rises. y is the
    /// value itself, or for deform keys, the fraction of the way.
    Through(Vec<Vec2>),
}

impl Ease {
    /// A cubic Bézier curve in so many straight `pieces`, with its four points as in [`Ease::Through`].
    pub fn bezier(curve: [Vec2; 4], pieces: u32) -> Self {
        Self::Through((1..pieces).map(|piece| bezier_point(curve, piece as f32 / pieces as f32)).collect())
    }

    /// Turns a curve whose y is the fraction of the way into one between two values.
    pub fn between(&self, from: f32, to: f32) -> Self {
        let Self::Through(points) = self else { return self.clone() };
        Self::Through(points.iter().map(|point| point.with_y(from + (to - from) * point.y)).collect())
    }
}

pub(super) fn bezier_point([start, leaving, arriving, end]: [Vec2; 4], along: f32) -> Vec2 {
    let rest = 1.0 - along;
    (start * rest + leaving * (3.0 * along)) * (rest * rest) + (arriving * (3.0 * rest) + end * along) * (along * along)
}

/// How an attachment runs through its frames.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Sequence {
    pub mode: SequenceMode,
    /// Counts the frames from the last.
    pub is_reversed: bool,
    /// The frame that shows at the key.
    pub first: u32,
    pub frame_length: Flicks,
}

/// How a [`Sequence`] goes on from its first frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SequenceMode {
    /// It stays there.
    Hold,
    /// It stops on the last frame.
    Once,
    /// It starts again after the last frame.
    Loop,
    /// It turns back at each end.
    PingPong,
}
