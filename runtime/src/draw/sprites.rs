//! Adds sprites. A plain one is a single instance; one that is cut into pieces or blends oddly is painted.

use super::build::Builder;
use super::order::SpriteOrder;
use super::{Brush, Fill, FlatImage, Item, Painter, SpriteDraw};
use crate::asset::AssetId;
use crate::canvas::{NineSlice, Tiling, pieces};
use crate::components::{Blend, Group, Sprite};
use crate::world::Shown;
use crate::{ComponentId, Entity, World, part};
use glam::{DVec2, Vec2};

pub(super) enum Sighting {
    Nothing,
    Plain(SpriteOrder, SpriteDraw),
    /// It has a material, is cut into pieces or blends oddly.
    Fancy,
}

struct PaintedSprite<'a> {
    sprite: &'a Sprite,
    color: [f32; 4],
    blend: Blend,
}

impl Painter for PaintedSprite<'_> {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush) {
        let image = world.sprite_image(entity, self.sprite).map_or(FlatImage::White, FlatImage::Asset);
        let fill = Fill { image, color: self.color, blend: self.blend, ..Fill::default() };
        let (first, second) = world.sprite_corners(entity, self.sprite);
        if !part::slices() {
            return brush.rectangle(&fill, (first.as_vec2(), second.as_vec2()), (Vec2::Y, Vec2::X));
        }
        let size = (second - first).abs();
        let natural = world.assets().get(self.sprite.image).map_or(size, |image| image.size);
        for (area, uv) in pieces(size, natural, world.get(entity), world.get(entity)) {
            let area = area.map(|part| (first + (second - first) * part).as_vec2());
            brush.rectangle(&fill, area.into(), uv.map(|uv| DVec2::new(uv.x, 1.0 - uv.y).as_vec2()).into());
        }
    }

    fn bounds(&self, world: &World, entity: Entity) -> Option<(Vec2, Vec2)> {
        let (first, second) = world.sprite_corners(entity, self.sprite);
        Some((first.min(second).as_vec2(), first.max(second).as_vec2()))
    }
}

impl World {
    #[inline]
    fn sprite_image(&self, entity: Entity, sprite: &Sprite) -> Option<AssetId> {
        self.adjustment(entity).and_then(|adjustment| adjustment.image).or(sprite.image.id())
    }

    fn is_in_pieces(&self, entity: Entity) -> bool {
        self.get::<NineSlice>(entity).is_some() || self.get::<Tiling>(entity).is_some()
    }
}

impl<'a> Builder<'a> {
    #[inline(always)]
    pub(super) fn sprite_draw(&self, entity: Entity, sprite: &Sprite, shown: &Shown) -> SpriteDraw {
        let ((first, second), frame) = (self.world.sprite_corners(entity, sprite), &shown.world_from_local);
        SpriteDraw {
            image: self.world.sprite_image(entity, sprite),
            corner: (frame.transform_point3(first.extend(0.0)) - self.eye()).as_vec3(),
            right: (frame.matrix3.x_axis * (second.x - first.x)).as_vec3(),
            up: (frame.matrix3.y_axis * (second.y - first.y)).as_vec3(),
            color: shown.tinted(sprite.color).premultiplied(),
            blend: sprite.blend,
        }
    }

    pub(super) fn mask_of(&self, entity: Entity) -> Option<&'a Sprite> {
        self.world.get::<Group>(entity).filter(|group| group.mask).and(self.world.get(entity))
    }

    /// What lays a group's picture down.
    pub(super) fn end_of_group(&mut self, group: Entity, opacity: f32) -> Item {
        let (mask, shown) = (self.mask_of(group), self.world.shown(group));
        let Some(sprite) = mask.filter(|_| self.world.is_in_pieces(group)) else {
            // A Button's tint is in the picture already.
            let untinted = |sprite: &Sprite| SpriteDraw {
                color: sprite.color.premultiplied(),
                ..self.sprite_draw(group, sprite, shown)
            };
            return Item::EndGroup { opacity, mask: mask.map(untinted) };
        };
        let mask = PaintedSprite { sprite, color: [sprite.color.0[3] as f32 * opacity; 4], blend: Blend::Normal };
        let (first_run, end_run) = self.paint_runs(group, &shown.world_from_local, [1.0; 4], &mask).unwrap_or_default();
        Item::EndGroupThrough { first_run, end_run }
    }

    /// Whether the world has any of the components that make a sprite fancy.
    pub(super) fn may_be_fancy(&self) -> bool {
        let world = self.world;
        world.has_materials() || world.all::<NineSlice>().next().is_some() || world.all::<Tiling>().next().is_some()
    }

    #[inline(always)]
    pub(super) fn sight(&self, entity: Entity, sprite: &Sprite, may_be_fancy: bool) -> Sighting {
        let world = self.world;
        let is_no_mask = |shown: &&Shown| shown.group != Some(entity) || self.mask_of(entity).is_none();
        let Some(shown) = self.seen(entity).filter(is_no_mask) else { return Sighting::Nothing };
        if matches!(sprite.blend, Blend::Multiply | Blend::Screen)
            || (may_be_fancy && (world.has(entity, ComponentId::MATERIAL) || world.is_in_pieces(entity)))
        {
            return Sighting::Fancy;
        }
        let draw = self.sprite_draw(entity, sprite, shown);
        let (centre, reach) = (draw.corner + (draw.right + draw.up) / 2.0, (draw.right.abs() + draw.up.abs()) / 2.0);
        if !self.is_in_view(centre, reach) || world.lacks_art(entity) {
            return Sighting::Nothing;
        }
        let nearness = self.nearness(&shown.world_from_local, true);
        Sighting::Plain(SpriteOrder::new(shown.group, shown.layer, nearness, world.rank(entity)), draw)
    }

    pub(super) fn add_fancy_sprite(&mut self, entity: Entity) {
        let (Some(sprite), shown) = (self.world.get::<Sprite>(entity), self.world.shown(entity)) else { return };
        if self.world.has(entity, ComponentId::MATERIAL) && part::meshes() {
            return self.add_sprite_with_material(entity, shown, sprite);
        }
        self.paint(entity, shown, &PaintedSprite { sprite, color: sprite.color.premultiplied(), blend: sprite.blend });
    }
}
