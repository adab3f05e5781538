//! `myrio new` and `myrio merge` with real git, and a game's own components.

use crate::support::{Folder, Run, myrio};
use std::process::Command;

/// The programs of a new Rust game, so that they are known to compile.
#[allow(dead_code)]
mod template {
    use super::game;

    mod main {
        use super::game;
        include!("../editor/src/cli/new/template/game.rs");
    }

    mod editor {
        use super::game;
        include!("../editor/src/cli/new/template/editor.rs");
    }

    mod web {
        use super::game;
        include!("../editor/src/cli/new/template/web.rs");
    }
}
#[path = "../editor/src/cli/new/template/lib.rs"]
mod game;

const SCENE: &str = "关卡 1's %A.scene.ron";

fn git(folder: &Folder, arguments: &str) -> Run {
    let mut command = Command::new("git");
    command.current_dir(folder.path()).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    command.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Commits each version of the scene on its branch, and merges them.
fn git_merge(folder: &Folder, [base, ours, theirs]: [&str; 3]) -> (Run, String) {
    for (branch, text) in [("-b base", base), ("-b theirs", theirs), ("-b ours base", ours)] {
        git(folder, &format!("checkout -q {branch}")).exits(0);
        git(folder.write(SCENE, text), "add -A").exits(0);
        git(folder, "commit -qm edit").exits(0);
    }
    (git(folder, "merge --no-edit theirs"), String::from_utf8(folder.read(SCENE)).unwrap())
}

fn new_project() -> Folder {
    let folder = Folder::new();
    folder.run("new .").exits(0);
    folder
}

#[test]
fn two_branches_add_5_and_10_entities_to_1000() {
    let entities = |prefix: &str, count: usize| -> String {
        (0..count)
            .map(|at| format!("        (id: \"{prefix}{at}\", parent: \"root\", components: [Sprite()]),\n"))
            .collect()
    };
    let scene = |added: &str| {
        format!(
            "Scene(\n    version: 1,\n    entities: [\n        (id: \"root\"),\n{}{added}    ],\n)\n",
            entities("e", 999)
        )
    };
    let (folder, ours, theirs) = (new_project(), entities("ours", 5), entities("theirs", 10));
    let (run, merged) = git_merge(&folder, [&scene(""), &scene(&ours), &scene(&theirs)]);
    run.exits(0);
    assert_eq!((merged.matches("(id: ").count(), &merged), (1015, &scene(&[ours, theirs].concat())));
    assert_eq!(folder.run("check .").exits(0).out, "");
}

fn door(fields: &str) -> String {
    format!("Scene(version: 1, entities: [\n(id: \"d\", name: \"Door\", components: [Sprite({fields})]),\n])\n")
}

#[test]
fn git_reports_a_conflict_by_file_entity_and_field() {
    let folder = new_project();
    let (run, merged) = git_merge(&folder, [&door(""), &door("color: \"#f00\""), &door("color: \"#00f\"")]);
    run.exits(1).says(&format!("{SCENE}: conflict: entity \"Door\" (d), Sprite.color: ours has \"#f00\""));
    assert!(merged.contains("#f00\")]),\n=======\n") && merged.contains("#00f\")]),\n>>>>>>> theirs\n"), "{merged}");
    assert!(folder.run("check .").exits(1).out.contains("merge conflict markers"));
}

#[test]
fn a_clone_installs_the_driver_and_keeps_its_attributes() {
    let folder = Folder::new();
    folder.write(".gitattributes", "*.glb binary").run("new . --no-git").exits(0);
    assert!(!folder.path().join(".git").exists());
    folder.run("merge --install").exits(1).says("git repository");
    git(&folder, "init -q").exits(0);
    (0..2).for_each(|_| drop(folder.run("merge --install").exits(0)));
    assert_eq!(folder.read(".gitattributes"), b"*.glb binary\n*.[rR][oO][nN] merge=myrio\n");
    let (run, merged) = git_merge(&folder, [&door(""), &door("flip_x: true"), &door("flip_y: true")]);
    assert_eq!((run.status, merged), (Some(0), door("flip_x: true, flip_y: true")));
}

#[test]
fn merge_leaves_ours_alone_if_a_file_cannot_be_read() {
    let folder = Folder::new();
    folder.write("base", door("")).write("ours", door("flip_x: true")).write("binary", [0xff, 0xfe]);
    folder.run("merge base ours").exits(2);
    folder.run("merge base ours lost").exits(1).says("lost");
    folder.run("merge base ours binary").exits(1).says("binary: the text is not UTF-8");
    assert_eq!(folder.read("ours"), door("flip_x: true").as_bytes());
}

#[test]
fn a_new_rust_game_has_its_schema_and_paths_to_the_crates() {
    let folder = Folder::new();
    folder.run("new . --rust --crates nowhere").exits(1).says("not published");
    folder.write("taken/src/main.rs", "mine").run("new taken --rust").exits(1).says("src/main.rs already");
    assert_eq!(crate::support::files_in(folder.path()).len(), 1);

    folder.run("new . --rust").exits(0);
    assert_eq!(
        folder.read("components.schema.ron"),
        myrio_runtime::Schema::of(&game::registry()).to_string().as_bytes()
    );
    let manifest = String::from_utf8(folder.read("Cargo.toml")).unwrap();
    let paths: Vec<_> = manifest.split("path = \"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(
        paths.len() == 7 && paths.iter().all(|path| std::path::Path::new(path).join("Cargo.toml").is_file()),
        "{paths:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_checkouts_path_stays_text_in_the_manifest() {
    let (folder, checkout) = (Folder::new(), "引擎 \"a\\b\"");
    folder.write(&format!("{checkout}/Cargo.lock"), "").write(&format!("{checkout}/runtime/Cargo.toml"), "");
    myrio(folder.path(), &["new", "game", "--rust", "--crates", checkout]).exits(0);
    assert!(String::from_utf8(folder.read("game/Cargo.toml")).unwrap().contains(r#"/引擎 \"a\\b\"/runtime" }"#));
}
