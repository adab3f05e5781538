//! States inside states.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::{GraphDef, LinkDef, StateDef, SubGraph, VariableDef};
use myrio_runtime::{Action, Registry, World};

fn jump() -> StateDef {
    group("Jump", [times("Rise", "ramp", 1), times("Land", "ten", 1)], [at_point(1.0, link("Rise", "Land", ""))])
}

fn from_file(name: &str, path: &str) -> StateDef {
    StateDef { sub_graph: Some(SubGraph::File(path.into())), ..no_motion(name) }
}

fn without_finished(mut events: Vec<String>) -> Vec<String> {
    events.retain(|event| !event.contains("finished"));
    events
}

#[test]
fn a_sub_graph_is_entered_before_its_states_and_left_after_its_last() {
    let links = [link("A", "Jump", "go"), fading(0.5, at_point(1.0, link("Jump", "A", "")))];
    let (mut world, hero) = actor([looping("A", "hundred"), jump()], links);
    world.play(1.0);
    world.fire(hero, "go").unwrap();
    assert_eq!(world.play(0.5), ["1 exit A", "1 enter Jump", "1 enter Jump/Rise"]);
    assert_eq!(&**world.state(hero).unwrap(), "Jump/Rise");
    assert_eq!(
        without_finished(world.play(5.0)),
        ["2 exit Jump/Rise", "2 enter Jump/Land", "3 enter A", "3.5 exit Jump/Land", "3.5 exit Jump"]
    );
}

#[test]
fn an_outer_link_leaves_any_state_inside_and_is_tried_first() {
    let inner = group("G", abc(), [link("*", "B", "go"), link("A", "C", "go")]);
    let (mut world, hero) = actor([inner, looping("Out", "ten")], [link("G", "Out", "go")]);
    world.play(1.0);
    world.fire(hero, "go").unwrap();
    assert_eq!(world.play(0.0), ["1 exit G/A", "1 exit G", "1 enter Out"]);
}

#[test]
fn a_sub_graph_entered_while_it_fades_out_exits_first() {
    let (mut world, hero) = actor([jump(), looping("A", "ten")], []);
    world.play(0.5);
    world.cross_fade(hero, "A", 9.0).unwrap();
    world.play(0.5);
    world.cross_fade(hero, "Jump/Land", 0.5).unwrap();
    assert_eq!(world.play(0.5), ["1 exit Jump/Rise", "1 exit Jump", "1 enter Jump", "1 enter Jump/Land", "1.5 exit A"]);
}

#[test]
fn a_sub_graph_that_is_only_passed_through_still_enters_before_it_exits() {
    let states = [looping("A", "ten"), group("G", [no_motion("Choose")], []), looping("B", "ten")];
    let (mut world, hero) = actor(states, [link("A", "G", "go"), link("G", "B", "")]);
    world.play(1.0);
    world.fire(hero, "go").unwrap();
    assert_eq!(
        world.play(0.0),
        ["1 exit A", "1 enter G", "1 enter G/Choose", "1 exit G/Choose", "1 exit G", "1 enter B"]
    );
}

#[test]
fn an_any_state_link_to_a_sub_graph_is_not_taken_inside_it() {
    let (mut world, hero) = actor([looping("A", "ten"), jump()], [link("*", "Jump", "a")]);
    world.set(hero, "a", true).unwrap();
    assert_eq!(without_finished(world.play(9.0))[4..], ["1 exit Jump/Rise", "1 enter Jump/Land"]);
}

#[test]
fn a_file_shares_variables_by_name_and_can_be_used_twice() {
    let mut inner = graph([layer(abc(), [link("A", "B", "a && own > 1")])]);
    inner.variables.push(("own".into(), VariableDef::Number(2.0)));
    let outer = graph([layer([from_file("One", "inner"), from_file("Two", "inner")], [link("One/B", "Two", "")])]);
    let mut world = actor_bundle(outer).with("inner", inner).world();
    world.set(world.the("hero"), "a", true).unwrap();
    world.play(0.0);
    assert_eq!(&**world.state(world.the("hero")).unwrap(), "Two/B");
    assert_eq!(world.variables(world.the("hero")).len(), 6);
}

#[test]
fn mistakes_in_sub_graphs_are_faults() {
    let using = |inner: GraphDef| actor_bundle(graph([layer([from_file("G", "inner")], [])])).with("inner", inner);
    let clashing = GraphDef { variables: vec![("a".into(), VariableDef::Number(0.0))], ..graph([layer(abc(), [])]) };
    assert_eq!(using(clashing).fault_codes(), ["bad-value"]);
    assert_eq!(using(graph([layer(abc(), []), layer(abc(), [])])).fault_codes(), ["bad-value"]);
    assert_eq!(using(graph([layer([from_file("H", "graph")], [])])).fault_codes(), ["graph-cycle"; 2]);
    let codes = |state: StateDef, link: Option<LinkDef>| {
        actor_bundle(graph([layer([state, looping("A", "ten")], link)])).fault_codes()
    };
    assert_eq!(codes(group("G", [], []), None), ["bad-value"]);
    assert_eq!(codes(jump(), Some(link("A", "Land", "go"))), ["unknown-state"]);
    let round = group("G", [looping("A", "ten")], [link("A", "A", "go")]);
    assert_eq!(codes(round, Some(at_point(1.0, link("G", "A", "")))), ["bad-value"]);
}

#[test]
fn sub_graphs_that_nest_too_deep_or_multiply_are_refused() {
    let nested = |depth| (0..depth).fold(looping("A", "ten"), |inner, _| group("G", [inner], []));
    assert_eq!(actor_bundle(graph([layer([nested(65)], [])])).fault_codes(), ["limit"]);
    let doubling =
        |level: usize| graph([layer(["L", "R"].map(|name| from_file(name, &format!("g{}", level + 1))), [])]);
    let bundle =
        (1..40).fold(actor_bundle(doubling(0)), |bundle, level| bundle.with(&format!("g{level}"), doubling(level)));
    let world = World::draft(&bundle.with("g40", graph([layer(abc(), [])])), &Registry::new());
    assert_eq!(world.faults().map(|fault| fault.code).collect::<Vec<_>>(), ["limit"]);
}

#[test]
fn what_one_state_of_a_file_holds_is_counted_for_each_use() {
    let fire = Action::Fire { entity: "hero".into(), trigger: "go".into() };
    let inner = graph([layer([StateDef { on_exit: vec![fire; 10_000], ..looping("A", "ten") }], [])]);
    let uses = (0..100).map(|index| from_file(&format!("G{index}"), "inner"));
    let bundle = actor_bundle(graph([layer(uses, [])])).with("inner", inner);
    let world = World::draft(&bundle, &Registry::new());
    assert_eq!(world.faults().map(|fault| fault.code).collect::<Vec<_>>(), ["limit"]);
    assert_mentions(&world.faults().next().unwrap().message, "counted once for each use");
}
