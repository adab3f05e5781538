//! `myrio test`.

use crate::support::{Folder, entity};

const TEST: &str = r#"// Why this matters.
Test(
    version: 1,
    seconds: 3,
    inputs: [(0.5, Fire(entity: "hero", trigger: "go"))],
    trace: [
        (0, "hero", "enter", "Idle"),
        (0.5, "hero", "exit", "Idle"),
        (0.5, "hero", "enter", "Hop"), // The jump.
        (0.5, "hero", "message", "height", 2),
        (1.5, "hero", "finished", "Hop"),
    ],
)
"#;

fn project() -> Folder {
    let folder = Folder::project(&[entity("hero", r#"Animator(graph: "a.graph.ron")"#)]);
    folder.write("a.clip.ron", "Clip(version: 1, length: 1)").write("tests/hop.test.ron", TEST).write(
        "a.graph.ron",
        r#"Graph(version: 1, variables: {"go": Trigger()}, layers: [(
            states: [(name: "Idle"), (name: "Hop", motion: Clip("a.clip.ron"), repeat: Times(1), on_enter: [Tell(name: "height", value: 2)])],
            links: [(from: "Idle", to: "Hop", when: "go")],
        )])"#,
    );
    folder
}

#[test]
fn the_first_difference_is_named_and_update_changes_only_that_line() {
    let folder = project();
    assert_eq!(folder.run("test .").exits(0).out, "tests/hop.test.ron: ok\n");
    folder.write("a.clip.ron", "Clip(version: 1, length: 2)");
    let expected = "tests/hop.test.ron:11: differs\n  expected: (1.5, \"hero\", \"finished\", \"Hop\")\n     found: (2.5, \"hero\", \"finished\", \"Hop\")\n";
    assert_eq!(folder.run("test .").exits(1).says("--update").out, expected);
    assert_eq!(folder.read("tests/hop.test.ron"), TEST.as_bytes());
    folder.run("test . --update").exits(0).says("updated: 1");
    assert_eq!(String::from_utf8(folder.read("tests/hop.test.ron")).unwrap(), TEST.replace("1.5", "2.5"));
    folder.run("test .").exits(0);
}

#[test]
fn an_event_too_many_or_too_few_is_a_difference() {
    let folder = project();
    folder.write("a.clip.ron", "Clip(version: 1, length: 9)");
    assert!(folder.run("test .").exits(1).out.contains("found: no more events"));
    folder
        .write("a.clip.ron", r#"Clip(version: 1, length: 1)"#)
        .write("tests/hop.test.ron", TEST.replace("(1.5, \"hero\", \"finished\", \"Hop\"),", ""));
    assert!(folder.run("test .").exits(1).out.contains("expected: no more events"));
}

#[test]
fn a_broken_project_or_test_is_never_accepted() {
    for (file, text, cause) in [
        ("a.clip.ron", "Clip(version: 1, length: )".to_owned(), "a.clip.ron:1"),
        ("tests/hop.test.ron", TEST.replace("\"go\"", "\"og\""), "the input at 0.500 s cannot be given"),
        ("tests/hop.test.ron", TEST.replace("seconds: 3", "seconds: -3"), "hop.test.ron:4"),
        ("tests/hop.test.ron", TEST.replace("seconds", "scene: \"gone.scene.ron\", seconds"), "gone.scene.ron"),
    ] {
        let folder = project();
        let before = folder.write(file, text).read("tests/hop.test.ron");
        folder.run("test . --update").exits(1).says(cause);
        assert_eq!(folder.read("tests/hop.test.ron"), before);
    }
}

#[test]
fn a_test_saved_on_windows_passes_and_serves_as_inputs() {
    let folder = project();
    folder.write("tests/hop.test.ron", format!("\u{feff}{}", TEST.replace('\n', "\r\n")));
    folder.run("test .").exits(0);
    assert_eq!(folder.run("trace . --seconds 3 --inputs tests/hop.test.ron").exits(0).json().len(), 5);
}
