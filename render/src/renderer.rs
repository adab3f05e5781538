use crate::Gpu;
use crate::batch::{Batches, Command, ModelInstance, SpriteInstance, ViewUniform};
use crate::models::{GpuModel, sampler};
use crate::pipelines::{PipelineKey, Pipelines};
use crate::targets::Level;
use crate::textures::{Binding, Cache, Encoding, capacity};
use myrio_runtime::Color;
use myrio_runtime::asset::{AssetId, Assets, Handle, ImageAsset, ModelAsset, Wrap};
use myrio_runtime::draw::DrawList;
use std::ops::Range;
use wgpu::{BufferUsages, RenderPass, TextureView};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub draw_calls: usize,
    pub sprites: usize,
    pub triangles: usize,
}

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pipelines: Pipelines,
    batches: Batches,
    white: TextureView,
    clamped: wgpu::Sampler,
    no_image: wgpu::BindGroup,
    images: Cache<ImageAsset, wgpu::BindGroup>,
    models: Cache<ModelAsset, GpuModel>,
    views: wgpu::Buffer,
    sprites: wgpu::Buffer,
    instances: wgpu::Buffer,
    deformation: wgpu::Texture,
    /// Made again when `views` or `deformation` grows.
    frame_group: Option<wgpu::BindGroup>,
    size: [u32; 2],
    viewport: Option<[u32; 4]>,
    levels: Vec<Level>,
}

fn stream(gpu: &Gpu, usage: BufferUsages, size: usize) -> wgpu::Buffer {
    let size = size.next_power_of_two().max(4096) as u64;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Returns whether the buffer had to be replaced by a larger one.
fn refill(gpu: &Gpu, buffer: &mut wgpu::Buffer, bytes: &[u8]) -> bool {
    let grows = bytes.len() as u64 > buffer.size();
    if grows {
        *buffer = stream(gpu, buffer.usage(), bytes.len());
    }
    gpu.queue.write_buffer(buffer, 0, bytes);
    grows
}

/// WebGL2 has no base instance, so each call gets the buffer from its first instance on.
fn instances_of<'a, T>(buffer: &'a wgpu::Buffer, instances: &Range<u32>) -> wgpu::BufferSlice<'a> {
    buffer.slice(u64::from(instances.start) * size_of::<T>() as u64..u64::from(instances.end) * size_of::<T>() as u64)
}

