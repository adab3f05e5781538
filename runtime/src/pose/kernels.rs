//! The SIMD loops. None fuses a multiply and an add, so every instruction set gives the same bits.

use super::clip::{Channel, Span};
use super::{BLOCK_ROWS, JointClip, LANES, Parent, ROTATION, Rig, Row, SCALE, TRANSLATION};
use crate::Flicks;
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::Mat4;

/// Times `1 - dot`, what to add to `t` so that a normalised lerp follows the slerp.
/// It is the first term of the series for `sin(tφ) / (sin(tφ) + sin((1 - t)φ))`.
#[inline(always)]
pub(super) fn slerp_correction(t: f32) -> f32 {
    t * (1.0 - t) * (1.0 - 2.0 * t) * (1.0 / 3.0)
}

// Closures do not reliably inherit the target features that `dispatch!` enables, so these use plain loops.

#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(simd: S, rows: &[Row], offset: usize) -> [f32x8<S>; N] {
    let rows = &rows[offset..offset + N];
    let mut lanes = [f32x8::splat(simd, 0.0); N];
    for index in 0..N {
        lanes[index] = f32x8::load_array_ref(simd, &rows[index].0);
    }
    lanes
}

#[inline(always)]
pub(super) fn dot<S: Simd>(a: [f32x8<S>; 4], b: [f32x8<S>; 4]) -> f32x8<S> {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

#[inline(always)]
pub(super) fn lerp<S: Simd, const N: usize>(mut from: [f32x8<S>; N], to: [f32x8<S>; N], t: f32x8<S>) -> [f32x8<S>; N] {
    for index in 0..N {
        from[index] += (to[index] - from[index]) * t;
    }
    from
}

/// The first source of a blend overwrites `sum`, and later ones add to it.
#[inline(always)]
fn accumulate<S: Simd, const N: usize, const FIRST: bool>(
    simd: S,
    sum: &mut [Row],
    values: [f32x8<S>; N],
    weight: f32x8<S>,
) {
    for index in 0..N {
        let share = values[index] * weight;
        let total = if FIRST { share } else { f32x8::load_array_ref(simd, &sum[index].0) + share };
        total.store_array(&mut sum[index].0);
    }
}

/// A rotation joins the sum from the same side of the sphere.
#[inline(always)]
fn accumulate_rotation<S: Simd, const FIRST: bool>(
    simd: S,
    sum: &mut [Row],
    rotation: [f32x8<S>; 4],
    weight: f32x8<S>,
) {
    let weight =
        if FIRST { weight } else { weight * f32x8::splat(simd, 1.0).copysign(dot(load(simd, sum, 0), rotation)) };
    accumulate::<S, 4, FIRST>(simd, sum, rotation, weight);
}

#[inline(always)]
fn sample<S: Simd, const N: usize>(simd: S, clip: &JointClip, span: &Span, channel: Channel) -> [f32x8<S>; N] {
    let offset = channel.offset as usize;
    if !channel.moves {
        return load(simd, &clip.constants, offset);
    }
    lerp(load(simd, span.before, offset), load(simd, span.after, offset), f32x8::splat(simd, span.fraction))
}

#[inline(always)]
pub(super) fn add_clip<S: Simd, const FIRST: bool>(
    simd: S,
    clip: &JointClip,
    time: Flicks,
    weight: f32,
    sum: &mut [Row],
) {
    let span = clip.span(time);
    let (weight, one) = (f32x8::splat(simd, weight), f32x8::splat(simd, 1.0));
    let correction = f32x8::splat(simd, slerp_correction(span.fraction));
    let (joint_rows, morph_rows) = sum.split_at_mut(clip.blocks.len() * BLOCK_ROWS);
    for (block, [translation, rotation, scale]) in
        joint_rows.as_chunks_mut::<BLOCK_ROWS>().0.iter_mut().zip(&clip.blocks)
    {
        accumulate::<S, 3, FIRST>(simd, &mut block[TRANSLATION..], sample(simd, clip, &span, *translation), weight);
        accumulate::<S, 3, FIRST>(simd, &mut block[SCALE..], sample(simd, clip, &span, *scale), weight);
        let offset = rotation.offset as usize;
        if rotation.moves {
            let (from, to) = (load(simd, span.before, offset), load(simd, span.after, offset));
            let between = lerp(from, to, correction * (one - dot(from, to)) + span.fraction);
            accumulate_rotation::<S, FIRST>(
                simd,
                &mut block[ROTATION..],
                between,
                weight / dot(between, between).sqrt(),
            );
        } else {
            accumulate_rotation::<S, FIRST>(simd, &mut block[ROTATION..], load(simd, &clip.constants, offset), weight);
        }
    }
    for (row, channel) in morph_rows.chunks_exact_mut(1).zip(&clip.morph_rows) {
        accumulate::<S, 1, FIRST>(simd, row, sample(simd, clip, &span, *channel), weight);
    }
}

/// Without `normalise`, `rows` are an unfinished blend that goes on as if its sources were added one by one.
#[inline(always)]
pub(super) fn add_rows<S: Simd, const FIRST: bool>(
    simd: S,
    blocks: usize,
    rows: &[Row],
    normalise: bool,
    weight: f32,
    sum: &mut [Row],
) {
    let weight = f32x8::splat(simd, weight);
    for start in (0..blocks * BLOCK_ROWS).step_by(BLOCK_ROWS) {
        for offset in [start + TRANSLATION, start + SCALE] {
            accumulate::<S, 3, FIRST>(simd, &mut sum[offset..], load(simd, rows, offset), weight);
        }
        let rotation = load(simd, rows, start + ROTATION);
        let weight = if normalise { weight / dot(rotation, rotation).sqrt() } else { weight };
        accumulate_rotation::<S, FIRST>(simd, &mut sum[start + ROTATION..], rotation, weight);
    }
    for offset in blocks * BLOCK_ROWS..rows.len() {
        accumulate::<S, 1, FIRST>(simd, &mut sum[offset..], load(simd, rows, offset), weight);
    }
}

/// The nine numbers of each joint's rotation and scale, column by column. Rotations need not be normalised.
#[inline(always)]
pub(super) fn local_bases<S: Simd>(simd: S, pose: &[Row], bases: &mut [[Row; 9]]) {
    let (one, two) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 2.0));
    for (block, basis) in pose.as_chunks::<BLOCK_ROWS>().0.iter().zip(bases) {
        let rotation @ [x, y, z, w] = load(simd, block, ROTATION);
        let [scale_x, scale_y, scale_z] = load(simd, block, SCALE);
        let twice = two / dot(rotation, rotation);
        let (x2, y2, z2) = (x * twice, y * twice, z * twice);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let numbers = [
            (one - (yy + zz)) * scale_x,
            (xy + wz) * scale_x,
            (xz - wy) * scale_x,
            (xy - wz) * scale_y,
            (one - (xx + zz)) * scale_y,
            (yz + wx) * scale_y,
            (xz + wy) * scale_z,
            (yz - wx) * scale_z,
            (one - (xx + yy)) * scale_z,
        ];
        for index in 0..9 {
            numbers[index].store_array(&mut basis[index].0);
        }
    }
}

