//! The multisampled surfaces that passes draw to: one for the frame, and one for each level of groups.

use crate::Gpu;
use wgpu::{LoadOp, StoreOp, TextureUsages, TextureView};

pub(crate) const SAMPLES: u32 = 4;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct Level {
    color: TextureView,
    depth: TextureView,
    /// What the samples resolve to, and how to read it. The frame's own level has the caller's texture instead.
    pub picture: Option<(TextureView, wgpu::BindGroup)>,
}

impl Level {
    pub fn new(
        gpu: &Gpu,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        picture: Option<(TextureView, wgpu::BindGroup)>,
    ) -> Self {
        let surface = |format| {
            gpu.texture(size, format, TextureUsages::RENDER_ATTACHMENT, SAMPLES, 1).create_view(&Default::default())
        };
        Self { color: surface(format), depth: surface(DEPTH_FORMAT), picture }
    }

    pub fn begin_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &TextureView,
        color: Option<[f32; 4]>,
        clears_depth: bool,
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
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: if clears_depth { LoadOp::Clear(0.0) } else { LoadOp::Load },
                    store: StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}
