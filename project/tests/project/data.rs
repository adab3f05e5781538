//! Data tables: read by scripts and hosts, checked, and edited.

use crate::fixture::{Fixture, SCENE};
use crate::scripts::{listed, with_files};
use myrio_project::ops::DataEdits;
use myrio_project::{Compiler, export, load_bundle};
use myrio_runtime::asset::{DataAsset, Handle, ImageAsset};
use myrio_runtime::{Choice, Field, FieldType, Fields, Kind, Value, World};

const FILE: &str = "奖品 list.DATA.ron";
const PRIZES: &str = r#"Data(
    version: 1,
    columns: [
        (name: "title", kind: Text),
        (name: "odds", kind: Number, default: 1, min: 0, was: ["weight"]), // Relative.
        (name: "icon", kind: Image),
        (name: "rarity", kind: Choice(["Common", "Rare"])),
        (name: "drops", kind: List(Record([(name: "count", kind: Integer, default: 2)]))),
    ],
    rows: [
        (title: "Coin", odds: 5.5),
        // The best.
        (title: "7", weight: 0.5, icon: "sun.svg", rarity: Rare, drops: [(), (count: 3)]),
    ],
)
"#;
const SHOP: &str = r#"let prizes = asset("data");
fn run() {
    let total = 0;
    for prize in this.prizes.rows() { total += prize.odds; }
    let rare = this.prizes.find_row("rarity", "Rare");
    [total, this.prizes.row_count(), this.prizes.row(0).title, rare.icon, rare.drops[0].count, this.prizes.find_row("odds", 9)]
}
fn beyond() { this.prizes.row(2) }"#;

#[derive(Clone, Debug, Default, PartialEq, Choice)]
enum Rarity {
    #[default]
    Common,
    Rare,
}

#[derive(Clone, Debug, Default, Fields)]
struct Prize {
    rarity: Rarity,
    odds: f64,
    icon: Handle<ImageAsset>,
}

#[derive(Clone, Debug, Default, Fields)]
struct Mistyped {
    title: f64,
}

#[test]
fn an_exported_table_is_read_by_rhai_and_by_rust() {
    let scene = format!("Scene(version: 1, entities: [(id: \"shop\", components: [Shop(prizes: \"{FILE}\")])])");
    let table = format!("\u{feff}{}", PRIZES.replace('\n', "\r\n"));
    let (fixture, out) =
        (with_files(&[(FILE, &table), ("shop.rhai", SHOP), (SCENE, &scene)]), tempfile::tempdir().unwrap());
    export(&fixture.project, &mut Compiler::default(), out.path()).unwrap();
    let mut world = World::new(&load_bundle(out.path()).unwrap(), fixture.project.registry()).unwrap();
    let shop = world.find("shop").unwrap();
    assert_eq!(world.call(shop, "run", &[]).unwrap().to_string(), r#"[6, 2, "Coin", "sun.svg", 2, None]"#);
    assert!(
        world
            .call(shop, "beyond", &[])
            .unwrap_err()
            .to_string()
            .starts_with(&format!("shop.rhai:8: {FILE} has 2 rows"))
    );

    let handle = Handle::<DataAsset>::from_value(world.field(shop, "Shop.prizes").unwrap()).unwrap();
    let prizes: Vec<Prize> = world.rows(handle).unwrap();
    assert_eq!(
        (&prizes[0].rarity, prizes[0].odds, &prizes[1].rarity, prizes[1].odds),
        (&Rarity::Common, 5.5, &Rarity::Rare, 0.5)
    );
    assert_eq!(world.assets().get(prizes[1].icon).unwrap().size.x, 4.0);
    let refusal = world.rows::<Mistyped>(handle).unwrap_err().to_string();
    assert_eq!(refusal, format!("{FILE}, row 1: title: expected a number, found \"Coin\""));
}

#[test]
fn a_mistake_in_a_table_names_its_line() {
    for (old, new, line, words) in [
        ("odds: 5.5", "odds: -1", 11, "odds: -1 is out of range"),
        ("odds: 5.5", "odsd: 1", 11, "did you mean \"odds\""),
        ("(title: \"Coin\", odds: 5.5)", "4", 11, "expected a row"),
        ("sun.svg", "sun.png", 13, "[missing-file]"),
        ("rarity: Rare", "rarity: Epic", 13, "not one of Common, Rare"),
        ("count: 3", "count: 0.5", 13, "drops: count: expected a whole number"),
        ("kind: Text", "kind: Words", 4, "expected one of Text, Number"),
        ("kind: Text", "kind: Entity", 4, "belongs to no scene"),
        ("min: 0", "min: 0, max: -1", 5, "above"),
        ("(name: \"icon\"", "(name: \"title\", kind: Text), (name: \"icon\"", 6, "two columns"),
    ] {
        let found = listed(&with_files(&[(FILE, &PRIZES.replace(old, new))]), FILE);
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("{FILE}:{line}:")) && found[0].contains(words),
            "{found:?}"
        );
    }
}

