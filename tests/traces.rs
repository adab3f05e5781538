//! Each project in `cases/` gives its trace, from its source and from its export, at any frame rate.

use crate::support::{Folder, json_lines, myrio};
use serde_json::Value as Json;
use std::fs;
use std::path::{Path, PathBuf};

struct Case {
    folder: PathBuf,
    expected: Vec<Json>,
}

fn cases() -> Vec<Case> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases")).unwrap();
    let case = |folder: PathBuf| Case {
        expected: json_lines(&fs::read_to_string(folder.join("expected.jsonl")).unwrap()),
        folder,
    };
    let cases: Vec<_> = folders.map(|entry| case(entry.unwrap().path())).collect();
    assert!(cases.len() >= 9);
    cases
}

impl Case {
    fn is_terrain(&self) -> bool {
        self.folder.ends_with("terrain")
    }

    fn trace(&self, source: &Path, fps: &str) -> Vec<Json> {
        let seconds = if self.is_terrain() { "20".into() } else { self.expected.last().unwrap()["t"].to_string() };
        let mut arguments = vec!["trace", source.to_str().unwrap(), "--seconds", &seconds, "--fps", fps];
        if !self.is_terrain() {
            arguments.extend(["--inputs", "run.inputs.ron", "--watch", "hero/Transform.position.x"]);
        }
        myrio(&self.folder, &arguments).exits(0).json()
    }
}

#[test]
fn each_case_gives_its_trace() {
    let is_near = |one: &Json, other: &Json| match one.as_f64().zip(other.as_f64()) {
        Some((one, other)) => (one - other).abs() < 1e-5,
        None => one == other,
    };
    for case in cases() {
        let mut lines = case.trace(&case.folder, "10");
        lines.retain(|line| !case.is_terrain() || line["event"] == "detector");
        for (line, expected) in lines.iter().zip(&case.expected) {
            let agrees =
                ["t", "entity", "event", "name", "value"].iter().all(|key| is_near(&line[key], &expected[key]));
            assert!(agrees, "{}: {line} should be {expected}", case.folder.display());
        }
        assert_eq!(lines.len(), case.expected.len(), "{}", case.folder.display());
    }
}

#[test]
fn an_export_plays_as_its_project_does() {
    for case in cases() {
        let out = Folder::new();
        myrio(&case.folder, &["export", ".", "--out", out.path().to_str().unwrap()]).exits(0);
        assert_eq!(case.trace(out.path(), "10"), case.trace(&case.folder, "10"), "{}", case.folder.display());
    }
}

#[test]
fn events_do_not_depend_on_the_frame_rate() {
    for case in cases() {
        let events = |fps| case.trace(&case.folder, fps).into_iter().filter(|line| line["event"] != "watch");
        let expected: Vec<_> = events("10").collect();
        for fps in ["0.4", "60", "144", "30000/1001"] {
            assert_eq!(events(fps).collect::<Vec<_>>(), expected, "{} at {fps} fps", case.folder.display());
        }
    }
}
