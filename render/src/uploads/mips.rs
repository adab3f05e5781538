//! Mip levels, made on the GPU. A browser would shrink a picture on the page's own thread.

use crate::Gpu;
use crate::textures::Binding;
use wgpu::{RenderPipeline, Texture, TextureFormat};

pub(super) fn pipeline(gpu: &Gpu, format: TextureFormat) -> RenderPipeline {
    let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("../shaders/halve.wgsl"));
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Fills every level from the first.
pub(super) fn fill(gpu: &Gpu, pipeline: &RenderPipeline, texture: &Texture) {
    let level = |base_mip_level| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        })
    };
    let (mut encoder, layout) =
        (gpu.device.create_command_encoder(&Default::default()), pipeline.get_bind_group_layout(0));
    for smaller in 1..texture.mip_level_count() {
        let view = &level(smaller);
        let target =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &gpu.bind(&layout, &[Binding::Texture(level(smaller - 1))]), &[]);
        pass.draw(0..3, 0..1);
    }
    gpu.queue.submit([encoder.finish()]);
}
