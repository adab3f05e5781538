//! The arithmetic of the inner loops. Web players are built for size, and would call glam's and libm's functions
//! through memory, with square roots done in software. All of it gives the same bits on every machine.

use fearless_simd::{Level, dispatch, f32x4, prelude::*};
use glam::{Affine2, Mat2, Vec2};

#[inline(always)]
pub(super) fn along(axes: &Mat2, way: Vec2) -> Vec2 {
    Vec2::new(axes.x_axis.x * way.x + axes.y_axis.x * way.y, axes.x_axis.y * way.x + axes.y_axis.y * way.y)
}

#[inline(always)]
pub(super) fn placed(frame: &Affine2, point: Vec2) -> Vec2 {
    let way = along(&frame.matrix2, point);
    Vec2::new(way.x + frame.translation.x, way.y + frame.translation.y)
}

#[inline(always)]
pub(super) fn product(outer: &Mat2, inner: &Mat2) -> Mat2 {
    Mat2::from_cols(along(outer, inner.x_axis), along(outer, inner.y_axis))
}

#[inline(always)]
pub(super) fn nested(outer: &Affine2, inner: &Affine2) -> Affine2 {
    Affine2 { matrix2: product(&outer.matrix2, &inner.matrix2), translation: placed(outer, inner.translation) }
}

#[inline(always)]
pub(super) fn length(way: Vec2) -> f32 {
    (way.x * way.x + way.y * way.y).sqrt()
}

#[inline(always)]
pub(super) fn unit_or(way: Vec2, fallback: Vec2) -> Vec2 {
    let scale = 1.0 / length(way);
    if scale > 0.0 && scale < f32::INFINITY { Vec2::new(way.x * scale, way.y * scale) } else { fallback }
}

/// Exact at quarter turns, and within 1.5e-7 elsewhere.
#[inline(always)]
pub(super) fn direction(degrees: f32) -> Vec2 {
    // Adding this rounds to a whole number, which is left in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let degrees = if degrees.abs() < 1e5 { degrees } else { libm::fmodf(degrees, 360.0) };
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let rest = (degrees - (quarters - ROUNDER) * 90.0).to_radians();
    let square = rest * rest;
    let sine = rest + rest * square * (-0.166_666_55 + square * (8.332_161e-3 + square * -1.951_529_6e-4));
    let cosine =
        1.0 + square * (-0.5 + square * (4.166_664_6e-2 + square * (-1.388_731_6e-3 + square * 2.443_315_7e-5)));
    let [x, y] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][quarters.to_bits() as usize % 4];
    Vec2::new(x * cosine - y * sine, y * cosine + x * sine)
}

/// As far as the shorter list goes.
pub(super) fn add_scaled(sums: &mut [f32], numbers: &[f32], weight: f32) {
    let count = sums.len().min(numbers.len());
    let ((sums, last_sums), (numbers, last)) = (sums[..count].as_chunks_mut::<4>(), numbers[..count].as_chunks::<4>());
    dispatch!(Level::baseline(), simd => {
        for (sum, four) in sums.iter_mut().zip(numbers) {
            (f32x4::load_array_ref(simd, sum) + f32x4::load_array_ref(simd, four) * weight).store_array(sum);
        }
    });
    last_sums.iter_mut().zip(last).for_each(|(sum, number)| *sum += number * weight);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_is_the_cosine_and_sine() {
        for degrees in (-20_000..20_000).map(|step| step as f32 * 0.173).chain([99_999.5, 1e9, -3e30]) {
            let (sine, cosine) = libm::sincos((f64::from(degrees) % 360.0).to_radians());
            let error = (direction(degrees).as_dvec2() - glam::DVec2::new(cosine, sine)).abs().max_element();
            assert!(error < 1.5e-7, "{degrees} is out by {error}");
        }
        assert_eq!([90.0, -180.0].map(direction), [Vec2::Y, Vec2::NEG_X]);
    }
}
