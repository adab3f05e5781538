//! Images and number tables as textures, and the cache that keeps them as long as their assets live.

use crate::Gpu;
use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;
use myrio_runtime::Color;
use myrio_runtime::asset::{AtlasPlace, TextureSlot};
use myrio_runtime::draw::Picture;
use rustc_hash::FxHashMap;
use std::sync::{Arc, LazyLock, Weak};
use wgpu::{TextureFormat, TextureUsages};

/// Of a data texture. The shaders have the same number.
const DATA_WIDTH: u32 = 2048;

/// What was made from each asset. The weak handle keeps its address from being given to another.
pub(crate) struct Cache<Asset, Made>(FxHashMap<usize, (Weak<Asset>, Made)>);

impl<Asset, Made> Default for Cache<Asset, Made> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Asset, Made> Cache<Asset, Made> {
    pub fn get(&mut self, asset: &Arc<Asset>, make: impl FnOnce() -> Made) -> &mut Made {
        &mut self.0.entry(Arc::as_ptr(asset).addr()).or_insert_with(|| (Arc::downgrade(asset), make())).1
    }

    pub fn drop_unused(&mut self) {
        self.take_unused().for_each(drop);
    }

    pub fn take_unused(&mut self) -> impl Iterator<Item = Made> {
        self.0.extract_if(|_, (asset, _)| asset.strong_count() == 0).map(|(_, (_, made))| made)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    /// Premultiplied in gamma space.
    Sprite,
    /// sRGB, decoded when sampled.
    Color,
    /// Numbers, such as roughness.
    Linear,
}

impl Encoding {
    pub fn of(slot: TextureSlot) -> Self {
        if matches!(slot, TextureSlot::BaseColor | TextureSlot::Emissive) { Self::Color } else { Self::Linear }
    }
}

static LINEAR_OF_BYTE: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| Color::from_bytes([byte as u8; 4]).linear()[0]));

/// The next mip level. Colours that the GPU will decode are averaged in linear light.
fn halve(picture: &RgbaImage, encoding: Encoding) -> RgbaImage {
    if encoding != Encoding::Color {
        return halve_with(picture, mean);
    }
    let linear = &*LINEAR_OF_BYTE;
    halve_with(picture, |four| {
        let mut pixel = mean(four);
        for channel in (0..3).filter(|channel| four.iter().any(|other| other[*channel] != four[0][*channel])) {
            let light = four.iter().map(|pixel| linear[usize::from(pixel[channel])]).sum::<f32>() / 4.0;
            pixel[channel] = linear.partition_point(|level| *level < light * 0.996).min(255) as u8;
        }
        pixel
    })
}

fn mean(four: [[u8; 4]; 4]) -> [u8; 4] {
    // Two channels at a time, each with eight spare bits above it.
    const LANES: u32 = 0x00ff_00ff;
    let lanes = |shift: u32| {
        let sum: u32 = four.iter().map(|pixel| (u32::from_le_bytes(*pixel) >> shift) & LANES).sum();
        (((sum + 0x0002_0002) >> 2) & LANES) << shift
    };
    (lanes(0) | lanes(8)).to_le_bytes()
}

fn halve_with(picture: &RgbaImage, merge: impl Fn([[u8; 4]; 4]) -> [u8; 4]) -> RgbaImage {
    let mut half = RgbaImage::new((picture.width() / 2).max(1), (picture.height() / 2).max(1));
    let (width, half_width) = (picture.width() as usize, half.width() as usize);
    let rows = picture.as_chunks::<4>().0.chunks(2 * width);
    for (merged, rows) in half.as_chunks_mut::<4>().0.chunks_mut(half_width).zip(rows) {
        // A side of one pixel pairs with itself.
        let (upper, lower) = (&rows[..width], &rows[rows.len() - width..]);
        for ((merged, upper), lower) in merged.iter_mut().zip(upper.chunks(2)).zip(lower.chunks(2)) {
            *merged = merge([upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]]);
        }
    }
    half
}

/// From the largest that fits, down to one pixel.
pub(crate) fn mip_levels(
    mut picture: RgbaImage,
    encoding: Encoding,
    longest_side: u32,
) -> impl Iterator<Item = RgbaImage> {
    if encoding == Encoding::Sprite {
        let pixels = picture.as_chunks_mut::<4>().0.iter_mut();
        for [color @ .., alpha] in pixels.filter(|pixel| pixel[3] < 255 && **pixel != [0; 4]) {
            *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
        }
    }
    let side = |level: &RgbaImage| level.width().max(level.height());
    std::iter::successors(Some(picture), move |level| (side(level) > 1).then(|| halve(level, encoding)))
        .skip_while(move |level| side(level) > longest_side)
}

