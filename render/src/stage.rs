//! How the meshes of one pass are drawn: which share a call, and with what pipeline.

use crate::pipelines::{MeshKey, Purpose};
use glam::{Mat3, Vec4};
use myrio_runtime::asset::{Alpha, Assets, Material, Topology};
use myrio_runtime::components::{Blending, Cull, Depth};
use myrio_runtime::draw::wgsl::Features;
use myrio_runtime::draw::{DrawList, Geometry, Map, ModelDraw, Parts, View};

fn is_mirroring(rows: &[Vec4]) -> bool {
    Mat3::from_cols(rows[0].truncate(), rows[1].truncate(), rows[2].truncate()).determinant() < 0.0
}

/// One view's picture or shadow map, while it is being batched.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub list: &'a DrawList,
    pub assets: &'a Assets,
    pub view: &'a View,
    /// Among the uniforms.
    pub index: usize,
    pub is_shadow_map: bool,
}

impl Stage<'_> {
    /// Whether the mesh that follows one of a draw's bones is turned inside out.
    pub fn is_mirrored(&self, draw: &ModelDraw, bone: u32) -> bool {
        is_mirroring(&draw.world_from_model) != is_mirroring(&self.list.deformation[(draw.bones + bone * 3) as usize..])
    }

    pub fn can_share_calls(&self, one: &ModelDraw, other: &ModelDraw) -> bool {
        // A call draws one part, and mirrored copies take a second, which would put what is see-through out of order.
        let keeps_order =
            || matches!(one.geometry, Geometry::BuiltIn(_)) && self.is_mirrored(one, 0) == self.is_mirrored(other, 0);
        let leaves_depth = || matches!(self.list.looks[one.look as usize].depth, Depth::Auto | Depth::TestAndWrite);
        (one.geometry, one.look, one.parts) == (other.geometry, other.look, other.parts)
            && (one.parts == Parts::PlanarShadow || (one.parts == Parts::Solid && leaves_depth()) || keeps_order())
    }

    /// `None` if the draw leaves out this part.
    pub fn key_for(&self, draw: &ModelDraw, topology: Topology, material: &Material) -> Option<MeshKey> {
        let look = &self.list.looks[draw.look as usize];
        let part_blends = look.blends().unwrap_or(material.alpha == Alpha::Blend);
        let color = |blend| Purpose::Color {
            blend,
            tests_depth: look.depth != Depth::Ignore,
            writes_depth: look.depth == Depth::TestAndWrite || (look.depth == Depth::Auto && blend == Blending::Opaque),
        };
        let is_cut = look.blend == Blending::Cutout || matches!(material.alpha, Alpha::Mask(_));
        let purpose = match (draw.parts, part_blends) {
            (Parts::Solid, true) | (Parts::Blended, false) => return None,
            (Parts::PlanarShadow, _) => Purpose::PlanarShadow,
            _ if self.is_shadow_map => Purpose::ShadowMap { has_holes: is_cut || look.shader.is_some() },
            (Parts::Solid, _) => color(Blending::Opaque),
            _ if matches!(look.blend, Blending::Add | Blending::Multiply) => color(look.blend),
            _ => color(Blending::Alpha),
        };
        let is_lit = matches!(purpose, Purpose::Color { .. });
        let has_map = |(map, own): (&Map, &Option<_>)| matches!((map, own), (Map::Image(_), _) | (Map::Own, Some(_)));
        let features = Features {
            look: draw.look != 0,
            maps: is_lit && look.maps.iter().zip(&material.textures).skip(1).any(has_map),
            sprite: look.is_sprite,
            environment: is_lit && self.view.environment.is_some(),
            fog: !self.is_shadow_map && self.view.fog.is_some(),
            shadow_map: is_lit && self.view.shadow.is_some(),
            planar: purpose == Purpose::PlanarShadow,
        };
        let cull = match look.cull {
            _ if !is_lit => None,
            Cull::Auto => (!material.double_sided).then_some(wgpu::Face::Back),
            Cull::Back => Some(wgpu::Face::Back),
            Cull::Front => Some(wgpu::Face::Front),
            Cull::Nothing => None,
        };
        let key = MeshKey { purpose, features, shader: look.shader, topology, cull, mirrored: false };
        (is_lit || topology == Topology::Triangles).then_some(key)
    }
}
