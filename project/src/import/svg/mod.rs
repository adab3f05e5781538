//! SVG pictures. The library bounds little of what a small file can ask of it, so that is weighed first.

mod drawing;
mod expansion;

use super::allowance::Allowance;
use super::picture::{self, Pixels};
use super::{Detail, Unusable, Warning};
use glam::DVec2;
use image::RgbaImage;
use myrio_runtime::asset::ImageAsset;
use resvg::{tiny_skia, usvg};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// SVG pictures embedded in SVG pictures.
const DEEPEST_EMBEDDING: usize = 4;
const GZIP: &[u8] = &[0x1f, 0x8b];

/// Of a file and all that it embeds.
struct Findings {
    shapes: Allowance,
    links_out: bool,
    has_text: bool,
    /// The library would only leave out an embedded picture that is at fault.
    fault: Option<Unusable>,
}

/// The library calls back through shared references.
struct Reader(Mutex<Findings>);

impl Reader {
    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn parse(&self, bytes: &[u8], depth: usize) -> Result<usvg::Tree, Unusable> {
        if bytes.starts_with(GZIP) {
            return Err("the SVG is compressed with gzip; save it as plain SVG".into());
        } else if depth > DEEPEST_EMBEDDING {
            return Err(Unusable::limit(format!("its embedded pictures nest more than {DEEPEST_EMBEDDING} deep")));
        }
        let text = std::str::from_utf8(bytes).map_err(|_| "the SVG is not UTF-8 text")?;
        let broken = |error: &dyn std::error::Error| format!("it is not a whole SVG image: {error}");
        expansion::check_entities(text)?;
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| broken(&error))?;
        self.findings().shapes.spend(expansion::shapes(&document)?)?;
        self.findings().has_text |= text.contains("<text");

        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| {
            self.findings().links_out = true;
            None
        });
        resolvers.image_href.resolve_data = Box::new(move |kind, bytes, _, _| {
            self.findings().fault.is_none().then_some(())?;
            let picture = self.embedded(kind, bytes, depth);
            picture.map_err(|fault| self.findings().fault = Some(fault.within("an embedded picture"))).ok()?
        });
        let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers);
        self.findings().fault.take().map_or(Ok(()), Err)?;
        Ok(tree.map_err(|error| broken(&error))?)
    }

    /// By what it is, as programs mislabel them.
    fn embedded(&self, kind: &str, bytes: Arc<Vec<u8>>, depth: usize) -> Result<Option<usvg::ImageKind>, Unusable> {
        use {image::ImageFormat, usvg::ImageKind};
        let raster = match image::guess_format(&bytes) {
            Ok(ImageFormat::Png) => ImageKind::PNG,
            Ok(ImageFormat::Jpeg) => ImageKind::JPEG,
            Ok(ImageFormat::WebP) => ImageKind::WEBP,
            // Its decoder has a limit of its own.
            Ok(ImageFormat::Gif) => return Ok(Some(ImageKind::GIF(bytes))),
            _ if kind == "image/svg+xml" => return Ok(Some(ImageKind::SVG(self.parse(&bytes, depth + 1)?))),
            _ => return Ok(None),
        };
        picture::size(&bytes).map(|_| Some(raster(bytes)))
    }
}

/// Drawn at twice its size, for dense screens, as far as that stays within what phones can hold.
pub(super) fn import(
    bytes: &[u8],
    detail: Detail,
    allowed: &mut Pixels,
    warnings: &mut Vec<Warning>,
) -> Result<ImageAsset, Unusable> {
    const LONGEST_SHARPENED_SIDE: f64 = 4096.0;
    let findings = Findings { shapes: expansion::SHAPES, links_out: false, has_text: false, fault: None };
    let reader = Reader(Mutex::new(findings));
    let tree = reader.parse(bytes, 0)?;
    if reader.findings().links_out {
        warnings.push(("unsupported", "images that it links to are left out; embed them".into()));
    }
    if reader.findings().has_text {
        warnings.push(("unsupported", "its text is left out; turn the text into outlines".into()));
    }
    let size = DVec2::new(tree.size().width().into(), tree.size().height().into());
    picture::check_size(size)?;
    let pixels = (size * (LONGEST_SHARPENED_SIDE / size.max_element()).clamp(1.0, 2.0)).ceil();
    allowed.spend(pixels.as_uvec2())?;
    let scale = (pixels / size).as_vec2();
    let transform = tiny_skia::Transform::from_scale(scale.x, scale.y);
    drawing::check(&tree, transform, pixels)?;
    if detail == Detail::SizeOnly {
        return Ok(ImageAsset::new(size, Vec::new()));
    }
    let mut canvas = tiny_skia::Pixmap::new(pixels.x as u32, pixels.y as u32).ok_or("the SVG has no area")?;
    resvg::render(&tree, transform, &mut canvas.as_mut());
    let mut picture =
        RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take()).ok_or("the SVG has no area")?;
    picture::unmultiply(&mut picture);
    Ok(ImageAsset::new(size, picture::to_png(&picture.into())?))
}
