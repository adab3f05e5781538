//! One rig, dressed and posed.

use super::{Animation, Look, Points, Region, Rig, Shape, outfit::Outfit, pose::Pose, solve::Solver};
use crate::{Flicks, Name};
use glam::{Affine2, Vec2};

/// Its methods must be given the rig that it was last posed for.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub(crate) pose: Pose,
    pub(super) outfit: Outfit,
    solver: Solver,
}

impl Figure {
    /// Poses it at a moment of one of the rig's animations, or at rest.
    pub fn hold(&mut self, rig: &Rig, skins: &[Name], moment: Option<(&Animation, Flicks)>) {
        self.pose.reset(rig);
        if let Some((animation, time)) = moment {
            animation.sample(rig, time, &mut self.pose.numbers);
            animation.choose(rig, time, |_| true, &mut self.pose);
        }
        self.solve(rig, skins);
    }

    pub(crate) fn solve(&mut self, rig: &Rig, skins: &[Name]) {
        self.outfit.dress(rig, skins);
        self.solver.solve(rig, &self.pose, &self.outfit);
    }

    /// For each bone, `rig_from_bone`.
    pub fn bones(&self) -> &[Affine2] {
        &self.solver.frames
    }

    /// Whether the skins that it wears have this bone.
    pub fn has_bone(&self, bone: usize) -> bool {
        self.outfit.bones[bone]
    }

    /// The slots from back to front, each with the attachment that it shows.
    pub fn slots<'a>(&'a self, rig: &'a Rig) -> impl Iterator<Item = (usize, Option<usize>)> + 'a {
        self.pose.order.iter().map(|slot| *slot as usize).map(|slot| {
            let is_there = self.has_bone(rig.slots[slot].bone as usize);
            (slot, self.outfit.attachment(self.pose.shows[slot]).filter(|_| is_there))
        })
    }

    pub(super) fn region<'a>(&self, rig: &Rig, attachment: usize, look: &'a Look) -> Option<&'a Region> {
        let frame = self.pose.frames[rig.keyed_as(attachment)].unwrap_or(look.frame as usize);
        look.regions.get(frame).or(look.regions.last())
    }

    /// Fills `points` with those of an attachment in a slot, in the rig's space. An image has its four corners.
    pub fn points(&self, rig: &Rig, slot: usize, attachment: usize, points: &mut Vec<Vec2>) {
        let (shape, frame) = (&rig.attachments[attachment].shape, self.bones()[rig.slots[slot].bone as usize]);
        points.clear();
        if let Shape::Image { look, bone_from_picture } = shape {
            let corners = self.region(rig, attachment, look).unwrap_or(&Region::whole(0)).corners();
            points.extend(corners.map(|corner| frame.transform_point2(bone_from_picture.transform_point2(corner))));
        } else if let Some(own) = shape.points() {
            own.pose(&frame, self.bones(), self.pose.offsets(rig, rig.keyed_as(attachment)), points);
        }
    }
}

impl Points {
    pub(super) fn pose(&self, holder: &Affine2, bones: &[Affine2], offsets: &[Vec2], posed: &mut Vec<Vec2>) {
        let offsets = offsets.iter().chain(std::iter::repeat(&Vec2::ZERO));
        posed.clear();
        match self {
            Self::Rigid(points) => {
                posed.extend(points.iter().zip(offsets).map(|(point, offset)| holder.transform_point2(point + offset)))
            }
            Self::Weighted { counts, influences } => {
                let mut shares = influences.iter().zip(offsets).map(|(influence, offset)| {
                    bones[influence.bone as usize].transform_point2(influence.position + offset) * influence.weight
                });
                posed.extend(counts.iter().map(|count| shares.by_ref().take(*count as usize).sum::<Vec2>()));
            }
        }
    }
}
