//! New clips made from old ones, on the same timeline: for another rig, or with the root's travel taken out.

use super::clip::Channel;
use super::{BLOCK_ROWS, JointClip, LANES, Parent, ROTATION, Rig, Row, SCALE, TRANSLATION};
use crate::Name;
use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;

/// The first row of one of a joint's channels, and its lane.
fn place(joint: usize, channel: usize) -> (usize, usize) {
    (joint / LANES * BLOCK_ROWS + channel, joint % LANES)
}

fn rows_of(channel: usize) -> usize {
    if channel == ROTATION { 4 } else { 3 }
}

pub(super) fn read(pose: &[Row], joint: usize, channel: usize) -> Vec4 {
    let (row, lane) = place(joint, channel);
    Vec4::from_array(std::array::from_fn(|axis| if axis < rows_of(channel) { pose[row + axis].0[lane] } else { 0.0 }))
}

pub(super) fn write(pose: &mut [Row], joint: usize, channel: usize, value: Vec4) {
    let (row, lane) = place(joint, channel);
    (0..rows_of(channel)).for_each(|axis| pose[row + axis].0[lane] = value[axis]);
}

impl JointClip {
    /// The whole pose at each key.
    pub(super) fn key_poses(&self) -> Vec<Vec<Row>> {
        let pose = |key: usize| {
            let frame = &self.frames[key * self.frame_rows as usize..];
            let rows = |(channel, rows): (Channel, usize)| {
                &(if channel.moves { frame } else { &self.constants[..] })[channel.offset as usize..][..rows]
            };
            self.channels().flat_map(rows).copied().collect()
        };
        (0..self.times.len()).map(pose).collect()
    }

    /// `keyed` has, for each channel in pose order, the lanes that the clip animates.
    pub(super) fn with_poses(&self, rig: &Rig, poses: &[Vec<Row>], keyed: impl Iterator<Item = u8>) -> Self {
        let sizes = [3, 4, 3].repeat(rig.blocks()).into_iter().chain(std::iter::repeat(1));
        let (mut channels, mut constants, mut moving) = (Vec::new(), Vec::new(), Vec::new());
        let mut start = 0;
        for (keyed_lanes, size) in keyed.zip(sizes) {
            let rows = start..start + size;
            let moves = poses.iter().any(|pose| pose[rows.clone()] != poses[0][rows.clone()]);
            channels.push(Channel {
                offset: (if moves { moving.len() } else { constants.len() }) as u32,
                moves,
                keyed_lanes,
            });
            if moves {
                moving.extend(rows)
            } else {
                constants.extend(&poses[0][rows])
            }
            start += size;
        }
        let morph_rows = channels.split_off(rig.blocks() * 3);
        Self {
            rig_signature: rig.signature,
            blocks: channels.as_chunks().0.to_vec(),
            morph_rows,
            constants,
            times: self.times.clone(),
            frames: poses.iter().flat_map(|pose| moving.iter().map(|row| pose[*row])).collect(),
            frame_rows: moving.len() as u32,
            buckets: self.buckets.clone(),
            bucket_shift: self.bucket_shift,
        }
    }

    fn keys(&self, joint: usize, channel: usize) -> bool {
        self.blocks[joint / LANES][channel].keyed_lanes >> (joint % LANES) & 1 == 1
    }

    pub(crate) fn keys_translation(&self, joint: usize) -> bool {
        self.keys(joint, 0)
    }

