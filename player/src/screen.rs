//! The window. The design is fitted to it as the project says.

use crate::{Error, window_error};
use myrio_render::{Gpu, Renderer};
use myrio_runtime::glam::{DVec2, UVec2};
use myrio_runtime::{Color, World, draw::DrawList};
use std::sync::Arc;
use winit::{dpi::LogicalSize, event_loop::ActiveEventLoop, window::Window};

pub(crate) struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    list: DrawList,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, world: &World) -> Result<Self, Error> {
        const MOST_OF_MONITOR: f64 = 0.85;
        let design = world.settings().design_size();
        let monitor = events.primary_monitor().or(events.available_monitors().next());
        let room = monitor.map_or(design, |monitor| {
            <[f64; 2]>::from(monitor.size().to_logical::<f64>(monitor.scale_factor())).into()
        });
        let size = (design * (room * MOST_OF_MONITOR / design).min_element().min(1.0)).max(DVec2::splat(64.0));
        let attributes = Window::default_attributes()
            .with_title(&world.settings().name)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let window = Arc::new(events.create_window(attributes).map_err(window_error)?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            events.owned_display_handle(),
        )));
        let surface = instance.create_surface(window.clone()).map_err(window_error)?;
        let (gpu, adapter) = Gpu::open(&instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(&adapter, 0, 0).ok_or_else(|| window_error("the adapter cannot draw to it"))?;
        let is_plain = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Rgba8Unorm | wgpu::TextureFormat::Bgra8Unorm)
        };
        config.format = surface
            .get_capabilities(&adapter)
            .formats
            .into_iter()
            .find(is_plain)
            .ok_or_else(|| window_error("it has no 8-bit format"))?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let mut renderer = Renderer::new(&gpu, config.format);
        renderer.preload(world.assets());
        window.request_redraw();
        Ok(Self { window, surface, config, gpu, renderer, list: DrawList::default() })
    }

    pub fn size(&self) -> UVec2 {
        UVec2::from(<[u32; 2]>::from(self.window.inner_size())).max(UVec2::ONE)
    }

    pub fn show(&mut self, world: &World) {
        self.window.request_redraw();
        let size = self.size();
        if size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let frame = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => frame,
            wgpu::CurrentSurfaceTexture::Outdated | wgpu::CurrentSurfaceTexture::Lost => {
                return self.surface.configure(&self.gpu.device, &self.config);
            }
            _ => return,
        };
        self.renderer.set_viewport(self.list.build_fitted(world, size.into()));
        self.renderer.draw(
            &self.list,
            world.assets(),
            Color([0.0, 0.0, 0.0, 1.0]),
            &frame.texture.create_view(&Default::default()),
        );
        self.gpu.queue.present(frame);
    }
}
