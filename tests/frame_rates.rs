//! Whichever field changes, and however, the frame rate changes no event. The scenes have no `update`, so they tick only
//! when the change asks for it.

use crate::support::{Folder, child, entity};
use myrio_project::{Compiler, Project};
use myrio_runtime::glam::DVec3;
use myrio_runtime::{Event, Flicks, Input, Kind, Timing, Value, World};

const SECONDS: f64 = 1.5;
const PLAIN_GRAPH: &str =
    r#"Graph(version: 1, layers: [(name: "Base", states: [(name: "Only", motion: Clip("CLIP.clip.ron"))])])"#;

fn project(entities: &[String]) -> Folder {
    let folder = Folder::project(entities);
    let block =
        [entity("block", "Block(width: 20)"), child("block", "gate", "Transform(position: (7, 0, 0)), Detector()")];
    folder.write("block.prefab.ron", format!("Prefab(version: 1, entities: [{}])", block.join(",")));
    let beat = r#"events: [(0.1, "beat")], tracks: [(field: "Transform.position.y", keys: [(0, 0), (0.3, 0.2)])]"#;
    folder.write("beat.clip.ron", format!("Clip(version: 1, length: 0.3, {beat})"));
    folder.write("beat.graph.ron", PLAIN_GRAPH.replace("CLIP", "beat"));
    folder
}

/// `None` if the project is refused.
fn begun(folder: &Folder) -> Option<World> {
    let project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
    World::new(&Compiler::default().compile(&project).bundle, project.registry()).ok()
}

fn played(world: &mut World, rate: f64) -> Vec<Event> {
    let ends = (1..).map(|frame| Flicks::of_frame(frame, rate)).take_while(|end| end.seconds() < SECONDS);
    ends.chain([Flicks::from_seconds(SECONDS)]).flat_map(|end| world.step(end - world.time()).to_vec()).collect()
}

/// The events, if they are the same at each rate.
fn steady(begin: impl Fn() -> Option<World>) -> Option<Result<Vec<Event>, ()>> {
    let mut runs = Vec::new();
    for rate in [0.1, 7.3, 60.0, 144.0] {
        runs.push(played(&mut begin()?, rate));
    }
    runs.dedup();
    Some(if runs.len() == 1 { Ok(runs.remove(0)) } else { Err(()) })
}

/// Each switch and number of an entity, with its value and another.
fn changes(world: &World, id: &str) -> Vec<(String, Value, Value)> {
    let (entity, registry, mut paths) = (world.find(id).unwrap(), world.registry(), Vec::new());
    for table in registry.ids().filter(|component| world.has(entity, *component)).map(|id| registry.table(id)) {
        for field in &table.fields {
            let path = format!("{}.{}", table.name, field.name);
            let inner = if let Kind::Choice(options) = &field.kind { &options[..] } else { &[] };
            let parts = inner.iter().flat_map(|option| &option.fields).map(|part| &*part.name).chain(["x"]);
            paths.extend(parts.map(|part| format!("{path}.{part}")).chain([path.clone()]));
        }
    }
    let change = |path: String| match world.field(entity, &path).ok()? {
        Value::Bool(flag) => Some((path, flag.into(), (!flag).into())),
        Value::Number(number) => Some((path, number.into(), (number * 3.0 + 0.7).into())),
        _ => None,
    };
    paths.into_iter().filter_map(change).collect()
}

