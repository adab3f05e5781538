//! Components and scripts written in Rust.

use crate::support::*;
use myrio_runtime::asset::{Handle, SceneAsset};
use myrio_runtime::components::Transform;
use myrio_runtime::glam::{DVec2, DVec3};
use myrio_runtime::{Choice, Color, Context, Entity, Fields, Name, Registry, Result, Script, Value, World};

#[derive(Clone, Debug, Default, PartialEq, Choice)]
enum Mood {
    #[default]
    Calm,
    Cross {
        #[field(max = 9, default = 2.0)]
        heat: f64,
    },
}

/// One of each.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
struct Kit {
    /// How fast.
    #[field(min = 0, max = 10, precision = 1, unit = "m/s", was = "pace", hidden)]
    speed: f64,
    lives: i64,
    armed: bool,
    title: String,
    size: DVec2,
    aim: DVec3,
    tint: Color,
    target: Option<Entity>,
    loot: Handle<SceneAsset>,
    mood: Mood,
    friends: Vec<Option<Entity>>,
    scores: Vec<(Name, i64)>,
}

#[derive(Clone, Default, Fields)]
struct Walker {
    steps: i64,
    bumps: i64,
}

impl Script for Walker {
    fn update(&mut self, context: &mut Context, _: f64) -> Result<()> {
        self.steps += 1;
        context.world.get_mut::<Transform>(context.entity).unwrap().position.x += 10.0;
        context.world.call(context.entity, "bump", &[]).map(drop)
    }

    fn message(&mut self, _: &mut Context, name: &str, _: &Value) -> Result<()> {
        Err(name.to_owned().into())
    }

    fn call(&mut self, _: &mut Context, function: &str, _: &[Value]) -> Result<Option<Value>> {
        self.bumps += i64::from(function == "bump");
        Ok((function == "bump").then_some(Value::None))
    }
}

/// Makes another of itself as it starts, without end.
#[derive(Clone, Default, Fields)]
struct Breeder {}

impl Script for Breeder {
    fn state_enter(&mut self, context: &mut Context, _: &str) -> Result<()> {
        context.world.spawn("breeder", None).map(drop)
    }
}

fn world_of(hero: Def) -> World {
    let mut registry = Registry::new();
    registry.add_component::<Kit>().add_script::<Walker>().add_script::<Breeder>();
    let breeder = entity("breeder").with(component!(Breeder)).with(component!(Animator, graph: "graph"));
    let bundle = bundle([hero, entity("friend")]).with("breeder", scene([breeder]));
    World::new(&bundle.with("graph", graph([layer([no_motion("Idle")], [])])), &registry).unwrap()
}

#[test]
fn the_derive_declares_what_the_attributes_say() {
    let table = Kit::table();
    let speed = &table.fields[0];
    assert_eq!((&*table.name, &*table.doc, &*speed.doc, &*speed.unit), ("Kit", "One of each.", "How fast.", "m/s"));
    assert_eq!((speed.min, speed.max, speed.precision, speed.hidden), (Some(0.0), Some(10.0), Some(1), true));
}

#[test]
fn every_kind_of_field_loads_and_survives_a_save() {
    let world = world_of(entity("hero").with(component!(Kit,
        pace: 3, lives: 2.0, armed: true, title: "Hi", size: DVec2::ONE, aim: DVec3::Y, tint: "#f00", target: "friend",
        loot: "breeder", mood: "Cross", friends: Value::List(vec!["hero".into(), Value::None]),
        scores: Value::Map(vec![("z".into(), 1.into()), ("a".into(), 2.into())]),
    )));
    let hero = world.the("hero");
    let expected = Kit {
        speed: 3.0,
        lives: 2,
        armed: true,
        title: "Hi".into(),
        size: DVec2::ONE,
        aim: DVec3::Y,
        tint: Color([1.0, 0.0, 0.0, 1.0]),
        target: Some(world.the("friend")),
        loot: Handle::new(world.assets().find("breeder", myrio_runtime::asset::AssetKind::Prefab).unwrap()),
        mood: Mood::Cross { heat: 2.0 },
        friends: vec![Some(hero), None],
        scores: vec![("z".into(), 1), ("a".into(), 2)],
    };
    assert_eq!(world.get(hero), Some(&expected));
    let mut restored = world_of(entity("nobody"));
    restored.restore(&world.save()).unwrap();
    assert_eq!(restored.get(hero), Some(&expected));
}

#[test]
fn a_write_is_brought_into_range_or_refused() {
    let mut world = world_of(entity("hero").with(component!(Kit, mood: "Cross")));
    let hero = world.the("hero");
    for (field, expected) in [("Kit.speed", 10.0), ("Kit.mood.heat", 9.0), ("Kit.tint.g", 1.0), ("Kit.size.y", 99.0)] {
        world.set_field(hero, field, 99).unwrap();
        assert_eq!(world.number("hero", field), expected);
    }
    for (field, value, mention) in [
        ("Kit.lives", Value::from(1.5), "whole number"),
        ("Kit.speed", f64::INFINITY.into(), "finite"),
        ("Kit.target", "nobody".into(), "no entity"),
        ("Kit.loot", "graph".into(), "not a prefab"),
        ("Kit.size.z", 1.into(), "no part"),
        ("Sprite.flip_x", true.into(), "has no Sprite"),
    ] {
        assert_mentions(world.set_field(hero, field, value).unwrap_err(), mention);
    }
}

#[test]
fn a_hook_keeps_what_a_nested_call_changed() {
    let mut world = world_of(entity("hero").with(component!(Walker)));
    world.play(1.0);
    assert_eq!((world.number("hero", "Walker.steps"), world.number("hero", "Walker.bumps")), (60.0, 60.0));
}

#[test]
fn drawing_moves_smoothly_between_ticks() {
    let mut world = world_of(entity("hero").with(component!(Walker)));
    world.play(2.25 / 60.0);
    assert_near(world.number("hero", "Transform.position.x"), 20.0);
    assert_near(world.drawn_at(world.the("hero")).unwrap().0.translation.x, 12.5);
}

#[test]
fn an_error_of_a_hook_or_an_input_becomes_an_event() {
    let mut world = world_of(entity("hero").with(component!(Walker)));
    world.send("ouch", Value::None);
    world.schedule(seconds(0.5), myrio_runtime::Input::Fire { entity: "hero".into(), trigger: "go".into() });
    assert_eq!(world.play(1.0), [r#"0 error script-error "ouch""#, r#"0.5 error bad-input ""HERO" has no Animator""#]);
}

#[test]
fn endless_spawning_leaves_nothing_over_for_the_next_step() {
    let mut world = world_of(entity("hero").instance_of("breeder"));
    assert_mentions(world.play(0.001).last().unwrap(), "endless-loop");
    assert_eq!(world.play(1.0), NO_EVENTS);
}
