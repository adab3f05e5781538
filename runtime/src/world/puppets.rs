//! A graph's blend plan, evaluated for 2D skeletons.

use super::fitting::Span;
use super::playback::Playback;
use crate::asset::{Assets, SkeletonAsset};
use crate::graph::{Graph, LayerBlend, LinkedClip, Motion, RootMotion, clip_name};
use crate::skeleton::{Animation, Mixer, Pose, Rig, Source};
use crate::{Entity, Fault, Flicks, Name, Refusal, Severity};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

enum Keys {
    Own(usize),
    Borrowed(Animation),
}

/// A graph's clips and masks, made ready for one rig.
pub(super) struct Strings {
    pub file: Arc<SkeletonAsset>,
    pub rig: usize,
    /// For each of the graph's clips. `None` for one that does not move this rig.
    clips: Vec<Option<(Keys, Span)>>,
    /// For each layer. Empty for one without a mask.
    masks: Vec<Vec<f32>>,
}

/// A skeleton that the graph moves.
pub(super) struct Puppet {
    pub entity: Entity,
    pub strings: Arc<Strings>,
}

/// What a layer's oldest motions were merged into.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct FrozenPuppet {
    numbers: Vec<f32>,
    /// The clip, with its time, that gives the values that cannot be blended.
    heaviest: Option<(usize, Flicks)>,
}

#[derive(Default)]
pub(super) struct PuppetMixer {
    mixer: Mixer,
    /// Newest first.
    motions: Vec<(Motion, f64)>,
}

/// The rig and the animation that a clip's path names.
fn home_of<'a>(path: &str, assets: &'a Assets) -> Option<(&'a Rig, &'a Animation)> {
    let in_file = |(end, _)| assets.load::<SkeletonAsset>(&path[..end]).ok()?.1.find_clip(&path[end + 1..]);
    path.match_indices('#').find_map(in_file)
}

impl Strings {
    /// A skeleton that `follows` another's graph plays its own clips where it has ones of the same names.
    pub fn new(
        graph: &Graph,
        (path, file, index): (&Name, &Arc<SkeletonAsset>, usize),
        follows: bool,
        assets: &Assets,
    ) -> (Self, Vec<Fault>) {
        let (rig, mut faults) = (&file.rigs[index], Vec::new());
        let mut fit = |linked: &LinkedClip| {
            let home = home_of(&linked.path, assets);
            let name = home.map_or(clip_name(&linked.path), |(_, animation)| &animation.name);
            let is_own = follows || home.is_some_and(|(home, _)| std::ptr::eq(home, rig));
            let own = rig.animations.iter().position(|animation| is_own && *animation.name == *name);
            let (keys, length) = match own {
                Some(own) => (Keys::Own(own), rig.animations[own].length),
                None => {
                    let Some(borrowed) = home.map(|(home, animation)| rig.borrow(animation, home))? else {
                        let message = format!("\"{}\" moves no bone that has a namesake in \"{path}\"", linked.path);
                        faults.push(linked.origin.fault(Refusal::new("wrong-rig", message)));
                        return None;
                    };
                    let length = borrowed.length;
                    (Keys::Borrowed(borrowed), length)
                }
            };
            if linked.root_motion != RootMotion::Off {
                let refusal = Refusal::new("unsupported", "root motion is for 3D models; a 2D skeleton plays as drawn");
                faults.push(Fault { severity: Severity::Warning, ..linked.origin.fault(refusal) });
            }
            Some((keys, Span::of(linked, length)))
        };
        let clips = graph.clips.iter().map(&mut fit).collect();
        let mask = |mask: &[(Name, f64)]| if mask.is_empty() { Vec::new() } else { rig.mask(mask) };
        let masks = graph.layers.iter().map(|layer| mask(&layer.mask)).collect();
        (Self { file: file.clone(), rig: index, clips, masks }, faults)
    }

    pub fn rig(&self) -> &Rig {
        &self.file.rigs[self.rig]
    }

    pub fn moves_anything(&self) -> bool {
        self.clips.iter().any(Option::is_some)
    }

