//! Shader modules and pipelines, made when first needed. Those of a custom shader last as long as its asset.

use crate::layouts::Layouts;
use crate::pipelines::PipelineKey;
use crate::targets::Formats;
use crate::textures::Cache;
use myrio_runtime::Field;
use myrio_runtime::asset::{Assets, Handle, ShaderAsset, ShaderCode};
use myrio_runtime::draw::wgsl::{self, Features};
use myrio_runtime::part;
use rustc_hash::FxHashMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

#[derive(Default)]
pub(crate) struct Programs {
    standard: Family,
    fallback: Family,
    /// `None` for one that the device has refused.
    custom: Cache<ShaderAsset, Option<Family>>,
    /// How many pipelines it has ever made.
    pub compiled: usize,
}

/// What has been made from one piece of custom code, or from none.
#[derive(Default)]
struct Family {
    /// By whether it is for meshes.
    modules: FxHashMap<(bool, Features), wgpu::ShaderModule>,
    pipelines: FxHashMap<(PipelineKey, Formats), wgpu::RenderPipeline>,
}

#[derive(Clone, Copy)]
struct Request<'a> {
    device: &'a wgpu::Device,
    layouts: &'a Layouts,
    formats: Formats,
    key: PipelineKey,
}

impl Family {
    fn known(&self, request: Request) -> Option<wgpu::RenderPipeline> {
        self.pipelines.get(&(request.key, request.formats)).cloned()
    }

    fn make(&mut self, request: Request, parameters: &[Field], code: &ShaderCode) -> wgpu::RenderPipeline {
        let Request { device, layouts, formats, key } = request;
        let module_key = match key {
            PipelineKey::Mesh(mesh) => (true, mesh.features),
            PipelineKey::Sprite { fog, .. } | PipelineKey::Flat { fog, .. } => {
                (false, Features { fog, ..Features::default() })
            }
            PipelineKey::Composite | PipelineKey::FlatComposite => (false, Features::default()),
        };
        let module = self.modules.entry(module_key).or_insert_with_key(|&(is_mesh, features)| {
            let text = match is_mesh && part::meshes() {
                true => wgsl::program(features, parameters, code),
                false => [&features.constants(), wgsl::VIEW, include_str!("shaders/sprite.wgsl")].concat(),
            };
            let source = wgpu::ShaderSource::Wgsl(text.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let pipeline = key.make(device, layouts, formats, module);
        self.pipelines.insert((key, formats), pipeline.clone());
        pipeline
    }

    /// A project has checked the code, but a bundle may have been edited since, and a driver may refuse it.
    fn try_make(&mut self, request: Request, shader: &ShaderAsset) -> Option<wgpu::RenderPipeline> {
        let code = shader.code.as_ref()?;
        let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|kind| request.device.push_error_scope(kind));
        let pipeline = self.make(request, &shader.table.fields, code);
        let failures = [inner, outer].map(|scope| {
            matches!(pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())), Poll::Ready(Some(_)))
        });
        (failures == [false; 2]).then_some(pipeline)
    }
}

impl Programs {
    pub fn pipeline(
        &mut self,
        device: &wgpu::Device,
        layouts: &Layouts,
        formats: Formats,
        key: PipelineKey,
        assets: &Assets,
    ) -> wgpu::RenderPipeline {
        let request = Request { device, layouts, formats, key };
        let shader = match key {
            PipelineKey::Mesh(mesh) if part::meshes() => {
                mesh.shader.and_then(|id| assets.get(Handle::<ShaderAsset>::new(id)))
            }
            _ => None,
        };
        let Some(shader) = shader else {
            return self.standard.known(request).unwrap_or_else(|| {
                self.compiled += 1;
                self.standard.make(request, &[], &ShaderCode::default())
            });
        };
        let family = self.custom.get(shader, || Some(Family::default()));
        let made = family.as_mut().and_then(|family| {
            family.known(request).or_else(|| family.try_make(request, shader).inspect(|_| self.compiled += 1))
        });
        made.unwrap_or_else(|| {
            *family = None;
            self.fallback.known(request).unwrap_or_else(|| {
                let wgsl = include_str!("shaders/fallback.wgsl").into();
                self.fallback.make(request, &[], &ShaderCode { wgsl, has_vertex: false, has_fragment: true })
            })
        })
    }

    pub fn drop_unused(&mut self) {
        self.custom.drop_unused();
    }
}