    /// The clip, which fits `from`, for the joints of `to` that have the same names. Rotations are copied.
    /// Translations and scales keep the new rig's proportions, and only their changes carry over.
    /// `None` if no joint that it animates is there.
    pub(crate) fn retargeted(&self, from: &Rig, to: &Rig) -> Option<Self> {
        let pairs = to.namesakes(from);
        let length = |rig: &Rig, joint| match rig.parents[joint] {
            Parent::Joint(_) => read(&rig.rest, joint, TRANSLATION).length(),
            Parent::Anchor(_) => 0.0,
        };
        let [new_size, old_size] =
            pairs.iter().fold([0.0; 2], |sum, (new, old)| [sum[0] + length(to, *new), sum[1] + length(from, *old)]);
        let growth = if old_size > 0.0 && new_size > 0.0 { new_size / old_size } else { 1.0 };
        let shares_morphs = from.morph_count == to.morph_count;
        let pose = |old_pose: Vec<Row>| {
            let mut pose = to.rest.clone();
            for &(new, old) in &pairs {
                let values = |channel| {
                    [read(&old_pose, old, channel), read(&from.rest, old, channel), read(&to.rest, new, channel)]
                };
                let [keyed, old_rest, new_rest] = values(TRANSLATION);
                write(&mut pose, new, TRANSLATION, new_rest + (keyed - old_rest) * growth);
                let [keyed, old_rest, new_rest] = values(SCALE).map(Vec4::truncate);
                let scale = Vec3::select(old_rest.cmpne(Vec3::ZERO), new_rest * keyed / old_rest, keyed);
                write(&mut pose, new, SCALE, scale.extend(0.0));
                write(&mut pose, new, ROTATION, values(ROTATION)[if self.keys(old, 1) { 0 } else { 2 }]);
            }
            if shares_morphs {
                pose[to.blocks() * BLOCK_ROWS..].copy_from_slice(&old_pose[from.blocks() * BLOCK_ROWS..]);
            }
            pose
        };
        let mut keyed = vec![0u8; to.blocks() * 3];
        for (&(new, old), channel) in pairs.iter().flat_map(|pair| (0..3).map(move |channel| (pair, channel))) {
            keyed[new / LANES * 3 + channel] |= u8::from(self.keys(old, channel)) << (new % LANES);
        }
        let morph_rows = 0..to.morph_count().div_ceil(LANES);
        keyed.extend(morph_rows.map(|row| if shares_morphs { self.morph_rows[row].keyed_lanes } else { 0 }));
        let is_usable =
            keyed.iter().any(|lanes| *lanes != 0) || self.channels().all(|(channel, _)| channel.keyed_lanes == 0);
        is_usable.then(|| {
            self.with_poses(to, &self.key_poses().into_iter().map(pose).collect::<Vec<_>>(), keyed.into_iter())
        })
    }
}

impl Row {
    /// A joint's weight in a mask. An empty one lets every joint through.
    pub fn weight_in(mask: &[Self], joint: usize) -> f64 {
        mask.get(joint / LANES).map_or(1.0, |row| row.0[joint % LANES].into())
    }
}

impl Rig {
    /// Each joint with its namesake in `other`. Joints that share a name pair up in order.
    fn namesakes(&self, other: &Self) -> Vec<(usize, usize)> {
        let mut by_name = FxHashMap::<&Name, Vec<usize>>::default();
        other.names.iter().enumerate().rev().for_each(|(joint, name)| by_name.entry(name).or_default().push(joint));
        self.names.iter().enumerate().filter_map(|(joint, name)| Some((joint, by_name.get_mut(name)?.pop()?))).collect()
    }

    /// Whether the other's clips need no retargeting.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.signature == other.signature && self.rest == other.rest
    }

    /// A weight for each joint, a row to a block. One that is not named has its parent's, or at the top none.
    pub(crate) fn mask(&self, named: &[(Name, f64)]) -> Vec<Row> {
        let mut rows = vec![Row::default(); self.blocks()];
        for (joint, (name, parent)) in self.names.iter().zip(&self.parents).enumerate() {
            let inherited = match *parent {
                Parent::Joint(parent) => rows[parent as usize / LANES].0[parent as usize % LANES],
                Parent::Anchor(_) => 0.0,
            };
            let own = named.iter().find(|(known, _)| known == name).map(|(_, weight)| *weight as f32);
            rows[joint / LANES].0[joint % LANES] = own.unwrap_or(inherited);
        }
        rows
    }
}
