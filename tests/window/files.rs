//! Files in the editor: the browser, changes on disk, scripts, and what is remembered.

use super::designer::{Designer, stroke};
use super::layout::{HOUSE, SCENE, project};
use crate::support::Folder;
use egui::{Key, Modifiers};
use myrio_runtime::Value;

const SCRIPT: &str = "\u{feff}let pace = number(1);\r\nlet far = number(0).hidden();\r\nfn update(seconds) { this.far += this.pace; }\r\nfn start() { print(\"off we go\"); }\r\n";

fn with_script() -> (Folder, Designer) {
    let folder = project();
    folder
        .write("walk.rhai", SCRIPT)
        .write(SCENE, String::from_utf8(folder.read(SCENE)).unwrap().replace("Group()", "Walk()"));
    let designer = Designer::open(folder.path());
    (folder, designer)
}

fn playing(designer: &Designer, field: &str) -> f64 {
    let world = designer.app().playing().unwrap();
    world.field(world.find("Corn").unwrap(), field).unwrap().as_number().unwrap()
}

#[test]
fn a_renamed_file_keeps_its_tab_and_its_users() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    designer.select("Home").click("Open the prefab").select("house.prefab");
    assert!(designer.sees("Usages: 1") && designer.sees("Asset preview"));
    designer.set("Path", "props/hut.prefab.ron");
    assert!(designer.sees("Tab props/hut.prefab.ron") && designer.sees("Door"));
    designer.click("main: Home").press(Modifiers::COMMAND, Key::S);
    assert!(designer.sees("Open the prefab") && !folder.path().join(HOUSE).exists());
    assert_eq!(folder.run("check .").exits(0).out, "");

    std::fs::rename(folder.path().join("props"), folder.path().join("things")).unwrap();
    designer.until(|designer| designer.sees("Relink")).click("Relink").click("things/hut.prefab.ron");
    designer.until(|designer| designer.sees("No problems"));
}

#[test]
fn a_change_on_disk_shows_at_once_or_asks_if_there_are_edits_too() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    let original = String::from_utf8(folder.read(SCENE)).unwrap();
    folder.write(SCENE, original.replace("Apple", "Pear"));
    designer.until(|designer| designer.sees("Pear")).select("Bean").set("Size", "64");
    folder.write(SCENE, original.replace("Apple", "Quince"));
    designer.until(|designer| designer.sees("changed on disk")).wait(3).click("Load theirs");
    assert!(
        designer.sees("Quince") && String::from_utf8(folder.read("main.scene.ron.mine")).unwrap().contains("(64, 100)")
    );
}

#[test]
fn art_and_scripts_that_change_on_disk_reach_the_playing_game() {
    let (folder, mut designer) = with_script();
    folder
        .picture("corn.png", |_, _| [1; 4])
        .write(SCENE, designer.text(SCENE).replace("color: \"#f0ad4e\"", "image: \"corn.png\""));
    designer.until(|designer| designer.text(SCENE).contains("corn.png")).click("Play").wait(5).click("Pause");
    let image = |designer: &Designer| {
        designer.app().playing().unwrap().assets().iter().find(|(path, _)| &***path == "corn.png").unwrap().1.clone()
    };
    let (far, time, old) = (playing(&designer, "Walk.far"), designer.app().playing().unwrap().time(), image(&designer));
    folder.write("walk.rhai", SCRIPT.replace("+= this.pace", "+= 2 * this.pace"));
    designer.until(|designer| playing(designer, "Walk.far") == 2.0 * far);
    folder.picture("corn.png", |x, _| [x as u8; 4]);
    designer.until(|designer| image(designer) != old);
    assert!(far > 0.0 && designer.app().playing().unwrap().time() == time);
}

#[test]
fn tuned_values_reach_the_file_only_when_kept() {
    let (_folder, mut designer) = with_script();
    let original = designer.text(SCENE);
    designer.select("Corn").click("Play").set("Pace", "5");
    assert_eq!((playing(&designer, "Walk.pace"), designer.click("Stop").text(SCENE)), (5.0, original.clone()));
    assert_eq!(designer.click("Keep").text(SCENE), original.replace("Walk()", "Walk(pace: 5)"));
}

#[test]
fn a_print_leads_to_its_line_and_code_typed_there_keeps_its_line_ends() {
    let (folder, mut designer) = with_script();
    designer.click("Play").click("Pause").click("Console tab").click_containing("walk.rhai:4");
    designer
        .type_text("let gait = ")
        .press(Modifiers::COMMAND, Key::S)
        .type_text("number(3);\n")
        .press(Modifiers::NONE, Key::Escape)
        .press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("walk.rhai"), SCRIPT.replace("fn start", "let gait = number(3);\r\nfn start").as_bytes());
    let world = designer.app().scene().unwrap();
    assert_eq!(world.field(world.find("Corn").unwrap(), "Walk.gait").unwrap(), Value::Number(3.0));
}

#[test]
fn the_palette_runs_commands_and_opens_files() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    assert!(designer.press(Modifiers::COMMAND, Key::K).enter("house").sees("Tab house.prefab.ron"));
    assert!(designer.press(Modifiers::COMMAND, Key::K).enter("close proj").sees("Open flight"));
    assert!(designer.click("Open layout").sees("Door"), "a recent project opens as it was left");
}

