//! Exit statuses, and what goes to which stream.

use crate::support::{Folder, entity};

#[test]
fn a_new_project_checks_plays_and_draws() {
    let folder = Folder::new();
    folder.run("new 新游戏").exits(0);
    assert_eq!(folder.run("check 新游戏 --json").exits(0).out, "");
    let watched =
        folder.run("trace 新游戏 --seconds 0.25 --fps 10 --watch camera/Transform.position.x").exits(0).json();
    assert_eq!(watched.iter().map(|line| line["t"].as_f64().unwrap()).collect::<Vec<_>>(), [0.0, 0.1, 0.2, 0.25]);
    let timings = folder.run("profile 新游戏 --seconds 0.1 --json").exits(0).json().remove(0);
    assert!(["load_ms", "frame_ms", "animation_ms"].iter().all(|key| timings[key].is_f64()), "{timings}");
    folder.run("render 新游戏 --out shots/first.png").exits(0);
    let picture = image::load_from_memory(&folder.read("shots/first.png")).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture[(9, 9)].0), ((750, 1000), [0xbf, 0xdc, 0xec, 0xff]));
}

#[test]
fn new_leaves_a_project_that_is_there() {
    let folder = Folder::project(&[entity("hero", "")]);
    let before = folder.read("main.scene.ron");
    folder.run("new .").exits(1).says("already");
    assert_eq!(folder.read("main.scene.ron"), before);
}

#[test]
fn a_wrong_call_is_status_2() {
    let folder = Folder::project(&[]);
    for call in [
        "check",
        "check . --frobnicate",
        "export .",
        "trace .",
        "trace . --seconds=-1",
        "trace . --seconds NaN",
        "trace . --seconds 1 --fps 0",
        "trace . --seconds 1 --fps 1/0",
        "trace . --seconds 1 --watch hero",
        "render . --out a.png --size 0x5",
        "profile . --seconds 1 --threads 0",
        "inspect a.glb --time 1",
    ] {
        assert_eq!(folder.run(call).exits(2).out, "", "{call}");
    }
}

#[test]
fn a_fault_in_the_input_is_status_1_and_is_named() {
    let folder = Folder::project(&[entity("hero", "")]);
    folder.write("empty/notes.txt", "").write("torn/bundle.ron", "Bundle(");
    folder.write("ghost.inputs.ron", r#"Inputs(version: 1, inputs: [(0, Fire(entity: "ghost", trigger: "go"))])"#);
    for (call, words) in [
        ("check nowhere", "nowhere"),
        ("check empty", "project.ron"),
        ("trace torn --seconds 1", "bundle.ron"),
        ("trace . --seconds 1 --inputs lost.inputs.ron", "lost.inputs.ron"),
        ("trace . --seconds 1 --inputs ghost.inputs.ron", "0.000 error bad-input"),
        ("profile . --seconds 0.1 --inputs ghost.inputs.ron", "ghost"),
        ("render . --out a.png --inputs ghost.inputs.ron", "ghost"),
        ("inspect knight.json --rig Knight", "knight.json"),
        ("trace . --seconds 1 --watch hreo/Transform.position.x", "did you mean \"hero\""),
        ("trace . --seconds 1 --watch hero/Transform.positon", "did you mean \"position\""),
        ("inspect empty/notes.txt", "notes.txt"),
        ("render . --out a.png --size 100000x5", "100000"),
        ("render . --out a.png --size 16000x16000", "16000"),
        ("render . --out empty", "empty"),
        ("export . --out empty/notes.txt", "notes.txt"),
    ] {
        folder.run(call).exits(1).says(words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_windows_say_what_works_instead() {
    for call in [".", "play ."] {
        Folder::project(&[]).run(call).exits(1).says("myrio render");
    }
}

#[test]
fn unfinished_work_plays_but_does_not_export() {
    let folder = Folder::project(&[entity("hero", r#"Sprite(image: "later.png")"#)]);
    folder.run("trace . --seconds 1").exits(0).says("later.png");
    folder.run("export . --out out").exits(1).says("later.png");
    assert!(!folder.path().join("out").exists());
}

#[test]
fn only_a_broken_start_scene_stops_play() {
    let folder = Folder::project(&[]);
    folder.write("other.scene.ron", "Scene(").run("trace . --seconds 1").exits(0).says("other.scene.ron:1");
    folder.write("main.scene.ron", "Scene(").run("trace . --seconds 1").exits(1).says("does not load");
}

#[test]
fn slips_at_the_command_line_are_named_and_write_nothing() {
    let folder = Folder::project(&[entity("a", "")]);
    folder.run("chek .").exits(2).says("did you mean \"check\"");
    folder.run("render . --out picture.jpg").exits(2).says("PNG");
    folder.run("export . --out .").exits(1).says("project's own folder");
    assert_eq!(crate::support::files_in(folder.path()).len(), 2);
}
