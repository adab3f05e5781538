//! A project's own files: old, oddly saved, misspelt, too large or damaged.

#[cfg(unix)]
mod limits;
mod names;
mod slips;
mod soak;
mod variants;
mod versions;

use crate::support::{Folder, files_in};
use std::path::{Path, PathBuf};

const PLAY: &str = "--seconds 2 --fps 1 --inputs tests/run.inputs.ron";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A copy of the version 1 project, which has every kind of document.
fn frozen() -> Folder {
    Folder::copy_of(&in_repository("tests/frozen/project"))
}

fn paths_in(folder: &Folder) -> Vec<String> {
    files_in(folder.path()).keys().map(|path| path.to_str().unwrap().replace('\\', "/")).collect()
}

/// Each document, script and shader, with its text.
fn texts_in(folder: &Folder) -> Vec<(String, String)> {
    let is_text = |path: &String| [".ron", ".rhai", ".wgsl"].iter().any(|suffix| path.ends_with(suffix));
    let with_text = |path: String| (path.clone(), String::from_utf8(folder.read(&path)).unwrap());
    paths_in(folder).into_iter().filter(is_text).map(with_text).collect()
}

/// The lines of `myrio check`.
fn problems(folder: &Folder) -> Vec<String> {
    folder.run("check .").out.lines().map(str::to_owned).collect()
}

/// With the first `old` of a file made `new`, the frozen project has a problem on that line that has these words.
#[track_caller]
fn assert_reported(file: &str, old: &str, new: &str, words: &str) {
    let folder = frozen();
    let text = String::from_utf8(folder.read(file)).unwrap();
    let (before, after) = text.split_once(old).unwrap_or_else(|| panic!("{file} has no {old:?}"));
    let place = format!("{file}:{}: ", 1 + before.matches('\n').count());
    let found = problems(folder.write(file, [before, new, after].concat()));
    let fitting = found.iter().filter(|line| line.starts_with(&place) && line.contains(words));
    assert_eq!(fitting.count(), 1, "for {new:?}, expected {place}{words} once in {found:#?}");
}
