//! Bind group layouts, and pipelines made when first needed.

use crate::batch::{ModelInstance, SpriteInstance};
use crate::targets::{DEPTH_FORMAT, SAMPLES};
use myrio_runtime::asset::{Topology, Vertex};
use rustc_hash::FxHashMap;
use wgpu::{BindGroupLayout, BindingType, ShaderStages, VertexStepMode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PipelineKey {
    Sprite {
        tests_depth: bool,
    },
    /// Lays a group's picture down through a mask.
    Composite,
    /// `is_plain` materials have no maps but base colour, and skip the others' cost.
    Model {
        topology: Topology,
        blends: bool,
        double_sided: bool,
        mirrored: bool,
        is_plain: bool,
    },
}

pub(crate) struct Layouts {
    /// A view's uniforms, and the frame's bones and morph weights.
    pub view: BindGroupLayout,
    pub picture: BindGroupLayout,
    pub material: BindGroupLayout,
    pub morphs: BindGroupLayout,
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Self {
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
        let texture = |filterable| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let picture = [texture(true), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)];
        Self {
            view: layout(&[uniform(true), texture(false)]),
            picture: layout(&picture),
            material: layout(&[vec![uniform(false)], picture.repeat(5)].concat()),
            morphs: layout(&[texture(false)]),
        }
    }
}

pub(crate) struct Pipelines {
    pub layouts: Layouts,
    format: wgpu::TextureFormat,
    sprite_shader: wgpu::ShaderModule,
    model_shader: wgpu::ShaderModule,
    made: FxHashMap<PipelineKey, wgpu::RenderPipeline>,
}

const SPRITE_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4];
const VERTEX_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Unorm16x4, 4 => Uint16x4, 5 => Float32x4];
const INSTANCE_ATTRIBUTES: [wgpu::VertexAttribute; 5] =
    wgpu::vertex_attr_array![6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32x4];

fn buffer_of<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let shader = |source: &str| {
            let source = wgpu::ShaderSource::Wgsl([include_str!("shaders/view.wgsl"), source].concat().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        };
        let (sprite_shader, model_shader) =
            (shader(include_str!("shaders/sprite.wgsl")), shader(include_str!("shaders/model.wgsl")));
        Self { layouts: Layouts::new(device), format, sprite_shader, model_shader, made: FxHashMap::default() }
    }

    pub fn get(&mut self, device: &wgpu::Device, key: PipelineKey) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&key) {
            self.made.insert(key, self.make(device, key));
        }
        &self.made[&key]
    }

    fn make(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let Layouts { view, picture, material, morphs } = &self.layouts;
        let quads = wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() };
        let sprite_buffers = vec![buffer_of::<SpriteInstance>(VertexStepMode::Instance, &SPRITE_ATTRIBUTES)];
        let (module, fragment, groups, buffers, primitive) = match key {
            PipelineKey::Sprite { .. } => (&self.sprite_shader, "sprite", vec![view, picture], sprite_buffers, quads),
            PipelineKey::Composite => {
                (&self.sprite_shader, "composite", vec![view, picture, picture], sprite_buffers, quads)
            }
            PipelineKey::Model { topology, double_sided, mirrored, is_plain, .. } => {
                let primitive = wgpu::PrimitiveState {
                    topology: match topology {
                        Topology::Points => wgpu::PrimitiveTopology::PointList,
                        Topology::Lines => wgpu::PrimitiveTopology::LineList,
                        Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
                    },
                    front_face: if mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                    cull_mode: (!double_sided).then_some(wgpu::Face::Back),
                    ..Default::default()
                };
                let buffers = vec![
                    buffer_of::<Vertex>(VertexStepMode::Vertex, &VERTEX_ATTRIBUTES),
                    buffer_of::<ModelInstance>(VertexStepMode::Instance, &INSTANCE_ATTRIBUTES),
                ];
                (
                    &self.model_shader,
                    if is_plain { "plain" } else { "mapped" },
                    vec![view, material, morphs],
                    buffers,
                    primitive,
                )
            }
        };
        let is_solid = matches!(key, PipelineKey::Model { blends: false, .. });
        let tests_depth = matches!(key, PipelineKey::Model { .. } | PipelineKey::Sprite { tests_depth: true });
        let groups: Vec<_> = groups.into_iter().map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let blend = (!is_solid).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { format: self.format, blend, write_mask: wgpu::ColorWrites::ALL })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(is_solid),
                depth_compare: Some(if tests_depth {
                    wgpu::CompareFunction::GreaterEqual
                } else {
                    wgpu::CompareFunction::Always
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