    fn moment(&self, (clip, time): (usize, Flicks)) -> Option<(&Animation, Flicks)> {
        let (keys, span) = self.clips.get(clip)?.as_ref()?;
        let animation = match keys {
            Keys::Own(index) => &self.rig().animations[*index],
            Keys::Borrowed(animation) => animation,
        };
        Some((animation, span.begin + span.time(time)))
    }
}

impl PuppetMixer {
    /// Of equal weights, the newest.
    fn heaviest(&self, frozen: Option<&FrozenPuppet>) -> Option<(usize, Flicks)> {
        match self.motions.iter().rev().max_by(|one, other| one.1.total_cmp(&other.1))?.0 {
            Motion::Clip { clip, time, .. } => Some((clip, time)),
            Motion::Frozen => frozen?.heaviest,
            Motion::Rest => None,
        }
    }

    fn mix(&mut self, strings: &Strings, blend: LayerBlend, frozen: Option<&FrozenPuppet>, below: &[f32]) {
        self.mixer.begin_layer(blend, below);
        for &(motion, weight) in self.motions.iter().rev().filter(|(_, weight)| *weight != 0.0) {
            let source = match motion {
                Motion::Clip { clip, time, .. } => {
                    strings.moment((clip, time)).map(|(keys, at)| Source::Clip(keys, at))
                }
                Motion::Frozen => frozen.map(|frozen| Source::Frozen(&frozen.numbers)),
                Motion::Rest => None,
            };
            self.mixer.add(strings.rig(), source.unwrap_or(Source::Below), weight as f32, below);
        }
    }
}

impl Playback {
    /// Blends the first `layers` layers into a pose that is at rest.
    pub fn pose_puppet(&self, puppet: usize, layers: usize, now: Flicks, scratch: &mut PuppetMixer, pose: &mut Pose) {
        let (strings, instance) = (&self.puppets[puppet].strings, &self.state.instance);
        let rig = strings.rig();
        for (index, (layer, mask)) in self.graph.layers[..layers].iter().zip(&strings.masks).enumerate() {
            let weight = instance.layer_weight(&self.graph, index) as f32;
            if weight <= 0.0 {
                continue;
            }
            scratch.motions.clear();
            instance.for_each_motion(&self.graph, index, now, |motion, share| scratch.motions.push((motion, share)));
            let frozen = self.frozen_puppet(index, puppet);
            let heaviest = scratch.heaviest(frozen).and_then(|heaviest| strings.moment(heaviest));
            let replaces_all = layer.blend == LayerBlend::Override && weight == 1.0 && mask.is_empty();
            match (&scratch.motions[..], heaviest) {
                ([(Motion::Clip { .. }, 1.0)], Some((animation, time))) if replaces_all => {
                    animation.sample(rig, time, &mut pose.numbers)
                }
                _ => {
                    scratch.mix(strings, layer.blend, frozen, &pose.numbers);
                    scratch.mixer.end_layer(rig, weight, mask, &mut pose.numbers);
                }
            }
            let rules =
                |bone: Option<u32>| weight * bone.and_then(|bone| mask.get(bone as usize)).unwrap_or(&1.0) >= 0.5;
            heaviest.into_iter().for_each(|(animation, time)| animation.choose(rig, time, rules, pose));
        }
    }

    /// What the motions leave alone freezes where the layers below have it.
    pub fn freeze_puppet(&self, puppet: usize, layer: usize, motions: &[(Motion, f64)], now: Flicks) -> FrozenPuppet {
        let (mut scratch, mut below, frozen) =
            (PuppetMixer::default(), Pose::default(), self.frozen_puppet(layer, puppet));
        below.reset(self.puppets[puppet].strings.rig());
        self.pose_puppet(puppet, layer, now, &mut scratch, &mut below);
        scratch.motions = motions.to_vec();
        scratch.mix(&self.puppets[puppet].strings, self.graph.layers[layer].blend, frozen, &below.numbers);
        FrozenPuppet { numbers: scratch.mixer.numbers().to_vec(), heaviest: scratch.heaviest(frozen) }
    }
}
