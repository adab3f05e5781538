//! A model's meshes and materials on the GPU.

use crate::Gpu;
use crate::layouts::Layouts;
use crate::textures::{Binding, Encoding};
use crate::uploads::Uploads;
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use myrio_runtime::asset::{Alpha, Material, Mesh, ModelAsset, Texture, TextureSlot, Wrap};
use myrio_runtime::draw::Map;
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

pub(crate) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    pub morphs: wgpu::BindGroup,
}

pub(crate) struct GpuModel {
    /// `None` for one too large for the device.
    pub meshes: Vec<Option<GpuMesh>>,
    pub materials: Vec<GpuMaterial>,
}

pub(crate) struct GpuMaterial {
    pub group: wgpu::BindGroup,
    /// A texture and a sampler for each slot.
    pub maps: Vec<[Binding; 2]>,
    /// By which slots a look fills (`Some(true)`) or empties.
    uniforms: FxHashMap<[Option<bool>; 5], Binding>,
}

impl GpuMaterial {
    /// For `material`, with these maps in place of its own.
    pub fn uniform(&mut self, gpu: &Gpu, material: &Material, maps: [Map; 5]) -> Binding {
        let replaced = maps.map(|map| (map != Map::Own).then_some(map != Map::Blank));
        self.uniforms.entry(replaced).or_insert_with(|| MaterialUniform::of(material, replaced).upload(gpu)).clone()
    }
}

/// Mirrors `OwnMaterial` in `model.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MaterialUniform {
    base_color: Vec4,
    emissive_and_cutoff: Vec4,
    metallic_roughness_normal_occlusion: Vec4,
    unlit_and_blends: Vec4,
    /// Two rows for each texture. The first row's w picks the second set of coordinates.
    uv_rows: [[Vec4; 2]; 5],
}

impl MaterialUniform {
    fn upload(&self, gpu: &Gpu) -> Binding {
        Binding::Uniform(buffer(gpu, wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(self)), size_of::<Self>())
    }

    fn of(material: &Material, replaced: [Option<bool>; 5]) -> Self {
        let cutoff = if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { -1.0 };
        let own = |slot: usize| material.textures[slot].as_ref().filter(|_| replaced[slot].is_none());
        let rows = |Texture { transform, second_uv, .. }: &Texture| {
            let row = |axis| Vec3::new(transform.x_axis[axis], transform.y_axis[axis], transform.translation[axis]);
            [row(0).extend(f32::from(*second_uv)), row(1).extend(0.0)]
        };
        let strength = |slot: TextureSlot, own_strength| match own(slot as usize) {
            Some(_) => own_strength,
            None => f32::from(replaced[slot as usize] == Some(true)),
        };
        Self {
            base_color: material.base_color.into(),
            emissive_and_cutoff: Vec3::from(material.emissive).extend(cutoff),
            metallic_roughness_normal_occlusion: Vec4::new(
                material.metallic,
                material.roughness,
                strength(TextureSlot::Normal, material.normal_scale),
                strength(TextureSlot::Occlusion, material.occlusion_strength),
            ),
            unlit_and_blends: Vec4::new(material.unlit.into(), (material.alpha == Alpha::Blend).into(), 0.0, 0.0),
            uv_rows: std::array::from_fn(|slot| own(slot).map_or([Vec4::X, Vec4::Y], rows)),
        }
    }
}

pub(crate) fn sampler(gpu: &Gpu, wrap: [Wrap; 2], nearest: bool) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

fn buffer(gpu: &Gpu, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

impl GpuModel {
    pub fn new(gpu: &Gpu, uploads: &Uploads, layouts: &Layouts, white: &wgpu::TextureView, model: &ModelAsset) -> Self {
        let (mut images, mut samplers) = (FxHashMap::default(), FxHashMap::default());
        let material = |material: &Material| {
            let mut maps = Vec::new();
            for (slot, texture) in TextureSlot::ALL.into_iter().zip(&material.textures) {
                let encoding = Encoding::of(slot);
                let upload = |&(image, _): &(u32, _)| uploads.begin(gpu, &model.images[image as usize], encoding);
                let view = texture
                    .as_ref()
                    .map_or(white, |texture| images.entry((texture.image, encoding)).or_insert_with_key(upload));
                let style =
                    texture.as_ref().map_or(([Wrap::Clamp; 2], false), |texture| (texture.wrap, texture.nearest));
                let sampler = samplers.entry(style).or_insert_with(|| sampler(gpu, style.0, style.1));
                maps.push([Binding::Texture(view.clone()), Binding::Sampler(sampler.clone())]);
            }
            let uniform = MaterialUniform::of(material, [None; 5]).upload(gpu);
            let group = gpu.bind(&layouts.material, &[&[uniform], maps.as_flattened()].concat());
            GpuMaterial { group, maps, uniforms: FxHashMap::default() }
        };
        let materials = model.materials.iter().map(material).collect();
        Self { meshes: model.meshes.iter().map(|mesh| GpuMesh::new(gpu, layouts, white, mesh)).collect(), materials }
    }
}

impl GpuMesh {
    fn new(gpu: &Gpu, layouts: &Layouts, white: &wgpu::TextureView, mesh: &Mesh) -> Option<Self> {
        let (vertices, indices): (&[u8], &[u8]) =
            (bytemuck::cast_slice(&mesh.vertices), bytemuck::cast_slice(&mesh.indices));
        if vertices.len().max(indices.len()) as u64 > gpu.device.limits().max_buffer_size {
            return None;
        }
        let offsets: Vec<_> = mesh.morphs.iter().flatten().flatten().map(|offset| offset.extend(0.0)).collect();
        let morphs = if offsets.is_empty() {
            white.clone()
        } else {
            let texture = gpu.data_texture(offsets.len());
            gpu.write_data(&texture, &offsets);
            texture.create_view(&Default::default())
        };
        Some(Self {
            vertices: buffer(gpu, wgpu::BufferUsages::VERTEX, vertices),
            indices: buffer(gpu, wgpu::BufferUsages::INDEX, indices),
            index_count: mesh.indices.len() as u32,
            morphs: gpu.bind(&layouts.morphs, &[Binding::Texture(morphs)]),
        })
    }
}
