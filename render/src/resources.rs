//! Assets on the GPU, and the bind groups through which draw calls reach them.

use crate::Gpu;
use crate::batch::ViewTextures;
use crate::layouts::Layouts;
use crate::models::{GpuModel, sampler};
use crate::targets::shadow_map;
use crate::textures::{Binding, Cache, Encoding};
use crate::uploads::Uploads;
use myrio_runtime::asset::{Asset, AssetId, AssetKind, Assets, Handle, ImageAsset, ModelAsset, TextureSlot, Wrap};
use myrio_runtime::draw::{FlatImage, Look, Map, Picture, SHADOW_MAP_SIDE};
use myrio_runtime::part;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use wgpu::{BindGroup, BindGroupLayout, TextureView};

/// Bind groups that join several assets. Each is kept until a frame goes by without it.
#[derive(Default)]
struct RecentGroups(FxHashMap<Vec<Binding>, (BindGroup, bool)>);

impl RecentGroups {
    fn get(&mut self, gpu: &Gpu, layout: &BindGroupLayout, bindings: Vec<Binding>) -> BindGroup {
        let (group, is_used) = self.0.entry(bindings).or_insert_with_key(|bindings| (gpu.bind(layout, bindings), true));
        *is_used = true;
        group.clone()
    }
}

