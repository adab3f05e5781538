//! A view as shaders see it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use myrio_runtime::draw::{DrawList, MOST_LIGHTS, View};

/// Mirrors `View` in `view.wgsl`, and is padded to a multiple of 256 bytes for dynamic offsets.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ViewUniform {
    clip_from_world: Mat4,
    flat_towards_eye: Vec4,
    ambient_and_light_count: Vec4,
    lights: [[Vec4; 3]; MOST_LIGHTS],
    eye_and_time: Vec4,
    forward: Vec4,
    shadow_from_world: Mat4,
    shadow_light_texel_and_distance: Vec4,
    fog_color: Vec4,
    fog_start_and_length: Vec4,
    sky_horizon_and_ground: [Vec4; 3],
    padding: [Vec4; 6],
}

impl ViewUniform {
    /// Clip space itself, for what covers the screen.
    pub fn screen() -> Self {
        Self { clip_from_world: Mat4::IDENTITY, ..Self::zeroed() }
    }

    /// The same view, as its shadow map is drawn.
    pub fn seen_by_light(self) -> Self {
        Self { clip_from_world: self.shadow_from_world, forward: self.forward.with_w(0.0), ..self }
    }

    /// The same view, of things that are so far from where they say.
    pub fn shifted(self, shift: glam::Vec3) -> Self {
        Self { clip_from_world: self.clip_from_world * Mat4::from_translation(shift), ..self }
    }

    pub fn of(view: &View, list: &DrawList) -> Self {
        let mut lights = [[Vec4::ZERO; 3]; MOST_LIGHTS];
        for (rows, light) in lights.iter_mut().zip(&list.lights[view.lights.clone()]) {
            let (inner, outer) = light.cone.unwrap_or((-1.0, -2.0));
            *rows = [light.color.extend(light.range), light.position.extend(inner), light.direction.extend(outer)];
        }
        let mut uniform = Self {
            clip_from_world: view.clip_from_world,
            flat_towards_eye: view.flat_towards_eye.map_or(Vec4::ZERO, |towards| towards.extend(1.0)),
            ambient_and_light_count: view.ambient.extend(view.lights.len() as f32),
            lights,
            eye_and_time: view.eye.extend(list.time),
            forward: view.forward.extend(1.0),
            ..Self::zeroed()
        };
        if let Some(shadow) = &view.shadow {
            uniform.shadow_from_world = shadow.clip_from_world;
            uniform.shadow_light_texel_and_distance =
                Vec4::new(shadow.light as f32, shadow.texel, shadow.distance, 0.0);
        }
        if let Some(fog) = view.fog {
            uniform.fog_color = fog.color.into();
            uniform.fog_start_and_length = Vec4::new(fog.start, (fog.end - fog.start).max(1e-6), 0.0, 0.0);
        }
        if let Some(environment) = view.environment {
            uniform.sky_horizon_and_ground = environment.colors.map(|color| color.extend(environment.turn));
        }
        uniform
    }
}
