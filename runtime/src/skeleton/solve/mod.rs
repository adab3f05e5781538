//! From a pose to where each bone is in the rig's space.

mod copy;
mod ik;
mod path;

use super::maths::{direction, length, placed, product, unit_or};
use super::outfit::Outfit;
use super::pose::Pose;
use super::rig::angle_of;
use super::{ConstraintKind, Inherit, Local, Rig};
use glam::{Affine2, Mat2, Vec2};

const TINY: f32 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    None,
    /// Its local values changed, or its parent moved.
    Local,
    /// A constraint has put it somewhere.
    Placed,
}

#[derive(Clone, Debug)]
struct Joint {
    parent: Option<u32>,
    inherit: Inherit,
    local: Local,
    /// Those of `local`, kept because parents move more often than it changes.
    axes: Mat2,
    change: Change,
    /// Whether a constraint has placed it since `local` was last right. Few such bones ever need that again.
    is_adrift: bool,
}

/// It owns the scratch lists, so one serves any number of skeletons.
#[derive(Default)]
pub(crate) struct Solver {
    /// For each bone, `rig_from_bone`.
    frames: Vec<Affine2>,
    joints: Vec<Joint>,
    /// For each bone that is adrift, its parent's frame when it was placed.
    moorings: Vec<Affine2>,
    /// No bone before this one has changed.
    first_changed: usize,
    route: path::Route,
    turns_rigidly: bool,
}

/// What takes a bone's own axes to the rig's space.
fn inherited_axes(parent: Mat2, inherit: Inherit, angle: f32) -> Mat2 {
    match (inherit.rotation, inherit.scale) {
        (true, true) => parent,
        (false, false) => Mat2::IDENTITY,
        // Stretched along the parent's axes, wherever those point.
        (false, true) => {
            let (along, reach) = (unit_or(parent.x_axis, Vec2::X), length(parent.x_axis));
            let across = if reach > TINY { parent.determinant().abs() / reach } else { length(parent.y_axis) };
            Mat2::from_cols(along * reach, along.perp() * across) * turn_to(along).transpose()
        }
        (true, false) => {
            let own = direction(angle);
            let x_axis = unit_or(parent * own, own);
            let side = if inherit.reflection && parent.determinant() < 0.0 { -1.0 } else { 1.0 };
            Mat2::from_cols(x_axis, x_axis.perp() * side) * turn_to(own).transpose()
        }
    }
}

#[inline(always)]
fn turn_to(x_axis: Vec2) -> Mat2 {
    Mat2::from_cols(x_axis, x_axis.perp())
}

/// -1 for a mirror image.
#[inline(always)]
fn handedness(frame: &Affine2) -> f32 {
    let Mat2 { x_axis, y_axis } = frame.matrix2;
    if x_axis.x * y_axis.y < x_axis.y * y_axis.x { -1.0 } else { 1.0 }
}

impl Solver {
    /// Leaves each bone's `rig_from_bone` in `frames`.
    pub(super) fn solve(&mut self, rig: &Rig, pose: &Pose, outfit: &Outfit, frames: &mut Vec<Affine2>) {
        let (bones, locals, inherits) = (&rig.bones[..], pose.locals(rig), &pose.choices(rig).inherits[..]);
        self.joints.clear();
        self.joints.extend((0..bones.len()).map(|bone| Joint {
            parent: bones[bone].parent,
            inherit: inherits[bone],
            local: locals[bone],
            axes: locals[bone].axes(),
            change: Change::Local,
            is_adrift: false,
        }));
        (self.turns_rigidly, self.first_changed) = (rig.turns_rigidly, 0);
        std::mem::swap(&mut self.frames, frames);
        self.frames.resize(bones.len(), Affine2::IDENTITY);
        self.moorings.resize(self.moorings.len().max(bones.len()), Affine2::IDENTITY);
        self.propagate();
        for (index, (rule, dials)) in rig.constraints.iter().zip(pose.dials(rig)).enumerate() {
            if !outfit.constraints[index] || dials.have_no_effect() {
                continue;
            }
            match rule.kind {
                ConstraintKind::Ik { .. } if rig.turns_rigidly => {
                    self.swing(rig, rule, dials, pose.choices(rig).reaches[index])
                }
                ConstraintKind::Ik { uniform, .. } => {
                    self.reach(rig, rule, dials, pose.choices(rig).reaches[index], uniform)
                }
                ConstraintKind::Transform { offset, local: true, relative } => {
                    self.copy_local(rule, dials, offset, relative)
                }
                ConstraintKind::Transform { offset, relative, .. } => self.copy_frame(rule, dials, offset, relative),
                ConstraintKind::Path { .. } => self.follow_path(rig, rule, dials, pose, outfit),
            }
            self.propagate();
        }
        std::mem::swap(&mut self.frames, frames);
    }

