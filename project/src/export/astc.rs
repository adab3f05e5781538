//! Compresses a picture for the GPU, with Arm's encoder.

use super::textures::resized;
use ctt_astcenc::bindings::{astcenc_image, astcenc_type_ASTCENC_TYPE_U8};
use ctt_astcenc::{Context, Flags, Preset, Profile, Swizzle, config_init};
use image::RgbaImage;
use myrio_runtime::asset::Astc;

/// The renderer cannot change blocks, so they are made as it will use them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Usage {
    Sprite,
    ModelColour,
}

fn premultiplied(mut picture: RgbaImage) -> RgbaImage {
    for [colour @ .., alpha] in picture.as_chunks_mut::<4>().0 {
        *colour = colour.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
    }
    picture
}

/// `None` if its sides are not whole blocks.
pub(super) fn compressed(picture: &RgbaImage, usage: Usage) -> Option<Vec<u8>> {
    let size = <[u32; 2]>::from(picture.dimensions());
    size.iter().all(|side| side.is_multiple_of(Astc::BLOCK_SIDE)).then_some(())?;
    let profile = if usage == Usage::Sprite { Profile::Ldr } else { Profile::LdrSrgb };
    let config = config_init(profile, Astc::BLOCK_SIDE, Astc::BLOCK_SIDE, 1, Preset::Fast, Flags::empty()).ok()?;
    let (mut context, mut level, mut blocks) = (Context::new(&config).ok()?, picture.clone(), Vec::new());
    for [dim_x, dim_y] in Astc::levels(size) {
        if level.dimensions() != (dim_x, dim_y) {
            level = resized(&level, [dim_x, dim_y]);
        }
        let mut pixels = if usage == Usage::Sprite { premultiplied(level.clone()) } else { level.clone() };
        let mut slices = [pixels.as_mut_ptr().cast()];
        let data_type = astcenc_type_ASTCENC_TYPE_U8;
        let mut image = astcenc_image { dim_x, dim_y, dim_z: 1, data_type, data: slices.as_mut_ptr() };
        let start = blocks.len();
        blocks.resize(start + Astc::bytes_of([dim_x, dim_y]), 0);
        context.compress(&mut image, Swizzle::IDENTITY, &mut blocks[start..]).ok()?;
        context.compress_reset().ok()?;
    }
    Some(Astc::write(size, &blocks))
}
