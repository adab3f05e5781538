use super::{LightDraw, MOST_LIGHTS, Viewpoint};
use crate::World;
use crate::components::{Light, LightKind};
use glam::{DVec3, Vec3};

/// Adds the view's lights to `lights`, and returns its ambient light.
pub(super) fn gather(world: &World, viewpoint: &Viewpoint, lights: &mut Vec<LightDraw>) -> Vec3 {
    let (first, mut ambient, mut is_lit) = (lights.len(), Vec3::ZERO, false);
    for (entity, light) in world.all::<Light>() {
        let on_layer = |(_, layer): &(_, i64)| viewpoint.layer.is_none_or(|own| own == *layer);
        let Some((frame, _)) = world.drawn_at(entity).filter(on_layer) else { continue };
        is_lit = true;
        let color = Vec3::from_slice(&light.color.linear()) * light.intensity as f32;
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
        lights.push(LightDraw { color, position, direction, range: range as f32, cone });
    }
    if !is_lit {
        let over_the_shoulder = viewpoint.world_from_view.transform_vector3(DVec3::new(0.35, -0.6, -0.72));
        let direction = over_the_shoulder.normalize().as_vec3();
        lights.push(LightDraw { color: Vec3::splat(0.7), position: Vec3::ZERO, direction, range: 0.0, cone: None });
        return Vec3::splat(0.4);
    }
    let distance =
        |light: &LightDraw| if light.range == 0.0 { f32::MIN } else { light.position.length() - light.range };
    lights[first..].sort_unstable_by(|one, other| distance(one).total_cmp(&distance(other)));
    lights.truncate(first + MOST_LIGHTS);
    ambient
}
