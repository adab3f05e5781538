//! The window. The design is fitted to it as the project says.

use crate::display::Display;
use crate::{Error, window_error};
use myrio_runtime::glam::{DVec2, UVec2};
use myrio_runtime::{Color, Settings};
use std::sync::Arc;
use winit::{dpi::LogicalSize, event_loop::ActiveEventLoop, window::Window};

pub(super) fn open_window(events: &ActiveEventLoop, settings: &Settings) -> Result<Arc<Window>, Error> {
    const MOST_OF_MONITOR: f64 = 0.85;
    let (design, monitor) = (settings.design_size(), events.primary_monitor().or(events.available_monitors().next()));
    let room = monitor
        .map_or(design, |monitor| <[f64; 2]>::from(monitor.size().to_logical::<f64>(monitor.scale_factor())).into());
    let size = (design * (room * MOST_OF_MONITOR / design).min_element().min(1.0)).max(DVec2::splat(64.0));
    let attributes =
        Window::default_attributes().with_title(&settings.name).with_inner_size(LogicalSize::new(size.x, size.y));
    Ok(Arc::new(events.create_window(attributes).map_err(window_error)?))
}

pub(super) fn open_display(events: &ActiveEventLoop, window: &Arc<Window>) -> Result<Display, Error> {
    let descriptor =
        wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(events.owned_display_handle()));
    let instance = wgpu::Instance::new(descriptor);
    let surface = instance.create_surface(window.clone()).map_err(window_error)?;
    pollster::block_on(Display::open(&instance, surface, Color([0.0, 0.0, 0.0, 1.0])))
}

pub(super) fn size_of(window: &Window) -> UVec2 {
    UVec2::from(<[u32; 2]>::from(window.inner_size()))
        .clamp(UVec2::ONE, UVec2::splat(myrio_runtime::limits::IMAGE_SIDE))
}
