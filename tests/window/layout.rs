//! Laying out several entities at once, and prefabs, with mouse and keys.

use super::designer::Designer;
use crate::support::Folder;
use egui::{Key, Modifiers, Pos2, vec2};
use myrio_runtime::glam::DVec3;

pub const SCENE: &str = "main.scene.ron";
pub const HOUSE: &str = "house.prefab.ron";
const TEXT: &str = r##"Scene(version: 1, entities: [
    (id: "a", name: "Apple", components: [Transform(position: (150, 800, 0)), Sprite(size: (100, 100), color: "#d9534f")]),
    (id: "b", name: "Bean", components: [Transform(position: (300, 600, 0)), Sprite(size: (200, 100), color: "#5cb85c")]),
    (id: "c", name: "Corn", components: [Transform(position: (650, 400, 0)), Sprite(size: (100, 100), color: "#f0ad4e"), Group()]),
    (id: "h", name: "Home", prefab: "house.prefab.ron", components: [Transform(position: (200, 150, 0))]),
])
"##;

pub fn project() -> Folder {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "layout", start: "main.scene.ron")"#).write(SCENE, TEXT).write(
        HOUSE,
        r##"Prefab(version: 1, entities: [
            (id: "walls", name: "Walls", components: [Sprite(size: (240, 200), color: "#c9b79c")]),
            (id: "door", name: "Door", parent: "walls", components: [Transform(position: (60, -40, 1)), Sprite(size: (80, 120), color: "#6b4226")]),
        ])"##,
    );
    folder
}

fn open() -> (Folder, Designer) {
    let folder = project();
    let designer = Designer::open(folder.path());
    (folder, designer)
}

/// The view opens on the design screen, with a margin.
fn at(designer: &Designer, x: f32, y: f32) -> Pos2 {
    let view = designer.find("Scene view");
    view.center() + vec2(x - 375.0, 500.0 - y) * view.height() / 1180.0
}

fn place(designer: &Designer, name: &str) -> DVec3 {
    let world = designer.app().scene().unwrap();
    world.world_from_local(world.find(name).unwrap()).translation
}

fn drag(designer: &mut Designer, from: [f32; 2], to: [f32; 2]) {
    designer.drag(at(designer, from[0], from[1]), at(designer, to[0], to[1]));
}

#[test]
fn a_box_selects_and_one_edit_or_drag_reaches_them_all() {
    let (_folder, mut designer) = open();
    drag(&mut designer, [20.0, 950.0], [450.0, 500.0]);
    assert!(designer.sees("2 entities") && designer.sees("Values differ"));
    designer.set("Position", "40");
    assert_eq!(
        [place(&designer, "Apple"), place(&designer, "Bean")],
        [DVec3::new(40.0, 800.0, 0.0), DVec3::new(40.0, 600.0, 0.0)]
    );
    designer.press(Modifiers::NONE, Key::ArrowUp).press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(place(&designer, "Bean"), DVec3::new(50.0, 601.0, 0.0));
    drag(&mut designer, [50.0, 600.0], [250.0, 680.0]);
    assert!(
        place(&designer, "Bean").x > 200.0 && place(&designer, "Apple") - place(&designer, "Bean") == DVec3::Y * 200.0
    );
    designer.click("History tab").click("Before these steps");
    assert_eq!(designer.text(SCENE), TEXT);
}

#[test]
fn entities_align_distribute_and_snap() {
    let (_folder, mut designer) = open();
    designer.select("Apple").holding(Modifiers::SHIFT, |designer| designer.select("Corn"));
    designer
        .click("Align and distribute")
        .click("Distribute across")
        .click("Align and distribute")
        .click("Align bottom edges");
    assert_eq!([place(&designer, "Apple").y, place(&designer, "Bean").x], [400.0, 400.0]);
    designer.select("Apple");
    drag(&mut designer, [120.0, 370.0], [214.0, 374.0]);
    assert_eq!(place(&designer, "Apple"), DVec3::new(250.0, 400.0, 0.0), "its right edge meets the bean's left");
    designer.click("Snapping").click("Snap to the grid").set("Grid step", "100").press(Modifiers::NONE, Key::Escape);
    drag(&mut designer, [220.0, 370.0], [110.0, 690.0]);
    assert_eq!(place(&designer, "Apple"), DVec3::new(100.0, 700.0, 0.0));
}

