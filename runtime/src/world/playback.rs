//! One Animator at work: its graph's blend plan, evaluated for keyed fields and for joints.

use super::binding::Wiring;
use super::fitting::Fitting;
use super::puppets::{FrozenPuppet, Puppet};
use crate::graph::{Graph, Instance, LayerBlend, Motion};
use crate::pose::{Mixer, Moment, Pose, Row, Source, Stride};
use crate::{Entity, EventKind, Flicks, Name, Value, part};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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
    /// By body.
    joints: Vec<Vec<Row>>,
    puppets: Vec<FrozenPuppet>,
}

/// The part of a playback that is saved.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlaybackState {
    pub wiring: Wiring,
    pub instance: Instance,
    /// Whether links must be tried before time passes.
    pub is_stirred: bool,
    pub has_reported_loop: bool,
    /// Each once for every layer that is in it.
    pub open_ranges: Vec<Name>,
    /// Root motion that the entity has yet to be given, and the time up to which it is counted.
    pub stride: (Stride, Flicks),
    /// By layer, as far as any has needed one.
    frozen: Vec<Frozen>,
}

impl PlaybackState {
    pub fn new(wiring: Wiring, instance: Instance, now: Flicks) -> Self {
        let stride = (Stride::default(), now);
        Self {
            wiring,
            instance,
            is_stirred: true,
            has_reported_loop: false,
            open_ranges: Vec::new(),
            stride,
            frozen: Vec::new(),
        }
    }

    /// Returns whether to report it. Ranges of one name that overlap in several layers count as one.
    pub fn count_range(&mut self, kind: EventKind, name: &Name) -> bool {
        let known = self.open_ranges.iter().position(|open| open == name);
        if kind == EventKind::Begin {
            self.open_ranges.push(name.clone());
            return known.is_none();
        }
        known.map(|index| self.open_ranges.remove(index)).is_some() && !self.open_ranges.contains(name)
    }
}

/// A model whose joints the graph moves.
pub(super) struct Body {
    pub entity: Entity,
    pub fitting: Arc<Fitting>,
    pub pose: Pose,
}

pub(super) struct Playback {
    pub state: PlaybackState,
    pub graph: Arc<Graph>,
    /// For each of the graph's channels, the driven field that it writes.
    pub targets: Vec<Option<usize>>,
    /// The Animator's own comes first.
    pub bodies: Vec<Body>,
    pub puppets: Vec<Puppet>,
    pub due: Flicks,
}

/// One motion of a blend plan. Those of a layer are next to each other.
pub(super) struct Part {
    layer: usize,
    layer_weight: f32,
    motion: Motion,
    weight: f32,
    /// For the body that it was last located for.
    moment: Moment,
}

#[inline]
pub(super) fn locate(plan: &mut [Part], fitting: &Fitting) {
    for part in plan {
        part.moment = fitting.moment_of(part.motion).unwrap_or_default();
    }
}

/// What a plan's motions stand for, for one body.
#[derive(Clone, Copy)]
struct Sources<'a> {
    body: usize,
    fitting: &'a Fitting,
    frozen: &'a [Frozen],
}

impl Sources<'_> {
    #[inline(always)]
    fn add(self, layer: usize, motion: Motion, moment: Moment, weight: f32, mixer: &mut Mixer) {
        let source = match motion {
            _ if weight == 0.0 => return,
            Motion::Clip { clip, .. } => {
                self.fitting.clips[clip].as_ref().and_then(|clip| Some(Source::Clip(clip.joints()?, moment)))
            }
            Motion::Frozen => {
                self.frozen.get(layer).and_then(|frozen| Some(Source::Rows(frozen.joints.get(self.body)?)))
            }
            Motion::Rest => None,
        };
        mixer.add(&self.fitting.model.rig, source.unwrap_or(Source::Below), weight);
    }

    #[inline]
    fn mix(self, graph: &Graph, plan: &[Part], mixer: &mut Mixer) {
        let rig = &self.fitting.model.rig;
        mixer.begin(rig);
        for (index, &Part { layer, layer_weight, motion, weight, moment }) in plan.iter().enumerate() {
            if index == 0 || plan[index - 1].layer != layer {
                mixer.begin_layer(graph.layers[layer].blend);
            }
            self.add(layer, motion, moment, weight, mixer);
            if index + 1 == plan.len() || plan[index + 1].layer != layer {
                mixer.end_layer(rig, layer_weight, &self.fitting.masks[layer]);
            }
        }
    }
}

