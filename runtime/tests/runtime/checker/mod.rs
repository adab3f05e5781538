//! The logic checker: each finding by example, and against the real runtime on random graphs.

mod brute_force;
mod contexts;
mod examples;
mod random;
mod scale;
mod survey;

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::{LinkDef, MachineDef, StateDef, SubGraph};
use myrio_runtime::{Bundle, Fault, Registry, World};

fn faults(bundle: &Bundle) -> Vec<Fault> {
    World::checked(bundle, &Registry::new()).faults().cloned().collect()
}

fn found(code: &str, bundle: &Bundle) -> Vec<Fault> {
    faults(bundle).into_iter().filter(|fault| fault.code == code).collect()
}

#[track_caller]
fn only(code: &str, bundle: &Bundle) -> Fault {
    let mut found = found(code, bundle);
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

#[track_caller]
fn assert_none(code: &str, bundle: &Bundle) {
    assert_eq!(found(code, bundle), []);
}

fn one_layer(states: impl IntoIterator<Item = StateDef>, links: impl IntoIterator<Item = LinkDef>) -> Bundle {
    actor_bundle(graph([layer(states, links)]))
}

fn at(at: f64, link: LinkDef) -> LinkDef {
    LinkDef { at: Some(at), ..link }
}

fn locking(fade: f64, link: LinkDef) -> LinkDef {
    LinkDef { fade, interruptible: false, ..link }
}

fn group(name: &str, states: impl IntoIterator<Item = StateDef>, links: impl IntoIterator<Item = LinkDef>) -> StateDef {
    let machine: MachineDef = layer(states, links).machine;
    StateDef { sub_graph: Some(SubGraph::Inline(machine)), ..no_motion(name) }
}
