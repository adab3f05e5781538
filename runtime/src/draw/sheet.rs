//! A view's plain sprites, kept in drawing order from frame to frame, so that those which stand still cost nothing.

use super::build::{Builder, clip_from_world};
use super::order::{Frustum, SpriteOrder};
use super::sprites::Sighting;
use super::{SpriteDraw, Viewpoint};
use crate::components::{Camera, Sprite};
use crate::{Bookmark, Entity, Journal};
use glam::{DMat3, DVec2, Vec3};

/// What the sheet has made of an entity, if not one of its rows.
const NOTHING: u32 = u32::MAX;
const FANCY: u32 = u32::MAX - 1;

/// With so many sprites, an upright flat view gets a sheet that is wider than it is, and pans and zooms within that.
const CROWD: usize = 4096;
const WIDENING: f64 = 3.0;

/// A view's plain sprites, kept from frame to frame, so that a renderer need upload only those that change.
#[derive(Default)]
pub struct SpriteSheet {
    /// In drawing order.
    pub sprites: Vec<SpriteDraw>,
    /// To add to their positions, which are from where the eye was when the sheet was laid out.
    pub shift: Vec3,
    /// Which of them have changed. One that only changes keeps its image.
    pub journal: Journal,
    pub(super) orders: Vec<SpriteOrder>,
    /// By rank in the hierarchy.
    rows: Vec<u32>,
    /// Those that are not plain, and are added anew in each frame.
    fancy: Vec<Entity>,
    /// What it was laid out for, with the width over the height of that.
    view: Option<(Viewpoint, f64)>,
    bookmark: Bookmark,
    unsorted: Vec<SpriteDraw>,
}

fn is_upright_and_flat(view: &Viewpoint) -> bool {
    view.camera.is_orthographic() && view.world_from_view.matrix3 == DMat3::IDENTITY
}

fn widened(view: Viewpoint) -> Viewpoint {
    Viewpoint { camera: Camera { far: view.camera.far * WIDENING, ..view.camera.taller(WIDENING) }, ..view }
}

/// Whether all that a view sees is in a wider one, which is not far too large for it.
fn is_within((view, aspect): (Viewpoint, f64), (wide, wide_aspect): (Viewpoint, f64)) -> bool {
    let offset = (view.world_from_view.translation - wide.world_from_view.translation).abs();
    let [half, wide_half] = [(view, aspect), (wide, wide_aspect)]
        .map(|(it, aspect)| DVec2::new(aspect, 1.0) * it.camera.height_at(0.0) / 2.0);
    is_upright_and_flat(&wide)
        && (view.layer, offset.z) == (wide.layer, 0.0)
        && view.camera.far <= wide.camera.far
        && (offset.truncate() + half).cmple(wide_half).all()
        && wide_half.y <= half.y * WIDENING * WIDENING * WIDENING
}

impl Builder<'_> {
    pub(super) fn add_sprites(&mut self, sheet: &mut SpriteSheet, aspect: f64) {
        let (own, own_frustum) = ((self.viewpoint, aspect), self.frustum);
        let is_crowded = self.world.column::<Sprite>().is_some_and(|all| all.entities().len() >= CROWD);
        let view = match is_crowded && is_upright_and_flat(&own.0) {
            true => sheet.view.filter(|wide| is_within(own, *wide)).unwrap_or((widened(own.0), aspect)),
            false => own,
        };
        let is_same_view = sheet.view.replace(view) == Some(view);
        sheet.shift = (view.0.world_from_view.translation - self.eye()).as_vec3();
        self.viewpoint = view.0;
        self.frustum = Frustum::of(&clip_from_world(&view.0.camera, view.0.world_from_view.matrix3, view.1).as_mat4());
        let changed = self.world.journal().since(&mut sheet.bookmark).filter(|_| is_same_view);
        if !changed.is_some_and(|slots| slots.iter().all(|slot| self.mend(sheet, *slot as usize))) {
            self.lay_out(sheet);
        }
        (self.viewpoint, self.frustum) = (own.0, own_frustum);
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
