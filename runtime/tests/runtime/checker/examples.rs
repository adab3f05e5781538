//! Each finding, and what comes close to it.

use super::*;
use myrio_runtime::graph::{GraphDef, LayerDef, Mix, MixPart, MotionDef, VariableDef};
use myrio_runtime::place;

fn once_b_c() -> [StateDef; 3] {
    [times("A", "ramp", 1), looping("B", "ten"), looping("C", "hundred")]
}

#[test]
fn a_sound_graph_has_no_finding() {
    let playing = ["Idle", "Run", "Fall", "Die"].map(|name| looping(name, "ramp"));
    let shots = ["Punch", "Kick", "Hurt"].map(|name| times(name, "ramp", 1));
    let links = [
        link("*", "Die", "a"),
        link("*", "Hurt", "hit"),
        link("*", "Fall", "b"),
        link("Die", "Idle", "!a"),
        link("Fall", "Idle", "!b"),
        link("Idle", "Run", "n > 0.1"),
        link("Run", "Idle", "n <= 0.1"),
        link("Idle", "Branch", "go && !a"),
        link("Branch", "Kick", "n < 0"),
        link("Branch", "Punch", ""),
        at(0.6, link("Punch", "Kick", "go")),
        at(1.0, LinkDef { from: ["Punch", "Kick", "Hurt"].map(Into::into).into(), ..link("", "Idle", "") }),
    ];
    assert_eq!(faults(&one_layer(playing.into_iter().chain(shots).chain([no_motion("Branch")]), links)), []);
}

#[test]
fn a_condition_that_can_never_hold() {
    let fault = only("impossible-condition", &one_layer(abc(), [link("A", "B", "n > 5 && n < 3")]));
    assert_eq!((&*fault.file, fault.is_error()), ("graph", false));
    assert_eq!(fault.place, place!["layers", 0, "links", 0, "when"]);
    for when in ["a && !a", "1 > 2", "n < n", "n >= 3 && n <= 3 && n != 3", "go && !(a || !a)"] {
        let bundle = one_layer(abc(), [link("A", "B", when)]);
        only("impossible-condition", &bundle);
        assert_none("shadowed-link", &bundle);
    }
    for when in ["n > 5 || n < 3", "n >= 3 && n <= 3", "n > 3 && n < 3.001", "n <= n", "n >= 0 && n <= -0"] {
        assert_none("impossible-condition", &one_layer(abc(), [link("A", "B", when)]));
    }
}

#[test]
fn a_link_that_earlier_ones_beat() {
    let fault = only("shadowed-link", &one_layer(abc(), [link("A", "B", "n > 1"), link("A", "C", "n > 5 && a")]));
    assert_eq!(fault.place, place!["layers", 0, "links", 1]);
    assert_mentions(&fault, "A → C is never taken: whenever it is open, A → B comes first and wins");
    assert_mentions(&fault, "for example when n = 6, a = true;");
    let together = |low| [link("A", "B", "b"), link("A", "B", low), link("*", "C", "n > 2"), link("A", "C", "a")];
    assert_mentions(only("shadowed-link", &one_layer(abc(), together("n <= 2"))), "Any state → C or A → B comes");
    assert_none("shadowed-link", &one_layer(abc(), together("n < 2")));
}

#[test]
fn a_link_from_several_states_must_be_beaten_in_all() {
    let both = LinkDef { from: vec!["A".into(), "B".into()], ..link("", "C", "go && a") };
    assert_none("shadowed-link", &one_layer(abc(), [link("A", "B", "go"), both.clone()]));
    only("shadowed-link", &one_layer(abc(), [link("A", "B", "go"), link("B", "A", "go"), both]));
    // In B the first holds the state, unless it has a Trigger.
    only("shadowed-link", &one_layer(abc(), [link("*", "B", "a"), link("*", "C", "a")]));
    assert_none("shadowed-link", &one_layer(abc(), [link("*", "B", "go"), link("*", "C", "go")]));
}

