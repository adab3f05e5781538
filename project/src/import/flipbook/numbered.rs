//! An image, and those beside it that count on from its number.

use super::{Cell, Sheet, check_frames, names};
use crate::import::companions::Ending;
use crate::import::{ReadBeside, Unusable, Warning, file_of, picture};
use glam::{UVec2, Vec2};
use myrio_runtime::{Name, asset::Asset};

/// How far past a missing number to look, to tell a gap from the end.
const WIDEST_GAP: u64 = 3;

/// Each image is a page as it is, which keeps a JPEG small.
pub(super) fn import(
    path: &Name,
    bytes: &[u8],
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>, Unusable> {
    let file = file_of(path);
    let (stem, digits) = names::split_number(file);
    let first: u32 = digits.parse().map_err(
        |_| "to be a flipbook, its name needs a grid, as in hero_4x2.png, or a number at its end, as in run_01.png",
    )?;
    let ending = &file[stem.len() + digits.len()..];
    let later = |count: u64| format!("{stem}{:0width$}{ending}", u64::from(first) + count, width = digits.len());
    let (mut sheet, mut pages) = (Sheet::default(), Vec::new());
    let mut next = Ok(bytes.to_vec());
    while let Ok(bytes) = next {
        let name = later(pages.len() as u64);
        let page =
            picture::raster(bytes, &mut sheet.allowed).map_err(|fault| fault.within(format!("frame \"{name}\"")))?;
        let name = name.rsplit('/').next().unwrap_or_default();
        sheet.cells.push(Cell::new(name, pages.len(), UVec2::ZERO, page.size.as_uvec2()));
        pages.push(page);
        check_frames(pages.len())?;
        next = read(&later(pages.len() as u64), Ending::Guessed);
    }
    let count = pages.len() as u64;
    if (1..=WIDEST_GAP).any(|gap| read(&later(count + gap), Ending::Guessed).is_ok()) {
        warnings.push(("missing-file", format!("there is no \"{}\", so later frames are left out", later(count))));
    } else if count == 1 {
        warnings.push(("missing-file", format!("there is no \"{}\", so it has one frame", later(count))));
    }
    let places = (0..pages.len()).map(|page| (page, (Vec2::Y, Vec2::X))).collect();
    super::assets(path, sheet, pages, places, warnings)
}
