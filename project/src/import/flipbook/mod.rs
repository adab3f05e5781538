//! Sprite sheets, Aseprite files, grids and numbered images. Each is read into one [`Sheet`].

mod aseprite;
pub(super) mod clips;
mod grid;
mod json;
mod names;
mod numbered;
mod sparrow;

use super::pack::{Layout, Place, Region};
use super::picture::{self, MOST_PIXELS, Pixels};
use super::{ReadBeside, Unusable, Warning, look_for, read_relative, with_slashes};
use crate::ops::title_of;
use clips::{ClipList, Sequence};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use myrio_runtime::asset::{Asset, FlipbookAsset, ImageAsset};
use myrio_runtime::{Flicks, Name, flipbook::Frame, limits};
use std::collections::BTreeMap;

/// Each may be a clip, and so a state.
const MOST_FRAMES: usize = limits::STATES;

/// A frame as its file describes it, in pixels with y down.
struct Cell {
    name: String,
    region: Region,
    /// Of its region, within `whole`.
    offset: Vec2,
    whole: Vec2,
    /// As a fraction of `whole`.
    pivot: Vec2,
    pixels_per_unit: f32,
    duration: Option<Flicks>,
}

impl Cell {
    fn new(name: &str, image: usize, top_left: UVec2, size: UVec2) -> Self {
        Self {
            name: with_slashes(name),
            region: Region { image, top_left, size, is_turned: false },
            offset: Vec2::ZERO,
            whole: size.as_vec2(),
            pivot: Vec2::splat(0.5),
            pixels_per_unit: 1.0,
            duration: None,
        }
    }

    fn frame(&self, (page, uv): Place) -> Result<Frame, Unusable> {
        let top_left = self.offset - self.pivot * self.whole;
        let to_units = |point: Vec2| point.with_y(-point.y) / self.pixels_per_unit;
        let corner = |across: Vec2| to_units(top_left + across * self.region.size.as_vec2());
        let (area, size) = ((corner(Vec2::Y), corner(Vec2::X)), self.whole / self.pixels_per_unit);
        let is_finite = area.0.is_finite() && area.1.is_finite() && size.is_finite();
        let frame = is_finite.then_some(Frame { page, area, uv, size });
        frame.ok_or_else(|| format!("frame \"{}\": its size or pivot is out of range", self.name).into())
    }
}

#[derive(Default)]
struct Sheet {
    images: Vec<RgbaImage>,
    allowed: Pixels,
    cells: Vec<Cell>,
    /// If there are none, the cells' names give them.
    sequences: Vec<Sequence>,
}

impl Sheet {
    fn add_image(&mut self, bytes: Vec<u8>) -> Result<usize, Unusable> {
        let encoded = picture::raster(bytes, &mut self.allowed)?.encoded;
        let image = image::load_from_memory(&encoded).map_err(|error| error.to_string())?;
        self.images.push(image.into_rgba8());
        Ok(self.images.len() - 1)
    }

    /// The image that a sheet's file names, or else the PNG named like that file, as sheets are often renamed.
    fn load_image(&mut self, owner: &str, named: Option<&str>, read: ReadBeside) -> Result<usize, Unusable> {
        let namesake = format!("{}.png", title_of(owner));
        let named = named.filter(|name| !name.is_empty());
        let bytes = match named {
            Some(named) => {
                read_relative(owner, named, read).or_else(|lost| look_for(owner, &namesake, read).ok_or(lost))
            }
            None => look_for(owner, &namesake, read).map_or_else(|| read_relative(owner, &namesake, read), Ok),
        }?;
        let named = named.unwrap_or(&namesake);
        self.add_image(bytes).map_err(|fault| fault.within(format!("its image \"{named}\"")))
    }
}

fn check_frames(count: usize) -> Result<(), Unusable> {
    match count {
        0 => Err("it has no frames".into()),
        1..=MOST_FRAMES => Ok(()),
        _ => Err(Unusable::limit(format!("it has more than {MOST_FRAMES} frames"))),
    }
}

