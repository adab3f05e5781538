//! Transform constraints: bones take on part of another's rotation, position, scale and shear.

use super::{Solver, TINY, handedness, turn_between, turn_to};
use crate::skeleton::maths::{direction, length};
use crate::skeleton::rig::{angle_of, shortest_turn};
use crate::skeleton::{Constraint, Dial, Dials, Local};
use glam::{Affine2, Vec2};

fn lengths(frame: &Affine2) -> Vec2 {
    Vec2::new(length(frame.matrix2.x_axis), length(frame.matrix2.y_axis))
}

/// The angle between its axes.
fn opening(frame: &Affine2) -> f32 {
    turn_between(frame.matrix2.x_axis, frame.matrix2.y_axis)
}

impl Solver {
    pub(super) fn copy_frame(&mut self, rule: &Constraint, dials: &Dials, offset: Local, relative: bool) {
        let target = self.frames[rule.target as usize];
        let side = handedness(&target);
        let angle = angle_of(target.matrix2.x_axis) + offset.angle * side;
        let (position, scale) = (target.transform_point2(offset.position), lengths(&target) + offset.scale);
        for &bone in &rule.bones {
            let mut frame = self.frames[bone as usize];
            // A relative constraint adds the way from no transform at all to the target's.
            let from = if relative { Affine2::IDENTITY } else { frame };
            let turn = shortest_turn(angle - angle_of(from.matrix2.x_axis)) * dials[Dial::Angle];
            let shear = (shortest_turn(opening(&target) - opening(&from)) + offset.shear.y * side) * dials[Dial::Shear];
            let growth = Vec2::ONE + (scale / lengths(&from).max(Vec2::splat(TINY)) - 1.0) * dials.scale();
            frame.translation += (position - from.translation) * dials.translation();
            frame.matrix2 = turn_to(direction(turn)) * frame.matrix2;
            frame.matrix2.x_axis *= growth.x;
            frame.matrix2.y_axis = direction(shear).rotate(frame.matrix2.y_axis) * growth.y;
            self.place(bone as usize, frame);
        }
    }

    pub(super) fn copy_local(&mut self, rule: &Constraint, dials: &Dials, offset: Local, relative: bool) {
        let target = self.local(rule.target as usize);
        for &bone in &rule.bones {
            let mut local = self.local(bone as usize);
            let from = if relative { Local::default() } else { local };
            let turn = |turn: f32| if relative { turn } else { shortest_turn(turn) };
            local.angle += turn(target.angle + offset.angle - from.angle) * dials[Dial::Angle];
            local.shear.y += turn(target.shear.y + offset.shear.y - from.shear.y) * dials[Dial::Shear];
            local.position += (target.position + offset.position - from.position) * dials.translation();
            let growth = (target.scale + offset.scale - from.scale) * dials.scale();
            local.scale += if relative { local.scale * growth } else { growth };
            self.set_local(bone as usize, local);
        }
    }
}
