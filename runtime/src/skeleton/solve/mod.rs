//! From a pose to where each bone is in the rig's space.

mod copy;
mod ik;
mod path;

use super::outfit::Outfit;
use super::pose::Pose;
use super::rig::{angle_of, direction};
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
}

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    /// For each bone, `rig_from_bone`.
    pub frames: Vec<Affine2>,
    joints: Vec<Joint>,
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
            let (along, length) = (parent.x_axis.normalize_or(Vec2::X), parent.x_axis.length());
            let across = if length > TINY { parent.determinant().abs() / length } else { parent.y_axis.length() };
            Mat2::from_cols(along * length, along.perp() * across) * turn_to(along).transpose()
        }
        (true, false) => {
            let own = direction(angle);
            let x_axis = (parent * own).normalize_or(own);
            let side = if inherit.reflection && parent.determinant() < 0.0 { -1.0 } else { 1.0 };
            Mat2::from_cols(x_axis, x_axis.perp() * side) * turn_to(own).transpose()
        }
    }
}

fn turn_to(x_axis: Vec2) -> Mat2 {
    Mat2::from_cols(x_axis, x_axis.perp())
}

/// -1 for a mirror image.
fn handedness(frame: &Affine2) -> f32 {
    if frame.matrix2.determinant() < 0.0 { -1.0 } else { 1.0 }
}

impl Solver {
    pub fn solve(&mut self, rig: &Rig, pose: &Pose, outfit: &Outfit) {
        let bones = rig.bones.iter().zip(pose.locals(rig)).zip(&pose.inherits);
        self.turns_rigidly = rig.turns_rigidly;
        self.joints.clear();
        self.joints.extend(bones.map(|((bone, &local), &inherit)| Joint {
            parent: bone.parent,
            inherit,
            local,
            axes: local.axes(),
            change: Change::Local,
        }));
        self.frames.resize(rig.bones.len(), Affine2::IDENTITY);
        self.propagate();
        for (index, (rule, dials)) in rig.constraints.iter().zip(pose.dials(rig)).enumerate() {
            if !outfit.constraints[index] || dials.have_no_effect() {
                continue;
            }
            match rule.kind {
                ConstraintKind::Ik { .. } if rig.turns_rigidly => self.swing(rig, rule, dials, pose.reaches[index]),
                ConstraintKind::Ik { uniform, .. } => self.reach(rig, rule, dials, pose.reaches[index], uniform),
                ConstraintKind::Transform { offset, local: true, relative } => {
                    self.copy_local(rule, dials, offset, relative)
                }
                ConstraintKind::Transform { offset, relative, .. } => self.copy_frame(rule, dials, offset, relative),
                ConstraintKind::Path { .. } => self.follow_path(rig, rule, dials, pose, outfit),
            }
            self.propagate();
        }
    }

    fn set_local(&mut self, bone: usize, local: Local) {
        let (axes, joint) = (local.axes(), &mut self.joints[bone]);
        // Under a parent that is scaled to nothing, there is no answer.
        if axes.is_finite() && local.position.is_finite() {
            (joint.local, joint.axes, joint.change) = (local, axes, Change::Local);
        }
    }

    fn place(&mut self, bone: usize, frame: Affine2) {
        if frame.is_finite() {
            (self.frames[bone], self.joints[bone].change) = (frame, Change::Placed);
        }
    }

    fn parent_frame(&self, bone: usize) -> Affine2 {
        self.joints[bone].parent.map_or(Affine2::IDENTITY, |parent| self.frames[parent as usize])
    }

    fn parent_axes(&self, bone: usize) -> Mat2 {
        let parent = self.parent_frame(bone);
        if self.joints[bone].inherit.scale || !self.turns_rigidly {
            return parent.matrix2;
        }
        let along = parent.matrix2.x_axis.normalize_or(Vec2::X);
        Mat2::from_cols(along, along.perp() * handedness(&parent))
    }

    /// What takes the direction that a bone's angle names to the direction in which it points.
    fn steering(&self, bone: usize) -> Mat2 {
        let (parent, inherit) = (self.parent_axes(bone), self.joints[bone].inherit);
        if inherit.rotation { parent } else { inherited_axes(parent, inherit, 0.0) }
    }

    /// Brings bones that changed, and all below them, up to date.
    fn propagate(&mut self) {
        let first = self.joints.iter().position(|joint| joint.change != Change::None).unwrap_or(self.joints.len());
        for bone in first..self.joints.len() {
            let joint = &self.joints[bone];
            if joint.change == Change::Placed {
                self.derive_local(bone);
            } else if joint.change == Change::Local
                || joint.parent.is_some_and(|parent| self.joints[parent as usize].change != Change::None)
            {
                let (parent, position) = (self.parent_frame(bone), joint.local.position);
                self.frames[bone] = Affine2::from_mat2_translation(
                    inherited_axes(self.parent_axes(bone), joint.inherit, joint.local.angle) * joint.axes,
                    if joint.inherit.translation { parent.transform_point2(position) } else { position },
                );
                self.joints[bone].change = Change::Local;
            }
        }
        self.joints[first..].iter_mut().for_each(|joint| joint.change = Change::None);
    }

    /// So that a bone which was placed stays so in its parent, if a later constraint moves that.
    fn derive_local(&mut self, bone: usize) {
        let (frame, parent, inherit) = (self.frames[bone], self.parent_frame(bone), self.joints[bone].inherit);
        let angle = angle_of(self.steering(bone).inverse() * frame.matrix2.x_axis);
        let axes = inherited_axes(self.parent_axes(bone), inherit, angle).inverse() * frame.matrix2;
        let side = if axes.determinant() < 0.0 { -1.0 } else { 1.0 };
        let position =
            if inherit.translation { parent.inverse().transform_point2(frame.translation) } else { frame.translation };
        let shear = Vec2::Y * turn_between(axes.x_axis.perp(), axes.y_axis * side);
        let scale = Vec2::new(axes.x_axis.length(), axes.y_axis.length() * side);
        if axes.is_finite() && position.is_finite() {
            (self.joints[bone].local, self.joints[bone].axes) = (Local { position, angle, scale, shear }, axes);
        }
    }
}

/// From -180 to 180.
fn turn_between(from: Vec2, to: Vec2) -> f32 {
    angle_of(Vec2::new(from.dot(to), from.perp_dot(to)))
}
