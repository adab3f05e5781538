//! The weights of the points of a 1D or 2D blend. They add up to 1, and a point has all of it at its own place.

use glam::DVec2;

/// Point `index`'s share at `x`: the two nearest points on either side divide it.
fn line_weight(points: &[DVec2], index: usize, x: f64) -> f64 {
    let (own, places) = (points[index].x, points.iter().map(|point| point.x));
    let neighbour = match x >= own {
        true => places.filter(|other| *other > own).reduce(f64::min),
        false => places.filter(|other| *other < own).reduce(f64::max),
    };
    neighbour.map_or(1.0, |neighbour| ((neighbour - x) / (neighbour - own)).clamp(0.0, 1.0))
}

/// Gradient bands (Johansen, 2009): a point's influence falls to 0 on the way to each other point.
fn plane_weight(points: &[DVec2], index: usize, place: DVec2, scale: DVec2) -> f64 {
    let (along, apart) = ((place - points[index]) * scale, points.iter().map(|other| (*other - points[index]) * scale));
    let bands = apart.filter(|apart| apart.length_squared() > 0.0);
    bands.map(|apart| 1.0 - along.dot(apart) / apart.length_squared()).fold(1.0, f64::min).max(0.0)
}

/// Gives both axes the same spread, so that the variables' units do not matter.
fn axis_scale(points: &[DVec2]) -> DVec2 {
    let (low, high) =
        points.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), point| (low.min(*point), high.max(*point)));
    (high - low).map(|spread| if spread > 1e-9 { 1.0 / spread } else { 1.0 })
}

/// The weight of each point in turn. A 1D blend reads only x.
pub fn blend_weights(points: &[DVec2], place: DVec2, is_2d: bool) -> impl Iterator<Item = f64> {
    let scale = if is_2d { axis_scale(points) } else { DVec2::ONE };
    let raw = move |index| {
        if is_2d { plane_weight(points, index, place, scale) } else { line_weight(points, index, place.x) }
    };
    let total: f64 = (0..points.len()).map(raw).sum();
    (0..points.len()).map(move |index| if total > 0.0 { raw(index) / total } else { f64::from(index == 0) })
}
