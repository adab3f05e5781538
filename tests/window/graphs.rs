//! Building graphs with the mouse, on the sample's dragon.

use super::designer::{Designer, sample};
use crate::support::Folder;
use egui::{Key, Modifiers, vec2};
use myrio_runtime::graph::{GraphDef, MachineDef};

pub const GRAPH: &str = "dragon.graph.ron";
const TEXT: &str = r#"Graph(
    version: 1,
    variables: {"speed": Number(0), "jump": Trigger()},
    layers: [
        (
            name: "Base",
            any_position: (0, 240),
            states: [
                (name: "Idle", motion: Clip("dragon.glb#Idle"), position: (0, 0)),
                (name: "Fly", motion: Clip("dragon.glb#Fly"), position: (320, 0)),
                (name: "Jump", motion: Clip("dragon.glb#Jump"), repeat: Times(1), position: (320, 140)),
            ],
            links: [
                (from: "Idle", to: "Fly", when: "speed > 5", fade: 0.2),
                (from: "Fly", to: "Jump", when: "jump"),
                (from: "Jump", to: "Idle", at: 1, fade: 0.2),
            ],
        ),
    ],
)
"#;

pub fn open() -> (Folder, Designer) {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "dragons", screen: (200, 200), start: "main.scene.ron")"#);
    let dragon = r#"(id: "dragon", name: "Dragon", components: [Model(file: "dragon.glb"), Animator(graph: "dragon.graph.ron")])"#;
    folder.write("main.scene.ron", format!("Scene(version: 1, entities: [{dragon}])")).write(GRAPH, TEXT);
    folder.write("dragon.glb", std::fs::read(sample().join("art/dragon.glb")).unwrap());
    let mut designer = Designer::open(folder.path());
    designer.click("Animate workspace").click("Show the whole graph");
    (folder, designer)
}

fn graph(designer: &Designer) -> GraphDef {
    designer.app().project().unwrap().graph(&GRAPH.into())
}

fn base(designer: &Designer) -> MachineDef {
    graph(designer).layers.remove(0).machine
}

#[track_caller]
fn assert_has(designer: &Designer, file: &str, part: &str) {
    assert!(designer.text(file).contains(part), "no {part} in {}", designer.text(file));
}

