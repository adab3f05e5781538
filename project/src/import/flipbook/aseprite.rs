//! Aseprite's own files.

use super::clips::Tag;
use super::{Cell, Sheet, check_frames, check_pixels};
use crate::import::allowance::at_most;
use crate::import::picture::{self, DEFLATE_RATIO, MOST_PIXELS, Pixels};
use crate::import::{Unusable, Warning};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::file::parse_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use glam::UVec2;
use image::RgbaImage;
use myrio_runtime::Flicks;

const DAMAGED: &str = "it is not a whole Aseprite file";
/// A layer's flag for a picture to draw from. The library's own constant has other bits set.
const REFERENCE_LAYER: u16 = 0x40;
/// The header's flag for groups that have an opacity and a blend mode.
const BLENDED_GROUPS: u32 = 2;
/// The library keeps a place for each layer in each frame.
const MOST_CELS: u64 = 1_000_000;
/// Frames may have several layers that cover them.
const MOST_CEL_PIXELS: u64 = 4 * MOST_PIXELS;

pub(super) fn read(title: &str, bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Sheet, Unusable> {
    // The library trusts some of a file's indices.
    let guarded = std::panic::AssertUnwindSafe(|| read_unguarded(title, bytes, warnings));
    std::panic::catch_unwind(guarded).unwrap_or_else(|_| Err(DAMAGED.into()))
}

/// The first of some frames or chunks, each of which begins with its length.
fn take_record<'a>(rest: &mut &'a mut [u8]) -> Option<&'a mut [u8]> {
    let length = u32::from_le_bytes(*rest.first_chunk()?) as usize;
    rest.split_off_mut(..length).filter(|_| length > 0)
}

/// The file as the library can safely parse it. That is without user data, which is not used, and nests without limit.
fn tamed(bytes: &[u8]) -> Result<Vec<u8>, Unusable> {
    const HEADER: usize = 128;
    const FRAME_HEADER: usize = 16;
    const LAYER: [u8; 2] = 0x2004u16.to_le_bytes();
    const IGNORED: [u8; 2] = 0x2017u16.to_le_bytes();
    const USER_DATA: [u8; 2] = 0x2020u16.to_le_bytes();
    let (mut bytes, mut frame_count, mut layer_count) = (bytes.to_vec(), 0usize, 0);
    let mut frames = bytes.get_mut(HEADER..).ok_or(DAMAGED)?;
    while let Some(frame) = take_record(&mut frames) {
        frame_count += 1;
        let mut chunks = frame.get_mut(FRAME_HEADER..).unwrap_or_default();
        while let Some(kind) = take_record(&mut chunks).and_then(|chunk| chunk.get_mut(4..6)) {
            layer_count += usize::from(*kind == LAYER);
            (*kind == USER_DATA).then(|| kind.copy_from_slice(&IGNORED));
        }
    }
    at_most(MOST_CELS, frame_count.saturating_mul(layer_count), "cels, counting each layer in each frame")?;
    Ok(bytes)
}