#[test]
fn an_earlier_exit_point_beats_a_later_one_only_if_it_cannot_be_missed() {
    let exits = |when| vec![at(0.5, link("A", "B", when)), at(0.8, link("A", "C", "a"))];
    assert_none("shadowed-link", &one_layer(abc(), exits("a")));
    only("shadowed-link", &one_layer(once_b_c(), exits("a")));
    assert_mentions(only("shadowed-link", &one_layer(abc(), exits(""))), "A → B always leaves \"A\" before");
    let back = || link("B", "A", "go");
    for (entering, count) in [
        (LinkDef { offset: 0.6, ..back() }, 0),
        (LinkDef { offset: 0.4, ..back() }, 1),
        (LinkDef { sync: true, ..back() }, 0),
        (locking(0.6, back()), 0),
        (locking(0.4, back()), 1),
    ] {
        assert_eq!(found("shadowed-link", &one_layer(abc(), [exits(""), vec![entering]].concat())).len(), count);
    }
    let [a, b, c] = abc();
    assert_none("shadowed-link", &one_layer([StateDef { speed_by: "n".into(), ..a }, b, c], exits("")));
}

#[test]
fn a_loop_that_takes_no_time_is_an_error_that_still_plays() {
    let bundle = one_layer(abc(), [link("A", "B", "n > 1"), link("B", "C", "a"), fading(0.3, link("C", "A", "n < 2"))]);
    let fault = only("endless-loop", &bundle);
    assert!(fault.is_error());
    assert_eq!(fault.place, place!["layers", 0, "links", 2]);
    assert_mentions(&fault, "A → B, B → C, C → A would go round");
    assert_mentions(&fault, "for example when n = 1.5, a = true;");
    assert_eq!(bundle.world().faults().count(), 0);
    let through_any = one_layer(abc(), [link("*", "B", "a"), link("B", "A", "b")]);
    assert_mentions(only("endless-loop", &through_any), "A → B (any state), B → A");
    let two = [link("A", "B", ""), link("B", "A", "a"), link("C", "C", "b")];
    assert_eq!(found("endless-loop", &one_layer(abc(), two)).len(), 2);
}

#[test]
fn what_breaks_a_loop_and_what_does_not() {
    let back = |when| link("B", "A", when);
    let early = |fade| LinkDef { end_with_clip: true, fade, ..back("") };
    for (links, count) in [
        (vec![back("!a")], 0),
        (vec![back("go")], 0),
        (vec![back("go || b")], 1),
        (vec![at(1.0, back(""))], 0),
        (vec![locking(0.1, back(""))], 0),
        (vec![locking(0.0, back(""))], 1),
        (vec![link("B", "C", "a"), back("")], 0),
        (vec![early(0.9)], 0),
        (vec![early(1.0)], 1),
    ] {
        let bundle = one_layer(abc(), [link("A", "B", "a")].into_iter().chain(links.clone()));
        assert_eq!(found("endless-loop", &bundle).len(), count, "{links:?}");
    }
    let past_the_exit = |offset| [at(0.5, link("A", "B", "")), LinkDef { offset, ..back("") }];
    only("endless-loop", &one_layer(once_b_c(), past_the_exit(0.6)));
    assert_none("endless-loop", &one_layer(once_b_c(), past_the_exit(0.4)));
    let rewind = || LinkDef { offset: 0.8, ..at(0.8, link("A", "A", "")) };
    only("endless-loop", &one_layer(abc(), [rewind()]));
    assert_none("endless-loop", &one_layer(abc(), [rewind(), at(0.5, link("A", "B", ""))]));
    let round = || [locking(0.5, link("A", "B", "")), at(1.0, back(""))];
    only("endless-loop", &one_layer([no_motion("A"), no_motion("B")], round()));
    assert_none("endless-loop", &one_layer([looping("A", "pose"), no_motion("B")], round()));
}

#[test]
fn a_state_that_an_any_state_link_leaves_at_once() {
    let waving = |entering| one_layer(abc(), [link("*", "A", "n == 0"), entering]);
    let fault = only("left-at-once", &waving(link("A", "B", "go && n == 0")));
    assert_eq!(fault.place, place!["layers", 0, "states", 1]);
    assert_mentions(&fault, "whenever A → B enters \"B\", Any state → A leaves it");
    assert_mentions(&fault, "for example when n = 0, go is fired;");
    assert_none("left-at-once", &waving(link("A", "B", "go")));
    assert_none("left-at-once", &waving(locking(0.5, link("A", "B", "go && n == 0"))));
    only("left-at-once", &one_layer(abc(), [link("*", "B", "hit"), link("*", "A", "")]));
    assert_none("left-at-once", &one_layer(abc(), [link("*", "B", "a"), link("*", "A", "")]));
}

