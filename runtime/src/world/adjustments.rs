//! How Anchors, Follows, Buttons and Effects change the way that an entity is drawn.

use super::canvas::Moment;
use super::store::Column;
use crate::asset::AssetId;
use crate::canvas::{Anchor, Button, Follow};
use crate::components::{Effect, Sprite};
use crate::{Color, Entity, World};
use glam::{DVec2, DVec3};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Adjustment {
    pub shift: DVec3,
    pub stretch: DVec2,
    pub scale: f64,
    pub tint: Color,
    /// In place of its Sprite's.
    pub image: Option<AssetId>,
    pub is_hidden: bool,
}

const NONE: Adjustment = Adjustment {
    shift: DVec3::ZERO,
    stretch: DVec2::ZERO,
    scale: 1.0,
    tint: Color::WHITE,
    image: None,
    is_hidden: false,
};

impl World {
    /// Of the entities that have any.
    pub(super) fn find_adjustments(&self, all: &mut Column<Adjustment>) {
        all.clear();
        let anchored = self.all::<Anchor>().map(|(entity, _)| entity);
        for entity in anchored.chain(self.all::<Follow>().map(|(entity, _)| entity)) {
            let Some(placed) = self.placement(entity, Moment::Drawn) else { continue };
            all.insert(
                entity,
                Adjustment { shift: placed.shift, stretch: placed.stretch, is_hidden: placed.is_lost, ..NONE },
            );
        }
        for (entity, button) in self.all::<Button>() {
            let (tint, image, scale) = match (button.enabled, self.looks_pressed(entity)) {
                (false, _) => (button.disabled_color, button.disabled_image.id(), 1.0),
                (true, true) => (button.pressed_color, button.pressed_image.id(), button.pressed_scale),
                (true, false) => continue,
            };
            all.insert(entity, Adjustment { tint, image, scale, ..*all.get(entity).unwrap_or(&NONE) });
        }
        for (entity, _) in self.all::<Effect>().filter(|(_, effect)| self.is_switched_off(effect)) {
            all.insert(entity, Adjustment { is_hidden: true, ..*all.get(entity).unwrap_or(&NONE) });
        }
    }

    /// As of the latest step: what an Anchor adds to an entity's width and height, half on each side.
    pub fn stretch(&self, entity: Entity) -> DVec2 {
        self.adjustment(entity).map_or(DVec2::ZERO, |adjustment| adjustment.stretch)
    }

    /// [`Sprite::corners`], with the entity's stretch.
    #[inline(always)]
    pub fn sprite_corners(&self, entity: Entity, sprite: &Sprite) -> (DVec2, DVec2) {
        let (first, second) = sprite.corners(self.assets());
        let Some(adjustment) = self.adjustment(entity) else { return (first, second) };
        let outwards = adjustment.stretch.max(-(second - first).abs()) * (second - first).signum() / 2.0;
        (first - outwards, second + outwards)
    }
}