fn check_pixels(count: u64) -> Result<(), Unusable> {
    let too_many = || Unusable::limit(format!("its frames have more than {} million pixels", MOST_PIXELS / 1_000_000));
    (count <= MOST_PIXELS).then_some(()).ok_or_else(too_many)
}

pub(super) fn import(
    path: &Name,
    bytes: &[u8],
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>, Unusable> {
    let (file, lower) = (super::file_of(path), path.to_lowercase());
    let sheet = if file.len() < path.len() {
        let cut = grid::Grid::in_name(title_of(file)).map(|grid| grid.cut(title_of(file), bytes, warnings));
        // The size in `spark_64x64_01.png` is the whole image's.
        match cut.transpose()?.filter(|sheet| sheet.cells.len() > 1) {
            Some(sheet) => sheet,
            None => return numbered::import(path, bytes, read, warnings),
        }
    } else if lower.ends_with(".json") {
        json::read(path, bytes, read, warnings)?
    } else if lower.ends_with(".xml") {
        sparrow::read(path, bytes, read)?
    } else {
        aseprite::read(title_of(path), bytes, warnings)?
    };
    check_frames(sheet.cells.len())?;
    let (pages, places) = pack(&sheet)?;
    assets(path, sheet, pages, places, warnings)
}

fn assets(
    path: &Name,
    Sheet { cells, sequences, .. }: Sheet,
    pages: Vec<ImageAsset>,
    places: Vec<Place>,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>, Unusable> {
    let frames = cells.iter().zip(places).map(|(cell, place)| cell.frame(place)).collect::<Result<_, _>>()?;
    let sequences = if sequences.is_empty() { names::sequences(&cells) } else { sequences };
    let (mut clips, rate) = (ClipList::new(path, "Flipbook"), names::frame_rate(path));
    for Sequence { name, frames } in sequences {
        // Frames at the file's rate are counted, not summed, so that no rounding builds up.
        let (mut timed, mut counted) = (Flicks::ZERO, 0);
        let mut starts = vec![Flicks::ZERO];
        for frame in &frames {
            match cells[*frame].duration {
                Some(duration) => timed = timed + duration,
                None => counted += 1,
            }
            starts.push(timed + Flicks::of_frame(counted, rate));
        }
        clips.add(&name, starts[frames.len()], starts.iter().copied().zip(frames), warnings)?;
    }
    let mut frame_by_name = BTreeMap::new();
    for shorten in [|name| name, names::without_ending] {
        for (index, cell) in cells.iter().enumerate() {
            frame_by_name.entry(shorten(&cell.name).into()).or_insert(index);
        }
    }
    let page_paths: Vec<Name> =
        (0..pages.len()).map(|page| format!("{}##{page}", super::file_of(path)).into()).collect();
    let pages = page_paths.clone().into_iter().zip(pages.into_iter().map(Asset::from));
    let own = FlipbookAsset { clips: clips.names, pages: page_paths, frames, frame_by_name };
    Ok([(path.clone(), own.into())].into_iter().chain(clips.assets).chain(pages).collect())
}

/// The pages, and the place of each cell.
fn pack(sheet: &Sheet) -> Result<(Vec<ImageAsset>, Vec<Place>), Unusable> {
    for cell in &sheet.cells {
        let Region { image, top_left, size, is_turned } = cell.region;
        let ((width, height), lying) =
            (sheet.images[image].dimensions(), if is_turned { UVec2::new(size.y, size.x) } else { size });
        if top_left.saturating_add(lying).cmpgt(UVec2::new(width, height)).any() {
            return Err(format!("frame \"{}\" reaches outside its image of {width} × {height} px", cell.name).into());
        }
    }
    let layout = Layout::new(sheet.cells.iter().map(|cell| cell.region));
    check_pixels(layout.sizes.iter().map(|size| u64::from(size.element_product())).sum())?;
    let page = |(index, size): (usize, &UVec2)| {
        Ok(ImageAsset::new(size.as_dvec2(), picture::to_png(&layout.page(index, &sheet.images).into())?))
    };
    let pages = layout.sizes.iter().enumerate().map(page).collect::<Result<_, Unusable>>()?;
    Ok((pages, sheet.cells.iter().map(|cell| layout.place(&cell.region)).collect()))
}
