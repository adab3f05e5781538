//! Awkward numbers, wherever one can be given, are refused or harmless.

use crate::sample::*;
use crate::support::*;
use crate::trials::Trials;
use myrio_runtime::asset::{Asset, ComponentDef, SceneAsset, ScriptAsset};
use myrio_runtime::canvas::{Pointer, Screen};
use myrio_runtime::glam::{DVec2, DVec3};
use myrio_runtime::{Bundle, Color, Input, Kind, Language, Name, Schedule, ScheduledItem, Table, Value, World};

const AWKWARD: [f64; 6] = [f64::NAN, f64::INFINITY, 0.0, -1.0, 1e-300, 1e300];
const FRAMES: [f64; 2] = [0.05, 0.05];

/// A value of this kind for each place in it that holds numbers.
fn holding(kind: &Kind, number: f64) -> Vec<Value> {
    let members = |table: &Table| {
        let each =
            table.fields.iter().flat_map(|field| holding(&field.kind, number).into_iter().map(move |it| (field, it)));
        Vec::from_iter(each.map(|(field, value)| vec![(field.name.clone(), value)]))
    };
    let choices =
        |option: &Table| Vec::from_iter(members(option).into_iter().map(|it| Value::Choice(option.name.clone(), it)));
    match kind {
        Kind::Number | Kind::Any => vec![number.into()],
        Kind::Integer => vec![if number.is_finite() { (number as i64).into() } else { number.into() }],
        Kind::Vec2 => vec![DVec2::splat(number).into()],
        Kind::Vec3 => vec![DVec3::splat(number).into()],
        Kind::Color => vec![Color([number; 4]).into()],
        Kind::Choice(options) => options.iter().flat_map(choices).collect(),
        Kind::Record(table) => members(table).into_iter().map(Value::Map).collect(),
        Kind::List(item) => holding(item, number).into_iter().map(|it| Value::List(vec![it])).collect(),
        Kind::Map(item) => holding(item, number).into_iter().map(|it| Value::Map(vec![("face".into(), it)])).collect(),
        Kind::Bool | Kind::Text | Kind::Entity | Kind::Asset(_) => Vec::new(),
    }
}

#[derive(Clone)]
struct Case {
    scene: &'static str,
    component: Name,
    field: Name,
    value: Value,
    is_finite: bool,
}

/// `set` returns the world if the value was accepted.
fn for_every_field(what: &str, set: fn(&Case) -> Option<World>) {
    let (mut main, mut trials) = (world_at(MAIN), Trials::default());
    main.step(seconds(0.0));
    for id in main.registry().ids() {
        let table = main.registry().table(id);
        let scene = if main.entities_with(id).is_empty() { YARD } else { MAIN };
        for (field, number) in table.fields.iter().flat_map(|field| AWKWARD.map(|number| (field, number))) {
            for value in holding(&field.kind, number) {
                let name = format!("{}.{} = {value:?}", table.name, field.name);
                let (component, field) = (table.name.clone(), field.name.clone());
                let case = Case { scene, component, field, value, is_finite: number.is_finite() };
                trials.run(name, move || {
                    let Some(mut world) = set(&case) else { return false };
                    assert!(case.is_finite, "a number that is not finite was accepted");
                    exercise(&mut world, &FRAMES);
                    true
                });
            }
        }
    }
    trials.finish(what);
}

/// On every entity that has the component, and on `prize`, so that a component which the sample lacks is tried too.
#[test]
fn in_a_file() {
    for_every_field("fields in files", |Case { scene, component, field, value, .. }| {
        let mut bundle = starting_at(scene, BUNDLE.clone());
        for asset in bundle.assets.values_mut() {
            let Asset::Prefab(prefab) = asset else { continue };
            let entities = prefab.entities().cloned().map(|mut entity| {
                let has_it = entity.components.iter().any(|it| it.0 == *component);
                if !has_it && (&*entity.id == "prize" || &**component == "Transform" || component.ends_with("Shader")) {
                    entity.components.push(ComponentDef(component.clone(), Vec::new()));
                }
                for ComponentDef(_, fields) in entity.components.iter_mut().filter(|it| it.0 == *component) {
                    fields.retain(|(name, _)| name != field);
                    fields.push((field.clone(), value.clone()));
                }
                entity
            });
            *asset = SceneAsset::new(Vec::from_iter(entities)).into();
        }
        Some(World::draft(&bundle, &REGISTRY)).filter(|world| !world.faults().any(|fault| fault.is_error()))
    });
}

fn with_script(scene: &str, source: &str) -> World {
    let (table, _) = myrio_rhai::Rhai.compile("probe.rhai", source, &mut |_| None).unwrap();
    let bundle: Bundle =
        starting_at(scene, BUNDLE.clone()).with("probe.rhai", ScriptAsset { table, source: source.into() });
    let mut world = World::draft(&bundle, &REGISTRY);
    let probe = world.spawn_empty("probe", None).unwrap();
    world.add(probe, world.registry().id_of("Probe").unwrap()).unwrap();
    world.step(seconds(0.0));
    world
}

