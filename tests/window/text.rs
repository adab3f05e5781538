//! Text and fonts in the editor.

use super::designer::Designer;
use crate::support::Folder;
use egui::{FontDefinitions, Key, Modifiers};

#[test]
fn a_dropped_font_becomes_a_text_whose_lines_are_typed_and_checked() {
    let (folder, elsewhere) = (Folder::project(&[]), Folder::new());
    elsewhere.write("mono.ttf", &FontDefinitions::default().font_data["Hack"].font);
    let mut designer = Designer::open(folder.path());
    designer.drop_file(elsewhere.path().join("mono.ttf")).select("mono.ttf");
    designer.until(|designer| designer.sees("Asset preview") && designer.sees("Hack"));
    designer.drag_row("mono.ttf", designer.within("Scene view", 0.5, 0.5));
    assert!(designer.text("main.scene.ron").contains(r#"Text(text: "Ag", font: "art/mono.ttf")"#));

    designer.set("Text", "one").type_text("two 龙");
    designer.until(|designer| designer.sees("no glyph for \"龙\"")).press(Modifiers::COMMAND, Key::S);
    assert!(String::from_utf8(folder.read("main.scene.ron")).unwrap().contains(r#"text: "one\ntwo 龙""#));
}
