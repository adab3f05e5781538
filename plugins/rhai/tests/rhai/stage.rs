//! A small scene for a script to act in.

use crate::support::*;
use myrio_rhai::Rhai;
use myrio_runtime::asset::ScriptAsset;
use myrio_runtime::{Bundle, Language, Registry, Result, ScriptError, Table, Value, World};

pub const PATH: &str = "scripts/main.rhai";

pub fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_language(Rhai);
    registry
}

pub fn declared(source: &str) -> Result<Table, ScriptError> {
    Rhai.compile(PATH, source, &mut |_| None).map(|(table, _)| table)
}

#[track_caller]
pub fn with_script(bundle: Bundle, path: &str, source: &str) -> Bundle {
    bundle
        .with(path, ScriptAsset { table: Rhai.compile(path, source, &mut |_| None).unwrap().0, source: source.into() })
}

/// The script is `Main`, on `hero`. The entity `other` has the script `Other`.
#[track_caller]
pub fn stage_with(main: &str, other: &str) -> World {
    let hero = entity("hero").under("root").with(component!(Sprite)).with(component!(Animator, graph: "graph"));
    let terrain =
        component!(Terrain, camera: "eye", actor: "hero", themes: themes(&[("night", &["block"]), ("day", &[])]));
    let gate = entity("gate").under("block").at(100.0, 0.0, 0.0).with(component!(Detector));
    let states = [looping("Idle", "idle"), times("Jump", "jump", 1), looping("Run", "idle")];
    let bundle = bundle([
        entity("root").at(10.0, 0.0, 0.0),
        hero.with(component!(Main)),
        entity("hand").under("hero"),
        entity("other").with(component!(Other)),
        entity("eye").with(component!(Camera)),
        entity("land").with(terrain),
    ])
    .with("graph", graph([layer(states, [link("Idle", "Jump", "go"), link("*", "Run", "n > 1 && a")])]))
    .with("idle", clip(1.0, &[], []))
    .with("jump", clip(0.5, &[(0.25, "peak")], []))
    .with("block", scene([entity("block").with(component!(Block)), gate]))
    .with("coin", scene([entity("coin").with(component!(Other)), entity("shine").under("coin")]));
    World::new(&with_script(with_script(bundle, PATH, main), "other.rhai", other), &registry()).unwrap()
}

#[track_caller]
pub fn stage(main: &str) -> World {
    stage_with(main, "")
}

pub fn run(world: &mut World) -> Result<Value> {
    world.call(world.the("hero"), "run", &[])
}

/// The world after running `body`, and its answer.
#[track_caller]
pub fn after(fields: &str, body: &str) -> (World, Value) {
    let mut world = stage(&format!("{fields}\nfn run() {{ {body} }}"));
    world.play(0.0);
    let answer = run(&mut world).unwrap_or_else(|error| panic!("{body}: {error}"));
    (world, answer)
}

/// Checks the answer of each body, as text.
#[track_caller]
pub fn assert_answers(fields: &str, cases: &[(&str, &str)]) {
    let answer = |body: &str| {
        let mut world = stage(&format!("{fields}\nfn run() {{ {body} }}"));
        world.play(0.0);
        run(&mut world).map_or_else(|error| error.to_string(), |answer| world.with_names(answer).to_string())
    };
    let answers = cases.iter().map(|(body, expected)| (body, answer(body), expected));
    let wrong: Vec<_> = answers.filter(|(_, found, expected)| found != *expected).collect();
    assert!(wrong.is_empty(), "(code, found, expected): {wrong:#?}");
}

/// What scripts emitted, printed and got wrong in this time.
pub fn said(world: &mut World, duration: f64) -> Vec<String> {
    let is_from_script = |line: &String| matches!(line.split(' ').nth(1), Some("message" | "log" | "error"));
    let without_origin = |line: String| match line.rsplit_once(&format!(" \"{PATH}:")) {
        Some((printed, _)) if line.contains(" log ") => printed.to_owned(),
        _ => line,
    };
    world.play(duration).into_iter().filter(is_from_script).map(without_origin).collect()
}
