//! Decoding pictures and putting them on the GPU, without holding up a frame. A texture is clear until that is done.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod mips;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::Uploads;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::Uploads;

use crate::Gpu;
use crate::textures::Encoding;
use image::RgbaImage;
use myrio_runtime::asset::{Astc, ImageAsset};

/// Decoded pictures wait in memory, so only so many are begun ahead of the one that is being copied.
const DECODED_AHEAD: usize = 3;

impl Uploads {
    pub fn begin(&self, gpu: &Gpu, image: &ImageAsset, encoding: Encoding) -> wgpu::TextureView {
        let uploaded = match Astc::read(&image.encoded) {
            Some(picture) => gpu.upload_astc(picture, encoding),
            None => self.decode(gpu, &image.encoded, encoding),
        };
        // Import has decoded it once already; a hand-made bundle's bad image shows as magenta.
        uploaded.unwrap_or_else(|| {
            let unreadable = [255, 0, 255, if image.encoded.is_empty() { 0 } else { 255 }];
            gpu.upload_picture(RgbaImage::from_pixel(1, 1, unreadable.into()), encoding)
        })
    }
}
