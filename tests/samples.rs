//! The games in `scenes`.

use crate::support::{Folder, files_in, myrio};
use myrio_runtime::{Flicks, GameState};
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes").join(name)
}

fn is_sound(project: &Path) {
    assert_eq!(myrio(project, &["check", "."]).exits(0).out, "");
    assert!(myrio(project, &["test", "."]).exits(0).out.ends_with(": ok\n"));
}

#[test]
fn each_has_no_problem_and_passes_its_own_recordings() {
    ["flight", "fortune", "ring_toss", "runner", "sorter"].into_iter().for_each(|name| is_sound(&sample(name)));
    assert!(files_in(&sample("")).values().map(Vec::len).sum::<usize>() < 25_000_000);
}

#[test]
fn a_round_of_each_scored_game_is_confirmed_on_every_tier() {
    for name in ["ring_toss", "runner", "sorter"] {
        let folder = Folder::copy_of(&sample(name));
        let (inputs, _) = myrio_project::read::inputs_file(&folder.path().join("tests/round.test.ron")).unwrap();
        let mut world = folder.world();
        world.begin_round(inputs.seed);
        for (time, input) in inputs.all() {
            world.advance(time - world.time());
            world.input(input).unwrap();
        }
        while world.game_state() != GameState::Over {
            assert!(world.time().seconds() < 120.0, "{name} does not end");
            world.advance(Flicks::SECOND);
        }
        let score = world.stored("score").as_number().filter(|score| *score > 0.0).unwrap();
        folder.write("round.txt", world.round().unwrap().to_bytes());
        for tier in ["high", "middle", "low"] {
            let result = &folder.run(&format!("replay . round.txt --tier {tier}")).exits(0).json()[0];
            assert_eq!(result["stored"]["score"].as_f64(), Some(score), "{name}, {tier}");
            assert!(result["state"] == "over" && result["errors"] == serde_json::json!([]), "{result}");
        }
    }
}

#[test]
fn the_sorters_update_is_a_small_patch_that_adds_a_level() {
    let folder = Folder::copy_of(&sample("sorter"));
    let exports = Folder::new();
    let export =
        |name: &str| myrio(exports.path(), &["export", folder.path().to_str().unwrap(), "--out", name]).exits(0);
    export("one");
    files_in(&sample("sorter_update"))
        .into_iter()
        .for_each(|(file, bytes)| _ = folder.write(file.to_str().unwrap(), bytes));
    is_sound(folder.path());
    export("two");
    exports.run("patch one two --out 2.zip").exits(0);
    let (old, patch) = (exports.read("one/bundle.ron"), exports.read("2.zip"));
    let patched = myrio_player::patch::Release::new(&old, [("2.zip", &patch[..])]).unwrap().manifest;
    assert!(patched.assets.len() > myrio_runtime::Manifest::from_bytes(&old).unwrap().assets.len());
    assert!(patch.len() < files_in(&exports.path().join("two")).values().map(Vec::len).sum::<usize>() / 2);
}
