//! The checker against the real runtime, which is played with every value that matters.

use super::random::*;
use super::survey::*;
use super::*;
use myrio_runtime::graph::{GraphDef, VariableDef};
use myrio_runtime::{EventKind, Flicks, Step, place};
use std::collections::{BTreeMap, BTreeSet};

/// A world that is about to enter `state`, and has entered no other at this instant.
fn entering(graph: &GraphDef, state: &str) -> World {
    let hero = entity("hero").with(component!(Animator, graph: "graph", start: state));
    bare(graph.clone()).with("main", scene([hero])).world()
}

fn has_looped(world: &mut World, duration: f64) -> bool {
    world.step(seconds(duration)).iter().any(|event| event.kind == EventKind::Error)
}

#[test]
fn a_condition_is_impossible_exactly_if_no_values_open_its_link() {
    const GRID: [f64; 11] = [-3.0, -2.0, -1.0, 0.0, 0.25, 0.5, 0.75, 1.0, 2.0, 3.0, 4.0];
    let dice = &mut Dice(1);
    let mut condition = || [(); 5].map(|()| dice.condition(2, &["x", "y", "z"], &["a"])).join(" && ");
    let layers = (0..400).map(|_| layer([no_motion("A"), no_motion("B")], [link("A", "B", &condition())]));
    let mut graph = graph(layers);
    graph.variables.extend(["x", "y", "z"].map(|name| (name.into(), VariableDef::Number(0.0))));
    let mut world = World::checked(&bare(graph), &Registry::new());
    let impossible = world.faults().filter(|fault| fault.code == "impossible-condition");
    let impossible: BTreeSet<_> = impossible.map(|fault| fault.place[1].clone()).collect();
    let hero = world.the("hero");
    for case in 0..2 * 11 * 11 * 11 {
        let numbers = [("x", case / 2), ("y", case / 22), ("z", case / 242)];
        numbers.into_iter().for_each(|(name, digits)| world.set(hero, name, GRID[digits % 11]).unwrap());
        world.set(hero, "a", case % 2 == 1).unwrap();
        world.step(Flicks::ZERO);
    }
    let stuck = world.status(hero).into_iter().filter(|layer| &*layer.current.name == "A");
    assert_eq!(stuck.map(|layer| Step::Index(layer.layer)).collect::<BTreeSet<_>>(), impossible);
    assert!((50..350).contains(&impossible.len()), "{}", impossible.len());
}

#[test]
fn a_loop_is_reported_exactly_if_play_can_meet_one() {
    let mut counts = [0; 2];
    for (seed, class) in (0..600).zip(CLASSES.into_iter().cycle()) {
        let graph = random_graph(seed, class);
        let faults = found("endless-loop", &bare(graph.clone()));
        for fault in &faults {
            // An exit point may have to be reached with other values first.
            let loops_from = |state: &&str, (wait, before): (f64, Values)| {
                let mut world = entering(&graph, state);
                if wait > 0.0 {
                    before.apply(&mut world, Flicks::ZERO);
                }
                Values::of(fault).apply(&mut world, seconds(wait));
                world
                    .step(seconds(2.0))
                    .iter()
                    .any(|event| event.kind == EventKind::Error && event.time >= seconds(wait))
            };
            let waits = if class == Class::Wild { &[0.0, 0.25, 0.5, 0.75][..] } else { &[0.0] };
            let mut starts = waits.iter().flat_map(|wait| Values::all().map(|before| (*wait, before)));
            let states = || STATES.iter().filter(|state| fault.message.contains(&format!("{state} →")));
            assert!(
                starts.any(|start| states().any(|state| loops_from(state, start))),
                "seed {seed}: {fault}\n{graph:?}"
            );
        }
        // Play also stops at a state that it enters twice, though an offset or a lock would have ended the loop.
        for state in STATES.into_iter().filter(|_| faults.is_empty() && class != Class::Wild) {
            let mut world = entering(&graph, state);
            let fresh = world.save();
            for values in Values::all() {
                world.restore(&fresh).unwrap();
                values.apply(&mut world, Flicks::ZERO);
                assert!(!has_looped(&mut world, 2.0), "seed {seed}: {values:?}");
            }
        }
        counts[usize::from(faults.is_empty())] += 1;
    }
    assert!(counts.iter().all(|count| *count > 100), "{counts:?}");
}

