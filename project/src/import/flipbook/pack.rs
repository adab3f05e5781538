//! Lays frames out again, upright and far enough apart that filtering never mixes two.

use super::{Region, Sheet, check_pixels};
use crate::import::{Unusable, picture};
use glam::{UVec2, Vec2, Vec2Swizzles};
use image::RgbaImage;
use indexmap::IndexSet;
use myrio_runtime::asset::ImageAsset;

/// A frame's tile keeps to multiples of this, and its edge is repeated for half of this on each side.
/// So each stays on its own in the mip levels down to one in this many pixels.
const STEP: u32 = 16;
/// What every device can hold.
const PAGE_SIDE: u32 = 2048;

/// A page, and where a frame's bottom left and top right are in it.
pub(super) type Place = (usize, (Vec2, Vec2));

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

/// The pages, and the place of each cell.
pub(super) fn pack(sheet: &Sheet) -> Result<(Vec<ImageAsset>, Vec<Place>), Unusable> {
    let (mut regions, mut indices) = (IndexSet::new(), Vec::new());
    for cell in &sheet.cells {
        let Region { image, top_left, size, is_turned } = cell.region;
        let (width, height) = sheet.images[image].dimensions();
        if top_left.saturating_add(if is_turned { size.yx() } else { size }).cmpgt(UVec2::new(width, height)).any() {
            return Err(format!("frame \"{}\" reaches outside its image of {width} × {height} px", cell.name).into());
        }
        indices.push(regions.insert_full(cell.region).0);
    }
    let (tiles, sizes) = lay_out(&regions);
    check_pixels(sizes.iter().map(|size| u64::from(size.element_product())).sum())?;
    let page = |(index, size): (usize, &UVec2)| {
        let mut page = RgbaImage::new(size.x, size.y);
        let own =
            regions.iter().zip(&tiles).filter(|(region, tile)| tile.page == index && region.size.min_element() > 0);
        own.for_each(|(region, tile)| copy(&sheet.images[region.image], region, &mut page, tile));
        Ok(ImageAsset { size: size.as_dvec2(), encoded: picture::to_png(&page.into())? })
    };
    let place = |index: usize| {
        let Tile { page, top_left, margin, .. } = tiles[index];
        let corner =
            |across: UVec2| (top_left + margin + across * regions[index].size).as_vec2() / sizes[page].as_vec2();
        (page, (corner(UVec2::Y), corner(UVec2::X)))
    };
    let pages = sizes.iter().enumerate().map(page).collect::<Result<_, Unusable>>()?;
    Ok((pages, indices.into_iter().map(place).collect()))
}
