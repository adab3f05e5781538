//! The main job, from a new project to an exported game, on the sample's own art.

use super::designer::{Designer, sample};
use super::real::Window;
use crate::support::{Folder, json_lines};
use egui::{Key, Modifiers};
use myrio_runtime::{Bundle, EventKind, Flicks, Registry, World};

fn wire_graph(designer: &mut Designer) {
    designer.click("New graph").click("Expand dragon.glb");
    for (clip, x, y) in [("Idle", 0.2, 0.2), ("Fly", 0.75, 0.2), ("Jump", 0.75, 0.7)] {
        designer.drag_row(clip, designer.within("Graph canvas", x, y));
    }
    designer.click("Times").click("Expand dragon.glb");
    designer.click("Add variable").click("Number").enter("speed");
    designer.click("Add variable").click("Trigger").enter("jump");
    designer.link("Idle", "Fly").set("Condition", "speed > 0.1");
    designer.link("Fly", "Idle").set("Condition", "speed <= 0.1");
    designer.link("*", "Jump").set("Condition", "jump").set("Fade", "0.1");
    designer.link("Jump", "Fly");
}

fn make_block(designer: &mut Designer, art: &str, z: &str) {
    designer.select("Terrain").click("New block");
    designer.drag_row(art, designer.within("Scene view", 0.4, 0.6));
    designer.click("Add").click("Detector").set("Z", z).click_field("Play").click("Jump");
    designer.click("Back to the start scene");
}

fn build_game(folder: &Folder) {
    folder.run("new game").exits(0);
    let mut designer = Designer::open(&folder.path().join("game"));
    for art in ["dragon.glb", "lantern.svg", "pagoda.svg", "pine.svg"] {
        designer.drop_file(sample().join("art").join(art));
    }
    designer.click("New").click("Rhai script").click("Tab main.scene.ron");
    designer.drag_row("lantern.svg", designer.within("Scene view", 0.55, 0.3));
    designer.click("Add component").click("Spin").set("Speed", "45");
    designer.drag_row("dragon.glb", designer.within("Scene view", 0.5, 0.6));
    wire_graph(&mut designer);
    designer.click("Add").click("Terrain");
    make_block(&mut designer, "pagoda.svg", "2");
    make_block(&mut designer, "pine.svg", "-3");

    designer.click("Play").click("Value of speed").enter("2").click("Pause");
    let world = designer.app().playing().unwrap();
    let (paused_at, state) = (world.time(), world.state(world.find("dragon").unwrap()).unwrap().to_string());
    assert!(["Fly", "Jump"].contains(&state.as_str()), "{state}");
    assert_eq!(designer.click("Step").app().playing().unwrap().time(), paused_at + Flicks::of_frame(1, 60.0));
    assert!(designer.click("Stop").app().playing().is_none());

    designer.press(Modifiers::COMMAND, Key::S).click("Export").click("Export bundle");
    designer.until(|designer| designer.sees("Exported"));
    assert!(designer.app().project().unwrap().unsaved().is_empty());
}

#[test]
fn a_game_made_with_mouse_and_keys_exports_and_plays() {
    let folder = Folder::new();
    build_game(&folder);
    assert_eq!(folder.run("check game").exits(0).out, "");

    let export = folder.path().join("game/export");
    let mut world =
        World::new(&Bundle::load(|name| std::fs::read(export.join(name))).unwrap(), &Registry::new()).unwrap();
    let dragon = world.find("dragon").unwrap();
    assert_eq!(world.field(world.find("lantern").unwrap(), "Spin.speed").unwrap(), 45.0.into());
    let entered = |world: &mut World, seconds| -> Vec<_> {
        let events = world.step(Flicks::from_seconds(seconds)).iter().filter(|event| event.kind == EventKind::Enter);
        events.map(|event| format!("{} {}", event.time.seconds(), event.name)).collect()
    };
    assert_eq!(entered(&mut world, 0.5), ["0 Idle"]);
    world.set(dragon, "speed", 1.0).unwrap();
    // The camera starts at 375, travels 300 a second, and meets a detector in the middle of each block of 1500.
    assert_eq!(entered(&mut world, 2.5), ["0.5 Fly", "1.25 Jump", "2.25 Fly"]);
    world.fire(dragon, "jump").unwrap();
    assert_eq!(entered(&mut world, 3.5), ["3 Jump", "4 Fly", "6.25 Jump"]);
    assert_eq!(world.field(dragon, "Transform.position.z").unwrap(), (-3.0).into());

    let mut player = Window::open(&["play", export.to_str().unwrap()], "game");
    let line = player.wait_for_line("detector");
    assert_eq!((&json_lines(&line)[0]["t"], &json_lines(&line)[0]["value"]), (&1.25.into(), &2.0.into()));
    player.send("key Escape");
    assert!(player.wait_for_exit().success());
}
