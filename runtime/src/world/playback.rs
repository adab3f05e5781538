//! One Animator at work: its graph's blend plan, evaluated for keyed fields and for joints.

use crate::asset::{AssetId, ModelAsset};
use crate::graph::{Graph, Instance, Motion};
use crate::pose::{Mixer, Pose, Row, Source};
use crate::{Flicks, Name, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The fields from which a playback was made. When they change, it is made again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Wiring {
    pub graph: Option<AssetId>,
    pub model: Option<AssetId>,
    pub start: Name,
}

/// What the clips of one layer give to one field.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Share {
    sum: f64,
    /// The weight of the clips that key it. The rest counts at the value below.
    keyed: f64,
    discrete: Option<Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Frozen {
    fields: Vec<Share>,
    joints: Vec<Row>,
}

/// The part of a playback that is saved.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlaybackState {
    pub wiring: Wiring,
    pub instance: Instance,
    /// Whether links must be tried before time passes.
    pub is_stirred: bool,
    pub has_reported_loop: bool,
    /// By layer, as far as any has needed one.
    frozen: Vec<Frozen>,
}

impl PlaybackState {
    pub fn new(wiring: Wiring, instance: Instance) -> Self {
        Self { wiring, instance, is_stirred: true, has_reported_loop: false, frozen: Vec::new() }
    }
}

pub(super) struct Playback {
    pub state: PlaybackState,
    pub graph: Arc<Graph>,
    /// For each of the graph's channels, the driven field that it writes.
    pub targets: Vec<Option<usize>>,
    /// `None` if no clip moves its joints.
    pub model: Option<Arc<ModelAsset>>,
    pub pose: Pose,
    pub due: Flicks,
}

impl Playback {
    fn add_motion(&self, layer: usize, motion: Motion, weight: f64, is_heaviest: bool, shares: &mut [Share]) {
        match motion {
            Motion::Clip(clip, time) => {
                for (channel, keys) in &self.graph.clips[clip].tracks {
                    let share = &mut shares[*channel];
                    match keys.at(time) {
                        Value::Number(number) => {
                            (share.sum, share.keyed) = (share.sum + number * weight, share.keyed + weight)
                        }
                        value if is_heaviest => share.discrete = Some(value),
                        _ => {}
                    }
                }
            }
            Motion::Frozen => {
                let frozen = self.state.frozen.get(layer).map_or(&[][..], |frozen| &frozen.fields);
                for (share, frozen) in shares.iter_mut().zip(frozen) {
                    share.sum += frozen.sum * weight;
                    share.keyed += frozen.keyed * weight;
                    if is_heaviest {
                        share.discrete.clone_from(&frozen.discrete);
                    }
                }
            }
            Motion::Rest => {}
        }
    }

    /// `values` come in at rest, one for each channel, and go out animated.
    pub fn animate_fields(&self, now: Flicks, values: &mut [Value], shares: &mut Vec<Share>) {
        for layer in 0..self.graph.layer_count() {
            shares.clear();
            shares.resize(values.len(), Share::default());
            let mut heaviest = 0.0;
            self.state.instance.for_each_motion(&self.graph, layer, now, |_, weight| heaviest = weight.max(heaviest));
            self.state.instance.for_each_motion(&self.graph, layer, now, |motion, weight| {
                // Of equal weights, the newest gives the discrete values.
                let is_heaviest = weight == heaviest;
                heaviest = if is_heaviest { f64::INFINITY } else { heaviest };
                self.add_motion(layer, motion, weight, is_heaviest, shares);
            });
            for (value, share) in values.iter_mut().zip(shares.drain(..)) {
                match (value, share.discrete) {
                    (Value::Number(below), _) => *below = share.sum + *below * (1.0 - share.keyed),
                    (value, Some(discrete)) => *value = discrete,
                    _ => {}
                }
            }
        }
    }

    #[inline]
    fn joint_source<'a>(
        graph: &'a Graph,
        state: &'a PlaybackState,
        model: &ModelAsset,
        layer: usize,
        motion: Motion,
    ) -> Source<'a> {
        match motion {
            Motion::Clip(clip, time) => match &graph.clips[clip].clip.joints {
                Some(joints) if model.rig.fits(joints) => Source::Clip(joints, time),
                _ => Source::Below,
            },
            Motion::Frozen => state.frozen.get(layer).map_or(Source::Below, |frozen| Source::Rows(&frozen.joints)),
            Motion::Rest => Source::Below,
        }
    }

    /// Blends the first `layers` layers.
    #[inline]
    fn mix_layers(&self, model: &ModelAsset, layers: usize, now: Flicks, mixer: &mut Mixer) {
        mixer.begin(&model.rig);
        for layer in 0..layers {
            if layer > 0 {
                mixer.next_layer();
            }
            self.state.instance.for_each_motion(&self.graph, layer, now, |motion, weight| {
                mixer.add(
                    &model.rig,
                    Self::joint_source(&self.graph, &self.state, model, layer, motion),
                    weight as f32,
                );
            });
        }
    }

    pub fn animate_joints(&mut self, now: Flicks, mixer: &mut Mixer) {
        let Some(model) = &self.model else { return };
        self.mix_layers(model, self.graph.layer_count(), now, mixer);
        mixer.finish(&model.rig, &mut self.pose);
    }

    /// Merges `motion` into the layer's frozen pose, where it makes up `share`.
    pub fn freeze(&mut self, layer: usize, motion: Motion, share: f64, now: Flicks, mixer: &mut Mixer) {
        let parts = [(Motion::Frozen, 1.0 - share, share < 0.5), (motion, share, share >= 0.5)];
        let mut frozen = Frozen { fields: vec![Share::default(); self.targets.len()], joints: Vec::new() };
        for (motion, weight, is_heaviest) in parts {
            self.add_motion(layer, motion, weight, is_heaviest, &mut frozen.fields);
        }
        if let Some(model) = &self.model {
            // Joints that the motion leaves alone freeze where the layers below have them.
            self.mix_layers(model, layer, now, mixer);
            if layer > 0 {
                mixer.next_layer();
            }
            for (motion, weight, _) in parts.into_iter().filter(|(_, weight, _)| *weight as f32 > 0.0) {
                mixer.add(
                    &model.rig,
                    Self::joint_source(&self.graph, &self.state, model, layer, motion),
                    weight as f32,
                );
            }
            frozen.joints = mixer.rows().to_vec();
        }
        self.state.frozen.resize(self.state.frozen.len().max(layer + 1), Frozen::default());
        self.state.frozen[layer] = frozen;
    }
}
