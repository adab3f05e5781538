//! The shapes of a tween.

use crate::{Refusal, did_you_mean};
use serde::{Deserialize, Serialize};

/// How a tween's pace changes on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Easing {
    /// At an even pace.
    Linear,
    /// Sets off slowly.
    In,
    /// Slows as it arrives.
    Out,
    /// Slow at both ends.
    #[default]
    InOut,
    /// Overshoots by a tenth, and comes back.
    Back,
    /// Arrives early, and hops three times.
    Bounce,
    /// Swings about the goal, less each time.
    Elastic,
}

impl Easing {
    /// Each with the name that scripts call it by.
    pub const ALL: [(&str, Self); 7] = [
        ("linear", Self::Linear),
        ("in", Self::In),
        ("out", Self::Out),
        ("in_out", Self::InOut),
        ("back", Self::Back),
        ("bounce", Self::Bounce),
        ("elastic", Self::Elastic),
    ];

    /// Takes a name of [`Easing::ALL`]. A refusal lists them.
    pub fn named(name: &str) -> Result<Self, Refusal> {
        let found = Self::ALL.into_iter().find(|(known, _)| *known == name);
        found.map(|(_, easing)| easing).ok_or_else(|| {
            let known = Self::ALL.map(|(known, _)| known);
            let hint = did_you_mean(name, known);
            Refusal::new("bad-value", format!("there is no ease \"{name}\" among {}{hint}", known.join(", ")))
        })
    }

    /// How far it has gone, after this fraction of its time.
    pub fn at(self, time: f64) -> f64 {
        let left = 1.0 - time;
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
            Self::Bounce => {
                // A fall that takes 1, then three hops, each half as long as the last: their middles and half lengths.
                let hops = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
                let height = |(middle, half): (f64, f64)| half * half - (time * 2.75 - middle) * (time * 2.75 - middle);
                1.0 - hops.map(height).into_iter().fold(0.0, f64::max)
            }
            Self::Elastic => 1.0 - left * left * left * left * libm::cos(time * 3.0 * std::f64::consts::TAU),
        }
    }
}