fn undo_all(designer: &mut Designer) {
    while designer.app().project().unwrap().undo_label().is_some() {
        designer.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(designer.text(GRAPH), TEXT);
}

#[test]
fn a_box_selects_states_to_move_link_copy_and_comment() {
    let (_folder, mut designer) = open();
    let select_top_row = |designer: &mut Designer| {
        designer.drag(
            designer.on_canvas("State Idle") - vec2(100.0, 50.0),
            designer.on_canvas("State Fly") + vec2(0.0, 30.0),
        );
    };
    select_top_row(&mut designer);
    assert!(designer.sees("2 selected"));
    designer.drag(designer.on_canvas("State Fly"), designer.on_canvas("State Fly") - vec2(0.0, 20.0));
    assert_eq!(designer.text(GRAPH), TEXT.replace(", 0))", ", -20))"));
    designer.link("Idle", "Jump");
    assert_has(&designer, GRAPH, r#"(from: ["Idle", "Fly"], to: "Jump""#);

    select_top_row(&mut designer);
    designer.press(Modifiers::COMMAND, Key::C).click_within("Graph canvas", 0.5, 0.9).press(Modifiers::COMMAND, Key::V);
    assert_has(&designer, GRAPH, r#"(from: "Idle 2", to: "Fly 2", when: "speed > 5""#);
    designer.press(Modifiers::NONE, Key::Delete);
    select_top_row(&mut designer);
    designer.click("Add to graph").click("Comment").enter("On the ground").click("Arrange the states");
    assert_has(&designer, GRAPH, "text: \"On the ground");
    assert_eq!((base(&designer).states.len(), base(&designer).links.len()), (3, 4));
    undo_all(&mut designer);
}

#[test]
fn a_sub_graph_is_filled_moved_to_a_file_and_found_by_search() {
    let (_folder, mut designer) = open();
    designer
        .click("Add to graph")
        .click("Sub-graph")
        .enter("Tricks")
        .click("Open sub-graph")
        .click("Expand dragon.glb");
    designer.drag_row("Coil", designer.within("Graph canvas", 0.3, 0.3)).click("Go to Base");
    designer.click_state("Tricks").click("Move to a file");
    assert_has(&designer, GRAPH, r#"graph: "graphs/tricks.graph.ron""#);
    designer.press(Modifiers::COMMAND, Key::F).enter("coil").set("Speed", "-1");
    assert!(designer.sees("Go to Tricks"));
    assert_has(&designer, "graphs/tricks.graph.ron", r#"Clip("dragon.glb#Coil"), speed: -1"#);
    undo_all(&mut designer);
}

#[test]
fn a_blend_tree_is_wired_and_its_points_are_dragged() {
    let (_folder, mut designer) = open();
    designer.click("Add to graph").click("1D blend").enter("Move").click("Open blend tree").click("Expand dragon.glb");
    designer.drag_row("Dive", designer.within("Blend space plot", 1.0 / 7.0, 0.5));
    designer.drag_row("Coil", designer.in_tree("Wire or drop a clip").center());
    assert_has(&designer, GRAPH, r#"(at: 0, motion: Clip("dragon.glb#Dive"))"#);
    assert_has(&designer, GRAPH, r#"(at: 1, motion: Clip("dragon.glb#Coil"))"#);
    designer.drag(designer.find("Point Coil").center(), designer.within("Blend space plot", 0.5, 0.5));
    assert_has(&designer, GRAPH, r#"(at: 0.5, motion: Clip("dragon.glb#Coil"))"#);
    let plot = designer.find("Blend space plot");
    designer.click_at(plot.lerp_inside([9.0 / 28.0, 0.9]));
    assert!(designer.sees("speed = 0.25") && designer.sees("50%"));

    // A clip that is dropped beside the tree waits there, and is saved, until it is wired.
    designer.drag_row("Jump", designer.within("Blend tree", 0.1, 0.9));
    assert_has(&designer, GRAPH, "spare: [");
    let pin = designer.find_pin_beside("0%");
    designer.drag(pin, designer.in_tree("Wire or drop a clip").left_center() - vec2(10.0, 0.0));
    assert_has(&designer, GRAPH, r#"(at: 1.5, motion: Clip("dragon.glb#Jump"))"#);
    assert!(!designer.text(GRAPH).contains("spare"));
    undo_all(&mut designer);
}

#[test]
fn a_layer_gets_a_mask_and_a_state_gets_actions() {
    let (_folder, mut designer) = open();
    designer
        .click_state("Jump")
        .click("Add to On enter")
        .click("Set a variable")
        .click_field("Variable")
        .click("speed")
        .set("Value", "2");
    assert_has(&designer, GRAPH, r#"Set(variable: "speed", value: 2)"#);
    designer.click("Add layer").enter("Upper").click_field("Blend").click("Additive");
    let world = myrio_project::LiveScene::new(
        designer.app().project().unwrap(),
        &mut Default::default(),
        &"main.scene.ron".into(),
    );
    let joints = world.world().pose(world.world().find("dragon").unwrap()).unwrap().0.rig.names().to_vec();
    designer.click(&joints[0]);
    assert_eq!(
        (graph(&designer).layers[1].mask.clone(), &*graph(&designer).layers[1].name),
        (vec![(joints[0].clone(), 0.0)], "Upper")
    );
    assert_has(&designer, GRAPH, "blend: Additive");
    undo_all(&mut designer);
}

#[test]
fn the_clip_strip_puts_events_in_a_file_of_their_own() {
    let (folder, mut designer) = open();
    let art = folder.read("dragon.glb");
    designer.click_state("Jump").click_within("Clip strip", 0.3, 0.05).click("Event").enter("leap").set("Time", "0.25");
    designer.click("Add to Actions").click("Tell the host").click("Range").enter("air").click("Marker").enter("top");
    designer.drag(designer.find("End of air").center(), designer.within("Clip strip", 0.99, 0.3));
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("dragon.glb"), art);
    assert_has(&designer, GRAPH, r#"(name: "Jump", motion: Clip("clips/jump.clip.ron")"#);
    assert_has(&designer, "clips/jump.clip.ron", r#"source: "dragon.glb#Jump""#);
    folder.write("run.inputs.ron", r#"Inputs(version: 1, inputs: [(1, CrossFade(entity: "dragon", state: "Jump"))])"#);
    let trace = folder.run("trace . --seconds 2 --inputs run.inputs.ron").exits(0).json();
    let time = |event: &str, name: &str| {
        trace.iter().find(|line| line["event"] == event && line["name"] == name).map(|line| line["t"].clone())
    };
    assert_eq!(
        [time("clip", "leap"), time("message", "message"), time("end", "air")],
        [1.25, 1.25, 2.0].map(|time| Some(time.into()))
    );
    designer.click("Marker top").press(Modifiers::NONE, Key::Delete);
    assert!(!designer.text("clips/jump.clip.ron").contains("markers"));
    undo_all(&mut designer);
}

#[test]
fn a_links_exit_point_and_fade_are_dragged_on_its_time_bar() {
    let (_folder, mut designer) = open();
    designer.click_link("Jump", "Idle");
    let (begin, end) = (designer.find("Fade begin").center(), designer.find("Fade end").center());
    let tenth = (end - begin) / 2.0;
    designer.drag(end, end + tenth * 2.0);
    assert_eq!((base(&designer).links[2].at, base(&designer).links[2].fade), (Some(1.0), 0.4));
    let (begin, end) = (designer.find("Fade begin").center(), designer.find("Fade end").center());
    designer.drag(begin.lerp(end, 0.5), begin.lerp(end, -0.5));
    assert_eq!((base(&designer).links[2].at, base(&designer).links[2].fade), (Some(0.6), 0.4));
    undo_all(&mut designer);
}

#[test]
fn a_finding_comes_while_editing_and_leads_to_its_link() {
    let (_folder, mut designer) = open();
    designer.click_link("Idle", "Fly").set("Condition", "speed > 5 && speed < 3").click_state("Jump");
    designer
        .until(|designer| designer.sees("to look at"))
        .click_containing("to look at")
        .click_containing("holds for no values");
    designer.set("Fade", "0.7");
    assert_eq!(base(&designer).links[0].fade, 0.7);
}

#[test]
fn a_click_on_a_links_words_selects_it() {
    let (_folder, mut designer) = open();
    let [from, to] = ["State Fly", "State Jump"].map(|name| designer.on_canvas(name));
    // They lie beside the line, beyond where a click would count as on it.
    let beside = from.lerp(to, 0.5) + (to - from).normalized().rot90() * (to - from).length() * 0.2;
    assert!(!designer.sees("Condition") && designer.click_at(beside).sees("Condition"));
}

#[test]
fn a_new_action_fires_a_trigger_that_there_is() {
    let (_folder, mut designer) = open();
    designer.click_state("Idle").click("Add to On enter").click("Fire a trigger");
    assert!(designer.text(GRAPH).contains(r#"Fire(trigger: "jump")"#), "{}", designer.text(GRAPH));
}