    fn set_local(&mut self, bone: usize, local: Local) {
        let (axes, joint) = (local.axes(), &mut self.joints[bone]);
        // Under a parent that is scaled to nothing, there is no answer.
        if axes.is_finite() && local.position.is_finite() {
            (joint.local, joint.axes, joint.change) = (local, axes, Change::Local);
            (joint.is_adrift, self.first_changed) = (false, self.first_changed.min(bone));
        }
    }

    fn place(&mut self, bone: usize, frame: Affine2) {
        if frame.is_finite() {
            (self.frames[bone], self.joints[bone].change) = (frame, Change::Placed);
            self.first_changed = self.first_changed.min(bone);
        }
    }

    #[inline(always)]
    fn parent_frame(&self, bone: usize) -> Affine2 {
        match self.joints[bone].parent {
            Some(parent) => self.frames[parent as usize],
            None => Affine2::IDENTITY,
        }
    }

    #[inline(always)]
    fn parent_axes(&self, parent: &Affine2, inherit: Inherit) -> Mat2 {
        if inherit.scale || !self.turns_rigidly {
            return parent.matrix2;
        }
        let (along, side) = (unit_or(parent.matrix2.x_axis, Vec2::X), handedness(parent));
        Mat2::from_cols(along, Vec2::new(-along.y * side, along.x * side))
    }

    /// What takes the direction that a bone's angle names to the direction in which it points.
    fn steering(&self, parent: &Affine2, inherit: Inherit) -> Mat2 {
        let parent = self.parent_axes(parent, inherit);
        if inherit.rotation { parent } else { inherited_axes(parent, inherit, 0.0) }
    }

    /// Brings bones that changed, and all below them, up to date.
    fn propagate(&mut self) {
        let changed = std::mem::replace(&mut self.first_changed, self.joints.len())..self.joints.len();
        for bone in changed.clone() {
            let Joint { change, parent, is_adrift, .. } = self.joints[bone];
            if change == Change::Placed {
                (self.moorings[bone], self.joints[bone].is_adrift) = (self.parent_frame(bone), true);
            } else if change == Change::Local
                || parent.is_some_and(|parent| self.joints[parent as usize].change != Change::None)
            {
                if is_adrift {
                    self.derive_local(bone);
                }
                self.frames[bone] = self.frame_in_parent(bone);
                self.joints[bone].change = Change::Local;
            }
        }
        self.joints[changed].iter_mut().for_each(|joint| joint.change = Change::None);
    }

    #[inline(always)]
    fn frame_in_parent(&self, bone: usize) -> Affine2 {
        let (parent, Joint { inherit, local, axes, .. }) = (self.parent_frame(bone), &self.joints[bone]);
        let mut inherited = self.parent_axes(&parent, *inherit);
        // The axes of a parent that turns rigidly have no scale left to take out.
        if !(inherit.rotation && (inherit.scale || (self.turns_rigidly && inherit.reflection))) {
            inherited = inherited_axes(inherited, *inherit, local.angle);
        }
        let translation = if inherit.translation { placed(&parent, local.position) } else { local.position };
        Affine2 { matrix2: product(&inherited, axes), translation }
    }

    fn local(&mut self, bone: usize) -> Local {
        if self.joints[bone].is_adrift {
            self.derive_local(bone);
        }
        self.joints[bone].local
    }

    /// So that a bone which was placed stays so in its parent, if a later constraint moves that.
    fn derive_local(&mut self, bone: usize) {
        let (frame, parent, inherit) = (self.frames[bone], self.moorings[bone], self.joints[bone].inherit);
        self.joints[bone].is_adrift = false;
        let angle = angle_of(self.steering(&parent, inherit).inverse() * frame.matrix2.x_axis);
        let axes = inherited_axes(self.parent_axes(&parent, inherit), inherit, angle).inverse() * frame.matrix2;
        let side = if axes.determinant() < 0.0 { -1.0 } else { 1.0 };
        let position =
            if inherit.translation { parent.inverse().transform_point2(frame.translation) } else { frame.translation };
        let shear = Vec2::Y * turn_between(axes.x_axis.perp(), axes.y_axis * side);
        let scale = Vec2::new(length(axes.x_axis), length(axes.y_axis) * side);
        if axes.is_finite() && position.is_finite() {
            (self.joints[bone].local, self.joints[bone].axes) = (Local { position, angle, scale, shear }, axes);
        }
    }
}

/// From -180 to 180.
fn turn_between(from: Vec2, to: Vec2) -> f32 {
    angle_of(Vec2::new(from.dot(to), from.perp_dot(to)))
}
