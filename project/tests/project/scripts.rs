//! Scripts' fields in documents: records, former names, new scripts, and components from a schema.

use crate::fixture::{Fixture, SCENE};
use myrio_project::ops::{SceneEdits, components_of};
use myrio_project::{Compiler, LiveScene, problems};
use myrio_runtime::asset::{Handle, ImageAsset};
use myrio_runtime::{Context, Entity, Fields, Flicks, Registry, Schema, Script, Value, World};

pub fn listed(fixture: &Fixture, file: &str) -> Vec<String> {
    let faults = problems(&fixture.project, &Compiler::default().compile(&fixture.project));
    faults.iter().filter(|fault| &*fault.file == file).map(ToString::to_string).collect()
}

fn world(fixture: &Fixture) -> World {
    World::new(&Compiler::default().compile(&fixture.project).bundle, fixture.project.registry()).unwrap()
}

pub fn with_files(files: &[(&str, &str)]) -> Fixture {
    let mut fixture = Fixture::new();
    files.iter().for_each(|(file, text)| fixture.write(file, text));
    fixture.project.refresh();
    fixture
}

fn edit<T>(fixture: &mut Fixture, act: impl FnOnce(&mut SceneEdits) -> T) -> T {
    let live = LiveScene::new(&fixture.project, &mut Compiler::default(), &SCENE.into());
    act(&mut SceneEdits { project: &mut fixture.project, registry: live.world().registry(), file: &SCENE.into() })
}

#[test]
fn a_hundred_entities_in_three_files_keep_a_renamed_field() {
    let entities = |ids: std::ops::Range<usize>| -> String {
        ids.map(|id| format!("(id: \"e{id}\", components: [Walker(speed: {id})]),\n")).collect()
    };
    let instances = r#"(id: "a", prefab: "a.prefab.ron"), (id: "b", prefab: "b.prefab.ron")"#;
    let mut fixture = with_files(&[
        ("walker.rhai", "let speed = number(-1);"),
        (SCENE, &format!("Scene(version: 1, entities: [{}{instances}])", entities(0..40))),
        ("a.prefab.ron", &format!("Prefab(version: 1, entities: [{}])", entities(40..70))),
        ("b.prefab.ron", &format!("Prefab(version: 1, entities: [{}])", entities(70..100))),
    ]);
    fixture.write("walker.rhai", "let pace = number(-1).was(\"speed\");");
    fixture.project.refresh();
    fixture.edits(SCENE).rename(&"e0".into(), "First").unwrap();
    fixture.project.save().unwrap();
    let world = world(&fixture);
    let paces: Vec<_> = world.entities().filter_map(|entity| world.field(entity, "Walker.pace").ok()).collect();
    assert_eq!(paces, (0..100).map(|pace| Value::Number(pace.into())).collect::<Vec<_>>());
    assert_eq!(listed(&fixture, SCENE), [""; 0]);
}

#[test]
fn a_broken_script_and_an_unknown_component_keep_their_fields_until_they_are_known() {
    let scene =
        r#"Scene(version: 1, entities: [(id: "a", components: [Walker(pace: 4), Patrol(stops: [(wait: 7)])])])"#;
    let mut fixture = with_files(&[(SCENE, scene), ("walker.rhai", "let pace = (")]);
    edit(&mut fixture, |edits| edits.set_field("a", "Sprite", "flip_x", Some(true.into()))).unwrap();
    fixture.project.save().unwrap();
    fixture.write("walker.rhai", "let pace = number(1);");
    fixture.write(Schema::FILE, &schema());
    fixture.project.refresh();
    let world = world(&fixture);
    let field = |path| world.field(world.find("a").unwrap(), path).unwrap().to_string();
    let expected = ["true", "4", "[{at: None, sign: None, wait: 7}]"];
    assert_eq!(["Sprite.flip_x", "Walker.pace", "Patrol.stops"].map(field), expected);
}

#[test]
fn a_new_script_runs_whatever_it_is_called() {
    for (name, path, component) in [
        ("Coin spinner", "scripts/coin_spinner.rhai", "CoinSpinner"),
        ("Camera", "scripts/camera_2.rhai", "Camera2"),
        ("walker", "scripts/walker_2.rhai", "Walker2"),
        ("../旋转\"", "scripts/旋转.rhai", "旋转"),
    ] {
        let mut fixture = Fixture::new();
        assert_eq!(&*fixture.project.create_script(name, "rhai").unwrap(), path);
        edit(&mut fixture, |edits| edits.add_component("bell", component));
        fixture.project.save().unwrap();
        fixture.project = myrio_project::Project::open(fixture.project.root(), fixture.project.registry()).unwrap();
        let mut world = world(&fixture);
        world.step(Flicks::SECOND);
        let angle = world.field(world.find("bell").unwrap(), "Transform.rotation.z").unwrap().as_number().unwrap();
        assert!((angle - 90.0).abs() < 1e-6, "{name}: {angle}");
    }
}

