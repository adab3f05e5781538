use super::camera::Lens;
use super::corners;
use crate::app::{selection::ancestry, session::Session};
use egui::{Pos2, Rect};
use glam::{DVec2, DVec3};
use myrio_runtime::canvas::{NineSlice, Particles, Tiling};
use myrio_runtime::components::{Detector, Light, Model, Shape, Sprite};
use myrio_runtime::{Entity, Name, World};
use std::collections::HashSet;

/// The cameras, lights, detectors and emitters that are drawn as icons.
pub type Markers = Vec<(Pos2, Entity)>;

/// In points. A click between the strokes of a letter is meant for the letter.
const SLACK: f64 = 4.0;

/// Whether only painters draw the entity, and none of their triangles is near a point of its own space.
fn is_in_a_gap(world: &World, entity: Entity, point: DVec2, slack: f64) -> bool {
    if world.get::<Sprite>(entity).is_some()
        || world.get::<Model>(entity).is_some()
        || world.get::<Shape>(entity).is_some()
    {
        return false;
    }
    let (painted, around) = (world.painted(entity), [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]);
    !around.into_iter().any(|step| painted.covers((point + step * slack).as_vec2()))
}

/// The entities under the pointer, nearest first. Clear parts of an image, and gaps in what is painted, do not count.
pub fn entities_at(session: &mut Session, lens: &Lens, markers: &Markers, pointer: Pos2) -> Vec<Name> {
    let (world, (origin, direction)) = (session.timeline.world(&session.live), lens.ray(pointer));
    let mut hits: Vec<_> = markers
        .iter()
        .filter(|(at, _)| at.distance(pointer) <= 11.0)
        .map(|(_, entity)| (i64::MAX, 0.0, *entity))
        .collect();
    for entity in lens.drawn_in(world, Rect::from_pos(pointer).expand(SLACK as f32)) {
        let Some(((frame, layer), bounds)) = world.drawn_at(entity).zip(world.local_bounds(entity)) else { continue };
        let local_from_world = frame.inverse();
        let (from, along) = (local_from_world.transform_point3(origin), local_from_world.transform_vector3(direction));
        let [low, high] = [bounds.min, bounds.max].map(|corner| (corner.as_dvec3() - from) / along);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        let is_hit = enters <= leaves + 1e-6 && leaves >= 0.0;
        let image = world
            .get::<Sprite>(entity)
            .filter(|_| is_hit && world.get::<NineSlice>(entity).is_none() && world.get::<Tiling>(entity).is_none())
            .and_then(|sprite| Some((sprite, world.assets().get(sprite.image)?)));
        let is_clear = image.is_some_and(|(sprite, image)| {
            let ((first, second), pixels) =
                (world.sprite_corners(entity, sprite), &session.thumbnails.get(image).pixels);
            let across = ((from + along * enters).truncate() - first) / (second - first);
            let pixel =
                (DVec2::new(across.x, 1.0 - across.y) * glam::UVec2::from(pixels.dimensions()).as_dvec2()).as_uvec2();
            pixels.get_pixel_checked(pixel.x, pixel.y).is_some_and(|pixel| pixel[3] < 8)
        });
        let slack = lens.units_per_point(frame.translation) * SLACK / frame.matrix3.x_axis.length();
        if is_hit && !is_clear && !is_in_a_gap(world, entity, (from + along * enters).truncate(), slack) {
            hits.push((layer, if lens.camera.is_flat { frame.translation.dot(DVec3::Z) } else { -enters }, entity));
        }
    }
    // A box says little of a model, such as a landscape, so the one whose triangle is in front comes before the others.
    let is_solid = |entity: Entity| world.get::<Model>(entity).is_some() || world.get::<Shape>(entity).is_some();
    let is_candidate =
        |entity| is_solid(entity) && hits.iter().any(|hit| hit.2 == entity) && !session.is_locked(entity);
    let has_solids = hits.iter().any(|hit| is_solid(hit.2));
    let front = has_solids
        .then(|| world.pick_from(&lens.camera.viewpoint(), lens.size(), lens.across(pointer), &is_candidate))
        .flatten();
    if let Some(&(layer, nearness, front)) = hits.iter().find(|hit| Some(hit.2) == front && hit.0 < i64::MAX) {
        let others = hits.iter_mut().filter(|hit| hit.0 == layer && hit.2 != front && is_solid(hit.2));
        others.for_each(|hit| hit.1 = hit.1.min(nearness.next_down()));
    }
    hits.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    hits.iter().rev().filter_map(|(.., entity)| editable(session, *entity)).take(64).collect()
}

/// The entity, or for a block the Terrain that laid it. `None` if it is locked.
fn editable(session: &Session, entity: Entity) -> Option<Name> {
    let world = session.shown_world();
    let mut ids = ancestry(world, entity).filter(|_| !session.is_locked(entity)).filter_map(|entity| world.id(entity));
    ids.find(|id| session.project.has_entity(session.live.file(), id)).cloned()
}

/// What is inside an instance stands for that instance, unless the selection is in there too or the file is a variant.
pub fn owners(session: &Session, ids: &[Name]) -> Vec<Name> {
    let (Some(document), mut seen) = (session.document(), HashSet::new()) else { return Vec::new() };
    let entered = session
        .selected
        .as_ref()
        .map(|id| document.split_id(id))
        .filter(|(_, inner)| inner.is_some())
        .map(|(outer, _)| outer);
    let root = session.default_parent();
    let owner = |id: &Name| match document.split_id(id).0 {
        outer if Some(outer) == entered || Some(outer) == root.as_deref() => id.clone(),
        outer => outer.into(),
    };
    ids.iter().map(owner).filter(|id| seen.insert(id.clone())).collect()
}

/// Those whose art, or else whose origin, lies wholly in a box.
pub fn entities_within(session: &Session, lens: &Lens, area: Rect) -> Vec<Name> {
    let world = session.shown_world();
    let lights = world.all::<Light>().map(|(entity, _)| entity);
    let detectors = world.all::<Detector>().map(|(entity, _)| entity);
    let marked = lights.chain(detectors).chain(world.all::<Particles>().map(|(entity, _)| entity));
    let marked = marked.filter_map(|entity| Some((entity, [world.drawn_at(entity)?.0.translation; 8])));
    let marked = marked.filter(|(entity, _)| corners(world, *entity).is_none() && lens.camera.shows(world, *entity));
    let art = lens.drawn_in(world, area).into_iter().filter_map(|entity| Some((entity, corners(world, entity)?)));
    let within = art.chain(marked).filter(|(_, points)| {
        let around = lens.rect_around(points);
        around.is_finite() && area.contains_rect(around)
    });
    owners(session, &Vec::from_iter(within.filter_map(|(entity, _)| editable(session, entity))))
}
