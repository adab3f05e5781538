use crate::graphs::{Graphs, HERO, JUMP};
use myrio_project::ops::Mention;
use myrio_project::{Compiler, FileKind};
use myrio_runtime::{Flicks, Input};

/// Checks that the files change in just these ways, and that one undo puts every byte back.
#[track_caller]
fn assert_renames(rename: impl FnOnce(&mut Graphs) -> Vec<Mention>, changes: &[(&str, &str, &str)]) -> Vec<Mention> {
    let mut graphs = Graphs::new();
    assert_eq!(graphs.errors(), [""; 0]);
    let (before, mentions) = (graphs.saved(), rename(&mut graphs));
    let mut expected = before.clone();
    for (file, old, new) in changes {
        assert!(expected[*file].contains(old), "{file} has no {old}");
        expected.insert((*file).into(), expected[*file].replace(old, new));
    }
    assert_eq!(graphs.errors(), [""; 0]);
    assert_eq!(graphs.saved(), expected);
    graphs.project.undo();
    assert_eq!((graphs.saved(), graphs.project.undo_label()), (before, None));
    mentions
}

#[test]
fn a_state_of_a_sub_graph_file_is_renamed_wherever_its_path_is_written() {
    let changes = [
        (JUMP, "\"Air\"", "\"空中\""),
        ("main.scene.ron", "Jump/Air", "Jump/空中"),
        ("hill.prefab.ron", "Jump/Air", "Jump/空中"),
        ("pilot.rhai", "Jump/Air", "Jump/空中"),
    ];
    assert_eq!(assert_renames(|graphs| graphs.edits(JUMP).rename_state(0, " 空中 ").unwrap(), &changes), []);
    let changes = [(JUMP, "\"Land\"", "\"Down\""), (HERO, "Jump/Land", "Jump/Down")];
    assert_renames(|graphs| graphs.edits(JUMP).rename_state(1, "Down").unwrap(), &changes);
}

#[test]
fn a_sub_graph_takes_the_paths_inside_it_along() {
    let changes = [HERO, "main.scene.ron", "hill.prefab.ron", "pilot.rhai"].map(|file| (file, "\"Jump", "\"Leap"));
    assert_renames(|graphs| graphs.edits(HERO).rename_state(2, "Leap").unwrap(), &changes);
}

#[test]
fn a_namesake_in_another_graph_or_sub_graph_keeps_its_name() {
    let changes = [
        (
            HERO,
            "(name: \"Idle\", motion: Clip(\"step.clip.ron\"), on_exit",
            "(name: \"Rest\", motion: Clip(\"step.clip.ron\"), on_exit",
        ),
        (HERO, "start: \"Idle\"", "start: \"Rest\""),
        (HERO, "[\"Idle\"", "[\"Rest\""),
        (HERO, "to: \"Idle\"", "to: \"Rest\""),
        (HERO, "from: \"Idle\"", "from: \"Rest\""),
        ("hill.prefab.ron", "\"Idle\"", "\"Rest\""),
        ("run.inputs.ron", "\"hero\", state: \"Idle\"", "\"hero\", state: \"Rest\""),
    ];
    assert_renames(|graphs| graphs.edits(HERO).rename_state(0, "Rest").unwrap(), &changes);
}

#[test]
fn a_variable_is_renamed_in_every_file_that_shares_it_and_a_doubtful_mention_is_listed() {
    let changes = [
        (HERO, "\"speed\"", "\"pace\""),
        (HERO, "speed>", "pace>"),
        (HERO, "speed >", "pace >"),
        (JUMP, "\"speed", "\"pace"),
        ("step.clip.ron", "speed", "pace"),
        ("hill.prefab.ron", "speed", "pace"),
        ("run.inputs.ron", "speed", "pace"),
        ("pilot.rhai", "set(\"speed", "set(\"pace"),
    ];
    for file in [HERO, JUMP] {
        let mentions = assert_renames(|graphs| graphs.edits(file).rename_variable("speed", "pace").unwrap(), &changes);
        assert_eq!(mentions, [Mention { file: "pilot.rhai".into(), line: 2 }]);
    }
}

#[test]
fn a_trigger_of_the_same_name_in_another_graph_is_left_alone() {
    let changes = [
        (HERO, "\"go\":", "\"hop\":"),
        (HERO, "go &&", "hop &&"),
        ("run.inputs.ron", "\"hero\", trigger: \"go\"", "\"hero\", trigger: \"hop\""),
    ];
    assert_renames(|graphs| graphs.edits(HERO).rename_variable("go", "hop").unwrap(), &changes);
    let changes = [
        ("bird.graph.ron", "\"go\"", "\"fly\""),
        (HERO, "trigger: \"go\"", "trigger: \"fly\""),
        ("run.inputs.ron", "\"bird\", trigger: \"go\"", "\"bird\", trigger: \"fly\""),
    ];
    assert_renames(|graphs| graphs.edits("bird.graph.ron").rename_variable("go", "fly").unwrap(), &changes);
}

#[test]
fn a_name_that_is_taken_or_cannot_be_written_changes_nothing() {
    let mut graphs = Graphs::new();
    for name in ["Move", "a/b", "*", " "] {
        assert!(graphs.edits(HERO).rename_state(0, name).is_err(), "{name}");
    }
    assert!(graphs.edits(JUMP).rename_variable("speed", "speed_2").unwrap_err().to_string().contains(HERO));
    assert!(graphs.edits(HERO).rename_variable("speed", "2 fast").is_err());
    assert!(graphs.project.unsaved().is_empty());
}

#[test]
fn a_recorded_test_still_passes_after_renames() {
    let mut graphs = Graphs::new();
    let compile = |graphs: &Graphs| Compiler::default().compile(&graphs.project);
    let inputs = [(Flicks::SECOND + Flicks(1), Input::Fire { entity: "hero".into(), trigger: "go".into() })];
    let test = graphs
        .project
        .new_test(&compile(&graphs), "Run", &"main.scene.ron".into(), (0, &inputs), Flicks::from_seconds(6.0))
        .unwrap();
    assert!(graphs.saved()[&test].contains("(0, \"hero\", \"enter\", \"Jump/Air\"),\n"));
    graphs.edits(HERO).rename_state(2, "Leap").unwrap();
    graphs.edits(HERO).rename_state(0, "Rest").unwrap();
    graphs.edits(HERO).rename_variable("go", "hop").unwrap();
    assert_eq!(graphs.project.files_of_kind(FileKind::Test), std::slice::from_ref(&test));
    assert_eq!(graphs.project.run_test(&compile(&graphs), &test).unwrap(), None);
}