/// `expected` are some of the changes that must be tried.
fn change_every_field(entities: &[(&str, &str)], expected: &[&str]) {
    let lines = Vec::from_iter(entities.iter().map(|(id, components)| entity(id, components)));
    let plain = project(&lines);
    let keyed = project(&[lines, vec![entity("keyer", r#"Animator(graph: "keys.graph.ron")"#)]].concat());
    keyed.write("keys.graph.ron", PLAIN_GRAPH.replace("CLIP", "keys"));
    let (mut tried, mut unsteady) = (Vec::new(), Vec::new());
    for &(id, _) in entities {
        for (path, from, to) in changes(&plain.world(), id) {
            let track =
                format!(r#"(entity: "{id}", field: "{path}", keys: [(0, {from}), (0.33, {to}), (0.61, {from})])"#);
            keyed.write("keys.clip.ron", format!("Clip(version: 1, length: 0.9, tracks: [{track}])"));
            let tweened = || {
                let mut world = plain.world();
                let timing = Timing { seconds: 0.77, delay: 0.2, ..Timing::default() };
                world.tween(world.find(id).unwrap(), &path, to.clone(), timing).ok().map(|()| world)
            };
            let set_at_a_tick = || {
                let mut world = plain.world();
                let input = Input::SetField { entity: id.into(), field: (*path).into(), value: to.clone() };
                world.schedule(Flicks::from_seconds(0.1), input);
                Some(world)
            };
            for (way, outcome) in
                [("keyed", steady(|| begun(&keyed))), ("tweened", steady(tweened)), ("set", steady(set_at_a_tick))]
            {
                let list = if outcome == Some(Err(())) { &mut unsteady } else { &mut tried };
                list.extend(outcome.map(|_| format!("{id}/{path} {way}")));
            }
        }
    }
    assert_eq!(unsteady, [""; 0]);
    assert!(expected.iter().all(|change| tried.iter().any(|known| known == change)), "{tried:?}");
}

#[test]
fn of_a_terrain_and_its_camera() {
    let land = r#"Terrain(camera: "eye", speed: 30, themes: {"one": ["block.prefab.ron"]})"#;
    change_every_field(
        &[("land", land), ("eye", "Camera(projection: Orthographic(height: 30))")],
        &["land/Terrain.speed tweened", "land/Terrain.speed keyed", "eye/Camera.projection.height tweened"],
    );
}

#[test]
fn of_what_moves_a_zone() {
    let seeker = r#"Zone(detects: ["it"]), Animator(graph: "beat.graph.ron"), Anchor(), Visibility(), Particles()"#;
    let sought = r#"Transform(position: (0.5, 1.1, 0)), Zone(group: "it"), Sprite()"#;
    change_every_field(&[("seeker", seeker), ("sought", sought)], &["sought/Zone.size.x tweened"]);
}

#[test]
fn of_zones_that_are_off() {
    let zones =
        [("sword", r#"Zone(enabled: false, detects: ["foe"])"#), ("foe", r#"Zone(enabled: false, group: "foe")"#)];
    change_every_field(&zones, &["sword/Zone.enabled keyed"]);

    let folder = project(
        &[
            zones.map(|(id, zone)| entity(id, zone)).into(),
            vec![entity("keyer", r#"Animator(graph: "keys.graph.ron")"#)],
        ]
        .concat(),
    );
    let tracks = zones.map(|(id, _)| {
        format!(r#"(entity: "{id}", field: "Zone.enabled", keys: [(0, false), (0.505, true), (0.555, false)])"#)
    });
    folder.write("keys.graph.ron", PLAIN_GRAPH.replace("CLIP", "keys"));
    folder.write("keys.clip.ron", format!("Clip(version: 1, length: 2, tracks: [{}])", tracks.join(",")));
    let events = steady(|| Some(folder.world())).unwrap().unwrap();
    let of_the_sword = events.iter().filter(|event| &*event.name == "foe").map(|event| event.time);
    assert_eq!(Vec::from_iter(of_the_sword), [31, 34].map(|tick| Flicks::of_frame(tick, 60.0)));
}

#[test]
fn of_bodies() {
    let floor = "Transform(position: (0, -2, 0)), Collider()";
    change_every_field(&[("ball", "Body(), Collider()"), ("floor", floor)], &["floor/Transform.position.x tweened"]);
}

#[test]
fn what_first_needs_the_tick_at_the_time_of_one_gets_that_one() {
    for components in [r#"Zone(group: "it", detects: ["it"])"#, "Body(), Collider()"] {
        let folder = project(&[entity("maker", "Logic()")]);
        let pair = [entity("one", components), entity("other", components)].join(",");
        folder.write("pair.prefab.ron", format!("Prefab(version: 1, entities: [{pair}])"));
        let script = r#"fn start() { this.after(0.1, "make"); } fn make() { instantiate("pair.prefab.ron"); }"#;
        folder.write("logic.rhai", script);
        let events = steady(|| Some(folder.world())).unwrap().expect(components);
        assert_eq!(events[0].time, Flicks::from_seconds(0.1), "{events:?}");
    }
}

#[test]
fn a_tweened_speed_is_taken_up_at_each_tick_and_at_its_end() {
    let land = r#"Terrain(camera: "eye", speed: 0, themes: {"one": ["block.prefab.ron"]})"#;
    let mut world = project(&[entity("land", land), entity("eye", "")]).world();
    let timing = Timing { seconds: 0.025, easing: myrio_runtime::Easing::Linear, delay: 0.0 };
    world.tween(world.find("land").unwrap(), "Terrain.speed", 60.0, timing).unwrap();
    world.step(Flicks::SECOND);
    let travelled = world.field(world.find("eye").unwrap(), "Transform.position.x").unwrap().as_number().unwrap();
    assert!((travelled - (40.0 * (0.025 - 1.0 / 60.0) + 60.0 * 0.975)).abs() < 1e-6, "{travelled}");
}

/// Each detector reports where the entity `eye` is in the world. `more` is the rest of the script.
fn sightings(entities: &[String], more: &str) -> Vec<DVec3> {
    let folder = project(entities);
    let gate = child("block", "gate", "Transform(position: (7, 0, 0)), Detector(keep_z: true)");
    folder.write(
        "block.prefab.ron",
        format!("Prefab(version: 1, entities: [{}, {gate}])", entity("block", "Block(width: 20)")),
    );
    folder.write("bare.prefab.ron", format!("Prefab(version: 1, entities: [{}])", entity("block", "Block(width: 20)")));
    folder.write("logic.rhai", format!(r#"fn detector(name) {{ emit("seen", find("eye").world_position); }} {more}"#));
    let events = steady(|| Some(folder.world())).unwrap().expect("the same events at each rate");
    events.iter().filter_map(|event| if let Value::Vec3(seen) = event.value { Some(seen) } else { None }).collect()
}

fn land(fields: &str) -> String {
    format!(r#"Logic(), Terrain(speed: 30, themes: {{"one": ["block.prefab.ron"]}}, {fields})"#)
}

fn assert_near(seen: &[DVec3], wanted: impl Fn(f64) -> DVec3) {
    let wanted = [7.0, 27.0].map(wanted);
    assert!(seen.len() == 2 && seen.iter().zip(wanted).all(|(seen, wanted)| seen.distance(wanted) < 1e-5), "{seen:?}");
}

fn over_the_hill(x: f64) -> DVec3 {
    DVec3::new((x / 50.0).sin(), (x / 50.0).cos() - 1.0, 0.0) * 50.0
}

#[test]
fn a_camera_inside_the_carried_actor_travels_with_it() {
    let scene = |bend: &str| {
        let land = entity("land", &land(&format!(r#"camera: "eye", actor: "hero", carry_actor: true, bend: {bend}"#)));
        [land, entity("hero", ""), child("hero", "eye", "Camera()")]
    };
    assert_near(&sightings(&scene("Straight"), ""), |x| DVec3::X * x);
    assert_near(&sightings(&scene("Over(radius: 50)"), ""), over_the_hill);
}

#[test]
fn a_camera_keeps_to_its_arc_inside_what_another_terrain_moves() {
    let bent = entity("land", &land(r#"camera: "eye", bend: Over(radius: 50)"#));
    let other = entity("other", r#"Terrain(camera: "cart", speed: 4, themes: {"one": ["bare.prefab.ron"]})"#);
    let scene = [bent, other, entity("cart", ""), child("cart", "eye", "Camera()")];
    assert_near(&sightings(&scene, ""), over_the_hill);
}

#[test]
fn keep_z_leaves_a_carried_actor_on_its_arc() {
    let scene = |bend: &str| {
        let land = entity("land", &land(&format!(r#"camera: "lens", actor: "eye", carry_actor: true, bend: {bend}"#)));
        [land, entity("lens", "Camera()"), entity("eye", ""), entity("shelf", "Transform(position: (0, 0, 70))")]
    };
    let shelved = r#"fn start() { this.after(0.05, "shelve"); } fn shelve() { let eye = find("eye"); eye.parent = find("shelf"); }"#;
    assert_near(&sightings(&scene("Over(radius: 50)"), shelved), over_the_hill);
    let round_the_bend = |x| DVec3::new(over_the_hill(x).x, 0.0, -over_the_hill(x).y);
    assert_near(&sightings(&scene("Round(radius: 50)"), ""), round_the_bend);
}

#[test]
fn a_terrain_inside_its_camera_is_reported_and_leaves_it_be() {
    let scene = [entity("eye", "Camera()"), child("eye", "land", &land(r#"camera: "eye", bend: Over(radius: 50)"#))];
    assert_near(&sightings(&scene, ""), |_| DVec3::ZERO);
    let folder = project(&scene);
    folder.write("logic.rhai", "");
    assert!(folder.run("check .").out.contains("warning: the Terrain is inside its own camera"));
}

#[test]
fn a_mount_cannot_be_keyed() {
    let refusal = myriorama::standard_registry().keyable("Mount.high").unwrap_err();
    assert_eq!(refusal.message, "Mount.high cannot be keyed");
}
