//! Colliders as lines, for the editor.

use crate::{Collider, Form};
use myrio_runtime::glam::{DAffine3, DVec2, DVec3};
use myrio_runtime::{Entity, World, box_outline};

const STEPS_TO_A_HALF_TURN: u8 = 12;
/// A plane has no end, so this much of it is drawn, to each side.
const PLANE_REACH: i8 = 2;

/// `half_length` is from the centre to where an end begins to round.
fn capsule(radius: f64, half_length: f64) -> Vec<Vec<DVec3>> {
    let angle = |step| DVec2::from_angle(f64::from(step) / f64::from(STEPS_TO_A_HALF_TURN) * std::f64::consts::PI);
    let around = |raise: f64| {
        let arc =
            |sign: f64| (0..=STEPS_TO_A_HALF_TURN).map(move |step| (angle(step) * radius + DVec2::Y * raise) * sign);
        arc(1.0).chain(arc(-1.0)).chain(arc(1.0).take(1))
    };
    let belts = [half_length, -half_length].map(|y| around(0.0).map(|at| DVec3::new(at.x, y, at.y)).collect());
    let profiles =
        [DVec3::X, DVec3::Z].map(|across| around(half_length).map(|at| across * at.x + DVec3::Y * at.y).collect());
    [belts, profiles].concat()
}

pub(crate) fn of_collider(world: &World, entity: Entity) -> Vec<Vec<DVec3>> {
    let placed = world.get::<Collider>(entity).and_then(|collider| {
        let (pose, scale) =
            crate::bodies::split(world.world_from_local(entity) * DAffine3::from_translation(collider.offset))?;
        Some((collider.shape.scaled(scale), pose))
    });
    let Some((form, pose)) = placed else { return Vec::new() };
    let mut lines = match form {
        Form::Box { size } => box_outline(|corner| corner * size / 2.0),
        Form::Sphere { radius } => capsule(radius, 0.0),
        Form::Capsule { radius, height } => capsule(radius, height / 2.0 - radius),
        Form::Plane => {
            let line = |across: DVec3, along: DVec3, row: i8| {
                Vec::from([-PLANE_REACH, PLANE_REACH].map(|end| across * f64::from(row) + along * f64::from(end)))
            };
            let rows = (-PLANE_REACH..=PLANE_REACH)
                .flat_map(|row| [line(DVec3::X, DVec3::Z, row), line(DVec3::Z, DVec3::X, row)]);
            rows.chain([vec![DVec3::ZERO, DVec3::Y / 2.0]]).collect()
        }
    };
    lines
        .iter_mut()
        .flatten()
        .for_each(|point| *point = pose.rotation.as_dquat() * *point + pose.translation.as_dvec3());
    lines
}
