//! The table editor, with mouse and keys.

use super::designer::Designer;
use crate::support::Folder;
use egui::{Key, Modifiers};

const FILE: &str = "prizes.data.ron";

pub fn open(rows: usize) -> (Folder, Designer) {
    let columns = r#"(name: "title", kind: Text), (name: "odds", kind: Number, min: 0),
        (name: "drops", kind: List(Record([(name: "loot", kind: Prefab), (name: "count", kind: Integer)]))), (name: "rare", kind: Bool),
        (name: "tint", kind: Color), (name: "size", kind: Choice(["Small", "Large"])), (name: "icon", kind: Image)"#;
    let rows: String = (1..=rows).map(|row| format!("    (title: \"Prize {row}\", odds: {row}),\n")).collect();
    let folder = Folder::project(&[]);
    folder.write(FILE, format!("Data(version: 1, columns: [{columns}], rows: [\n{rows}])\n"));
    let mut designer = Designer::open(folder.path());
    designer.press(Modifiers::COMMAND, Key::K).enter("prizes");
    (folder, designer)
}

#[test]
fn a_table_is_edited_reordered_and_undone() {
    let (_folder, mut designer) = open(3);
    let before = designer.text(FILE);
    designer.click("title of row 2").enter("金币").click("odds of row 1").enter("2.5");
    designer.click("drops of row 3").click("Add item").set("Count", "4");
    designer.drag(designer.find("Row 3").center(), designer.find("Row 1").center());
    designer.click("Add row").click("Row 2").click("Duplicate row").click("Row 4").click("Move row up");
    designer.click("Row 2").click("Remove row");
    let rows = "(title: \"Prize 3\", odds: 3, drops: [\n        (count: 4),\n    ]),\n    (title: \"金币\", odds: 2),\n    \
                (title: \"Prize 1\", odds: 2.5),\n    (),\n])\n";
    assert!(designer.text(FILE).ends_with(rows), "{}", designer.text(FILE));

    designer.click("Add column").set("Name", "best score").click_field("Kind").click("Integer").set("Most", "9");
    assert!(designer.text(FILE).contains("(name: \"best_score\", kind: Integer, max: 9)"), "{}", designer.text(FILE));
    designer.click("Column odds").click("Move column left");
    assert!(designer.find("Column odds").left() < designer.find("Column title").left());
    designer.click("Remove column");
    assert!(!designer.text(FILE).contains("odds"));
    (0..15).for_each(|_| _ = designer.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(designer.text(FILE), before);
}

#[test]
fn a_long_table_draws_only_the_rows_in_sight() {
    let (_folder, mut designer) = open(5000);
    assert!(designer.sees("title of row 9") && !designer.sees("title of row 99"));
    designer.click("Add row").wait(10);
    assert!(designer.sees("title of row 5001") && designer.sees("Column title") && !designer.sees("title of row 9"));
}
