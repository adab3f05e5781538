//! Scripts in exported bundles.

use crate::stage::*;
use crate::support::*;
use myrio_project::{Compiler, Project, export, load_bundle};
use myrio_runtime::asset::ScriptAsset;
use myrio_runtime::{Registry, World};

const SCENE: &str = r#"Scene(version: 1, entities: [(id: "top", name: "Top", components: [Spin(speed: 30)])])"#;
const SPIN: &str = r#"
    let pace = number(1).was("speed");
    let mood = choice(["Calm", "Cross"]);
    fn update(seconds) { this.entity.rotation.z += this.pace * seconds; }"#;

#[test]
fn an_exported_script_runs_with_rhai_and_keeps_its_fields_without() {
    let (source, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let settings = r#"Project(version: 1, name: "spin", screen: (750, 1000), start: "main.scene.ron")"#;
    for (name, text) in [("project.ron", settings), ("main.scene.ron", SCENE), ("spin.rhai", SPIN)] {
        std::fs::write(source.path().join(name), text).unwrap();
    }
    export(&Project::open(source.path(), &registry()).unwrap(), &mut Compiler::default(), out.path()).unwrap();
    let bundle = load_bundle(out.path()).unwrap();

    let mut world = World::new(&bundle, &registry()).unwrap();
    assert_eq!(world.play(1.0), NO_EVENTS);
    assert_near(world.number("top", "Transform.rotation.z"), 30.0);

    let mut bare = World::new(&bundle, &Registry::new()).unwrap();
    assert_mentions(bare.play(1.0).concat(), "script-not-run");
    assert_eq!((bare.number("top", "Spin.pace"), bare.number("top", "Transform.rotation.z")), (30.0, 0.0));
    assert_eq!(bare.value("top", "Spin.mood").to_string(), "Calm");
}

#[test]
fn a_script_that_does_not_compile_is_a_fault_and_keeps_its_fields() {
    let broken = ScriptAsset { table: declared("let speed = 1.0;").unwrap(), source: "\nfn start( {".into() };
    let bundle = bundle([entity("top").with(component!(Main, speed: 4))]).with(PATH, broken);
    assert_mentions(World::new(&bundle, &registry()).err().unwrap(), "scripts/main.rhai:2: error");
    assert_eq!(World::checked(&bundle, &registry()).number("top", "Main.speed"), 4.0);
}
