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
        Ok(Self { surface, config, gpu, renderer, list: DrawList::default(), backdrop, is_new: true, loss })
    }

    /// Why it can draw no more. The game loses nothing: open another.
    pub fn loss(&self) -> Option<&String> {
        self.loss.get()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn reads_astc(&self) -> bool {
        self.gpu.reads_astc()
    }

    /// In pixels.
    pub fn show(&mut self, game: &mut Game, size: [u32; 2]) {
        game.upload(std::mem::take(&mut self.is_new), |world| {
            world.into_iter().for_each(|world| self.renderer.preload(world.assets()));
            self.renderer.is_uploading()
        });
        let size = size.map(|side| side.clamp(1, self.gpu.device.limits().max_texture_dimension_2d));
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
