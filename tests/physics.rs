//! Bodies and colliders, against what mechanics says.

use crate::support::{Folder, child, entity};
use myrio_physics::Body;
use myrio_runtime::glam::DVec3;
use myrio_runtime::{EventKind, Flicks, World};
use proptest::prelude::*;

const FLOOR: &str = "Collider(shape: Plane)";
const BALL: &str = "Collider(shape: Sphere(radius: 0.5))";

fn world(entities: &[String]) -> World {
    Folder::project(entities).world()
}

/// The contacts and triggers, in brief.
fn play(world: &mut World, seconds: f64) -> Vec<String> {
    let events = world.step(Flicks::from_seconds(seconds)).iter();
    events.map(|event| format!("{} {} {}", event.id, event.kind.label(), event.name)).collect()
}

fn place(world: &World, id: &str) -> DVec3 {
    world.world_from_local(world.find(id).unwrap()).translation
}

fn body(world: &World, id: &str) -> Body {
    *world.get(world.find(id).unwrap()).unwrap()
}

fn set(world: &mut World, id: &str, field: &str, value: impl Into<myrio_runtime::Value>) {
    world.set_field(world.find(id).unwrap(), field, value).unwrap();
}

#[track_caller]
fn assert_near(found: DVec3, wanted: [f64; 3], slack: f64) {
    assert!(found.distance(wanted.into()) <= slack, "{found} is not within {slack} of {wanted:?}");
}

#[test]
fn a_throw_follows_its_parabola_under_any_gravity_and_any_parent() {
    let mut world = world(&[
        entity("moon", "Gravity(acceleration: (0, -2, 0))"),
        entity("arm", "Transform(position: (0, 1, 0), rotation: (0, 90, 0), scale: (2, 2, 2))"),
        child("arm", "ball", &format!("Body(velocity: (3, 4, 0), spin: (0, 0, 10), spin_damping: 0), {BALL}")),
        entity("bare", "Transform(position: (0, 0, 9)), Body(gravity_scale: 2)"),
        entity("feather", "Transform(position: (0, 0, -9)), Body(velocity: (8, 0, 0), gravity_scale: 0, damping: 1)"),
    ]);
    play(&mut world, 2.0);
    assert_near(place(&world, "ball"), [6.0, 5.0, 0.0], 0.02);
    assert_near(body(&world, "ball").velocity, [3.0, 0.0, 0.0], 0.001);
    let up = world.world_from_local(world.find("ball").unwrap()).matrix3.y_axis / 2.0;
    assert_near(up, [-20f64.to_radians().sin(), 20f64.to_radians().cos(), 0.0], 0.001);
    assert_near(place(&world, "bare"), [0.0, -8.0, 9.0], 0.03);
    assert_near(body(&world, "feather").velocity, [8.0 / 2f64.exp(), 0.0, 0.0], 0.03);
}

#[test]
fn each_shape_comes_to_rest_at_its_own_height_and_can_be_thrown_again() {
    for (components, height) in [
        ("), Collider(shape: Box(size: (1, 0.4, 1)))", 0.2),
        ("scale: (-1, 3, 1)), Collider(shape: Box(size: (1, 0.4, 1)))", 0.6),
        ("), Collider(shape: Sphere(radius: 0.3), offset: (0, 0.1, 0))", 0.2),
        ("), Collider(shape: Capsule(radius: 0.2, height: 1.6))", 0.8),
    ] {
        let thing = format!("Transform(position: (0, 2, 0), {components}, Body(upright: true)");
        let mut world = world(&[entity("floor", FLOOR), entity("thing", &thing)]);
        assert_eq!(play(&mut world, 5.0), ["floor contact-begin thing", "thing contact-begin floor"]);
        assert_near(place(&world, "thing"), [0.0, height, 0.0], 0.01);
        assert_near(
            world.get::<myrio_runtime::components::Transform>(world.find("thing").unwrap()).unwrap().rotation,
            [0.0; 3],
            0.01,
        );
        assert!(body(&world, "thing").asleep);
        set(&mut world, "thing", "Body.velocity.y", 4.905);
        assert_eq!(play(&mut world, 0.5), ["floor contact-end thing", "thing contact-end floor"]);
        assert_near(place(&world, "thing"), [0.0, height + 1.226, 0.0], 0.03);
        set(&mut world, "thing", "Transform.position.x", 7.0);
        play(&mut world, 2.0);
        assert_near(place(&world, "thing"), [7.0, height, 0.0], 0.01);
    }
}

