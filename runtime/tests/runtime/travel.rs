//! Going to a state by the shortest way along links.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::graph::{LinkDef, StateDef};
use myrio_runtime::{Entity, Input, World};

fn course(more: impl IntoIterator<Item = LinkDef>) -> (World, Entity) {
    let states = abc().into_iter().chain([looping("Hurt", "ten"), group("G", abc(), [link("A", "B", "a")])]);
    let links = [fading(0.25, link("A", "B", "a")), link("B", "C", "a"), link("C", "G", "a")];
    let (mut world, hero) = actor(states.collect::<Vec<StateDef>>(), links.into_iter().chain(more));
    world.play(0.5);
    (world, hero)
}

fn entries(mut events: Vec<String>) -> Vec<String> {
    events.retain(|event| !event.contains("exit"));
    events
}

#[test]
fn a_journey_ignores_conditions_and_lets_each_fade_end() {
    let (mut world, hero) = course([]);
    world.travel(hero, "G/B").unwrap();
    assert_eq!(world.play(0.1), ["0.5 enter B"]);
    assert_eq!(world.status(hero)[0].route.iter().map(|link| link.row).collect::<Vec<_>>(), [1, 2, 0]);
    assert_eq!(entries(world.play(9.0)), ["0.75 enter C", "0.75 enter G", "0.75 enter G/A", "0.75 enter G/B"]);
}

#[test]
fn a_journey_takes_the_fewest_links_and_waits_for_exit_points() {
    let (mut world, _) = course([at_point(0.25, link("A", "C", "b")), link("A", "Hurt", "hit")]);
    world.schedule(seconds(0.6), Input::Travel { entity: "hero".into(), state: "C".into() });
    world.schedule(seconds(0.7), Input::Fire { entity: "hero".into(), trigger: "hit".into() });
    assert_eq!(world.play(9.0), ["1.25 exit A", "1.25 enter C"]);
}

#[test]
fn an_any_state_link_or_a_cross_fade_ends_a_journey() {
    let interruptions: [fn(&mut World, Entity); 2] =
        [|world, hero| world.fire(hero, "hit").unwrap(), |world, hero| world.cross_fade(hero, "Hurt", 0.0).unwrap()];
    for interrupt in interruptions {
        let (mut world, hero) = course([link("*", "Hurt", "hit"), link("Hurt", "G", "a")]);
        world.travel(hero, "G").unwrap();
        assert_eq!(world.play(0.1), ["0.5 enter B"]);
        interrupt(&mut world, hero);
        assert_eq!(entries(world.play(9.0)), ["0.6 enter Hurt"]);
    }
}

#[test]
fn a_journey_needs_a_way_and_to_the_current_state_is_none() {
    let (mut world, hero) = course([]);
    assert_mentions(world.travel(hero, "Hurt").unwrap_err(), "no links lead from \"A\" to \"Hurt\"");
    assert_mentions(world.travel(hero, "Hut").unwrap_err(), "did you mean");
    world.travel(hero, "A").unwrap();
    assert_eq!(world.play(1.0), NO_EVENTS);
}
