//! Root motion: the travel over the ground, and the turning, that a clip gives its root joint.

use super::refit::{read, write};
use super::{JointClip, Parent, ROTATION, Rig, TRANSLATION};
use crate::Flicks;
use glam::{DVec2, Mat4, Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A move in a model's own space: along x and z, and then a turn about y, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stride {
    pub shift: DVec2,
    pub turn: f64,
}

impl Stride {
    fn turned(shift: DVec2, turn: f64) -> DVec2 {
        DVec2::from_angle(-turn).rotate(shift)
    }

    pub fn then(self, next: Self) -> Self {
        Self { shift: self.shift + Self::turned(next.shift, self.turn), turn: self.turn + next.turn }
    }

    pub fn plus(self, other: Self, share: f64) -> Self {
        Self { shift: self.shift + other.shift * share, turn: self.turn + other.turn * share }
    }

    fn inverse(self) -> Self {
        Self { shift: -Self::turned(self.shift, -self.turn), turn: -self.turn }
    }
}

pub(crate) struct RootPath {
    pub joint: usize,
    /// The root's place on the ground, and how far it has turned.
    keys: Vec<(Flicks, DVec2, f64)>,
    /// Where in them the clip begins, if it is a window of its source.
    pub begin: Flicks,
}

impl RootPath {
    /// From the source's start.
    fn until(&self, time: Flicks) -> Stride {
        let time = self.begin + time;
        let next = self.keys.partition_point(|(key, ..)| *key <= time).clamp(1, self.keys.len() - 1);
        let ((start, from, from_turn), (end, to, to_turn)) = (self.keys[next - 1], self.keys[next]);
        let t = ((time - start).0 as f64 / (end - start).0 as f64).clamp(0.0, 1.0);
        let turn = from_turn + (to_turn - from_turn) * t;
        Stride { shift: from.lerp(to, t) - Stride::turned(self.keys[0].1, turn), turn }
    }

    /// Between two times of a clip of this length, `laps` wraps apart.
    pub fn between(&self, from: Flicks, to: Flicks, laps: i64, length: Flicks) -> Stride {
        let lap = || self.until(length).then(self.until(Flicks::ZERO).inverse());
        let lap = match laps {
            0 => Stride::default(),
            1.. => lap(),
            _ => lap().inverse(),
        };
        (0..laps.abs()).fold(self.until(from).inverse(), |stride, _| stride.then(lap)).then(self.until(to))
    }
}

/// How a frame turns the axes of rotations, even if it also mirrors.
fn facing_of(frame: Mat4) -> Quat {
    (frame * Mat4::from_scale(Vec3::splat(frame.determinant().signum()))).to_scale_rotation_translation().1
}

impl JointClip {
    /// The clip with its root held over one spot, and the way that the root went. The root is the highest joint
    /// that travels (or turns) and has at least half of the rig under it. `None` if there is none.
    pub(crate) fn without_travel(&self, rig: &Rig, turns: bool) -> Option<(Self, RootPath)> {
        let (mut poses, first) = (self.key_poses(), rig.sample(self, Flicks::ZERO)?.joints);
        let mut carried = vec![1; rig.joint_count()];
        for (joint, parent) in rig.parents.iter().enumerate().rev() {
            if let Parent::Joint(parent) = parent {
                carried[*parent as usize] += carried[joint];
            }
        }
        let frame_of = |joint: usize| match rig.parents[joint] {
            Parent::Joint(parent) => first[parent as usize],
            Parent::Anchor(anchor) => rig.anchors[anchor as usize],
        };
        let trunk = (0..rig.joint_count()).filter(|joint| carried[*joint] * 2 >= rig.joint_count());
        let mut paths = trunk.map(|joint| (joint, self.ground_path(&poses, joint, frame_of(joint), turns)));
        let (joint, path) = paths.find(|(_, path)| {
            path.keys.iter().any(|(_, place, turn)| place.distance(path.keys[0].1) > 1e-5 || turn.abs() > 1e-5)
        })?;
        let (frame, home) = (frame_of(joint), path.keys[0].1.as_vec2());
        let facing = facing_of(frame);
        for (pose, (.., turn)) in poses.iter_mut().zip(&path.keys) {
            let height = frame.transform_point3(read(pose, joint, TRANSLATION).truncate()).y;
            let held = frame.inverse().transform_point3(Vec3::new(home.x, height, home.y));
            write(pose, joint, TRANSLATION, held.extend(0.0));
            let back = facing.inverse() * Quat::from_rotation_y(-*turn as f32) * facing;
            let rotation = back * Quat::from_vec4(read(pose, joint, ROTATION));
            write(pose, joint, ROTATION, rotation.into());
        }
        Some((self.with_poses(rig, &poses, self.channels().map(|(channel, _)| channel.keyed_lanes)), path))
    }

    fn ground_path(&self, poses: &[Vec<super::Row>], joint: usize, frame: Mat4, turns: bool) -> RootPath {
        let facing = facing_of(frame);
        let rotation = |pose: &[super::Row]| facing * Quat::from_vec4(read(pose, joint, ROTATION));
        let mut turn = 0.0;
        let key = |(pose, time): (&Vec<_>, &Flicks)| {
            let since_start = rotation(pose) * rotation(&poses[0]).inverse();
            let twist = if turns { 2.0 * libm::atan2(since_start.y.into(), since_start.w.into()) } else { 0.0 };
            turn = twist + TAU * libm::round((turn - twist) / TAU);
            (*time, frame.transform_point3(read(pose, joint, TRANSLATION).truncate()).xz().as_dvec2(), turn)
        };
        RootPath { joint, keys: poses.iter().zip(&self.times).map(key).collect(), begin: Flicks::ZERO }
    }
}
