use crate::Flicks;
use serde::{Deserialize, Serialize};

/// How a fade's weight rises from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FadeCurve {
    /// At an even pace.
    #[default]
    Linear,
    /// Slowly at first.
    EaseIn,
    /// Slowly at the end.
    EaseOut,
    /// Slowly at both ends.
    Smooth,
    /// x1, y1, x2 and y2 of the two handles, as in CSS, each from 0 to 1.
    Bezier([f64; 4]),
}

impl FadeCurve {
    /// `t` goes from 0 to 1.
    #[inline]
    pub fn at(self, t: f64) -> f64 {
        match self {
            Self::Linear => t,
            Self::EaseIn => t * t,
            Self::EaseOut => t * (2.0 - t),
            Self::Smooth => t * t * (3.0 - 2.0 * t),
            Self::Bezier([x1, y1, x2, y2]) => {
                let along = |first: f64, second: f64, s: f64| {
                    3.0 * s * (1.0 - s) * ((1.0 - s) * first + s * second) + s * s * s
                };
                let halve = |s: f64, step: i32| {
                    let further = s + 1.0 / f64::from(1 << step);
                    if along(x1, x2, further) <= t { further } else { s }
                };
                along(y1, y2, (1..=30).fold(0.0, halve))
            }
        }
    }

    pub(super) fn is_valid(self) -> bool {
        !matches!(self, Self::Bezier(handles) if handles.iter().any(|number| !(0.0..=1.0).contains(number)))
    }
}

/// How one state takes over from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fade {
    /// Zero for a cut.
    pub length: Flicks,
    /// How the incoming state's weight rises.
    pub curve: FadeCurve,
    /// If not, no link is taken until it ends.
    pub interruptible: bool,
}

impl Fade {
    /// One that may be interrupted.
    pub fn linear(length: Flicks) -> Self {
        Self { length, curve: FadeCurve::Linear, interruptible: true }
    }

    /// The weight of the incoming state.
    #[inline]
    pub fn weight_after(self, elapsed: Flicks) -> f64 {
        if elapsed < self.length { self.curve.at(elapsed.0 as f64 / self.length.0 as f64) } else { 1.0 }
    }
}