#[test]
fn friction_bounce_and_mass_have_their_usual_meanings() {
    let mut world = world(&[
        entity("floor", "Collider(shape: Plane, friction: 0.2)"),
        entity(
            "sledge",
            "Transform(position: (0, 0.5, 9)), Body(velocity: (4, 0, 0), upright: true), Collider(friction: 0.6)",
        ),
        entity("ball", "Transform(position: (0, 5.5, -9)), Body(), Collider(shape: Sphere(radius: 0.5), bounce: 0.8)"),
        entity(
            "light",
            &format!("Transform(position: (0, 9, 0)), Body(gravity_scale: 0, velocity: (4, 0, 0)), {BALL}"),
        ),
        entity("heavy", &format!("Transform(position: (2, 9, 0)), Body(gravity_scale: 0, mass: 3), {BALL}")),
    ]);
    play(&mut world, 1.82);
    assert_near(place(&world, "sledge"), [16.0 / (2.0 * 0.4 * 9.81), 0.5, 9.0], 0.1);
    assert_near(place(&world, "ball"), [0.0, 0.5 + 5.0 * 0.64, -9.0], 0.2);
    assert_near(body(&world, "heavy").velocity, [1.0, 0.0, 0.0], 0.1);
}

#[test]
fn a_compound_reports_once_and_every_beginning_has_its_end() {
    let mut world = world(&[
        entity("floor", FLOOR),
        entity("gate", "Transform(position: (0, 3, 0)), Collider(trigger: true, shape: Box(size: (9, 0.5, 9)))"),
        entity("bell", "Transform(position: (0, 5, 0)), Body()"),
        child("bell", "left", &format!("Transform(position: (-1, 0, 0)), {BALL}")),
        child("bell", "right", &format!("Transform(position: (1, 0, 0)), {BALL}")),
    ]);
    let heard: Vec<_> = play(&mut world, 3.0).into_iter().filter(|event| event.starts_with("bell")).collect();
    assert_eq!(heard, ["bell trigger-enter gate", "bell trigger-exit gate", "bell contact-begin floor"]);
    assert_near(place(&world, "right"), [1.0, 0.5, 0.0], 0.01);
    world.destroy(world.find("bell").unwrap());
    assert_eq!(play(&mut world, 1e6), ["floor contact-end bell"]);
}

#[test]
fn layers_pass_through_each_other_and_what_loses_its_floor_falls() {
    let mut world = world(&[
        entity("floor", "Collider(shape: Box(size: (20, 1, 20)), layer: 31)"),
        entity("ghost", "Transform(position: (3, 1, 0)), Body(), Collider(ignores: [4, 31])"),
        entity("solid", "Transform(position: (-3, 1, 0)), Body(), Collider(ignores: [4])"),
    ]);
    play(&mut world, 4.0);
    assert!(place(&world, "ghost").y < -50.0 && body(&world, "solid").asleep);
    set(&mut world, "floor", "Collider.enabled", false);
    play(&mut world, 1.0);
    assert!(place(&world, "solid").y < -3.0);
}

#[test]
fn a_kinematic_turntable_carries_what_lies_on_it() {
    let mut world = world(&[
        entity("table", "Body(kind: Kinematic), Collider(shape: Box(size: (6, 1, 6)), friction: 2)"),
        entity("cup", "Transform(position: (2, 1, 0)), Body(), Collider()"),
    ]);
    play(&mut world, 4.0);
    let timing = myrio_runtime::Timing { seconds: 6.0, ..Default::default() };
    world.tween(world.find("table").unwrap(), "Transform.rotation.y", 90.0, timing).unwrap();
    play(&mut world, 7.0);
    assert_near(place(&world, "cup"), [0.0, 1.0, -2.0], 0.06);
}

