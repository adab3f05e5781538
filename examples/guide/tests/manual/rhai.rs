//! docs/scripting.md, against the language itself.

use crate::page::Page;
use myrio_project::{Compiler, Project};
use myrio_rhai::Rhai;
use myrio_runtime::{EventKind, Flicks, Language, Registry, Value, World};
use std::fs;

const PAGE: &str = "docs/scripting.md";

#[test]
fn the_examples_make_a_project_that_plays() {
    let (page, folder) = (Page::read(PAGE), tempfile::tempdir().unwrap());
    let write = |path: &str, text: &str| fs::write(folder.path().join(path), text).unwrap();
    ["scripts", "prefabs"].into_iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    for block in [page.blocks("rhai"), page.blocks("ron")].concat() {
        let path = block.lines().next().and_then(|line| line.strip_prefix("// "));
        write(path.expect("an example begins with its file's path"), block);
    }
    write("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#);
    write("prefabs/gem.prefab.ron", r#"Prefab(version: 1, entities: [(id: "gem")])"#);
    write(
        "main.scene.ron",
        r#"Scene(version: 1, entities: [
            (id: "coin", components: [Transform(), CoinSpinner(speed: 45)]),
            (id: "gate", name: "Gate", components: [Patrol(stops: [(at: "gate", wait: 3)])]),
            (id: "mill", components: [Transform(), Windmill()]),
            (id: "shop", components: [Shop(prizes: "prizes.data.ron")]),
        ])"#,
    );
    let project = Project::open(folder.path(), Registry::new().add_language(Rhai)).unwrap();
    let compiled = Compiler::default().compile(&project);
    assert_eq!(compiled.faults, []);
    let mut world = World::new(&compiled.bundle, project.registry()).unwrap();

    world.send("tap", Value::None);
    let events = world.step(Flicks::SECOND).iter().filter(|event| event.kind.is_only_for_host());
    let said: Vec<_> = events.map(|event| (event.kind, &*event.name)).collect();
    assert_eq!(said, [(EventKind::Log, "Coin: 5.0"), (EventKind::Log, "Chest: 1.0"), (EventKind::Message, "taps")]);
    let field = |id, path| world.field(world.find(id).unwrap(), path).unwrap();
    let turns = ["coin", "mill"].map(|id| field(id, "Transform.rotation.z").as_number().unwrap().round());
    assert_eq!(turns, [45.0, 120.0]);
    let Value::List(stops) = field("gate", "Patrol.stops") else { panic!("the stops are no list") };
    let waits: Vec<_> = stops.iter().map(|stop| stop.get("wait").unwrap().as_number().unwrap()).collect();
    assert_eq!(waits, [5.0, 1.0]);
}

#[test]
fn each_hook_is_listed_as_it_is_written() {
    for hook in Page::read(PAGE).spans_under("hooks").into_iter().filter(|code| code.ends_with(')')) {
        // The language answers a hook that has too many parameters with the right ones.
        let wrong = format!("fn {}(a, b, c, d) {{}}", hook.split('(').next().unwrap());
        let refusal = Rhai.compile("a.rhai", &wrong, &mut |_| None).err().map(|error| error.message);
        assert_eq!(refusal, Some(format!("this hook is written `fn {hook}`")));
    }
}
