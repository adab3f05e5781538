//! Path constraints: bones are laid along a curve that a slot shows.

use super::{Solver, TINY, handedness, turn_between, turn_to};
use crate::skeleton::animation::bezier_point;
use crate::skeleton::{Constraint, ConstraintKind, Dial, Dials, PathRotation, PathSpacing, Rig, Shape};
use crate::skeleton::{maths::direction, rig::shortest_turn};
use crate::skeleton::{outfit::Outfit, pose::Pose};
use glam::Vec2;

/// How many straight pieces keep the speed along a curve even.
const PIECES: usize = 10;
/// How many give its length. The lengths that Spine exports are of four, and rigs are built to fit those.
const LENGTH_PIECES: usize = 4;

/// How far along a curve each of `N` straight pieces ends.
fn distances<const N: usize>(curve: [Vec2; 4]) -> [f32; N] {
    let (mut last, mut so_far) = (curve[0], 0.0);
    std::array::from_fn(|piece| {
        let point = bezier_point(curve, (piece + 1) as f32 / N as f32);
        so_far += std::mem::replace(&mut last, point).distance(point);
        so_far
    })
}

/// A path as it is posed.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    points: Vec<Vec2>,
    closed: bool,
    /// How far along each piece ends.
    marks: Vec<f32>,
    pieces_per_curve: usize,
}

impl Route {
    fn curve_count(&self) -> usize {
        (self.points.len() / 3).saturating_sub(usize::from(!self.closed))
    }

    fn curve(&self, index: usize) -> [Vec2; 4] {
        [1, 2, 3, 4].map(|point| self.points[(index * 3 + point) % self.points.len()])
    }

    /// With `lengths` for its curves, it is not measured.
    fn measure(&mut self, closed: bool, lengths: Option<&[f32]>) {
        self.closed = closed;
        self.marks.clear();
        if let Some(lengths) = lengths.and_then(|lengths| lengths.get(..self.curve_count())) {
            self.pieces_per_curve = 1;
            return self.marks.extend(lengths);
        }
        self.pieces_per_curve = PIECES;
        for index in 0..self.curve_count() {
            let (curve, begin) = (self.curve(index), self.length());
            let (fine, coarse) = (distances::<PIECES>(curve), distances::<LENGTH_PIECES>(curve));
            let shrink = coarse[LENGTH_PIECES - 1] / fine[PIECES - 1].max(TINY);
            self.marks.extend(fine.map(|distance| begin + distance * shrink));
        }
    }

    fn length(&self) -> f32 {
        self.marks.last().copied().unwrap_or(0.0)
    }

    /// The place so far along, and the way that the path runs there. Beyond an open end it goes straight on.
    fn at(&self, distance: f32) -> (Vec2, Vec2) {
        let distance = if self.closed { libm::fmodf(distance, self.length()) } else { distance };
        let distance = if self.closed && distance < 0.0 { distance + self.length() } else { distance };
        let within = distance.clamp(0.0, self.length());
        let piece = self.marks.partition_point(|mark| *mark < within).min(self.marks.len() - 1);
        let begin = self.marks[..piece].last().copied().unwrap_or(0.0);
        let fraction = (within - begin) / (self.marks[piece] - begin).max(TINY);
        let along = ((piece % self.pieces_per_curve) as f32 + fraction) / self.pieces_per_curve as f32;
        let curve @ [start, leaving, arriving, end] = self.curve(piece / self.pieces_per_curve);
        // A handle that lies on its knot says nothing of the way at that very point.
        let inside = along.clamp(1e-3, 1.0 - 1e-3);
        let [first, middle, last] = [leaving - start, arriving - leaving, end - arriving];
        let way = first.lerp(middle, inside).lerp(middle.lerp(last, inside), inside).normalize_or(Vec2::X);
        (bezier_point(curve, along) + way * (distance - within), way)
    }
}

impl Solver {
    pub(super) fn follow_path(&mut self, rig: &Rig, rule: &Constraint, dials: &Dials, pose: &Pose, outfit: &Outfit) {
        let ConstraintKind::Path { is_fraction, spacing, rotation, extra_angle } = rule.kind else { return };
        let Some(shown) = outfit.attachment(pose.choices(rig).shows[rule.target as usize]) else { return };
        let Shape::Path { points, lengths, closed, constant_speed } = &rig.attachments[shown].shape else { return };
        let holder = self.frames[rig.slots[rule.target as usize].bone as usize];
        points.pose(&holder, &self.frames, pose.offsets(rig, rig.keyed_as(shown)), &mut self.route.points);
        self.route.measure(*closed, (!constant_speed).then_some(lengths));
        let whole = self.route.length();
        if !(whole > 0.0 && whole.is_finite()) {
            return;
        }
        let stretch = |solver: &Self, bone: u32| solver.frames[bone as usize].matrix2.x_axis.length();
        let chain: f32 = rule.bones.iter().map(|bone| rig.bones[*bone as usize].length * stretch(self, *bone)).sum();
        let (gap, mix) = (dials[Dial::Spacing], dials[Dial::Angle]);
        let mut distance = dials[Dial::Position] * if is_fraction { whole } else { 1.0 };
        let (mut start, mut way) = self.route.at(distance);
        for &bone in &rule.bones {
            let (mut frame, rest_length) = (self.frames[bone as usize], rig.bones[bone as usize].length);
            let scale = if rest_length > TINY { stretch(self, bone) } else { 1.0 };
            let step = match spacing {
                PathSpacing::Length => (rest_length + gap) * scale,
                PathSpacing::Fixed => gap * scale,
                PathSpacing::Fraction => gap * whole,
                PathSpacing::Proportional if chain > TINY => gap * whole * rest_length * scale / chain,
                PathSpacing::Proportional => gap * whole / rule.bones.len() as f32,
            };
            distance += step;
            let (mut next, next_way) = self.route.at(distance);
            frame.translation += (start - frame.translation) * dials.translation();
            if rotation == PathRotation::ChainScale && rest_length * scale > TINY {
                frame.matrix2.x_axis *= 1.0 + (next.distance(start) / (rest_length * scale) - 1.0) * mix;
            }
            let aim = if rotation == PathRotation::Tangent || step.abs() < TINY { way } else { next - start };
            if rotation == PathRotation::Chain && extra_angle == 0.0 {
                let tip = start + aim.normalize_or_zero() * rest_length * scale;
                next = next.lerp(tip, mix);
            }
            let turn = shortest_turn(turn_between(frame.matrix2.x_axis, aim) + extra_angle * handedness(&holder));
            frame.matrix2 = turn_to(direction(turn * mix)) * frame.matrix2;
            self.place(bone as usize, frame);
            (start, way) = (next, next_way);
        }
    }
}
