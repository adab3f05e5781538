//! A project with a broken, missing or conflict-marked file opens with the rest working, and nothing writes that file.

use crate::fixture::{Fixture, GRAPH, HOUSE, SCENE};
use crate::scripts::listed;
use myrio_project::ops::{GraphEdits, Location};
use myrio_project::{Compiler, LiveScene, Node, Project};
use myrio_runtime::{Flicks, place};

const SCRIPT: &str = "caller.rhai";
const SOURCE: &str = "fn start() {\n    this.entity.cross_fade(\"Hop\", 0.1);\n    this.entity.fire(\"hop\");\n    print(\"hills.prefab.ron\");\n}\n";
const FILES: [&str; 6] = ["project.ron", SCENE, HOUSE, GRAPH, "hop.clip.ron", SCRIPT];

/// Edits that reach into each of the files, directly or by following a name.
fn edit_everything(fixture: &mut Fixture) {
    _ = fixture.edits(SCENE).rename(&"hero".into(), "Heroine");
    _ = fixture.edits(SCENE).set_field("home", "Sprite", "flip_y", Some(true.into()));
    for applied in fixture.project.overrides_of(&SCENE.into(), &"home".into()) {
        _ = fixture.edits(SCENE).apply("Apply", &applied);
    }
    _ = fixture.edits(HOUSE).add("Window", None, Vec::new());
    _ = fixture.graph().rename_state(1, "Leap");
    _ = fixture.graph().rename_variable("hop", "leap");
    GraphEdits { project: &mut fixture.project, location: &Location::of_layer(&GRAPH.into(), 0) }.add_layer();
    fixture.project.set_clip_length(&"hop.clip.ron".into(), Flicks::SECOND);
    fixture.project.update("Name", &"project.ron".into(), place![], |root| root.set("name", Some(Node::from("A"))));
    for (from, to) in [("idle.clip.ron", "rest.clip.ron"), ("hills.prefab.ron", "land/hills.prefab.ron")] {
        fixture.project.move_path(&mut Compiler::default(), from, to).unwrap();
    }
    fixture.project.new_scene("Main");
    fixture.project.save().unwrap();
}

#[test]
fn the_edits_change_every_file_that_is_sound() {
    let mut fixture = crate::scripts::with_files(&[(SCRIPT, SOURCE)]);
    let before = FILES.map(|file| fixture.read(file));
    edit_everything(&mut fixture);
    FILES.into_iter().zip(before).for_each(|(file, old)| assert_ne!(fixture.read(file), old, "{file}"));
}

#[test]
fn a_broken_file_of_any_kind_is_listed_and_no_edit_rename_or_undo_writes_it() {
    let damages: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("<<<<<<< ours\n{text}\n=======\n{text}\n>>>>>>> theirs\n").into(),
        |text| text.trim_end().trim_end_matches([')', '}']).into(),
        |text| [text.as_bytes(), b"// \xd6\xd0"].concat(),
        |text| format!("{}@", text.replacen("version: 1", "version: 2", 1)).into(),
    ];
    for (file, damage) in FILES.into_iter().flat_map(|file| damages.map(|damage| (file, damage))) {
        let mut fixture = crate::scripts::with_files(&[(SCRIPT, SOURCE)]);
        let damaged = damage(&fixture.read(file));
        std::fs::write(fixture.path(file), &damaged).unwrap();
        fixture.project = Project::open(fixture.project.root(), fixture.project.registry()).unwrap();
        assert_eq!(listed(&fixture, file).len(), 1, "{file}");
        let (sound, id) = if file == SCENE { (HOUSE, "door") } else { (SCENE, "hero") };
        let live = LiveScene::new(&fixture.project, &mut Compiler::default(), &sound.into());
        assert!(live.world().find(id).is_ok(), "{file}");

        let before = fixture.read(sound);
        edit_everything(&mut fixture);
        assert_ne!(fixture.read(sound), before);
        assert_eq!(std::fs::read(fixture.path(file)).unwrap(), damaged, "{file}");
        while fixture.project.undo().is_some() {}
        fixture.project.save().unwrap();
        assert_eq!((fixture.read(sound), std::fs::read(fixture.path(file)).unwrap()), (before, damaged), "{file}");
    }
}

#[test]
fn a_script_with_conflict_markers_is_not_written_even_by_a_move_or_by_typing() {
    let marked = "<<<<<<< ours\nconst A = \"sun.svg\";\n=======\n>>>>>>> theirs\n";
    let mut fixture = crate::scripts::with_files(&[(SCRIPT, marked)]);
    fixture.project.move_path(&mut Compiler::default(), "sun.svg", "moon.svg").unwrap();
    fixture.project.set_script("Edit code", &SCRIPT.into(), "");
    fixture.project.save().unwrap();
    assert_eq!(fixture.read(SCRIPT), marked);
}

#[test]
fn a_file_that_goes_missing_is_listed_and_is_not_made_again() {
    for file in ["project.ron", HOUSE, GRAPH, "hop.clip.ron"] {
        let mut fixture = Fixture::new();
        std::fs::remove_file(fixture.path(file)).unwrap();
        fixture.project.refresh();
        let found = ["project.ron", SCENE, GRAPH].map(|user| listed(&fixture, user)).concat();
        assert!(found.iter().any(|line| line.contains(file) && line.ends_with("[missing-file]")), "{found:?}");
        edit_everything(&mut fixture);
        assert!(fixture.read(SCENE).contains("Heroine") && !fixture.path(file).exists(), "{file}");
    }
}

#[test]
fn settings_in_another_letter_case_are_named_on_every_system() {
    let fixture = Fixture::new();
    std::fs::rename(fixture.path("project.ron"), fixture.path("Project.RON")).unwrap();
    let error = Project::open(fixture.project.root(), fixture.project.registry()).err().unwrap().to_string();
    assert!(error.ends_with("rename Project.RON to project.ron, in small letters"), "{error}");
}
