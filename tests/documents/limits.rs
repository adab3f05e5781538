//! What is past a limit, or outside the project, is refused by the real binary under caps on memory and time.

use super::{PLAY, frozen, paths_in};
use crate::support::{Folder, Run, child, entity};
use std::process::Command;

/// With 2 GiB of address space and 60 s of processor time.
fn capped(folder: &Folder, arguments: &str) -> Run {
    let script = format!("ulimit -v 2097152 && ulimit -t 60 && exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.current_dir(folder.path()).args(["-c", &script, env!("CARGO_BIN_EXE_myrio")]);
    // Each thread would otherwise reserve address space of its own, so the cap would depend on the machine.
    command.env("MALLOC_ARENA_MAX", "1").env("RAYON_NUM_THREADS", "2");
    let output = command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// `place` is a file and a line. A trace lists the problem too, and plays what is left if there is anything.
#[track_caller]
fn assert_refused(folder: &Folder, place: &str, words: &str) {
    for (call, statuses) in [("check .", 1..=1), ("trace . --seconds 1", 0..=1), ("export . --out out", 1..=1)] {
        let Run { status, out, err } = capped(folder, call);
        let said = [out, err].concat();
        let is_it = |line: &str| line.starts_with(&format!("{place}: error")) && line.ends_with("[limit]");
        assert!(status.is_some_and(|status| statuses.contains(&status)), "{call}: {status:?}\n{said:.2000}");
        assert!(said.lines().any(|line| is_it(line) && line.contains(words)), "{call}:\n{said:.2000}");
    }
    assert!(!folder.path().join("out").exists());
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(",")
}

fn graph(states: &str) -> String {
    format!("Graph(version: 1, layers: [(states: [{states}])])")
}

fn playing(graph: &str) -> Folder {
    let folder = Folder::project(&[entity("a", r#"Animator(graph: "0.graph.ron")"#)]);
    folder.write("0.graph.ron", graph);
    folder
}

/// Each prefab has `uses` instances of the next.
fn nested_prefabs(depth: usize, uses: usize) -> Folder {
    let folder = Folder::project(&[r#"(id: "a", prefab: "0.prefab.ron")"#.into()]);
    for level in 0..depth {
        let prefab = if level + 1 < depth { format!("prefab: \"{}.prefab.ron\"", level + 1) } else { String::new() };
        let entities = joined(uses, |id| format!("(id: \"{id}\", {prefab})"));
        folder.write(&format!("{level}.prefab.ron"), format!("Prefab(version: 1, entities: [{entities}])"));
    }
    folder
}

/// Each graph has `uses` states that are the next, and the last has these states.
fn nested_graphs(depth: usize, uses: usize, innermost: &str) -> Folder {
    let folder = playing("");
    for level in 0..depth {
        let states = joined(uses, |name| format!("(name: \"{name}\", graph: \"{}.graph.ron\")", level + 1));
        folder.write(&format!("{level}.graph.ron"), graph(&states));
    }
    folder.write(&format!("{depth}.graph.ron"), graph(innermost));
    folder
}

#[test]
fn a_text_file_of_any_kind_past_its_size() {
    for file in ["main.scene.ron", "project.ron", "a.clip.ron", "a.rhai", "a.wgsl", "components.schema.ron"] {
        let folder = Folder::project(&[]);
        std::fs::File::create(folder.path().join(file)).unwrap().set_len((256 << 20) + 1).unwrap();
        assert_refused(&folder, &format!("{file}:1"), "larger than");
    }
}

#[test]
fn too_many_entities_in_one_file() {
    // Reading stops at the first that is too many, so what follows it does not matter.
    let text = format!("Scene(version: 1, entities: [\n{}, and so on", "0,\n".repeat(1_000_001));
    assert_refused(Folder::project(&[]).write("main.scene.ron", text), "main.scene.ron:1000002", "1000000 entities");
}

#[test]
fn prefabs_that_multiply_or_nest_too_deep() {
    assert_refused(&nested_prefabs(9, 200), "main.scene.ron:1", "more than 1000000 entities");
    assert_refused(&nested_prefabs(65, 1), "main.scene.ron:2", "more than 64 deep");
    capped(&nested_prefabs(64, 1), "check .").exits(0);
}

#[test]
fn a_tree_that_is_too_deep() {
    let chain = |depth: usize| {
        let children = (1..depth).map(|id| child(&(id - 1).to_string(), &id.to_string(), ""));
        Folder::project(&Vec::from_iter([entity("0", "")].into_iter().chain(children)))
    };
    assert_refused(&chain(10_001), "main.scene.ron:10002", "more than 10000 deep");
    capped(&chain(10_000), "trace . --seconds 0.1").exits(0);
}

#[test]
fn graphs_that_are_too_large_or_nest_too_deep() {
    let states = joined(10_001, |name| format!("(name: \"{name}\")"));
    assert_refused(&playing(&graph(&states)), "0.graph.ron:1", "10000 states");
    assert_refused(&nested_graphs(65, 1, "(name: \"A\")"), "64.graph.ron:1", "more than 64 deep");
    assert_refused(&nested_graphs(2, 100, "(name: \"A\")"), "0.graph.ron:1", "10000 states");
    let brackets = format!("{}on{}", "(".repeat(100_000), ")".repeat(100_000));
    let layer = format!(r#"(states: [(name: "A"), (name: "B")], links: [(from: "A", to: "B", when: "{brackets}")])"#);
    let text = format!(r#"Graph(version: 1, variables: {{"on": Boolean(true)}}, layers: [{layer}])"#);
    assert_refused(&playing(&text), "0.graph.ron:1", "64");
    let blends = format!("(name: \"A\", motion: {}None{})", "Direct(motions: [(motion: ".repeat(65), ")])".repeat(65));
    assert_refused(&playing(&graph(&blends)), "0.graph.ron:1", "more than 64 deep");
}

#[test]
fn sub_graphs_and_their_blends_that_multiply() {
    assert_refused(&nested_graphs(9, 200, "(name: \"A\")"), "0.graph.ron:1", "10000 states");
    // Fewer than 10,000 states, with 49 million motions among them.
    let blend = |motion: &str| format!("Direct(motions: [{}])", joined(100, |_| format!("(motion: {motion})")));
    let state = format!("(name: \"A\", motion: {})", blend(&blend("None")));
    assert_refused(&nested_graphs(1, 4900, &state), "0.graph.ron:1", "sub-graph files");
}

#[test]
fn a_table_whose_defaults_multiply() {
    let columns = joined(10_000, |name| format!("(name: \"c{name}\", kind: Text)"));
    let table = format!("Data(version: 1, columns: [{columns}],\nrows: [{}])", "(),".repeat(10_000));
    assert_refused(Folder::project(&[]).write("a.data.ron", table), "a.data.ron:2", "cells");
}

#[test]
fn many_problems_in_one_entity_are_each_given_their_line_in_time() {
    let fields = String::from_iter((0..5000).map(|name| format!("\nunknown_{name}: [1, 2, 3],")));
    let found = capped(&Folder::project(&[format!("(id: \"a\",{fields})")]), "check . --json").exits(0).json();
    assert!(found.iter().map(|problem| problem["line"].as_u64().unwrap()).eq(3..5003));
}

#[test]
fn a_side_a_cycle_or_a_block_past_its_limit() {
    let picture = Folder::project(&[entity("a", r#"Sprite(image: "wide.png")"#)]);
    image::GrayImage::new(16_385, 1).save(picture.path().join("wide.png")).unwrap();
    assert_refused(&picture, "wide.png:1", "16384");
    assert_refused(frozen().replace("project.ron", "(200, 100)", "(16385, 100)"), "project.ron:6", "16384");
    let cycle = playing(&graph(r#"(name: "A", motion: Clip("a.clip.ron"))"#));
    assert_refused(cycle.write("a.clip.ron", "Clip(version: 1, length: 0.0009)"), "0.graph.ron:1", "1 ms");
    let block = "prefabs/plain.prefab.ron";
    assert_refused(frozen().replace(block, "width: 1000", "width: 0.999"), &format!("{block}:4"), "at least 1");
}

#[test]
fn no_path_in_a_document_reaches_outside_the_project() {
    let (outside, original) = (frozen(), frozen());
    let name = outside.path().file_name().unwrap().to_str().unwrap();
    for way_out in [format!("../{name}"), format!("..\\\\{name}"), outside.path().display().to_string(), "link".into()]
    {
        let folder = frozen();
        std::os::unix::fs::symlink(outside.path(), folder.path().join("link")).unwrap();
        for (file, text) in super::texts_in(&original) {
            let text = paths_in(&original)
                .iter()
                .filter(|path| path.contains('/'))
                .fold(text, |text, path| text.replace(&format!("\"{path}\""), &format!("\"{way_out}/{path}\"")));
            folder.write(&file, text);
        }
        // Had any been read from outside, its user would have no problem.
        let found = capped(&folder, "check .").exits(1).out;
        for user in ["main.scene", "hero.graph", "jump.graph", "coin.prefab", "prizes.data", "glow.material", "teller"]
        {
            let is_refused =
                |line: &str| line.split(':').next().unwrap().contains(user) && line.ends_with("[missing-file]");
            assert!(found.lines().any(is_refused), "{user} by {way_out}:\n{found}");
        }
        capped(&folder, "export . --out out").exits(1);
    }
}

#[test]
fn no_name_makes_an_export_write_or_read_outside_its_folder() {
    let outer = Folder::new();
    let project = frozen();
    project.replace("project.ron", "\"extras\"", "\"../../extras\"").replace("project.ron", "Frozen", "../../name");
    project.replace("project.ron", "\"main\"", &format!("\"{}/main\"", outer.path().display()));
    project.replace("main.scene.ron", "Tell(name: \"rung\"", "Store(key: \"../../key\"");
    let (before, out) = (paths_in(&project), outer.path().join("a/b/out"));
    capped(&project, &format!("export . --out {}", out.display())).exits(0);
    capped(&project, &format!("trace {} {PLAY}", out.display())).exits(0);
    assert_eq!(paths_in(&project), before);
    let written = paths_in(&outer);
    assert!(written.iter().all(|path| path.rsplit_once('/').unwrap().0 == "a/b/out"), "{written:?}");

    let sound = outer.path().join(written.iter().find(|path| path.contains("/sound-")).unwrap());
    std::fs::rename(&sound, outer.path().join("secret")).unwrap();
    std::os::unix::fs::symlink(outer.path().join("secret"), sound).unwrap();
    capped(&project, &format!("trace {} {PLAY}", out.display())).exits(1).says("leads outside");
}
