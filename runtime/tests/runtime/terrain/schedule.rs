//! Items, joining a run, and corrections.

use super::detectors::trail;
use super::*;
use myrio_runtime::{Action, Context, FieldType, Fields, Input, ItemStatus, Registry, Schedule, ScheduledItem, Script};
use proptest::prelude::*;

/// A Unix time, to show that nothing depends on small numbers.
const START: f64 = 1_800_000_000.0;

/// Slots open 1.5 s and 7.5 s into each round of 10 s, and close a second later.
fn hunt(second_when: &str, actions: Vec<Action>) -> Bundle {
    let gate = |when: &str| component!(Detector, play: "Dive", fade: 0.2, z: 3, place: "AsAuthored", when: when, slot: "spot", appear: 0.5, hide: 1.5);
    let spot = || part_at("spot", 180.0, component!(Animator, graph: "flag"));
    let second = part_at("gate", 200.0, gate(second_when)).with(component!(Detector, actions: actions.to_value()));
    let items = Value::Map(vec![("bag".into(), "bag".into())]);
    and(
        trail([part_at("gate", 100.0, gate("")), spot()], [second, spot()]),
        "land",
        component!(Terrain, items: items, carry_actor: false),
    )
    .with("bag", scene([entity("bag").with(component!(Animator, graph: "bag graph"))]))
    .with(
        "bag graph",
        graph([layer([times("Appear", "pop", 1), looping("Idle", "rest"), times("Hide", "pop", 1)], [])]),
    )
    .with("flag", graph([layer([looping("Wave", "rest"), looping("Flap", "dive")], [link("Wave", "Flap", "go")])]))
    .with("pop", clip(0.25, &[], [track("Transform.scale.y", [(0.0, 0.0), (0.25, 1.0)])]))
}

fn schedule(length: f64, now: f64, items: &[(&str, f64)]) -> Schedule {
    let item = |&(id, time): &(&str, f64)| {
        let kind = if id.starts_with("egg") { "egg" } else { "bag" }.into();
        let status = if id.ends_with('!') { ItemStatus::Collected } else { ItemStatus::Pending };
        ScheduledItem { id: id.trim_end_matches('!').into(), time: START + time, kind, status }
    };
    Schedule { start: START, end: START + length, now: START + now, items: items.iter().map(item).collect() }
}

fn running(bundle: &Bundle, schedule: Schedule) -> World {
    let mut world = bundle.world();
    world.input(Input::Schedule(schedule)).unwrap();
    world
}

fn items(world: &mut World, seconds: f64) -> Vec<String> {
    of_kind(world.play(seconds), "item").iter().map(|line| line.replace(" \"bag\"", "").replace("item-", "")).collect()
}

/// Each entity with where it is, whether it shows, and what it plays.
fn picture(world: &World) -> Vec<String> {
    let describe = |entity| {
        let numbers = world.world_from_local(entity).to_cols_array().map(|number| (number * 1e3).round() + 0.0);
        format!("{} {numbers:?} {} {:?}", world.id(entity).unwrap(), world.is_visible(entity), world.state(entity))
    };
    world.entities().map(describe).collect()
}

#[test]
fn an_item_takes_the_first_free_slot_that_is_not_too_early() {
    let plan = [("late", 7.6), ("a", 0.0), ("b", 1.5), ("egg", 3.25), ("spare", 12.0), ("last", 12.5)];
    assert_eq!(
        items(&mut running(&hunt("", vec![]), schedule(20.0, 0.0, &plan)), 30.0),
        [
            "1.5 appear a",
            "2.5 hide a",
            "3.25 item egg \"egg\"",
            "7.5 appear b",
            "8.5 hide b",
            "11.5 appear late",
            "12.5 hide late",
            "17.5 appear spare",
            "18.5 hide spare",
            "20 unplaced last"
        ]
    );
}

#[test]
fn skipped_detectors_have_no_slots_and_a_collected_item_keeps_its_own() {
    let mut world = running(&hunt("round > 1", vec![]), schedule(60.0, 0.0, &[("a!", 0.0), ("b", 0.0), ("egg!", 1.0)]));
    assert_eq!(items(&mut world, 12.0), ["11.5 appear b"]);
}

