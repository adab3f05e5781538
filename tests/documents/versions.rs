//! Files of version 1 play for ever, and newer ones are refused by name.

use super::{PLAY, frozen, problems, texts_in};

#[test]
fn a_project_of_version_1_has_no_problems_and_gives_its_trace() {
    let expected = [
        "0  load-failed art/blue.svg",
        "0 hero message worth 23",
        "0 hero message motto \"two\\nlines\"",
        "0 hero message glow 1.5",
        "0 land block-enter prefabs/plain.prefab.ron 0",
        "0 hero enter Move",
        "0.5 hero enter Jump",
        "0.5 hero enter Jump/Air",
        "0.5 hero sound art/ding.wav 0.5",
        "0.6 hero exit Move",
        "0.625 hero message height 40.0",
        "0.7 hero begin airborne",
        "0.75 hero clip top",
        "0.9 hero end airborne",
        "1 hero finished Jump/Air",
        "1.25 hero exit Jump/Air",
        "1.25 hero exit Jump",
        "1.25 hero enter Move",
        "1.5 bell tap Entity [150.0,50.0]",
        "1.5 bell message rung 3.0",
        "1.625 land detector Gate 0.0",
        "1.8 hero exit Move",
        "1.8 hero enter Move",
        "1.9  game-state tutorial",
    ];
    let folder = frozen();
    assert_eq!(folder.run("check .").exits(0).out, "");
    folder.run("test .").exits(0).says("passed: 1");
    let watched = folder.run("trace . --seconds 0 --watch hero/Health.points").exits(0).json();
    assert_eq!(watched.last().unwrap()["value"], 7, "a component that only the schema describes");
    folder.run("export . --out out").exits(0);
    for source in [".", "out"] {
        let brief = |line: &serde_json::Value| {
            let [entity, event, name] = ["entity", "event", "name"].map(|key| line[key].as_str().unwrap());
            let value = line.get("value").map(|value| format!(" {value}")).unwrap_or_default();
            format!("{} {entity} {event} {name}{value}", line["t"].as_f64().unwrap())
        };
        let trace = folder.run(&format!("trace {source} {PLAY}")).exits(0).json();
        assert_eq!(Vec::from_iter(trace.iter().map(brief)), expected, "{source}");
    }
}

#[test]
fn a_newer_file_of_any_kind_is_refused_by_name_whatever_its_syntax() {
    for (file, text) in texts_in(&frozen()).into_iter().filter(|(file, _)| file.ends_with(".ron")) {
        let line = 1 + text.split_once("version: 1").unwrap().0.matches('\n').count();
        let expected = format!(
            "{file}:{line}: error: it is of version 2, from a newer Myriorama; this one reads version 1 [version]"
        );
        let found = problems(frozen().write(&file, text.replacen("version: 1", "version: 2, a => <b> @", 1)));
        assert!(found.contains(&expected), "{found:#?}");
    }
    for (text, words) in [
        ("/* version: 1 */ Stage(\nversion: 3)", ":2: error: it is of version 3"),
        ("Prefab(entities: [(id: \"a\", version: 1)],\nversion: 2)", ":2: error: it is of version 2"),
        ("// version: 2\nPrefab(version: 1, entities: [)", "[syntax]"),
        ("Prefab(version: 0)", "it needs `version: 1`"),
        ("Prefab(version: \"1\")", "it needs `version: 1`"),
        ("Prefab(entities: [])", "it needs `version: 1`"),
    ] {
        let found = problems(frozen().write("a.prefab.ron", text));
        assert!(found.len() == 1 && found[0].contains(words), "{text}: {found:#?}");
    }
}

#[test]
fn newer_files_are_neither_played_as_inputs_nor_merged() {
    let folder = frozen();
    folder.replace("tests/run.inputs.ron", "version: 1", "version: 2");
    folder.run(&format!("trace . {PLAY}")).exits(1).says("run.inputs.ron:2: error: it is of version 2");
    for (side, fields) in [("base", "a: 0, b: 0"), ("ours", "a: 1, b: 0"), ("theirs", "a: 0, b: 1")] {
        folder.write(side, format!("Clip(version: 2, {fields})\n"));
    }
    folder.run("merge base ours theirs").exits(1).says("from a newer Myriorama");
}
