//! Recorded play, wound back and played on.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::GraphDef;
use myrio_runtime::recording::Recording;
use myrio_runtime::{Bundle, Flicks, Input, Value};

fn toggle(fade: f64) -> GraphDef {
    let links = [fading(fade, link("A", "B", "go")), link("B", "A", "go")];
    graph([layer([looping("A", "edges"), by_n(looping("B", "ramp"))], links)])
}

fn game() -> Bundle {
    actor_bundle(toggle(0.5))
}

fn record() -> Recording {
    Recording::new(game().world(), Recording::DEFAULT_BUDGET)
}

fn go() -> Input {
    Input::Fire { entity: "hero".into(), trigger: "go".into() }
}

fn set_n(n: f64) -> Input {
    Input::Set { entity: "hero".into(), variable: "n".into(), value: n.into() }
}

fn state(recording: &Recording) -> &str {
    recording.world().state(recording.world().the("hero")).unwrap()
}

#[test]
fn seeking_gives_the_world_that_was_there_in_any_order_and_across_edits() {
    let (mut recording, mut moments) = (record(), Vec::new());
    for frame in 0..101 {
        recording.step(seconds(0.1));
        if frame % 15 == 4 {
            recording.replace_assets(vec![("graph".into(), toggle(f64::from(frame) / 20.0).into())]);
            recording.replace_assets(vec![(format!("new{frame}").into(), clip(1.0, &[], []).into())]);
        }
        moments.push((recording.world().time(), recording.world().save(), x(recording.world())));
        recording.input(if frame % 3 == 0 { go() } else { set_n(f64::from(frame % 7 - 3)) });
    }
    recording.step(seconds(0.1));
    for stride in [100, 1, 37] {
        for (time, saved, shown) in (1..101).map(|index| &moments[index * stride % 101]) {
            recording.seek(*time).unwrap();
            assert!(recording.world().save() == *saved && x(recording.world()) == *shown, "at {time:?}");
        }
    }
}

#[test]
fn playing_on_replays_what_was_recorded_and_returns_only_new_events() {
    let mut recording = record();
    recording.step(seconds(1.5));
    recording.input(go());
    recording.step(seconds(0.25));
    recording.seek(seconds(0.5)).unwrap();
    assert_eq!(state(&recording), "A");
    assert_eq!(recording.step(seconds(2.0)).iter().map(line).collect::<Vec<_>>(), ["2 exit A"]);
}

#[test]
fn an_input_at_the_very_end_outlives_a_look_back() {
    let mut recording = record();
    recording.step(seconds(1.5));
    recording.input(go());
    assert!(recording.has_waiting_input());
    recording.seek(seconds(0.5)).unwrap();
    recording.step(seconds(2.0));
    assert_eq!(state(&recording), "B");
}

#[test]
fn an_input_after_seeking_back_drops_the_future() {
    let mut recording = record();
    recording.step(seconds(2.0));
    recording.input(go());
    recording.step(seconds(2.0));
    recording.seek(seconds(1.25)).unwrap();
    recording.input(set_n(2.0));
    assert_eq!(recording.span(), (Flicks::ZERO, seconds(1.25)));
    recording.step(seconds(3.0));
    assert_eq!(state(&recording), "A");
    assert_eq!(recording.inputs().unwrap(), [(seconds(1.25) + Flicks(1), set_n(2.0))]);
    assert_eq!(recording.timeline().lanes("hero").unwrap().layers[&0].len(), 1);
}

#[test]
fn the_inputs_give_a_fresh_world_the_events_of_the_timeline() {
    let mut recording = record();
    for input in [set_n(2.0), go(), go(), set_n(-1.0), go()] {
        recording.input(input);
        recording.step(seconds(0.75));
    }
    let (mut fresh, lanes) = (game().world(), recording.timeline().lanes("hero").unwrap());
    recording.inputs().unwrap().into_iter().for_each(|(time, input)| fresh.schedule(time, input));
    assert_eq!(fresh.step(seconds(3.75)), lanes.events);
    let after = |time| seconds(time) + Flicks(1);
    let stints: Vec<_> = lanes.layers[&0].iter().map(|(time, stint)| (*time, &*stint.state)).collect();
    assert_eq!(stints, [(Flicks::ZERO, "A"), (after(0.75), "B"), (after(1.5), "A"), (after(3.0), "B")]);
    assert_eq!(lanes.layers[&0][1].1.fade.unwrap().length, seconds(0.5));
    assert_eq!(lanes.variables["n"], [(after(0.0), 2.0.into()), (after(2.25), (-1.0).into())]);
    assert_eq!(lanes.variables["go"][0], (after(0.75), Value::None));
}

#[test]
fn old_play_is_forgotten_to_stay_within_the_budget() {
    const BUDGET: usize = 100_000;
    let door = scene([entity("house"), entity("door").under("house").with(component!(Animator, graph: "still"))]);
    let entities = [entity("hero").with(component!(Animator, graph: "graph")), entity("home").instance_of("house")];
    let game =
        game().with("main", scene(entities)).with("house", door).with("still", graph([layer([no_motion("Shut")], [])]));
    let (mut recording, mut moments) = (Recording::new(game.world(), BUDGET), Vec::new());
    for _ in 0..3000 {
        recording.input(go());
        recording.step(seconds(0.02));
        moments.push((recording.world().time(), recording.world().save()));
        assert!(recording.bytes() <= BUDGET, "{} bytes", recording.bytes());
    }
    let (start, end) = recording.span();
    assert!(start > Flicks::ZERO && end - start > Flicks::SECOND && recording.inputs().is_none());
    assert_eq!(&*recording.timeline().lanes("home/door").unwrap().layers[&0][0].1.state, "Shut");
    for (time, saved) in moments.iter().rev().take_while(|(time, _)| *time >= start) {
        recording.seek(*time).unwrap();
        assert!(recording.world().save() == *saved);
    }
    recording.seek(Flicks::ZERO).unwrap();
    assert_eq!(recording.world().time(), start);
}