impl Gpu {
    /// A picture of an atlas as a texture of its own, with what was trimmed from it. It has no mip levels.
    pub(crate) fn cut_out(&self, atlas: &wgpu::Texture, AtlasPlace { area, uv }: &AtlasPlace) -> wgpu::TextureView {
        let atlas = self.uncompressed(atlas);
        let whole = UVec2::new(atlas.width(), atlas.height());
        let pixel = |x, y, of: UVec2| (Vec2::new(x, y) * of.as_vec2()).round().as_uvec2();
        let from = pixel(uv.0.x, uv.1.y, whole).min(whole - 1);
        let kept = pixel(uv.1.x, uv.0.y, whole).clamp(from + 1, whole) - from;
        let size =
            (kept.as_vec2() / (area.1 - area.0)).round().as_uvec2().clamp(kept, UVec2::splat(self.longest_side()));
        let to = pixel(area.0.x, 1.0 - area.1.y, size).min(size - kept);
        let texture =
            self.texture(size.into(), atlas.format(), TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST, 1, 1);
        let (mut encoder, origin) =
            (self.device.create_command_encoder(&Default::default()), |UVec2 { x, y }| wgpu::Origin3d { x, y, z: 0 });
        encoder.copy_texture_to_texture(
            wgpu::TexelCopyTextureInfo { origin: origin(from), ..atlas.as_image_copy() },
            wgpu::TexelCopyTextureInfo { origin: origin(to), ..texture.as_image_copy() },
            wgpu::Extent3d { width: kept.x, height: kept.y, depth_or_array_layers: 1 },
        );
        self.queue.submit([encoder.finish()]);
        texture.create_view(&Default::default())
    }

    /// With room for every mip level. It is halved until the device can hold it.
    pub(crate) fn image_texture(&self, size: [u32; 2], encoding: Encoding, usage: TextureUsages) -> wgpu::Texture {
        let mut size = size.map(|side| side.max(1));
        while size[0].max(size[1]) > self.longest_side() {
            size = size.map(|side| (side / 2).max(1));
        }
        let format =
            if encoding == Encoding::Color { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
        let usage = usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        self.texture(size, format, usage, 1, size[0].max(size[1]).ilog2() + 1)
    }

    pub(crate) fn upload_picture(&self, picture: RgbaImage, encoding: Encoding) -> wgpu::TextureView {
        let texture = self.image_texture(picture.dimensions().into(), encoding, TextureUsages::empty());
        for (level, picture) in (0..).zip(mip_levels(picture, encoding, self.longest_side())) {
            self.write(&texture, level, 0, picture.dimensions().into(), &picture);
        }
        texture.create_view(&Default::default())
    }

    /// `None` if the device cannot hold it, or its pixels do not match its size.
    pub(crate) fn upload_painted(&self, picture @ Picture { size, pixels }: &Picture) -> Option<wgpu::TextureView> {
        let fits = size.iter().all(|side| (1..=self.longest_side()).contains(side));
        let format = if picture.is_coverage() { TextureFormat::R8Unorm } else { TextureFormat::Rgba8Unorm };
        (fits && (picture.is_coverage() || pixels.len() == size[0] as usize * size[1] as usize * 4)).then(|| {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let texture = self.texture(*size, format, usage, 1, 1);
            self.write(&texture, 0, 0, *size, pixels);
            texture.create_view(&Default::default())
        })
    }

    pub(crate) fn write(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        y: u32,
        [width, height]: [u32; 2],
        bytes: &[u8],
    ) {
        if !bytes.is_empty() {
            let origin = wgpu::Origin3d { x: 0, y, z: 0 };
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / height), ..Default::default() };
            let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                bytes,
                layout,
                extent,
            );
        }
    }

    /// A texture with room for this many values, as far as the device allows. WebGL2 has no storage buffers.
    pub(crate) fn data_texture(&self, values: usize) -> wgpu::Texture {
        let height = (values as u32).div_ceil(DATA_WIDTH).clamp(1, self.longest_side());
        self.texture(
            [DATA_WIDTH, height],
            TextureFormat::Rgba32Float,
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            1,
            1,
        )
    }

    pub(crate) fn write_data(&self, texture: &wgpu::Texture, values: &[Vec4]) {
        let values = &values[..values.len().min(capacity(texture))];
        let full_rows = values.len() as u32 / DATA_WIDTH;
        let (full, rest) = values.split_at((full_rows * DATA_WIDTH) as usize);
        self.write(texture, 0, 0, [DATA_WIDTH, full_rows], bytemuck::cast_slice(full));
        self.write(texture, 0, full_rows, [rest.len() as u32, 1], bytemuck::cast_slice(rest));
    }

    pub(crate) fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[Binding]) -> wgpu::BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource: Binding::resource(resource) };
        let entries: Vec<_> = resources.iter().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

pub(crate) fn capacity(data_texture: &wgpu::Texture) -> usize {
    (DATA_WIDTH * data_texture.height()) as usize
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Binding {
    /// With the size of what the shader sees of it.
    Uniform(wgpu::Buffer, usize),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Binding {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Uniform(buffer, size) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: wgpu::BufferSize::new(*size as u64),
            }),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}
