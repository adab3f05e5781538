use super::{Detail, Unusable, Warning};
use glam::DVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, metadata::Orientation};
use myrio_runtime::{asset::ImageAsset, limits};
use resvg::{tiny_skia, usvg};
use std::io::Cursor;
use std::sync::atomic::{AtomicBool, Ordering};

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

/// Decodes it once, so that a damaged file is found now and not in the game.
pub(super) fn raster(bytes: Vec<u8>) -> Result<ImageAsset, Unusable> {
    page(bytes, Some(false))
}

/// Premultiplied pixels are never brighter than they are solid, and in other pictures some soft edge nearly always is.
fn looks_premultiplied(picture: &RgbaImage) -> bool {
    let pixels = || picture.as_chunks::<4>().0.iter();
    pixels().all(|&[red, green, blue, alpha]| red.max(green).max(blue) <= alpha.saturating_add(1))
        && pixels().any(|pixel| !matches!(pixel[3], 0 | 255))
}

/// An atlas page, as an image that is not premultiplied. If the atlas does not say which it is, its pixels do.
pub(super) fn page(bytes: Vec<u8>, is_premultiplied: Option<bool>) -> Result<ImageAsset, Unusable> {
    let reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    check_size(glam::UVec2::from(decoder.dimensions()).as_dvec2())?;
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

/// Drawn at twice its size, for dense screens, as far as that stays within what phones can hold.
pub(super) fn svg(bytes: &[u8], detail: Detail, warnings: &mut Vec<Warning>) -> Result<ImageAsset, Unusable> {
    const LONGEST_SHARPENED_SIDE: f64 = 4096.0;
    let links_out = AtomicBool::new(false);
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| {
        links_out.store(true, Ordering::Relaxed);
        None
    });
    let text = std::str::from_utf8(bytes).map_err(|_| "the SVG is not UTF-8 text")?;
    let tree = usvg::Tree::from_str(text, &usvg::Options::default(), &resolvers)
        .map_err(|error| format!("it is not a whole SVG image: {error}"))?;
    if links_out.load(Ordering::Relaxed) {
        warnings.push(("unsupported", "images that it links to are left out; embed them".into()));
    }
    if text.contains("<text") {
        warnings.push(("unsupported", "its text is left out; turn the text into outlines".into()));
    }
    let size = DVec2::new(tree.size().width().into(), tree.size().height().into());
    check_size(size)?;
    if detail == Detail::SizeOnly {
        return Ok(ImageAsset::new(size, Vec::new()));
    }
    let pixels = (size * (LONGEST_SHARPENED_SIDE / size.max_element()).clamp(1.0, 2.0)).ceil();
    let mut canvas = tiny_skia::Pixmap::new(pixels.x as u32, pixels.y as u32).ok_or("the SVG has no area")?;
    let scale = (pixels / size).as_vec2();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale.x, scale.y), &mut canvas.as_mut());
    let mut picture =
        RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take()).ok_or("the SVG has no area")?;
    unmultiply(&mut picture);
    Ok(ImageAsset::new(size, to_png(&picture.into())?))
}

fn unmultiply(picture: &mut RgbaImage) {
    // Most pixels are clear or solid, and need no division.
    for [color @ .., alpha] in picture.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u16::from(*alpha);
        *color = color.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}