#[test]
fn a_continuous_bullet_does_not_pass_through_a_thin_moving_wall() {
    let end = |is_continuous| {
        let bullet = format!(
            "Body(velocity: (300, 0, 0), gravity_scale: 0, continuous: {is_continuous}), Collider(shape: Sphere(radius: 0.05))"
        );
        let wall = "Transform(position: (12, 0, 0)), Body(kind: Kinematic), Collider(shape: Box(size: (0.05, 9, 9)))";
        let mut world = world(&[entity("bullet", &bullet), entity("wall", wall)]);
        play(&mut world, 0.2);
        place(&world, "bullet").x
    };
    assert!(end(true) < 12.0 && end(false) > 50.0, "{} and {}", end(true), end(false));
}

#[test]
fn scripts_hear_of_contacts_with_the_other_side() {
    let folder = Folder::project(&[
        entity("floor", FLOOR),
        entity("egg", &format!("Transform(position: (0, 2, 0)), Body(), {BALL}, Egg()")),
    ]);
    folder.write("egg.rhai", "fn contact_begin(other) { emit(other.id); other.destroy(); } fn contact_end(other) { emit(`${other == ()}`); }");
    let told: Vec<_> = play(&mut folder.world(), 2.0).into_iter().filter(|event| event.contains("message")).collect();
    assert_eq!(told, ["egg message floor", "egg message true"]);
}

fn heap(seed: u64, extreme: Option<f64>) -> World {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut number = |most: f64| {
        extreme.filter(|_| random.u8(..5) == 0).unwrap_or_else(|| (random.f64() * most * 100.0).round() / 100.0)
    };
    let mut entities =
        vec![entity("floor", FLOOR), entity("mist", "Collider(trigger: true, shape: Sphere(radius: 2))")];
    for index in 0..12 {
        let [x, y, turn, scale, speed, size] = [1.5, 6.0, 180.0, 1.0, 3.0, 0.6].map(&mut number);
        let shape = [
            format!("Box(size: (1, {size:?}, 1))"),
            format!("Sphere(radius: {size:?})"),
            format!("Capsule(radius: {size:?})"),
        ];
        let components = format!(
            "Transform(position: ({x:?}, {y:?}, 0), rotation: ({turn:?}, 0, 20), scale: (1, {scale:?}, 1)), Body(velocity: (0, 0, {:?})), Collider(shape: {}, bounce: 0.3)",
            speed.min(400.0),
            shape[index % 3]
        );
        entities.push(entity(&format!("thing{index}"), &components));
    }
    world(&entities)
}

proptest! {
    #![proptest_config(crate::support::seeded(8))]

    #[test]
    fn a_heap_falls_the_same_in_any_steps_and_after_a_restore(seed: u64, cuts in prop::collection::vec(1..Flicks::SECOND.0 / 3, 12)) {
        let (mut whole, mut cut, mut events) = (heap(seed, None), heap(seed, None), Vec::new());
        for length in &cuts {
            events.extend_from_slice(cut.step(Flicks(*length)));
            let saved = cut.save();
            cut.step(Flicks::SECOND);
            cut.restore(&saved).unwrap();
        }
        prop_assert!(events.iter().any(|event| event.kind == EventKind::ContactBegin));
        prop_assert_eq!(whole.step(cut.time()), events);
        prop_assert!(whole.save() == cut.save());
    }

    #[test]
    fn absurd_sizes_and_places_are_harmless(seed: u64) {
        for extreme in [0.0, 1e-300, 1e5, 1e30, 1e300] {
            let mut world = heap(seed, Some(extreme));
            world.step(Flicks::SECOND);
            prop_assert!(world.entities().all(|entity| world.world_from_local(entity).translation.is_finite()));
        }
    }
}
