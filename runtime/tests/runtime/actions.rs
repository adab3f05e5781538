//! What states, clip events and detectors do without code.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::asset::ClipEvent;
use myrio_runtime::graph::StateDef;
use myrio_runtime::{Action, Bundle, Context, FieldType, Fields, Registry, Result, Script, Value, World};

fn tell(name: &str) -> Action {
    Action::Tell { entity: "".into(), name: name.into(), value: Value::None }
}

fn fire(trigger: &str) -> Action {
    Action::Fire { entity: "".into(), trigger: trigger.into() }
}

fn set_field(entity: &str, field: &str, value: impl Into<Value>) -> Action {
    Action::SetField { entity: entity.into(), field: field.into(), value: value.into() }
}

fn stage(on_enter: Vec<Action>) -> Bundle {
    let hero = entity("hero").at(3.0, 0.0, 0.0).with(component!(Animator, graph: "graph"));
    let states = graph([layer([StateDef { on_enter, ..no_motion("A") }, no_motion("B")], [link("A", "B", "n > 1")])]);
    bundle([hero, entity("lamp")]).with("graph", states).with("puff", scene([entity("puff").at(0.0, 1.0, 0.0)]))
}

fn road(actions: Vec<Action>) -> Bundle {
    let gate = entity("gate").under("block").at(50.0, 0.0, 0.0).with(component!(Detector, actions: actions.to_value()));
    let terrain = component!(Terrain, camera: "eye", actor: "hero", speed: 100, themes: themes(&[("", &["block"])]));
    let hero = entity("hero").with(component!(Animator, graph: "graph"));
    bundle([entity("eye"), hero, entity("lamp"), entity("sun"), entity("land").with(terrain)])
        .with("graph", graph([layer([no_motion("A"), no_motion("B")], [link("A", "B", "go")])]))
        .with(
            "block",
            scene([entity("block").with(component!(Block, width: 100)), gate, entity("lamp").under("block")]),
        )
}

#[test]
fn each_kind_of_action_takes_effect_at_its_instant() {
    let mut world = stage(vec![
        Action::Set { entity: "".into(), variable: "n".into(), value: 2.into() },
        set_field("lamp", "Transform.position.y", 4),
        Action::Hide { entity: "lamp".into() },
        Action::Spawn { entity: "".into(), prefab: "puff".into() },
        tell("ready"),
    ])
    .world();
    assert_eq!(world.play(0.0), ["0 enter A", "0 message ready", "0 exit A", "0 enter B"]);
    assert_near(world.number("lamp", "Transform.position.y"), 4.0);
    assert!(!world.is_visible(world.the("lamp")));
    assert_eq!(world.value("PUFF", "Transform.position").to_string(), "(3, 1, 0)");
}

#[test]
fn sub_graphs_states_and_clip_events_act_in_the_order_of_their_events() {
    let telling = |state: StateDef| StateDef {
        on_enter: vec![tell(&format!("+{}", state.name))],
        on_exit: vec![tell(&format!("-{}", state.name))],
        ..state
    };
    let mut cue = clip(1.0, &[], []);
    cue.events.push(ClipEvent { time: seconds(0.5), name: "cue".into(), actions: vec![tell("cue"), fire("go")] });
    let states = [telling(group("G", [telling(looping("A", "cue"))], [])), looping("B", "ten")];
    let (mut world, _) = actor_with([("cue", cue)], states, [fading(0.25, link("G", "B", "go"))]);
    let mut events = world.play(2.0);
    events.retain(|event| event.contains("message"));
    assert_eq!(events, ["0 message +G", "0 message +A", "0.5 message cue", "0.75 message -A", "0.75 message -G"]);
}

#[derive(Clone, Default, Fields)]
struct Watcher {}

impl Script for Watcher {
    fn state_enter(&mut self, context: &mut Context, _: &str) -> Result<()> {
        context.emit("saw", context.world.field(context.entity, "Transform.position.y")?);
        Ok(())
    }
}

#[test]
fn actions_run_before_the_hooks_of_scripts() {
    let mut registry = Registry::new();
    registry.add_script::<Watcher>();
    let mut world = World::new(&stage(vec![set_field("", "Transform.position.y", 4)]), &registry).unwrap();
    world.insert(world.the("hero"), Watcher {}).unwrap();
    assert_eq!(world.play(0.0), ["0 enter A", "0 message saw 4"]);
}

#[test]
fn a_detector_looks_in_the_block_that_fired_then_beside_the_terrain() {
    let hide = |id: &str| Action::Hide { entity: id.into() };
    let mut world = road(vec![hide("lamp"), hide("sun"), fire("go")]).world();
    assert_eq!(world.play(1.6)[1..], ["0.5 detector GATE 0", "0.5 exit A", "0.5 enter B", "1.5 detector GATE 0"]);
    let shown = ["land/0/lamp", "land/1/lamp", "land/2/lamp", "lamp", "sun"].map(|id| world.is_visible(world.the(id)));
    assert_eq!(shown, [false, false, true, true, false]);
}

#[test]
fn a_detector_changes_its_terrains_speed_at_once() {
    let mut world = road(vec![set_field("land", "Terrain.speed", 400)]).world();
    assert_eq!(world.play(0.8)[1..], ["0.5 detector GATE 0", "0.75 detector GATE 0"]);
}

#[test]
fn mistakes_in_actions_are_found_before_play() {
    for (action, code) in [
        (Action::Show { entity: "gone".into() }, "missing-entity"),
        (fire("og"), "unknown-variable"),
        (fire("a"), "bad-value"),
        (Action::Fire { entity: "lamp".into(), trigger: "go".into() }, "missing-component"),
        (set_field("lamp", "Transform.position.x", "far"), "bad-value"),
        (Action::Spawn { entity: "".into(), prefab: "gone".into() }, "missing-file"),
        (tell(""), "bad-value"),
    ] {
        assert_eq!(stage(vec![action.clone()]).fault_codes(), [code]);
        assert_eq!(road(vec![action]).fault_codes(), [code]);
    }
}

#[test]
fn an_action_on_an_entity_that_has_gone_is_an_error_event() {
    let mut world = stage(vec![Action::Show { entity: "lamp".into() }, tell("after")]).world();
    world.destroy(world.the("lamp"));
    let events = world.play(0.0);
    assert_mentions(&events[1], "error action-failed");
    assert_eq!(events[2], "0 message after");
}

#[test]
fn actions_that_set_each_other_off_for_ever_end_with_one_error() {
    // The faster one wakes while the Trigger is still set, and so begins the loop again.
    for speed in [1.0, 10.0] {
        let states = ["A", "B"].map(|name| StateDef { speed, on_enter: vec![fire("go")], ..looping(name, "edges") });
        let (mut world, _) = actor(states, [link("A", "B", "go"), link("B", "A", "go")]);
        let events = (0..1000).flat_map(|_| world.play(1.0 / 60.0));
        assert_eq!(events.filter(|event| event.contains("error endless-loop")).count(), 1);
    }
}
