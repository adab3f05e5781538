//! Blends the motions of one layer, and joins them to the layers below.

use super::maths::add_scaled;
use super::rig::shortest_turn;
use super::{Animation, Number, Rig, Track};
use crate::{Flicks, Name, graph::LayerBlend};
use glam::Vec2;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Clip(&'a Animation, Flicks),
    /// What [`Mixer::numbers`] once gave.
    Frozen(&'a [f32]),
    /// No change.
    Below,
}

/// It owns the scratch lists, so one serves any number of skeletons.
#[derive(Default)]
pub(crate) struct Mixer {
    blend: LayerBlend,
    /// In an additive layer, differences.
    sum: Vec<f32>,
    weight: f32,
    sampled: Vec<f32>,
    reference: Vec<f32>,
}

impl Mixer {
    pub fn begin_layer(&mut self, blend: LayerBlend, below: &[f32]) {
        self.sum.clear();
        self.sum.resize(below.len(), 0.0);
        (self.blend, self.weight) = (blend, 0.0);
    }

    /// Each angle goes the short way from the blend so far. So with the oldest motion first, a motion that comes
    /// in with no weight changes nothing.
    pub fn add(&mut self, rig: &Rig, source: Source, weight: f32, below: &[f32]) {
        let (adds, rest) = (self.blend != LayerBlend::Override, &rig.layout().rest.numbers);
        self.sampled.clear();
        match source {
            Source::Frozen(numbers) if numbers.len() == below.len() => self.sampled.extend_from_slice(numbers),
            Source::Clip(animation, time) if adds => {
                self.reference.clone_from(rest);
                if self.blend == LayerBlend::Additive {
                    animation.sample(rig, Flicks::ZERO, &mut self.reference);
                }
                self.sampled.extend_from_slice(rest);
                animation.sample(rig, time, &mut self.sampled);
                add_scaled(&mut self.sampled, &self.reference, -1.0);
            }
            Source::Clip(animation, time) => {
                self.sampled.extend_from_slice(below);
                animation.sample(rig, time, &mut self.sampled);
            }
            _ if adds => self.sampled.resize(below.len(), 0.0),
            _ => self.sampled.extend_from_slice(below),
        }
        if !adds && self.weight != 0.0 {
            for angle in rig.layout().angles() {
                let so_far = self.sum[angle] / self.weight;
                self.sampled[angle] = so_far + shortest_turn(self.sampled[angle] - so_far);
            }
        }
        add_scaled(&mut self.sum, &self.sampled, weight);
        self.weight += weight;
    }

    pub fn numbers(&self) -> &[f32] {
        &self.sum
    }

    /// `mask` has a weight for each bone, or is empty.
    pub fn end_layer(&mut self, rig: &Rig, weight: f32, mask: &[f32], below: &mut [f32]) {
        if self.blend == LayerBlend::Override {
            add_scaled(&mut self.sum, below, -1.0);
            rig.layout().angles().for_each(|angle| self.sum[angle] = shortest_turn(self.sum[angle]));
        }
        for ((number, change), bone) in below.iter_mut().zip(&self.sum).zip(&rig.layout().bones) {
            *number += change * weight * mask.get(*bone as usize).unwrap_or(&1.0);
        }
    }
}

impl Rig {
    /// A weight for each bone. One that is not named has its parent's, or at the top none.
    pub(crate) fn mask(&self, named: &[(Name, f64)]) -> Vec<f32> {
        let mut weights = Vec::<f32>::new();
        for bone in &self.bones {
            let own = named.iter().find(|(name, _)| *name == bone.name).map(|(_, weight)| *weight as f32);
            weights.push(own.or(bone.parent.map(|parent| weights[parent as usize])).unwrap_or(0.0));
        }
        weights
    }

    /// Another rig's animation, for the bones here that have the same names. They change from their rest values as
    /// much as those do. `None` if it moves none of them.
    pub(crate) fn borrow(&self, animation: &Animation, from: &Rig) -> Option<Animation> {
        let moved = |track: &Track| {
            let Track::Number(number, keys) = track else { return None };
            let (bone, of_bone) = number.of_bone()?;
            let own: Number = of_bone(self.find_bone(&from.bones[bone as usize].name)? as u32);
            let rest = |rig: &Rig, number| rig.layout().rest.numbers[rig.layout().index(number)];
            let (shift, mut keys) = (rest(self, own) - rest(from, *number), keys.clone());
            for key in &mut keys {
                key.value += shift;
                if let super::Ease::Through(points) = &mut key.ease {
                    points.iter_mut().for_each(|point| *point += Vec2::Y * shift);
                }
            }
            Some(Track::Number(own, keys))
        };
        let tracks: Vec<_> = animation.tracks.iter().filter_map(moved).collect();
        (!tracks.is_empty() || animation.tracks.is_empty()).then(|| Animation {
            length: animation.length,
            tracks,
            ..Animation::default()
        })
    }
}
