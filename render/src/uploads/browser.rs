//! In a page, the browser decodes pictures on its own threads, and each frame takes a strip of them to the GPU.

use super::{DECODED_AHEAD, mips};
use crate::Gpu;
use crate::textures::Encoding;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ColorSpaceConversion, ImageBitmap, ImageBitmapOptions, PremultiplyAlpha, ResizeQuality};

/// What a frame copies while something is on show: about 2 ms of work on a desktop.
const PIXELS_A_FRAME: u32 = 1 << 19;
/// What a picture's blob and mip levels cost, as so many pixels.
const PIXELS_FOR_A_PICTURE: u32 = 1 << 17;

struct Upload {
    texture: wgpu::Texture,
    encoded: Uint8Array,
    premultiplies: bool,
    /// Chromium cuts a strip from the wrong end of a photograph that it has turned upright.
    may_be_turned: bool,
    decoding: Option<JsFuture>,
}

#[derive(Default)]
struct Line {
    waiting: RefCell<VecDeque<Upload>>,
    is_moving: Cell<bool>,
    /// The pixels that may yet be copied in this frame, if they are counted.
    allowance: Cell<Option<u32>>,
    held_up: Cell<Option<Waker>>,
    halvers: RefCell<Vec<(wgpu::TextureFormat, wgpu::RenderPipeline)>>,
}

/// The pictures that are on their way to one device.
#[derive(Default)]
pub(crate) struct Uploads(Rc<Line>);

impl Uploads {
    pub fn is_busy(&self) -> bool {
        self.0.is_moving.get()
    }

    pub fn pace(&mut self, is_paced: bool) {
        self.0.allowance.set(is_paced.then_some(PIXELS_A_FRAME));
        self.0.held_up.take().into_iter().for_each(Waker::wake);
    }

    pub(super) fn decode(&self, gpu: &Gpu, encoded: &[u8], encoding: Encoding) -> Option<wgpu::TextureView> {
        let found = imagesize::blob_size(encoded).ok()?;
        let size = [found.width, found.height].map(|side| side as u32);
        let texture = gpu.image_texture(size, encoding, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let (view, premultiplies) = (texture.create_view(&Default::default()), encoding == Encoding::Sprite);
        let may_be_turned = encoded.windows(4).any(|tag| matches!(tag, b"Exif" | b"EXIF" | b"eXIf"));
        let upload =
            Upload { texture, encoded: Uint8Array::from(encoded), premultiplies, may_be_turned, decoding: None };
        self.0.waiting.borrow_mut().push_back(upload);
        if !self.0.is_moving.replace(true) {
            wasm_bindgen_futures::spawn_local(self.0.clone().work_through(gpu.clone()));
        }
        Some(view)
    }
}

impl Drop for Uploads {
    /// The picture that is under way is let finish, so that its bitmap is closed.
    fn drop(&mut self) {
        self.0.waiting.borrow_mut().clear();
        self.pace(false);
    }
}

fn window() -> Result<web_sys::Window, JsValue> {
    Ok(web_sys::window().ok_or("there is no window")?)
}

impl Upload {
    fn options(&self) -> ImageBitmapOptions {
        let options = ImageBitmapOptions::new();
        options.set_color_space_conversion(ColorSpaceConversion::None);
        options.set_premultiply_alpha(if self.premultiplies {
            PremultiplyAlpha::Premultiply
        } else {
            PremultiplyAlpha::None
        });
        options
    }

    fn decode(&self) -> Result<JsFuture, JsValue> {
        let options = self.options();
        // It may be too large for the device, or a photograph that the browser turns upright.
        options.set_resize_quality(ResizeQuality::Medium);
        options.set_resize_width(self.texture.width());
        options.set_resize_height(self.texture.height());
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&self.encoded))?;
        window()?.create_image_bitmap_with_blob_and_image_bitmap_options(&blob, &options).map(JsFuture::from)
    }
}

impl Line {
    async fn work_through(self: Rc<Self>, gpu: Gpu) {
        while let Some(mut upload) = self.next() {
            let Some(decoding) = upload.decoding.take() else { continue };
            let Ok(bitmap) = decoding.await.map(ImageBitmap::unchecked_from_js) else { continue };
            _ = self.copy(&gpu, &upload, &bitmap).await;
            bitmap.close();
        }
        self.is_moving.set(false);
    }

    fn next(&self) -> Option<Upload> {
        let mut waiting = self.waiting.borrow_mut();
        // Making a blob waits for another process, so it gets ahead by only one at a time.
        for upload in waiting.iter_mut().take(1 + DECODED_AHEAD).filter(|upload| upload.decoding.is_none()).take(2) {
            upload.decoding = upload.decode().ok();
        }
        waiting.pop_front()
    }

    /// Waits for a frame that has pixels to spare, and takes up to `wanted`.
    async fn take(&self, wanted: u32) -> u32 {
        poll_fn(|context| {
            let taken = wanted.min(self.allowance.get().unwrap_or(wanted));
            self.allowance.update(|allowance| allowance.map(|left| left - taken));
            self.held_up.set((taken == 0).then(|| context.waker().clone()));
            if taken == 0 { Poll::Pending } else { Poll::Ready(taken) }
        })
        .await
    }

    async fn copy(&self, gpu: &Gpu, upload: &Upload, bitmap: &ImageBitmap) -> Result<(), JsValue> {
        let (texture, mut y) = (&upload.texture, 0);
        let (width, whole_height) = (texture.width(), texture.height());
        // WebGL takes a bitmap's pixels as they are, and wgpu refuses to be told otherwise.
        let premultiplied_alpha =
            upload.premultiplies && gpu.device.adapter_info().backend == wgpu::Backend::BrowserWebGpu;
        while y < whole_height {
            let allowed = self.take(width * (whole_height - y)).await.div_ceil(width);
            let height = if upload.may_be_turned { whole_height } else { allowed };
            // On WebGL, wgpu copies only whole bitmaps.
            let strip = match height == whole_height {
                true => bitmap.clone(),
                false => {
                    let cut = window()?
                        .create_image_bitmap_with_image_bitmap_and_a_sx_and_a_sy_and_a_sw_and_a_sh_and_a_options(
                            bitmap,
                            0,
                            y as i32,
                            width as i32,
                            height as i32,
                            &upload.options(),
                        );
                    JsFuture::from(cut?).await?.unchecked_into()
                }
            };
            let source = wgpu::ExternalImageSource::ImageBitmap(strip.clone());
            let target =
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() };
            gpu.queue.copy_external_image_to_texture(
                &wgpu::CopyExternalImageSourceInfo { source, origin: wgpu::Origin2d::ZERO, flip_y: false },
                target.to_tagged(wgpu::PredefinedColorSpace::Srgb, premultiplied_alpha),
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            // WebGL reads it only now.
            gpu.queue.submit([]);
            strip.close();
            y += height;
        }
        self.take(PIXELS_FOR_A_PICTURE).await;
        let (mut halvers, format) = (self.halvers.borrow_mut(), texture.format());
        let known = halvers.iter().position(|(other, _)| *other == format).unwrap_or_else(|| {
            halvers.push((format, mips::pipeline(gpu, format)));
            halvers.len() - 1
        });
        mips::fill(gpu, &halvers[known].1, texture);
        Ok(())
    }
}
