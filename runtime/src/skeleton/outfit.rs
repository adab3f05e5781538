//! What a rig has while it wears some skins.

use super::{ConstraintKind, Rig, Skin};
use crate::Name;

#[derive(Clone, Debug, Default)]
pub(super) struct Outfit {
    /// By placeholder.
    attachments: Vec<Option<u32>>,
    /// Whether each is there.
    pub bones: Vec<bool>,
    pub constraints: Vec<bool>,
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

impl Outfit {
    /// Later skins cover earlier ones. Names that the rig lacks are passed over.
    pub fn dress(&mut self, rig: &Rig, skins: &[Name]) {
        refill(&mut self.attachments, rig.placeholders.iter().map(|_| None));
        refill(&mut self.bones, rig.bones.iter().map(|bone| !bone.needs_skin));
        refill(&mut self.constraints, rig.constraints.iter().map(|rule| !rule.needs_skin));
        for skin in rig.skins.first().into_iter().chain(skins.iter().filter_map(|name| rig.find_skin(name))) {
            for &(placeholder, attachment) in &skin.attachments {
                self.attachments[placeholder as usize] = Some(attachment);
            }
            skin.constraints.iter().for_each(|rule| self.constraints[*rule as usize] = true);
            for &listed in &skin.bones {
                let mut above = Some(listed);
                while let Some(bone) = above.filter(|bone| !self.bones[*bone as usize]) {
                    (self.bones[bone as usize], above) = (true, rig.bones[bone as usize].parent);
                }
            }
        }
        for (applies, rule) in self.constraints.iter_mut().zip(&rig.constraints) {
            let on_path = matches!(rule.kind, ConstraintKind::Path { .. });
            *applies &= self.bones[if on_path { rig.slots[rule.target as usize].bone } else { rule.target } as usize];
        }
    }

    #[inline(always)]
    pub fn attachment(&self, placeholder: Option<u32>) -> Option<usize> {
        self.attachments[placeholder? as usize].map(|attachment| attachment as usize)
    }
}

impl Rig {
    /// The first of exactly this name.
    pub fn find_skin(&self, name: &str) -> Option<&Skin> {
        self.skins.iter().find(|skin| *skin.name == *name)
    }

    /// The skin that shows most of it, if without one most of it would be missing.
    pub fn fullest_skin(&self) -> Option<&Name> {
        let is_shown = |placeholder: u32| {
            self.slots[self.placeholders[placeholder as usize].slot as usize].shows == Some(placeholder)
        };
        let shown = |skin: &Skin| skin.attachments.iter().filter(|(placeholder, _)| is_shown(*placeholder)).count();
        let (base, others) = self.skins.split_first()?;
        others
            .iter()
            .rev()
            .max_by_key(|skin| shown(skin))
            .filter(|skin| shown(skin) > shown(base))
            .map(|skin| &skin.name)
    }
}