#[test]
fn from_a_script_and_from_the_host() {
    for_every_field("fields in play", |Case { scene, component, field, value, .. }| {
        let mut world =
            with_script(scene, "fn put(entity, component, field, value) { entity[component][field] = value; }");
        let (id, probe) = (world.registry().id_of(component).unwrap(), world.the("probe"));
        world.entities_with(id).is_empty().then(|| world.add(probe, id));
        let mut is_accepted = false;
        for entity in world.entities_with(id).to_vec() {
            let arguments = [entity.into(), component.clone().into(), field.clone().into(), value.clone()];
            is_accepted |= world.call(probe, "put", &arguments).is_ok();
            is_accepted |= world.set_field(entity, &format!("{component}.{field}"), value.clone()).is_ok();
        }
        is_accepted.then_some(world)
    });
}

#[test]
fn in_the_calls_of_a_script() {
    let mut trials = Trials::default();
    for call in [
        "emit(\"it\", [#{ deep: x }])",
        "set_stored(\"it\", [vec2(x, x)])",
        "emit(\"it\", random(x, -x))",
        "this.after(x, \"rest\")",
        "this.every(x, \"rest\")",
        "hero.set(\"speed\", x)",
        "hero.cross_fade(\"Wave\", x)",
        "hero.tween(\"scale.x\", x, 0.07)",
        "hero.tween(\"position.y\", 1, x, \"in_out\", x)",
        "emit(\"it\", hero.point_under(vec2(x, x)))",
        "hero.scale = vec3(x, x, x); let hat = find(\"hat\"); hat.scale = hero.scale; emit(\"it\", hat.world_position * x)",
        "play_sound(\"art/beep.wav\", x)",
        "find(\"land\").begin_run(x, [#{ id: \"a\", time: x, kind: \"bag\" }])",
    ] {
        for number in AWKWARD {
            trials.run(format!("{call} with {number:e}"), move || {
                let mut world =
                    with_script(MAIN, &format!("fn rest() {{}} fn run(x) {{ let hero = find(\"hero\"); {call}; }}"));
                let outcome = world.call(world.the("probe"), "run", &[number.into()]);
                assert!(
                    outcome.as_ref().err().is_none_or(|error| !error.to_string().contains("not found")),
                    "{outcome:?}"
                );
                exercise(&mut world, &FRAMES);
                outcome.is_ok()
            });
        }
    }
    trials.finish("calls");
}

#[test]
fn in_the_hosts_inputs_and_steps() {
    let mut trials = Trials::default();
    for number in AWKWARD {
        let (at, list) = (DVec2::splat(number), Value::List(vec![number.into()]));
        let items = vec![ScheduledItem { id: "a".into(), time: number, kind: "bag".into(), ..Default::default() }];
        for input in [
            Input::Set { entity: "hero".into(), variable: "speed".into(), value: number.into() },
            Input::CrossFade { entity: "hero".into(), state: "Wave".into(), seconds: number },
            Input::Tap { at },
            Input::Pointer(Pointer::Press(at)),
            Input::Pointer(Pointer::Drag(at)),
            Input::Pointer(Pointer::Release(at)),
            Input::Screen(Screen::new(number, 100.0)),
            Input::Screen(Screen { top: number, ..Screen::new(1.0, 16_384.0) }),
            Input::Store { key: "it".into(), value: list.clone() },
            Input::Send { name: "it".into(), value: list },
            Input::Clock { now: number },
            Input::Schedule(Schedule { start: 0.0, end: 60.0, now: number, items: Vec::new() }),
            Input::Schedule(Schedule { start: number, end: number, now: 0.0, items: Vec::new() }),
            Input::Schedule(Schedule { start: 0.0, end: 60.0, now: 0.0, items }),
        ] {
            trials.run(format!("{input:?}"), move || {
                let mut world = with_script(MAIN, "fn message(name, value) { emit(name, value); }");
                world.input(Input::Pointer(Pointer::Press((175.0, 75.0).into()))).unwrap();
                let is_accepted = world.input(input).is_ok();
                assert!(number.is_finite() || !is_accepted, "a number that is not finite was accepted");
                exercise(&mut world, &FRAMES);
                is_accepted
            });
        }
        trials.run(format!("a step of {number:e}"), move || {
            let mut world = world_at(MAIN);
            exercise(&mut world, &[0.5, number, 0.5]);
            assert_eq!(world.time(), seconds(1.0));
            _ = [0, 1, u32::MAX].map(|side| myrio_runtime::draw::DrawList::default().build_fitted(&world, [side, 1]));
            myrio_runtime::draw::DrawList::default().build(&world, number);
            true
        });
    }
    trials.finish("inputs");
}

#[test]
fn a_terrain_that_is_shrunk_to_nothing_passes_a_block_a_millisecond() {
    let terrain = component!(Terrain, camera: "eye", speed: 100.0, themes: themes(&[("day", &["block"])]));
    let land = entity("land").with(terrain).with(component!(Transform, scale: DVec3::splat(1e-8)));
    let block = scene([entity("block").with(component!(Block, width: 250.0))]);
    let mut world = bundle([entity("eye"), land]).with("block", block).world();
    world.step(seconds(0.1));
    assert_near(world.terrain_map(world.the("land")).unwrap().x, 250.0 * 100.0);
}
