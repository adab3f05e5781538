//! The pictures that glyphs are drawn from.
//!
//! A picture cannot change once it is in a draw list, and copying a shared page for each label that brings a new
//! glyph would be slow. So a label's new glyphs first get a small sheet of their own, and all such sheets move to
//! the pages together at the next frame.

use crate::face::FaceId;
use crate::raster::Bitmap;
use guillotiere::{SimpleAtlasAllocator, size2};
use myrio_runtime::draw::Picture;
use myrio_runtime::{Entity, glam::Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

const PAGE_SIDE: u32 = 1024;
pub(crate) const PAGE_AREA: u32 = PAGE_SIDE * PAGE_SIDE;
const MOST_PAGES: usize = 8;
/// Blank glyphs take no room on a page, and need a bound of their own.
const MOST_GLYPHS: usize = 1 << 17;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub face: FaceId,
    pub glyph: u32,
    pub pixels_per_em: u16,
    /// In quarters of a pixel.
    pub border: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    sheet: usize,
    pub area: (Vec2, Vec2),
    pub uv: (Vec2, Vec2),
}

struct Sheet {
    room: SimpleAtlasAllocator,
    picture: Arc<Picture>,
}

impl Sheet {
    fn new(side: u32) -> Self {
        let picture = Picture { size: [side; 2], pixels: vec![0; (side * side) as usize] };
        Self { room: SimpleAtlasAllocator::new(size2(side as i32, side as i32)), picture: Arc::new(picture) }
    }

    /// Returns where the bitmap's bottom left and top right are, if there was room.
    fn put(&mut self, Bitmap { coverage, .. }: &Bitmap) -> Option<(Vec2, Vec2)> {
        let (width, height) = (coverage.width() as usize, coverage.height() as usize);
        let corner = self.room.allocate(size2(width as i32, height as i32))?.min;
        let (left, top, side) = (corner.x as usize, corner.y as usize, self.picture.size[0] as usize);
        if Arc::get_mut(&mut self.picture).is_none() {
            self.picture = Arc::new(Picture { size: self.picture.size, pixels: self.picture.pixels.clone() });
        }
        let rows = Arc::get_mut(&mut self.picture)?.pixels.chunks_mut(side).skip(top);
        for (row, covered) in rows.zip(coverage.data().chunks(width)) {
            row[left..][..width].copy_from_slice(covered);
        }
        let uv = |x: usize, y: usize| Vec2::new(x as f32, y as f32) / side as f32;
        Some((uv(left, top + height), uv(left + width, top)))
    }
}

fn area(bitmap: &Bitmap) -> u32 {
    bitmap.coverage.width() * bitmap.coverage.height()
}

#[derive(Default)]
pub(crate) struct Atlas {
    /// `None` for a blank glyph.
    slots: FxHashMap<Key, Option<Slot>>,
    /// The pages, then the small sheets.
    sheets: Vec<Sheet>,
    pages: usize,
    /// What is on the small sheets.
    new: Vec<(Key, Bitmap)>,
    new_area: u32,
    /// Those painted since there was anything new. Meeting one again is how a new frame shows.
    painted: FxHashSet<Entity>,
}

impl Atlas {
    pub fn picture(&self, slot: &Slot) -> &Arc<Picture> {
        &self.sheets[slot.sheet].picture
    }

    /// Where a glyph that was just admitted is. `None` for a blank one.
    pub fn slot(&self, key: &Key) -> Option<Slot> {
        *self.slots.get(key)?
    }

    /// Gives each of an entity's glyphs a slot, until the next call. `draw` is given the index of each that is unknown.
    pub fn admit(&mut self, entity: Entity, keys: &[Key], draw: impl Fn(usize) -> Option<Bitmap>) {
        if self.painted.contains(&entity) || self.new_area > 2 * PAGE_AREA {
            self.move_to_pages();
        }
        if self.pages > MOST_PAGES || self.slots.len() > MOST_GLYPHS {
            *self = Self::default();
        }
        let mut drawn = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            self.slots.entry(*key).or_insert_with(|| {
                drawn.extend(draw(index).map(|bitmap| (*key, bitmap)));
                None
            });
        }
        let drawn_area: u32 = drawn.iter().map(|(_, bitmap)| area(bitmap)).sum();
        self.pack(&mut drawn, self.sheets.len(), (drawn_area * 3 / 2).isqrt());
        self.new.append(&mut drawn);
        self.new_area += drawn_area;
        self.painted.extend((!self.new.is_empty()).then_some(entity));
    }

    fn move_to_pages(&mut self) {
        self.sheets.truncate(self.pages);
        let mut new = std::mem::take(&mut self.new);
        // Only the last page is added to, so a frame's new glyphs cost one upload and lie together.
        self.pack(&mut new, self.pages.saturating_sub(1), PAGE_SIDE);
        (self.pages, self.new_area) = (self.sheets.len(), 0);
        self.painted.clear();
    }

    /// Uses the sheets from `first` on, and adds more, of about `side`.
    fn pack(&mut self, bitmaps: &mut [(Key, Bitmap)], first: usize, side: u32) {
        bitmaps.sort_by_key(|(_, bitmap)| std::cmp::Reverse(bitmap.coverage.height()));
        for (key, bitmap) in bitmaps {
            let placed = (first..self.sheets.len()).find_map(|sheet| Some((sheet, self.sheets[sheet].put(bitmap)?)));
            let placed = placed.or_else(|| {
                let side = side.min(PAGE_SIDE).max(bitmap.coverage.width()).max(bitmap.coverage.height());
                self.sheets.push(Sheet::new(side.next_power_of_two()));
                Some((self.sheets.len() - 1, self.sheets.last_mut()?.put(bitmap)?))
            });
            self.slots.insert(*key, placed.map(|(sheet, uv)| Slot { sheet, uv, area: bitmap.area }));
        }
    }
}
