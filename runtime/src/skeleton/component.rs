use super::{Rig, SkeletonAsset};
use crate::asset::{Assets, Handle, ImageAsset};
use crate::{Choice, Color, Entity, Fields, Name, Refusal, did_you_mean};
use glam::DVec2;
use std::sync::Arc;

/// A 2D skeleton. An Animator on the same entity poses it.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Skeleton {
    /// A Spine or DragonBones JSON file.
    pub file: Handle<SkeletonAsset>,
    /// Which of the file's rigs to show. Empty for the first.
    pub rig: Name,
    /// Worn over the default skin. Later ones cover earlier ones.
    pub skins: Vec<Name>,
    /// Multiplies the colour of every slot.
    pub color: Color,
    /// For a slot, what it shows in place of its own art.
    pub equipment: Vec<(Name, Equipment)>,
}

/// What a slot of a [`Skeleton`] shows in place of its own art.
#[derive(Clone, Debug, PartialEq, Choice)]
pub enum Equipment {
    /// The slot is left empty.
    Nothing,
    /// A picture from outside the skeleton's file.
    Image {
        /// A PNG, JPEG, WebP or SVG file.
        image: Handle<ImageAsset>,
        /// From the centre of the picture that it replaces, or else from the slot's bone.
        offset: DVec2,
        /// How far it is turned, anticlockwise.
        #[field(unit = "°")]
        angle: f64,
        /// At 1, a pixel is one unit.
        #[field(default = 1.0, precision = 2)]
        scale: f64,
    },
    /// Another rig, which loops one clip and needs no entity.
    Skeleton {
        /// A Spine or DragonBones JSON file.
        file: Handle<SkeletonAsset>,
        /// Which of the file's rigs to show. Empty for the first.
        rig: Name,
        /// Worn over the default skin.
        skin: Name,
        /// The clip that it loops. Empty for its default.
        clip: Name,
    },
    /// Another entity's skeleton, which can have a graph of its own.
    Child {
        /// A child with a Skeleton and its own Animator. It is drawn in the slot, on the slot's bone.
        entity: Option<Entity>,
    },
    /// An attachment that the file has for this slot.
    Own {
        /// Another of the slot's own attachments.
        attachment: Name,
    },
}

impl Equipment {
    /// Where the picture that it replaces was, at one unit a pixel.
    pub fn image(image: Handle<ImageAsset>) -> Self {
        Self::Image { image, offset: DVec2::ZERO, angle: 0.0, scale: 1.0 }
    }
}

fn require<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a Name> + Clone) -> Result<(), Refusal> {
    if known.clone().any(|known| **known == *name) {
        return Ok(());
    }
    let hint = did_you_mean(name, known.map(|name| &**name));
    Err(Refusal::new("bad-value", format!("the skeleton has no {what} \"{name}\"{hint}")))
}

impl SkeletonAsset {
    /// An empty name stands for the first. One that is not there is refused, with the likely one.
    pub fn require_rig(&self, name: &str) -> Result<&Rig, Refusal> {
        let index = self.find_rig(name);
        index.map_or_else(|| require("rig", name, self.rigs.iter().map(|rig| &rig.name)), |_| Ok(()))?;
        Ok(&self.rigs[index.unwrap_or(0)])
    }
}

impl Rig {
    /// Refuses a name that none of its skins has, with the likely one.
    pub fn require_skin(&self, name: &str) -> Result<(), Refusal> {
        require("skin", name, self.skins.iter().map(|skin| &skin.name))
    }

    /// Refuses a name that none of its animations has, with the likely one.
    pub fn require_clip(&self, name: &str) -> Result<(), Refusal> {
        require("clip", name, self.animations.iter().map(|animation| &animation.name))
    }

    /// The names that a slot's attachments go by.
    pub fn choices_of<'a>(&'a self, slot: &'a str) -> impl Iterator<Item = &'a Name> + Clone {
        let own = self.placeholders.iter().filter(move |known| *self.slots[known.slot as usize].name == *slot);
        own.map(|placeholder| &placeholder.name)
    }

    pub(crate) fn check_equipment(&self, slot: &str, equipment: &Equipment, assets: &Assets) -> Result<(), Refusal> {
        require("slot", slot, self.slots.iter().map(|slot| &slot.name))?;
        match equipment {
            Equipment::Own { attachment } if !attachment.is_empty() => {
                require("attachment", attachment, self.choices_of(slot))
            }
            Equipment::Skeleton { file, rig, skin, clip } => {
                let Some(rig) = assets.get(*file).map(|file| file.require_rig(rig)).transpose()? else { return Ok(()) };
                (!skin.is_empty()).then(|| rig.require_skin(skin)).transpose()?;
                (!clip.is_empty()).then(|| rig.require_clip(clip)).transpose().map(drop)
            }
            _ => Ok(()),
        }
        .map_err(|refusal| refusal.about(format_args!("in slot \"{slot}\"")))
    }
}

impl Skeleton {
    /// Its file, and which rig of that it shows.
    pub fn art<'a>(&self, assets: &'a Assets) -> Option<(&'a Arc<SkeletonAsset>, usize)> {
        let file = assets.get(self.file)?;
        Some((file, file.find_rig(&self.rig)?))
    }

    /// The entities that it wears, each with its slot.
    pub(crate) fn children(&self) -> impl Iterator<Item = (&Name, Entity)> {
        self.equipment.iter().filter_map(|(slot, item)| match item {
            Equipment::Child { entity } => Some((slot, (*entity)?)),
            _ => None,
        })
    }

    pub(crate) fn slot_of(&self, child: Entity) -> Option<&Name> {
        self.children().find(|(_, worn)| *worn == child).map(|(slot, _)| slot)
    }

    /// The names in it that its file does not have, each with its field.
    pub(crate) fn mistakes(&self, assets: &Assets) -> Vec<(&'static str, Refusal)> {
        let rig = match assets.get(self.file).map(|file| file.require_rig(&self.rig)) {
            Some(Ok(rig)) => rig,
            Some(Err(refusal)) => return vec![("rig", refusal)],
            None => return Vec::new(),
        };
        let skins = self.skins.iter().filter(|skin| !skin.is_empty()).map(|skin| ("skins", rig.require_skin(skin)));
        let worn = self.equipment.iter().map(|(slot, item)| ("equipment", rig.check_equipment(slot, item, assets)));
        skins.chain(worn).filter_map(|(field, checked)| Some((field, checked.err()?))).collect()
    }
}
