//! The same inputs give the same events and the same saved bytes, however play is cut up.

use crate::scenario::Scripts;
use crate::support::*;
use myrio_runtime::components::Transform;
use myrio_runtime::graph::{LinkDef, StateDef};
use myrio_runtime::{Context, Entity, Fields, Flicks, Registry, Result, Script, Value};

#[derive(Clone, Default, Fields)]
struct Driver {
    /// A sum of keyed values, so that a stale one shows.
    seen: f64,
    latest: Option<Entity>,
}

impl Script for Driver {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.every(0.37, "spark")
    }

    fn update(&mut self, context: &mut Context, seconds: f64) -> Result<()> {
        let (prop, chance) = (context.world.find("prop")?, context.world.random());
        self.seen += context.world.world_from_local(context.entity).translation.element_sum();
        context.world.get_mut::<Transform>(prop).unwrap().position.x += chance * seconds;
        if chance < 0.03 { context.world.fire(context.entity, "go") } else { Ok(()) }
    }

    fn state_enter(&mut self, context: &mut Context, state: &str) -> Result<()> {
        context.emit(state, context.world.field(context.entity, "Transform.position")?);
        if state == "S3" { context.world.set(context.entity, "b", self.seen > 50.0) } else { Ok(()) }
    }

    fn state_finished(&mut self, context: &mut Context, _: &str) -> Result<()> {
        context.world.cross_fade(context.entity, "S1", 0.3)
    }

    fn clip_event(&mut self, context: &mut Context, _: &str) -> Result<()> {
        context.after(0.1, "hit")
    }

    fn detector(&mut self, context: &mut Context, _: &str) -> Result<()> {
        let speed = 200.0 + 500.0 * context.world.random();
        context.world.set_field(context.world.find("land")?, "Terrain.speed", speed)
    }

    fn message(&mut self, context: &mut Context, _: &str, value: &Value) -> Result<()> {
        let (twin, sprite) = (context.world.find("twin")?, context.world.registry().require("Sprite")?);
        match value {
            Value::Integer(0) => context.world.remove(twin, sprite),
            Value::Integer(1) => context.world.add(twin, sprite)?,
            _ => self.latest.into_iter().for_each(|spark| context.world.destroy(spark)),
        }
        Ok(())
    }

    fn call(&mut self, context: &mut Context, function: &str, _: &[Value]) -> Result<Option<Value>> {
        match function {
            "spark" => self.latest = Some(context.world.spawn("spark", Some(context.entity))?),
            _ => context.world.fire(context.entity, function)?,
        }
        Ok(Some(Value::None))
    }
}

#[derive(Clone, Default, Fields)]
struct Spark {}

impl Script for Spark {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        let life = 0.1 + context.world.random();
        context.after(life, "fade")
    }

    fn call(&mut self, context: &mut Context, _: &str, _: &[Value]) -> Result<Option<Value>> {
        context.emit("faded", context.world.field(context.entity, "Transform.scale.x")?);
        context.world.destroy(context.entity);
        Ok(Some(Value::None))
    }
}

fn scripts(cases: u32) -> Scripts {
    let mut registry = Registry::new();
    registry.add_script::<Driver>().add_script::<Spark>();
    Scripts { registry, add_to: |bundle| bundle, cases }
}

#[test]
fn step_size_changes_nothing() {
    scripts(96).check_that_step_size_changes_nothing();
}

#[test]
fn a_restored_world_plays_on_the_same() {
    scripts(256).check_that_a_restored_world_plays_on_the_same();
}

#[test]
fn one_step_of_an_hour_equals_216000_steps() {
    let terrain = component!(Terrain, camera: "eye", actor: "hero", speed: 333.3, themes: themes(&[("", &["block"])]));
    let states = [StateDef { speed: 1.3, ..looping("Walk", "walk") }, times("Hop", "walk", 2)];
    let links = [LinkDef { at: Some(1.0), fade: 0.2, ..link("Hop", "Walk", "") }];
    let gate = entity("gate").under("block").at(700.0, 0.0, 0.0).with(component!(Detector, play: "Hop", fade: 0.1));
    let bundle = bundle([
        entity("eye"),
        entity("hero").with(component!(Animator, graph: "graph")),
        entity("land").with(terrain),
    ])
    .with("graph", graph([layer(states, links)]))
    .with("walk", clip(0.7, &[(0.1, "foot")], [track("Transform.position.y", [(0.0, 0.0), (0.7, 9.0)])]))
    .with("block", scene([entity("block").with(component!(Block)), gate]));
    let (mut whole, mut cut) = (bundle.world(), bundle.world());
    let expected = whole.advance(seconds(3600.0)).to_vec();
    let found: Vec<_> = (0..216_000).flat_map(|_| cut.advance(Flicks::of_frame(1, 60.0)).to_vec()).collect();
    assert_eq!(expected.iter().filter(|event| &*event.name == "GATE").count(), 800);
    assert!(found == expected && whole.save() == cut.save());
}
