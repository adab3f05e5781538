//! A render pass that skips what is set already. In a browser, each call that it saves is several through JavaScript.

use std::ops::Range;
use wgpu::{BindGroup, Buffer, RenderPass, RenderPipeline};

pub(crate) struct Pass {
    pub calls: RenderPass<'static>,
    pipeline: Option<RenderPipeline>,
    groups: [Option<(BindGroup, Option<u32>)>; 4],
    vertices: [Option<(Buffer, Range<u64>)>; 2],
    indices: Option<Buffer>,
}

impl Pass {
    pub fn new(calls: RenderPass<'static>) -> Self {
        let (pipeline, groups, vertices, indices) = Default::default();
        Self { calls, pipeline, groups, vertices, indices }
    }

    pub fn set_pipeline(&mut self, pipeline: RenderPipeline) {
        if self.pipeline.as_ref() != Some(&pipeline) {
            self.calls.set_pipeline(self.pipeline.insert(pipeline));
        }
    }

    pub fn set_group(&mut self, index: usize, group: &BindGroup, offset: Option<u32>) {
        if self.groups[index].as_ref().is_none_or(|set| (&set.0, set.1) != (group, offset)) {
            self.calls.set_bind_group(index as u32, group, offset.as_slice());
            self.groups[index] = Some((group.clone(), offset));
        }
    }

    pub fn set_vertices(&mut self, slot: usize, buffer: &Buffer) {
        self.set_bytes(slot, buffer, 0..buffer.size());
    }

    /// WebGL2 has no base instance, so each call gets the buffer from its first instance on.
    pub fn set_instances<T>(&mut self, slot: usize, buffer: &Buffer, instances: &Range<u32>) {
        let byte = |instance| u64::from(instance) * size_of::<T>() as u64;
        self.set_bytes(slot, buffer, byte(instances.start)..byte(instances.end));
    }

    fn set_bytes(&mut self, slot: usize, buffer: &Buffer, bytes: Range<u64>) {
        if self.vertices[slot].as_ref().is_none_or(|set| (&set.0, &set.1) != (buffer, &bytes)) {
            self.calls.set_vertex_buffer(slot as u32, buffer.slice(bytes.clone()));
            self.vertices[slot] = Some((buffer.clone(), bytes));
        }
    }

    pub fn set_indices(&mut self, buffer: &Buffer) {
        if self.indices.as_ref() != Some(buffer) {
            self.calls.set_index_buffer(self.indices.insert(buffer.clone()).slice(..), wgpu::IndexFormat::Uint32);
        }
    }
}
