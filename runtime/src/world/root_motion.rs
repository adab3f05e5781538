//! Gives an entity the travel that was taken out of its clips.
//!
//! It is counted up to each instant at which a graph runs, and handed over on the tick, so frames have no say.

use super::playback::Playback;
use crate::components::Transform;
use crate::graph::Motion;
use crate::pose::Stride;
use crate::{Flicks, World};
use glam::DVec3;

impl Playback {
    pub fn has_root_motion(&self) -> bool {
        self.bodies.first().is_some_and(|body| body.fitting.clips.iter().flatten().any(|clip| clip.root.is_some()))
    }

    /// The graph must not have run since this was last called. `earlier` is a spare buffer.
    pub fn count_stride(&mut self, now: Flicks, earlier: &mut Vec<(Motion, f64)>) {
        let (instance, since) = (&self.state.instance, std::mem::replace(&mut self.state.stride.1, now));
        let Some(body) = self.bodies.first().filter(|_| since < now && instance.has_begun) else { return };
        let mut total = Stride::default();
        for layer in 0..self.graph.layers.len() {
            instance.for_each_motion(&self.graph, layer, since, |motion, weight| earlier.push((motion, weight)));
            let (mut earlier, layer_weight) = (earlier.drain(..), instance.layer_weight(&self.graph, layer));
            instance.for_each_motion(&self.graph, layer, now, |motion, weight| {
                if let Some((Motion::Clip { lap: first_lap, time: from, .. }, first_weight)) = earlier.next()
                    && let Motion::Clip { clip, lap, time } = motion
                    && let Some(clip) = &body.fitting.clips[clip]
                    && let Some(root) = &clip.root
                {
                    let stride = root.between(clip.time(from), clip.time(time), lap - first_lap, clip.length());
                    let share = (first_weight + weight) / 2.0 * layer_weight;
                    total =
                        Stride { shift: total.shift + stride.shift * share, turn: total.turn + stride.turn * share };
                }
            });
        }
        self.state.stride.0 = self.state.stride.0.then(total);
    }
}

impl World {
    pub(super) fn apply_root_motion(&mut self) {
        let striders = std::mem::take(&mut self.animators.striders);
        for &entity in &striders {
            let Some(playback) = self.animators.playbacks.get_mut(entity) else { continue };
            playback.count_stride(self.clock.now, &mut self.animators.motions);
            let stride = std::mem::take(&mut playback.state.stride.0);
            if stride != Stride::default()
                && let Some(transform) = self.get_mut::<Transform>(entity)
            {
                transform.position +=
                    transform.orientation() * (transform.scale * DVec3::new(stride.shift.x, 0.0, stride.shift.y));
                transform.rotation.y += stride.turn.to_degrees();
            }
        }
        self.animators.striders = striders;
    }
}
