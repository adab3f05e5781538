//! The SIMD loop that joins a layer to those below it. An additive layer holds differences: of translation,
//! scale and morph weights, and for rotation the turn that comes after the joint's own.

use super::lanes::{lerp, load, load_row, plus, product, scaled, store, unit, weight_beside};
use super::{BLOCK_ROWS, ROTATION, Row, SCALE, TRANSLATION};
use fearless_simd::{f32x8, prelude::*};

#[inline(always)]
fn join_numbers<S: Simd, const N: usize, const ADDS: bool>(
    simd: S,
    below: &[Row],
    layer: &mut [Row],
    row: usize,
    weight: f32x8<S>,
) {
    let (under, over) = (load::<S, N>(simd, below, row), load(simd, layer, row));
    store(if ADDS { plus(under, scaled(over, weight)) } else { lerp(under, over, weight) }, layer, row);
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
        let (below, layer) = (&below[start..start + BLOCK_ROWS], &mut layer[start..start + BLOCK_ROWS]);
        let weight = if mask.is_empty() { whole } else { whole * load_row(simd, &mask[block]) };
        join_numbers::<S, 3, ADDS>(simd, below, layer, TRANSLATION, weight);
        join_numbers::<S, 3, ADDS>(simd, below, layer, SCALE, weight);
        let (under, over) = (unit(simd, load(simd, below, ROTATION)), unit(simd, load(simd, layer, ROTATION)));
        let from = if ADDS { [zero, zero, zero, one] } else { under };
        let part_way = plus(scaled(from, one - weight), scaled(over, weight_beside(weight, over, from)));
        store(if ADDS { product(under, part_way) } else { part_way }, layer, ROTATION);
    }
    for row in blocks * BLOCK_ROWS..layer.len() {
        join_numbers::<S, 1, ADDS>(simd, below, layer, row, whole);
    }
}