/// Names what `AsepriteFile::load` would refuse without saying why, or would draw wrongly.
fn screen(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<(), Unusable> {
    let file = parse_file(bytes).map_err(|_| DAMAGED)?;
    for LayerChunk { name, layer_type, opacity, blend_mode, .. } in &file.layers {
        let is_blended = *opacity < 255 || !matches!(blend_mode, BlendMode::Normal);
        if !matches!(layer_type, LayerType::Normal | LayerType::Group) {
            let cause = format!("layer \"{name}\" is a tilemap; convert it to a plain layer, or export a sprite sheet");
            return Err(Unusable { code: "unsupported", cause });
        } else if *layer_type == LayerType::Group && is_blended && file.header.flags & BLENDED_GROUPS != 0 {
            warnings.push(("unsupported", format!("group \"{name}\": its opacity and blend mode are left out")));
        }
    }
    let size = UVec2::new(file.header.width.into(), file.header.height.into());
    check_frames(file.frames.len()).and(picture::check_size(size.as_dvec2()))?;
    check_pixels(u64::from(size.element_product()) * file.frames.len() as u64)
}

/// A layer is hidden with its group.
fn visibility(layers: &[LayerChunk]) -> Vec<bool> {
    let mut groups = Vec::new();
    let is_shown = |layer: &LayerChunk| {
        groups.truncate(layer.child_level.into());
        let is_own_shown = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let is_shown = is_own_shown && groups.last().copied().unwrap_or(true);
        groups.push(is_shown);
        is_shown
    };
    layers.iter().map(is_shown).collect()
}

/// Cel by cel, as the library knows nothing of a cel's own opacity and order, nor that a background is solid.
fn flatten(ase: &mut AsepriteFile, frame: usize, shown: &[bool], allowed: &mut Pixels) -> Result<RgbaImage, Unusable> {
    let mut image = RgbaImage::new(ase.size().0.into(), ase.size().1.into());
    let bits_per_pixel = u64::from(ase.file.header.color_depth.bpp());
    let details = ase.file.frames[frame].cels.iter().flatten().map(|cel| (isize::from(cel.z_index), cel.opacity));
    let mut cels: Vec<_> = ase.frames[frame].cels.iter().copied().zip(details).collect();
    cels.sort_by_key(|(cel, (lift, _))| (cel.layer_index as isize + lift, *lift));
    for (cel, (_, opacity)) in cels.into_iter().filter(|(cel, _)| shown[cel.layer_index]) {
        let layer = &ase.file.layers[cel.layer_index];
        ase.layers[cel.layer_index].opacity = ((u16::from(layer.opacity) * u16::from(opacity) + 127) / 255) as u8;
        if let Some(palette) = &mut ase.file.palette {
            let alpha = if layer.flags.contains(LayerFlags::BACKGROUND) { 255 } else { 0 };
            palette.colors[usize::from(ase.file.header.transparent_index)].alpha = alpha;
        }
        let (pixels, data) = (usize::from(cel.size.0) * usize::from(cel.size.1), &ase.images[cel.image_index]);
        check_pixels(pixels as u64).and(allowed.spend(UVec2::new(cel.size.0.into(), cel.size.1.into())))?;
        let (held, needed) = (data.data.len() as u64 * 8, pixels as u64 * bits_per_pixel);
        // Drawing a damaged cel would panic.
        let is_whole = (if data.compressed { held * DEFLATE_RATIO >= needed } else { held == needed })
            && ase.load_image(cel.image_index, &mut vec![0; pixels * 4]).is_ok();
        ase.frames[frame].cels = vec![cel];
        if !is_whole || ase.render_frame(frame, &mut image, &LayerSelection::All).is_err() {
            return Err(format!("frame {}, layer \"{}\": its pixels are damaged", frame + 1, layer.name).into());
        }
    }
    Ok(image)
}

fn read_unguarded(title: &str, bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Sheet, Unusable> {
    let (bytes, mut allowed) = (&tamed(bytes)?, Pixels::of(MOST_CEL_PIXELS));
    screen(bytes, warnings)?;
    let mut ase = AsepriteFile::load(bytes).map_err(|error| format!("{DAMAGED}: {error}"))?;
    let (shown, mut sheet) = (visibility(&ase.file.layers), Sheet::default());
    for frame in 0..ase.frames.len() {
        let image = flatten(&mut ase, frame, &shown, &mut allowed)?;
        let cell = Cell::new(&format!("{title} {frame}"), frame, UVec2::ZERO, image.dimensions().into());
        let duration = Flicks::from_seconds(f64::from(ase.frames[frame].duration.max(1)) / 1000.0);
        sheet.cells.push(Cell { duration: Some(duration), ..cell });
        sheet.images.push(image);
    }
    let tags = ase.tags.into_iter().map(|tag| {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        Tag {
            name: tag.name,
            first: (*tag.range.start()).into(),
            last: (*tag.range.end()).into(),
            begins_backwards: matches!(tag.direction, Reverse | PingPongReverse),
            turns_round: matches!(tag.direction, PingPong | PingPongReverse),
            passes: tag.repeat.unwrap_or(0).into(),
        }
    });
    Ok(Sheet { sequences: Tag::sequences(tags.collect(), sheet.cells.len())?, ..sheet })
}
