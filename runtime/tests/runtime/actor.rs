//! One entity with a graph, whose clips key its x.

use crate::support::*;
use myrio_runtime::graph::{GraphDef, LinkDef, StateDef};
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
    let world = actor_bundle(graph([layer(states, links)])).world();
    let hero = world.the("hero");
    (world, hero)
}

pub fn abc() -> [StateDef; 3] {
    [looping("A", "ramp"), looping("B", "ten"), looping("C", "hundred")]
}

pub fn fading(fade: f64, link: LinkDef) -> LinkDef {
    LinkDef { fade, ..link }
}

pub fn x(world: &World) -> f64 {
    world.number("hero", "Transform.position.x")
}
