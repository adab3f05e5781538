//! A graph's clips and masks, made ready for one model.

use crate::asset::{Assets, Clip, ModelAsset};
use crate::graph::{Graph, LinkedClip, Motion, RootMotion, clip_name};
use crate::pose::{JointClip, Moment, RootPath, Row};
use crate::{Fault, Flicks, Name, Refusal};
use std::sync::Arc;

/// The part of an art file's clip that plays, in step with a graph's clip.
pub(super) struct Span {
    pub begin: Flicks,
    end: Flicks,
    /// Its length over that of the graph's clip.
    stretch: f64,
}

impl Span {
    pub fn of(linked: &LinkedClip, length: Flicks) -> Self {
        let at = |fraction: f64| Flicks::nearest(length.0 as f64 * fraction);
        let [begin, end] = linked.window.as_ref().map_or([Flicks::ZERO, length], |(_, fractions)| fractions.map(at));
        let stretch = if linked.length == Flicks::ZERO { 1.0 } else { (end - begin).0 as f64 / linked.length.0 as f64 };
        Self { begin, end, stretch }
    }

    /// Counted from `begin`.
    #[inline]
    pub fn time(&self, time: Flicks) -> Flicks {
        if self.stretch == 1.0 { time } else { Flicks::nearest(time.0 as f64 * self.stretch) }
    }
}

pub(super) struct FittedClip {
    clip: Arc<Clip>,
    span: Span,
    pub root: Option<RootPath>,
}

pub(super) struct Fitting {
    pub model: Arc<ModelAsset>,
    /// For each of the graph's clips. `None` for one that does not move these joints.
    pub clips: Vec<Option<FittedClip>>,
    /// For each layer. Empty for one without a mask.
    pub masks: Vec<Vec<Row>>,
    /// The highest joint whose travel any clip gives up.
    pub root: Option<usize>,
}

impl FittedClip {
    #[inline]
    pub fn joints(&self) -> Option<&JointClip> {
        self.clip.joints.as_ref()
    }

    pub fn length(&self) -> Flicks {
        self.clip.length
    }

    #[inline]
    pub fn time(&self, time: Flicks) -> Flicks {
        self.span.time(time)
    }

    #[inline(always)]
    fn moment(&self, time: Flicks) -> Option<Moment> {
        Some(self.joints()?.moment(self.time(time)))
    }
}

fn with_joints(clip: &Clip, joints: JointClip) -> Arc<Clip> {
    Arc::new(Clip { length: clip.length, joints: Some(joints), ..Clip::default() })
}

impl Fitting {
    /// A model that `follows` another's graph plays its own clips where it has ones of the same names.
    pub fn new(
        graph: &Graph,
        (path, model): (&Name, &Arc<ModelAsset>),
        follows: bool,
        assets: &Assets,
    ) -> (Self, Vec<Fault>) {
        let mut faults = Vec::new();
        let mut fit = |linked: &LinkedClip| {
            let own =
                follows.then(|| assets.load::<Clip>(&format!("{path}#{}", clip_name(&linked.path))).ok()).flatten();
            let (clip_path, clip) = own.unwrap_or((&linked.path, &linked.joints));
            let clip = Self::for_rig(clip_path, clip, model, assets).unwrap_or_else(|()| {
                let namesake = if follows { ", which has no clip of that name either" } else { "" };
                let message = format!("\"{clip_path}\" moves no joint that has a namesake in \"{path}\"{namesake}");
                faults.push(linked.origin.fault(Refusal::new("wrong-rig", message)));
                None
            })?;
            let joints = clip.joints.as_ref().filter(|_| linked.root_motion != RootMotion::Off);
            let turns = linked.root_motion == RootMotion::MoveAndTurn;
            let (mut clip, mut root) = match joints.and_then(|joints| joints.without_travel(&model.rig, turns)) {
                Some((held, root)) => (with_joints(&clip, held), Some(root)),
                None => (clip, None),
            };
            // After the travel is taken out, so that every window of a clip stands on the same spot.
            let span @ Span { begin, end, .. } = Span::of(linked, clip.length);
            if linked.window.is_some() {
                let joints = clip.joints.as_ref().map(|joints| joints.cut(begin, end));
                clip = Arc::new(Clip { length: end - begin, joints, ..Clip::default() });
                root.iter_mut().for_each(|root| root.begin = begin);
            }
            Some(FittedClip { clip, span, root })
        };
        let clips: Vec<_> = graph.clips.iter().map(&mut fit).collect();
        let root = clips.iter().flatten().filter_map(|clip| Some(clip.root.as_ref()?.joint)).min();
        let mask = |mask: &[(Name, f64)]| if mask.is_empty() { Vec::new() } else { model.rig.mask(mask) };
        let masks = graph.layers.iter().map(|layer| mask(&layer.mask)).collect();
        (Self { model: model.clone(), clips, masks, root }, faults)
    }

    /// Where a motion is among its clip's keys, if it has any for this model.
    #[inline(always)]
    pub fn moment_of(&self, motion: Motion) -> Option<Moment> {
        let Motion::Clip { clip, time, .. } = motion else { return None };
        self.clips[clip].as_ref()?.moment(time)
    }

    fn for_rig(path: &str, clip: &Arc<Clip>, model: &ModelAsset, assets: &Assets) -> Result<Option<Arc<Clip>>, ()> {
        let Some(joints) = &clip.joints else { return Ok(None) };
        let home = path.match_indices('#').find_map(|(end, _)| assets.load::<ModelAsset>(&path[..end]).ok());
        match home.map(|(_, home)| &home.rig).filter(|rig| rig.fits(joints) && !rig.is_like(&model.rig)) {
            Some(rig) => joints.retargeted(rig, &model.rig).map(|joints| Some(with_joints(clip, joints))).ok_or(()),
            None if model.rig.fits(joints) => Ok(Some(clip.clone())),
            None => Err(()),
        }
    }
}