pub(crate) struct Resources {
    gpu: Gpu,
    pub layouts: Layouts,
    pub uploads: Uploads,
    white: TextureView,
    clamped: wgpu::Sampler,
    within_atlas: wgpu::Sampler,
    tiling: wgpu::Sampler,
    wrapped_around: wgpu::Sampler,
    comparing: wgpu::Sampler,
    shadow_map: Option<TextureView>,
    no_shadow_map: TextureView,
    no_image: BindGroup,
    images: Cache<ImageAsset, FxHashMap<Encoding, TextureView>>,
    sprites: Cache<ImageAsset, Option<BindGroup>>,
    pictures: Cache<Picture, (Option<TextureView>, BindGroup)>,
    models: Cache<ModelAsset, GpuModel>,
    recent: RecentGroups,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        let layouts = Layouts::new(&gpu.device);
        let white = gpu.upload_picture(image::RgbaImage::from_pixel(1, 1, [255; 4].into()), Encoding::Linear);
        let clamped = sampler(gpu, [Wrap::Clamp; 2], false);
        Self {
            no_image: gpu.bind(&layouts.picture, &[Binding::Texture(white.clone()), Binding::Sampler(clamped.clone())]),
            gpu: gpu.clone(),
            layouts,
            uploads: Uploads::default(),
            white,
            clamped,
            within_atlas: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                // Pictures are 16 px apart, and would mix in smaller levels.
                lod_max_clamp: 4.0,
                ..Default::default()
            }),
            tiling: sampler(gpu, [Wrap::Repeat; 2], false),
            wrapped_around: sampler(gpu, [Wrap::Repeat, Wrap::Clamp], false),
            comparing: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            shadow_map: None,
            no_shadow_map: shadow_map(gpu, 1),
            images: Cache::default(),
            sprites: Cache::default(),
            pictures: Cache::default(),
            models: Cache::default(),
            recent: RecentGroups::default(),
        }
    }

    pub fn preload(&mut self, assets: &Assets) {
        // How a map is encoded depends on its use, so it waits for its first draw.
        let mut maps = FxHashSet::default();
        for (_, asset) in assets.iter() {
            if let Asset::Material(material) = asset {
                material.for_each_path(&mut |path| maps.extend(assets.find(path, AssetKind::Image)));
            }
        }
        for (path, asset) in assets.iter() {
            match asset {
                Asset::Model(model) if part::meshes() => _ = self.model(model),
                // A stand-in, which will be gone before it is drawn.
                Asset::Image(image) if image.encoded.is_empty() && image.packed.is_none() => {}
                _ => {
                    _ = self.sprite_group(assets.find(path, asset.kind()).ok().filter(|id| !maps.contains(id)), assets)
                }
            }
        }
    }

    pub fn drop_unused(&mut self) {
        // WebGPU would keep their memory until the browser next collects garbage.
        let destroy = |view: TextureView| view.texture().destroy();
        if !self.uploads.is_busy() {
            self.images.take_unused().flat_map(FxHashMap::into_values).for_each(destroy);
        }
        self.pictures.take_unused().filter_map(|(texture, _)| texture).for_each(destroy);
        self.sprites.drop_unused();
        self.models.drop_unused();
        self.recent.0.retain(|_, (_, is_used)| std::mem::take(is_used));
    }

    pub fn shadow_map(&mut self) -> &TextureView {
        self.shadow_map.get_or_insert_with(|| shadow_map(&self.gpu, SHADOW_MAP_SIDE))
    }

    pub fn model(&mut self, model: &Arc<ModelAsset>) -> &mut GpuModel {
        self.models.get(model, || GpuModel::new(&self.gpu, &self.uploads, &self.layouts, &self.white, model))
    }

    /// White for no image.
    fn texture(&mut self, id: Option<AssetId>, encoding: Encoding, assets: &Assets) -> TextureView {
        let Some(image) = id.and_then(|id| assets.get(Handle::<ImageAsset>::new(id))) else {
            return self.white.clone();
        };
        let Some((atlas, place)) = image.packed.as_ref().filter(|_| image.encoded.is_empty()) else {
            return self.whole_texture(image, encoding);
        };
        // Export packs only what plain sprites show, but code may give such a picture to anything.
        let atlas = self.whole_texture(atlas, encoding);
        let cut = || self.gpu.cut_out(atlas.texture(), place);
        if self.uploads.is_busy() {
            return cut();
        }
        self.images.get(image, FxHashMap::default).entry(encoding).or_insert_with(cut).clone()
    }

    fn whole_texture(&mut self, image: &Arc<ImageAsset>, encoding: Encoding) -> TextureView {
        let encodings = self.images.get(image, FxHashMap::default);
        encodings.entry(encoding).or_insert_with(|| self.uploads.begin(&self.gpu, image, encoding)).clone()
    }

    pub fn picture_group(&self, picture: TextureView) -> BindGroup {
        self.gpu.bind(&self.layouts.picture, &[Binding::Texture(picture), Binding::Sampler(self.clamped.clone())])
    }

    /// For a picture in an atlas, that of the atlas.
    pub fn sprite_group(&mut self, id: Option<AssetId>, assets: &Assets) -> BindGroup {
        let Some(image) = id.and_then(|id| assets.get(Handle::<ImageAsset>::new(id))) else {
            return self.no_image.clone();
        };
        let shown = image.packed.as_ref().map_or(image, |(atlas, _)| atlas);
        if let Some(group) = self.sprites.get(shown, || None) {
            return group.clone();
        }
        let texture = Binding::Texture(self.whole_texture(shown, Encoding::Sprite));
        let sampler = if image.packed.is_some() { &self.within_atlas } else { &self.clamped };
        let group = self.gpu.bind(&self.layouts.picture, &[texture, Binding::Sampler(sampler.clone())]);
        self.sprites.get(shown, || None).insert(group).clone()
    }

    pub fn flat_group(&mut self, image: &FlatImage, assets: &Assets) -> BindGroup {
        match image {
            FlatImage::White => self.no_image.clone(),
            FlatImage::Asset(id) if crate::sprites::packing(Some(*id), assets).is_some() => {
                let texture = Binding::Texture(self.texture(Some(*id), Encoding::Sprite, assets));
                self.recent.get(&self.gpu, &self.layouts.picture, vec![texture, Binding::Sampler(self.clamped.clone())])
            }
            FlatImage::Asset(id) => self.sprite_group(Some(*id), assets),
            FlatImage::Picture(picture) => {
                let upload = || {
                    let texture = self.gpu.upload_painted(picture);
                    let shown = Binding::Texture(texture.as_ref().unwrap_or(&self.white).clone());
                    (texture, self.gpu.bind(&self.layouts.picture, &[shown, Binding::Sampler(self.clamped.clone())]))
                };
                self.pictures.get(picture, upload).1.clone()
            }
        }
    }

    /// `frame` is what every view shares.
    pub fn view_group(&mut self, frame: &[Binding], textures: ViewTextures, assets: &Assets) -> BindGroup {
        let own = [
            Binding::Texture(if textures.has_shadow_map { self.shadow_map() } else { &self.no_shadow_map }.clone()),
            Binding::Sampler(self.comparing.clone()),
            Binding::Texture(self.texture(textures.panorama, Encoding::Color, assets)),
            Binding::Sampler(self.wrapped_around.clone()),
        ];
        self.recent.get(&self.gpu, &self.layouts.view, [frame, &own].concat())
    }

    pub fn material_group(&mut self, model: &Arc<ModelAsset>, index: usize, look: &Look, assets: &Assets) -> BindGroup {
        if look.maps == [Map::Own; 5] {
            return self.model(model).materials[index].group.clone();
        }
        let gpu = self.gpu.clone();
        let own = &mut self.model(model).materials[index];
        let (uniform, mut maps) = (own.uniform(&gpu, &model.materials[index], look.maps), own.maps.clone());
        for ((slot, map), bindings) in TextureSlot::ALL.into_iter().zip(look.maps).zip(&mut maps) {
            let image = match map {
                Map::Own => continue,
                Map::Blank => None,
                Map::Image(image) => Some(image),
            };
            let is_sprite = look.is_sprite && slot == TextureSlot::BaseColor;
            let texture = self.texture(image, if is_sprite { Encoding::Sprite } else { Encoding::of(slot) }, assets);
            let sampler = if look.clamps { &self.clamped } else { &self.tiling };
            *bindings = [Binding::Texture(texture), Binding::Sampler(sampler.clone())];
        }
        self.recent.get(&self.gpu, &self.layouts.material, [&[uniform], maps.as_flattened()].concat())
    }

    pub fn shader_images_group(&mut self, look: &Look, assets: &Assets) -> BindGroup {
        let mut bindings = vec![Binding::Sampler(self.tiling.clone())];
        bindings.extend(look.images.map(|image| Binding::Texture(self.texture(image, Encoding::Linear, assets))));
        self.recent.get(&self.gpu, &self.layouts.shader_images, bindings)
    }
}
