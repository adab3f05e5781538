//! An edit changes the text that it must, and no more.

use crate::fixture::{Fixture, GRAPH, HOUSE, SCENE};
use glam::{DVec2, DVec3};
use myrio_project::{Compiler, LiveScene};
use myrio_runtime::{Value, graph::VariableDef};

#[track_caller]
fn assert_replaces(file: &str, edit: impl FnOnce(&mut Fixture), old: &str, new: &str) {
    let mut fixture = Fixture::new();
    let before = fixture.read(file);
    assert_eq!(before.matches(old).count(), 1);
    edit(&mut fixture);
    assert_eq!(fixture.project.save().unwrap().written, [file.into()]);
    assert_eq!(fixture.read(file), before.replace(old, new));
}

#[test]
fn one_number_changes_alone_among_comments_and_unknown_content() {
    let position = DVec3::new(375.0, 2.5, 100.0);
    assert_replaces(SCENE, |fixture| fixture.set("camera", "Transform.position", position), "500.0", "2.5");
    assert_replaces(SCENE, |fixture| fixture.set("hero", "Sprite.size", DVec2::new(10.5, 21.0)), "20)", "21)");
    assert_replaces(SCENE, |fixture| fixture.set("hero", "Sprite.pivot", DVec2::new(0.25, 0.0)), "(0.5,", "(0.25,");
    let trigger = Some(VariableDef::Trigger { buffer: 0.5 });
    assert_replaces(GRAPH, |fixture| fixture.graph().set_variable("hop", trigger), "0.20", "0.5");
}

#[test]
fn a_default_is_left_out_but_an_override_stays() {
    assert_replaces(
        SCENE,
        |fixture| fixture.set("camera", "Transform.position", DVec3::ZERO),
        "position: (375.0, 500.0, 1e2)",
        "",
    );
    assert_replaces(SCENE, |fixture| fixture.set("home", "Sprite.flip_x", false), "flip_x: true", "flip_x: false");
}

#[test]
fn new_lines_follow_the_files_line_ends_and_indent() {
    let mut fixture = Fixture::new();
    fixture.edits(HOUSE).add("Window", Some(&"walls".into()), Vec::new()).unwrap();
    let text = &fixture.texts()[HOUSE];
    assert!(text.starts_with('\u{feff}') && text.contains("\r\n\t\tname: \"Window\",\r\n"), "{text}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn comments_move_with_their_entity_and_outlast_it() {
    let mut fixture = Fixture::new();
    fixture.edits(SCENE).reparent(&["hero".into()], None, Some(&"camera".into())).unwrap();
    let text = &fixture.texts()[SCENE];
    assert!(["Above an entity", "id: \"hero\"", "id: \"camera\""].map(|part| text.find(part).unwrap()).is_sorted());
    fixture.edits(SCENE).delete(&["hero".into(), "land".into()]).unwrap();
    let text = &fixture.texts()[SCENE];
    assert!(["Above an entity", "// Last."].iter().all(|comment| text.contains(comment)), "{text}");
}

#[test]
fn a_field_is_read_under_its_former_name_and_written_under_its_new_one() {
    let live = LiveScene::new(&Fixture::new().project, &mut Compiler::default(), &SCENE.into());
    assert_eq!(live.world().field(live.world().find("hero").unwrap(), "Walker.pace").unwrap(), Value::Number(4.0));
    assert_replaces(SCENE, |fixture| fixture.set("hero", "Walker.pace", 6.0), "speed: 4", "pace: 6");
}

#[test]
fn the_fields_of_a_broken_script_survive() {
    let edit = |fixture: &mut Fixture| {
        fixture.write("walker.rhai", "let pace = (");
        fixture.project.refresh();
        fixture.edits(SCENE).rename(&"hero".into(), "Heroine").unwrap();
    };
    assert_replaces(SCENE, edit, "\"Hero\"", "\"Heroine\"");
}

#[test]
fn a_renamed_variable_keeps_its_place_and_its_conditions_follow() {
    let mut fixture = Fixture::new();
    fixture.graph().rename_variable("speed", "速度").unwrap();
    assert_eq!(fixture.texts()[GRAPH], fixture.read(GRAPH).replace("speed", "速度"));
}

#[test]
fn padding_around_an_entity_is_not_part_of_it() {
    let mut fixture = Fixture::new();
    let scene = "Scene(version: 1, entities: [\n/* a */ (id: \"a\") /* b */ ,\n(id: \"b\", name: \"B\") ,\n(id: \"c\") // (c)\n])";
    fixture.write(SCENE, scene);
    fixture.project.refresh();
    fixture.edits(SCENE).rename(&"b".into(), "Bee").unwrap();
    assert_eq!(fixture.texts()[SCENE], scene.replace("\"B\"", "\"Bee\""));
}
