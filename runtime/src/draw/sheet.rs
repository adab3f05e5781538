//! A view's plain sprites, kept in drawing order from frame to frame, so that those which stand still cost nothing.

use super::build::Builder;
use super::order::{Frustum, Order};
use super::sprites::Sighting;
use super::{SpriteDraw, Viewpoint};
use crate::components::Sprite;
use crate::{Bookmark, Entity, Journal};

/// What the sheet has made of an entity, if not one of its rows.
const NOTHING: u32 = u32::MAX;
const FANCY: u32 = u32::MAX - 1;

#[derive(Default)]
pub struct SpriteSheet {
    /// In drawing order.
    pub sprites: Vec<SpriteDraw>,
    /// Which of them have changed. One that only changes keeps its image.
    pub journal: Journal,
    pub(super) orders: Vec<Order>,
    /// By slot.
    rows: Vec<u32>,
    /// Those that are not plain, and are added anew in each frame.
    fancy: Vec<Entity>,
    view: Option<(Viewpoint, Frustum)>,
    bookmark: Bookmark,
    unsorted: Vec<SpriteDraw>,
    /// By content.
    slots: Vec<u32>,
}

impl Builder<'_> {
    pub(super) fn add_sprites(&mut self, sheet: &mut SpriteSheet) {
        let view = Some((*self.viewpoint, self.frustum));
        let is_same_view = std::mem::replace(&mut sheet.view, view) == view;
        let changed = self.world.journal().since(&mut sheet.bookmark).filter(|_| is_same_view);
        if !changed.is_some_and(|slots| slots.iter().all(|slot| self.mend(sheet, *slot as usize))) {
            self.lay_out(sheet);
        }
        sheet.fancy.iter().for_each(|entity| self.add_fancy_sprite(*entity));
    }

    /// Returns false if the entity has come, gone or changed its place in the order.
    fn mend(&self, sheet: &mut SpriteSheet, slot: usize) -> bool {
        let row = sheet.rows.get(slot).copied().unwrap_or(NOTHING);
        let sprite = self.world.entity_in_slot(slot).and_then(|entity| Some((entity, self.world.get(entity)?)));
        match sprite.map_or(Sighting::Nothing, |(entity, sprite)| self.sight(entity, sprite, self.may_be_fancy())) {
            Sighting::Nothing => row == NOTHING,
            Sighting::Fancy => row == FANCY,
            Sighting::Plain(order, draw) => {
                let (row, length) = (row as usize, sheet.sprites.len());
                let stays =
                    |old: &Order| order.of_content(old.content()) == *old && sheet.sprites[row].image == draw.image;
                let stays = sheet.orders.get(row).is_some_and(stays);
                if stays && std::mem::replace(&mut sheet.sprites[row], draw) != draw {
                    sheet.journal.note(row, length);
                }
                stays
            }
        }
    }

    fn lay_out(&self, SpriteSheet { sprites, journal, orders, rows, fancy, unsorted, slots, .. }: &mut SpriteSheet) {
        journal.restart();
        sprites.clear();
        orders.clear();
        fancy.clear();
        slots.clear();
        rows.clear();
        rows.resize(self.world.slot_count(), NOTHING);
        let may_be_fancy = self.may_be_fancy();
        for (entity, sprite) in self.world.all::<Sprite>() {
            match self.sight(entity, sprite, may_be_fancy) {
                Sighting::Nothing => {}
                Sighting::Fancy => {
                    rows[entity.slot()] = FANCY;
                    fancy.push(entity);
                }
                Sighting::Plain(order, draw) => {
                    orders.push(order.of_content(sprites.len()));
                    sprites.push(draw);
                    slots.push(entity.slot() as u32);
                }
            }
        }
        if !orders.is_sorted() {
            orders.sort_unstable();
            std::mem::swap(sprites, unsorted);
            sprites.clear();
            sprites.extend(orders.iter().map(|order| unsorted[order.content()]));
        }
        orders.iter().zip(0..).for_each(|(order, row)| rows[slots[order.content()] as usize] = row);
    }
}
