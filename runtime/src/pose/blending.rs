//! The SIMD loops that sample a layer's sources and add them up.

use super::clip::{Channel, Span};
use super::lanes::{Lanes, dot, lerp, load, minus, plus, product, scaled, store, unit, unrolled, weight_beside};
use super::slerp::KeyWeight;
use super::{BLOCK_ROWS, JointClip, Moment, ROTATION, Row, SCALE, TRANSLATION};
use fearless_simd::{f32x8, mask32x8, prelude::*};

/// How a source joins the sum.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub weight: f32,
    /// The first source of a layer overwrites the sum.
    pub is_first: bool,
}

impl Term {
    #[inline(always)]
    fn add_numbers<S: Simd, const N: usize>(self, simd: S, values: Lanes<S, N>, sum: &mut [Row], row: usize) {
        let share = scaled(values, f32x8::splat(simd, self.weight));
        store(if self.is_first { share } else { plus(load(simd, sum, row), share) }, sum, row);
    }

    #[inline(always)]
    fn add_rotation<S: Simd>(self, simd: S, rotation: Lanes<S, 4>, block: &mut [Row]) {
        let weight = f32x8::splat(simd, self.weight);
        let total = if self.is_first {
            scaled(rotation, weight)
        } else {
            let so_far = load(simd, block, ROTATION);
            plus(so_far, scaled(rotation, weight_beside(weight, rotation, so_far)))
        };
        store(total, block, ROTATION);
    }
}

/// What a layer makes of a channel's sample. `row` is the channel's first in a pose.
pub(super) trait Reading: Copy {
    fn read<S: Simd, const N: usize>(self, simd: S, sample: Lanes<S, N>, channel: Channel, row: usize) -> Lanes<S, N>;
}

#[derive(Clone, Copy)]
pub(super) struct AsKeyed;

/// Joints that the clip leaves alone are as in this pose.
#[derive(Clone, Copy)]
pub(super) struct Over<'a>(pub &'a [Row]);

/// The difference from a pose: for a rotation, the turn that comes after that pose's.
#[derive(Clone, Copy)]
pub(super) enum ChangeFrom<'a> {
    Pose(&'a [Row]),
    FirstFrame(&'a JointClip),
}

impl Reading for AsKeyed {
    #[inline(always)]
    fn read<S: Simd, const N: usize>(self, _: S, sample: Lanes<S, N>, _: Channel, _: usize) -> Lanes<S, N> {
        sample
    }
}

impl Reading for Over<'_> {
    #[inline(always)]
    fn read<S: Simd, const N: usize>(self, simd: S, sample: Lanes<S, N>, channel: Channel, row: usize) -> Lanes<S, N> {
        if channel.keyed_lanes == u8::MAX {
            return sample;
        }
        let (is_keyed, mut values) =
            (mask32x8::from_bitmask(simd, channel.keyed_lanes.into()), load(simd, self.0, row));
        if let Some(rotation) = values.first_chunk_mut::<4>() {
            *rotation = unit(simd, *rotation);
        }
        unrolled!(index < N => values[index] = is_keyed.select(sample[index], values[index]));
        values
    }
}

impl Reading for ChangeFrom<'_> {
    #[inline(always)]
    fn read<S: Simd, const N: usize>(self, simd: S, sample: Lanes<S, N>, channel: Channel, row: usize) -> Lanes<S, N> {
        let (rows, row) = match self {
            Self::Pose(rows) => (rows, row),
            Self::FirstFrame(clip) => (clip.first_frame_of(channel), channel.offset as usize),
        };
        let (from, mut change) = (load::<S, N>(simd, rows, row), sample);
        match (from.first_chunk(), change.first_chunk_mut()) {
            (Some(&[x, y, z, w]), Some(rotation)) => *rotation = product([-x, -y, -z, w], *rotation),
            _ => change = minus(sample, from),
        }
        change
    }
}

#[inline(always)]
fn sample_numbers<S: Simd, const N: usize>(simd: S, span: &Span, channel: Channel) -> Lanes<S, N> {
    let offset = channel.offset as usize;
    if !channel.moves {
        return load(simd, span.constants, offset);
    }
    lerp(load(simd, span.before, offset), load(simd, span.after, offset), f32x8::splat(simd, span.fraction))
}

#[inline(always)]
fn sample_rotation<S: Simd>(simd: S, span: &Span, weights: [KeyWeight; 2], channel: Channel) -> Lanes<S, 4> {
    let offset = channel.offset as usize;
    if !channel.moves {
        return load(simd, span.constants, offset);
    }
    let (from, to) = (load(simd, span.before, offset), load(simd, span.after, offset));
    let gap = f32x8::splat(simd, 1.0) - dot(from, to);
    plus(scaled(from, weights[0].at(gap)), scaled(to, weights[1].at(gap)))
}

#[inline(always)]
pub(super) fn add_clip<S: Simd>(
    simd: S,
    (clip, moment): (&JointClip, Moment),
    reading: impl Reading,
    term: Term,
    sum: &mut [Row],
) {
    let span = clip.span(moment);
    let weights = [KeyWeight::new(1.0 - span.fraction), KeyWeight::new(span.fraction)];
    let mut start = 0;
    for &[translation, rotation, scale] in &clip.blocks {
        let block = &mut sum[start..start + BLOCK_ROWS];
        let sample = sample_numbers::<S, 3>(simd, &span, translation);
        term.add_numbers(simd, reading.read(simd, sample, translation, start + TRANSLATION), block, TRANSLATION);
        let sample = sample_rotation(simd, &span, weights, rotation);
        term.add_rotation(simd, reading.read(simd, sample, rotation, start + ROTATION), block);
        let sample = sample_numbers::<S, 3>(simd, &span, scale);
        term.add_numbers(simd, reading.read(simd, sample, scale, start + SCALE), block, SCALE);
        start += BLOCK_ROWS;
    }
    for &morphs in &clip.morph_rows {
        let sample = sample_numbers::<S, 1>(simd, &span, morphs);
        term.add_numbers(simd, reading.read(simd, sample, morphs, start), sum, start);
        start += 1;
    }
}

/// Without `normalise`, `rows` are an unfinished blend that goes on as if its sources were added one by one.
#[inline(always)]
pub(super) fn add_rows<S: Simd>(simd: S, blocks: usize, rows: &[Row], normalise: bool, term: Term, sum: &mut [Row]) {
    for block in 0..blocks {
        let start = block * BLOCK_ROWS;
        let (source, block) = (&rows[start..start + BLOCK_ROWS], &mut sum[start..start + BLOCK_ROWS]);
        term.add_numbers::<S, 3>(simd, load(simd, source, TRANSLATION), block, TRANSLATION);
        let rotation = load(simd, source, ROTATION);
        term.add_rotation(simd, if normalise { unit(simd, rotation) } else { rotation }, block);
        term.add_numbers::<S, 3>(simd, load(simd, source, SCALE), block, SCALE);
    }
    for row in blocks * BLOCK_ROWS..rows.len() {
        term.add_numbers::<S, 1>(simd, load(simd, rows, row), sum, row);
    }
}
