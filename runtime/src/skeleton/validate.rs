//! Checks every index once, so that posing and drawing need not.

use super::{Animation, Attachment, Constraint, ConstraintKind, Number, Points, Rig, Shape, SkeletonAsset, Track};
use crate::sort::SmallSort;
use crate::{Flicks, Name};

type Checked = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn among<T>(indices: impl IntoIterator<Item = u32>, list: &[T], what: &str) -> Checked {
    let stray = indices.into_iter().find(|index| *index as usize >= list.len());
    stray.map_or(Ok(()), |index| Err(format!("it refers to {what} {index}, and there are {}", list.len())))
}

fn each<T>(list: &[T], what: &str, name: fn(&T) -> &Name, check: impl Fn(usize, &T) -> Checked) -> Checked {
    let named = |(index, item)| check(index, item).map_err(|cause| format!("{what} \"{}\": {cause}", name(item)));
    list.iter().enumerate().try_for_each(named)
}

fn in_order(times: impl Iterator<Item = Flicks>) -> Checked {
    require([Flicks::ZERO].into_iter().chain(times).is_sorted(), "its keys are not in order of time, from 0")
}

impl SkeletonAsset {
    /// Checks every index, so that posing and drawing need not. An error names the part that is wrong.
    pub fn validate(&self) -> Checked {
        require(!self.rigs.is_empty(), "it has no rig")?;
        match &self.rigs[..] {
            [only] => only.validate(self),
            rigs => each(rigs, "rig", |rig| &rig.name, |_, rig| rig.validate(self)),
        }
    }
}

impl Rig {
    fn validate(&self, file: &SkeletonAsset) -> Checked {
        each(
            &self.bones,
            "bone",
            |bone| &bone.name,
            |index, bone| {
                require(
                    bone.parent.is_none_or(|parent| (parent as usize) < index),
                    "its parent does not come before it",
                )?;
                require(bone.rest.matrix().is_finite() && bone.length.is_finite(), "its numbers are not finite")
            },
        )?;
        each(
            &self.slots,
            "slot",
            |slot| &slot.name,
            |_, slot| {
                among([slot.bone], &self.bones, "bone")?;
                among(slot.shows, &self.placeholders, "placeholder")
            },
        )?;
        among(self.placeholders.iter().map(|placeholder| placeholder.slot), &self.slots, "slot")?;
        among(self.idle, &self.animations, "animation")?;
        each(&self.attachments, "attachment", |shown| &shown.name, |_, shown| self.validate_attachment(shown, file))?;
        each(
            &self.skins,
            "skin",
            |skin| &skin.name,
            |_, skin| {
                among(skin.attachments.iter().map(|entry| entry.0), &self.placeholders, "placeholder")?;
                among(skin.attachments.iter().map(|entry| entry.1), &self.attachments, "attachment")?;
                among(skin.bones.iter().copied(), &self.bones, "bone")?;
                among(skin.constraints.iter().copied(), &self.constraints, "constraint")
            },
        )?;
        each(&self.constraints, "constraint", |rule| &rule.name, |_, rule| self.validate_constraint(rule))?;
        each(&self.animations, "clip", |clip| &clip.name, |_, clip| self.validate_animation(clip))
    }

    fn validate_attachment(&self, attachment: &Attachment, file: &SkeletonAsset) -> Checked {
        among(attachment.follows, &self.attachments, "attachment")?;
        if let Some(Points::Weighted { counts, influences }) = attachment.shape.points() {
            let wanted: u64 = counts.iter().map(|count| u64::from(*count)).sum();
            require(wanted == influences.len() as u64, "its weights do not match its points")?;
            among(influences.iter().map(|influence| influence.bone), &self.bones, "bone")?;
        }
        let regions = attachment.shape.look().into_iter().flat_map(|look| &look.regions);
        among(regions.map(|region| region.image), &file.images, "image")?;
        match &attachment.shape {
            Shape::Mesh { points, uvs, triangles, .. } => {
                require(points.count() == uvs.len(), "it has not as many points as UVs")?;
                require(triangles.len() % 3 == 0, "its last triangle is incomplete")?;
                among(triangles.iter().copied(), uvs, "point")
            }
            Shape::Clipping { until, .. } => among(*until, &self.slots, "slot"),
            Shape::Path { points, .. } => require(points.count() % 3 == 0, "a path has three points for each knot"),
            Shape::Rig { rig, animation, .. } => {
                among([*rig], &file.rigs, "rig")?;
                among(*animation, &file.rigs[*rig as usize].animations, "animation")
            }
            Shape::Image { .. } | Shape::Outline { .. } => Ok(()),
        }
    }

    fn validate_constraint(&self, constraint: &Constraint) -> Checked {
        among(constraint.bones.iter().copied(), &self.bones, "bone")?;
        match (&constraint.kind, &constraint.bones[..]) {
            (ConstraintKind::Path { .. }, _) => return among([constraint.target], &self.slots, "slot"),
            (ConstraintKind::Ik { .. }, [parent, child]) => {
                let is_child = self.bones[*child as usize].parent == Some(*parent);
                require(is_child, "its second bone is not a child of its first")?;
            }
            (ConstraintKind::Ik { .. }, bones) => require(bones.len() == 1, "IK moves one or two bones")?,
            (ConstraintKind::Transform { .. }, _) => {}
        }
        among([constraint.target], &self.bones, "bone")
    }

    fn validate_animation(&self, animation: &Animation) -> Checked {
        require(animation.length >= Flicks::ZERO, "its length is below 0")?;
        animation.tracks.iter().try_for_each(|track| {
            in_order(track.times())?;
            match track {
                Track::Number(number, keys) => {
                    require(keys.iter().all(|key| key.value.is_finite()), "a key is not finite")?;
                    self.validate_number(*number)
                }
                Track::Deform { attachment, keys } => {
                    among([*attachment], &self.attachments, "attachment")?;
                    let room = self.attachments[*attachment as usize].shape.points().map_or(0, Points::offset_count);
                    require(keys.iter().all(|key| key.value.len() <= room), "it deforms more points than there are")
                }
                Track::Shows { slot, keys } => {
                    among([*slot], &self.slots, "slot")?;
                    among(keys.iter().filter_map(|(_, shows)| *shows), &self.placeholders, "placeholder")
                }
                Track::Inherit { bone, .. } => among([*bone], &self.bones, "bone"),
                Track::Reach { constraint, .. } => among([*constraint], &self.constraints, "constraint"),
                Track::Order(keys) => keys.iter().filter(|(_, order)| !order.is_empty()).try_for_each(|(_, order)| {
                    let mut sorted = order.clone();
                    sorted.small_sort();
                    require(sorted.into_iter().eq(0..self.slots.len() as u32), "a draw order has not each slot once")
                }),
                Track::Sequence { attachment, .. } => among([*attachment], &self.attachments, "attachment"),
                Track::Plays { slot, .. } => among([*slot], &self.slots, "slot"),
            }
        })
    }

    fn validate_number(&self, number: Number) -> Checked {
        use Number::{Color, Dark, Dial};
        match number {
            Color(slot, 0..4) | Dark(slot, 0..3) => among([slot], &self.slots, "slot"),
            Color(..) | Dark(..) => Err("it keys a colour channel that there is not".into()),
            Dial(constraint, _) => among([constraint], &self.constraints, "constraint"),
            _ => among(number.of_bone().map(|(bone, _)| bone), &self.bones, "bone"),
        }
    }
}
