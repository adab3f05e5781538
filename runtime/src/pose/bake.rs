//! Turns curves with any interpolation and key times into one timeline that a single kernel plays.
//!
//! Every authored key is kept. A step gets a second key one flick earlier, and a span is split until
//! playback stays on the exact curve.

use super::clip::Channel;
use super::slerp::between_keys;
use super::{BLOCK_ROWS, Curve, JointClip, ROTATION, Rig, Row, SCALE, TRANSLATION};
use crate::sort::SmallSort;
use crate::{Flicks, asset::Interpolation, limits};
use glam::Vec4;

/// In quaternion units: 0.1 mm at a metre from the joint.
const ROTATION_TOLERANCE: f32 = 5e-5;
/// Of the distance that a channel covers.
const RELATIVE_TOLERANCE: f32 = 1e-4;
const MOST_SPLITS: u32 = 7;

impl JointClip {
    /// The slow step, which import does once. Refuses a damaged curve, a target that the rig lacks, and a result past
    /// [`limits::JOINT_CLIP_BYTES`].
    pub fn bake(rig: &Rig, curves: &[Curve]) -> Result<Self, &'static str> {
        let mut rest = rig.rest.clone();
        let mut keyed_lanes = vec![0u8; rest.len()];
        let mut moves = vec![false; rest.len()];
        let mut moving = Vec::new();
        for curve in curves {
            curve.validate()?;
            let (row, rows, lane) = curve.target.location(rig).ok_or("a channel has no target")?;
            keyed_lanes[row] |= 1 << lane;
            write_lane(&mut rest[row..row + rows], lane, curve.at(Flicks::ZERO));
            if !curve.is_constant() {
                moves[row] = true;
                moving.push((curve, row, rows, lane));
            }
        }

        let (mut constants, mut first_frame) = (Vec::new(), Vec::new());
        let mut offsets = vec![0; rest.len()];
        let mut channel = |row: usize, rows: usize| {
            let home: &mut Vec<Row> = if moves[row] { &mut first_frame } else { &mut constants };
            offsets[row] = home.len();
            home.extend(&rest[row..row + rows]);
            Channel { offset: offsets[row] as u32, moves: moves[row], keyed_lanes: keyed_lanes[row] }
        };
        let block_starts = (0..rig.blocks()).map(|block| block * BLOCK_ROWS);
        let blocks = block_starts
            .map(|start| [channel(start + TRANSLATION, 3), channel(start + ROTATION, 4), channel(start + SCALE, 3)])
            .collect();
        let morph_rows = (rig.blocks() * BLOCK_ROWS..rest.len()).map(|row| channel(row, 1)).collect();

        let most_keys = limits::JOINT_CLIP_BYTES / size_of::<Row>() / first_frame.len().max(1);
        let times = timeline(&moving.iter().map(|(curve, ..)| *curve).collect::<Vec<_>>(), most_keys)?;
        let mut frames = first_frame.repeat(times.len());
        for (curve, row, rows, lane) in moving {
            let mut previous = Vec4::ZERO;
            for (frame, time) in frames.chunks_exact_mut(first_frame.len()).zip(&times) {
                previous = continuing(curve, previous, *time);
                write_lane(&mut frame[offsets[row]..][..rows], lane, previous);
            }
        }
        let (buckets, bucket_shift) = bucket_index(&times);
        let (rig_signature, frame_rows) = (rig.signature, first_frame.len() as u32);
        Ok(Self { rig_signature, blocks, morph_rows, constants, times, frames, frame_rows, buckets, bucket_shift })
    }
}

pub(super) fn write_lane(rows: &mut [Row], lane: usize, value: Vec4) {
    rows.iter_mut().zip(value.to_array()).for_each(|(row, number)| row.0[lane] = number);
}

