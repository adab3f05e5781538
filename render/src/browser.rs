//! In a page, the browser decodes and shrinks pictures, on its own threads. A texture is clear until it has.

use crate::Gpu;
use crate::textures::Encoding;
use std::cell::Cell;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ColorSpaceConversion, ImageBitmap, ImageBitmapOptions, PremultiplyAlpha, ResizeQuality};

thread_local! {
    static UNFINISHED: Cell<usize> = const { Cell::new(0) };
}

pub(crate) fn is_uploading() -> bool {
    UNFINISHED.get() > 0
}

impl Gpu {
    pub(crate) fn decode_and_upload(&self, encoded: &[u8], encoding: Encoding) -> Option<wgpu::TextureView> {
        let found = imagesize::blob_size(encoded).ok()?;
        let mut size = [found.width, found.height].map(|side| side.max(1) as u32);
        while size[0].max(size[1]) > self.longest_side() {
            size = size.map(|side| (side / 2).max(1));
        }
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(encoded))).ok()?;
        let texture = self.image_texture(size, encoding, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let (gpu, view) = (self.clone(), texture.create_view(&Default::default()));
        UNFINISHED.set(UNFINISHED.get() + 1);
        wasm_bindgen_futures::spawn_local(async move {
            _ = gpu.fill(&texture, &blob, encoding == Encoding::Sprite).await;
            UNFINISHED.set(UNFINISHED.get() - 1);
        });
        Some(view)
    }

    async fn fill(&self, texture: &wgpu::Texture, blob: &Blob, premultiplies: bool) -> Result<(), JsValue> {
        let (window, options) = (web_sys::window().ok_or("there is no window")?, ImageBitmapOptions::new());
        options.set_color_space_conversion(ColorSpaceConversion::None);
        options.set_premultiply_alpha(if premultiplies {
            PremultiplyAlpha::Premultiply
        } else {
            PremultiplyAlpha::None
        });
        // Bilinear, which for half the size is the mean of four.
        options.set_resize_quality(ResizeQuality::Low);
        let mut levels = Vec::<ImageBitmap>::new();
        let extent = |level| texture.size().mip_level_size(level, wgpu::TextureDimension::D2);
        for level in 0..texture.mip_level_count() {
            options.set_resize_width(extent(level).width);
            options.set_resize_height(extent(level).height);
            let promise = match levels.last() {
                Some(larger) => window.create_image_bitmap_with_image_bitmap_and_image_bitmap_options(larger, &options),
                None => window.create_image_bitmap_with_blob_and_image_bitmap_options(blob, &options),
            };
            levels.push(wasm_bindgen_futures::JsFuture::from(promise?).await?.unchecked_into());
        }
        // WebGL takes a bitmap's pixels as they are, and wgpu refuses to be told otherwise.
        let premultiplied_alpha = premultiplies && self.device.adapter_info().backend == wgpu::Backend::BrowserWebGpu;
        for (bitmap, mip_level) in levels.iter().zip(0..) {
            let source = wgpu::ExternalImageSource::ImageBitmap(bitmap.clone());
            let target = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
            self.queue.copy_external_image_to_texture(
                &wgpu::CopyExternalImageSourceInfo { source, origin: wgpu::Origin2d::ZERO, flip_y: false },
                target.to_tagged(wgpu::PredefinedColorSpace::Srgb, premultiplied_alpha),
                extent(mip_level),
            );
        }
        // WebGL reads them only now.
        self.queue.submit([]);
        levels.iter().for_each(ImageBitmap::close);
        Ok(())
    }
}
