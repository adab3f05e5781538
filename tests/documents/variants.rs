//! Every kind of document, as other systems and editors save and name it.

use super::{PLAY, assert_reported, frozen, paths_in, problems, texts_in};
use crate::support::{Folder, files_in};

/// It has no problems, and its export plays as it does.
#[track_caller]
fn trace_of(folder: &Folder, play: &str) -> String {
    assert_eq!(folder.run("check .").exits(0).out, "");
    folder.run("test .").exits(0).says("passed: 1");
    folder.run("export . --out out").exits(0);
    let trace = folder.run(&format!("trace . {play}")).exits(0).out;
    assert_eq!(folder.run(&format!("trace out {play}")).exits(0).out, trace);
    trace
}

fn rewritten(rewrite: impl Fn(&str, String) -> String) -> Folder {
    let folder = frozen();
    texts_in(&folder).into_iter().for_each(|(file, text)| _ = folder.write(&file, rewrite(&file, text)));
    folder
}

#[test]
fn a_bom_crlf_and_tabs_give_the_same_trace_and_the_same_bytes() {
    let clean = frozen();
    let saved = rewritten(|file, text| {
        // An export holds the text of scripts and shaders, with their indents.
        let text = if file.ends_with(".ron") { text.replace("    ", "\t").replace(": (", ":\t(") } else { text };
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    });
    assert_eq!(trace_of(&saved, PLAY), trace_of(&clean, PLAY));
    assert!(files_in(&saved.path().join("out")) == files_in(&clean.path().join("out")));
}

#[test]
fn chinese_names_spaces_accents_capital_endings_and_backslashes_give_the_same_trace() {
    const PREFIX: &str = "我的 素材/cafe\u{301}/";
    let (clean, moved) = (frozen(), Folder::new());
    let is_movable = |path: &String| !["project.ron", "components.schema.ron"].contains(&&**path);
    let new_path = |path: &str| {
        let (stem, ending) = path.split_once('.').unwrap();
        format!("{PREFIX}{stem}.{}", ending.to_uppercase())
    };
    let paths = Vec::from_iter(paths_in(&clean).into_iter().filter(is_movable));
    paths.iter().for_each(|path| _ = moved.write(&new_path(path), clean.read(path)));
    for (file, text) in texts_in(&clean) {
        let typed = |path: &str| format!("\"{}\"", new_path(path).replace('/', "\\\\"));
        // A test's trace has paths as events give them.
        let (settings, trace) = text.split_at(text.find("trace:").unwrap_or(text.len()));
        let settings =
            paths.iter().fold(settings.to_owned(), |text, it| text.replace(&format!("\"{it}\""), &typed(it)));
        let trace = paths.iter().fold(trace.to_owned(), |text, path| text.replace(path, &new_path(path)));
        let text = [settings, trace].concat().replace("[\"prefabs\"]", "[\"我的 素材\\\\cafe\u{301}\\\\prefabs\\\\\"]");
        moved.write(&if is_movable(&file) { new_path(&file) } else { file }, text);
    }
    moved.write("tests/run.inputs.ron", moved.read(&new_path("tests/run.inputs.ron")));
    let trace = paths.iter().fold(trace_of(&moved, PLAY), |trace, path| trace.replace(&new_path(path), path));
    assert_eq!(trace, trace_of(&clean, PLAY));
    assert!(String::from_utf8(moved.read("out/names.rs")).unwrap().contains("_PREFABS_COIN: "));
}

#[test]
fn utf_16_and_conflict_markers_are_named_in_every_kind_of_file() {
    let files = texts_in(&frozen());
    let (utf_16, marked) = (frozen(), rewritten(|_, text| format!("<<<<<<< ours\n{text}=======\n>>>>>>> theirs\n")));
    for (file, text) in &files {
        utf_16.write(file, Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)));
    }
    for (folder, cause) in [(utf_16, "not UTF-8"), (marked, "merge conflict markers")] {
        let found = problems(&folder);
        assert_eq!(found.len(), files.len(), "{found:#?}");
        for (file, _) in &files {
            assert!(found.iter().any(|line| line.starts_with(&format!("{file}:1:")) && line.contains(cause)), "{file}");
        }
    }
}

#[test]
fn typographic_and_full_width_characters_and_lone_backslashes_are_named() {
    for (file, old, new, words) in [
        ("project.ron", "\"Frozen\"", "“你好，世界”", "'“', U+201C; type a plain '\"'"),
        ("main.scene.ron", "name: \"Hero\"", "name：\"Hero\"", "'：', U+FF1A; type a plain ':'"),
        ("main.scene.ron", "\"Home\",", "\"家，园\"；", "'；'"),
        ("prefabs/house.prefab.ron", "(8, 6)", "（8, 6）", "'（'"),
        ("graphs/hero.graph.ron", "weight: 1", "weight: １", "type a plain '1'"),
        ("graphs/hero.graph.ron", "weight: 1", "weight:\u{a0}1", "U+00A0"),
        ("graphs/hero.graph.ron", "speed < 9", "speed ＜ 9", "＜"),
        ("clips/hop.clip.ron", "80", "−80", "type a plain '-'"),
        ("data/prizes.data.ron", "worth: 20,", "worth: 20，", "'，'"),
        ("components.schema.ron", "name: \"Health\"", "name：\"Health\"", "'：'"),
        ("scripts/sums.rhai", "sum = 0;", "sum = 0；", "'；'"),
        ("scripts/teller.rhai", "\"motto\"", "“motto”", "'“'"),
        ("looks/glow.wgsl", "var out = in;", "var out = in；", "'；'"),
        ("main.scene.ron", "art/blue.svg", "art\\blue.svg", "write a path with /"),
        ("main.scene.ron", "art/red.svg", "art\\red.svg", "write a path with /"),
        ("scripts/teller.rhai", "prefabs/house", "prefabs\\house", "write a path with /"),
    ] {
        assert_reported(file, old, new, words);
    }
    let found = problems(frozen().replace("project.ron", "\"Frozen\"", "\"Frozen”"));
    assert!(found.len() == 1 && found[0].contains("line 5 has the typographic or full-width '”'"), "{found:?}");
    let found = problems(frozen().replace("project.ron", "\"Frozen\",", "\"“好”，\" 1, // 注释，"));
    assert!(found.len() == 1 && !found[0].contains("typographic"), "{found:?}");
}
