//! 2D skeletons: the one model that Spine and DragonBones files are read into.
//!
//! y is up, angles are degrees anticlockwise, and things refer to each other by index. An importer fills in
//! [`Rig`]s and calls [`SkeletonAsset::into_assets`], which checks every index and makes the clips.

mod animation;
mod attachment;
mod choose;
mod clipping;
mod component;
mod constraint;
mod curves;
mod derived;
mod figure;
mod maths;
mod mixer;
mod outfit;
mod paint;
mod pose;
mod rig;
mod solve;
mod validate;

pub use animation::{Animation, Ease, Key, Number, Sequence, SequenceMode, Steps, Track};
pub use attachment::{Attachment, Influence, Look, Points, Region, Shape};
pub use component::{Equipment, Skeleton};
pub use constraint::{Constraint, ConstraintKind, Dial, Dials, PathRotation, PathSpacing, Reach};
pub use derived::Derived;
pub use figure::Figure;
pub(crate) use mixer::{Mixer, Source};
pub(crate) use pose::Pose;
pub use rig::{Bone, Inherit, Local, Placeholder, Rig, Skin, Slot, Tint, shortest_turn};
pub(crate) use solve::Solver;

use crate::asset::{Asset, Clip, ImageAsset};
use crate::{Name, Registry};
use serde::{Deserialize, Serialize};

/// A Spine or DragonBones file as import leaves it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SkeletonAsset {
    /// The first is the one that shows unless another is named.
    pub rigs: Vec<Rig>,
    /// The paths of the image assets that regions are cut from.
    pub images: Vec<Name>,
    /// Each is the asset `path#name`. Those of every rig but the first are named `rig/clip`.
    pub clips: Vec<Name>,
}

impl SkeletonAsset {
    /// A file's assets: the skeleton, a clip for each animation, and the `images`, which [`Region::image`] counts.
    pub fn into_assets(
        path: &Name,
        rigs: Vec<Rig>,
        images: Vec<(Name, ImageAsset)>,
    ) -> Result<Vec<(Name, Asset)>, String> {
        let (mut skeleton, mut inner) = (Self { rigs, ..Self::default() }, Vec::<(Name, Asset)>::new());
        for (index, rig) in skeleton.rigs.iter().enumerate() {
            for animation in &rig.animations {
                let name = format!("{}{}", skeleton.clip_prefix(index), animation.name);
                let clip = Clip { length: animation.length, events: animation.events.clone(), ..Clip::default() };
                inner.push((format!("{path}#{name}").into(), clip.into()));
                skeleton.clips.push(name.into());
            }
        }
        for (name, image) in images {
            let image_path: Name = format!("{path}#{name}").into();
            skeleton.images.push(image_path.clone());
            inner.push((image_path, image.into()));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        if let Some((twice, _)) = inner.iter().find(|(path, _)| !seen.insert(path)) {
            return Err(format!("two of its clips or images would both be \"{twice}\""));
        }
        skeleton.validate()?;
        Ok([(path.clone(), skeleton.into())].into_iter().chain(inner).collect())
    }

    /// What comes before the names of a rig's clips.
    pub fn clip_prefix(&self, rig: usize) -> String {
        self.rigs.get(rig).filter(|_| rig > 0).map(|rig| format!("{}/", rig.name)).unwrap_or_default()
    }

    /// The rig that has one of [`Self::clips`], and its animation.
    pub fn find_clip(&self, name: &str) -> Option<(&Rig, &Animation)> {
        let mut all = self.rigs.iter().flat_map(|rig| rig.animations.iter().map(move |animation| (rig, animation)));
        all.nth(self.clips.iter().position(|known| **known == *name)?)
    }

    /// An empty name stands for the first.
    pub fn find_rig(&self, name: &str) -> Option<usize> {
        self.rigs.iter().position(|rig| name.is_empty() || *rig.name == *name)
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.add_painted::<Skeleton>(paint::SkeletonPainter);
}
