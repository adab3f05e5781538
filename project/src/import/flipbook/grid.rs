//! An image whose name gives a grid, and perhaps clips: `hero_4x3(idle,run,jump).png`.

use super::clips::{ALL, Sequence};
use super::{Cell, Sheet, check_frames};
use crate::import::{Unusable, Warning};
use glam::UVec2;
use image::RgbaImage;

/// `4x3` is columns and rows, and `32x48` a cell's pixels.
const SMALLEST_CELL: u32 = 16;

#[derive(Clone, Copy)]
pub(super) enum Grid {
    Counts(UVec2),
    CellSize(UVec2),
}

/// The name without its list of clips, and that list.
fn split_clips(title: &str) -> (&str, &str) {
    let listed = title.split_once(['(', '（']).and_then(|(name, rest)| Some((name, rest.split_once([')', '）'])?.0)));
    // A bare number in brackets marks a copy of a file.
    listed.filter(|(_, list)| list.parse::<u32>().is_err()).unwrap_or((title, ""))
}

fn is_clear(image: &RgbaImage, top_left: UVec2, size: UVec2) -> bool {
    let rows = image.as_chunks::<4>().0.chunks(image.width() as usize).skip(top_left.y as usize);
    let mut pixels = rows.take(size.y as usize).flat_map(|row| &row[top_left.x as usize..][..size.x as usize]);
    pixels.all(|pixel| pixel[3] == 0)
}

impl Grid {
    pub fn in_name(title: &str) -> Option<Self> {
        let name = split_clips(title).0.to_lowercase().replace('×', "x");
        name.rsplit(|letter: char| !letter.is_ascii_alphanumeric()).find_map(|word| {
            if let Some(count) = word.strip_prefix("strip") {
                return Some(Self::Counts(UVec2::new(count.parse().ok()?, 1)));
            }
            let (across, down) = word.trim_end_matches("px").split_once('x')?;
            let numbers = UVec2::new(across.parse().ok()?, down.parse().ok()?);
            let is_size = word.ends_with("px") || numbers.min_element() >= SMALLEST_CELL;
            Some(if is_size { Self::CellSize(numbers) } else { Self::Counts(numbers) })
        })
    }

    pub fn cut(self, title: &str, bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Sheet, Unusable> {
        let mut sheet = Sheet::default();
        sheet.add_image(bytes.to_vec())?;
        let (Self::Counts(given) | Self::CellSize(given)) = self;
        let image = &sheet.images[0];
        let whole = UVec2::from(image.dimensions());
        let misfit = format!("it is {} × {} px, which {}x{} does not divide", whole.x, whole.y, given.x, given.y);
        if given.min_element() == 0 || given.cmpgt(whole).any() {
            return Err(misfit.into());
        } else if whole % given != UVec2::ZERO {
            warnings.push(("bad-art", format!("{misfit}, so its right or bottom edge is left out")));
        }
        let (counts, size) = if let Self::Counts(_) = self { (given, whole / given) } else { (whole / given, given) };
        let (columns, count) = (counts.x as usize, counts.element_product() as usize);
        check_frames(count)?;
        let corner = |index: usize| UVec2::new((index % columns) as u32, (index / columns) as u32) * size;
        sheet.cells = (0..count).map(|index| Cell::new(&index.to_string(), 0, corner(index), size)).collect();
        // Clear cells at the end of a row only fill the grid out.
        let row = |start: usize| {
            let end = (start / columns + 1) * columns;
            start..(start..end).rfind(|index| !is_clear(image, corner(*index), size)).map_or(start, |last| last + 1)
        };
        let rows: Vec<_> = (0..count).step_by(columns).map(row).collect();
        let (mut sequences, mut next) = (Vec::new(), 0);
        for entry in split_clips(title).1.split([',', '，']).map(str::trim).filter(|entry| !entry.is_empty()) {
            let counted = entry.rsplit_once(' ').and_then(|(name, length)| Some((name, length.parse::<u16>().ok()?)));
            let (name, frames, end) = match counted {
                Some((name, length)) => (name, next..next + usize::from(length), next + usize::from(length)),
                None if next < count => (entry, row(next), (next / columns + 1) * columns),
                None => (entry, next..next, next),
            };
            if frames.is_empty() || end > count {
                return Err(format!("its grid has no frames left for the clip \"{name}\" in its name").into());
            }
            sequences.push(Sequence { name: name.into(), frames: frames.collect() });
            next = end;
        }
        if sequences.is_empty() {
            let frames: Vec<_> = rows.iter().cloned().flatten().collect();
            sequences.push(Sequence { name: ALL.into(), frames: if frames.is_empty() { vec![0] } else { frames } });
            let rows = rows.into_iter().zip(1..).filter(|(row, _)| counts.min_element() > 1 && !row.is_empty());
            sequences
                .extend(rows.map(|(row, number)| Sequence { name: format!("row_{number}"), frames: row.collect() }));
        }
        Ok(Sheet { sequences, ..sheet })
    }
}
