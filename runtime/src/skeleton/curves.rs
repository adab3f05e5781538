//! An animation's numbers and deforms as straight pieces, with a table that finds each without a search.

use super::maths::add_scaled;
use super::{Animation, Ease, Key, Rig, Track};
use crate::Flicks;
use glam::Vec2;

/// So that few lookups have to step on to a later piece.
const ROWS_PER_PIECE: usize = 4;
/// The target of a track that has yet to come to its first key.
const NOTHING: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Piece {
    start: i64,
    end: i64,
    from: f32,
    change: f32,
    length: f32,
    /// A place among a pose's numbers, or for a deform, the key that it leaves.
    target: u32,
}

#[derive(Debug)]
pub struct Curves {
    /// Track after track. Those of each cover all time.
    pieces: Vec<Piece>,
    /// A row for each equal span of time, holding for each track the piece in force as the span begins.
    table: Vec<u32>,
    rows_per_flick: f32,
    last_row: usize,
    /// The tracks of numbers come first in a row.
    numbers: usize,
    /// Then these of the animation's tracks.
    deforms: Vec<usize>,
    /// The rest, whose values cannot be blended.
    pub(super) discrete: Vec<usize>,
}

impl Curves {
    fn of(animation: &Animation, rig: &Rig) -> Self {
        let (pieces, table, deforms, discrete) = Default::default();
        let mut curves = Self { pieces, table, rows_per_flick: 0.0, last_row: 0, numbers: 0, deforms, discrete };
        let (mut number_starts, mut deform_starts) = (Vec::new(), Vec::new());
        for (index, track) in animation.tracks.iter().enumerate() {
            let first = curves.pieces.len();
            match track {
                Track::Number(number, keys) => {
                    let target = rig.layout().index(*number) as u32;
                    curves.add_track(keys, |_, key, next| (target, key.value, next.value));
                    number_starts.push(first);
                }
                Track::Deform { keys, .. } => {
                    curves.add_track(keys, |key, _, _| (key as u32, 0.0, 1.0));
                    deform_starts.push(first);
                    curves.deforms.push(index);
                }
                _ => curves.discrete.push(index),
            }
        }
        curves.numbers = number_starts.len();
        curves.fill_table(&mut [number_starts, deform_starts].concat(), animation.length);
        curves
    }

    /// `ends` is given a key's index, that key and the next, and returns a target with its values at both.
    fn add_track<T>(&mut self, keys: &[Key<T>], ends: impl Fn(usize, &Key<T>, &Key<T>) -> (u32, f32, f32)) {
        self.add_piece(i64::MIN, keys.first().map_or(i64::MAX, |key| key.time.0), (NOTHING, 0.0, 0.0));
        for (index, key) in keys.iter().enumerate() {
            match keys.get(index + 1) {
                Some(next) => self.add_eased(key.time.0, next.time.0, &key.ease, ends(index, key, next)),
                None => self.add_eased(key.time.0, i64::MAX, &Ease::Step, ends(index, key, key)),
            }
        }
    }

    fn add_eased(&mut self, start: i64, end: i64, ease: &Ease, (target, mut from, to): (u32, f32, f32)) {
        let mut reached = start;
        if let Ease::Through(points) = ease {
            for point in points {
                let time = start.saturating_add(((end - start) as f64 * f64::from(point.x)) as i64).clamp(reached, end);
                self.add_piece(reached, time, (target, from, point.y));
                (reached, from) = (time, point.y);
            }
        }
        self.add_piece(reached, end, (target, from, if matches!(ease, Ease::Step) { from } else { to }));
    }

    fn add_piece(&mut self, start: i64, end: i64, (target, from, to): (u32, f32, f32)) {
        if start < end {
            let length = end.saturating_sub(start) as f32;
            self.pieces.push(Piece { start, end, from, change: to - from, length, target });
        }
    }

    fn fill_table(&mut self, in_force: &mut [usize], length: Flicks) {
        self.last_row = ROWS_PER_PIECE * self.pieces.len() / in_force.len().max(1);
        self.rows_per_flick = self.last_row as f32 / length.0.max(1) as f32;
        for row in 0..=self.last_row {
            for piece in &mut *in_force {
                while self.pieces[*piece].end < i64::MAX && self.row_at(self.pieces[*piece].end) < row {
                    *piece += 1;
                }
                self.table.push(*piece as u32);
            }
        }
    }

    #[inline(always)]
    fn row_at(&self, time: i64) -> usize {
        ((time as f32 * self.rows_per_flick) as usize).min(self.last_row)
    }

    /// A track's target and value, from a piece of it that has begun.
    #[inline(always)]
    fn read(&self, mut index: usize, time: i64) -> (usize, f32) {
        while self.pieces[index].end <= time {
            index += 1;
        }
        let piece = &self.pieces[index];
        (piece.target as usize, piece.from + piece.change * (time.wrapping_sub(piece.start) as f32 / piece.length))
    }
}

impl Animation {
    /// It must always be given the same rig.
    #[inline(always)]
    pub(super) fn curves(&self, rig: &Rig) -> &Curves {
        self.derived.get(|| Curves::of(self, rig))
    }

    /// Writes the numbers that it keys.
    pub(crate) fn sample(&self, rig: &Rig, time: Flicks, numbers: &mut [f32]) {
        let (curves, time) = (self.curves(rig), time.0.min(i64::MAX - 1));
        let width = curves.numbers + curves.deforms.len();
        let (of_numbers, of_deforms) = curves.table[curves.row_at(time) * width..][..width].split_at(curves.numbers);
        for piece in of_numbers {
            let (target, value) = curves.read(*piece as usize, time);
            if target < numbers.len() {
                numbers[target] = value;
            }
        }
        for (piece, track) in of_deforms.iter().zip(&curves.deforms) {
            let (key, along) = curves.read(*piece as usize, time);
            if let Track::Deform { attachment, keys } = &self.tracks[*track]
                && let Some(before) = keys.get(key)
            {
                let offsets = &mut numbers[rig.layout().deforms[*attachment as usize].clone()];
                bytemuck::fill_zeroes(offsets);
                let after = keys.get(key + 1).unwrap_or(before);
                add_scaled(offsets, bytemuck::cast_slice::<Vec2, _>(&before.value), 1.0 - along);
                add_scaled(offsets, bytemuck::cast_slice::<Vec2, _>(&after.value), along);
            }
        }
    }
}
