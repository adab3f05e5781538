//! The layouts of bind groups.

use myrio_runtime::draw::MOST_SHADER_IMAGES;
use wgpu::{BindGroupLayout, BindingType, SamplerBindingType, ShaderStages, TextureSampleType};

pub(crate) struct Layouts {
    /// A view's uniforms, the frame's rows of numbers, and the view's shadow map and panorama.
    pub view: BindGroupLayout,
    pub picture: BindGroupLayout,
    pub material: BindGroupLayout,
    pub morphs: BindGroupLayout,
    pub shader_images: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[BindingType]| {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            let entries: Vec<_> = types
                .iter()
                .zip(0..)
                .map(|(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
                .collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = |has_dynamic_offset| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let [data, image] = [false, true].map(|filterable| texture(TextureSampleType::Float { filterable }));
        let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
        let picture = [image, sampler];
        let shadow_map = [texture(TextureSampleType::Depth), BindingType::Sampler(SamplerBindingType::Comparison)];
        Self {
            view: layout(&[[uniform(true), data], shadow_map, picture].concat()),
            picture: layout(&picture),
            material: layout(&[vec![uniform(false)], picture.repeat(5)].concat()),
            morphs: layout(&[data]),
            shader_images: layout(&[vec![sampler], vec![image; MOST_SHADER_IMAGES]].concat()),
        }
    }
}
