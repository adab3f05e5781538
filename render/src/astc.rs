//! GPU-compressed pictures.

use crate::Gpu;
use crate::textures::Encoding;
use myrio_runtime::asset::Astc;
use myrio_runtime::part;
use wgpu::util::{DeviceExt, TextureBlitter, TextureDataOrder};
use wgpu::{AstcBlock, AstcChannel, Features, TextureFormat, TextureUsages};

impl Gpu {
    /// Whether the device was opened with ASTC textures, so that a game may fetch its pictures in that form.
    pub fn reads_astc(&self) -> bool {
        self.device.features().contains(Features::TEXTURE_COMPRESSION_ASTC) && part::astc()
    }

    /// `None` if it is damaged, or not for this device.
    pub(crate) fn upload_astc(&self, picture: Astc, encoding: Encoding) -> Option<wgpu::TextureView> {
        if !part::astc() {
            return None;
        }
        let [width, height] = picture.size;
        let blocks = (self.reads_astc() && width.max(height) <= self.longest_side()).then(|| picture.blocks())??;
        let channel = if encoding == Encoding::Color { AstcChannel::UnormSrgb } else { AstcChannel::Unorm };
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: Astc::levels(picture.size).count() as u32,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TextureFormat::Astc { block: AstcBlock::B4x4, channel },
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture =
            self.device.create_texture_with_data(&self.queue, &descriptor, TextureDataOrder::MipMajor, &blocks);
        Some(texture.create_view(&Default::default()))
    }

    /// A texture whose pixels can be copied. Blocks cannot, so they are drawn into a new one.
    pub(crate) fn uncompressed(&self, texture: &wgpu::Texture) -> wgpu::Texture {
        if !texture.format().is_compressed() || !part::astc() {
            return texture.clone();
        }
        let format = if texture.format().is_srgb() { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let plain = self.texture([texture.width(), texture.height()], format, usage, 1, 1);
        let [from, to] = [texture, &plain].map(|texture| texture.create_view(&Default::default()));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        TextureBlitter::new(&self.device, format).copy(&self.device, &mut encoder, &from, &to);
        self.queue.submit([encoder.finish()]);
        plain
    }
}