#[derive(Clone, Debug, Default, PartialEq, Fields)]
struct Stop {
    at: Option<Entity>,
    sign: Handle<ImageAsset>,
    /// How long it stays.
    #[field(min = 0, max = 9, was = "pause")]
    wait: f64,
}

#[derive(Clone, Default, Fields)]
struct Patrol {
    #[field(group = "Route")]
    stops: Vec<Stop>,
    home: Stop,
}

impl Script for Patrol {
    fn start(&mut self, context: &mut Context) -> myrio_runtime::Result<()> {
        context.print(self.stops.len());
        Ok(())
    }
}

fn game() -> Registry {
    Registry::new().add_script::<Patrol>().clone()
}

fn schema() -> String {
    Schema::of(&game()).to_string()
}

const PATROL: &str = r#"Scene(version: 1, entities: [
    (id: "post", parent: "guard"),
    (id: "guard", components: [Patrol(stops: [(at: "post", sign: "sun.svg", pause: 2), ()], home: (at: "post"))]),
])"#;

#[test]
fn ids_and_paths_in_records_follow_a_copy_and_reach_the_game() {
    let mut fixture =
        with_files(&[(SCENE, PATROL), (Schema::FILE, &format!("\u{feff}{}", schema().replace('\n', "\r\n")))]);
    assert_eq!(listed(&fixture, SCENE), [""; 0]);
    let copy = edit(&mut fixture, |edits| edits.duplicate(&["guard".into()])).unwrap().remove(0);
    let mut world = World::new(&Compiler::default().compile(&fixture.project).bundle, &game()).unwrap();
    let copy = world.find(&copy).unwrap();
    let (patrol, post) = (world.get::<Patrol>(copy).unwrap(), world.children(Some(copy)).first().copied());
    assert_eq!(
        (patrol.stops[0].at, patrol.home.at, patrol.stops[0].wait, &patrol.stops[1]),
        (post, post, 2.0, &Stop::default())
    );
    assert_eq!(world.assets().get(patrol.stops[0].sign).unwrap().size.x, 4.0);

    world.set_field(copy, "Patrol.home.wait", 99).unwrap();
    assert_eq!(world.get::<Patrol>(copy).unwrap().home.wait, 9.0);
    let printed = world.step(Flicks::ZERO).iter().find_map(|event| event.origin()).unwrap();
    assert!(printed.0 == file!() && printed.2 == "2", "{printed:?}");
}

#[test]
fn mistakes_in_records_are_listed() {
    for (old, new, words) in [
        ("at: \"post\", sign", "at: \"pots\", sign", "[missing-entity]"),
        ("sun.svg", "moon.svg", "[missing-file]"),
        ("pause: 2", "pause: 20", "Patrol.stops: wait: 20 is out of range"),
        ("pause: 2", "wiat: 2", "Stop has no field \"wiat\"; did you mean \"wait\"?"),
        ("()]", "3]", "expected (at: .., sign: .., wait: ..), found 3"),
    ] {
        let found = listed(&with_files(&[(SCENE, &PATROL.replace(old, new)), (Schema::FILE, &schema())]), SCENE);
        assert!(found.len() == 1 && found[0].starts_with("main.scene.ron:3:") && found[0].contains(words), "{found:?}");
    }
}

#[test]
fn the_open_scene_follows_the_schema_and_its_records_are_written_sparsely() {
    let (mut fixture, mut compiler) = (with_files(&[(SCENE, PATROL)]), Compiler::default());
    let mut live = LiveScene::new(&fixture.project, &mut compiler, &SCENE.into());
    fixture.project.take_changes();
    fixture.write(Schema::FILE, &schema());
    fixture.project.refresh();
    let changes = fixture.project.take_changes();
    live.sync(&fixture.project, &mut compiler, &changes);
    let view = components_of(&fixture.project, live.world().registry(), &SCENE.into(), "guard").remove(1);
    assert_eq!(&view.table.unwrap().fields[0].group, "Route");
    let home = Value::Map(vec![("at".into(), Value::None), ("wait".into(), 3.into())]);
    edit(&mut fixture, |edits| edits.set_field("guard", "Patrol", "home", Some(home))).unwrap();
    assert_eq!(fixture.texts()[SCENE], PATROL.replace("home: (at: \"post\")", "home: (wait: 3)"));
}

#[test]
fn a_damaged_schema_is_listed() {
    for (text, words) in [
        (schema()[..200].to_owned(), "[syntax]"),
        (schema().replace("version: 1", "version: 7"), "version 7"),
        (schema().replace("default: Number(0.0)", "default: Text(\"x\")"), "Stop.wait: expected a number"),
        (schema().replace("kind: Number", &format!("kind: {}", "List(".repeat(100_000))), "[syntax]"),
    ] {
        let found = listed(&with_files(&[(Schema::FILE, &text)]), Schema::FILE);
        assert!(found.len() == 1 && found[0].contains(words), "{found:?}");
    }
}