#[test]
fn an_item_plays_appear_idle_and_hide_at_its_slot() {
    let mut world = running(&hunt("", vec![]), schedule(20.0, 0.0, &[("a", 0.0)]));
    world.play(2.0);
    assert_eq!(place(&world, "BAG"), DVec3::new(180.0, 0.0, 0.0));
    let mut again = running(&hunt("", vec![]), schedule(20.0, 0.0, &[("a", 0.0)]));
    let entered =
        again.step(seconds(2.75)).iter().filter(|event| &*event.id == "land/item/a" && event.kind.label() == "enter");
    assert_eq!(entered.map(line).collect::<Vec<_>>(), ["1.5 enter Appear", "1.75 enter Idle", "2.5 enter Hide"]);
    assert_eq!(again.find_by_name("BAG"), None);
}

#[test]
fn an_item_shows_in_a_slot_far_past_its_block_whatever_the_letter_case_of_its_kind() {
    let gate = part_at("gate", 100.0, component!(Detector, slot: "spot", appear: 30, hide: 32));
    let bundle =
        hunt("", vec![]).with("first", block_of(500.0, [gate, entity("spot").under("block").at(3200.0, 0.0, 0.0)]));
    let mut plan = schedule(60.0, 0.0, &[("a", 0.0)]);
    plan.items[0].kind = " Bag".into();
    let mut world = running(&bundle.with("second", block(500.0, &[])), plan);
    world.play(32.0);
    assert_near(place(&world, "BAG").x, 3200.0);
}

#[test]
fn a_run_that_has_not_begun_waits_for_its_start() {
    let mut world = running(&hunt("", vec![]), schedule(20.0, -3.0, &[]));
    world.play(2.0);
    assert_eq!((place(&world, "eye").x, world.run_clock(world.the("land"))), (0.0, Some((-1.0, 20.0))));
    assert!(world.find_by_id("land/0").is_some());
    assert_eq!(of_kind(world.play(3.0), "detector"), ["4 detector GATE 3"]);
}

#[derive(Clone, Default, Fields)]
struct Witness {
    joined: f64,
    heard: i64,
}

impl Script for Witness {
    fn joined(&mut self, _: &mut Context, seconds: f64) -> myrio_runtime::Result<()> {
        self.joined = seconds;
        Ok(())
    }

    fn detector(&mut self, _: &mut Context, _: &str) -> myrio_runtime::Result<()> {
        self.heard += 1;
        Ok(())
    }
}

#[test]
fn joining_tells_of_the_present_alone() {
    let tell = Action::Tell { entity: "".into(), name: "passed".into(), value: Value::None };
    let bundle = and(hunt("", vec![tell]), "hero", component!(Witness));
    let mut world = World::new(&bundle, Registry::new().add_script::<Witness>()).unwrap();
    world.input(Input::Schedule(schedule(1200.0, 781.625, &[("egg", 5.0), ("a", 5.0), ("b", 780.0)]))).unwrap();
    let lines = world.play(0.0);
    let expected = ["0 enter Dive", "0 enter Wave", "0 enter Wave", "0 enter Appear", "0 joined run 781.625"];
    assert!(expected.iter().all(|line| lines.iter().any(|known| known == line)), "{lines:?}");
    assert!(
        lines.iter().all(|line| ["0 enter", "0 block-enter", "0 joined"].iter().any(|kind| line.starts_with(kind))),
        "{lines:?}"
    );
    assert_eq!((world.number("hero", "Witness.joined"), world.number("hero", "Witness.heard")), (781.625, 0.0));
    let passed = |world: &World| ["bag", "egg"].map(|kind| world.items_passed(world.the("land"), kind));
    assert_eq!(passed(&world), [1, 1]);
    assert_eq!(items(&mut world, 1.0), ["0.875 hide b"]);
    assert_eq!(passed(&world), [2, 1]);
}

#[test]
fn joining_after_the_end_reports_the_end() {
    for (now, x) in [(33.0, 3300.0), (1e7, 362_000.0)] {
        let mut world = running(&hunt("", vec![]), schedule(20.0, now, &[("late", 19.0)]));
        let lines = world.play(0.0);
        assert_eq!((of_kind(lines.clone(), "run-end"), of_kind(lines, "item")), (vec!["0 run-end run".into()], vec![]));
        assert_near(place(&world, "eye").x, x);
    }
}

#[test]
fn a_corrected_schedule_changes_only_what_is_still_to_come() {
    let mut world = running(&hunt("", vec![]), schedule(20.0, 0.0, &[("a", 0.0), ("egg", 1.0), ("gone", 5.0)]));
    assert_eq!(items(&mut world, 2.0), ["1 item egg \"egg\"", "1.5 appear a"]);
    let block = world.the("land/0");
    world
        .input(Input::Schedule(schedule(
            9.0,
            2.0,
            &[("a!", 0.0), ("egg", 1.0), ("egg2", 1.0), ("new", 0.0), ("x", 8.0)],
        )))
        .unwrap();
    assert_eq!(items(&mut world, 0.0), ["2 item egg2 \"egg\"", "2 hide a"]);
    assert_eq!(world.the("land/0"), block);
    assert_eq!(items(&mut world, 10.0), ["7.5 appear new", "8.5 hide new", "9 unplaced x"]);
}