impl Playback {
    fn add_motion(&self, layer: usize, motion: Motion, weight: f64, is_heaviest: bool, shares: &mut [Share]) {
        match motion {
            Motion::Clip { clip, time, .. } => {
                for (channel, keys) in &self.graph.clips[clip].tracks {
                    let share = &mut shares[*channel];
                    match keys.at(time) {
                        Value::Number(number) => {
                            let is_relative = self.graph.layers[layer].blend == LayerBlend::Additive;
                            let first = is_relative.then(|| keys.at(Flicks::ZERO).as_number()).flatten();
                            share.sum += (number - first.unwrap_or(0.0)) * weight;
                            share.keyed += weight;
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

    /// Of equal weights, the first gives the discrete values.
    fn add_motions(&self, layer: usize, motions: impl Fn(&mut dyn FnMut(Motion, f64)), shares: &mut [Share]) {
        let mut heaviest = 0.0;
        motions(&mut |_, weight| heaviest = weight.max(heaviest));
        motions(&mut |motion, weight| {
            let is_heaviest = weight == heaviest;
            heaviest = if is_heaviest { f64::INFINITY } else { heaviest };
            self.add_motion(layer, motion, weight, is_heaviest, shares);
        });
    }

    /// `values` come in at rest, one for each channel, and go out animated.
    pub fn animate_fields(&self, now: Flicks, values: &mut [Value], rests: &mut Vec<f64>, shares: &mut Vec<Share>) {
        rests.clear();
        rests.extend(values.iter().map(|value| value.as_number().unwrap_or(0.0)));
        for (index, layer) in self.graph.layers.iter().enumerate() {
            let weight = self.state.instance.layer_weight(&self.graph, index);
            shares.clear();
            shares.resize(values.len(), Share::default());
            self.add_motions(
                index,
                |visit| self.state.instance.for_each_motion(&self.graph, index, now, visit),
                shares,
            );
            for ((value, rest), share) in values.iter_mut().zip(&*rests).zip(shares.drain(..)) {
                match (value, share.discrete, layer.blend) {
                    (Value::Number(below), _, LayerBlend::Override) => {
                        *below = share.sum * weight + *below * (1.0 - share.keyed * weight);
                    }
                    (Value::Number(below), _, LayerBlend::Additive) => *below += share.sum * weight,
                    (Value::Number(below), _, LayerBlend::AdditiveFromRest) => {
                        *below += (share.sum - rest * share.keyed) * weight;
                    }
                    (value, Some(discrete), _) if weight >= 0.5 => *value = discrete,
                    _ => {}
                }
            }
        }
    }

    /// Adds to `plan` what the first `layers` layers show.
    #[inline]
    pub fn plan_joints(&self, layers: usize, now: Flicks, plan: &mut Vec<Part>) {
        let (graph, instance) = (&*self.graph, &self.state.instance);
        for layer in 0..layers {
            let layer_weight = instance.layer_weight(graph, layer) as f32;
            if layer_weight > 0.0 {
                instance.for_each_motion(graph, layer, now, |motion, weight| {
                    plan.push(Part { layer, layer_weight, motion, weight: weight as f32, moment: Moment::default() });
                });
            }
        }
    }

    /// Poses every body by a plan of all the layers, which comes located for the first body.
    #[inline]
    pub fn animate_joints(&mut self, plan: &mut [Part], mixer: &mut Mixer) {
        for (body, Body { fitting, pose, .. }) in self.bodies.iter_mut().enumerate() {
            if body > 0 {
                locate(plan, fitting);
            }
            Sources { body, fitting, frozen: &self.state.frozen }.mix(&self.graph, plan, mixer);
            mixer.finish(&fitting.model.rig, pose);
        }
    }

    /// Blends the first `layers` layers.
    fn mix_layers(&self, body: usize, layers: usize, now: Flicks, mixer: &mut Mixer) -> Sources<'_> {
        let mut plan = Vec::new();
        self.plan_joints(layers, now, &mut plan);
        let sources = Sources { body, fitting: &self.bodies[body].fitting, frozen: &self.state.frozen };
        locate(&mut plan, sources.fitting);
        sources.mix(&self.graph, &plan, mixer);
        sources
    }

    pub fn pose_body(&self, body: usize, now: Flicks, mixer: &mut Mixer, pose: &mut Pose) {
        let sources = self.mix_layers(body, self.graph.layers.len(), now, mixer);
        mixer.finish(&sources.fitting.model.rig, pose);
    }

    pub fn frozen_puppet(&self, layer: usize, puppet: usize) -> Option<&FrozenPuppet> {
        self.state.frozen.get(layer)?.puppets.get(puppet)
    }

    /// Merges `motions` into the layer's frozen pose, where they make up `share`.
    pub fn freeze(&mut self, layer: usize, motions: &[(Motion, f64)], share: f64, now: Flicks, mixer: &mut Mixer) {
        let merged = motions.iter().map(|(motion, weight)| (*motion, weight * share));
        let merged: Vec<_> = merged.chain([(Motion::Frozen, 1.0 - share)]).collect();
        let parts =
            |visit: &mut dyn FnMut(Motion, f64)| merged.iter().for_each(|(motion, weight)| visit(*motion, *weight));
        let puppets = match part::skeletons() {
            true => (0..self.puppets.len()).map(|puppet| self.freeze_puppet(puppet, layer, &merged, now)).collect(),
            false => Vec::new(),
        };
        let mut frozen = Frozen { fields: vec![Share::default(); self.targets.len()], joints: Vec::new(), puppets };
        self.add_motions(layer, parts, &mut frozen.fields);
        for body in 0..self.bodies.len() {
            if !part::models() {
                break;
            }
            // Joints that the motions leave alone freeze where the layers below have them.
            let sources = self.mix_layers(body, layer, now, mixer);
            mixer.begin_layer(self.graph.layers[layer].blend);
            parts(&mut |motion, weight| {
                let moment = sources.fitting.moment_of(motion).unwrap_or_default();
                sources.add(layer, motion, moment, weight as f32, mixer);
            });
            frozen.joints.push(mixer.rows().to_vec());
        }
        self.state.frozen.resize(self.state.frozen.len().max(layer + 1), Frozen::default());
        self.state.frozen[layer] = frozen;
    }
}
