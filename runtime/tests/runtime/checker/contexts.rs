//! What scenes, scripts and other graphs change about a graph's findings.

use super::*;
use myrio_runtime::asset::ScriptAsset;
use myrio_runtime::components::Block;
use myrio_runtime::{Fields, Table, Value};

fn from_file(name: &str, path: &str) -> StateDef {
    StateDef { sub_graph: Some(SubGraph::File(path.into())), ..no_motion(name) }
}

#[test]
fn animators_and_detectors_reach_the_states_that_they_name() {
    let started = scene([entity("x").with(component!(Animator, graph: "graph", start: "B"))]);
    let bundle = one_layer(abc(), []).with("started", started);
    assert_mentions(only("unreachable-state", &bundle), "\"C\"");
    assert_none("unreachable-state", &bundle.with("block", scene([entity("x").with(component!(Detector, play: "C"))])));
}

#[test]
fn a_script_uses_the_names_in_its_string_literals() {
    let source = r#"
        // Don't play "C".
        let quote = '"'; let text = "\\\" // "; /* "C" */
        fn start() { play("B"); print(`${variable("n") / 2}`); fire(`go`); set("a", hit); variable("b") }
    "#;
    let script = ScriptAsset { table: Table { name: "Main".into(), ..Block::table().clone() }, source: source.into() };
    let bundle = one_layer(abc(), []).with("main.rhai", script);
    assert_mentions(only("unreachable-state", &bundle), "\"C\"");
    assert_mentions(only("unused-variable", &bundle), "\"hit\"");
}

#[test]
fn a_sub_graph_file_is_at_fault_only_if_it_is_in_every_host() {
    let inner = graph([layer(abc(), [link("A", "B", "go")])]);
    let host = |links: &[LinkDef]| graph([layer([from_file("G", "inner"), looping("Out", "ten")], links.to_vec())]);
    let in_inner = |bundle: &Bundle| {
        let own = faults(bundle).into_iter().filter(|fault| &*fault.file == "inner");
        own.map(|fault| fault.code).filter(|code| *code != "unused-variable").collect::<Vec<_>>()
    };
    let beating = actor_bundle(host(&[link("G", "Out", "go"), link("Out", "G/C", "hit")])).with("inner", inner);
    assert_eq!(in_inner(&beating), ["shadowed-link", "unreachable-state"]);
    assert_eq!(in_inner(&beating.clone().with("other", host(&[]))), NO_EVENTS);
    let direct = scene([entity("x").with(component!(Animator, graph: "inner"))]);
    assert_eq!(in_inner(&beating.clone().with("direct", direct)), NO_EVENTS);
    let unused = |bundle: &Bundle| {
        let of_a = found("unused-variable", bundle).into_iter().filter(|fault| fault.message.contains("\"a\""));
        of_a.map(|fault| fault.file.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(unused(&beating), ["graph", "inner"]);
    assert_eq!(unused(&beating.with("other", host(&[link("G", "Out", "a")]))), ["graph"]);
}

#[test]
fn a_loop_in_a_file_that_is_used_twice_is_reported_once() {
    let inner = graph([layer(abc(), [link("A", "B", "a"), link("B", "A", "b")])]);
    let bundle = one_layer([from_file("G", "inner"), from_file("H", "inner")], []).with("inner", inner);
    assert_eq!(&*only("endless-loop", &bundle).file, "inner");
}

#[test]
fn a_graph_is_checked_with_the_clips_that_its_animators_play() {
    let replacing = |written: &str, played: &str| {
        let clips = Value::Map(vec![(written.into(), played.into())]);
        let hero = entity("hero").with(component!(Animator, graph: "graph", clips: clips));
        one_layer([looping("A", written)], [at(1.0, link("A", "A", ""))]).with("main", scene([hero]))
    };
    only("endless-loop", &replacing("ramp", "pose"));
    assert_none("endless-loop", &replacing("pose", "ramp"));
}
