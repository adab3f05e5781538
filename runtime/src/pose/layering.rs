//! The SIMD loops that join a layer to those below it. An additive layer holds differences: of translation,
//! scale and morph weights, and for rotation the turn that comes after the joint's own.

use super::kernels::{dot, lerp, load};
use super::{BLOCK_ROWS, ROTATION, Row, SCALE, TRANSLATION};
use fearless_simd::{f32x8, prelude::*};

type Rotation<S> = [f32x8<S>; 4];

#[inline(always)]
fn store<S: Simd, const N: usize>(values: [f32x8<S>; N], rows: &mut [Row], offset: usize) {
    for index in 0..N {
        values[index].store_array(&mut rows[offset + index].0);
    }
}

#[inline(always)]
fn scaled<S: Simd>([x, y, z, w]: Rotation<S>, factor: f32x8<S>) -> Rotation<S> {
    [x * factor, y * factor, z * factor, w * factor]
}

#[inline(always)]
fn unit<S: Simd>(simd: S, rows: &[Row], offset: usize) -> Rotation<S> {
    let rotation = load(simd, rows, offset);
    scaled(rotation, f32x8::splat(simd, 1.0) / dot(rotation, rotation).sqrt())
}

#[inline(always)]
fn product<S: Simd>([ax, ay, az, aw]: Rotation<S>, [bx, by, bz, bw]: Rotation<S>) -> Rotation<S> {
    [
        (aw * bx + ax * bw) + (ay * bz - az * by),
        (aw * by + ay * bw) + (az * bx - ax * bz),
        (aw * bz + az * bw) + (ax * by - ay * bx),
        (aw * bw - ax * bx) - (ay * by + az * bz),
    ]
}

/// Makes `pose` its difference from `reference`.
#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, blocks: usize, reference: &[Row], pose: &mut [Row]) {
    for row in 0..pose.len() {
        if row >= blocks * BLOCK_ROWS || !(ROTATION..SCALE).contains(&(row % BLOCK_ROWS)) {
            store([load::<S, 1>(simd, pose, row)[0] - load::<S, 1>(simd, reference, row)[0]], pose, row);
        } else if row % BLOCK_ROWS == ROTATION {
            let [x, y, z, w] = load(simd, reference, row);
            store(product([-x, -y, -z, w], load(simd, pose, row)), pose, row);
        }
    }
}

#[inline(always)]
fn join_numbers<S: Simd, const ADDS: bool>(simd: S, below: &[Row], layer: &mut [Row], row: usize, weight: f32x8<S>) {
    let ([under], [over]) = (load(simd, below, row), load(simd, layer, row));
    store([under + (if ADDS { over } else { over - under }) * weight], layer, row);
}

/// Makes `layer` the result. `mask` has a row for each block, or is empty.
#[inline(always)]
pub(super) fn join<S: Simd, const ADDS: bool>(
    simd: S,
    blocks: usize,
    below: &[Row],
    weight: f32,
    mask: &[Row],
    layer: &mut [Row],
) {
    let (whole, zero, one) = (f32x8::splat(simd, weight), f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
    for block in 0..blocks {
        let start = block * BLOCK_ROWS;
        let weight = if mask.is_empty() { whole } else { whole * load::<S, 1>(simd, mask, block)[0] };
        for axis in 0..3 {
            join_numbers::<S, ADDS>(simd, below, layer, start + TRANSLATION + axis, weight);
            join_numbers::<S, ADDS>(simd, below, layer, start + SCALE + axis, weight);
        }
        let (under, over) = (unit(simd, below, start + ROTATION), unit(simd, layer, start + ROTATION));
        let from = if ADDS { [zero, zero, zero, one] } else { under };
        let part_way = lerp(from, scaled(over, one.copysign(dot(from, over))), weight);
        store(if ADDS { product(under, part_way) } else { part_way }, layer, start + ROTATION);
    }
    for row in blocks * BLOCK_ROWS..layer.len() {
        join_numbers::<S, ADDS>(simd, below, layer, row, whole);
    }
}
