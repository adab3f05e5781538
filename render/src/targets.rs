//! What passes draw to: a multisampled surface for the frame and for each level of groups, and the shadow map.

use crate::Gpu;
use wgpu::{LoadOp, StoreOp, TextureFormat, TextureUsages, TextureView};

pub(crate) const SAMPLES: u32 = 4;
pub(crate) const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth32Float;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Formats {
    pub color: TextureFormat,
    pub depth: TextureFormat,
}

impl Formats {
    pub fn new(color: TextureFormat) -> Self {
        Self { color, depth: TextureFormat::Depth32Float }
    }

    /// It costs precision, so only planar shadows ask for it.
    pub fn with_stencil(self) -> Self {
        Self { depth: TextureFormat::Depth24PlusStencil8, ..self }
    }
}

pub(crate) fn shadow_map(gpu: &Gpu, side: u32) -> TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    gpu.texture([side; 2], SHADOW_FORMAT, usage, 1, 1).create_view(&Default::default())
}

fn depth_attachment(view: &TextureView, clears: bool) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    fn operations<T>(clears: bool, blank: T) -> wgpu::Operations<T> {
        wgpu::Operations { load: if clears { LoadOp::Clear(blank) } else { LoadOp::Load }, store: StoreOp::Store }
    }
    let stencil_ops = view.texture().format().has_stencil_aspect().then(|| operations(clears, 0));
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(operations(clears, 0.0)), stencil_ops })
}

pub(crate) fn begin_shadow_pass(encoder: &mut wgpu::CommandEncoder, map: &TextureView) -> wgpu::RenderPass<'static> {
    let descriptor =
        wgpu::RenderPassDescriptor { depth_stencil_attachment: depth_attachment(map, true), ..Default::default() };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

pub(crate) struct Level {
    color: TextureView,
    pub depth: TextureView,
    /// What the samples resolve to, and how to read it. The frame's own level has the caller's texture instead.
    pub picture: Option<(TextureView, wgpu::BindGroup)>,
}

impl Level {
    pub fn new(gpu: &Gpu, size: [u32; 2], formats: Formats, picture: Option<(TextureView, wgpu::BindGroup)>) -> Self {
        let surface = |format| {
            gpu.texture(size, format, TextureUsages::RENDER_ATTACHMENT, SAMPLES, 1).create_view(&Default::default())
        };
        Self { color: surface(formats.color), depth: surface(formats.depth), picture }
    }

    pub fn begin_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &TextureView,
        color: Option<[f32; 4]>,
        (depth, clears_depth): (&TextureView, bool),
    ) -> wgpu::RenderPass<'static> {
        let clear = |[r, g, b, a]: [f64; 4]| LoadOp::Clear(wgpu::Color { r, g, b, a });
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: Some(self.picture.as_ref().map_or(frame, |(view, _)| view)),
                ops: wgpu::Operations {
                    load: color.map_or(LoadOp::Load, |color| clear(color.map(f64::from))),
                    store: StoreOp::Store,
                },
            })],
            depth_stencil_attachment: depth_attachment(depth, clears_depth),
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}
