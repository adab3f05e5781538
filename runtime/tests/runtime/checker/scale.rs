//! Large graphs get their findings, and questions that are too hard get none.

use super::random::Dice;
use super::*;
use myrio_runtime::graph::{GraphDef, VariableDef};

fn with_variables(mut graph: GraphDef, prefix: &str, count: usize, kind: VariableDef) -> GraphDef {
    graph.variables.extend((0..count).map(|index| (format!("{prefix}{index}").into(), kind)));
    graph
}

/// A sound graph of three links a state, ten any-state links and 25 variables, followed by `more`.
fn large(count: usize, more: &[LinkDef]) -> Bundle {
    let (dice, name) = (&mut Dice(7), |index: usize| format!("S{}", index % count));
    let mut links = vec![link("*", "S3", "hit")];
    for index in 0..9 {
        let (own, when) = (format!("Any{index}"), format!("f{index} && x{index} < -100"));
        links.extend([link("*", &own, &when), link(&own, &name(index * 7), &format!("!f{index}"))]);
    }
    for index in 0..count {
        let (here, number) = (name(index), |index: usize| format!("x{}", index % 10));
        let forwards = link(&here, &name(index + 1), &format!("{} > {index} && !a", number(index)));
        let back = format!("{} <= {} || a", number(index + 9), index.saturating_sub(1));
        let jump = format!("go && (f{} || n > {}) && b", dice.below(10), number(dice.below(10)));
        links.push(link(&here, &name(dice.below(count)), &jump));
        links.push(if index + 1 == count { at(1.0, forwards) } else { forwards });
        links.extend((index > 0).then(|| link(&here, &name(index - 1), &back)));
    }
    let names = (0..count - 9).map(name).chain((0..9).map(|index| format!("Any{index}")));
    let names = names.chain((count - 9..count).map(name));
    let graph = graph([layer(names.map(|name| looping(&name, "ramp")), [&links, more].concat())]);
    let graph = with_variables(graph, "f", 10, VariableDef::Boolean(false));
    actor_bundle(with_variables(graph, "x", 10, VariableDef::Number(0.0)))
}

#[test]
fn the_largest_graph_is_checked_to_its_end() {
    assert_eq!(large(500, &[]).all_fault_codes(), NO_EVENTS);
    let mistakes = [link("S9000", "S9000", "b"), link("S9900", "S1", "a && b")];
    assert_eq!(large(9990, &mistakes).all_fault_codes(), ["endless-loop", "shadowed-link"]);
}

#[test]
fn a_question_that_is_too_hard_gets_no_answer_and_the_rest_do() {
    // More pigeons than holes, which takes any case-by-case search exponential time to refute.
    let pigeons = |holes: usize| {
        let sits = |pigeon: usize, hole: usize| format!("p{}", pigeon * holes + hole);
        let somewhere = |pigeon| format!("({})", Vec::from_iter((0..holes).map(|hole| sits(pigeon, hole))).join("||"));
        let mut rules: Vec<_> = (0..=holes).map(somewhere).collect();
        for (one, other) in (0..=holes).flat_map(|one| (0..one).map(move |other| (one, other))) {
            rules.extend((0..holes).map(|hole| format!("!({} && {})", sits(one, hole), sits(other, hole))));
        }
        link("A", "B", &rules.join(" && "))
    };
    let graph = graph([layer(abc(), [pigeons(12), pigeons(3), link("B", "A", "")])]);
    let bundle = actor_bundle(with_variables(graph, "p", 13 * 12, VariableDef::Boolean(false)));
    assert_eq!(only("impossible-condition", &bundle).place[3], 1.into());
    assert_mentions(only("unreachable-state", &bundle), "\"C\"");
    assert_none("endless-loop", &bundle);
}
