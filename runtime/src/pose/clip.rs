use super::{BLOCK_ROWS, Row};
use crate::Flicks;
use serde::{Deserialize, Serialize};

/// Where a few rows of a pose come from: translation, rotation or scale of one block, or a row of morph weights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Channel {
    /// Into each frame if it moves, and otherwise into the constants.
    pub offset: u32,
    pub moves: bool,
    /// A bit for each lane that the source clip animates.
    pub keyed_lanes: u8,
}

/// Joint and morph motion on one shared timeline. Sampling keeps no state, so seeking costs what playing does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JointClip {
    pub(super) rig_signature: u32,
    pub(super) blocks: Vec<[Channel; 3]>,
    pub(super) morph_rows: Vec<Channel>,
    pub(super) constants: Vec<Row>,
    /// At least two, rising from 0.
    pub(super) times: Vec<Flicks>,
    /// For each time, `frame_rows` rows.
    pub(super) frames: Vec<Row>,
    pub(super) frame_rows: u32,
    /// For `time >> bucket_shift`, the last key that is not later than the bucket's start.
    pub(super) buckets: Vec<u32>,
    pub(super) bucket_shift: u8,
}

/// A time, as found on one clip's timeline.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    key: u32,
    /// Of the way to the next key.
    fraction: f32,
}

/// The keys on both sides of a time, and how far it is between them.
pub(super) struct Span<'a> {
    pub constants: &'a [Row],
    pub before: &'a [Row],
    pub after: &'a [Row],
    pub fraction: f32,
}

impl JointClip {
    #[inline(always)]
    pub(crate) fn moment(&self, time: Flicks) -> Moment {
        let last = self.times.len() - 1;
        let time = time.0.clamp(0, self.times[last].0);
        let mut key = self.buckets[(time >> self.bucket_shift) as usize] as usize;
        // A bucket seldom holds two keys, and a branch on whether it holds one would often be mispredicted.
        key = (key + usize::from(self.times[key + 1].0 <= time)).min(last - 1);
        while key + 1 < last && self.times[key + 1].0 <= time {
            key += 1;
        }
        let (start, end) = (self.times[key].0, self.times[key + 1].0);
        Moment { key: key as u32, fraction: (time - start) as f32 / (end - start) as f32 }
    }

    #[inline(always)]
    pub(super) fn span(&self, Moment { key, fraction }: Moment) -> Span<'_> {
        let (key, rows) = (key as usize, self.frame_rows as usize);
        let (before, after) = self.frames[key * rows..(key + 2) * rows].split_at(rows);
        Span { constants: &self.constants, before, after, fraction }
    }

    /// The rows in which a channel's `offset` finds its first value.
    #[inline(always)]
    pub(super) fn first_frame_of(&self, channel: Channel) -> &[Row] {
        if channel.moves { &self.frames } else { &self.constants }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let keys = size_of_val(&*self.constants) + size_of_val(&*self.frames) + size_of_val(&*self.times);
        let index = size_of_val(&*self.blocks) + size_of_val(&*self.morph_rows) + size_of_val(&*self.buckets);
        size_of::<Self>() + keys + index
    }

    pub(super) fn row_count(&self) -> usize {
        self.blocks.len() * BLOCK_ROWS + self.morph_rows.len()
    }

    /// Each channel with its number of rows, in pose order.
    pub(super) fn channels(&self) -> impl Iterator<Item = (Channel, usize)> {
        let joints = self.blocks.iter().flat_map(|block| block.iter().copied().zip([3, 4, 3]));
        joints.chain(self.morph_rows.iter().map(|channel| (*channel, 1)))
    }

    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        let [Flicks::ZERO, .., end] = self.times[..] else { return Err("it has too few keys") };
        let in_range = |(channel, rows): (Channel, usize)| {
            let available = if channel.moves { self.frame_rows as usize } else { self.constants.len() };
            u64::from(channel.offset) + rows as u64 <= available as u64
        };
        let whole = self.times.is_sorted_by(|earlier, later| earlier < later)
            && self.frames.len() as u64 == self.times.len() as u64 * u64::from(self.frame_rows)
            && self.bucket_shift < 63
            && (end.0 >> self.bucket_shift) < self.buckets.len() as i64
            && self.buckets.iter().all(|&key| (key as usize) < self.times.len() - 1)
            && self.channels().all(in_range);
        if whole { Ok(()) } else { Err("its keys do not match its timeline") }
    }
}
