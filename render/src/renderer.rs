use crate::Gpu;
use crate::batch::{Batches, Command, ModelInstance};
use crate::pass::Pass;
use crate::pipelines::PipelineKey;
use crate::programs::Programs;
use crate::resources::Resources;
use crate::sprites::SpriteInstance;
use crate::targets::{Formats, Level, begin_shadow_pass};
use crate::textures::{Binding, capacity};
use crate::view::ViewUniform;
use myrio_runtime::Color;
use myrio_runtime::asset::Assets;
use myrio_runtime::draw::DrawList;
use myrio_runtime::part;
use wgpu::{BufferUsages, TextureView};

/// What one draw cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// After batching and instancing.
    pub draw_calls: usize,
    /// The instances in the sprite buffer, which may reach past the edges of the screen.
    pub sprites: usize,
    /// Over all of the calls.
    pub triangles: usize,
}

/// Draws [`DrawList`]s. Keep one for each target: it holds the textures, meshes and pipelines that they use.
pub struct Renderer {
    gpu: Gpu,
    formats: Formats,
    programs: Programs,
    resources: Resources,
    batches: Batches,
    views: wgpu::Buffer,
    sprites: wgpu::Buffer,
    instances: wgpu::Buffer,
    flat_vertices: wgpu::Buffer,
    flat_indices: wgpu::Buffer,
    deformation: TextureView,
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

/// Returns whether it took a new buffer.
fn make_room(gpu: &Gpu, buffer: &mut wgpu::Buffer, size: usize) -> bool {
    (size as u64 > buffer.size()).then(|| *buffer = stream(gpu, buffer.usage(), size)).is_some()
}

fn refill(gpu: &Gpu, buffer: &mut wgpu::Buffer, bytes: &[u8]) {
    make_room(gpu, buffer, bytes.len());
    gpu.queue.write_buffer(buffer, 0, bytes);
}

impl Renderer {
    /// `format` is that of the targets, and is not an `Srgb` one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            gpu: gpu.clone(),
            formats: Formats::new(format),
            programs: Programs::default(),
            resources: Resources::new(gpu),
            batches: Batches::default(),
            views: stream(gpu, BufferUsages::UNIFORM, 0),
            sprites: stream(gpu, BufferUsages::VERTEX, 0),
            instances: stream(gpu, BufferUsages::VERTEX, 0),
            flat_vertices: stream(gpu, BufferUsages::VERTEX, 0),
            flat_indices: stream(gpu, BufferUsages::INDEX, 0),
            deformation: gpu.data_texture(0).create_view(&Default::default()),
            size: [0; 2],
            viewport: None,
            levels: Vec::new(),
        }
    }

    /// Uploads every image and model now, so that none stalls the frame in which it is first seen.
    pub fn preload(&mut self, assets: &Assets) {
        self.resources.preload(assets);
    }

    /// Keeps drawing to a part of the target: x, y, width and height in pixels. The rest shows the backdrop.
    pub fn set_viewport(&mut self, viewport: Option<[u32; 4]>) {
        self.viewport = viewport;
    }

    /// Call it with `true` before each frame that has to be on time. Pictures are then decoded by another thread, and each
    /// call lets a part of them be copied to the GPU. With `false`, all are.
    pub fn pace_uploads(&mut self, is_paced: bool) {
        self.resources.uploads.pace(is_paced);
    }

    /// Whether some picture is not yet on the GPU, and would be drawn as nothing. That is only so in a browser, or when
    /// uploads are paced.
    pub fn is_uploading(&self) -> bool {
        self.resources.uploads.is_busy()
    }

    /// Compiles one of the pipelines that drawing `list` would have to. Returns whether there was one.
    pub fn prepare(&mut self, list: &DrawList, assets: &Assets) -> bool {
        let mut batches = Batches::default();
        batches.build(list, assets, None, self.viewport.is_none());
        let (formats, before) = (self.formats_for(&batches), self.programs.compiled);
        batches.commands.iter().filter_map(Command::key).any(|key| {
            self.programs.pipeline(&self.gpu.device, &self.resources.layouts, formats, key, assets);
            self.programs.compiled > before
        })
    }

    /// Once it has a stencil it keeps it, or a shadow that came and went would stall each time.
    fn formats_for(&self, batches: &Batches) -> Formats {
        if batches.has_planar_shadows() { self.formats.with_stencil() } else { self.formats }
    }

    /// `backdrop` shows wherever no camera draws.
    pub fn draw(&mut self, list: &DrawList, assets: &Assets, backdrop: Color, target: &TextureView) -> Stats {
        self.resources.drop_unused();
        self.programs.drop_unused();
        self.draw_on(list, assets, Some(backdrop), target)
    }

    /// Draws another world on top of what [`Renderer::draw`] has just drawn to the same target.
    pub fn draw_over(&mut self, list: &DrawList, assets: &Assets, target: &TextureView) -> Stats {
        self.draw_on(list, assets, None, target)
    }

    fn draw_on(&mut self, list: &DrawList, assets: &Assets, backdrop: Option<Color>, target: &TextureView) -> Stats {
        let mut batches = std::mem::take(&mut self.batches);
        batches.build(list, assets, backdrop.map(Color::premultiplied), self.viewport.is_none());
        let view_groups = self.upload(&mut batches, list, assets);
        let size = [target.texture().width(), target.texture().height()];
        let formats = self.formats_for(&batches);
        if (self.size, self.formats) != (size, formats) {
            (self.size, self.formats) = (size, formats);
            self.levels.clear();
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut pass, mut current_level) = (None::<Pass>, 0);
        let (draw_calls, triangles) =
            batches.calls(assets).fold((0, 0), |(calls, sum), (_, more)| (calls + 1, sum + more));
        let stats = Stats { draw_calls, triangles, sprites: batches.sprites.instances.len() };
        for command in &batches.commands {
            match (command, &mut pass) {
                (&Command::Pass { level, color, clears_depth, depth_level }, _) => {
                    drop(pass.take());
                    let depth = self.level(depth_level).depth.clone();
                    let calls = self.level(level).begin_pass(&mut encoder, target, color, (&depth, clears_depth));
                    let pass = pass.insert(Pass::new(calls));
                    if let Some([x, y, width, height]) =
                        self.viewport.map(|viewport| viewport.map(|pixels| pixels as f32))
                    {
                        pass.calls.set_viewport(x, y, width, height, 0.0, 1.0);
                    }
                    current_level = level;
                }
                (Command::ShadowPass, _) if !part::meshes() => {}
                (Command::ShadowPass, _) => {
                    drop(pass.take());
                    pass = Some(Pass::new(begin_shadow_pass(&mut encoder, self.resources.shadow_map())));
                }
                (
                    Command::Sprites { view, .. } | Command::Flat { view, .. } | Command::Part { view, .. },
                    Some(pass),
                ) => {
                    pass.set_group(0, &view_groups[*view], Some((view * size_of::<ViewUniform>()) as u32));
                    if matches!(
                        command,
                        Command::Sprites { key: PipelineKey::Composite, .. }
                            | Command::Flat { key: PipelineKey::FlatComposite, .. }
                    ) && let Some((_, group)) = &self.level(current_level + 1).picture
                    {
                        pass.set_group(2, group, None);
                    }
                    self.call(pass, command, list, assets);
                }
                (_, None) => {}
            }
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.batches = batches;
        stats
    }

    /// Returns each view's bind group.
    fn upload(&mut self, batches: &mut Batches, list: &DrawList, assets: &Assets) -> Vec<wgpu::BindGroup> {
        let is_new = make_room(&self.gpu, &mut self.sprites, size_of_val(&batches.sprites.instances[..]));
        batches.sprites.send(is_new, |offset, bytes| self.gpu.queue.write_buffer(&self.sprites, offset as u64, bytes));
        refill(&self.gpu, &mut self.instances, bytemuck::cast_slice(&batches.models));
        refill(&self.gpu, &mut self.flat_vertices, bytemuck::cast_slice(&list.flat.vertices));
        refill(&self.gpu, &mut self.flat_indices, bytemuck::cast_slice(&batches.flat_indices));
        refill(&self.gpu, &mut self.views, bytemuck::cast_slice(&batches.views));
        if list.deformation.len() > capacity(self.deformation.texture()) {
            self.deformation = self.gpu.data_texture(list.deformation.len() * 3 / 2).create_view(&Default::default());
        }
        self.gpu.write_data(self.deformation.texture(), &list.deformation);
        let frame = [
            Binding::Uniform(self.views.clone(), size_of::<ViewUniform>()),
            Binding::Texture(self.deformation.clone()),
        ];
        batches.view_textures.iter().map(|textures| self.resources.view_group(&frame, *textures, assets)).collect()
    }

    fn level(&mut self, level: usize) -> &Level {
        while self.levels.len() <= level {
            let picture = (!self.levels.is_empty()).then(|| {
                let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
                let view =
                    self.gpu.texture(self.size, self.formats.color, usage, 1, 1).create_view(&Default::default());
                (view.clone(), self.resources.picture_group(view))
            });
            self.levels.push(Level::new(&self.gpu, self.size, self.formats, picture));
        }
        &self.levels[level]
    }

    fn set_pipeline(&mut self, pass: &mut Pass, key: PipelineKey, assets: &Assets) {
        pass.set_pipeline(self.programs.pipeline(&self.gpu.device, &self.resources.layouts, self.formats, key, assets));
    }

    fn call(&mut self, pass: &mut Pass, command: &Command, list: &DrawList, assets: &Assets) -> Option<()> {
        self.set_pipeline(pass, command.key()?, assets);
        match command {
            Command::Pass { .. } | Command::ShadowPass => {}
            Command::Sprites { image, instances, .. } => {
                pass.set_group(1, &self.resources.sprite_group(*image, assets), None);
                pass.set_instances::<SpriteInstance>(0, &self.sprites, instances);
                pass.calls.draw(0..4, 0..instances.len() as u32);
            }
            Command::Flat { image, indices, .. } => {
                pass.set_group(1, &self.resources.flat_group(image, assets), None);
                pass.set_vertices(0, &self.flat_vertices);
                pass.set_indices(&self.flat_indices);
                pass.calls.draw_indexed(indices.clone(), 0, 0..1);
            }
            Command::Part { .. } if !part::meshes() => {}
            Command::Part { geometry, look, part, instances, .. } => {
                let (model, look) = (geometry.model(assets)?, &list.looks[*look]);
                let part = &model.parts[*part];
                pass.set_group(1, &self.resources.material_group(model, part.material as usize, look, assets), None);
                if look.shader.is_some() {
                    pass.set_group(3, &self.resources.shader_images_group(look, assets), None);
                }
                let mesh = self.resources.model(model).meshes[part.mesh as usize].as_ref()?;
                pass.set_group(2, &mesh.morphs, None);
                pass.set_vertices(0, &mesh.vertices);
                pass.set_instances::<ModelInstance>(1, &self.instances, instances);
                pass.set_indices(&mesh.indices);
                pass.calls.draw_indexed(0..mesh.index_count, 0, 0..instances.len() as u32);
            }
        }
        Some(())
    }
}