impl Renderer {
    /// `format` is that of the targets, and is not an `Srgb` one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(&gpu.device, format);
        let white = gpu.upload_picture(image::RgbaImage::from_pixel(1, 1, [255; 4].into()), Encoding::Linear);
        let clamped = sampler(gpu, [Wrap::Clamp; 2], false);
        Self {
            no_image: gpu.bind(
                &pipelines.layouts.picture,
                &[Binding::Texture(white.clone()), Binding::Sampler(clamped.clone())],
            ),
            gpu: gpu.clone(),
            format,
            pipelines,
            batches: Batches::default(),
            white,
            clamped,
            images: Cache::default(),
            models: Cache::default(),
            views: stream(gpu, BufferUsages::UNIFORM, 0),
            sprites: stream(gpu, BufferUsages::VERTEX, 0),
            instances: stream(gpu, BufferUsages::VERTEX, 0),
            deformation: gpu.data_texture(0),
            frame_group: None,
            size: [0; 2],
            viewport: None,
            levels: Vec::new(),
        }
    }

    /// Uploads every image and model now, so that none stalls the frame in which it is first seen.
    pub fn preload(&mut self, assets: &Assets) {
        for (path, asset) in assets.iter() {
            let id = assets.find(path, asset.kind()).ok();
            self.image(assets, id);
            id.and_then(|id| self.model(assets, id));
        }
    }

    /// Keeps drawing to a part of the target: x, y, width and height in pixels. The rest shows the backdrop.
    pub fn set_viewport(&mut self, viewport: Option<[u32; 4]>) {
        self.viewport = viewport;
    }

    /// `backdrop` shows wherever no camera draws.
    pub fn draw(&mut self, list: &DrawList, assets: &Assets, backdrop: Color, target: &TextureView) -> Stats {
        let mut batches = std::mem::take(&mut self.batches);
        batches.build(list, assets, backdrop.premultiplied(), self.viewport.is_none());
        let frame_group = self.upload(&batches, list);
        let size = [target.texture().width(), target.texture().height()];
        if std::mem::replace(&mut self.size, size) != size {
            self.levels.clear();
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut pass, mut current_level) = (None::<RenderPass>, 0);
        let mut stats = Stats { sprites: batches.sprites.len(), ..Stats::default() };
        for command in &batches.commands {
            match (command, &mut pass) {
                (&Command::Pass { level, color, clears_depth }, _) => {
                    drop(pass.take());
                    let pass = pass.insert(self.level(level).begin_pass(&mut encoder, target, color, clears_depth));
                    if let Some([x, y, width, height]) =
                        self.viewport.map(|viewport| viewport.map(|pixels| pixels as f32))
                    {
                        pass.set_viewport(x, y, width, height, 0.0, 1.0);
                    }
                    current_level = level;
                }
                (Command::Sprites { view, key, .. } | Command::Part { view, key, .. }, Some(pass)) => {
                    pass.set_pipeline(self.pipelines.get(&self.gpu.device, *key));
                    pass.set_bind_group(0, &frame_group, &[(view * size_of::<ViewUniform>()) as u32]);
                    if *key == PipelineKey::Composite {
                        pass.set_bind_group(
                            2,
                            self.level(current_level + 1).picture.as_ref().map(|(_, group)| group),
                            &[],
                        );
                    }
                    stats.triangles += self.call(pass, command, assets).unwrap_or(0);
                    stats.draw_calls += 1;
                }
                (_, None) => {}
            }
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.batches = batches;
        self.images.drop_unused();
        self.models.drop_unused();
        stats
    }

    fn upload(&mut self, batches: &Batches, list: &DrawList) -> wgpu::BindGroup {
        refill(&self.gpu, &mut self.sprites, bytemuck::cast_slice(&batches.sprites));
        refill(&self.gpu, &mut self.instances, bytemuck::cast_slice(&batches.models));
        if refill(&self.gpu, &mut self.views, bytemuck::cast_slice(&batches.views)) {
            self.frame_group = None;
        }
        if list.deformation.len() > capacity(&self.deformation) {
            (self.deformation, self.frame_group) = (self.gpu.data_texture(list.deformation.len() * 3 / 2), None);
        }
        self.gpu.write_data(&self.deformation, &list.deformation);
        let bind = || {
            let views = Binding::Uniform(self.views.clone(), size_of::<ViewUniform>());
            self.gpu.bind(
                &self.pipelines.layouts.view,
                &[views, Binding::Texture(self.deformation.create_view(&Default::default()))],
            )
        };
        self.frame_group.get_or_insert_with(bind).clone()
    }

    fn level(&mut self, level: usize) -> &Level {
        while self.levels.len() <= level {
            let picture = (!self.levels.is_empty()).then(|| {
                let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
                let view = self.gpu.texture(self.size, self.format, usage, 1, 1).create_view(&Default::default());
                let bindings = [Binding::Texture(view.clone()), Binding::Sampler(self.clamped.clone())];
                (view, self.gpu.bind(&self.pipelines.layouts.picture, &bindings))
            });
            self.levels.push(Level::new(&self.gpu, self.size, self.format, picture));
        }
        &self.levels[level]
    }

    fn image(&mut self, assets: &Assets, id: Option<AssetId>) -> &wgpu::BindGroup {
        let Some(image) = id.and_then(|id| assets.get(Handle::<ImageAsset>::new(id))) else { return &self.no_image };
        self.images.get(image, || {
            let bindings = [
                Binding::Texture(self.gpu.upload_image(image, Encoding::Sprite)),
                Binding::Sampler(self.clamped.clone()),
            ];
            self.gpu.bind(&self.pipelines.layouts.picture, &bindings)
        })
    }

    fn model<'a>(&mut self, assets: &'a Assets, id: AssetId) -> Option<(&'a ModelAsset, &GpuModel)> {
        let model = assets.get(Handle::<ModelAsset>::new(id))?;
        Some((model, self.models.get(model, || GpuModel::new(&self.gpu, &self.pipelines.layouts, &self.white, model))))
    }

    /// Returns how many triangles it drew.
    fn call(&mut self, pass: &mut RenderPass, command: &Command, assets: &Assets) -> Option<usize> {
        match command {
            Command::Pass { .. } => None,
            Command::Sprites { image, instances, .. } => {
                pass.set_bind_group(1, self.image(assets, *image), &[]);
                pass.set_vertex_buffer(0, instances_of::<SpriteInstance>(&self.sprites, instances));
                pass.draw(0..4, 0..instances.len() as u32);
                Some(2 * instances.len())
            }
            Command::Part { model, part, instances, .. } => {
                pass.set_vertex_buffer(1, instances_of::<ModelInstance>(&self.instances, instances));
                let (model, uploaded) = self.model(assets, *model)?;
                let part = &model.parts[*part];
                let mesh = uploaded.meshes[part.mesh as usize].as_ref()?;
                pass.set_bind_group(1, &uploaded.materials[part.material as usize], &[]);
                pass.set_bind_group(2, &mesh.morphs, &[]);
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..mesh.index_count, 0, 0..instances.len() as u32);
                Some(mesh.index_count as usize / 3 * instances.len())
            }
        }
    }
}
