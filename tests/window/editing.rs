use super::designer::Designer;
use crate::support::Folder;
use egui::{Key, Modifiers, Pos2, vec2};

const SCENE: &str = "main.scene.ron";
const TEXT: &str = r#"// Typed by hand.
Scene(
    version: 1,
    entities: [
        // The hero comes first.
        (id: "a", name: "Box", components: [Transform(position: (375, 500, 0)), Sprite(size: (200, 200)), Quest(gold: 3)]),
        (id: "b", name: "Shelf", components: [Transform(position: (100, 100, 0))]),
    ],
)
"#;

fn open() -> (Folder, Designer) {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "editing", start: "main.scene.ron")"#).write(SCENE, TEXT);
    let designer = Designer::open(folder.path());
    (folder, designer)
}

/// Where the box is: the middle of the design screen.
fn centre(designer: &Designer) -> Pos2 {
    designer.within("Scene view", 0.5, 0.5)
}

#[test]
fn the_hierarchy_renames_duplicates_reparents_and_deletes_and_all_of_it_undoes() {
    let (_folder, mut designer) = open();
    designer.select("Box").press(Modifiers::NONE, Key::F2).enter("箱子");
    assert_eq!(designer.text(SCENE), TEXT.replace("\"Box\"", "\"箱子\""));
    designer.press(Modifiers::COMMAND, Key::D);
    designer.drag_row("箱子 2", designer.row("Shelf"));
    let text = designer.text(SCENE);
    assert!(
        text.contains("parent: \"b\"") && text.contains("(275, 400, 0)"),
        "it keeps its place in the world: {text}"
    );
    designer.select("Shelf").press(Modifiers::NONE, Key::Delete);
    assert!(!designer.sees("箱子 2") && !designer.text(SCENE).contains("Shelf"));
    (0..4).for_each(|_| _ = designer.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(designer.text(SCENE), TEXT);
    (0..3).for_each(|_| _ = designer.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    assert_eq!(designer.text(SCENE), text);
}

#[test]
fn clicking_into_a_number_and_out_again_keeps_its_hidden_digits() {
    let (folder, _) = open();
    let text = TEXT.replace("(100, 100, 0)", "(100.12345, 100, 0)");
    folder.write(SCENE, &text);
    let mut designer = Designer::open(folder.path());
    designer.select("Shelf").click_field("Position").press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.text(SCENE), text);
    designer.set("Position", "7");
    assert!(designer.text(SCENE).contains("(7, 100, 0)"));
}

#[test]
fn a_gizmo_drag_is_one_step_and_escape_rolls_it_back() {
    let (_folder, mut designer) = open();
    let (arrow, away) = (centre(&designer) + vec2(50.0, 0.0), centre(&designer) + vec2(90.0, -40.0));
    designer.click_at(centre(&designer)).drag(arrow, away);
    let moved = designer.text(SCENE);
    assert!(moved != TEXT && moved.contains(", 500, 0))"), "only x changes: {moved}");
    assert_eq!(designer.press(Modifiers::COMMAND, Key::Z).text(SCENE), TEXT);

    assert_ne!(designer.pull(arrow, away).text(SCENE), TEXT);
    designer.press(Modifiers::NONE, Key::Escape).move_to(away + vec2(9.0, 9.0)).button(away, false);
    assert_eq!(designer.text(SCENE), TEXT);
}

#[test]
fn the_rotate_and_scale_gizmos_follow_the_pointer() {
    let (_folder, mut designer) = open();
    let at = centre(&designer);
    designer.select("Box").press(Modifiers::NONE, Key::R).drag(at + vec2(0.0, -72.0), at + vec2(0.0, -144.0));
    designer.press(Modifiers::NONE, Key::E).drag(at + vec2(72.0, 0.0), at + vec2(0.0, -72.0));
    assert!(designer.text(SCENE).contains("rotation: (0, 0, 90), scale: (1, 2, 1)"), "{}", designer.text(SCENE));
}

#[test]
fn looking_and_playing_change_nothing() {
    let (folder, mut designer) = open();
    designer
        .select("Box")
        .select("Shelf")
        .click("3D")
        .click("Play")
        .wait(37)
        .click("Stop")
        .press(Modifiers::COMMAND, Key::S);
    assert_eq!(designer.app().project().unwrap().undo_label(), None);
    assert_eq!(folder.read(SCENE), TEXT.as_bytes());
}

#[test]
fn closing_with_unsaved_work_asks_and_saving_keeps_comments_and_unknown_components() {
    let (folder, mut designer) = open();
    designer.select("Box").set("Size", "64").ask_to_close().click("Cancel");
    assert_eq!(folder.read(SCENE), TEXT.as_bytes());
    designer.ask_to_close().click("Save");
    assert_eq!(folder.read(SCENE), TEXT.replace("(200, 200)", "(64, 200)").as_bytes());
}

#[test]
fn the_live_preview_flips_variables_without_editing_the_graph() {
    let folder = Folder::new();
    for (path, bytes) in
        crate::support::files_in(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/stale-trigger"))
    {
        folder.write(path.to_str().unwrap(), bytes);
    }
    let mut designer = Designer::open(folder.path());
    designer.click("Live preview");
    assert!(designer.sees("Playing Idle"));
    assert!(designer.click("Value of jump").sees("Playing Jump"));
    assert!(designer.wait(10).sees("Playing Idle"));
    assert_eq!(designer.app().project().unwrap().undo_label(), None);
}

#[test]
fn what_is_added_joins_the_layer_of_the_selection() {
    let (_folder, mut designer) = open();
    designer.select("Shelf").click("Add component").click("Layer").click("Add").click("Point light");
    assert!(designer.text(SCENE).contains("parent: \"b\""), "{}", designer.text(SCENE));
}