/// The edit gives this text, leaves no problem, and is one undo step.
#[track_caller]
fn assert_edits(edit: impl FnOnce(&mut DataEdits), changes: &[(&str, &str)]) {
    let mut fixture = with_files(&[(FILE, PRIZES)]);
    edit(&mut DataEdits { project: &mut fixture.project, file: &FILE.into() });
    assert_eq!(
        fixture.texts()[FILE],
        changes.iter().fold(PRIZES.to_owned(), |text, (old, new)| text.replace(old, new))
    );
    assert_eq!(listed(&fixture, FILE), [""; 0]);
    fixture.project.undo();
    assert_eq!(fixture.texts()[FILE], PRIZES);
}

fn change(edits: &mut DataEdits, index: usize, change: impl FnOnce(&mut Field)) -> myrio_project::Result<()> {
    let mut column = edits.columns().remove(index);
    change(&mut column);
    edits.set_column(index, column)
}

#[test]
fn rows_and_cells_are_edited_in_place() {
    let coin = "        (title: \"Coin\", odds: 5.5),\n";
    assert_edits(|edits| edits.set_cell(0, 1, 2.into()).unwrap(), &[("5.5", "2")]);
    assert_edits(|edits| edits.set_cell(1, 1, 2.into()).unwrap(), &[("weight: 0.5", "odds: 2")]);
    assert_edits(
        |edits| assert!(edits.set_cell(0, 1, "many".into()).and(edits.set_cell(0, 9, 1.into())).is_err()),
        &[],
    );
    assert_edits(|edits| edits.add_row(9), &[("3)]),\n", "3)]),\n        (),\n")]);
    assert_edits(|edits| edits.duplicate_row(0), &[(coin, &coin.repeat(2))]);
    assert_edits(|edits| edits.remove_row(0), &[(coin, "")]);
    assert_edits(|edits| edits.move_row(0, 1), &[(coin, ""), ("3)]),\n", &format!("3)]),\n{coin}"))]);
}

#[test]
fn cells_follow_their_column() {
    let icon = "        (name: \"icon\", kind: Image),\n";
    assert_edits(|edits| edits.remove_column(2).unwrap(), &[(icon, ""), ("icon: \"sun.svg\", ", "")]);
    assert_edits(|edits| edits.move_column(2, 0), &[(icon, ""), ("columns: [\n", &format!("columns: [\n{icon}"))]);
    let renamed = [("\"title\", kind: Text", "\"名字\", kind: Text, was: [\"title\"]"), ("title: ", "名字: ")];
    assert_edits(|edits| change(edits, 0, |column| column.name = "名字".into()).unwrap(), &renamed);
    let numbers = [("kind: Text", "kind: Integer"), ("title: \"Coin\", ", ""), ("\"7\"", "7")];
    assert_edits(|edits| change(edits, 0, |column| column.kind = Kind::Integer).unwrap(), &numbers);
    let bounded = [("[\"weight\"]", "[\"weight\"], max: 3"), ("5.5", "3"), ("weight: ", "odds: ")];
    assert_edits(|edits| change(edits, 1, |column| column.max = Some(3.0)).unwrap(), &bounded);
    for name in ["odds", "", "a: 1, b"] {
        assert_edits(|edits| assert!(change(edits, 0, |column| column.name = name.into()).is_err()), &[]);
    }
}

#[test]
fn a_new_table_takes_rows_and_columns_and_is_saved() {
    let mut fixture = Fixture::new();
    let file = fixture.project.new_data("Levels");
    let mut edits = DataEdits { project: &mut fixture.project, file: &file };
    let column = edits.add_column();
    change(&mut edits, column, |column| (column.name, column.kind) = ("laps".into(), Kind::Integer)).unwrap();
    edits.add_row(0);
    edits.set_cell(0, 1, 3.into()).and(edits.set_cell(0, 0, "Say \"hi\"".into())).unwrap();
    assert_eq!(edits.cell(0, &edits.columns()[1]), Value::Integer(3));
    fixture.project.save().unwrap();
    let text = fixture.read("data/levels.data.ron");
    assert!(text.contains("\n        (name: \"laps\", kind: Integer),\n"), "{text}");
    assert!(text.contains("\n        (name: \"Say \\\"hi\\\"\", laps: 3),\n"), "{text}");
    assert_eq!(listed(&fixture, &file), [""; 0]);
}

#[test]
fn cells_follow_a_renamed_option_and_one_in_use_cannot_be_dropped() {
    let with_options = |edits: &mut DataEdits, names: &[&str]| {
        let index = edits.columns().iter().position(|column| &*column.name == "rarity").unwrap();
        let option =
            |name: &&str| myrio_runtime::Table { name: (*name).into(), doc: String::new(), fields: Vec::new() };
        change(edits, index, |column| column.kind = Kind::Choice(names.iter().map(option).collect()))
    };
    assert_edits(|edits| assert!(with_options(edits, &["Common"]).is_err()), &[]);
    assert_edits(
        |edits| with_options(edits, &["Common", "Odd"]).unwrap(),
        &[("\"Rare\"]", "\"Odd\"]"), ("rarity: Rare", "rarity: Odd")],
    );
}