#[test]
fn a_trigger_that_expires_before_its_exit_point() {
    let fault = only("expiring-trigger", &one_layer(abc(), [at(0.9, link("A", "B", "go"))]));
    assert_eq!(fault.place, place!["layers", 0, "links", 0]);
    assert_mentions(&fault, "A → B waits 0.9 s for its exit point, but \"go\" stays set for only 0.15 s");
    assert_none("expiring-trigger", &one_layer(abc(), [at(0.15, link("A", "B", "go"))]));
    assert_none("expiring-trigger", &one_layer(abc(), [at(0.9, link("A", "B", "go || a"))]));
    only("expiring-trigger", &one_layer(abc(), [at(0.9, link("A", "B", "go || hit"))]));
    let footfalls = (1..=8).map(|step| at(f64::from(step) / 8.0, link("A", "B", "go")));
    assert_none("expiring-trigger", &one_layer(abc(), footfalls));
    let mut patient = graph([layer(abc(), [at(0.9, link("A", "B", "go"))])]);
    patient.variables[3].1 = VariableDef::Trigger { buffer: 0.9 };
    assert_none("expiring-trigger", &actor_bundle(patient));
}

#[test]
fn a_combo_window_is_meant_to_ignore_early_presses() {
    let combo =
        |opens, closes| one_layer(once_b_c(), [at(opens, link("A", "B", "go")), at(closes, link("A", "C", ""))]);
    assert_none("expiring-trigger", &combo(0.6, 1.0));
    only("expiring-trigger", &combo(1.0, 1.0));
    only("expiring-trigger", &combo(0.6, 0.6));
}

#[test]
fn a_state_that_no_link_reaches() {
    let fault = only("unreachable-state", &one_layer(abc(), [link("A", "B", "go"), link("C", "A", "go")]));
    assert_eq!(fault.place, place!["layers", 0, "states", 2]);
    assert_mentions(&fault, "`by_code: true`");
    only("unreachable-state", &one_layer(abc(), [link("A", "B", "go"), link("A", "C", "go && a")]));
    let [a, b, c] = abc();
    let by_code = StateDef { by_code: true, ..b.clone() };
    assert_none("unreachable-state", &one_layer([a.clone(), by_code, c.clone()], [link("B", "C", "go")]));
    let nested = || [a.clone(), group("G", [b.clone(), c.clone()], [])];
    assert_mentions(only("unreachable-state", &one_layer(nested(), [])), "the sub-graph \"G\"");
    assert_mentions(only("unreachable-state", &one_layer(nested(), [link("A", "G/C", "go")])), "\"G/B\"");
}

#[test]
fn a_variable_that_nothing_reads() {
    let part = MixPart { motion: Some(MotionDef::Clip("ten".into())), weight_by: "b".into(), ..MixPart::default() };
    let blend =
        StateDef { motion: Some(MotionDef::Mix(Mix::Direct, vec![part])), speed_by: "n".into(), ..no_motion("A") };
    let states: GraphDef = graph([LayerDef { weight_by: "a".into(), ..layer([blend], [link("A", "A", "go")]) }]);
    assert_eq!(only("unused-variable", &actor_bundle(states)).place, place!["variables", "hit"]);
}

#[test]
fn a_typo_gets_a_hint_and_no_findings_that_follow_from_it() {
    let states = || ["Idle", "Walk", "Run"].map(|name| looping(name, "ramp"));
    for (typo, meant) in [(link("Idle", "Wlak", "a"), "Walk"), (link("Idle", "Walk", "hti"), "hit")] {
        let faults = faults(&one_layer(states(), [typo, link("Walk", "Run", "go")]));
        assert_eq!(faults.len(), 1, "{faults:#?}");
        assert_mentions(&faults[0], &format!("did you mean \"{meant}\"?"));
    }
    assert_mentions(only("unreachable-state", &one_layer(states(), [link("Idle", "Wlak", "a")])), "\"Run\"");
    // Without its clip, the state has no length.
    let lost = one_layer([looping("A", "gone")], [at(0.5, link("A", "A", "")), at(0.2, link("A", "A", "a"))]);
    assert_eq!(lost.all_fault_codes(), ["missing-file"]);
}
