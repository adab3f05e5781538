//! The Terrain and Host panels.

use super::designer::Designer;
use crate::support::Folder;
use egui::{Key, Modifiers, Vec2};

const BLOCK: &str = "hills.prefab.ron";

/// A round takes 20 s. The gate fires 2.5 s into it, and the late one 12.5 s.
pub fn project() -> Folder {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#);
    folder.write(
        "main.scene.ron",
        r##"Scene(version: 1, entities: [
            (id: "eye", name: "Eye", components: [Transform(position: (375, 500, 100)), Camera(projection: Orthographic(height: 1000), background: "#cfe3f0")]),
            (id: "hero", name: "Hero", components: [Transform(position: (375, 500, 0)), Sprite(color: "#d83a2a"), Animator(graph: "hero.graph.ron")]),
            (id: "pal", name: "Pal", components: [Animator(graph: "hero.graph.ron")]),
            (id: "land", name: "Land", components: [Terrain(camera: "eye", actor: "hero", friend: "pal", carry_actor: true, speed: 250,
                themes: {"day": ["hills.prefab.ron"], "night": ["bare.prefab.ron"]}, items: {"bag": "bag.prefab.ron"})]),
        ])"##,
    );
    folder.write(
        BLOCK,
        r##"Prefab(version: 1, entities: [
            (id: "block", name: "Hills", components: [Block(width: 5000)]),
            (id: "hill", name: "Hill", parent: "block", components: [Transform(position: (1500, 300, -10)), Sprite(size: (2400, 600), color: "#6a9a6a")]),
            (id: "arch", name: "Arch", parent: "block", components: [Transform(position: (1400, 400, 10)), Sprite(size: (120, 800), color: "#7a5a3a")]),
            (id: "spot", name: "Spot", parent: "block", components: [Transform(position: (1700, 700, 0))]),
            (id: "gate", name: "Gate", parent: "block", components: [Transform(position: (1000, 200, 0)), Detector(play: "Dive", z: 2, slot: "spot", appear: 0.5, hide: 3)]),
            (id: "late", name: "Late", parent: "block", components: [Transform(position: (3500, 200, 0)), Detector(play: "Dive", z: -20, when: "round > 1")]),
        ])"##,
    );
    folder.write(
        "bare.prefab.ron",
        r#"Prefab(version: 1, entities: [
            (id: "block", name: "Bare", components: [Block(width: 3000)]),
            (id: "a", name: "friendDetector_Dive_2", parent: "block", components: [Transform(position: (500, 0, 0))]),
            (id: "b", name: "redpacket_2", parent: "block"),
            (id: "c", name: "nearFriendDetector_Dive", parent: "block", components: [Transform(position: (2000, 0, 0))]),
        ])"#,
    );
    folder.write("bag.prefab.ron", r##"Prefab(version: 1, entities: [(id: "bag", name: "Bag", components: [Sprite(color: "#ffc020"), Animator(graph: "bag.graph.ron")])])"##);
    folder.write(
        "bag.graph.ron",
        r#"Graph(version: 1, layers: [(states: [(name: "appear"), (name: "idle"), (name: "hide")])])"#,
    );
    folder.write("dive.clip.ron", r#"Clip(version: 1, length: 4, tracks: [(field: "Transform.position.y", keys: [(0, 500), (2, 200), (4, 500)])])"#);
    folder.write(
        "hero.graph.ron",
        r#"Graph(version: 1, layers: [(states: [(name: "Rest"), (name: "Dive", motion: Clip("dive.clip.ron"), repeat: Times(1))])])"#,
    );
    folder.write("echo.rhai", "fn message(name, value) { emit(name + \"-back\", value); }");
    folder
}

pub fn with_scenario() -> Folder {
    let folder = project();
    folder.write(
        "scenarios/default.inputs.ron",
        r#"Inputs(version: 1, schedule: (end: 1200, items: [(id: "bag_1", time: 0, kind: "bag"), (id: "egg_1", time: 1, kind: "egg")]))"#,
    );
    folder
}

fn of_moment(designer: &Designer, id: &str, field: &str) -> f64 {
    let world = designer.app().terrain_moment().expect("no moment is shown");
    world.field(world.find(id).unwrap(), field).unwrap().as_number().unwrap()
}

fn in_block(designer: &Designer, id: &str, path: &[myrio_runtime::Step]) -> String {
    designer.app().project().unwrap().document(BLOCK).unwrap().entity(id).unwrap().at(path).unwrap().to_string()
}

#[test]
fn dragging_along_the_terrain_shows_that_moment_even_while_a_detector_moves() {
    let folder = with_scenario();
    let mut designer = Designer::open(folder.path());
    assert!(designer.click("Terrain tab").app().terrain_moment().is_none());
    designer.click("Time into the run").enter("4.5");
    assert_eq!(
        [of_moment(&designer, "eye", "Transform.position.x"), of_moment(&designer, "hero", "Transform.position.y")],
        [1500.0, 200.0]
    );
    assert!(designer.app().terrain_moment().unwrap().find_by_name("Bag").is_some());

    let [gate, late] = ["Detector Gate", "Detector Late"].map(|name| designer.find(name).center());
    designer.pull(gate, gate.lerp(late, 0.1));
    assert!((of_moment(&designer, "hero", "Transform.position.y") - 350.0).abs() < 5.0);
    designer.press(Modifiers::NONE, Key::Escape).button(gate, false).wait(2);
    assert!(designer.app().project().unwrap().unsaved().is_empty());

    designer.drag(gate + Vec2::new(-30.0, -30.0), late + Vec2::new(0.0, -30.0));
    assert!((of_moment(&designer, "eye", "Transform.position.x") - 3500.0).abs() < 10.0);
    assert_eq!(of_moment(&designer, "hero", "Transform.position.z"), 2.0);
    designer.click("The next round").click("Time into the run").enter("33");
    assert_eq!(of_moment(&designer, "hero", "Transform.position.z"), -20.0);
    assert!(designer.click("Scene view").app().terrain_moment().is_none());
}

#[test]
fn the_strip_edits_the_blocks_file_one_undo_step_a_drag() {
    let folder = with_scenario();
    let mut designer = Designer::open(folder.path());
    let before = designer.click("Terrain tab").text(BLOCK);
    let a_second = (designer.find("Detector Late").center() - designer.find("Detector Gate").center()) / 10.0;
    let pull = |designer: &mut Designer, name: &str, by: Vec2| {
        _ = designer.drag(designer.find(name).center(), designer.find(name).center() + by)
    };
    let field = |designer: &Designer, name: &str| {
        in_block(designer, "gate", &myrio_runtime::place!["components", "Detector", name])
    };
    pull(&mut designer, "When the item of Gate hides", a_second);
    pull(&mut designer, "Item of Gate", a_second);
    pull(&mut designer, "Z of Gate", Vec2::new(0.0, -14.0));
    assert_eq!(["appear", "hide", "z"].map(|name| field(&designer, name)), ["1.5", "5", "11"]);
    pull(&mut designer, "Clip of Gate", -a_second * 4.5);
    assert_eq!(
        in_block(&designer, "gate", &myrio_runtime::place!["components", "Transform", "position"]),
        "(0, 200, 0)"
    );
    (0..4).for_each(|_| _ = designer.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(designer.text(BLOCK), before);
}

#[test]
fn a_scenario_made_in_the_host_panel_drives_play_and_the_command_line() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    designer.click("Host tab").click("New scenario").enter("late");
    designer.click("Add a schedule").set("Join at", "780").click_field("Tier").click("Low");
    designer.click("Add an item").click("bag").click("Add an item").click("egg");
    designer.press(Modifiers::COMMAND, Key::S).click("Play").wait(60).click("Pause");
    assert!(
        ["joined run 780", "item-appear bag_1", "item egg_1"].iter().all(|reply| designer.sees(reply)),
        "{:?}",
        designer.texts()
    );
    let clock = |designer: &Designer| {
        designer.app().playing().map(|world| world.run_clock(world.find("land").unwrap()).unwrap().0).unwrap()
    };
    let before = clock(&designer);
    assert!((clock(designer.click("+10 s")) - before - 10.0).abs() < 1e-6);
    let trace = folder.run("trace . --seconds 6 --inputs scenarios/late.inputs.ron").exits(0).json();
    let time_of =
        |event: &str| trace.iter().find(|line| line["event"] == event).map(|line| line["t"].as_f64().unwrap());
    assert_eq!(["joined", "item-appear", "item"].map(time_of), [0.0, 3.0, 5.0].map(Some));
}

#[test]
fn the_host_panel_sends_a_message_and_lists_the_reply() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    designer.select("Hero").click("Add component").click("Echo").click("Host tab").click("Play");
    assert!(designer.click("Value").enter("3").click("Message").enter("ping").wait(2).sees("message ping-back 3"));
}

#[test]
fn named_entities_become_detectors_in_one_step() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    let before = designer.press(Modifiers::COMMAND, Key::K).enter("bare.prefab").text("bare.prefab.ron");
    let made = designer.click("Entity").click("Make detectors from names").text("bare.prefab.ron");
    for part in [
        r#"play: "Dive_2""#,
        "place: AsAuthored",
        r#"slot: "b""#,
        r#"when: "friend && round == 1""#,
        r#"when: "!friend || round > 1""#,
    ] {
        assert!(made.contains(part), "{part} is not in {made}");
    }
    assert_eq!(designer.press(Modifiers::COMMAND, Key::Z).text("bare.prefab.ron"), before);
    designer
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        .select("friendDetector_Dive_2")
        .click("Preset")
        .click("Common");
    assert!(!designer.text("bare.prefab.ron").contains("round == 1"));
}
