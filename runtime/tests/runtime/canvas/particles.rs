//! Particles, as the draw list has them. The emitter is at the middle of the screen, which is the eye.

use super::*;
use myrio_runtime::Flicks;
use myrio_runtime::asset::ComponentDef;

fn emitter(particles: ComponentDef) -> Def {
    entity("emitter").at(375.0, 500.0, 0.0).with(particles)
}

fn centres(world: &World) -> Vec<DVec2> {
    let list = drawn(world);
    list.flat.vertices.chunks(4).map(|quad| (quad[0].position + quad[2].position).truncate().as_dvec2() / 2.0).collect()
}

fn set_emitting(world: &mut World, is_on: bool) {
    world.set_field(world.the("emitter"), "Particles.emitting", is_on).unwrap();
}

#[test]
fn a_particle_flies_as_small_steps_would_take_it() {
    let gravity = xy(30, -200);
    for drag in [0.0, 2.0] {
        let one = component!(Particles, rate: 0.0, burst: 1, spread: 0.0, variety: 0.0, gravity: gravity, drag: drag);
        let mut world = bundle([emitter(one)]).world();
        world.play(1.0);
        let (mut position, mut velocity) = (DVec2::ZERO, xy(0, 150));
        for _ in 0..100_000 {
            velocity += (gravity - velocity * drag) * 1e-5;
            position += velocity * 1e-5;
        }
        assert_close(centres(&world)[0], position);
    }
}

#[test]
fn the_stream_fills_up_and_lives_out_its_life_when_stopped() {
    let stream = |prewarm| bundle([emitter(component!(Particles, rate: 50.0, variety: 0.0, prewarm: prewarm))]).world();
    let count_after = |world: &mut World, time| {
        world.play(time);
        centres(world).len()
    };
    let mut world = stream(false);
    assert_eq!([0.0, 1.0, 5.0].map(|time| count_after(&mut world, time)), [0, 50, 100]);
    set_emitting(&mut world, false);
    assert_eq!([1.0, 1.0].map(|time| count_after(&mut world, time)), [50, 0]);
    assert_eq!(count_after(&mut stream(true), 0.0), 100);
}

#[test]
fn a_lone_burst_can_be_set_off_again_before_the_last_has_died() {
    let mut world =
        bundle([emitter(component!(Particles, rate: 0.0, burst: 10, variety: 0.0, emitting: false))]).world();
    for alive in [10, 20, 20] {
        set_emitting(&mut world, true);
        world.play(0.9);
        assert_eq!(centres(&world).len(), alive);
    }
}

#[test]
fn a_keyed_trail_is_the_same_at_any_frame_rate_and_stays_behind() {
    let tracks = [
        track("Transform.position.x", [(0.0, 375.0), (2.0, 575.0)]),
        track("Particles.emitting", [(0.0, true), (0.51, false), (1.0, true)]),
    ];
    let trail = emitter(component!(Particles, space: "World", speed: 0.0, variety: 0.0))
        .with(component!(Animator, graph: "graph"));
    let scene =
        bundle([trail]).with("graph", graph([layer([looping("A", "move")], [])])).with("move", clip(2.0, &[], tracks));
    let [mut framed, mut leapt] = [(); 2].map(|()| scene.world());
    (0..21).for_each(|_| _ = framed.step(Flicks::of_frame(1, 14.0)));
    leapt.advance(seconds(1.5));
    leapt.restore(&leapt.save()).unwrap();
    assert_eq!(centres(&framed), centres(&leapt));
    let count = |range: std::ops::Range<f64>| centres(&leapt).iter().filter(|centre| range.contains(&centre.x)).count();
    assert!(count(0.0..52.0) >= 9 && count(52.0..100.0) == 0 && count(100.0..150.0) >= 9);
}

#[test]
fn they_move_smoothly_after_hours_and_leave_the_games_dice_alone() {
    let slow = component!(Particles, rate: 0.0, burst: 1, burst_every: 2.0, spread: 0.0, variety: 0.0);
    let mut world = bundle([emitter(slow)]).world();
    world.play(100.0 * 3600.0 + 1.0);
    assert_close(centres(&world)[0], xy(0, 150));
    world.play(0.001);
    assert_close(centres(&world)[0], xy(0, 150.15));
    assert_eq!(world.random(), bundle([]).world().random());
}

#[test]
fn extreme_settings_stay_bounded_and_finite() {
    let flood = component!(Particles, rate: 10_000.0, burst: 2000, burst_every: 1e-300, lifetime: 60.0, speed: 1.0);
    let wild = component!(Particles, speed: 1e308, gravity: xy(1e308, -1e308), rate: 1e-320, burst: 5, burst_every: 1e308, prewarm: true);
    for (settings, counts) in [(flood, 2000..6001), (wild, 0..1)] {
        let mut world = bundle([emitter(settings)]).world();
        world.play(90.0);
        let found = centres(&world);
        assert!(counts.contains(&found.len()) && found.iter().all(|centre| centre.is_finite()), "{}", found.len());
    }
}
