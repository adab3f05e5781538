//! What tells one pipeline from another, and how each is made.

use crate::batch::ModelInstance;
use crate::layouts::Layouts;
use crate::sprites::SpriteInstance;
use crate::targets::{Formats, SAMPLES, SHADOW_FORMAT};
use myrio_runtime::asset::{AssetId, Topology, Vertex};
use myrio_runtime::components::{Blend, Blending};
use myrio_runtime::draw::FlatVertex;
use myrio_runtime::draw::wgsl::Features;
use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction, VertexStepMode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PipelineKey {
    Sprite {
        tests_depth: bool,
        fog: bool,
    },
    Flat {
        tests_depth: bool,
        fog: bool,
        blend: Blend,
    },
    /// Lays a group's picture down through a mask.
    Composite,
    /// The same, through flat triangles.
    FlatComposite,
    Mesh(MeshKey),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MeshKey {
    pub purpose: Purpose,
    pub features: Features,
    pub shader: Option<AssetId>,
    pub topology: Topology,
    pub cull: Option<wgpu::Face>,
    pub mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Color {
        blend: Blending,
        tests_depth: bool,
        writes_depth: bool,
    },
    PlanarShadow,
    /// What has no holes needs no fragment stage.
    ShadowMap {
        has_holes: bool,
    },
}

const SPRITE_ATTRIBUTES: [wgpu::VertexAttribute; 5] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Float32x4];
const FLAT_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Unorm8x4, 3 => Unorm8x4];
const VERTEX_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Unorm16x4, 4 => Uint16x4, 5 => Float32x4];
const INSTANCE_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32x4, 11 => Uint32];

fn buffer_of<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const SCREEN_BLENDING: BlendState = BlendState {
    color: BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::OVER },
    alpha: BlendComponent::OVER,
};

fn blend_state(blend: Blending) -> Option<BlendState> {
    let keeping_alpha = |src_factor, dst_factor| BlendState {
        color: BlendComponent { src_factor, dst_factor, ..BlendComponent::REPLACE },
        alpha: BlendComponent {
            src_factor: BlendFactor::Zero,
            dst_factor: BlendFactor::One,
            ..BlendComponent::REPLACE
        },
    };
    match blend {
        Blending::Opaque | Blending::Cutout => None,
        Blending::Auto | Blending::Alpha => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Blending::Add => Some(keeping_alpha(BlendFactor::One, BlendFactor::One)),
        Blending::Multiply => Some(keeping_alpha(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha)),
    }
}

impl Purpose {
    /// Larger depths are nearer.
    fn depth_stencil(self, format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
        let state = |tests: bool, writes| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(writes),
            depth_compare: Some(if tests { CompareFunction::GreaterEqual } else { CompareFunction::Always }),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let bias = |constant, slope_scale| wgpu::DepthBiasState { constant, slope_scale, clamp: 0.0 };
        match self {
            Self::Color { tests_depth, writes_depth, .. } => state(tests_depth, writes_depth),
            Self::ShadowMap { .. } => {
                wgpu::DepthStencilState { format: SHADOW_FORMAT, bias: bias(0, -0.5), ..state(true, true) }
            }
            Self::PlanarShadow => {
                // Each pixel is darkened once, however many triangles fall on it.
                let pass_op = wgpu::StencilOperation::IncrementClamp;
                let once = wgpu::StencilFaceState { compare: CompareFunction::Equal, pass_op, ..Default::default() };
                let stencil = wgpu::StencilState { front: once, back: once, read_mask: 0xff, write_mask: 0xff };
                wgpu::DepthStencilState { stencil, bias: bias(4, 1.0), ..state(true, false) }
            }
        }
    }
}

impl MeshKey {
    fn primitive(&self) -> wgpu::PrimitiveState {
        wgpu::PrimitiveState {
            topology: match self.topology {
                Topology::Points => wgpu::PrimitiveTopology::PointList,
                Topology::Lines => wgpu::PrimitiveTopology::LineList,
                Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
            },
            front_face: if self.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: self.cull,
            ..Default::default()
        }
    }
}

impl PipelineKey {
    fn purpose(self) -> Purpose {
        let flat = |tests_depth| Purpose::Color { blend: Blending::Alpha, tests_depth, writes_depth: false };
        match self {
            Self::Flat { tests_depth, blend: Blend::Multiply, .. } => {
                Purpose::Color { blend: Blending::Multiply, tests_depth, writes_depth: false }
            }
            Self::Sprite { tests_depth, .. } | Self::Flat { tests_depth, .. } => flat(tests_depth),
            Self::Composite | Self::FlatComposite => flat(false),
            Self::Mesh(mesh) => mesh.purpose,
        }
    }

    fn entry_points(self) -> (&'static str, Option<&'static str>) {
        match (self, self.purpose()) {
            (Self::Sprite { .. }, _) => ("vertex", Some("sprite")),
            (Self::Flat { .. }, _) => ("flat_vertex", Some("sprite")),
            (Self::Composite, _) => ("vertex", Some("composite")),
            (Self::FlatComposite, _) => ("flat_vertex", Some("composite")),
            (_, Purpose::ShadowMap { has_holes }) => ("vertex_main", has_holes.then_some("fragment_cut")),
            _ => ("vertex_main", Some("fragment_main")),
        }
    }

    pub fn make(
        self,
        device: &wgpu::Device,
        Layouts { view, picture, material, morphs, shader_images }: &Layouts,
        formats: Formats,
        module: &wgpu::ShaderModule,
    ) -> wgpu::RenderPipeline {
        let quads = wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() };
        let sprite_buffers = vec![buffer_of::<SpriteInstance>(VertexStepMode::Instance, &SPRITE_ATTRIBUTES)];
        let flat_buffers = vec![buffer_of::<FlatVertex>(VertexStepMode::Vertex, &FLAT_ATTRIBUTES)];
        let (groups, buffers, primitive) = match self {
            Self::Sprite { .. } => (vec![view, picture], sprite_buffers, quads),
            Self::Flat { .. } => (vec![view, picture], flat_buffers, Default::default()),
            Self::FlatComposite => (vec![view, picture, picture], flat_buffers, Default::default()),
            Self::Composite => (vec![view, picture, picture], sprite_buffers, quads),
            Self::Mesh(mesh) => {
                let buffers = vec![
                    buffer_of::<Vertex>(VertexStepMode::Vertex, &VERTEX_ATTRIBUTES),
                    buffer_of::<ModelInstance>(VertexStepMode::Instance, &INSTANCE_ATTRIBUTES),
                ];
                let groups = [view, material, morphs].into_iter().chain(mesh.shader.map(|_| shader_images));
                (groups.collect(), buffers, mesh.primitive())
            }
        };
        let groups: Vec<_> = groups.into_iter().map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let target = |blend| {
            let (format, write_mask) = (formats.color, wgpu::ColorWrites::ALL);
            let is_screen = matches!(self, Self::Flat { blend: Blend::Screen, .. });
            let blend = if is_screen { Some(SCREEN_BLENDING) } else { blend_state(blend) };
            vec![Some(wgpu::ColorTargetState { format, blend, write_mask })]
        };
        let (targets, count) = match self.purpose() {
            Purpose::Color { blend, .. } => (target(blend), SAMPLES),
            Purpose::PlanarShadow => (target(Blending::Alpha), SAMPLES),
            Purpose::ShadowMap { .. } => (Vec::new(), 1),
        };
        let (vertex, fragment) = self.entry_points();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive,
            depth_stencil: Some(self.purpose().depth_stencil(formats.depth)),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            fragment: fragment.map(|fragment| wgpu::FragmentState {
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
