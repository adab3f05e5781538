//! A stretch of a joint clip, as a clip of its own.

use super::bake::bucket_index;
use super::slerp::between_keys;
use super::{JointClip, LANES, Row};
use crate::Flicks;
use glam::Vec4;

impl JointClip {
    /// When the first joint begins to move. `None` if none ever does.
    pub fn first_motion(&self) -> Option<Flicks> {
        let mut frames = self.frames.chunks_exact((self.frame_rows as usize).max(1));
        let first = frames.next()?;
        frames.position(|frame| frame != first).map(|last_still| self.times[last_still])
    }

    /// What it plays from `begin` to `end`, from time 0.
    pub(crate) fn cut(&self, begin: Flicks, end: Flicks) -> Self {
        let inside = self.times.iter().copied().filter(|time| begin < *time && *time < end);
        let times: Vec<_> = [begin].into_iter().chain(inside).chain([end.max(begin + Flicks(1))]).collect();
        let frames = times.iter().flat_map(|time| self.frame_at(*time)).collect();
        let times: Vec<_> = times.into_iter().map(|time| time - begin).collect();
        let (buckets, bucket_shift) = bucket_index(&times);
        let (blocks, morph_rows, constants) = (self.blocks.clone(), self.morph_rows.clone(), self.constants.clone());
        Self { blocks, morph_rows, constants, times, frames, buckets, bucket_shift, ..*self }
    }

    fn frame_at(&self, time: Flicks) -> Vec<Row> {
        let span = self.span(self.moment(time));
        let (mut frame, t) = (span.before.to_vec(), span.fraction);
        for (channel, rows) in self.channels().filter(|(channel, _)| channel.moves && t > 0.0) {
            let rows = channel.offset as usize..channel.offset as usize + rows;
            for lane in 0..LANES {
                let [from, to] = [span.before, span.after].map(|frame| {
                    let rows = &frame[rows.clone()];
                    Vec4::from_array(std::array::from_fn(|axis| rows.get(axis).map_or(0.0, |row| row.0[lane])))
                });
                let value = match rows.len() {
                    4 => between_keys(from, to, t).normalize_or(Vec4::W),
                    _ => from + (to - from) * t,
                };
                super::bake::write_lane(&mut frame[rows.clone()], lane, value);
            }
        }
        frame
    }
}
