//! How a key goes on to the next: by its `curve`, by its `tweenEasing`, or with neither, in one step.

use super::{Json, Result, values};
use crate::import::spine::skins::pairs;
use glam::Vec2;
use myrio_runtime::skeleton::Ease;

const PIECES: u32 = 16;

/// Its y is the fraction of the way.
pub(super) fn ease(key: Json) -> Result<Ease> {
    if values::has(key, "curve") {
        return curve(&key.numbers("curve")?);
    }
    Ok(match key.get("tweenEasing").map(|_| key.number("tweenEasing", 0.0)).transpose()? {
        None | Some(-2.0) => Ease::Step,
        Some(0.0) => Ease::Linear,
        Some(strength @ ..0.0) => bent(-strength, |time| time * time),
        Some(strength @ ..=1.0) => bent(strength, |time| time * (2.0 - time)),
        Some(strength) => bent(strength - 1.0, half_cosine),
    })
}

/// Within 0.0002 of `(1 - cos πt) / 2`. A platform's own cosine would make exports differ from one to another.
fn half_cosine(time: f32) -> f32 {
    let from_middle = 2.0 * time - 1.0;
    let square = from_middle * from_middle;
    0.5 + 0.5 * from_middle * (1.570_24 - square * (0.641_7 - square * 0.071_46))
}

/// A straight line, bent so far towards a shape.
fn bent(strength: f32, shape: fn(f32) -> f32) -> Ease {
    let times = (1..PIECES).map(|piece| piece as f32 / PIECES as f32);
    Ease::Through(times.map(|time| Vec2::new(time, time + (shape(time) - time) * strength)).collect())
}

/// Cubic Bézier curves end to end. Before 5.6, the first and last points are left out.
fn curve(numbers: &[f32]) -> Result<Ease> {
    let points = match numbers.len() % 6 {
        4 => [&[Vec2::ZERO][..], &pairs(numbers), &[Vec2::ONE]].concat(),
        2 if numbers.len() > 2 => pairs(numbers),
        _ => return Err(format!("\"curve\" has {} numbers, which make no whole curve", numbers.len()).into()),
    };
    if points.iter().all(|point| point.x == point.y) {
        return Ok(Ease::Linear);
    }
    let mut through = Vec::new();
    for curve in points.windows(4).step_by(3) {
        if let Ease::Through(pieces) = Ease::bezier([curve[0], curve[1], curve[2], curve[3]], PIECES) {
            through.extend(pieces.into_iter().chain([curve[3]]));
        }
    }
    // Time does not run backwards, wherever a handle was dragged.
    let mut latest = 0.0;
    through.retain(|point| {
        let rises = latest < point.x && point.x < 1.0;
        latest = if rises { point.x } else { latest };
        rises
    });
    Ok(Ease::Through(through))
}
