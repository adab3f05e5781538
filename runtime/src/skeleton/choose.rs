//! What an animation says, at one moment, of the values that cannot be blended.

use super::pose::Pose;
use super::{Animation, Rig, Sequence, SequenceMode, Track};
use crate::Flicks;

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
    /// Writes the values that cannot be blended, for the bones that it `rules`. `None` stands for the whole rig.
    pub(crate) fn choose(&self, rig: &Rig, time: Flicks, rules: impl Fn(Option<u32>) -> bool, pose: &mut Pose) {
        let rules_slot = |slot: &u32| rules(Some(rig.slots[*slot as usize].bone));
        for track in &self.curves(rig).discrete {
            let choices = pose.choices_mut(rig);
            match &self.tracks[*track] {
                Track::Shows { slot, keys } if rules_slot(slot) => {
                    holding(keys, time).into_iter().for_each(|(shows, _)| choices.shows[*slot as usize] = *shows);
                }
                Track::Plays { slot, keys } if rules_slot(slot) => {
                    if let Some((name, elapsed)) = holding(keys, time) {
                        choices.plays[*slot as usize] = Some((name.clone(), elapsed));
                    }
                }
                Track::Inherit { bone, keys } if rules(Some(*bone)) => {
                    holding(keys, time).into_iter().for_each(|(mode, _)| choices.inherits[*bone as usize] = *mode);
                }
                Track::Reach { constraint, keys }
                    if rules(Some(rig.constraints[*constraint as usize].first_bone())) =>
                {
                    holding(keys, time)
                        .into_iter()
                        .for_each(|(reach, _)| choices.reaches[*constraint as usize] = *reach);
                }
                Track::Order(keys) if rules(None) => {
                    if let Some((order, _)) = holding(keys, time) {
                        choices.order.clone_from(if order.is_empty() {
                            &rig.layout().rest.choices(rig).order
                        } else {
                            order
                        });
                    }
                }
                Track::Sequence { attachment, keys } => {
                    let index = *attachment as usize;
                    let key = holding(keys, time).filter(|_| rules(Some(rig.layout().bone_of_attachment[index])));
                    if let Some(((sequence, elapsed), look)) = key.zip(rig.attachments[index].shape.look()) {
                        choices.frames[index] = Some(sequence.frame(elapsed, look.regions.len()));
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