#[inline(always)]
pub(super) fn model_matrices<S: Simd>(simd: S, rig: &Rig, pose: &[Row], bases: &[[Row; 9]], joints: &mut [Mat4]) {
    let joints: &mut [[[f32; 4]; 4]] = bytemuck::cast_slice_mut(joints);
    let anchors: &[[[f32; 4]; 4]] = bytemuck::cast_slice(&rig.anchors);
    let blocks = pose.as_chunks::<BLOCK_ROWS>().0.iter().zip(bases).zip(rig.parents.chunks(LANES));
    for (block_index, ((block, basis), parents)) in blocks.enumerate() {
        for (lane, parent) in parents.iter().enumerate().take(LANES) {
            let parent = match *parent {
                Parent::Joint(joint) => &joints[joint as usize],
                Parent::Anchor(anchor) => &anchors[anchor as usize],
            };
            let x = f32x4::load_array_ref(simd, &parent[0]);
            let y = f32x4::load_array_ref(simd, &parent[1]);
            let z = f32x4::load_array_ref(simd, &parent[2]);
            let origin = f32x4::load_array_ref(simd, &parent[3]);
            let joint = &mut joints[block_index * LANES + lane];
            for column in 0..3 {
                let local = &basis[column * 3..];
                (x * local[0].0[lane] + y * local[1].0[lane] + z * local[2].0[lane]).store_array(&mut joint[column]);
            }
            let local = &block[TRANSLATION..];
            let position = (x * local[0].0[lane] + y * local[1].0[lane]) + (z * local[2].0[lane] + origin);
            position.store_array(&mut joint[3]);
        }
    }
}