#[test]
fn keys_in_the_same_frame_as_the_palettes_go_to_it_and_not_to_the_scene() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    let [open, erase] = [stroke(Modifiers::COMMAND, Key::K), stroke(Modifiers::NONE, Key::Backspace)];
    designer.select("Bean").send(open.into_iter().chain(erase).chain([egui::Event::Text("house".into())]));
    assert!(designer.press(Modifiers::NONE, Key::Enter).sees("Tab house.prefab.ron"));
    assert!(designer.text(SCENE).contains("Bean"));
}

#[test]
fn the_layout_is_remembered() {
    let (folder, mut storage) = (project(), super::designer::Memory::default());
    let mut designer = Designer::open(folder.path());
    let edge = designer.find("Viewport panel").right_center() + egui::Vec2::X;
    let moved = designer.drag(edge, edge - egui::Vec2::X * 200.0).find("Viewport panel");
    designer.quit_into(&mut storage);
    assert!(moved.right() < edge.x - 50.0);
    assert_eq!(Designer::open_with(folder.path(), storage).find("Viewport panel"), moved);
}

#[test]
fn a_shared_material_is_dropped_on_an_entity_and_overridden_there() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    designer.click("New").click("Material").set("Roughness", "0.25");
    designer.drag_row("material.material", designer.row("Bean")).click("New").click("Shader");
    designer.drag_row("ripple.wgsl", designer.row("Bean")).select("Bean");
    let field = |designer: &Designer, path| {
        let world = designer.app().scene().unwrap();
        world.field(world.find("Bean").unwrap(), path).unwrap()
    };
    assert_eq!(
        [field(&designer, "Material.roughness"), field(&designer, "RippleShader.rate")],
        [0.25.into(), 0.5.into()]
    );
    designer.set("Roughness", "1");
    assert!(
        designer.text(SCENE).contains("roughness: 1")
            && designer.text("materials/material.material.ron").contains("0.25")
    );
    designer
        .click("Code editor")
        .press(Modifiers::COMMAND, Key::End)
        .type_text("\nfn broken(")
        .press(Modifiers::NONE, Key::Escape);
    assert!(designer.text("shaders/ripple.wgsl").contains("fn broken("));
    designer.until(|designer| designer.sees("to look at")).press(Modifiers::COMMAND, Key::Z);
    designer.until(|designer| designer.sees("No problems"));
}

#[test]
fn tuning_one_axis_keeps_the_file_s_others() {
    let folder = project();
    let original = String::from_utf8(folder.read(SCENE)).unwrap().replace("Group()", "Drift()");
    folder.write("drift.rhai", "fn update(seconds) { this.entity.position.y += 1.5; }").write(SCENE, &original);
    let mut designer = Designer::open(folder.path());
    designer.select("Corn").click("Play").click("Pause").set("Position", "7").click("Stop").click("Keep");
    assert_eq!(designer.text(SCENE), original.replace("(650, 400", "(7, 400"));
}

#[test]
fn a_field_is_tuned_with_art_that_the_game_did_not_have() {
    let (folder, _) = with_script();
    (0..20).for_each(|number| _ = folder.picture(&format!("spare {number}.png"), |_, _| [9; 4]));
    let mut designer = Designer::open(folder.path());
    designer.select("Corn").click("Play").set("Pace", "5").click_field("Image").wait(2).enter("17 SPA");
    let world = designer.app().playing().unwrap();
    let image = world.field(world.find("Corn").unwrap(), "Sprite.image").unwrap();
    assert_eq!(world.with_names(image), "spare 17.png".into());
}

#[test]
fn a_long_problem_is_shown_whole_and_the_last_of_many_can_be_reached() {
    let (folder, name) = (project(), "a very long name ".repeat(12));
    let entity = |id| format!(r#"(id: "{id}", name: "E{id}", components: [Sprite(image: "{name}{id}.png")]),"#);
    folder
        .write("lost.scene.ron", format!("Scene(version: 1, entities: [{}])", String::from_iter((10..50).map(entity))));
    let mut designer = Designer::open(folder.path());
    let row_of = |designer: &Designer, id: &str| {
        designer
            .controls()
            .into_iter()
            .find(|(label, ..)| label.contains(&format!("{id}.png")))
            .map(|(_, rect, _)| rect)
    };
    designer.click("Problems tab").until(|designer| row_of(designer, "10").is_some());
    let (first, panel) = (row_of(&designer, "10").unwrap(), designer.control("Problems panel"));
    assert!(first.height() > 30.0, "{first}");

    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let wheel = egui::Event::MouseWheel { unit, phase, delta: egui::vec2(0.0, -400.0), modifiers: Modifiers::NONE };
    (0..10).for_each(|_| _ = designer.move_to(panel.center()).send([wheel.clone()]).wait(3));
    assert!(panel.contains_rect(row_of(&designer, "49").unwrap().shrink(1.0)));
}

#[test]
fn a_file_of_the_project_is_not_said_to_be_imported() {
    let folder = project();
    assert!(Designer::open(folder.path()).drop_file(folder.path().join(HOUSE)).sees("is in the project already"));
}