#[test]
fn a_clock_set_forward_loses_no_item_and_one_set_back_repeats_none() {
    let mut world = running(&hunt("", vec![]), schedule(60.0, 0.0, &[("egg", 5.0), ("a", 5.0)]));
    world.play(1.0);
    world.input(Input::Clock { now: START + 30.0 }).unwrap();
    assert_eq!(items(&mut world, 0.0), ["1 item egg \"egg\"", "1 appear a", "1 hide a"]);
    world.input(Input::Clock { now: START + 2.0 }).unwrap();
    assert_eq!(items(&mut world, 10.0), NO_EVENTS);
}

#[test]
fn a_bad_schedule_is_refused_with_its_cause() {
    let refusal = |input: Input| hunt("", vec![]).world().input(input).unwrap_err();
    assert_mentions(refusal(Input::Schedule(schedule(-1.0, 0.0, &[]))), "before it starts");
    assert_mentions(refusal(Input::Schedule(schedule(1_200_000.0, 0.0, &[]))), "in seconds");
    assert_mentions(refusal(Input::Schedule(schedule(9.0, f64::NAN, &[]))), "finite");
    assert_mentions(refusal(Input::Schedule(schedule(9.0, 0.0, &[("a", 1.0), ("a", 2.0)]))), "two items \"a\"");
    assert_mentions(refusal(Input::Clock { now: 1.0 }), "needs a schedule");
}

/// With detectors that change the speed, a variable, and the block's own flag.
fn eventful() -> (Bundle, Vec<(String, f64)>) {
    let actions = vec![
        Action::SetField { entity: "land".into(), field: "Terrain.speed".into(), value: 160.0.into() },
        Action::Set { entity: "".into(), variable: "n".into(), value: 1.0.into() },
        Action::Fire { entity: "spot".into(), trigger: "go".into() },
    ];
    let plan = (0..200)
        .map(|index| (format!("{}{index}", if index % 4 == 0 { "egg" } else { "bag" }), f64::from(index) * 6.25));
    (hunt("round != 2 && (n == 1 || round == 3)", actions), plan.collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..Default::default() })]

    /// Times are in eighths of a second, which a Unix time holds exactly.
    #[test]
    fn joining_or_correcting_the_clock_gives_what_playing_from_the_start_does(
        eighths in prop_oneof![1..400, 6000..9600],
        error in prop_oneof![Just(None), (-400..400).prop_map(Some), (-16..0).prop_map(Some)],
    ) {
        let ((bundle, plan), now) = (eventful(), f64::from(eighths) / 8.0);
        let plan: Vec<_> = plan.iter().map(|(id, time)| (&**id, *time)).collect();
        let mut played = running(&bundle, schedule(1200.0, 0.0, &plan));
        played.play(now);
        let error = error.map(|error: i32| f64::from(error) / 8.0).filter(|error| !(0.0..=2.0).contains(error));
        let mut joined = running(&bundle, schedule(1200.0, now + error.unwrap_or(0.0), &plan));
        joined.play(0.0);
        joined.input(Input::Clock { now: START + now }).unwrap();
        joined.play(0.0);
        // A correction leaves the clips of scenery that is laid already, and those of an actor at rest, where they are.
        let comparable = |world: &World| {
            let mut lines = picture(world);
            let is_exact = |line: &String| error.is_none() || line.starts_with("eye") || line.contains("/gate");
            lines.retain(is_exact);
            (lines, place(world, "hero"), world.find_by_name("BAG").map(|bag| world.status(bag)))
        };
        prop_assert_eq!(comparable(&joined), comparable(&played));
        let future = |world: &mut World| {
            let start = world.time();
            let events = world.step(seconds(20.0)).iter().filter(|event| error.is_none() || event.kind.is_of_terrain());
            // What the host heard while the clock was wrong, it does not hear again.
            let events = events.filter(|event| error.is_none_or(|error| error < 0.0) || !event.kind.is_of_item());
            let mut events: Vec<_> = events.map(|event| (event.time - start, event.id.clone(), event.kind.label(), event.name.clone())).collect();
            events.sort();
            events
        };
        prop_assert_eq!(future(&mut joined), future(&mut played));
    }
}
