//! IK: turns one or two bones so that the tip reaches a target.

use super::{Solver, TINY, handedness, turn_between, turn_to};
use crate::skeleton::maths::{along, direction, length, product, unit_or};
use crate::skeleton::rig::{angle_of, shortest_turn};
use crate::skeleton::{Constraint, Dial, Dials, Local, Reach, Rig};
use glam::{Affine2, Mat2, Vec2};

impl Local {
    fn turn_towards(&mut self, angle: f32, mix: f32) {
        self.angle += shortest_turn(angle - self.angle) * mix;
    }

    fn lengthen(&mut self, factor: f32, mix: f32, uniform: bool) {
        let factor = 1.0 + (factor - 1.0) * mix;
        self.scale *= Vec2::new(factor, if uniform { factor } else { 1.0 });
    }
}

/// Slows evenly from `softness` short of full reach, and stops at full reach when the target is as far beyond it.
fn softened(distance: f32, full_reach: f32, softness: f32) -> f32 {
    let into = distance - (full_reach - softness);
    if softness <= 0.0 || into <= 0.0 {
        return distance;
    }
    let left = 1.0 - (into / (2.0 * softness)).min(1.0);
    full_reach - softness * left * left
}

/// The tip of the second bone runs round an ellipse with these `radii`, about a joint `upper` along x. Returns its
/// place, seen from the joint and above the axis, that is as near as can be to `distance` from the origin.
fn bend(upper: f32, radii: Vec2, distance: f32) -> Vec2 {
    // (upper + radii.x cos)² + (radii.y sin)² = distance², as a quadratic in the cosine.
    let (square, linear) = (radii.x * radii.x - radii.y * radii.y, 2.0 * upper * radii.x);
    let constant = upper * upper + radii.y * radii.y - distance * distance;
    let discriminant = linear * linear - 4.0 * square * constant;
    let cosine = match discriminant < 0.0 {
        true => -linear / (2.0 * square),
        false => -2.0 * constant / (linear + discriminant.sqrt()).max(TINY),
    };
    let cosine = cosine.clamp(-1.0, 1.0);
    radii * Vec2::new(cosine, (1.0 - cosine * cosine).sqrt())
}

fn part_of_turn(from: Vec2, to: Vec2, mix: f32) -> Mat2 {
    let whole = Vec2::new(from.x * to.x + from.y * to.y, from.x * to.y - from.y * to.x);
    turn_to(if mix == 1.0 { unit_or(whole, Vec2::X) } else { direction(angle_of(whole) * mix) })
}

impl Solver {
    /// Turns the bones in the rig's space, so that they keep the shapes that they have there.
    pub(super) fn swing(&mut self, rig: &Rig, rule: &Constraint, dials: &Dials, reach: Reach) {
        let first = rule.first_bone() as usize;
        let (upper, mix) = (self.frames[first], dials[Dial::Angle]);
        let turn = |from, to| part_of_turn(from, to, mix);
        let way = self.frames[rule.target as usize].translation - upper.translation;
        let Some(second) = rule.bones.get(1).map(|child| *child as usize) else {
            return self.place(first, Affine2 { matrix2: product(&turn(upper.x_axis, way), &upper.matrix2), ..upper });
        };
        let lower = self.frames[second];
        let joint = lower.translation - upper.translation;
        let radii = Vec2::splat((length(lower.x_axis) * rig.bones[second].length).max(1e-3));
        let side = handedness(&self.parent_frame(first)) * if reach.bends_clockwise { -1.0 } else { 1.0 };
        let bent = bend(length(joint), radii, length(way)) * Vec2::new(1.0, side);
        let forearm = unit_or(joint, unit_or(upper.x_axis, Vec2::ZERO)).rotate(bent);
        let swing = turn(joint + forearm, way);
        let axes = product(&product(&swing, &turn(lower.x_axis, forearm)), &lower.matrix2);
        self.place(first, Affine2 { matrix2: product(&swing, &upper.matrix2), ..upper });
        self.place(second, Affine2::from_mat2_translation(axes, upper.translation + along(&swing, joint)));
    }

    pub(super) fn reach(&mut self, rig: &Rig, rule: &Constraint, dials: &Dials, reach: Reach, uniform: bool) {
        let (first, mix) = (rule.first_bone() as usize, dials[Dial::Angle]);
        let way = self.frames[rule.target as usize].translation - self.frames[first].translation;
        let steering = self.steering(&self.parent_frame(first), self.joints[first].inherit);
        let (goal, mut upper) = (steering.inverse() * way, self.local(first));
        let distance = if self.joints[first].inherit.scale { length(goal) } else { length(way) };
        let child = rule.bones.get(1).map(|child| (*child as usize, self.local(*child as usize)));
        let Some((second, mut lower)) = child.filter(|(_, lower)| length(lower.position * upper.scale) > TINY) else {
            let length = rig.bones[first].length * upper.scale.x.abs();
            upper.turn_towards(angle_of(goal * upper.scale.x.signum()) - upper.shear.x, mix);
            if length > TINY && (if distance < length { reach.compress } else { reach.stretch }) {
                upper.lengthen(distance / length, mix, uniform);
            }
            return self.set_local(first, upper);
        };
        // Shear, or an uneven scale about a joint that is off the axis, would tilt the ellipse.
        let is_even = (upper.scale.x.abs() - upper.scale.y.abs()).abs() <= 1e-4;
        upper.shear = Vec2::ZERO;
        lower.position.y = if is_even && !reach.stretch { lower.position.y } else { 0.0 };
        let joint = lower.position * upper.scale;
        let radii = (upper.scale * rig.bones[second].length.max(1e-3) * lower.scale.x).abs();
        let full_reach = length(joint) + radii.x;
        let softness = dials[Dial::Softness] * upper.scale.x.abs();
        let distance = softened(distance, full_reach, softness);
        let side = Vec2::new(1.0, if reach.bends_clockwise { -1.0 } else { 1.0 });
        let forearm = unit_or(joint, Vec2::X).rotate(bend(length(joint), radii, distance) * side);
        upper.turn_towards(turn_between(joint + forearm, goal), mix);
        lower.turn_towards(angle_of(forearm / upper.scale * lower.scale.x.signum()) - lower.shear.x, mix);
        if reach.stretch && is_even && distance > full_reach {
            upper.lengthen(distance / full_reach, mix, uniform);
        }
        self.set_local(first, upper);
        self.set_local(second, lower);
    }
}
