//! All that clips can change about a rig. Its numbers are one flat list, so that blending is one loop.

use super::outfit::Outfit;
use super::{ConstraintKind, Dials, Inherit, Local, Number, Reach, Rig, Tint, Track};
use crate::{Flicks, Name};
use bytemuck::cast_slice;
use glam::Vec2;
use std::ops::Range;

const fn numbers_in<T>() -> usize {
    size_of::<T>() / size_of::<f32>()
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pose {
    /// Bones, then slots, then constraints, then deforms.
    pub numbers: Vec<f32>,
    /// Unless it `has_choices`, those of the rest pose hold, which all of a crowd share.
    choices: Choices,
    has_choices: bool,
}

/// The values that cannot be blended.
#[derive(Clone, Debug, Default)]
pub(super) struct Choices {
    pub inherits: Vec<Inherit>,
    /// By slot, a placeholder.
    pub shows: Vec<Option<u32>>,
    /// By slot, the animation of the rig in it, and for how long that has played.
    pub plays: Vec<Option<(Name, Flicks)>>,
    pub order: Vec<u32>,
    pub reaches: Vec<Reach>,
    /// By attachment.
    pub frames: Vec<Option<usize>>,
}

/// Where a rig's numbers are in a pose.
#[derive(Debug)]
pub struct Layout {
    slots: usize,
    constraints: usize,
    /// By attachment. Empty for one that no clip deforms.
    pub(super) deforms: Vec<Range<usize>>,
    /// For each number, the bone that a mask goes by.
    pub(super) bones: Vec<u32>,
    pub(super) bone_of_attachment: Vec<u32>,
    pub(super) rest: Pose,
    /// With no skin but the first.
    pub(super) plain_outfit: Outfit,
}

impl Rig {
    #[inline(always)]
    pub(super) fn layout(&self) -> &Layout {
        self.derived.get(|| Layout::of(self))
    }
}

impl Layout {
    fn of(rig: &Rig) -> Self {
        let (mut numbers, mut bones) = (Vec::new(), Vec::new());
        let mut add = |bone: u32, values: &[f32]| {
            numbers.extend_from_slice(values);
            bones.resize(numbers.len(), bone);
            numbers.len() - values.len()..numbers.len()
        };
        rig.bones.iter().zip(0..).for_each(|(bone, index)| _ = add(index, cast_slice(&[bone.rest])));
        rig.slots.iter().for_each(|slot| _ = add(slot.bone, cast_slice(&[slot.tint])));
        rig.constraints.iter().for_each(|rule| _ = add(rule.first_bone(), cast_slice(&[rule.dials])));
        let mut bone_of_attachment = vec![0; rig.attachments.len()];
        for &(placeholder, attachment) in rig.skins.iter().flat_map(|skin| &skin.attachments) {
            let slot = rig.placeholders[placeholder as usize].slot;
            bone_of_attachment[attachment as usize] = rig.slots[slot as usize].bone;
        }
        let mut deforms = vec![0..0; rig.attachments.len()];
        for track in rig.animations.iter().flat_map(|animation| &animation.tracks) {
            if let Track::Deform { attachment, .. } = *track
                && let index = attachment as usize
                && let Some(points) = rig.attachments[index].shape.points().filter(|_| deforms[index].is_empty())
            {
                deforms[index] = add(bone_of_attachment[index], &vec![0.0; points.offset_count() * 2]);
            }
        }
        let reach = |kind: &_| if let ConstraintKind::Ik { reach, .. } = *kind { reach } else { Reach::default() };
        let choices = Choices {
            inherits: rig.bones.iter().map(|bone| bone.inherit).collect(),
            shows: rig.slots.iter().map(|slot| slot.shows).collect(),
            plays: vec![None; rig.slots.len()],
            order: (0..rig.slots.len() as u32).collect(),
            reaches: rig.constraints.iter().map(|rule| reach(&rule.kind)).collect(),
            frames: vec![None; rig.attachments.len()],
        };
        let rest = Pose { numbers, choices, has_choices: true };
        let slots = rig.bones.len() * numbers_in::<Local>();
        let constraints = slots + rig.slots.len() * numbers_in::<Tint>();
        let mut plain_outfit = Outfit::default();
        plain_outfit.dress(rig, &[]);
        Self { slots, constraints, deforms, bones, bone_of_attachment, rest, plain_outfit }
    }

    pub(super) fn index(&self, number: Number) -> usize {
        let of_bone = |bone: u32, part| bone as usize * numbers_in::<Local>() + part;
        let of_slot = |slot: u32, part: u8| self.slots + slot as usize * numbers_in::<Tint>() + usize::from(part);
        match number {
            Number::X(bone) => of_bone(bone, 0),
            Number::Y(bone) => of_bone(bone, 1),
            Number::Angle(bone) => of_bone(bone, 2),
            Number::ScaleX(bone) => of_bone(bone, 3),
            Number::ScaleY(bone) => of_bone(bone, 4),
            Number::ShearX(bone) => of_bone(bone, 5),
            Number::ShearY(bone) => of_bone(bone, 6),
            Number::Color(slot, channel) => of_slot(slot, channel),
            Number::Dark(slot, channel) => of_slot(slot, 4 + channel),
            Number::Dial(rule, dial) => self.constraints + rule as usize * numbers_in::<Dials>() + dial as usize,
        }
    }

    /// Where the bones' angles are.
    pub(super) fn angles(&self) -> impl Iterator<Item = usize> {
        (self.index(Number::Angle(0))..self.slots).step_by(numbers_in::<Local>())
    }
}

impl Pose {
    /// Back to rest, without allocating once it has been this large.
    pub fn reset(&mut self, rig: &Rig) {
        self.numbers.clone_from(&rig.layout().rest.numbers);
        self.has_choices = false;
    }

    #[inline(always)]
    pub(super) fn choices<'a>(&'a self, rig: &'a Rig) -> &'a Choices {
        if self.has_choices { &self.choices } else { &rig.layout().rest.choices }
    }

    pub(super) fn choices_mut(&mut self, rig: &Rig) -> &mut Choices {
        let own = &mut self.choices;
        if !std::mem::replace(&mut self.has_choices, true) {
            let Choices { inherits, shows, plays, order, reaches, frames } = &rig.layout().rest.choices;
            own.inherits.clone_from(inherits);
            own.shows.clone_from(shows);
            own.plays.clone_from(plays);
            own.order.clone_from(order);
            own.reaches.clone_from(reaches);
            own.frames.clone_from(frames);
        }
        own
    }

    pub(super) fn locals(&self, rig: &Rig) -> &[Local] {
        cast_slice(&self.numbers[..rig.layout().slots])
    }

    pub(super) fn tints(&self, rig: &Rig) -> &[Tint] {
        let layout = rig.layout();
        cast_slice(&self.numbers[layout.slots..layout.constraints])
    }

    pub(super) fn dials(&self, rig: &Rig) -> &[Dials] {
        cast_slice(&self.numbers[rig.layout().constraints..][..rig.constraints.len() * numbers_in::<Dials>()])
    }

    pub(super) fn offsets(&self, rig: &Rig, attachment: usize) -> &[Vec2] {
        cast_slice(&self.numbers[rig.layout().deforms[attachment].clone()])
    }
}
