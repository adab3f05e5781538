//! Bones, slots and skins, as they are before any clip moves them.

use super::maths::direction;
use super::pose::Layout;
use super::{Animation, Attachment, Constraint, Derived};
use crate::{Name, components::Blend};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2};
use serde::{Deserialize, Serialize};

/// What DragonBones calls an armature. A Spine file has one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rig {
    /// What a Skeleton's `rig` field calls it.
    pub name: Name,
    /// Parents come before their children.
    pub bones: Vec<Bone>,
    /// From back to front.
    pub slots: Vec<Slot>,
    /// Those of every slot.
    pub placeholders: Vec<Placeholder>,
    /// Those of every skin.
    pub attachments: Vec<Attachment>,
    /// The first is always worn, beneath any others.
    pub skins: Vec<Skin>,
    /// In the order in which they apply.
    pub constraints: Vec<Constraint>,
    /// Each becomes a clip.
    pub animations: Vec<Animation>,
    /// The animation that it plays in another rig's slot, unless told otherwise.
    pub idle: Option<u32>,
    /// As in DragonBones: IK, and bones that take no scale, turn in the rig's space, where no scale bends an angle.
    pub turns_rigidly: bool,
    /// What posing needs of the rest, which is worked out when it is first needed.
    #[serde(skip)]
    pub derived: Derived<Layout>,
}

impl Rig {
    /// Its index in `bones`.
    pub fn find_bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| *bone.name == *name)
    }

    /// By its own name, without the prefix that its clip has.
    pub fn find_animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| *animation.name == *name)
    }

    /// The attachment whose deform and sequence keys move this one.
    pub(super) fn keyed_as(&self, attachment: usize) -> usize {
        self.attachments[attachment].follows.map_or(attachment, |leader| leader as usize)
    }
}

/// One bone of a rig, at rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Bone {
    pub name: Name,
    /// An earlier bone. `None` for a root.
    pub parent: Option<u32>,
    pub rest: Local,
    /// Along its own x axis, for constraints.
    pub length: f32,
    pub inherit: Inherit,
    /// It and its slots are there only while a skin that lists it is worn.
    pub needs_skin: bool,
}

/// A bone's place in its parent.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Local {
    /// Of its origin.
    pub position: Vec2,
    /// In degrees, anticlockwise.
    pub angle: f32,
    /// Along its own axes. A negative one mirrors.
    pub scale: Vec2,
    /// How much further than `angle` each axis is turned.
    pub shear: Vec2,
}

impl Default for Local {
    fn default() -> Self {
        Self { position: Vec2::ZERO, angle: 0.0, scale: Vec2::ONE, shear: Vec2::ZERO }
    }
}

impl Local {
    /// Its x and y axes in its parent: turned, sheared and scaled.
    #[inline(always)]
    pub fn axes(&self) -> Mat2 {
        let (x, scale) = (direction(self.angle + self.shear.x), self.scale);
        let y = if self.shear.x == self.shear.y { x } else { direction(self.angle + self.shear.y) };
        Mat2::from_cols(Vec2::new(x.x * scale.x, x.y * scale.x), Vec2::new(-y.y * scale.y, y.x * scale.y))
    }

    /// Takes its own space to its parent's.
    pub fn matrix(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.axes(), self.position)
    }
}

pub(super) fn angle_of(way: Vec2) -> f32 {
    libm::atan2f(way.y, way.x).to_degrees()
}

/// The same turn, from -180 to 180.
pub fn shortest_turn(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 { degrees } else { degrees - 360.0 * libm::roundf(degrees / 360.0) }
}

/// What a bone takes from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inherit {
    /// Without it, the bone's position is in the rig's own space.
    pub translation: bool,
    /// Without it, the bone keeps its angle as its parent turns.
    pub rotation: bool,
    /// Without it, the bone keeps its size as its parent grows.
    pub scale: bool,
    /// Matters only with rotation and without scale: with both it is always taken, and without rotation never.
    pub reflection: bool,
}

impl Inherit {
    /// As an ordinary bone does.
    pub const ALL: Self = Self { translation: true, rotation: true, scale: true, reflection: true };
}

impl Default for Inherit {
    fn default() -> Self {
        Self::ALL
    }
}

/// A place on a bone that shows one attachment at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Slot {
    pub name: Name,
    pub bone: u32,
    /// A placeholder.
    pub shows: Option<u32>,
    pub tint: Tint,
    pub blend: Blend,
}

/// The two colours that a slot's picture is mapped between.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Tint {
    /// From 0 to 1, in sRGB and not premultiplied.
    pub color: [f32; 4],
    /// What the image's black becomes.
    pub dark: [f32; 3],
}

impl Default for Tint {
    fn default() -> Self {
        Self { color: [1.0; 4], dark: [0.0; 3] }
    }
}

/// Something that a slot can be told to show, such as "eyes closed". Skins say which attachment that is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placeholder {
    /// In [`Rig::slots`].
    pub slot: u32,
    /// What skins and clips call it.
    pub name: Name,
}

/// Attachments that are worn together, and what else they need.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    /// By which a Skeleton wears it.
    pub name: Name,
    /// Placeholders, each with its attachment.
    pub attachments: Vec<(u32, u32)>,
    /// Those that are there only while it is worn.
    pub bones: Vec<u32>,
    /// Those that apply only while it is worn.
    pub constraints: Vec<u32>,
}
