//! One rig, dressed and posed.

use super::maths::{nested, placed};
use super::{Animation, Influence, Look, Points, Region, Rig, Shape, outfit::Outfit, pose::Pose, solve::Solver};
use crate::{Flicks, Name};
use glam::{Affine2, Vec2};

/// Its methods must be given the rig that it was last posed for.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub(crate) pose: Pose,
    /// Unless it `wears_skins`, the rig's plain one holds, which all of a crowd share.
    outfit: Outfit,
    wears_skins: bool,
    bones: Vec<Affine2>,
}

impl Figure {
    /// Poses it at a moment of one of the rig's animations, or at rest.
    pub fn hold(&mut self, rig: &Rig, skins: &[Name], moment: Option<(&Animation, Flicks)>) {
        self.hold_with(&mut Solver::default(), rig, skins, moment);
    }

    pub(super) fn hold_with(
        &mut self,
        solver: &mut Solver,
        rig: &Rig,
        skins: &[Name],
        moment: Option<(&Animation, Flicks)>,
    ) {
        self.dress(rig, skins);
        if let Some((animation, time)) = moment {
            animation.sample(rig, time, &mut self.pose.numbers);
            animation.choose(rig, time, |_| true, &mut self.pose);
        }
        self.solve(solver, rig);
    }

    /// Makes it a figure of this rig, with its pose at rest.
    pub(crate) fn dress(&mut self, rig: &Rig, skins: &[Name]) {
        self.pose.reset(rig);
        self.wears_skins = !skins.is_empty();
        if self.wears_skins {
            self.outfit.dress(rig, skins);
        }
    }

    #[inline(always)]
    pub(super) fn outfit<'a>(&'a self, rig: &'a Rig) -> &'a Outfit {
        if self.wears_skins { &self.outfit } else { &rig.layout().plain_outfit }
    }

    pub(crate) fn solve(&mut self, solver: &mut Solver, rig: &Rig) {
        let mut bones = std::mem::take(&mut self.bones);
        solver.solve(rig, &self.pose, self.outfit(rig), &mut bones);
        self.bones = bones;
    }

    /// For each bone, `rig_from_bone`.
    pub fn bones(&self) -> &[Affine2] {
        &self.bones
    }

    /// Whether the skins that it wears have this bone.
    pub fn has_bone(&self, rig: &Rig, bone: usize) -> bool {
        self.outfit(rig).bones[bone]
    }

    /// The slots from back to front, each with the attachment that it shows.
    pub fn slots<'a>(&'a self, rig: &'a Rig) -> impl Iterator<Item = (usize, Option<usize>)> + 'a {
        let (choices, outfit) = (self.pose.choices(rig), self.outfit(rig));
        choices.order.iter().map(|slot| {
            let slot = *slot as usize;
            let is_there = outfit.bones[rig.slots[slot].bone as usize];
            (slot, if is_there { outfit.attachment(choices.shows[slot]) } else { None })
        })
    }

    #[inline(always)]
    pub(super) fn region<'a>(&self, rig: &Rig, attachment: usize, look: &'a Look) -> Option<&'a Region> {
        if let [only] = &look.regions[..] {
            return Some(only);
        }
        let frame = self.pose.choices(rig).frames[rig.keyed_as(attachment)].unwrap_or(look.frame as usize);
        look.regions.get(frame).or(look.regions.last())
    }

    /// Fills `points` with those of an attachment in a slot, in the rig's space. An image has its four corners.
    pub fn points(&self, rig: &Rig, slot: usize, attachment: usize, points: &mut Vec<Vec2>) {
        let (shape, bone) = (&rig.attachments[attachment].shape, &self.bones[rig.slots[slot].bone as usize]);
        points.clear();
        if let Shape::Image { look, bone_from_picture } = shape {
            let corners = self.region(rig, attachment, look).unwrap_or(&Region::whole(0)).corners();
            points.extend(corners.map(|corner| placed(&nested(bone, bone_from_picture), corner)));
        } else if let Some(own) = shape.points() {
            own.pose(bone, &self.bones, self.pose.offsets(rig, rig.keyed_as(attachment)), points);
        }
    }
}

/// `offsets` may end early.
#[inline(always)]
fn deformed(point: Vec2, offsets: &[Vec2], index: usize) -> Vec2 {
    if index < offsets.len() { Vec2::new(point.x + offsets[index].x, point.y + offsets[index].y) } else { point }
}

impl Points {
    pub(super) fn pose(&self, holder: &Affine2, bones: &[Affine2], offsets: &[Vec2], posed: &mut Vec<Vec2>) {
        posed.clear();
        match self {
            Self::Rigid(points) => {
                let (holder, points) = (*holder, &points[..]);
                posed.extend(
                    (0..points.len()).map(move |index| placed(&holder, deformed(points[index], offsets, index))),
                )
            }
            Self::Weighted { counts, influences } => {
                let (influences, mut next) = (&influences[..], 0);
                posed.extend(counts.iter().map(move |count| {
                    let (mut sum, end) = (Vec2::ZERO, next + *count as usize);
                    while next < end {
                        let Influence { bone, position, weight } = influences[next];
                        let point = placed(&bones[bone as usize], deformed(position, offsets, next));
                        sum = Vec2::new(sum.x + point.x * weight, sum.y + point.y * weight);
                        next += 1;
                    }
                    sum
                }));
            }
        }
    }
}
