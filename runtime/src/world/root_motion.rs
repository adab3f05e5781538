//! Gives an entity the travel that was taken out of its clips.
//!
//! It is counted up to each instant at which a graph runs, and handed over on the tick, so frames have no say.

use super::playback::Playback;
use crate::components::Transform;
use crate::graph::{LayerBlend, Motion};
use crate::pose::{Row, Stride};
use crate::{Flicks, World, part};
use glam::{DQuat, DVec3};

impl Playback {
    pub fn has_root_motion(&self) -> bool {
        self.bodies.first().is_some_and(|body| body.fitting.root.is_some())
    }

    /// The graph must not have run since this was last called. `earlier` is a spare buffer.
    pub fn count_stride(&mut self, now: Flicks, earlier: &mut Vec<(Motion, f64)>) {
        if !part::models() {
            return;
        }
        let (instance, since) = (&self.state.instance, std::mem::replace(&mut self.state.stride.1, now));
        let Some(body) = self.bodies.first().filter(|_| since < now && instance.has_begun) else { return };
        let Some(root) = body.fitting.root else { return };
        let mut total = Stride::default();
        for (index, layer) in self.graph.layers.iter().enumerate() {
            instance.for_each_motion(&self.graph, index, since, |motion, weight| earlier.push((motion, weight)));
            let (mut earlier, mut own, mut keyed) = (earlier.drain(..), Stride::default(), 0.0);
            instance.for_each_motion(&self.graph, index, now, |motion, weight| {
                if let Some((Motion::Clip { lap: first_lap, time: from, .. }, first_weight)) = earlier.next()
                    && let Motion::Clip { clip, lap, time } = motion
                    && let Some(clip) = &body.fitting.clips[clip]
                {
                    let share = (first_weight + weight) / 2.0;
                    if let Some(path) = &clip.root {
                        own = own.plus(
                            path.between(clip.time(from), clip.time(time), lap - first_lap, clip.length()),
                            share,
                        );
                    }
                    keyed +=
                        if clip.joints().is_some_and(|joints| joints.keys_translation(root)) { share } else { 0.0 };
                }
            });
            // A layer replaces the travel below it as far as it replaces the root joint's pose.
            let weight = instance.last_layer_weight(index) * Row::weight_in(&body.fitting.masks[index], root);
            let replaced = if layer.blend == LayerBlend::Override { keyed * weight } else { 0.0 };
            total = total.plus(total, -replaced).plus(own, weight);
        }
        self.state.stride.0 = self.state.stride.0.then(total);
    }
}

impl Transform {
    fn stride(&mut self, Stride { shift, turn }: Stride) {
        self.position += self.orientation() * (self.scale * DVec3::new(shift.x, 0.0, shift.y));
        // Its image in a mirror turns the other way.
        let turn = turn * (self.scale.x * self.scale.z).signum();
        if turn == 0.0 || (self.rotation.x, self.rotation.z) == (0.0, 0.0) {
            self.rotation.y += turn.to_degrees();
        } else {
            self.set_orientation(self.orientation() * DQuat::from_rotation_y(turn));
        }
    }
}

impl World {
    pub(super) fn apply_root_motion(&mut self) {
        if !part::models() {
            return;
        }
        let striders = std::mem::take(&mut self.animators.striders);
        for &entity in &striders {
            let Some(playback) = self.animators.playbacks.get_mut(entity) else { continue };
            playback.count_stride(self.clock.now, &mut self.animators.motions);
            let stride = std::mem::take(&mut playback.state.stride.0);
            if stride != Stride::default()
                && let Some(transform) = self.get_mut::<Transform>(entity)
            {
                transform.stride(stride);
            }
        }
        self.animators.striders = striders;
    }
}