/// The curve's value, with a rotation's sign chosen so that playback takes the short way from `previous`.
fn continuing(curve: &Curve, previous: Vec4, time: Flicks) -> Vec4 {
    let value = curve.at(time);
    if curve.is_rotation() && value.dot(previous) < 0.0 { -value } else { value }
}

fn timeline(curves: &[&Curve], most_keys: usize) -> Result<Vec<Flicks>, &'static str> {
    const TOO_LARGE: &str = "its keys need more than 256 MiB; key its channels at the same times, or shorten it";
    let mut authored = vec![Flicks::ZERO];
    for curve in curves {
        authored.extend(&curve.times);
        let jumps =
            curve.times.windows(2).filter(|pair| curve.interpolation == Interpolation::Step || pair[0] == pair[1]);
        authored.extend(jumps.map(|pair| pair[1] - Flicks(1)));
    }
    authored.retain(|time| *time >= Flicks::ZERO);
    authored.small_sort();
    authored.dedup();
    if authored.len() == 1 {
        authored.push(Flicks(1));
    }
    if authored.len() > most_keys {
        return Err(TOO_LARGE);
    }
    let bending: Vec<_> = curves.iter().filter_map(|curve| Some((*curve, tolerance(curve)?))).collect();
    let mut times = vec![Flicks::ZERO];
    for pair in authored.windows(2) {
        split(&bending, pair[0], pair[1], MOST_SPLITS, &mut times);
        if times.len() > most_keys {
            return Err(TOO_LARGE);
        }
    }
    Ok(times)
}

/// `None` for a curve that playback follows closely enough between its own keys.
fn tolerance(curve: &Curve) -> Option<f32> {
    const SMALL_TURN: f32 = 0.98;
    let turns_far = || curve.values.windows(2).any(|pair| pair[0].dot(pair[1]).abs() < SMALL_TURN);
    match curve.interpolation {
        Interpolation::Linear if curve.is_rotation() && turns_far() => Some(ROTATION_TOLERANCE),
        Interpolation::Step | Interpolation::Linear => None,
        Interpolation::Cubic if curve.is_rotation() => Some(ROTATION_TOLERANCE),
        Interpolation::Cubic => {
            let first = curve.at(Flicks::ZERO);
            let reach = curve.times.iter().map(|time| curve.at(*time).distance(first)).fold(0.0, f32::max);
            Some(reach * RELATIVE_TOLERANCE + 1e-6)
        }
    }
}

/// Adds the keys after `start`, up to and including `end`.
fn split(curves: &[(&Curve, f32)], start: Flicks, end: Flicks, splits_left: u32, times: &mut Vec<Flicks>) {
    let quarter = (end.0 - start.0) / 4;
    let strays = |&(curve, tolerance): &(&Curve, f32)| {
        let from = curve.at(start);
        let to = continuing(curve, from, end);
        (1..4).any(|quarters| {
            let t = quarters as f32 / 4.0;
            let played = match curve.is_rotation() {
                true => between_keys(from, to, t),
                false => from.lerp(to, t),
            };
            played.distance(continuing(curve, played, start + Flicks(quarter * quarters))) > tolerance
        })
    };
    if splits_left > 0 && quarter > 1000 && curves.iter().any(strays) {
        let middle = start + Flicks(quarter * 2);
        split(curves, start, middle, splits_left - 1, times);
        split(curves, middle, end, splits_left - 1, times);
    } else {
        times.push(end);
    }
}

pub(super) fn bucket_index(times: &[Flicks]) -> (Vec<u32>, u8) {
    const BUCKETS_PER_KEY: i64 = 4;
    let end = times[times.len() - 1].0;
    let shift = (end / (times.len() as i64 * BUCKETS_PER_KEY)).max(1).ilog2();
    let key_at =
        |bucket: i64| (times.partition_point(|time| time.0 <= bucket << shift) - 1).min(times.len() - 2) as u32;
    ((0..=end >> shift).map(key_at).collect(), shift as u8)
}