#[test]
fn handles_resize_from_the_far_side_and_a_new_pivot_moves_nothing() {
    let (_folder, mut designer) = open();
    designer.select("Bean").press(Modifiers::NONE, Key::T);
    drag(&mut designer, [400.0, 600.0], [597.0, 600.0]);
    assert!(designer.text(SCENE).contains("(400, 600, 0)), Sprite(size: (400, 100)"), "{}", designer.text(SCENE));
    designer.select("Home");
    let door = place(&designer, "Door");
    drag(&mut designer, [200.0, 150.0], [83.0, 52.0]);
    assert_eq!([place(&designer, "Home"), place(&designer, "Door")], [DVec3::new(80.0, 50.0, 0.0), door]);
    assert!(designer.text(SCENE).contains("pivot: (0, 0)"));
}

#[test]
fn local_axes_follow_the_entity_s_turn() {
    let (folder, _) = open();
    folder.write(SCENE, TEXT.replace("(650, 400, 0)", "(650, 400, 0), rotation: (0, 0, 180)"));
    let mut designer = Designer::open(folder.path());
    let arm = at(&designer, 650.0, 400.0) - vec2(60.0, 0.0);
    designer.select("Corn").press(Modifiers::NONE, Key::X).drag(arm, arm - vec2(30.0, 30.0));
    assert!(place(&designer, "Corn").x < 600.0 && place(&designer, "Corn").y == 400.0);
}

#[test]
fn hidden_and_locked_entities_are_not_picked_and_the_file_does_not_change() {
    let (_folder, mut designer) = open();
    designer.click("Hide Apple in the editor").click("Lock Bean in the viewport").press(Modifiers::NONE, Key::Escape);
    drag(&mut designer, [300.0, 600.0], [20.0, 950.0]);
    assert!(designer.sees("Select an entity") && designer.text(SCENE) == TEXT);
    designer.click("Hide Apple in the editor");
    designer.click_at(at(&designer, 150.0, 800.0));
    assert!(designer.sees("Remove Sprite"));
}

#[test]
fn search_finds_names_and_components_inside_instances_too() {
    let (_folder, mut designer) = open();
    designer.click("Search the hierarchy").enter("group");
    assert!(designer.sees("Corn") && !designer.sees("Apple"));
    assert!(designer.click("Search the hierarchy").enter("DOOR").sees("Door"));
}

#[test]
fn entities_are_copied_to_another_scene_in_its_own_tab() {
    let (_folder, mut designer) = open();
    designer.select("Bean").holding(Modifiers::COMMAND, |designer| designer.select("Home")).click("Edit").click("Cut");
    designer.click("New").click("Scene").click("Edit").click("Paste");
    assert_eq!(place(&designer, "Door"), DVec3::new(260.0, 110.0, 1.0));
    assert!(
        !designer.click("Tab main.scene.ron").sees("Bean") && designer.click("Tab scene.scene.ron").sees("2 entities")
    );
    assert!(designer.click("Close scene.scene.ron").sees("Apple") && designer.text("scene.scene.ron").contains("Bean"));
}

#[test]
fn a_selection_becomes_a_prefab_where_it_stands() {
    let (_folder, mut designer) = open();
    designer
        .select("Apple")
        .holding(Modifiers::SHIFT, |designer| designer.select("Bean"))
        .click("Entity")
        .click("Make prefab");
    assert!(designer.text("prefabs/apple.prefab.ron").contains("Bean") && !designer.text(SCENE).contains("Bean"));
    assert_eq!(place(&designer, "Bean"), DVec3::new(300.0, 600.0, 0.0));
    assert_eq!(designer.press(Modifiers::COMMAND, Key::Z).text(SCENE), TEXT);
}

#[test]
fn a_child_is_overridden_applied_and_edited_in_place() {
    let (_folder, mut designer) = open();
    designer
        .click("Expand Home")
        .select("Door")
        .set("Size", "64")
        .click("Remove Sprite")
        .click("Bring Sprite back")
        .set("Size", "32");
    assert!(designer.text(SCENE).contains("overrides") && !designer.text(HOUSE).contains("32"));
    designer.click("Overrides").click("Apply Door: Sprite · Size").press(Modifiers::NONE, Key::Escape);
    assert!(designer.text(SCENE) == TEXT && designer.text(HOUSE).contains("size: (32, 120)"));
    designer.click("Edit the prefab in place");
    assert!(designer.sees("Editing house in main"));
    drag(&mut designer, [260.0, 110.0], [200.0, 110.0]);
    designer.click("Back to the scene around it");
    assert!(designer.text(SCENE) == TEXT && place(&designer, "Door").x == 200.0, "{}", designer.text(HOUSE));
}

#[test]
fn a_camera_takes_the_view() {
    let (_folder, mut designer) = open();
    designer.click("3D").click("Add").click("3D camera");
    let taken = designer.text(SCENE);
    designer.set("Position", "7").set("Rotation", "7").press(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    assert_eq!(designer.text(SCENE), taken);
}
