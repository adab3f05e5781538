//! Event ranges: every `begin` gets its `end`.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::asset::Clip;
use myrio_runtime::graph::{LinkDef, StateDef};
use myrio_runtime::{Change, Context, Entity, Fields, Registry, Result, Script, World};

fn swing(begin: f64, end: f64) -> Clip {
    Clip { ranges: vec![(seconds(begin), seconds(end), "hit".into())], ..clip(1.0, &[], []) }
}

fn swinging(first: StateDef) -> (World, Entity) {
    actor_with([("swing", swing(0.3, 0.6))], [first, looping("B", "ten")], [fading(0.5, link("A", "B", "go"))])
}

#[test]
fn a_range_begins_and_ends_in_each_cycle() {
    let (mut world, _) = swinging(looping("A", "swing"));
    assert_eq!(world.play(1.5)[1..], ["0.3 begin hit", "0.6 end hit", "1.3 begin hit"]);
    let (mut world, _) = actor_with([("swing", swing(0.0, 1.0))], [times("A", "swing", 2)], []);
    assert_eq!(world.play(9.0)[1..], ["0 begin hit", "1 end hit", "1 begin hit", "2 end hit", "2 finished A"]);
}

#[test]
fn a_state_left_early_ends_only_a_range_that_it_began() {
    for (left_at, expected) in [
        (0.25, &["0.25 enter B", "0.75 exit A"][..]),
        (0.4, &["0.3 begin hit", "0.4 end hit", "0.4 enter B", "0.9 exit A"]),
    ] {
        let (mut world, hero) = swinging(looping("A", "swing"));
        let mut events = world.play(left_at);
        world.fire(hero, "go").unwrap();
        events.extend(world.play(2.0));
        assert_eq!(events[1..], *expected);
    }
}

#[test]
fn a_state_entered_inside_a_range_begins_it() {
    let links = [LinkDef { offset: 0.5, ..link("B", "A", "") }];
    let (mut world, _) = actor_with([("swing", swing(0.3, 0.6))], [looping("B", "ten"), looping("A", "swing")], links);
    assert_eq!(world.play(0.5)[2..], ["0 enter A", "0 begin hit", "0.1 end hit"]);
}

#[test]
fn a_range_ends_where_the_playhead_comes_out_whichever_way_it_goes() {
    let (mut world, _) = swinging(by_n(looping("A", "swing")));
    play_at(&mut world, 1.0, 0.4);
    assert_eq!(play_at(&mut world, 0.0, 0.6), NO_EVENTS);
    assert_eq!(play_at(&mut world, -1.0, 0.8), ["1.1 end hit", "1.8 begin hit"]);
    assert_eq!(play_at(&mut world, 1.0, 0.1), ["1.8 end hit"]);
}

#[test]
fn a_range_follows_the_heaviest_clip() {
    let (mut world, _) = swinging(blend("A", &["swing", "ten"]));
    world.play(0.4);
    assert_eq!(play_at(&mut world, 1.0, 0.1), ["0.4 end hit"]);
    assert_eq!(play_at(&mut world, 0.2, 0.2), ["0.5 begin hit", "0.6 end hit"]);
}

#[test]
fn ranges_of_one_name_that_overlap_in_two_layers_are_one() {
    let layers = [layer([looping("A", "early")], []), layer([looping("B", "late")], [])];
    let mut world = actor_bundle(graph(layers)).with("early", swing(0.1, 0.5)).with("late", swing(0.3, 0.8)).world();
    assert_eq!(world.play(1.4)[2..], ["0.1 begin hit", "0.8 end hit", "1.1 begin hit"]);
    world.destroy(world.the("hero"));
    assert_eq!(world.play(1.0), ["1.4 end hit"]);
}

#[test]
fn a_range_ends_when_its_animator_or_its_clip_goes() {
    type Edit = fn(&mut World, Entity);
    let edits: [(Edit, &[&str]); 4] = [
        (|world, hero| world.destroy(hero), &["0.4 end hit"]),
        (
            |world, hero| world.remove(hero, world.registry().require("Animator").unwrap()),
            &["0.4 end hit", "0.4 exit A"],
        ),
        (
            |world, hero| world.set_field(hero, "Animator.start", "B").unwrap(),
            &["0.4 end hit", "0.4 exit A", "0.4 enter B"],
        ),
        (|world, _| world.apply(Change::Assets(vec![("swing".into(), clip(1.0, &[], []).into())])), &["0.4 end hit"]),
    ];
    for (edit, expected) in edits {
        let (mut world, hero) = swinging(looping("A", "swing"));
        world.play(0.4);
        edit(&mut world, hero);
        assert_eq!(world.play(2.0), expected);
    }
}

/// Stops its Animator when a range begins, if it is `hasty`.
#[derive(Clone, Default, Fields)]
struct Sword {
    hasty: bool,
}

impl Script for Sword {
    fn range_begin(&mut self, context: &mut Context, _: &str) -> Result<()> {
        if self.hasty {
            context.world.set_field(context.entity, "Animator.start", "B")?;
            context.world.set(context.entity, "a", true)?;
        }
        Ok(())
    }

    fn range_end(&mut self, context: &mut Context, _: &str) -> Result<()> {
        context.emit("sheathed", self.hasty);
        Ok(())
    }
}

#[test]
fn a_script_hears_of_an_end_that_a_hook_or_an_edit_caused() {
    for hasty in [false, true] {
        let hero = entity("hero").with(component!(Animator, graph: "graph")).with(component!(Sword, hasty: hasty));
        let states = graph([layer([looping("A", "swing"), no_motion("B")], [])]);
        let mut registry = Registry::new();
        registry.add_script::<Sword>();
        let mut world =
            World::new(&bundle([hero]).with("graph", states).with("swing", swing(0.3, 0.6)), &registry).unwrap();
        let mut events = world.play(0.4);
        world.apply(Change::Assets(vec![("swing".into(), clip(1.0, &[], []).into())]));
        events.extend(world.play(1.0));
        assert_eq!(
            events.last().unwrap(),
            if hasty { "0.3 message sheathed true" } else { "0.4 message sheathed false" }
        );
    }
}

#[test]
fn a_range_that_is_empty_or_outside_its_clip_is_a_fault() {
    for clip in [swing(0.5, 0.5), swing(0.5, 1.5)] {
        let bundle = actor_bundle(graph([layer([looping("A", "swing")], [])]));
        assert_eq!(bundle.with("swing", clip).fault_codes(), ["bad-value"]);
    }
}
