//! One entity with a graph, whose clips key its x.

use crate::support::*;
use myrio_runtime::asset::Clip;
use myrio_runtime::graph::{GraphDef, LinkDef, Mix, StateDef};
use myrio_runtime::{Bundle, Entity, World};

/// Each clip lasts a second, except the held pose.
pub fn actor_bundle(states: GraphDef) -> Bundle {
    let x = |from: f64, to: f64| track("Transform.position.x", [(0.0, from), (1.0, to)]);
    bundle([entity("hero").with(component!(Sprite)).with(component!(Animator, graph: "graph"))])
        .with("graph", states)
        .with("ramp", clip(1.0, &[], [x(0.0, 1.0)]))
        .with("ten", clip(1.0, &[], [x(10.0, 10.0), track("Sprite.flip_x", [(0.0, true)])]))
        .with("hundred", clip(1.0, &[], [x(100.0, 100.0)]))
        .with("edges", clip(1.0, &[(0.0, "first"), (1.0, "last")], []))
        .with("pose", clip(0.0, &[], [track("Transform.position.x", [(0.0, 7.0)])]))
}

pub fn actor(states: impl IntoIterator<Item = StateDef>, links: impl IntoIterator<Item = LinkDef>) -> (World, Entity) {
    actor_with([], states, links)
}

pub fn actor_with<const N: usize>(
    clips: [(&str, Clip); N],
    states: impl IntoIterator<Item = StateDef>,
    links: impl IntoIterator<Item = LinkDef>,
) -> (World, Entity) {
    let bundle = actor_bundle(graph([layer(states, links)]));
    let world = clips.into_iter().fold(bundle, |bundle, (path, clip)| bundle.with(path, clip)).world();
    let hero = world.the("hero");
    (world, hero)
}

pub fn abc() -> [StateDef; 3] {
    [looping("A", "ramp"), looping("B", "ten"), looping("C", "hundred")]
}

pub fn fading(fade: f64, link: LinkDef) -> LinkDef {
    LinkDef { fade, ..link }
}

pub fn at_point(at: f64, link: LinkDef) -> LinkDef {
    LinkDef { at: Some(at), ..link }
}

pub fn by_n(state: StateDef) -> StateDef {
    StateDef { speed_by: "n".into(), ..state }
}

/// By `n`, with the clips at 0, 1 and so on.
pub fn blend(name: &str, clips: &[&str]) -> StateDef {
    let parts = clips.iter().enumerate().map(|(index, clip)| part(clip, index as f64, 0.0));
    mixing(name, Mix::Blend1d { by: "n".into() }, parts)
}

pub fn marked(length: f64, markers: &[(f64, &str)]) -> Clip {
    let markers = markers.iter().map(|(time, name)| (seconds(*time), (*name).into())).collect();
    Clip { markers, ..clip(length, &[], []) }
}

/// Sets `n`, and plays on.
pub fn play_at(world: &mut World, n: f64, duration: f64) -> Vec<String> {
    world.set(world.the("hero"), "n", n).unwrap();
    world.play(duration)
}

/// The time of each clip that shows, the current state's first.
#[track_caller]
pub fn assert_times(world: &World, expected: &[f64]) {
    let layer = world.status(world.the("hero")).remove(0);
    let clips = [layer.current].into_iter().chain(layer.outgoing).flat_map(|state| state.clips);
    assert_eq!(clips.map(|clip| (clip.time.seconds() * 1e6).round() / 1e6).collect::<Vec<_>>(), expected);
}

pub fn x(world: &World) -> f64 {
    world.number("hero", "Transform.position.x")
}
