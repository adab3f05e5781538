//! Where shadows fall: the part of the world that a view's shadow map covers, and the plane of a planar shadow.

use super::build::clip_from_world;
use super::{LightDraw, SHADOW_MAP_SIDE, ShadowDraw, Viewpoint};
use crate::World;
use crate::asset::Aabb;
use crate::components::{Camera, PlanarShadow, Projection};
use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3, Mat3, Mat4, Vec3};
use std::ops::Range;

/// Texels left free at each edge of the map, for filtering and snapping.
const BORDER: f64 = 4.0;

/// A shadow map while its casters are being gathered. Boxes are in the light's space, where it shines along -z.
pub(super) struct ShadowFit {
    index: usize,
    light: LightDraw,
    world_from_light: DMat3,
    light_from_world: Mat4,
    eye: DVec3,
    /// Around what can get a shadow.
    receivers: Aabb,
    casters: Option<Aabb>,
}

impl ShadowFit {
    /// For the first of `lights` that has shadows.
    pub fn new(lights: &[LightDraw], viewpoint: &Viewpoint, aspect: f64) -> Option<Self> {
        let (index, light, distance) =
            lights.iter().enumerate().find_map(|(index, light)| Some((index, *light, light.shadow_distance?)))?;
        let back = -light.direction.as_dvec3().normalize();
        let right = DVec3::Y.cross(back).try_normalize().unwrap_or(DVec3::X);
        let world_from_light = DMat3::from_cols(right, back.cross(right), back);
        let turned = Mat4::from_mat3(world_from_light.transpose().as_mat3());
        let (light_from_world, receivers) = if light.cone.is_some() {
            let range = Vec3::splat(light.range);
            (turned * Mat4::from_translation(-light.position), Aabb { min: -range, max: range.with_z(0.0) })
        } else {
            let corners = near_part_of(viewpoint, aspect, distance.into());
            (turned, Aabb::around(corners.map(|corner| turned.transform_point3(corner.as_vec3())))?)
        };
        let eye = viewpoint.world_from_view.translation;
        Some(Self { index, light, world_from_light, light_from_world, eye, receivers, casters: None })
    }

    /// A caster's box, if its shadow can fall on a receiver.
    pub fn reach_of(&self, local: Aabb, world_from_model: &Mat4) -> Option<Aabb> {
        let (caster, receivers) = (local.transformed(&(self.light_from_world * *world_from_model)), self.receivers);
        // The sun is further away than any caster, and a spot light is not.
        let furthest = if self.light.cone.is_some() { receivers.max } else { receivers.max.with_z(f32::MAX) };
        (caster.max.cmpge(receivers.min) & caster.min.cmple(furthest)).all().then_some(caster)
    }

    pub fn include(&mut self, caster: Aabb) {
        self.casters = Some(self.casters.map_or(caster, |so_far| so_far.union(caster)));
    }

    /// `None` if nothing casts a shadow.
    pub fn finish(self, casters: Range<usize>) -> Option<ShadowDraw> {
        let around_casters = self.casters?;
        let (camera, position, distance) = match self.light.cone {
            Some((_, outer)) => {
                let (fov, far) =
                    ((2.1 * libm::acos(outer.into()).to_degrees()).min(160.0), f64::from(self.light.range));
                let camera =
                    Camera { projection: Projection::Perspective { fov }, near: far / 1e4, far, ..Camera::default() };
                (camera, self.light.position.as_dvec3(), f32::MAX)
            }
            None => {
                let (camera, position) = self.sun_camera(around_casters);
                (camera, position, self.light.shadow_distance?)
            }
        };
        let matrix = clip_from_world(&camera, self.world_from_light, 1.0) * DMat4::from_translation(-position);
        let texel = (camera.height_at(1.0) / f64::from(SHADOW_MAP_SIDE)) as f32;
        Some(ShadowDraw { light: self.index, clip_from_world: matrix.as_mat4(), texel, distance, casters })
    }

    /// It covers only where casters and receivers overlap. Its size goes in steps, and it moves by whole texels
    /// of the world, so that edges do not crawl as the camera moves.
    fn sun_camera(&self, casters: Aabb) -> (Camera, DVec3) {
        let min = casters.min.max(self.receivers.min).as_dvec3();
        let max = casters.max.min(self.receivers.max.with_z(f32::MAX)).as_dvec3();
        let side = f64::from(SHADOW_MAP_SIDE);
        let needed = (max - min).truncate().max_element().max(1e-4) * side / (side - 2.0 * BORDER);
        let height = libm::exp2(libm::ceil(libm::log2(needed) * 4.0) / 4.0);
        let (texel, eye, centre) = (height / side, self.world_from_light.transpose() * self.eye, (min + max) / 2.0);
        let snapped = ((centre + eye) / texel).round() * texel - eye;
        let far = (max.z - min.z + height * 0.1) * 0.55;
        let camera = Camera { projection: Projection::Orthographic { height }, far, ..Camera::default() };
        (camera, self.world_from_light * snapped.with_z(centre.z))
    }
}

/// The corners of the part of a view that is within `distance` of its eye.
fn near_part_of(viewpoint: &Viewpoint, aspect: f64, distance: f64) -> impl Iterator<Item = DVec3> {
    let (camera, turn) = (viewpoint.camera, viewpoint.world_from_view.matrix3);
    let depths = [if camera.is_orthographic() { -distance } else { 0.0 }, distance.min(camera.far)];
    depths.into_iter().flat_map(move |depth| {
        let half = DVec2::new(aspect, 1.0) * camera.height_at(depth) / 2.0;
        [half, -half, half.with_x(-half.x), half.with_y(-half.y)].map(|corner| turn * corner.extend(-depth))
    })
}

/// Moves a point along the sun's rays to the shadow's plane. `None` if the sun does not shine on that.
pub(super) fn flattening(world: &World, shadow: &PlanarShadow, eye: DVec3, sun: Vec3) -> Option<Mat4> {
    let ground = shadow.ground.filter(|ground| world.contains(*ground));
    let frame = ground.map_or(DAffine3::IDENTITY, |ground| world.shown(ground).world_from_local);
    let across = frame.matrix3.z_axis.cross(frame.matrix3.x_axis).try_normalize()?;
    let up = (across * across.dot(frame.matrix3.y_axis).signum()).as_vec3();
    let height = up.as_dvec3().dot(frame.transform_point3(DVec3::Y * shadow.height) - eye) as f32;
    let step = (sun.dot(up) < -0.01).then(|| sun / sun.dot(up))?;
    let onto_plane = Mat3::IDENTITY - Mat3::from_cols(step * up.x, step * up.y, step * up.z);
    Some(Mat4::from_mat3_translation(onto_plane, step * height))
}
