//! Joint animation. A pose is rows of eight joints, so that sampling and blending work on eight at once.
//!
//! Each block of eight joints takes ten rows: translation xyz, rotation xyzw and scale xyz.
//! Morph weights follow, eight to a row.

mod bake;
mod blending;
mod clip;
mod curve;
mod cut;
mod lanes;
mod layering;
mod matrices;
mod mixer;
mod refit;
mod root;
mod slerp;

pub use clip::JointClip;
pub(crate) use clip::Moment;
pub use curve::{Curve, Target};
pub(crate) use mixer::{Mixer, Source};
pub(crate) use root::{RootPath, Stride};

use crate::{Flicks, Name};
use glam::{Mat4, Quat, Vec3};
use serde::{Deserialize, Serialize};

const LANES: usize = 8;
const BLOCK_ROWS: usize = 10;
const TRANSLATION: usize = 0;
const ROTATION: usize = 3;
const SCALE: usize = 7;

#[repr(C, align(32))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row([f32; LANES]);

/// What a joint hangs from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Parent {
    /// An earlier joint.
    Joint(u32),
    /// One of the rig's fixed frames.
    Anchor(u32),
}

/// A joint as an importer describes it.
#[derive(Clone, Debug)]
pub struct Joint {
    /// By which masks and Attachments find it.
    pub name: Name,
    /// Its rest values are in this one's space.
    pub parent: Parent,
    /// At rest.
    pub translation: Vec3,
    /// At rest.
    pub rotation: Quat,
    /// At rest.
    pub scale: Vec3,
}

/// A model's joints and morph weights, and their values at rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rig {
    names: Vec<Name>,
    parents: Vec<Parent>,
    anchors: Vec<Mat4>,
    morph_count: u32,
    rest: Vec<Row>,
    /// Equal for rigs that can play each other's clips.
    signature: u32,
    rest_pose: Pose,
}

/// The result of animation: model-space joint matrices and morph weights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// In the rig's order. Each takes its joint's space to the model's.
    pub joints: Vec<Mat4>,
    /// A part's weights begin at its [`first_morph`](crate::asset::ModelPart::first_morph).
    pub morphs: Vec<f32>,
}

impl Rig {
    /// Parents come before their children.
    pub fn new(joints: &[Joint], anchors: Vec<Mat4>, morph_weights: &[f32]) -> Result<Self, &'static str> {
        let blocks = joints.len().div_ceil(LANES);
        let mut rest = vec![Row::default(); blocks * BLOCK_ROWS + morph_weights.len().div_ceil(LANES)];
        for index in 0..blocks * LANES {
            let (translation, rotation, scale) =
                joints.get(index).map_or((Vec3::ZERO, Quat::IDENTITY, Vec3::ONE), |joint| {
                    (joint.translation, joint.rotation, joint.scale)
                });
            let values = translation.to_array().into_iter().chain(rotation.to_array()).chain(scale.to_array());
            for (row, value) in rest[index / LANES * BLOCK_ROWS..].iter_mut().zip(values) {
                row.0[index % LANES] = value;
            }
        }
        for (index, weight) in morph_weights.iter().enumerate() {
            rest[blocks * BLOCK_ROWS + index / LANES].0[index % LANES] = *weight;
        }
        let names: Vec<_> = joints.iter().map(|joint| joint.name.clone()).collect();
        let parents: Vec<_> = joints.iter().map(|joint| joint.parent).collect();
        let morph_count = morph_weights.len() as u32;
        let shape = postcard::to_allocvec(&(&names, &parents, morph_count)).map_err(|_| "the rig is too large")?;
        let signature = crate::bundle::checksum(&shape);
        let mut rig = Self { names, parents, anchors, morph_count, rest, signature, rest_pose: Pose::default() };
        rig.validate_joints()?;
        rig.rest_pose = rig.pose_from(Source::Below);
        Ok(rig)
    }

    /// The length of a pose's `joints`.
    pub fn joint_count(&self) -> usize {
        self.parents.len()
    }

    /// The length of a pose's `morphs`.
    pub fn morph_count(&self) -> usize {
        self.morph_count as usize
    }

    /// One for each joint, in order.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// One for each joint, in order.
    pub fn parents(&self) -> &[Parent] {
        &self.parents
    }

    /// Worked out once, when the rig was made.
    pub fn rest_pose(&self) -> &Pose {
        &self.rest_pose
    }

    /// Whether the clip was baked for a rig with the same joint names, parents and number of morph weights.
    pub fn fits(&self, clip: &JointClip) -> bool {
        clip.rig_signature == self.signature
            && (clip.blocks.len(), clip.row_count()) == (self.blocks(), self.rest.len())
    }

    /// One clip at one time. `None` if the clip was made for another rig.
    pub fn sample(&self, clip: &JointClip, time: Flicks) -> Option<Pose> {
        self.fits(clip).then(|| self.pose_from(Source::Clip(clip, clip.moment(time))))
    }

    fn pose_from(&self, source: Source) -> Pose {
        let (mut mixer, mut pose) = (Mixer::default(), Pose::default());
        mixer.begin(self);
        mixer.add(self, source, 1.0);
        mixer.finish(self, &mut pose);
        pose
    }

    fn blocks(&self) -> usize {
        self.parents.len().div_ceil(LANES)
    }

    fn validate_joints(&self) -> Result<(), &'static str> {
        let parent_exists = |(index, parent): (usize, &Parent)| match *parent {
            Parent::Joint(joint) => (joint as usize) < index,
            Parent::Anchor(anchor) => (anchor as usize) < self.anchors.len(),
        };
        let rows = self.blocks() * BLOCK_ROWS + self.morph_count().div_ceil(LANES);
        let whole = self.names.len() == self.parents.len() && self.rest.len() == rows;
        if whole && self.parents.iter().enumerate().all(parent_exists) { Ok(()) } else { Err("its joints are no tree") }
    }

    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        self.validate_joints()?;
        let lengths = (self.rest_pose.joints.len(), self.rest_pose.morphs.len());
        if lengths == (self.joint_count(), self.morph_count()) { Ok(()) } else { Err("its rest pose is incomplete") }
    }
}
