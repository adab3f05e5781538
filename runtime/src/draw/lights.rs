//! A view's lights, environment and fog.

use super::{EnvironmentDraw, FogDraw, LightDraw, MOST_LIGHTS, Viewpoint};
use crate::components::{Environment, Fog, Light, LightKind};
use crate::sort::SmallSort;
use crate::{Color, Entity, Fields, World};
use glam::{DAffine3, DVec3, Vec3};

/// The visible components of one type on the view's layer.
fn in_view<'a, T: Fields>(
    world: &'a World,
    viewpoint: &Viewpoint,
) -> impl Iterator<Item = (Entity, &'a DAffine3, &'a T)> + use<'a, T> {
    let own = viewpoint.layer;
    world.all::<T>().filter_map(move |(entity, component)| {
        let (frame, layer) = world.drawn_at(entity)?;
        own.is_none_or(|own| own == layer).then_some((entity, frame, component))
    })
}

fn first_in_view<'a, T: Fields>(world: &'a World, viewpoint: &Viewpoint) -> Option<(&'a DAffine3, &'a T)> {
    in_view(world, viewpoint).min_by_key(|(entity, ..)| world.rank(*entity)).map(|(_, frame, first)| (frame, first))
}

fn light_of(color: Color, intensity: f64) -> Vec3 {
    Vec3::from_slice(&color.linear()) * intensity as f32
}

pub(super) fn environment(world: &World, viewpoint: &Viewpoint) -> Option<EnvironmentDraw> {
    let (frame, &Environment { sky, horizon, ground, panorama, intensity }) = first_in_view(world, viewpoint)?;
    let colors = if panorama.id().is_some() { [Color::WHITE; 3] } else { [sky, horizon, ground] };
    let back = frame.matrix3.z_axis;
    let turn = libm::atan2(back.x, back.z) as f32;
    Some(EnvironmentDraw { colors: colors.map(|color| light_of(color, intensity)), panorama: panorama.id(), turn })
}

pub(super) fn fog(world: &World, viewpoint: &Viewpoint) -> Option<FogDraw> {
    let (_, &Fog { color, start, end }) = first_in_view(world, viewpoint)?;
    Some(FogDraw { color: color.0.map(|channel| channel as f32), start: start as f32, end: end as f32 })
}

/// Adds the view's lights to `lights`, and returns its ambient light.
pub(super) fn gather(world: &World, viewpoint: &Viewpoint, mut is_lit: bool, lights: &mut Vec<LightDraw>) -> Vec3 {
    let (first, mut ambient) = (lights.len(), Vec3::ZERO);
    for (entity, frame, light) in in_view::<Light>(world, viewpoint) {
        is_lit = true;
        let color = light_of(light.color, light.intensity);
        let (range, cone) = match light.kind {
            LightKind::Ambient => {
                ambient += color;
                continue;
            }
            LightKind::Directional => (0.0, None),
            LightKind::Point { range } => (range, None),
            LightKind::Spot { range, angle, softness } => {
                let cosine = |share: f64| libm::cos(angle.to_radians() / 2.0 * share) as f32;
                (range, Some((cosine(1.0 - softness), cosine(1.0))))
            }
        };
        let position = (frame.translation - viewpoint.world_from_view.translation).as_vec3();
        let direction = (-frame.matrix3.z_axis).normalize_or(DVec3::NEG_Z).as_vec3();
        let shadow_distance =
            (light.shadows && (range == 0.0 || cone.is_some())).then_some(light.shadow_distance as f32);
        lights.push(LightDraw {
            color,
            position,
            direction,
            range: range as f32,
            cone,
            shadow_distance,
            rank: world.rank(entity),
        });
    }
    if !is_lit {
        let over_the_shoulder = viewpoint.world_from_view.transform_vector3(DVec3::new(0.35, -0.6, -0.72));
        let direction = over_the_shoulder.normalize().as_vec3();
        lights.push(LightDraw { color: Vec3::splat(0.7), direction, ..LightDraw::default() });
        return Vec3::splat(0.4);
    }
    let distance =
        |light: &LightDraw| if light.range == 0.0 { f32::MIN } else { light.position.length() - light.range };
    lights[first..]
        .small_sort_by(|one, other| distance(one).total_cmp(&distance(other)).then(one.rank.cmp(&other.rank)));
    lights.truncate(first + MOST_LIGHTS);
    ambient
}
