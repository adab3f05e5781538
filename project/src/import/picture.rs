//! PNG, JPEG and WebP pictures.

use super::{Unusable, allowance::Allowance};
use glam::{DVec2, UVec2};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, metadata::Orientation};
use myrio_runtime::{asset::ImageAsset, limits};
use std::io::Cursor;

/// Those of the largest image.
pub(super) const MOST_PIXELS: u64 = limits::IMAGE_SIDE as u64 * limits::IMAGE_SIDE as u64;
/// The most that deflate can shrink anything by.
pub(super) const DEFLATE_RATIO: u64 = 1032;

/// The pixels that are left for all of one file's pictures.
pub(super) struct Pixels(Allowance);

impl Default for Pixels {
    fn default() -> Self {
        Self::of(MOST_PIXELS)
    }
}

impl Pixels {
    pub fn of(most: u64) -> Self {
        Self(Allowance::of(most, "pixels in all its pictures"))
    }

    pub fn spend(&mut self, size: UVec2) -> Result<(), Unusable> {
        self.0.spend(size.as_u64vec2().element_product())
    }
}

pub(super) fn check_size(size: DVec2) -> Result<(), Unusable> {
    if size.max_element() <= limits::IMAGE_SIDE.into() {
        return Ok(());
    }
    Err(Unusable {
        code: "limit",
        cause: format!("it is {} × {}, and a side is at most {} px", size.x, size.y, limits::IMAGE_SIDE),
    })
}

fn unreadable(error: image::ImageError) -> Unusable {
    format!("it is not a whole PNG, JPEG or WebP image: {error}").into()
}

pub(crate) fn to_png(picture: &DynamicImage) -> Result<Vec<u8>, Unusable> {
    let mut encoded = Cursor::new(Vec::new());
    picture.write_to(&mut encoded, ImageFormat::Png).map_err(unreadable)?;
    Ok(encoded.into_inner())
}

/// Reads the header, and sets nothing aside on its word.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, Unusable> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    // A plain WebP of any size takes a few bytes. Nothing else packs tighter than a PNG of one bit a pixel.
    let most_pixels =
        if reader.format() == Some(ImageFormat::WebP) { u64::MAX } else { bytes.len() as u64 * 8 * DEFLATE_RATIO };
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let size = UVec2::from(decoder.dimensions());
    check_size(size.as_dvec2())?;
    if u64::from(size.element_product()) > most_pixels {
        return Err(format!("it is cut short: {} bytes cannot hold {} × {} px", bytes.len(), size.x, size.y).into());
    }
    Ok(decoder)
}

/// As its header gives it.
pub(super) fn size(bytes: &[u8]) -> Result<UVec2, Unusable> {
    Ok(open(bytes)?.dimensions().into())
}

/// Decodes it once, so that a damaged file is found now and not in the game.
pub(super) fn raster(bytes: Vec<u8>, allowed: &mut Pixels) -> Result<ImageAsset, Unusable> {
    page(bytes, Some(false), allowed)
}

/// Premultiplied pixels are never brighter than they are solid, and in other pictures some soft edge nearly always is.
fn looks_premultiplied(picture: &RgbaImage) -> bool {
    let pixels = || picture.as_chunks::<4>().0.iter();
    pixels().all(|&[red, green, blue, alpha]| red.max(green).max(blue) <= alpha.saturating_add(1))
        && pixels().any(|pixel| !matches!(pixel[3], 0 | 255))
}

/// An atlas page, as an image that is not premultiplied. If the atlas does not say which it is, its pixels do.
pub(super) fn page(
    bytes: Vec<u8>,
    is_premultiplied: Option<bool>,
    allowed: &mut Pixels,
) -> Result<ImageAsset, Unusable> {
    let mut decoder = open(&bytes)?;
    allowed.spend(decoder.dimensions().into())?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    let is_premultiplied = is_premultiplied.unwrap_or_else(|| picture.as_rgba8().is_some_and(looks_premultiplied));
    if is_premultiplied {
        let mut pixels = picture.into_rgba8();
        unmultiply(&mut pixels);
        picture = pixels.into();
    }
    let encoded = if orientation == Orientation::NoTransforms && !is_premultiplied { bytes } else { to_png(&picture)? };
    Ok(ImageAsset::new(DVec2::new(picture.width().into(), picture.height().into()), encoded))
}

pub(super) fn unmultiply(picture: &mut RgbaImage) {
    // Most pixels are clear or solid, and need no division.
    for [color @ .., alpha] in picture.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u16::from(*alpha);
        *color = color.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}
