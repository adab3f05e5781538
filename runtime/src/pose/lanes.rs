//! Arithmetic on eight joints at once, for the SIMD loops.
//!
//! None fuses a multiply and an add, so every instruction set gives the same bits. None hands SIMD work to a closure,
//! which would not reliably inherit the target features that `dispatch!` enables.

use super::Row;
use fearless_simd::{f32x8, prelude::*};

/// The rows of one channel.
pub(super) type Lanes<S, const N: usize> = [f32x8<S>; N];

/// A loop of up to four turns, written out. The web player is optimised for size, which unrolls nothing.
macro_rules! unrolled {
    ($index:ident < $count:expr => $body:expr) => {
        unrolled!($index < $count => $body; 0 1 2 3)
    };
    ($index:ident < $count:expr => $body:expr; $($turn:literal)*) => {
        $(if const { $turn < $count } {
            let $index: usize = const { $turn % $count };
            $body;
        })*
    };
}
pub(super) use unrolled;

#[inline(always)]
pub(super) fn load_row<S: Simd>(simd: S, row: &Row) -> f32x8<S> {
    f32x8::load_array_ref(simd, &row.0)
}

#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(simd: S, rows: &[Row], offset: usize) -> Lanes<S, N> {
    let rows = &rows[offset..offset + N];
    let mut lanes = [f32x8::splat(simd, 0.0); N];
    unrolled!(index < N => lanes[index] = load_row(simd, &rows[index]));
    lanes
}

#[inline(always)]
pub(super) fn store<S: Simd, const N: usize>(values: Lanes<S, N>, rows: &mut [Row], offset: usize) {
    let rows = &mut rows[offset..offset + N];
    unrolled!(index < N => values[index].store_array(&mut rows[index].0));
}

#[inline(always)]
pub(super) fn plus<S: Simd, const N: usize>(mut values: Lanes<S, N>, others: Lanes<S, N>) -> Lanes<S, N> {
    unrolled!(index < N => values[index] += others[index]);
    values
}

#[inline(always)]
pub(super) fn minus<S: Simd, const N: usize>(mut values: Lanes<S, N>, others: Lanes<S, N>) -> Lanes<S, N> {
    unrolled!(index < N => values[index] -= others[index]);
    values
}

#[inline(always)]
pub(super) fn scaled<S: Simd, const N: usize>(mut values: Lanes<S, N>, factor: f32x8<S>) -> Lanes<S, N> {
    unrolled!(index < N => values[index] *= factor);
    values
}

#[inline(always)]
pub(super) fn lerp<S: Simd, const N: usize>(from: Lanes<S, N>, to: Lanes<S, N>, t: f32x8<S>) -> Lanes<S, N> {
    plus(from, scaled(minus(to, from), t))
}

#[inline(always)]
pub(super) fn dot<S: Simd>(a: Lanes<S, 4>, b: Lanes<S, 4>) -> f32x8<S> {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

#[inline(always)]
pub(super) fn unit<S: Simd>(simd: S, rotation: Lanes<S, 4>) -> Lanes<S, 4> {
    scaled(rotation, f32x8::splat(simd, 1.0) / dot(rotation, rotation).sqrt())
}

#[inline(always)]
pub(super) fn product<S: Simd>([ax, ay, az, aw]: Lanes<S, 4>, [bx, by, bz, bw]: Lanes<S, 4>) -> Lanes<S, 4> {
    [
        (aw * bx + ax * bw) + (ay * bz - az * by),
        (aw * by + ay * bw) + (az * bx - ax * bz),
        (aw * bz + az * bw) + (ax * by - ay * bx),
        (aw * bw - ax * bx) - (ay * by + az * bz),
    ]
}

/// `weight`, negated where that puts `rotation` on the same side of the sphere as `other`.
#[inline(always)]
pub(super) fn weight_beside<S: Simd>(weight: f32x8<S>, rotation: Lanes<S, 4>, other: Lanes<S, 4>) -> f32x8<S> {
    f32x8::from_bits(weight.to_bits() ^ (dot(rotation, other).to_bits() & (1 << 31)))
}
