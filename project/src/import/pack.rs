//! Lays frames or sprites out on pages, upright and far enough apart that filtering never mixes two.

use glam::{UVec2, Vec2};
use image::RgbaImage;
use indexmap::IndexSet;

/// A frame's tile keeps to multiples of this, and its edge is repeated for half of this on each side.
/// So each stays on its own in the mip levels down to one in this many pixels.
const STEP: u32 = 16;
/// What every device can hold.
const PAGE_SIDE: u32 = 2048;

/// A page, and where a frame's bottom left and top right are in it.
pub(crate) type Place = (usize, (Vec2, Vec2));

/// Some pixels of one of several images.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub image: usize,
    pub top_left: UVec2,
    /// When upright.
    pub size: UVec2,
    /// Whether it lies a quarter turn clockwise.
    pub is_turned: bool,
}

struct Tile {
    page: usize,
    top_left: UVec2,
    size: UVec2,
    margin: u32,
}

/// In rows, tallest first. Returns the tiles in the regions' order, and the pages' sizes.
fn lay_out(regions: &IndexSet<Region>) -> (Vec<Tile>, Vec<UVec2>) {
    let tile = |region: &Region| {
        let size = region.size.map(|side| side.next_multiple_of(STEP) + STEP);
        let is_alone = size.max_element() > PAGE_SIDE;
        let (size, margin) = if is_alone { (region.size.max(UVec2::ONE), 0) } else { (size, STEP / 2) };
        Tile { page: 0, top_left: UVec2::ZERO, size, margin }
    };
    let (mut tiles, mut pages): (Vec<_>, Vec<UVec2>) = (regions.iter().map(tile).collect(), Vec::new());
    let mut in_order: Vec<_> = tiles.iter_mut().collect();
    in_order.sort_by_key(|tile| (tile.margin == 0, std::cmp::Reverse(tile.size.y)));
    let mut next = UVec2::ZERO;
    for tile in in_order {
        if next.x + tile.size.x > PAGE_SIDE {
            next = UVec2::new(0, pages.last().map_or(0, |page| page.y));
        }
        if pages.is_empty() || tile.margin == 0 || next.y + tile.size.y > PAGE_SIDE {
            pages.push(UVec2::ZERO);
            next = UVec2::ZERO;
        }
        (tile.page, tile.top_left) = (pages.len() - 1, next);
        pages[tile.page] = pages[tile.page].max(next + tile.size);
        next.x += tile.size.x;
    }
    (tiles, pages)
}

fn copy(from: &RgbaImage, region: &Region, page: &mut RgbaImage, tile: &Tile) {
    let (source, stride) = (from.as_chunks::<4>().0, from.width() as usize);
    let [left, top, width, height, margin] =
        [region.top_left.x, region.top_left.y, region.size.x, region.size.y, tile.margin].map(|number| number as usize);
    let page_width = page.width() as usize;
    let rows = page.as_chunks_mut::<4>().0.chunks_mut(page_width).skip(tile.top_left.y as usize);
    for (y, row) in rows.take(tile.size.y as usize).enumerate() {
        let y = y.saturating_sub(margin).min(height - 1);
        let (before, rest) = row[tile.top_left.x as usize..][..tile.size.x as usize].split_at_mut(margin);
        let (own, after) = rest.split_at_mut(width);
        if region.is_turned {
            (0..width).for_each(|x| own[x] = source[(top + x) * stride + left + height - 1 - y]);
        } else {
            own.copy_from_slice(&source[(top + y) * stride + left..][..width]);
        }
        before.fill(own[0]);
        after.fill(own[width - 1]);
    }
}

pub(crate) struct Layout {
    regions: IndexSet<Region>,
    tiles: Vec<Tile>,
    /// Of each page.
    pub sizes: Vec<UVec2>,
}

impl Layout {
    /// A region that is given twice has one place.
    pub fn new(regions: impl Iterator<Item = Region>) -> Self {
        let regions = regions.collect();
        let (tiles, sizes) = lay_out(&regions);
        Self { regions, tiles, sizes }
    }

    /// Each region must lie within its image.
    pub fn page(&self, index: usize, images: &[RgbaImage]) -> RgbaImage {
        let mut page = RgbaImage::new(self.sizes[index].x, self.sizes[index].y);
        let own = self
            .regions
            .iter()
            .zip(&self.tiles)
            .filter(|(region, tile)| tile.page == index && region.size.min_element() > 0);
        own.for_each(|(region, tile)| copy(&images[region.image], region, &mut page, tile));
        page
    }

    /// Of one of the regions that it was given.
    pub fn place(&self, region: &Region) -> Place {
        let Tile { page, top_left, margin, .. } = self.tiles[self.regions.get_index_of(region).unwrap_or(0)];
        let corner = |across: UVec2| (top_left + margin + across * region.size).as_vec2() / self.sizes[page].as_vec2();
        (page, (corner(UVec2::Y), corner(UVec2::X)))
    }
}
