//! Exit statuses, what goes to which stream, new projects, completions, and the manual of commands.

use crate::support::{Folder, entity, files_in};
use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path, process::Command};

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
    assert_eq!(files_in(folder.path()).len(), 2);
}

/// Each command with its options, as `--help` gives them.
fn commands() -> BTreeMap<String, BTreeSet<String>> {
    let help = |command: &str| Folder::new().run(&format!("{command} --help")).exits(0).out;
    let section = |text: &str, heading| text.split_once(heading).map(|(_, rest)| rest.to_owned()).unwrap();
    let listed = section(&help(""), "Commands:\n");
    let names = listed.lines().map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let options = |name| {
        let text = section(&help(name), "Options:\n");
        text.lines()
            .filter(|line| line.trim_start().starts_with("--"))
            .flat_map(|line| options_in(line).next())
            .collect()
    };
    names.map(|name| (name.to_owned(), options(name))).collect()
}

fn options_in(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', '[', ']', '=']).filter(|word| word.starts_with("--")).map(String::from)
}

#[test]
fn the_manual_has_every_command_and_option_and_no_others() {
    let mut documented = BTreeMap::<_, BTreeSet<_>>::new();
    for row in include_str!("../docs/commands.md").lines().filter_map(|line| line.strip_prefix("| `myrio ")) {
        let usage = row.split('`').next().unwrap();
        documented.entry(usage.split(' ').next().unwrap().to_owned()).or_default().extend(options_in(usage));
    }
    assert_eq!(documented.remove("[PROJECT]"), Some(BTreeSet::new()));
    assert_eq!(documented, commands());
}

#[test]
fn each_shell_is_told_of_every_command_and_option() {
    let (folder, commands) = (Folder::new(), commands());
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = folder.run(&format!("completions {shell}")).exits(0).out.replace(" -l ", " --");
        for word in commands.keys().chain(commands.values().flatten()) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    folder.run("completions cmd").exits(2).says("bash");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_options_and_shells() {
    let folder = Folder::new();
    folder.write("myrio.bash", folder.run("completions bash").exits(0).out);
    for (typed, offered) in [("ex", "export"), ("export game --w", "--web"), ("completions z", "zsh")] {
        let script = format!(
            r#"source myrio.bash; COMP_WORDS=(myrio {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _myrio myrio "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let output = Command::new("bash").current_dir(folder.path()).args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered, "{output:?}");
    }
}

#[test]
fn a_new_project_can_be_a_copy_of_a_sample() {
    let folder = Folder::new();
    folder.run("new game --sample fligth").exits(1).says("flight, fortune");
    folder.write("taken/project.ron", "mine").run("new taken --sample flight").exits(1).says("project.ron already");
    assert_eq!(files_in(folder.path()).len(), 1);
    folder.run("new game --sample flight --no-git").exits(0);
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes/flight");
    assert!(files_in(&folder.path().join("game")) == files_in(&original));
}

#[test]
fn a_release_gives_a_new_game_writable_copies_of_its_own_sample_and_crates() {
    let release = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = release.path().join(format!("myrio{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(env!("CARGO_BIN_EXE_myrio"), &program).unwrap();
    for (file, text) in [
        ("scenes/tiny/project.ron", r#"Project(version: 1, start: "main.scene.ron")"#),
        ("scenes/tiny/main.scene.ron", "Scene(version: 1)"),
        ("source/Cargo.lock", "locked"),
        ("source/runtime/Cargo.toml", "runtime"),
        ("source/runtime/template.rhai", "not a script of the game's"),
        ("source/tests/main.rs", "not needed"),
    ] {
        let path = release.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, text)).unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    let game = Folder::new();
    let made =
        Command::new(program).current_dir(game.path()).args("new . --sample tiny --rust --no-git".split(' ')).output();
    assert!(made.as_ref().unwrap().status.success(), "{made:?}");

    assert_eq!(files_in(&game.path().join(".myriorama")).len(), 3);
    assert_eq!(
        (game.read("Cargo.lock"), game.read(".myriorama/runtime/Cargo.toml")),
        ("locked".into(), "runtime".into())
    );
    assert!(String::from_utf8(game.read("Cargo.toml")).unwrap().contains(r#"path = ".myriorama/runtime""#));
    assert!(!game.path().join("main.scene.ron").metadata().unwrap().permissions().readonly());
    assert_eq!(game.run("check .").exits(0).out, "");
}
