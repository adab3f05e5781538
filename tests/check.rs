//! `myrio check` gives each problem once, with its code, file and line.

use crate::support::{Folder, child, entity};

#[track_caller]
fn assert_lists(folder: &Folder, expected: &str) {
    let problems = folder.run("check . --json").exits(expected.starts_with("error").into()).json();
    let brief = |problem: &serde_json::Value| {
        let [severity, code, file, message] =
            ["severity", "code", "file", "message"].map(|key| problem[key].as_str().unwrap());
        assert!(!message.is_empty());
        format!("{severity} {code} {file}:{}", problem["line"])
    };
    assert_eq!(problems.iter().map(brief).collect::<Vec<_>>(), [expected], "{problems:#?}");
}

#[test]
fn problems_in_a_scene() {
    for (faulty, expected) in [
        (entity("b", "Sprite(image: )"), "error syntax"),
        (entity("a", ""), "error syntax"),
        (entity("b", "Sprite(flip_x: true, flip_x: false)"), "error syntax"),
        (entity("b", "Transform(position: (inf, 0, 0))"), "error syntax"),
        (entity("b", "Transform(position: (1e999, 0, 0))"), "error syntax"),
        (entity("b", r#"Transform(position: "left")"#), "error bad-value"),
        (entity("b", "Sprite(), Sprite()"), "error duplicate"),
        (entity("b", r#"Sprite(image: "lost.png")"#), "error missing-file"),
        (entity("b", r#"Sprite(image: "../outside.png")"#), "error missing-file"),
        (child("nobody", "b", ""), "error missing-entity"),
        (child("b", "b", ""), "error parent-cycle"),
        (entity("b", "Sprite(colour: 1)"), "warning unknown-field"),
        (entity("b", "Glitter()"), "warning unknown-component"),
    ] {
        let folder = Folder::project(&[entity("a", ""), faulty, entity("c", "")]);
        assert_lists(&folder, &format!("{expected} main.scene.ron:3"));
    }
}

#[test]
fn problems_in_a_graph() {
    for (link, code) in [
        (r#"(from: "B", to: "C", when: "on")"#, "unknown-state"),
        (r#"(from: "B", to: "A", when: "off")"#, "unknown-variable"),
        (r#"(from: "B", to: "A", when: "on &&")"#, "syntax"),
        (r#"(from: "B", to: "A", at: 1.5)"#, "bad-value"),
    ] {
        let graph = format!(
            r#"Graph(version: 1, variables: {{"on": Boolean(false)}}, layers: [(
                states: [(name: "A"), (name: "B")],
                links: [(from: "A", to: "B"),
                    {link}],
            )])"#
        );
        assert_lists(Folder::project(&[]).write("hero.graph.ron", graph), &format!("error {code} hero.graph.ron:4"));
    }
}

#[test]
fn problems_of_a_whole_file() {
    let nested = format!("Prefab(version: 1, entities: [{}{}])", "[".repeat(100_000), "]".repeat(100_000));
    let nested_graph = format!("Graph(version: 1, layers: {}{})", "[".repeat(100_000), "]".repeat(100_000));
    let itself = br#"Prefab(version: 1, entities: [(id: "a", prefab: "a.prefab.ron")])"#;
    for (file, content, expected) in [
        ("a.prefab.ron", &b""[..], "error syntax a.prefab.ron:1"),
        ("a.prefab.ron", b"Prefab(\nversion: 2)", "error version a.prefab.ron:2"),
        ("a.prefab.ron", b"Prefab(version: 1,\n// \xd6\xd0\n)", "error syntax a.prefab.ron:2"),
        ("a.prefab.ron", b"Prefab(version: 1,\n<<<<<<< ours\n)", "error syntax a.prefab.ron:2"),
        ("a.prefab.ron", nested.as_bytes(), "error limit a.prefab.ron:1"),
        ("a.prefab.ron", itself, "error prefab-cycle a.prefab.ron:1"),
        ("a.graph.ron", nested_graph.as_bytes(), "error limit a.graph.ron:1"),
        ("a.rhai", b"let speed = 1.0;\nfn update( {", "error syntax a.rhai:2"),
        ("project.ron", b"Project(version: 1,\nstart: \"lost.scene.ron\")", "error missing-file project.ron:2"),
    ] {
        assert_lists(Folder::project(&[]).write(file, content), expected);
    }
}

#[test]
fn an_image_past_the_limit() {
    let folder = Folder::project(&[entity("a", r#"Sprite(image: "wide.png")"#)]);
    image::GrayImage::new(16_385, 1).save(folder.path().join("wide.png")).unwrap();
    assert_lists(&folder, "error limit wide.png:1");
}

#[test]
fn a_path_in_the_wrong_letter_case_is_explained() {
    let folder = Folder::project(&[entity("a", r#"Sprite(image: "hill.png")"#)]);
    let run = folder.picture("Hill.png", |_, _| [255; 4]).run("check .").exits(1);
    assert!(run.out.contains("letter case"), "{}", run.out);
}

#[test]
fn brackets_nest_up_to_the_limit() {
    for (open, close) in [("[", "]"), ("(", ",)"), ("(a: ", ")"), ("A(", ")")] {
        // A component's fields are five deep already.
        for (depth, expected) in [(59, "warning unknown-component"), (60, "error limit")] {
            let nested = format!("Glitter(a: {}1{})", open.repeat(depth), close.repeat(depth));
            assert_lists(&Folder::project(&[entity("a", &nested)]), &format!("{expected} main.scene.ron:2"));
        }
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_explained() {
    let run = Folder::project(&[]).write("a.graph.ron", "// Hero\rGraph(version: 1)\r").run("check .").exits(1);
    assert!(run.out.contains("CR alone"), "{}", run.out);
}

#[test]
fn only_the_first_of_many_unknown_states_get_a_hint() {
    let links = "(from: \"Idle\", to: \"Idel\"),\n".repeat(300);
    let graph = format!("Graph(version: 1, layers: [(states: [(name: \"Idle\")], links: [\n{links}])])");
    let problems = Folder::project(&[]).write("a.graph.ron", graph).run("check . --json").exits(1).json();
    assert!(problems.iter().map(|problem| problem["line"].as_u64().unwrap()).eq(2..302));
    assert_eq!(problems.iter().filter(|problem| problem.to_string().contains("did you mean")).count(), 100);
}

#[test]
fn an_svg_is_checked_though_it_is_not_drawn() {
    let folder = Folder::project(&[entity("a", r#"Sprite(image: "a.svg")"#), entity("b", r#"Sprite(image: "b.svg")"#)]);
    let svg = |width: u32| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9"/>"#);
    assert_lists(folder.write("a.svg", svg(9)).write("b.svg", svg(16_385)), "error limit b.svg:1");
    assert_lists(folder.write("b.svg", "<svg"), "error bad-art b.svg:1");
}

#[test]
fn each_use_of_a_missing_file_gets_its_own_hint() {
    let uses = [("a", "hil"), ("b", "tre"), ("c", "hil")]
        .map(|(id, stem)| entity(id, &format!("Sprite(image: \"{stem}.png\")")));
    let problems =
        Folder::project(&uses).write("hill.png", "").write("tree.png", "").run("check . --json").exits(1).json();
    assert_eq!(problems.len(), 3);
    for (problem, meant) in problems.iter().zip(["hill.png", "tree.png", "hill.png"]) {
        assert!(problem["message"].as_str().unwrap().contains(meant), "{problem}");
    }
}
