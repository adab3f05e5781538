use super::camera::Lens;
use crate::app::session::Session;
use egui::Pos2;
use glam::{DVec2, DVec3};
use myrio_runtime::components::Sprite;
use myrio_runtime::{Entity, Name};

/// The file's entities under the pointer, nearest first. Clear parts of an image do not count.
pub fn entities_at(
    context: &egui::Context,
    session: &mut Session,
    lens: &Lens,
    markers: &[(Pos2, Entity)],
    pointer: Pos2,
) -> Vec<Name> {
    let (world, (origin, direction)) = (session.live.world(), lens.ray(pointer));
    let mut hits: Vec<_> = markers
        .iter()
        .filter(|(at, _)| at.distance(pointer) <= 11.0)
        .map(|(_, entity)| (i64::MAX, 0.0, *entity))
        .collect();
    for entity in world.entities() {
        let Some(((frame, layer), bounds)) = world.drawn_at(entity).zip(world.local_bounds(entity)) else { continue };
        let local_from_world = frame.inverse();
        let (from, along) = (local_from_world.transform_point3(origin), local_from_world.transform_vector3(direction));
        let [low, high] = [bounds.min, bounds.max].map(|corner| (corner.as_dvec3() - from) / along);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        let is_hit = enters <= leaves + 1e-6 && leaves >= 0.0;
        let image = world
            .get::<Sprite>(entity)
            .filter(|_| is_hit)
            .and_then(|sprite| Some((sprite, world.assets().get(sprite.image)?)));
        let is_clear = image.is_some_and(|(sprite, image)| {
            let ((first, second), pixels) =
                (sprite.corners(world.assets()), &session.thumbnails.get(context, image).pixels);
            let across = ((from + along * enters).truncate() - first) / (second - first);
            let pixel =
                (DVec2::new(across.x, 1.0 - across.y) * glam::UVec2::from(pixels.dimensions()).as_dvec2()).as_uvec2();
            pixels.get_pixel_checked(pixel.x, pixel.y).is_some_and(|pixel| pixel[3] < 8)
        });
        if is_hit && !is_clear {
            hits.push((layer, if lens.camera.is_flat { frame.translation.dot(DVec3::Z) } else { -enters }, entity));
        }
    }
    hits.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    let mut owners: Vec<Name> = Vec::new();
    for owner in hits.iter().rev().take(64).filter_map(|(.., entity)| session.live.owner(session.document()?, *entity))
    {
        if !owners.contains(owner) {
            owners.push(owner.clone());
        }
    }
    owners
}