#[test]
fn links_and_states_are_of_no_use_exactly_if_play_finds_none() {
    let mut counts = BTreeMap::<_, usize>::new();
    for (seed, class) in (0..1000).zip(CLASSES.into_iter().cycle()) {
        let mut graph = random_graph(seed, class);
        let links = tag_links(&mut graph);
        let (bundle, is_exact) = (bare(graph), class <= Class::Timed);
        let faults = faults(&bundle);
        let Some(moves) = survey(&bundle) else { continue };
        let mut compare = |codes: &[&'static str], played: Vec<Vec<Step>>, is_exact: bool| {
            let own = faults.iter().filter(|fault| codes.contains(&fault.code));
            let place = |fault: &Fault| fault.place.strip_suffix(&place!["when"][..]).unwrap_or(&fault.place).to_vec();
            let (reported, played): (BTreeSet<_>, _) = (own.clone().map(place).collect(), BTreeSet::from_iter(played));
            let agrees = if is_exact { reported == played } else { reported.is_subset(&played) };
            assert!(agrees, "seed {seed}, {codes:?}: reported {reported:?}, but play gives {played:?}\n{links:?}");
            own.for_each(|fault| *counts.entry(fault.code).or_default() += 1);
            reported
        };

        let is_taken = |tag: usize| moves.iter().any(|taken| taken.link == tag || taken.later.contains(&tag));
        // From a set, a link never leaves its target, so it may leave nothing.
        let leaves = |link: &LinkDef| link.from.len() == 1 || link.from.iter().any(|from| !from.starts_with(&*link.to));
        let is_impossible = |tag| faults.iter().any(|fault| fault.place.split_last().unwrap().1 == link_place(tag));
        let dead = (0..links.len()).filter(|tag| !is_taken(*tag) && (leaves(&links[*tag]) || is_impossible(*tag)));
        compare(&["shadowed-link", "impossible-condition"], dead.map(link_place).collect(), is_exact);

        let mut reached = BTreeSet::from(["A"]);
        for taken in STATES.iter().flat_map(|_| &moves) {
            reached.extend(reached.contains(taken.from).then_some(&*taken.to));
        }
        let lost = match reached.iter().any(|state| state.starts_with('G')) {
            true => &STATES[..],
            false => &["B", "G"],
        };
        let mut lost: Vec<_> =
            lost.iter().filter(|state| !reached.contains(*state)).map(|state| state_place(state)).collect();
        if !is_exact {
            lost.extend(["G/C", "G/D"].into_iter().filter(|state| !reached.contains(state)).map(state_place));
        }
        compare(&["unreachable-state"], lost, is_exact);

        // The states that some link enters only for them to be left in such a way.
        let always_left = |is_left: &dyn Fn(&Move) -> bool| {
            let is_futile = |taken: &&Move| moves.iter().filter(|other| other.link == taken.link).all(is_left);
            moves.iter().filter(is_futile).map(|taken| state_place(&taken.to)).collect::<Vec<_>>()
        };
        let mut brief = always_left(&|taken| taken.is_brief);
        // The survey does not see every link that offsets and speeds allow.
        let unseen =
            (0..links.len()).filter(|tag| class == Class::Wild && moves.iter().all(|taken| taken.link != *tag));
        let entry = |tag: usize| match &*links[tag].to {
            "G" | "C" => "G/C",
            "D" => "G/D",
            other => other,
        };
        brief.extend(unseen.map(entry).map(state_place));
        let reported = compare(&["left-at-once"], brief, false);
        let is_plain = |link: &LinkDef| link.is_from_any() && link.at.is_none() && !link.when.contains("go");
        let by_any = always_left(&|taken| {
            taken.is_brief && taken.shows && taken.later.first().is_some_and(|next| is_plain(&links[*next]))
        });
        assert!(class != Class::Untimed || by_any.iter().all(|state| reported.contains(state)), "seed {seed}");
    }
    assert!(counts.len() == 4 && counts.values().all(|count| *count >= 10), "{counts:?}");
}

#[test]
fn a_trigger_is_said_to_expire_exactly_if_one_fired_on_entry_does() {
    for (buffer, exit, speed) in (0..75).map(|case| ([0.0, 0.25, 0.5][case % 3], case / 3 % 5, case / 15)) {
        let [a, b, _] = abc();
        let a = StateDef { speed: [1.0, 2.0, 0.5, -1.0, 3.0][speed], ..a };
        let mut graph = graph([layer([a, b], [at([0.125, 0.25, 0.5, 0.75, 1.0][exit], link("A", "B", "go"))])]);
        graph.variables[3].1 = VariableDef::Trigger { buffer };
        let bundle = actor_bundle(graph);
        let mut world = bundle.world();
        world.fire(world.the("hero"), "go").unwrap();
        assert_eq!(world.play(5.0) == ["0 enter A"], !found("expiring-trigger", &bundle).is_empty());
    }
}
