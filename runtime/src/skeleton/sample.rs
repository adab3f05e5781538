//! What an animation says at one moment.

use super::pose::Pose;
use super::{Animation, Ease, Key, Rig, Sequence, SequenceMode, Track};
use crate::Flicks;
use glam::Vec2;

impl Ease {
    fn at(&self, fraction: f32, from: f32, to: f32) -> f32 {
        match self {
            Self::Step => from,
            Self::Linear => from + (to - from) * fraction,
            Self::Through(points) => {
                let passed = points.iter().take_while(|point| point.x <= fraction).count();
                let before = points[..passed].last().copied().unwrap_or(Vec2::new(0.0, from));
                let after = points.get(passed).copied().unwrap_or(Vec2::new(1.0, to));
                let along = if after.x > before.x { (fraction - before.x) / (after.x - before.x) } else { 0.0 };
                before.y + (after.y - before.y) * along
            }
        }
    }
}

/// The keys on either side of a time, and how far it is from one to the other.
fn around<T>(keys: &[Key<T>], time: Flicks) -> Option<(&Key<T>, &Key<T>, f32)> {
    let passed = keys.partition_point(|key| key.time <= time);
    let before = keys[..passed].last()?;
    Some(match keys.get(passed) {
        Some(after) => (before, after, (time - before.time).0 as f32 / (after.time - before.time).0 as f32),
        None => (before, before, 0.0),
    })
}

/// The value that holds at a time, and for how long it has.
fn holding<T>(keys: &[(Flicks, T)], time: Flicks) -> Option<(&T, Flicks)> {
    keys[..keys.partition_point(|key| key.0 <= time)].last().map(|(since, value)| (value, time - *since))
}

impl Sequence {
    fn frame(&self, elapsed: Flicks, count: usize) -> usize {
        let is_held = self.mode == SequenceMode::Hold || self.frame_length <= Flicks::ZERO;
        let passed = u64::from(self.first) + if is_held { 0 } else { (elapsed.0 / self.frame_length.0) as u64 };
        let last = count.max(1) as u64 - 1;
        let frame = match self.mode {
            SequenceMode::Hold | SequenceMode::Once => passed.min(last),
            SequenceMode::Loop => passed % (last + 1),
            SequenceMode::PingPong => last - last.abs_diff(passed % (2 * last).max(1)),
        };
        (if self.is_reversed { last - frame } else { frame }) as usize
    }
}

impl Animation {
    /// Writes the numbers that it keys.
    pub(crate) fn sample(&self, rig: &Rig, time: Flicks, numbers: &mut [f32]) {
        let layout = rig.layout();
        for track in &self.tracks {
            match track {
                Track::Number(number, keys) => {
                    if let Some((before, after, fraction)) = around(keys, time) {
                        numbers[layout.index(*number)] = before.ease.at(fraction, before.value, after.value);
                    }
                }
                Track::Deform { attachment, keys } => {
                    let Some((before, after, fraction)) = around(keys, time) else { continue };
                    let range = layout.deforms[*attachment as usize].clone();
                    let (offsets, along): (&mut [Vec2], _) =
                        (bytemuck::cast_slice_mut(&mut numbers[range]), before.ease.at(fraction, 0.0, 1.0));
                    offsets.fill(Vec2::ZERO);
                    for (key, weight) in [(before, 1.0 - along), (after, along)] {
                        offsets.iter_mut().zip(&key.value).for_each(|(sum, offset)| *sum += *offset * weight);
                    }
                }
                _ => {}
            }
        }
    }

    /// Writes the values that cannot be blended, for the bones that it `rules`. `None` stands for the whole rig.
    pub(crate) fn choose(&self, rig: &Rig, time: Flicks, rules: impl Fn(Option<u32>) -> bool, pose: &mut Pose) {
        let rules_slot = |slot: &u32| rules(Some(rig.slots[*slot as usize].bone));
        for track in &self.tracks {
            match track {
                Track::Shows { slot, keys } if rules_slot(slot) => {
                    holding(keys, time).into_iter().for_each(|(shows, _)| pose.shows[*slot as usize] = *shows);
                }
                Track::Plays { slot, keys } if rules_slot(slot) => {
                    if let Some((name, elapsed)) = holding(keys, time) {
                        pose.plays[*slot as usize] = Some((name.clone(), elapsed));
                    }
                }
                Track::Inherit { bone, keys } if rules(Some(*bone)) => {
                    holding(keys, time).into_iter().for_each(|(mode, _)| pose.inherits[*bone as usize] = *mode);
                }
                Track::Reach { constraint, keys }
                    if rules(Some(rig.constraints[*constraint as usize].first_bone())) =>
                {
                    holding(keys, time).into_iter().for_each(|(reach, _)| pose.reaches[*constraint as usize] = *reach);
                }
                Track::Order(keys) if rules(None) => {
                    if let Some((order, _)) = holding(keys, time) {
                        pose.order.clone_from(if order.is_empty() { &rig.layout().rest.order } else { order });
                    }
                }
                Track::Sequence { attachment, keys } => {
                    let index = *attachment as usize;
                    let key = holding(keys, time).filter(|_| rules(Some(rig.layout().bone_of_attachment[index])));
                    if let Some(((sequence, elapsed), look)) = key.zip(rig.attachments[index].shape.look()) {
                        pose.frames[index] = Some(sequence.frame(elapsed, look.regions.len()));
                    }
                }
                _ => {}
            }
        }
    }

    /// Where it is after playing for so long by itself.
    pub(super) fn time_after(&self, elapsed: Flicks) -> Flicks {
        match elapsed.0.checked_div(self.length.0) {
            Some(laps) if self.plays == 0 || laps < self.plays.into() => Flicks(elapsed.0 % self.length.0),
            _ => self.length,
        }
    }
}
