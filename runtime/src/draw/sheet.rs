//! A view's plain sprites, kept in drawing order from frame to frame, so that those which stand still cost nothing.

use super::build::Builder;
use super::order::{Frustum, SpriteOrder};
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
    pub(super) orders: Vec<SpriteOrder>,
    /// By rank in the hierarchy.
    rows: Vec<u32>,
    /// Those that are not plain, and are added anew in each frame.
    fancy: Vec<Entity>,
    view: Option<(Viewpoint, Frustum)>,
    bookmark: Bookmark,
    unsorted: Vec<SpriteDraw>,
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
        let Some(entity) = self.world.entity_in_slot(slot) else { return false };
        let row = sheet.rows.get(self.world.rank(entity) as usize).copied().unwrap_or(NOTHING);
        match self.world.get(entity).map_or(Sighting::Nothing, |sprite| self.sight(entity, sprite, self.may_be_fancy()))
        {
            Sighting::Nothing => row == NOTHING,
            Sighting::Fancy => row == FANCY,
            Sighting::Plain(order, draw) => {
                let (row, length) = (row as usize, sheet.sprites.len());
                let stays = sheet.orders.get(row) == Some(&order) && sheet.sprites[row].image == draw.image;
                if stays && std::mem::replace(&mut sheet.sprites[row], draw) != draw {
                    sheet.journal.note(row, length);
                }
                stays
            }
        }
    }

    fn lay_out(&self, SpriteSheet { sprites, journal, orders, rows, fancy, unsorted, .. }: &mut SpriteSheet) {
        let (may_be_fancy, all) = (self.may_be_fancy(), self.world.column::<Sprite>());
        journal.restart();
        fancy.clear();
        rows.clear();
        rows.resize(self.world.slot_count(), NOTHING);
        // Room for all, so that none that comes into view in play has to make it.
        let count = all.map_or(0, |all| all.entities().len());
        sprites.clear();
        sprites.reserve(count);
        orders.clear();
        orders.reserve(count);
        for (entity, sprite) in all.into_iter().flat_map(|all| all.iter()) {
            // One that has come since the latest step has no rank, and no place to be drawn at.
            let Some(row) = rows.get_mut(self.world.rank(entity) as usize) else { continue };
            match self.sight(entity, sprite, may_be_fancy) {
                Sighting::Nothing => {}
                Sighting::Fancy => {
                    *row = FANCY;
                    fancy.push(entity);
                }
                Sighting::Plain(order, draw) => {
                    *row = sprites.len() as u32;
                    orders.push(order);
                    sprites.push(draw);
                }
            }
        }
        if !orders.is_sorted() {
            orders.sort_unstable();
            std::mem::swap(sprites, unsorted);
            sprites.clear();
            sprites.reserve(count);
            let sorted = orders.iter().zip(0..).map(|(order, row)| std::mem::replace(&mut rows[order.rank()], row));
            sprites.extend(sorted.map(|unsorted_row| unsorted[unsorted_row as usize]));
        }
    }
}
