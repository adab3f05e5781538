//! Draws a game to a window's or a canvas's surface.

use crate::{Error, Game, window_error};
use myrio_render::{Gpu, Renderer};
use myrio_runtime::{Color, draw::DrawList};
use std::sync::{Arc, OnceLock};
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, TextureFormat};

pub(crate) struct Display {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    list: DrawList,
    backdrop: Color,
    is_new: bool,
    /// Whether the scene that is on its way may need pipelines that are not yet compiled.
    is_unprepared: bool,
    loss: Arc<OnceLock<String>>,
}

impl Display {
    /// `backdrop` shows where no camera draws.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: wgpu::Surface<'static>,
        backdrop: Color,
    ) -> Result<Self, Error> {
        let (gpu, adapter) = Gpu::open(instance, Some(&surface)).await?;
        let mut config =
            surface.get_default_config(&adapter, 0, 0).ok_or_else(|| window_error("the adapter cannot draw to it"))?;
        let offered = surface.get_capabilities(&adapter);
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm);
        config.format =
            offered.formats.into_iter().find(is_plain).ok_or_else(|| window_error("it has no 8-bit format"))?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        if backdrop.0[3] < 1.0 && offered.alpha_modes.contains(&CompositeAlphaMode::PreMultiplied) {
            config.alpha_mode = CompositeAlphaMode::PreMultiplied;
        }
        let loss = Arc::new(OnceLock::new());
        let [on_loss, on_error] = [loss.clone(), loss.clone()];
        gpu.device.set_device_lost_callback(move |_, cause| _ = on_loss.set(cause));
        // Left alone it would panic, and a device that is going fails before it says so.
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        let renderer = Renderer::new(&gpu, config.format);
        Ok(Self {
            surface,
            config,
            gpu,
            renderer,
            list: DrawList::default(),
            backdrop,
            is_new: true,
            is_unprepared: false,
            loss,
        })
    }

    /// Why it can draw no more. The game loses nothing: open another.
    pub fn loss(&self) -> Option<&String> {
        self.loss.get()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn reads_astc(&self) -> bool {
        self.gpu.reads_astc()
    }

    /// Puts new art on the GPU, and compiles the next scene's pipelines, one in a frame.
    fn get_ready(&mut self, game: &mut Game, size: [u32; 2]) {
        self.renderer.pace_uploads(game.is_paced());
        if game.take_new_art() | std::mem::take(&mut self.is_new) {
            game.for_each_world(|world| self.renderer.preload(world.assets()));
            self.is_unprepared = game.is_paced();
        } else if !self.renderer.is_uploading() && self.is_unprepared {
            self.is_unprepared = game.arriving().any(|world| {
                let mut list = DrawList::default();
                list.build_fitted(world, size);
                self.renderer.prepare(&list, world.assets())
            });
        }
        game.wait_for_display(self.renderer.is_uploading() || self.is_unprepared);
    }

    /// In pixels.
    pub fn show(&mut self, game: &mut Game, size: [u32; 2]) {
        let size = size.map(|side| side.clamp(1, self.gpu.device.limits().max_texture_dimension_2d));
        self.get_ready(game, size);
        if size != [self.config.width, self.config.height] {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        if game.worlds().next().is_none() {
            return;
        }
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => frame,
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost => {
                return self.surface.configure(&self.gpu.device, &self.config);
            }
            _ => return,
        };
        let target = frame.texture.create_view(&Default::default());
        for (depth, world) in game.worlds().enumerate() {
            self.renderer.set_viewport(self.list.build_fitted(world, size));
            match depth {
                0 => self.renderer.draw(&self.list, world.assets(), self.backdrop, &target),
                _ => self.renderer.draw_over(&self.list, world.assets(), &target),
            };
        }
        self.gpu.queue.present(frame);
    }
}
